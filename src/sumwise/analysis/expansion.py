"""Rewrites clauses that only the data can tell apart, so that each is one question that says what it is about."""

from dataclasses import replace

from sumwise.analysis import words
from sumwise.analysis.clauses import Clause, comma_for
from sumwise.analysis.context import Context
from sumwise.analysis.rankings import with_rankings
from sumwise.analysis.subjects import Subject, conditions_in, read_subject
from sumwise.analysis.tasks import Task, kind_of
from sumwise.analysis.words import has, pattern, without
from sumwise.messages import language_of, text

_MODIFIER_KINDS = ("change", "lag", "share", "running")
_NAMING_KINDS = ("column", "table", "value", "period", "metric", "term")


def expanded(clauses: list[Clause], context: Context) -> list[Clause]:
    done: list[Clause] = []
    parts = [part for whole in _after_the_opening(clauses, context) for part in _doubled(whole, context)]
    for clause in parts:
        if drawn := _only_draws(clause, done, context):
            drawn.chart = f"{drawn.chart} {clause.chart}".strip()
        elif done and (addition := _addition(clause, done[-1], context)):
            before = done.pop()
            joined = before.text + comma_for(clause.text) + addition
            done.append(replace(before, text=joined, chart=f"{before.chart} {clause.chart}".strip()))
        else:
            done += with_rankings(clause, done, context)
    return done


def _subject(clause: str, context: Context) -> Subject:
    return read_subject(Task(clause).about, context)


def _after_the_opening(clauses: list[Clause], context: Context) -> list[Clause]:
    """ "I need two things" asks nothing, and "look at the returns" only says what the rest is about."""
    if len(clauses) < 2:
        return clauses
    first, *rest = clauses
    subject = _subject(first.text, context)
    if (first.is_heading or has(words.PREAMBLE, first.text)) and not subject.has(*_NAMING_KINDS):
        return [replace(clause, chart=clause.chart or first.chart) for clause in rest]
    scope = without(first.text, words.SETS_THE_SCENE, words.OVERVIEW)
    is_scene = first.is_heading or has(words.SETS_THE_SCENE, first.text)
    if not is_scene or kind_of(first.text, first.chart) != "query":
        return clauses
    if conditions_in(scope, context) and not _subject(scope, context).names_figure:
        return [replace(clause, conditions=[*clause.conditions, scope]) for clause in rest]
    if first.is_heading and not (subject.names_figure or subject.groups or subject.intent.filters):
        return rest
    return clauses


def _doubled(clause: Clause, context: Context) -> list[Clause]:
    """ "The best and the worst month" is two questions, and so is "sales by region and by channel"."""
    said = clause.text
    if kind_of(said, clause.chart) != "query":
        return [clause]
    for source in words.TWO_IN_ONE:
        if match := pattern(source).search(said):
            before, after = said[: match.start()], said[match.end() :]
            lead = match.groupdict().get("lead") or ""
            halves = [replace(clause, text=before + lead + match[part] + after) for part in ("first", "second")]
            first, second = (_subject(half.text, context) for half in halves)
            if first.groups and second.groups and first.intent != second.intent and first.ranks == second.ranks:
                # Without a ranking, each half must be a breakdown by its own column alone.
                is_own = first.ranks or not set(first.groups) & set(second.groups)
                if is_own and not (first.ranks and first.has("by") and not has(words.NOUN_AFTER_RANK, after)):
                    return [halves[0], *_doubled(halves[1], context)]
    return [clause]


def _only_draws(clause: Clause, earlier: list[Clause], context: Context) -> Clause | None:
    """The question that "with a bar chart for the regions" is about."""
    if not clause.chart or not earlier or kind_of(clause.text, clause.chart) != "query":
        return None
    subject = _subject(clause.text, context)
    if subject.names_figure or subject.intent.filters or subject.has("most", "least") or not subject.groups:
        return None
    if has(words.POINTS_BACK, clause.text):
        return None
    return next((c for c in reversed(earlier) if set(subject.groups) <= set(_subject(c.text, context).groups)), None)


def _addition(clause: Clause, before: Clause, context: Context) -> str:
    """The words of a clause that only adds to the question before it."""
    if _asks_its_cause(clause, before, context):
        return clause.text
    if {kind_of(clause.text, ""), kind_of(before.text, "")} != {"query"}:
        return ""
    if match := pattern(words.COMPARES_WITH).match(clause.text):
        other = match["other"] or match["other2"]
        subject = _subject(other, context)
        if subject.has("period", "lag", "value") and not (subject.names_figure or subject.groups):
            said = text("analysis.compared_with", language_of(clause.text), other=other)
            return said if _subject(before.text, context).intent.filters else ""
    subject = _subject(clause.text, context)
    if has(words.CHANGE_SINCE, clause.text) and subject.has("change") and not (subject.figures or subject.groups):
        return pattern(words.PERIOD_BEFORE).sub(text("analysis.on_last_period", "zh"), clause.text)
    if has(words.POINTS_BACK, clause.text) or subject.figures or subject.has(*_NAMING_KINDS, "most", "least"):
        return ""
    is_modifier = subject.has(*_MODIFIER_KINDS) or has(words.OF_BOTH, clause.text)
    is_part_of_whole = subject.has("share") and not _subject(before.text, context).groups
    return without(clause.text, words.OF_BOTH) if is_modifier and not is_part_of_whole else ""


def _asks_its_cause(clause: Clause, before: Clause, context: Context) -> bool:
    """As "which shops were responsible" does, after "sales fell in June"."""
    if not has(words.CHANGE, before.text) or has(words.CHANGE, clause.text) or not has(words.CAUSE, clause.text):
        return False
    return not _subject(without(clause.text, words.CAUSE), context).figures
