"""Which figure a sum, an average or another statistic applies to."""

from dataclasses import replace

from sumwise.query.intent import Aggregate, Combined, Ref
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.counted_ahead import MODIFIERS
from sumwise.query.parsing.counted_behind import add_count
from sumwise.query.parsing.draft import Draft, Figure
from sumwise.query.parsing.implied import amount_of, by_concept, main_figure
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim


def read_functions(draft: Draft) -> None:
    words = draft.words
    yardsticks = [average_compared_with(draft, sign) for sign in words.all("compare", "than")]
    for item in words.free("aggregate"):
        if item in yardsticks:
            continue
        figure = _figure_for(draft, item)
        if figure:
            claim(item)
            apply_function(draft, figure, item, item.argument)
    for item in words.free("percentile"):
        number = words.before(item)
        figure = _figure_for(draft, item) if number.kind == "number" else None
        if figure and figure.operand:
            value = number.sense.data.value
            claim(item, number)
            figure.built = Aggregate(
                "quantile", figure.table, figure.operand, extra=value / 100 if value > 1 else value
            )
    pair = [figure for figure in draft.outputs() if isinstance(figure.operand, Ref)]
    for item in words.free("correlation"):
        if len(pair) == 2 and isinstance(pair[1].operand, Ref):
            claim(item, *words.tagged("compare", "between"))
            table = draft.finest_table()
            pair[0].built, pair[1].used = Aggregate("corr", table, pair[0].operand, extra=pair[1].operand), True


def average_compared_with(draft: Draft, sign: Item) -> Item:
    passed = SOFT | {"table", "value", "same", "and", "by", "again", "units"}
    for item in draft.words.onward(sign, 1, passed):
        if item.argument in ("avg", "median") or item.kind == "average_per":
            return item if sign.argument != "between" else EDGE
        if item.text in word_list("multiples") or (
            item.kind == "number" and draft.words.after(item, ()).text in ("times", "x")
        ):
            continue
        if item.text in ("times", "x"):
            continue
        if not (item.is_thing or item.argument == "sum" or (item.kind == "absent" and item.argument == "entity")):
            break
    return EDGE


def _figure_for(draft: Draft, item: Item) -> Figure | None:
    words = draft.words
    passed = SOFT | {"aggregate", "most", "least", "and", "every", "running", "by"}
    following = next((i for i in words.onward(item, 1, passed) if draft.figure_at(i) or not _passable(i)), EDGE)
    ahead, behind = draft.figure_at(following), draft.figure_at(words.before(item, SOFT | {"aggregate"}))
    if behind and (not ahead or words.after(item).kind in ("and", "by")) and behind.first.place < item.place:
        return behind
    if ahead:
        return ahead
    counts = following.is_thing and not following.used and not following.token.verbal and not following.qualifies
    counts = counts and words.before(following, ()).text != "on" and words.after(item, ()).text != "for"
    counts = counts and not any(s.argument == "money" for s in words.after(item, ()).token.senses)
    counts = counts and not following.asks and not item.text.endswith("额")
    plural = words.chinese or following.text.endswith("s")
    divided = any(group.marker.argument in ("per", "each") or group.grain for group in draft.groups)
    if (
        counts
        and following.role in ("year", "category")
        and following.field
        and following.field.column.kind == "number"
    ):
        claim(following)
        return draft.add(Figure(following, following, following.ref))
    if (
        (counts or (following.token.verbal and not following.used))
        and following.kind == "table"
        and (following.text in word_list("sums_of_money") or words.after(item, ()).text == "of")
        and item.argument == "sum"
        and (amount := amount_of(draft, following))
    ):
        claim(following)
        return amount
    if counts and plural and (item.argument == "sum" or (item.argument == "avg" and divided)) and item.text != "totals":
        claim(following)
        return add_count(draft, following, following, following)
    if item.argument == "mode":
        return None
    nearest = sorted(
        draft.figures, key=lambda figure: (_is_compared(draft, figure), abs(figure.first.place - item.place))
    )
    listed = not words.chinese and {words.before(item, ()).kind, words.after(item, ()).kind} <= {"and", "edge"}
    if listed and nearest and not any(figure.operand for figure in nearest):
        # "Count, total and average".
        return main_figure(draft, item)
    nearest = [figure for figure in nearest if figure.operand or not listed]
    if nearest and not _is_compared(draft, nearest[0]):
        return nearest[0]
    if any(i.argument[:1] not in ("", "@") for i in words.all("most", "least")):
        implied = next(i for i in words.all("most", "least") if i.argument[:1] not in ("", "@"))
        return by_concept(draft, implied.argument, implied) or main_figure(draft, item)
    return main_figure(draft, item)


def _passable(item: Item) -> bool:
    return item.kind in MODIFIERS or bool(item.qualifies) or (item.used and item.kind in ("column", "table", "grain"))


def _is_compared(draft: Draft, figure: Figure) -> bool:
    return "number" in (draft.words.after(figure.last, SOFT | {"compare"}).kind, draft.words.before(figure.first).kind)


def apply_function(draft: Draft, figure: Figure, item: Item, function: str) -> None:
    if figure.built or (figure.function == "sum" and function == "avg" and figure.first.place > item.place):
        # The total of a count is the count. Its average is taken over groups, once those are known.
        counts = isinstance(figure.built, Aggregate) and figure.built.function in ("count", "distinct")
        added = isinstance(figure.built, Combined) and figure.built.op in ("total", "remainder", "difference")
        if function == "avg" and (counts or added or not figure.built):
            figure.function = "avg of totals"
        elif function != "sum" and counts:
            item.used = False
        return
    if figure.function == "avg" and function == "sum" and draft.words.before(item).argument == "avg":
        figure.function = "avg of totals"
        return
    if figure.function and figure.function != function:
        figure = draft.add(replace(figure))
    figure.function = function
    if function == "range":
        ends = [Aggregate(end, figure.table, figure.operand) for end in ("max", "min")]
        figure.built, figure.companions = Combined("difference", ends[0], ends[1]), (ends[1], ends[0])
    if not figure.implied and item.place < figure.first.place and not draft.words.between(item, figure.first):
        figure.first = item
    elif draft.words.before(item) is figure.last:
        figure.last = item
    # "Average age and weight" averages both.
    joiner = draft.words.after(figure.last)
    sibling = draft.figure_at(draft.words.after(joiner, {"filler"})) if joiner.kind == "and" else None
    if sibling and sibling is not figure and sibling.is_bare and item.place < figure.last.place and function != "range":
        sibling.function = function
