import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pandas as pd
import pytest

from sumwise import Analyst, CancelledError, InputError, ModelError, NotFoundError, QueryError

QUESTION = "Total revenue by city"
TOTALS = [["Oslo", 150], ["Bergen", 70], ["Turku", 10]]


def test_a_path_a_list_a_frame_and_a_stored_dataset_give_the_same_answer(analyst, tickets):
    frame = pd.read_csv(tickets)
    for source in (tickets, str(tickets), [tickets], frame, {"tickets": frame}, analyst.datasets.add(tickets)["id"]):
        assert analyst.ask(QUESTION, source).table.rows == TOTALS


def test_frames_join_files(analyst, tickets):
    cities = pd.DataFrame({"city": ["Oslo", "Bergen", "Turku"], "country": ["Norway", "Norway", "Finland"]})
    query = "SELECT country, sum(revenue) FROM tickets JOIN cities USING (city) GROUP BY 1 ORDER BY 1"
    assert analyst.sql(query, tickets, {"cities": cities}).table.rows == [["Finland", 10], ["Norway", 220]]


def test_a_follow_up_on_a_frame_needs_the_frame_again(analyst, tickets):
    frame = pd.read_csv(tickets)
    thread = analyst.ask(QUESTION, frame).thread_id
    with pytest.raises(InputError, match="Name it again"):
        analyst.ask("only Hall", thread=thread)
    assert analyst.ask("only Hall", frame, thread=thread).table.rows == [["Oslo", 100], ["Bergen", 70]]


def test_to_pandas_is_typed_and_complete(analyst):
    frame = pd.DataFrame({"n": range(1500), "day": date(2026, 1, 5)})
    for rows in (3, 1500):
        result = analyst.sql(f"SELECT * FROM days LIMIT {rows}", {"days": frame}).to_pandas()
        assert (len(result), result["n"].sum(), result["day"].dt.day[0]) == (rows, sum(range(rows)), 5)


def test_reading_options_hold_for_follow_ups(analyst, tmp_path):
    path = tmp_path / "tickets.csv"
    path.write_text("city,venue,revenue\nOslo,Hall,1.200\nOslo,Park,2.500\n")
    first = analyst.ask(QUESTION, path, reading={"decimal": ","})
    assert analyst.ask("only Hall", thread=first.thread_id).table.rows == [["Oslo", 1200]]


def test_a_datasets_id_names_its_first_table(analyst, tickets):
    stored = analyst.datasets.add(tickets)["id"]
    result = analyst.sql(f"SELECT sum({stored}.revenue) FROM {stored}", stored)
    assert result.table.rows == [[230]] and "tickets" in result.steps[0].code


def test_an_answer_can_be_revised_and_opened_up(analyst, tickets):
    result = analyst.ask("Total revenue by city for Hall", tickets)
    behind = analyst.rows_behind(result, {"city": "Oslo"})
    assert behind.table.rows == [["Oslo", "Hall", 100, "2025-12-05"]]
    (only_hall,) = [facet for facet in result.to_dict()["understood"] if facet["kind"] == "filter"]
    revised = analyst.revise(result, only_hall["id"], None)
    assert (revised.table.rows, revised.turn) == (TOTALS, 2)


def test_suggested_questions_can_be_answered(analyst, tickets):
    statuses = [analyst.ask(question, tickets).status for question in analyst.suggest(tickets, limit=2)]
    assert statuses == ["answered"] * 2


