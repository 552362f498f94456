"""Rewrites clauses that only the data can tell apart, so that each is one question that says what it is about."""

from dataclasses import replace
from itertools import pairwise

from sumwise.analysis.clauses import Clause, comma_for
from sumwise.analysis.context import Context
from sumwise.analysis.correlations import as_correlation, each_pair, with_another_figure
from sumwise.analysis.fragments import joined_up
from sumwise.analysis.rankings import with_rankings
from sumwise.analysis.remarks import names_what_was_found, only_names_what_is_shown
from sumwise.analysis.subjects import Subject, conditions_in, read_subject
from sumwise.analysis.tasks import Task, kind_of
from sumwise.analysis.words import (
    asking,
    attaching,
    changing,
    comparing,
    has,
    ordering,
    outlying,
    pattern,
    pointing,
    purposes,
    relating,
    splitting,
    without,
)
from sumwise.messages import language_of, text
from sumwise.query.intent import Bucket, Ref, find

_MODIFIER_KINDS = ("change", "lag", "share", "running", "difference")
_REPEATABLE = ("correlation", "statistic", "describe", "distribution", "pivot")
_NAMING_KINDS = ("column", "table", "value", "period", "metric", "term")


def expanded(clauses: list[Clause], context: Context) -> list[Clause]:
    done: list[Clause] = []
    clauses = [as_correlation(clause, context) for clause in _with_their_periods(clauses, context)]
    clauses = [part for clause in joined_up(clauses, context) for part in each_pair(clause, context)]
    clauses = [part for clause in clauses for part in (clause, *_marked(clause, context))]
    parts = [part for whole in _after_the_opening(clauses, context) for part in _doubled(whole, context)]
    for clause in parts:
        clause = _about_the_whole(
            _about_the_outliers(_in_that_period(clause, done, context), done, context), done, context
        )
        clause = _on_other_rows(with_another_figure(clause, done, context), done, context)
        if names_what_was_found(clause, done, context):
            done[-1].chart = f"{done[-1].chart} {clause.chart}".strip()
        elif drawn := _only_draws(clause, done, context):
            drawn.chart = f"{drawn.chart} {clause.chart}".strip()
        elif done and (addition := _addition(clause, done[-1], context)) is not None:
            # The size of a change is a finding of its own, which its causes do not give.
            is_kept = has(asking.ASKS_ITS_SIZE, done[-1].text) and _asks_its_cause(clause, done[-1], context)
            is_kept = is_kept and kind_of(done[-1].text, "") == "query"
            before = done[-1] if is_kept else done.pop()
            joined = comma_for(clause.text).join(filter(None, [before.text, addition]))
            done.append(replace(before, text=joined, chart=f"{before.chart} {clause.chart}".strip()))
        else:
            done += with_rankings(clause, done, context)
    return done


def _subject(clause: str, context: Context) -> Subject:
    return read_subject(Task(clause).about, context)


def _with_their_periods(clauses: list[Clause], context: Context) -> list[Clause]:
    """ "June against May" asks nothing until the next clause says of what."""
    for place, (clause, following) in enumerate(pairwise(clauses)):
        subject = _subject(clause.text, context)
        is_bare = not (subject.names_figure or subject.has("column", "table", "value"))
        is_bare = is_bare and not has(asking.ASKS_ITS_SIZE, clause.text)
        if is_bare and [item.kind for item in subject.items].count("period") == 2 and not place:
            return [replace(following, text=clause.text + comma_for(clause.text) + following.text), *clauses[2:]]
    return clauses


def _marked(clause: Clause, context: Context) -> list[Clause]:
    """The periods that are marked on a single line are named in words too."""
    groups = _subject(clause.text, context).groups if clause.marked else []
    is_one_line = len(groups) == 1 and isinstance(groups[0], Bucket)
    return [Clause(said, clause.conditions, cleaning=clause.cleaning) for said in clause.marked if is_one_line]


