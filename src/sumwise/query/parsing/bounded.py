"""Which figure a number in a comparison is about."""

import re

from sumwise.query.intent import Aggregate, Compare, Ref
from sumwise.query.lexicon import units
from sumwise.query.parsing.draft import Draft, Figure, Filter
from sumwise.query.parsing.implied import by_concept, main_figure
from sumwise.query.parsing.prices import is_cost
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim

UNIT_KINDS = ("rows", "units", "unit", "grain", "classifier", "money")
_GRAIN_CONCEPTS = {"year": ("age", "duration"), "month": ("duration",), "day": ("duration",), "hour": ("duration",)}


def _price_of_thing(draft: Draft, number: Item, unit: Item) -> Ref | None:
    """ "Tools under £50" are so by their own price, unless something is said of their sales."""
    words, catalog = draft.words, draft.catalog
    tables = set(draft.tables_in_play())
    acts = words.all("verb", "overall", "running", "aggregate") or any(i.argument == "verb" for i in words.items)
    if len(tables) != 1 or acts or unit.kind in ("rows", "units", "unit") or number.sense.data.percent:
        return None
    if catalog.holds_events(table := tables.pop()) or table == catalog.main_table:
        return None
    prices = [
        f for f in catalog.by_table[table] if f.numeric and f.role == "level" and not f.is_percentage and not is_cost(f)
    ]
    prices = [f for f in prices if f.means("price") is not None or f.words[-1].text == "rate"]
    return (
        draft.choices.pick("own price", [(0.25 * place, f.ref) for place, f in enumerate(prices)]) if prices else None
    )


