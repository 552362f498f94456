"""A sheet or text file as rows of cells, and the notes that are taken while reading it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Any

from sumwise.errors import LimitError
from sumwise.messages import Message
from sumwise.reading.settings import ReadingSettings
from sumwise.schema import NumberStyle

Cell = str | int | float | bool | date | datetime | time | timedelta  # a blank is ""
Row = list[Cell]
Position = tuple[int, int]  # row and column, counted from 0

PADDING = " \t\r\n\v\f\u00a0\u2002\u2003\u2009\u202f\u3000\u200b\u200e\u200f\u202a\u202c\u202d\ufeff"
_ROWS_LISTED = 8


@dataclass
class Grid:
    rows: list[Row]  # all of one width, with text trimmed
    sheet: str = ""
    separator: str = ""
    merges: dict[Position, Position] = field(default_factory=dict)  # first cell: last cell
    lengths: list[int] = field(default_factory=list)  # of a text file's rows before they were padded
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    uncalculated: set[Position] = field(default_factory=set)  # formulas saved without a result
    styles: dict[Position, NumberStyle] = field(default_factory=dict)  # from the number formats near the top
    cut_off: bool = False  # the text ends in the middle of a line


@dataclass
class Notes:
    """What the user is told about one table."""

    removed: dict[str, list[tuple[int, str]]] = field(default_factory=dict)  # reason: rows and their texts
    warnings: list[Message] = field(default_factory=list)
    doubtful: bool = False

    def remove(self, reason: str, line: int, text: str = "") -> None:
        self.removed.setdefault(reason, []).append((line, text))

    def warn(self, key: str, /, **values: Any) -> None:
        self.warnings.append(Message(f"reading.{key}", values))

    def doubt(self, key: str, /, **values: Any) -> None:
        self.warn(key, **values)
        self.doubtful = True

    def add(self, other: "Notes") -> None:
        self.warnings += other.warnings
        self.doubtful |= other.doubtful

    def removals(self) -> tuple[Message, ...]:
        return tuple(
            Message(
                f"reading.removed_{reason}",
                {"rows": row_list(line for line, _ in rows), "texts": examples(text for _, text in sorted(rows))},
            )
            for reason, rows in sorted(self.removed.items(), key=lambda item: min(item[1]))
        )


def row_list(lines: Iterable[int]) -> list[str]:
    """Row numbers as the user sees them."""
    ordered = sorted(set(lines))
    more = [f"… ({len(ordered)})"] if len(ordered) > _ROWS_LISTED else []
    return [str(line + 1) for line in ordered[:_ROWS_LISTED]] + more


def examples(values: Iterable[object], most: int = 3) -> list[str]:
    found: dict[str, None] = {}
    for value in values:
        text = " ".join(str(value).split())
        found[f"“{text[:60]}{'…' * (len(text) > 60)}”"] = None
        if len(found) == most:
            break
    return list(found)


def squared(rows: list[Row], limits: ReadingSettings) -> list[Row]:
    """The same rows, padded with blanks to the last column that holds anything."""
    width = 0
    for row in rows:
        if len(row) > width and row[width:].count("") < len(row) - width:
            width = next(i for i in range(len(row), 0, -1) if row[i - 1] != "")
    check_size(len(rows), width, limits)
    for row in rows:
        if len(row) != width:
            row[width:] = []
            row.extend([""] * (width - len(row)))
    return rows


def check_size(height: int, width: int, limits: ReadingSettings) -> None:
    if width > limits.max_columns:
        raise LimitError("reading.too_many_columns", limit=limits.max_columns)
    if height * width > limits.max_sheet_cells:
        raise LimitError("reading.too_many_cells", limit=limits.max_sheet_cells)
