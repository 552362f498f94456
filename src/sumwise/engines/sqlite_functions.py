"""The functions that SQLite lacks, or has with other results than DuckDB, written in Python.

Dates and timestamps are ISO text to the millisecond, and midnight is written as the bare date, so that comparing
any two as text compares them in time.
"""

import calendar
import math
import operator
import re
import sqlite3
from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from itertools import cycle, islice
from typing import Any
from zoneinfo import ZoneInfo

_UNIX_MILLISECONDS_FROM = 10**11  # as seconds, this would be after the year 5000
_WIDEST_PADDING = 100_000


def add_functions(connection: sqlite3.Connection, zone: ZoneInfo, faults: list[str]) -> None:
    """sqlite3 drops a function's exception, so the value that a function could not take is put in `faults`."""

    def strict(function: Callable[..., Any], *values: Any) -> Any:
        if None in values:
            return None
        try:
            return function(*values)
        except (ValueError, TypeError, OverflowError, OSError, re.error):
            faults.append(", ".join(map(str, values)))
            raise

    in_zone: dict[str, Callable[..., Any]] = {"timestamp": partial(_timestamp, zone), "epoch": partial(_epoch, zone)}
    for name, function in (_STRICT | in_zone).items():
        connection.create_function(f"sumwise_{name}", -1, partial(strict, function), deterministic=True)
    for name, function in _TAKING_NULLS.items():
        connection.create_function(f"sumwise_{name}", -1, function, deterministic=True)
    for name, aggregate in _AGGREGATES.items():
        connection.create_window_function(f"sumwise_{name}", -1, partial(_Collector, aggregate))


def _text(moment: datetime) -> str:
    return moment.isoformat(" ", "milliseconds").removesuffix(" 00:00:00.000")


def _timestamp(zone: ZoneInfo, value: str | float) -> str | None:
    if value == "":
        return None
    if isinstance(value, str):
        moment = datetime.fromisoformat(value.strip())
    else:
        moment = datetime.fromtimestamp(value / 1000 if value >= _UNIX_MILLISECONDS_FROM else value, zone)
    return _text((moment.astimezone(zone) if moment.tzinfo else moment).replace(tzinfo=None))


def _try_timestamp(text: str) -> str | None:
    found = re.fullmatch(r"(\d{4})[-/](\d\d?)[-/](\d\d?)([ T].*)?", text.strip())
    if not found:
        return None
    year, month, day, clock = found.groups("")
    return _text(datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}{clock}").replace(tzinfo=None))


def _epoch(zone: ZoneInfo, text: str) -> float:
    return datetime.fromisoformat(text).replace(tzinfo=zone).timestamp()


def _add_months(text: str, months: float) -> str:
    moment = datetime.fromisoformat(text)
    year, month = divmod(moment.year * 12 + moment.month - 1 + int(months), 12)
    return _text(moment.replace(year, month + 1, min(moment.day, calendar.monthrange(year, month + 1)[1])))


def _number(value: str | float) -> float | None:
    if not isinstance(value, str):
        return value
    return None if value == "" else int(value) if value.strip().lstrip("+-").isdigit() else float(value)


def _or_null(function: Callable[..., Any]) -> Callable[..., Any]:
    def lenient(*values: Any) -> Any:
        try:
            return function(*values)
        except (ValueError, OverflowError, ZeroDivisionError):
            return None

    return lenient


def _round(value: float, digits: int = 0) -> float:
    scale = 10.0**digits
    rounded = math.copysign(math.floor(abs(value) * scale + 0.5), value) / scale
    return (value if digits >= 0 else round(rounded)) if isinstance(value, int) else rounded


def _glob(pattern: str, escape: str = "") -> str:
    """SQLite's LIKE ignores case, and its GLOB does not."""
    parts, escaped = [], False
    for character in pattern:
        if not escaped and character == escape:
            escaped = True
            continue
        wildcard = None if escaped else {"%": "*", "_": "?"}.get(character)
        parts.append(wildcard or (f"[{character}]" if character in "*?[" else character))
        escaped = False
    return "".join(parts)


def _padding(text: str, width: int, filler: str) -> str:
    if width > _WIDEST_PADDING:
        raise ValueError
    return "".join(islice(cycle(filler), max(width - len(text), 0)))


