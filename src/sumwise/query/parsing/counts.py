"""What "how many" counts: rows, things, periods or a quantity."""

from sumwise.query.fields import names_people, words_of
from sumwise.query.intent import Aggregate, Bucket, Compare, Ref
from sumwise.query.lexicon import units, word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.deeds import action_before, asks_for_money, count_by_actor, table_of_deeds, whole_rows_of
from sumwise.query.parsing.draft import Draft, Figure, Filter, Group
from sumwise.query.parsing.leftovers import is_nameless
from sumwise.query.parsing.persons import is_person, people
from sumwise.query.parsing.quantities import (
    add_quantity,
    add_volume,
    are_sold,
    count_by_own_unit,
    count_heads,
    is_goods,
    is_kept_in,
    is_volume,
    quantity_done,
    sells,
)
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim

MODIFIERS = ("value", "term", "period", "not", "loss", "sign", "weekdays", "every", "and", "or", "quote")


def read_counts(draft: Draft) -> None:
    words = draft.words
    for marker in words.free("count"):
        if (
            _count_absentees(draft, marker)
            or asks_for_money(draft, marker)
            or _count_kind_of_thing(draft, marker)
            or count_heads(draft, marker)
        ):
            continue
        if count_by_own_unit(draft, marker):
            continue
        if marker.argument in ("", "either", "weak") and _count_ahead(draft, marker):
            continue
        if marker.argument != "after" and count_by_actor(draft, marker):
            continue
        unit = words.after(marker, ())
        closes = unit.kind in ("classifier", "distinct") or words.before(marker, {"overall"}).kind == "has"
        if unit.text in ("位", "名", "户") and not _is_thing_behind(draft, marker):
            _count_behind(draft, marker, unit, "people")
        elif (
            marker.text == "几"
            and unit.text == "个"
            and words.before(marker, {"has"}).text == "的"
            and words.all("among")
        ):
            claim(marker)
            _count_described(draft, marker, unit)
        elif (
            marker.argument == "weak"
            and closes
            and (_is_thing_behind(draft, marker) or words.before(marker).kind == "rows")
        ):
            claim(*(i for i in [words.before(marker)] if i.kind == "rows"))
            _count_behind(draft, marker, marker, "rows" if words.before(marker).text == "单" else "")
        elif marker.argument == "weak" and closes and words.before(marker, {"has", "overall"}).kind in ("of", "among"):
            claim(marker)
            _count_described(draft, marker, unit)
        elif marker.argument == "weak" and not draft.figures and _asks_for_amount(draft, marker):
            claim(marker)
            if figure := draft.main_figure(marker):
                figure.implied = bool(words.all("absent"))
        elif (
            marker.text == "量"
            and (named := words.before(marker, ())).role == "money"
            and add_volume(draft, named, marker)
        ):
            claim(marker)
        elif marker.text == "量" and is_volume(draft, marker) and add_quantity(draft, marker, marker):
            claim(marker, *(i for i in [words.before(marker, ())] if i.kind == "table"))
        elif (
            marker.argument == "weak"
            and (
                draft.figures
                or words.all("aggregate", "share", "change", "lag", "ratio")
                or words.before(marker).kind == "part_of"
            )
        ) or (marker.argument == "units" and add_quantity(draft, marker, marker)):
            claim(marker)
        elif marker.text == "数" and (unit := words.before(marker, ())).kind == "rows" and not unit.argument:
            claim(unit)
            _count_behind(draft, marker, marker, "rows")
        else:
            _count_behind(draft, marker, marker, marker.argument)
    for item in words.free("units"):
        if not draft.figures and words.before(item).kind != "number" and words.before(item, ()).text != "一":
            add_quantity(draft, item, item)


def _count_described(draft: Draft, marker: Item, unit: Item) -> None:
    """工地里用过水泥的有几个 counts what stands before 里."""
    words = draft.words
    among = [words.before(item, ()) for item in words.all("among")]
    if tables := [item for item in among if item.kind == "table" and not item.used]:
        claim(tables[0])
        add_count(draft, marker, marker, tables[0])
    elif not (unit.text in ("家", "所") and _count_parents(draft, marker, draft.finest_table())):
        draft.add(Figure(marker, marker, built=Aggregate("count", draft.finest_table())))


