"""From what the user names (files, folders, DataFrames) to a list of files to read."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from sumwise.errors import InputError, LimitError, NotFoundError

if TYPE_CHECKING:
    from pandas import DataFrame

Source: TypeAlias = "str | Path | DataFrame | Mapping[str, DataFrame]"

_NOTES_SUFFIX = ".txt"
_SUFFIXES = (
    ".csv",
    ".tsv",
    ".txt",
    ".xlsx",
    ".xlsm",
    ".xlsb",
    ".xls",
    ".ods",
    ".parquet",
    ".json",
    ".jsonl",
    ".ndjson",
)


@dataclass(frozen=True)
class GivenFile:
    path: Path
    folder: Path | None = None  # if it came as one of a folder's files
    frame_name: str = ""  # if it is a DataFrame, written to a temporary file
    frame_identity: str = ""  # its name and columns, which stand in for a path


@contextmanager
def given_files(sources: Sequence[Source], most: int) -> Iterator[list[GivenFile]]:
    """The files, each once, in the order given. Those made from DataFrames last until the block ends."""
    if not sources:
        raise InputError("datasets.no_sources")
    if all(isinstance(source, str | Path) for source in sources):
        yield _listed(sources, most, Path())
        return
    import tempfile

    with tempfile.TemporaryDirectory(prefix="sumwise-") as scratch:
        yield _listed(sources, most, Path(scratch))


def _listed(sources: Sequence[Source], most: int, scratch: Path) -> list[GivenFile]:
    files: dict[Path, GivenFile] = {}
    for source in sources:
        if isinstance(source, str | Path):
            for file in _at_path(source):
                files.setdefault(file.path.resolve(), file)
        else:
            for name, frame in source.items() if isinstance(source, Mapping) else [("data", source)]:
                path = _written(frame, str(name), scratch / str(len(files)))
                identity = repr((name, [*map(str, getattr(frame, "columns", ()))]))
                files[path] = GivenFile(path, None, str(name).strip() or "data", identity)
        if len(files) > most:
            raise LimitError("datasets.too_many_files", most=most)
    if not files:
        raise InputError("datasets.no_sources")
    return list(files.values())


def _at_path(source: str | Path) -> list[GivenFile]:
    if not str(source).strip():
        raise InputError("datasets.no_sources")
    try:
        path = Path(source).expanduser().absolute()
        if path.is_file():
            return [GivenFile(path)]
        if path.is_dir():
            if found := files_in(path):
                return found
            raise InputError("datasets.empty_folder", path=str(source))
        if path.exists():
            raise InputError("datasets.not_a_file", path=str(source))
        # Windows shells leave wildcards to the program.
        if set(path.name) & set("*?") and (matches := sorted(filter(_is_data, path.parent.glob(path.name)))):
            return [GivenFile(match) for match in matches]
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError("datasets.cannot_open", path=str(source), reason=reason) from error
    raise NotFoundError("datasets.no_such_file", path=str(source))


def files_in(folder: Path) -> list[GivenFile]:
    """A folder's data files, with 2月 before 10月. A .txt file beside other data is taken for a note."""
    paths = [path for path in folder.iterdir() if path.suffix.lower() in _SUFFIXES and _is_data(path)]
    paths = [path for path in paths if path.suffix.lower() != _NOTES_SUFFIX] or paths
    paths.sort(key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold()))
    return [GivenFile(path, folder) for path in paths]


def _is_data(path: Path) -> bool:
    """Hidden files, and the lock files that Excel leaves beside an open workbook, are not."""
    return path.is_file() and not path.name.startswith((".", "~$"))


def _written(frame: Any, name: str, folder: Path) -> Path:
    pandas = sys.modules.get("pandas")
    if pandas is not None and isinstance(frame, pandas.Series):
        frame = frame.to_frame()
    if pandas is None or not isinstance(frame, pandas.DataFrame):
        raise InputError("datasets.bad_source", kind=type(frame).__name__)
    import pyarrow

    has_labels = any(level is not None for level in frame.index.names) or frame.index.dtype.kind not in "iu"
    frame = frame.reset_index(drop=not has_labels, allow_duplicates=True)
    if frame.shape[1] == 0:
        raise InputError("datasets.empty_frame", name=name)
    names: list[str] = []
    arrays = []
    for position, label in enumerate(frame.columns):
        wanted = "_".join(str(level) for level in (label if isinstance(label, tuple) else (label,)) if level != "")
        names.append(unused_name(wanted or f"column_{position + 1}", names))
        series = frame.iloc[:, position]
        if isinstance(series.dtype, pandas.PeriodDtype | pandas.IntervalDtype | pandas.CategoricalDtype):
            series = series.astype(object)
        try:
            array = pyarrow.Array.from_pandas(series)
        except (pyarrow.ArrowException, OverflowError):
            array = None
        if array is None or isinstance(array.type, pyarrow.ExtensionType):
            array = pyarrow.Array.from_pandas(series.map(str, na_action="ignore"), type=pyarrow.string())
        arrays.append(array)
    import pyarrow.parquet

    folder.mkdir()
    path = folder / (re.sub(r"\W", "_", name)[:60] + ".parquet")
    pyarrow.parquet.write_table(pyarrow.table(arrays, names=names), path)
    return path


def unused_name(wanted: str, taken: Sequence[str], pattern: str = "{}_{}") -> str:
    known = {name.casefold() for name in taken}
    name, number = wanted, 1
    while name.casefold() in known:
        number += 1
        name = pattern.format(wanted, number)
    return name
