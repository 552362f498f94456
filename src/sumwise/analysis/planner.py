"""Turns a request into its questions. Code splits it; a large model is asked only where code understood too little."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from sumwise.analysis.clauses import Clause, single_clause, split_request
from sumwise.analysis.conjuncts import are_apart
from sumwise.analysis.context import Context
from sumwise.analysis.definitions import with_definitions
from sumwise.analysis.derived import Definition
from sumwise.analysis.ellipsis import ranks_its_groups
from sumwise.analysis.expansion import expanded
from sumwise.analysis.follow_ups import follows_up
from sumwise.analysis.found import things_of
from sumwise.analysis.layouts import with_plain_pivot
from sumwise.analysis.mismatches import counterparts
from sumwise.analysis.outcome import numbered
from sumwise.analysis.paraphrases import paraphrased
from sumwise.analysis.prompts import described_tables, json_in, request
from sumwise.analysis.rankings import with_rankings
from sumwise.analysis.references import find_reference
from sumwise.analysis.remarks import without_pairing, without_remarks
from sumwise.analysis.settings import AnalysisSettings
from sumwise.analysis.subjects import Subject, conditions_in, plainly, read_subject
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
    splitting,
    without,
)
from sumwise.errors import InputError, LimitError
from sumwise.models.base import CutOffError, PromptTooLongError
from sumwise.query.intent import Aggregate, Compare, During, Formula, Has, Ref, find
from sumwise.query.understanding import LONGEST_QUESTION

_INSTRUCTIONS = """\
Split a request for a data analysis into at most {most} questions, each of which one SQL query or one statistic answers.
Use as few as the request needs. Keep its language, conditions and periods, and name columns as the data does.
Write #1 for the things that question 1 found. Reply with a JSON array of strings and nothing else."""


def make_plan(asked: str, context: Context) -> tuple[list[Task], list[str]]:
    """The questions, and the doubts about them as a whole."""
    most = most_questions(context)
    said, context = with_definitions(paraphrased(asked, context), context)
    said = with_plain_pivot(said, context)
    said, remarks = without_remarks(without_pairing(said, context), context)
    clauses = split_request(said, partial(are_apart, context=context)) or [single_clause(asked)]
    clauses = expanded(clauses, context)
    tasks = _tasks(clauses, context)
    whole = asked.replace(tasks[0].chart, "").strip(" ,，")
    if len(tasks) == 1 and tasks[0].kind == "query" and not tasks[0].cleaning and follows_up(whole, context):
        # Splitting drops the "and" of "and profit?", which is what ties it to the question before.
        tasks = [Task(whole, chart=tasks[0].chart, python=tasks[0].python)]
    elif context.mode == "auto":
        subjects = [read_subject(_plain(task, context), context) for task in tasks]
        if not context.model.small and any(subject.unexplained for subject in subjects):
            tasks = _tasks(_split_by_model(asked, most, context) or clauses, context)
        elif len(tasks) == 1:
            tasks = _survey(tasks[0], subjects[0], context)[:most]
    for task in tasks:
        task.merges = has(attaching.MERGES, asked)
    dropped = [task.question for task in tasks[most:]]
    warnings = [context.say("too_many_questions", most=most, dropped=dropped)] if dropped else []
    warnings += [context.say("set_aside", remark=remark) for remark in remarks]
    if context.model.small and (lost := _lost_conditions(asked, tasks, context)):
        warnings.append(context.say("unexplained", words=lost))
    return tasks[:most], warnings


def _lost_conditions(asked: str, tasks: list[Task], context: Context) -> list[str]:
    """The values and periods of the request that went with a clause that was set aside."""
    kept = " ".join(part for task in tasks for part in (task.question, task.chart, *task.cleaning)).lower()
    pieces = [piece for piece in pattern(f"{splitting.SENTENCE_END}|{splitting.COMMA}").split(asked) if piece]
    items = [
        item for piece in pieces if has(attaching.OPENS_FILES, piece) for item in read_subject(piece, context).items
    ]
    names = " ".join(path.name for path in context.dataset.files).lower()
    exact = (item for item in items if item.kind in ("value", "period") and item.sense.cost <= 0)
    return [item.token.text for item in exact if item.text not in kept and item.text not in names]


def announce(tasks: list[Task], warnings: list[str], context: Context, thread_id: str = "") -> None:
    said = "\n".join([context.say("planned"), *numbered(task.question for task in tasks), *warnings])
    context.run.emit("plan", said, plan=[asdict(task) for task in tasks], warnings=warnings, thread_id=thread_id)


