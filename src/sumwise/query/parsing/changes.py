"""One figure set against itself: between two values, between two periods, or as a running total."""

from dataclasses import replace
from datetime import date, timedelta

from sumwise.language.periods import Period
from sumwise.query import intent as blocks
from sumwise.query.intent import Bucket, Combined, During, OneOf
from sumwise.query.lexicon import word_list
from sumwise.query.moving import plus_months
from sumwise.query.parsing.counted_behind import add_count
from sumwise.query.parsing.dating import date_column
from sumwise.query.parsing.draft import CannotComposeError, Draft, Figure, Filter, Group, Threshold
from sumwise.query.parsing.implied import amount_of, main_figure
from sumwise.query.parsing.ratios import each_aggregate, leading_figures, restricted
from sumwise.query.parsing.sentence import SOFT, Item, claim
from sumwise.query.parsing.times import during, periods_of
from sumwise.query.parsing.trends import Trend, drop_comparative, read_trend

_MONTHS = {"year": 12, "half": 6, "quarter": 3, "month": 1}


def read_difference(draft: Draft) -> None:
    """Between two values of one column: "how many more A than B", A是B的几倍."""
    words = draft.words
    markers = [
        *words.free("difference", "ratio", "minus"),
        *(i for i in words.all("than") if not words.all("which", "who", "or")),
    ]
    pairs = [
        f for f in draft.filters if isinstance(f.condition, OneOf) and len(f.condition.values) == 2 and not f.denial
    ]
    if markers and pairs and markers[0].kind == "minus" and not draft.figures:
        main_figure(draft, markers[0])
    if not markers or not pairs or not draft.outputs():
        return
    condition, figure = pairs[0].condition, draft.outputs()[0]
    assert isinstance(condition, OneOf)
    left, right = (restricted(draft.measure(figure), OneOf(condition.ref, (value,))) for value in condition.values)
    ways = list(words.free("most", "least"))
    op = "ratio" if markers[0].kind == "ratio" else "difference" if ways or markers[0].kind == "minus" else "gap"
    figure.built = Combined(op, *((right, left) if ways and ways[0].kind == "least" else (left, right)))
    figure.companions = (left, right)
    for twin in draft.outputs()[1:]:
        twin.used = twin.operand == figure.operand
    claim(*markers, *ways, *words.tagged("compare", "between"))


def read_change(draft: Draft) -> None:
    words, periods = draft.words, periods_of(draft)
    claim(*(item for item in words.free("change") if _places_things(draft, item)))
    markers = list(words.free("change", "lag"))
    contrast = [*words.free("than", "difference", "minus"), *(words.free("versus") if markers else ())]
    contrast = [item for item in contrast if not words.before(item).kind == words.after(item).kind == "value"]
    contrast += [*words.free("apart", "versus")] if len(periods) == 2 and words.all("share") and not markers else []
    if not markers and not (contrast and periods):
        return
    lag = next((item for item in markers if item.kind == "lag"), None)
    _group_by_periods(draft, periods, lag)
    buckets = [d for group in draft.groups for d in group.dimensions if isinstance(d, Bucket)]
    trend = read_trend(draft, markers, drop_comparative(draft)) if periods and not buckets else None
    figures = [f for f in leading_figures(draft) if not (trend and f.counted is trend.thing)]
    figures = figures or [f for f in [_changing_figure(draft, (markers + contrast)[0], trend)] if f]
    if not figures:
        return
    if not periods and not buckets:
        if (ref := date_column(draft, markers[0], figures[0].table)) is None:
            return
        buckets = [
            Bucket(ref, (lag.argument if lag else "") or ("month" if draft.catalog[ref].role == "date" else "year"))
        ]
        draft.groups.append(Group(markers[0], markers[0], (buckets[0],), buckets[0].grain))
    spans = None if buckets else _two_periods(draft, periods, lag, contrast)
    if not buckets and spans is None:
        return
    ways = list(words.free("most", "least"))
    in_percent = words.all("share") or lag or any(i.text.endswith(("率", "速", "幅", "rate")) for i in markers)
    claim(*markers, *contrast, *ways, *words.free("share"), *words.tagged("compare", "between"))
    claim(*(i for i in words.free("by") if words.after(i).kind in ("which", "howmuch", "share")))
    for figure in figures:
        measure = draft.measure(figure)
        if spans:
            now, before = (restricted(measure, span) for span in spans)
        else:
            grain = (lag.argument if lag else "") or buckets[0].grain
            if grain not in ("day", "week", "month", "quarter", "year"):
                raise CannotComposeError
            now, before = measure, each_aggregate(measure, lambda each, grain=grain: replace(each, lag=grain))  # type: ignore[misc]
        rate, amount = Combined("change", now, before), Combined("difference", now, before)
        if trend:
            figure.built, figure.used = rate if trend.bound else amount, True
            test = Threshold(figure.first, figure.last, figure, trend.op, trend.bound)
            draft.tests.append((test, draft.key_of(trend.thing), trend.thing))
        elif draft.rank:
            fastest = in_percent or draft.rank.item.argument == "duration"
            figure.built = draft.choices.pick(
                "growth", [(0, rate if fastest else amount), (0.6, amount if fastest else rate)]
            )
            # Beside a name and its key, more figures would crowd the answer.
            figure.companions = (now,) if any(thing.kind == "table" for thing in draft.things()) else (now, before)
        elif not spans and _asks_for_amount(draft):
            figure.built, figure.companions = amount, (now, before)
        else:
            figure.built, figure.companions = rate, (now, before, amount) if spans else (now, before)
    if draft.rank and draft.rank.item.argument == "duration":
        draft.rank.descending = not draft.rank.descending
    if draft.rank and any(item.argument == "down" for item in markers):
        draft.rank.descending = not draft.rank.descending


