"""A rectangle of a grid without its empty rows and columns, and what its rows say about one another."""

import re
from dataclasses import dataclass
from itertools import pairwise

from sumwise.reading.cells import Look, count_filled, is_value, look_of, text_of
from sumwise.reading.grid import Cell, Grid, Row

_YEAR = re.compile(r"(?:19|20)\d\d")
_WINDOW = 40


@dataclass
class Region:
    """Rows and columns are addressed by their index here; `lines` and `columns` give their place in the grid."""

    grid: Grid
    lines: list[int]
    columns: list[int]
    rows: list[Row]

    @classmethod
    def of(cls, grid: Grid, lines: range | list[int], columns: range | list[int]) -> "Region":
        used = [column for column in columns if any(grid.rows[line][column] != "" for line in lines)]
        rows = [grid.rows[line] for line in lines]
        if rows and len(used) < len(rows[0]):
            rows = [[row[column] for column in used] for row in rows]
        kept = [index for index, row in enumerate(rows) if row.count("") < len(used)]
        return cls(grid, [lines[index] for index in kept], used, [rows[index] for index in kept])

    def gap_before(self, index: int) -> bool:
        return index > 0 and self.lines[index] - self.lines[index - 1] > 1

    def span(self, index: int, column: int) -> tuple[int, int]:
        """How many further rows and columns the cell is merged over."""
        line, place = self.lines[index], self.columns[column]
        bottom, right = self.grid.merges.get((line, place), (line, place))
        return bottom - line, sum(other <= right for other in self.columns[column + 1 : column + 1 + right - place])

    def is_banner(self, index: int) -> bool:
        """Whether the row is one cell merged across other columns."""
        row = self.rows[index]
        return count_filled(row) == 1 and self.span(index, first_filled(row))[1] > 0

    def below(self, index: int) -> list[Row]:
        """The next rows, as far as they seem to belong to one table."""
        rows: list[Row] = []
        for other in range(index + 1, min(index + 1 + _WINDOW, len(self.rows))):
            row = self.rows[other]
            apart = self.gap_before(other) or count_filled(row) == 1
            if len(rows) >= 2 and apart and not any(map(is_value, row)) and any(map(is_value, rows[-1])):
                break
            if len(rows) >= 2 and self.gap_before(other) and count_filled(row) == 1:
                break
            rows.append(row)
        return rows

    def votes(self, index: int) -> tuple[int, int]:
        """In how many of the number and date columns below it the row is like a header, and in how many like data."""
        row, below = self.rows[index], self.below(index)
        as_header = as_data = 0
        counting = _counts_up([cell for cell in row if look_of(cell) == "number"])
        for column, look in value_columns(below).items():
            own = look_of(row[column])
            if own == "blank":
                continue
            in_series = counting and not _same_habit(row[column], below, column)
            lone_year = is_year(row[column]) and not any(_is_near_year(other[column]) for other in below)
            if own != look or (own == "number" and (in_series or lone_year)):
                as_header += 1
            else:
                as_data += 1
        return as_header, as_data


def first_filled(row: Row) -> int:
    return next(column for column, cell in enumerate(row) if cell != "")


def value_columns(rows: list[Row]) -> dict[int, Look]:
    """The columns that hold mostly numbers or mostly dates."""
    found: dict[int, Look] = {}
    records = [row for row in rows if any(map(is_value, row))]
    if len(records) * 3 < len(rows):
        return found
    for column, cells in enumerate(zip(*records, strict=True)):
        looks = [look for look in map(look_of, cells) if look != "blank"]
        for look in ("number", "date"):
            if looks and looks.count(look) >= 0.6 * len(looks):
                found[column] = look
    return found


def is_year(cell: Cell) -> bool:
    return bool(_YEAR.fullmatch(text_of(cell)))


def _is_near_year(cell: Cell) -> bool:
    text = text_of(cell)
    return len(text) == 4 and text.isdecimal() and 1700 < int(text) < 2200


def _counts_up(cells: list[Cell]) -> bool:
    """Whether the numbers run like the years, months or days of a header."""
    texts = [text_of(cell) for cell in cells]
    if len(texts) < 2 or not all(text.isdecimal() and len(text) <= 8 for text in texts):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(texts)}
    if all(map(is_year, cells)):
        return steps != {0}
    return len(texts) >= 3 and steps <= {1, 89}  # 89 leads from 202312 to 202401


def _same_habit(cell: Cell, below: list[Row], column: int) -> bool:
    """Whether a column of years merely goes on below the cell."""
    return is_year(cell) and all(_is_near_year(row[column]) for row in below if look_of(row[column]) == "number")
