"""Binds a query in DuckDB over empty tables, so that every engine gives the same names, types and binder errors."""

import threading
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import duckdb
from sqlglot import exp

from sumwise.engines.catalog import RemoteTable
from sumwise.engines.duck import duckdb_sql, locked_connection, reason_of
from sumwise.engines.results import kind_of
from sumwise.errors import InputError, QueryError
from sumwise.settings import Settings

if TYPE_CHECKING:
    import pyarrow as pa


class Shapes:
    def __init__(self, settings: Settings) -> None:
        self._connection = locked_connection([], settings)
        self._lock = threading.Lock()
        self._created: set[str] = set()
        zone = self._connection.execute("SELECT current_setting('TimeZone')").fetchall()[0][0]
        try:
            self.zone = ZoneInfo(zone)
        except (ZoneInfoNotFoundError, ValueError) as error:
            raise InputError("engines.unknown_time_zone", zone=zone) from error

    def columns(self, query: exp.Query, tables: Sequence[RemoteTable]) -> list[tuple[str, str]]:
        """The name and DuckDB type of each column of the result."""
        with self._lock:
            for table in tables:
                self._create(table)
            try:
                described = self._connection.execute(f"DESCRIBE {duckdb_sql(query.copy())}").fetchall()
            except duckdb.Error as error:
                raise QueryError("engines.query_failed", reason=reason_of(error)) from error
        return [(row[0], row[1]) for row in described]

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _create(self, table: RemoteTable) -> None:
        if table.name not in self._created:
            columns = ", ".join(f"{_quoted(column.name)} {column.sql_type}" for column in table.columns)
            self._connection.execute(f"CREATE TABLE {_quoted(table.name)} ({columns})")
            self._created.add(table.name)


def converter(sql_type: str, zone: ZoneInfo) -> Callable[[Any], Any]:
    """Turns a driver's value that is not null into the one that DuckDB would have returned."""
    if sql_type == "DATE":
        return lambda value: _moment(value, zone).date()
    if sql_type == "TIMESTAMP WITH TIME ZONE":
        return lambda value: _moment(value, zone).replace(tzinfo=zone)
    if sql_type.startswith("DECIMAL"):
        return lambda value: Decimal(str(value))
    if sql_type == "INTERVAL":
        return lambda seconds: timedelta(seconds=float(seconds))
    if sql_type in ("DOUBLE", "FLOAT"):
        return float
    converters: dict[str, Callable[[Any], Any]] = {
        "date": lambda value: _moment(value, zone),
        "number": _whole,
        "boolean": bool,
        "text": str,
    }
    return converters[kind_of(sql_type)]


def record_batch(columns: Sequence[tuple[str, str]], rows: Iterable[Sequence[Any]], zone: ZoneInfo) -> "pa.RecordBatch":
    import pyarrow as pa

    by_type = {
        "DATE": pa.date32(),
        "INTERVAL": pa.duration("us"),
        "TIMESTAMP WITH TIME ZONE": pa.timestamp("us", zone.key),
    }
    by_kind = {"date": pa.timestamp("us"), "number": pa.int64(), "boolean": pa.bool_(), "text": pa.string()}
    arrays = []
    for (name, sql_type), cells in zip(columns, list(zip(*rows, strict=True)) or [()] * len(columns), strict=True):
        try:
            if sql_type.startswith(("DECIMAL", "DOUBLE", "FLOAT")) and not sql_type.endswith(",0)"):
                arrays.append(pa.array([None if cell is None else float(cell) for cell in cells], pa.float64()))
            else:
                arrays.append(pa.array(cells, by_type.get(sql_type) or by_kind[kind_of(sql_type)]))
        except (OverflowError, pa.ArrowInvalid) as error:
            raise QueryError("engines.cannot_export", reason=f"{name}: {error}") from error
    return pa.record_batch(arrays, names=[name for name, _ in columns])


def _whole(value: Any) -> int | float:
    """SQLite lets a column of integers hold a fraction, which must not be cut off."""
    return int(value) if value % 1 == 0 else float(value)


def _moment(value: str | date, zone: ZoneInfo) -> datetime:
    """The time on the zone's clocks."""
    if isinstance(value, str):
        value = datetime.fromisoformat(value)
    if not isinstance(value, datetime):
        return datetime.combine(value, time())
    return (value.astimezone(zone) if value.tzinfo else value).replace(tzinfo=None)


def _quoted(name: str) -> str:
    return exp.to_identifier(name, quoted=True).sql("duckdb")
