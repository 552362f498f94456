"""A Spark cluster as a source, through Spark Connect: its catalog's tables, or Parquet files that it can read."""

import atexit
import os
import re
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

import grpc
from sqlglot import exp

from sumwise.engines.addresses import Address
from sumwise.engines.catalog import RemoteColumn, RemoteTable
from sumwise.engines.dialects import spark as spark_dialect
from sumwise.engines.translated import Rows, TranslatedDatabase, checked
from sumwise.engines.watch import watched
from sumwise.errors import InputError, QueryError, SourceError, SumwiseError
from sumwise.plan import Run
from sumwise.settings import Settings

# The client warns about pandas, which Sumwise does not use through it, and about a setting that must still be made.
warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas|The SQL config .* has been deprecated")

# In a program with no file and no prompt, as under `python -c`, the client's import assumes its own doctests and exits.
_has_prompt = hasattr(sys, "ps1")
sys.ps1 = getattr(sys, "ps1", "")
try:
    from pyspark.errors import PySparkException
    from pyspark.sql.connect.client.retries import DefaultPolicy
    from pyspark.sql.connect.dataframe import DataFrame
    from pyspark.sql.connect.plan import SQL
    from pyspark.sql.connect.session import SparkSession
finally:
    if not _has_prompt:
        del sys.ps1

_EXAMPLE = "sc://host:15002/;parquet=/data/orders"
_TYPES = {
    "tinyint": ("BIGINT", "cast(integer)"),
    "smallint": ("BIGINT", "cast(integer)"),
    "int": ("INTEGER", ""),
    "bigint": ("BIGINT", ""),
    "float": ("DOUBLE", "read_single"),
    "double": ("DOUBLE", ""),
    "boolean": ("BOOLEAN", ""),
    "date": ("DATE", ""),
    "timestamp_ntz": ("TIMESTAMP", ""),
    "timestamp": ("TIMESTAMP WITH TIME ZONE", ""),
    "string": ("VARCHAR", ""),
    "binary": ("VARCHAR", "read_blob"),
}
_SESSION_SETTINGS = {
    "spark.sql.ansi.enabled": "true",
    # Otherwise the server would replace ${env:NAME} inside a quoted value with its own environment's.
    "spark.sql.variable.substitute": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    "spark.sql.ansi.doubleQuotedIdentifiers": "false",
}
_FUSED_CODE = "spark.sql.codegen.wholeStage"
_LOST = re.compile(r"UNAVAILABLE|RETRIES_EXCEEDED|INVALID_HANDLE|SESSION_(CLOSED|CHANGED)|NO_ACTIVE_SESSION")
_DENIED = re.compile(r"UNAUTHENTICATED|PERMISSION_DENIED")


