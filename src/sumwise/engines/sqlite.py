"""A SQLite file as a source, opened read-only for each query. A column's type is judged by what it holds."""

import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlglot import exp

from sumwise.engines.catalog import RemoteColumn, RemoteTable
from sumwise.engines.sqlite_functions import add_functions
from sumwise.engines.translated import Rows, TranslatedDatabase, checked
from sumwise.engines.watch import watched
from sumwise.errors import QueryError, SourceError
from sumwise.plan import Run

_ROWS_TO_JUDGE = 2000
_READING_ACTIONS = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
_CATALOG_PRAGMAS = {"table_xinfo", "index_list", "index_info", "foreign_key_list", "data_version"}
_FILE_FAULTS = ("SQLITE_CANTOPEN", "SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_BUSY", "SQLITE_IOERR", "SQLITE_READONLY")
_ISO_MOMENT = re.compile(
    r"\d{4}-(0[1-9]|1[0-2])-[0-3]\d(?P<time>[ T]\d\d:\d\d(:\d\d(\.\d+)?)?(?P<zone>Z|[+-]\d\d:\d\d)?)?"
)
_DECLARED = (  # for a column that holds no values yet
    ("BOOL", "BOOLEAN", "read_number"),
    ("DATETIME|TIMESTAMP", "TIMESTAMP", "read_timestamp"),
    ("DATE", "DATE", "read_date"),
    ("INT", "BIGINT", "read_number"),
    ("REAL|FLOA|DOUB|NUM|DEC", "DOUBLE", "read_number"),
    ("", "VARCHAR", "read_text"),
)


class SqliteDatabase(TranslatedDatabase):
    dialect = "sqlite"

    def catalog(self, may_show: Callable[..., bool], run: Run) -> list[RemoteTable]:
        listed = self._ask(
            "SELECT name, type = 'view' FROM sqlite_master WHERE type IN ('table', 'view') "
            "AND name NOT GLOB 'sqlite_*' ORDER BY name",
            run,
        )
        real_names = {name.casefold(): name for name, _ in listed}
        return [
            RemoteTable("main", name, self._columns(name, real_names, run), is_view=bool(is_view))
            for name, is_view in listed
            if may_show("main", name)
        ]

    def _native_types(self, table: RemoteTable, run: Run) -> dict[str, str]:
        return {row[1]: row[2] for row in self._declared(table.real, run)}

    def _declared(self, table: str, run: Run) -> list[Sequence[Any]]:
        try:
            return [row for row in self._ask(f"PRAGMA table_xinfo({_quoted(table)})", run) if row[6] != 1]
        except QueryError:  # a view of a dropped table, or a virtual table whose module is absent
            return []

    def _columns(self, table: str, real_names: dict[str, str], run: Run) -> tuple[RemoteColumn, ...]:
        declared = self._declared(table, run)
        unique = self._unique_columns(table, declared, run)
        parents = self._parents(table, real_names, run)
        return tuple(
            RemoteColumn(
                name,
                native,
                *_judged(native.upper(), self._some_values(table, name, run)),
                unique=name in unique,
                parent=parents.get(name, ()),
            )
            for _, name, native, *_ in declared
        )

    def _some_values(self, table: str, column: str, run: Run) -> list[Any]:
        """A long text or a blob is cut short; that it is one is all that matters."""
        name = _quoted(column)
        value = f"CASE WHEN TYPEOF({name}) IN ('text', 'blob') THEN SUBSTR({name}, 1, 40) ELSE {name} END"
        try:
            rows = self._ask(f"SELECT {value} FROM {_quoted(table)} WHERE {name} <> '' LIMIT {_ROWS_TO_JUDGE}", run)
        except QueryError:  # the profile meets the same fault, and reports it
            return []
        return [row[0] for row in rows]

    def _unique_columns(self, table: str, declared: list[Sequence[Any]], run: Run) -> set[str]:
        keys = [[row[1] for row in declared if row[5]]]
        for _, index, is_unique, _, is_partial in self._ask(f"PRAGMA index_list({_quoted(table)})", run):
            if is_unique and not is_partial:
                keys.append([row[2] for row in self._ask(f"PRAGMA index_info({_quoted(index)})", run)])
        return {key[0] for key in keys if len(key) == 1}

    def _parents(self, table: str, real_names: dict[str, str], run: Run) -> dict[str, tuple[str, ...]]:
        keys = self._ask(f"PRAGMA foreign_key_list({_quoted(table)})", run)
        composite = {key[0] for key in keys if key[1]}
        parents: dict[str, tuple[str, ...]] = {}
        for number, _, parent, column, target, *_ in keys:
            # A key spells its parent in any case, and leaves the column out to mean the primary key.
            for row in self._declared(parent, run) if number not in composite else []:
                if row[1].casefold() == target.casefold() if target else row[5] == 1:
                    parents[column] = ("main", real_names.get(parent.casefold(), parent), row[1])
        return parents

    @contextmanager
    def _rows(self, sql: str, seconds: float, run: Run) -> Iterator[Rows]:
        faults: list[str] = []
        with closing(self._open(faults)) as connection, watched(connection.interrupt, seconds, run) as check:
            try:
                yield checked(connection.execute(sql), check)
            except sqlite3.Error as error:
                if (getattr(error, "sqlite_errorname", None) or "").startswith(_FILE_FAULTS):
                    raise SourceError("engines.cannot_open", path=self.address.source, reason=str(error)) from error
                if faults:
                    raise QueryError("engines.unreadable_value", value=faults[0][:60]) from error
                raise self._refusal(error) from error

    def _open(self, faults: list[str]) -> sqlite3.Connection:
        try:
            connection = sqlite3.connect(f"{Path(self.address.source).as_uri()}?mode=ro", uri=True)
        except sqlite3.Error as error:
            raise SourceError("engines.cannot_open", path=self.address.source, reason=str(error)) from error
        connection.text_factory = lambda stored: stored.decode(errors="replace")
        connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        connection.set_authorizer(_authorize)
        add_functions(connection, self.shapes.zone, faults)
        return connection


