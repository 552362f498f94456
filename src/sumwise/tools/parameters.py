"""The types that a tool's parameters can have, and the check of an argument against them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

from sumwise.errors import InputError
from sumwise.messages import Message
from sumwise.schema import Kind

if TYPE_CHECKING:
    from pandas import DataFrame as Frame
else:

    class Frame:
        """Stands for `pandas.DataFrame`, so that tools can be listed and plans checked without importing pandas."""


@dataclass(frozen=True)
class Called:
    """The name that a parameter has in plans, where it differs from its name in Python."""

    name: str


@dataclass(frozen=True)
class Refers:
    """What a text argument stands for. A column is of the first table, unless `table` names another parameter."""

    to: Literal["column", "condition", "formula", "path"]
    kind: Kind | None = None
    table: str = ""


Source: TypeAlias = Annotated[Frame, Called("df_name")]
Left: TypeAlias = Annotated[Frame, Called("left_df")]
Right: TypeAlias = Annotated[Frame, Called("right_df")]
Column: TypeAlias = Annotated[str, Refers("column")]
NumberColumn: TypeAlias = Annotated[str, Refers("column", "number")]
DateColumn: TypeAlias = Annotated[str, Refers("column", "date")]
RightColumn: TypeAlias = Annotated[str, Refers("column", table="right_df")]
RightNumberColumn: TypeAlias = Annotated[str, Refers("column", "number", "right_df")]
Condition: TypeAlias = Annotated[str, Refers("condition")]
Formula: TypeAlias = Annotated[str, Refers("formula")]
FilePath: TypeAlias = Annotated[str, Refers("path")]
Function: TypeAlias = Literal[
    "sum", "mean", "median", "min", "max", "count", "nunique", "size", "std", "var", "first", "last"
]
IN_OTHER_UNITS = ("count", "nunique", "size", "var")  # than the column that they aggregate
Aggregations: TypeAlias = dict[Column, Function | list[Function]]

Resolve = Callable[[str, Refers], str]
_PLAIN_KINDS = {str: "text", int: "integer", float: "number", bool: "boolean"}
_OTHER_SPELLINGS = {"avg": "mean", "average": "mean", "total": "sum"}
_MOST_ITEMS = 1000


class _MismatchError(Exception):
    pass


@dataclass(frozen=True)
class Parameter:
    name: str
    python_name: str
    annotation: Any
    required: bool
    default: Any
    first_table: str

    @property
    def kind(self) -> str:
        """table, column, columns, aggregations, condition, formula, path, choice, a plain type, or `value`."""
        parts = list(_parts(self.annotation))
        outermost = {get_origin(option) for option in _options(self.annotation)}
        if is_table(self.annotation):
            return "table"
        if self.annotation == Aggregations:
            return "aggregations"
        if dict in outermost:
            return "value"
        if refers := self._refers:
            return "columns" if list in outermost else refers.to
        if outermost == {list}:
            return "value"
        return "choice" if self.choices else next((_PLAIN_KINDS[p] for p in parts if p in tuple(_PLAIN_KINDS)), "value")

    @property
    def table(self) -> str:
        """The table parameter whose columns this one names."""
        return (self._refers.table or self.first_table) if self._refers and self._refers.to != "path" else ""

    @property
    def column_kind(self) -> Kind | None:
        return self._refers.kind if self._refers else None

    @property
    def choices(self) -> tuple[Any, ...]:
        return next((get_args(part) for part in _parts(self.annotation) if get_origin(part) is Literal), ())

    @property
    def notation(self) -> str:
        """The type as the planner and the reference page show it."""
        return _notation(self.annotation)

    @property
    def _refers(self) -> Refers | None:
        return next((part for part in _parts(self.annotation) if isinstance(part, Refers)), None)

    def check(self, tool: str, value: Any, resolve: Resolve) -> Any:
        """The argument as the tool takes it. Each text that refers to something goes through `resolve`."""
        try:
            return _converted(self.annotation, value, resolve)
        except _MismatchError:
            expected: Any = self.notation
            if self.kind in ("aggregations", "choice"):
                expected = Message(f"tools.expected_{self.kind}", {"choices": list(self.choices)})
            raise InputError(
                "tools.bad_argument", tool=tool, name=self.name, value=repr(value)[:200], expected=expected
            ) from None


def is_table(annotation: Any) -> bool:
    kinds = [get_args(each)[0] if get_origin(each) is Annotated else each for each in _options(annotation)]
    return any(kind is Frame or getattr(kind, "__name__", "") == "DataFrame" for kind in kinds)


def plan_name(python_name: str, annotation: Any) -> str:
    return next((part.name for part in _parts(annotation) if isinstance(part, Called)), python_name)


def is_supported(annotation: Any) -> bool:
    """Whether JSON can hold a value of this type."""
    return all(
        get_origin(part) in (Annotated, Union, UnionType, Literal, list, dict)
        or part in (*_PLAIN_KINDS, NoneType, Any, list, dict)
        or isinstance(part, Refers | Called)
        or is_table(part)
        for part in _parts(annotation)
    )


def _options(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    if get_origin(annotation) is not Literal:
        for argument in get_args(annotation):
            yield from _parts(argument)


def _notation(annotation: Any) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if is_table(annotation):
        return "table"
    if annotation == Function:
        return "function"
    if origin is Annotated:
        refers = next((part for part in arguments if isinstance(part, Refers)), None)
        return f"{refers.kind or ''} {refers.to}".strip() if refers else _notation(arguments[0])
    if origin in (Union, UnionType):
        return " | ".join(_notation(option) for option in arguments if option is not NoneType)
    if origin is Literal:
        return " | ".join(f'"{choice}"' if isinstance(choice, str) else str(choice) for choice in arguments)
    if origin is list:
        return f"[{_notation(arguments[0])}]"
    if origin is dict:
        return f"{{{_notation(arguments[0])}: {_notation(arguments[1])}}}"
    return {**_PLAIN_KINDS, list: "list", dict: "object"}.get(annotation, "value")


def _converted(annotation: Any, value: Any, resolve: Resolve) -> Any:
    origin, arguments = get_origin(annotation) or annotation, get_args(annotation)
    if origin in (Union, UnionType):
        if NoneType in arguments and value in (None, ""):
            return None
        for option in arguments:
            try:
                return _converted(option, value, resolve)
            except _MismatchError:
                continue
    elif origin is Annotated:
        refers = next((part for part in arguments if isinstance(part, Refers)), None)
        value = _converted(arguments[0], value, resolve)
        return resolve(value, refers) if refers else value
    elif origin is Literal:
        spelled = _OTHER_SPELLINGS.get(value.lower(), value.lower()) if isinstance(value, str) else value
        alike = [choice for choice in arguments if choice == value]
        if alike := alike or [choice for choice in arguments if str(choice).lower() == spelled]:
            return alike[0]
    elif origin is list:
        items = value if isinstance(value, list | tuple) else [value]  # one column where several may be given
        if len(items) <= _MOST_ITEMS:
            return [_converted(arguments[0] if arguments else Any, item, resolve) for item in items]
    elif origin is dict:
        keys, values = arguments or (str, Any)
        if isinstance(value, dict) and len(value) <= _MOST_ITEMS:
            return {_converted(keys, key, resolve): _converted(values, item, resolve) for key, item in value.items()}
    elif origin is Any:
        return value
    elif is_table(origin):
        return _converted(str, value, resolve)
    elif origin is float:
        if (type(value) is int and abs(value) < 2**63) or (type(value) is float and math.isfinite(value)):
            return value
    elif type(value) is origin:
        return value
    raise _MismatchError
