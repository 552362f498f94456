"""Tell total, subtotal and average rows from records, by their labels, their shape and their arithmetic."""

import re
from collections import Counter
from typing import Literal

from sumwise.reading import words
from sumwise.reading.cells import HAN, filled, look_of, one_line, row_text, text_of
from sumwise.reading.grid import Cell, Notes, Row, examples, row_list
from sumwise.reading.region import value_columns
from sumwise.reading.total_labels import Label, has_total_label, labels_in
from sumwise.reading.total_sums import Arithmetic, Candidate

_UNLABELLED = Label("sum", "none")
_CODE_OR_DAY = re.compile(r"0\d+|\d{15,}|(?:19|20)\d\d[01]\d[0-3]\d")
_MOST_CLOSING_ROWS = 8


def find_totals(rows: list[Row], lines: list[int], notes: Notes, *, complete: bool = True) -> set[int]:
    """The indexes of the rows to leave out. Rows that are not `complete` are the two ends of a longer table."""
    if len(rows) < 2:
        return set()
    table = _Table(rows)
    candidates = table.candidates()
    if any(c.label.strength != "none" or c.shape != "full" for c in candidates):
        table.arithmetic.confirm(candidates, table.group_openings(lines))
    _share_verdicts(candidates, len(rows))
    removed = {c.index: c.text for c in candidates if c.confirmed}
    unconfirmed, suspected = [], [c.index for c in candidates if c.coincides]
    grand = [c for c in candidates if c.confirmed and c.grand and c.label.is_clear and c.label.operation == "sum"]
    # A row that a total counts among its parts is a record, whatever it is called.
    counted = {
        c.index
        for c in candidates
        if grand and c.index < grand[-1].index and not c.confirmed and table.arithmetic.is_part_of(c, grand[-1])
    }
    suspected = [index for index in suspected if index not in counted]
    # A minimum or maximum is known by the total or average beside it, so those are judged first.
    for candidate in sorted(candidates, key=lambda c: c.label.operation == "statistic"):
        if not candidate.confirmed and candidate.index not in counted:
            verdict = _judge_by_wording(candidate, table, set(removed) if table.is_near_end(candidate) else set())
            if verdict == "total":
                removed[candidate.index] = candidate.text
                if complete and candidate.label.operation == "sum" and table.arithmetic.figures(candidate.index):
                    unconfirmed.append(candidate.index)
            elif verdict == "unsure":
                suspected.append(candidate.index)
    removed |= {index: "" for index in table.closing_rows(set(removed)) if index not in removed}
    if grand and table.is_near_end(grand[-1]) and len(table.descriptive) < 2 and not _is_subtotal(grand[-1]):
        suspected += range(grand[-1].index + 1, len(rows))
    texts = {c.index: c.text for c in candidates}
    for index, text in removed.items():
        notes.remove("total", lines[index], text or row_text(rows[index]))
    # A total that does not add up may be stale, or there may be subtotals among the rows that nothing marks.
    sums = [c.index for c in candidates if c.index in removed and c.label.operation == "sum"]
    doubled = not (grand and table.is_near_end(grand[-1])) and any(
        table.arithmetic.is_doubled(index, set(removed))
        for index in unconfirmed
        if len(sums) == 1 or (index == sums[-1] and texts[index] != texts[sums[-2]] and index > len(rows) - 4)
    )
    if unconfirmed and unconfirmed[-1] == sums[-1]:
        suspected += table.arithmetic.surplus_rows(sums[-1], set(removed))
    for key, found, tell in (
        ("total_differs", unconfirmed, notes.doubt if doubled else notes.warn),
        ("maybe_total", [index for index in suspected if index not in removed], notes.doubt),
    ):
        if found:
            shown = examples(texts.get(index) or row_text(rows[index]) for index in found)
            tell(key, rows=row_list(lines[index] for index in found), texts=shown)
    return set(removed)


def _share_verdicts(candidates: list[Candidate], count: int) -> None:
    """A label, or a blank, that comes again and again marks a subtotal every time or is ordinary every time."""

    def key(candidate: Candidate) -> tuple[int, str]:
        return candidate.column, "" if candidate.label.strength == "none" else candidate.text

    alike = [c for c in candidates if (c.shape == "bare") == (c.label.strength == "none")]
    seen, confirmed = Counter(map(key, alike)), Counter(key(c) for c in alike if c.confirmed)
    for candidate in alike:
        if seen[key(candidate)] > 2:
            mostly = confirmed[key(candidate)] * 2 > seen[key(candidate)]
            if candidate.label.strength != "none":
                candidate.confirmed = mostly
            elif not (mostly or (candidate.grand and candidate.index == count - 1)):
                candidate.confirmed = False


