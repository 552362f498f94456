"""Where analyses are kept: LangGraph's checkpoints in SQLite, as plain JSON, and a folder of files for each thread."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sumwise.analysis.settings import AnalysisSettings
from sumwise.errors import InputError, StorageError
from sumwise.settings import Settings

if TYPE_CHECKING:
    from langgraph.checkpoint.sqlite import SqliteSaver

STATE_VERSION = 1
_THREAD_ID = re.compile(r"[A-Za-z0-9_-]{1,80}")


class _PlainJson:
    """LangGraph's own serializer can build objects named in the data. This one builds none."""

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return "json", json.dumps(obj, default=_name_of_error).encode()

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        if data[0] != "json":
            raise StorageError("analysis.foreign_checkpoint")
        return json.loads(data[1])


def _name_of_error(value: object) -> str:
    if isinstance(value, BaseException):  # LangGraph records what stopped a node
        return type(value).__name__
    raise TypeError(f"{type(value).__name__} is not JSON")


def database_path(settings: Settings) -> Path:
    chosen = settings.group(AnalysisSettings).checkpoint_db_path
    return Path(chosen).expanduser() if chosen else settings.home / "checkpoints.sqlite"


def is_thread_id(thread_id: str) -> bool:
    return _THREAD_ID.fullmatch(thread_id) is not None


def thread_folder(thread_id: str, settings: Settings) -> Path:
    if not is_thread_id(thread_id):
        raise InputError("analysis.bad_thread_id", id=thread_id)
    return settings.home / "analyses" / thread_id


@contextmanager
def open_saver(settings: Settings) -> Iterator["SqliteSaver"]:
    from filelock import FileLock
    from langgraph.checkpoint.sqlite import SqliteSaver

    path = database_path(settings)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError as error:
        raise StorageError("analysis.checkpoints_unusable", path=str(path), reason=error.strerror) from error
    try:
        with closing(sqlite3.connect(path, timeout=30, check_same_thread=False)) as connection:
            saver = SqliteSaver(connection, serde=_PlainJson())
            # Switching a new file to WAL does not wait for another process that is doing the same.
            with FileLock(f"{path}.lock"):
                saver.setup()
            connection.execute("PRAGMA secure_delete = ON")
            yield saver
    except sqlite3.Error as error:
        raise StorageError("analysis.checkpoints_unusable", path=str(path), reason=str(error)) from error


@contextmanager
def holding(thread_id: str, settings: Settings) -> Iterator[Path]:
    """The thread's folder, for one process at a time. A killed process lets go of it."""
    from filelock import FileLock, Timeout

    folder = thread_folder(thread_id, settings)
    lock = FileLock(folder / "running.lock", timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    except Timeout:
        raise InputError("analysis.thread_busy", id=thread_id) from None
    except OSError as error:
        raise StorageError("report.cannot_write", path=str(folder), reason=error.strerror) from error
    try:
        yield folder
    finally:
        lock.release()
