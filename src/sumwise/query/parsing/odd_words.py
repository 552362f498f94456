"""Readings in which a word or a condition does nothing, or not what it says."""

from itertools import pairwise

from sumwise.language import vocabulary
from sumwise.messages import Message
from sumwise.query.intent import (
    Aggregate,
    Combined,
    Compare,
    During,
    Formula,
    Has,
    Intent,
    OneOf,
    Ref,
    find,
)
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.oddities import Oddities, oddity

_LOOSE_LINK = 0.5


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


def lost_units(draft: Draft, intent: Intent) -> Oddities:
    """A bound in square feet is none on a sum of money."""
    for threshold in draft.thresholds:
        measures = [i for i in draft.words.all("unit") if i.argument in ("area", "weight", "distance", "volume")]
        if threshold.figure.implied and threshold.figure.is_money and measures:
            yield oddity("idle_word", word=measures[0].token.text)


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


def lost_division(draft: Draft, intent: Intent) -> Oddities:
    slashes = [item for item in draft.words.items if item.text == "/" and draft.words.before(item).is_number_column]
    grouping = any(group.marker in slashes for group in draft.groups)
    if slashes and not grouping and not any(find(intent, Combined)) and not any(find(intent, Formula)):
        yield oddity("idle_word", word="/")


def idle_names(draft: Draft, intent: Intent) -> Oddities:
    """A word that is a column's very name, and was read as a mere turn of phrase."""
    used = set(find(intent, Ref))
    for item in draft.words.all("filler", "count", "rows"):
        named = [s.ref for s in item.token.senses if s.kind == "column" and s.ref and s.literal and s.cost < 0.15]
        figures = [ref for ref in named if draft.catalog[ref].numeric]
        if figures and not used & set(named) and len(item.text) > 1 and not item.token.verbal and item.kind != "filler":
            yield oddity("idle_word", word=item.token.text)


def repeated_values(draft: Draft, intent: Intent) -> Oddities:
    """ "Won out of won and lost" names a whole that is not everything."""
    words = draft.words
    for marker in words.all("among", "divide"):
        before, after = words.before(marker), words.after(marker)
        is_whole = any(isinstance(c, OneOf) and c.ref == after.sense.ref for c in intent.filters)
        if (
            before.kind == after.kind == "value"
            and before.ref == after.ref
            and not is_whole
            and any(find(intent.measures, Combined))
        ):
            yield oddity("idle_word", word=marker.token.text)


def unmet_pairs(draft: Draft, intent: Intent) -> Oddities:
    """Who bought both A and B, or A but not B, is not found by a condition on single rows."""
    words = draft.words
    tests = [test for test in intent.filters if isinstance(test, OneOf)]
    both = [
        item for item in words.all("both") if words.before(item).kind == "value" and words.after(item, ()).token.verbal
    ]
    opposed = any(one.ref == other.ref and one.negated != other.negated for one in tests for other in tests)
    opposed = opposed and not all(draft.catalog[test.ref].means("status") is not None for test in tests if test.negated)
    is_half = (
        any(item.text == "既" for item in words.items)
        and len(intent.filters) < 2
        and not any(len(t.values) > 1 for t in tests)
    )
    if opposed or is_half or (both and any(len(test.values) > 1 and not test.negated for test in tests)):
        yield oddity("single_rows")


def loose_dates(draft: Draft, intent: Intent) -> Oddities:
    """The latest date is no answer to a word that only resembles the date's name."""
    measured = {each.operand for each in find(intent.measures, Aggregate) if each.function in ("min", "max")}
    for item in draft.words.all("column"):
        dated = any(other.argument == "@date" or other.kind == "when" for other in draft.words.items)
        if item.role == "date" and item.ref in measured and item.names_event and not (item.sense.literal or dated):
            yield Message("checks.guessed_column", {"word": item.token.text, "column": item.ref.column})


def single_row_counts(draft: Draft, intent: Intent) -> Oddities:
    """The 一 of 一单 mostly means "each"; it seldom asks for things with exactly one row."""
    for threshold in draft.thresholds:
        if threshold.op == "=" and threshold.first.text == "一" and not draft.words.tagged("again", "only"):
            yield oddity("idle_word", word=threshold.first.token.text)


def clashing_periods(draft: Draft, intent: Intent) -> Oddities:
    for has in find(intent, Has):
        periods = [c for c in has.conditions if isinstance(c, During) and not c.negated]
        if any(a.ref == b.ref and a.end and b.start and a.end <= b.start for a in periods for b in periods):
            yield oddity("clashing_periods")


def idle_description(draft: Draft, intent: Intent) -> Oddities:
    """ "Which plants have gone off" is not answered by all the plants."""
    words = draft.words
    verbs = [item for item in words.items if not item.used and "verb" in (item.kind, item.argument)]
    chooses = intent.filters or intent.order or intent.measures or intent.distinct
    is_described = any(words.before(verb, {"filler"}).kind in ("is", "has") for verb in verbs)
    if is_described and not chooses and words.all("which", "that") and not words.all("by"):
        yield oddity("idle_description", word=verbs[0].token.text)


def rates_of_nothing(draft: Draft, intent: Intent) -> Oddities:
    """An "open rate" is no share of anything, if "open" is nothing in the data."""
    words = draft.words
    for rate in words.tagged("share", "rate"):
        named = words.before(rate, ())
        is_changed = named.is_number_column and words.before(named, ()).kind == "change"
        if is_changed or (named.argument == "verb" and named.text.isascii()):
            yield oddity("idle_word", word=f"{named.token.text} {rate.token.text}")


def counted_as_another(draft: Draft, intent: Intent) -> Oddities:
    """ "Count late as present" redefines a value, and picks no rows."""
    words = draft.words
    for item in words.all("count"):
        value = words.after(item, ())
        if item.text == "count" and value.kind == "value" and words.after(value, ()).text == "as":
            yield oddity("idle_word", word=f"{item.token.text} {value.token.text}")
