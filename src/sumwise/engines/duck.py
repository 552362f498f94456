"""Runs queries in a DuckDB that can read its own database files and reach nothing else."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
from sqlglot import exp

from sumwise.engines.results import limited, result_table
from sumwise.engines.settings import EngineSettings
from sumwise.engines.watch import watched
from sumwise.errors import InputError, LimitError, QueryError, SourceError, SumwiseError
from sumwise.plan import Run, Table
from sumwise.settings import Settings

_BATCH_ROWS = 65_536
_BRIEF_SECONDS = 2
_SELF_CONTAINED: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_persistent_secrets": False,
    "python_enable_replacements": False,
}
_LOCK_DOWN = (
    "SET GLOBAL error_on_division_by_zero = false; SET enable_external_access = false; SET lock_configuration = true"
)


class DuckEngine:
    """With several database files, a table is looked for in each in turn. They are attached as db0, db1 and so on."""

    dialect = "duckdb"

    def __init__(self, database: Path | Sequence[Path], settings: Settings) -> None:
        files = [database] if isinstance(database, Path) else list(database)
        self._limits = settings.group(EngineSettings)
        self._search_path = ",".join(f"db{number}.main" for number in range(len(files))) or "memory.main"
        self._lock = threading.Lock()
        self._connection = locked_connection(files, settings)

    def run(self, query: exp.Query, *, limit: int | None, run: Run) -> Table:
        return self.fetch(query, limit, self._limits.query_seconds, run)

    def run_here(self, query: exp.Query, *, limit: int, run: Run) -> Table:
        return self.fetch(query, limit, _BRIEF_SECONDS, run)

    def fetch(self, query: exp.Query, limit: int | None, seconds: float, run: Run) -> Table:
        with self.cursor(seconds, run) as (cursor, check):
            cursor.execute(_with_exact_medians(limited(query, limit), cursor))
            return result_table(columns_of(cursor), rows_of(cursor, check), limit, self._limits.result_characters)

    def export(self, query: exp.Query, parquet_path: Path, run: Run) -> None:
        from sumwise.engines.parquet import write_parquet

        with self.cursor(self._limits.export_seconds, run) as (cursor, check):
            reader = cursor.sql(_with_exact_medians(query.copy(), cursor)).to_arrow_reader(_BATCH_ROWS)
            write_parquet(reader.schema, self._batches(reader, check), parquet_path)

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def cursor(self, seconds: float, run: Run) -> Iterator[tuple[duckdb.DuckDBPyConnection, Callable[[], None]]]:
        """A cursor for one query, and the check to call between batches."""
        with self._lock:
            cursor = self._connection.cursor()
        with cursor, watched(cursor.interrupt, seconds, run) as check:
            try:
                cursor.execute(f"SET search_path = '{self._search_path}'; BEGIN TRANSACTION READ ONLY")
                yield cursor, check
            except duckdb.Error as error:
                raise self._failure(error) from error
            except RuntimeError as error:
                # This is how DuckDB's client reports Ctrl-C.
                if str(error) == "Query interrupted":
                    cursor.interrupt()
                    raise KeyboardInterrupt from None
                raise

    def _batches(self, reader: Any, check: Callable[[], None]) -> Iterator[Any]:
        try:
            for batch in reader:
                check()
                yield batch
        except OSError as error:  # Arrow's stream carries DuckDB's errors as this
            raise self._failure(error) from error

    def _failure(self, error: Exception) -> SumwiseError:
        if isinstance(error, duckdb.OutOfMemoryException) or "Out of Memory Error" in str(error):
            return LimitError("engines.out_of_memory", megabytes=self._limits.query_memory_mb)
        return QueryError("engines.query_failed", reason=reason_of(error))


def locked_connection(files: Sequence[Path], settings: Settings) -> duckdb.DuckDBPyConnection:
    """A new in-memory instance: one opened by path would be shared with every other connection to that path."""
    limits = settings.group(EngineSettings)
    with suppress(OSError):  # a home that cannot be written matters only if a query spills, which then says so
        settings.home.mkdir(parents=True, exist_ok=True)
    config = {**_SELF_CONTAINED, "temp_directory": str(settings.home / f"spill-{os.urandom(8).hex()}")}
    if limits.query_memory_mb:
        config["memory_limit"] = f"{limits.query_memory_mb}MiB"
    connection = duckdb.connect(":memory:", config=config)
    try:
        if limits.time_zone:
            _set_time_zone(connection, limits.time_zone)
        for number, file in enumerate(files):
            _attach(connection, file, f"db{number}")
    except SumwiseError:
        connection.close()
        raise
    connection.execute(_LOCK_DOWN)
    return connection


def _set_time_zone(connection: duckdb.DuckDBPyConnection, zone: str) -> None:
    try:
        connection.execute(f"SET GLOBAL TimeZone = {_literal(zone)}")
    except duckdb.Error as error:
        raise InputError("engines.unknown_time_zone", zone=zone) from error


def _attach(connection: duckdb.DuckDBPyConnection, file: Path, name: str) -> None:
    try:
        connection.execute(f"ATTACH {_literal(str(file.absolute()))} AS {name} (TYPE duckdb, READ_ONLY)")
    except duckdb.Error as error:
        raise SourceError("engines.cannot_open", path=str(file), reason=reason_of(error)) from error


def _literal(text: str) -> str:
    """Not a bound parameter, for which DuckDB's client imports pandas."""
    return "'" + text.replace("'", "''") + "'"


def duckdb_sql(own_copy: exp.Expr) -> str:
    return own_copy.sql("duckdb", copy=False, comments=False)


def _with_exact_medians(own_copy: exp.Query, cursor: duckdb.DuckDBPyConnection) -> str:
    """DuckDB cuts the median of decimals to their own digits, so that of 1 and 2 would be 1."""
    medians = list(own_copy.find_all(exp.Median, exp.PercentileCont))
    if not medians:
        return duckdb_sql(own_copy)
    written = duckdb_sql(own_copy.copy())
    names = cursor.sql(written).columns
    for median in medians:
        holder = median.parent.expression.expressions[0] if isinstance(median.parent, exp.WithinGroup) else median
        value = holder.this.expressions[0] if isinstance(holder.this, exp.Distinct) else holder.this
        value.replace(exp.paren(value) * exp.Literal.number("1e0"))
    if isinstance(own_copy, exp.Select) and len(own_copy.selects) == len(names) and not own_copy.is_star:
        own_copy.set("expressions", [p.as_(name, quoted=True) for p, name in zip(own_copy.selects, names, strict=True)])
    widened = duckdb_sql(own_copy)
    try:
        cursor.sql(widened)
    except duckdb.BinderException:  # a median of dates or of text
        return written
    return widened


def columns_of(cursor: duckdb.DuckDBPyConnection) -> list[tuple[str, str]]:
    return [(column[0], str(column[1])) for column in cursor.description]


def rows_of(cursor: duckdb.DuckDBPyConnection, check: Callable[[], None]) -> Iterator[tuple[Any, ...]]:
    while rows := cursor.fetchmany(256):
        check()
        yield from rows


def reason_of(error: Exception) -> str:
    """DuckDB's message, without its excerpt of SQL that the user did not write in that form."""
    return " ".join(str(error).partition("\n\nLINE ")[0].split())[:600]
