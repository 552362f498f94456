"""PostgreSQL as a source, through psycopg: each query in a read-only transaction with a time-out on the server."""

import math
import re
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from itertools import groupby
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.sql import quote
from psycopg.types.datetime import DateLoader, TimestampLoader, TimestamptzLoader

from sumwise.engines.addresses import Address
from sumwise.engines.catalog import RemoteColumn, RemoteTable
from sumwise.engines.database import Statistics
from sumwise.engines.translated import Rows, TranslatedDatabase, checked
from sumwise.engines.watch import watched
from sumwise.errors import InputError, LimitError, SourceError, SumwiseError
from sumwise.plan import Run
from sumwise.settings import Settings

_Connection = psycopg.Connection[Any]

_CANCEL_GRACE_SECONDS = 3
_IDLE_CONNECTIONS = 4
_TYPES = {
    "smallint": ("BIGINT", "cast(integer)"),
    "integer": ("INTEGER", ""),
    "bigint": ("BIGINT", ""),
    "real": ("DOUBLE", "read_single"),
    "double precision": ("DOUBLE", ""),
    "numeric": ("DOUBLE", ""),
    "money": ("DOUBLE", "read_money"),
    "boolean": ("BOOLEAN", ""),
    "date": ("DATE", ""),
    "timestamp without time zone": ("TIMESTAMP", ""),
    "timestamp with time zone": ("TIMESTAMP WITH TIME ZONE", ""),
    "text": ("VARCHAR", ""),
    "character varying": ("VARCHAR", ""),
}
_NATIVE_TYPE = """CASE t.typtype WHEN 'd' THEN format_type(t.typbasetype, t.typtypmod)
    ELSE format_type(a.atttypid, a.atttypmod) END"""
_READABLE_COLUMNS = """
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
    JOIN pg_type t ON t.oid = a.atttypid
    WHERE has_schema_privilege(n.oid, 'USAGE') AND has_column_privilege(c.oid, a.attnum, 'SELECT')"""
_CATALOG = f"""
    SELECT n.nspname, c.relname, obj_description(c.oid, 'pg_class'), greatest(c.reltuples, 0)::bigint,
        c.relkind IN ('v', 'f'), a.attname, {_NATIVE_TYPE}, col_description(c.oid, a.attnum),
        EXISTS (SELECT FROM pg_index i WHERE i.indrelid = c.oid AND i.indisunique AND i.indisvalid
            AND i.indnkeyatts = 1 AND i.indkey[0] = a.attnum AND i.indpred IS NULL),
        (SELECT ARRAY[pn.nspname, p.relname, pa.attname]::text[] FROM pg_constraint k
            JOIN pg_class p ON p.oid = k.confrelid JOIN pg_namespace pn ON pn.oid = p.relnamespace
            JOIN pg_attribute pa ON pa.attrelid = p.oid AND pa.attnum = k.confkey[1]
            WHERE k.conrelid = c.oid AND k.contype = 'f' AND k.conkey = ARRAY[a.attnum] AND NOT p.relispartition
            ORDER BY k.conname LIMIT 1)
    {_READABLE_COLUMNS}
        AND c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
        AND n.nspname !~ '^(pg_|information_schema$)'
        AND NOT EXISTS (SELECT FROM pg_depend d
            WHERE d.classid = 'pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e')
    ORDER BY n.nspname, c.relname, a.attnum"""


