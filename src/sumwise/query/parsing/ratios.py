"""Figures made of other figures: ratios, averages per thing, shares, differences, change and running totals."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from sumwise.language.periods import Period
from sumwise.query import intent as blocks
from sumwise.query.intent import Aggregate, Bucket, Combined, Condition, During, Measure, OneOf, Reaches, Ref, home_of
from sumwise.query.linking.tokens import Sense
from sumwise.query.moving import plus_months
from sumwise.query.parsing.draft import CannotComposeError, Draft, Figure, Filter, Group
from sumwise.query.parsing.figures import add_count
from sumwise.query.parsing.persons import people
from sumwise.query.parsing.plausibility import oddity
from sumwise.query.parsing.relations import tests_as_filters
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim
from sumwise.query.parsing.times import date_column, during, periods_of

_MONTHS = {"year": 12, "half": 6, "quarter": 3, "month": 1}


def each_aggregate(measure: Measure, change: Callable[[Aggregate], Aggregate]) -> Measure:
    if isinstance(measure, Combined):
        return replace(measure, left=each_aggregate(measure.left, change), right=each_aggregate(measure.right, change))
    if not isinstance(measure, Aggregate):
        raise CannotComposeError
    return change(measure)


def _where(measure: Measure, *conditions: Condition) -> Measure:
    return each_aggregate(measure, lambda each: replace(each, where=(*each.where, *conditions)))


def _leading(draft: Draft) -> list[Figure]:
    """The figures that a modifier applies to."""
    ranked = [draft.rank.figure] if draft.rank and draft.rank.figure else []
    return ranked or draft.outputs() or [threshold.figure for threshold, _, _ in draft.tests]


def read_ratios(draft: Draft) -> None:
    """One figure over another: "profit divided by sales", "cost per click", 利润占销售额的比例."""
    words = draft.words
    for item in words.free("divide", "by", "part_of", "ratio", "share", "difference"):
        pair = [figure for figure in draft.outputs() if not figure.implied]
        around = [draft.figure_at(words.before(item)), draft.figure_at(words.after(item, SOFT | {"aggregate"}))]
        each = words.after(item)
        if (
            item.argument == "per"
            and each.kind == "number"
            and (per := draft.figure_at(words.after(each, ())))
            and per.operand
        ):
            claim(each)
            around[1], per.operand = per, blocks.Formula("/", per.operand, each.sense.data.value)
        if item.kind in ("ratio", "difference") and len(pair) == 2:
            around = list(pair)
        left, right = around
        if not left or not right or left is right or (item.kind == "by" and item.argument != "per"):
            continue
        top, bottom = (draft.measure(replace(f, function=_function_in_ratio(f, item))) for f in (left, right))
        if top == bottom:
            # 退款单数/总单数 is a share, whose filter is found later.
            item.sense = Sense("part_of") if item.kind == "divide" or item.text == "/" else item.sense
            right.used = item.kind == "part_of"
            continue
        shares = list(words.free("share"))
        op = "difference" if item.kind == "difference" else "share" if shares else "ratio"
        claim(item, *shares, *words.free("ratio"), *words.tagged("compare", "between"))
        left.built, left.operand, left.function, left.last = Combined(op, top, bottom), None, "", right.last
        draft.figures.remove(right)
        # The rate's own name, as in 回款率, is no further figure.
        for named in draft.outputs():
            named.used = named is not left and words.after(named.last, ()).argument == "rate"


def _function_in_ratio(figure: Figure, marker: Item) -> str:
    """A part of a whole is a total, whatever its column seems to be."""
    if marker.kind in ("share", "part_of") and figure.is_bare:
        return "sum"
    return "" if figure.function == "avg" and marker.kind == "by" else figure.function


def read_averages_per(draft: Draft) -> None:
    """ "Orders per customer on average" is one ratio, where "average amount per country" is one row for each."""
    words = draft.words
    for figure in _leading(draft) + draft.outputs():
        averaged = figure.function in ("avg", "avg of totals")
        if figure.function in ("median", "stddev", "min", "max"):
            # "The median amount per order" is taken over the orders, not within each.
            own = [g for g in draft.groups if g.item.kind == "table" and g.item.table == figure.table]
            draft.groups = [g for g in draft.groups if g not in own or draft.count_of(g.item).function != "count"]
        word = next(words.free("average_per"), None)
        over = word or next((g for g in reversed(draft.groups) if averaged and _is_divisor(draft, figure, g)), None)
        if over is None:
            if figure.function == "avg of totals":
                figure.function = "sum"
                draft.doubt("average_of_what")
            continue
        total = draft.measure(replace(figure, function="sum"))
        table = home_of(total)
        if isinstance(over, Group):
            draft.groups.remove(over)
            count = Aggregate("distinct", table, over.dimensions[0]) if over.grain else draft.count_of(over.item, table)
            if over.item.kind == "table" and figure.built and not draft.filters and count.function == "distinct":
                every = draft.count_of(over.item)
                count = draft.choices.pick("divisor", [(0, count), (0.45, every)])
        elif (count := _count_for(draft, over, table)) is None:  # type: ignore[assignment]
            continue
        figure.function = "avg" if count == Aggregate("count", table) and not figure.built else ""
        figure.built = None if figure.function else Combined("ratio", total, count)


def _count_for(draft: Draft, word: Item, table: str) -> Aggregate | None:
    if word.argument == "person":
        claim(word)
        return next((draft.count_of(item, table) for item in people(draft, word)), Aggregate("count", table))
    ref = date_column(draft, word, table)
    claim(*([word] if ref else []))
    return Aggregate("distinct", table, Bucket(ref, word.argument)) if ref else None


def _is_divisor(draft: Draft, figure: Figure, group: Group) -> bool:
    words, catalog = draft.words, draft.catalog
    if group.marker.kind not in ("by", "every") or (group.marker.kind == "by" and not group.marker.argument):
        return False
    if group.item.kind == "table" and group.item.table == figure.table and figure.function == "avg":
        return True
    if figure.function == "avg of totals":
        opens = words.chinese and words.before(group.marker).argument != "avg" and group.marker.text[0] == "各"
        return group.marker.argument == "per" or (group is draft.groups[-1] and not opens)
    if isinstance(figure.operand, Ref) and not catalog[figure.operand].additive:
        return False
    after_average = words.before(group.marker).argument == "avg"
    if words.chinese or group.marker.kind == "every":
        return after_average
    if group.marker.argument != "per":
        return False
    many = bool(group.grain) or catalog[draft.key_of(group.item)].column.distinct > 30
    return draft.choices.pick(f"per:{group.item.place}", [(0, many), (0.45, not many)])


def read_share(draft: Draft) -> None:
    words = draft.words
    markers = list(words.free("share")) or list(words.free("part_of"))
    if not markers or words.all("change", "lag"):
        return
    item = markers[0]
    figures = _leading(draft) if draft.outputs() or draft.rank else []
    figure = next((f for f in figures if not isinstance(f.built, Combined | blocks.PassRate | blocks.Custom)), None)
    if figures and figure is None:
        claim(*markers)
        return
    if figure and _read_rate_of_figure(draft, item, figure):
        claim(*markers)
        return
    figure = figure or count_shared(draft, item)
    tests_as_filters(draft, [])
    whole = draft.measure(figure)
    if _shares_out_values(draft):
        figure.built, figure.companions = blocks.Share(whole), (whole,)
    elif part := _numerator(draft, item, figure):
        draft.filters = [f for f in draft.filters if f not in part]
        figure.built = _share_of(draft, whole, tuple(f.condition for f in part))
    elif item.argument == "rate" or not (
        draft.groups or any(i.kind == "column" or i.table != figure.table for i in draft.things())
    ):
        return
    else:
        figure.built, figure.companions = blocks.Share(whole), (whole,)
    claim(*markers, *words.free("part_of"))


def _read_rate_of_figure(draft: Draft, item: Item, figure: Figure) -> bool:
    """回款率 is what was paid over what was due: a figure over the larger one of its sort beside it."""
    if item.argument != "rate" or not isinstance(figure.operand, Ref) or draft.words.after(figure.last, ()) is not item:
        return False
    part = draft.catalog[figure.operand]
    wholes = [f for f in draft.catalog.by_table[figure.table] if f.role == part.role and f.total > part.total]
    if not part.additive or not wholes or figure.built:
        return False
    whole = draft.choices.pick(
        "whole", [(0.3 * place, f) for place, f in enumerate(sorted(wholes, key=lambda f: -f.total))]
    )
    top, bottom = (Aggregate("sum", figure.table, field.ref) for field in (part, whole))
    figure.built, figure.operand = Combined("share", top, bottom, figure.last.token.text + item.token.text), None
    return True


def _shares_out_values(draft: Draft) -> bool:
    """ "A vs B, share of each" has a row for each value."""
    words = draft.words
    markers = [*words.free("versus", "apart"), *(i for i in words.free("by") if i.argument == "each")]
    for found in draft.filters if markers and not draft.groups else ():
        if isinstance(named := found.condition, OneOf) and len(named.values) > 1 and not named.negated:
            claim(*markers)
            draft.groups.append(Group(markers[0], found.item, (named.ref,)))
            if len(named.values) < draft.catalog[named.ref].column.distinct:
                draft.doubts.append(oddity("part_of_whole"))
            return True
    return False


def count_shared(draft: Draft, item: Item) -> Figure:
    """What a share is a share of, when no figure is named."""
    words = draft.words
    things = [i for i in draft.things() if i.role not in ("date", "flag") and not words.is_asked(i)]
    tested = [thing for _, _, thing in draft.tests if thing in things]
    following = next((i for i in words.onward(item, 1) if i in things), None) if not words.chinese else None
    tables = [i for i in things if i.kind == "table" and (item.argument != "rate" or i.table == draft.finest_table())]
    thing = next(iter(tested), None) or following or next(reversed(tables), None)
    if thing is None:
        return draft.add(Figure(item, item, built=Aggregate("count", draft.finest_table()), implied=True))
    claim(*(i for i in things if i.sense == thing.sense))
    return add_count(draft, thing, thing, thing)


def _numerator(draft: Draft, item: Item, figure: Figure) -> list[Filter]:
    words = draft.words
    candidates = [f for f in draft.filters if not (f.denial and f.denial.argument in ("exclude", "drop", "after"))]
    among = next((i for i in words.all("among") if words.chinese), EDGE)
    split = next(iter(words.all("part_of")), item)
    candidates = [f for f in candidates if f.item.place > among.place]
    grouped = {ref for group in draft.groups for ref in group.dimensions}
    candidates = [f for f in candidates if getattr(f.condition, "ref", None) not in grouped]
    if not draft.groups and all(isinstance(f.condition, During) for f in candidates):
        return candidates[:1]
    candidates = sorted((f for f in candidates if not isinstance(f.condition, During)), key=lambda f: f.item.place)
    if not candidates:
        return []

    def cost(found: Filter) -> float:
        place, lead = found.item.place, words.before(found.item, {"filler", "not", "any", "column", "mark"})
        if isinstance(found.condition, Reaches | blocks.Has) or words.after(found.item, {"of", "column"}) is item:
            return 0
        if words.chinese:
            return (
                0.3 + 0.4 * sum(place < f.item.place < split.place for f in candidates) + 2 * (place > split.place > 0)
            )
        stated = lead.kind in ("is", "has", "that", "verb") or words.before(found.item, ()).kind == "is"
        return 0.2 if stated and place > item.place else 0.7 if place > figure.last.place else 1.0

    options: list[tuple[float, list[Filter]]] = [(cost(found), [found]) for found in candidates]
    if draft.groups and item.argument != "rate":
        # "Each channel's share in the north" shares out a filtered total; "the online share in each region" does not.
        last = min(options, key=lambda option: option[0])[1][0].item
        opens = last.place < min(group.marker.place for group in draft.groups) < item.place and words.chinese
        counts_rows = not words.chinese and bool(figure.counted) and figure.first.place > item.place
        options.append((0.1 if opens else 1.2 if counts_rows else 0.65, []))
    return draft.choices.pick("numerator", options)


def _share_of(draft: Draft, whole: Measure, part: tuple[Condition, ...]) -> Measure:
    first = part[0]
    if isinstance(first, Reaches) and isinstance(whole, Aggregate) and whole.function in ("count", "distinct"):
        events, joins = home_of(first.test.measure), draft.catalog.joins
        narrowed = first.conditions or any(i.kind == "table" and i.table == events for i in draft.things())
        finer = [d for g in draft.groups for d in g.dimensions if not joins.reaches_up(first.key.table, home_of(d))]
        if narrowed or finer or events == first.key.table:
            claim(*(i for i in draft.things() if i.kind == "table" and i.table == events))
            return blocks.PassRate(first.key, first.test)
    return Combined("share", _where(whole, *part), whole)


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
    if not markers or not pairs or not draft.outputs():
        return
    condition, figure = pairs[0].condition, draft.outputs()[0]
    assert isinstance(condition, OneOf)
    left, right = (_where(draft.measure(figure), OneOf(condition.ref, (value,))) for value in condition.values)
    ways = list(words.free("most", "least"))
    op = "ratio" if markers[0].kind == "ratio" else "difference" if ways or markers[0].kind == "minus" else "gap"
    figure.built = Combined(op, *((right, left) if ways and ways[0].kind == "least" else (left, right)))
    figure.companions = (left, right)
    for twin in draft.outputs()[1:]:
        twin.used = twin.operand == figure.operand
    claim(*markers, *ways, *words.tagged("compare", "between"))


def read_change(draft: Draft) -> None:
    words, periods = draft.words, periods_of(draft)
    markers = list(words.free("change", "lag"))
    contrast = [*words.free("than", "difference", "minus"), *(words.free("versus") if markers else ())]
    if not markers and not (contrast and periods):
        return
    figures = _leading(draft) or [f for f in [_changing_figure(draft, (markers + contrast)[0])] if f]
    lag = next((item for item in markers if item.kind == "lag"), None)
    buckets = [d for group in draft.groups for d in group.dimensions if isinstance(d, Bucket)]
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
            now, before = (_where(measure, span) for span in spans)
        else:
            grain = (lag.argument if lag else "") or buckets[0].grain
            if grain in ("weekday", "hour"):
                raise CannotComposeError
            now, before = measure, each_aggregate(measure, lambda each, grain=grain: replace(each, lag=grain))  # type: ignore[misc]
        rate, amount = Combined("change", now, before), Combined("difference", now, before)
        if draft.rank:
            fastest = in_percent or draft.rank.item.argument == "duration"
            figure.built = draft.choices.pick(
                "growth", [(0, rate if fastest else amount), (0.6, amount if fastest else rate)]
            )
            figure.companions = (now, before)
        else:
            figure.built, figure.companions = rate, (now, before, amount) if spans else (now, before)
    if draft.rank and draft.rank.item.argument == "duration":
        draft.rank.descending = not draft.rank.descending
    if draft.rank and any(item.argument == "down" for item in markers):
        draft.rank.descending = not draft.rank.descending


def _changing_figure(draft: Draft, item: Item) -> Figure | None:
    tables = [thing for thing in draft.things() if thing.kind == "table"]
    if tables:
        claim(tables[0])
        return add_count(draft, tables[0], tables[0], tables[0])
    return draft.main_figure(item)


def _two_periods(draft: Draft, periods: list[Filter], lag: Item | None, contrast: list[Item]) -> list[During] | None:
    """The period asked about, and the one that it is compared with."""
    item, condition = periods[0].item, periods[0].condition
    assert isinstance(condition, During)
    found: list[Period] = [f.item.sense.data for f in periods]
    if len(found) == 1 and found[0].parts and not lag:
        found = list(found[0].parts)
    if len(found) > 2 or not all(period.start and period.end for period in found):
        return None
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
                if not isinstance(measure := draft.measure(figure), blocks.Running):
                    figure.built, figure.companions = blocks.Running(measure), (measure,)
        # Without a time group, 累计 and "cumulative" only mean the total.
        item.used = timed or "running" not in item.text
