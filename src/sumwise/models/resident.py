"""Finds or starts the process that keeps an embedded model, and the prompts it has read, in memory.

The process announces itself in a record that only this user can read. Touching the record keeps it alive, and
removing the record stops it.
"""

import json
import os
import sys
import threading
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sumwise.errors import ModelError, StorageError
from sumwise.messages import text
from sumwise.models.transport import Deadline, Endpoint
from sumwise.plan import Run

if TYPE_CHECKING:
    from subprocess import Popen

SERVER_MODULE = "sumwise.models.resident_server"
_FORMAT = 1  # part of a record's name, so that two versions never share a process
_POLL_SECONDS = 0.05
_GREETING_SECONDS = 5.0
_UNLOADING_SECONDS = 60.0


@dataclass(frozen=True)
class Launch:
    """All that the process is told."""

    file: str
    context_tokens: int
    threads: int
    idle_seconds: float


def unload_all(models_folder: Path, run: Run) -> int:
    """Stops each process, also one that is still loading, and counts them. A process holds its lock until it ends."""
    from filelock import FileLock, Timeout

    running = set()
    deadline = Deadline(_UNLOADING_SECONDS)
    for lock in (models_folder / "running").glob("*.lock"):
        while True:
            run.stop_if_cancelled()
            try:
                with FileLock(lock, timeout=_POLL_SECONDS):
                    break
            except Timeout:
                running.add(lock)
                lock.with_suffix(".json").unlink(missing_ok=True)
                if deadline.remaining <= 0:
                    raise ModelError("models.did_not_stop", log=str(lock.with_suffix(".log"))) from None
            except OSError as error:
                raise StorageError("models.folder_unwritable", path=str(lock.parent), reason=error.strerror) from error
    return len(running)


class Resident:
    def __init__(self, launch: Launch, models_folder: Path) -> None:
        self._launch = launch
        changed = os.stat(launch.file).st_mtime_ns
        identity = (_FORMAT, os.path.expanduser("~"), launch.file, changed, launch.context_tokens, launch.threads)
        self._record = models_folder / "running" / f"{zlib.crc32(ascii(identity).encode()):08x}.json"
        self._log = self._record.with_suffix(".log")
        self._process: Popen[bytes] | None = None
        self._starting = threading.Lock()

    def find(self, run: Run) -> Endpoint | None:
        """The running process. Another program may have its port by now, so it must know its name before any data."""
        try:
            record = json.loads(self._record.read_bytes())
            self.keep_alive()
            endpoint = Endpoint.parse(record["address"], "", "", record["key"])
            with endpoint.call("/v1/models", None, Deadline(_GREETING_SECONDS), run) as response:
                return endpoint if record["name"].encode() in b"".join(response.lines) else None
        except (OSError, ValueError, ModelError):
            return None

    def keep_alive(self) -> None:
        with suppress(OSError):
            os.utime(self._record)

    def reach(self, name: str, deadline: Deadline, run: Run) -> Endpoint:
        started = None
        while (endpoint := self.find(run)) is None:
            if started is None:
                run.emit("model", text("models.loading", run.language, name=name))
            elif started.poll():
                raise ModelError("models.did_not_load", path=self._launch.file, log=str(self._log))
            if deadline.remaining <= 0:
                raise ModelError("models.timed_out", address=name, seconds=deadline.seconds)
            # One that ended with status 0 gave way to another process, which may since have ended too.
            if started is None or started.returncode == 0:
                started = self.start()
            run.cancel.wait(_POLL_SECONDS)
            run.stop_if_cancelled()
        return endpoint

    def start(self) -> "Popen[bytes]":
        import subprocess

        with self._starting:
            if self._process and self._process.poll() is None:
                return self._process
            folder = self._record.parent
            try:
                folder.mkdir(parents=True, exist_ok=True)
                with self._log.open("wb") as log:
                    self._process = subprocess.Popen(
                        [sys.executable, "-P", "-m", SERVER_MODULE, self._record, json.dumps(asdict(self._launch))],
                        stdin=subprocess.DEVNULL,
                        stdout=log,
                        stderr=log,
                        cwd=folder.anchor,
                        # Out of reach of the terminal's Ctrl-C, on POSIX and on Windows.
                        start_new_session=True,
                        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                    )
            except OSError as error:
                raise StorageError("models.folder_unwritable", path=str(folder), reason=error.strerror) from error
            threading.Thread(target=self._process.wait, daemon=True).start()  # so that it leaves no zombie
            return self._process
