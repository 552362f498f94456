"""Cells and steps as text for the eye: digits grouped, and decimal points in line."""

import json
from collections.abc import Sequence
from typing import Any

from sumwise.messages import Language
from sumwise.plan import Step, Table
from sumwise.report import chart_words
from sumwise.report.numbers import format_number
from sumwise.schema import NumberStyle

_MOST_EXACT_DECIMALS = 6
_TRUSTED_DIGITS = 14  # the rest of a float's digits are the noise of adding
_MIDNIGHT = "T00:00:00"


def code_of(step: Step) -> str:
    if step.code or step.kind != "tool":
        return step.code
    arguments = ", ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in step.args.items())
    return f"{step.tool}({arguments})"


def number_columns(table: Table) -> set[int]:
    return {index for index, kind in enumerate(table.kinds) if kind == "number"}


def formatted_rows(table: Table, language: Language, most: int) -> list[list[str]]:
    rows = table.rows[:most]
    columns = [_column(table, index, [row[index] for row in rows], language) for index in range(len(table.columns))]
    return [list(row) for row in zip(*columns, strict=True)]


def _column(table: Table, index: int, cells: list[Any], language: Language) -> list[str]:
    kind = table.kinds[index] if table.kinds else "text"
    filled = [cell for cell in cells if cell is not None]
    if kind == "date":
        days_only = all(str(cell).endswith(_MIDNIGHT) for cell in filled)
        return [_plain(cell).removesuffix(_MIDNIGHT * days_only).replace("T", " ") for cell in cells]
    if kind != "number" or not all(type(cell) in (int, float) for cell in filled):
        return [_plain(cell) for cell in cells]
    style = table.styles[index] if table.styles else NumberStyle()
    decimals = _exact_decimals(filled)
    if style == NumberStyle() and decimals is not None:
        return ["" if cell is None else _fixed(cell, decimals, _is_label(table.columns[index])) for cell in cells]
    if style == NumberStyle() and all(cell == 0 or abs(cell) >= 0.1 for cell in filled):
        return ["" if cell is None else f"{cell:,.2f}" for cell in cells]
    return ["" if cell is None else format_number(cell, style, language) for cell in cells]


def _exact_decimals(numbers: Sequence[float]) -> int | None:
    """How many decimals show every number in full; None where they go on, as in an average."""
    floats = [float(f"{number:.{_TRUSTED_DIGITS}g}") for number in numbers if isinstance(number, float)]
    fitting = range(_MOST_EXACT_DECIMALS + 1)
    return next((places for places in fitting if all(round(number, places) == number for number in floats)), None)


def _fixed(number: float, decimals: int, is_label: bool) -> str:
    if decimals:
        return f"{number:,.{decimals}f}"
    return str(round(number)) if is_label else f"{round(number):,}"


def _is_label(name: str) -> bool:
    """Years and ids are not written with separators."""
    return bool(chart_words.says(f"{chart_words.KEY_HEADER}|{chart_words.TIME_HEADER}", name))


def _plain(cell: Any) -> str:
    if cell is None:
        return ""
    return cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)