def _on_other_rows(clause: Clause, earlier: list[Clause], context: Context) -> Clause:
    """After a correlation, "then for the returns alone" asks for it again."""
    if earlier and clause.conditions and (match := pattern(attaching.COMPARES_WITH).match(clause.text)):
        other = match["other"] or match["other2"]
        kept = [said for said in clause.conditions if not _chosen_by(said, context) & _chosen_by(other, context)]
        if kept != clause.conditions:  # "only the North: its sales, and compare with the South"
            same = text("analysis.the_same_for", language_of(clause.text), other=other)
            return replace(clause, text=same, conditions=kept)
    if not earlier or (kind := kind_of(earlier[-1].text, "")) not in _REPEATABLE:
        return clause
    if kind_of(clause.text, clause.chart) != "query":
        subject = read_subject(Task(clause.text, kind).about, context)
        is_split = (
            kind_of(clause.text, clause.chart) == kind == "correlation"
            and (subject.groups or subject.has("value", "period"))
            and without(Task(clause.text, kind).about, asking.FILLER)
            and not subject.figures
        )
        return replace(clause, text=earlier[-1].text + comma_for(clause.text) + clause.text) if is_split else clause
    split = _subject(clause.text, context)
    if (
        kind == "correlation"
        and split.groups
        and not (split.figures or split.has("count", "most", "least", "aggregate", "which"))
    ):
        return replace(clause, text=earlier[-1].text + comma_for(clause.text) + clause.text)
    scope = without(clause.text, pointing.ONLY_THE_FIGURE, pointing.THE_SAME, pointing.ALONE)
    if has(asking.LISTS, scope) or _subject(scope, context).names_figure or not conditions_in(scope, context):
        return clause
    return replace(clause, text=earlier[-1].text, conditions=[*clause.conditions, scope])


def _chosen_by(said: str, context: Context) -> set[Ref]:
    return {item.ref for item in read_subject(said, context).items if item.kind == "value"}


def _after_the_opening(clauses: list[Clause], context: Context) -> list[Clause]:
    """ "I need two things" asks nothing, and "look at the returns" only says what the rest is about."""
    if len(clauses) < 2:
        return clauses
    first, *rest = clauses
    subject = _subject(first.text, context)
    signs = [first.is_heading, has(attaching.PREAMBLE, first.text), not subject.has(*_NAMING_KINDS)]
    if sum(signs) > 1:
        return [replace(clause, is_aside=True) for clause in rest]
    only_tables = subject.tables and not subject.has(*set(_NAMING_KINDS) - {"table"}, "not", "count", "most", "least")
    if (
        only_tables
        and rest[0].runs_on
        and not (first.chart or has(f"{asking.QUESTION_OR_VERB}|{purposes.ANALYSE}", first.text))
    ):
        return rest
    scope = without(first.text, attaching.SETS_THE_SCENE, purposes.OVERVIEW)
    is_scene = first.is_heading or has(attaching.SETS_THE_SCENE, first.text) or _only_names_rows(first, subject)
    if not is_scene or kind_of(first.text, first.chart) != "query":
        return clauses
    chosen = [item.token.text for item in subject.items if item.kind in ("period", "value")]
    if (
        len(chosen) > 1
        and subject.has("apart", "versus")
        and not _subject(rest[0].text, context).has("period", "value")
    ):
        return [replace(rest[0], text=first.text + comma_for(first.text) + rest[0].text), *rest[1:]]
    if first.is_heading and subject.groups and not (subject.figures or subject.intent.filters or subject.ranks):
        figures = _subject(rest[0].text, context)
        if figures.names_figure and not (figures.groups or figures.ranks):  # "for each shop: orders and sales"
            return [replace(rest[0], text=first.text + comma_for(first.text) + rest[0].text), *rest[1:]]
    if (
        first.is_heading
        and chosen
        and not subject.has("not", "column", "apart", "versus")
        and not conditions_in(scope, context)
    ):
        scope = " ".join(chosen)  # "a quick summary for last month"
    is_bare_phrase = (rest[0].runs_on or first.is_heading) and _only_names_rows(first, subject)
    if is_bare_phrase or (conditions_in(scope, context) and _names_no_other_figure(_subject(scope, context))):
        return [replace(clause, conditions=[*clause.conditions, scope]) for clause in rest]
    if first.is_heading and not (subject.names_figure or subject.groups or subject.intent.filters or chosen):
        return rest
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
    return not asks and bool(chooses) and not subject.intent.measures and not subject.has("most", "least")


def _names_no_other_figure(subject: Subject) -> bool:
    """The age of "patients aged over 65" only chooses rows."""
    chooses = bool(subject.figures) and set(subject.figures) <= set(find(subject.intent.filters, Ref))
    return not subject.names_figure or (chooses and not subject.intent.measures)


