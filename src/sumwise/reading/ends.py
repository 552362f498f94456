"""Work out a long text file's layout from its two ends, and cut out the records between them."""

import codecs
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from sumwise.errors import InputError
from sumwise.messages import text
from sumwise.plan import Run
from sumwise.reading.cells import count_filled
from sumwise.reading.delimited import grid_of, parse_records
from sumwise.reading.settings import MEGABYTE
from sumwise.reading.staging import Stage
from sumwise.reading.text import decode
from sumwise.reading.tidy import Records, find_records

_HEAD_ROWS, _TAIL_ROWS = 400, 100
_MOST_BYTES = 4 * MEGABYTE


@dataclass
class Ends:
    """The one table that the first and last rows of a file form."""

    records: Records
    raw: list[list[str]]  # those records before they were trimmed
    header: list[str]
    head_rows: int
    width: int
    start: int  # the bytes that hold all the file's records
    stop: int
    regular: bool  # nothing but records lies between the first and the last


def read_ends(source: Path, encoding: str, separator: str, stage: Stage) -> Ends | None:
    size, name = source.stat().st_size, stage.path.name
    with source.open("rb") as file:
        head = file.read(min(size // 3, _MOST_BYTES)).splitlines(keepends=True)[:-1]
        del head[_HEAD_ROWS + (stage.options.header_row or 0) :]
        file.seek(-min(size // 3, _MOST_BYTES), 2)
        tail = file.read().splitlines(keepends=True)[1:][-_TAIL_ROWS:]
    # A cut between two records has an even number of quotation marks on either side.
    for lines, end in ((head, -1), (tail, 0)):
        quotes = sum(line.count(b'"') for line in lines)
        while quotes % 2:
            quotes -= lines.pop(end).count(b'"')
    if len(head) < 10 or len(tail) < 10 or any(separator.encode() + b' "' in line for line in head):
        return None
    tail_start = size - sum(map(len, tail))
    offsets = [*accumulate(map(len, head[:-1]), initial=0), *accumulate(map(len, tail), initial=tail_start)]
    texts = [decode(line, encoding, name) for line in head + tail]
    try:
        parsed = list(parse_records(texts, separator, name))
    except InputError:  # the whole file tells whether the quotation mark is closed
        return None
    grid = grid_of((record for record, _ in parsed), separator, stage.limits)
    grid.cut_off = not texts[-1].endswith(("\n", "\r"))
    tables = find_records(grid, stage.options, complete=False)
    head_rows = sum(end <= len(head) for _, end in parsed)
    if len(tables) != 1 or len(tables[0].places) != len(tables[0].names) or not tables[0].lines:
        return None
    records = tables[0]
    first, last = records.lines[0], records.lines[-1]
    if not first < head_rows <= last or any(w.key == "reading.filled_down" for w in records.notes.warnings):
        return None
    between = sum(count_filled(row) > 0 for row in grid.rows[first : last + 1])
    width = Counter(grid.lengths[line] for line in records.lines).most_common(1)[0][0]
    if records.places[-1] >= width:
        return None
    return Ends(
        records,
        [parsed[line][0] for line in records.lines],
        parsed[records.reading.header_rows[-1] - 1][0] if records.reading.header_rows else [],
        head_rows,
        width,
        offsets[parsed[first - 1][1]] if first else 0,
        offsets[parsed[last][1]],
        between == len(records.lines)
        and not any("rows" in w.values or "row" in w.values for w in records.notes.warnings),
    )


def copy_as_utf8(source: Path, encoding: str, part: range, stage: Stage, run: Run) -> Path:
    """A scratch copy of these bytes of the file."""
    target = stage.scratch_file()
    decoder = codecs.getincrementaldecoder(encoding)()
    doing = text("reading.decoding", run.language, file=stage.path.name)
    with source.open("rb") as original, target.open("wb") as copy:
        original.seek(part.start)
        for position in range(part.start, part.stop, 4 * MEGABYTE):
            run.stop_if_cancelled()
            if len(part) > 32 * MEGABYTE:
                run.progress(doing, position - part.start, len(part))
            block = original.read(min(4 * MEGABYTE, part.stop - position))
            try:
                copy.write(
                    block if encoding == "utf-8" else decoder.decode(block, position + len(block) >= part.stop).encode()
                )
            except UnicodeError:
                raise InputError("reading.wrong_encoding", file=stage.path.name, encoding=encoding) from None
    return target
