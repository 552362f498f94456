"""Databases as sources: recognises one, describes what may be seen of it, and connects to it."""

import json
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sumwise.engines.addresses import Address, address_of, file_engine, is_url
from sumwise.errors import InputError, SourceError, StorageError, SumwiseError
from sumwise.plan import Run
from sumwise.schema import Schema
from sumwise.settings import Settings

if TYPE_CHECKING:
    from sumwise.engines.base import Engine
    from sumwise.engines.catalog import RemoteTable
    from sumwise.engines.database import Database

FORMAT_VERSION = 1

_CLASSES = {
    "postgres": ("postgres", "PostgresDatabase"),
    "sqlite": ("sqlite", "SqliteDatabase"),
    "duckdb": ("duck_file", "DuckFileDatabase"),
    "spark": ("spark", "SparkDatabase"),
}


def is_database(source: str) -> bool:
    """Whether this is a URL, or a SQLite or DuckDB file."""
    return is_url(source) or file_engine(Path(source).expanduser()) is not None


def describe(source: str, settings: Settings, run: Run, visible: Sequence[str] = ()) -> tuple[dict[str, Any], Schema]:
    """What `connect` needs, as JSON without secrets, and the profile of the visible tables."""
    return _describe(address_of(source), visible, settings, run, first_time=True)


def redescribe(stored: dict[str, Any], settings: Settings, run: Run) -> tuple[dict[str, Any], Schema]:
    """Read the same database again, under the same list of what may be seen."""
    return _describe(_stored_address(stored), stored["visible"], settings, run, first_time=False)


def connect(stored: dict[str, Any], schema: Schema, settings: Settings) -> "Engine":
    """An engine over the schema's tables. It reaches the database at its first query."""
    from sumwise.engines.catalog import RemoteTable

    address = _stored_address(stored)
    names = {table.name for table in schema.tables}
    return _database(address, [RemoteTable.from_json(t) for t in stored["tables"] if t["name"] in names], settings)


def is_change(error: SumwiseError) -> bool:
    """Whether the error says that a table no longer fits its description, which `redescribe` mends."""
    return error.message.key == "engines.table_changed"


def fingerprint(source: str | Path) -> str:
    """A text that changes when a database file does. For a server, which cannot tell, it is the URL."""
    address = address_of(str(source))
    if is_url(address.source):
        return address.source
    files = [Path(address.source + ending) for ending in ("", "-wal", ".wal")]
    states = [file.stat() for file in files if file.exists()]
    return json.dumps([address.source, *((state.st_size, state.st_mtime_ns) for state in states if state.st_size)])


def _describe(
    address: Address, visible: Sequence[str], settings: Settings, run: Run, *, first_time: bool
) -> tuple[dict[str, Any], Schema]:
    from sumwise.engines.catalog import named
    from sumwise.engines.profile import profile
    from sumwise.engines.visibility import Visibility

    visibility = Visibility(visible)
    with closing(_database(address, [], settings)) as database:
        database.show(named(visibility.apply(database.catalog(visibility.may_show, run), first_time=first_time)))
        schema = profile(database, run)
    if not schema.tables:
        raise InputError("engines.no_tables", name=address.name)
    stored = {
        "version": FORMAT_VERSION,
        **asdict(address),
        "visible": list(visible),
        "tables": [asdict(table) for table in database.tables],
    }
    return json.loads(json.dumps(stored)), schema


def _stored_address(stored: dict[str, Any]) -> Address:
    if stored["version"] > FORMAT_VERSION:
        raise StorageError("engines.newer_format", version=stored["version"])
    return Address(stored["engine"], stored["source"], stored["name"])


def _database(address: Address, tables: "list[RemoteTable]", settings: Settings) -> "Database":
    module, name = _CLASSES[address.engine]
    try:
        kind = getattr(import_module(f"sumwise.engines.{module}"), name)
    except ImportError as error:
        if address.engine in ("sqlite", "duckdb") or (error.name or "").startswith("sumwise"):
            raise
        raise SourceError("engines.missing_extra", extra=address.engine, reason=str(error).splitlines()[0]) from error
    database: Database = kind(address, settings)
    database.show(tables)
    return database
