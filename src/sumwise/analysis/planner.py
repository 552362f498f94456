"""Turns a request into its questions. Code splits it; a large model is asked only where code understood too little."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from sumwise.analysis.asides import is_of_a_series, without_asides, without_blank_opening
from sumwise.analysis.background import without_background
from sumwise.analysis.clauses import Clause, single_clause, split_request
from sumwise.analysis.conjuncts import are_apart
from sumwise.analysis.context import Context
from sumwise.analysis.definitions import with_definitions
from sumwise.analysis.dependencies import plain_words, sources_of
from sumwise.analysis.derived import Definition
from sumwise.analysis.expansion import expanded
from sumwise.analysis.follow_ups import follows_up
from sumwise.analysis.layouts import with_plain_pivot
from sumwise.analysis.mismatches import counterparts
from sumwise.analysis.outcome import numbered
from sumwise.analysis.paraphrases import paraphrased
from sumwise.analysis.prompts import described_tables, json_in, request
from sumwise.analysis.rankings import with_rankings
from sumwise.analysis.remarks import without_pairing
from sumwise.analysis.settings import AnalysisSettings
from sumwise.analysis.stretches import with_plain_stretches
from sumwise.analysis.subjects import Subject, conditions_in, read_subject
from sumwise.analysis.tasks import Task, kind_of
from sumwise.analysis.words import (
    attaching,
    comparing,
    has,
    pattern,
    purposes,
    splitting,
    without,
)
from sumwise.errors import InputError, LimitError
from sumwise.models.base import CutOffError, PromptTooLongError
from sumwise.query.intent import Aggregate
from sumwise.query.understanding import LONGEST_QUESTION

_INSTRUCTIONS = """\
Split a request for a data analysis into at most {most} questions, each of which one SQL query or one statistic answers.
Use as few as the request needs. Keep its language, conditions and periods, and name columns as the data does.
Write #1 for the things that question 1 found. Reply with a JSON array of strings and nothing else."""


def make_plan(asked: str, context: Context) -> tuple[list[Task], list[str]]:
    """The questions, and the doubts about them as a whole."""
    most = most_questions(context)
    said, opens_blank = without_blank_opening(paraphrased(asked, context), context)
    said, context = with_definitions(without_asides(said, context), context)
    said = with_plain_stretches(with_plain_pivot(said, context), context)
    said, remarks = without_background(without_pairing(said, context), context)
    clauses = split_request(said, partial(are_apart, context=context)) or [single_clause(asked)]
    clauses = expanded(clauses, context)
    tasks = _tasks(clauses, context)
    whole = asked.replace(tasks[0].chart, "").strip(" ,，")
    if len(tasks) == 1 and tasks[0].kind == "query" and not tasks[0].cleaning and follows_up(whole, context):
        # Splitting drops the "and" of "and profit?", which is what ties it to the question before.
        tasks = [Task(whole, chart=tasks[0].chart, python=tasks[0].python)]
    elif context.mode == "auto":
        subjects = [read_subject(plain_words(task, context), context) for task in tasks]
        if not context.model.small and any(subject.unexplained for subject in subjects):
            tasks = _tasks(_split_by_model(asked, most, context) or clauses, context)
        elif len(tasks) == 1:
            tasks = _survey(tasks[0], subjects[0], context)[:most]
    for task in tasks:
        task.merges = has(attaching.MERGES, asked)
        task.opens_blank = opens_blank and is_of_a_series(task.question)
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
            task.own_words,
            task.conditions,
            task.chart,
            task.cleaning,
            bool(task.depends_on),
            is_aside=task.is_aside,
            runs_on=task.runs_on,
            is_drawn=task.is_drawn,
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
        task.is_aside, task.runs_on, task.is_drawn = clause.is_aside, clause.runs_on, clause.is_drawn
        task.definitions = [definition.to_list() for definition in context.definitions]
        if all(conditions_in(condition, context) for condition in clause.conditions):
            task.conditions = clause.conditions
        if task.kind not in ("query", "statistic", "cleaning") and _purpose_is_in_the_data(task, context):
            task.kind = "query"
        if task.kind == "reconcile" and len(clauses) > 1 and _lists_mismatches(task, context):
            task.kind = "query"
        earlier = (read_subject(plain_words(each, context), context).intent for each in tasks if not task.is_aside)
        task.depends_on = sources_of(task, tasks, clause.continues, context.knowing(earlier))
        tasks.append(task)
    return tasks


def _purpose_is_in_the_data(task: Task, context: Context) -> bool:
    """ "Abnormal" may be a status, and "impact" a column."""
    named = (item for item in read_subject(task.question, context).items if item.kind in ("value", "column", "term"))
    return any(item.sense.cost <= 0 and kind_of(item.text, "") == task.kind for item in named)


def _lists_mismatches(task: Task, context: Context) -> bool:
    """Within a longer request, "which amounts do not match" leaves the rows without a partner to another question."""
    is_asked = has(comparing.MISMATCH, task.own_words) and not has(comparing.ONLY_PAIRS_TABLES, task.own_words)
    return is_asked and counterparts(read_subject(without(task.own_words, comparing.MISMATCH), context)) is not None


def _survey(task: Task, subject: Subject, context: Context) -> list[Task]:
    """ "Analyse the sales" asks for the total, its course over time and its main breakdowns."""
    is_open = has(purposes.OVERVIEW, task.question) or has(purposes.ANALYSE, task.question)
    intent, measure = subject.intent, subject.measure
    is_shaped = subject.groups or intent.order or len(intent.measures) > 1 or subject.has("change", "lag", "share")
    if task.kind != "query" or task.python or not is_open or is_shaped or subject.unexplained:
        return [task]
    about = plain_words(task, context)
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
