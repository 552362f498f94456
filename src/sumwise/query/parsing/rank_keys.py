"""What a superlative ranks by."""

from sumwise.query.intent import Aggregate, Ref
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.counted_behind import add_count
from sumwise.query.parsing.deeds import whole_rows_of
from sumwise.query.parsing.draft import Draft, Figure, Rank
from sumwise.query.parsing.implied import amount_of, by_concept, main_figure
from sumwise.query.parsing.persons import people
from sumwise.query.parsing.quantities import is_ware
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim

ASKERS = ("who", "when", "where")
PASSED = SOFT | {"number", "aggregate", "value", "term", "period", "every", "sort", "most", "least", "not"}
_SERVED = ("longest ", "司龄", "工龄", "资历")


def find_key(draft: Draft, rank: Rank) -> bool:
    words, item = draft.words, rank.item
    implies = item.argument
    sides = [neighbour(draft, item, step) for step in ((-1, 1) if words.chinese else (1, -1))]
    markers = [marker for marker in words.free("by") if not marker.argument]
    for marker in markers:
        if figure := draft.figure_at(neighbour(draft, marker, 1)):
            claim(marker)
            rank.figure = figure
            return True
    for marker in words.all("by") if implies == "@top" and not draft.outputs() else ():
        counted = words.after(marker)
        if marker.text == "by" and counted.kind == "table" and not counted.used and counted.text.endswith("s"):
            claim(counted)
            is_money = counted.text in word_list("sums_of_money")
            rank.figure = (amount_of(draft, counted) if is_money else None) or add_count(
                draft, counted, counted, counted
            )
            return True
    served = draft.catalog.nearest("tenure", draft.finest_table()) if item.text.startswith(_SERVED) else []
    if served:
        rank.figure, rank.descending = draft.add(Figure(item, item, served[0][1].ref, implied=True)), True
        return True
    if implies == "@date":
        return _rank_by_time(draft, rank)
    if implies == "@often":
        about = next((i.table for i in draft.things() if i.kind == "table" and len(draft.things()) == 1), "")
        table = (
            draft.event_table(about)
            if about or item.text not in ("most common", "least common", "最常见", "最少见")
            else draft.finest_table()
        )
        draft.figures = [f for f in draft.figures if f.used or not (f.first.token.verbal and f.is_bare)]
        rank.figure = next(iter(draft.outputs()), None) or draft.add(
            Figure(item, item, built=Aggregate("count", table))
        )
        return True
    figure = draft.figure_at(sides[0]) or (
        draft.figure_at(sides[1]) if words.chinese or not sides[0].is_thing else None
    )
    verb_figure = draft.figure_at(words.before(item, {"filler"}))
    if figure is None and implies == "@count" and not words.chinese and words.after(item, ()).kind == "in":
        # "Cost the most in repairs" ranks by the cost.
        figure = verb_figure if verb_figure and verb_figure.is_bare else None
    if figure is None and implies == "@count" and verb_figure and verb_figure.is_bare and is_ware(draft, sides[0]):
        claim(sides[0])  # "sold the most tyres" counts pieces, and not the lines of the price list
        figure = verb_figure
    been = next((words.after(other, ()) for other in words.items if other.text == "been"), EDGE)
    if implies == "duration" and figure is None and been.text in word_list("staying") and _rank_by_time(draft, rank):
        rank.descending = not rank.descending
        return True
    if implies and not implies.startswith("@") and figure is None:
        # "The longest job in words" names what it is ranked by.
        stated = [f for f in draft.outputs() if f.is_bare and words.before(f.first, ()).text in ("in", "on")]
        if stated and stated[0].first.place > item.place:
            rank.figure = stated[0]
            return True
    if implies == "duration" and words.all("change") and draft.outputs():
        rank.figure = figure or draft.outputs()[0]  # the fastest growth takes no time
        return True
    if implies and not implies.startswith("@") and (figure is None or not words.chinese):
        if implied := by_concept(draft, implies, item):
            same = [f for f in draft.outputs() if f.operand == implied.operand and f is not implied and f.function]
            rank.figure = same[0] if same else implied
            implied.used = True
            return True
        if figure is None and (
            implies == "age" or (implies == "duration" and any(i.text == "been" for i in words.items))
        ):
            rank.descending = not rank.descending
            return _rank_by_time(draft, rank)
    if figure is None and words.after(item, ()).argument in ("avg", "median") and not words.chinese:
        # "The highest average order" is about its value.
        figure = next((f for f in draft.outputs() if f.implied and f.function), None)
        claim(*[sides[0]] * bool(figure and sides[0].kind == "table"))
    sides = sides[::-1] if words.chinese and sides[0] is EDGE and implies == "@count" and not draft.outputs() else sides
    paid = words.before(item, {"filler", "of"})
    owes = (
        any(other.text in word_list("owing") for other in words.items)
        and not sides[0].is_thing
        and sides[0].kind != "rows"
    )
    costs = any(other.text in ("cost", "costs") for other in words.items[max(item.place - 3, 0) : item.place])
    deed = words.before(item, {"of"} if words.chinese else ())
    deed = words.before(deed, ()) if deed.text in ("the", "得") else deed
    handed = deed.text in ("took", "made") or (
        deed.argument == "verb" and deed.text[:1] in word_list("handing_money") - {"借"}
    )
    costs = costs or (
        handed and not sides[0].is_thing and sides[0].kind != "rows" and not words.all("rows", "count", "units")
    )
    if figure is None and (paid.kind, paid.argument) == ("verb", "money") and len(draft.outputs()) == 1:
        figure = next(
            (f for f in draft.outputs() if isinstance(f.operand, Ref) and draft.catalog[f.operand].role == "money"),
            None,
        )
    is_paid = (paid.kind, paid.argument) == ("verb", "money")
    is_paid = is_paid and not (
        words.after(item, ()).kind == "table"
        and paid.text.endswith(" in")
        and sides[0].text not in word_list("sums_of_money")
    )
    if figure is None and not draft.outputs() and (owes or costs or is_paid):
        figure = main_figure(draft, item)
    if figure is None and implies in ("@count", "") and (figure := _count_beside(draft, item, sides[0])):
        pass
    elif (
        figure is None
        and sides[0].role in ("date", "year", "identifier")
        and implies != "@top"
        and not (implies == "@size" and sides[0].role == "identifier")
    ):
        rank.column = sides[0].ref
        return True
    if figure is None and implies == "@size" and sides[0].kind == "table" and not words.all("by", "verb"):
        areas = [f for f in draft.catalog.by_table[sides[0].table] if f.numeric and f.means("area") is not None]
        by_area = bool(areas) and draft.choices.pick("size", [(0, True), (0.9 if words.chinese else 0.3, False)])
        figure = draft.add(Figure(item, item, areas[0].ref, implied=True)) if by_area else None
    if figure is None and implies == "@money":
        figure = main_figure(draft, item)
    if figure is None and draft.outputs():
        figure = min(draft.outputs(), key=lambda f: (bool(f.implied), abs(f.first.place - item.place)))
    verb = words.before(words.before(item, ()), ()) if words.before(item, ()).text in ("得", "的") else EDGE
    if figure is None and implies == "@count" and (made := _made_by(draft, verb)):
        figure = draft.add(Figure(item, item, made, implied=True))
    if figure is None and implies == "@count" and not words.all("verb", "change", "share", "howmuch"):
        counted = words.after(item, ())
        is_of_events = counted.kind == "value" and draft.catalog.dates(counted.table) and counted.text.endswith("s")
        table = counted.table if is_of_events and counted.table == draft.finest_table() else draft.event_table()
        figure = draft.add(Figure(item, item, built=Aggregate("count", table), implied=True))
    if figure is None and (implies.startswith("@") or not implies) and not words.all("share"):
        sold = implies == "@sold" or (
            implies == "@count" and bool(words.tagged("verb", "sold") + words.tagged("verb", "bought"))
        )
        figure = main_figure(draft, item, "quantity" if sold else "money")
    if figure is None and words.all("share"):
        figure = draft.add(Figure(item, item, built=Aggregate("count", draft.finest_table()), implied=True))
    rank.figure = figure
    return figure is not None


