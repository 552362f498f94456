"""Periods and time groups, and which date column each is about."""

import itertools
from dataclasses import replace
from datetime import date

from sumwise.language.periods import Period, label
from sumwise.query.intent import AnyOf, AtHours, Bucket, Condition, During, OnWeekdays, Ref
from sumwise.query.linking.tokens import Sense
from sumwise.query.moving import plus_months
from sumwise.query.parsing.conditions import denial_of
from sumwise.query.parsing.dating import date_column
from sumwise.query.parsing.draft import Draft, Filter, Group
from sumwise.query.parsing.sentence import EDGE, Item, claim


def read_times(draft: Draft) -> None:
    words = draft.words
    figures = [*draft.outputs(), *([draft.rank.figure] if draft.rank and draft.rank.figure else [])]
    home = figures[0].table if figures else next((i.table for i in draft.things()), draft.finest_table())
    for item in words.free("grain"):
        period = words.before(item, {"filler", "again"})
        if period.kind == "period" and not draft.rank:
            item.used = period.sense.data.grain != "day" or item.argument == "day"
        elif words.after(item, {"has"}).kind == "count" and item.argument == "day":
            claim(item)
        elif draft.figures or draft.rank:
            claim(item)
            if not draft.rank and not words.is_asked(item) and not draft.tests and not words.all("and", "running"):
                draft.doubt("guessed_shape")
            draft.groups.append(Group(item, item, (), item.argument))
    _give_part_to_years(draft)
    _give_years(draft)
    for item in words.free("period", "weekdays"):
        ref = date_column(draft, item, home)
        if ref is None:
            continue
        denial = denial_of(draft, item) if words.before(item).argument in ("exclude", "drop", "") else None
        claim(item)
        if item.kind == "weekdays":
            days = tuple(day for day in range(1, 8) if (str(day) in item.argument) != bool(denial))
            earlier = next((f for f in draft.filters if isinstance(f.condition, OnWeekdays)), None)
            if earlier and words.before(item, ()).kind == "to" and len(item.argument + earlier.item.argument) == 2:
                first = int(earlier.item.argument)
                days = tuple((first - 1 + step) % 7 + 1 for step in range((int(item.argument) - first) % 7 + 1))
            if earlier and isinstance(earlier.condition, OnWeekdays) and not denial:
                earlier.condition = OnWeekdays(ref, tuple(sorted({*earlier.condition.days, *days})))
            else:
                draft.filters.append(Filter(item, OnWeekdays(ref, days)))
        else:
            draft.filters.append(Filter(item, during(draft, ref, item, item.sense.data, bool(denial)), denial))
    for item in words.free("clock"):
        ref = date_column(draft, item, home)
        if ref and "TIME" in draft.catalog[ref].column.sql_type.upper():
            claim(item)
            draft.filters.append(Filter(item, AtHours(ref, *item.sense.data)))
        else:
            draft.missing.append(item.token.text)
    for group in list(draft.groups):
        if group.grain:
            _settle_grain(draft, group, home)
        elif group.item.field and group.item.field.is_monthly:
            group.dimensions, group.grain = (Bucket(group.item.ref, "month"),), "month"
        elif group.item.role == "date" and "TIME" in group.item.field.column.sql_type.upper():  # type: ignore[union-attr]
            group.dimensions = (Bucket(group.item.ref, "day"),)


def _give_part_to_years(draft: Draft) -> None:
    """ "Q1 sales, 2026 against 2025" compares that quarter of each year."""
    periods = list(draft.words.free("period"))
    years = [item for item in periods if item.sense.data.grain == "year" and item.sense.data.start]
    parts = [item for item in periods if item not in years and item.sense.data.assumed_year]
    if (
        len(periods) != 3
        or len(years) != 2
        or len(parts) != 1
        or not (parts[0].sense.data.start and parts[0].sense.data.end)
    ):
        return
    inner = parts[0].sense.data
    for year in years:
        start, end = (
            plus_months(day, 12 * (year.sense.data.start.year - inner.start.year)) for day in (inner.start, inner.end)
        )
        year.sense = replace(year.sense, data=replace(inner, start=start, end=end, assumed_year=False, parts=()))
    parts[0].sense = Sense("filler")


def _give_years(draft: Draft) -> None:
    """In "Q3 revenue this year" the year belongs to the quarter, though other words part them."""
    for one, other in itertools.pairwise(list(draft.words.free("period"))):
        part, year = (one, other) if other.sense.data.grain == "year" else (other, one)
        inner, whole = part.sense.data, year.sense.data
        parted = any(item.kind in ("and", "or", "versus", "than", "to") for item in draft.words.between(one, other))
        afterthought = draft.words.items[other.place - 1].text == "(" or draft.words.after(other, ()).text == "的"
        if parted or one.used or (draft.words.before(other, ()) is EDGE and not afterthought):
            continue
        if whole.grain == "year" and whole.start and inner.assumed_year and inner.start and inner.end:
            start, end = (
                plus_months(day, 12 * (whole.start.year - inner.start.year)) for day in (inner.start, inner.end)
            )
            part.sense = replace(part.sense, data=replace(inner, start=start, end=end, assumed_year=False, parts=()))
            claim(year)


