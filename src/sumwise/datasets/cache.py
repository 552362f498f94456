"""The bounded cache that keeps an unchanged file from being read twice."""

import hashlib
import os
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sumwise.datasets import disk
from sumwise.datasets.snapshots import DRAFT_SUFFIX, Shelf, Snapshot
from sumwise.errors import StorageError
from sumwise.plan import Run
from sumwise.schema import Schema

_ALWAYS_HASHED_BYTES = 1 << 20
_HASHED_BYTES = 128 << 20
# Some file systems keep time in steps of two seconds, so a file this young can change again without a trace.
_SETTLING_SECONDS = 2
_BLOCK_BYTES = 4096


@dataclass(frozen=True)
class CacheUsage:
    folder: Path
    entries: int
    bytes: int
    limit_bytes: int


def stamp_of(path: Path) -> str:
    """What the file system says of a file. Any write changes it, even one that restores the size and the date."""
    status = path.stat()
    return disk.digest(status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)


class Cache:
    def __init__(self, home: Path, limit_mb: int) -> None:
        self.folder = home / "cache"
        self._limit = limit_mb << 20
        self._shelf = Shelf(self.folder)
        self._locks = disk.Locks(home / "locks" / "cache")
        self._grown = False

    def fingerprint(self, path: Path) -> str:
        """Stands for a file's content. A very large file is known by its stamp, as hashing it would take seconds."""
        status = path.stat()
        if status.st_size <= _ALWAYS_HASHED_BYTES:
            return _hashed(path)
        stamp = stamp_of(path)
        if status.st_size > _HASHED_BYTES:
            return stamp
        if known := self.recall(stamp):
            return str(known["fingerprint"])
        settled = time.time() - status.st_mtime > _SETTLING_SECONDS
        fingerprint = _hashed(path)
        if settled:
            with suppress(OSError):
                self.keep(stamp, {"fingerprint": fingerprint})
        return fingerprint

    def recall(self, key: str) -> dict[str, Any] | None:
        """A small record that `keep` was given."""
        with suppress(StorageError):
            return disk.read_record(self.folder / f"{key}.json")
        return None

    def keep(self, key: str, record: dict[str, Any]) -> None:
        disk.write_record(self.folder / f"{key}.json", record)
        self._grown = True

    def obtain(self, key: str, write: Callable[[Path], Schema], run: Run) -> Snapshot:
        """The snapshot with this key, which is built, by one process only, if it is not there."""
        if snapshot := self._find(key):
            return snapshot
        with self._locks.held(key, run):
            if snapshot := self._find(key):
                return snapshot
            snapshot = self._shelf.build(key, write)
        self._grown = True
        return snapshot

    def _find(self, key: str) -> Snapshot | None:
        try:
            snapshot = self._shelf.find(key)
        except StorageError:
            return None  # a damaged entry is built again
        with suppress(OSError):
            os.utime(self.folder / key)
        return snapshot

    def drop(self, key: str) -> None:
        self._evict(self.folder / key)
        self._evict(self.folder / f"{key}.json")

    def trim(self, in_use: Collection[str]) -> None:
        """Bring the cache within its limit, if it has grown: the least recently used go first."""
        if not self._grown:
            return
        self._grown = False
        ages = []
        for entry in disk.entries(self.folder):
            if entry.is_dir() and entry.suffix == DRAFT_SUFFIX:
                self._evict(entry)
                continue
            with suppress(FileNotFoundError):
                ages.append((entry.stat().st_mtime_ns, entry, max(disk.size_of(entry), _BLOCK_BYTES)))
        excess = sum(size for _, _, size in ages) - self._limit
        for _, entry, size in sorted(ages):
            if excess > 0 and entry.stem not in in_use and self._evict(entry):
                excess -= size

    def clear(self) -> int:
        """Empty the cache, but for imports that are under way. Returns the bytes freed."""
        sizes = {entry: disk.size_of(entry) for entry in disk.entries(self.folder)}
        return sum(size for entry, size in sizes.items() if self._evict(entry))

    def usage(self) -> CacheUsage:
        return CacheUsage(self.folder, len(disk.entries(self.folder)), disk.size_of(self.folder), self._limit)

    def _evict(self, entry: Path) -> bool:
        if not entry.exists():
            return False
        with self._locks.attempt(entry.stem) as won:
            if won:
                disk.delete(entry)
        return not entry.exists()


def _hashed(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]
