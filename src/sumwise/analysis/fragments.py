"""Joins a clause that is no question by itself, such as "by month" or "how much each", to the one that it completes."""

import re
from collections.abc import Callable
from dataclasses import replace

from sumwise.analysis.clauses import Clause, comma_for
from sumwise.analysis.context import Context
from sumwise.analysis.correlations import with_its_hunch
from sumwise.analysis.references import leading_noun
from sumwise.analysis.subjects import NAMING_KINDS, Subject
from sumwise.analysis.tasks import kind_of, subject_of
from sumwise.analysis.words import asking, attaching, changing, has, ordering, pattern, pointing, without
from sumwise.messages import text
from sumwise.query.intent import Bucket

_NAMES = (*NAMING_KINDS, "grain", "every")
_OPERATIONS = ("most", "least", "count", "howmuch", "aggregate", "share", "change", "lag", "compare", "not", "running")


def joined_up(clauses: list[Clause], context: Context) -> list[Clause]:
    done = clauses[:1]
    for clause in clauses[1:]:
        before = done[-1]
        joins = (with_its_hunch, _only_its_functions) if before.is_heading else _JOINS
        joins = () if not set(clause.conditions) <= set(before.conditions) else joins
        said = next((said for join in joins if (said := join(before, clause, context))), None)
        if said:
            chart = f"{before.chart} {clause.chart}".strip()
            done[-1] = replace(
                before, text=said, is_heading=False, chart=chart, marked=[*before.marked, *clause.marked]
            )
        else:
            done.append(clause)
    return done


def _read(clause: Clause, context: Context) -> Subject:
    return subject_of(clause.text, context)


def _is_plain(clause: Clause) -> bool:
    return kind_of(clause.text, clause.chart) == "query"


def _only_a_chart(before: Clause, clause: Clause, context: Context) -> str | None:
    """As "a pie chart would be nice" is."""
    is_empty = not _read(clause, context).has(*_NAMES, *_OPERATIONS) and kind_of(clause.text, "") == "query"
    return before.text if clause.chart and is_empty else None


def _only_a_grouping(before: Clause, clause: Clause, context: Context) -> str | None:
    """After a comma, "by shop" and "online vs in store" split the question that they follow."""
    if not (clause.runs_on and _is_plain(clause) and _is_plain(before)):
        return None
    subject, earlier = _read(clause, context), _read(before, context)
    sides = [item for item in subject.items if item.kind == "value"]
    is_versus = len(sides) > 1 and len({item.ref for item in sides}) == 1
    if subject.figures or subject.has(*_OPERATIONS, "period", "metric") or has(pointing.POINTS_BACK, clause.text):
        return None
    if not (is_versus or (subject.groups and not sides)) or earlier.ranks:
        return None
    # "How much in all, broken down by shop" asks for both.
    if has(pointing.BREAKS_DOWN, clause.text) or has(f"{asking.ASKS_ITS_SIZE}|{asking.ASKS_WHICH}", before.text):
        return None
    times = [group for group in (*subject.groups, *earlier.groups) if isinstance(group, Bucket)]
    is_new_axis = not earlier.intent.groups or len(times) == 1
    return before.text + comma_for(before.text) + clause.text if is_new_axis else None


def _only_a_period(before: Clause, clause: Clause, context: Context) -> str | None:
    """As the months of "monthly sales, January to May, as a line" are."""
    subject, earlier = _read(clause, context), _read(before, context)
    is_bare = subject.has("period") and not subject.has(*set(_NAMES) - {"period"}, *_OPERATIONS, "again", "versus")
    is_undated = earlier.names_figure and not earlier.has("period") and _is_plain(before)
    return before.text + comma_for(before.text) + clause.text if clause.runs_on and is_bare and is_undated else None


def _only_a_figure(before: Clause, clause: Clause, context: Context) -> str | None:
    """ "Draw the net sales as a line" says what the breakdown before it is of."""
    if not (_is_plain(clause) and _is_plain(before) and (clause.chart or has(attaching.BY_A_FIGURE, clause.text))):
        return None
    subject, earlier = _read(clause, context), _read(before, context)
    named = [item for item in subject.items if item.kind in _NAMES]
    if (
        len({item.sense.ref for item in named}) != 1
        or not named[0].is_number_column
        or subject.has(*set(_OPERATIONS) - {"aggregate"})
    ):
        return None
    if not any(item.is_thing or item.kind in ("grain", "every") for item in earlier.items):
        return None
    stated = [item.ref for item in earlier.items if item.is_number_column and item.sense.literal]
    if stated:
        return before.text if stated == subject.figures[:1] else None
    guessed = [item.token.text for item in earlier.items if item.is_number_column and item.token.verbal]
    return (
        without(before.text, *map(re.escape, guessed))
        + comma_for(before.text)
        + (named[0].token.text if len(named) > 1 else without(clause.text, attaching.BY_A_FIGURE))
    )


