"""What another process may use, and the watch that holds it to that on every operating system."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass

from sumwise.errors import LimitError
from sumwise.plan import Run

MEGABYTE = 1 << 20
WATCH_SECONDS = 0.05


@dataclass(frozen=True)
class Limits:
    seconds: float = 60
    memory_mb: int = 2048
    open_files: int = 100

    def out_of_time(self) -> LimitError:
        return LimitError("sandbox.out_of_time", seconds=self.seconds)

    def out_of_memory(self) -> LimitError:
        return LimitError("sandbox.out_of_memory", megabytes=self.memory_mb)

    def out_of_files(self) -> LimitError:
        return LimitError("sandbox.out_of_files", count=self.open_files)

    def for_kernel(self) -> dict[str, int]:
        """The resource limits that the process sets on itself, where the system has them."""
        limits = {"RLIMIT_NOFILE": self.open_files, "RLIMIT_CORE": 0}
        if sys.platform == "linux":
            # This counts memory that is reserved and never touched, so it is generous: it refuses one huge
            # allocation at once, and the watch enforces the stated limit on what is really in use.
            limits["RLIMIT_DATA"] = (2 * self.memory_mb + 1024) * MEGABYTE
        return limits


class Watch:
    """Holds one piece of work to its limits, for as long as someone keeps calling `check`."""

    def __init__(self, pid: int | None, limits: Limits, run: Run, most_threads: int | None = None) -> None:
        self._pid, self._limits, self._run, self._most_threads = pid, limits, run, most_threads
        self._started = self._measured = time.monotonic()

    def check(self) -> None:
        self._run.stop_if_cancelled()
        now = time.monotonic()
        if now - self._started > self._limits.seconds:
            raise self._limits.out_of_time()
        if self._pid and now - self._measured >= WATCH_SECONDS:
            self._measured = now
            self._measure()

    def _measure(self) -> None:
        import psutil

        # A process that has just ended is no breach. On Windows, a virtual environment's Python is a child.
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
            process = psutil.Process(self._pid)
            family = [process, *process.children(recursive=True)]
            if sum(member.memory_info().rss for member in family) > self._limits.memory_mb * MEGABYTE:
                raise self._limits.out_of_memory()
            if self._most_threads and sum(member.num_threads() for member in family) > self._most_threads:
                raise LimitError("sandbox.out_of_threads", count=self._most_threads)


def end_process(process: "subprocess.Popen[bytes]") -> None:
    """Kill a process that was started in a session of its own, and all that it started."""
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
        process.kill()
    else:
        # macOS answers "not permitted" for a group whose members have all ended.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
