"""Comparisons with numbers, and the figure that each is about."""

import re

from sumwise.query.compiling.scope import OPPOSITES
from sumwise.query.intent import Compare, Formula, OneOf, Ref, Share
from sumwise.query.lexicon import units
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.bounded import UNIT_KINDS, bounded_figure, own_columns, times_done
from sumwise.query.parsing.conditions import denial_of
from sumwise.query.parsing.draft import Draft, Figure, Filter, Threshold
from sumwise.query.parsing.presence import asks_of_parent
from sumwise.query.parsing.sentence import EDGE, SOFT, TIGHT, Item, claim

FACTORS = {"double": 2.0, "twice": 2.0, "triple": 3.0, "half": 0.5}


def read_comparisons(draft: Draft) -> None:
    for item in draft.words.free("several"):
        _read_several(draft, item)
    for number in draft.words.free("number"):
        way = draft.words.before(number, SOFT | {"compare", "by"})
        changed = number.sense.data.percent and (
            way.kind == "change" or (way.is_superlative and draft.words.before(way).kind == "period")
        )
        if not changed and draft.words.before(number).argument != "per" and multiple_of_average(draft, number) is None:
            _read_number(draft, number)


def multiple_of_average(draft: Draft, item: Item) -> float | None:
    """The factor in "twice the average", "3 times the average" and 平均值的两倍."""
    words = draft.words
    factor = item.sense.data.value if item.kind == "number" else FACTORS.get(item.text)
    averages = [other for other in words.all("aggregate") if other.argument in ("avg", "median")]
    if factor is None or not averages or not words.all("compare", "than"):
        return None
    following = words.after(item, ())
    if following.text == "倍":
        return factor if averages[0].place < item.place else None
    following = words.after(following if following.text in ("times", "x") else item, {"filler", "of"})
    worded = item.text in FACTORS or words.after(item, ()).text in ("times", "x")
    return factor if worded and following in averages else None


def _read_several(draft: Draft, item: Item) -> None:
    thing = draft.words.after(item, {"distinct", "filler"})
    if thing.is_thing and not thing.used:
        claim(thing)
        figure = draft.add(Figure(thing, thing, built=draft.count_of(thing), counted=thing))
    elif item.argument == "rows" or thing.kind == "rows":
        figure = times_done(draft, item, item)
    else:
        return
    claim(item)
    figure.used = True
    draft.thresholds.append(Threshold(item, figure.last, figure, ">", 1))


def split_sign(argument: str) -> tuple[str, str]:
    """An operator's argument as the comparison and the concept that the words imply."""
    op = next(op for op in ("between", ">=", "<=", "<>", ">", "<", "=", "") if argument.startswith(op))
    return op, argument.removeprefix(op)


