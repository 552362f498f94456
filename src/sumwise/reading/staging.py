"""Hand a tidy table to DuckDB through a scratch file, which also carries it out of the worker process."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sumwise.errors import NotFoundError
from sumwise.messages import Message
from sumwise.reading import words
from sumwise.reading.columns import Typed
from sumwise.reading.grid import Grid
from sumwise.reading.names import claim, literal, path_literal
from sumwise.reading.options import ReadOptions
from sumwise.reading.settings import ReadingSettings
from sumwise.reading.tidy import Records, account_of, find_records, type_records
from sumwise.schema import NumberStyle, Reading

_LONGEST_NAME = 40


@dataclass
class Staged:
    """A table that is ready to be created."""

    name: str
    query: str
    types: dict[str, str]
    styles: dict[str, NumberStyle]
    reading: Reading
    empty: tuple[str, ...] = ()  # the columns without a value, whose type says nothing

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Staged":
        """The reverse of `asdict` and a journey as JSON."""
        reading: dict[str, Any] = dict(values["reading"], header_rows=tuple(values["reading"]["header_rows"]))
        for key in ("removed", "warnings"):
            reading[key] = tuple(Message(**message) for message in reading[key])
        styles = {name: NumberStyle(**style) for name, style in values["styles"].items()}
        return cls(values["name"], values["query"], values["types"], styles, Reading(**reading), tuple(values["empty"]))


@dataclass
class Stage:
    """What the readers of all formats share while they read one file."""

    path: Path
    folder: Path  # for scratch files
    options: ReadOptions
    limits: ReadingSettings
    taken: set[str]  # table names in folded case

    def add(self, tables: list[Records], base: str = "") -> list[Staged]:
        """Name, type and write out the tables of one sheet or text."""
        staged: list[Staged] = []
        for records in tables:
            wanted = base or self.path.stem
            if len(tables) > 1 and (title := words.NUMBERING.sub("", records.reading.title)):
                is_first_of_text = not base and not staged
                wanted = wanted if is_first_of_text or len(title) > _LONGEST_NAME else title
            name = claim(wanted, self.taken)
            typed = type_records(records, name, self.options, self.limits)
            columns = [
                list(map(t.converted.get, cells, cells)) for cells, t in zip(records.columns, typed, strict=True)
            ]
            staged.append(described(name, f"FROM {self.written(columns, [t.sql_type for t in typed])}", records, typed))
        return staged

    def scratch_file(self) -> Path:
        return self.folder / f"{sum(1 for _ in self.folder.iterdir())}.csv"

    def written(self, columns: list[list[Any]], types: list[str]) -> str:
        """An SQL source of these values, with the columns c0, c1 and so on."""
        path = self.scratch_file()
        with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(zip(*columns, strict=True))
        return csv_source(path, types, line_bytes=path.stat().st_size + 16, more="new_line = '\\n'")


def csv_source(path: Path, types: list[str], *, separator: str = ",", line_bytes: int, more: str) -> str:
    columns = ", ".join(f"c{position}: '{sql_type}'" for position, sql_type in enumerate(types))
    longest = min(max(line_bytes, 2_000_000), 32_000_000)
    return (
        f"read_csv({path_literal(path)}, auto_detect = false, header = false, compression = 'none', "
        f"hive_partitioning = false, delim = {literal(separator)}, quote = '\"', escape = '\"', "
        f"max_line_size = {longest}, buffer_size = {max(2 * longest, 32_000_000)}, columns = {{{columns}}}, {more})"
    )


def stage_sheets(grids: Iterable[Grid], stage: Stage) -> list[Staged]:
    """The tables of a workbook's sheets. A lone table on a sheet that nobody has named is named after the file."""
    found = [(grid.sheet, find_records(grid, stage.options)) for grid in grids if any(map(any, grid.rows))]
    sheets = [(sheet, tables) for sheet, tables in found if not all(table.are_facts for table in tables)]
    sheets = sheets or [(sheet, tables) for sheet, tables in found if tables]
    if sheets and (skipped := [sheet for sheet, _ in found if sheet not in dict(sheets)]):
        sheets[0][1][0].notes.warn("skipped_sheets", sheets=skipped)
    if len(sheets) == 1 and words.UNNAMED_SHEET.fullmatch(sheets[0][0]):
        return stage.add(sheets[0][1])
    return [staged for sheet, tables in sheets for staged in stage.add(tables, sheet.strip())]


def chosen_sheets(names: list[str], stage: Stage) -> list[int]:
    """The positions of the sheets to read."""
    asked = stage.options.sheet
    if asked is None:
        return list(range(len(names)))
    folded = [name.strip().casefold() for name in names]
    if asked.strip().casefold() in folded:
        return [folded.index(asked.strip().casefold())]
    if asked.isdecimal() and 1 <= int(asked) <= len(names):
        return [int(asked) - 1]
    raise NotFoundError("reading.no_such_sheet", file=stage.path.name, sheet=asked, sheets=names)


def described(name: str, query: str, records: Records, typed: list[Typed]) -> Staged:
    columns = dict(zip(records.names, typed, strict=True))
    styles = {
        column: t.style
        for column, t in columns.items()
        if t.sql_type in ("BIGINT", "DOUBLE") and t.style != NumberStyle()
    }
    types = {column: t.sql_type for column, t in columns.items()}
    empty = tuple(
        column
        for column, cells in zip(records.names, records.columns, strict=True)
        if types[column] == "VARCHAR" and not any(cell != "" for cell in cells)
    )
    return Staged(name, query, types, styles, account_of(records, typed), empty)
