"""Decide each column's type from all of its values, and convert them."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time
from typing import Any, cast

from sumwise.errors import InputError
from sumwise.reading import words
from sumwise.reading.cells import Look, is_missing, look_of, text_of
from sumwise.reading.dates import SERIALS, from_serial, parse_date
from sumwise.reading.grid import Cell, Notes, examples
from sumwise.reading.numbers import Number, narrowed, parse_number
from sumwise.reading.options import DATE_ORDERS, ReadOptions
from sumwise.schema import NumberStyle

_LEADING_ZERO = re.compile(r"0\d+|\+\d{11,}")
_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+[12]\d")
_MOBILE = re.compile(r"1[3-9]\d{9}")
_CODE = re.compile(r"[A-Za-z]+[-_]?\d[\w-]*")
_DAY_AND_MONTH = re.compile(r"\d{1,2}[-/.] ?\d{1,2}[-/.]")
_LOOSE_TRIPLE = re.compile(r"(?!\d\d[-.]\d\d[-.]\d\d$)\d{1,2}[-.]\d{1,2}[-.]\d{1,2}")  # a version or a score
_EXACT_BELOW = 10**15  # a spreadsheet keeps 15 digits
_SHORTEST_CODE = 10**10  # a mobile number has 11 digits
_MOSTLY = 0.7


@dataclass(frozen=True)
class Habits:
    """How a table writes decimals and dates, as far as the user or its unambiguous columns tell."""

    decimal: str | None = None
    date_order: str | None = None
    continental: bool = False  # semicolons between fields hint at decimal commas and days first
    options: ReadOptions = field(default_factory=ReadOptions)


@dataclass
class Typed:
    """A column's type, and the value of each of its cells that is not stored as it stands."""

    sql_type: str
    converted: dict[Cell, Any]
    style: NumberStyle = field(default_factory=NumberStyle)
    decimal: str | None = None  # set where the other mark would have given other values
    date_order: str | None = None
    guessed: bool = False  # the column itself does not settle its decimal mark or date order
    notes: Notes = field(default_factory=Notes)


def type_columns(
    names: list[str], columns: Sequence[Collection[Cell]], asked: list[str | None], habits: Habits
) -> list[Typed]:
    """A column that can be read in two ways follows the columns that cannot."""
    typed = [type_column(*column, habits) for column in zip(names, columns, asked, strict=True)]
    sure = [column for column in typed if not column.guessed]
    decimal = _agreed(column.decimal for column in sure)
    habits = replace(
        habits,
        decimal=decimal,
        date_order=_agreed(column.date_order for column in sure),
        continental=habits.continental or decimal == ",",
    )
    return [
        type_column(name, cells, kind, habits) if column.guessed else column
        for name, cells, kind, column in zip(names, columns, asked, typed, strict=True)
    ]


def _agreed(choices: Iterable[str | None]) -> str | None:
    found = set(choices) - {None}
    return found.pop() if len(found) == 1 else None


def type_column(name: str, cells: Collection[Cell], asked: str | None, habits: Habits) -> Typed:
    distinct = dict.fromkeys(cells)
    mark = text_mark(distinct)
    if mark:
        typed = type_column(name, [text_of(cell).removeprefix(mark) for cell in distinct], asked, habits)
        inner = {cell: text_of(cell).removeprefix(mark) for cell in distinct}
        return replace(typed, converted={cell: typed.converted.get(text, text) for cell, text in inner.items()})
    if asked == "text":
        return _as_text(distinct)
    missing: dict[Cell, Any] = {cell: None for cell in distinct if isinstance(cell, str) and is_missing(cell)}
    values = [cell for cell in distinct if cell not in missing] if missing else list(distinct)
    if asked:
        typed = _as_asked(name, values, asked, habits)
    elif found := values and (
        _as_booleans(values) or _as_dates(name, values, habits) or _as_numbers(name, values, habits)
    ):
        typed = found
    else:
        return _explained(_as_text(distinct), name, cells, values)
    if typed.sql_type == "VARCHAR":
        return replace(_as_text(distinct), notes=typed.notes)
    if asked == "boolean":
        missing = {cell: words.ASKED_BOOLEANS.get(text_of(cell)) for cell in missing}
    typed.converted.update(missing)
    if unit := words.UNIT_IN_NAME.search(name):
        typed.style = replace(typed.style, unit=unit[1])
    return typed


