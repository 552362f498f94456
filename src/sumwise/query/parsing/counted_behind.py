"""What a count is of, where its noun stands before it or is left out: 客户有几个, "late orders, how many"."""

from sumwise.query.fields import names_people
from sumwise.query.intent import Aggregate, Ref
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.deeds import action_before, table_of_deeds, whole_rows_of
from sumwise.query.parsing.draft import Draft, Figure, Group
from sumwise.query.parsing.persons import is_person, is_staff, people
from sumwise.query.parsing.quantities import (
    sells,
)
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim


def count_parents(draft: Draft, marker: Item, table: str) -> bool:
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


def is_thing_behind(draft: Draft, marker: Item) -> bool:
    item = draft.words.before(marker, SOFT - {"verb"})
    lacked = draft.words.before(item, ()).argument == "never" and any(
        i.place < item.place for i in draft.words.all("among")
    )
    return item.is_thing and not item.used and not lacked


def count_behind(draft: Draft, marker: Item, last: Item, unit: str) -> None:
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
        if ahead and words.before(ahead[0]).argument == "never" and count_parents(draft, marker, ahead[0].table):
            return
        ahead = [i for i in ahead if words.before(i, {"filler", "value"}).text not in ("with", "for", "to", "from")]
    nouns = [
        i for i in ahead if words.chinese and (words.before(i, ()).text == "的" or words.after(i, ()).kind == "among")
    ]
    behind = behind or nouns[-1:] or ahead[:1]
    if unit in ("rows", "people"):
        behind = [i for i in behind if (is_person(draft, i) if unit == "people" else i.kind == "table")]
    if unit == "rows" and last.text in word_list("paper_counters"):
        behind = [i for i in behind if not is_person(draft, i)]
    if last.text == "台":  # machines, and not the kinds of machine that a column has
        behind = [i for i in behind if not (i.role == "category" and i.sense.cost > 0.45)]
    parties = [f for f in draft.catalog.by_table[draft.catalog.main_table] if f.counts_people]
    if unit == "people" and parties and behind and behind[0].text in word_list("crowds"):
        claim(behind.pop(0))  # the guests are all who came, and not those who booked
    if unit == "people" and not behind:
        behind = people(draft, last)
        counted = [f for c in ("population", "headcount") for _, f in draft.catalog.nearest(c, draft.finest_table())]
        heads = [f for f in draft.catalog.by_table[table_of_deeds(draft)] if f.counts_people]
        counted += heads
        behind = [
            item
            for item in behind
            if not (
                heads
                and (item.field or item.table not in draft.tables_in_play())
                and not words.all("distinct")
                and (item.field or is_staff(draft, item.sense))
            )
        ]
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
