"""Writes a table of any length as CSV or XLSX, keeping text as text."""

import csv
import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from sumwise.errors import InputError, LimitError, StorageError
from sumwise.plan import Table, json_value
from sumwise.schema import NumberStyle

SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384
CELL_CHARACTERS = 32_767
_EXACT_IN_EXCEL = 10**15
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_table(
    source: Table | Path, destination: Path, styles: Sequence[NumberStyle] = (), headings: Sequence[str] = ()
) -> None:
    """Write a result, or a Parquet file, in the format of `destination`'s suffix. A failure leaves no partial file."""
    suffix = destination.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise InputError("report.unknown_format", name=suffix, names=[".csv", ".xlsx"])
    if isinstance(source, Table):
        columns, rows, styles = source.columns, _table_rows(source), styles or source.styles
    else:
        columns, rows = _parquet_rows(source)
    columns = list(headings) or columns
    partial = destination.with_name(f".{destination.name}.partial")
    try:
        try:
            if suffix == ".csv":
                _write_csv(columns, rows, partial)
            else:
                _write_xlsx(columns, rows, styles, partial)
            partial.replace(destination)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError("report.cannot_write", path=str(destination), reason=error.strerror) from error


def _table_rows(table: Table) -> Iterator[Sequence[Any]]:
    dates = {index for index, kind in enumerate(table.kinds) if kind == "date"}
    for row in table.rows:
        yield [_moment(cell) if index in dates and isinstance(cell, str) else cell for index, cell in enumerate(row)]


def _moment(cell: str) -> date | str:
    try:
        return date.fromisoformat(cell) if len(cell) == 10 else datetime.fromisoformat(cell)
    except ValueError:  # a database's "infinity", or a time of day
        return cell


def _parquet_rows(path: Path) -> tuple[list[str], Iterator[Sequence[Any]]]:
    import pyarrow.parquet as pq

    def rows() -> Iterator[Sequence[Any]]:
        with pq.ParquetFile(path) as file:
            for batch in file.iter_batches(batch_size=8192):
                yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    return list(pq.read_schema(path).names), rows()


def _write_csv(columns: list[str], rows: Iterable[Sequence[Any]], path: Path) -> None:
    # Without the byte order mark, Excel reads Chinese as mojibake.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_csv_cell, columns))
        writer.writerows(map(_csv_cell, row) for row in rows)


def _csv_cell(cell: Any) -> Any:
    if isinstance(cell, str):
        return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) or cell[:1] in ("\t", "\r") else cell
    if isinstance(cell, datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    return cell if isinstance(cell, Decimal) else json_value(cell)


def _write_xlsx(columns: list[str], rows: Iterable[Sequence[Any]], styles: Sequence[NumberStyle], path: Path) -> None:
    import xlsxwriter

    if len(columns) > SHEET_COLUMNS:
        raise LimitError("report.too_wide_for_excel", limit=SHEET_COLUMNS)
    with path.open("wb") as file, xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        heading = book.add_format({"bold": True, "bottom": 1})
        day, moment = (book.add_format({"num_format": form}) for form in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"))
        formats = {index: book.add_format({"num_format": _number_format(style)}) for index, style in enumerate(styles)}

        def new_sheet() -> Any:
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            for index, name in enumerate(columns):
                sheet.set_column(index, index, min(40, max(14, len(name.encode()) + 2)))
                _write_text(sheet, 0, index, name, heading)
            return sheet

        sheet, line = new_sheet(), 0
        for row in rows:
            line += 1
            if line == SHEET_ROWS:
                sheet, line = new_sheet(), 1
            for index, cell in enumerate(row):
                if cell is None or (isinstance(cell, float) and not math.isfinite(cell)):
                    continue
                if isinstance(cell, bool):
                    sheet.write_boolean(line, index, cell)
                elif isinstance(cell, float) or (
                    isinstance(cell, int | Decimal) and abs(float(cell)) < _EXACT_IN_EXCEL
                ):
                    sheet.write_number(line, index, float(cell), formats.get(index))
                elif isinstance(cell, datetime) and cell.year > 1900:
                    form = day if cell.time() == datetime.min.time() else moment
                    sheet.write_datetime(line, index, cell.replace(tzinfo=None), form)
                elif isinstance(cell, date) and cell.year > 1900:
                    sheet.write_datetime(line, index, cell, day)
                elif len(words := str(json_value(cell))) > CELL_CHARACTERS:
                    raise LimitError("report.too_long_for_excel", column=columns[index], limit=CELL_CHARACTERS)
                else:
                    _write_text(sheet, line, index, words)


def _write_text(sheet: Any, line: int, index: int, words: str, form: Any = None) -> None:
    # XlsxWriter takes a string in <r>…</r> for rich-text XML of its own and copies it unescaped.
    if words.startswith("<r>") and words.endswith("</r>"):
        sheet.write_rich_string(line, index, words[0], words[1], words[2:])
    else:
        sheet.write_string(line, index, words, form)


def _number_format(style: NumberStyle) -> str:
    currency = style.currency.replace('"', "")
    return "0.0%" if style.percent else f'"{currency}"#,##0.00' if currency else "General"
