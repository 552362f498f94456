"""Tells whether a clause only adds to the question before it: a share, a comparison, a method or a cause."""

from dataclasses import replace

from sumwise.analysis.clauses import Clause
from sumwise.analysis.context import Context
from sumwise.analysis.remarks import only_names_what_is_shown
from sumwise.analysis.subjects import NAMING_KINDS, read_subject
from sumwise.analysis.tasks import Task, kind_of, subject_of
from sumwise.analysis.words import (
    asking,
    attaching,
    changing,
    has,
    outlying,
    pattern,
    pointing,
    purposes,
    relating,
    tabling,
    without,
)
from sumwise.messages import language_of, text
from sumwise.query.intent import Bucket, find

_MODIFIER_KINDS = ("change", "lag", "share", "running", "difference")


def addition_to(clause: Clause, before: Clause, context: Context) -> str | None:
    """What a clause adds to the question before it. None if it is a question of its own."""
    if not set(clause.conditions) <= set(before.conditions) or has(changing.NET_CHANGE, clause.text):
        return None
    if asks_its_cause(clause, before, context):
        return clause.text
    only_pivots = has(purposes.PIVOT, clause.text) and not without(
        clause.text, purposes.PIVOT, attaching.AS_A, asking.FILLER
    )
    if has(changing.BY_WHAT_RATE, clause.text) and has(changing.CHANGE, before.text):
        return clause.text
    if only_pivots or _only_splits_a_cause(clause, before, context):
        return clause.text
    if _only_says_how(clause, before, context):
        is_new = has(f"{outlying.OUTLIER_METHOD}|{relating.SPEARMAN}", clause.text)
        return clause.text if is_new else ""
    if only_names_what_is_shown(clause, before, context):
        return ""
    if (
        kind_of(before.text, "") == "pivot"
        and len(subject_of(without(before.text, purposes.PIVOT), context).groups) < 2
    ):
        sides = subject_of(clause.text, context)
        is_a_side = sides.groups and not (sides.figures or sides.has("most", "least", "which", "who"))
        return text("analysis.by_column", "en", about="", column=clause.text).strip() if is_a_side else None
    if kind_of(before.text, "") == "pivot" and not subject_of(without(before.text, purposes.PIVOT), context).figures:
        cells = subject_of(clause.text, context)
        is_open = (
            has(tabling.AS_CELLS, clause.text)
            or not subject_of(without(before.text, purposes.PIVOT), context).names_figure
        )
        if (
            is_open
            and cells.names_figure
            and not (cells.groups or cells.intent.filters or cells.has("most", "least", "overall"))
        ):
            return clause.text
    if {kind_of(clause.text, ""), kind_of(before.text, "")} != {"query"}:
        return None
    earlier = subject_of(before.text, context)
    if has(changing.PREVIOUS_PERIOD, clause.text) and (earlier.ranks or any(find(earlier.groups, Bucket))):
        return None
    if match := pattern(attaching.COMPARES_WITH).match(clause.text):
        other = match["other"] or match["other2"]
        subject = subject_of(other, context)
        if subject.has("period", "lag", "value") and not (subject.names_figure or subject.groups):
            said = text("analysis.compared_with", language_of(clause.text), other=other)
            return said if subject_of(before.text, context).intent.filters else None
    subject = subject_of(clause.text, context)
    if earlier.has("most", "least") and subject.has("grain", "every"):
        return None
    if asks_for_a_change(clause, context):
        return pattern(attaching.PERIOD_BEFORE).sub(text("analysis.on_last_period", "zh"), clause.text)
    if earlier.groups and not earlier.ranks and has(pointing.OF_THE_WHOLE, clause.text):
        clause = replace(clause, text=without(clause.text, pointing.THEIR_OWN))
    if has(pointing.POINTS_BACK, clause.text) or subject.figures or subject.has(*NAMING_KINDS, "most", "least"):
        return None
    is_modifier = subject.has(*_MODIFIER_KINDS) or has(attaching.OF_BOTH, clause.text)
    is_part_of_whole = subject.has("share") and not subject_of(before.text, context).groups
    return without(clause.text, attaching.OF_BOTH) if is_modifier and not is_part_of_whole else None


def asks_for_a_change(clause: Clause, context: Context) -> bool:
    subject = subject_of(clause.text, context)
    asks = has(attaching.CHANGE_SINCE, pattern(asking.OPENING_VERBS).sub("", clause.text, count=1))
    return asks and subject.has("change") and not (subject.figures or subject.groups)


def _only_says_how(clause: Clause, before: Clause, context: Context) -> bool:
    """As "give the correlation" does after a scatter chart, and "list them" after outliers."""
    kind, earlier = kind_of(clause.text, clause.chart), kind_of(before.text, before.chart)
    about = Task(clause.text, kind).about
    subject = read_subject(without(about, pointing.POINTS_BACK) if without(about, asking.FILLER) else "", context)
    if earlier == "outliers" and not without(clause.text, outlying.OUTLIER_METHOD, asking.FILLER):
        return True
    if earlier == "outliers" and kind in ("query", "statistic") and not subject.unexplained:
        lists = has(asking.LISTS, clause.text) and (has(pointing.POINTS_BACK, clause.text) or not subject.tables)
        is_plain = not (subject.names_figure or subject.has("column", "value", "period", "most", "least", "not"))
        is_plain = is_plain and set(subject.tables) <= {
            read_subject(Task(before.text, earlier).about, context).intent.table
        }
        return is_plain and (lists or has(outlying.OUTLIER_METHOD, clause.text))
    same_figures = not subject.figures or set(subject.figures) == set(subject_of(before.text, context).figures)
    asks_more = (
        subject.groups or subject.intent.filters or subject.has("value", "period", "most", "least", "unknown", "absent")
    )
    narrows = has(pointing.ALONE, clause.text) and subject.has("table")
    return kind == earlier != "query" and same_figures and not (asks_more or narrows)


def _only_splits_a_cause(clause: Clause, before: Clause, context: Context) -> bool:
    """As "break it down by shop" does, after "why did sales fall"."""
    if kind_of(before.text, "") != "cause" or read_subject(Task(before.text, "cause").about, context).groups:
        return False
    subject = subject_of(clause.text, context)
    asks_more = subject.figures or subject.intent.filters or subject.has("most", "least")
    is_of_the_change = has(pointing.BREAKS_DOWN, clause.text) or not has(pointing.POINTS_BACK, clause.text)
    return bool(subject.groups) and not asks_more and is_of_the_change and not subject.has("count")


def asks_its_cause(clause: Clause, before: Clause, context: Context) -> bool:
    """As "which shops were responsible" does, after "sales fell in June"."""
    if (
        not has(changing.CHANGE, before.text)
        or has(changing.CHANGE, clause.text)
        or not has(changing.CAUSE, clause.text)
    ):
        return False
    return not subject_of(without(clause.text, changing.CAUSE), context).figures