def _is_subtotal(candidate: Candidate) -> bool:
    return bool(words.PARTIAL_SUM.search(candidate.text))


def _judge_by_wording(candidate: Candidate, table: "_Table", removed: set[int]) -> Literal["total", "record", "unsure"]:
    (operation, strength), shape = candidate.label, candidate.shape
    at_end = table.is_near_end(candidate) and all(
        i in removed or i in table.labelled for i in range(candidate.index + 1, len(table.rows))
    )
    beside_total = at_end and any(index >= candidate.index - 1 for index in removed)
    if operation == "statistic" and shape == "bare" and at_end:
        beside_total |= any(index in table.labelled for index in (candidate.index - 1, candidate.index + 1))
    if strength == "none":
        return "record"
    if strength == "possible":
        return "record" if shape != "bare" else "total" if beside_total and operation == "average" else "unsure"
    is_last_word = at_end and table.is_unique(candidate)
    if operation != "sum":
        if shape != "full" and (beside_total or (shape == "bare" and operation == "average")):
            return "total"
        return (
            "unsure" if shape != "full" and is_last_word and (operation == "average" or shape == "bare") else "record"
        )
    if shape == "bare":
        return "total"
    if shape == "full":
        return "unsure" if strength == "exact" and is_last_word else "record"
    if strength == "exact" and (HAN.search(candidate.text) or is_last_word):
        return "total"
    return "unsure" if table.numeric and (strength == "exact" or at_end) else "record"