def test_stored_datasets(analyst, tickets, tmp_path):
    stored = analyst.datasets.add(tickets, name="Season")["id"]
    later = tmp_path / "february.csv"
    later.write_text("city,venue,revenue,sold_on\nPori,Hall,5,2026-02-01\nPori,Park,6,2026-02-02\n")
    assert analyst.datasets.extend(stored, later, table="tickets")["tables"][0]["rows"] == 6
    later.write_text(later.read_text() + "Pori,Park,7,2026-02-03\n")
    assert analyst.datasets.refresh(stored)["tables"][0]["rows"] == 7
    assert [(entry["id"], entry["name"]) for entry in analyst.datasets.list()] == [(stored, "Season")]
    analyst.ask(QUESTION, stored)
    analyst.datasets.remove(stored)
    assert (analyst.datasets.list(), analyst.threads.list(), tickets.exists()) == ([], [], True)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda a, data: a.ask(QUESTION, 5), InputError, "int"),
        (lambda a, data: a.ask(QUESTION, {}), InputError, "dict"),
        (lambda a, data: a.ask(pd.DataFrame(), QUESTION), InputError, "comes first"),
        (lambda a, data: a.sql(data, "SELECT 1"), InputError, "comes first"),
        (lambda a, data: a.ask(QUESTION, data, mode="magic"), InputError, "tools"),
        (lambda a, data: a.ask(QUESTION, data, today="soon"), InputError, "2026-01-15"),
        (lambda a, data: a.ask(QUESTION, data, reading={"shet": 1}), InputError, "sheet"),
        (lambda a, data: a.ask(QUESTION, data.with_name("absent.csv")), NotFoundError, "absent"),
        (lambda a, data: a.sql("SELECT price FROM tickets", data), QueryError, "revenue"),
        (lambda a, data: a.ask("What is the average salary?", data).to_pandas(), InputError, "no table"),
        (lambda a, data: a.confirm(a.sql("FROM tickets", data)), InputError, "confirmed"),
        (lambda a, data: Analyst(modle="x"), InputError, "modle"),
        (lambda a, data: Analyst(language="fr"), InputError, "zh"),
    ],
)
def test_bad_input(analyst, tickets, call, error, cause):
    with pytest.raises(error, match=cause):
        call(analyst, tickets)


def test_events_language_and_settings_come_from_the_constructor(chosen_model, tickets, tmp_path):
    events = []
    with Analyst(home=tmp_path / "other", language="zh", on_event=events.append, max_question_length=30) as analyst:
        assert analyst.ask(QUESTION, tickets).language == "zh"
        assert analyst.workspace.options.max_question_length == 30
    assert events[-1].stage == "answer" and (tmp_path / "other" / "conversations.sqlite").exists()


def test_a_named_model_is_checked_at_once_and_a_default_one_only_when_needed(tickets, monkeypatch):
    with Analyst() as analyst, pytest.raises(ModelError, match="Ollama"):
        analyst.ask(QUESTION, tickets)
    monkeypatch.delenv("SUMWISE_MODEL")
    downloads = []

    def refuse(*arguments):
        downloads.append(arguments)
        raise ModelError("models.cut_off")

    monkeypatch.setattr("sumwise.models.install.install_either", refuse)
    with Analyst() as analyst:
        assert (analyst.ask(QUESTION, tickets).table.rows, downloads) == (TOTALS, [])
    with Analyst(model_size="large") as analyst, pytest.raises(ModelError):
        analyst.ask("Spell each city backwards", tickets)
    assert len(downloads) == 1


def test_one_analyst_serves_several_threads(analyst, tickets):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: analyst.ask(QUESTION, tickets), range(8)))
    assert [result.table.rows for result in results] == [TOTALS] * 8
    assert len(analyst.threads.list()) == 8


def test_a_cancelled_question_leaves_no_thread(analyst, tickets):
    cancel = threading.Event()
    with pytest.raises(CancelledError):
        analyst.using(cancel=cancel, on_event=lambda event: cancel.set()).ask(QUESTION, tickets)
    assert analyst.threads.list() == []


def test_a_confirmed_query_of_ones_own_moves_with_the_day(analyst, tickets):
    question = "Takings last month"
    query = "SELECT sum(revenue) FROM tickets WHERE sold_on >= DATE '2025-12-01' AND sold_on < DATE '2026-01-01'"
    analyst.confirm(analyst.sql(query, tickets, question=question, today="2026-01-15"))
    assert analyst.ask(question, tickets, today="2026-02-15").table.rows == [[60]]
