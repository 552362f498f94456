"""Moves the relative periods of a saved reading, such as "last month", to another day."""

import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from datetime import date, timedelta
from typing import Any

from sumwise.language.periods import Period, find_periods, label
from sumwise.messages import Language
from sumwise.query.intent import During

_NOW = re.compile(r"\b(current_date|current_timestamp|now|today)\b", re.IGNORECASE)
_DATE_OR_YEAR = re.compile(r"(?<![\w.])(19|20)\d\d(-\d\d){0,2}(?![\d.])")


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

    def move(during: During) -> During:
        period = moved_period(during.phrase, during.start, during.end, then, now, fiscal_year_start)
        if period is None:
            return during
        start, end = (day.isoformat() if day else None for day in (period.start, period.end))
        return replace(during, start=start, end=end, label=label(period, language))

    return each_part(node, During, move)


def each_part(node: Any, kind: type, change: Callable[[Any], Any]) -> Any:
    """A copy of `node` in which each block of one kind has been changed."""
    if isinstance(node, kind):
        return change(node)
    if isinstance(node, tuple):
        return tuple(each_part(item, kind, change) for item in node)
    if is_dataclass(node) and not isinstance(node, type):
        return replace(node, **{spec.name: each_part(getattr(node, spec.name), kind, change) for spec in fields(node)})
    return node


def moved_sql(sql: str, question: str, then: date | None, now: date, fiscal_year_start: int) -> str:
    """The query that answered `question` on the day `then`, as of `now`; nothing if its dates cannot be moved."""
    old, new = (find_periods(question, day, fiscal_year_start) for day in (then or now, now))
    if not any(period.relative for period in new) or (then and old == new):
        return sql
    days: dict[str, set[str]] = {}
    for before, after in zip(old, new, strict=False):
        for one, other in zip(_edges(before), _edges(after), strict=True):
            days.setdefault(one, set()).add(other)
    written = [found[0] for found in _DATE_OR_YEAR.finditer(sql)]
    if any(len(days.get(day, ())) != 1 or "" in days[day] for day in written) or not (written or _NOW.search(sql)):
        return ""
    return _DATE_OR_YEAR.sub(lambda found: min(days[found[0]]), sql)


def _edges(period: Period) -> list[str]:
    """Each way in which a query may write an end of the period."""
    start, end = period.start, period.end
    edges = [start, end, end and end - timedelta(days=1)]
    whole_year = start and end and (start.month, start.day, end) == (1, 1, date(start.year + 1, 1, 1))
    whole_month = start and end and start.day == 1 and end == plus_months(start, 1)
    return [*map(str, edges), str(start)[:4] if whole_year else "", str(start)[:7] if whole_month else ""]
