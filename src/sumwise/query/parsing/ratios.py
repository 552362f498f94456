"""One figure over another: ratios, and averages per thing."""

from collections.abc import Callable
from dataclasses import replace

from sumwise.query import intent as blocks
from sumwise.query.intent import Aggregate, Bucket, Combined, Condition, Measure, Ref, find, home_of
from sumwise.query.lexicon import units
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.dating import date_column
from sumwise.query.parsing.draft import CannotComposeError, Draft, Figure, Group
from sumwise.query.parsing.implied import main_figure
from sumwise.query.parsing.metrics import revenue_operand
from sumwise.query.parsing.persons import people
from sumwise.query.parsing.sentence import SOFT, Item, claim


def each_aggregate(measure: Measure, change: Callable[[Aggregate], Aggregate]) -> Measure:
    if isinstance(measure, Combined):
        return replace(measure, left=each_aggregate(measure.left, change), right=each_aggregate(measure.right, change))
    if not isinstance(measure, Aggregate):
        raise CannotComposeError
    return change(measure)


def restricted(measure: Measure, *conditions: Condition) -> Measure:
    return each_aggregate(measure, lambda each: replace(each, where=(*each.where, *conditions)))


def leading_figures(draft: Draft) -> list[Figure]:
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
        divisor = draft.figure_at(each)
        measures = each.text in units() or each.role == "quantity"
        inverted = item.text == "每" and measures and draft.figure_at(words.after(each, SOFT | {"count", "period"}))
        if inverted and divisor and inverted is not divisor:
            # 每平米租金 names the divisor first.
            around, item.sense = [inverted, divisor], Sense("divide")
            inverted.function = divisor.function = "sum"
        elif item.text == "per" and divisor and not around[0] and (each.role == "quantity" or each.text in units()):
            around[0] = _unsaid_dividend(draft, item)
        if divisor and divisor is around[1] and isinstance(divisor.operand, Ref):
            held, asked = draft.catalog[divisor.operand].unit, units().get(each.text)
            if held and asked and held.concept == asked.concept and held.size != asked.size:
                divisor.operand = blocks.Formula("/", divisor.operand, round(asked.size / held.size, 9))
        if item.kind in ("ratio", "difference") and len(pair) == 2:
            around = list(pair)
        left, right = around
        if not left or not right or left is right or (item.kind == "by" and item.argument != "per"):
            continue
        if (
            item.kind == "divide"
            and left.function == "avg"
            and right.is_bare
            and left.table == right.table
            and left.operand
            and right.operand
            and item.text != "每"
        ):
            claim(item)
            left.operand, left.last = blocks.Formula("/", left.operand, right.operand), right.last
            draft.figures.remove(right)
            continue
        top, bottom = (draft.measure(replace(f, function=_function_in_ratio(f, item))) for f in (left, right))
        if top == bottom:
            # 退款单数/总单数 is a share, whose filter is found later.
            item.sense = Sense("part_of") if item.kind == "divide" or item.text == "/" else item.sense
            right.used = item.kind == "part_of"
            continue
        top = with_own_conditions(draft, top, bottom)
        shares = list(words.free("share"))
        op = "difference" if item.kind == "difference" else "share" if shares else "ratio"
        claim(item, *shares, *words.free("ratio"), *words.tagged("compare", "between"))
        left.built, left.operand, left.function, left.last = Combined(op, top, bottom), None, "", right.last
        draft.figures.remove(right)
        # The rate's own name, as in 回款率, is no further figure.
        for named in draft.outputs():
            named.used = named is not left and words.after(named.last, ()).argument == "rate"


def with_own_conditions(draft: Draft, top: Measure, bottom: Measure) -> Measure:
    """In "paid claims over total premium", a policy with no paid claim still has its premium."""
    if not draft.catalog.joins.is_below(home_of(top), home_of(bottom)) or getattr(bottom, "function", "") != "sum":
        return top
    own = [f for f in draft.filters if isinstance(f.condition, blocks.OneOf) and f.condition.ref.table == home_of(top)]
    own = [found for found in own if draft.figure_at(draft.words.after(found.item, ()))]
    if any(draft.catalog[ref].is_planned for ref in find(bottom, Ref)):  # a budget stands, whatever was spent of it
        own = [found for found in draft.filters if home_of(found.condition) == home_of(top)]
    draft.filters = [found for found in draft.filters if found not in own]
    return restricted(top, *(found.condition for found in own)) if own else top


def _unsaid_dividend(draft: Draft, per: Item) -> Figure | None:
    """ "Applications per opening" counts them, and "paid the most per kWh" is about money."""
    before = draft.words.before(per)
    if before.kind == "table" and not before.used and not before.token.verbal:
        claim(before)
        return draft.add(Figure(before, before, built=draft.count_of(before), counted=before))
    figure = main_figure(draft, before) if draft.words.tagged("verb", "money") or _makes_most(draft, per) else None
    if figure:
        figure.implied = False
    return figure


