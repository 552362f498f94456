"""Snapshots: a DuckDB file with its schema, written once, published by a rename, and never changed."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from sumwise.datasets import disk
from sumwise.datasets.codec import decode_schema, encode_schema
from sumwise.errors import StorageError
from sumwise.schema import Schema

DATABASE_FILE = "data.duckdb"
RECORD_FILE = "schema.json"
DRAFT_SUFFIX = ".partial"


@dataclass(frozen=True)
class Snapshot:
    folder: Path
    schema: Schema

    @property
    def key(self) -> str:
        return self.folder.name

    @property
    def database(self) -> Path:
        return self.folder / DATABASE_FILE


class Shelf:
    """A folder of snapshots, each named by a key that covers all that went into it. Writers hold a lock."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find(self, key: str) -> Snapshot | None:
        folder = self.folder / key
        try:
            record, database = (folder / RECORD_FILE).stat(), (folder / DATABASE_FILE).stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return _load(folder, record.st_mtime_ns, database.st_size)

    def build(self, key: str, write: Callable[[Path], Schema]) -> Snapshot:
        """`write` is given the path of the DuckDB file to create."""

        def fill(draft: Path) -> None:
            schema = write(draft / DATABASE_FILE)
            disk.flush(draft / DATABASE_FILE)
            size = (draft / DATABASE_FILE).stat().st_size
            disk.write_record(draft / RECORD_FILE, {"bytes": size, **encode_schema(schema)})

        return self._publish(key, fill)

    def adopt(self, snapshot: Snapshot) -> Snapshot:
        """Make a snapshot from another shelf this one's own."""

        def fill(draft: Path) -> None:
            for name in (DATABASE_FILE, RECORD_FILE):
                disk.share_file(snapshot.folder / name, draft / name)
            disk.flush(draft)

        return self.find(snapshot.key) or self._publish(snapshot.key, fill)

    def _publish(self, key: str, fill: Callable[[Path], None]) -> Snapshot:
        draft, folder = self.folder / f"{key}{DRAFT_SUFFIX}", self.folder / key
        disk.delete(draft)
        draft.mkdir(parents=True)
        try:
            fill(draft)
            disk.delete(folder)
            os.rename(draft, folder)
        finally:
            disk.delete(draft)
        disk.flush(self.folder)
        if (snapshot := self.find(key)) is None:
            raise FileNotFoundError(folder)
        return snapshot


@lru_cache(maxsize=64)
def _load(folder: Path, written: int, database_bytes: int) -> Snapshot | None:
    """`written` only keeps a rebuilt snapshot apart from the one that it replaced."""
    record = disk.read_record(folder / RECORD_FILE)
    if record is None:
        return None
    if record.get("bytes") != database_bytes:
        raise StorageError("datasets.damaged", path=str(folder / DATABASE_FILE))
    return Snapshot(folder, decode_schema(record))
