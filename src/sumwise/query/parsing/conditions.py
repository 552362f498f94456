"""Conditions that need no number: values, glossary terms, yes-or-no columns, blanks, signs and text matches."""

from dataclasses import replace

from sumwise.language import vocabulary
from sumwise.query.intent import Aggregate, AnyOf, Compare, Condition, Formula, Matches, Missing, OneOf, Ref, Term, find
from sumwise.query.lexicon import standard_metrics, word_list
from sumwise.query.linking.tokens import WEAK_LINK, Sense
from sumwise.query.parsing.draft import Draft, Figure, Filter, Threshold
from sumwise.query.parsing.metrics import metric_measure, table_of_sql
from sumwise.query.parsing.sentence import EDGE, SOFT, TIGHT, Item, claim

_PART_OF_A_VALUE = 0.7
_CONNECTS = SOFT | {"and", "or", "versus", "than", "both"}


def read_matches(draft: Draft) -> None:
    words = draft.words
    for item in words.free("matches"):
        sides = (words.before(item), words.after(item, SOFT | {"matches"}))
        sides = sides if item.argument != "contains" and words.chinese and item.text != "姓" else sides[::-1]
        flag = words.after(item, ())
        widened = [other for other in words.onward(item, 1, ()) if other.kind == "value" and other.sense.cost < 0.3]
        if item.text in ("含", "包含") and item.place and words.before(item, ()) is EDGE and widened:
            for other in words.between(item, widened[0]):  # 含后来取消的 leaves no row out
                other.sense, other.field = Sense("filler"), None
            continue
        if flag.role == "flag" or (flag.kind == "absent" and words.chinese and len(item.text) == 1):
            item.sense = Sense("has")
            continue
        if sides[0].text in ("letter", "word", "letters", "string", "text", "character"):
            claim(sides[0])
            sides = (words.after(sides[0], {"is"}), EDGE)
        needle = next((s for s in sides if s.kind in ("quote", "value", "unknown", "absent") and not s.used), None)
        named = item.text == "带" and (
            sides[0].kind in ("column", "table", "count")
            or (sides[0].kind == "value" and words.before(item, ()).text == "没")
        )
        if needle is None or named:
            item.sense = Sense("filler", argument="verb") if item.text == "带" else item.sense
            continue
        columns = [i for i in words.free("column") if i.field and i.field.column.kind == "text"]
        column = min((i for i in columns if i.place < item.place), key=lambda i: item.place - i.place, default=None)
        placed = words.after(needle) if words.after(needle, ()).kind == "in" else EDGE
        column = placed if placed in columns else column
        ref = column.ref if column else needle.sense.ref or draft.catalog.label(draft.finest_table())[0]
        text = needle.token.text.strip("\"'“”‘’「」《》")
        if needle.kind == "value" and needle.argument and not text.isascii():
            text = needle.argument
        elif needle.kind == "value" and not needle.sense.literal and text.isascii() != needle.sense.data[0].isascii():
            text = needle.sense.data[0]
        denial = denial_of(draft, item)
        claim(item, needle, *([column] if column and len(draft.things()) > 1 else []))
        claim(*(other for other in words.between(item, needle) if other.kind == "matches"))
        draft.filters.append(Filter(item, Matches(ref, text, item.argument, bool(denial)), denial))


def read_values(draft: Draft) -> None:
    words = draft.words
    for item in words.free("value"):
        run = [item]
        while (other := _next_of_column(draft, run[-1])) is not EDGE:
            run.append(other)
        claim(*run, *(i for i in words.between(item, run[-1]) if i.kind in ("versus", "column")))
        first, last = _with_column_name(draft, item, run[-1])
        denial = denial_of(draft, first, last)
        if denial and all(str(value)[0] in "未无" for value in item.sense.data) and item.text[0] not in "未无":
            denial = None  # 没带头盔 is the value 未戴头盔
        values = tuple(dict.fromkeys(value for each in run for value in each.sense.data))
        condition: Condition = OneOf(item.ref, values, bool(denial))
        if item.argument and len(run) == 1 and (len(values) > 6 or not item.field.column.values_complete):  # type: ignore[union-attr]
            condition = Matches(item.ref, item.argument, negated=bool(denial))
        for each in run:
            is_a_noun = each.sense.cost >= _PART_OF_A_VALUE and any(
                c.role == "entity" for c in vocabulary.lookup(each.text)
            )
            if each.sense.cost >= WEAK_LINK or (
                is_a_noun and each.text in str(each.sense.data[0])[:-1] and len(each.sense.data) == 1
            ):
                draft.doubt("guessed_value", word=each.token.text, values=list(each.sense.data[:3]))
            elif each.sense.cost > 0.15:
                draft.assume("took_value", word=each.token.text, values=list(each.sense.data[:4]))
        same = [f for f in draft.filters if isinstance(f.condition, OneOf) and f.condition.ref == item.ref]
        held = set(getattr(same[0].condition, "values", ())) if same else set()
        is_its_part = words.all("share") and (set(values) < held or set() < held < set(values))
        if same and not is_its_part and not denial and not same[0].denial and isinstance(condition, OneOf):
            earlier = same[0].condition
            assert isinstance(earlier, OneOf)
            same[0].condition = replace(earlier, values=tuple(dict.fromkeys((*earlier.values, *values))))
        else:
            draft.filters.append(Filter(item, condition, denial))


