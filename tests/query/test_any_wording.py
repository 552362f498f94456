"""Words in any order get an answer or a reason, and never an exception."""

import random

import pytest
from support.shops import TODAY, cases

from sumwise import Analyst
from sumwise.models.base import Reply

CHINESE = ("flowers", "mill")


def shuffled(shop, seed):
    """Pieces of the shop's own questions, joined at random."""
    rng = random.Random(seed)
    questions = [turn for case in cases() if case.shop == shop for turn in case.turns]
    pieces = [list(question) if shop in CHINESE else question.split() for question in rng.sample(questions, 3)]
    runs = [piece[(start := rng.randrange(len(piece))) : start + rng.randint(2, 7)] for piece in pieces]
    return ("" if shop in CHINESE else " ").join(word for run in runs for word in run)


@pytest.mark.parametrize("shop", ["bikes", "walls", *CHINESE])
def test_a_jumbled_thread_is_answered_or_declined(shop, shops, chosen_model):
    chosen_model.replies = [lambda request: Reply(request.grammar.parts[0] if request.grammar else "NONE", 0.5)] * 400
    thread = None
    with Analyst() as analyst:
        for seed in range(60):
            result = analyst.ask(shuffled(shop, seed), shops / shop, thread=thread, today=TODAY)
            thread = result.thread_id
            assert result.status in ("answered", "needs_clarification", "cannot_answer"), shuffled(shop, seed)
            assert result.answer
