"""Readings whose rows are not those that the question asks for."""

from itertools import pairwise

from sumwise.query.intent import (
    Aggregate,
    Bucket,
    Combined,
    Intent,
    OneOf,
    Ref,
    find,
)
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.oddities import Oddities, oddity
from sumwise.query.parsing.sentence import Item

_JOINS = ("and", "or", "versus", "apart", "list", "which", "also", "again")


def _are_joined(draft: Draft, first: Item, second: Item) -> bool:
    return any(item.kind in _JOINS or item.ends_clause for item in draft.words.between(first, second))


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


def ranked_within_rows(draft: Draft, intent: Intent) -> Oddities:
    """The top three in each row are that row."""
    is_each_its_own = intent.within and set(intent.within) == set(intent.groups)
    if is_each_its_own or (draft.catalog.key(intent.table) in intent.within and intent.measures):
        yield oddity("own_key")


def lost_breakdown(draft: Draft, intent: Intent) -> Oddities:
    words = draft.words
    if intent.limit and not intent.within and words.items[0].text == "每" and not words.items[0].used:
        yield oddity("no_groups", word=words.items[0].token.text)
    if intent.groups or intent.within or draft.tests or draft.thresholds:
        return
    for marker in words.free("by"):
        following = words.after(marker)
        per_row = following.kind == "rows" and words.before(marker).kind != "edge"
        if marker.text.startswith(("各", "split", "broken", "group")) or (
            marker.argument == "each" and intent.measures and not per_row
        ):
            yield oddity("no_groups", word=marker.token.text)


def loose_groups(draft: Draft, intent: Intent) -> Oddities:
    """A row for each code or date is seldom meant by a word that is only part of its name."""
    for item in draft.words.all("column"):
        partly = item.sense.cost >= 0.4 and item.role in ("identifier", "date") and not item.asks
        if partly and intent.measures and item.ref in intent.groups and not draft.words.is_asked(item):
            yield oddity("loose_group", word=item.token.text, column=item.ref.column)


def counted_groups(draft: Draft, intent: Intent) -> Oddities:
    """Each group has one of what it is a group of."""
    grouped = set(find(intent.groups, Ref))
    counts = [each for each in intent.measures if isinstance(each, Aggregate) and each.function == "distinct"]
    if any(each.operand in grouped and not any(find(intent.groups, Bucket)) for each in counts):
        yield oddity("own_key")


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


def pinned_listing(draft: Draft, intent: Intent) -> Oddities:
    """No one asks which values a column has where it has the one that they have just given."""
    pinned = {c.ref for c in intent.filters if isinstance(c, OneOf) and len(c.values) == 1 and not c.negated}
    if intent.columns and set(intent.columns) <= pinned and draft.shown and draft.shown[0].sense.cost > 0:
        yield oddity("idle_word", word=draft.shown[0].token.text)


def unlisted_things(draft: Draft, intent: Intent) -> Oddities:
    """哪些 asks for things, and one row of figures names none."""
    askers = [item for item in draft.words.all("which") if item.text in ("哪些", "哪几个", "哪个")]
    if askers and intent.measures and not intent.groups:
        yield oddity("no_groups", word=askers[0].token.text)