def _count_absentees(draft: Draft, marker: Item) -> bool:
    """ "How many never ordered" counts customers, though it does not name them."""
    words, catalog = draft.words, draft.catalog
    events = catalog.main_table
    denial = next((item for item in words.tagged("not", "never") if not item.used), EDGE)
    deed = words.after(denial, {"period"})
    rest = list(words.onward(denial, 1, ()))
    ever = denial.text == "never" or any("过" in item.text for item in rest[:4])
    acts = deed.token.verbal or deed.kind == "verb" or deed.argument == "verb" or deed.text == "来"
    named = [item for item in draft.things() if item.sense.cost < 0.4 and item is not deed and not item.token.verbal]
    named = [item for item in named if not (item in rest and item.table == events)]
    if not (ever and acts) or named or words.all("aggregate") or marker.text not in ("how many", "多少", "几", "人数"):
        return False
    if any(figure.first is not deed for figure in draft.figures) or not _count_parents(draft, marker, events):
        return False
    draft.figures = draft.figures[-1:]
    claim(marker, *(item for item in draft.things() if item.kind == "column"))
    deed.sense, deed.field = (deed.sense, deed.field) if deed.kind == "value" else (Sense("verb"), None)
    return True


def _count_parents(draft: Draft, marker: Item, table: str) -> bool:
    """Counts the unnamed things that the rows of a table belong to."""
    catalog = draft.catalog
    parents = list(dict.fromkeys(to.table for key, to in catalog.joins.parent.items() if key.table == table))
    options = [
        (0.4 * (not names_people(catalog.table_words[p])) - 0.5 * (p in draft.tables_in_play()), p) for p in parents
    ]
    if not options or table != catalog.main_table:
        return False
    parent = Item(marker.place, marker.token, Sense("table", argument=draft.choices.pick("parents", options)), None)
    add_count(draft, marker, marker, parent)
    return True


def _count_kind_of_thing(draft: Draft, marker: Item) -> bool:
    """ "How many grocers have ordered" counts the customers that are grocers, and not their orders."""
    words, catalog = draft.words, draft.catalog
    value = words.after(marker, {"distinct", "classifier"})
    if (
        value.kind != "value"
        or value.table == catalog.main_table
        or not catalog.joins.is_below(catalog.main_table, value.table)
    ):
        return False
    noun = words.after(value, ())
    unnamed = noun.kind == "absent" and noun.argument == "entity" and names_people(words_of(noun.text))
    if words.chinese:
        acts = noun.argument == "verb" or noun.kind == "verb" or (noun.token.verbal and noun.kind == "unknown")
        kinds = (words.before(value, ()).kind == "distinct" and not noun.is_thing) or (
            acts
            and value.field is not None
            and value.field.role == "category"
            and names_people(catalog.table_words[value.table])
        )
        if kinds:
            claim(marker)
            add_count(draft, marker, marker, Item(value.place, value.token, Sense("table", argument=value.table), None))
        return kinds
    deed = words.after(noun if unnamed else value, ())
    plural = unnamed or (
        value.text.endswith("s") and value.role != "name" and value.field and value.field.role == "category"
    )
    if not plural or not (deed.kind in ("has", "is", "verb", "not") or deed.argument == "verb"):
        return False
    if deed.argument == "sold" or not (
        unnamed or deed.kind == "has" or words.all("distinct") or deed.argument == "bought"
    ):
        return False
    claim(marker, *[noun] * unnamed)
    add_count(draft, marker, marker, Item(value.place, value.token, Sense("table", argument=value.table), None))
    return True


def _asks_for_amount(draft: Draft, marker: Item) -> bool:
    """最高多少 and 消费了多少 count nothing."""
    words = draft.words
    paid = words.before(marker, {"filler", "overall", "of", "is"})
    return words.before(marker, SOFT | {"number", "rows"}).is_superlative or (
        paid in words.tagged("verb", "money") and words.after(marker, ()).kind in ("edge", "value")
    )


