"""Decides what a question carries over from an earlier one: its period, its conditions, its figure or its form."""

import math
from dataclasses import replace
from datetime import date

from sumwise.analysis.calendars import MONTHS_IN
from sumwise.analysis.changes import asks_for_change, change_of
from sumwise.analysis.context import Context, Work
from sumwise.analysis.ellipsis import the_others, the_same, those_beyond, with_more_columns
from sumwise.analysis.figures import take_figure, take_outlying_figure
from sumwise.analysis.found import DAYS_IN
from sumwise.analysis.gaps import gap_of
from sumwise.analysis.inheritance import Inheritance
from sumwise.analysis.mismatches import mismatches_of
from sumwise.analysis.pointers import follow, periods_of, rows_meant, take_found, with_its_rows
from sumwise.analysis.references import Reference, find_reference
from sumwise.analysis.reranking import by_its_figure, reranked
from sumwise.analysis.subjects import conditions_in, plainly, read_subject
from sumwise.analysis.tasks import Solved, Task
from sumwise.analysis.words import asking, changing, has, pattern, pointing, splitting, without
from sumwise.analysis.yardsticks import (
    against_a_target,
    sets_against_the_rest,
    takes_a_yardstick,
    takes_two_places,
)
from sumwise.query import intent as blocks
from sumwise.query.intent import Aggregate, Bucket, During, Intent, Ref, find
from sumwise.query.understanding import linker_for
from sumwise.query.wording import Wording
from sumwise.report.chart_words import named_chart


def inherit(task: Task, earlier: list[Solved], work: Work) -> Inheritance:
    context = work.context
    heir = Inheritance(linker_for(context.vocabulary.schema).catalog, plainly(task.about, context))
    heir.stated = [condition for clause in task.conditions for condition in conditions_in(clause, context)]
    work.assumptions += [note for clause in task.conditions for note in read_subject(clause, context).assumptions]
    if task.kind == "query":
        sets_against_the_rest(heir)
        heir.with_shares = named_chart(task.chart) == "share"
    source = earlier[task.depends_on[0] - 1] if task.depends_on else earlier[-1] if earlier else None
    reference = find_reference(heir.about, context) if task.depends_on else None
    if heir.stated and not task.depends_on and (to_stated := find_reference(heir.about, context)):
        heir.about = to_stated.replaced_by(to_stated.noun.text if to_stated.noun else "")
        heir.rows = rows_meant(heir.about, read_subject(task.conditions[0], context).intent, context)
        heir.about = with_its_rows(heir, to_stated, context)
    if reference and source and not source.memo:
        heir.given = source.finding.answer
    if task.kind == "query" and (_takes_a_measure_of(heir, source, work) or _takes_a_gap(heir, source, work)):
        return heir
    is_unsaid = task.depends_on and has(changing.PREVIOUS_PERIOD, heir.about)  # "and how did it do" without its "it"
    pointer = reference or (Reference(heir.about, "", "") if is_unsaid else None)
    if task.kind == "query" and not heir.given and _takes_a_change(heir, pointer, source, earlier, work):
        return heir
    if not source or not source.memo:
        return heir
    intent: Intent = blocks.decode(source.memo["intent"])
    heir.live = dict(blocks.decode(source.memo["live"]))
    heir.steps = [step for solved in earlier for step in solved.finding.steps if heir.live and step.periods]
    selects = source.memo["selects"]
    if task.depends_on and has(pointing.ON_THAT_MEASURE, task.question):
        heir.whole = reranked(heir.about, intent, source.finding.question, work)
        heir.whole = heir.whole or by_its_figure(heir.about, intent, context)
        if heir.whole:
            return heir
        work.warnings.append(context.say("figure_not_kept", number=source.finding.number))
    if task.depends_on and task.kind == "query" and _takes_its_form(heir, reference, intent, source, work):
        return heir
    if task.depends_on and task.kind == "query" and _ranks_another_change(heir.about, intent, context):
        work.warnings.append(context.say("figure_not_kept", number=source.finding.number))
    if task.depends_on and not reference and intent.measures == (Aggregate("count", intent.table),):
        heir.about = pattern(asking.HOW_MANY).sub(lambda asked: f"{asked[0]} {intent.table}", heir.about)
        heir.about = f"{heir.about} {intent.table}" if has(asking.WHICH_ONES, heir.about) else heir.about
    periods = [period for period in periods_of(source) if period not in heir.live]
    if periods:
        _carry_period(heir, periods, periods == periods_of(earlier[0]), intent, task, work)
    if task.depends_on and selects and not reference and task.kind != "cause":
        reference = Reference(heir.about, "", "")  # "find the best shop, then split by month" leaves out its "it"
    if task.depends_on and not (reference or intent.groups) and has(pointing.WHAT_SHARE, heir.about):
        reference = Reference(heir.about, "", "")
    if reference:
        follow(heir, reference, source, intent, work)
    if task.depends_on and task.kind == "cause":
        _take_comparison(heir, source, intent, work)
    elif task.depends_on and not reference:
        heir.conditions = [c for c in intent.filters if c not in periods or c in heir.conditions]
    if task.depends_on and task.kind == "query":
        take_outlying_figure(heir, earlier, context)
    take_figure(heir, reference, intent, task, work)
    if task.kind == "query" and (not reference or has(pointing.HOW_MANY_OF_THEM, task.own_words)):
        _take_groups(heir, intent, task, context)
    if not reference and task.kind != "cause":
        _say_what_holds(heir, intent, task, work)
    if not task.depends_on and task.kind == "query" and (selects or not intent.measures):
        _doubt_all_rows(heir, task, source.finding.number, work)
    return heir


