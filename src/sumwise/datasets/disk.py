"""Writing to the home folder so that a kill, a full disk or a second process never leaves half of something."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sumwise.errors import StorageError
from sumwise.plan import Run

FORMAT_VERSION = 1


def digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


@contextmanager
def storage_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError("datasets.cannot_store", path=str(folder), reason=error.strerror or str(error)) from error


def flush(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    if os.name == "nt" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_whole(path: Path, content: str) -> None:
    """Afterwards the file holds all of the new text or, if this fails, all of the old."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        draft.write_bytes(content.encode())
        flush(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    flush(path.parent)


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_whole(path, json.dumps({"version": FORMAT_VERSION, **record}, separators=(",", ":")))


def read_record(path: Path) -> dict[str, Any] | None:
    """A versioned JSON file, or None if there is none."""
    try:
        record = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError) as error:
        raise StorageError("datasets.damaged", path=str(path)) from error
    if not isinstance(record, dict) or not isinstance(version := record.pop("version", None), int):
        raise StorageError("datasets.damaged", path=str(path))
    if version > FORMAT_VERSION:
        raise StorageError("datasets.newer_format", path=str(path), found=version, known=FORMAT_VERSION)
    return record


def share_file(source: Path, target: Path) -> None:
    """Give an immutable file a second name, at no cost in space where the file system has hard links."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)
    flush(target)


def delete(path: Path) -> None:
    """Remove a file or folder. What Windows keeps because it is open is left for the next sweep."""
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()


def entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except FileNotFoundError:
        return []


def size_of(path: Path) -> int:
    try:
        return sum(map(size_of, path.iterdir())) if path.is_dir() else path.stat().st_size
    except FileNotFoundError:
        return 0


class Locks:
    """Named locks between threads and processes, which the system frees when their holder dies.

    Names share a bounded number of files, so a holder must not take a second lock of the same `Locks`.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def held(self, name: str, run: Run) -> Iterator[None]:
        while True:
            with self.attempt(name, seconds=0.2) as won:
                if won:
                    yield
                    return
            run.stop_if_cancelled()

    @contextmanager
    def attempt(self, name: str, seconds: float = 0) -> Iterator[bool]:
        import filelock  # slow to import, and a question on cached data takes no lock

        self._folder.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(self._folder / digest(name)[:3])
        with suppress(filelock.Timeout):
            lock.acquire(timeout=seconds, poll_interval=0.01)
        try:
            yield lock.is_locked
        finally:
            lock.release()
