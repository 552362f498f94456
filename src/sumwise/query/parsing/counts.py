"""What "how many" counts: rows, things, periods or a quantity."""

from sumwise.query.catalog import Field
from sumwise.query.intent import Aggregate, Bucket, Ref
from sumwise.query.lexicon import units, word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.draft import Draft, Figure
from sumwise.query.parsing.leftovers import is_nameless
from sumwise.query.parsing.persons import is_person, people
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim

MODIFIERS = ("value", "term", "period", "not", "loss", "sign", "weekdays", "every", "and", "or", "quote")


def read_counts(draft: Draft) -> None:
    words = draft.words
    for marker in words.free("count"):
        if marker.argument in ("", "either", "weak") and _count_ahead(draft, marker):
            continue
        unit = words.after(marker, ())
        closes = unit.kind in ("classifier", "distinct") or words.before(marker, {"overall"}).kind == "has"
        if unit.text in ("位", "名", "户") and not _is_thing_behind(draft, marker):
            _count_behind(draft, marker, unit, "people")
        elif (
            marker.argument == "weak"
            and closes
            and (_is_thing_behind(draft, marker) or words.before(marker).kind == "rows")
        ):
            claim(*(i for i in [words.before(marker)] if i.kind == "rows"))
            _count_behind(draft, marker, marker, "")
        elif marker.argument == "weak" and closes and words.before(marker, {"has", "overall"}).kind == "of":
            claim(marker)
            draft.add(Figure(marker, marker, built=Aggregate("count", draft.finest_table())))
        elif marker.argument == "weak" and not draft.figures and _asks_for_amount(draft, marker):
            claim(marker)
            if figure := draft.main_figure(marker):
                figure.implied = bool(words.all("absent"))
        elif (
            marker.text == "量"
            and (named := words.before(marker, ())).role == "money"
            and _add_volume(draft, named, marker)
        ):
            claim(marker)
        elif marker.text == "量" and _is_volume(draft, marker) and _add_quantity(draft, marker, marker):
            claim(marker, words.before(marker))
        elif (
            marker.argument == "weak" and (draft.figures or words.all("aggregate", "share", "change", "lag", "ratio"))
        ) or (marker.argument == "units" and _add_quantity(draft, marker, marker)):
            claim(marker)
        else:
            _count_behind(draft, marker, marker, marker.argument)
    for item in words.free("units"):
        if not draft.figures and words.before(item).kind != "number" and words.before(item, ()).text != "一":
            _add_quantity(draft, item, item)


def _asks_for_amount(draft: Draft, marker: Item) -> bool:
    """最高多少 and 消费了多少 count nothing."""
    words = draft.words
    paid = words.before(marker, {"filler", "overall", "of", "is"})
    return words.before(marker).is_superlative or (
        paid in words.tagged("verb", "money") and words.after(marker, ()).kind in ("edge", "value")
    )


def _add_volume(draft: Draft, named: Item, marker: Item) -> bool:
    """收购量 is the quantity, though 收购 alone would be the 收购额."""
    money = draft.figure_at(named)
    if money and _add_quantity(draft, named, marker):
        draft.figures.remove(money)
        return True
    return False


def _is_volume(draft: Draft, marker: Item) -> bool:
    """采购量 is how much was bought, where 订单量 is how many orders there were."""
    thing = draft.words.before(marker)
    if thing.kind != "table" or thing.text.endswith(tuple(word_list("document_endings"))):
        return False
    return any(
        f.means("quantity") is not None or f.means("weight") is not None for f in draft.catalog.by_table[thing.table]
    )


def _count_ahead(draft: Draft, marker: Item) -> bool:
    words, unit = draft.words, EDGE
    for item in words.onward(marker, 1, SOFT - {"is", "has", "that", "verb", "in"}):
        if figure := draft.figure_at(item):
            if unit.argument == "people" and item.token.has("filler", "verb"):
                draft.figures.remove(figure)
                break
            whole = item.field and "INT" in item.field.column.sql_type.upper() and item.sense.cost < 0.25
            partly = not words.chinese and item.sense.cost > 0 and (item.sense.literal or not whole)
            compared = words.after(item).kind in ("compare", "than")
            if unit.kind == "rows" and compared:
                break
            if item.role == "money" and (unit.kind == "rows" or partly):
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
        if item.kind == "units" and _add_quantity(draft, marker, item):
            claim(marker, item, *(i for i in [words.after(item)] if i.is_thing and i.kind == "column"))
            return True
        if item.kind in ("rows", "units"):
            unit = item
        elif item.is_thing and not item.used and not (words.chinese and item.token.verbal):
            head = _head_noun(draft, item)
            times = unit.text in ("次", "回", "趟", "笔") and head.kind == "column" and head.role != "identifier"
            if times or (unit.kind == "rows" and not unit.argument and head.role == "category"):
                draft.add(Figure(marker, head, built=Aggregate("count", draft.finest_table())))
            elif not (
                _sells(draft) and head.kind == "column" and _is_goods(head) and _add_quantity(draft, marker, head)
            ):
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
        _count_behind(draft, marker, unit, unit.argument or ("rows" if unit.kind == "rows" or _sells(draft) else ""))
        return True
    following = words.after(marker)
    sold = (following.kind == "value" or words.chinese) and _sells(draft) and not _is_thing_behind(draft, marker)
    goods = (
        marker.argument == "weak"
        and words.after(marker, ()).text in ("个", "")
        and not _is_thing_behind(draft, marker)
        and words.before(marker, {"has"}).kind != "of"
        and any(map(_is_goods, words.all("value")))
    )
    if (
        (sold or (goods and not words.all("rows", "table")))
        and not draft.figures
        and _add_quantity(draft, marker, marker)
    ):
        claim(marker)
        return True
    return False


