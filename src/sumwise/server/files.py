"""The files that a client may bring or name. A name that it gives never decides where anything is written."""

import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from sumwise.datasets import disk
from sumwise.engines.remote import is_database
from sumwise.errors import InputError, NotFoundError
from sumwise.messages import Language
from sumwise.server.errors import ForbiddenError

_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)\s*(\.|$)", re.IGNORECASE)
_LONGEST_STEM_BYTES = 180
_STALE_SECONDS = 24 * 3600


def safe_name(stem: str, suffix: str = "") -> str:
    """A name that every system can store, as near to the given one as may be."""
    stem = _UNSAFE.sub("_", stem).encode(errors="replace")[:_LONGEST_STEM_BYTES].decode(errors="ignore")
    name = (stem.strip(". ") or "data") + _UNSAFE.sub("_", suffix)[:12].rstrip(". ")
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


@contextmanager
def scratch_folder(home: Path) -> Iterator[Path]:
    """Inside the home folder, so that users' data lies nowhere else."""
    with disk.storage_errors(home):
        (home / "transfers").mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(dir=home / "transfers"))
    try:
        yield folder
    finally:
        disk.delete(folder)


def sweep(home: Path) -> None:
    """Clears away what a killed server left. Anything recent may belong to another one that is running."""
    with suppress(OSError):
        for folder in disk.entries(home / "transfers"):
            if time.time() - folder.stat().st_mtime > _STALE_SECONDS:
                disk.delete(folder)


@contextmanager
def received(uploads: Sequence[tuple[str, BinaryIO]], home: Path) -> Iterator[list[Path]]:
    """The uploads as files that last until the block ends. Each has its own folder, since names may repeat."""
    with scratch_folder(home) as scratch:
        paths = []
        for number, (name, content) in enumerate(uploads):
            given = PurePosixPath(name.replace("\\", "/"))
            path = scratch / str(number) / safe_name(given.stem, given.suffix)
            with disk.storage_errors(home):
                path.parent.mkdir()
                with path.open("wb") as file:
                    shutil.copyfileobj(content, file)
            paths.append(_no_database(path))
        yield paths


def served_file(name: str, folder: Path | None, home: Path) -> Path:
    if folder is None:
        raise ForbiddenError("server.no_folder")
    try:
        path = (folder / name).resolve()
        is_served = path.is_relative_to(folder) and not path.is_relative_to(home.resolve())
        if not is_served or any(part.startswith(".") for part in path.relative_to(folder).parts):
            raise ForbiddenError("server.outside_folder", name=name[:200])
        if path.is_file():
            return _no_database(path)
    except (OSError, ValueError, RuntimeError):  # too long, a null character, a loop of links
        pass
    raise NotFoundError("server.no_file", name=name[:200])


def example_file(language: Language) -> Path:
    """A wheel holds the examples in this package, and a checkout at its root."""
    here, name = Path(__file__).resolve(), "orders_zh.csv" if language == "zh" else "orders.csv"
    packaged = here.parent / "examples" / name
    return packaged if packaged.exists() else here.parents[3] / "examples" / name


def _no_database(path: Path) -> Path:
    if is_database(str(path)):
        raise InputError("server.database_file", name=path.name)
    return path
