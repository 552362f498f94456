"""The building blocks that a question is understood as. They compose freely, and code expands them to SQL."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, TypeVar

Node = TypeVar("Node")
_BLOCKS: dict[str, type] = {}


class Block:
    def __init_subclass__(cls) -> None:
        _BLOCKS[cls.__name__] = cls


@dataclass(frozen=True)
class Ref(Block):
    table: str
    column: str


@dataclass(frozen=True)
class Formula(Block):
    """Arithmetic within a row. `days` is the days from `left` to `right`."""

    op: str
    left: Operand
    right: Operand | float


@dataclass(frozen=True)
class Bucket(Block):
    """A date by year, quarter, month, week, day, weekday or hour."""

    ref: Ref
    grain: str


@dataclass(frozen=True)
class OneOf(Block):
    ref: Ref
    values: tuple[str | float | bool, ...]
    negated: bool = False


@dataclass(frozen=True)
class Compare(Block):
    """A row's value against a number, another column, or an aggregate over other rows."""

    operand: Operand
    op: str
    value: float | Operand | Aggregate
    upper: float | None = None  # for `between`
    peers: Ref | None = None  # the aggregate is over the rows that share this column's value


@dataclass(frozen=True)
class During(Block):
    ref: Ref
    start: str | None
    end: str | None  # the first day after the period
    label: str
    phrase: str = ""  # set when the period moves with today's date
    negated: bool = False


@dataclass(frozen=True)
class OnWeekdays(Block):
    ref: Ref
    days: tuple[int, ...]  # Monday is 1


@dataclass(frozen=True)
class AtHours(Block):
    """From the hour `start` until before `end`, which may be on the next day."""

    ref: Ref
    start: int
    end: int


@dataclass(frozen=True)
class Missing(Block):
    ref: Ref
    negated: bool = False


@dataclass(frozen=True)
class Matches(Block):
    ref: Ref
    text: str
    place: str = "contains"  # or starts, ends
    negated: bool = False


@dataclass(frozen=True)
class Term(Block):
    """A condition that the glossary defines."""

    name: str
    sql: str
    table: str
    negated: bool = False


@dataclass(frozen=True)
class AnyOf(Block):
    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class Has(Block):
    """The thing that `key` identifies has a row of `table` that meets the conditions."""

    key: Ref
    table: str
    conditions: tuple[Condition, ...] = ()
    negated: bool = False


@dataclass(frozen=True)
class Test(Block):
    """A condition on a group's measure. A value of None stands for the average over the groups.

    In `Reaches`, the op may also be top or bottom, and the value is then how many things lead.
    """

    measure: Measure
    op: str
    value: float | None
    upper: float | None = None
    overall: bool = False  # with no value, it is held against the same measure over all the rows


@dataclass(frozen=True)
class Reaches(Block):
    """The thing that `key` identifies passes a test, over its rows that meet the conditions."""

    key: Ref
    test: Test
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True)
class Beside(Block):
    """The row after (1) or before (-1) those that meet the conditions, in the file's order."""

    table: str
    conditions: tuple[Condition, ...]
    step: int


@dataclass(frozen=True)
class Aggregate(Block):
    """`function` over the rows of `table`, each taken once whatever it is joined to."""

    function: str  # count, distinct, sum, avg, min, max, median, stddev, variance, mode, quantile, corr
    table: str
    operand: Operand | Bucket | None = None
    where: tuple[Condition, ...] = ()
    extra: float | Ref | None = None  # the quantile, or a correlation's second column
    lag: str = ""  # a grain: the figure of one such period earlier
    per: Ref | None = None  # it is taken over the totals, or row counts, of the things that this identifies


@dataclass(frozen=True)
class Combined(Block):
    op: str  # ratio, share (a ratio shown as a percentage), total, remainder, difference, gap (unsigned), change
    left: Measure
    right: Measure
    name: str = ""


@dataclass(frozen=True)
class Share(Block):
    """Each group's part of the total over the groups."""

    measure: Measure


@dataclass(frozen=True)
class Running(Block):
    measure: Measure


@dataclass(frozen=True)
class Custom(Block):
    """A metric that the glossary defines."""

    name: str
    sql: str
    table: str


@dataclass(frozen=True)
class PassRate(Block):
    """Of the things that `key` identifies and that have rows, the share that pass a test."""

    key: Ref
    test: Test
    name: str = ""


@dataclass(frozen=True)
class Order(Block):
    key: Measure | Operand | Bucket | None  # None is the file's order
    descending: bool


@dataclass(frozen=True)
class Intent(Block):
    """Without measures it lists `columns` of the rows of `table`; with them it gives one row for each group."""

    table: str
    columns: tuple[Operand, ...] = ()
    groups: tuple[Dimension, ...] = ()
    measures: tuple[Measure, ...] = ()
    filters: tuple[Condition, ...] = ()
    tests: tuple[Test, ...] = ()
    order: Order | None = None
    limit: int | None = None
    offset: int = 0
    within: tuple[Dimension, ...] = ()  # the limit holds for each of these
    distinct: bool = False
    via: tuple[Ref, ...] = ()  # the keys to join by, where two lead to one table
    words: tuple[tuple[Ref, str], ...] = ()  # what the question called a column


Operand = Ref | Formula
Dimension = Ref | Bucket
Condition = OneOf | Compare | During | OnWeekdays | AtHours | Missing | Matches | Term | AnyOf | Has | Reaches | Beside
Measure = Aggregate | Combined | Share | Running | Custom | PassRate


def find(node: Any, kind: type[Node]) -> Iterator[Node]:
    """Every block of one kind in `node`, outermost first."""
    if isinstance(node, kind):
        yield node
    if isinstance(node, tuple | list):
        for item in node:
            yield from find(item, kind)
    elif is_dataclass(node):
        for spec in fields(node):
            if spec.name != "words":
                yield from find(getattr(node, spec.name), kind)


def home_of(node: Measure | Condition | Operand | Bucket) -> str:
    """The table whose rows a block is about."""
    if isinstance(node, Has | Reaches):
        return node.key.table
    if isinstance(node, Ref | Aggregate | Custom | Term | Beside):
        return node.table
    if isinstance(node, PassRate):
        return home_of(node.test.measure)
    return home_of(next(v for spec in fields(node) for v in find(getattr(node, spec.name), Block)))  # type: ignore[arg-type]


def encode(node: Any) -> Any:
    """As JSON. Threads and confirmed answers store this, so blocks and fields may be added, never changed."""
    if isinstance(node, tuple):
        return [encode(item) for item in node]
    if is_dataclass(node):
        return {"block": type(node).__name__} | {spec.name: encode(getattr(node, spec.name)) for spec in fields(node)}
    return node


def decode(data: Any) -> Any:
    if isinstance(data, list | tuple):
        return tuple(decode(item) for item in data)
    if isinstance(data, dict):
        return _BLOCKS[data["block"]](**{key: decode(value) for key, value in data.items() if key != "block"})
    return data