def during(draft: Draft, ref: Ref, item: Item, period: Period, negated: bool = False) -> During:
    text = label(period, draft.language)
    if period.assumed_year or period.relative:
        draft.assume("took_period", word=item.token.text, period=text)
    if draft.catalog[ref].role == "year" and any(d and (d.month, d.day) != (1, 1) for d in (period.start, period.end)):
        draft.doubt("only_years", column=ref.column)
    if draft.catalog[ref].holds_months and any(day and day.day != 1 for day in (period.start, period.end)):
        draft.doubt("only_months", column=ref.column)
    start, end = (day.isoformat() if day else None for day in (period.start, period.end))
    return During(ref, start, end, text, item.text if period.relative else "", negated)


def _settle_grain(draft: Draft, group: Group, home: str) -> None:
    ref = date_column(draft, group.item, home)
    is_too_fine = ref and draft.catalog[ref].holds_months and group.grain not in ("month", "quarter", "year", "auto")
    if ref is None or is_too_fine or (draft.catalog[ref].role == "year" and group.grain not in ("year", "auto")):
        draft.groups.remove(group)
        group.item.used = False
        return
    if group.grain == "hour" and "TIME" not in draft.catalog[ref].column.sql_type.upper():
        draft.missing.append(group.item.token.text)
    if group.grain == "auto":
        group.grain = _fitting_grain(draft, ref)
    group.dimensions = (Bucket(ref, group.grain),)


def _fitting_grain(draft: Draft, ref: Ref) -> str:
    column = draft.catalog[ref].column
    if draft.catalog[ref].role == "year" or column.minimum is None:
        return "year"
    first, last = str(column.minimum)[:10], str(column.maximum)[:10]
    for period in (f.condition for f in draft.filters if isinstance(f.condition, During)):
        first, last = max(first, period.start or first), min(last, period.end or last)
    days = (date.fromisoformat(last) - date.fromisoformat(first)).days
    return "day" if days <= 62 and not draft.catalog[ref].holds_months else "month" if days <= 366 * 5 else "year"


def periods_of(draft: Draft) -> list[Filter]:
    """Those that the question names. "Expired" and "for over a year" also bound a date, but are no periods."""
    spans = (f for f in draft.filters if isinstance(f.condition, During) and not f.condition.negated)
    return [found for found in spans if found.item.kind == "period"]


def join_periods(draft: Draft) -> None:
    """Two periods of one date are alternatives, each with its own row unless a total is asked for."""
    for found in periods_of(draft) if draft.words.all("apart") else ():
        # "Compare between Q1 and Q2" sets the two side by side.
        parts = found.item.sense.data.parts
        if len(parts) == 2 and found.item.text.startswith("between") and isinstance(found.condition, During):
            ends = [replace(found.item, sense=replace(found.item.sense, data=part)) for part in parts]
            draft.filters.remove(found)
            draft.filters += [Filter(end, during(draft, found.condition.ref, end, end.sense.data)) for end in ends]
    periods = periods_of(draft)
    for one, other in itertools.pairwise(periods):
        # A period in brackets spells out the one before it.
        stretches = {(getattr(f.condition, "start", 0), getattr(f.condition, "end", 0)) for f in (one, other)}
        if len(stretches) == 1 or (
            draft.words.before(other.item) is EDGE and draft.words.items[other.item.place - 1].text == "("
        ):
            draft.filters.remove(one)
    periods = periods_of(draft)
    spans: list[During] = [f.condition for f in periods if isinstance(f.condition, During)]
    if len(spans) < 2 or len({span.ref for span in spans}) > 1 or not all(s.start and s.end for s in spans):
        return
    either: Condition = AnyOf(tuple(spans))
    periods[0].condition = either
    for other in periods[1:]:
        draft.filters.remove(other)
    grains = {f.item.sense.data.grain for f in periods}
    together = bool(
        draft.words.all("overall") or ((draft.groups or draft.rank) and not draft.words.all("apart", "versus"))
    )
    if not together and not draft.words.all("apart", "versus", "by") and spans[0].end == spans[1].start:
        # 七八月 is one stretch of time, and "July and August" may be.
        joined = not draft.words.between(periods[0].item, periods[1].item)
        together = draft.choices.pick("periods", [(0, joined), (0.6 if joined else 0.3, not joined)])
    if draft.figures and not any(g.grain for g in draft.groups) and not together:
        if len(grains) == 1 and grains <= {"day", "week", "month", "quarter", "year"}:
            grain = grains.pop()
            claim(*draft.words.free("versus"))
            draft.groups.append(Group(periods[0].item, periods[0].item, (Bucket(spans[0].ref, grain),), grain))
        else:
            draft.doubt("periods_summed")


def drop_repeated_periods(draft: Draft) -> None:
    """People say a period again for each part of a question, or spell it out in other words."""
    seen = set()
    for found in periods_of(draft) if not draft.words.all("not", "than", "change", "versus") else ():
        period = found.condition
        assert isinstance(period, During)
        if (span := (period.ref, period.start, period.end)) in seen:
            draft.filters.remove(found)
        seen.add(span)
