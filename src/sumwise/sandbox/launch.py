"""Starts a script under a backend, and holds it to its limits until it has ended."""

import json
import math
import os
import shutil
import subprocess
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from sumwise.errors import LimitError
from sumwise.plan import Run
from sumwise.sandbox import guest
from sumwise.sandbox.backends import MOST_THREADS, Backend, Landlock, Place, unavailable
from sumwise.sandbox.cleanup import if_killed
from sumwise.sandbox.limits import MEGABYTE, WATCH_SECONDS, Limits, Watch, end_process

_GUEST_FILES = ("guest.py", "frames.py", "linux.py")
_SECONDS_TO_REMOVE = 20
_BYTES_OF_AN_EMPTY_FILE = 16 << 10  # so that the disk limit also bounds the number of files


@dataclass(frozen=True)
class ScriptLimits(Limits):
    disk_mb: int = 512
    output_kb: int = 1024

    def out_of_disk(self) -> LimitError:
        return LimitError("sandbox.out_of_disk", megabytes=self.disk_mb)

    def out_of_output(self) -> LimitError:
        return LimitError("sandbox.out_of_output", kilobytes=self.output_kb)

    def for_kernel(self) -> dict[str, int]:
        # The limit on processor time ends a busy script even if nobody is left to watch it.
        processor_seconds = math.ceil(self.seconds + 1) * (os.cpu_count() or 1)
        return super().for_kernel() | {"RLIMIT_FSIZE": self.disk_mb * MEGABYTE, "RLIMIT_CPU": processor_seconds}


@dataclass(frozen=True)
class Ending:
    status: int
    output: str
    errors: str
    breach: LimitError | None


def launch(
    backend: Backend, place: Place, code: str, inputs: Mapping[str, Path], stdin: Path, limits: ScriptLimits, run: Run
) -> Ending:
    _lay_out(backend, place, code, inputs, limits)
    with stdin.open("rb") as records:
        try:
            process = subprocess.Popen(
                backend.command(place, limits.memory_mb),
                stdin=records,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=place.scratch,
                env=backend.environment(place),
                start_new_session=True,
            )
        except OSError as error:
            raise unavailable(backend, f"{error.filename or backend.name}: {error.strerror}") from error
    assert process.stdout and process.stderr
    streams = [_Capture(stream, limits.output_kb << 10) for stream in (process.stdout, process.stderr)]
    breach, stop = None, backend.stop_command(place, process.pid)
    try:
        # Docker itself limits a container's memory and processes; here, only its client could be measured.
        watch = Watch(None if backend.in_container else process.pid, limits, run, MOST_THREADS)
        with if_killed(stop):
            while not _has_ended(process, streams[0]):
                watch.check()
                _check_writing(place, process.pid, streams, limits)
        for stream in streams:
            stream.join(WATCH_SECONDS * 10)
        _check_writing(place, None, streams, limits)
    except LimitError as error:
        breach = error
    finally:
        interrupted = process.poll() is None
        end_process(process)
        if interrupted and backend.in_container:  # which outlives its client
            with suppress(OSError, subprocess.TimeoutExpired):
                subprocess.run(stop, capture_output=True, timeout=_SECONDS_TO_REMOVE, check=False)
    output, errors = (stream.text() for stream in streams)
    return Ending(process.returncode, output, errors, breach)


def _lay_out(backend: Backend, place: Place, code: str, inputs: Mapping[str, Path], limits: ScriptLimits) -> None:
    for name in _GUEST_FILES:
        shutil.copyfile(Path(__file__).with_name(name), place.work / name)
    files = {name: f"input{number}.parquet" for number, name in enumerate(inputs)}
    for name, path in inputs.items():
        shutil.copyfile(path, place.work / files[name])
    job = {
        "inputs": files,
        "limits": limits.for_kernel(),
        "libraries": backend.libraries(),
        "readable": backend.readable(place),
        "landlock": isinstance(backend, Landlock),
    }
    (place.work / guest.JOB).write_text(json.dumps(job), encoding="utf-8")
    (place.work / guest.SCRIPT).write_text(code, encoding="utf-8", errors="replace")


class _Capture(threading.Thread):
    """Reads a stream up to a limit. What the script prints beyond it is never held."""

    def __init__(self, stream: IO[bytes], most: int) -> None:
        super().__init__(daemon=True)
        self._stream, self._most, self._data = stream, most, b""
        self.start()

    def run(self) -> None:
        with self._stream:
            self._data = self._stream.read(self._most + 1)

    @property
    def overflowed(self) -> bool:
        return len(self._data) > self._most

    def text(self) -> str:
        self.join(WATCH_SECONDS * 10)
        return self._data[: self._most].decode(errors="replace")


def _has_ended(process: "subprocess.Popen[bytes]", output: _Capture) -> bool:
    if output.is_alive():
        output.join(WATCH_SECONDS)  # wakes the moment that the script ends, which polling would not
    else:
        with suppress(subprocess.TimeoutExpired):
            process.wait(WATCH_SECONDS)
    return process.poll() is not None


def _check_writing(place: Place, pid: int | None, streams: list[_Capture], limits: ScriptLimits) -> None:
    if any(stream.overflowed for stream in streams):
        raise limits.out_of_output()
    if pid and _bytes_written(pid) > limits.disk_mb * MEGABYTE + len(streams) * (limits.output_kb << 10):
        raise limits.out_of_disk()
    used = 0
    try:
        for size in _file_sizes(place.scratch):
            used += max(size, _BYTES_OF_AN_EMPTY_FILE)
            if used > limits.disk_mb * MEGABYTE:
                raise limits.out_of_disk()
    except OSError as error:  # a folder that cannot be measured could hold any amount
        raise limits.out_of_disk() from error


def _file_sizes(scratch: Path) -> Iterator[int]:
    folders = [str(scratch)]
    while folders:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    yield entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)


def _bytes_written(pid: int) -> int:
    """A deleted file takes room for as long as it is open or mapped, so all that is written counts. Linux only."""
    with suppress(OSError):
        counters = dict(line.split(":") for line in Path(f"/proc/{pid}/io").read_text().splitlines())
        return int(counters["wchar"])
    return 0