def _ranks_another_change(about: str, earlier: Intent, context: Context) -> bool:
    """By itself, "which grew the most" is read month on month, whatever two periods were just compared."""
    lags = any(each.lag for each in find(read_subject(about, context).intent, Aggregate))
    spans = any(find(earlier.measures, During)) or (len(earlier.groups) > 1 and any(find(earlier.groups, Bucket)))
    return lags and spans and not has(changing.OVER_TIME, about)


def _takes_a_measure_of(heir: Inheritance, source: Solved | None, work: Work) -> bool:
    if not (source and source.memo):
        return False
    earlier: Intent = blocks.decode(source.memo["intent"])
    heir.whole = against_a_target(heir.about, earlier, work)
    if not (heir.whole or takes_two_places(heir, earlier) or takes_a_yardstick(heir, earlier, work)):
        return False
    heir.live = dict(blocks.decode(source.memo["live"]))
    return True


def _takes_a_gap(heir: Inheritance, source: Solved | None, work: Work) -> bool:
    memo = source.memo if source else None
    gap = gap_of(heir.about, blocks.decode(memo["intent"]) if memo else None, work)
    if gap := gap or mismatches_of(heir.about, work):
        heir.whole = replace(gap, filters=tuple(dict.fromkeys((*gap.filters, *heir.stated))))
        heir.live = dict(blocks.decode(memo["live"])) if memo else {}
    return gap is not None


def _takes_a_change(
    heir: Inheritance, reference: Reference | None, source: Solved | None, earlier: list[Solved], work: Work
) -> bool:
    if not (asks_for_change(heir.about, work.context) or _splits_the_change(heir.about, source, work.context)):
        return False
    about, trial = heir.about, Inheritance(heir.catalog, heir.about)
    memos = [solved.memo for solved in reversed(earlier) if solved.memo]
    if has(changing.PART_OF_IT, about):
        reference = None  # its "it" is the change
    if reference and source and source.memo and source.memo["selects"] and not has(pointing.EACH, reference.pointer):
        about = trial.about = reference.replaced_by()
        take_found(trial, reference, source.finding, blocks.decode(source.memo["intent"]), source.memo["selects"], work)
    heir.whole = change_of(
        about, [blocks.decode(m.get("compared") or m["intent"]) for m in memos], [*heir.stated, *trial.found], work
    )
    if heir.whole:
        heir.live = {said: term for memo in memos for said, term in blocks.decode(memo["live"])} | trial.live
        heir.steps = trial.steps
        if not heir.whole.groups and trial.groups:
            heir.whole = replace(heir.whole, groups=tuple(trial.groups))
    return heir.whole is not None


