"""Warnings, in plain words, about what in the data may mislead an answer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sumwise.datasets.names import column_name, table_words
from sumwise.datasets.overlap import Fetch, orphan_rows
from sumwise.datasets.words import PLACEHOLDER_DATES
from sumwise.messages import Message
from sumwise.reading.spellings import lookalike_warning
from sumwise.schema import Column, Relationship, TableSchema

_MUCH_MISSING = 0.2
_NEARLY_UNIQUE = 0.95
_ENOUGH_ROWS = 12
_FAR_OUT_SPREADS = 100
_LISTED_COLUMNS = 10
_LINK_KEYS = ("datasets.orphan_rows", "datasets.repeating_parent")


def quality_warnings(table: TableSchema, origin: str = "") -> tuple[Message, ...]:
    """The column `origin` names each row's file, and is not the user's data."""
    if not table.rows:
        return (Message("datasets.no_rows"),)
    if table.derived_from and not origin:
        return ()  # its tables have been judged already
    warnings = []
    if table.duplicate_rows:
        warnings.append(Message("datasets.duplicate_rows", {"count": table.duplicate_rows}))
    if empty := [column.name for column in table.columns if column.nulls == table.rows]:
        warnings.append(Message("datasets.empty_columns", {"columns": empty[:_LISTED_COLUMNS]}))
    for column in table.columns:
        if column.nulls < table.rows and column.name != origin:
            warnings.extend(_column_warnings(table, column))
    return tuple(warnings)


def _column_warnings(table: TableSchema, column: Column) -> Iterator[Message]:
    filled, name = table.rows - column.nulls, column_name(column.name)
    if column.nulls / table.rows >= _MUCH_MISSING:
        yield Message(
            "datasets.much_missing", {"column": column.name, "count": column.nulls, "share": column.nulls / table.rows}
        )
    repeats = filled - column.distinct - (table.duplicate_rows or 0)
    identifies_rows = name.is_key and (column is table.columns[0] or name.stem == table_words(table.name))
    if identifies_rows and not column.approximate and repeats > 0 and column.distinct >= _NEARLY_UNIQUE * filled:
        yield Message("datasets.repeated_keys", {"column": column.name, "count": filled - column.distinct})
    if column.quartiles and not name.is_key and filled >= _ENOUGH_ROWS:
        low, middle, high = column.quartiles
        for value in (column.minimum, column.maximum):
            far = value is not None and high > low and abs(value - middle) > _FAR_OUT_SPREADS * (high - low)
            # A long tail is normal for money. What misleads is one value that moves the total by itself.
            if far and abs(value) > abs(column.sum or 0) / 4:
                yield Message("datasets.far_out", {"column": column.name, "value": value, "median": middle})
    if column.kind == "date":
        for day in sorted({str(column.minimum)[:10], str(column.maximum)[:10]} & set(PLACEHOLDER_DATES)):
            yield Message("datasets.placeholder_date", {"column": column.name, "value": day})
    if column.values and not name.is_key and (warning := lookalike_warning(column.name, column.values)):
        yield warning


def link_warnings(
    tables: Sequence[TableSchema], relationships: Sequence[Relationship], fetch: Fetch
) -> dict[str, list[Message]]:
    """For each table, what a join along its relationships would lose or count twice."""
    by_name = {table.name: table for table in tables}
    warnings = defaultdict(list)
    for link in relationships:
        child, parent = by_name[link.table], by_name[link.parent]
        values = {"column": link.column, "parent": link.parent, "parent_column": link.parent_column}
        if link.cardinality == "many-to-many":
            warnings[link.table].append(Message("datasets.repeating_parent", values))
        elif not child.derived_from and (count := orphan_rows(child, link.column, parent, link.parent_column, fetch)):
            warnings[link.table].append(Message("datasets.orphan_rows", {**values, "count": count}))
    return warnings


def without_link_warnings(table: TableSchema) -> TableSchema:
    return replace(table, warnings=tuple(warning for warning in table.warnings if warning.key not in _LINK_KEYS))