def _only_its_size(before: Clause, clause: Clause, context: Context) -> str | None:
    """A ranking or a breakdown already shows how much each has."""
    earlier = _read(before, context)
    is_shown = earlier.intent.measures and earlier.intent.groups and earlier.names_figure
    return before.text if is_shown and _is_plain(before) and has(attaching.ONLY_ITS_SIZE, clause.text) else None


def _only_how_many_each(before: Clause, clause: Clause, context: Context) -> str | None:
    """哪些商品，各几单 asks for a count of each."""
    each, which = (
        pattern(attaching.HOW_MANY_EACH).match(clause.text),
        pattern(attaching.WHICH_OF_THEM).search(before.text),
    )
    if not (each and which and _is_plain(before)) or not leading_noun(before.text[which.end() :], context):
        return None
    if has(attaching.WHICH_IS_RANKED, before.text):
        return None
    grouped = text("analysis.by_column", "zh", column=before.text[which.end() :].removesuffix(ordering.OF), about="")
    return before.text[: which.start()] + grouped + each["count"]


def _only_its_functions(before: Clause, clause: Clause, context: Context) -> str | None:
    """After "fees by shop:", "total and average" are those of the fees."""
    subject, earlier = _read(clause, context), _read(before, context)
    said = [item for item in subject.items if item.kind not in ("and", "mark", "filler")]
    figures = [item for item in earlier.items if item.is_number_column]
    if len(figures) != 1 or not said or not all(item.kind in ("aggregate", "most", "least") for item in said):
        return None
    if len(said) < 2 or not earlier.groups or earlier.has("aggregate", "most", "least") or not before.text.isascii():
        return None
    figure = figures[0].token.text
    return before.text.replace(figure, " and ".join(f"{item.token.text} {figure}" for item in said), 1)


def _only_the_other_period(before: Clause, clause: Clause, context: Context) -> str | None:
    """ "Sales dipped in May" is completed by "by how much, compared with April"."""
    subject, earlier = _read(clause, context), _read(before, context)
    periods = [[item for item in each.items if item.kind == "period"] for each in (subject, earlier)]
    is_bare = not subject.has(*set(_NAMES) - {"period"}) and subject.has("versus", "than")
    if not is_bare or [*map(len, periods)] != [1, 1] or not has(changing.CHANGE, before.text):
        return None
    return before.text + comma_for(before.text) + clause.text


def _only_lists_them(before: Clause, clause: Clause, context: Context) -> str | None:
    """A question that chooses things lists them already, with any change by which it chose them."""
    earlier = _read(before, context).intent
    is_list = bool(earlier.tests or (earlier.filters and not earlier.measures)) and _is_plain(before)
    rest = without(clause.text, pointing.POINTS_BACK, changing.SIZE_OF_CHANGE, asking.FILLER, r"\bwith\b")
    return before.text if is_list and has(asking.LISTS, clause.text) and not rest else None


def _only_their_names(before: Clause, clause: Clause, context: Context) -> str | None:
    """Things are always shown by name."""
    subject, earlier = _read(clause, context), _read(before, context)
    named = [item for item in subject.items if item.kind in _NAMES]
    labels = {ref for table in earlier.tables for ref in earlier.catalog.label(table)[:1]}
    is_label = named and all(item.role == "name" and item.ref in labels for item in named)
    is_bare = is_label and not subject.has(*_OPERATIONS, "by") and _is_plain(clause) and _is_plain(before)
    return before.text if is_bare and has(asking.ASKS_WHICH, before.text) and not earlier.only_counts else None


# Each gives the words of the joined question, or None.
_JOINS: tuple[Callable[[Clause, Clause, Context], str | None], ...] = (
    _only_a_chart,
    _only_a_grouping,
    _only_a_period,
    _only_a_figure,
    _only_its_size,
    _only_how_many_each,
    _only_the_other_period,
    _only_lists_them,
    _only_their_names,
    with_its_hunch,
)