def _makes_most(draft: Draft, per: Item) -> bool:
    words = draft.words
    way = words.before(per, ())
    earns = revenue_operand(draft.catalog, draft.finest_table()) is not None
    return (
        earns
        and way.is_superlative
        and any(item.text in ("make", "makes", "made") for item in words.items[: way.place])
    )


def _function_in_ratio(figure: Figure, marker: Item) -> str:
    """A part of a whole is a total, whatever its column seems to be."""
    if (marker.kind in ("share", "part_of") or figure.first.text in units()) and figure.is_bare:
        return "sum"
    return "" if figure.function == "avg" and marker.kind == "by" else figure.function


def _over_everyone(draft: Draft, ratio: Combined) -> Combined:
    """Where those with no rows count too, a condition on the rows must not narrow the divisor."""
    joins, table = draft.catalog.joins, home_of(ratio.right)
    rows = [f for f in draft.filters if not joins.reaches_up(table, home_of(f.condition))]
    if not draft.words.tagged("filler", "everyone") or not rows:
        return ratio
    draft.filters = [f for f in draft.filters if f not in rows]
    return replace(ratio, left=restricted(ratio.left, *(f.condition for f in rows)))


def read_averages_per(draft: Draft) -> None:
    """ "Orders per customer on average" is one ratio, where "average amount per country" is one row for each."""
    words = draft.words
    for figure in leading_figures(draft) + draft.outputs():
        averaged = figure.function in ("avg", "avg of totals")
        if figure.function in ("median", "stddev", "min", "max"):
            # "The median amount per order" is taken over the orders, not within each.
            own = [g for g in draft.groups if g.item.kind == "table" and g.item.table == figure.table]
            draft.groups = [g for g in draft.groups if g not in own or draft.count_of(g.item).function != "count"]
        if not figure.function and (divisor := _divisor_beside(draft, figure)):
            draft.groups.remove(divisor)
            total = draft.measure(replace(figure, function="sum"))
            table = home_of(total) if draft.catalog.joins.reaches_up(home_of(total), divisor.item.table) else ""
            table = "" if words.tagged("filler", "everyone") else table
            figure.built = _over_everyone(draft, Combined("ratio", total, draft.count_of(divisor.item, table)))
            continue
        word = next(words.free("average_per"), None)
        over = word or next((g for g in reversed(draft.groups) if averaged and _is_divisor(draft, figure, g)), None)
        if word and isinstance(figure.built, Combined) and figure.built.op == "ratio":
            claim(word)  # the question has spelt out the division
            continue
        each_row = [
            i for i in words.free("by") if i.argument and words.after(i).kind == "rows" and not words.after(i).argument
        ]
        if over is None and figure.function == "avg of totals" and figure.built and each_row:
            claim(*each_row)
            figure.built, figure.function = Combined("ratio", figure.built, Aggregate("count", figure.table)), ""
            continue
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
            count = draft.count_of(over.item) if words.tagged("filler", "everyone") and not over.grain else count
        elif (count := _count_for(draft, over, table)) is None:  # type: ignore[assignment]
            continue
        figure.function = "avg" if count == Aggregate("count", table) and not figure.built else ""
        figure.built = None if figure.function else _over_everyone(draft, Combined("ratio", total, count))


def _divisor_beside(draft: Draft, figure: Figure) -> Group | None:
    """ "Visits per member by club" divides, since a row for each member would leave the club nothing to do."""
    catalog, words = draft.catalog, draft.words
    if figure.built and getattr(figure.built, "function", "") != "count":
        return None
    for group in draft.groups if not words.chinese else ():
        table = group.item.table
        if (
            group.marker.text != "per"
            or (group.item.kind != "table" and group.item.role != "identifier")
            or words.before(group.marker) is not figure.last
        ):
            continue
        wider = [g.item for g in draft.groups if g is not group] + (draft.things() if draft.rank else [])
        wider = [i for i in wider if i.is_thing and i.role not in ("name", "identifier", "date") and not i.token.verbal]
        wider = wider if group.item.kind == "table" or catalog[group.item.ref].column.distinct > 30 else []
        coarser = any(
            catalog.joins.reaches_up(table, i.table) and (i.kind == "column" or i.table != table) for i in wider
        )
        if coarser and not (figure.is_bare and not all(catalog[ref].additive for ref in find(figure.operand, Ref))):
            return group
    return None


def _count_for(draft: Draft, word: Item, table: str) -> Aggregate | None:
    if word.argument == "person":
        claim(word)
        table_of_people = "" if draft.words.tagged("filler", "everyone") else table
        return next((draft.count_of(item, table_of_people) for item in people(draft, word)), Aggregate("count", table))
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
    if group.grain and "time" in (figure.last.text[-4:], words.after(figure.last, ()).text):
        return False
    many = bool(group.grain) or catalog[draft.key_of(group.item)].column.distinct > 30
    return draft.choices.pick(f"per:{group.item.place}", [(0, many), (0.45, not many)])
