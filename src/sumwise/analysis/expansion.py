"""Rewrites clauses that only the data can tell apart, so that each is one question that says what it is about."""

from dataclasses import replace

from sumwise.analysis.additions import addition_to, asks_for_a_change, asks_its_cause
from sumwise.analysis.clauses import Clause, comma_for
from sumwise.analysis.context import Context
from sumwise.analysis.correlations import as_correlation, as_scatter, each_pair, with_another_figure
from sumwise.analysis.fragments import joined_up
from sumwise.analysis.openings import after_the_opening, with_their_periods
from sumwise.analysis.rankings import with_rankings
from sumwise.analysis.remarks import names_what_was_found
from sumwise.analysis.subjects import conditions_in, read_subject
from sumwise.analysis.tasks import Task, kind_of, subject_of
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
    splitting,
    without,
)
from sumwise.messages import language_of, text
from sumwise.query.intent import Bucket, Ref, find
from sumwise.report.chart_words import named_chart

_REPEATABLE = ("correlation", "statistic", "describe", "distribution", "pivot")


def expanded(clauses: list[Clause], context: Context) -> list[Clause]:
    done: list[Clause] = []
    clauses = joined_up([as_scatter(clause, context) for clause in with_their_periods(clauses, context)], context)
    clauses = [part for clause in clauses for part in each_pair(as_correlation(clause, context), context)]
    clauses = [part for clause in clauses for part in (clause, *_marked(clause, context))]
    parts = [part for whole in after_the_opening(clauses, context) for part in _doubled(whole, context)]
    for clause in parts:
        clause = _about_the_whole(
            _about_the_outliers(_in_that_period(clause, done, context), done, context), done, context
        )
        if done and has(changing.CHANGE, done[-1].text) and not subject_of(clause.text, context).figures:
            clause = replace(
                clause,
                text=pattern(changing.HAD_MOST_EFFECT).sub(
                    text("analysis.caused_it", language_of(clause.text)), clause.text
                ),
            )
        clause = _by_the_same_figure(clause, done, context)
        clause = _about_the_same_things(clause, done, context)
        clause = _on_other_rows(with_another_figure(clause, done, context), done, context)
        if names_what_was_found(clause, done, context):
            done[-1].chart = f"{done[-1].chart} {clause.chart}".strip()
        elif drawn := _only_draws(clause, done, context):
            drawn.chart = f"{drawn.chart} {clause.chart}".strip()
        elif done and (addition := addition_to(clause, done[-1], context)) is not None:
            # The size of a change is a finding of its own, which its causes do not give.
            is_kept = has(f"{asking.ASKS_ITS_SIZE}|{changing.ITS_TOTAL}", done[-1].text) and asks_its_cause(
                clause, done[-1], context
            )
            is_kept = is_kept and kind_of(done[-1].text, "") == "query"
            before = done[-1] if is_kept else done.pop()
            joined = comma_for(clause.text).join(filter(None, [before.text, addition]))
            done.append(replace(before, text=joined, chart=f"{before.chart} {clause.chart}".strip()))
        else:
            done += with_rankings(clause, done, context)
    return done


def _marked(clause: Clause, context: Context) -> list[Clause]:
    """The periods that are marked on a single line are named in words too."""
    groups = subject_of(clause.text, context).groups if clause.marked else []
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
    split = subject_of(clause.text, context)
    if (
        kind == "correlation"
        and split.groups
        and not (split.figures or split.has("count", "most", "least", "aggregate", "which"))
    ):
        return replace(clause, text=earlier[-1].text + comma_for(clause.text) + clause.text)
    scope = without(clause.text, pointing.ONLY_THE_FIGURE, pointing.THE_SAME, pointing.ALONE)
    if has(asking.LISTS, scope) or subject_of(scope, context).names_figure or not conditions_in(scope, context):
        return clause
    return replace(clause, text=earlier[-1].text, conditions=[*clause.conditions, scope])