class SparkDatabase(TranslatedDatabase):
    dialect = "spark"
    checks_types_first = False

    def __init__(self, address: Address, settings: Settings) -> None:
        super().__init__(address, settings)
        server, *options = filter(None, address.source.split(";"))
        own = [option.partition("=") for option in options if option.startswith(("parquet=", "catalog="))]
        passed_on = [option for option in options if not option.startswith(("parquet=", "catalog="))]
        self._url = ";".join([server.rstrip("/") + "/", *passed_on])
        self._paths = [unquote(value) for key, _, value in own if key == "parquet"]
        self._catalog = next((unquote(value) for key, _, value in own if key == "catalog"), "")
        self._session: Any = None
        self._unfused_queries = 0

    def catalog(self, may_show: Callable[..., bool], run: Run) -> list[RemoteTable]:
        if self._paths:
            files = [RemoteTable("parquet", _stem(path), (), path=path) for path in self._paths]
            return [replace(table, columns=self._columns(table, run)) for table in files]
        tables = []
        for (schema,) in self._ask("SHOW NAMESPACES", run):
            listed = self._ask(f"SHOW TABLES IN {schema}", run) if may_show(schema.strip("`")) else []
            for _, name, is_temporary in listed:
                table = RemoteTable(schema.strip("`"), name, ())
                if not is_temporary and may_show(table.schema, name):
                    with suppress(QueryError):  # a broken view, or a table that this login may not read
                        tables.append(self._detailed(replace(table, columns=self._columns(table, run)), run))
        return tables

    def close(self) -> None:
        self._end_session()
        super().close()

    def _detailed(self, table: RemoteTable, run: Run) -> RemoteTable:
        rows = self._ask(f"DESCRIBE TABLE EXTENDED {spark_dialect.place(table)}", run)
        headings = [row[0] for row in rows]
        start = next((n for n, heading in enumerate(headings) if heading.startswith("# Detailed")), len(rows))
        details = {row[0]: row[1] for row in rows[start:]}
        counted = re.search(r"(\d+) rows", details.get("Statistics", ""))
        return replace(table, comment=details.get("Comment", ""), estimated_rows=int(counted[1]) if counted else 0)

    def _columns(self, table: RemoteTable, run: Run) -> tuple[RemoteColumn, ...]:
        with self._working(self.limits.query_seconds, run) as (session, _):
            fields = session.sql(f"SELECT * FROM {spark_dialect.place(table)}").schema.fields
        return tuple(_column(field.name, field.dataType.simpleString(), field.metadata) for field in fields)

    def _native_types(self, table: RemoteTable, run: Run) -> dict[str, str]:
        try:
            if not table.path:
                self._ask(f"REFRESH TABLE {spark_dialect.place(table)}", run)  # only this session's cached listing
            return {column.real: column.native_type for column in self._columns(table, run)}
        except QueryError:
            return {}

    @contextmanager
    def _result(self, query: exp.Query, seconds: float, run: Run) -> Iterator[Any]:
        with ExitStack() as stack:
            if spark_dialect.pairs_all_rows(query):
                stack.enter_context(self._without_fused_code(run))
            yield stack.enter_context(super()._result(query, seconds, run))

    @contextmanager
    def _without_fused_code(self, run: Run) -> Iterator[None]:
        """Spark's generated code notices a cancellation once in 4,096 rows, each of which may meet millions here."""
        with self._lock:
            self._unfused_queries += 1
        try:
            with self._working(self.limits.query_seconds, run) as (session, _):
                session.conf.set(_FUSED_CODE, "false")
            yield
        finally:
            with self._lock, suppress(PySparkException, grpc.RpcError):
                self._unfused_queries -= 1
                if self._session and not self._unfused_queries:
                    self._session.conf.unset(_FUSED_CODE)

    @contextmanager
    def _rows(self, sql: str, seconds: float, run: Run) -> Iterator[Rows]:
        with self._working(seconds, run) as (session, check):
            # Not `session.sql`, which has the server analyse a query, and read its files' footers, twice.
            frame = DataFrame(SQL(sql), session)
            with closing(_with_zones(frame)) as rows:  # type: ignore[type-var]
                yield checked(rows, check)

    @contextmanager
    def _working(self, seconds: float, run: Run) -> Iterator[tuple[Any, Callable[[], None]]]:
        """Work under a tag of its own, by which it is cancelled on the cluster."""
        run.stop_if_cancelled()
        session = self._connected()
        tag = f"sumwise-{os.urandom(8).hex()}"

        def interrupt() -> None:
            with suppress(PySparkException, grpc.RpcError, ValueError):
                session.interruptTag(tag)

        session.addTag(tag)  # tags belong to the calling thread
        try:
            with watched(interrupt, seconds, run) as check:
                try:
                    yield session, check
                except (PySparkException, grpc.RpcError) as error:
                    raise self._failure(error) from error
        except KeyboardInterrupt:
            interrupt()
            raise
        finally:
            session.removeTag(tag)

    def _connected(self) -> Any:
        with self._lock:
            if self._session is None:
                self._session = self._new_session()
                # Left to its own finalizer, the client waits for ever on threads that have already ended.
                atexit.register(self._end_session)
            return self._session

    def _new_session(self) -> Any:
        try:
            session = SparkSession(self._url)
        except (PySparkException, ValueError) as error:
            raise InputError("engines.bad_url", example=_EXAMPLE) from error
        # The default keeps trying an absent server for ten minutes.
        session.client.set_retry_policies([DefaultPolicy(max_retries=3, max_backoff=500)])
        # A server that accepts the connection and says nothing is given up by closing the channel.
        patience = threading.Timer(self.limits.database_connect_seconds or threading.TIMEOUT_MAX, session.client.close)
        patience.start()
        try:
            for key, value in {**_SESSION_SETTINGS, "spark.sql.session.timeZone": self.shapes.zone.key}.items():
                session.conf.set(key, value)
            if self._catalog:
                session.sql(f"SET CATALOG {exp.to_identifier(self._catalog, quoted=True).sql('spark')}")
        except (PySparkException, grpc.RpcError, ValueError) as error:
            session.client.close()
            key = "engines.spark_login" if _DENIED.search(str(error)) else "engines.unreachable"
            raise SourceError(key, name=self._url.partition(";")[0], reason=_reason(error)) from error
        finally:
            patience.cancel()
        return session

    def _end_session(self) -> None:
        with self._lock:
            session, self._session = self._session, None
        if session is not None:
            atexit.unregister(self._end_session)
            # Not `stop`, which also stops a server that this process has started for other work.
            with suppress(PySparkException, grpc.RpcError):
                session.client.release_session()
            session.client.close()

    def _failure(self, error: Exception) -> SumwiseError:
        first_lines = str(error)[:300]
        if _LOST.search(first_lines):
            self._end_session()
            return SourceError("engines.connection_lost", name=self.address.name)
        return self._refusal(_reason(error))


def _with_zones(frame: Any) -> Iterator[Sequence[Any]]:
    """The client gives instants in this computer's zone without saying so."""
    instants: list[bool] | None = None
    for row in frame.toLocalIterator():
        if instants is None and any(isinstance(cell, datetime) for cell in row):
            instants = [field.dataType.simpleString() == "timestamp" for field in frame.schema.fields]
        yield (
            [c.astimezone() if c and is_instant else c for c, is_instant in zip(row, instants, strict=True)]
            if instants
            else row
        )


def _column(name: str, native: str, metadata: dict[str, Any]) -> RemoteColumn:
    sql_type, reading = (
        (native.upper(), "") if native.startswith("decimal(") else _TYPES.get(native, ("VARCHAR", "cast(text)"))
    )
    return RemoteColumn(name, native, sql_type, reading, metadata.get("comment", ""))


def _stem(path: str) -> str:
    """The last part of the path that is no pattern: /data/orders/*.parquet holds the orders."""
    plain = [part for part in PurePosixPath(path).parts if "*" not in part]
    return PurePosixPath(plain[-1]).stem or "data" if plain else "data"


def _reason(error: Exception) -> str:
    """Without the suggestions and the plan that follow Spark's message, which name hidden columns."""
    details = re.search(r'details = "(.*)"', str(error.__cause__ or "") + str(error))
    return re.split(r"\n|Did you mean|SQLSTATE", details[1] if details else str(error))[0].strip()
