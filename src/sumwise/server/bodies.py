"""The JSON that requests carry, and the JSON of an error."""

import json
from datetime import date
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic_core import from_json

Mode = Literal["auto", "sql", "tools", "python"]


class Body(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _plain_json(cls, given: Any) -> Any:
        """Python's parser lets through what cannot be stored or sent back: NaN, half a character, deep nesting."""
        if isinstance(given, dict):
            try:
                from_json(json.dumps(given), allow_inf_nan=False)
            except RecursionError as error:
                raise ValueError(error) from None
        return given


class Reading(Body):
    """Corrections to how a file is read."""

    model_config = ConfigDict(extra="forbid")

    sheet: str | int | None = None
    header_row: int | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    date_order: str | None = None
    column_types: dict[str, str] | None = None


class Paste(Body):
    text: str
    name: str = ""


class Reread(Body):
    reading: Reading
    file: str | None = None


class Glossary(Body):
    text: str


class OnDataset(Body):
    dataset_id: str
    thread_id: str | None = None


class Query(OnDataset):
    sql: str
    question: str = ""


class NewTurn(OnDataset):
    today: date | None = None
    keep: bool = False


class Question(NewTurn):
    question: str
    mode: Mode = "auto"


class Analysis(NewTurn):
    question: str
    review: bool = False


class Resumption(Body):
    plan: list[str] | None = None


class Instruction(Body):
    instruction: str
    files: list[str] = Field(min_length=1, max_length=1000)


class Revision(Body):
    facet_id: str
    value: str | None = None


class Point(Body):
    point: dict[str, str | int | float | bool | None]
    step: int | None = Field(None, ge=1)


class NewRecipe(Body):
    conversation_id: str
    turn: int = Field(ge=1)
    name: str = Field("", max_length=200)


class RecipeRun(NewTurn):
    recipe_id: str | None = None
    recipe: dict[str, Any] | list[Any] | None = None


class ModelChoice(Body):
    model: str = Field(max_length=500, pattern=r"^[^\x00-\x1f]*$")


class Cause(BaseModel):
    type: str
    code: str


class Failure(BaseModel):
    status: Literal["failed"]
    detail: str
    error: Cause
    request_id: str