def edited_plan(plan: Sequence[Any], planned: list[dict[str, Any]], context: Context) -> list[Task]:
    """A question that was in the plan keeps its chart and its cleaning."""
    questions = [entry.get("question") if isinstance(entry, dict) else entry for entry in plan]
    if not questions or not all(isinstance(question, str) and question.strip() for question in questions):
        raise InputError("analysis.bad_plan")
    if len(questions) > (most := most_questions(context)) or max(len(str(q)) for q in questions) > LONGEST_QUESTION:
        raise LimitError("analysis.plan_too_long", most=most, characters=LONGEST_QUESTION)
    context = context.defining(map(Definition.load, planned[0].get("definitions", []) if planned else []))
    known = {
        task.question: Clause(
            task.own_words, task.conditions, task.chart, task.cleaning, bool(task.depends_on), is_aside=task.is_aside
        )
        for task in (Task(**stored) for stored in planned)
    }
    # A ranking inside a question becomes a question before it, which would shift what "#2" stands for.
    is_numbered = any("#" in str(question) for question in questions)
    clauses: list[Clause] = []
    for question in map(str, questions):
        clause = known.get(question.strip()) or single_clause(question)
        clauses += [clause] if is_numbered or question.strip() in known else with_rankings(clause, clauses, context)
    return _tasks(clauses, context)


def most_questions(context: Context) -> int:
    return max(1, context.settings.group(AnalysisSettings).analysis_max_questions)


def _tasks(clauses: list[Clause], context: Context) -> list[Task]:
    tasks: list[Task] = []
    for clause in clauses:
        question = clause.question
        python = context.mode == "python" or has(purposes.PYTHON, question)
        task = Task(question, kind_of(question, clause.chart), [], clause.chart, clause.cleaning, python)
        task.is_aside, task.runs_on = clause.is_aside, clause.runs_on
        task.definitions = [definition.to_list() for definition in context.definitions]
        if all(conditions_in(condition, context) for condition in clause.conditions):
            task.conditions = clause.conditions
        if task.kind not in ("query", "statistic", "cleaning") and _purpose_is_in_the_data(task, context):
            task.kind = "query"
        if task.kind == "reconcile" and len(clauses) > 1 and _lists_mismatches(task, context):
            task.kind = "query"
        task.depends_on = _sources(task, tasks, context) or _ranked(task, tasks, context)
        if tasks and not task.depends_on and (clause.continues or _goes_on(task, tasks[-1], context)):
            # A count finds nothing of its own, so what follows it is about the rows that it counted.
            only_counted = has(asking.BARE_COUNT, tasks[-1].own_words)
            task.depends_on = tasks[-1].depends_on * only_counted or [len(tasks)]
        elif tasks and not task.depends_on and (source := _listed_again(tasks, context)):
            task.depends_on = [source] * _goes_on(task, tasks[source - 1], context)
        tasks.append(task)
    return tasks


def _listed_again(tasks: list[Task], context: Context) -> int | None:
    """The question whose rows the last one only counts or shows more of, as "give me their names" does."""
    last = tasks[-1]
    intent = read_subject(_plain(last, context), context).intent
    is_plain = last.kind == "query" and not (intent.groups or intent.filters or intent.limit)
    is_plain = is_plain and all(isinstance(each, Aggregate) and each.function == "count" for each in intent.measures)
    return last.depends_on[0] if is_plain and last.depends_on else None


def _purpose_is_in_the_data(task: Task, context: Context) -> bool:
    """ "Abnormal" may be a status, and "impact" a column."""
    named = (item for item in read_subject(task.question, context).items if item.kind in ("value", "column", "term"))
    return any(item.sense.cost <= 0 and kind_of(item.text, "") == task.kind for item in named)


def _lists_mismatches(task: Task, context: Context) -> bool:
    """Within a longer request, "which amounts do not match" leaves the rows without a partner to another question."""
    is_asked = has(comparing.MISMATCH, task.own_words) and not has(comparing.ONLY_PAIRS_TABLES, task.own_words)
    return is_asked and counterparts(read_subject(without(task.own_words, comparing.MISMATCH), context)) is not None