def _authorize(action: int, first: str | None, *_: str | None) -> int:
    reads = action in _READING_ACTIONS or (action == sqlite3.SQLITE_PRAGMA and first in _CATALOG_PRAGMAS)
    return sqlite3.SQLITE_OK if reads else sqlite3.SQLITE_DENY


def _judged(declared: str, values: list[Any]) -> tuple[str, str]:
    """The DuckDB type of a column, and the template that reads it."""
    by_declaration = next((sql_type, reading) for words, sql_type, reading in _DECLARED if re.search(words, declared))
    types = set(map(type, values))
    if not types:
        return by_declaration
    if bytes in types:
        return "VARCHAR", "read_blob"
    if str not in types:
        if by_declaration[0] in ("DATE", "TIMESTAMP") and min(values) > 100_000_000:
            return "TIMESTAMP WITH TIME ZONE", "read_instant"  # Unix time
        if by_declaration[0] == "BOOLEAN" and set(values) <= {0, 1}:
            return by_declaration
        return "BIGINT" if types == {int} and by_declaration[0] != "DOUBLE" else "DOUBLE", "read_number"
    moments = [_ISO_MOMENT.fullmatch(str(value)) for value in values]
    if not all(moments):
        return "VARCHAR", "read_text"
    if any(moment and moment["zone"] for moment in moments):
        return "TIMESTAMP WITH TIME ZONE", "read_instant"
    if any(moment and moment["time"] for moment in moments):
        return "TIMESTAMP", "read_timestamp"
    return "DATE", "read_date"


def _quoted(name: str) -> str:
    return exp.to_identifier(name, quoted=True).sql("sqlite")