def _made_by(draft: Draft, verb: Item) -> Ref | None:
    """Who 做得最多 made the most pieces, where the data has an output."""
    found = draft.catalog.nearest("output", draft.finest_table(), ("quantity",))
    return found[0][1].ref if found and verb.text in word_list("making") else None


def _count_beside(draft: Draft, item: Item, side: Item) -> Figure | None:
    """ "The most orders", 客户最多."""
    words = draft.words
    if side.kind == "rows" and not side.used:
        claim(side)
        if side.argument == "people" and (persons := people(draft, side)) and persons[0].kind == "table":
            return add_count(draft, side, side, persons[0])
        about = next((i.table for i in draft.things() if i.kind == "table"), "")
        return draft.add(
            Figure(side, side, built=Aggregate("count", whole_rows_of(draft, draft.event_table(about), side)))
        )
    rivals = [i for i in (*draft.things(), *words.free("grain", *ASKERS)) if i is not side]
    rivals += [f.item for f in draft.filters if len(getattr(f.condition, "values", ())) > 1]
    asked = words.is_asked(side) or side.role in ("date", "year")
    if not side.is_thing or side.used or asked or not rivals or (not item.argument and side.kind != "table"):
        return None
    while (
        not words.chinese
        and not side.token.verbal
        and words.after(side, ()).is_thing
        and not words.after(side, ()).token.verbal
    ):
        side = words.after(side, ())
    claim(side)
    if (
        words.chinese
        and side.kind == "table"
        and (side.text in word_list("sums_of_money") or side.text.endswith(("钱", "款")))
    ):
        return amount_of(draft, side)
    figure = add_count(draft, side, side, side)
    finer = [i.table for i in rivals if i.is_thing and i.table != side.table]
    if finer and draft.catalog.joins.reaches_up(finer[0], side.table):
        figure.built = draft.count_of(side, finer[0])
    return figure


