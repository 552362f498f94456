"""Turns of phrase in which a number, or a word for counting, counts nothing."""

import re

from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.idle_words import IDLE
from sumwise.query.parsing.sentence import EDGE, Item


def number_of_as_name(draft: Draft, item: Item) -> Sense | None:
    """In "by number of rooms", where rooms is a column of numbers, nothing is counted."""
    words = draft.words
    named = item.kind == "count" and words.before(item, {"filler"}).kind == "by" and words.after(item).is_number_column
    return IDLE if named else None


def both_of_them(draft: Draft, item: Item) -> Sense | None:
    """The 两人 after two names only says how many were named."""
    words = draft.words
    named = words.before(item, {"again", "filler"})
    listed = sum(other.sense.ref == named.sense.ref for other in words.all("value")) if named.kind == "value" else 0
    counts = item.kind == "number" and listed > 1 and item.sense.data.value == listed
    return IDLE if counts and words.after(item, ()).kind in ("classifier", "rows", "column", "table") else None


def only_count(draft: Draft, item: Item) -> Sense | None:
    """只数 and 就数 are verbs."""
    return IDLE if item.text == "数" and draft.words.before(item, ()).text in ("只", "仅") else None


def each_once(draft: Draft, item: Item) -> Sense | None:
    """ "Each customer once" and 每人只算一次 ask for what a join does unasked."""
    if item.argument != "each" or item.kind != "by":
        return None
    words = draft.words
    clause = [*words.onward(item, -1, ()), item, *words.onward(item, 1, ())]
    said = "".join(other.text for other in sorted(clause, key=lambda other: other.place))
    if len(clause) > 7 or len(clause) == len(words.items) or not re.search(r"once(only)?$|[算计]一次$", said):
        return None
    for other in clause:
        other.sense, other.field = IDLE, None
    return IDLE


def single_time(draft: Draft, item: Item) -> Sense | None:
    """一次充60度以上 is about single rows, and does not count them."""
    words = draft.words
    unit = words.after(item, ())
    if item.text != "一" or unit.kind != "rows" or words.before(item).kind in ("compare", "again"):
        return None
    bounded = any(other.kind == "number" for other in words.onward(item, 1))
    return IDLE if bounded and words.after(unit, ()).kind not in ("after", "not", "of") else None


def measure_word(draft: Draft, item: Item) -> Sense | None:
    """Whatever single character stands between 几 and a thing is its measure word."""
    words = draft.words
    counted = words.before(item, ()).kind in ("count", "number", "which") and words.after(item, ()).kind == "table"
    unknown = item.kind == "unknown" and len(item.text) == 1 and not item.text.isascii()
    return Sense("classifier") if unknown and counted and words.after(item, ()).sense.cost < 0.3 else None


def number_only(draft: Draft, item: Item) -> Sense | None:
    """After a ranking, "number only" asks for the thing's number, and counts nothing."""
    words = draft.words
    bare = item.text in ("number", "numbers") and "only" in (
        words.after(item, ()).argument,
        words.before(item, {"filler"}).argument,
    )
    listed = item.text == "numbers" and words.before(item, {"filler"}).kind == "list"
    return IDLE if listed or (bare and words.all("most", "least")) else None


def one_of_them(draft: Draft, item: Item) -> Sense | None:
    """The 一张 of 一张没选 and of 平均一张多少钱 is no bound."""
    words = draft.words
    unit = words.after(item, ())
    if item.text != "一" or unit.kind not in ("units", "classifier") or words.before(item).kind == "compare":
        return None
    if words.after(unit, ()).argument != "never" and "avg" not in (other.argument for other in words.all("aggregate")):
        return None
    unit.sense = Sense("classifier")
    return IDLE


def never_once(draft: Draft, item: Item) -> Sense | None:
    """ "Never once" counts nothing."""
    return IDLE if item.text == "once" and draft.words.before(item, ()).text == "never" else None


def how_many_points(draft: Draft, item: Item) -> Sense | None:
    """满意度平均几分 asks for that figure, and counts nothing."""
    words = draft.words
    unit = words.after(item, ())
    if item.text not in ("几", "多少") or unit.text not in ("分", "星") or words.after(unit) is not EDGE:
        return None
    if not any(other.is_number_column for other in words.onward(item, -1)):
        return None
    unit.sense, unit.field = IDLE, None
    return IDLE


def of_the_total(draft: Draft, item: Item) -> Sense | None:
    """After a figure, 占总数 speaks of that figure's total, and counts nothing."""
    part = draft.words.before(item, ())
    return (
        IDLE if item.text == "总数" and part.kind == "part_of" and draft.words.before(part).is_number_column else None
    )


def with_the_counts(draft: Draft, item: Item) -> Sense | None:
    """A ranking by a number of things shows those numbers unasked."""
    words = draft.words
    closes = words.after(item, ()) is EDGE and words.before(item, {"filler"}).text == "with"
    is_counted = any(words.after(marker, ()).kind == "table" for marker in words.all("by"))
    return IDLE if item.text in ("count", "counts") and closes and is_counted and words.all("most", "least") else None


def code_number(draft: Draft, item: Item) -> Sense | None:
    """The "inv number" is the column that "inv" names."""
    return IDLE if item.text == "number" and draft.words.before(item, ()).role == "identifier" else None