def _splits_the_change(about: str, source: Solved | None, context: Context) -> bool:
    """After a change, "how much" of each group is its part of that change, whatever the verb."""
    if not (source and source.memo) or source.memo["selects"]:
        return False
    about = pattern(changing.BY_WHAT_AMOUNT).sub("how much", about)
    subject, earlier = read_subject(about, context), blocks.decode(source.memo["intent"])
    is_change = any(find(earlier.measures, blocks.Combined)) and any(find(earlier.measures, During))
    is_bare = not (subject.figures or subject.has("period", "count", "metric", "aggregate", "most", "least"))
    return is_change and is_bare and subject.has("howmuch") and bool(subject.groups)


def _carry_period(
    heir: Inheritance, periods: list[During], is_opening: bool, earlier: Intent, task: Task, work: Work
) -> None:
    """The period that opens a request may hold for all of it; a later one, only for what builds on its question."""
    context = work.context
    subject = read_subject(heir.about, context)
    is_said = bool(task.depends_on) or has(pointing.IN_THAT_SCOPE, task.question)
    is_said = is_said or (subject.ranks and any(group in earlier.groups for group in find(subject.groups, Bucket)))
    is_alike = not subject.names_figure or _operands(subject.intent) <= _operands(earlier)
    own = [c for c in subject.intent.filters if not isinstance(c, blocks.Has) or c.negated]
    is_related = is_alike or (bool(own) and set(own) <= set(earlier.filters))
    is_open = is_opening and not task.is_aside and (is_related or not own)
    # A period after an English figure, or one that spans a series, is more often said of that question alone.
    is_narrow = any(find(earlier.groups, Bucket)) or (
        context.run.language == "en" and (subject.groups or subject.ranks)
    )
    is_barred = _looks_further(task, periods, context)
    is_barred = is_barred or (not is_said and any(has_.negated for has_ in find(subject.intent.filters, blocks.Has)))
    is_kept = not is_barred and (is_said or (is_open and (is_related or not is_narrow)))
    heir.conditions = [*periods] if is_kept else []
    is_dated = subject.has("period") or any(find(heir.stated, During)) or has(pointing.ALL_TIME, task.question)
    if is_dated or task.kind == "cause":
        return
    is_guess = is_open and not (is_said or is_alike or is_barred)
    key = ("period_guessed" if is_guess else "same_period") if is_kept else "period_dropped"
    (work.warnings if is_guess else work.assumptions).append(
        context.say(key, period=periods[0].label, question=task.question)
    )


def _operands(intent: Intent) -> set[object]:
    return {each.operand or each.table for each in find(intent, Aggregate)} | set(intent.columns[1:2])


def _takes_its_form(heir: Inheritance, reference: Reference | None, intent: Intent, source: Solved, work: Work) -> bool:
    context = work.context
    selects = source.memo and source.memo["selects"]
    is_restated = has(pointing.THE_SAME, heir.about) and not (reference and reference.noun)
    is_restated = is_restated and not has(pointing.ONLY_THE_REST, heir.about)
    if source.memo and source.memo.get("compared") and not reference and asks_for_change(heir.about, context):
        intent = blocks.decode(source.memo["compared"])
    if reference and selects and not is_restated:
        return False
    about = reference.replaced_by(reference.noun.text if reference.noun else "") if reference else heir.about
    if (
        reference
        and reference.noun
        and reference.noun.item.kind == "grain"
        and read_subject(reference.replaced_by(), context).ranks
    ):
        about = reference.replaced_by()  # in "which shop led in those months", the months are not ranked
    subject = read_subject(about, context)
    only_conditions = subject.has("period", "value") and not (subject.names_figure or subject.groups or subject.tables)
    if only_conditions and intent.measures and not subject.has("most", "least", "share", "part_of", "change", "lag"):
        heir.whole = the_same(about, intent, context)
        return heir.whole is not None
    if is_restated:
        heir.whole = the_same(without(heir.about, pointing.THE_SAME), intent, context)
    else:
        heir.whole = the_others(about, intent, context) or reranked(about, intent, source.finding.question, work)
        heir.whole = heir.whole or those_beyond(about, intent, context) or with_more_columns(about, intent, context)
    return heir.whole is not None