def _doubled(clause: Clause, context: Context) -> list[Clause]:
    """ "The best and the worst month" is two questions, and so is "sales by region and by channel"."""
    said = clause.text
    if both := pattern(outlying.WITH_AND_WITHOUT).search(said):
        with_them = without(said[: both.start()], attaching.LEAVES_OUT) or said[both.end() + 1 :]
        return [
            replace(clause, text=said[: both.start()] + " " * said.isascii() + said[both.end() :]),
            replace(clause, text=with_them, is_aside=True),
        ]
    if kind_of(said, clause.chart) != "query" or (
        has(comparing.BEST_AND_WORST, said) and has(comparing.LEAD_OVER, said)
    ):
        return [clause]
    if (both := pattern(splitting.WHOLE_AND_PARTS).search(said)) and _subject(said[both.end() :], context).groups:
        ahead = said[: both.start()].rstrip(" ,，")
        parts = replace(clause, text=without(f"{ahead} {said[both.end() :]}"))
        if said.isascii():
            return [replace(clause, text=ahead, chart=""), parts] if without(ahead, asking.FILLER) else [parts]
        if shared := said[both.end() :].partition(ordering.OF)[2]:
            return [replace(clause, text=ahead + shared, chart=""), parts]
    for source in splitting.TWO_IN_ONE:
        if match := pattern(source).search(said):
            before, after = said[: match.start()], said[match.end() :]
            lead = match.groupdict().get("lead") or ""
            halves = [replace(clause, text=before + lead + match[part] + after) for part in ("first", "second")]
            first, second = (_subject(half.text, context) for half in halves)
            if first.groups and second.groups and first.intent != second.intent and first.ranks == second.ranks:
                # Without a ranking, each half must be a breakdown by its own column alone.
                is_own = first.ranks or not set(first.groups) & set(second.groups)
                if is_own and not (first.ranks and first.has("by") and not has(splitting.NOUN_AFTER_RANK, after)):
                    return [halves[0], *_doubled(halves[1], context)]
    return [clause]


def _about_the_outliers(clause: Clause, earlier: list[Clause], context: Context) -> Clause:
    """Once outliers have been found, "the outliers" is a pointer like any other."""
    found = next((each for each in earlier if kind_of(each.text, "") == "outliers"), None)
    if found is None:
        return clause
    said, language = clause.text, language_of(clause.text)
    sought = _subject(without(found.text, outlying.OUTLIERS, outlying.OUTLIER_METHOD), context).figures
    asked = _subject(without(said, outlying.THE_OUTLIERS), context)
    is_new = asked.figures != sought and not asked.has("aggregate", "by", "not", "count") and asked.figures
    if has(outlying.THE_OUTLIERS, said) and not is_new and not has(outlying.OUTLIER_METHOD, said):
        said = pattern(outlying.THE_OUTLIERS).sub(text("analysis.them", language), said, count=1)
    elif has(pointing.THE_REST, said) and not has(f"{outlying.ALL_BUT}|{comparing.WITH_THE_REST}", said):
        said = text("analysis.without_them", language, question=without(said, pointing.THE_REST))
    elif not has(pointing.POINTS_BACK, said) and (left_out := pattern(outlying.ALL_BUT).search(said)):
        said = said[: left_out.end()] + text("analysis.them", language) + said[left_out.end() :]
    for source, plain in outlying.PLAIN_ALL_BUT:
        said = pattern(source).sub(plain, said)
    return replace(clause, text=said)


def _in_that_period(clause: Clause, earlier: list[Clause], context: Context) -> Clause:
    """ "That year" is the one that was named, unless a question has ranked years."""
    pointer = pattern(pointing.THAT_PERIOD).search(clause.text)
    grain = next(
        (grain for grain, source in changing.NAMES_OF_GRAINS.items() if pointer and has(source, pointer[0])), ""
    )
    for subject in (_subject(each.question, context) for each in reversed(earlier) if grain):
        if any(isinstance(group, Bucket) and group.grain == grain for group in subject.groups):
            break
        named = [item for item in subject.items if item.kind == "period"]
        if pointer and len(named) == 1 and named[0].sense.data.grain == grain:
            said = f"{clause.text[: pointer.start()]} {named[0].token.text} {clause.text[pointer.end() :]}"
            return replace(clause, text=without(said))
    return clause


def _asks_for_a_change(clause: Clause, context: Context) -> bool:
    subject = _subject(clause.text, context)
    asks = has(attaching.CHANGE_SINCE, pattern(asking.OPENING_VERBS).sub("", clause.text, count=1))
    return asks and subject.has("change") and not (subject.figures or subject.groups)


def _about_the_whole(clause: Clause, earlier: list[Clause], context: Context) -> Clause:
    """After this year's months, "the growth over last year" is that of this year's total."""
    if not earlier or not _asks_for_a_change(clause, context) or not _subject(clause.text, context).has("period"):
        return clause
    before = _subject(earlier[-1].text, context)
    if not any(find(before.intent.groups, Bucket)) or [item.kind for item in before.items].count("period") != 1:
        return clause
    said = [item.token.text for item in before.items if item.kind in ("period", "value")]
    figure = before.wording(before.intent, context).measure(before.measure)
    return replace(clause, text=without(" ".join([*said, figure]) + comma_for(clause.text) + clause.text))


