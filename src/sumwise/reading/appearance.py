"""What calamine does not tell about a sheet: number formats, hidden rows and columns, and merges in ODS."""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from sumwise.reading.grid import Grid, Position
from sumwise.reading.settings import MEGABYTE
from sumwise.schema import NumberStyle

_STYLED_ROWS = 100  # a column's style is taken from its first records
_ZEROS = re.compile(r"0{2,}(?:;.*)?")
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_CELL = rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d+)"'
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"')
_HIDDEN_COLUMNS = re.compile(rb'<(?:\w+:)?col (?=[^>]*\bhidden="(?:1|true)")(?=[^>]*\bmin="(\d+)")[^>]*\bmax="(\d+)"')
_UNCALCULATED = re.compile(_CELL + rb'(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')
_TABLE, _OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office"))


def appearance_of(path: Path, kind: str) -> Callable[[Grid], None]:
    """A function that completes the grid of any of this workbook's sheets."""
    readers = {"xlsx": _xlsx, "xls": _xls, "ods": _ods}
    return readers[kind](path) if kind in readers else lambda grid: None


def _style_of(code: str) -> NumberStyle:
    shown = re.sub(r"\[\$-[^\]]*\]|_.", "", code).replace("[$", "[")
    currency = next((sign for sign in "¥￥€£$" if sign in shown), "").replace("￥", "¥")
    return NumberStyle(currency, "%" in re.sub(r'"[^"]*"|\\.', "", shown))


def _apply_format(grid: Grid, position: Position, code: str) -> None:
    line, place = position
    if line >= len(grid.rows) or place >= len(grid.rows[line]):
        return
    cell = grid.rows[line][place]
    if not isinstance(cell, int | float):
        return
    if _ZEROS.fullmatch(code):
        if cell >= 0 and cell == int(cell):
            grid.rows[line][place] = str(int(cell)).zfill(len(code.partition(";")[0]))
    elif line < _STYLED_ROWS and (style := _style_of(code)) != NumberStyle():
        grid.styles[position] = style


def _position(letters: bytes, number: bytes) -> Position:
    column = 0
    for letter in letters:
        column = column * 26 + letter - ord("A") + 1
    return int(number) - 1, column - 1


def _xlsx(path: Path) -> Callable[[Grid], None]:
    def elements(archive: zipfile.ZipFile, part: str, query: str) -> list[ElementTree.Element]:
        try:
            return ElementTree.fromstring(archive.read(part)).findall(query)
        except (KeyError, ElementTree.ParseError):  # calamine has read the values, and is more forgiving
            return []

    with zipfile.ZipFile(path) as archive:
        targets = {e.get("Id"): e.get("Target", "") for e in elements(archive, "xl/_rels/workbook.xml.rels", "*")}
        parts = {
            sheet.get("name"): posixpath.normpath(posixpath.join("/xl", targets.get(value, ""))).lstrip("/")
            for sheet in elements(archive, "xl/workbook.xml", "{*}sheets/*")
            for key, value in sheet.items()
            if key.endswith("}id")
        }
        parts = {name: part for name, part in parts.items() if part in archive.namelist()}
        custom = elements(archive, "xl/styles.xml", "{*}numFmts/*")
        codes = _BUILT_IN_FORMATS | {e.get("numFmtId", ""): e.get("formatCode", "") for e in custom}
        formats = [codes.get(e.get("numFmtId", ""), "") for e in elements(archive, "xl/styles.xml", "{*}cellXfs/*")]

    def cells_in(wanted: Callable[[str], object]) -> re.Pattern[bytes] | None:
        numbers = "|".join(str(number) for number, code in enumerate(formats) if wanted(code))
        return re.compile(_CELL + rb'[^>]*? s="(' + numbers.encode() + rb')"') if numbers else None

    padded, styled = cells_in(_ZEROS.fullmatch), cells_in(lambda code: _style_of(code) != NumberStyle())

    def complete(grid: Grid) -> None:
        for number, chunk in enumerate(_chunks(path, parts[grid.sheet]) if grid.sheet in parts else ()):
            for pattern in filter(None, (padded, None if number else styled)):
                for letters, row, style in pattern.findall(chunk):
                    _apply_format(grid, _position(letters, row), formats[int(style)])
            if b'hidden="1"' in chunk or b'hidden="true"' in chunk:
                grid.hidden_rows.update(int(row) - 1 for row in _HIDDEN_ROW.findall(chunk))
                for first, last in _HIDDEN_COLUMNS.findall(chunk):
                    grid.hidden_columns.update(range(int(first) - 1, min(int(last), 16_384)))
            if b"<f" in chunk:
                grid.uncalculated.update(_position(*found) for found in _UNCALCULATED.findall(chunk))

    return complete