def text_mark(cells: Iterable[Cell]) -> str:
    """The apostrophe or backtick that some exports put before every value, to keep Excel from changing it."""
    texts = (cell for cell in cells if cell != "")
    first = next(texts, "")
    if not isinstance(first, str) or first[:1] not in ("'", "`") or first[0] in first[1:]:
        return ""
    return first[0] if all(isinstance(text, str) and text.startswith(first[0]) for text in texts) else ""


def _as_text(cells: Iterable[Cell]) -> Typed:
    converted: dict[Cell, Any] = {}
    for cell in cells:
        if not isinstance(cell, str):
            converted[cell] = text_of(cell)
        elif not cell or cell in words.ERRORS:
            converted[cell] = None
        elif "\r" in cell:
            converted[cell] = cell.replace("\r\n", "\n").replace("\r", "\n")
    return Typed("VARCHAR", converted)


def _explained(typed: Typed, name: str, cells: Collection[Cell], values: list[Cell]) -> Typed:
    """Say why a column that is mostly numbers or dates stays text."""
    spread = values[:: len(values) // 200 + 1]
    if all(look_of(cell) == "text" for cell in spread):
        return typed
    looks = {cell: look_of(cell) for cell in values}
    counted = [looks[cell] for cell in cells if cell in looks]
    look: Look = "date" if counted.count("date") > counted.count("number") else "number"
    strays = [text_of(cell) for cell in values if looks[cell] != look]
    expected = (words.MEASURE_NAME if look == "number" else words.DATE_NAME).search(name)
    if counted.count(look) < (0.5 if expected else _MOSTLY) * len(counted) or words.ID_NAME.search(name):
        return typed
    if not strays:
        if look == "number" or not any(_LOOSE_TRIPLE.fullmatch(text_of(cell)) for cell in values):
            typed.notes.doubt(f"mixed_{look}s", column=name, values=examples(map(text_of, values)))
    elif not all(_CODE.fullmatch(stray) for stray in strays):
        # Ranks with a "DNF" among them are text and lose nothing. Amounts that cannot be added up are a loss.
        measured = words.MEASURE_NAME.search(name) or not all(
            text_of(cell).isdigit() for cell in spread if looks[cell] == look
        )
        tell = typed.notes.doubt if measured else typed.notes.warn
        tell(f"stray_in_{look}s", column=name, values=examples(strays))
    return typed


def _as_asked(name: str, values: list[Cell], kind: str, habits: Habits) -> Typed:
    """The type that the user asked for. Cells that do not fit become missing values, and are reported."""

    def fits(cell: Cell) -> bool:
        if kind == "boolean":
            return text_of(cell).lower() in words.ASKED_BOOLEANS
        if kind == "date":
            return _is_serial(cell) or any(_date_of(cell, order) for order in DATE_ORDERS)
        return look_of(cell) == "number"

    fitting = [cell for cell in values if fits(cell)]
    if kind == "boolean":
        typed: Typed | None = Typed("BOOLEAN", {cell: words.ASKED_BOOLEANS[text_of(cell).lower()] for cell in fitting})
    else:
        typed = _read_dates(name, fitting, habits) if kind == "date" else _read_numbers(name, fitting, habits)
    if typed is None or (values and not fitting):
        raise InputError("reading.type_does_not_fit", column=name, kind=kind, values=examples(map(text_of, values)))
    if unfit := [cell for cell in values if not fits(cell)]:
        typed.converted.update(dict.fromkeys(unfit))
        typed.notes.warn("unfit_values", column=name, count=len(unfit), values=examples(map(text_of, unfit)))
    return typed


def _as_booleans(values: list[Cell]) -> Typed | None:
    if all(text_of(cell).lower() in words.BOOLEANS for cell in values):
        return Typed("BOOLEAN", {cell: words.BOOLEANS[text_of(cell).lower()] for cell in values})
    return None


def _as_numbers(name: str, values: list[Cell], habits: Habits) -> Typed | None:
    if not _looks_numeric(values[0]):
        return None
    if _are_codes(name, values):
        typed = Typed("VARCHAR", {})
        rounded = (c for c in values if (_ROUNDED_ID.fullmatch(c) if isinstance(c, str) else _is_inexact(c)))
        if shown := examples(map(text_of, rounded)):
            typed.notes.doubt("rounded_ids", column=name, values=shown)
        return typed
    return _read_numbers(name, values, habits)


def _looks_numeric(cell: Cell) -> bool:
    return look_of(cell) == "number" or text_of(cell).isdigit()


def _is_inexact(cell: Cell) -> bool:
    return isinstance(cell, float) and cell >= _EXACT_BELOW


def _are_codes(name: str, values: list[Cell]) -> bool:
    """Whether digits name things rather than count them."""
    texts = [cell for cell in values if isinstance(cell, str)]
    if any(map(_LEADING_ZERO.fullmatch, map(narrowed, texts))):
        return True
    measure, named = words.MEASURE_NAME.search(name), words.ID_NAME.search(name)
    if named and any(map(_ROUNDED_ID.fullmatch, texts)):
        return True
    if not texts and set(map(type, values)) == {float} and max(cast(list[float], values)) < _SHORTEST_CODE:
        return False
    if not all(text_of(cell).isdigit() for cell in values):
        return False
    lengths = {len(text_of(cell)) for cell in values}
    if measure and not named:
        return max(lengths) > 18
    if all(_MOBILE.fullmatch(text_of(cell)) for cell in values):
        return True
    return max(lengths) > 15 or min(lengths) >= (11 if named else 14)


def _read_numbers(name: str, values: list[Cell], habits: Habits) -> Typed | None:
    texts = [cell for cell in values if isinstance(cell, str)]
    stored = [cell for cell in values if not isinstance(cell, str)] if texts else values
    if not set(map(type, stored)) <= {int, float}:
        return None
    marked = any(not text.isdigit() for text in texts)
    marks = [habits.options.decimal] if habits.options.decimal else [".", ","] if marked else ["."]
    readings = {mark: numbers for mark in marks if (numbers := _parse_all(texts, mark)) is not None}
    if not readings and habits.options.decimal:  # the option is for the columns that it fits
        return _read_numbers(name, values, replace(habits, options=replace(habits.options, decimal=None)))
    if not readings:
        return None
    typed = Typed("DOUBLE", {})
    mark = next(iter(readings))
    if len(readings) == 1 and marked:
        typed.decimal = mark
    elif len(readings) == 2 and readings["."] != readings[","]:
        typed.guessed = True
        mark = typed.decimal = habits.decimal or ("," if habits.continental else ".")
        if habits.continental and not habits.decimal:
            text, number = next((t, n) for t, n in zip(texts, readings[mark], strict=True) if not t.isdigit())
            typed.notes.doubt("ambiguous_decimal", column=name, value=text, number=text_of(number.value))
    numbers = readings[mark]
    typed.converted = {text: number.value for text, number in zip(texts, numbers, strict=True)}
    every: list[Any] = [*typed.converted.values(), *stored]
    if all(type(n) is int or (math.isfinite(n) and n.is_integer()) for n in every) and all(
        abs(n) < 2**63 for n in every
    ):
        written_whole = not any(
            number.scale in ("%", "‰") or (mark in text and not number.scale)
            for text, number in zip(texts, numbers, strict=True)
        )
        if written_whole:
            typed.sql_type = "BIGINT"
            typed.converted = {cell: int(n) for cell, n in zip([*texts, *stored], every, strict=True)}
    _note_style(typed, name, numbers, every)
    return typed


def _parse_all(texts: list[str], mark: str) -> list[Number] | None:
    numbers = []
    for text in texts:
        if (number := parse_number(text, mark)) is None:
            return None
        numbers.append(number)
    return numbers


def _note_style(typed: Typed, name: str, numbers: list[Number], every: list[float]) -> None:
    currencies = sorted({number.currency for number in numbers} - {""})
    scales = {number.scale for number in numbers}
    if len(currencies) > 1:
        typed.notes.doubt("mixed_currencies", column=name, currencies=currencies)
    if "%" in scales:
        bare = [number.value for number in numbers if not number.scale] + every[len(numbers) :]
        if any(abs(value) > 2 for value in bare):
            typed.notes.doubt("mixed_percentages", column=name)
    scale = "万" if scales & {"万", "萬"} else "亿" if scales & {"亿", "億"} else ""
    typed.style = NumberStyle(currencies[0] if len(currencies) == 1 else "", "%" in scales, scale)


def _as_dates(name: str, values: list[Cell], habits: Habits) -> Typed | None:
    if all(look_of(cell) == "number" for cell in values[:50]) and not any(isinstance(cell, date) for cell in values):
        return _digits_as_dates(name, values, habits)
    if not words.DATE_NAME.search(name) and any(isinstance(c, str) and _LOOSE_TRIPLE.fullmatch(c) for c in values):
        return None
    return _read_dates(name, values, habits)


def _digits_as_dates(name: str, values: list[Cell], habits: Habits) -> Typed | None:
    """20240305 and Excel's 45356 are dates only where the column's name or all its values say so."""
    named = words.DATE_NAME.search(name)
    other = words.MEASURE_NAME.search(name) or words.ID_NAME.search(name)
    if all(_is_serial(cell) for cell in values):
        typed = _read_dates(name, values, habits) if words.DAY_NAME.search(name) and not other else None
        if typed:
            typed.notes.warn(
                "serial_dates", column=name, value=text_of(values[0]), date=str(typed.converted[values[0]])
            )
        return typed
    if words.DAY_NAME.search(name) or (not other and (named or len(values) >= 5)):
        serials_allowed = bool(named)
        return _read_dates(name, values, habits) if serials_allowed or not any(map(_is_serial, values)) else None
    return None


def _is_serial(cell: Cell) -> bool:
    number = parse_number(cell, ".") if isinstance(cell, str) and cell[:5].isdigit() else None
    value = number.value if number else cell
    return isinstance(value, int | float) and SERIALS[0] <= value <= SERIALS[1]


def _date_of(cell: Cell, order: str) -> date | None:
    if isinstance(cell, date):
        return cell
    text = text_of(cell)
    return parse_date(text, order) or (
        from_serial(float(text))
        if _is_serial(cell) and text[-1].isdigit() and text.isascii() and "," not in text
        else None
    )


def _dates_in(values: list[Cell], order: str) -> list[date] | None:
    dates = []
    for cell in values:
        if (day := _date_of(cell, order)) is None:
            return None
        dates.append(day)
    return dates


def _read_dates(name: str, values: list[Cell], habits: Habits) -> Typed | None:
    open_text = next(
        (c for c in values if isinstance(c, str) and _DAY_AND_MONTH.search(" " + narrowed(c)) and not c[:4].isdigit()),
        None,
    )
    orders = DATE_ORDERS if open_text else DATE_ORDERS[:1]
    readings = {order: dates for order in orders if (dates := _dates_in(values, order)) is not None}
    if not readings:
        return None
    typed = Typed("DATE", {})
    order = next(iter(readings))
    if open_text:
        asked = habits.options.date_order
        if asked and asked not in readings:
            misfit = next(cell for cell in values if not _date_of(cell, asked))
            typed.notes.doubt("date_order_does_not_fit", column=name, value=text_of(misfit), order=asked)
        order = asked if asked in readings else _likely_order(typed, name, open_text, readings, habits)
        typed.date_order = order
    dates = readings[order]
    moments = [day for day in dates if isinstance(day, datetime)]
    if len({moment.utcoffset() for moment in moments} - {None}) > 1:
        typed.notes.warn("time_zones", column=name)
        dates = [d.astimezone(UTC) if isinstance(d, datetime) and d.tzinfo else d for d in dates]
    timed = any(day.time() != time() for day in dates if isinstance(day, datetime))
    typed.sql_type = "TIMESTAMP" if timed else "DATE"
    for cell, day in zip(values, dates, strict=True):
        moment = (day.replace(tzinfo=None) if timed else day.date()) if isinstance(day, datetime) else day
        typed.converted[cell] = str(moment)
    return typed


def _likely_order(typed: Typed, name: str, text: str, readings: dict[str, list[date]], habits: Habits) -> str:
    first = next(iter(readings))
    if all(dates == readings[first] for dates in readings.values()):
        typed.guessed = len(readings) > 1
        return first
    typed.guessed = True
    if habits.date_order in readings:
        return str(habits.date_order)
    if "dmy" in readings and re.match(r"\d+\. ?\d+\.", text):  # nobody writes the month first with dots
        return "dmy"
    spans = {
        order: max(d.toordinal() for d in dates) - min(d.toordinal() for d in dates)
        for order, dates in readings.items()
    }
    order = "dmy" if habits.continental and "dmy" in readings else min(spans, key=spans.__getitem__)
    # 13/03/24 and 28/03/24 could be in 2013 and 2028, but dates that lie so much closer together settle it.
    settled = len(readings) == 2 and "ymd" in readings and max(spans.values()) > 5 * spans[order] + 365
    if not settled:
        typed.notes.doubt("ambiguous_dates", column=name, value=text, date=str(parse_date(text, order)))
    return order
