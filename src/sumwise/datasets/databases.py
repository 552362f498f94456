"""A database as a dataset: only its description is kept, never its rows or its password."""

import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumwise.datasets import disk
from sumwise.datasets.codec import encode_schema
from sumwise.engines import remote
from sumwise.engines.guard import guard
from sumwise.errors import LimitError, QueryError
from sumwise.plan import Run
from sumwise.schema import Schema
from sumwise.settings import Settings

# Looking for undeclared relationships must stay a small load on someone else's server.
_MOST_PROBES = 300


def describe(source: str, visible: Sequence[str], settings: Settings, run: Run) -> dict[str, Any]:
    """The JSON from which the connection and the schema come back."""
    stamp = file_stamp(source)
    return _description(*remote.describe(source, settings, run, visible), stamp, settings, run)


def describe_again(earlier: dict[str, Any], settings: Settings, run: Run) -> dict[str, Any]:
    stamp = file_stamp(source_of(earlier))
    return _description(*remote.redescribe(earlier["stored"], settings, run), stamp, settings, run)


def _description(stored: dict[str, Any], schema: Schema, stamp: str, settings: Settings, run: Run) -> dict[str, Any]:
    from sumwise.datasets.profile import fit_dictionaries

    schema = _with_found_relationships(stored, schema, settings, run)
    schema = replace(schema, tables=tuple(fit_dictionaries(schema.tables)))
    return {"stored": stored, "stamp": stamp, "at": time.time(), "schema": encode_schema(schema)}


def _with_found_relationships(stored: dict[str, Any], schema: Schema, settings: Settings, run: Run) -> Schema:
    from sumwise.datasets.relationships import Evidence, find_relationships

    probes = iter(range(_MOST_PROBES))
    with closing(remote.connect(stored, schema, settings)) as engine:

        def fetch(sql: str) -> list[list[Any]]:
            if next(probes, None) is not None:
                # A table that is too slow, or may not be read, only goes without a found relationship.
                with suppress(LimitError, QueryError):
                    return engine.run(guard(sql, schema, engine.dialect), limit=None, run=run).rows
            return []

        found = find_relationships(schema.tables, fetch, schema.relationships, Evidence.LOOSE)
    return replace(schema, relationships=found)


def source_of(description: dict[str, Any]) -> str:
    return str(description["stored"]["source"])


def local_file(source: str) -> Path | None:
    return None if "://" in source else Path(source).expanduser().absolute()


def file_stamp(source: str) -> str:
    """Changes when a SQLite or DuckDB file does. A server has none."""
    path = local_file(source)
    return disk.digest(remote.fingerprint(path)) if path and path.is_file() else ""


def name_of(description: dict[str, Any]) -> str:
    return str(description["stored"]["name"])