def bounded_figure(
    draft: Draft, number: Item, first: Item, last: Item, unit: Item, concept: str, op: str
) -> Figure | None:
    words = draft.words
    alternative = words.before(words.before(number, ()), UNIT_KINDS) if words.before(number, ()).kind == "or" else EDGE
    if equal := [each for each in draft.thresholds if each.first is alternative and each.op == "=" and not op]:
        return equal[0].figure
    previous = words.before(first, SOFT | {"not", "running"})
    following = words.after(
        last, {"classifier", "distinct", "rows"} if words.chinese else {"distinct", "filler", "after"}
    )
    if following.used and following.kind == "column" and words.after(following, ()).sense.ref == following.sense.ref:
        following = words.after(following, ())
    picked = following if following.used and (following.kind == "value" or following.role == "flag") else EDGE
    while following.used and (following.kind in ("value", "term", "not") or following.role == "flag"):
        following = words.after(following, ())
    behind, ahead = draft.figure_at(previous), draft.figure_at(following)
    if behind and previous.kind == "table" and behind.operand and behind.function and not draft.things():
        # In "the total of gifts over 500" each gift is that large.
        return draft.add(Figure(number, number, behind.operand, implied=True))
    measures = previous.role == "money" or bool(previous.field and previous.field.unit)
    measures = measures or (
        previous.role == "quantity" and not previous.sense.literal and "次" not in previous.ref.column and words.chinese
    )
    if (unit.text in ("times", "次") or number.text in ("once", "twice")) and behind and behind.is_bare and measures:
        # "Fined at least three times" counts the rows that have a fine.
        behind.used = True
        column = draft.catalog[previous.ref].column
        if column.nulls or (column.minimum or 0) <= 0:
            draft.filters.append(Filter(previous, Compare(previous.ref, ">", 0)))
        return draft.add(Figure(first, last, built=Aggregate("count", previous.table)))
    if (
        behind
        and behind.is_bare
        and previous.token.verbal
        and following.is_thing
        and words.after(last, {"classifier"}).kind == "distinct"
    ):
        draft.figures.remove(behind)  # 捐过六个不同项目 counts the projects
        behind = None
    if (
        behind
        and ahead
        and ahead.is_bare
        and not ahead.used
        and following.sense.literal
        and not words.chinese
        and words.after(last, ()) is following
    ):
        behind.used, behind = behind.used or (behind.is_bare and bool(words.all("count"))), None
    if (
        behind
        and words.before(behind.first).kind == "compare"
        and following.kind == "table"
        and words.before(first, ()).kind == "in"
    ):
        behind = None  # "over the limit on 4+ bills" counts the bills
    counts_rows = previous.kind == "metric" and unit.kind in ("rows", "units")
    if counts_rows or (number.sense.data.currency and previous.role == "quantity"):
        behind = None
    own = next((s.ref for s in unit.token.senses if s.kind == "column" and s.literal and s.ref and s.cost < 0.2), None)
    fields = [draft.catalog[f.operand] for f in (behind, ahead) if f and isinstance(f.operand, Ref)]
    if previous.kind == "column" and previous.field and previous.field.column.kind == "number" and not previous.used:
        claim(previous)
        return draft.add(Figure(previous, previous, previous.ref))
    if unit.kind == "unit" and all(field.role == "money" for field in fields) and not (behind and behind.built):
        size = units()[unit.text].size if unit.text in units() else None
        if own and draft.catalog[own].numeric:
            return draft.add(Figure(unit, unit, own))
        for each in (concept, *["age"] * (size == units()["years"].size and not words.all("verb")), unit.argument):
            if not (behind and not fields) and (figure := by_concept(draft, each, number, size)):
                return figure
    if unit.kind == "unit" and unit.argument == "duration" and not (behind or ahead):
        draft.doubt("unexplained", words=[unit.token.text])  # no figure of the data is a length of time
    if following.kind == "in" and not words.chinese:
        ahead = draft.figure_at(words.after(following, SOFT | {"aggregate"}))
    if (
        (
            behind
            and (not ahead or words.chinese or behind.is_bare or ahead.used)
            and not is_question_count(draft, behind)
        )
        and not (behind.used and ahead)
        and (op or not following.is_thing)
    ):
        return behind
    is_beyond_any_count = number.sense.data.value > max(table.rows for table in draft.catalog.tables.values())
    if ahead and not ahead.used and not is_question_count(draft, ahead) and not (ahead.counted and is_beyond_any_count):
        return ahead
    counts = (
        not number.sense.data.currency and not number.sense.data.percent and float(number.sense.data.value).is_integer()
    )
    # No one has two hundred thousand orders in a table of two thousand.
    counts = counts and not is_beyond_any_count
    counts = counts and not (following.token.verbal and following.kind == "table" and not words.chinese)
    if counts and following.is_thing and not following.used and (op or words.before(number, {"filler"}).kind == "has"):
        claim(following)
        return draft.add(Figure(following, following, built=draft.count_of(following), counted=following))
    if counts and op and picked is not EDGE and unit is EDGE:
        traded = words.tagged("verb", "sold") or words.tagged("verb", "bought")
        table = draft.catalog.main_table if traded else picked.table
        return draft.add(Figure(picked, picked, built=Aggregate("count", table)))
    if op and (price := _price_of_thing(draft, number, unit)):
        return draft.add(Figure(number, number, price, implied=True))
    if (op or unit.kind == "units") and (figure := _by_own_unit(draft, unit)):
        return figure
    if unit.argument == "people" and (heads := [f for f in draft.catalog.fields.values() if f.counts_people]):
        claim(*[previous] * (previous.is_thing and previous.sense.cost >= 0.45))
        return draft.add(Figure(unit, unit, heads[0].ref))
    if unit.argument == "people" and previous.kind == "table" and not previous.used:
        claim(previous)
        return draft.add(Figure(previous, previous, built=draft.count_of(previous), counted=previous))
    if (unit.kind == "rows" and not unit.argument) or number.text in ("once", "twice"):
        return times_done(draft, first, last)
    concepts = [concept, unit.argument if unit.kind == "unit" else "", "quantity" if unit.kind == "units" else ""]
    concepts += _GRAIN_CONCEPTS.get(unit.argument, ()) if unit.kind == "grain" else ()
    for each in filter(None, concepts):
        if figure := by_concept(draft, each, number):
            return figure
    if unit.token.has("rows") and op and counts and words.after(last, ()).kind == "of":
        return times_done(draft, first, last)
    if unit.kind == "classifier" and op and counts:
        thing = next((i for i in words.onward(number, 1) if i.kind == "table" and not i.used), None)
        if thing is None:
            return None
        claim(thing)
        return draft.add(Figure(thing, thing, built=draft.count_of(thing), counted=thing))
    if not op:
        return None
    if unit.kind == "units":
        return times_done(draft, first, last)
    own_table = draft.finest_table()
    prices = [f for f in draft.catalog.by_table[own_table] if f.role == "level" and f.means("price") is not None]
    if (
        prices
        and own_table != draft.catalog.main_table
        and not draft.words.all("verb")
        and (unit.kind == "money" or number.sense.data.currency or number.text.endswith("块"))
    ):
        return draft.add(Figure(number, number, prices[0].ref, implied=True))
    ages = [f for f in draft.catalog.by_table.get(previous.table, ()) if f.numeric and f.means("age") == 0]
    if previous.kind == "table" and ages and unit is EDGE and counts and number.sense.data.value < 110:
        return draft.add(Figure(number, number, ages[0].ref, implied=True))
    if number.sense.data.percent and not any(figure.operand for figure in draft.figures):
        own_fields = draft.catalog.by_table[draft.finest_table()]
        rates = [f for f in own_fields if f.is_percentage]
        rates = rates or [
            f for f in own_fields if f.role == "level" and f.means("price") is None and (f.column.maximum or 0) <= 100
        ]
        if len(rates) == 1:
            return draft.add(Figure(number, number, rates[0].ref, implied=True))
    earlier = [f for f in draft.figures if not f.implied and not is_question_count(draft, f)]
    pays = any(item.argument == "money" for item in words.items[max(first.place - 2, 0) : first.place])
    earlier = [f for f in earlier if not (pays and f.built)]
    earlier = [f for f in earlier if f.used or (f.is_bare and not draft.groups) or not number.sense.data.currency]
    if earlier:
        nearest = min(earlier, key=lambda figure: abs(figure.last.place - number.place))
        return (
            nearest
            if nearest.used or (draft.things() and words.before(nearest.first).kind != "and")
            else draft.add(Figure(number, number, nearest.operand, built=nearest.built))
        )
    had = [
        item
        for item in words.all("table")
        if words.before(item, {"filler"}).kind == "has" and item.place < number.place
    ]
    if had and counts and words.before(first, {"filler"}).kind == "has" and not words.chinese:
        # "Of the policies with a claim, how many have two or more".
        return draft.add(Figure(first, last, built=Aggregate("count", had[-1].table)))
    figure, value = main_figure(draft, number), number.sense.data.value
    if figure and isinstance(figure.operand, Ref) and number.sense.data.percent:
        draft.doubt("guessed_figure", column=figure.operand.column)
    if figure and isinstance(figure.operand, Ref) and not number.sense.data.currency and unit.kind != "money":
        nearby = (f for table in {figure.table, *draft.tables_in_play()} for f in draft.catalog.by_table[table])
        others = [f.column for f in nearby if f.numeric and f.ref != figure.operand]
        fits = any(c.minimum is not None and c.minimum < value < c.maximum for c in others)
        if fits and not words.all("verb", "money", "howmuch") and not draft.earlier_table:
            draft.doubt("guessed_figure", column=figure.operand.column)
    return figure


