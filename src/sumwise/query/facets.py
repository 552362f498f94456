"""The parts of an intent that a user can change without SQL, each with the intents that its options lead to."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from sumwise.language.periods import Grain, Period, label
from sumwise.messages import Language
from sumwise.plan import Facet
from sumwise.query.catalog import Catalog
from sumwise.query.fields import Field
from sumwise.query.intent import Aggregate, Bucket, Condition, Dimension, During, Intent, Measure, OneOf, Ref, find
from sumwise.query.moving import plus_months
from sumwise.query.wording import Wording

_MOST_OPTIONS = 30
_PERIODS_OFFERED: tuple[tuple[Grain, int, int], ...] = (("year", 12, 5), ("quarter", 3, 4), ("month", 1, 12))


@dataclass
class Part:
    id: str
    kind: Any
    label: str
    options: dict[str, Intent] = field(default_factory=dict)  # by label
    without: Intent | None = None


def facets_of(intent: Intent, catalog: Catalog, language: Language) -> list[Facet]:
    return [
        Facet(p.id, p.kind, p.label, [{"value": each, "label": each} for each in p.options], p.without is not None)
        for p in Parts(intent, catalog, language)
    ]


def _swapped(items: tuple[Any, ...], place: int, *new: Any) -> tuple[Any, ...]:
    return (*items[:place], *new, *items[place + 1 :])


class Parts:
    def __init__(self, intent: Intent, catalog: Catalog, language: Language) -> None:
        self.intent, self.catalog, self.language = intent, catalog, language
        self.wording = Wording(intent, catalog, language, exact=True)
        tables = [table for table in catalog.tables if catalog.joins.reaches_up(intent.table, table)]
        tables.sort(key=lambda table: catalog.joins.distance(intent.table, table))
        self.fields: list[Field] = [each for table in tables for each in catalog.by_table[table]]
        dated = [period.ref for period in find(intent, During)] + [bucket.ref for bucket in find(intent, Bucket)]
        self.date = next(iter(dated + [each.ref for each in self.fields if each.role == "date"]), None)

    def __iter__(self) -> Iterator[Part]:
        intent = self.intent
        yield from (self._measure(place, measure) for place, measure in enumerate(intent.measures))
        yield from (self._group(place, group) for place, group in enumerate(intent.groups))
        if intent.measures and not intent.groups and (part := self._group(0, None)).options:
            yield part
        yield from (self._filter(place, condition) for place, condition in enumerate(intent.filters))
        if self.date and not any(find(intent, During)):
            yield Part("period", "period", self.wording.say("all_time"), self._periods(len(intent.filters), self.date))
        for place, test in enumerate(intent.tests):
            without = replace(intent, tests=_swapped(intent.tests, place))
            yield Part(f"test:{place}", "filter", self.wording.test(test), without=without)
        if intent.order:
            yield self._rank()

    def _measure(self, place: int, measure: Measure) -> Part:
        intent = self.intent
        part = Part(f"measure:{place}", "measure", self.wording.measure(measure))
        if not all(isinstance(each, Aggregate) for each in intent.measures) or intent.tests:
            return part
        own = [f for f in self.fields if f.numeric and f.ref.table == intent.table]
        others = [Aggregate("sum" if f.additive else "avg", f.ref.table, f.ref) for f in own]
        if isinstance(measure, Aggregate) and measure.function in ("sum", "avg", "min", "max", "median"):
            others = [replace(measure, function=f) for f in ("sum", "avg", "median", "max", "min")] + others
        for other in [*others[:_MOST_OPTIONS], Aggregate("count", intent.table)]:
            if other not in intent.measures:
                order = (
                    replace(intent.order, key=other) if intent.order and intent.order.key == measure else intent.order
                )
                changed = replace(intent, measures=_swapped(intent.measures, place, other), order=order)
                part.options[self.wording.measure(other)] = changed
        return part

    def _group(self, place: int, group: Dimension | None) -> Part:
        intent = self.intent
        part = Part(f"group:{place}", "group", self.wording.name(group) if group else self.wording.say("no_groups"))
        others: list[Dimension] = [f.ref for f in self.fields if f.role in ("category", "flag", "year", "name")]
        if self.date and self.catalog[self.date].role == "date":
            grains = [Bucket(self.date, grain) for grain in ("year", "quarter", "month", "week", "day")]
            # A change from the month before makes sense only by month.
            lagged = isinstance(group, Bucket) and any(each.lag for each in find(intent, Aggregate))
            others = [] if lagged else [*grains, *others]
        for other in others[:_MOST_OPTIONS]:
            if other not in intent.groups:
                part.options.setdefault(self.wording.name(other), self._regrouped(place, group, other))
        if group and (len(intent.groups) > 1 or all(isinstance(m, Aggregate) for m in intent.measures)):
            part.without = self._regrouped(place, group)
        return part

    def _regrouped(self, place: int, old: Dimension | None, *new: Dimension) -> Intent:
        intent = self.intent
        groups = _swapped(intent.groups, place, *new)
        if isinstance(old, Ref) and self.catalog.identity(old) != old:
            groups = tuple(group for group in groups if group != self.catalog.identity(old))
        if not groups:
            return replace(intent, groups=(), order=None, limit=None, offset=0, within=(), tests=())
        within = tuple(g for each in intent.within for g in (new if each == old else (each,)))
        order = None if intent.order and intent.order.key == old else intent.order
        return replace(intent, groups=groups, within=within if len(within) < len(groups) else (), order=order)

    def _filter(self, place: int, condition: Condition) -> Part:
        intent = self.intent
        without = replace(intent, filters=_swapped(intent.filters, place))
        part = Part(f"filter:{place}", "filter", self.wording.condition(condition), without=without)
        if isinstance(condition, During):
            part.kind, part.options = "period", self._periods(place, condition.ref)
        elif isinstance(condition, OneOf):
            for value in self.catalog[condition.ref].column.values[:_MOST_OPTIONS]:
                other = replace(condition, values=(value,))
                if other != condition:
                    changed = replace(intent, filters=_swapped(intent.filters, place, other))
                    part.options[self.wording.condition(other)] = changed
        return part

    def _periods(self, place: int, ref: Ref) -> dict[str, Intent]:
        column, options = self.catalog[ref].column, {}
        if self.catalog[ref].role != "date" or column.minimum is None:
            return {}
        first, last = (date.fromisoformat(str(end)[:10]) for end in (column.minimum, column.maximum))
        for grain, months, count in _PERIODS_OFFERED if 1000 < first.year <= last.year < 9000 else ():
            latest = date(last.year, (last.month - 1) // months * months + 1, 1)
            for start in (plus_months(latest, -months * back) for back in range(count)):
                if (end := plus_months(start, months)) > first:
                    said = label(Period((0, 0), start, end, grain), self.language)
                    period = During(ref, start.isoformat(), end.isoformat(), said)
                    options[said] = replace(self.intent, filters=_swapped(self.intent.filters, place, period))
        return options

    def _rank(self) -> Part:
        intent, order = self.intent, self.intent.order
        assert order
        without = replace(intent, order=None, limit=None, offset=0, within=())
        part = Part("rank", "rank", self.wording.rank(), without=without)
        others = [replace(intent, limit=limit, offset=0) for limit in (1, 3, 5, 10, 20)]
        for other in (*others, replace(intent, order=replace(order, descending=not order.descending))):
            if other != intent:
                part.options[Wording(other, self.catalog, self.language, exact=True).rank()] = other
        return part
