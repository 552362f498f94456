"""Profiles a database's tables: small ones exactly, large ones from a sample and such totals as time allows."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import fmean, quantiles
from typing import Any

from sqlglot import exp

from sumwise.engines.catalog import RemoteColumn, RemoteTable
from sumwise.engines.database import Database, Statistics
from sumwise.engines.results import kind_of
from sumwise.engines.text_dates import with_text_dates
from sumwise.errors import LimitError, QueryError
from sumwise.messages import Message, text
from sumwise.plan import Run, Table
from sumwise.schema import Column, Relationship, Schema, TableSchema

_MOST_VALUES = 1000
_LONGEST_VALUE = 200
_MOST_SAMPLED_CELLS = 6_000_000
_FEWEST_SAMPLED_ROWS = 1000
_TRIAL_SECONDS = 5
_PREVIEW_ROWS = 5
_FREQUENT_VALUES = 5
_COLUMNS_PER_QUERY = 300  # four totals for each must fit in PostgreSQL's 1,664 result columns

_Rows = Sequence[Sequence[Any]]


def profile(database: Database, run: Run) -> Schema:
    """The database is left showing the tables as they are to be read."""
    tables = database.tables
    fair_share = _MOST_SAMPLED_CELLS // max(sum(len(table.columns) for table in tables), 1)
    sample_rows = max(min(database.limits.database_sample_rows, max(fair_share, _FEWEST_SAMPLED_ROWS)), 1)
    profiles: dict[str, TableSchema] = {}
    large = []
    for done, table in enumerate(tables):
        run.progress(text("engines.profiling", run.language, table=table.name), done, len(tables))
        try:
            table, first = _first_rows(database, table, sample_rows, run)
        except QueryError as error:
            run.emit("notice", text("engines.table_skipped", run.language, table=table.name, reason=error.message))
            continue
        except LimitError:
            profiles[table.name] = _from_rows(table, [], complete=False)
            continue
        profiles[table.name] = _from_rows(table, first.rows, complete=not first.truncated)
        if first.truncated:
            large.append(table)
    deadline = time.monotonic() + database.limits.database_profile_seconds
    for done, table in enumerate(sorted(large, key=lambda table: table.estimated_rows)):
        run.progress(text("engines.profiling", run.language, table=table.name), done, len(large))
        seconds = (deadline - time.monotonic()) / (len(large) - done)
        profiles[table.name] = _LargeTable(database, table, seconds, run).profile(profiles[table.name], sample_rows)
    return Schema(tuple(profiles.values()), _declared_relationships([t for t in tables if t.name in profiles]))


def _first_rows(database: Database, table: RemoteTable, rows: int, run: Run) -> tuple[RemoteTable, Table]:
    """The table comes back with its dates that are stored as text marked as dates, unless one of them is not."""
    first = database.fetch(_sample_query(table), rows, database.limits.query_seconds, run)
    dated = with_text_dates(table, first.rows)
    changed = [exp.column(new.name, quoted=True) for new in dated.columns if new not in table.columns]
    if not changed:
        return table, first
    database.show([dated])
    try:
        if first.truncated:
            trial = exp.select(*(exp.Max(this=cell) for cell in changed)).from_(exp.table_(table.name, quoted=True))
            with suppress(LimitError):  # a stray value then fails the query that meets it, by name
                database.fetch(trial, 1, _TRIAL_SECONDS, run)
        return dated, database.fetch(_sample_query(dated), rows, database.limits.query_seconds, run)
    except QueryError:
        database.show([table])
        return table, first


class _LargeTable:
    """Improves on the profile of a table's first rows, most useful query first, until its time is used up."""

    def __init__(self, database: Database, table: RemoteTable, seconds: float, run: Run) -> None:
        self._database, self._table, self._run = database, table, run
        self._deadline = time.monotonic() + seconds

    def profile(self, first: TableSchema, sample_rows: int) -> TableSchema:
        counted = self._rows(self._select(exp.Count(this=exp.Star())), 1, share_of_time=0.3)
        rows = counted[0][0] if counted else first.rows
        # The first rows are the oldest, and may all be of one kind.
        spread = self._rows(_sample_query(self._table, sample_rows / rows), sample_rows * 2, share_of_time=0.3)
        sampled = _from_rows(self._table, spread, complete=False, rows=rows) if spread else first
        statistics = self._database.statistics(self._table, self._run)
        columns = list(sampled.columns)
        for start in range(0, len(columns), _COLUMNS_PER_QUERY):
            columns[start : start + _COLUMNS_PER_QUERY] = self._with_totals(columns[start : start + _COLUMNS_PER_QUERY])
        for position, remote in enumerate(self._table.columns):
            column = self._with_all_values(columns[position])
            if not column.values_complete and remote.real in statistics:
                column = _with_statistics(column, statistics[remote.real], rows)
            columns[position] = column
        columns = [self._with_uniqueness(column) for column in columns]
        warnings = (Message("engines.sampled" if counted else "engines.estimated"),)
        return replace(first, rows=rows, columns=tuple(columns), warnings=warnings)

    def _with_totals(self, columns: list[Column]) -> list[Column]:
        wanted: dict[tuple[str, str], exp.Expr] = {}
        for column in columns:
            cell = exp.column(column.name, quoted=True)
            wanted[column.name, "count"] = exp.Count(this=cell.copy())
            if column.kind in ("number", "date"):
                wanted[column.name, "minimum"] = exp.Min(this=cell.copy())
                wanted[column.name, "maximum"] = exp.Max(this=cell.copy())
            if column.kind == "number":
                wanted[column.name, "sum"] = exp.Sum(this=cell.copy())
        found = self._rows(self._select(exp.Count(this=exp.Star()), *wanted.values()), 1, share_of_time=0.7)
        if not found:
            return columns
        totals: dict[str, dict[str, Any]] = {}
        for (name, figure), value in zip(wanted, found[0][1:], strict=True):
            totals.setdefault(name, {})[figure] = value
        improved = []
        for column in columns:
            figures = totals[column.name]
            count = figures.pop("count")
            mean = figures["sum"] / count if figures.get("sum") is not None else None
            improved.append(replace(column, nulls=found[0][0] - count, mean=mean, **figures))
        return improved

    def _with_all_values(self, column: Column) -> Column:
        if column.sql_type != "VARCHAR" or column.distinct >= _MOST_VALUES:
            return column
        cell = exp.column(column.name, quoted=True)
        query = self._select(_shortened(cell), exp.Count(this=exp.Star())).group_by(cell)
        groups = self._rows(query, _MOST_VALUES + 1)
        if groups is None:
            return column
        counts = Counter({value: count for value, count in groups if value is not None})
        return replace(column, **_value_figures(column.sql_type, counts, complete=True))

    def _with_uniqueness(self, column: Column) -> Column:
        """Relationships need to know a key for certain, and Spark's tables declare none."""
        may_be_key = column.kind in ("text", "number") and column.sql_type not in ("DOUBLE", "FLOAT")
        if column.unique or not may_be_key or not column.frequent or column.frequent[0][1] > 1:
            return column
        cell = exp.column(column.name, quoted=True)
        found = self._rows(
            self._select(exp.Count(this=exp.Distinct(expressions=[cell])), exp.Count(this=cell.copy())), 1
        )
        return replace(column, distinct=found[0][0], unique=found[0][0] == found[0][1]) if found else column

    def _select(self, *projections: exp.Expr) -> exp.Select:
        return exp.select(*projections).from_(exp.table_(self._table.name, quoted=True))

    def _rows(self, query: exp.Query, most: int, share_of_time: float = 1) -> _Rows | None:
        """None if there is no time, or there are too many rows, or the server cannot do it: the estimate then stays."""
        seconds = (self._deadline - time.monotonic()) * share_of_time
        with suppress(LimitError, QueryError):
            if seconds > 0:
                found = self._database.fetch(query, most, seconds, self._run)
                return None if found.truncated else found.rows
        return None


