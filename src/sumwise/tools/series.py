"""What tools need to know about a pandas column: its kind, and the calendar periods of its dates."""

from typing import Any, TypeAlias

import pandas as pd

from sumwise.errors import InputError
from sumwise.schema import Kind
from sumwise.tools.columns import kind_name

Series: TypeAlias = "pd.Series[Any]"

FREQUENCIES = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
_FORMATS = {"D": "%Y-%m-%d", "W": "%G-W%V", "M": "%Y-%m", "Q": "%Y-Q%q", "Y": "%Y"}
_NEED_NUMBERS = ("sum", "mean", "median", "std", "var")


def kind_of(values: Series) -> Kind:
    if pd.api.types.is_bool_dtype(values):
        return "boolean"
    if pd.api.types.is_datetime64_any_dtype(values):
        return "date"
    return "number" if pd.api.types.is_numeric_dtype(values) else "text"


def kinds_of(table: pd.DataFrame) -> dict[str, Kind]:
    return {name: kind_of(table[name]) for name in table.columns}


def check_function(table: pd.DataFrame, column: str, function: str) -> None:
    """pandas would add up text by joining it."""
    kind = kind_of(table[column])
    if function in _NEED_NUMBERS and kind not in ("number", "boolean"):
        raise InputError("tools.function_needs_numbers", function=function, column=column, kind=kind_name(kind))


def date_part(dates: Series, part: str) -> Series:
    """Months, quarters and weeks keep their year, so that two Januaries are never added together."""
    if part in ("year", "hour"):
        numbers: Series = getattr(dates.dt, part).astype("Int64")
        return numbers
    return period_labels(dates.dt.to_period(FREQUENCIES[part]))


def period_labels(periods: Series) -> Series:
    return periods.map({period: period_label(period) for period in periods.dropna().unique()}).astype("str")


def period_label(period: pd.Period) -> str:
    unit = period.freqstr[0]
    return (period.start_time if unit == "W" else period).strftime(_FORMATS[unit])
