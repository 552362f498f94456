"""What "how many" counts: rows, things, periods or a quantity."""

from sumwise.query.fields import names_people, words_of
from sumwise.query.intent import Aggregate
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.counted_ahead import count_ahead
from sumwise.query.parsing.counted_behind import add_count, count_behind, count_parents, is_thing_behind
from sumwise.query.parsing.deeds import asks_for_money, count_by_actor
from sumwise.query.parsing.draft import Draft, Figure
from sumwise.query.parsing.implied import main_figure
from sumwise.query.parsing.persons import people
from sumwise.query.parsing.quantities import (
    add_quantity,
    add_volume,
    count_by_own_unit,
    count_heads,
    is_volume,
)
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim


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
        if marker.argument in ("", "either", "weak") and count_ahead(draft, marker):
            continue
        if marker.argument != "after" and count_by_actor(draft, marker):
            continue
        unit = words.after(marker, ())
        closes = unit.kind in ("classifier", "distinct") or words.before(marker, {"overall"}).kind == "has"
        if unit.text in ("位", "名", "户") and not is_thing_behind(draft, marker):
            count_behind(draft, marker, unit, "people")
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
            and (is_thing_behind(draft, marker) or words.before(marker).kind == "rows")
        ):
            claim(*(i for i in [words.before(marker)] if i.kind == "rows"))
            count_behind(draft, marker, marker, "rows" if words.before(marker).text == "单" else "")
        elif marker.argument == "weak" and closes and words.before(marker, {"has", "overall"}).kind in ("of", "among"):
            claim(marker)
            _count_described(draft, marker, unit)
        elif marker.argument == "weak" and not draft.figures and _asks_for_amount(draft, marker):
            claim(marker)
            if figure := main_figure(draft, marker):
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
            count_behind(draft, marker, marker, "rows")
        else:
            count_behind(draft, marker, marker, marker.argument)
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
    elif not (unit.text in ("家", "所") and count_parents(draft, marker, draft.finest_table())):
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
    persons = (
        [i.table for i in people(draft, marker) if i.kind == "table"]
        if words.after(marker, ()).argument == "people"
        else []
    )
    if persons and catalog.joins.distance(events, persons[0]) > 1:
        return False
    if any(figure.first is not deed for figure in draft.figures) or not count_parents(draft, marker, events):
        return False
    draft.figures = draft.figures[-1:]
    claim(marker, *(item for item in draft.things() if item.kind == "column"))
    deed.sense, deed.field = (deed.sense, deed.field) if deed.kind == "value" else (Sense("verb"), None)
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
