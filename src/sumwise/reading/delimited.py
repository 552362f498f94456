"""Split text into rows and cells, at the separator that it uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from sumwise.errors import InputError, LimitError
from sumwise.reading.cells import look_of
from sumwise.reading.grid import PADDING, Grid, Row, check_size, squared
from sumwise.reading.settings import ReadingSettings

_SEPARATORS = ("\t", ";", "|", ",", "，")  # the first wins a tie: a comma is the likeliest to be part of a value
_DECLARED = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)
_UNSPLIT = re.compile(r"[\t;|]|(?<!\d),(?! )|,(?![\d ])")
_SAMPLE_CHARACTERS = 100_000
_LONGEST_FIELD = 2**31 - 1  # the stated limit on a cell is checked later, and names itself


def split_lines(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines()


def find_separator(text: str, asked: str | None) -> str:
    """Empty for a file of one column."""
    if asked:
        return asked
    if declared := _DECLARED.match(text):
        return declared[1]
    csv.field_size_limit(_LONGEST_FIELD)
    lines = split_lines(text[:_SAMPLE_CHARACTERS])
    scores = {mark: _score(lines, mark) for mark in _SEPARATORS if mark in text[:_SAMPLE_CHARACTERS]}
    best = max(scores, key=scores.__getitem__, default="")
    return best if best and scores[best] else " " if _is_aligned(lines[:50]) else ""


def _is_aligned(lines: list[str]) -> bool:
    """Whether runs of spaces set the values in columns."""
    rows = [line.split() for line in lines if line.strip()]
    gaps = sum("  " in line.strip() for line in lines)
    return len(rows) > 2 and len(set(map(len, rows))) == 1 and gaps * 2 > len(rows)


def _score(lines: list[str], separator: str) -> float:
    """How well the separator cuts the lines into rows of one width."""
    records = [r for r in islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200) if any(r)]
    split = [index for index, record in enumerate(records) if sum(bool(cell.strip()) for cell in record) > 1]
    if not split or (len(split) < 0.6 * (split[-1] - split[0] + 1) and len(records[split[0]]) < 3):
        return 0
    if split[0] > 0 and len(records[0]) == 1 and _is_one_column(records, split, separator):
        return 0
    if separator == "，" and (len(split) < len(records) or len(split) < 2):
        return 0
    width, count = Counter(len(records[index]) for index in split).most_common(1)[0]
    cells = [cell.strip() for index in split for cell in records[index]]
    untidy = sum(bool(_UNSPLIT.search(cell)) for cell in cells) / len(cells)
    return (count + len(split)) * (1 - untidy / 2) * (1.05 if width > 2 else 1)


def _is_one_column(records: list[list[str]], split: list[int], separator: str) -> bool:
    """Whether the separator only turns up inside the values under a single heading."""
    if separator == "\t":
        return False
    if all(look_of(separator.join(records[index])) != "text" for index in split):
        return True
    unsplit_below = len(records) - split[0] - len(split)
    return len(split) == 1 or (unsplit_below > len(split) and len(records[split[0]]) < 3)


def parse_records(lines: Sequence[str], separator: str, file: str) -> Iterator[tuple[list[str], int]]:
    """Each record, with the number of lines that have been read at its end."""
    csv.field_size_limit(_LONGEST_FIELD)
    mark = separator or "\x1f"
    skip = mark != " " or any("  " in line for line in lines[:5])
    done = 0
    while done < len(lines):
        start = done
        reader = csv.reader(
            map(lines.__getitem__, range(start, len(lines))), delimiter=mark, strict=True, skipinitialspace=skip
        )
        try:
            for record in reader:
                done = start + reader.line_num
                yield record, done
        except csv.Error:
            record, used = _untidy_record(lines[done : start + reader.line_num], mark, done, file)
            done += used
            yield record, done


def _untidy_record(lines: Sequence[str], separator: str, before: int, file: str) -> tuple[list[str], int]:
    """A record with a quotation mark out of place, as in `"Best" buy` or `"0012"⇥`."""
    line = lines[0].rstrip("\r\n")
    if line.count('"') % 2 and separator in "\t\x1f":  # such files often quote nothing
        return line.split(separator), 1
    text = "".join(lines)
    mark = re.escape(separator)
    field = re.compile(rf' *"((?:[^"]|"")*)"[ \t]*?(?:{mark}|\r?\n?\Z)|([^{mark}\r\n]*)(?:{mark}|\r?\n?\Z)')
    record, position = [], 0
    while position < len(text):
        found = field.match(text, position)
        if not found or (found[2] and found[2].startswith('"') and found[2].count('"') % 2):
            raise InputError("reading.unclosed_quote", file=file, line=before + 1)
        record.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        position = found.end()
    if text.rstrip("\r\n").endswith(separator):
        record.append("")
    return record, len(lines)


def clean_cell(text: str) -> str:
    """Without padding, and without the `="0012"` that keeps Excel from dropping zeros."""
    text = text.strip(PADDING)
    return text[2:-1].strip(PADDING) if text.startswith('="') and text.endswith('"') and text.count('"') == 2 else text


def text_grid(text: str, separator: str, file: str, limits: ReadingSettings) -> Grid:
    text = text.rstrip("\0\x1a").replace("\r\r\n", "\n")
    if "\0" in text:
        raise InputError("reading.not_text", file=file)
    lines = split_lines(text)
    if _DECLARED.match(text):
        lines[0] = "\n"
    if any(len(line) > limits.max_cell_characters * 16 for line in lines):
        raise LimitError("reading.cell_too_long", limit=limits.max_cell_characters)
    grid = grid_of((record for record, _ in parse_records(lines, separator, file)), separator, limits)
    grid.cut_off = not text.endswith(("\n", "\r"))
    return grid


def grid_of(records: Iterator[list[str]], separator: str, limits: ReadingSettings) -> Grid:
    rows: list[Row] = []
    cells = 0
    for record in records:
        rows.append(list(map(clean_cell, record)))
        cells += len(record)
        if cells > limits.max_sheet_cells:
            check_size(cells, 1, limits)
    lengths = list(map(len, rows))
    return Grid(squared(rows, limits), separator=separator, lengths=lengths)
