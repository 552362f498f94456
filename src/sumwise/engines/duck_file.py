"""A DuckDB file of the user's own as a source. It needs no translation, so all of DuckDB's SQL works on it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from sqlglot import exp

from sumwise.engines.catalog import ROW_ID, RemoteColumn, RemoteTable
from sumwise.engines.database import Database
from sumwise.engines.sources import folded, stored_tables, uses_row_id, uses_stars
from sumwise.engines.syntax import filled
from sumwise.errors import QueryError
from sumwise.plan import Run, Table

_TABLES = """
    SELECT schema_name, table_name, comment, estimated_size, false FROM duckdb_tables() WHERE database_name = 'db0'
    UNION ALL SELECT schema_name, view_name, comment, 0, true FROM duckdb_views()
    WHERE database_name = 'db0' AND NOT internal ORDER BY 1, 2"""
_COMMENTS = "SELECT schema_name, table_name, column_name, comment FROM duckdb_columns() WHERE database_name = 'db0'"
_KEYS = """
    SELECT schema_name, table_name, constraint_column_names[1], constraint_type,
        referenced_table, referenced_column_names[1]
    FROM duckdb_constraints() WHERE database_name = 'db0' AND len(constraint_column_names) = 1"""

_READINGS = {
    "read_iso_date": "CAST(NULLIF($1, '') AS DATE)",
    "read_iso_timestamp": "CAST(NULLIF($1, '') AS TIMESTAMP)",
    "read_compact_date": "CAST(STRPTIME(NULLIF($1, ''), '%Y%m%d') AS DATE)",
}


class DuckFileDatabase(Database):
    dialect = "duckdb"

    def catalog(self, may_show: Callable[..., bool], run: Run) -> list[RemoteTable]:
        comments = {row[:3]: row[3] for row in self._ask(_COMMENTS, run)}
        keys = self._ask(_KEYS, run)
        unique = {key[:3] for key in keys if key[3] in ("PRIMARY KEY", "UNIQUE")}
        parents = {key[:3]: (key[0], *key[4:]) for key in keys if key[3] == "FOREIGN KEY"}
        tables = []
        for schema, real, comment, rows, is_view in self._ask(_TABLES, run):
            if not may_show(schema, real):
                continue
            columns = []
            for name, native in self._native_types(RemoteTable(schema, real, ()), run).items():
                place = (schema, real, name)
                sql_type = "VARCHAR" if native.startswith("ENUM(") and native.endswith(")") else native
                described = (comments.get(place) or "", place in unique, parents.get(place, ()))
                columns.append(RemoteColumn(name, native, sql_type, "", *described))
            tables.append(RemoteTable(schema, real, tuple(columns), comment or "", rows or 0, is_view))
        return tables

    def fetch(self, query: exp.Query, limit: int | None, seconds: float, run: Run) -> Table:
        return self._local().fetch(self._confined(query), limit, seconds, run)

    def _export(self, query: exp.Query, parquet_path: Path, run: Run) -> None:
        self._local().export(self._confined(query), parquet_path, run)

    def _native_types(self, table: RemoteTable, run: Run) -> dict[str, str]:
        try:
            return {row[0]: row[1] for row in self._ask(f"DESCRIBE {_place(table).sql('duckdb')}", run)}
        except QueryError:  # it is gone, or is a view of something that a locked-down engine cannot reach
            return {}

    def _confined(self, query: exp.Query) -> exp.Query:
        confined = query.copy()
        # In a subquery it is a column like any other, which a star would show.
        numbers_rows = uses_row_id(query) and not uses_stars(query)
        for column in confined.find_all(exp.Column):
            if folded(column.db) == "main":
                column.set("db", None)
        for reference in stored_tables(confined):
            table = self._table(reference)
            columns = [exp.alias_(_read(column), column.name, quoted=True) for column in table.columns]
            if numbers_rows and all(folded(column.name) != ROW_ID.name for column in table.columns):
                columns.append(exp.alias_("row_number() OVER () - 1", ROW_ID.name))
            place = _place(table)
            if share := reference.meta.get("sample"):
                place.set("sample", exp.TableSample(method=exp.var("BERNOULLI"), percent=exp.convert(share * 100)))
            kept = {key: reference.args.get(key) for key in ("joins", "pivots", "sample")}
            alias = reference.args.get("alias") or exp.TableAlias(this=exp.to_identifier(table.name, quoted=True))
            reference.replace(exp.Subquery(this=exp.select(*columns, copy=False).from_(place), alias=alias, **kept))
        return confined

    def _attached_files(self) -> list[Path]:
        return [Path(self.address.source)]

    def _ask(self, sql: str, run: Run) -> list[tuple[Any, ...]]:
        with self._local().cursor(self.limits.query_seconds, run) as (cursor, _):
            return cursor.execute(sql).fetchall()


def _read(column: RemoteColumn) -> exp.Expr:
    stored = exp.column(column.real, quoted=True)
    return filled(_READINGS[column.reading], stored) if column.reading else stored


def _place(table: RemoteTable) -> exp.Table:
    return exp.table_(table.real, table.schema, "db0", quoted=True)
