"""Turns of phrase that leave out a noun, or stand for a column that they do not name: 哪几家, "gift size"."""

from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.idle_words import IDLE
from sumwise.query.parsing.sentence import EDGE, SOFT, Item


def the_person(draft: Draft, item: Item) -> Sense | None:
    """花钱最多的人 and 哪位 ask who."""
    words = draft.words
    if item.kind == "which" and words.after(item, ()).text in ("位", "个人", "人"):
        following = words.after(item, {"classifier", "rows"})
        if not following.is_thing and following.kind not in ("absent", "unknown", "value"):
            words.after(item, ()).sense = IDLE
            return Sense("who")
    if item.text in ("people", "persons", "folks") and item.kind == "rows" and words.all("most", "least"):
        picked = words.before(item, {"filler"}).kind in ("number", "which") and not words.all("compare", "after")
        return Sense("who", argument="named") if picked else None
    described = (item.kind == "rows" and item.argument == "people") or item.text == "个人"
    described = (
        described
        and words.before(item, {"number", "classifier", "most", "least"} if item.text == "个人" else ()).kind == "of"
    )
    counted = words.all("count", "share", "part_of") and words.after(item).kind in ("count", "share", "part_of")
    ranked = (
        words.chinese and words.all("most", "least") and words.after(item, SOFT | {"who", "which", "apart"}) is EDGE
    )
    return Sense("who") if described and ranked and not counted else None


def which_kind(draft: Draft, item: Item) -> Sense | None:
    """最多的是哪类 leaves out the noun: it asks for the column of kinds."""
    words, catalog = draft.words, draft.catalog
    if (
        item.text not in ("哪类", "哪种")
        or words.after(item).is_thing
        or words.after(item).kind in ("absent", "unknown")
    ):
        return None
    kinds = [
        f for f in catalog.fields.values() if f.is_kind and catalog.joins.reaches_up(draft.finest_table(), f.ref.table)
    ]
    options = [(0.4 * catalog.joins.distance(draft.finest_table(), f.ref.table), f) for f in kinds]
    if not options or draft.earlier_table or any(other.field in kinds for other in words.all("column")):
        return None
    item.field, item.asks = draft.choices.pick(f"kind:{item.place}", options), True
    return Sense("column", 0.4, item.field.ref)


def _lacks_its_noun(draft: Draft, counter: Item) -> bool:
    words = draft.words
    is_unnamed = not any(item.is_thing or item.kind in ("absent", "unknown") for item in words.onward(counter, 1))
    is_denied = words.after(counter, ()).kind == "not" and all(
        draft.catalog.holds_events(i.table) for i in words.all("table")
    )
    return words.after(counter, ()) is EDGE or is_denied or (is_unnamed and not words.all("table"))


def which_ones(draft: Draft, item: Item) -> Sense | None:
    """是哪几家 and 最多的三家 leave out the noun: they ask for the firms that the rows belong to."""
    words, catalog = draft.words, draft.catalog
    picks = words.before(item, ()).kind == "which" or (
        words.before(item, ()).kind == "number" and words.all("most", "least")
    )
    if item.text != "家" or item.kind != "classifier" or not picks or not _lacks_its_noun(draft, item):
        return None
    firms = [
        to.table for key, to in catalog.joins.parent.items() if catalog.joins.reaches_up(catalog.main_table, key.table)
    ]
    firms = [
        t for t in dict.fromkeys(firms) if not any(w.concepts & word_list("wares") for w in catalog.table_words[t])
    ]
    firms = [table for table in firms if not catalog.holds_events(table)]
    described = any(other.is_thing and words.before(other, ()).text == "的" for other in words.items)
    firms = (
        []
        if any(
            f.role == "category" and f.ref.column.endswith(("商", "店", "厂"))
            for f in catalog.by_table[catalog.main_table]
        )
        else firms
    )
    if described or not firms or draft.earlier_table:
        return None
    item.asks = True
    options = [(0.3 * place - 0.5 * (table in draft.tables_in_play()), table) for place, table in enumerate(firms)]
    return Sense("table", argument=draft.choices.pick("firms", options))


def counter_as_noun(draft: Draft, item: Item) -> Sense | None:
    """多少间房 and 哪几间 are about the table 房间, with no further noun."""
    words, catalog = draft.words, draft.catalog
    if (
        item.kind != "classifier"
        or words.before(item, ()).kind not in ("count", "which")
        or words.after(item, ()).is_thing
    ):
        return None
    tables = [table for table in catalog.tables if item.text[-1] in table[:2] and not catalog.holds_events(table)]
    is_named = any(other.kind == "table" and other.table in tables for other in words.items)
    if len(tables) != 1 or is_named or item.text in ("个", "些", "类", "家", "位", "名", "项", "款"):
        return None
    return Sense("table", 0.4, argument=tables[0])


def size_as_amount(draft: Draft, item: Item) -> Sense | None:
    """The size of a gift or an order is its money."""
    owner = draft.words.before(item, ())
    if item.text != "size" or item.kind != "absent" or not draft.words.all("aggregate"):
        return None
    moneys = [f for f in draft.catalog.by_table[owner.table] if f.role == "money"] if owner.kind == "table" else []
    if len(moneys) != 1:
        return IDLE if owner.role == "money" else None
    item.field = moneys[0]
    return Sense("column", 0.4, item.field.ref)


def age_by_birth(draft: Draft, item: Item) -> Sense | None:
    """年纪最小 is the youngest, where the data has only a date of birth."""
    way = draft.words.after(item, ())
    if item.kind != "absent" or way.argument != "@size" or not any(c.id == "age" for c in item.sense.data):
        return None
    if not any(field.means("birth_date") is not None for field in draft.catalog.fields.values()):
        return None
    way.sense = Sense(way.kind, argument="age")
    return IDLE


def its_number(draft: Draft, item: Item) -> Sense | None:
    """In "the oldest case: number and date" the number is the one that it goes by."""
    words = draft.words
    opens = item.text == "number" and words.before(item, ()).kind in ("mark", "edge") and item.place > 0
    if not opens or words.after(words.after(item, ())).role != "date" or not words.all("most", "least"):
        return None
    key = draft.catalog.key(draft.finest_table())
    item.field = draft.catalog[key] if key else None
    return Sense("column", 0.3, key) if key else None
