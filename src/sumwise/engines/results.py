"""Turns an engine's rows into a result table, and asks for no more of them than will be shown."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlglot import exp

from sumwise.errors import LimitError
from sumwise.plan import Table, json_value
from sumwise.schema import Kind

_NUMBER_ENDINGS = ("INT", "INTEGER", "FLOAT", "DOUBLE", "DECIMAL", "BIGNUM")


def kind_of(sql_type: str) -> Kind:
    """The kind of a type as DuckDB names it."""
    if sql_type.endswith("]"):
        return "text"
    name = sql_type.partition("(")[0]
    if name == "BOOLEAN":
        return "boolean"
    if name == "DATE" or name.startswith("TIMESTAMP"):
        return "date"
    return "number" if name.endswith(_NUMBER_ENDINGS) else "text"


def limited(query: exp.Query, limit: int | None) -> exp.Query:
    """A copy that stops one row past `limit`, which lets an engine keep the top rows instead of sorting them all."""
    own = query.args.get("limit")
    if limit is None or (own and not _exceeds(own, limit + 1)):
        return query.copy()
    return query.limit(limit + 1)


def _exceeds(clause: exp.Expr, rows: int) -> bool:
    count = clause.expression
    if clause.args.get("limit_options") or not isinstance(count, exp.Literal):
        return False
    return count.is_int and int(count.name) > rows


def result_table(
    columns: Sequence[tuple[str, str]], rows: Iterable[Sequence[Any]], limit: int | None, most_characters: int
) -> Table:
    """`columns` holds each column's name and DuckDB type."""
    table = Table([name for name, _ in columns], kinds=[kind_of(sql_type) for _, sql_type in columns])
    characters = 0
    for row in rows:
        if len(table.rows) == limit:
            table.truncated = True
            break
        cells = [json_value(cell) for cell in row]
        if most_characters and limit is not None:
            characters += sum(len(str(cell)) for cell in cells if isinstance(cell, str | list | dict))
            if characters > most_characters:
                raise LimitError("engines.result_too_large", limit=most_characters)
        table.rows.append(cells)
    return table