def _by_own_unit(draft: Draft, unit: Item) -> Figure | None:
    """100箱以上 is about the column 箱数."""
    own = own_columns(draft, unit) if unit.kind != "rows" else []
    return draft.add(Figure(unit, unit, own[0])) if own else None


def own_columns(draft: Draft, unit: Item) -> list[Ref]:
    named = re.compile(re.escape(unit.text) + "(数量?|量|层)$")
    own = [
        ref for ref, field in draft.catalog.fields.items() if field.numeric and unit.text and named.search(ref.column)
    ]
    return sorted(own, key=lambda ref: len(ref.column))


def is_question_count(draft: Draft, figure: Figure) -> bool:
    """The count in "how many invoices above 100" is what is asked, not what is compared."""
    if not isinstance(figure.built, Aggregate):
        return False
    opening = figure.first.kind == "count" and not any(i.is_thing for i in draft.words.items[: figure.first.place])
    return opening or any(i.argument == "weak" or i.text in ("几", "how many") for i in (figure.first, figure.last))


def times_done(draft: Draft, first: Item, last: Item) -> Figure:
    tables = [item for item in draft.things() if item.kind == "table"]
    joins = draft.catalog.joins
    others = {item.table for item in draft.words.all("table", "column")}
    events = [
        item
        for item in tables
        if any(joins.is_below(item.table, other) for other in others) or others == {draft.event_table(item.table)}
    ]
    events = [item for item in events if len(draft.things()) > 1 or any(figure.counted for figure in draft.figures)]
    if events:
        event = min(events, key=lambda item: abs(item.place - first.place))
        claim(event)
        return draft.add(Figure(first, last, built=draft.count_of(event)))
    about = next((item.table for item in draft.words.all("table")), "")
    return draft.add(Figure(first, last, built=Aggregate("count", draft.event_table(about))))