def _sample_query(table: RemoteTable, share: float = 1) -> exp.Query:
    source = exp.table_(table.name, quoted=True)
    if share < 1:
        source.meta["sample"] = share
    cells = [(exp.column(column.name, quoted=True), kind_of(column.sql_type)) for column in table.columns]
    projections = [_shortened(cell) if kind == "text" else cell for cell, kind in cells]
    return exp.select(*projections, copy=False).from_(source, copy=False)


def _shortened(cell: exp.Expr) -> exp.Expr:
    return exp.Left(this=exp.cast(cell, "text"), expression=exp.Literal.number(_LONGEST_VALUE + 1))


def _from_rows(table: RemoteTable, sample: _Rows, *, complete: bool, rows: int = 0) -> TableSchema:
    rows = len(sample) if complete else rows or max(table.estimated_rows, len(sample))
    cells = list(zip(*sample, strict=True)) or [()] * len(table.columns)
    return TableSchema(
        table.name,
        rows,
        tuple(_column(column, values, rows, complete) for column, values in zip(table.columns, cells, strict=True)),
        preview=tuple(map(tuple, sample[:_PREVIEW_ROWS])),
        duplicate_rows=len(sample) - len(set(map(tuple, sample))) if complete else None,
        warnings=() if complete else (Message("engines.estimated"),),
        comment=table.comment,
    )


