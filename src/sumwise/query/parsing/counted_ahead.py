"""What a count is of, where its noun or unit follows it: "how many late orders", 多少台."""

from sumwise.query.fields import names_people
from sumwise.query.intent import Aggregate, Bucket, Compare, Ref
from sumwise.query.lexicon import units, word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.counted_behind import add_count, count_behind, is_thing_behind
from sumwise.query.parsing.draft import Draft, Figure, Filter
from sumwise.query.parsing.implied import by_concept
from sumwise.query.parsing.leftovers import is_nameless
from sumwise.query.parsing.oddities import oddity
from sumwise.query.parsing.persons import is_person
from sumwise.query.parsing.quantities import (
    add_quantity,
    are_sold,
    is_goods,
    is_kept_in,
    quantity_done,
    sells,
)
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim

MODIFIERS = ("value", "term", "period", "not", "loss", "sign", "weekdays", "every", "and", "or", "quote")


def count_ahead(draft: Draft, marker: Item) -> bool:
    words, unit = draft.words, EDGE
    if words.after(marker, ()).kind in ("and", "or"):
        return False
    for item in words.onward(marker, 1, SOFT - {"is", "has", "that", "verb", "in"}):
        if figure := draft.figure_at(item):
            acts = item.token.has("filler", "verb")
            bounded = words.after(item).kind in ("compare", "number") and marker.place == 0
            if bounded and (acts or item.role == "level"):
                break
            is_their_deed = words.chinese and any(i.token.verbal for i in words.between(unit, item))
            if unit.argument == "people" and (acts or is_their_deed):
                draft.figures.remove(figure)
                break
            whole = item.field and "INT" in item.field.column.sql_type.upper() and item.sense.cost < 0.25
            partly = not words.chinese and item.sense.cost > 0 and (item.sense.literal or not whole)
            compared = words.after(item).kind in ("compare", "than")
            if unit.kind == "rows" and compared:
                break
            is_a_deed = item.token.verbal and item.field is not None and item.field.column.minimum == 0
            if unit.kind == "rows" and is_a_deed and words.after(item) is EDGE:
                # 有几笔打了折 counts the rows that have any.
                draft.filters.append(Filter(item, Compare(item.ref, ">", 0)))
                claim(unit)
                figure.built, figure.operand = Aggregate("count", item.table), None
            elif item.role == "money" and (unit.kind == "rows" or partly):
                # Money is not counted: "how many gifts" counts the rows that have a gift amount.
                claim(unit)
                figure.built, figure.operand = Aggregate("count", item.table), None
            elif any(i.kind == "distinct" for i in words.between(marker, item)) and figure.operand:
                figure.built = Aggregate("distinct", figure.table, figure.operand)
            elif words.after(item, ()).is_thing and item.token.verbal:
                continue
            claim(marker)
            figure.first = marker if not words.between(marker, item) else figure.first
            return True
        if item.kind == "units" and words.chinese and words.after(item, ()).role == "quantity":
            claim(item)
            continue
        if item.kind == "units" and add_quantity(draft, marker, item):
            noun = words.after(item)
            is_elsewhere = noun.field and names_people(draft.catalog.table_words[noun.table])
            draft.doubts += [oddity("idle_word", word=noun.token.text)] * bool(is_elsewhere and noun.kind == "column")
            claim(marker, item, *[noun] * (noun.is_thing and noun.kind == "column"))
            return True
        is_a_noun = item.kind == "value" and words.before(item, ()) is marker and words.after(item, ()).kind == "has"
        if (
            is_a_noun
            and not words.chinese
            and draft.catalog.holds_events(item.table)
            and not is_goods(item)
            and not sells(draft)
        ):
            # "How many demos have we held at clinics" counts no clinics.
            claim(marker)
            draft.add(Figure(marker, item, built=Aggregate("count", item.table)))
            return True
        if item.kind in ("rows", "units"):
            unit = item
        elif unit.argument == "people" and item.is_thing and not is_person(draft, item):
            break
        elif item.is_thing and not item.used and not (words.chinese and item.token.verbal):
            head = _head_noun(draft, item)
            times = unit.text in ("次", "回", "趟", "笔") and head.kind == "column" and head.role != "identifier"
            times = times or _only_resembles_kinds(draft, marker, head)
            if unit.text in ("次", "回", "趟") and head.kind == "table" and not draft.catalog.holds_events(head.table):
                claim(marker, head, unit)
                draft.add(Figure(marker, head, built=Aggregate("count", draft.event_table(head.table))))
                return True
            if times or (unit.kind == "rows" and not unit.argument and head.role == "category"):
                draft.add(Figure(marker, head, built=Aggregate("count", draft.finest_table())))
            elif not ((are_sold(draft, head) or is_kept_in(head)) and add_quantity(draft, marker, head)):
                add_count(draft, marker, head, head)
            claim(marker, head, unit)
            return True
        elif item.kind in ("grain", "unit") and not item.used and _asks_duration(draft, marker, item):
            return True
        elif item.kind == "grain" and item.argument == "hour" and not item.used:
            draft.missing.append(item.token.text)
            break
        elif item.kind == "grain" and draft.catalog.dates(draft.finest_table()) and not item.used:
            return _count_periods(draft, marker, item)
        elif item.kind in ("absent", "unknown") and not item.token.verbal and unit is EDGE:
            if words.after(item, ()).is_thing or words.after(item, ()).kind in ("rows", "absent", "value"):
                continue
            _count_unnamed(draft, marker, item)
            return True
        elif not (item.kind in (*MODIFIERS, "most", "least", "aggregate") or item.used or item.token.verbal):
            break
    if unit is not EDGE:
        count_behind(draft, marker, unit, unit.argument or ("rows" if unit.kind == "rows" or sells(draft) else ""))
        return True
    following = words.after(marker)
    if following.kind == "value" and not words.chinese and not draft.figures and (done := quantity_done(draft)):
        claim(marker, done)
        draft.add(
            Figure(
                marker,
                marker,
                next(s.ref for s in done.token.senses if s.ref and draft.catalog[s.ref].role == "quantity"),
            )
        )
        return True
    sold = (following.kind == "value" or words.chinese) and sells(draft) and not is_thing_behind(draft, marker)
    described = words.before(marker, {"has"})
    sold = sold and not (described.kind == "value" and names_people(draft.catalog.table_words[described.table]))
    sold = sold and words.after(marker, ()).text not in ("个人", "家", "户", "位", "名")
    goods = (
        marker.argument == "weak"
        and words.after(marker, ()).text in ("个", "")
        and not is_thing_behind(draft, marker)
        and words.before(marker, {"has"}).kind != "of"
        and any(map(is_goods, words.all("value")))
    )
    went = words.after(following, ()).token.verbal or words.after(following, ()).argument == "verb"
    goods = goods or (marker.text == "how many" and following.kind == "value" and is_goods(following) and went)
    if (
        (sold or (goods and not words.all("rows", "table")))
        and not draft.figures
        and add_quantity(draft, marker, marker)
    ):
        claim(marker)
        return True
    return False


