"""Tell total, subtotal and average rows from records, by their labels and by their arithmetic."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sumwise.reading import words
from sumwise.reading.cells import HAN, look_of, text_of
from sumwise.reading.grid import Cell, Notes, Row, examples, row_list
from sumwise.reading.numbers import narrowed, parse_number
from sumwise.reading.region import value_columns

_HINT = re.compile(words.LABEL_HINT, re.IGNORECASE)
_DECORATION = re.compile(r"(?<=\w) ?\(.*\)|^[\W_]+|[\W_]+$|(?<=[\u3400-\u9fff]) +(?=[\u3400-\u9fff])")
_STARTS_TRIED = 60


class Label(NamedTuple):
    operation: Literal["sum", "average", "statistic"]
    # "Total" is exact, "East total" is likely, and "Total Energies" is only possible.
    strength: Literal["exact", "likely", "possible", "none"]


_LABELS = (
    (words.SUM_LABEL, Label("sum", "exact")),
    (words.AVERAGE_LABEL, Label("average", "exact")),
    (words.STATISTIC_LABEL, Label("statistic", "exact")),
    (words.SUM_ENDING, Label("sum", "likely")),
    (words.SUM_BEGINNING, Label("sum", "possible")),
    (words.AVERAGE_PART, Label("average", "possible")),
)
_UNLABELLED = Label("sum", "none")


def label_of(cell: Cell) -> Label | None:
    if not isinstance(cell, str) or len(cell) > 80 or not _HINT.search(cell):
        return None
    text = _DECORATION.sub("", " ".join(narrowed(cell).split()))
    return next((label for pattern, label in _LABELS if pattern.fullmatch(text)), None)


def has_total_label(row: Row) -> bool:
    return any(label and label.strength != "possible" for label in map(label_of, row))


@dataclass
class _Candidate:
    index: int
    label: Label
    column: int
    text: str
    # "bare" lacks the names and dates that records have, and "full" has them. "plain": records have none to lack.
    shape: Literal["bare", "plain", "full"]
    confirmed: bool = False


class _Running(NamedTuple):
    sums: list[float]
    counts: list[int]


def find_totals(rows: list[Row], lines: list[int], notes: Notes, *, complete: bool = True) -> set[int]:
    """The indexes of the rows to leave out. Rows that are not `complete` are the two ends of a longer table."""
    if len(rows) < 2:
        return set()
    table = _Table(rows)
    candidates = table.candidates()
    if any(c.label.strength != "none" or c.shape != "full" for c in candidates):
        table.confirm(candidates, backwards=False)
        if not all(c.confirmed for c in candidates):
            table.confirm(candidates, backwards=True)
    _share_verdicts(candidates)
    removed = {c.index for c in candidates if c.confirmed}
    unconfirmed, suspected = [], []
    for candidate in candidates:
        if not candidate.confirmed:
            verdict = _judge_by_wording(candidate, table, removed)
            if verdict == "total":
                removed.add(candidate.index)
                if complete and candidate.label.operation == "sum" and table.numbers_in(candidate.index):
                    unconfirmed.append(candidate)
            elif verdict == "unsure":
                suspected.append(candidate)
    for candidate in candidates:
        if candidate.index in removed:
            notes.remove("total", lines[candidate.index], candidate.text)
    suspected += table.coincidences
    # A total that does not add up may be stale, or there may be subtotals among the rows that nothing marks.
    doubled = any(table.is_doubled(c.index, removed) for c in unconfirmed[-1:])
    for key, found, tell in (
        ("total_differs", unconfirmed, notes.doubt if doubled else notes.warn),
        ("maybe_total", [c for c in suspected if c.index not in removed], notes.doubt),
    ):
        if found:
            tell(key, rows=row_list(lines[c.index] for c in found), texts=examples(c.text for c in found))
    return removed


def _share_verdicts(candidates: list[_Candidate]) -> None:
    """A label that comes again and again is a subtotal every time, or an ordinary value every time."""
    labelled = [c for c in candidates if c.label.strength != "none" and c.shape != "bare"]
    seen = Counter((c.column, c.text) for c in labelled)
    confirmed = Counter((c.column, c.text) for c in labelled if c.confirmed)
    for candidate in labelled:
        key = (candidate.column, candidate.text)
        if seen[key] > 2:
            candidate.confirmed = confirmed[key] * 2 > seen[key]


def _judge_by_wording(
    candidate: _Candidate, table: "_Table", removed: set[int]
) -> Literal["total", "record", "unsure"]:
    (operation, strength), shape = candidate.label, candidate.shape
    last = len(table.rows) - 1
    at_end = last - candidate.index < 6 and all(
        i in removed or i in table.labelled for i in range(candidate.index + 1, last + 1)
    )
    beside_total = at_end and bool({candidate.index - 1, candidate.index + 1} & removed)
    if strength == "none":
        return "record"
    if strength == "possible":
        return "record" if shape != "bare" else "total" if beside_total and operation == "average" else "unsure"
    if operation != "sum":
        if shape == "full":
            return "record"
        if beside_total or (shape == "bare" and operation == "average"):
            return "total"
        return (
            "unsure"
            if at_end and table.is_unique(candidate) and (operation == "average" or shape == "bare")
            else "record"
        )
    if shape == "bare":
        return "total"
    if shape == "full":
        return "unsure" if strength == "exact" and at_end and table.is_unique(candidate) else "record"
    if strength == "exact" and (HAN.search(candidate.text) or (at_end and table.is_unique(candidate))):
        return "total"
    return "unsure" if table.numeric and (strength == "exact" or at_end) else "record"


class _Table:
    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        sample = rows[:: len(rows) // 200 + 1]
        self.numeric = [column for column, look in value_columns(sample).items() if look == "number"]
        self.decimals = {column: _decimal_mark([row[column] for row in sample]) for column in self.numeric}
        self.labelled: dict[int, tuple[int, Label]] = {}
        for column in reversed(range(len(rows[0]))):
            cells = [row[column] for row in rows]
            if labels := {cell: label for cell in set(cells) if type(cell) is str and (label := label_of(cell))}:
                for index, cell in enumerate(cells):
                    if cell in labels and (labels[cell].strength != "possible" or index not in self.labelled):
                        self.labelled[index] = (column, labels[cell])
        records = [row for row in sample if not has_total_label(row)] or sample
        # The names, codes and dates that nearly every record has. A serial number in front is one of them.
        self.descriptive = [
            column
            for column in range(len(rows[0]))
            if (column not in self.numeric or column == 0)
            and sum(look_of(row[column]) != "blank" for row in records) >= min(0.8 * len(records), len(records) - 1) > 0
        ]
        self.coincidences: list[_Candidate] = []

    def candidates(self) -> list[_Candidate]:
        found = {
            index: _Candidate(index, label, column, text_of(self.rows[index][column]), self._shape(index, column))
            for index, (column, label) in self.labelled.items()
        }
        if self.numeric and self.descriptive:
            first = self.descriptive[0]
            nameless = [index for index, row in enumerate(self.rows) if row[first] == ""]
            for index in {0, len(self.rows) - 1, *nameless} - set(found):
                text = text_of(self.rows[index][first])
                shape = self._shape(index, first) if text else "bare" if self._shape(index, first) != "full" else "full"
                if shape != "full" and not (text and look_of(text) != "text"):
                    label = Label("sum", "possible") if words.WHOLE_LABEL.fullmatch(text) else _UNLABELLED
                    found[index] = _Candidate(index, label, first, text, shape)
        return [found[index] for index in sorted(found)]

    def _shape(self, index: int, label_column: int) -> Literal["bare", "plain", "full"]:
        row = self.rows[index]
        others = [column for column in self.descriptive if column != label_column]
        lacking = [
            c
            for c in others
            if look_of(row[c]) == "blank"
            or (row[c] == row[label_column] != "")
            or (row[c] != row[label_column] and has_total_label([row[c]]))
        ]
        # The group that a subtotal belongs to stands to its left, so only the columns to its right must be blank.
        after = [column for column in others if column > label_column]
        if lacking and len(lacking) * 2 >= len(after):
            return "bare"
        if label_column in self.numeric or (label_column not in self.descriptive and lacking):
            return "bare" if label_column <= min(self.descriptive, default=0) or lacking else "full"
        leads = label_column <= max(self.numeric, default=len(row))
        return (
            "plain"
            if not after and leads and label_column in self.descriptive and len(others) < 2
            else "full"
            if others
            else "plain"
        )

    def is_unique(self, candidate: _Candidate) -> bool:
        return sum(row[candidate.column] == candidate.text for row in self.rows) == 1

    def numbers_in(self, index: int) -> list[tuple[int, float]]:
        """The row's numbers, each with its position among the numeric columns."""
        found = []
        row = self.rows[index]
        for place, column in enumerate(self.numeric):
            cell = row[column]
            if isinstance(cell, str):
                if cell and (number := parse_number(cell, self.decimals[column])):
                    found.append((place, float(number.value)))
            elif isinstance(cell, float | int):
                found.append((place, float(cell)))
        return found

    def is_doubled(self, index: int, removed: set[int]) -> bool:
        """Whether the rows add up to clearly more than this total of theirs."""
        sums = [0.0] * len(self.numeric)
        for other in range(len(self.rows)):
            if other not in removed:
                for place, number in self.numbers_in(other):
                    sums[place] += number
        return any(total > 0 and 1.5 <= sums[place] / total <= 3.01 for place, total in self.numbers_in(index))

    def confirm(self, candidates: list[_Candidate], backwards: bool) -> None:
        """Hold each candidate against the rows since the top or an earlier total (or, backwards, those under it)."""
        by_index = {candidate.index: candidate for candidate in candidates}
        now = _Running([0.0] * len(self.numeric), [0] * len(self.numeric))
        starts = [_Running(now.sums[:], now.counts[:])]
        for index in reversed(range(len(self.rows))) if backwards else range(len(self.rows)):
            numbers = self.numbers_in(index)
            if candidate := by_index.get(index):
                tried = [*starts[: -_STARTS_TRIED - 1 : -1], starts[0]]
                if not candidate.confirmed:
                    candidate.confirmed = any(self._adds_up(candidate, numbers, start, now) for start in tried)
                if (
                    candidate.confirmed
                    or (candidate.label.strength in ("exact", "likely") and candidate.shape == "bare")
                    or (candidate.label == Label("sum", "exact") and candidate.shape == "plain")
                ):
                    starts.append(_Running(now.sums[:], now.counts[:]))
                    continue
            for place, number in numbers:
                now.sums[place] += number
                now.counts[place] += 1

    def _adds_up(self, candidate: _Candidate, numbers: list[tuple[int, float]], start: _Running, now: _Running) -> bool:
        (operation, strength), shape = candidate.label, candidate.shape
        matched, rows, largest = 0, 0, 0.0
        figures = [(place, number) for place, number in numbers if number]
        for place, number in figures:
            total, count = now.sums[place] - start.sums[place], now.counts[place] - start.counts[place]
            if (
                count
                and operation != "statistic"
                and _agrees(number, total, count, operation, rounded=strength in ("exact", "likely"))
            ):
                matched, rows, largest = (
                    matched + 1,
                    max(rows, count),
                    max(largest, abs(number) * (1 if number.is_integer() else 100)),
                )
        if not matched:
            return False
        if strength in ("exact", "likely") and shape != "full":
            return (
                shape == "bare"
                or operation == "sum"
                or (rows >= 2 and (matched > 1 or largest >= 100 or candidate.index >= len(self.rows) - 3))
            )
        most = matched * 2 >= len(figures)
        if strength != "none":
            return (
                most
                and rows >= 2
                and (
                    shape == "bare"
                    or (operation == "sum" and (matched > 1 or largest >= 30 or strength == "exact"))
                    or largest >= 1000
                )
            )
        if shape == "bare":
            return (
                most
                and rows >= 2
                and (matched > 1 or largest >= 100 or (rows >= 3 and candidate.index == len(self.rows) - 1))
            )
        if most and rows >= 3 and matched > 1 and largest >= 30:
            return True
        if most and rows >= 3 and largest >= 200 and candidate not in self.coincidences:
            self.coincidences.append(candidate)
        return False


def _agrees(number: float, total: float, count: int, operation: str, rounded: bool) -> bool:
    """Shown figures are rounded, so a labelled total may miss the sum of the others by a little."""
    unit = 10.0 ** -len(f"{number:.6f}".rstrip("0").partition(".")[2])
    if operation == "average":
        return abs(number - total / count) <= min(0.51 * unit, 0.02 * abs(number))
    slack = min(0.5 * unit * (count + 1), 0.002 * abs(number)) if rounded else 0
    return abs(number - total) <= slack + 1e-9 * abs(number)


def _decimal_mark(cells: list[Cell]) -> str:
    texts = [cell for cell in cells if isinstance(cell, str)]
    return max(".,", key=lambda mark: sum(parse_number(text, mark) is not None for text in texts))