def _rank_by_time(draft: Draft, rank: Rank) -> bool:
    words = draft.words
    named = [i for i in words.all("column") if i.role in ("date", "year")]
    tables = [i.table for i in words.all("table") if draft.catalog.dates(i.table)] or [draft.finest_table()]
    tables.sort(key=lambda table: table != neighbour(draft, rank.item, 1).table)
    if rank.item.text == "longest" or rank.item.text.startswith(_SERVED):
        # Those who have served longest joined first.
        tables = [i.table for i in people(draft, rank.item) if draft.catalog.dates(i.table)] or tables
    dates = [i.ref for i in named] or [f.ref for f in draft.catalog.dates(tables[0])]
    born = [ref for ref in dates if draft.catalog[ref].means("birth_date") is not None]
    dates = born if born and rank.item.argument == "age" else dates
    if dates:
        options = [(0.3 * place, ref) for place, ref in enumerate(dates)]
        rank.column = draft.choices.pick(f"date:{rank.item.place}", options)
        claim(*(i for i in named if i.token.verbal or (words.chinese and abs(i.place - rank.item.place) == 1)))
        return True
    if draft.catalog.tables[tables[0]].keeps_file_order:
        draft.assume("took_file_order")
        return True
    return False


def neighbour(draft: Draft, item: Item, step: int) -> Item:
    for other in draft.words.onward(item, step, PASSED):
        if not (other.qualifies and step > 0 and draft.figure_at(other.qualifies)) or draft.figure_at(other):
            return other
    return EDGE
