"""Pick a table's records out from among its notes, repeated headers, section headings and totals."""

from dataclasses import dataclass

from sumwise.reading import words
from sumwise.reading.cells import Look, count_filled, filled, is_note, is_value, look_of, one_line, row_text, text_of
from sumwise.reading.forms import is_page_margin, numbers_columns, spare_rows
from sumwise.reading.grid import Cell, Row, examples, row_list
from sumwise.reading.layout import Block
from sumwise.reading.region import Region, first_filled, value_columns
from sumwise.reading.total_labels import has_total_label
from sumwise.reading.totals import find_totals


@dataclass
class Body:
    indexes: list[int]  # of the records, in the region
    sections: list[str]  # the heading that each record stands under, or none at all


def find_body(block: Block, *, complete: bool = True) -> Body:
    region, notes = block.region, block.notes
    rows, lines = region.rows, region.lines
    indexes = list(range(block.header.body, _end_of_records(block)))
    for index in range(block.header.body + len(indexes), block.end):
        notes.remove("note", lines[index], row_text(rows[index]))
    indexes = _without_page_furniture(block, indexes)
    if len(indexes) > 1 and (numbers_columns(rows[indexes[0]], rows[indexes[1]]) or _is_dashes(rows[indexes[0]])):
        notes.remove("note", lines[indexes[0]], row_text(rows[indexes.pop(0)]))
    headings = _section_headings(block, indexes)
    indexes = [index for index in indexes if index not in headings]
    totals = find_totals([rows[i] for i in indexes], [lines[i] for i in indexes], notes, complete=complete)
    indexes = [index for place, index in enumerate(indexes) if place not in totals]
    first_name = one_line(rows[block.top][0]) if block.header.rows else ""
    for _ in range(spare_rows(first_name, [rows[index] for index in indexes])):
        notes.remove("spare", lines[indexes.pop()])
    if not headings:
        return Body(indexes, [])
    sections, current, records = [], "", set(indexes)
    for index in range(block.header.body, block.end):
        if index in headings:
            current = row_text(rows[index])
            notes.remove("section", lines[index], current)
        elif index in records:
            sections.append(current)
    return Body(indexes, sections)


def _is_dashes(row: Row) -> bool:
    """Under the header, this is a row of units for figures that have none."""
    return len(row) > 1 and all(text_of(cell) in ("", "-", "–", "—") for cell in row)