class PostgresDatabase(TranslatedDatabase):
    dialect = "postgres"

    def __init__(self, address: Address, settings: Settings) -> None:
        super().__init__(address, settings)
        self._idle: list[_Connection] = []

    def catalog(self, may_show: Callable[..., bool], run: Run) -> list[RemoteTable]:
        return [
            RemoteTable(schema, real, tuple(_column(*row[5:]) for row in rows), comment or "", estimate, is_view)
            for (schema, real, comment, estimate, is_view), rows in groupby(self._ask(_CATALOG, run), lambda r: r[:5])
            if may_show(schema, real)
        ]

    def statistics(self, table: RemoteTable, run: Run) -> dict[str, Statistics]:
        names = ", ".join(quote(column.real) for column in table.columns)
        rows = self._ask(
            "SELECT attname, n_distinct, most_common_vals::text::text[] FROM pg_stats WHERE schemaname = "
            f"{quote(table.schema)} AND tablename = {quote(table.real)} AND attname IN ({names}) ORDER BY inherited",
            run,
        )
        return {name: Statistics(distinct, tuple(common or ())) for name, distinct, common in rows}

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().close()
        super().close()

    def _native_types(self, table: RemoteTable, run: Run) -> dict[str, str]:
        place = f"n.nspname = {quote(table.schema)} AND c.relname = {quote(table.real)}"
        return {
            row[0]: row[1]
            for row in self._ask(f"SELECT a.attname, {_NATIVE_TYPE} {_READABLE_COLUMNS} AND {place}", run)
        }

    @contextmanager
    def _rows(self, sql: str, seconds: float, run: Run) -> Iterator[Rows]:
        run.stop_if_cancelled()
        with self._lock:
            connection = self._idle.pop() if self._idle else None
        if connection and not self._began(connection, seconds, run):
            connection = None  # the server dropped it while it was idle
        if connection is None:
            connection = self._connect()
            if not self._began(connection, seconds, run):
                raise SourceError("engines.connection_lost", name=self.address.name)
        try:
            with watched(_interrupter(connection), seconds, run) as check:
                try:
                    # Not a server-side cursor, which would keep PostgreSQL from using parallel workers.
                    size = 256 if psycopg.capabilities.has_stream_chunked() else 1
                    with closing(connection.cursor().stream(sql.encode(), size=size)) as rows:  # type: ignore[type-var]
                        yield checked(rows, check)
                    connection.rollback()
                except psycopg.Error as error:
                    raise self._failure(error, connection, seconds) from error
        except BaseException:
            connection.close()
            raise
        with self._lock:
            self._idle.append(connection)
            if len(self._idle) > _IDLE_CONNECTIONS:
                self._idle.pop(0).close()

    def _began(self, connection: _Connection, seconds: float, run: Run) -> bool:
        """Every setting is local to the transaction, so that a pooler such as PgBouncer may stand in between."""
        start = (
            f"BEGIN READ ONLY; SET LOCAL statement_timeout = {min(math.ceil(seconds * 1000), 2**31 - 1)};"
            f"SET LOCAL TimeZone = {quote(self.shapes.zone.key)}; SET LOCAL DateStyle = 'ISO, YMD';"
            "SET LOCAL standard_conforming_strings = on; SET LOCAL extra_float_digits = 1"
        )
        began = False
        try:
            with watched(_interrupter(connection), self.limits.database_connect_seconds, run):
                connection.execute(start.encode())
            began = True
        except psycopg.Error as error:
            run.stop_if_cancelled()
            if not connection.closed:
                raise self._failure(error, connection, seconds) from error
        finally:
            if not began:
                connection.close()
        return began

    def _connect(self) -> _Connection:
        defaults = {
            "connect_timeout": math.ceil(self.limits.database_connect_seconds),
            "fallback_application_name": "sumwise",
            "keepalives_idle": 30,
        }
        try:
            options: dict[str, Any] = {**defaults, **conninfo_to_dict(self.address.source), "client_encoding": "utf8"}
            connection = psycopg.connect(autocommit=True, prepare_threshold=None, **options)
        except psycopg.OperationalError as error:
            reason = _connection_reason(error)
            wants_password = "password" in reason or (error.pgconn is not None and error.pgconn.needs_password)
            key = "engines.postgres_login" if wants_password else "engines.unreachable"
            raise SourceError(key, name=self.address.source, reason=reason) from error
        except (psycopg.ProgrammingError, UnicodeError) as error:
            raise InputError("engines.bad_url", example="postgresql://user@host:5432/database") from error
        for name, loader in _LOADERS.items():
            connection.adapters.register_loader(name, loader)
        return connection

    def _failure(self, error: psycopg.Error, connection: _Connection, seconds: float) -> SumwiseError:
        if connection.closed or isinstance(error, psycopg.errors.AdminShutdown | psycopg.errors.CrashShutdown):
            return SourceError("engines.connection_lost", name=self.address.name)
        if isinstance(error, psycopg.errors.QueryCanceled) and "timeout" in str(error):
            return LimitError("engines.too_slow", seconds=seconds)
        # Only the first line: a hint or a context can name what the operator has hidden.
        return self._refusal(error.diag.message_primary or str(error).partition("\n")[0])


def _column(name: str, native: str, comment: str | None, unique: bool, parent: list[str] | None) -> RemoteColumn:
    sql_type, reading = _TYPES.get(re.sub(r"\(.*?\)", "", native), ("VARCHAR", "cast(text)"))
    decimal = re.fullmatch(r"numeric\((\d+),(\d+)\)", native)
    if decimal and int(decimal[2]) <= int(decimal[1]) <= 38:
        sql_type = f"DECIMAL({decimal[1]},{decimal[2]})"
    return RemoteColumn(name, native, sql_type, reading, comment or "", unique, tuple(parent or ()))


def _connection_reason(error: psycopg.OperationalError) -> str:
    return str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()


def _interrupter(connection: _Connection) -> Callable[[], None]:
    """Asks the server to cancel; if it does not answer, cuts the connection so that the client stops waiting."""
    asked: list[float] = []

    def interrupt() -> None:
        asked.append(time.monotonic())
        with suppress(psycopg.Error, OSError):
            if asked[-1] - asked[0] < _CANCEL_GRACE_SECONDS:
                connection.cancel_safe(timeout=_CANCEL_GRACE_SECONDS)
            else:
                with socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as wire:
                    wire.shutdown(socket.SHUT_RDWR)

    return interrupt


def _with_infinity(base: Any, kind: type[date]) -> Any:
    """'infinity' commonly marks an open end. psycopg refuses it; DuckDB gives the last day that Python has."""
    ends = {b"infinity": kind.max, b"-infinity": kind.min}

    def load(self: Any, data: Any) -> Any:
        return ends.get(bytes(data)) or base.load(self, data)

    return type(base.__name__, (base,), {"load": load})


_LOADERS = {
    "date": _with_infinity(DateLoader, date),
    "timestamp": _with_infinity(TimestampLoader, datetime),
    "timestamptz": _with_infinity(TimestamptzLoader, datetime),
}