def _count_ahead(draft: Draft, marker: Item) -> bool:
    words, unit = draft.words, EDGE
    if words.after(marker, ()).kind in ("and", "or"):
        return False
    for item in words.onward(marker, 1, SOFT - {"is", "has", "that", "verb", "in"}):
        if figure := draft.figure_at(item):
            acts = item.token.has("filler", "verb")
            bounded = words.after(item).kind in ("compare", "number") and marker.place == 0
            if bounded and (acts or item.role == "level"):
                break
            if unit.argument == "people" and acts:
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
        if item.kind == "units" and add_quantity(draft, marker, item):
            claim(marker, item, *(i for i in [words.after(item)] if i.is_thing and i.kind == "column"))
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
        _count_behind(draft, marker, unit, unit.argument or ("rows" if unit.kind == "rows" or sells(draft) else ""))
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
    sold = (following.kind == "value" or words.chinese) and sells(draft) and not _is_thing_behind(draft, marker)
    described = words.before(marker, {"has"})
    sold = sold and not (described.kind == "value" and names_people(draft.catalog.table_words[described.table]))
    sold = sold and words.after(marker, ()).text not in ("个人", "家", "户", "位", "名")
    goods = (
        marker.argument == "weak"
        and words.after(marker, ()).text in ("个", "")
        and not _is_thing_behind(draft, marker)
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


def _is_thing_behind(draft: Draft, marker: Item) -> bool:
    item = draft.words.before(marker, SOFT - {"verb"})
    lacked = draft.words.before(item, ()).argument == "never" and any(
        i.place < item.place for i in draft.words.all("among")
    )
    return item.is_thing and not item.used and not lacked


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
    if words.before(marker, ()).text == "-":
        adjacent = EDGE
    if (figure := draft.figure_at(adjacent)) and (figure.built or marker.argument == "after" or unit == "people"):
        figure.last = last if marker.argument != "weak" else figure.last
        return
    behind = [i for i in words.onward(marker, -1) if i.is_thing and not i.used and i.role not in ("date", "flag")]
    ahead = [i for i in draft.things() if i.kind == "table" and not words.is_asked(i)]
    if not words.chinese and words.before(marker, ()).kind in ("mark", "edge") and marker.place:
        # "Customers with late orders - how many" counts what the question opens with.
        behind = [i for i in ahead if i.place < marker.place][:1] or behind
    if marker.text == "how many" and not behind:
        if ahead and words.before(ahead[0]).argument == "never" and _count_parents(draft, marker, ahead[0].table):
            return
        ahead = [i for i in ahead if words.before(i, {"filler", "value"}).text not in ("with", "for", "to", "from")]
    nouns = [
        i for i in ahead if words.chinese and (words.before(i, ()).text == "的" or words.after(i, ()).kind == "among")
    ]
    behind = behind or nouns[-1:] or ahead[:1]
    if unit in ("rows", "people"):
        behind = [i for i in behind if (is_person(draft, i) if unit == "people" else i.kind == "table")]
    if last.text == "台":  # machines, and not the kinds of machine that a column has
        behind = [i for i in behind if not (i.role == "category" and i.sense.cost > 0.45)]
    if unit == "people" and not behind:
        behind = people(draft, last)
        counted = [f for c in ("population", "headcount") for _, f in draft.catalog.nearest(c, draft.finest_table())]
        heads = [f for f in draft.catalog.by_table[table_of_deeds(draft)] if f.counts_people]
        counted += heads
        behind = [item for item in behind if not (heads and item.field and item.field.is_staff)]
        if counted and not behind and not draft.figures:
            draft.add(Figure(marker, last, counted[0].ref, "" if words.all("aggregate") else "sum"))
            return
    elif unit == "units" and behind and behind[0].table != draft.catalog.main_table and sells(draft):
        behind, unit = [], "rows"
    elif unit == "rows" and behind and behind[0] is not adjacent and behind[0].table != draft.event_table():
        behind = []
    elif unit == "rows" and behind and action_before(draft, marker) is not EDGE:
        behind = [item for item in behind if item.table == table_of_deeds(draft)]
    if marker.text == "counts" and behind and behind[0] is adjacent and adjacent.role == "category":
        # "Status counts" has a row for each status.
        claim(adjacent)
        draft.groups.append(Group(marker, adjacent, (adjacent.ref,)))
        behind = []
    if behind and not words.is_asked(behind[0]):
        claim(behind[0])
        add_count(draft, behind[0] if behind[0] is adjacent else marker, last, behind[0])
    elif words.chinese and not unit and adjacent.kind == "value" and words.after(marker, ()).kind == "classifier":
        # 放过夜场的动画片有几部 counts the things that the last value is a kind of.
        add_count(
            draft, marker, last, Item(adjacent.place, adjacent.token, Sense("table", argument=adjacent.table), None)
        )
    else:
        table = draft.event_table() if unit == "rows" else draft.finest_table()
        table = table_of_deeds(draft) if last.text in ("次", "趟", "回", "人次") else table
        draft.add(Figure(marker, last, built=Aggregate("count", whole_rows_of(draft, table, last))))


def add_count(draft: Draft, first: Item, last: Item, thing: Item) -> Figure:
    """Customers are counted among the orders when the groups are the orders' own."""
    joins = draft.catalog.joins
    finer = [ref.table for g in draft.groups for ref in g.dimensions if isinstance(ref, Ref)]
    finer = [table for table in finer if table != thing.table and joins.reaches_up(table, thing.table)]
    low, high = sorted((first, last), key=lambda item: item.place)
    claim(*(i for i in draft.things() if i.kind == "column" and i.sense.ref == thing.sense.ref))
    return draft.add(Figure(low, high, built=draft.count_of(thing, finer[0] if finer else ""), counted=thing))
