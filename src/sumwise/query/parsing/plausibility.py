"""Holds a finished reading against the form of its question. Each oddity is a doubt, so a plainer reading wins."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from sumwise.language import vocabulary
from sumwise.messages import Message
from sumwise.query.fields import names_outsiders, names_people
from sumwise.query.intent import (
    Aggregate,
    Bucket,
    Combined,
    Compare,
    During,
    Formula,
    Has,
    Intent,
    OneOf,
    Ref,
    Share,
    find,
)
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.metrics import revenue_operand
from sumwise.query.parsing.sentence import Item

Oddities = Iterator[Message]
_JOINS = ("and", "or", "versus", "apart", "list", "which", "also", "again")
_LOOSE_LINK = 0.5


def oddity(key: str, /, **values: object) -> Message:
    return Message(f"oddities.{key}", values)


def _are_joined(draft: Draft, first: Item, second: Item) -> bool:
    return any(item.kind in _JOINS or item.ends_clause for item in draft.words.between(first, second))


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


def broken_words(draft: Draft, intent: Intent) -> Oddities:
    """供应商 is no verb before the table 商品."""
    for first, second in pairwise(draft.words.items):
        is_cut = (
            first.kind == "filler"
            and len(second.text) == 1
            and second.kind in ("table", "rows")
            and second.text != "单"
        )
        whole = first.text + second.text
        if is_cut and whole not in second.table and any(c.role == "entity" for c in vocabulary.lookup(whole)):
            yield oddity("idle_word", word=whole)


def uncounted_persons(draft: Draft, intent: Intent) -> Oddities:
    """ "How many different members have hired" is no count of the hires."""
    words = draft.words
    is_asked = any(words.before(item, ()).kind == "count" for item in words.all("distinct"))
    if is_asked and any(figure.counted and figure.counted.token.verbal for figure in draft.outputs()):
        yield oddity("no_count")


def lost_units(draft: Draft, intent: Intent) -> Oddities:
    """A bound in square feet is none on a sum of money."""
    for threshold in draft.thresholds:
        measures = [i for i in draft.words.all("unit") if i.argument in ("area", "weight", "distance", "volume")]
        if threshold.figure.implied and threshold.figure.is_money and measures:
            yield oddity("idle_word", word=measures[0].token.text)


def unjoined_figures(draft: Draft, intent: Intent) -> Oddities:
    """People put "and" or a comma between two figures that they want."""
    for first, second in pairwise(figure for figure in draft.outputs() if not figure.implied):
        same = (first.operand, first.built) == (second.operand, second.built) or first.last.text == second.last.text
        listed = len(draft.outputs()) > 2 and bool(draft.words.all("and"))
        if not same and not listed and not _are_joined(draft, first.last, second.first):
            yield oddity("unjoined", first=first.last.token.text, second=second.last.token.text)


def unjoined_things(draft: Draft, intent: Intent) -> Oddities:
    for first, second in pairwise(draft.shown):
        apart = first.table != second.table or (intent.measures and first.kind == second.kind == "column")
        if apart and not _are_joined(draft, first, second) and not draft.words.all("and"):
            yield oddity("unjoined", first=first.token.text, second=second.token.text)


def shared_columns(draft: Draft, intent: Intent) -> Oddities:
    """Two things with "and" between them are seldom one column."""
    for first, second in pairwise(draft.shown):
        same = first.kind == "column" and first.sense.ref == second.sense.ref
        if same and any(item.kind == "and" for item in draft.words.between(first, second)):
            yield oddity("idle_word", word=second.token.text)


def grouped_by_own_key(draft: Draft, intent: Intent) -> Oddities:
    catalog = draft.catalog
    keys = {ref.table for ref in intent.groups if isinstance(ref, Ref) and ref == catalog.key(ref.table)}
    keys = {table for table in keys if (key := catalog.key(table)) and catalog[key].column.unique}
    figures = list(find(intent.measures, Aggregate))
    if figures and figures[0].table in keys and figures[0].function != "sum":
        alone = all(ref.table in keys for ref in find(intent.measures, Ref))
        if alone and all(isinstance(measure, Aggregate | Combined) for measure in intent.measures):
            yield oddity("own_key")


def lost_breakdown(draft: Draft, intent: Intent) -> Oddities:
    if intent.groups or intent.within or draft.tests or draft.thresholds:
        return
    words = draft.words
    for marker in words.free("by"):
        following = words.after(marker)
        per_row = following.kind == "rows" and words.before(marker).kind != "edge"
        if marker.text.startswith(("各", "split", "broken", "group")) or (
            marker.argument == "each" and intent.measures and not per_row
        ):
            yield oddity("no_groups", word=marker.token.text)


def idle_links(draft: Draft, intent: Intent) -> Oddities:
    """A word that only resembles a column, and then is not used, may well have meant something else."""
    used = set(find(intent, Ref))
    for item in draft.words.all("column"):
        loose = item.sense.cost >= _LOOSE_LINK and not item.sense.literal and not item.token.verbal
        dropped = item.is_number_column and draft.words.before(item).kind == "and"
        if item.ref not in used and item.role != "date" and (dropped or (loose and intent.measures)):
            yield oddity("idle_word", word=item.token.text)


def exact_amounts(draft: Draft, intent: Intent) -> Oddities:
    if draft.words.tagged("compare", "="):
        return
    for test in find(intent.filters, Compare):
        if test.op == "=" and isinstance(test.operand, Ref) and isinstance(test.value, float | int) and test.value:
            column = draft.catalog[test.operand].column
            if column.distinct > 100:
                yield oddity("exact_amount", column=column.name, number=f"{test.value:,g}")


def idle_bounds(draft: Draft, intent: Intent) -> Oddities:
    """A bound that every row passes is likely in another unit, or about another column."""
    for test in find(intent.filters, Compare):
        if isinstance(test.operand, Ref) and isinstance(test.value, float | int) and test.value:
            column = draft.catalog[test.operand].column
            if column.kind == "number" and column.minimum is not None:
                below, above = test.value < column.minimum, test.value > column.maximum
                if (test.op[0] == ">" and below) or (test.op in ("<", "<=") and above):
                    yield oddity("idle_bound", column=column.name, number=f"{test.value:,g}")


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


def lost_division(draft: Draft, intent: Intent) -> Oddities:
    slashes = [item for item in draft.words.items if item.text == "/" and draft.words.before(item).is_number_column]
    grouping = any(group.marker in slashes for group in draft.groups)
    if slashes and not grouping and not any(find(intent, Combined)) and not any(find(intent, Formula)):
        yield oddity("idle_word", word="/")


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


def loose_groups(draft: Draft, intent: Intent) -> Oddities:
    """A row for each code or date is seldom meant by a word that is only part of its name."""
    for item in draft.words.all("column"):
        partly = item.sense.cost >= 0.4 and item.role in ("identifier", "date") and not item.asks
        if partly and intent.measures and item.ref in intent.groups and not draft.words.is_asked(item):
            yield oddity("loose_group", word=item.token.text, column=item.ref.column)


def idle_names(draft: Draft, intent: Intent) -> Oddities:
    """A word that is a column's very name, and was read as a mere turn of phrase."""
    used = set(find(intent, Ref))
    for item in draft.words.all("filler", "count", "rows"):
        named = [s.ref for s in item.token.senses if s.kind == "column" and s.ref and s.literal and s.cost < 0.15]
        figures = [ref for ref in named if draft.catalog[ref].numeric]
        if figures and not used & set(named) and len(item.text) > 1 and not item.token.verbal and item.kind != "filler":
            yield oddity("idle_word", word=item.token.text)


