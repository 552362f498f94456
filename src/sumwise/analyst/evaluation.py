"""Scores cases by asking them as a user would."""

import statistics
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from sumwise.analyst.api import Analyst
from sumwise.analyst.caller import Day, Reading
from sumwise.analyst.cases import Case
from sumwise.analyst.matching import has_values, same_rows
from sumwise.errors import CancelledError, InputError, LimitError, SumwiseError
from sumwise.plan import Answer

Outcome = Literal["right", "flagged", "declined", "wrong", "failed"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


@dataclass(frozen=True)
class Score:
    case: Case
    outcome: Outcome
    answer: Answer
    seconds: float

    @property
    def doubted(self) -> bool:
        """Right, but with a warning that it did not need."""
        return self.outcome == "right" and self.answer.status == "answered" and self.answer.confidence == "low"

    def to_dict(self) -> dict[str, Any]:
        case = self.case
        return {
            "id": case.id,
            "question": case.question,
            "tags": case.tags,
            "outcome": self.outcome,
            "doubted": self.doubted,
            "seconds": self.seconds,
            "expected": {"rows": case.rows, "values": case.values, "decline": case.decline},
            "reply": self.answer.to_dict(),
        }


def made_ready(case: Case, analyst: Analyst, reading: Reading = None) -> Case:
    """The case with its query's rows as what is expected. A fault of the case must not count against the model."""
    try:
        if case.rows is not None or case.values is not None or case.decline:
            analyst.inspect(*case.sources, reading=reading)
            return case
        result = analyst.sql(case.sql, *case.sources, reading=reading)
        if result.table.truncated:
            raise LimitError("evaluation.too_many_rows", limit=len(result.table.rows))
    except CancelledError:
        raise
    except SumwiseError as error:
        raise InputError("evaluation.unusable_case", id=case.id, fault=error.message) from error
    return replace(case, rows=result.table.rows)


def score(case: Case, analyst: Analyst, today: Day = None, reading: Reading = None) -> Score:
    """The time is that of the case's own question, without those that lead up to it."""
    thread, started = None, time.perf_counter()
    try:
        for question in (*case.before, case.question):
            started = time.perf_counter()
            result = analyst.ask(question, *case.sources, thread=thread, today=case.today or today, reading=reading)
            thread, answer = result.conversation_id, result.raw
    except CancelledError:
        raise
    except SumwiseError as error:
        language = analyst.language_for(case.question)
        answer = Answer("failed", error.render(language), "low", question=case.question, language=language)
    finally:
        seconds = time.perf_counter() - started
        if thread:
            analyst.threads.delete(thread)
    return Score(case, _outcome(case, answer), replace(answer, thread_id=""), seconds)


def summary(scores: Sequence[Score]) -> dict[str, Any]:
    counts = Counter(each.outcome for each in scores)
    return {
        "cases": len(scores),
        **{outcome: counts[outcome] for outcome in OUTCOMES},
        "doubted": sum(each.doubted for each in scores),
        "model": next(filter(None, (each.answer.usage.model for each in reversed(scores))), ""),
        "model_calls": sum(each.answer.usage.model_calls for each in scores),
        "median_seconds": statistics.median(each.seconds for each in scores),
    }


def _outcome(case: Case, answer: Answer) -> Outcome:
    if answer.status == "failed":
        return "failed"
    if answer.status != "answered":
        return "right" if case.decline else "declined"
    if not case.decline and _matches(case, answer):
        return "right"
    return "flagged" if answer.confidence == "low" else "wrong"


def _matches(case: Case, answer: Answer) -> bool:
    if case.rows is None:
        return has_values(case.values or (), answer.table.rows)
    fits = same_rows(case.rows, answer.table.rows, case.ordered, percent_too="ratio" in case.tags)
    return fits and not answer.table.truncated
