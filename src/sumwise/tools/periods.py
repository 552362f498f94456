"""The calendar periods that a column holds, for the tools that compare them."""

import re
from contextlib import suppress
from datetime import date

import pandas as pd

from sumwise.errors import InputError
from sumwise.tools.columns import listed
from sumwise.tools.outcomes import remarks
from sumwise.tools.series import Series, kind_of, period_label

_WRITTEN = {
    "Y": re.compile(r"(\d{4})(?:\.0|年)?"),
    "Q": re.compile(r"(\d{4})[-年 ]?(?:Q|第)?([1-4])(?:(?<=Q\d)|季度)", re.IGNORECASE),
    "M": re.compile(r"(\d{4})[-/.年]?(\d\d?)月?"),
    "W": re.compile(r"(\d{4})-?W(\d\d?)", re.IGNORECASE),
    "D": re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?"),
}
_FINEST_FIRST = "DWMQY"
_IN_A_YEAR = {"W": 52, "M": 12, "Q": 4, "Y": 1}
_DAYS_OF_GRACE = 3  # a weekend, and months of unequal length


def periods_of(table: pd.DataFrame, column: str, unit: str) -> Series:
    """Each row's period, of this unit unless the column's own labels are coarser."""
    values = table[column]
    if values.isna().all():
        raise InputError("tools.no_dates", column=column)
    if blanks := int(values.isna().sum()):
        remarks().note("rows_without_date", count=blanks, column=column)
    if kind_of(values) != "date":
        read = {value: written_period(value) for value in values.dropna().unique()}
        unit = max(unit, *(each.freqstr[0] for each in read.values()), key=_FINEST_FIRST.index)
        values = pd.to_datetime(values.astype(object).map({value: each.start_time for value, each in read.items()}))
    periods: Series = values.dt.to_period(unit)
    return periods


def written_period(value: object) -> pd.Period:
    text = str(value).strip()
    for unit, pattern in _WRITTEN.items():
        if match := pattern.fullmatch(text):
            year, part, day = [*map(int, match.groups()), 1, 1][:3]
            with suppress(ValueError):
                if unit == "W":
                    return pd.Period(date.fromisocalendar(year, part, 1), unit)
                return pd.Period(date(year, part * 3 if unit == "Q" else part, day), unit)
    raise InputError("tools.not_a_period", text=text[:80])


def earlier(periods: Series, compare: str) -> Series:
    """For each period, the one before it or the same one a year before."""
    unit = pd.PeriodIndex(periods).freqstr[0]
    if compare == "year" and unit == "D":
        shifted: Series = (periods.dt.start_time - pd.DateOffset(years=1)).dt.to_period(unit)
        return shifted
    return periods - (_IN_A_YEAR[unit] if compare == "year" else 1)


def two_periods(
    table: pd.DataFrame, column: str, unit: str, before: str | int | None, after: str | int | None
) -> tuple[Series, pd.Period, pd.Period]:
    """Each row's period, and the two to compare. One that is not named is the latest, or the one before `after`."""
    first, second = (None if text is None else written_period(text) for text in (before, after))
    units = {each.freqstr[0] for each in (first, second) if each}
    if len(units) > 1:
        raise InputError("tools.periods_unlike")
    held = periods_of(table, column, units.pop() if units else unit)
    present = sorted(held.dropna().unique())
    second = second or present[-1]
    first = first or max((each for each in present if each < second), default=second - 1)
    if first == second:
        raise InputError("tools.periods_unlike")
    for each in (first, second):
        if each not in present:
            raise InputError(
                "tools.empty_period", period=period_label(each), periods=listed(map(period_label, present))
            )
    return held, first, second


def remark_on_unfinished(dates: Series, periods: Series, period: pd.Period, *, doubt: bool = False) -> None:
    """Data that ends in mid-period looks like a fall, unless the other periods' rows end as early in theirs."""
    if kind_of(dates) != "date" or period != periods.max():
        return
    days_left = (periods.dt.end_time - dates).groupby(periods).min().dt.days
    usual = days_left.drop(period).median()
    if days_left[period] > usual + max(_DAYS_OF_GRACE, (period.end_time - period.start_time).days / 10):
        say = remarks().warn if doubt else remarks().note
        say("unfinished_period", period=period_label(period), day=dates.max().date().isoformat())
