"""Cut a grid into its tables: side by side, and one under another."""

from dataclasses import dataclass, field

from sumwise.errors import InputError
from sumwise.reading import words
from sumwise.reading.cells import count_filled, filled, is_note, is_value, look_of, one_line, row_text
from sumwise.reading.forms import are_facts, has_page_mark
from sumwise.reading.grid import Grid, Notes, Row
from sumwise.reading.headers import Header, find_header, header_at, is_naming, same_row
from sumwise.reading.region import Region, first_filled, value_columns
from sumwise.reading.total_labels import has_total_label


@dataclass
class Block:
    """One table with what surrounds it: rows `start` to `end` of a region, the last not included."""

    region: Region
    start: int
    header: Header
    end: int
    notes: Notes = field(default_factory=Notes)

    @property
    def top(self) -> int:
        return self.header.rows[0] if self.header.rows else self.header.body


def find_tables(grid: Grid, header_row: int | None = None) -> list[Block]:
    """In reading order: top to bottom, then left to right."""
    whole = Region.of(grid, range(len(grid.rows)), range(len(grid.rows[0]) if grid.rows else 0))
    if not whole.rows:
        return []
    if header_row is not None:
        return [_as_told(whole, header_row)]
    blocks = _tables_in(whole, look_within=True) or _single_column(whole)
    return sorted(blocks, key=lambda block: (block.region.lines[block.start], block.region.columns[0]))


def _as_told(region: Region, header_row: int) -> Block:
    if header_row == 0:
        return Block(region, 0, Header([], 0), len(region.rows))
    if header_row - 1 not in region.lines:
        raise InputError("reading.header_row_is_empty", row=header_row)
    index = region.lines.index(header_row - 1)
    header = header_at(region, index, index)
    if header.rows[0] != index or header.doubt:
        header = Header([index], index + 1)
    return Block(region, 0, header, len(region.rows))


def _tables_in(region: Region, look_within: bool) -> list[Block]:
    for cut in range(1, len(region.columns)):
        if region.columns[cut] - region.columns[cut - 1] > 1 and (blocks := _side_by_side(region, cut)):
            return blocks
    blocks = _stacked(region)
    if len(blocks) < 2 or not look_within:
        return blocks
    # A gap between neighbours may be bridged by a wider table above or below them.
    found = []
    for block in blocks:
        part = Region.of(region.grid, region.lines[block.start : block.end], region.columns)
        inner = _tables_in(part, look_within=False)
        found += inner if len(inner) > 1 else [block]
    return found


def _side_by_side(region: Region, cut: int) -> list[Block]:
    """The tables on both sides of an empty column, or none where it is only a spacer."""
    left, right = (Region.of(region.grid, region.lines, part) for part in (region.columns[:cut], region.columns[cut:]))
    lefts, rights = _stacked(left), _stacked(right)
    if lefts and not rights:
        header_lines = {left.lines[index] for block in lefts for index in block.header.rows}
        if (header_lines.intersection(right.lines) and len(right.rows) > 1) or len(right.rows) * 2 > len(left.rows):
            return []
        for line, row in zip(right.lines, right.rows, strict=True):
            lefts[0].notes.remove("beside", line, row_text(row))
        return lefts
    if not lefts or not rights:
        return []
    first, second = lefts[0], rights[0]
    if _share_total(first, second):
        return []
    certain = _are_apart(first, second)
    if not certain and not _look_alike_tables(first, second):
        return []
    unsure = not certain and right.columns[0] - left.columns[-1] == 2
    if unsure and _record_lines(first) == _record_lines(second) and (whole := _stacked(region)):
        whole[0].notes.doubt("unsure_join")
        return whole
    blocks = lefts + _tables_in(right, look_within=True)
    if unsure:
        blocks[0].notes.doubt("unsure_split")
    return blocks


def _share_total(left: Block, right: Block) -> bool:
    """Whether the figures of a total on the left go on, without a label of their own, on the right."""
    rows = dict(zip(right.region.lines, right.region.rows, strict=True))
    for index in range(max(left.end - 6, left.header.body), left.end):
        beside = rows.get(left.region.lines[index])
        if (
            beside
            and has_total_label(left.region.rows[index])
            and beside[0] == ""
            and all(map(is_value, filled(beside)))
        ):
            return left.region.lines[left.top] == right.region.lines[right.top] and _title_line(right) is None
    return False


def _record_lines(block: Block) -> list[int]:
    rows, lines = block.region.rows, block.region.lines
    indexes = list(range(block.header.body, block.end))
    while indexes and (is_note(rows[indexes[-1]]) or has_total_label(rows[indexes[-1]])):
        indexes.pop()
    return [lines[index] for index in indexes]


