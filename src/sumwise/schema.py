"""What is known about a dataset: its tables, columns, relationships and glossary."""

from dataclasses import dataclass, field
from typing import Any, Literal

from sumwise.messages import Message

Kind = Literal["text", "number", "date", "boolean"]
Confidence = Literal["high", "low"]


@dataclass(frozen=True)
class NumberStyle:
    """How a column's numbers were written, so that results can be shown the same way."""

    currency: str = ""
    percent: bool = False  # 12% is held as 0.12
    scale: str = ""  # 万 or 亿 in the cells; the held value is already multiplied
    unit: str = ""  # from the header, as in 金额(万元); it rescales nothing


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    sql_type: str  # as DuckDB names it
    nulls: int = 0
    distinct: int = 0
    minimum: Any = None  # dates as ISO text
    maximum: Any = None
    sum: float | None = None
    mean: float | None = None
    quartiles: tuple[float, float, float] | None = None
    frequent: tuple[tuple[Any, int], ...] = ()
    values: tuple[str, ...] = ()  # of a text column, most frequent first
    values_complete: bool = False  # otherwise a value that is not in `values` must be looked up
    unique: bool = False  # no value repeats
    approximate: bool = False
    style: NumberStyle = NumberStyle()
    comment: str = ""


@dataclass(frozen=True)
class Reading:
    """How a table was found in its file."""

    file: str = ""
    format: str = ""
    sheet: str = ""
    title: str = ""
    header_rows: tuple[int, ...] = ()  # counted from 1, as the user sees them
    encoding: str = ""
    separator: str = ""
    removed: tuple[Message, ...] = ()
    warnings: tuple[Message, ...] = ()
    confidence: Confidence = "high"


@dataclass(frozen=True)
class TableSchema:
    name: str
    rows: int
    columns: tuple[Column, ...]
    preview: tuple[tuple[Any, ...], ...] = ()
    duplicate_rows: int | None = None
    warnings: tuple[Message, ...] = ()  # about the data's quality
    reading: Reading = Reading()
    comment: str = ""
    derived_from: tuple[str, ...] = ()  # a view of these tables: months as rows, or sheets as one table
    keeps_file_order: bool = False  # `rowid` gives the rows' order in the file

    def column(self, name: str) -> Column | None:
        return next((c for c in self.columns if c.name.casefold() == name.casefold()), None)


@dataclass(frozen=True)
class Relationship:
    """`table.column` refers to `parent.parent_column`."""

    table: str
    column: str
    parent: str
    parent_column: str
    cardinality: Literal["many-to-one", "one-to-one", "many-to-many"] = "many-to-one"
    origin: Literal["found", "declared", "glossary"] = "found"


@dataclass(frozen=True)
class Metric:
    name: str
    sql: str  # an aggregate expression, such as SUM(profit) / SUM(sales)
    synonyms: tuple[str, ...] = ()
    description: str = ""


@dataclass(frozen=True)
class Glossary:
    """What the dataset's users have written down about it."""

    columns: dict[str, tuple[str, ...]] = field(default_factory=dict)  # "column" or "table.column": other names
    tables: dict[str, tuple[str, ...]] = field(default_factory=dict)
    terms: dict[str, str] = field(default_factory=dict)  # a word: the SQL condition that it stands for
    metrics: tuple[Metric, ...] = ()
    default_filters: tuple[str, ...] = ()  # SQL conditions that hold unless the question names their column
    relationships: tuple[Relationship, ...] = ()
    fiscal_year_start: int = 1


@dataclass(frozen=True)
class Schema:
    tables: tuple[TableSchema, ...]
    relationships: tuple[Relationship, ...] = ()  # the glossary's included
    glossary: Glossary = field(default_factory=Glossary)

    def table(self, name: str) -> TableSchema | None:
        return next((t for t in self.tables if t.name.casefold() == name.casefold()), None)