def _end_of_records(block: Block) -> int:
    """The first of the footnotes and sign-offs under the table."""
    region, first = block.region, block.header.body
    rows = region.rows
    sample = rows[first : min(block.end, first + 60)]
    columns = value_columns(sample)
    usual = sorted(map(count_filled, sample))[len(sample) * 3 // 4] if sample else 0
    if block.end - first > 2 and _is_trailer(*rows[block.end - 2 : block.end]):
        return block.end - 2
    tail = block.end
    while tail > first and not _is_record(region, tail - 1, columns, usual):
        tail -= 1
    records = rows[first : min(tail, first + 200)]
    for index in range(tail, block.end):
        if not (has_total_label(rows[index]) and any(map(is_value, rows[index]))) and _is_footnote(
            block, index, records, usual
        ):
            return index
    if records and tail < block.end and usual > 2 and columns and min(map(count_filled, records)) > 1:
        lone = [
            index
            for index in range(tail, block.end)
            if count_filled(rows[index]) == 1
            and look_of(filled(rows[index])[0]) == "text"
            and not has_total_label(rows[index])
        ]
        if lone:
            block.notes.doubt(
                "maybe_note",
                rows=row_list(region.lines[i] for i in lone),
                texts=examples(row_text(rows[i]) for i in lone),
            )
    return block.end


def _is_trailer(names: Row, figures: Row) -> bool:
    """Payment services end a statement with a row that names its totals and a row that gives them."""
    return (
        count_filled(names) == count_filled(figures) > 1
        and all(map(is_value, filled(figures)))
        and not any(map(is_value, names))
        and sum(bool(words.TRAILER_NAME.search(text_of(cell))) for cell in names) > 1
    )


def _is_record(region: Region, index: int, columns: dict[int, Look], usual: int) -> bool:
    row = region.rows[index]
    count = count_filled(row)
    fits = any(look_of(row[c]) == look or (is_value(row[c]) and count * 2 > usual) for c, look in columns.items())
    if has_total_label(row) and any(map(is_value, row)):
        return True
    if is_note(row) or _is_signature(row):
        return count >= usual and fits and not words.NOTE.match(text_of(filled(row)[0]))
    if columns:
        # The date under a signature is no record, even where it happens to stand in a column of dates.
        above = region.rows[index - 1]
        signs_off = not any(map(is_value, above)) and count_filled(above) <= 2 and count * 2 <= usual
        return fits and not signs_off and (count > 1 or usual <= 2 or (row[0] != "" and not region.gap_before(index)))
    return count > 1 or usual == 1


def _is_signature(row: Row) -> bool:
    return sum(one_line(cell).lower().rstrip(":：") in words.SIGNATURE for cell in row) >= 2


def _is_footnote(block: Block, index: int, records: list[Row], usual: int) -> bool:
    region = block.region
    row = region.rows[index]
    text, column = row_text(row), first_filled(row)
    if words.NOTE.match(text) or words.RULE.fullmatch(text) or words.PAGE_MARK.fullmatch(text) or _is_signature(row):
        return True
    if not records:
        return False
    if is_note(row) and not any(":" in text_of(r[column]) or "：" in text_of(r[column]) for r in records):
        return True
    if usual < 2:
        return False
    if count_filled(row) == 1 and words.FOOTNOTE.match(text):
        return not any(words.FOOTNOTE.match(text_of(r[column])) for r in records)
    if index + 1 < block.end and count_filled(row) == 1 and [*map(look_of, filled(region.rows[index + 1]))] == ["date"]:
        return True
    if region.is_banner(index) or has_total_label(region.rows[index - 1]):
        return True
    spaced_throughout = all(map(region.gap_before, range(block.header.body, min(index, block.header.body + 3))))
    if region.gap_before(index) and not spaced_throughout and count_filled(row) < usual:
        return True
    lengths = region.grid.lengths
    if lengths and lengths[region.lines[index]] < min(
        lengths[line] for line in region.lines[block.header.body :][: len(records)]
    ):
        return not (
            region.grid.cut_off
            and index == len(region.rows) - 1
            and len(text) <= max(len(text_of(r[column])) for r in records)
        )
    if count_filled(row) > 1:
        return False
    others = [r[column] for r in records if r[column] != ""]
    if others and all(map(is_value, others)):
        return look_of(row[column]) == "text"
    if look_of(row[column]) == "date" or (words.SENTENCE.fullmatch(text) and not any(map(_has_full_stop, others))):
        return True
    return len(text) > 2 * max(map(len, map(text_of, others)), default=0) + 2


def _has_full_stop(cell: Cell) -> bool:
    return text_of(cell).endswith((".", "。", "!", "！"))


def _without_page_furniture(block: Block, indexes: list[int]) -> list[int]:
    """Leave out what a printed report repeats on each page, and notes among the records."""
    region = block.region
    headers = [region.rows[index] for index in block.header.rows]
    above = [region.rows[index] for index in range(block.start, block.top)]
    width = len(region.columns)
    valued = bool(value_columns([region.rows[index] for index in indexes[:40]]))
    kept: list[int] = []
    for index in indexes:
        row = region.rows[index]
        if row in headers and (width > 1 or valued):
            while kept and is_page_margin(region.rows[kept[-1]], above):
                margin = kept.pop()
                block.notes.remove("note", region.lines[margin], row_text(region.rows[margin]))
            block.notes.remove("header", region.lines[index])
        elif width > 1 and (row in above or _is_inserted_note(row, valued)):
            block.notes.remove("note", region.lines[index], row_text(row))
        else:
            kept.append(index)
    return kept


def _is_inserted_note(row: Row, valued: bool) -> bool:
    if row.count("") < len(row) - 1:
        return type(row[0]) is str and row[0].startswith(("--", "==")) and is_note(row)
    text = row_text(row)
    return bool(words.PAGE_MARK.fullmatch(text) or words.RULE.fullmatch(text) or (valued and words.NOTE.match(text)))


def _section_headings(block: Block, indexes: list[int]) -> set[int]:
    """Rows of one label that divide the records into groups."""
    region = block.region
    rows = region.rows
    width = len(region.columns)
    lone = [
        i
        for i in indexes[:-1]
        if rows[i].count("") == width - 1 and look_of(filled(rows[i])[0]) == "text" and not has_total_label(rows[i])
    ]
    if not lone or width < 2:
        return set()
    if all(map(region.is_banner, lone)):
        return set(lone)
    opens = lone[0] == indexes[0] and len(lone) > 1 and len(lone) * 2 < len(indexes)
    if not opens or len({first_filled(rows[index]) for index in lone}) > 1:
        return set()
    if not all(count_filled(rows[index + 1]) > 1 and any(map(is_value, rows[index + 1])) for index in lone):
        return set()
    block.notes.doubt("unsure_sections", texts=examples(row_text(rows[index]) for index in lone))
    return set(lone)
