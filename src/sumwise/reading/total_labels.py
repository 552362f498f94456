"""What the wording of a cell says about its row being a total or an average."""

import re
from typing import Literal, NamedTuple

from sumwise.reading import words
from sumwise.reading.grid import Cell, Row
from sumwise.reading.numbers import narrowed

_HINT = re.compile(words.LABEL_HINT, re.IGNORECASE)
_DECORATION = re.compile(r"(?<=\w) ?\(.*\)|^[\W_]+|[\W_]+$|(?<=[\u3400-\u9fff]) +(?=[\u3400-\u9fff])")


class Label(NamedTuple):
    operation: Literal["sum", "average", "statistic"]
    # "Total" is exact, "East total" is likely, and "Total Energies" is only possible.
    strength: Literal["exact", "likely", "possible", "none"]

    @property
    def is_clear(self) -> bool:
        return self.strength in ("exact", "likely")


_LABELS = (
    (words.SUM_LABEL, Label("sum", "exact")),
    (words.AVERAGE_LABEL, Label("average", "exact")),
    (words.STATISTIC_LABEL, Label("statistic", "exact")),
    (words.SUM_ENDING, Label("sum", "likely")),
    (words.SUM_BEGINNING, Label("sum", "possible")),
    (words.AVERAGE_PART, Label("average", "possible")),
)


def label_of(cell: Cell) -> Label | None:
    if not isinstance(cell, str) or len(cell) > 80 or not _HINT.search(cell):
        return None
    text = _DECORATION.sub("", " ".join(narrowed(cell).split()))
    return next((label for pattern, label in _LABELS if pattern.fullmatch(text)), None)


def labels_in(cells: list[Cell]) -> dict[Cell, Label]:
    """The labels among a column's cells. "Total East" is a likely one below East, and so is "Q1" among months."""
    texts = {cell for cell in cells if type(cell) is str and cell}
    found: dict[Cell, Label] = {}
    for text in filter(_HINT.search, texts):
        if label := label_of(text):
            names_group = label == Label("sum", "possible") and text.partition(" ")[2] in texts
            found[text] = Label("sum", "likely") if names_group else label
    if longer := list(filter(words.SEVERAL_MONTHS.fullmatch, texts)):
        months = sum(map(bool, map(words.MONTH_LABEL.fullmatch, texts)))
        found |= dict.fromkeys(longer if months > 1 else (), Label("sum", "likely"))
    return found


def has_total_label(row: Row) -> bool:
    return any(label and label.is_clear for label in map(label_of, row))
