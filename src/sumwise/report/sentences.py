"""The conclusion: a result's figures in a sentence or two, written by code so that each is in the table."""

import re
from functools import reduce
from typing import Any

from sumwise.language.scanner import is_han
from sumwise.messages import Language, text
from sumwise.plan import Table
from sumwise.report.chart_figures import plain_figures
from sumwise.report.numbers import format_number

ALL_NAMED = 6
_LONGEST_CELL = 60
_MOST_FIGURES = 4
_TIME_LABEL = re.compile(r"(19|20)\d\d(-(Q\d|\d\d)(-\d\d.*)?)?")
_YEAR_HEADER = re.compile(r"(?:^|[ _])year$|年份$", re.IGNORECASE)
_EDGE = "\x1f"
_WESTERN_START = re.compile(r"[A-Za-z$¥€£]|-?[\d,.]++(?![年月])")
_WESTERN_END = re.compile(r"[A-Za-z\d%]$")


def spaced_text(key: str, language: Language, /, **values: Any) -> str:
    """A text in which Chinese keeps a space from the Latin letters and figures that are put into it."""
    if language != "zh":
        return text(key, language, **values)
    edged = {}
    for name, value in values.items():
        said = "、".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        edged[name] = _EDGE * bool(_WESTERN_START.match(said)) + said + _EDGE * bool(_WESTERN_END.search(said))
    first, *pieces = [piece for piece in text(key, language, **edged).split(_EDGE) if piece] or [""]
    return reduce(lambda said, piece: said + " " * (is_han(said[-1]) or is_han(piece[0])) + piece, pieces, first)


def conclude(table: Table, language: Language, scope: str = "", labels: int | None = None) -> str:
    """`scope` is the period and filters. `labels` is how many leading columns name a row, where that is known."""
    body = Sentence(table, language, labels).body()
    return capitalised(text("sentences.scoped", language, scope=scope, body=body) if scope else body, language)


def led_by(lead: list[str], body: str, language: Language) -> str:
    """`lead` is phrases such as "in 2025"."""
    for part in reversed(lead):
        body = text("sentences.led", language, lead=part, body=body)
    return capitalised(body, language)


def capitalised(said: str, language: Language) -> str:
    return said[0].upper() + said[1:] if language == "en" and "_" not in said.split(" ")[0] else said


