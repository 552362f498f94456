"""What every database source has in common: a catalog, the tables that are shown, and noticing when they change."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlglot import exp

from sumwise.engines.addresses import Address
from sumwise.engines.catalog import RemoteTable
from sumwise.engines.duck import DuckEngine
from sumwise.engines.settings import EngineSettings
from sumwise.engines.sources import folded, stored_tables, uses_stars
from sumwise.errors import QueryError, SourceError
from sumwise.plan import Run, Table
from sumwise.settings import Settings


@dataclass(frozen=True)
class Statistics:
    """What the server's planner believes about a column."""

    distinct: float  # if negative, a share of the rows
    common_values: tuple[str, ...]


class Database(ABC):
    """An Engine whose every query reads the tables through subqueries of their visible columns alone."""

    dialect: str
    # A changed type can give a wrong result instead of an error, so where asking is cheap it is asked beforehand.
    checks_types_first = True

    def __init__(self, address: Address, settings: Settings) -> None:
        self.address = address
        self.settings = settings
        self.limits = settings.group(EngineSettings)
        self._tables: dict[str, RemoteTable] = {}
        self._lock = threading.RLock()
        self._opened: DuckEngine | None = None

    @abstractmethod
    def catalog(self, may_show: Callable[..., bool], run: Run) -> list[RemoteTable]:
        """The tables that the login can read. `may_show(schema[, table])` tells which can be passed over."""

    def statistics(self, table: RemoteTable, run: Run) -> dict[str, Statistics]:
        return {}

    def show(self, tables: Sequence[RemoteTable]) -> None:
        """Add these tables, or replace those of the same names."""
        self._tables |= {folded(table.name): table for table in tables}

    @property
    def tables(self) -> list[RemoteTable]:
        return list(self._tables.values())

    def run(self, query: exp.Query, *, limit: int | None, run: Run) -> Table:
        with self._noticing_changes(query, run):
            return self.fetch(query, limit, self.limits.query_seconds, run)

    def export(self, query: exp.Query, parquet_path: Path, run: Run) -> None:
        with self._noticing_changes(query, run):
            self._export(query, parquet_path, run)

    def run_here(self, query: exp.Query, *, limit: int, run: Run) -> Table:
        return self._local().run_here(query, limit=limit, run=run)

    @abstractmethod
    def fetch(self, query: exp.Query, limit: int | None, seconds: float, run: Run) -> Table:
        """As `run`, for tables that were described a moment ago."""

    def close(self) -> None:
        with self._lock:
            if self._opened:
                self._opened.close()
            self._opened = None

    def _local(self) -> DuckEngine:
        with self._lock:
            self._opened = self._opened or DuckEngine(self._attached_files(), self.settings)
            return self._opened

    def _attached_files(self) -> list[Path]:
        return []

    @abstractmethod
    def _export(self, query: exp.Query, parquet_path: Path, run: Run) -> None: ...

    @abstractmethod
    def _native_types(self, table: RemoteTable, run: Run) -> dict[str, str]:
        """The table's columns as they are now; none if it is gone."""

    def _table(self, reference: exp.Table) -> RemoteTable:
        table = self._tables.get(folded(reference.name))
        if table is None or reference.catalog or folded(reference.db) not in ("", "main"):
            names = [each.name for each in self._tables.values()]
            raise QueryError("engines.unknown_table", name=reference.name, tables=names)
        return table

    def _tables_of(self, query: exp.Query) -> list[RemoteTable]:
        return list({table.name: table for table in map(self._table, stored_tables(query))}.values())

    @contextmanager
    def _noticing_changes(self, query: exp.Query, run: Run) -> Iterator[None]:
        tables = self._tables_of(query)
        if self.checks_types_first:
            self._refuse_changed(tables, _mentioned_columns(query), run)
        try:
            yield
        except QueryError as error:
            if error.message.key == "engines.server_refused":
                self._refuse_changed(tables, None, run)
            raise

    def _refuse_changed(self, tables: list[RemoteTable], mentioned: set[str] | None, run: Run) -> None:
        for table in tables:
            now = self._native_types(table, run)
            needed = (column for column in table.columns if mentioned is None or folded(column.name) in mentioned)
            if not now or any(now.get(column.real) != column.native_type for column in needed):
                raise SourceError("engines.table_changed", table=table.name)


def _mentioned_columns(query: exp.Query) -> set[str] | None:
    """None for all of them."""
    return None if uses_stars(query) else {folded(identifier.name) for identifier in query.find_all(exp.Identifier)}