def _chunks(path: Path, part: str) -> Iterator[bytes]:
    """A sheet's XML in pieces that end with a row."""
    with zipfile.ZipFile(path) as archive, archive.open(part) as file:
        rest = b""
        while block := file.read(MEGABYTE):
            whole, end, after = block.rpartition(b"row>")
            yield rest + whole + end
            rest = after
        yield rest


def _xls(path: Path) -> Callable[[Grid], None]:
    import xlrd

    try:
        book = xlrd.open_workbook(path, formatting_info=True, logfile=io.StringIO(), ignore_workbook_corruption=True)
    except Exception:  # xlrd raises many kinds on files that calamine reads; their values do not depend on it
        return lambda grid: None
    formats = [
        book.format_map[xf.format_key].format_str or "" if xf.format_key in book.format_map else ""
        for xf in book.xf_list
    ]
    wanted = {n for n, code in enumerate(formats) if _ZEROS.fullmatch(code) or _style_of(code) != NumberStyle()}

    def complete(grid: Grid) -> None:
        if grid.sheet not in book.sheet_names():
            return
        sheet = book.sheet_by_name(grid.sheet)
        grid.hidden_rows = {line for line, row in sheet.rowinfo_map.items() if row.hidden}
        grid.hidden_columns = {place for place, column in sheet.colinfo_map.items() if column.hidden}
        for line in range(sheet.nrows if wanted else 0):
            for place, cell in enumerate(sheet.row(line)):
                if cell.xf_index in wanted:
                    _apply_format(grid, (line, place), formats[cell.xf_index])

    return complete


def _ods(path: Path) -> Callable[[Grid], None]:
    sheets: dict[str, tuple[Grid, dict[Position, str]]] = {}
    found, formats, line = Grid([]), dict[Position, str](), 0
    with zipfile.ZipFile(path) as archive, archive.open("content.xml") as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag == f"{_TABLE}table-row":
                lines = range(line, line + int(element.get(f"{_TABLE}number-rows-repeated", 1)))
                if any(len(cell) for cell in element):
                    _read_ods_row(element, lines, found, formats)
                line = lines.stop
                element.clear()
            elif element.tag == f"{_TABLE}table":
                sheets[element.get(f"{_TABLE}name", "")] = found, formats
                found, formats, line = Grid([]), {}, 0

    def complete(grid: Grid) -> None:
        found, formats = sheets.get(grid.sheet, (Grid([]), {}))
        grid.merges, grid.hidden_rows = found.merges, found.hidden_rows
        for position, code in formats.items():
            _apply_format(grid, position, code)

    return complete


def _read_ods_row(row: ElementTree.Element, lines: range, found: Grid, formats: dict[Position, str]) -> None:
    if row.get(f"{_TABLE}visibility", "visible") != "visible":
        found.hidden_rows.update(lines)
    place = 0
    for cell in row:
        down, across = (int(cell.get(f"{_TABLE}number-{way}-spanned", 1)) - 1 for way in ("rows", "columns"))
        if down or across:
            found.merges[lines.start, place] = (lines.start + down, place + across)
        places = range(place, place + int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
        kind, shown = cell.get(f"{_OFFICE}value-type"), "".join(cell.itertext())
        if kind in ("percentage", "currency") and lines.start < _STYLED_ROWS:
            formats[lines.start, place] = shown
        elif kind == "float" and re.fullmatch(r"0\d+", shown):
            formats.update({(line, column): "0" * len(shown) for line in lines for column in places})
        place = places.stop
