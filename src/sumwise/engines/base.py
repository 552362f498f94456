"""The one interface through which everything above reaches data."""

from pathlib import Path
from typing import Protocol

from sqlglot import exp

from sumwise.plan import Run, Table


class Engine(Protocol):
    """Runs guarded queries, which are written in DuckDB's dialect whatever the engine's own is.

    Any thread may call it. A query stops when `run.cancel` is set or a limit is passed, and the next one works.
    Failures are QueryError, LimitError, SourceError or CancelledError.
    """

    @property
    def dialect(self) -> str:
        """What to pass to the guard: duckdb, postgres, sqlite or spark."""

    def run(self, query: exp.Query, *, limit: int | None, run: Run) -> Table:
        """The first `limit` rows, marked as truncated if there are more."""

    def run_here(self, query: exp.Query, *, limit: int, run: Run) -> Table:
        """As `run`, briefly and on this computer, for a query that brings its own rows and names no table."""

    def export(self, query: exp.Query, parquet_path: Path, run: Run) -> None:
        """Write the complete result, or nothing."""

    def close(self) -> None: ...
