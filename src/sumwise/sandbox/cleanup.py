"""Temporary folders and processes that do not outlast the program, even when it is killed."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sumwise.errors import StorageError


@contextmanager
def if_killed(command: Sequence[str]) -> Iterator[None]:
    """Have `command` run if this process dies inside the block. On Windows, nothing is run."""
    if sys.platform == "win32" or not command:
        yield
        return
    # The shell waits on a pipe that the system closes when this process ends, however it ends.
    waiting = ["/bin/sh", "-c", 'read -r line; "$@"', "sh", *command]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        waiting, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, cwd="/", start_new_session=True
    ) as shell:
        try:
            yield
        finally:
            shell.kill()


@contextmanager
def temporary_folder(place: str | Path | None = None) -> Iterator[Path]:
    """A private folder in `place`, or in the system's place for temporary files."""
    try:
        if place:
            place = Path(place).expanduser().absolute()
            place.mkdir(parents=True, exist_ok=True)
        folder = TemporaryDirectory(prefix="sumwise-", dir=place or None, ignore_cleanup_errors=True)
    except OSError as error:
        raise StorageError("sandbox.no_folder", path=str(place or error.filename), reason=error.strerror) from error
    with ExitStack() as stack:
        stack.enter_context(if_killed(["rm", "-rf", "--", folder.name]))
        yield Path(stack.enter_context(folder)).resolve()
