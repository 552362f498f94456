"""The figure that a question asks for without naming it."""

from sumwise.query.intent import Aggregate, Ref
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.counted_behind import add_count
from sumwise.query.parsing.draft import Draft, Figure
from sumwise.query.parsing.implied import amount_of, main_figure
from sumwise.query.parsing.listing import lists_attributes
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim
from sumwise.query.parsing.stages import stage_of


def add_unsaid_figure(draft: Draft) -> None:
    words = draft.words
    _add_second_figure(draft)
    _add_count_beside(draft)
    _add_amount_asked(draft)
    if draft.outputs() or draft.rank or draft.tests:
        return
    tables = [i for i in draft.things() if i.kind == "table" and not i.token.verbal and not i.qualifies]
    moneyed = (
        [i for i in words.all("value") if i.text.endswith("费")]
        or words.all("howmuch")
        or words.tagged("verb", "money")
        or words.tagged("verb", "sold")
    )
    others = [i for i in draft.things() if i.kind == "column"]
    asker = next(iter(words.all("howmuch", "verb", "overall", "by", "every", "apart")), None)
    opening = [item.text for item in words.items[:2]]
    paid = opening in (["what", "did"], ["what", "do"], ["what", "does"]) and not others and draft.filters
    spent = (
        opening in (["what", "have"], ["what", "has"], ["what", "'ve"])
        and bool(words.tagged("verb", "money"))
        and not others
    )
    costs = opening[:1] == ["what"] and any(item.text in ("cost", "cost us") for item in words.items) and not others
    costs = costs or (any(item.text == "cost us" for item in words.items) and bool(words.all("overall")) and not others)
    spent = spent or (opening[:1] == ["what"] and any(i.text == "worth" for i in words.items) and not others)
    billed = next((i for i in draft.things() if i.kind == "table" and i.text in ("invoiced", "billed")), None)
    if billed and billed.place == 0 and amount_of(draft, billed):
        claim(billed)
    elif (
        (paid or spent)
        and not words.all("list")
        and not words.tagged("verb", "bought")
        and not words.tagged("verb", "sold")
    ):
        claim(*tables)
        main_figure(draft, words.items[0])
    elif costs or words.all("howmuch") or _names_spending(draft) or (moneyed and draft.groups and not others):
        main_figure(draft, asker or EDGE)
    elif _still_asks_how_many(draft) and not tables and not others:
        draft.add(Figure(EDGE, EDGE, built=Aggregate("count", draft.finest_table())))
    elif not draft.groups and not others and tables and _is_a_caption(draft, tables[0]):
        claim(tables[0], *(item for item in words.items if item.text == "new"))
        add_count(draft, tables[0], tables[0], tables[0])
    elif not draft.groups and not tables and draft.filters and not others and _names_only_events(draft):
        draft.add(Figure(EDGE, EDGE, built=Aggregate("count", draft.finest_table()), implied=True))
    elif draft.groups and not lists_attributes(draft, others):
        thing = next(iter(tables + others), None)
        if thing:
            claim(thing)
            if not (
                thing.kind == "table"
                and words.chinese
                and thing.text in word_list("sums_of_money")
                and amount_of(draft, thing)
            ):
                add_count(draft, thing, thing, thing)
        elif not draft.earlier_table:
            draft.add(Figure(EDGE, EDGE, built=Aggregate("count", draft.finest_table()), implied=True))
            fragment = words.items[0].kind == "by" and not words.all("rows", "table", "count")
            if fragment or not (words.all("rows", "breakdown") or words.tagged("by", "after") or draft.filters):
                draft.doubt("guessed_count")


def read_amount_of_kind(draft: Draft) -> None:
    """Where "income" is a value in a cash book, it names the money of those rows as well."""
    words, ways = draft.words, word_list("money_in") | word_list("money_out")
    kinds = [item for item in words.all("value") if item.text in ways and not words.tagged("share", "rate")]
    kinds = [item for item in kinds if item.field and item.field.means("status") is None]
    counts_rows = words.all("classifier", "rows") or any(item.argument != "weak" for item in words.all("count"))
    is_listed = words.all("list", "whole_rows") and not draft.groups and not words.all("most", "least", "overall")
    if kinds and not (draft.figures or counts_rows or is_listed) and (figure := main_figure(draft, kinds[0])):
        figure.implied = False


