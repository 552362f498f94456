"""Runs DuckDB's SQL on a database that speaks another dialect, and gives back what DuckDB would have."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from sqlglot import exp

from sumwise.engines.addresses import Address
from sumwise.engines.database import Database
from sumwise.engines.dialects.dialect import dialect_named
from sumwise.engines.dialects.translate import translate
from sumwise.engines.results import limited, result_table
from sumwise.engines.shapes import Shapes, converter, record_batch
from sumwise.errors import QueryError
from sumwise.plan import Run, Table
from sumwise.settings import Settings

_BATCH_CELLS = 200_000

Rows = Iterable[Sequence[Any]]


class TranslatedDatabase(Database):
    def __init__(self, address: Address, settings: Settings) -> None:
        super().__init__(address, settings)
        self._shapes: Shapes | None = None

    @property
    def shapes(self) -> Shapes:
        with self._lock:
            self._shapes = self._shapes or Shapes(self.settings)
            return self._shapes

    def native_sql(self, query: exp.Query) -> str:
        """The statement that the server is sent for this query."""
        tables = self._tables_of(query)
        return translate(query, tables, dialect_named(self.dialect), datetime.now(self.shapes.zone))

    def fetch(self, query: exp.Query, limit: int | None, seconds: float, run: Run) -> Table:
        with self._result(limited(query, limit), seconds, run) as (columns, rows):
            return result_table(columns, rows, limit, self.limits.result_characters)

    def close(self) -> None:
        with self._lock:
            if self._shapes:
                self._shapes.close()
            self._shapes = None
        super().close()

    @abstractmethod
    def _rows(self, sql: str, seconds: float, run: Run) -> AbstractContextManager[Rows]:
        """Run the engine's own SQL, read-only. Rows arrive as they are read, and are never all held."""

    def _ask(self, sql: str, run: Run) -> list[Sequence[Any]]:
        with self._rows(sql, self.limits.query_seconds, run) as rows:
            return list(rows)

    def _refusal(self, reason: object) -> QueryError:
        title = dialect_named(self.dialect).title
        return QueryError("engines.server_refused", engine=title, reason=" ".join(str(reason).split())[:400])

    def _export(self, query: exp.Query, parquet_path: Path, run: Run) -> None:
        from sumwise.engines.parquet import write_parquet

        zone = self.shapes.zone
        with self._result(query, self.limits.export_seconds, run) as (columns, rows):
            chunks = iter(lambda: list(islice(rows, _BATCH_CELLS // len(columns))), [])
            batches = (record_batch(columns, chunk, zone) for chunk in chunks)
            write_parquet(record_batch(columns, [], zone).schema, batches, parquet_path)

    @contextmanager
    def _result(
        self, query: exp.Query, seconds: float, run: Run
    ) -> Iterator[tuple[list[tuple[str, str]], Iterator[list[Any]]]]:
        columns = self.shapes.columns(query, self._tables_of(query))
        converters = [converter(sql_type, self.shapes.zone) for _, sql_type in columns]
        with self._rows(self.native_sql(query), seconds, run) as rows:
            yield columns, (self._converted(row, converters) for row in rows)

    def _converted(self, row: Sequence[Any], converters: list[Callable[[Any], Any]]) -> list[Any]:
        pairs = list(zip(row, converters, strict=True))
        try:
            return [None if cell is None else convert(cell) for cell, convert in pairs]
        except (ValueError, TypeError, ArithmeticError) as error:  # the server holds another type than it declared
            raise self._refusal(error) from error


def checked(rows: Rows, check: Callable[[], None]) -> Iterator[Sequence[Any]]:
    for number, row in enumerate(rows):
        if number % 1024 == 0:
            check()
        yield row
