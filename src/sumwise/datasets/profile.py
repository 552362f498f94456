"""What is in each column of a table: counts, range, quartiles, frequent values and the dictionary of texts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from duckdb import DuckDBPyConnection

from sumwise.datasets.sql import is_whole_type, quoted
from sumwise.messages import text
from sumwise.plan import Run, json_value
from sumwise.schema import Column, Kind, NumberStyle, TableSchema

EXACT_ROWS = 1_200_000  # a full Excel sheet is within it
DICTIONARY_VALUES = 3000
DICTIONARY_CHARACTERS = 1_000_000  # in a whole dataset, so that it opens in milliseconds
PREVIEW_ROWS = 5

_SAMPLE_ROWS = 100_000
_SAMPLE_CELLS = 5_000_000
_SAMPLE = "temp.main.sumwise_profile_sample"
_PARTIAL_VALUES = 50
_FREQUENT_VALUES = 10
_LONGEST_VALUE = 300
_COLUMNS_AT_ONCE = 16
_ROWS_WORTH_PROGRESS = 200_000
_PLAIN_TYPES = ("VARCHAR", "BOOLEAN", "DATE", "TIMESTAMP")


def kind_of(sql_type: str) -> Kind:
    if sql_type.endswith("]"):
        return "text"
    if is_whole_type(sql_type) or sql_type.startswith(("DOUBLE", "FLOAT", "DECIMAL")):
        return "number"
    if sql_type.startswith(("DATE", "TIMESTAMP")):
        return "date"
    return "boolean" if sql_type == "BOOLEAN" else "text"


def profile_table(
    connection: DuckDBPyConnection,
    name: str,
    styles: Mapping[str, NumberStyle],
    run: Run,
    *,
    origin: str = "",
) -> TableSchema:
    """Figures are exact up to `EXACT_ROWS`. The column `origin` does not count in telling rows apart."""
    table = quoted(name)
    columns = [
        Column(column, kind_of(sql_type), sql_type, style=styles.get(column, NumberStyle()))
        for column, sql_type, *_ in connection.execute(f"DESCRIBE FROM {table}").fetchall()
    ]
    [(rows,)] = connection.execute(f"SELECT count(*) FROM {table}").fetchall()
    preview = connection.execute(
        f"SELECT {', '.join(map(_cell, columns))} FROM {table} LIMIT {PREVIEW_ROWS}"
    ).fetchall()
    sampled = rows > EXACT_ROWS
    if sampled:
        _draw_sample(connection, table, rows, len(columns))
    profiled: list[Column] = []
    for start in range(0, len(columns), _COLUMNS_AT_ONCE):
        for column in _with_totals(connection, table, columns[start : start + _COLUMNS_AT_ONCE], rows, sampled):
            run.stop_if_cancelled()
            if rows >= _ROWS_WORTH_PROGRESS:
                run.progress(text("datasets.profiling", run.language, table=name), len(profiled), len(columns))
            if column.nulls == rows:
                profiled.append(replace(column, values_complete=column.kind == "text"))
            else:
                profiled.append((_estimated if sampled else _counted)(connection, table, column, rows))
    if sampled:
        connection.execute(f"DROP TABLE {_SAMPLE}")
    duplicates = _duplicate_rows(connection, table, [column for column in profiled if column.name != origin], rows)
    return TableSchema(name, rows, tuple(profiled), tuple(tuple(map(json_value, row)) for row in preview), duplicates)


def _cell(column: Column) -> str:
    """The column, as a type that reaches Python without further libraries."""
    if column.kind == "number" or column.sql_type in _PLAIN_TYPES:
        return quoted(column.name)
    return f"CAST({quoted(column.name)} AS {'TIMESTAMP' if column.kind == 'date' else 'VARCHAR'})"


def _draw_sample(connection: DuckDBPyConnection, table: str, rows: int, width: int) -> None:
    """Single rows from all over the table. Whole blocks would be cheaper, but misjudge a sorted file."""
    wanted = min(_SAMPLE_ROWS, max(_SAMPLE_CELLS // width, _SAMPLE_ROWS // 10))
    how = f"USING SAMPLE {100 * wanted / rows:.6f} PERCENT (bernoulli, 1)"
    connection.execute(f"CREATE OR REPLACE TEMP TABLE {_SAMPLE} AS FROM {table} {how}")


def _with_totals(
    connection: DuckDBPyConnection, table: str, columns: Sequence[Column], rows: int, sampled: bool
) -> list[Column]:
    """One pass for the figures that are exact at any size, and on a small table for the quartiles."""
    wanted = []
    for column in columns:
        cell, parts = _cell(column), {"count": f"count({quoted(column.name)})"}
        if column.kind != "text" or not sampled:
            parts |= {"minimum": f"min({cell})", "maximum": f"max({cell})"}
        if column.kind == "number":
            parts["sum"] = _sum(column)
            if not sampled:
                parts["quartiles"] = _quartiles(column)
        wanted.append(parts)
    select = ", ".join(part for parts in wanted for part in parts.values())
    results = iter(connection.execute(f"SELECT {select} FROM {table}").fetchall()[0])
    totalled = []
    for column, parts in zip(columns, wanted, strict=True):
        found = {name: _short(json_value(next(results))) for name in parts}
        count, quartiles = found.pop("count"), found.pop("quartiles", None)
        mean = found["sum"] / count if found.get("sum") is not None else None
        totalled.append(replace(column, nulls=rows - count, mean=mean, quartiles=_three(quartiles), **found))
    return totalled


def _sum(column: Column) -> str:
    if is_whole_type(column.sql_type) and "HUGEINT" not in column.sql_type:
        return f"sum({quoted(column.name)})"
    return f"fsum(CAST({quoted(column.name)} AS DOUBLE))"


def _quartiles(column: Column) -> str:
    return f"quantile_cont(CAST({quoted(column.name)} AS DOUBLE), [0.25, 0.5, 0.75])"


def _three(quartiles: Any) -> tuple[float, float, float] | None:
    return (quartiles[0], quartiles[1], quartiles[2]) if quartiles and None not in quartiles else None


def _short(value: Any) -> Any:
    return value[:_LONGEST_VALUE] if isinstance(value, str) else value


def _tally(connection: DuckDBPyConnection, table: str, column: Column) -> tuple[list[tuple[Any, int]], int, int]:
    """The commonest values with their counts, how many values there are, and how many occur only once."""
    most = DICTIONARY_VALUES if column.kind == "text" else _FREQUENT_VALUES
    rows = connection.execute(
        f"""WITH sumwise_tally AS MATERIALIZED (
                SELECT {_cell(column)} AS v, count(*) AS n FROM {table}
                WHERE {quoted(column.name)} IS NOT NULL GROUP BY 1)
            SELECT * FROM (FROM sumwise_tally ORDER BY n DESC, v LIMIT {most}),
                (SELECT count(*), count(*) FILTER (n = 1) FROM sumwise_tally) ORDER BY n DESC, v"""
    ).fetchall()
    distinct, singles = rows[0][2:] if rows else (0, 0)
    return [(json_value(row[0]), row[1]) for row in rows], distinct, singles


def _counted(connection: DuckDBPyConnection, table: str, column: Column, rows: int) -> Column:
    top, distinct, _ = _tally(connection, table, column)
    column = replace(column, distinct=distinct, unique=distinct == rows - column.nulls)
    return _with_values(column, top, complete=distinct == len(top))


def _estimated(connection: DuckDBPyConnection, table: str, column: Column, rows: int) -> Column:
    top, distinct, singles = _tally(connection, _SAMPLE, column)
    if column.kind in ("text", "boolean") and distinct <= DICTIONARY_VALUES:
        # Few values are cheap to count, and a question may name the rarest of them.
        column = _counted(connection, table, column, rows)
        return replace(column, minimum=min(column.values), maximum=max(column.values)) if _listed(column) else column
    quartiles = _quartiles(column) if column.kind == "number" else "NULL"
    [(seen, found)] = connection.execute(f"SELECT count({quoted(column.name)}), {quartiles} FROM {_SAMPLE}").fetchall()
    count = rows - column.nulls
    if seen < _SAMPLE_ROWS // 100:
        [(found,)] = connection.execute(f"SELECT {quartiles} FROM {table}").fetchall()
        return replace(_counted(connection, table, column, rows), quartiles=_three(json_value(found)))
    column = replace(
        column,
        # Haas and Stokes's estimator, which PostgreSQL also uses.
        distinct=min(count, round(seen * distinct / (seen - singles + singles * seen / count))),
        unique=singles == seen,
        quartiles=_three(json_value(found)),
        approximate=True,
    )
    column = _with_values(column, top, complete=False)
    # A value met a few times in a sample says nothing of how common it is.
    return replace(column, frequent=tuple((v, round(n * count / seen)) for v, n in column.frequent if n >= 10))


def _listed(column: Column) -> bool:
    return column.values_complete and bool(column.values)


def _with_values(column: Column, top: list[tuple[Any, int]], *, complete: bool) -> Column:
    column = replace(column, frequent=tuple((_short(value), count) for value, count in top[:_FREQUENT_VALUES]))
    if column.kind != "text":
        return column
    values = tuple(value for value, _ in top if len(value) <= _LONGEST_VALUE)
    return replace(
        column,
        values=values if complete else values[:_PARTIAL_VALUES],
        values_complete=complete and len(values) == len(top),
    )


def _duplicate_rows(connection: DuckDBPyConnection, table: str, columns: Sequence[Column], rows: int) -> int | None:
    """How many rows repeat an earlier one. On a big table that would take as long as the import, so it is None."""
    if any(column.unique and not column.nulls and not column.approximate for column in columns):
        return 0
    if rows > EXACT_ROWS:
        return None
    names = ", ".join(quoted(column.name) for column in columns)
    [(distinct,)] = connection.execute(f"SELECT count(*) FROM (SELECT DISTINCT {names} FROM {table})").fetchall()
    return int(rows - distinct)


def fit_dictionaries(tables: Sequence[TableSchema]) -> list[TableSchema]:
    """Keep the dictionaries within their budget by cutting the largest down to their commonest values."""
    sizes = sorted(
        (sum(map(len, column.values)) + 4 * len(column.values), table.name, column.name)
        for table in tables
        for column in table.columns
    )
    spent, cut = 0, set()
    for size, *place in sizes:
        spent += size
        if spent > DICTIONARY_CHARACTERS:
            cut.add(tuple(place))

    def fitted(table: TableSchema, column: Column) -> Column:
        if (table.name, column.name) not in cut or len(column.values) <= _PARTIAL_VALUES:
            return column
        return replace(column, values=column.values[:_PARTIAL_VALUES], values_complete=False)

    return [replace(table, columns=tuple(fitted(table, column) for column in table.columns)) for table in tables]