def _read_number(draft: Draft, number: Item) -> None:
    words = draft.words
    sign = words.before(number, SOFT - {"has"})
    if words.chinese and sign.kind != "compare" and words.after(number, ()).kind in ("rows", "classifier", "distinct"):
        # 至少取消过一次 puts its verb between the two.
        sign = next((i for i in words.onward(number, -1) if i.kind in ("compare", "number")), EDGE)
    sign = sign if sign.kind == "compare" and not sign.used else EDGE
    op, concept = split_sign(sign.argument)
    first, last, value, upper = (number if sign is EDGE else sign), number, number.sense.data.value, None
    joiner = words.after(number, UNIT_KINDS)
    other = words.after(joiner, ())
    if other.kind == "number" and (joiner.kind == "to" or (joiner.kind == "and" and op == "between")):
        op, upper, last = "between", other.sense.data.value, other
        # In 1到2万 the unit belongs to both ends.
        scale = next(
            (s for s in (1e8, 1e4, 1e3) if not other.text[-1].isdigit() and value * s < upper and upper % s == 0), 1
        )
        value = value * scale if number.text[-1].isdigit() and value * 100 < upper else value
    unit = words.after(last, ())
    if unit.kind == "unknown" and len(unit.text) == 1 and own_columns(draft, unit):
        unit.sense = Sense("units")
    unit = unit if unit.kind in UNIT_KINDS else EDGE
    trailing = words.after(last, UNIT_KINDS)
    closing = next((i for i in (trailing, words.after(trailing, ())) if i.kind == "after"), EDGE)
    if closing is not EDGE and (not op or op[0] == closing.argument[0] or op == "="):
        op = closing.argument
    if unit is EDGE and closing.text == "+" and words.after(closing, ()).kind in ("unit", "grain"):
        unit = words.after(closing, ())
    parts = [first, number, last, unit, closing, *([joiner] if upper is not None else [])]
    last = max(parts, key=lambda item: item.place)
    things = words.after(number, {"classifier", "distinct"})
    every = words.after(things, ()).kind == "both" or words.before(number, ()).kind == "all"
    if not op and every and things.field and things.field.column.distinct == value and words.all("table", "count"):
        # Who 四个品种都买过 bought at least four.
        op = ">="
    if (op == "between" and upper is None) or (not op and number.text == "first" and things.kind == "table"):
        return
    if (not op or op == "=") and _read_code(draft, number, sign):
        return
    figure = bounded_figure(
        draft, number, first, last if closing is not words.after(trailing, ()) else number, unit, concept, op
    )
    if figure is None:
        return
    if isinstance(figure.operand, Ref) and draft.catalog[figure.operand].role == "year":
        older = "older" in closing.text or "younger" in closing.text or concept == "age"
        op = op.translate(str.maketrans("<>", "><")) if older else op
    denial = denial_of(draft, first)
    claim(*parts)
    # One who never scored below 60 has no such row, rather than a row of 60 or more.
    never = denial and denial.argument == "never" and figure.is_bare and asks_of_parent(draft, figure.table)
    op = OPPOSITES[op or "="] if denial and not never else op or "="
    column = draft.catalog[figure.operand].column if isinstance(figure.operand, Ref) else None
    shared = words.after(number, ()).kind == "of" or words.all("part_of") or words.before(first).kind == "share"
    if (
        number.sense.data.percent
        and isinstance(figure.operand, Ref)
        and shared
        and draft.catalog[figure.operand].additive
        and not draft.catalog[figure.operand].is_percentage
        and not words.all("value")
    ):
        # "Products that make up over 10% of sales".
        total = draft.measure(figure)
        figure.built, column = Share(total), None
        claim(*words.free("share", "part_of"))
    if number.sense.data.percent and column and (column.maximum or 0) > 1.5 and not column.style.percent:
        value, upper = round(value * 100, 10), upper and round(upper * 100, 10)
    if (
        column
        and number.text.endswith("m")
        and re.search(r"[(（_]m[)）]?$", column.name.lower())
        and value > (column.maximum or 0)
    ):
        value, upper = value / 1e6, upper and upper / 1e6  # metres or megabits, and no millions
    for scale_word, size in (("万", 1e4), ("亿", 1e8)):
        if (
            column
            and (column.style.unit.startswith(scale_word) or column.name.endswith(f"{scale_word}元"))
            and scale_word in number.text + last.text
        ):
            value, upper = value / size, upper and upper / size
    held = draft.catalog[figure.operand].unit if isinstance(figure.operand, Ref) else None
    held = units()["days"] if isinstance(figure.operand, Formula) and figure.operand.op == "days" else held
    # "Tonnes of steel" names the column and gives the unit at once.
    named_unit = units().get(words.after(number, ()).text.split(" ")[0])
    if held and (given := units().get(unit.text) or named_unit) and given.concept == held.concept:
        value, upper = (end and round(end * given.size / held.size, 9) for end in (value, upper))
    figure.used = True
    if never and figure.operand:
        draft.filters.append(Filter(first, Compare(figure.operand, op, value, upper), denial))
    else:
        draft.thresholds.append(Threshold(first, last, figure, op, value, upper))


def _read_code(draft: Draft, number: Item, sign: Item) -> bool:
    """ "Grade 9" and "order 1001": a number that names a thing."""
    words, value = draft.words, number.sense.data.value
    before, after = (
        words.before(number if sign is EDGE else sign, {"is", "of", "filler", "mark"}),
        words.after(number, TIGHT),
    )
    for item in (before, after):
        ref = item.sense.ref if item.kind == "column" else None
        if (
            item.kind == "table"
            and item is before
            and not number.sense.data.spelled
            and words.before(number, ()) is item
        ):
            ref = draft.catalog.key(item.table)
        column = draft.catalog[ref] if ref else None
        if ref and column and not item.used and not column.numeric and column.column.kind == "number":
            values = [value]
            while (
                words.after(number, ()).kind in ("and", "or") and words.after(words.after(number, ())).kind == "number"
            ):
                claim(number, words.after(number, ()))
                number = words.after(words.after(number, ()))
                values.append(number.sense.data.value)
            denial = denial_of(draft, min(item, number, key=lambda i: i.place))
            claim(number, sign, *([item] if item.kind == "column" else []))
            draft.filters.append(Filter(number, OneOf(ref, tuple(values), bool(denial)), denial))
            return True
    return False
