"""Read a workbook's sheets. This runs in the worker process, so that a stuck file cannot hang the program."""

import gc
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from sumwise.errors import InputError, LimitError
from sumwise.messages import text
from sumwise.plan import Run
from sumwise.reading.appearance import appearance_of
from sumwise.reading.cells import text_of
from sumwise.reading.grid import PADDING, Cell, Grid, Row, check_size, squared
from sumwise.reading.options import ReadOptions
from sumwise.reading.settings import MEGABYTE, ReadingSettings
from sumwise.reading.staging import Stage, chosen_sheets, stage_sheets

_TEXTUAL = {str, bool}  # booleans become text, because True and 1 are one key to a dict


class _Texts(dict[Cell, str]):
    """Each different text is trimmed, and held in memory, only once."""

    def __missing__(self, cell: Cell) -> str:
        self[cell] = text_of(cell).strip(PADDING)
        return self[cell]


def stage_workbook(
    path: str, kind: str, folder: str, options: dict[str, Any], limits: dict[str, Any], taken: list[str], run: Run
) -> list[dict[str, Any]]:
    gc.disable()  # it would walk through millions of cells again and again, and this process ends with the file
    stage = Stage(Path(path), Path(folder), ReadOptions.from_dict(options), ReadingSettings(**limits), set(taken))
    return [asdict(staged) for staged in stage_sheets(_grids(stage, kind, run), stage)]


def _grids(stage: Stage, kind: str, run: Run) -> Iterator[Grid]:
    name = stage.path.name
    try:
        # Given a path, calamine would go by its extension.
        with stage.path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        sheets = book.sheets_metadata
        appearance = appearance_of(stage.path, kind)
        chosen = [i for i in chosen_sheets(book.sheet_names, stage) if sheets[i].typ == SheetTypeEnum.WorkSheet]
        for done, index in enumerate(chosen):
            if stage.path.stat().st_size > MEGABYTE:
                run.progress(
                    text("reading.sheet", run.language, file=name, sheet=sheets[index].name), done, len(chosen)
                )
            sheet = book.get_sheet_by_index(index)
            check_size((sheet.end or (0, 0))[0] + 1, (sheet.end or (0, 0))[1] + 1, stage.limits)
            grid = Grid(squared(_cleaned(sheet.to_python(skip_empty_area=False)), stage.limits))
            grid.sheet, grid.hidden = sheet.name, sheets[index].visible != SheetVisibleEnum.Visible
            grid.merges = dict(sheet.merged_cell_ranges or ())
            appearance(grid)
            yield grid
    except BaseException as error:
        if isinstance(error, CalamineError) and "Cell limit exceeded" in str(error):
            raise LimitError("reading.too_many_cells", limit=stage.limits.max_sheet_cells) from error
        # A panic in calamine arrives as an exception whose class cannot be imported.
        if (
            isinstance(error, CalamineError | zipfile.BadZipFile | zlib.error)
            or type(error).__name__ == "PanicException"
        ):
            locked = isinstance(error, PasswordError) or _is_encrypted(stage.path, kind)
            raise InputError("reading.password" if locked else "reading.damaged", file=name) from error
        raise


def _cleaned(rows: list[Row]) -> list[Row]:
    texts = _Texts()
    for row in rows:
        row[:] = [texts[cell] if type(cell) in _TEXTUAL else cell for cell in row]
    return rows


def _is_encrypted(path: Path, kind: str) -> bool:
    """A protected XLSX is wrapped in the container of an XLS, and a protected ODS says so in its manifest."""
    if kind == "ods":
        with zipfile.ZipFile(path) as archive:
            manifest = "META-INF/manifest.xml"
            return manifest in archive.namelist() and b"encryption-data" in archive.read(manifest)
    return kind == "xls" and "EncryptedPackage".encode("utf-16-le") in path.read_bytes()