def _split_part(text: str, separator: str, position: int) -> str:
    parts = text.split(separator) if separator else list(text)
    return parts[position - (position > 0)] if 0 < abs(position) <= len(parts) else ""


_STRICT: dict[str, Callable[..., Any]] = {
    "add_months": _add_months,
    "add_seconds": lambda text, seconds: _text(datetime.fromisoformat(text) + timedelta(seconds=seconds)),
    "make_date": lambda year, month, day: _text(datetime(year, month, day)),
    "strptime": lambda text, layout: _text(datetime.strptime(text, layout)),
    "try_timestamp": _or_null(_try_timestamp),
    "number": _number,
    "try_number": _or_null(_number),
    "round": _round,
    "nearest": round,
    "ceil": lambda value: float(math.ceil(value)),
    "floor": lambda value: float(math.floor(value)),
    "trunc": lambda value: type(value)(math.trunc(value)),
    "sqrt": _or_null(math.sqrt),
    "pow": _or_null(math.pow),
    "exp": _or_null(math.exp),
    "ln": _or_null(math.log),
    "mod": _or_null(math.fmod),
    "lower": lambda text: str(text).lower(),
    "upper": lambda text: str(text).upper(),
    "reverse": lambda text: text[::-1],
    "left": lambda text, count: text[:count],
    "lpad": lambda text, width, filler: _padding(text, width, filler) + text[: max(width, 0)],
    "rpad": lambda text, width, filler: text[: max(width, 0)] + _padding(text, width, filler),
    "glob": _glob,
    "split_part": _split_part,
}
_TAKING_NULLS: dict[str, Callable[..., Any]] = {
    "row_key": lambda *values: repr(values),
    "greatest": lambda *values: max((value for value in values if value is not None), default=None),
    "least": lambda *values: min((value for value in values if value is not None), default=None),
    "concat_ws": lambda glue, *parts: None if glue is None else glue.join(p for p in parts if p is not None),
}


class _Collector:
    """Keeps the values of a group, or of a window's frame, from the rows that have no null."""

    def __init__(self, aggregate: Callable[..., Any]) -> None:
        self._aggregate = aggregate
        self._columns: list[list[Any]] = []
        self._first = 0

    def step(self, *values: Any) -> None:
        if None not in values:
            self._columns = self._columns or [[] for _ in values]
            for column, value in zip(self._columns, values, strict=True):
                column.append(value)

    def inverse(self, *values: Any) -> None:
        self._first += None not in values

    def value(self) -> Any:
        if not self._columns or self._first == len(self._columns[0]):
            return None
        return _or_null(self._aggregate)(*(column[self._first :] for column in self._columns))

    finalize = value


def _quantile_cont(values: list[float], shares: list[float]) -> float:
    ordered, position = sorted(values), shares[0] * (len(values) - 1)
    below, above = ordered[math.floor(position)], ordered[math.ceil(position)]
    return below + (above - below) * (position % 1)


def _co_moment(left: list[float], right: list[float]) -> float:
    left_mean, right_mean = math.fsum(left) / len(left), math.fsum(right) / len(right)
    return math.fsum((a - left_mean) * (b - right_mean) for a, b in zip(left, right, strict=True))


_AGGREGATES: dict[str, Callable[..., Any]] = {
    "quantile_cont": _quantile_cont,
    "quantile_disc": lambda values, shares: sorted(values)[max(math.ceil(shares[0] * len(values)) - 1, 0)],
    "distinct_string_agg": lambda values, glues: glues[0].join(dict.fromkeys(values)),
    "mode": lambda values: Counter(values).most_common(1)[0][0],
    "covar_samp": lambda y, x: _co_moment(y, x) / (len(y) - 1),
    "covar_pop": lambda y, x: _co_moment(y, x) / len(y),
    "corr": lambda y, x: _co_moment(y, x) / math.sqrt(_co_moment(y, y) * _co_moment(x, x)),
    "regr_slope": lambda y, x: _co_moment(y, x) / _co_moment(x, x),
    "arg_max": lambda values, keys: max(zip(keys, values, strict=True), key=operator.itemgetter(0))[1],
    "arg_min": lambda values, keys: min(zip(keys, values, strict=True), key=operator.itemgetter(0))[1],
}
