"""Find where a table's header lies, and join its rows into names."""

import re
from dataclasses import dataclass

from sumwise.reading import words
from sumwise.reading.cells import count_filled, filled, is_note, is_value, look_of, one_line, text_of
from sumwise.reading.forms import numbers_columns
from sumwise.reading.grid import Row
from sumwise.reading.region import Region, first_filled, is_year, value_columns

_MOST_ROWS = 4  # three levels and a row of units
_DIGITS = re.compile(r"\d+")


@dataclass
class Header:
    rows: list[int]  # empty where the table has none
    body: int  # the first row below it
    doubt: str = ""  # the key of a warning


def find_header(region: Region, start: int) -> Header | None:
    """The header of the first table at or below row `start`."""
    anchor = next((i for i in range(start, len(region.rows)) if _opens_table(region, i)), None)
    if anchor is None:
        return None
    as_header, as_data = region.votes(anchor)
    if as_data > as_header:
        if anchor > start and _is_sparse_header(region, anchor - 1):
            return header_at(region, anchor - 1, start)
        if not _is_followed_by_header(region, anchor):
            if as_header or _has_numbers_as_names(region, anchor):
                return Header([anchor], anchor + 1, "" if as_header else "unsure_header")
            return Header([], anchor, "no_header")
    return header_at(region, anchor, start)


def header_at(region: Region, anchor: int, start: int) -> Header:
    """The header around row `anchor`, with the rows of group names above and of sub-headings below."""
    leaf, doubt = anchor, ""
    while leaf + 1 < len(region.rows) and leaf - anchor < 12 and (step := _levels_below(region, leaf)):
        leaf += step
    top = _row_of_stub_names(region, leaf, start)
    while top > start and leaf - top + 1 < _MOST_ROWS and _is_group_row(region, top - 1, leaf):
        top -= 1
    if leaf + 1 < len(region.rows):
        if _is_unit_row(region, leaf + 1) or (top < leaf and _names_index(region, top, leaf + 1)):
            leaf += 1
        elif top == leaf and _is_second_naming(region, leaf + 1):
            leaf, doubt = leaf + 1, "unsure_header"
    return Header(list(range(top, leaf + 1)), leaf + 1, doubt)


def _levels_below(region: Region, index: int) -> int:
    """How many of the next rows are certainly part of the header that this one belongs to."""
    row = region.rows[index]
    spans = [region.span(index, c) for c, cell in enumerate(row) if cell != ""]
    reach = index + max(down for down, _ in spans)
    lower = range(index + 1, min(reach + 1, len(region.rows)))
    if 0 < len(lower) < _MOST_ROWS and all(_is_sub_heading(region, other, index) for other in lower):
        return len(lower)
    if index + 2 < len(region.rows) and all(_is_sub_heading(region, index + n, index) for n in (1, 2)):
        as_header, as_data = region.votes(index + 2)
        if as_header > as_data and count_filled(region.rows[index + 1]) <= count_filled(region.rows[index + 2]):
            return 2
    return int(_continues(region, index))


def _is_sub_heading(region: Region, index: int, top: int) -> bool:
    """Whether the row holds only names, and leaves free the first column that row `top` names."""
    row = region.rows[index]
    return not region.gap_before(index) and row[first_filled(region.rows[top])] == "" and is_naming(row)


def is_naming(row: Row) -> bool:
    return all(not is_value(cell) or is_year(cell) for cell in row)


def _row_of_stub_names(region: Region, leaf: int, start: int) -> int:
    """The row that names the first columns, where the lowest row of the header leaves them blank."""
    for top in range(leaf - 1, max(start, leaf - 2) - 1, -1):
        row = region.rows[top]
        names_several = count_filled(row) > 1 and not is_note(row) and is_naming(row)
        if names_several and all(_is_sub_heading(region, index, top) for index in range(top + 1, leaf + 1)):
            return top
    return leaf


