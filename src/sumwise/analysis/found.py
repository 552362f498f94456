"""The things that an earlier question found, as conditions for a later one."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from sumwise.analysis.calendars import MONTHS_IN
from sumwise.query import intent as blocks
from sumwise.query.catalog import Catalog
from sumwise.query.compiling.scope import OPPOSITES, Scope
from sumwise.query.intent import Bucket, Condition, Dimension, During, Intent, Ref

DAYS_IN = {"week": 7, "day": 1}


def things_of(intent: Intent, catalog: Catalog) -> list[Dimension]:
    """What each row of a result is one of."""
    if intent.measures:
        return list(intent.groups)
    shown = [c for c in intent.columns if isinstance(c, Ref)] or [f.ref for f in catalog.by_table[intent.table]]
    names = [ref for ref in shown if not catalog[ref].numeric]
    return [*([ref for ref in names if ref == catalog.key(intent.table)] or names[:1])]


def identity_of(thing: Dimension, catalog: Catalog) -> Dimension:
    """A thing's name and its key have the same."""
    if isinstance(thing, Bucket):
        return thing
    is_label = thing in catalog.label(thing.table)
    return (catalog.key(thing.table) if is_label else None) or catalog.identity(thing)


def column_of(thing: Dimension) -> Ref:
    return thing.ref if isinstance(thing, Bucket) else thing


def is_one_of(thing: Dimension, values: tuple[Any, ...], catalog: Catalog) -> Condition:
    if isinstance(thing, Ref) or catalog[thing.ref].role == "year":
        return blocks.OneOf(column_of(thing), values)
    if thing.grain == "weekday":
        return blocks.OnWeekdays(thing.ref, values)
    if thing.grain == "hour":
        hour = Scope(catalog, thing.ref.table, ()).value(thing)
        return blocks.Term("", f"{hour} IN ({', '.join(str(int(value)) for value in values)})", thing.ref.table)
    periods = tuple(_period(thing, str(value)) for value in values)
    return periods[0] if len(periods) == 1 else blocks.AnyOf(periods)


def _period(bucket: Bucket, label: str) -> During:
    if bucket.grain in DAYS_IN:
        start = date.fromisoformat(label[:10])
        end = start + timedelta(DAYS_IN[bucket.grain])
    else:
        length = MONTHS_IN[bucket.grain]
        first = int(label[:4]) * 12 + (int(label[5:].lstrip("Q") or 1) - 1) * length
        start, end = (date(month // 12, month % 12 + 1, 1) for month in (first, first + length))
    return During(bucket.ref, start.isoformat(), end.isoformat(), label)


def opposite(condition: blocks.OneOf | blocks.Compare | blocks.Has) -> Condition:
    if isinstance(condition, blocks.Compare):
        return replace(condition, op=OPPOSITES[condition.op])
    return replace(condition, negated=not condition.negated)
