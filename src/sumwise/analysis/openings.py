"""Reads the first clause of a request, which often asks nothing and only says what the rest is about."""

from dataclasses import replace
from itertools import pairwise

from sumwise.analysis.clauses import Clause, comma_for
from sumwise.analysis.context import Context
from sumwise.analysis.subjects import NAMING_KINDS, Subject, conditions_in
from sumwise.analysis.tasks import kind_of, subject_of
from sumwise.analysis.words import (
    asking,
    attaching,
    has,
    pointing,
    purposes,
    without,
)
from sumwise.query.intent import Ref, find


def after_the_opening(clauses: list[Clause], context: Context) -> list[Clause]:
    """ "I need two things" asks nothing, and "look at the returns" only says what the rest is about."""
    if len(clauses) < 2:
        return clauses
    first, *rest = clauses
    if has(attaching.GOING_BY, first.text):  # a period of the next clause is about that date
        return [replace(rest[0], text=first.text + comma_for(first.text) + rest[0].text), *rest[1:]]
    subject = subject_of(first.text, context)
    signs = [first.is_heading, has(attaching.PREAMBLE, first.text), not subject.has(*NAMING_KINDS)]
    if sum(signs) > 1:
        return [replace(clause, is_aside=True) for clause in rest]
    only_tables = subject.tables and not subject.has(
        *set(NAMING_KINDS) - {"table"}, "not", "count", "most", "least", "number"
    )
    if (
        only_tables
        and rest[0].runs_on
        and not (first.chart or has(f"{asking.QUESTION_OR_VERB}|{purposes.ANALYSE}", first.text))
    ):
        return rest
    following = subject_of(rest[0].text, context)
    if (
        subject.has("not")
        and (following.has("not", "all") or not rest[0].runs_on)
        and not first.is_heading
        and not has(attaching.TOPIC, first.text)
    ):
        return clauses  # two lists of things that lack something
    scope = without(first.text, attaching.SETS_THE_SCENE, purposes.OVERVIEW)
    is_scene = first.is_heading or has(attaching.SETS_THE_SCENE, first.text) or _only_names_rows(first, subject)
    if not is_scene or kind_of(first.text, first.chart) != "query":
        return clauses
    chosen = [item.token.text for item in subject.items if item.kind in ("period", "value")]
    if (
        len(chosen) > 1
        and subject.has("apart", "versus")
        and not subject_of(rest[0].text, context).has("period", "value")
    ):
        return [replace(rest[0], text=first.text + comma_for(first.text) + rest[0].text), *rest[1:]]
    if has(attaching.FOR_EACH, first.text) and len(subject.items) <= 3 and subject.groups:
        return [replace(clause, text=f"{without(clause.text, pointing.ITS)} {first.text.lower()}") for clause in rest]
    if first.is_heading and subject.groups and not (subject.figures or subject.intent.filters or subject.ranks):
        figures = subject_of(rest[0].text, context)
        if figures.names_figure and not (figures.groups or figures.ranks):  # "for each shop: orders and sales"
            return [replace(rest[0], text=first.text + comma_for(first.text) + rest[0].text), *rest[1:]]
    if (
        first.is_heading
        and chosen
        and not subject.has("not", "column", "apart", "versus", "compare")
        and not conditions_in(scope, context)
    ):
        scope = " ".join(chosen)  # "a quick summary for last month"
    is_bare_phrase = (rest[0].runs_on or first.is_heading) and _only_names_rows(first, subject)
    if is_bare_phrase or (conditions_in(scope, context) and _names_no_other_figure(subject_of(scope, context))):
        stands_apart = is_bare_phrase and not first.is_heading
        return [c if c.is_aside and stands_apart else replace(c, conditions=[*c.conditions, scope]) for c in rest]
    if first.is_heading and not (subject.names_figure or subject.groups or subject.intent.filters or chosen):
        return rest
    return clauses


def with_their_periods(clauses: list[Clause], context: Context) -> list[Clause]:
    """ "June against May" asks nothing until the next clause says of what."""
    for place, (clause, following) in enumerate(pairwise(clauses)):
        subject = subject_of(clause.text, context)
        is_bare = not (subject.names_figure or subject.has("column", "table", "value"))
        is_bare = is_bare and not has(asking.ASKS_ITS_SIZE, clause.text)
        if is_bare and [item.kind for item in subject.items].count("period") == 2 and not place:
            return [replace(following, text=clause.text + comma_for(clause.text) + following.text), *clauses[2:]]
    return clauses


def _only_names_rows(clause: Clause, subject: Subject) -> bool:
    """As "vans over five years old" does: it has no verb, and asks nothing."""
    asks = (
        has(f"{asking.ASKS}|{asking.LISTS}", clause.text)
        or clause.is_wanted
        or clause.chart
        or subject.has("any", "count")
    )
    chooses = subject.intent.filters or subject.has("compare") or has(attaching.WITHIN_IT, clause.text)
    ends_in_rows = [item.kind for item in subject.items[-2:]] == ["of", "table"] or has(
        attaching.ONLY_ROWS, clause.text
    )
    ends_in_rows = ends_in_rows and not subject.has("by", "aggregate")
    chooses = chooses or (has(attaching.ONLY_ROWS, clause.text) and subject.has("after", "table"))
    return (
        not asks
        and bool(chooses)
        and (ends_in_rows or not subject.intent.measures)
        and not subject.has("most", "least")
    )


def _names_no_other_figure(subject: Subject) -> bool:
    """The age of "patients aged over 65" only chooses rows."""
    chooses = bool(subject.figures) and set(subject.figures) <= set(find(subject.intent.filters, Ref))
    return not subject.names_figure or (chooses and not subject.intent.measures)
