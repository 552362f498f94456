"""From a question to a checked answer: link, then the guided or the free route."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sumwise.datasets.dataset import Dataset
from sumwise.errors import QueryError
from sumwise.language.periods import Period
from sumwise.messages import text
from sumwise.models.base import Model
from sumwise.plan import Answer, Run
from sumwise.query.answers import cannot_answer
from sumwise.query.direct import run_query
from sumwise.query.guided import answer_guided
from sumwise.query.intent import Intent, Ref
from sumwise.query.recall import answer_confirmed, answer_reply
from sumwise.query.state import State
from sumwise.query.understanding import Understanding

__all__ = ["Mentions", "answer_question", "check_query", "mentioned", "run_query"]


@dataclass(frozen=True)
class Mentions:
    columns: list[tuple[str, str]]  # each a table and a column
    periods: list[Period]
    unexplained: list[str]


def answer_question(
    question: str,
    dataset: Dataset,
    model: Model,
    run: Run,
    earlier: dict[str, Any] | None = None,
    amend: Callable[[Intent], Intent] | None = None,
    familiar: frozenset[Ref] = frozenset(),
) -> Answer:
    """`earlier` is the state of the answer that this question may follow up. `amend` changes each of its readings."""
    asked = _linked(Understanding(question, dataset, run, State.load(earlier) if earlier else None, amend, familiar))
    known = None if amend else answer_reply(asked) or answer_confirmed(asked)
    return _finished(known or _routed(asked, model), asked)


def check_query(question: str, sql: str, dataset: Dataset, run: Run) -> Answer:
    from sumwise.query.checks.verdict import judge

    asked = _linked(Understanding(question, dataset, run))
    return _finished(judge(sql, asked).answer(asked), asked)


def mentioned(question: str, dataset: Dataset, run: Run) -> Mentions:
    reading = Understanding(question, dataset, run).best
    columns = dict.fromkeys((item.ref.table, item.ref.column) for item in reading.words.all("column", "value"))
    return Mentions(list(columns), [item.sense.data for item in reading.words.all("period")], reading.unexplained)


def _routed(asked: Understanding, model: Model) -> Answer:
    best = asked.best
    unrelated = not best.words.all("table", "column", "value", "metric", "term", "count", "whole_rows", "rows")
    if model.small and (best.missing or (unrelated and not best.intent and not best.follows_up)):
        return cannot_answer(best.missing, asked.catalog, asked.run)
    if (model.small or asked.amend) and best.intent:
        try:
            return answer_guided(asked, model)
        except QueryError as error:
            asked.run.emit("repair", error.render(asked.run.language))
    # Imported here, as most questions never need the rewrites and checks, and each import is felt in a command.
    from sumwise.query.free import answer_freely

    return answer_freely(asked, model)


def _linked(asked: Understanding) -> Understanding:
    run, links = asked.run, []
    for item in asked.best.words.all("table", "column", "value", "period", "metric", "term"):
        target = item.ref.column if item.sense.ref else item.table if item.kind == "table" else ""
        links.append(f"{item.token.text} → {target}" if target not in ("", item.token.text) else item.token.text)
    said = [text("query.stage_link", run.language, links=links or "—")]
    if asked.best.unexplained:
        said.append(text("query.stage_unexplained", run.language, words=asked.best.unexplained))
    run.emit("link", "\n".join(said), links=links, unexplained=asked.best.unexplained)
    return asked


def _finished(answer: Answer, asked: Understanding) -> Answer:
    run = asked.run
    answer.question = asked.question
    if answer.status == "answered":
        run.emit("sql", answer.explanation, code=answer.steps[0].code)
        run.emit(
            "check", " ".join(answer.warnings) or text("query.stage_check", run.language), confidence=answer.confidence
        )
    run.emit("answer", answer.answer, status=answer.status)
    return answer
