"""Comparisons with something other than a number: an average, another column, or a named thing."""

from dataclasses import replace
from itertools import pairwise

from sumwise.query.compiling.scope import OPPOSITES
from sumwise.query.intent import Aggregate, Combined, Compare, Formula, OneOf, Ref
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.bounded import is_question_count
from sumwise.query.parsing.comparisons import FACTORS, multiple_of_average, split_sign
from sumwise.query.parsing.conditions import denial_of
from sumwise.query.parsing.draft import Draft, Figure, Filter, Threshold
from sumwise.query.parsing.functions import average_compared_with
from sumwise.query.parsing.implied import by_concept, main_figure
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim


def read_yardsticks(draft: Draft) -> None:
    for item in draft.words.free("compare", "than"):
        _read_against_figure(draft, item)
    for item in draft.words.free("same"):
        _read_same(draft, item)


def read_parts_of_columns(draft: Draft) -> None:
    """A column against a multiple of another: "over 20% of the total", "double the budget", 不到计划的九成."""
    words = draft.words
    for sign in words.free("compare"):
        left = draft.figure_at(words.before(sign))
        if words.chinese:
            named = words.after(sign)
            factor = words.after(named)
        else:
            factor = words.after(sign, ())
            named = words.after(factor, SOFT | {"rows", "table"} if factor is not EDGE else ())
        right, unit = draft.figure_at(named), words.after(factor, ())
        multiple = factor.kind == "number" and (factor.sense.data.percent or unit.text in ("times", "倍", "x"))
        size = factor.sense.data.value if multiple else FACTORS.get(factor.text)
        op = split_sign(sign.argument)[0]
        if not size or not right or not isinstance(right.operand, Ref) or not right.is_bare or op[:1] not in ("<", ">"):
            continue
        if (
            named is unit
            or words.before(sign).kind == "part_of"
            or (
                not words.chinese
                and multiple
                and factor.sense.data.percent
                and unit.text not in ("of", "the", "its", "their")
            )
        ):
            continue
        left = left if left and not is_question_count(draft, left) else counterpart(draft, sign, right)
        if left and left.operand and left.is_bare and left.operand != right.operand:
            left.used = right.used = True
            claim(sign, factor, *[unit] * (unit.text in ("times", "倍", "x")))
            left.operand = Formula("/", left.operand, size)
            _against_column(draft, sign, left, op, right.operand)


def _read_against_figure(draft: Draft, sign: Item) -> None:
    words = draft.words
    op, concept = split_sign(sign.argument)
    parts = [sign]
    if sign.kind == "than":
        way = min(words.free("most", "least"), key=lambda item: abs(item.place - sign.place), default=None)
        if way is None:
            return
        op, concept = ">" if way.kind == "most" else "<", way.argument
        parts.append(way)
    denial = denial_of(draft, sign)
    op = OPPOSITES[op] if denial and op in OPPOSITES else op
    previous = words.before(sign, SOFT | {"most", "least", "not"})
    left = draft.figure_at(previous)
    left = None if left and is_question_count(draft, left) else left
    other = words.after(sign, SOFT | {"table"})
    other = words.after(other) if other.argument == "sum" else other
    right = draft.figure_at(other)
    if (
        right
        and not left
        and right.is_bare
        and op[:1] in ("<", ">")
        and (words.before(other, ()).text in word_list("own") | {"the"} or (other.field and other.field.is_planned))
    ):
        # "Sold for more than its estimate" leaves the main figure unsaid.
        named = draft.figure_at(words.after(other)) if words.after(other, ()).text in ("on", "in", "for") else None
        left = named or counterpart(draft, sign, right)
    if (average := average_compared_with(draft, sign)) is not EDGE and not average.used:
        _against_average(draft, parts, average, op, left, concept)
    elif right and left and left.operand == right.operand and "均" in other.text:
        left.used = right.used = True
        claim(*parts)
        draft.thresholds.append(Threshold(sign, other, left, op, None))
    elif right and left and left.operand and left.operand != right.operand and isinstance(right.operand, Ref):
        left.used = right.used = True
        claim(*parts)
        _against_column(draft, sign, left, op, right.operand)
    elif right and left and left.operand and isinstance(right.operand, Formula) and left.is_bare and right.is_bare:
        left.used = right.used = True
        claim(*parts)
        draft.filters.append(Filter(sign, Compare(left.operand, op, right.operand)))
    elif previous.role == other.role == "date" and op != "between":
        claim(*parts, previous, other)
        draft.filters.append(Filter(sign, Compare(previous.ref, op, other.ref)))
    elif op[:1] in ("<", ">") and (anchor := _anchor_after(draft, sign)):
        figure = left or next(iter(draft.outputs()), None) if not concept else by_concept(draft, concept, sign) or left
        if figure and figure.is_bare and isinstance(figure.operand, Ref) and _each_is_a_row(draft, figure.operand):
            # "More than any" means more than the highest.
            bound = Aggregate("max" if op[0] == ">" else "min", figure.table, figure.operand, (anchor.condition,))
            anchor.condition, figure.used = Compare(figure.operand, op, bound), True
            claim(*parts, *words.between(sign, anchor.item))