def counted_groups(draft: Draft, intent: Intent) -> Oddities:
    """Each group has one of what it is a group of."""
    grouped = set(find(intent.groups, Ref))
    counts = [each for each in intent.measures if isinstance(each, Aggregate) and each.function == "distinct"]
    if any(each.operand in grouped and not any(find(intent.groups, Bucket)) for each in counts):
        yield oddity("own_key")


def repeated_values(draft: Draft, intent: Intent) -> Oddities:
    """ "Won out of won and lost" names a whole that is not everything."""
    words = draft.words
    for marker in words.all("among", "divide"):
        before, after = words.before(marker), words.after(marker)
        if before.kind == after.kind == "value" and before.ref == after.ref and any(find(intent.measures, Combined)):
            yield oddity("idle_word", word=marker.token.text)


def shared_averages(draft: Draft, intent: Intent) -> Oddities:
    """Averages do not add up to a whole."""
    shares = [*find(intent.measures, Share), *(c for c in find(intent.measures, Combined) if c.op == "share")]
    if any(each.function == "avg" for each in find(shares, Aggregate)):
        yield oddity("shared_average")


def unmet_pairs(draft: Draft, intent: Intent) -> Oddities:
    """Who bought both A and B, or A but not B, is not found by a condition on single rows."""
    words = draft.words
    tests = [test for test in intent.filters if isinstance(test, OneOf)]
    both = [
        item for item in words.all("both") if words.before(item).kind == "value" and words.after(item, ()).token.verbal
    ]
    opposed = any(one.ref == other.ref and one.negated != other.negated for one in tests for other in tests)
    if opposed or (both and any(len(test.values) > 1 and not test.negated for test in tests)):
        yield oddity("single_rows")


def loose_dates(draft: Draft, intent: Intent) -> Oddities:
    """The latest date is no answer to a word that only resembles the date's name."""
    measured = {each.operand for each in find(intent.measures, Aggregate) if each.function in ("min", "max")}
    for item in draft.words.all("column"):
        dated = any(other.argument == "@date" or other.kind == "when" for other in draft.words.items)
        if item.role == "date" and item.ref in measured and item.names_event and not (item.sense.literal or dated):
            yield Message("checks.guessed_column", {"word": item.token.text, "column": item.ref.column})


def nothing_picked(draft: Draft, intent: Intent) -> Oddities:
    """ "Which" before a thing of the data asks for that thing, and a lone figure is none."""
    words = draft.words
    for item in words.all("which") if intent.measures and not intent.groups else ():
        noun = words.after(item, {"classifier"})
        if noun.kind == "filler" and noun.token.has("column", "table") and words.all("most", "least"):
            yield oddity("idle_word", word=noun.token.text)


