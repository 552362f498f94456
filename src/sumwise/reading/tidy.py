"""From a grid to tidy tables: named, typed columns of records, with an account of how they were found."""

from collections import Counter
from dataclasses import dataclass, field, replace

from sumwise.errors import LimitError
from sumwise.reading import words
from sumwise.reading.body import find_body
from sumwise.reading.cells import count_filled, is_note, row_text
from sumwise.reading.columns import Habits, Typed, type_columns
from sumwise.reading.forms import are_facts
from sumwise.reading.grid import Cell, Grid, Notes, examples, row_list
from sumwise.reading.headers import header_names
from sumwise.reading.labels import fill_labels
from sumwise.reading.layout import Block, find_tables
from sumwise.reading.names import added_name, column_names
from sumwise.reading.options import ReadOptions
from sumwise.reading.settings import ReadingSettings
from sumwise.schema import NumberStyle, Reading


@dataclass
class Records:
    """A table whose cells have no types yet."""

    names: list[str]
    columns: list[list[Cell]]
    reading: Reading = field(default_factory=Reading)
    notes: Notes = field(default_factory=Notes)
    lines: list[int] = field(default_factory=list)  # of each record in the grid
    places: list[int] = field(default_factory=list)  # of each column in the grid
    are_facts: bool = False  # keys and values, as on a cover sheet
    formats: dict[str, NumberStyle] = field(default_factory=dict)  # what the sheet says about a column's numbers


def find_records(grid: Grid, options: ReadOptions, *, complete: bool = True) -> list[Records]:
    return [_records_of(block, complete) for block in find_tables(grid, options.header_row)]


def _records_of(block: Block, complete: bool) -> Records:
    region, header, notes = block.region, block.header, block.notes
    if header.doubt:
        notes.doubt(header.doubt, row=region.lines[block.top] + 1)
    title, unit = _read_preamble(block)
    body = find_body(block, complete=complete)
    rows = [region.rows[index] for index in body.indexes]
    named_or_filled = [region.rows[index] for index in header.rows] + rows
    used = [c for c in range(len(region.columns)) if any(row[c] != "" for row in named_or_filled)]
    headers = header_names(region, header, used)
    names = column_names(headers)
    columns = [[row[c] for row in rows] for c in used]
    lines, places = [region.lines[index] for index in body.indexes], [region.columns[c] for c in used]
    fill_labels(block, names, places, lines, columns)
    reading = Reading(
        sheet=region.grid.sheet, title=title, header_rows=tuple(region.lines[index] + 1 for index in header.rows)
    )
    records = Records(names, columns, reading, notes, lines, places)
    records.are_facts = are_facts(region.rows[block.top : min(block.end, block.top + 30)])
    _point_out(records, block, headers)
    for name, place in zip(names, places, strict=True):
        styles = (region.grid.styles.get((line, place)) for line in lines[:20])
        records.formats[name] = replace(next(filter(None, styles), NumberStyle()), unit=unit)
    if body.sections:
        records.columns.append(list(body.sections))
        records.names.append(added_name("section", names))
    return records


def _read_preamble(block: Block) -> tuple[str, str]:
    """The title above a table, and the unit that a note there gives for its amounts."""
    title = unit = ""
    for index in range(block.start, block.top):
        row = block.region.rows[index]
        text = row_text(row)
        is_title = not title and count_filled(row) == 1 and not is_note([*row, ""])
        block.notes.remove("title" if is_title else "note", block.region.lines[index], text)
        title = text if is_title else title
        unit = found[1] if (found := words.UNIT_IN_NOTE.search(text)) else unit
    return title, unit


def _point_out(records: Records, block: Block, headers: list[str]) -> None:
    """Warn of what is hidden in the sheet or ragged in the text."""
    grid, notes, lines = block.region.grid, records.notes, records.lines
    if grid.hidden:
        notes.warn("hidden_sheet", sheet=grid.sheet)
    if hidden := grid.hidden_rows.intersection(lines):
        notes.warn("hidden_rows", rows=row_list(hidden))
    places = dict(zip(records.places, records.names, strict=True))
    if names := [name for place, name in places.items() if place in grid.hidden_columns]:
        notes.warn("hidden_columns", columns=names)
    uncalculated = {place for line, place in grid.uncalculated if lines and lines[0] <= line <= lines[-1]}
    if names := [name for place, name in places.items() if place in uncalculated]:
        notes.doubt("uncalculated", columns=names)
    if block.header.rows and (
        names := [name for name, given in zip(records.names, headers, strict=True) if name != given]
    ):
        notes.warn("renamed", columns=names)
    labels = records.columns[0][:1000] if records.columns else []
    if parts := [cell for cell in labels if isinstance(cell, str) and words.OF_WHICH.match(cell)]:
        notes.warn("parts_of_rows", texts=examples(parts))
    if not grid.lengths or not lines:
        return
    usual = Counter(grid.lengths[line] for line in lines).most_common(1)[0][0]
    named = max((grid.lengths[row - 1] for row in records.reading.header_rows), default=usual)
    if longer := [line for line in lines if grid.lengths[line] > named and any(grid.rows[line][named:])]:
        notes.doubt("long_rows", rows=row_list(longer))
    if shorter := [line for line in lines if grid.lengths[line] < min(usual, named)]:
        if grid.cut_off and shorter == [len(grid.rows) - 1]:
            notes.doubt("cut_off", row=shorter[0] + 1)
        else:
            notes.warn("short_rows", rows=row_list(shorter))


def asked_types(names: list[str], table: str, options: ReadOptions) -> list[str | None]:
    asked = {key.casefold(): kind for key, kind in options.column_types.items()}
    return [asked.get(f"{table}.{name}".casefold()) or asked.get(name.casefold()) for name in names]


def type_records(records: Records, table: str, options: ReadOptions, limits: ReadingSettings) -> list[Typed]:
    habits = Habits(continental=records.reading.separator == ";", options=options)
    typed = type_columns(records.names, records.columns, asked_types(records.names, table, options), habits)
    for name, cells, column in zip(records.names, records.columns, typed, strict=True):
        texts = set(cells) if column.sql_type == "VARCHAR" else ()
        if any(type(text) is str and len(text) > limits.max_cell_characters for text in texts):
            raise LimitError("reading.cell_too_long", limit=limits.max_cell_characters)
        shown = records.formats.get(name, NumberStyle())
        percent = column.style.percent or shown.percent
        noted_unit = (
            shown.unit if words.MEASURE_NAME.search(name) and not percent and not words.COUNT_NAME.search(name) else ""
        )
        column.style = NumberStyle(
            column.style.currency or shown.currency, percent, column.style.scale, column.style.unit or noted_unit
        )
    return typed


def account_of(records: Records, typed: list[Typed]) -> Reading:
    """How the table was read, with all that was noted about its rows and its columns."""
    notes = Notes()
    for part in (records.notes, *(column.notes for column in typed)):
        notes.add(part)
    return replace(
        records.reading,
        removed=records.notes.removals(),
        warnings=tuple(notes.warnings),
        confidence="low" if notes.doubtful else "high",
    )
