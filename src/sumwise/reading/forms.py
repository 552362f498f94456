"""What a printed form adds to its table: a box of facts, numbered columns, spare rows, and a heading on each page."""

import re

from sumwise.reading import words
from sumwise.reading.cells import count_filled, filled, is_note, look_of, one_line
from sumwise.reading.grid import Row
from sumwise.reading.numbers import narrowed

_MOST_FACT_ROWS = 8
_BRACKETED = re.compile(r"\((\d+)\)(?: ?=.*)?")


def are_facts(rows: list[Row]) -> bool:
    """Whether the rows pair keys with values, as in `Date, 2024-03-05`. A table has such words in its header only."""

    def keys_in(row: Row) -> int:
        texts = [one_line(cell) for cell in filled(row)[:-1]]
        return sum(bool(words.FORM_KEY.fullmatch(text)) for text in texts)

    wide = [row for row in rows if count_filled(row) > 1]
    if len(wide) > _MOST_FACT_ROWS:
        return False
    for head, *cells in zip(*wide, strict=True):
        if look_of(head) == "text" and len(cells) > 1 and all(look_of(cell) == "number" for cell in cells):
            return False
    return sum(keys_in(row) > 0 for row in wide[1:]) * 2 >= max(len(wide) - 1, 1)


def numbers_columns(row: Row, following: Row) -> bool:
    """Whether the row only numbers the columns, as 甲, 1, 2, 3 and (1), (2), (3) do in statistical returns."""
    texts = [narrowed(one_line(cell)) for cell in filled(row)]
    labels = [text for text in texts if text in words.COLUMN_NUMBER_LABELS]
    bracketed = [found[1] for text in texts if (found := _BRACKETED.fullmatch(text))]
    numbers = bracketed or texts[len(labels) :]
    if len(numbers) < 2 or len(labels) + len(numbers) < len(texts) or not (labels or bracketed):
        return False
    is_a_name = one_line(filled(following)[0]) in words.COLUMN_NUMBER_LABELS
    return numbers == [str(number + 1) for number in range(len(numbers))] and not is_a_name


def spare_rows(first_name: str, rows: list[Row]) -> int:
    """How many of the last rows hold nothing but the serial number that the form came with."""
    if not words.SERIAL_NAME.fullmatch(first_name):
        return 0
    used = len(rows)
    while used and rows[used - 1][0] != "" and all(cell in ("", 0, "0", "-") for cell in rows[used - 1][1:]):
        used -= 1
    return len(rows) - used if used else 0


def has_page_mark(row: Row) -> bool:
    return any(words.PAGE_MARK.fullmatch(text) or text.startswith("本页") for text in map(one_line, filled(row)))


def is_page_margin(row: Row, above_table: list[Row]) -> bool:
    """Whether a row before a repeated header is the foot of one page or the heading of the next."""
    return is_note(row) or any(filled(row)[0] == filled(other)[0] for other in above_table)
