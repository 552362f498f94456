"""Readings whose figure is not the sort of thing that the question asks for."""

from sumwise.messages import Message
from sumwise.query.fields import names_outsiders, names_people
from sumwise.query.intent import (
    Aggregate,
    Combined,
    During,
    Intent,
    OneOf,
    Ref,
    Share,
    find,
    home_of,
)
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.metrics import revenue_operand
from sumwise.query.parsing.oddities import Oddities, oddity
from sumwise.query.parsing.sentence import EDGE

_RESEMBLES = 0.5


def unanswered_count(draft: Draft, intent: Intent) -> Oddities:
    if intent.measures or draft.outputs() or draft.rank:
        return
    words = draft.words
    if any(item.argument == "weak" or item.text in ("几", "how many") for item in words.all("count")):
        if not words.all("which") and not any(
            item.field and item.field.column.kind == "number" for item in draft.shown
        ):
            yield oddity("no_count")
    elif words.all("howmuch") or (words.all("overall") and not draft.thresholds):
        yield oddity("no_figure")


def uncounted_things(draft: Draft, intent: Intent) -> Oddities:
    """ "How many meters" is answered by a count of them, and by no other figure."""
    words = draft.words
    asks = any(item.text == "how many" and words.after(item, ()).kind == "table" for item in words.items)
    counts = any(each.function in ("count", "distinct", "sum") for each in find(intent.measures, Aggregate))
    if asks and intent.measures and not counts and not words.all("aggregate"):
        yield oddity("no_figure")


def counted_as_change(draft: Draft, intent: Intent) -> Oddities:
    """ "How many went up last month" asks for a number of things, and compares no two periods."""
    words = draft.words
    is_counted = words.items[0].text == "how many" and not words.all("than", "versus", "most", "least", "lag", "by")
    changes = [each for each in intent.measures if isinstance(each, Combined) and each.op == "change"]
    if is_counted and changes and len(words.all("period")) == 1:
        yield oddity("no_count")


def crossed_tables(draft: Draft, intent: Intent) -> Oddities:
    """Sales by the date of a purchase: the two tables only share a product, and a guess must not pair them."""
    joins = draft.catalog.joins
    homes = {each.table for each in find(intent.measures, Aggregate) if each.function == "sum"}
    rows = [each for each in intent.filters if isinstance(each, OneOf | During)]
    for ref in find((*rows, *intent.groups), Ref) if len(homes) == 1 else ():
        (home,) = homes
        is_sideways = not joins.reaches_up(home, ref.table) and not joins.reaches_up(ref.table, home)
        named = [i for i in draft.words.all("column", "table") if i.table in (home, ref.table) and i.sense.cost < 0.2]
        if is_sideways and len({item.table for item in named}) < 2:
            yield oddity("crossed_tables", first=home, second=ref.table)
            return


def counted_money(draft: Draft, intent: Intent) -> Oddities:
    """ "How many" things is no sum of money that the noun only resembles."""
    words = draft.words
    measured = {each.operand for each in find(intent.measures, Aggregate) if each.function in ("sum", "avg")}
    for marker in words.all("count"):
        noun = words.after(marker, {"classifier"})
        is_of_things = marker.text == "how many" or words.after(marker, ()).kind == "classifier"
        is_money = noun.role == "money" or (
            noun.field and noun.is_number_column and noun.field.means("price") is not None
        )
        if is_of_things and is_money and noun.sense.cost > 0.25 and noun.ref in measured:
            yield oddity("no_count")


def uncounted_persons(draft: Draft, intent: Intent) -> Oddities:
    """ "How many different members have hired" is no count of the hires."""
    words = draft.words
    is_asked = any(words.before(item, ()).kind == "count" for item in words.all("distinct"))
    if is_asked and any(figure.counted and figure.counted.token.verbal for figure in draft.outputs()):
        yield oddity("no_count")


def unnamed_winner(draft: Draft, intent: Intent) -> Oddities:
    """A champion is a thing with a total, and the question does not say which kind of thing."""
    if (
        draft.rank
        and draft.rank.item.argument == "@top"
        and not (draft.shown or intent.measures or draft.words.all("rows", "table"))
    ):
        yield oddity("not_summed")


def idle_ratios(draft: Draft, intent: Intent) -> Oddities:
    """A figure over itself is always one, and so is the share of the only row."""
    alone = not intent.groups and any(find(intent.measures, Share))
    if alone or any(ratio.left == ratio.right for ratio in find(intent.measures, Combined)):
        yield oddity("always_one")