def kinds_as_rows(draft: Draft, intent: Intent) -> Oddities:
    """哪类电话 asks for a kind of call, and not for one call."""
    words = draft.words
    for item in draft.shown:
        asker = words.before(item, ())
        if item.kind == "table" and item.table == draft.catalog.main_table and asker.text in ("哪类", "哪一类", "各类"):
            yield oddity("idle_word", word=asker.token.text)


def counted_amounts(draft: Draft, intent: Intent) -> Oddities:
    """No one asks how many different sums of money there are without naming the column."""
    counted = {each.operand for each in find(intent.measures, Aggregate) if each.function == "distinct"}
    for figure in draft.figures:
        if figure.operand in counted and figure.is_money:
            yield oddity("idle_word", word=figure.last.token.text)


def single_row_counts(draft: Draft, intent: Intent) -> Oddities:
    """The 一 of 一单 mostly means "each"; it seldom asks for things with exactly one row."""
    for threshold in draft.thresholds:
        if threshold.op == "=" and threshold.first.text == "一" and not draft.words.tagged("again", "only"):
            yield oddity("idle_word", word=threshold.first.token.text)


def pinned_groups(draft: Draft, intent: Intent) -> Oddities:
    """A row for each value of a column that the question holds to one value is a single row."""
    pinned = {c.ref for c in intent.filters if isinstance(c, OneOf) and len(c.values) == 1 and not c.negated}
    for group in draft.groups:
        if group.item.kind == "column" and group.item.ref in pinned and group.item.sense.cost > 0:
            yield oddity("no_groups", word=group.marker.token.text)


def unasked_rows(draft: Draft, intent: Intent) -> Oddities:
    """A figure for each order or visit is seldom meant by a word that only resembles the table's name."""
    for group in draft.groups:
        item = group.item
        loose = item.kind == "table" and item.sense.cost >= 0.5 and not item.sense.literal
        by_kind = draft.words.before(item, ()).text[-1:] in ("种", "类", "项")
        if loose and intent.measures and (by_kind or draft.catalog.holds_events(item.table)):
            yield oddity("loose_group", word=item.token.text, column=draft.key_of(item).column)


def unmet_totals(draft: Draft, intent: Intent) -> Oddities:
    """The median of total marks is not the median of single marks."""
    for figure in draft.outputs():
        named = figure.operand and figure.first.text.startswith("总") and figure.first.sense.cost > 0.3
        if named and figure.function in ("median", "avg") and not figure.built:
            yield oddity("not_summed")


def lone_leaders(draft: Draft, intent: Intent) -> Oddities:
    """The top three in each class are not the top three classes."""
    each = [
        group
        for group in draft.groups
        if group.marker.argument == "each"
        and group.marker.text[0] != "按"
        and draft.rank
        and group.marker.place < draft.rank.item.place
    ]
    if (
        each
        and intent.measures
        and intent.limit
        and not intent.within
        and draft.rank
        and draft.rank.stated
        and draft.words.items[-1].text == "名"
    ):
        yield oddity("no_groups", word=each[0].marker.token.text)


def clashing_periods(draft: Draft, intent: Intent) -> Oddities:
    for has in find(intent, Has):
        periods = [c for c in has.conditions if isinstance(c, During) and not c.negated]
        if any(a.ref == b.ref and a.end and b.start and a.end <= b.start for a in periods for b in periods):
            yield oddity("clashing_periods")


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


def idle_description(draft: Draft, intent: Intent) -> Oddities:
    """ "Which plants have gone off" is not answered by all the plants."""
    words = draft.words
    verbs = [item for item in words.items if not item.used and "verb" in (item.kind, item.argument)]
    chooses = intent.filters or intent.order or intent.measures or intent.distinct
    is_described = any(words.before(verb, {"filler"}).kind in ("is", "has") for verb in verbs)
    if is_described and not chooses and words.all("which", "that") and not words.all("by"):
        yield oddity("idle_description", word=verbs[0].token.text)


RULES: tuple[Callable[[Draft, Intent], Oddities], ...] = (
    unanswered_count,
    uncounted_persons,
    lost_units,
    crossed_tables,
    counted_money,
    broken_words,
    counted_as_change,
    spending_as_takings,
    idle_description,
    clashing_periods,
    unjoined_figures,
    unjoined_things,
    shared_columns,
    grouped_by_own_key,
    lost_breakdown,
    idle_links,
    exact_amounts,
    uncounted_things,
    no_money,
    idle_ratios,
    lost_division,
    unnamed_winner,
    idle_bounds,
    unsummed_totals,
    loose_groups,
    idle_names,
    counted_groups,
    repeated_values,
    shared_averages,
    unmet_pairs,
    loose_dates,
    nothing_picked,
    kinds_as_rows,
    counted_amounts,
    single_row_counts,
    pinned_groups,
    unasked_rows,
    unmet_totals,
    lone_leaders,
)


def doubt_oddities(draft: Draft, intent: Intent) -> None:
    draft.doubts += [found for rule in RULES for found in rule(draft, intent)]
