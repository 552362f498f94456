"""Read a long, regular text file with DuckDB: one scan checks every value, and a second loads them."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import duckdb

from sumwise.errors import InputError, LimitError
from sumwise.plan import Run
from sumwise.reading.cells import look_of
from sumwise.reading.columns import Typed, text_mark
from sumwise.reading.delimited import clean_cell
from sumwise.reading.ends import Ends, copy_as_utf8, read_ends
from sumwise.reading.grid import examples
from sumwise.reading.names import claim, literal
from sumwise.reading.numbers import parse_number
from sumwise.reading.queries import execute
from sumwise.reading.shortcuts import Shortcut, as_text, shortcut_for, trimmed
from sumwise.reading.staging import Stage, Staged, csv_source, described
from sumwise.reading.tidy import type_records
from sumwise.reading.total_labels import label_of

_FIRST_STRAYS = 2_000  # enough to notice that a column's type was wrong, before all its other values are fetched
_STRAYS_IN_CASE = 40


class _IrregularError(Exception):
    """The file holds more than records, and is small enough to be read row by row."""


@dataclass
class _Column:
    cell: str  # its SQL
    checked: Shortcut | None = None  # what the whole column was last held against
    strays: list[str] = field(default_factory=list)  # the values that it does not accept
    untidy: bool = False  # of text: some values need trimming


def read_long_text(
    encoding: str, separator: str, stage: Stage, connection: duckdb.DuckDBPyConnection, run: Run
) -> Staged | None:
    """None where the file has to be read row by row."""
    source, size = stage.path, stage.path.stat().st_size
    readable = encoding
    if "\n".encode(encoding) != b"\n":
        source, readable = copy_as_utf8(source, encoding, range(size), stage, run), "utf-8"
        size = source.stat().st_size
    if not (ends := read_ends(source, readable, separator, stage)):
        return None
    ends.records.reading = replace(ends.records.reading, encoding=encoding, separator=separator)
    in_place = (
        readable == "utf-8" and ends.stop == size and ends.records.lines[0] == 1 and "\n" not in "".join(ends.header)
    )
    if not in_place:
        source = copy_as_utf8(source, readable, range(ends.start, ends.stop), stage, run)
    try:
        return _LongText(source, int(in_place), ends, stage, connection, run).staged()
    except _IrregularError:
        return None


class _LongText:
    def __init__(
        self, source: Path, skip: int, ends: Ends, stage: Stage, connection: duckdb.DuckDBPyConnection, run: Run
    ) -> None:
        self.ends, self.records, self.stage, self.connection, self.run = ends, ends.records, stage, connection, run
        row_bytes = sum(len(",".join(row).encode()) + 1 for row in ends.raw) / len(ends.raw)
        self.fits_in_memory = (ends.stop - ends.start) / row_bytes * ends.width < 0.9 * stage.limits.max_sheet_cells
        self.path, self.skip, self.lenient = source, skip, False
        self.kept = [f"coalesce({', '.join(f'c{place}' for place in range(ends.width))}) IS NOT NULL"]
        self.columns = []
        for place in self.records.places:
            padded = any(row[place] != clean_cell(row[place]) for row in ends.raw if place < len(row))
            self.columns.append(_Column(trimmed(f"c{place}") if padded else f"c{place}"))
        self.rows = 0

    def staged(self) -> Staged:
        if not self.ends.regular:
            self._irregular()
        self._check_for_unlabelled_total()
        name = claim(self.stage.path.stem, set(self.stage.taken))
        typed = self._settle_types(name)
        self.stage.taken.add(name.casefold())
        unseen = self.rows - len(self.records.lines)
        for rows in self.records.notes.removed.values():
            rows[:] = [(line + unseen * (line >= self.ends.head_rows), text) for line, text in rows]
        return described(name, self._query(typed), self.records, typed)

    def _irregular(self) -> None:
        if self.fits_in_memory:
            raise _IrregularError

    def _source(self) -> str:
        more = f"skip = {self.skip}" + (", null_padding = true, parallel = false" if self.lenient else "")
        separator = self.records.reading.separator or "\x1f"
        line_bytes = 4 * self.stage.limits.max_cell_characters
        source = csv_source(
            self.path, ["VARCHAR"] * self.ends.width, separator=separator, line_bytes=line_bytes, more=more
        )
        return f"(FROM {source} WHERE {' AND '.join(self.kept)})"

    def _fetch(self, select: str, rest: str = "") -> list[tuple[Any, ...]]:
        try:
            sql = f"SELECT {select} FROM {self._source()} {rest}"
            return execute(self.connection, sql, self.run, "reading.checking", self.stage.path.name)
        except duckdb.InvalidInputException as error:
            self._irregular()
            if not self.lenient:
                self.lenient = True
                self.records.notes.warn("some_short_rows")
                return self._fetch(select, rest)
            line = re.search(r"Line: (\d+)", str(error))
            number = int(line[1]) + (0 if self.skip else self.records.lines[0]) if line else "?"
            raise InputError("reading.bad_line", file=self.stage.path.name, line=number) from error

    def _check_for_unlabelled_total(self) -> None:
        """The total of so many rows towers over each of them."""
        for cells in self.records.columns:
            sizes = [
                abs(n.value) if (n := parse_number(str(c), ".") or parse_number(str(c), ",")) else 0 for c in cells
            ]
            usual = max(sizes[1 : self.ends.head_rows // 2] + sizes[-50:-1], default=0)
            if usual and max(sizes[0], sizes[-1]) > 100 * usual:
                self._irregular()
                self.records.notes.doubt("towering_row")
                return

    def _settle_types(self, name: str) -> list[Typed]:
        """Decide on the values seen so far, look for values that do not fit, and repeat until none is new."""
        limits = self.stage.limits
        sample_types = None
        while True:
            typed = type_records(self.records, name, self.stage.options, limits)
            sample_types = sample_types or [column.sql_type for column in typed]
            if any(now.sql_type == "VARCHAR" != before for now, before in zip(typed, sample_types, strict=True)):
                self._irregular()  # the text may be the header of another table
            wanted = [
                shortcut_for(column.cell, kind, cells, limits.max_cell_characters)
                for column, kind, cells in zip(self.columns, typed, self.records.columns, strict=True)
            ]
            pending = [i for i, column in enumerate(self.columns) if column.checked != wanted[i]]
            if not pending:
                return typed
            for index in self._survey(pending, wanted):
                if wanted[index].value == self.columns[index].cell:
                    self._look_into_text(index)
                else:
                    self._collect_strays(index, wanted[index])

    def _survey(self, pending: list[int], wanted: list[Shortcut]) -> list[int]:
        """One scan of the file. The result is the columns that hold values which their shortcuts do not accept."""
        places = self.records.places
        checks = [f"bool_and({self.columns[i].cell} IS NULL OR ({wanted[i].accepts}))" for i in pending]
        unused = [trimmed(f"c{place}") for place in range(self.ends.width) if place not in places]
        lone = f"bool_or(coalesce({', '.join(f'c{p}' for p in places[1:])}) IS NULL)" if len(places) > 2 else "false"
        extra = f"bool_or(coalesce({', '.join(unused)}) IS NOT NULL)" if unused else "false"
        self.rows, has_lone, has_extra, *clean = self._fetch(", ".join(["count(*)", lone, extra, *checks]))[0]
        if has_lone or has_extra:
            self._irregular()
        if has_extra:
            raise InputError("reading.unnamed_values", file=self.stage.path.name)
        for index in pending:
            column = self.columns[index]
            column.checked, column.strays, column.untidy = wanted[index], [], False
        return [index for index, is_clean in zip(pending, clean, strict=True) if not is_clean]

    def _collect_strays(self, index: int, shortcut: Shortcut) -> None:
        column, known = self.columns[index], self.records.columns[index]
        limit = f"LIMIT {_FIRST_STRAYS}" if len(known) == len(self.records.lines) else ""
        rows = self._fetch(f"DISTINCT {column.cell} AS v", f"WHERE v IS NOT NULL AND NOT ({shortcut.accepts}) {limit}")
        column.strays = [value for (value,) in rows]
        if limit and len(rows) == _FIRST_STRAYS:
            column.checked = None
        left_out = self._leave_out_labelled_rows(index, column.strays)
        known += [clean_cell(value) for value in column.strays if value not in left_out] + [""]

    def _look_into_text(self, index: int) -> None:
        column, limit = self.columns[index], self.stage.limits.max_cell_characters
        hinted = f"strlen({column.cell}) < 100 AND regexp_matches({column.cell}, '[计計汇]|(?i:tota|summe|gesamt)')"
        rows = self._fetch(f"CASE WHEN {hinted} THEN {column.cell} END, max(length({column.cell}))", "GROUP BY 1")
        if any((longest or 0) > limit for _, longest in rows):
            raise LimitError("reading.cell_too_long", limit=limit)
        column.untidy = True
        self._leave_out_labelled_rows(index, [value for value, _ in rows if value])

    def _leave_out_labelled_rows(self, index: int, values: list[str]) -> set[str]:
        """Subtotals and repeated headers in a file that is too long to be read row by row go by their wording."""
        cell, place = self.columns[index].cell, self.records.places[index]
        header = clean_cell(self.ends.header[place]) if place < len(self.ends.header) else ""
        repeats = {value for value in values if clean_cell(value) == header and look_of(header) == "text"}
        totals = {
            v for v in values if (label := label_of(v)) and label.operation == "sum" and label.strength != "possible"
        }
        if repeats or totals:
            self._irregular()
        if repeats:
            self.records.notes.warn("repeated_headers")
            self.kept.append(f"{cell} IS DISTINCT FROM {literal(min(repeats))}")
        if totals:
            self.records.notes.doubt("subtotals_by_wording", texts=examples(sorted(totals)))
            self.kept.append(f"NOT coalesce({cell} IN ({', '.join(map(literal, sorted(totals)))}), false)")
        if repeats or totals:
            for column in self.columns:
                column.checked = None
        return repeats | totals

    def _query(self, typed: list[Typed]) -> str:
        values, joins = [], []
        for index, (column, kind) in enumerate(zip(self.columns, typed, strict=True)):
            assert column.checked
            value, mark = column.checked.value, text_mark(self.records.columns[index])
            if kind.sql_type == "VARCHAR":
                value = (
                    as_text(f"c{self.records.places[index]}", mark)
                    if column.untidy or mark or column.strays
                    else column.cell
                )
            elif column.strays:
                converted = [kind.converted.get(clean_cell(stray)) for stray in column.strays]
                if len(column.strays) <= _STRAYS_IN_CASE:
                    cases = zip(column.strays, converted, strict=True)
                    other = "".join(
                        f" WHEN {column.cell} = {literal(s)} THEN {literal(str(v))}" for s, v in cases if v is not None
                    )
                    other = f"CAST(CASE{other} END AS {kind.sql_type})" if other else "NULL"
                else:
                    table = self.stage.written([column.strays, converted], ["VARCHAR", kind.sql_type])
                    joins.append(f"LEFT JOIN {table} AS s{index}(written, meant) ON s{index}.written = {column.cell}")
                    other = f"s{index}.meant"
                value = f"CASE WHEN {column.checked.accepts} THEN {value} ELSE {other} END"
            values.append(f"CAST({value} AS {kind.sql_type})")
        if not joins:
            return f"SELECT {', '.join(values)} FROM {self._source()}"
        numbered = f"(SELECT *, row_number() OVER () AS position FROM {self._source()})"
        return f"SELECT {', '.join(values)} FROM {numbered} {' '.join(joins)} ORDER BY position"