def _sources(task: Task, earlier: list[Task], context: Context) -> list[int]:
    reference = find_reference(task.about, context) if earlier else None
    if reference is None:
        return []
    if reference.number is not None:
        if not 1 <= reference.number <= len(earlier):
            raise InputError("analysis.bad_reference", word=reference.pointer)
        return [reference.number]
    for number in range(len(earlier), 0, -1) if reference.noun else ():
        subject = read_subject(_plain(earlier[number - 1], context), context)
        if subject.intent.limit == 1 and number > 1 and has(pointing.SEVERAL, reference.pointer):
            continue  # "those three months" are not the one that was just found
        is_its_row = earlier[number - 1].kind == "outliers" and reference.names(Ref(subject.intent.table, ""))
        if is_its_row or any(map(reference.names, things_of(subject.intent, subject.catalog))):
            return [number]
    # In "the best region, its trend and its products", the second "its" is still the region.
    before = earlier[-1]
    singles_out = before.kind in ("outliers", "cause") or read_subject(before.about, context).has("most", "least")
    listed = read_subject(_plain(before, context), context).intent
    singles_out = singles_out or bool(listed.filters and not listed.measures and has(asking.LISTS, before.own_words))
    singles_out = singles_out or (listed.distinct and has(pointing.EACH, task.own_words))
    is_its_heir = before.depends_on and (
        find_reference(before.about, context)
        or has(asking.BARE_COUNT, before.own_words)
        or read_subject(before.about, context).only_counts
    )
    return before.depends_on if is_its_heir and not singles_out else [len(earlier)]


def _ranked(task: Task, earlier: list[Task], context: Context) -> list[int]:
    """The question whose result this one asks for the top or the bottom of."""
    if task.kind != "query" or has(pointing.WHOLE_HISTORY, task.question):
        return []
    subject = read_subject(without(_plain(task, context), ordering.COMPARATIVE), context)
    for number, before in reversed(list(enumerate(earlier, 1))):
        other = read_subject(_plain(before, context), context)
        if (
            before.kind in ("query", "distribution", "pivot")
            and not other.intent.limit
            and ranks_its_groups(subject, other)
        ):
            return [number]
    return []


def _goes_on(task: Task, before: Task, context: Context) -> bool:
    """Whether a question leaves so much unsaid that it can only be about the rows of the one before."""
    subject = read_subject(_plain(task, context), context)
    if task.kind == "cause":
        return not subject.has("period")
    if has(f"{pointing.ON_THAT_MEASURE}|{comparing.RUNNER_UP}", task.own_words):
        return True
    is_bare_bound = subject.has("compare") and subject.has("number") and not subject.has("column", "table", "value")
    if (has(comparing.THE_AVERAGE, task.own_words) and not subject.figures) or is_bare_bound:
        return True
    if has(pointing.ONLY_THE_REST, task.own_words):
        return True
    if has(f"{asking.BARE_COUNT}|{pointing.OF_EACH_ONE}|{asking.WHICH_ONES}", task.own_words) and not (
        subject.intent.filters or task.is_aside
    ):
        return True
    is_whole = task.kind != "query" or (subject.names_figure and (subject.groups or subject.ranks))
    if has(pointing.THE_SAME, task.own_words) and not is_whole:
        return before.kind == "query"
    if (
        before.kind == "outliers"
        and not task.is_aside
        and (subject.groups or subject.has("by"))
        and not subject.intent.filters
    ):
        return not subject.names_figure or subject.only_counts or _counts_rows(subject) or not subject.figures
    if _only_asks_which(subject, task) and _chooses_rows(before, context):
        return True
    if has(pointing.THAT_FIGURE, task.own_words):
        return True
    if subject.only_counts and not subject.groups and not subject.has("rows", "overall") and not task.is_aside:
        return True
    only_conditions = not (subject.names_figure or subject.groups or subject.tables or subject.has("rows"))
    if only_conditions and subject.has("period", "value") and not has(asking.LISTS, task.own_words):
        return True
    if (subject.intent.filters and not has(changing.PREVIOUS_PERIOD, task.own_words)) or has(
        pointing.ALL_TIME, task.question
    ):
        return False
    other = read_subject(_plain(before, context), context)
    earlier, is_bare = other.intent, not (subject.names_figure or subject.tables)
    is_unmatched = not earlier.measures and any(each.negated for each in find(earlier.filters, Has))
    stands_apart = task.is_aside or has(pointing.ALL_ROWS, task.own_words)
    if is_unmatched and subject.intent.measures and subject.intent.table == earlier.table and not stands_apart:
        return True  # nobody lists the rows that another table lacks, and then totals all rows without saying so
    compared = [set(find(test, Ref)) for test in find(earlier.filters, Compare)]
    if any(set(find(formula, Ref)) in compared for formula in find(subject.intent, Formula)):
        return True  # the gap between two figures, of the rows that were chosen by it
    if subject.has("most", "least") and has(changing.CHANGE, task.own_words):
        return not earlier.limit
    if set(find(earlier.filters, Ref)) & {*subject.groups}:
        return False
    if earlier.filters and _counts_rows(other) and has(asking.COUNTS_NO_NOUN, task.own_words) and not task.is_aside:
        return True
    is_of_chosen = any(not any(find(condition, During)) for condition in earlier.filters) and _counts_rows(other)
    is_another_figure = subject.intent.measures and not (subject.groups or subject.ranks or _counts_rows(subject))
    if (
        is_of_chosen
        and is_another_figure
        and not (earlier.groups or stands_apart or has(pointing.WHOLE_HISTORY, task.own_words))
    ):
        return True  # having counted some rows, "and the average price?" is theirs
    if earlier.limit and has(changing.PREVIOUS_PERIOD, task.own_words) and not (subject.figures or subject.tables):
        return True
    if earlier.limit:
        is_bare = (is_bare or (subject.only_counts and earlier.limit == 1)) and not earlier.within
        return is_bare and bool(subject.groups) and not subject.has("most", "least") and other.groups != subject.groups
    if has(pointing.WHOLE_HISTORY, task.own_words) and not (is_bare and subject.has("overall") and not earlier.tests):
        return False
    if is_bare:
        return bool(earlier.filters or before.depends_on or any(find(earlier.measures, During)))
    # Chinese leaves out the "them" of "list the returns, and total them by shop".
    sums_up = has(pointing.SUMS_UP, task.own_words) or (_counts_rows(subject) and subject.intent.table == earlier.table)
    sums_up = sums_up and not earlier.measures and not task.is_aside
    return bool(earlier.filters) and sums_up


