"""Calendar arithmetic on stretches of days, whose end is exclusive."""

from datetime import date, timedelta

Stretch = tuple[date, date]


def month_start(year: int, month: int) -> date:
    """The first day of a month, which may be counted past either end of the year."""
    years, index = divmod(month - 1, 12)
    return date(year + years, index + 1, 1)


def months(year: int, month: int, count: int) -> Stretch:
    return month_start(year, month), month_start(year, month + count)


def days(first: date, count: int = 1) -> Stretch:
    return first, first + timedelta(count)


def unit_around(day: date, unit: int, step: int = 0, first_month: int = 1) -> Stretch:
    """The unit that holds a day, moved by `step` units. A unit is months, or minus days; weeks start on Monday."""
    if unit < 0:
        start = day - timedelta(day.weekday()) if unit < -1 else day
        return days(start + timedelta(-unit * step), -unit)
    return months(day.year, day.month - (day.month - first_month) % unit + unit * step, unit)


def earlier(day: date, unit: int, count: int) -> date:
    """The day `count` units before, or the last day of a month that is too short to have it."""
    if unit < 0:
        return day + timedelta(unit * count)
    start, end = months(day.year, day.month - unit * count, 1)
    return min(start + timedelta(day.day - 1), end - timedelta(1))


def part_of_month(month: Stretch, first: int, last: int) -> Stretch:
    """From one day of a month to another. A negative `first` counts from its end."""
    start, end = month
    return end + timedelta(first) if first < 0 else start + timedelta(first - 1), min(end, start + timedelta(last))


def year_earlier(day: date) -> date:
    return month_start(day.year - 1, day.month) + timedelta(day.day - 1)


def thanksgiving(year: int) -> date:
    """The fourth Thursday of November."""
    earliest = date(year, 11, 22)
    return earliest + timedelta((3 - earliest.weekday()) % 7)
