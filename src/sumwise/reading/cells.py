"""What a single cell looks like, before its column has a type."""

import re
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal

from sumwise.reading import words
from sumwise.reading.dates import parse_date
from sumwise.reading.grid import Cell, Row
from sumwise.reading.numbers import narrowed, parse_number

Look = Literal["blank", "number", "date", "text"]

HAN = re.compile(r"[\u3400-\u9fff]")
_DIGIT = re.compile(r"\d")
_SPACED_HAN = re.compile(r"[\u3400-\u9fff](?: [\u3400-\u9fff])+")
_BREAK_IN_HAN = re.compile(r"(?<=[\u3400-\u9fff])\s*\n\s*(?=[\u3400-\u9fff（(])")
_KEY_AND_VALUE = re.compile(r"[^\W\d][^:：]{0,24}(?:：|:(?!//))")


def look_of(cell: Cell) -> Look:
    """Markers of missing values count as blank."""
    if isinstance(cell, str):
        return _look_of_text(cell) if cell else "blank"
    if type(cell) is float:
        return "number"
    if isinstance(cell, bool | time | timedelta):
        return "text"
    return "date" if isinstance(cell, date) else "number"


@lru_cache(maxsize=1 << 14)
def _look_of_text(text: str) -> Look:
    if _DIGIT.search(text):
        text = text.lstrip("`'")
        if parse_number(text, ".") or parse_number(text, ","):
            return "number"
        if any(parse_date(text, order) for order in ("dmy", "mdy")):
            return "date"
    return "blank" if is_missing(text) else "text"


def is_value(cell: Cell) -> bool:
    return look_of(cell) in ("number", "date")


def is_missing(text: str) -> bool:
    if len(text) > 20:
        return False
    plain = narrowed(text)
    return (
        not text or text in words.ERRORS or plain.lower() in words.MISSING or bool(words.MISSING_SIGNS.fullmatch(plain))
    )


def text_of(cell: Cell) -> str:
    """A cell as a spreadsheet shows it without a format."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e21 else f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(abs(round(cell.total_seconds())), 60)
        return f"{'-' * (cell.days < 0)}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(cell)


def one_line(cell: Cell) -> str:
    """A label without line breaks, and without the spaces that spread out 姓　名."""
    text = " ".join(_BREAK_IN_HAN.sub("", text_of(cell)).split())
    return text.replace(" ", "") if _SPACED_HAN.fullmatch(text) else text


def filled(row: Row) -> list[Cell]:
    return [cell for cell in row if cell != ""]


def count_filled(row: Row) -> int:
    return len(row) - row.count("")


def row_text(row: Row) -> str:
    return " ".join(dict.fromkeys(map(one_line, filled(row))))


def is_note(row: Row) -> bool:
    """Whether a row is worded as a note, a rule, a sign-off or "key: value" pairs."""
    texts = [one_line(cell) for cell in filled(row)]
    if words.RULE.fullmatch("".join(texts)) and (len(texts) == 1 or max(map(len, texts)) > 2):
        return True
    if len(texts) < len(row) and (words.NOTE.match(texts[0]) or words.PAGE_MARK.fullmatch(texts[0])):
        return len(texts) == 1 or not texts[0].startswith(("*", "#", "※", "†"))  # these also mark required columns
    are_facts = all(_KEY_AND_VALUE.match(text) or words.PAGE_MARK.fullmatch(text) for text in texts)
    if are_facts and (len(texts) < len(row) or words.NOTE.match(texts[0])):
        return True
    keys = [text.endswith((":", "：")) for text in texts]
    return keys[0] and len(texts) > 1 and all(keys[::2]) and not any(keys[1::2])