def _take_groups(heir: Inheritance, earlier: Intent, task: Task, context: Context) -> None:
    """In "how many calls did each agent take, how many were sales", the second figure is each agent's too."""
    subject = read_subject(heir.about, context)
    own = subject.intent
    if not (earlier.groups and own.measures) or earlier.limit or earlier.tests or own.groups or own.limit:
        return
    charted = tuple(each for each in earlier.measures if each in own.measures or [*find(each, Ref)] == subject.figures)
    is_charted_part = bool((task.chart or task.is_drawn) and charted) and (
        own.measures == charted or not subject.has("aggregate")
    )
    heir.restated = (own.measures[0], charted[0]) if is_charted_part else heir.restated
    is_listed = task.runs_on and (has(asking.ASKS_ITS_SIZE, task.own_words) or not has(asking.ASKS, task.own_words))
    is_another = (is_listed or has(pointing.HOW_MANY_OF_THEM, task.own_words)) and subject.names_figure
    is_another = is_another and (
        own.measures[0] not in earlier.measures or bool(set(own.filters) - set(earlier.filters))
    )
    if is_charted_part or (
        is_another and not has(f"{pointing.ALL_ROWS}|{splitting.GRAND_TOTAL}|{pointing.IN_ALL}", task.own_words)
    ):
        heir.groups, heir.conditions = list(earlier.groups), list(earlier.filters)


def _take_comparison(heir: Inheritance, source: Solved, intent: Intent, work: Work) -> None:
    """ "Explain the difference" is about the periods, groups and rows of the question before."""
    heir.conditions = [condition for condition in intent.filters if not any(find(condition, During))]
    periods = list({(period.start, period.end): period for period in find(intent, During)}.values())
    is_series = any(isinstance(group, Bucket) for group in intent.groups)
    if source.memo and source.memo["selects"] and not heir.found and intent.measures:
        take_found(heir, Reference("", "", ""), source.finding, intent, source.memo["selects"], work)
    if not any(isinstance(c, During) for c in heir.found) and (len(periods) == 2 or not is_series):
        heir.compared = periods
    if not heir.found and not read_subject(heir.about, work.context).groups:
        heir.groups = [group for group in intent.groups if isinstance(group, Ref)]


def _say_what_holds(heir: Inheritance, earlier: Intent, task: Task, work: Work) -> None:
    """An earlier condition that no word carries over is named, whether it was kept or not."""
    context = work.context
    subject = read_subject(heir.about, context)
    own = {*find(subject.intent.filters, Ref), *subject.groups}
    open_ = [c for c in earlier.filters if isinstance(c, blocks.OneOf | blocks.Compare) and c not in heir.stated]
    wording = Wording(earlier, heir.catalog, context.run.language, exact=True)
    for condition in (c for c in open_ if not own & set(find(c, Ref))):
        key = "same_condition" if condition in heir.conditions else "condition_dropped"
        work.assumptions.append(context.say(key, condition=wording.condition(condition), question=task.question))


def _doubt_all_rows(heir: Inheritance, task: Task, number: int, work: Work) -> None:
    """Straight after some things were singled out, a bare total or list is more often theirs than everything's."""
    own = read_subject(heir.about, work.context).intent
    is_bare = not (own.filters or own.groups or own.limit or own.tests or heir.groups or task.is_aside)
    if is_bare and not has(f"{pointing.ALL_ROWS}|{pointing.WHOLE_HISTORY}|{splitting.GRAND_TOTAL}", task.own_words):
        work.warnings.append(work.context.say("all_rows_taken", question=task.question, number=number))


def _looks_further(task: Task, periods: list[During], context: Context) -> bool:
    """Whether the question cannot be about these periods alone, as a monthly trend is not about one month."""
    if not periods or has(pointing.ALL_TIME, task.question) or task.kind == "cause":
        return True
    start, end = periods[0].start, periods[0].end
    days = (date.fromisoformat(end) - date.fromisoformat(start)).days if start and end else math.inf
    grains = [group.grain for group in read_subject(task.about, context).groups if isinstance(group, Bucket)]
    return any(days <= (31 * MONTHS_IN.get(grain, 0) or DAYS_IN.get(grain, 0)) for grain in grains)
