"""Tells by the data whether two phrases that a comma or an "and" joins are one question or two."""

from sumwise.analysis.context import Context
from sumwise.analysis.references import find_reference
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.tasks import Task, kind_of
from sumwise.analysis.words import (
    asking,
    attaching,
    comparing,
    drawing,
    has,
    outlying,
    pointing,
    purposes,
    splitting,
    without,
)
from sumwise.query.intent import During, Has, Ref, find

_MODIFIERS = ("change", "lag", "share", "running")


def are_apart(first: str, joint: str, second: str, context: Context) -> bool:
    """ "Sales and profit by region" is one question. "Sales by region and the largest order" is two."""
    is_drawn = has(drawing.CHART_WISH, first)
    first, second = (without(part, drawing.CHART_WISH, drawing.DRAWING_VERB) for part in (first, second))
    if not first or not second or has(splitting.ENDS_IN_SUPERLATIVE, first) or has(attaching.REFINES, second):
        return False
    is_loose = has(splitting.LOOSE_JOINT, joint)
    kind = kind_of(first, "")
    if kind == "outliers" and has(outlying.OUTLIER_METHOD, second):
        return False
    left, right = (read_subject(Task(part).about, context) for part in (first, second))
    if (
        kind == "correlation"
        and len(left.figures) != 1
        and (right.ranks or (right.has("aggregate") and right.has("by")))
    ):
        return True
    if kind not in ("query", "distribution", "outliers") and not is_loose:
        return False
    if is_drawn and is_loose and left.groups and left.figures and right.figures and right.has("aggregate"):
        return True  # the wish for a chart has closed the first
    is_a_side = len(read_subject(without(second, purposes.PIVOT), context).groups) == 1 and len(left.groups) == 1
    if kind_of(second, "") == "pivot" and is_a_side and not (is_loose or right.figures):
        return False
    if is_loose and not find_reference(second, context) and _are_a_list_and_more(left, right, joint + second):
        return True
    if right.has("aggregate") and right.figures and not left.figures:
        is_of_them = has(pointing.ON_THEM, second) and not left.intent.measures
        if is_of_them or (is_loose and bool(left.groups and left.tables and right.groups)):
            return True
    if not (left.names_figure or left.ranks):
        return False
    if _are_one_list(left, right, is_loose):
        return False
    lists_keys = not right.intent.measures and any(item.role == "identifier" for item in right.items[-1:])
    if is_loose and _is_a_breakdown(left) and lists_keys and right.intent.filters:
        return True
    is_bound = right.has("compare") and right.has("number") and not right.has("column", "table", "value", "period")
    if left.intent.groups and is_bound and has(pointing.POINTS_BACK, second):
        return True
    is_next_step = (has(splitting.JOINER, joint) or bool(is_loose and left.groups and right.figures)) and has(
        asking.OPENS_REQUEST, second
    )
    if left.intent.measures and (is_next_step or has(pointing.IN_THAT_SCOPE, second)):
        return True
    if kind_of(second, "") != "query":
        return is_loose or left.ranks or bool(left.groups and left.figures)
    if has(splitting.GRAND_TOTAL, second) and (left.groups or left.ranks) and not right.groups:
        return True
    if not (right.names_figure or right.ranks or (right.has("aggregate") and (right.groups or kind != "query"))):
        return bool(right.groups) and (right.has("every", "breakdown") or has(splitting.ANOTHER_VIEW, joint + second))
    if kind != "query":
        return is_loose or bool(right.groups) or right.has("aggregate", "count") or right.ranks
    if is_loose and right.intent.table != left.intent.table:
        return True
    if right.ranks:
        return is_loose or bool(left.intent.groups or left.ranks or left.intent.filters) or _same_figure(left, right)
    # What is said of a figure comes before it in Chinese, and so is never shared with the phrase before.
    if not joint.isascii() or context.run.language == "zh":
        if not is_loose and len(left.items) == 1 and right.items[0].is_number_column:
            return False
        return right.has("value") or (bool(right.intent.groups or right.intent.filters) and not right.has(*_MODIFIERS))
    return _apart_in_english(left, right)


def _lists_those_without(subject: Subject) -> bool:
    return not subject.intent.measures and any(each.negated for each in find(subject.intent.filters, Has))


def _are_a_list_and_more(left: Subject, right: Subject, said: str) -> bool:
    """ "Clients with no jobs, and cleaners with no jobs" are two lists, and a breakdown is no part of either."""
    if not _lists_those_without(left):
        return _lists_those_without(right) and _is_a_breakdown(left) and has(splitting.JOINER, said)
    is_marked = has(splitting.ANOTHER_LIST, said) and (
        right.has("not") or bool(right.intent.filters) or has(comparing.MISMATCH, said)
    )
    is_of_others = _lists_those_without(right) and right.intent.table != left.intent.table
    return is_marked or is_of_others or _is_a_breakdown(right)


def _is_a_breakdown(subject: Subject) -> bool:
    return bool(subject.intent.groups and subject.intent.measures) and subject.names_figure


def _are_one_list(left: Subject, right: Subject, is_loose: bool) -> bool:
    """As "the North" and "South orders" are, and "in 2024" and "2025 side by side"."""
    ends = [*left.items[-1:], *right.items[:1]]
    is_listed = len(ends) == 2 and all(item.kind == "value" for item in ends) and ends[0].ref == ends[1].ref
    if len(ends) == 2 and all(item.kind == "period" for item in ends):
        return not right.figures and not right.has("count")
    return is_listed and not (right.intent.measures and (is_loose or right.figures))


def _apart_in_english(left: Subject, right: Subject) -> bool:
    """What follows the second figure holds for the first too, unless the first has the like of its own."""
    ours, theirs = left.intent, right.intent
    if right.has(*_MODIFIERS) and not theirs.groups:
        return False
    if theirs.groups:
        # The year of "2025 sales and profit by region" stands before both figures.
        is_shared = left.items[-1].is_number_column and all(isinstance(c, During) for c in ours.filters)
        is_qualified = (
            ours.groups
            or (ours.filters and not (is_shared and not theirs.filters))
            or left.ranks
            or left.has("overall")
        )
        return bool(is_qualified) or _same_figure(left, right)
    chooses_rows = any(not any(find(condition, During)) for condition in theirs.filters)
    overlaps = set(find(ours.filters, Ref)) & set(find(theirs.filters, Ref))
    return bool(overlaps or (chooses_rows and (ours.groups or ours.filters or _same_figure(left, right))))


def _same_figure(left: Subject, right: Subject) -> bool:
    return left.names_figure and right.names_figure and left.intent.measures == right.intent.measures