def _places_things(draft: Draft, item: Item) -> bool:
    """Orders "fall in" a band or a region, where sales "fell in" March."""
    link = draft.words.after(item, ())
    place = draft.words.after(link, {"filler"})
    return (
        item.text in ("fall", "falls", "fell")
        and link.text.split(" ")[0] in ("in", "into", "under", "within")
        and place.kind != "period"
        and bool(draft.words.all("count", "share"))
    )


def _asks_for_amount(draft: Draft) -> bool:
    said = {item.text for item in draft.words.items}
    return (
        bool(said & word_list("by_amount")) and not draft.words.all("share") and not any("率" in text for text in said)
    )


def _group_by_periods(draft: Draft, periods: list[Filter], lag: Item | None) -> None:
    """Month-on-month growth over several months has a row for each."""
    found: list[Period] = [f.item.sense.data for f in periods]
    if not lag or draft.rank or not found or any(group.grain for group in draft.groups):
        return
    listed = len(found) > 2 and len({period.grain for period in found}) == 1 and found[0].grain in _MONTHS
    spanned = len(found) == 1 and lag.argument == "month" and found[0].grain in ("range", "year", "half", "quarter")
    spanned = spanned and bool(found[0].start and found[0].end and (found[0].end - found[0].start).days > 58)
    if (listed or spanned) and isinstance(first := periods[0].condition, During):
        grain = found[0].grain if listed else lag.argument
        draft.groups.append(Group(lag, lag, (Bucket(first.ref, grain),), grain))


def _changing_figure(draft: Draft, item: Item, trend: Trend | None = None) -> Figure | None:
    tables = [thing for thing in draft.things() if thing.kind == "table" and not (trend and thing is trend.thing)]
    if tables and tables[0].text in word_list("sums_of_money"):
        claim(tables[0])
        return amount_of(draft, tables[0]) or main_figure(draft, item)
    if tables:
        claim(tables[0])
        return add_count(draft, tables[0], tables[0], tables[0])
    return main_figure(draft, item)


def _two_periods(draft: Draft, periods: list[Filter], lag: Item | None, contrast: list[Item]) -> list[During] | None:
    """The period asked about, and the one that it is compared with."""
    item, condition = periods[0].item, periods[0].condition
    assert isinstance(condition, During)
    found: list[Period] = [f.item.sense.data for f in periods]
    if len(found) == 1 and found[0].parts and not lag:
        found = list(found[0].parts)
    if len(found) > 2 or not all(period.start and period.end for period in found):
        return None
    if (
        len(found) == 2
        and (found[0].start, found[0].end) == (found[1].start, found[1].end)
        and periods[1].item.text[0] in "上前"
    ):
        # In 一季度比上季度 the second period counts from the first.
        found.pop()
        contrast = []
    if len(found) == 1:
        is_base = any(draft.words.after(word, SOFT) is item for word in contrast)
        found.append(_moved(found[0], lag.argument if lag else "", 1 if is_base else -1))
    later, earlier = sorted(found, key=lambda period: period.start or date.min, reverse=True)
    draft.filters = [f for f in draft.filters if f not in periods]
    spans = [
        during(draft, condition.ref, item, replace(p, relative=False, assumed_year=False)) for p in (later, earlier)
    ]
    return [replace(span, phrase=condition.phrase) if len(periods) == 1 else span for span in spans]


def _moved(period: Period, grain: str, way: int) -> Period:
    assert period.start and period.end
    start, end = period.start, period.end
    months = _MONTHS.get(grain or period.grain)
    if months is None and not grain and (start.day, end.day) == (1, 1):
        months = (end.year - start.year) * 12 + end.month - start.month
    if months is None:
        step = timedelta(days=7) if grain == "week" else end - start
        return replace(period, start=start + way * step, end=end + way * step, parts=())
    return replace(period, start=plus_months(start, way * months), end=plus_months(end, way * months), parts=())


def read_running(draft: Draft) -> None:
    for item in draft.words.free("running"):
        timed = any(g.grain or g.item.role in ("date", "year") for g in draft.groups)
        figures = draft.outputs() or ([f for f in [_changing_figure(draft, item)] if f] if timed else [])
        if timed:
            for figure in figures:
                measure = draft.measure(figure)
                if (
                    isinstance(measure, Combined)
                    and measure.op in ("change", "difference")
                    and measure.left in figure.companions
                ):
                    figure.companions = (measure.left, blocks.Running(measure.left))
                elif not isinstance(measure, blocks.Running):
                    figure.built, figure.companions = blocks.Running(measure), (measure,)
        # Without a time group, 累计 and "cumulative" only mean the total.
        item.used = timed or "running" not in item.text
