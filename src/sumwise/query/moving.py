"""Moves the relative periods of a saved reading, such as "last month", to another day."""

from dataclasses import fields, is_dataclass, replace
from datetime import date, timedelta
from typing import Any

from sumwise.language.periods import Period, find_periods, label
from sumwise.messages import Language
from sumwise.query.intent import During


def plus_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    following = date(year + (month == 11), (month + 1) % 12 + 1, 1)
    return min(date(year, month + 1, 1) + timedelta(days=day.day - 1), following)


def moved_period(
    phrase: str, start: str | None, end: str | None, then: date, now: date, fiscal_year_start: int = 1
) -> Period | None:
    """The span moves as far as its phrase did, so that a period which it is compared with moves along."""
    old, new = (find_periods(phrase, day, fiscal_year_start) for day in (then, now))
    if not old or not new:
        return None
    ends = [_shifted(start, old[0].start, new[0].start), _shifted(end, old[0].end, new[0].end)]
    return replace(new[0], start=ends[0], end=ends[1], parts=())


def _shifted(day: str | None, old: date | None, new: date | None) -> date | None:
    if day is None or old is None or new is None:
        return date.fromisoformat(day) if day else None
    if old.day == new.day:
        return plus_months(date.fromisoformat(day), (new.year - old.year) * 12 + new.month - old.month)
    return date.fromisoformat(day) + (new - old)


def moved(node: Any, then: date, now: date, fiscal_year_start: int, language: Language) -> Any:
    """An intent, or any part of one, as of `now`."""
    if isinstance(node, During):
        period = moved_period(node.phrase, node.start, node.end, then, now, fiscal_year_start)
        if period is None:
            return node
        start, end = (day.isoformat() if day else None for day in (period.start, period.end))
        return replace(node, start=start, end=end, label=label(period, language))
    if isinstance(node, tuple):
        return tuple(moved(item, then, now, fiscal_year_start, language) for item in node)
    if is_dataclass(node) and not isinstance(node, type):
        parts = {f.name: moved(getattr(node, f.name), then, now, fiscal_year_start, language) for f in fields(node)}
        return replace(node, **parts)
    return node
