"""What the model's choice among readings does to an answer."""

import pytest
from support.shops import TODAY

from sumwise import Analyst
from sumwise.models.base import Reply

TWO_WAYS = "青岛的订单数"


@pytest.fixture
def ask(shops, chosen_model):
    with Analyst() as analyst:
        yield lambda question, **given: analyst.ask(question, shops / "flowers", today=TODAY, **given)


def choosing(column, probability):
    return lambda request: Reply(next(sql for sql in request.grammar.parts if column in sql), probability)


def test_one_reading_calls_no_model(ask, chosen_model):
    assert ask("各渠道的利润").confidence == "high"
    assert chosen_model.requests == []


def test_a_figure_named_like_its_table_has_one_reading(tmp_path, chosen_model):
    path = tmp_path / "sales.csv"
    path.write_text("region,sales\nEast,5\nEast,7\nWest,1\n", encoding="utf-8")
    with Analyst() as analyst:
        for question in ("total sales by region", "每个地区的总销售额"):
            assert analyst.ask(question, path).table.rows == [["East", 12], ["West", 1]]
    assert chosen_model.requests == []


@pytest.mark.parametrize("column", ["发货城市", "收货城市"])
def test_a_decisive_model_settles_even_readings_and_the_other_is_named(ask, chosen_model, column):
    chosen_model.replies = [choosing(column, 0.95)]
    result = ask(TWO_WAYS)
    assert column in result.steps[0].code
    assert result.confidence == "low"
    assert column not in result.warnings[0]


def test_an_undecided_model_asks_back_and_the_reply_completes_the_question(ask, chosen_model):
    chosen_model.replies = [choosing("发货城市", 0.55)]
    asked = ask(TWO_WAYS)
    assert asked.status == "needs_clarification"
    place = next(place for place, choice in enumerate(asked.choices, 1) if "收货城市" in choice)
    result = ask(str(place), thread=asked.thread_id)
    assert result.confidence == "high"
    assert result.table.rows == ask("发往青岛的订单数").table.rows


def test_an_unexplained_word_is_named(ask):
    result = ask("各渠道的利润，按zorbly口径")
    assert result.confidence == "low"
    assert "zorbly" in result.warnings[0]