def _against_average(
    draft: Draft, parts: list[Item], average: Item, op: str, left: Figure | None, concept: str
) -> None:
    """ "Above average", 比平均值高, "above the average repair bill", "above their team's average"."""
    words, sign = draft.words, parts[0]
    right = draft.figure_at(words.after(average, SOFT | {"table", "count", "value"}))
    if right and (
        is_question_count(draft, right)
        or any(i.kind == "of" and words.chinese for i in words.between(average, right.first))
    ):
        right = None
    more = draft.figure_at(words.after(parts[-1], ())) if len(parts) > 1 and not words.chinese else None
    figure = left or right or more or by_concept(draft, concept, sign)
    previous = words.before(sign, SOFT | {"most", "least", "not"})
    if figure is None and previous.is_thing and len(parts) > 1 and not previous.used:
        claim(previous)
        figure = draft.add(Figure(previous, previous, built=draft.count_of(previous)))
    if (figure := figure or main_figure(draft, sign)) is None:
        return
    figure.used = (right or figure).used = True
    last = right.last if right else average
    whose = words.between(sign, last)
    if not words.chinese:
        following = words.after(last, SOFT | {"by"})
        whose += [following] if following.is_thing or following.kind == "value" else []
        whose += [i for i in words.between(last, following) if following in whose]
        rest = list(words.onward(last, 1, ()))
        whose += [
            i
            for one, other in pairwise(rest)
            for i in (one, other)
            if one.text in ("their", "its") and other.is_thing and i not in whose
        ]
    whole = any(item.text in word_list("the_whole") for item in whose)
    threshold = Threshold(sign, average, figure, op, None, overall=whole and figure.function == "avg")
    for item in words.items:
        if figure.is_bare and (factor := multiple_of_average(draft, item)):
            claim(item, *(i for i in [words.after(item, ())] if i.text in ("times", "x", "倍")))
            threshold.factor = factor
    _read_whose_average(draft, threshold, whose)
    claim(*parts, average, *(i for i in whose if i.kind in ("table", "overall", "same", "again")))
    draft.thresholds.append(threshold)


def _read_whose_average(draft: Draft, threshold: Threshold, whose: list[Item]) -> None:
    values = [item for item in whose if item.kind == "value"]
    threshold.among = tuple(OneOf(item.ref, item.sense.data) for item in values)
    own = any(item.text in word_list("own") for item in whose)
    for item in whose:
        grouped = [group for group in draft.groups if group.item is item]
        if item.is_thing and (grouped or not item.used) and (item.kind == "column" or own or grouped):
            if (item.sense.cost < 0.5 and item.kind == "column") or own:
                threshold.peers = draft.key_of(item)
            draft.groups = [group for group in draft.groups if group not in grouped]
            claim(item)
    if own and not threshold.peers and not threshold.among:
        draft.doubt("average_of_what")