def _last_rows(block: Block) -> list[Row]:
    return block.region.rows[max(block.end - 4, block.header.body) : block.end]


def _title_line(block: Block) -> int | None:
    rows = block.region.rows
    titles = (i for i in range(block.start, block.top) if count_filled(rows[i]) == 1 and not is_note([*rows[i], ""]))
    return next((block.region.lines[index] for index in titles if not is_value(filled(rows[index])[0])), None)


def _are_apart(left: Block, right: Block) -> bool:
    ours, theirs = _record_lines(left), _record_lines(right)
    if not ours or not theirs or not right.header.rows or not left.header.rows:
        return False
    names = [block.region.rows[block.header.rows[-1]] for block in (left, right)]
    first, *others = map(look_of, right.region.rows[right.header.body])
    labelled = first != "number" or (others[:1] == ["text"] and len(others) > 1)  # a name, or an id and a name
    if right.region.lines[right.header.rows[-1]] > ours[0] or left.region.lines[left.header.rows[-1]] > theirs[0]:
        return True
    titles = [_title_line(block) for block in (left, right)]
    if names[0][0] == names[1][0] != "" or (titles[0] == titles[1] is not None) or (labelled and None not in titles):
        return True
    if left.region.lines[left.header.rows[-1]] != right.region.lines[right.header.rows[-1]]:
        return labelled
    if labelled and all(any(has_total_label(row) for row in _last_rows(block)) for block in (left, right)):
        return True
    shorter, longer = sorted((ours, theirs), key=len)
    unbroken = shorter == longer[: len(shorter)]
    if has_total_label(left.region.rows[left.end - 1]) and not labelled:
        return False
    return unbroken and len(longer) - len(shorter) >= (1 if labelled else 3)


def _look_alike_tables(left: Block, right: Block) -> bool:
    """Whether each side has labels of its own, followed by numbers."""

    def stands_alone(block: Block) -> bool:
        rows = block.region.rows[block.header.body : min(block.end, block.header.body + 40)]
        numbers = [column for column, look in value_columns(rows).items() if look == "number"]
        return bool(numbers) and 0 not in numbers and bool(block.header.rows)

    labels = [row[0] for row in right.region.rows[right.header.body : right.end]]
    return stands_alone(left) and stands_alone(right) and len(set(labels)) == len(labels)


def _stacked(region: Region) -> list[Block]:
    blocks: list[Block] = []
    start = 0
    while header := find_header(region, start):
        end = _end_of_table(region, header)
        blocks.append(Block(region, start, header, end))
        start = end
    if blocks:
        blocks[-1].end = len(region.rows)
    return _without_facts(blocks) if len(blocks) > 1 else blocks


def _without_facts(blocks: list[Block]) -> list[Block]:
    """The box of facts on a form (its date, number and addressee) is a note on the table next to it."""
    region = blocks[0].region
    tables = [block for block in blocks if not are_facts(region.rows[block.top : block.end])]
    if not tables:
        return blocks
    start = 0
    for table in tables:
        table.start, start = start, table.end
    for index in range(start, len(region.rows)):
        tables[-1].notes.remove("note", region.lines[index], row_text(region.rows[index]))
    return tables


def _end_of_table(region: Region, header: Header) -> int:
    """Where the next table's title or header begins."""
    rows = region.rows
    columns = value_columns(region.below(header.body - 1)) if header.body else value_columns(rows[:40])
    own = [rows[index] for index in header.rows]
    top = header.rows[0] if header.rows else header.body
    titles = [row_text(row) for row in rows[max(0, top - 6) : top]]
    telling = next(iter(columns), None)
    for index in range(header.body + 1, len(rows) - 1):
        previous = rows[index - 1]
        after_break = region.gap_before(index) or previous.count("") >= len(previous) - 1
        if not after_break and (
            telling is None or is_value(rows[index][telling]) or not (has_total_label(previous) or is_note(previous))
        ):
            continue
        if count_filled(rows[index]) < 2 or is_note(rows[index]) or has_total_label(rows[index][:1]):
            continue
        start = _title_start(region, index, header.body + 1)
        titled = any(_is_title(region, other, titles) for other in range(start, index))
        spaced = any(map(region.gap_before, range(start, index + 1)))
        if any(same_row(rows[index], row) for row in own):
            above = rows[start:index]
            turns_page = any(map(has_page_mark, rows[start - 1 : index])) or (
                bool(above) and all(row_text(row) in titles for row in above)
            )
            is_new = titled or (spaced and has_total_label(rows[start - 1]))
            if same_row(rows[index], own[0]) and is_new and not turns_page:
                return start
        elif (spaced and _heads_values(region, index, start, own, titled)) or _is_new_header(
            region, index, header, titled, spaced
        ):
            return start
    return len(rows)