def _about_the_same_things(clause: Clause, earlier: list[Clause], context: Context) -> Clause:
    """After "the cows with no treatment", "the ones with no test" are cows too, and not those cows."""
    ones = pattern(pointing.THE_ONES_WITHOUT).search(clause.text)
    before = subject_of(earlier[-1].text, context) if earlier and ones else None
    if not (ones and before and before.tables and before.has("not")):
        return clause
    return replace(clause, text=f"list the {before.tables[0]}{clause.text[ones.end() :]}", is_aside=True)


def _by_the_same_figure(clause: Clause, earlier: list[Clause], context: Context) -> Clause:
    """After the hours of each month, the busiest month is that with the most hours, and not with the most rows."""
    before = subject_of(earlier[-1].text, context) if earlier and has(ordering.BUSIEST, clause.text) else None
    if not (before and before.figures and any(find(before.intent.groups, Bucket))):
        return clause
    said = pattern(ordering.BUSIEST).sub(lambda end: "best" if end[0].lower() == "busiest" else "worst", clause.text)
    return replace(clause, text=said)


def _chosen_by(said: str, context: Context) -> set[Ref]:
    return {item.ref for item in read_subject(said, context).items if item.kind == "value"}


def _doubled(clause: Clause, context: Context) -> list[Clause]:
    """ "The best and the worst month" is two questions, and so is "sales by region and by channel"."""
    said = clause.text
    if kind_of(said, "") == "statistic" and named_chart(clause.chart) == "histogram":
        return [replace(clause, chart=""), replace(clause, text=Task(said, "statistic").about)]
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
    if (both := pattern(splitting.WHOLE_AND_PARTS).search(said)) and subject_of(said[both.end() :], context).groups:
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
            first, second = (subject_of(half.text, context) for half in halves)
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
    sought = subject_of(without(found.text, outlying.OUTLIERS, outlying.OUTLIER_METHOD), context).figures
    asked = subject_of(without(said, outlying.THE_OUTLIERS), context)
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
    for subject in (subject_of(each.question, context) for each in reversed(earlier) if grain):
        if any(isinstance(group, Bucket) and group.grain == grain for group in subject.groups):
            break
        named = [item for item in subject.items if item.kind == "period"]
        if pointer and len(named) == 1 and named[0].sense.data.grain == grain:
            said = f"{clause.text[: pointer.start()]} {named[0].token.text} {clause.text[pointer.end() :]}"
            return replace(clause, text=without(said))
    return clause


def _about_the_whole(clause: Clause, earlier: list[Clause], context: Context) -> Clause:
    """After this year's months, "the growth over last year" is that of this year's total."""
    if not earlier or not asks_for_a_change(clause, context) or not subject_of(clause.text, context).has("period"):
        return clause
    before = subject_of(earlier[-1].text, context)
    if not any(find(before.intent.groups, Bucket)) or [item.kind for item in before.items].count("period") != 1:
        return clause
    said = [item.token.text for item in before.items if item.kind in ("period", "value")]
    figure = before.wording(before.intent, context).measure(before.measure)
    return replace(clause, text=without(" ".join([*said, figure]) + comma_for(clause.text) + clause.text))


def _only_draws(clause: Clause, earlier: list[Clause], context: Context) -> Clause | None:
    """The question that "with a bar chart for the regions" is about."""
    if not clause.chart or not earlier or kind_of(clause.text, clause.chart) != "query":
        return None
    subject = subject_of(clause.text, context)
    if subject.names_figure or subject.intent.filters or subject.has("most", "least") or not subject.groups:
        return None
    if has(pointing.POINTS_BACK, clause.text) or (subject.has("by") and subject_of(earlier[-1].text, context).ranks):
        return None
    return next((c for c in reversed(earlier) if set(subject.groups) <= set(subject_of(c.text, context).groups)), None)