def _next_of_column(draft: Draft, item: Item) -> Item:
    for other in draft.words.items[item.place + 1 :]:
        if other.kind == "value" and other.ref == item.ref and not other.used:
            return other
        if other.kind not in _CONNECTS and not (other.kind == "column" and other.ref == item.ref):
            break
    return EDGE


def _with_column_name(draft: Draft, first: Item, last: Item) -> tuple[Item, Item]:
    """Claims the column's name in "status is paid" and "the Pro plan"."""
    words, ref = draft.words, first.ref
    before, after = words.before(first, SOFT | {"not", "compare"}), words.after(last, TIGHT)
    keys = draft.catalog.joins.parent

    def names_it(item: Item) -> bool:
        if item.used or words.before(item).kind in ("by", "which", "count"):
            return False
        also = any(sense.kind == "column" and sense.ref == ref for sense in item.token.senses)
        also = also and not (item.sense.literal and item.sense.cost == 0 and item.sense.ref != ref)
        also = also and not (item.is_number_column and words.before(item).kind == "and")
        also = also and not (item.is_number_column and item.sense.literal and words.all("aggregate"))
        if item.kind == "absent":
            counted = words.before(first).kind == "count" and not words.chinese
            counted = counted or (
                item.argument == "entity"
                and words.after(item, ()).kind == "count"
                and words.after(item, ()).argument == "after"
            )
            counted = counted or item.text in ("late", "early")
            return item.argument in ("category", "entity") and item is after and first.sense.cost < 0.3 and not counted
        if item.kind == "column" and also and item.sense.cost >= WEAK_LINK:
            item.sense = replace(item.sense, cost=0)
        return item.kind == "column" and (also or keys.get(item.ref) == ref)

    if names_it(after):
        claim(after)
        last = after
    elif names_it(before):
        claim(before, *(i for i in words.between(before, first) if i.kind == "compare" and i.argument == "="))
        first = first if any(i.kind == "not" for i in words.between(before, first)) else before
    return first, last


def denial_of(draft: Draft, first: Item, last: Item | None = None) -> Item | None:
    """The word that negates a condition, now claimed."""
    words = draft.words
    found = EDGE
    for item in words.onward(first, -1):
        if item.argument == "never" and any(other.text == "的" for other in words.between(item, first)):
            break  # 没来过的年卡会员
        if item.kind == "not" and item.argument != "after":
            found = item if not item.used or item.argument in ("exclude", "drop") else EDGE
            break
        if item.kind == "table" and item.token.verbal and words.after(item, ()).text == "的":
            break
        if item.role == "flag" and words.before(item).kind == "not":
            break
        # "Excluding trial customers and refunds" leaves out both.
        chained = item.kind in ("and", "or") or (item.used and words.after(item).kind in ("and", "or"))
        passed = item.kind in ("table", "column") and words.before(item).argument in ("exclude", "drop")
        passed = passed or (first.role == "flag" and item.kind == "unknown") or item.kind in ("who", "rows")
        if not (chained or passed or (item.is_thing and words.before(item).used) or item.token.verbal):
            break
        if item.kind == "value" and words.before(item).kind != "not":
            break
    closing = next((i for i in words.onward(last or first, 1) if not i.is_thing), EDGE)
    ends_clause = closing.argument in ("exclude", "drop") and words.after(closing) is EDGE
    if closing.kind == "not" and (closing.argument == "after" or ends_clause):
        claim(closing)
        found = found if found is not EDGE else closing
    if found is EDGE:
        return None
    claim(found)
    return found


