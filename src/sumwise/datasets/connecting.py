"""Opens a described database as a dataset, and decides how long its connection is kept."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from sumwise.datasets import databases
from sumwise.datasets.dataset import DatabaseFacts, Dataset, Description
from sumwise.datasets.pool import EnginePool, Lease
from sumwise.datasets.settings import DatasetSettings
from sumwise.engines import remote
from sumwise.engines.base import Engine
from sumwise.errors import SourceError
from sumwise.settings import Settings

_LARGE_FILE_ROWS, _LARGE_FILE_IDLE_SECONDS = 1_000_000, 10


def connected(
    opened: Description,
    description: dict[str, Any],
    engines: EnginePool,
    settings: Settings,
    mark_stale: Callable[[], None],
) -> Dataset:
    """`mark_stale` is called when a query finds that a table no longer fits the description."""

    def connect() -> Engine:
        return remote.connect(description["stored"], opened.schema, settings)

    def on_source_error(error: SourceError) -> None:
        if remote.is_change(error):
            with suppress(OSError):
                mark_stale()

    key, is_server = f"{opened.notes}/{description['at']}", not description["stamp"]
    if is_server:
        lease = engines.lease(key, connect)
    elif sum(table.rows for table in opened.schema.tables) > _LARGE_FILE_ROWS:
        # A database file that stayed open here could not be written by the program that owns it. A large one is
        # kept for a moment all the same, as a query is much slower on blocks that must be read again.
        key += databases.file_stamp(databases.source_of(description))
        lease = engines.lease(key, connect, _LARGE_FILE_IDLE_SECONDS)
    else:
        engine = connect()
        lease = Lease(engine, engine.close)
    facts = DatabaseFacts(
        description["stored"]["engine"],
        datetime.fromtimestamp(description["at"], UTC).isoformat(timespec="seconds"),
        settings.group(DatasetSettings).database_copy_rows if is_server else 0,
    )
    return Dataset(replace(opened, database=facts), lease, on_source_error)
