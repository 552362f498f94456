"""A database's tables as its own catalog describes them, and the names under which Sumwise shows them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class RemoteColumn:
    real: str
    native_type: str
    sql_type: str  # as DuckDB names it
    reading: str = ""  # the dialect's template that turns the stored value into one of `sql_type`
    comment: str = ""
    unique: bool = False  # by a declared key
    parent: tuple[str, ...] = ()  # the schema, table and column of a declared foreign key
    name: str = ""


# DuckDB's hidden column. In a database it tells rows apart within one query, and says nothing of their order.
ROW_ID = RemoteColumn("", "", "BIGINT", name="rowid")


@dataclass(frozen=True)
class RemoteTable:
    schema: str
    real: str
    columns: tuple[RemoteColumn, ...]
    comment: str = ""
    estimated_rows: int = 0
    is_view: bool = False
    path: str = ""  # of Parquet files that are in no catalog
    name: str = ""

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "RemoteTable":
        columns = (RemoteColumn(**{**column, "parent": tuple(column["parent"])}) for column in stored["columns"])
        return cls(**{**stored, "columns": tuple(columns)})


def named(tables: list[RemoteTable]) -> list[RemoteTable]:
    """Names that differ in more than case. A table takes its schema's name as a prefix only if it needs it."""
    uses = Counter(real for real, _ in {(table.real.casefold(), table.schema) for table in tables})
    wanted = (table.real if uses[table.real.casefold()] == 1 else f"{table.schema}_{table.real}" for table in tables)
    return [
        replace(table, name=name, columns=_named_columns(table.columns))
        for table, name in zip(tables, distinct_names(wanted), strict=True)
    ]


def _named_columns(columns: tuple[RemoteColumn, ...]) -> tuple[RemoteColumn, ...]:
    names = distinct_names(column.real or "column" for column in columns)
    return tuple(replace(column, name=name) for column, name in zip(columns, names, strict=True))


def distinct_names(wanted: Iterable[str]) -> list[str]:
    """The second of two names that differ only in case gets _1, the third _2."""
    names = list(wanted)
    taken = {name.casefold() for name in names}
    seen: set[str] = set()
    for position, name in enumerate(names):
        copy = 0
        while names[position].casefold() in (taken if copy else seen):
            copy += 1
            names[position] = f"{name}_{copy}"
        seen.add(names[position].casefold())
        taken.add(names[position].casefold())
    return names
