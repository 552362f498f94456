"""Tells the clauses that ask for nothing: one that pairs tables, and wishes that a result already meets."""

from sumwise.analysis.clauses import Clause, comma_for
from sumwise.analysis.context import Context
from sumwise.analysis.found import identity_of, things_of
from sumwise.analysis.subjects import read_subject
from sumwise.analysis.tasks import Task, kind_of
from sumwise.analysis.words import (
    asking,
    attaching,
    changing,
    comparing,
    has,
    ordering,
    pattern,
    pointing,
    purposes,
    relating,
    splitting,
    without,
)
from sumwise.messages import language_of, text
from sumwise.query.intent import Combined, Has, Ref, find

_ASKING_KINDS = ("value", "period", "number", "most", "least", "aggregate", "by", "every", "share", "change", "not")


def without_pairing(request: str, context: Context) -> str:
    """ "Check the jobs against the payments" asks nothing of its own, if what follows says what to look for."""
    first, *rest = pattern(f"{splitting.SENTENCE_END}|{splitting.COMMA}").split(request, maxsplit=1)
    first = pattern(splitting.LEAD_IN).sub("", first).strip()
    if not rest or not rest[0].strip() or not has(comparing.ONLY_PAIRS_TABLES, first):
        return request
    opening = read_subject(without(first, purposes.RECONCILE), context)
    if opening.has("number", "not", "by"):
        return request
    following = pattern(f"{splitting.SENTENCE_END}|{splitting.COMMA}").split(rest[0].strip(), maxsplit=1)[0]
    lacks_partner = any(each.negated for each in find(read_subject(following, context).intent.filters, Has))
    says_what = lacks_partner or has(f"{comparing.OWED}|{comparing.MISMATCH}", following)
    if chosen := [item.token.text for item in opening.items if item.kind in ("value", "period")]:
        only = text("analysis.only", language_of(request), rows=" ".join(chosen))
        return only + comma_for(request) + rest[0] if lacks_partner else request
    if has(purposes.RECONCILE, first):
        is_all = has(comparing.MISMATCH, following) and not without(rest[0].replace(following, ""))
        return rest[0] if says_what and not is_all else request
    is_of_tables = opening.tables or has(comparing.ENDS_IN_FILES, first)
    return rest[0] if says_what or (is_of_tables and not opening.figures) else request


def names_what_was_found(clause: Clause, earlier: list[Clause], context: Context) -> bool:
    """As "name the shop" does, some way after a ranking of shops."""
    if not (named := pattern(attaching.NAMES_THE_FOUND).match(clause.text)):
        return False
    subject = read_subject(named["thing"], context)
    found = (read_subject(each.text, context) for each in earlier)
    is_bare = len(subject.items) == 1 and bool(subject.groups)
    return is_bare and any(each.ranks and set(subject.groups) <= set(each.groups) for each in found)


def only_names_what_is_shown(clause: Clause, before: Clause, context: Context) -> bool:
    """As "list their names and amounts" does after a ranking by amount."""
    says_how_strong = has(relating.HOW_STRONG, clause.text) and kind_of(before.text, before.chart) == "correlation"
    if says_how_strong or has(attaching.ONLY_THE_LAYOUT, clause.text):
        return True
    rest = without(clause.text, changing.BOTH_TOTALS, asking.FILLER, asking.OPENING_VERBS)
    is_compared = any(find(read_subject(before.text, context).intent.measures, Combined))
    if (not rest and has(changing.BOTH_TOTALS, clause.text) and is_compared) or (
        has(changing.BY_HOW_MUCH, clause.text) and has(changing.CHANGE, before.text)
    ):
        return True
    if (
        has(changing.EACH_BY_HOW_MUCH, clause.text)
        and has(changing.CHANGE, before.text)
        and has(ordering.HIGHEST, before.text)
    ):
        return True
    kind = kind_of(before.text, before.chart)
    if has(attaching.RESTATES, clause.text):
        said, asked = (read_subject(each.text, context).intent for each in (clause, before))
        if any(find(said.measures, Combined)) and said.measures == asked.measures and not (said.groups or said.filters):
            return True
    if (
        not has(attaching.SHOWS, clause.text)
        or kind_of(clause.text, "") != "query"
        or kind not in ("query", "outliers")
    ):
        return False
    subject = read_subject(without(clause.text, pointing.POINTS_BACK), context)
    earlier = read_subject(Task(before.text, kind).about, context)
    named = {item.ref for item in subject.items if item.kind == "column"}
    if not named or subject.unexplained or subject.has(*_ASKING_KINDS, "count", "metric", "term", "overall"):
        return False
    if kind == "outliers":  # they are shown with all their columns
        return all(ref.table == earlier.intent.table for ref in named) and not earlier.has("by")
    if not earlier.intent.limit or not earlier.intent.measures:
        return False
    things = [identity_of(thing, earlier.catalog) for thing in things_of(earlier.intent, earlier.catalog)]
    shown = set(find((earlier.intent.groups, earlier.intent.measures), Ref))
    return all(ref in shown or identity_of(ref, earlier.catalog) in things for ref in named)
