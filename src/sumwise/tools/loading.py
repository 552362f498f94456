"""Finds the file that a load step names, within what a plan may reach, and reads it as any source is read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from sumwise.datasets.dataset import Dataset
from sumwise.datasets.store import Store
from sumwise.errors import InputError, NotFoundError
from sumwise.plan import Run
from sumwise.reading.options import ReadOptions
from sumwise.schema import TableSchema
from sumwise.tools.columns import listed
from sumwise.tools.outcomes import FileToLoad, Remarks


@dataclass(frozen=True)
class Loader:
    dataset: Dataset | None
    working_folder: Path | None  # None: only the dataset's own files
    store: Store

    def locate(self, path: str) -> Path | None:
        """The file, or None for one that only the dataset still holds. Links are followed before the check."""
        given = self.dataset.files if self.dataset else ()
        if "\0" in path:
            raise NotFoundError("tools.no_file", path=repr(path))
        folder = self.working_folder and self.working_folder.resolve()
        real = Path(os.path.realpath((folder or Path()) / path.replace("\\", "/")))
        if exact := next((file for file in given if file.resolve() == real), None):
            return exact
        within = folder is not None and real.is_relative_to(folder)
        if within and os.path.isfile(real):
            return real
        name = PureWindowsPath(path).name
        if not os.path.lexists(real) or folder is None:
            if len(named := [file for file in given if file.name == name]) == 1:
                return named[0]
            if not named and self._tables_from(name):
                return None
        if folder is None:
            held = [table.reading.file for table in self.dataset.schema.tables] if self.dataset else []
            raise InputError("tools.not_given", path=path, files=listed(dict.fromkeys(filter(None, held))) or "-")
        raise NotFoundError("tools.no_file", path=path) if within else InputError("tools.outside", path=path)

    def describe(self, wanted: FileToLoad, run: Run) -> TableSchema:
        """The table that `load` will give. The store keeps what it has read, so the file is read once."""
        with self._opened(wanted, run) as (_, tables):
            return tables[0]

    def load(self, wanted: FileToLoad, output: Path, remarks: Remarks, run: Run) -> TableSchema:
        with self._opened(wanted, run) as (dataset, tables):
            dataset.export_table(tables[0], output, run)
        if len(tables) > 1:
            remarks.warn("first_table", path=wanted.path, count=len(tables))
        reading = tables[0].reading
        (remarks.warnings if reading.confidence == "low" else remarks.notes).extend(reading.warnings)
        remarks.notes.extend(reading.removed)
        return tables[0]

    @contextmanager
    def _opened(self, wanted: FileToLoad, run: Run) -> Iterator[tuple[Dataset, list[TableSchema]]]:
        file = self.locate(wanted.path)
        if self.dataset and (file is None or [each for each in self.dataset.files if each.name == file.name] == [file]):
            # The dataset's own reading, because the user may have corrected it.
            tables = _on_sheet(self._tables_from((file or PureWindowsPath(wanted.path)).name), wanted.sheet)
            if tables:
                yield self.dataset, tables
                return
        if file is None:
            raise NotFoundError("tools.no_file", path=f"{wanted.path} ({wanted.sheet})")
        sheet = wanted.sheet + 1 if isinstance(wanted.sheet, int) else wanted.sheet
        with self.store.open([file], run, ReadOptions(sheet=None if sheet is None else str(sheet))) as opened:
            tables = _on_sheet([table for table in opened.schema.tables if not table.derived_from], None)
            if not tables:
                raise InputError("tools.file_is_empty", path=wanted.path)
            yield opened, tables

    def _tables_from(self, name: str) -> list[TableSchema]:
        tables = self.dataset.schema.tables if self.dataset else ()
        return [t for t in tables if name and PureWindowsPath(t.reading.file).name == name and not t.derived_from]


def _on_sheet(tables: list[TableSchema], sheet: str | int | None) -> list[TableSchema]:
    name = tables[0].reading.sheet if tables and sheet in (None, 0) else sheet
    return [table for table in tables if table.reading.sheet == name]
