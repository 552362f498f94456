"""Whether two results say the same, though their columns, rounding and labels of time may differ."""

import math
from typing import Any

from sumwise.plan import Table
from sumwise.query.answers import Computed
from sumwise.query.intent import Bucket


def agrees(table: Table, computed: Computed) -> bool:
    """Whether `table` holds what the intent asks for: its last figure or, if it shows no figure, its names."""
    intent, ours = computed.intent, computed.table
    if table.truncated and ours.truncated:
        return len(table.columns) <= len(ours.columns) or not intent.measures
    ordered = intent.order is not None and not intent.limit
    if intent.measures and any(isinstance(group, Bucket) for group in intent.groups):
        # The first period has no change, and may be left out.
        ours = (
            Table(ours.columns, [row for row in ours.rows if row[-1] is not None])
            if len(ours.rows) != len(table.rows)
            else ours
        )
    if len(table.rows) != len(ours.rows):
        return False
    theirs, own = _columns(table), _columns(ours)

    def found(column: list[Any], among: list[list[Any]], in_order: bool = False) -> bool:
        return any(_same_column(column, other, in_order) for other in among)

    if not intent.measures:
        shorter, longer = sorted((theirs, own), key=len)
        if ordered and intent.order and intent.order.key in intent.columns:
            key = own[intent.columns.index(intent.order.key)]
            if found(key, theirs) and not found(key, theirs, True):
                return False
        return all(found(column, longer) for column in shorter) or (len(table.rows) > 1 and found(own[0], theirs))
    labels, figures = own[: len(intent.groups)], own[len(intent.groups) :]
    shows_figures = any(isinstance(cell, float | int) for column in theirs for cell in column)
    if (not shows_figures or intent.limit or intent.tests) and all(found(column, labels) for column in theirs):
        return True
    asked = figures if all(type(m) is type(intent.measures[-1]) for m in intent.measures) else figures[-1:]
    return all(found(column, theirs, ordered) for column in asked)


def counterparts(table: Table, computed: Computed) -> list[int | None]:
    """For each column of `table`, the place of the computed column that has the same cells, on the same scale."""
    own = _columns(computed.table) if len(table.rows) == len(computed.table.rows) else []
    found: list[int | None] = []
    for column in _columns(table):
        same = (p for p, other in enumerate(own) if p not in found and _same_column(column, other, False, scales=(1,)))
        found.append(next(same, None))
    return found


def same_cells(one: list[Any], other: list[Any]) -> bool:
    """In any order, and with a percentage for a fraction."""
    return len(one) == len(other) and _same_column(one, other, in_order=False)


def _columns(table: Table) -> list[list[Any]]:
    return [[row[place] for row in table.rows] for place in range(len(table.columns))]


def _same_column(one: list[Any], other: list[Any], in_order: bool, scales: tuple[float, ...] = (1, 100, 0.01)) -> bool:
    if not in_order:
        one, other = (sorted(column, key=sort_key) for column in (one, other))
    return any(all(_same(a, b, scale) for a, b in zip(one, other, strict=True)) for scale in scales)


def sort_key(cell: Any) -> tuple[float, str]:
    return (cell, "") if isinstance(cell, int | float) else (math.inf, str(cell))


def _same(one: Any, other: Any, scale: float) -> bool:
    if not isinstance(one, int | float) or not isinstance(other, int | float):
        return str(one).removesuffix("T00:00:00") == str(other).removesuffix("T00:00:00")
    if scale != 1 and min(abs(one), abs(other)) > 10:
        return False
    one *= scale
    rounded = any(round(a, places) == b for a, b in ((one, other), (other, one)) for places in (1, 2, 3, 4))
    return math.isclose(one, other, rel_tol=1e-7, abs_tol=1e-12) or (rounded and math.isclose(one, other, rel_tol=0.01))
