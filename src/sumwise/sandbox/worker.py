"""Calls a named function in another process, under limits of time, memory and open files.

The entry `module:function` is called as `function(**arguments)`, in a temporary working folder: pass paths as `Path`
objects or as absolute text. If it has a parameter named `run`, it gets a `Run` whose events reach the caller's.
Arguments and the result are JSON values, and may hold `Message` objects.
"""

import os
import queue
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, Self

from sumwise import errors
from sumwise.plan import Run
from sumwise.sandbox import wire
from sumwise.sandbox.cleanup import temporary_folder
from sumwise.sandbox.limits import WATCH_SECONDS, Limits, Watch, end_process

__all__ = ["Limits", "Worker", "run_in_worker"]

# Numerical libraries otherwise reserve memory for every core, which the limits would count.
LEAN_LIBRARIES = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
_LOG = "worker.log"
_LOG_TAIL_BYTES = 2000


def run_in_worker(entry: str, arguments: dict[str, Any], limits: Limits, run: Run) -> Any:
    with Worker(limits) as worker:
        return worker.call(entry, arguments, run)


class Worker:
    """One process for several calls, made one at a time. After a breach of a limit, the next call gets a new one."""

    def __init__(self, limits: Limits, *, place: str | Path | None = None, preload: Sequence[str] = ()) -> None:
        self._limits, self._place, self._preload = limits, place, list(preload)
        self._process: subprocess.Popen[bytes] | None = None
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> "subprocess.Popen[bytes]":
        """Start without waiting, so that the worker's imports overlap with the caller's own work."""
        if self._process:
            return self._process
        self._folder = self._cleanup.enter_context(temporary_folder(self._place))
        environment = {**os.environ, **LEAN_LIBRARIES, "PYTHONPATH": _import_path()}
        environment |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self._folder))
        with (self._folder / _LOG).open("wb") as log:
            process = self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "sumwise.sandbox.worker_main"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=self._folder,
                env=environment,
                start_new_session=True,
            )
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_collect, args=(process.stdout, self._replies), daemon=True).start()
        path = [os.path.abspath(entry) for entry in sys.path]
        setup = {"path": path, "limits": self._limits.for_kernel(), "preload": self._preload}
        _send(process, setup)
        return process

    def call(self, entry: str, arguments: dict[str, Any], run: Run) -> Any:
        run.stop_if_cancelled()
        call = {"entry": entry, "arguments": arguments, "language": run.language, "today": run.today.isoformat()}
        try:
            process = self.start()
            _send(process, call)
            reply = self._wait(process, run)
        except BaseException:
            self.close()
            raise
        if "error" in reply:
            raise _rebuilt(reply)
        if "bug" in reply:
            raise RuntimeError(f"{entry} failed in the worker:\n{reply['bug']}")
        return reply["value"]

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            end_process(process)
            assert process.stdin
            with suppress(OSError):
                process.stdin.close()
        self._cleanup.close()

    def _wait(self, process: "subprocess.Popen[bytes]", run: Run) -> dict[str, Any]:
        watch = Watch(process.pid, self._limits, run)
        while True:
            watch.check()
            try:
                line = self._replies.get(timeout=WATCH_SECONDS)
            except queue.Empty:
                continue
            if not line.endswith(b"\n"):
                raise self._cause_of_death(process)
            reply: dict[str, Any] = wire.decode(line)
            if "exhausted" in reply:
                raise self._limits.out_of_memory() if reply["exhausted"] == "memory" else self._limits.out_of_files()
            if "event" not in reply:
                return reply
            stage, text, data = reply["event"]
            run.emit(stage, text, **data)

    def _cause_of_death(self, process: "subprocess.Popen[bytes]") -> errors.SumwiseError:
        with suppress(subprocess.TimeoutExpired):
            process.wait(timeout=1)
        log = (self._folder / _LOG).read_bytes()[-_LOG_TAIL_BYTES:].decode(errors="replace").strip()
        # Rust and C++ abort when an allocation is refused.
        if any(sign in log for sign in ("memory allocation of", "bad_alloc", "MemoryError")):
            return self._limits.out_of_memory()
        return errors.StepError("sandbox.worker_died", status=process.returncode, detail=log.rpartition("\n")[2])


def _import_path() -> str:
    """Enough for the worker to find this package however it was installed; it then adopts the caller's path."""
    return str(Path(errors.__file__).parents[1])


def _send(process: "subprocess.Popen[bytes]", value: dict[str, Any]) -> None:
    assert process.stdin
    line = wire.encode(value)
    with suppress(OSError):  # a worker that has died is noticed when its reply is awaited
        process.stdin.write(line)
        process.stdin.flush()


def _collect(stream: IO[bytes], lines: "queue.SimpleQueue[bytes]") -> None:
    with stream:
        for line in stream:
            lines.put(line)
    lines.put(b"")


def _rebuilt(reply: dict[str, Any]) -> errors.SumwiseError:
    kind: type[errors.SumwiseError] = getattr(errors, reply["error"])
    if kind is errors.CancelledError:
        return errors.CancelledError()
    return kind(reply["message"].key, **reply["message"].values)
