"""Months, quarters and years as counted steps, and whether the data fills the last of them."""

from dataclasses import replace
from datetime import date

from sumwise.query.catalog import Catalog
from sumwise.query.intent import Aggregate, Bucket, During, Intent
from sumwise.query.moving import each_part, plus_months

MONTHS_IN = {"year": 12, "quarter": 3, "month": 1}
_DAYS_OF_GRACE = 3  # a weekend


def period_number(day: date, grain: str) -> int:
    return (day.year * 12 + day.month - 1) // MONTHS_IN[grain]


def period_span(day: date, grain: str) -> tuple[date, date]:
    month = period_number(day, grain) * MONTHS_IN[grain]
    start = date(month // 12, month % 12 + 1, 1)
    return start, plus_months(start, MONTHS_IN[grain])


def last_day(time: Bucket, catalog: Catalog) -> date | None:
    field = catalog[time.ref]
    if field.column.maximum is None:
        return None
    return date(field.column.maximum, 12, 31) if field.role == "year" else date.fromisoformat(field.column.maximum[:10])


def ends_early(time: Bucket, catalog: Catalog) -> bool:
    """Data that is dated on the first of each month is taken to be monthly, and so to fill its last month."""
    last = last_day(time, catalog)
    if last is None or time.grain not in MONTHS_IN:
        return False
    is_monthly = last.day == 1 and str(catalog[time.ref].column.minimum)[8:10] == "01"
    reach = plus_months(last, 1) if is_monthly else last
    return (period_span(last, time.grain)[1] - reach).days > 1 + _DAYS_OF_GRACE


def with_blank_opening(intent: Intent) -> Intent:
    """A change from month to month that looks no further back than the first month shown."""
    periods = [each for each in intent.filters if isinstance(each, During) and each.start and not each.negated]
    if len(periods) != 1 or not periods[0].start:
        return intent
    second = plus_months(date.fromisoformat(periods[0].start), 1).isoformat()
    later = replace(periods[0], start=second, end=None, label=f"≥ {second[:7]}")

    def bounded(figure: Aggregate) -> Aggregate:
        return replace(figure, where=(*figure.where, later)) if figure.lag == "month" else figure

    blank: Intent = each_part(intent, Aggregate, bounded)
    return blank
