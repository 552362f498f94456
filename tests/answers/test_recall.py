"""Confirmed answers, and replies to a question back."""

from datetime import date

import pytest

from sumwise.errors import InputError
from sumwise.models.base import Reply
from sumwise.query.moving import moved_sql
from sumwise.query.state import State

CONFIRMED = "This is the reading that was confirmed earlier."
PRICES = "city,online_sales,retail_sales\nLund,60,30\nLund,40,50\nPorto,50,46\n"


def test_a_confirmed_answer_is_no_longer_doubted_and_reads_the_data_of_today(shop):
    first = shop.ask("total zorblax fee for Cargo")
    assert first.confidence == "low"
    shop.analyst.confirm(first)
    with shop.files[0].open("a") as file:
        file.write("R11,M1,2026-03-02,Cargo,Museum,10,$6.00\n")
    again = shop.ask("Total  zorblax fee for Cargo?")
    assert (again.table.rows, again.confidence, again.assumptions) == ([[90]], "high", [CONFIRMED])


def test_a_correction_is_remembered_for_the_question_as_it_was_asked(shop):
    shop.analyst.confirm(shop.analyst.revise(shop.ask("fee for Cargo"), "measure:0", "average fee"))
    assert shop.ask("fee for Cargo").table.rows == [[21]]


def test_confirming_the_rows_behind_an_answer_does_not_replace_it(shop):
    shop.analyst.confirm(shop.analyst.rows_behind(shop.ask("total fee for Cargo"), {}))
    assert shop.ask("total fee for Cargo").table.rows == [[84]]


def test_a_relative_period_moves_with_the_day(shop):
    shop.analyst.confirm(shop.ask("total fee last month", today="2026-02-10"))
    later = shop.ask("total fee last month", today="2026-03-31")
    assert later.answer == "In February 2026, the total fee is $38."
    assert CONFIRMED in later.assumptions


def test_the_dates_of_a_freely_written_query_move_too(shop):
    sql = "SELECT sum(fee) * 2 FROM rentals WHERE start_date BETWEEN '2026-02-01' AND '2026-02-28'"
    shop.analyst.confirm(shop.check("deposit held last month", sql))
    later = shop.ask("deposit held last month", today="2026-04-02")
    assert later.table.rows == [[36]]
    assert "'2026-03-01' AND '2026-03-31'" in later.steps[0].code


@pytest.mark.parametrize(
    ("question", "then", "sql", "moved"),
    [
        ("last year", date(2025, 6, 1), "year(d) = 2024", "year(d) = 2025"),
        ("last month", date(2025, 6, 1), "m = '2025-05'", "m = '2026-02'"),
        ("last month", date(2025, 6, 1), "year(d) = 2025 AND month(d) = 5", ""),
        ("last month", date(2026, 1, 9), "month(d) = 12", ""),
        ("last month", date(2026, 3, 1), "month(d) = 2", "month(d) = 2"),
        ("last month", None, "d > current_date - 30", "d > current_date - 30"),
        ("last month", None, "d >= '2026-02-01'", "d >= '2026-02-01'"),
        ("last month", None, "d >= '2025-05-01'", ""),
        ("in 2024", date(2025, 6, 1), "year(d) = 2024", "year(d) = 2024"),
    ],
)
def test_a_query_is_reused_only_if_all_its_dates_can_be_moved(question, then, sql, moved):
    assert moved_sql(sql, question, then, date(2026, 3, 15), 1) == moved


def test_a_users_own_query_answers_its_question_from_then_on(shop):
    shop.analyst.confirm(shop.sql("SELECT count(*) FROM rentals WHERE minutes > 90", "how many marathons"))
    assert shop.ask("How many marathons?").table.rows == [[2]]


def test_a_confirmed_follow_up_holds_only_after_the_same_question(shop):
    shop.analyst.confirm(shop.ask("only in 2026", after=shop.ask("total fee")))
    assert CONFIRMED in shop.ask("only in 2026", after=shop.ask("total fee")).assumptions
    assert shop.ask("only in 2026", after=shop.ask("total minutes")).table.rows == [[300]]


@pytest.fixture
def unclear(shop_of, chosen_model):
    shop = shop_of(orders=PRICES)
    chosen_model.replies = [lambda request: Reply(request.grammar.parts[0], 0.5)]
    question_back = shop.ask("total sales in Lund")
    assert question_back.status == "needs_clarification"
    assert ["online" in choice for choice in question_back.choices] == [True, False]
    return shop, question_back


@pytest.mark.parametrize(
    "reply",
    [
        "2",
        "the second one",
        "option 2",
        "第二个",
        "the latter",
        "后者",
        "retail",
        "retail_sales",
        "I mean retail sales",
    ],
)
def test_a_reply_completes_the_question(unclear, reply):
    shop, question_back = unclear
    result = shop.ask(reply, after=question_back)
    assert (result.table.rows, result.confidence) == ([[80]], "high")


def test_a_choice_can_be_sent_back_whole_and_confirmed(unclear):
    shop, question_back = unclear
    shop.analyst.confirm(shop.ask(question_back.choices[1], after=question_back))
    assert shop.ask("total sales in Lund").table.rows == [[80]]


@pytest.mark.parametrize(("question", "rows"), [("average retail sales", [[42]]), ("retail sales in Porto", [[46]])])
def test_a_new_question_is_not_taken_for_a_reply(unclear, question, rows):
    shop, question_back = unclear
    assert shop.ask(question, after=question_back).table.rows == rows


def test_the_state_of_a_newer_version_is_refused():
    stored = State("total fee", date(2026, 1, 1), "SELECT 1").to_dict()
    assert State.load(stored).sql == "SELECT 1"
    with pytest.raises(InputError, match="newer version"):
        State.load(stored | {"version": 99})