class Sentence:
    def __init__(self, table: Table, language: Language, labels: int | None, names: list[str] | None = None) -> None:
        """`names` are the columns as the sentence calls them."""
        self.table, self.language, self.rows, self.names = table, language, table.rows, names or table.columns
        places = range(len(table.columns))
        numeric = [p for p in places if self._is_numeric(p)]
        if labels is None and len(numeric) > 1 and numeric[0] == 0 and len(self.rows) > 1:
            labels = int(all(isinstance(row[0], int) for row in self.rows))
        self.figures = [p for p in numeric if p >= (labels or 0) and not (p != numeric[0] and self._holds_years(p))]
        self.labels = [p for p in places if p not in self.figures]

    def _is_numeric(self, place: int) -> bool:
        if self.table.kinds:
            return self.table.kinds[place] == "number"
        cells = [row[place] for row in self.rows if row[place] is not None]
        return bool(cells) and all(isinstance(cell, int | float) and not isinstance(cell, bool) for cell in cells)

    def _holds_years(self, place: int) -> bool:
        is_year = (
            cell is None or (type(cell) is int and 1900 <= cell < 2100) for cell in (row[place] for row in self.rows)
        )
        return bool(_YEAR_HEADER.search(self.table.columns[place])) and all(is_year)

    @property
    def is_empty(self) -> bool:
        return all(cell is None for row in self.rows for cell in row)

    def say(self, key: str, /, **values: Any) -> str:
        return spaced_text(f"sentences.{key}", self.language, **values)

    def cell(self, row: list[Any], place: int, longest: int = _LONGEST_CELL) -> str:
        value = row[place]
        if value is None or place in self.figures:
            return self.say("blank") if value is None else self.figure(row, place)
        if isinstance(value, bool):
            return self.say("yes" if value else "no")
        said = f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).split()).removesuffix("T00:00:00")
        return said if len(said) <= longest else said[:longest] + "…"

    def label(self, row: list[Any]) -> str:
        return " · ".join(self.cell(row, place) for place in self.labels[:3])

    def figure(self, row: list[Any], place: int) -> str:
        return format_number(row[place], self.table.styles[place] if self.table.styles else None, self.language)

    def _with_aside(self, parts: list[str]) -> str:
        return "".join(parts[:1]) + (self.say("aside", text=parts[1:]) if parts[1:] else "")

    def entry(self, row: list[Any], places: list[int]) -> str:
        label, figures = self.label(row), [self.figure(row, place) for place in places]
        # A label that ends in a digit would run into its figure.
        if label[-1:].isdigit() or not figures:
            return self._with_aside([label, *figures])
        return f"{label} {self._with_aside(figures)}".strip()

    def entries(self, places: list[int], most: int = ALL_NAMED) -> str:
        return self.say("between").join(self.entry(row, places) for row in self.rows[:most])

    def body(self, groups: str = "", things: str = "") -> str:
        """`groups` is what the figures are given by, and `things` is what the rows are."""
        if self.is_empty:
            return self.say("nothing")
        if len(self.rows) == 1:
            return self._one_row(self.rows[0])
        figures = self.figures[:_MOST_FIGURES]
        if len(self.rows) <= ALL_NAMED:
            if not figures:
                heading = things or " · ".join(self.names[place] for place in self.labels[:3])
                return self.say("these", things=heading, entries=self.entries([]))
            names = [self.names[place] for place in figures]
            heading = self._with_aside(names)
            return self.say(
                "each_by" if groups else "each", heading=heading, groups=groups, entries=self.entries(figures)
            )
        count = self.say("more_than" if self.table.truncated else "exactly", count=f"{len(self.rows):,}")
        count = self.say("things" if things else "groups" if groups else "rows", count=count, things=things)
        known = [row for row in self.rows if self.figures and row[self.figures[-1]] is not None]
        if not known or self.table.truncated or (things and not groups):
            # Among several figures of a plain list, one without its name would say nothing.
            unclear = len(figures) > 1 and self.labels and not groups
            return self.say("begins", count=count, entries=self.entries([] if unclear else figures[:1], 5))
        said = self._extremes(known, count, self.figures[-1])
        if self._has_two_figures() and (first := [row for row in self.rows if row[self.figures[0]] is not None]):
            return self.say(
                "both", first=self._extremes(first, count, self.figures[0]), second=capitalised(said, self.language)
            )
        return said

    def _has_two_figures(self) -> bool:
        """Two that stand side by side, and not a total with its share or its running sum."""
        names = [self.table.columns[place] for place in self.figures]
        is_rate = any(self.table.styles[place].percent for place in self.figures if self.table.styles)
        return len(names) == 2 and not is_rate and plain_figures(names) == names

    def facts(self, row: list[Any], places: list[int]) -> str:
        said = [self.say("is", name=self.names[place], value=self.cell(row, place, 200)) for place in places]
        return self.say("between").join(said)

    def _one_row(self, row: list[Any]) -> str:
        if self.figures and len(self.labels) == 1:
            return self.say("of", label=self.label(row), facts=self.facts(row, self.figures[:_MOST_FIGURES]))
        return self.say(
            "facts", facts=self.facts(row, sorted(self.labels[:_MOST_FIGURES] + self.figures[:_MOST_FIGURES]))
        )

    def _extremes(self, rows: list[list[Any]], count: str, place: int) -> str:
        ends = {"high": max(rows, key=lambda row: row[place]), "low": min(rows, key=lambda row: row[place])}
        if ends["high"][place] == ends["low"][place] and len(rows) == len(self.rows):
            return self.say("level", name=self.names[place], count=count, value=self.figure(rows[0], place))
        in_time = len(self.labels) == 1 and all(_TIME_LABEL.fullmatch(str(row[self.labels[0]])) for row in rows)
        if in_time:
            ends |= {"first": min(rows, key=self.label), "last": max(rows, key=self.label)}
        said = {}
        for end, row in ends.items():
            level = sum(other[place] == row[place] for other in rows) if end in ("high", "low") else 1
            label = (
                self.say("tied", label=self.label(row), count=level, others=level - 1) if level > 1 else self.label(row)
            )
            said[end] = self._with_aside([self.figure(row, place), *[label] * bool(self.labels)])
        form = "extremes" if not in_time else "steady" if len(set(said.values())) == 2 else "series"
        return self.say(form, name=self.names[place], count=count, **said)
