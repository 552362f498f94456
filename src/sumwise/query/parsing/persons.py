"""What "who" and "people" stand for in this data."""

from sumwise.query.fields import Field, names_outsiders, names_people
from sumwise.query.intent import OneOf
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.sentence import EDGE, Item


def is_person(draft: Draft, thing: Item) -> bool:
    return thing.field.is_person if thing.field else names_people(draft.catalog.table_words[thing.table])


def people(draft: Draft, word: Item) -> list[Item]:
    """The nearest table or column that is about persons, and that the question has not narrowed to one."""
    catalog, table = draft.catalog, draft.finest_table()
    pinned = {c.ref for f in draft.filters if isinstance(c := f.condition, OneOf) and len(c.values) == 1}
    in_play = draft.tables_in_play()
    options: list[tuple[float, Sense]] = []
    for name, named in catalog.table_words.items():
        distance = catalog.joins.distance(table, name)
        if names_people(named) and distance < 4 and not pinned & set(catalog.label(name)):
            is_counted = any(item.text == name[-1] for item in draft.words.all("classifier"))  # 三户 are 农户
            options.append(
                (0.25 * distance - 0.4 * (name in in_play) - 0.8 * is_counted, Sense("table", argument=name))
            )
        elif catalog.joins.reaches_up(table, name):
            own = [f for f in catalog.by_table[name] if f.is_person and f.ref not in {*pinned, *catalog.joins.parent}]
            own.sort(key=lambda f: f.role == "identifier")
            # Those who are counted are more often the many in a table of their own than the few staff.
            first = 0.1 + 0.5 * (word.kind in ("rows", "count") and bool(draft.words.all("count")))
            options += [
                (first + 0.5 * distance + 0.2 * place + 0.9 * _holds_codes(f), Sense("column", ref=f.ref))
                for place, f in enumerate(own)
            ]
    if not options:
        return []
    said = {item.text for item in draft.words.items}
    for verbs, of_staff in (("customer_verbs", False), ("staff_verbs", True)):
        if said & word_list(verbs):
            options = [(cost + 0.9 * (is_staff(draft, sense) != of_staff), sense) for cost, sense in options]
    # Nothing but nearness tells staff from customers, so the second of them stays a rival.
    sense = draft.choices.pick(f"people:{word.place}", [(0.55 * cost, sense) for cost, sense in options])
    return [Item(word.place, word.token, sense, catalog[sense.ref] if sense.ref else None)]


def _holds_codes(field: Field) -> bool:
    return field.role == "category" and all(value.isupper() for value in field.column.values[:10])


def is_staff(draft: Draft, sense: Sense) -> bool:
    if sense.ref:
        return draft.catalog[sense.ref].is_staff
    return not names_outsiders(draft.catalog.table_words[sense.argument])


def read_who(draft: Draft) -> None:
    """A "who" that asks becomes the persons themselves, unless the question goes on to name them."""
    words = draft.words
    for item in words.free("who"):
        if not item.argument and not opens(draft, item):
            continue
        things = [i for i in draft.things() if not i.token.verbal]
        # 最多的蛋商是谁 has already said what kind of thing is sought.
        said = words.before(item, {"is", "apart", "both", "filler"})
        named = any(is_person(draft, thing) or _is_their_name(thing) for thing in things) or (
            said.kind == "table" and words.chinese and words.after(item, ()) is EDGE
        )
        contenders = any(len(getattr(f.condition, "values", ())) > 1 for f in draft.filters)
        described = words.after(item, {"filler"}).kind == "is" or (
            item.text == "who's"
            and words.after(item, ()).argument not in ("verb", "never")
            and not words.after(item, ()).token.has("filler")
        )
        if named or contenders or (described and things) or words.all("beside"):
            continue
        for person in people(draft, item):
            item.sense, item.field, item.asks = person.sense, person.field, True


def opens(draft: Draft, item: Item) -> bool:
    """Whether "who" asks, rather than joins a clause to a noun."""
    before = draft.words.before(item)
    follows_group = draft.words.before(before).argument == "each" and draft.words.before(before).place < 2
    return draft.words.chinese or follows_group or before.kind in ("edge", "list", "and")


def read_each_person(draft: Draft) -> None:
    """ "Each person" is a row for each of them, unless an average is taken over them."""
    words = draft.words
    for item in words.tagged("rows", "people"):
        marker = words.before(item, {"classifier"})
        if marker.argument != "each" or words.before(marker).argument == "avg" or words.after(item).kind == "distinct":
            continue
        for person in people(draft, item):
            item.sense, item.field = person.sense, person.field


def _is_their_name(thing: Item) -> bool:
    return thing.role == "name" and thing.ref.column.lower() == thing.text == "name"
