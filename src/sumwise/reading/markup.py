"""The "Excel" exports of business systems that are really HTML tables or Excel 2003 XML."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from xml.etree import ElementTree

from sumwise.errors import InputError
from sumwise.reading.delimited import clean_cell
from sumwise.reading.grid import Grid, Position, Row, check_size, squared
from sumwise.reading.settings import ReadingSettings

_SPREADSHEET = "{urn:schemas-microsoft-com:office:spreadsheet}"


@dataclass
class _Builder:
    """Places cells that may span rows and columns."""

    limits: ReadingSettings
    rows: list[Row] = field(default_factory=list)
    merges: dict[Position, Position] = field(default_factory=dict)
    covered_until: dict[int, int] = field(default_factory=dict)  # column: the last row of a span from above
    text: list[str] | None = None  # of the open HTML cell

    def add_row(self, line: int = 0) -> None:
        check_size(line, 1, self.limits)
        self.rows += [[] for _ in range(max(1, line - len(self.rows)))]

    def add_cell(self, text: str, down: int, across: int, column: int = 0) -> None:
        line, row = len(self.rows) - 1, self.rows[-1]
        place = max(len(row), column - 1)
        while self.covered_until.get(place, -1) >= line:
            place += 1
        check_size(line + 1, place + across + 1, self.limits)
        row += [*[""] * (place - len(row)), clean_cell(text), *[""] * across]
        if down or across:
            self.merges[line, place] = (line + down, place + across)
            self.covered_until.update(dict.fromkeys(range(place, place + across + 1), line + down))

    def grid(self, sheet: str) -> Grid:
        return Grid(squared(self.rows, self.limits), sheet, merges=self.merges)


def _count(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 9 else default


class _HtmlTables(HTMLParser):
    def __init__(self, limits: ReadingSettings) -> None:
        super().__init__()
        self.limits = limits
        self.tables: list[_Builder] = []
        self.open: list[_Builder] = []
        self.spans = (0, 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self._close_cell()
            self.open.append(_Builder(self.limits))
            self.tables.append(self.open[-1])
        elif self.open and tag in ("tr", "td", "th", "caption"):
            self._close_cell()
            if tag in ("tr", "caption") or not self.open[-1].rows:
                self.open[-1].add_row()
            if tag != "tr":
                down, across = (max(_count(dict(attrs).get(key), 1) - 1, 0) for key in ("rowspan", "colspan"))
                self.open[-1].text, self.spans = [], (down, across)
        elif tag in ("br", "p") and self.open and self.open[-1].text is not None:
            self.open[-1].text.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "caption", "table"):
            self._close_cell()
        if tag == "table" and self.open:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        if self.open and self.open[-1].text is not None and not self.cdata_elem:
            self.open[-1].text.append(re.sub(r"[ \t\r\n]+", " ", data))

    def _close_cell(self) -> None:
        if self.open and (text := self.open[-1].text) is not None:
            self.open[-1].add_cell("".join(text), *self.spans)
            self.open[-1].text = None


def html_grids(text: str, file: str, limits: ReadingSettings) -> list[Grid]:
    parser = _HtmlTables(limits)
    parser.feed(text)
    parser.close()
    if parser.open:
        raise InputError("reading.truncated", file=file)
    return [table.grid(f"table{number}") for number, table in enumerate(parser.tables, 1)]


def xml_grids(text: str, file: str, limits: ReadingSettings) -> list[Grid]:
    try:
        book = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError:
        raise InputError("reading.damaged", file=file) from None
    grids = []
    for sheet in book.iter(f"{_SPREADSHEET}Worksheet"):
        builder = _Builder(limits)
        for row in sheet.iter(f"{_SPREADSHEET}Row"):
            builder.add_row(_count(row.get(f"{_SPREADSHEET}Index"), 0))
            for cell in row.findall(f"{_SPREADSHEET}Cell"):
                value = "".join(text for data in cell.findall(f"{_SPREADSHEET}Data") for text in data.itertext())
                keys = ("MergeDown", "MergeAcross", "Index")
                builder.add_cell(value, *(_count(cell.get(_SPREADSHEET + key), 0) for key in keys))
        grids.append(builder.grid(sheet.get(f"{_SPREADSHEET}Name", "Sheet")))
    return grids
