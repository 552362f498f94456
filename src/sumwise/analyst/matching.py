"""Decides whether a result table says what was expected, whatever its columns are called."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

Row = Sequence[Any]
Cell = float | str | None

SPARE_COLUMNS = 3
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,2}(,\d{3})+|[1-9]\d{0,14})(\.\d+)?")
_MOST_TRIALS = 500


def same_rows(expected: Sequence[Row], found: Sequence[Row], ordered: bool, percent_too: bool = False) -> bool:
    """Each expected column must be some column of the result. With `percent_too`, 25 also stands for 0.25."""
    if len(expected) != len(found) or not expected:
        return len(expected) == len(found)
    if len(found[0]) > len(expected[0]) + SPARE_COLUMNS:
        return False
    wanted, offered = _columns(expected), _columns(found)
    if percent_too:
        offered += [[cell / 100 if isinstance(cell, float) else cell for cell in column] for column in offered]
    trials = zip(range(_MOST_TRIALS), _assignments(wanted, offered, [], ordered), strict=False)
    return any(len(chosen) == len(wanted) for _, chosen in trials)


def has_values(expected: Row, found: Sequence[Row]) -> bool:
    """Every value is in the table, and the table is not so large that it would hold them by chance."""
    cells = [_cell(value) for row in found for value in row]
    is_short = len(found) <= len(expected) and len(cells) <= len(expected) * (1 + SPARE_COLUMNS)
    return is_short and all(any(_same(_cell(value), cell) for cell in cells) for value in expected)


def _assignments(
    wanted: list[list[Cell]], offered: list[list[Cell]], chosen: list[int], ordered: bool
) -> Iterator[list[int]]:
    """Each way to give the first expected columns a result column of their own under which the rows agree."""
    yield chosen
    for index in range(len(offered)) if len(chosen) < len(wanted) else ():
        trial = [*chosen, index]
        if index not in chosen and _agree(wanted[: len(trial)], [offered[i] for i in trial], ordered):
            yield from _assignments(wanted, offered, trial, ordered)


def _agree(wanted: list[list[Cell]], offered: list[list[Cell]], ordered: bool) -> bool:
    left, right = (list(zip(*columns, strict=True)) for columns in (wanted, offered))
    if not ordered:
        left.sort(key=_order)
        right.sort(key=_order)
    return all(all(map(_same, one, other)) for one, other in zip(left, right, strict=True))


def _order(row: tuple[Cell, ...]) -> tuple[list[str], list[float], list[float]]:
    """Text first, and numbers rounded before exact, so that rounding on one side does not reorder its rows."""
    numbers = [cell for cell in row if isinstance(cell, float)]
    return ["" if isinstance(cell, float) else repr(cell) for cell in row], [round(n, 2) for n in numbers], numbers


def _columns(rows: Sequence[Row]) -> list[list[Cell]]:
    return [[_cell(value) for value in column] for column in zip(*rows, strict=True)]


def _cell(value: Any) -> Cell:
    if value is None:
        return None
    words = str(value).strip()
    if type(value) is float or _NUMBER.fullmatch(words):
        return float(words.replace(",", ""))
    return re.sub(r"[t ]00:00:00$", "", words.casefold())


def _same(expected: Cell, found: Cell) -> bool:
    """People write figures to two decimals, which is accepted where it changes them by less than a hundredth."""
    if not isinstance(expected, float) or not isinstance(found, float):
        return expected == found
    return math.isclose(expected, found, rel_tol=1e-12, abs_tol=min(0.00501, abs(expected) / 100) or 1e-9)
