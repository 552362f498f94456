"""How far the values of one column are found in another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sumwise.datasets.sql import literal, quoted
from sumwise.plan import Run
from sumwise.schema import Column, TableSchema

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

Fetch = Callable[[str], Sequence[Sequence[Any]]]

_PROBED_VALUES = 1000
_PROBED_ROWS = 200_000
_HELD_KEYS = 20_000
_CHECKED_ROWS = 1_200_000


def connection_fetcher(connection: "DuckDBPyConnection", run: Run) -> Fetch:
    def fetch(sql: str) -> Sequence[Sequence[Any]]:
        run.stop_if_cancelled()
        return connection.execute(sql).fetchall()

    return fetch


@dataclass(frozen=True)
class Overlap:
    probed: int  # distinct values of the referring column that were looked for
    found: int

    @property
    def share(self) -> float:
        return self.found / self.probed if self.probed else 0.0


class Prober:
    """Measures overlaps with bounded queries, and reads each column at most once."""

    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch
        self._values: dict[tuple[str, str, int], list[Any]] = {}
        self._keys: dict[tuple[str, str, bool], frozenset[Any]] = {}

    def overlap(self, table: TableSchema, column: Column, parent: TableSchema, key: Column) -> Overlap:
        as_numbers = "number" in (column.kind, key.kind)
        probes = self._distinct(table, column, _PROBED_VALUES)
        wanted = {_comparable(value, as_numbers) for value in probes}
        if parent.rows <= _HELD_KEYS or key.values_complete:
            place = (parent.name, key.name, as_numbers)
            if place not in self._keys:
                values = self._distinct(parent, key, _HELD_KEYS)
                self._keys[place] = frozenset(_comparable(value, as_numbers) for value in values)
            return Overlap(len(wanted), len(wanted & self._keys[place]))
        if not wanted or (key.kind == "number" and any(isinstance(value, str) for value in wanted)):
            return Overlap(len(wanted), 0)
        listed = ", ".join(str(value) if key.kind == "number" else literal(value) for value in wanted)
        name = quoted(key.name)
        found = self._fetch(f"SELECT count(DISTINCT {name}) FROM {quoted(parent.name)} WHERE {name} IN ({listed})")
        return Overlap(len(wanted), found[0][0] if found else 0)

    def _distinct(self, table: TableSchema, column: Column, most: int) -> Sequence[Any]:
        if column.values_complete and column.kind == "text":
            return column.values
        place, name = (table.name, column.name, most), quoted(column.name)
        if place not in self._values:
            head = f"SELECT {name} FROM {quoted(table.name)} WHERE {name} IS NOT NULL LIMIT {_PROBED_ROWS}"
            self._values[place] = [
                row[0] for row in self._fetch(f"SELECT DISTINCT {name} FROM ({head}) AS head LIMIT {most}")
            ]
        return self._values[place]


def _comparable(value: Any, as_number: bool) -> Any:
    if not as_number:
        return str(value)
    if isinstance(value, str):
        return int(value) if value.isdecimal() and len(value) < 40 else value
    return int(value) if value % 1 == 0 else value


def orphan_rows(table: TableSchema, column: str, parent: TableSchema, key: str, fetch: Fetch) -> int:
    """Rows whose value is not in the parent. Big tables are not checked, and give 0."""
    if max(table.rows, parent.rows) > _CHECKED_ROWS:
        return 0
    own, other = f"c.{quoted(column)}", f"p.{quoted(key)}"
    if len({found.kind for found in (table.column(column), parent.column(key)) if found}) > 1:
        own, other = f"TRY_CAST({own} AS HUGEINT)", f"TRY_CAST({other} AS HUGEINT)"
    unmatched = f"{quoted(table.name)} c ANTI JOIN {quoted(parent.name)} p ON {own} = {other}"
    rows = fetch(f"SELECT count(c.{quoted(column)}) FROM {unmatched}")
    return int(rows[0][0])