def _only_asks_which(subject: Subject, task: Task) -> bool:
    """Nobody wants every customer listed in the middle of a request."""
    intent = subject.intent
    lists_all = bool(intent.columns) and not (intent.filters or intent.measures or intent.limit or intent.order)
    return lists_all and subject.has("which", "who") and not task.is_aside and not subject.has("all")


def _chooses_rows(task: Task, context: Context) -> bool:
    intent = read_subject(_plain(task, context), context).intent
    return task.kind == "outliers" or bool(intent.filters or intent.limit or intent.tests or task.depends_on)


def _counts_rows(subject: Subject) -> bool:
    return subject.intent.measures[:1] == (Aggregate("count", subject.intent.table),) and not subject.intent.limit


def _plain(task: Task, context: Context) -> str:
    about = plainly(task.about, context)
    reference = find_reference(about, context) if task.depends_on else None
    return without(reference.replaced_by() if reference else about, purposes.OVERVIEW, purposes.ANALYSE)


def _survey(task: Task, subject: Subject, context: Context) -> list[Task]:
    """ "Analyse the sales" asks for the total, its course over time and its main breakdowns."""
    is_open = has(purposes.OVERVIEW, task.question) or has(purposes.ANALYSE, task.question)
    intent, measure = subject.intent, subject.measure
    is_shaped = subject.groups or intent.order or len(intent.measures) > 1 or subject.has("change", "lag", "share")
    if task.kind != "query" or task.python or not is_open or is_shaped or subject.unexplained:
        return [task]
    about = _plain(task, context)
    if not subject.names_figure:
        figure = subject.wording(intent, context).measure(measure)
        about = context.say("figure_in", figure=figure, scope=about) if intent.filters else figure
    questions = [about]
    if (date := subject.date) is not None:
        questions.append(context.say("by_month" if subject.catalog[date].role == "date" else "by_year", about=about))
    categories = subject.categories if isinstance(measure, Aggregate) else subject.categories[:2]
    questions += [context.say("by_column", about=about, column=ref.column) for ref in categories[:4]]
    understood = [question for question in questions if read_subject(question, context).is_complete]
    return _tasks([Clause(each, task.conditions, cleaning=task.cleaning) for each in understood], context) or [task]


def _split_by_model(asked: str, most: int, context: Context) -> list[Clause]:
    prompt = f"{described_tables(context)}\n\nRequest: {json.dumps(asked, ensure_ascii=False)}"
    try:
        questions = json_in(context.model.complete(request(_INSTRUCTIONS.format(most=most), prompt), context.run).text)
    except (CutOffError, PromptTooLongError):
        return []
    if not isinstance(questions, list) or not all(isinstance(each, str) and each.strip() for each in questions):
        return []
    return [single_clause(question[:LONGEST_QUESTION]) for question in questions]