def _opens_table(region: Region, index: int) -> bool:
    row = region.rows[index]
    count = count_filled(row)
    if count < 2 or is_note(row) or words.PAGE_MARK.fullmatch(one_line(filled(row)[-1])):
        return False
    below = region.below(index)
    if not below:
        return index == 0 or count == len(row)
    counts = sorted(map(count_filled, below))
    return count >= 0.55 * counts[len(counts) * 3 // 4] and not _is_preamble(region, index)


def _is_preamble(region: Region, index: int) -> bool:
    """Whether the row opens a short list of facts, such as a statement's account and period, above a wider table."""
    end = index + 1
    while end < len(region.rows) and not region.gap_before(end) and count_filled(region.rows[end]) <= 2:
        end += 1
        if end - index > 20:
            return False
    facts = region.rows[index:end]
    if count_filled(facts[0]) > 2:
        return False
    if not any(count_filled(row) > 2 for row in region.rows[end : end + 4]):
        # Above a table of two columns, as above a pivot table, only a header after the gap sets them apart.
        if len(facts) > 2 or end + 2 >= len(region.rows) or any(map(is_value, facts[-1][1:] * (len(facts) - 1))):
            return False
        return all(look_of(cell) == "text" for cell in region.rows[end]) and region.votes(end)[0] > 0
    pairs = [filled(row) for row in facts if count_filled(row) == 2]
    looks: list[str] = [look for pair in pairs[1:] if (look := look_of(pair[1])) != "blank"]
    usual = max(looks, key=looks.count, default="blank")
    is_table = len(pairs) > 2 and not is_value(pairs[0][1]) and looks.count(usual) >= 0.8 * len(looks)
    if is_table and (usual != "text" or is_value(pairs[1][0]) or len(pairs) > 6):
        return False
    wide = next(i for i in range(end, end + 4) if count_filled(region.rows[i]) > 2)
    as_header, as_data = region.votes(wide)
    return as_header > as_data or (not as_data and any(map(region.gap_before, range(end, wide + 1))))


def _is_sparse_header(region: Region, index: int) -> bool:
    as_header, as_data = region.votes(index)
    row = region.rows[index]
    return as_header > as_data and not is_note(row) and (count_filled(row) > 1 or row[0] == "")


def _is_followed_by_header(region: Region, index: int) -> bool:
    return index + 1 < len(region.rows) and _continues(region, index)


def _has_numbers_as_names(region: Region, index: int) -> bool:
    """Whether a row such as `Size, 10, 20, 50` is more likely a header than the first record."""
    row, below = region.rows[index], region.below(index)
    numbers = [text_of(cell) for cell in row if is_value(cell)]
    if len(numbers) < 2 or not all(n.isdecimal() and len(n) < 9 for n in numbers) or is_value(row[0]):
        return False
    shape = _DIGITS.sub("0", text_of(row[0]))
    rising = sorted(set(numbers), key=int) == numbers
    return rising and not any(_DIGITS.sub("0", text_of(other[0])) == shape for other in below)


def _continues(region: Region, index: int) -> bool:
    """Whether the row below this one is still part of the header."""
    upper, lower = region.rows[index], region.rows[index + 1]
    if count_filled(lower) < 2 and (lower[0] != "" or not region.grid.merges):
        return False
    if index + 2 < len(region.rows) and numbers_columns(lower, region.rows[index + 2]):
        return False
    as_header, as_data = region.votes(index + 1)
    if as_data > as_header:
        # Years or numbers under merged cells are sub-headings, whatever they look like.
        return (
            not region.gap_before(index + 1)
            and any(region.span(index, c)[0] for c in range(len(upper)))
            and not region.votes(index)[1]
        )
    used = [c for c in range(len(upper)) if any(row[c] != "" for row in region.below(index))]
    gaps = [c for c in used if upper[c] == "" and lower[c] != ""]
    names = filled(upper)
    if not is_naming(lower):  # 1, 2, 3 are sub-headings only under a name that spans them
        gaps = [c for c in gaps if is_value(lower[c])]
    if as_header:
        repeats = any(upper[c] == upper[c - 1] != "" and lower[c] != lower[c - 1] for c in range(1, len(upper)))
        every_value_column = as_header >= sum(lower[c] != "" for c in value_columns(region.below(index + 1)))
        return (
            every_value_column
            and bool(gaps or repeats or (any(map(is_value, names)) and is_naming(lower)))
            and not _recurs(region, index + 1)
        )
    if region.gap_before(index + 1) or any(map(is_value, lower)):
        return False
    if any(region.span(index, c)[0] for c in range(len(upper))):
        return True
    return lower[0] == "" and upper[0] != "" and any(c > 1 and upper[c - 1] != "" != lower[c - 1] for c in gaps)


def _recurs(region: Region, index: int) -> bool:
    """Whether some of the row's texts come again in their own columns among records, as values do."""
    row = region.rows[index]
    records = [other for other in region.below(index) if any(map(is_value, other)) and other != row]
    return any(look_of(cell) == "text" and any(other[c] == cell for other in records) for c, cell in enumerate(row))


def _is_group_row(region: Region, index: int, leaf: int) -> bool:
    row, lower = region.rows[index], region.rows[index + 1]
    if is_note(row) or region.gap_before(index + 1) or words.PAGE_MARK.fullmatch(one_line(filled(row)[-1])):
        return False
    places = [c for c, cell in enumerate(row) if cell != ""]
    spans = [region.span(index, c) for c in places]
    if any(down for down, _ in spans) and len(places) > 1:
        return True
    if len(places) == 1:
        text = one_line(row[places[0]])
        if (
            places[0] <= first_filled(lower)
            and lower[places[0]] != ""
            and not any(r[c] != "" for r in region.below(index) for c in range(places[0]))
        ):
            return False
        return (
            len(text) <= 20
            and not words.TITLE.search(text)
            and (places[0] < len(row) - 1 and look_of(row[places[0]]) != "date")
        )
    names = filled(lower)
    if len(set(names)) < len(names) or any(lower[c] == "" for c in places):
        return True
    if any(words.NOTE.match(one_line(row[c])) or look_of(row[c]) == "date" for c in places):
        return False
    repeats = any(row[c] == row[c - 1] != "" for c in range(1, len(row)))
    return repeats or any(across for _, across in spans) or row[first_filled(region.rows[leaf])] == ""


def _names_index(region: Region, top: int, index: int) -> bool:
    """pandas writes the name of its index in a row of its own, under a header of several levels."""
    unnamed = all(row[0] == "" for row in region.rows[top:index])
    lone = [row for row in region.rows[index : index + 40] if count_filled(row) == 1]
    return unnamed and lone == [region.rows[index]] and look_of(lone[0][0]) == "text"


def _is_unit_row(region: Region, index: int) -> bool:
    row = region.rows[index]
    columns = value_columns(region.below(index))
    units = [one_line(row[c]) for c in columns if row[c] != ""]
    others = [cell for c, cell in enumerate(row) if c not in columns and look_of(cell) != "blank"]
    return (
        bool(units)
        and len(others) <= 1
        and not any(map(is_value, row))
        and all(map(words.UNIT_CELL.fullmatch, units))
        and (not others or len(units) > 1)
    )


def _is_second_naming(region: Region, index: int) -> bool:
    """Whether the row names the columns again, as field names or a translation do."""
    row, below = region.rows[index], region.below(index)
    columns = value_columns(below)
    clean = all(look_of(other[c]) != "text" for other in below[:-1] for c in columns)
    texts = {cell for cell in row if look_of(cell) == "text" and not _DIGITS.search(text_of(cell))}
    return len(columns) >= 2 and len(texts) == len(row) and clean and not _recurs(region, index)


def header_names(region: Region, header: Header, columns: list[int]) -> list[str]:
    """One name for each of `columns`; empty where the header gives none."""
    levels = [[one_line(region.rows[index][c]) for c in columns] for index in header.rows]
    merged = any(any(region.span(index, c)) for index in header.rows for c in columns)
    edges: set[int] = set()  # where a group of a higher level begins
    for depth, (index, level) in enumerate(zip(header.rows, levels, strict=True)):
        lower = levels[depth + 1 :]
        starts = [place for place, name in enumerate(level) if name]
        for place in starts:
            if merged:
                reach = columns[place] + region.span(index, columns[place])[1]
                covered = [other for other in range(place + 1, len(columns)) if columns[other] <= reach]
            else:
                covered = _unmerged_group(place, level, lower, edges)
            for other in covered:
                level[other] = level[other] or level[place]
        edges.update(starts)
    return ["_".join(dict.fromkeys(level[place] for level in levels if level[place])) for place in range(len(columns))]


def _unmerged_group(place: int, level: list[str], lower: list[list[str]], edges: set[int]) -> list[int]:
    """A text file keeps only the first cell of a merge. The group runs on over the blanks that have sub-headings."""
    covered: list[int] = []
    if any(row[place] for row in lower):
        for other in range(place + 1, len(level)):
            if level[other] or other in edges or not any(row[other] for row in lower):
                break
            covered.append(other)
    return covered


def same_row(first: Row, second: Row) -> bool:
    return list(map(one_line, first)) == list(map(one_line, second))