def read_terms(draft: Draft) -> None:
    for item in draft.words.free("term"):
        denial = denial_of(draft, item)
        claim(item)
        term = Term(item.argument, item.sense.data, table_of_sql(item.sense.data, draft.catalog), bool(denial))
        draft.filters.append(Filter(item, term, denial))


def read_blanks(draft: Draft) -> None:
    words = draft.words
    for item in words.free("blank"):
        sides = (words.after(item), words.before(item, SOFT | {"not"}))
        columns = [side for side in sides if side.kind == "column" and not side.used]
        column = next((side for side in columns if side.field and side.field.column.nulls), next(iter(columns), None))
        if column and column.field and (column.field.column.nulls or not column.field.column.unique):
            denial = denial_of(draft, item)
            claim(item, column)
            draft.filters.append(Filter(item, Missing(column.ref, bool(denial)), denial))


def read_signs(draft: Draft) -> None:
    words = draft.words
    for item in words.free("sign", "loss"):
        column = next(
            (s for s in (words.after(item), words.before(item, SOFT | {"not"})) if s.is_number_column and not s.used),
            None,
        )
        profits = draft.catalog.nearest("profit", draft.finest_table())
        if item.kind == "sign" and column:
            ref = column.ref
        elif item.kind == "loss" and profits:
            ref = profits[0][1].ref
            if column is words.after(item, ()) and column and column.text in word_list("vague_amounts"):
                # The amount of a loss is the profit, below zero.
                column.sense, column.field = Sense("column", ref=ref), profits[0][1]
        elif item.kind == "loss" and (margin := _margin(draft)):
            denial = denial_of(draft, item)
            claim(item)
            op = {"<": ">=", ">": "<="}[item.argument] if denial else item.argument
            draft.thresholds.append(Threshold(item, item, Figure(item, item, margin), op, 0))
            continue
        else:
            continue
        # The sign may be a row's or a whole group's; that is settled with the other comparisons.
        figure = draft.figure_at(column) if column and column.ref == ref else None
        denial = denial_of(draft, item)
        op = {"<": ">=", ">": "<="}[item.argument] if denial else item.argument
        claim(item, *([column] if column and column.ref == ref and item.kind == "sign" else []))
        figure = figure or Figure(item, item, ref)
        if item.kind == "loss" and item.argument == "<" and words.before(item).argument == "sum" and not column:
            # "The total loss" sums the profits below zero.
            draft.add(Figure(item, item, ref))
        if words.before(column or item).kind == "aggregate" and item.kind == "sign":
            figure.function = words.before(column or item).argument
            claim(words.before(column or item))
        draft.thresholds.append(Threshold(item, item, figure, op, 0))


def _margin(draft: Draft) -> Formula | None:
    """With no column of profits, it is the revenue less the cost in the same row."""
    profit = metric_measure(standard_metrics()["profit"], draft.catalog, draft.finest_table(), draft.language)
    sides = [each.operand for each in find(profit, Aggregate)]
    if len(sides) != 2 or not isinstance(sides[0], Ref) or not isinstance(sides[1], Ref):
        return None
    return Formula("-", sides[0], sides[1]) if sides[0].table == sides[1].table else None


def join_alternatives(draft: Draft) -> None:
    """Conditions with "or" between them, and those that no row could meet together."""
    equal = [f for f in draft.filters if isinstance(f.condition, Compare) and f.condition.op == "="]
    if (
        len(equal) > 1
        and len({getattr(f.condition, "operand", None) for f in equal}) == 1
        and not draft.words.all("or")
    ):
        equal[0].condition = AnyOf(tuple(f.condition for f in equal))
        draft.filters = [f for f in draft.filters if f not in equal[1:]]
    for item in draft.words.free("or"):
        left = max((f for f in draft.filters if f.item.place < item.place), key=lambda f: f.item.place, default=None)
        right = min((f for f in draft.filters if f.item.place > item.place), key=lambda f: f.item.place, default=None)
        inside = (
            left and isinstance(left.condition, OneOf) and _is_value_of(draft.words.after(item), left.condition.ref)
        )
        if left and right and not inside and not left.denial:
            left.condition = AnyOf((left.condition, right.condition))
            draft.filters.remove(right)


def _is_value_of(item: Item, ref: Ref) -> bool:
    return item.kind == "value" and item.ref == ref