def _title_start(region: Region, index: int, least: int) -> int:
    """The first of the title rows above a header. Notes before a gap belong to the table above."""
    start = index
    while (
        start > least
        and index - start < 5
        and (count_filled(region.rows[start - 1]) == 1 or is_note(region.rows[start - 1]))
    ):
        row = region.rows[start - 1]
        if region.gap_before(start) and (start < index or is_note(row) or not region.gap_before(start - 1)):
            break
        if is_value(filled(row)[0]) and not region.gap_before(start - 1):
            break
        start -= 1
    return start


def _is_title(region: Region, index: int, earlier: list[str]) -> bool:
    text = row_text(region.rows[index])
    marks = words.NOTE.match(text) or words.PAGE_MARK.fullmatch(text) or words.RULE.fullmatch(text)
    return not marks and text not in earlier


def _heads_values(region: Region, index: int, start: int, earlier: list[Row], titled: bool) -> bool:
    """Whether a header of one or more rows begins here, with names where the rows under it have numbers or dates."""
    if not is_naming(region.rows[index]):
        return False
    header = header_at(region, index, start)
    if header.doubt or any(same_row(region.rows[header.rows[0]], row) for row in earlier[:1]):
        return False
    columns = value_columns(region.below(header.rows[-1]))
    named = [c for c in columns if any(look_of(region.rows[i][c]) != "blank" for i in header.rows)]
    different = {region.rows[index][c] for c in named}
    return (titled or len(header.rows) > 1 or len(different) > 1) and len(named) >= max(len(columns) - 1, 1)


def _is_new_header(region: Region, index: int, header: Header, titled: bool, spaced: bool) -> bool:
    row, below = region.rows[index], region.below(index)
    if not any(count_filled(other) > 1 and not is_note(other) for other in below):
        return False
    as_header, as_data = region.votes(index)
    earlier = region.rows[header.body : min(index, header.body + 40)]
    columns = value_columns(earlier)
    if as_header or as_data:
        # A record with "pending" for its amount is no header: a header has a name over every column of values.
        named = all(row[c] != "" for c in value_columns(below)) or count_filled(below[0]) >= count_filled(row)
        known = any(
            look_of(cell) == "text" and any(other[c] == cell for other in earlier) for c, cell in enumerate(row)
        )
        return as_header > 0 and not as_data and named and not known
    if any(map(is_value, row)) or not spaced or count_filled(below[0]) < 2:
        return False
    if any(look_of(other[c]) == "text" for c in columns for other in (row, below[0])):
        return True
    used = [{c for other in part for c, cell in enumerate(other) if cell != ""} for part in (earlier, [row, *below])]
    return len(below) > 1 and (titled or used[0] != used[1]) and count_filled(row) == len(used[1])


def _single_column(region: Region) -> list[Block]:
    """A list under one heading. On a sheet, lines of prose are no table."""
    if any(count_filled(row) > 1 and not is_note(row) for row in region.rows[1:]):
        return [Block(region, 0, Header([0], 1, "unsure_header"), len(region.rows))]
    texts = [one_line(row[first_filled(row)]) for row in region.rows[:200]]
    prose = sum(text.endswith(("。", ".", "！", "：", ":", "；")) or bool(words.NOTE.match(text)) for text in texts)
    if region.grid.sheet and (
        len(texts) < 3
        or prose * 3 >= len(texts)
        or len(region.columns) > 1
        or any(map(region.gap_before, range(2, min(5, len(texts)))))
        or sum(map(len, texts)) > 25 * len(texts)
    ):
        return []
    if len(texts) > 1 and all(map(is_value, texts[:2])):
        return [Block(region, 0, Header([], 0, "no_header"), len(region.rows))]
    values_from = next((i for i, text in enumerate(texts[:6]) if is_value(text)), 0)
    index = (
        1
        if len(texts) > 2 and region.gap_before(1) and not region.gap_before(2) and words.TITLE.search(texts[0])
        else 0
    )
    if (
        values_from > 1
        and look_of(texts[values_from - 1]) == "text"
        and all(look_of(t) != "text" for t in texts[values_from:-1])
        and len(texts) > values_from + 2
    ):
        index = values_from - 1
    return [Block(region, 0, Header([index], index + 1), len(region.rows))]
