"""Writes text and tables to a terminal, so that nothing in the data can act as an escape code."""

import json
import os
import re
import shutil
import sys
import unicodedata
from collections.abc import Collection, Sequence
from typing import Any, Literal, TextIO

Style = Literal["heading", "bold", "dim", "warning", "error", "alarm", "code"]

_CODES: dict[Style, str] = {
    "heading": "1;34",
    "bold": "1",
    "dim": "2",
    "warning": "33",
    "error": "31",
    "alarm": "1;30;43",
    "code": "36",
}
# Control characters other than the line break, and the marks that reorder the text around them.
_UNSAFE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_NARROWEST_COLUMN = 16
_GAP = "  "


def safe(words: str) -> str:
    """The text with each control character spelled out."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], words.replace("\r\n", "\n").replace("\t", " "))


def width(words: str) -> int:
    if words.isascii():
        return len(words)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in words)


def shortened(words: str, most: int) -> str:
    if width(words) <= most:
        return words
    words = words[:most]
    while words and width(words) >= most:
        words = words[:-1]
    return words + "…"


def padded(words: str, size: int, right: bool = False) -> str:
    padding = " " * (size - width(words))
    return padding + words if right else words + padding


def understands_escapes(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    return sys.platform != "win32" or "WT_SESSION" in os.environ or "TERM_PROGRAM" in os.environ


def write(words: str = "", style: Style | None = None, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    words = safe(words)
    if style and understands_escapes(stream) and not os.environ.get("NO_COLOR"):
        words = f"\x1b[{_CODES[style]}m{words}\x1b[0m"
    print(words, file=stream)


def write_json(value: Any) -> None:
    written = json.dumps(value, ensure_ascii=False, allow_nan=False)
    print(_UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", written))


def write_table(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    right: Collection[int] = (),
    stream: TextIO | None = None,
    whole: Collection[int] = (),
) -> None:
    """Aligned columns. Text is cut to fit a terminal, except in the numbers of `right` and the columns of `whole`.

    A table that is still too wide is folded into several, each of which repeats the first column.
    """
    stream = stream or sys.stdout
    lines = [[safe(cell).replace("\n", " ") for cell in line] for line in (header, *rows)]
    widths = [max(width(line[i]) for line in lines) for i in range(len(header))]
    parts = [list(range(len(header)))]
    if stream.isatty():
        available = shutil.get_terminal_size().columns
        widths = _fitted(widths, {*right, *whole}, available)
        parts = _folded(widths, available)
    for number, part in enumerate(parts):
        head, *body = (
            _GAP.join(padded(shortened(line[i], widths[i]), widths[i], i in right) for i in part).rstrip()
            for line in lines
        )
        write("\n" * (number > 0) + head, "bold", stream)
        write(_GAP.join("-" * widths[i] for i in part), "dim", stream)
        if body:
            write("\n".join(body), None, stream)


def _fitted(widths: list[int], fixed: Collection[int], available: int) -> list[int]:
    def capped(most: int) -> list[int]:
        return [size if i in fixed else min(size, most) for i, size in enumerate(widths)]

    room = available - len(_GAP) * (len(widths) - 1)
    fitting = (most for most in range(room, _NARROWEST_COLUMN - 1, -1) if sum(capped(most)) <= room)
    return capped(next(fitting, available // 3))


def _folded(widths: list[int], available: int) -> list[list[int]]:
    parts = [[0]]
    for index in range(1, len(widths)):
        if len(parts[-1]) > 1 and sum(widths[i] + len(_GAP) for i in parts[-1]) + widths[index] > available:
            parts.append([0])
        parts[-1].append(index)
    return parts
