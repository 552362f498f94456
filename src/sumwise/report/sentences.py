"""The conclusion: a result's figures in a sentence or two, written by code so that each is in the table."""

import re
from typing import Any

from sumwise.messages import Language, text
from sumwise.plan import Table
from sumwise.report.numbers import format_number

_ALL_NAMED = 6
_LONGEST_CELL = 60
_MOST_FIGURES = 4
_TIME_LABEL = re.compile(r"\d{4}(-(Q\d|\d\d)(-\d\d.*)?)?")


def conclude(table: Table, language: Language, scope: str = "", labels: int | None = None) -> str:
    """`scope` is the period and filters. `labels` is how many leading columns name a row, where that is known."""
    body = _Sentence(table, language, labels).body()
    said = text("sentences.scoped", language, scope=scope, body=body) if scope else body
    first = (scope or (table.columns[0] if table.columns else "")).split(" ")[0]
    return said[0].upper() + said[1:] if "_" not in first else said


class _Sentence:
    def __init__(self, table: Table, language: Language, labels: int | None) -> None:
        self.table, self.language, self.rows = table, language, table.rows
        places = range(len(table.columns))
        numeric = [p for p in places if self._is_numeric(p)]
        if labels is None and len(numeric) > 1 and numeric[0] == 0 and len(self.rows) > 1:
            labels = int(all(isinstance(row[0], int) for row in self.rows))
        self.figures = [p for p in numeric if p >= (labels or 0)]
        self.labels = [p for p in places if p not in self.figures]

    def _is_numeric(self, place: int) -> bool:
        if self.table.kinds:
            return self.table.kinds[place] == "number"
        cells = [row[place] for row in self.rows if row[place] is not None]
        return bool(cells) and all(isinstance(cell, int | float) and not isinstance(cell, bool) for cell in cells)

    def say(self, key: str, /, **values: Any) -> str:
        return text(f"sentences.{key}", self.language, **values)

    def label(self, row: list[Any]) -> str:
        cells = [self.say("blank") if row[p] is None else " ".join(str(row[p]).split()) for p in self.labels[:3]]
        return " · ".join(cell if len(cell) <= _LONGEST_CELL else cell[:_LONGEST_CELL] + "…" for cell in cells)

    def figure(self, row: list[Any], place: int) -> str:
        return format_number(row[place], self.table.styles[place] if self.table.styles else None, self.language)

    def entry(self, row: list[Any], places: list[int]) -> str:
        shown = [self.figure(row, place) for place in places]
        figures = shown[0] + (self.say("aside", text=shown[1:]) if shown[1:] else "") if shown else ""
        return f"{self.label(row)} {figures}".strip()

    def body(self) -> str:
        if not self.rows or all(cell is None for row in self.rows for cell in row):
            return self.say("nothing")
        if len(self.rows) == 1:
            return self._one_row(self.rows[0])
        names = [self.table.columns[place] for place in self.figures[:_MOST_FIGURES] or self.labels[:3]]
        if len(self.rows) <= _ALL_NAMED:
            heading = (
                names[0] + (self.say("aside", text=names[1:]) if names[1:] else "")
                if self.figures
                else " · ".join(names)
            )
            entries = [self.entry(row, self.figures[:_MOST_FIGURES]) for row in self.rows]
            return self.say("each", heading=heading, entries=self.say("between").join(entries))
        count = self.say("more_than" if self.table.truncated else "exactly", count=f"{len(self.rows):,}")
        known = [row for row in self.rows if self.figures and row[self.figures[-1]] is not None]
        if not known or self.table.truncated:
            first = [self.entry(row, self.figures[:1]) for row in self.rows[:5]]
            return self.say("begins", count=count, entries=self.say("between").join(first))
        return self._extremes(known, count)

    def _one_row(self, row: list[Any]) -> str:
        places = self.figures[:_MOST_FIGURES] or self.labels[:_MOST_FIGURES]
        cells = [
            self.figure(row, p) if self.figures else str(row[p] if row[p] is not None else self.say("blank"))
            for p in places
        ]
        facts = [
            self.say("is", name=self.table.columns[p], value=cell[:200]) for p, cell in zip(places, cells, strict=True)
        ]
        said = self.say("between").join(facts)
        return (
            self.say("of", label=self.label(row), facts=said)
            if self.figures and self.labels
            else self.say("facts", facts=said)
        )

    def _extremes(self, rows: list[list[Any]], count: str) -> str:
        place = self.figures[-1]
        ends = {"high": max(rows, key=lambda row: row[place]), "low": min(rows, key=lambda row: row[place])}
        in_time = len(self.labels) == 1 and all(_TIME_LABEL.fullmatch(str(row[self.labels[0]])) for row in rows)
        if in_time:
            ends |= {"first": min(rows, key=self.label), "last": max(rows, key=self.label)}
        said = {
            end: self.figure(row, place) + (self.say("aside", text=self.label(row)) if self.labels else "")
            for end, row in ends.items()
        }
        return self.say("series" if in_time else "extremes", name=self.table.columns[place], count=count, **said)
