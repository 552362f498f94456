"""Fill down the labels that were merged over several records, or written only on the first of them."""

from bisect import bisect_left, bisect_right

from sumwise.reading import words
from sumwise.reading.cells import look_of
from sumwise.reading.grid import Cell
from sumwise.reading.layout import Block


def fill_labels(block: Block, names: list[str], places: list[int], lines: list[int], columns: list[list[Cell]]) -> None:
    """`columns` holds the records' cells, which come from these `lines` and `places` of the grid."""
    if not _fill_merged(block, names, places, lines, columns):
        _fill_outline(block, names, columns)


def _fill_merged(
    block: Block, names: list[str], places: list[int], lines: list[int], columns: list[list[Cell]]
) -> bool:
    grid = block.region.grid
    position = {place: column for column, place in enumerate(places)}
    first_line = block.region.lines[block.header.body] if lines else len(grid.rows)
    found = False
    amounts: dict[str, None] = {}
    for (top, left), (bottom, _) in grid.merges.items():
        if bottom == top or left not in position or not first_line <= top < len(grid.rows):
            continue
        found = True
        column, cell = position[left], grid.rows[top][left]
        covered = range(bisect_left(lines, top), bisect_right(lines, bottom))
        if look_of(cell) == "number" and not _is_label(names[column], column):
            # An amount that is repeated on each row would be counted several times.
            if len(covered) > 1:
                amounts[names[column]] = None
            continue
        for record in covered:
            columns[column][record] = cell
    if amounts:
        block.notes.warn("merged_amounts", columns=list(amounts))
    return found


def _is_label(name: str, column: int) -> bool:
    named = words.ID_NAME.search(name) or words.YEAR_OR_MONTH_NAME.search(name) or words.DATE_NAME.search(name)
    return bool(named or column == 0) and not words.MEASURE_NAME.search(name)


def _fill_outline(block: Block, names: list[str], columns: list[list[Cell]]) -> None:
    """A text file forgets merges, and a pivot table never had them: the label stands on a group's first row only."""
    outer: set[int] = set()  # where the groups of the columns to the left begin
    filled_in = []
    for position, (name, cells) in enumerate(zip(names[:-1], columns, strict=False)):
        if "" not in cells:
            if position == 0 and cells and look_of(cells[0]) == "number":  # a serial number
                continue
            break
        starts = [record for record, cell in enumerate(cells) if cell != ""]
        if not _are_group_labels(name, cells, starts, outer) or not any(
            "" not in other for other in columns[position + 1 :]
        ):
            break
        for record in range(1, len(cells)):
            if cells[record] == "":
                cells[record] = cells[record - 1]
        outer = set(starts)
        filled_in.append(name)
    if filled_in:
        is_report = block.top > block.start or "total" in block.notes.removed or len(block.header.rows) > 1
        has_subtotals = len(block.notes.removed.get("total", ())) > 1
        sure = has_subtotals or (is_report and not block.region.grid.sheet)
        (block.notes.warn if sure else block.notes.doubt)("filled_down", columns=filled_in)


def _are_group_labels(name: str, cells: list[Cell], starts: list[int], outer: set[int]) -> bool:
    if len(starts) < 2 or starts[0] != 0 or not outer <= set(starts):
        return False
    if look_of(cells[0]) == "number" and not words.YEAR_OR_MONTH_NAME.search(name):
        return False
    if len(starts) > (0.8 if outer else 0.67) * len(cells):
        return False
    seen: set[Cell] = set()
    for start in starts:
        if start in outer:
            seen.clear()
        if cells[start] in seen:
            return False
        seen.add(cells[start])
    return True