def _add_second_figure(draft: Draft) -> None:
    """卖了多少件、收了多少钱 asks for the money as well."""
    words, outputs = draft.words, draft.outputs()
    asker = next((item for item in words.all("howmuch") if item.text == "多少钱"), None)
    fields = [draft.catalog[f.operand] for f in outputs if isinstance(f.operand, Ref)]
    moneyed = any(field.role != "quantity" for field in fields) or any(
        f.built and not isinstance(f.built, Aggregate) for f in outputs
    )
    if (
        asker
        and outputs
        and not moneyed
        and not draft.rank
        and words.before(asker, {"filler", "verb", "overall"}).kind in ("and", "edge")
    ):
        main_figure(draft, asker)


def _add_amount_asked(draft: Draft) -> None:
    """ "How much did we invoice to accounts with four tickets" asks for money, whatever its test counts."""
    asker = draft.words.items[0]
    if asker.text == "how much" and draft.tests and not draft.outputs() and not draft.rank:
        events = [item for item in draft.things() if item.kind == "table" and draft.catalog.holds_events(item.table)]
        claim(*events[:1])
        if not (events and amount_of(draft, events[0])):
            main_figure(draft, asker)


def _add_count_beside(draft: Draft) -> None:
    """ "Tickets handled and average rating by engineer" counts the tickets."""
    words = draft.words
    for item in draft.things() if draft.groups and not words.chinese else ():
        joiner = words.after(item, {"filler"})
        joiner = words.after(draft.groups[-1].item, ()) if joiner.kind == "by" else joiner
        figure = draft.figure_at(words.after(joiner, {"filler", "aggregate"})) if joiner.kind == "and" else None
        opens = words.before(item, {"filler", "list"}) is EDGE and item.text.endswith("s")
        if figure and opens and item.kind == "table" and item.table == figure.table and figure.function:
            claim(item)
            add_count(draft, item, item, item)


def _still_asks_how_many(draft: Draft) -> bool:
    """…的有多少, where each figure that is named only picks the rows."""
    words = draft.words
    asks = [item for item in words.tagged("count", "weak") if words.before(item, ()).kind == "has"]
    return bool(asks and draft.filters)


def _names_spending(draft: Draft) -> bool:
    """In "Q4 spend with regional carriers" the verb is a noun, and the figure that is asked for."""
    words = draft.words
    nouns = [item for item in words.tagged("verb", "money") if item.text in ("spend", "pay") and not item.token.verbal]
    return bool(nouns) and not words.all("which", "who", "list", "when") and not list(words.free("not"))


def _is_a_caption(draft: Draft, table: Item) -> bool:
    """ "Visits in June", with no word for showing or listing them, is their number."""
    words = draft.words
    kinds = {"table", "value", "period", "in", "mark", "of"}
    bare = all(
        item.kind in kinds
        or item.text in ("the", "during", "new", "so far")
        or item.role == "date"
        or item.argument == "verb"
        for item in words.items
    )
    return bare and bool(words.all("period")) and table.table == draft.catalog.main_table and not words.chinese


def _names_only_events(draft: Draft) -> bool:
    """ "Arrivals in June" counts the rows that the date is of."""
    dates = [item for item in draft.words.all("column") if item.role == "date" and item.text.endswith("s")]
    is_timed = bool(draft.words.all("period")) and all(i.kind in (*SOFT, "value", "period") for i in draft.words.items)
    dates += [
        i for i in draft.words.all("value") if is_timed and i.text.endswith("s") and stage_of(str(i.sense.data[0]))
    ]
    return bool(dates) and not draft.words.all("list", "which", "who", "when", "whole_rows")


def count_before_per(draft: Draft) -> None:
    """ "Visits per member by club" has its count before the division is read."""
    words = draft.words
    for group in draft.groups if len(draft.groups) > 1 and not draft.figures else ():
        counted = words.before(group.marker, ())
        if group.marker.text == "per" and counted.kind == "table" and not counted.used:
            claim(counted)
            add_count(draft, counted, counted, counted)