def _only_draws(clause: Clause, earlier: list[Clause], context: Context) -> Clause | None:
    """The question that "with a bar chart for the regions" is about."""
    if not clause.chart or not earlier or kind_of(clause.text, clause.chart) != "query":
        return None
    subject = _subject(clause.text, context)
    if subject.names_figure or subject.intent.filters or subject.has("most", "least") or not subject.groups:
        return None
    if has(pointing.POINTS_BACK, clause.text):
        return None
    return next((c for c in reversed(earlier) if set(subject.groups) <= set(_subject(c.text, context).groups)), None)


def _addition(clause: Clause, before: Clause, context: Context) -> str | None:
    """What a clause adds to the question before it. None if it is a question of its own."""
    if not set(clause.conditions) <= set(before.conditions) or has(changing.NET_CHANGE, clause.text):
        return None
    if _asks_its_cause(clause, before, context):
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
    if kind_of(before.text, "") == "pivot" and len(_subject(without(before.text, purposes.PIVOT), context).groups) < 2:
        sides = _subject(clause.text, context)
        is_a_side = sides.groups and not (sides.figures or sides.has("most", "least", "which", "who"))
        return text("analysis.by_column", "en", about="", column=clause.text).strip() if is_a_side else None
    if kind_of(before.text, "") == "pivot" and not _subject(without(before.text, purposes.PIVOT), context).names_figure:
        cells = _subject(clause.text, context)
        if cells.names_figure and not (cells.groups or cells.intent.filters or cells.has("most", "least", "overall")):
            return clause.text
    if {kind_of(clause.text, ""), kind_of(before.text, "")} != {"query"}:
        return None
    earlier = _subject(before.text, context)
    if has(changing.PREVIOUS_PERIOD, clause.text) and (earlier.ranks or any(find(earlier.groups, Bucket))):
        return None
    if match := pattern(attaching.COMPARES_WITH).match(clause.text):
        other = match["other"] or match["other2"]
        subject = _subject(other, context)
        if subject.has("period", "lag", "value") and not (subject.names_figure or subject.groups):
            said = text("analysis.compared_with", language_of(clause.text), other=other)
            return said if _subject(before.text, context).intent.filters else None
    subject = _subject(clause.text, context)
    if earlier.has("most", "least") and subject.has("grain", "every"):
        return None
    if _asks_for_a_change(clause, context):
        return pattern(attaching.PERIOD_BEFORE).sub(text("analysis.on_last_period", "zh"), clause.text)
    if earlier.groups and not earlier.ranks and has(pointing.OF_THE_WHOLE, clause.text):
        clause = replace(clause, text=without(clause.text, pointing.THEIR_OWN))
    if has(pointing.POINTS_BACK, clause.text) or subject.figures or subject.has(*_NAMING_KINDS, "most", "least"):
        return None
    is_modifier = subject.has(*_MODIFIER_KINDS) or has(attaching.OF_BOTH, clause.text)
    is_part_of_whole = subject.has("share") and not _subject(before.text, context).groups
    return without(clause.text, attaching.OF_BOTH) if is_modifier and not is_part_of_whole else None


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
        return is_plain and (lists or has(outlying.OUTLIER_METHOD, clause.text))
    same_figures = not subject.figures or set(subject.figures) == set(_subject(before.text, context).figures)
    asks_more = (
        subject.groups or subject.intent.filters or subject.has("value", "period", "most", "least", "unknown", "absent")
    )
    narrows = has(pointing.ALONE, clause.text) and subject.has("table")
    return kind == earlier != "query" and same_figures and not (asks_more or narrows)


def _only_splits_a_cause(clause: Clause, before: Clause, context: Context) -> bool:
    """As "break it down by shop" does, after "why did sales fall"."""
    if kind_of(before.text, "") != "cause" or read_subject(Task(before.text, "cause").about, context).groups:
        return False
    subject = _subject(clause.text, context)
    asks_more = subject.figures or subject.intent.filters or subject.has("most", "least")
    return bool(subject.groups) and not asks_more and has(pointing.BREAKS_DOWN, clause.text)


def _asks_its_cause(clause: Clause, before: Clause, context: Context) -> bool:
    """As "which shops were responsible" does, after "sales fell in June"."""
    if (
        not has(changing.CHANGE, before.text)
        or has(changing.CHANGE, clause.text)
        or not has(changing.CAUSE, clause.text)
    ):
        return False
    return not _subject(without(clause.text, changing.CAUSE), context).figures
