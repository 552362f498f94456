"""A model writes the query: what it is sent, how often it may repair, and what becomes of bad replies."""

import pytest

from sumwise.errors import ModelError
from sumwise.models.base import CutOffError, estimate_tokens

QUESTION = "total fee for Cargo"
RIGHT = "SELECT sum(fee) FROM rentals WHERE bike = 'Cargo'"
UNFILTERED = "SELECT sum(fee) FROM rentals"
BROKEN = [f"SELECT sum(zzz{n}qqq) FROM rentals" for n in range(4)]


@pytest.fixture
def model(chosen_model):
    chosen_model.small = chosen_model.constrains = False
    return chosen_model


def sent(model):
    return "\n".join(message["content"] for request in model.requests for message in request.messages)


def test_a_right_query_takes_one_call(shop_of, model):
    model.replies = [f"Here you are:\n```sql\n{RIGHT};\n```\nThis query adds up the fees."]
    result = shop_of().ask(QUESTION)
    assert (result.table.rows, result.confidence, result.usage.model_calls) == ([[84]], "high", 1)
    assert result.answer == "Where bike is Cargo, the total fee is $84."


def test_the_model_is_told_its_fault_and_repairs_it(shop_of, model):
    model.replies = [UNFILTERED, RIGHT]
    result = shop_of().ask(QUESTION)
    assert (result.table.rows, result.confidence) == ([[84]], "high")
    assert "The question names Cargo, but the query does not use it." in model.requests[1].messages[-1]["content"]


def test_there_are_at_most_two_repairs(shop_of, model):
    model.replies = list(BROKEN)
    result = shop_of().ask(QUESTION)
    assert (result.status, result.usage.model_calls) == ("failed", 3)
    assert "zzz2qqq" in result.answer
    assert "station" in result.answer


@pytest.mark.parametrize("second", [UNFILTERED, "NONE", CutOffError("SELECT su"), ModelError("models.cut_off")])
def test_a_repair_that_brings_nothing_leaves_the_first_answer_doubted(shop_of, model, second):
    model.replies = [UNFILTERED, second]
    result = shop_of().ask(QUESTION)
    assert (result.table.rows, result.confidence, result.usage.model_calls) == ([[225]], "low", 2)


def test_the_query_with_the_fewest_faults_is_kept(shop_of, model):
    model.replies = [UNFILTERED, "SELECT avg(minutes) FROM rentals WHERE station = 'Museum'", BROKEN[0]]
    assert shop_of().ask(QUESTION).table.rows == [[225]]


@pytest.mark.parametrize("reply", ["NONE", "```sql\nNONE\n```", "**None.**", "<think>No such column.</think>\nNONE"])
def test_the_model_may_decline(shop_of, model, reply):
    model.replies = [reply]
    result = shop_of().ask("average salary by city")
    assert result.status == "cannot_answer"
    assert "salary" in result.answer
    assert "minutes" in result.answer


def test_a_stand_in_for_what_the_data_lacks_is_doubted(shop_of, model):
    model.replies = ["SELECT city, avg(age) FROM members GROUP BY 1"] * 2
    assert "salary" in " ".join(shop_of().ask("average salary by city").warnings)


@pytest.mark.parametrize("came", [UNFILTERED, "", f"<think>Perhaps {UNFILTERED}; but"])
def test_half_a_reply_is_never_run(shop_of, model, came):
    model.replies = [CutOffError(came)]
    with pytest.raises(CutOffError):
        shop_of().ask(QUESTION)


def test_a_whole_query_is_taken_from_a_reply_that_was_cut_off_after_it(shop_of, model):
    model.replies = [CutOffError(f"```sql\n{RIGHT}\n```\nThis query first")]
    assert shop_of().ask(QUESTION).table.rows == [[84]]


def test_a_reply_that_would_write_is_refused_and_repaired(shop_of, model):
    model.replies = ["DELETE FROM rentals", RIGHT]
    assert shop_of().ask(QUESTION).table.rows == [[84]]


def test_a_follow_up_is_sent_with_the_turn_before_and_a_new_question_is_not(shop_of, model):
    shop, narrowed = shop_of(), f"{RIGHT} AND station = 'Harbour'"
    model.replies = [RIGHT, narrowed, "SELECT count(*) FROM members"]
    second = shop.ask("only at Harbour", after=shop.ask(QUESTION))
    assert (second.table.rows, second.confidence) == ([[26]], "high")
    assert [message["content"] for message in model.requests[1].messages[1:3]] == [QUESTION, RIGHT]
    assert shop.ask("How many members are there?", after=second).table.rows == [[5]]
    assert len(model.requests[2].messages) == 2


def test_a_follow_up_that_loses_the_earlier_filter_is_doubted(shop_of, model):
    shop = shop_of()
    model.replies = [RIGHT, *[f"{UNFILTERED} WHERE station = 'Harbour'"] * 2]
    assert shop.ask("only at Harbour", after=shop.ask(QUESTION)).confidence == "low"


def test_a_small_models_free_query_is_doubted_and_repaired_only_if_it_cannot_run(shop_of, model):
    from sumwise.plan import Run
    from sumwise.query.free import answer_freely
    from sumwise.query.understanding import Understanding

    shop, run = shop_of(), Run()
    model.small, model.replies = True, [BROKEN[0], UNFILTERED]
    with shop.analyst.store.open(shop.files, run) as dataset:
        answer = answer_freely(Understanding(QUESTION, dataset, run), model)
    assert (answer.table.rows, run.usage.model_calls) == ([[225]], 2)
    assert "A small model wrote this query freely, and nothing confirms it." in answer.warnings


def test_the_prompts_of_two_questions_differ_only_at_the_end(shop_of, model):
    shop = shop_of()
    model.replies = [RIGHT, "SELECT count(*) FROM rentals WHERE start_date BETWEEN '2026-02-01' AND '2026-02-28'"]
    shop.ask(QUESTION)
    shop.ask("how many rentals last month")
    first, second = (request.messages for request in model.requests)
    assert first[0] == second[0]
    assert "date >= '2026-02-01' AND date < '2026-03-01'" in second[1]["content"]


def test_a_wide_schema_is_pruned_to_what_the_question_needs(shop_of, model):
    header = ",".join(f"probe_{n}_reading" for n in range(300))
    shop = shop_of(plant=f"{header},humidity\n" + "".join(f"{','.join([str(n)] * 301)}\n" for n in (2, 4)))
    model.context_tokens, model.replies = 1000, ["SELECT avg(humidity) FROM plant"]
    assert shop.ask("average humidity").table.rows == [[3]]
    assert "humidity" in model.requests[0].messages[0]["content"]
    assert estimate_tokens(sent(model)) < 700


def test_a_remote_model_is_sent_categories_but_no_rows(shop_of, model):
    people = "".join(f"Person{n} Secret,{'AB'[n % 2]}-ward,{7000 + n}\n" for n in range(20))
    shop = shop_of(patients="patient_name,ward,bill\n" + people)
    model.remote = True
    model.replies = ["SELECT sum(CAST(patient_name AS INT)) FROM patients", "SELECT sum(bill) FROM patients"]
    assert shop.ask("total bill").table.rows == [[140190]]
    assert "'A-ward'" in sent(model)
    assert "failed as it ran" in sent(model)
    assert not any(secret in sent(model) for secret in ("Secret", "7001", "140190"))


def test_a_short_table_does_not_give_its_names_away_as_categories(shop_of, model):
    model.remote, model.replies = True, [RIGHT]
    shop_of().ask(QUESTION)
    assert "'Tandem'" in sent(model)
    assert "'Ana'" not in sent(model)