def _column(remote: RemoteColumn, cells: Sequence[Any], rows: int, complete: bool) -> Column:
    kind = kind_of(remote.sql_type)
    values = [cell for cell in cells if cell is not None]
    counts = Counter(values)
    scale = rows / len(cells) if cells else 1
    figures = _value_figures(remote.sql_type, counts, complete=complete)
    never_repeats = len(counts) == len(values) > 0
    if values and not complete:
        # Haas and Stokes's estimator, as in PostgreSQL: the more values were seen only once, the more went unseen.
        once = sum(count == 1 for count in counts.values())
        figures["distinct"] = round(len(values) * len(counts) / (len(values) - once + once / scale))
    if values and kind in ("number", "date"):
        figures |= {"minimum": min(values), "maximum": max(values)}
    if values and kind == "number":
        middle = quantiles(values, method="inclusive") if len(values) > 1 else values * 3
        figures |= {"sum": sum(values) if complete else None, "mean": fmean(values), "quartiles": tuple(middle)}
    return Column(
        remote.name,
        kind,
        remote.sql_type,
        nulls=round((len(cells) - len(values)) * scale),
        unique=remote.unique or (complete and never_repeats),
        approximate=not complete,
        comment=remote.comment,
        **figures,
    )


def _value_figures(sql_type: str, counts: Counter[Any], *, complete: bool) -> dict[str, Any]:
    common = counts.most_common(_MOST_VALUES)
    figures: dict[str, Any] = {"distinct": len(counts), "frequent": tuple(common[:_FREQUENT_VALUES])}
    if kind_of(sql_type) == "text":
        values = tuple(value for value, _ in common if len(value) <= _LONGEST_VALUE)
        figures |= {"values": values, "values_complete": complete and len(values) == len(counts)}
    return figures


def _with_statistics(column: Column, statistics: Statistics, rows: int) -> Column:
    distinct = round(statistics.distinct if statistics.distinct >= 0 else -statistics.distinct * rows)
    # A CHAR(n) column's statistics keep the padding that its values lose.
    common = [
        v for v in statistics.common_values if column.kind == "text" and len(v) <= _LONGEST_VALUE and v == v.rstrip()
    ]
    values = tuple(dict.fromkeys([*common, *column.values]))[:_MOST_VALUES]
    return replace(column, distinct=max(distinct, len(values)) or column.distinct, values=values)


def _declared_relationships(tables: Sequence[RemoteTable]) -> tuple[Relationship, ...]:
    names: dict[tuple[str, ...], tuple[str, str]] = {
        (table.schema, table.real, column.real): (table.name, column.name)
        for table in tables
        for column in table.columns
    }
    return tuple(
        Relationship(
            table.name, column.name, *names[column.parent], "one-to-one" if column.unique else "many-to-one", "declared"
        )
        for table in tables
        for column in table.columns
        if column.parent in names
    )