def _head_noun(draft: Draft, item: Item) -> Item:
    """The last of "customer orders" or "template type codes"."""
    owned = draft.words.after(draft.words.after(item, ()), ())
    item = owned if draft.words.after(item, ()).text in ("'", "'s") and owned.kind == "table" else item
    while (following := draft.words.after(item, ())).is_thing and not following.used and not following.token.verbal:
        if (
            item.text == "单"
            or following.role in ("date", "flag")
            or (draft.words.chinese and following.kind == "table" != item.kind)
        ):
            break
        item = following
    return item


def _only_resembles_kinds(draft: Draft, marker: Item, head: Item) -> bool:
    """几节课 and "how many roles" count rows, though a column of kinds has a similar name."""
    if head.role != "category" or draft.words.all("distinct"):
        return False
    if draft.words.chinese:
        counter = draft.words.after(marker, ())
        return (
            counter.kind in ("classifier", "units")
            and not sells(draft)
            and counter.text not in word_list("kind_classifiers")
        )
    return head.sense.cost > 0.6


def _asks_duration(draft: Draft, marker: Item, unit: Item) -> bool:
    """In "how many days does it take on average" the days are a figure's unit, and are not counted."""
    fields = [draft.catalog[f.operand] for f in draft.figures if isinstance(f.operand, Ref)]
    if not any(field.means("duration") is not None for field in fields):
        size = units()[unit.text].size if unit.text in units() else None
        averaged = bool(draft.words.all("aggregate", "most", "least")) and unit.argument in ("day", "duration")
        lasts = averaged or unit.argument == "hour"
        figure = by_concept(draft, "duration", unit, size) if lasts and not draft.figures else None
        if figure is None:
            return False
        figure.implied = False
    claim(marker, unit)
    return True


def _count_periods(draft: Draft, marker: Item, item: Item) -> bool:
    date = draft.catalog.dates(draft.finest_table())[0].ref
    claim(marker, item)
    if item.argument == "day" and draft.words.all("compare") and "TIME" not in draft.catalog[date].column.sql_type:
        # The days are things whose totals may be tested.
        item.sense, item.field = Sense("column", ref=date), draft.catalog[date]
        add_count(draft, marker, item, item)
        return True
    draft.add(Figure(marker, item, built=Aggregate("distinct", date.table, Bucket(date, item.argument))))
    return True


def _count_unnamed(draft: Draft, marker: Item, item: Item) -> None:
    """The counted word is none of ours, so the rows are counted, and the word stays unexplained."""
    table = draft.finest_table()
    if item.kind == "absent" and not is_nameless(draft):
        draft.missing.append(item.token.text)
    claim(marker)
    draft.add(Figure(marker, item, built=Aggregate("count", table)))
