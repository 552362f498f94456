"""Joins an analysis to its conversation: the question that it follows up, and what it leaves for the next one."""

from typing import Any

from sumwise.analysis.context import Context
from sumwise.analysis.tasks import Solved
from sumwise.plan import Answer
from sumwise.query.pipeline import answer_question
from sumwise.query.state import State
from sumwise.query.understanding import Understanding


def follows_up(question: str, context: Context) -> bool:
    if not context.earlier:
        return False
    return Understanding(question, context.dataset, context.run, State.load(context.earlier)).best.follows_up


def followed_up(question: str, context: Context) -> Answer | None:
    """The answer that `ask` would give, if the question changes the one before it in the conversation."""
    if not follows_up(question, context):
        return None
    return answer_question(question, context.dataset, context.model, context.run, context.earlier)


def state_after(solved: Solved, request: str, before: dict[str, Any]) -> dict[str, Any]:
    """What a follow-up builds on: the last question that was answered, if one query expresses it."""
    if solved.finding.status != "succeeded":
        return before
    if not solved.state:
        return {}
    # Confirming remembers the query for this wording. A clause alone lacks the conditions that came before it.
    return solved.state | {"question": solved.state["question"] or request, "doubts": solved.finding.warnings}
