"""Hold the rows that may be totals against the arithmetic of the rows around them."""

from collections import deque
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sumwise.reading.cells import look_of
from sumwise.reading.grid import Cell, Row
from sumwise.reading.numbers import parse_number
from sumwise.reading.total_labels import Label

Figures = list[tuple[int, float]]  # a row's numbers, each with its position among the numeric columns

_STARTS_TRIED = 60
_GROUPS_TRIED = 3


@dataclass
class Candidate:
    index: int
    label: Label
    column: int
    text: str
    # "bare" lacks the names and dates that records have, and "full" has them. "plain": records have none to lack.
    shape: Literal["bare", "plain", "full"]
    confirmed: bool = False
    grand: bool = False  # it adds up every record above it
    coincides: bool = False  # the sums fit, but nothing else says that it is a total


class _Running(NamedTuple):
    sums: list[float]
    counts: list[int]


class Arithmetic:
    def __init__(self, rows: list[Row], numeric: list[int], sample: list[Row]) -> None:
        self._rows, self._numeric = rows, numeric
        self._decimals = {column: _decimal_mark([row[column] for row in sample]) for column in numeric}
        self._has_unlabelled = False

    def figures(self, index: int) -> Figures:
        found = []
        row = self._rows[index]
        for place, column in enumerate(self._numeric):
            cell = row[column]
            if isinstance(cell, str):
                if cell and (number := parse_number(cell, self._decimals[column])):
                    found.append((place, float(number.value)))
            elif isinstance(cell, float | int):
                found.append((place, float(cell)))
        return found

    def _sums(self, removed: set[int]) -> list[float]:
        sums = [0.0] * len(self._numeric)
        for other in range(len(self._rows)):
            if other not in removed:
                for place, number in self.figures(other):
                    sums[place] += number
        return sums

    def is_part_of(self, candidate: Candidate, total: Candidate) -> bool:
        """Whether the row's figures went into a total that adds up every record."""
        summed = {place for place, number in self.figures(total.index) if number}
        has_share = any(number and place in summed for place, number in self.figures(candidate.index))
        return has_share and not _is_total_by_wording(candidate)

    def surplus_rows(self, index: int, removed: set[int]) -> list[int]:
        """The row without which this total would add up, if there is one."""
        sums = self._sums(removed)
        surplus = {place: sums[place] - total for place, total in self.figures(index)}
        for other in reversed(range(len(self._rows))):
            fits = [abs(surplus[p] - n) <= 1e-6 * abs(n) for p, n in self.figures(other) if n and p in surplus]
            if other not in removed and fits and sum(fits) * 2 > len(fits):
                return [other]
        return []

    def is_doubled(self, index: int, removed: set[int]) -> bool:
        """Whether the rows add up to clearly more than this total of theirs."""
        sums = self._sums(removed)
        return any(total > 0 and 1.5 <= sums[place] / total <= 3.01 for place, total in self.figures(index))

    def confirm(self, candidates: list[Candidate], groups: set[int]) -> None:
        """`groups` are the rows that open a group: under a gap or a heading, or with a new label in front."""
        self._scan(candidates, groups, backwards=False)
        if self._has_unlabelled and not all(candidate.confirmed for candidate in candidates):
            self._scan(candidates, groups, backwards=False)
        if any(
            not c.confirmed and (c.label.strength != "none" or c.shape == "bare" or not c.index) for c in candidates
        ):
            self._scan(candidates, {index - 1 for index in groups}, backwards=True)

    def _scan(self, candidates: list[Candidate], groups: set[int], backwards: bool) -> None:
        """Hold each candidate against the rows since the top, an earlier total or a group's first row."""
        by_index = {candidate.index: candidate for candidate in candidates}
        now = _Running([0.0] * len(self._numeric), [0] * len(self._numeric))
        top = _Running(now.sums[:], now.counts[:])
        totals: deque[_Running] = deque(maxlen=_STARTS_TRIED)
        openings: deque[_Running] = deque(maxlen=_GROUPS_TRIED)
        for index in reversed(range(len(self._rows))) if backwards else range(len(self._rows)):
            figures = self.figures(index)
            if candidate := by_index.get(index):
                if not candidate.confirmed:
                    starts = [
                        top,
                        *totals,
                        *(openings if candidate.label.is_clear or candidate.shape == "bare" else ()),
                    ]
                    fitting = next((s for s in starts if self._adds_up(candidate, figures, s, now)), None)
                    candidate.confirmed, candidate.grand = fitting is not None, fitting is top and not backwards
                    self._has_unlabelled |= candidate.confirmed and candidate.label.strength == "none"
                if candidate.confirmed or _is_total_by_wording(candidate):
                    totals.appendleft(_Running(now.sums[:], now.counts[:]))
                    continue
            if index in groups:
                openings.appendleft(_Running(now.sums[:], now.counts[:]))
            for place, number in figures:
                now.sums[place] += number
                now.counts[place] += 1

    def _adds_up(self, candidate: Candidate, figures: Figures, start: _Running, now: _Running) -> bool:
        """The less its wording and shape say, the less likely a match by chance has to be."""
        label, shape = candidate.label, candidate.shape
        matched, rows, largest = 0, 0, 0.0
        figures = [(place, number) for place, number in figures if number]
        for place, number in figures:
            total, count = now.sums[place] - start.sums[place], now.counts[place] - start.counts[place]
            if count and _agrees(number, total, count, label):
                matched, rows = matched + 1, max(rows, count)
                largest = max(largest, abs(number) * (1 if number.is_integer() else 100))
        if not matched:
            return False
        if label.is_clear and shape != "full":
            at_end = candidate.index >= len(self._rows) - 3
            return (
                shape == "bare" or label.operation == "sum" or (rows > 1 and (matched > 1 or largest >= 100 or at_end))
            )
        if matched * 2 < len(figures):
            return False
        if shape == "bare" and label.strength != "none":
            return rows > 1 or matched > 1 or largest >= 30
        if shape == "full" and label.strength == "possible" and matched == 1:
            candidate.coincides |= rows > 1 and largest >= 30
            return False
        if label.strength != "none":
            is_sum = label.operation == "sum" and (largest >= 30 or label.strength == "exact")
            return rows > 1 and (is_sum or matched > 1 or largest >= 1000)
        if shape == "bare":
            is_last = candidate.index == len(self._rows) - 1
            return self._has_unlabelled or (rows > 1 and (matched > 1 or largest >= 100 or (rows > 2 and is_last)))
        if rows > 2 and matched > 1 and largest >= 30:
            return True
        candidate.coincides |= rows > 2 and (largest >= 200 or matched > 1)
        return False


def _is_total_by_wording(candidate: Candidate) -> bool:
    return (candidate.label.is_clear and candidate.shape == "bare") or (
        candidate.label == Label("sum", "exact") and candidate.shape == "plain"
    )


def _agrees(number: float, total: float, count: int, label: Label) -> bool:
    """Shown figures are rounded, so a labelled total may miss the sum of the others by a little."""
    if label.operation == "statistic":
        return False
    unit = 10.0 ** -len(f"{number:.6f}".rstrip("0").partition(".")[2])
    if label.operation == "average":
        return abs(number - total / count) <= min(0.51 * unit, 0.02 * abs(number))
    slack = min(0.5 * unit * (count + 1), 0.002 * abs(number)) if label.is_clear else 0
    return abs(number - total) <= slack + 1e-9 * abs(number)


def _decimal_mark(cells: list[Cell]) -> str:
    texts = [cell for cell in cells if isinstance(cell, str) and look_of(cell) == "number"]
    return max(".,", key=lambda mark: sum(parse_number(text, mark) is not None for text in texts))