def counterpart(draft: Draft, sign: Item, bound: Figure) -> Figure | None:
    """What is held against a budget of hours is hours; against a sum of money, the main one."""
    limit = draft.catalog[bound.operand] if isinstance(bound.operand, Ref) else None
    own = [
        f for f in draft.catalog.by_table[bound.table] if limit and limit.is_planned and f.numeric and not f.is_planned
    ]
    stocked = [f for f in own if f.means("stock") is not None or any(w.text == "stock" for w in f.words)]
    spent = [
        f
        for f in own
        if f.role == "money" and limit and limit.role == "money" and 0.4 * limit.total < f.total < 2 * limit.total
    ]
    if len(found := stocked or spent) == 1:
        return draft.add(Figure(sign, sign, found[0].ref, implied=True))
    if limit is None or (limit.role != "quantity" and not limit.unit):
        return main_figure(draft, sign)
    stems = {word.stem for word in limit.words}
    alike = [f for f in draft.catalog.fields.values() if f.role == limit.role and f is not limit]
    alike = [
        f
        for f in alike
        if stems & {w.stem for w in f.words}
        or (not f.ref.column.isascii() and f.ref.column[-2:] == limit.ref.column[-2:])
    ]
    if limit.is_planned and len(alike) != 1:
        # What was done comes to about as much as what was planned.
        near = [f for f in draft.catalog.by_table[limit.ref.table] if f.role == limit.role and not f.is_planned]
        stocked = [f for f in near if any("stock" in concept or "inventory" in concept for concept in f.concepts)]
        alike = stocked or [f for f in near if 0.7 * limit.total < f.total < 1.3 * limit.total]
    if not alike and limit.is_planned and len(limit.words) == 1 and not limit.unit:
        return main_figure(draft, sign)  # a bare Target does not say what it counts
    return draft.add(Figure(sign, sign, alike[0].ref, implied=True)) if len(alike) == 1 else None


def _against_column(draft: Draft, sign: Item, left: Figure, op: str, right: Ref) -> None:
    """Hours against a project's budget are summed first; a price against its own row's cost is not."""
    assert left.operand
    catalog = draft.catalog
    of_parent = catalog.joins.is_below(left.table, right.table) and catalog[right].additive
    of_parent = of_parent and not catalog.joins.reaches_up(right.table, left.table)  # one row each: nothing to sum
    about_rows = any(i.kind == "table" and i.table == left.table for i in draft.words.items)
    summed = left.function == "sum" or bool(draft.words.all("overall") and not about_rows)
    if summed or (of_parent and not about_rows):
        total = Aggregate(left.function or "sum", left.table, left.operand)
        bound = Aggregate("max" if of_parent else "sum", left.table, right)
        figure = Figure(left.first, left.last, built=Combined("difference", total, bound), used=True)
        draft.thresholds.append(Threshold(sign, sign, figure, op, 0))
    else:
        draft.filters.append(Filter(sign, Compare(left.operand, op, right)))


def _anchor_after(draft: Draft, sign: Item) -> Filter | None:
    """The filter that says whom something is compared with: "older than Ann"."""
    item = draft.words.after(sign, SOFT | {"table", "column", "again"})
    return next((f for f in draft.filters if f.item is item and isinstance(f.condition, OneOf) and not f.denial), None)


def _each_is_a_row(draft: Draft, ref: Ref) -> bool:
    things = [*draft.things(), *(f.counted for f in draft.figures if f.counted)]
    columns = [draft.catalog[draft.key_of(i)].column for i in things if i.kind == "column"]
    return all(i.table == ref.table for i in things) and all(
        c.distinct >= 0.8 * draft.catalog.tables[ref.table].rows for c in columns
    )


def _read_same(draft: Draft, item: Item) -> None:
    """ "In the same city as Ann"."""
    words = draft.words
    column = next((i for i in (words.after(item), words.before(item)) if i.kind == "column"), None)
    anchors = [f for f in draft.filters if isinstance(f.condition, OneOf) and len(f.condition.values) == 1]
    own = anchors[-1].condition if anchors else None
    if column and isinstance(own, OneOf) and own.ref.table == column.table and own.ref != column.ref:
        claim(item, column)
        (draft.figure_at(column) or Figure(item, item)).used = True
        anchors[-1].condition = replace(own, negated=True)
        theirs = Aggregate("max", column.table, column.ref, (own,))
        draft.filters.append(Filter(item, Compare(column.ref, "=", theirs)))