def _head_noun(draft: Draft, item: Item) -> Item:
    """The last of "customer orders" or "template type codes"."""
    while (following := draft.words.after(item, ())).is_thing and not following.used and not following.token.verbal:
        if following.role in ("date", "flag") or (draft.words.chinese and following.kind == "table" != item.kind):
            break
        item = following
    return item


def _is_goods(item: Item) -> bool:
    assert item.field
    return any(item.field.means(concept) is not None for concept in ("product", "material"))


def _sells(draft: Draft) -> bool:
    asks_kinds = bool(draft.words.all("distinct"))
    return not asks_kinds and any(item.argument in ("sold", "bought") for item in draft.words.all("verb"))


def _is_thing_behind(draft: Draft, marker: Item) -> bool:
    item = draft.words.before(marker, SOFT - {"verb"})
    return item.is_thing and not item.used


def _asks_duration(draft: Draft, marker: Item, unit: Item) -> bool:
    """In "how many days does it take on average" the days are a figure's unit, and are not counted."""
    fields = [draft.catalog[f.operand] for f in draft.figures if isinstance(f.operand, Ref)]
    if not any(field.means("duration") is not None for field in fields):
        size = units()[unit.text].size if unit.text in units() else None
        averaged = bool(draft.words.all("aggregate", "most", "least")) and unit.argument in ("day", "duration")
        lasts = averaged or unit.argument == "hour"
        figure = draft.by_concept("duration", unit, size) if lasts and not draft.figures else None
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


def _count_behind(draft: Draft, marker: Item, last: Item, unit: str) -> None:
    words = draft.words
    claim(marker, last)
    adjacent = words.before(marker, {"of", "aggregate", "has", "overall", "is", "filler"})
    if (figure := draft.figure_at(adjacent)) and (figure.built or marker.argument == "after" or unit == "people"):
        figure.last = last if marker.argument != "weak" else figure.last
        return
    behind = [i for i in words.onward(marker, -1) if i.is_thing and not i.used and i.role not in ("date", "flag")]
    behind = behind or [i for i in draft.things() if i.kind == "table" and not words.is_asked(i)][:1]
    if unit in ("rows", "people"):
        behind = [i for i in behind if (is_person(draft, i) if unit == "people" else i.kind == "table")]
    if unit == "people" and not behind:
        behind = people(draft, last)
        counted = [f for c in ("population", "headcount") for _, f in draft.catalog.nearest(c, draft.finest_table())]
        if counted and not behind and not draft.figures:
            draft.add(Figure(marker, last, counted[0].ref, "sum"))
            return
    elif unit == "rows" and behind and behind[0] is not adjacent and behind[0].table != draft.event_table():
        behind = []
    if behind and not words.is_asked(behind[0]):
        claim(behind[0])
        add_count(draft, behind[0] if behind[0] is adjacent else marker, last, behind[0])
    else:
        table = draft.event_table() if unit == "rows" else draft.finest_table()
        draft.add(Figure(marker, last, built=Aggregate("count", table)))


def add_count(draft: Draft, first: Item, last: Item, thing: Item) -> Figure:
    """Customers are counted among the orders when the groups are the orders' own."""
    joins = draft.catalog.joins
    finer = [ref.table for g in draft.groups for ref in g.dimensions if isinstance(ref, Ref)]
    finer = [table for table in finer if table != thing.table and joins.reaches_up(table, thing.table)]
    low, high = sorted((first, last), key=lambda item: item.place)
    claim(*(i for i in draft.things() if i.kind == "column" and i.sense.ref == thing.sense.ref))
    return draft.add(Figure(low, high, built=draft.count_of(thing, finer[0] if finer else ""), counted=thing))


def _add_quantity(draft: Draft, first: Item, last: Item) -> bool:
    table = draft.finest_table()
    found = draft.catalog.nearest("quantity", table, ("quantity",))
    others = sorted(
        (f for f in draft.catalog.by_table[table] if f.role == "quantity"), key=lambda f: -(f.column.sum or 0)
    )
    # Pieces are not kilograms.
    pieces = last.text in word_list("pieces")
    found = [(cost, f) for cost, f in found if not (pieces and _is_no_pieces(f))]
    others = [f for f in others if not (pieces and (_is_no_pieces(f) or table != draft.catalog.main_table))]
    unnamed = [f for f in draft.catalog.by_table[table] if f.role == "number" and "INT" in f.column.sql_type.upper()]
    others = others or (unnamed if _sells(draft) else [])
    found = found or [(0.25 * place, field) for place, field in enumerate(others)]
    # Nor are they visits, days or people.
    found = [(cost, f) for cost, f in found if not f.ref.column.lower().endswith(tuple(word_list("other_counts")))]
    if found and not any(figure.operand == found[0][1].ref for figure in draft.figures):
        options = [(cost, field.ref) for cost, field in found]
        draft.add(Figure(first, last, draft.choices.pick(f"quantity:{first.place}", options)))
    return bool(found)


def _is_no_pieces(field: Field) -> bool:
    counts_others = field.words[0].text in ("no", "number", "num") and field.means("quantity") is None
    return bool(field.unit) or counts_others
