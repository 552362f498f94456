"""The types that a run is made of: steps, events, result tables and the answer."""

import math
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any, Literal

from sumwise.errors import CancelledError
from sumwise.messages import Language
from sumwise.schema import Confidence, Kind, NumberStyle

Status = Literal["answered", "needs_clarification", "cannot_answer", "failed"]


def json_value(value: Any) -> Any:
    """A cell as JSON holds it: numbers unrounded, dates as ISO text, NaN as null."""
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value == value.to_integral_value() else json_value(float(value))
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, datetime | date | time):
        return value.isoformat()
    if isinstance(value, list | tuple):
        return [json_value(item) for item in value]
    if isinstance(value, dict):
        return {str(key): json_value(item) for key, item in value.items()}
    return str(value)


@dataclass
class Table:
    """A result. Its cells are JSON values."""

    columns: list[str] = field(default_factory=list)
    rows: list[list[Any]] = field(default_factory=list)
    truncated: bool = False
    kinds: list[Kind] = field(default_factory=list)
    styles: list[NumberStyle] = field(default_factory=list)  # one for each column, or none


@dataclass
class RelativePeriod:
    """A phrase such as "last month", and the two DATE literals that it became in a step's SQL."""

    phrase: str
    start: str | None
    end: str | None  # the first day after the period


@dataclass
class Step:
    """Reads named tables and produces one. SQL is always in DuckDB's dialect."""

    kind: Literal["sql", "tool", "python"]
    code: str = ""
    name: str = ""  # of the table that it produces
    description: str = ""
    inputs: list[str] = field(default_factory=list)
    tool: str = ""
    args: dict[str, Any] = field(default_factory=dict)
    periods: list[RelativePeriod] = field(default_factory=list)


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    question: str = ""


@dataclass
class Facet:
    """One part of how a question was understood, with what the user may change it to."""

    id: str
    kind: Literal["measure", "group", "filter", "period", "rank"]
    label: str
    options: list[dict[str, str]] = field(default_factory=list)  # each {"value", "label"}
    removable: bool = False


@dataclass
class Usage:
    model: str = ""
    model_calls: int = 0
    model_seconds: float = 0.0
    total_seconds: float = 0.0


@dataclass
class Answer:
    status: Status
    answer: str
    confidence: Confidence = "high"
    table: Table = field(default_factory=Table)
    steps: list[Step] = field(default_factory=list)
    charts: list[dict[str, Any]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    thread_id: str = ""
    usage: Usage = field(default_factory=Usage)
    question: str = ""
    language: Language = "en"
    explanation: str = ""  # what was computed, in plain words
    assumptions: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)  # for needs_clarification: each is a reply that completes it
    understood: list[Facet] = field(default_factory=list)
    chart_error: str | None = None
    state: dict[str, Any] = field(default_factory=dict, repr=False)  # what a follow-up builds on; stored, not shown

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        # `asdict` copies every value, which is slow for a thousand rows or a chart's data.
        result = asdict(replace(self, charts=[], state={}, table=replace(self.table, rows=[])))
        del result["state"]
        result["table"]["rows"] = [list(row) for row in self.table.rows]
        return result | {"charts": list(self.charts)}


@dataclass(frozen=True)
class Event:
    """One thing that happened in a run. `text` is for people; `data` holds JSON values."""

    stage: str
    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)


@dataclass
class Run:
    """What the caller hands to every part of one request, and what those parts report back through."""

    language: Language = "en"
    today: date = field(default_factory=date.today)
    on_event: Callable[[Event], None] | None = None
    cancel: threading.Event = field(default_factory=threading.Event)
    usage: Usage = field(default_factory=Usage)

    def emit(self, stage: str, text: str = "", **data: Any) -> None:
        if self.on_event:
            self.on_event(Event(stage, text, data))

    def progress(self, text: str, done: float, total: float | None) -> None:
        self.emit("progress", text, done=done, total=total)

    def stop_if_cancelled(self) -> None:
        if self.cancel.is_set():
            raise CancelledError