class _Table:
    """The rows, with which of their columns hold figures and which describe a record."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        step = len(rows) // 200 + 1
        sample = rows[::step]
        looks = value_columns(sample)
        self.numeric = [c for c, look in looks.items() if look == "number" and not _holds_codes(sample, c)]
        self._leads_with_date = looks.get(0) == "date"
        self.arithmetic = Arithmetic(rows, self.numeric, sample)
        self.labelled: dict[int, tuple[int, Label]] = {}
        for column in reversed(range(len(rows[0]))):
            cells = [row[column] for row in rows]
            if labels := labels_in(cells):
                for index, cell in enumerate(cells):
                    if cell in labels and (labels[cell].is_clear or index not in self.labelled):
                        self.labelled[index] = (column, labels[cell])
        clear = {index for index, (_, label) in self.labelled.items() if label.is_clear}
        records = [rows[index] for index in range(0, len(rows), step) if index not in clear] or sample
        # The names, codes and dates that nearly every record has. A serial number in front is one of them.
        shares = {
            column: sum(not _is_void(row[column]) for row in records)
            for column in range(len(rows[0]))
            if column not in self.numeric or column == 0
        }
        self.descriptive = [c for c, n in shares.items() if n >= min(0.8 * len(records), len(records) - 1) > 0]
        # Remarks stand after the figures, and a record may well have none.
        last = max(self.numeric, default=len(rows[0]))
        self.descriptive = [c for c in self.descriptive if c < last or c == min(shares) or shares[c] == len(records)]
        # Where subtotals have no label, their blanks are among the records'.
        leading = [c for c, n in shares.items() if n * 2 >= len(records) and c < max(self.numeric, default=0)]
        self._telling = sorted({*self.descriptive, *leading})

    def candidates(self) -> list[Candidate]:
        found = {
            index: Candidate(index, label, column, text_of(self.rows[index][column]), self._shape(index, column))
            for index, (column, label) in self.labelled.items()
        }
        if self.numeric and self._telling:
            inner = max((c for c in self._telling if c < self.numeric[-1]), default=self._telling[0])
            for index, row in enumerate(self.rows):
                if row[inner] == "" and index not in found and self._is_nameless(index):
                    found[index] = Candidate(index, _UNLABELLED, inner, "", "bare")
                elif self._leads_with_date and index not in found and look_of(row[0]) == "text":
                    found[index] = Candidate(index, _UNLABELLED, 0, text_of(row[0]), "bare")  # "March" among days
            first = self._telling[0]
            for index in {0, len(self.rows) - 1} - set(found):
                text, shape = text_of(self.rows[index][first]), self._shape(index, first)
                if shape != "full" and look_of(text) in ("text", "blank"):
                    label = Label("sum", "possible") if words.WHOLE_LABEL.fullmatch(text) else _UNLABELLED
                    found[index] = Candidate(index, label, first, text, shape if text else "bare")
        return [found[index] for index in sorted(found)]

    def _is_nameless(self, index: int) -> bool:
        """Whether the row says nothing of itself, but perhaps the name of the group that it adjoins."""
        row, beside = self.rows[index], self.rows[max(index - 1, 0) : index + 2]
        named = [column for column in self._telling if not _is_void(row[column])]
        return named == self._telling[: len(named)] and all(
            sum(other[column] == row[column] for other in beside) > 1 for column in named
        )

    def closing_rows(self, totals: set[int]) -> range:
        """The rows from a total to the end, if none is like the records: the tax, the amount due, the pass rate."""
        end = len(self.rows)
        for first in sorted(index for index in totals if index >= max(end - _MOST_CLOSING_ROWS, 1)):
            records = [self.rows[index] for index in range(max(first - 50, 0), first) if index not in totals]
            always = [c for c in range(len(self.rows[0])) if not any(_is_void(row[c]) for row in records)]
            needed = [c for c in always if c not in self.numeric or c == 0]
            if records and all(
                index in totals
                or (index in self.labelled and self.labelled[index][1].strength == "exact" and len(needed) < 2)
                or any(_is_void(self.rows[index][c]) for c in needed)
                or ((first == min(totals) or index > max(totals)) and self._is_derived(self.rows[index], records))
                for index in range(first, end)
            ):
                return range(first, end)
        return range(0)

    def _is_derived(self, row: Row, records: list[Row]) -> bool:
        """Whether the row is named like a tax or a growth rate, or has percentages where the records have amounts."""
        cells = [(column, text_of(row[column])) for column in self.numeric if look_of(row[column]) == "number"]
        are_rates = all("%" in text and not any("%" in text_of(r[c]) for r in records) for c, text in cells)
        return bool(cells) and (are_rates or bool(words.CLOSING_LABEL.fullmatch(one_line(filled(row)[0]))))

    def group_openings(self, lines: list[int]) -> set[int]:
        rows = self.rows
        outer = next((c for c in range(len(rows[0])) if c not in self.numeric), 0)
        return {
            index
            for index in range(1, len(rows))
            if lines[index] - lines[index - 1] > 1 or "" != rows[index][outer] != rows[index - 1][outer]
        }

    def _shape(self, index: int, label_column: int) -> Literal["bare", "plain", "full"]:
        row = self.rows[index]
        others = [column for column in self.descriptive if column != label_column]
        lacking = [c for c in others if _is_void(row[c]) or row[c] == row[label_column] or has_total_label([row[c]])]
        # The group that a subtotal belongs to stands to its left, so only the columns to its right must be blank.
        after = [column for column in others if column > label_column]
        if lacking and len(lacking) * 2 >= len(after):
            return "bare"
        if label_column in self.numeric or (label_column not in self.descriptive and lacking):
            return "bare" if label_column <= min(self.descriptive, default=0) or lacking else "full"
        beside = self.rows[max(index - 1, 0) : index + 2]
        in_group = all(sum(other[c] == row[c] for other in beside) > 1 for c in others)
        leads = label_column <= max(self.numeric, default=len(row))
        return "plain" if not others or (not after and leads and in_group) else "full"

    def is_near_end(self, candidate: Candidate) -> bool:
        return len(self.rows) - candidate.index <= _MOST_CLOSING_ROWS

    def is_unique(self, candidate: Candidate) -> bool:
        return sum(row[candidate.column] == candidate.text for row in self.rows) == 1


def _is_void(cell: Cell) -> bool:
    """A dash stands for nothing in any column, but NA or 无 may be a name."""
    return cell == "" or (isinstance(cell, str) and bool(words.MISSING_SIGNS.fullmatch(cell)))


def _holds_codes(rows: list[Row], column: int) -> bool:
    texts = [text_of(row[column]) for row in rows if look_of(row[column]) == "number"]
    return all(map(_CODE_OR_DAY.fullmatch, texts)) or any(text[0] == "0" and text[1:].isdecimal() for text in texts)