def no_money(draft: Draft, intent: Intent) -> Oddities:
    asks = any(item.text in ("多少钱", "多少元", "how much money", "cost us") for item in draft.words.items)
    closing = "".join(item.text for item in draft.words.items if item.kind != "mark")[-4:]
    asks = asks or closing in ("收了多少", "花了多少", "付了多少", "赚了多少")
    fields = [draft.catalog[ref] for ref in find((intent.measures, intent.columns), Ref)]
    if asks and intent.measures and not any(field.role in ("money", "level", "number") for field in fields):
        yield oddity("no_figure")


def unsummed_totals(draft: Draft, intent: Intent) -> Oddities:
    figure = draft.rank.figure if draft.rank else None
    if figure and figure.function == "sum" and not intent.measures and not draft.words.all("rows"):
        named = [item for item in draft.shown if item.table == intent.table]
        if not named:
            yield oddity("not_summed")


def shared_averages(draft: Draft, intent: Intent) -> Oddities:
    """Averages do not add up to a whole."""
    shares = [*find(intent.measures, Share), *(c for c in find(intent.measures, Combined) if c.op == "share")]
    if any(each.function == "avg" for each in find(shares, Aggregate)):
        yield oddity("shared_average")


def counted_amounts(draft: Draft, intent: Intent) -> Oddities:
    """No one asks how many different sums of money there are without naming the column."""
    counted = {each.operand for each in find(intent.measures, Aggregate) if each.function == "distinct"}
    for figure in draft.figures:
        if figure.operand in counted and figure.is_money:
            yield oddity("idle_word", word=figure.last.token.text)


def unmet_totals(draft: Draft, intent: Intent) -> Oddities:
    """The median of total marks is not the median of single marks."""
    for figure in draft.outputs():
        named = figure.operand and figure.first.text.startswith("总") and figure.first.sense.cost > 0.3
        if named and figure.function in ("median", "avg") and not figure.built:
            yield oddity("not_summed")


def spending_as_takings(draft: Draft, intent: Intent) -> Oddities:
    """What we spent is not in the column of what came in, though no other holds money."""
    words, catalog = draft.words, draft.catalog
    texts = {item.text for item in words.items}
    by_others = any(item.field.is_person for item in words.items if item.field) or any(
        names_people(catalog.table_words[item.table]) for item in words.all("table", "value")
    )
    is_ours = "we" in texts or (words.chinese and not by_others and not words.all("who", "rows", "average_per"))
    revenue = revenue_operand(catalog, catalog.main_table)
    if not (is_ours and texts & {"spend", "spent", "花", "花了", "花掉"}) or not isinstance(revenue, Ref):
        return
    is_spelt = any(item.sense.ref == revenue and item.sense.literal and item.sense.cost < 0.2 for item in words.items)
    is_outlay = any(word in catalog.main_table.lower() + revenue.column.lower() for word in word_list("bought_in"))
    has_buyers = any(names_outsiders(catalog.table_words[table]) for table in catalog.tables)
    has_buyers = has_buyers or any(word in revenue.column.lower() for word in ("charged", "billed", "实收"))
    if has_buyers and revenue in find(intent.measures, Ref) and not (is_spelt or is_outlay):
        yield oddity("spending_as_takings", column=revenue.column)


def parts_of_another_table(draft: Draft, intent: Intent) -> Oddities:
    """The paid part of a contract is the sum of its payments, and not the contracts that have any."""
    for each in find(intent.measures, Aggregate):
        below = [
            home_of(c)
            for c in each.where
            if isinstance(c, OneOf) and draft.catalog.joins.is_below(home_of(c), each.table)
        ]
        if each.function == "sum" and below:
            yield oddity("crossed_tables", first=each.table, second=below[0])


def counted_by_guess(draft: Draft, intent: Intent) -> Oddities:
    """The doer in 客户订了多少 is not what is counted, and nor is a column that a word only resembles."""
    words = draft.words
    for figure in draft.outputs():
        thing = figure.counted
        if thing and thing.kind == "column" and thing.sense.cost >= _RESEMBLES and not thing.sense.literal:
            yield Message("checks.guessed_column", {"word": thing.token.text, "column": thing.ref.column})
        deed, asker = words.after(thing or EDGE, ()), figure.first if figure.first.kind == "count" else EDGE
        is_doer = (
            thing and thing.kind == "table" and not draft.catalog.holds_events(thing.table) and deed.argument == "verb"
        )
        if (
            is_doer
            and words.chinese
            and deed.token.verbal
            and words.before(asker) is thing
            and words.after(asker).kind == "value"
        ):
            yield oddity("no_count")
