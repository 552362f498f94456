"""Reads the Parquet files that pass between steps, and runs SQL over them, without pandas."""

import json
from collections.abc import Mapping
from pathlib import Path

import duckdb
from sqlglot import exp

from sumwise.engines.duck import DuckEngine
from sumwise.engines.guard import guard
from sumwise.engines.results import kind_of, result_table
from sumwise.plan import Run, Table, json_value
from sumwise.sandbox.cleanup import temporary_folder
from sumwise.sandbox.script_data import identifier, parquet_source, quoted
from sumwise.sandbox.settings import WorkerSettings
from sumwise.schema import Column, Schema, TableSchema
from sumwise.settings import Settings
from sumwise.tools.columns import Kinds


def read_table(connection: duckdb.DuckDBPyConnection, path: Path, limit: int) -> tuple[Table, int]:
    """The first rows, and how many there are in all."""
    source = parquet_source(path)
    columns = _columns(connection, source)
    cells = [f"#{n}::TIMESTAMP" if "TIME ZONE" in kind else f"#{n}" for n, (_, kind) in enumerate(columns, 1)]
    rows = connection.execute(f"SELECT {', '.join(cells)} FROM {source} LIMIT {limit + 1}").fetchall()
    table = result_table(columns, rows, limit, 0)
    for position, (_, sql_type) in enumerate(columns):
        for row in table.rows if sql_type == "JSON" else ():
            row[position] = row[position] and json_value(json.loads(row[position]))
    count = connection.execute(f"SELECT count(*) FROM {source}").fetchall()[0][0] if table.truncated else len(rows)
    return table, count


def read_kinds(connection: duckdb.DuckDBPyConnection, path: Path) -> Kinds:
    return {name: kind_of(sql_type) for name, sql_type in _columns(connection, parquet_source(path))}


def query_tables(query: exp.Expression, tables: Mapping[str, Path], output: Path, settings: Settings, run: Run) -> None:
    """The tables are copied into a database of their own, so the query meets the same guard and locked engine."""
    with temporary_folder(settings.group(WorkerSettings).work_folder) as folder:
        database, schemas = folder / "tables.duckdb", []
        with duckdb.connect() as connection:
            connection.execute(f"ATTACH {quoted(database)} AS steps")
            for name, path in tables.items():
                run.stop_if_cancelled()
                source = parquet_source(path)
                connection.execute(f"CREATE TABLE steps.main.{identifier(name)} AS FROM {source}")
                columns = tuple(Column(each, kind_of(kind), kind) for each, kind in _columns(connection, source))
                schemas.append(TableSchema(name, 0, columns))
            connection.execute("DETACH steps")
        engine = DuckEngine(database, settings)
        try:
            engine.export(guard(query, Schema(tuple(schemas))), output, run)
        finally:
            engine.close()


def _columns(connection: duckdb.DuckDBPyConnection, source: str) -> list[tuple[str, str]]:
    return [(column[0], str(column[1])) for column in connection.execute(f"FROM {source} LIMIT 0").description]
