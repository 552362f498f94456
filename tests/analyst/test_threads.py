import sqlite3
from contextlib import closing

import pytest

from sumwise import Analyst, NotFoundError, StorageError
from sumwise.analysis.checkpoints import holding
from sumwise.analysis.conversations import Conversations, Turn
from sumwise.plan import Answer

QUESTION = "Total revenue by city"


def test_a_stored_result_is_the_one_that_was_given(analyst, tickets):
    result = analyst.ask(QUESTION, tickets)
    with Analyst() as later:
        assert later.threads.result(result.thread_id).raw == result.raw


def test_a_follow_up_passes_over_a_question_that_got_no_answer(analyst, tickets):
    thread = analyst.ask(QUESTION, tickets).thread_id
    assert analyst.ask("What is the average salary?", thread=thread).status == "cannot_answer"
    assert analyst.ask("only Hall", thread=thread).table.rows == [["Oslo", 100], ["Bergen", 70]]


def test_nothing_is_inherited_from_other_data(analyst, tickets):
    result = analyst.ask(QUESTION, tickets)
    conversations = analyst.workspace.conversations
    assert conversations.state_to_build_on(result.thread_id, result.to_dict()["dataset_id"]) == result.raw.state
    assert conversations.state_to_build_on(result.thread_id, "dataset_other") is None


def test_a_number_picks_a_choice_in_the_language_of_the_question_back(analyst, tickets, isolated_home):
    back = Answer("needs_clarification", "哪一个？", question="收入", language="zh", choices=["总收入", "平均收入"])
    origin = {"dataset_id": "", "sources": [str(tickets)]}
    Conversations(isolated_home).add_turn("thread_1", Turn(origin, back.to_dict(), {}))
    result = analyst.ask("２", thread="thread_1")
    assert (result.table.rows, result.language) == ([[57.5]], "zh")


@pytest.mark.parametrize(
    ("first", "then", "language"),
    [
        ("2025年各城市的总收入", "2026?", "zh"),
        ("各城市的总收入", "Hall?", "zh"),
        ("各城市的总收入", "only Hall", "en"),
        (QUESTION, "just 奥斯陆", "en"),
        (QUESTION, "只看Hall", "zh"),
    ],
)
def test_a_follow_up_keeps_the_threads_language_unless_it_shows_another(analyst, tickets, first, then, language):
    assert analyst.ask(then, thread=analyst.ask(first, tickets).thread_id).language == language


def test_only_recent_and_kept_threads_are_held(chosen_model, tickets):
    with Analyst(recent_threads=2) as analyst:
        kept = analyst.ask(QUESTION, tickets).thread_id
        analyst.threads.keep(kept)
        later = [analyst.ask(QUESTION, tickets).thread_id for _ in range(3)]
        assert [thread["id"] for thread in analyst.threads.list()] == [later[2], later[1], kept]


def test_an_old_analysis_that_is_busy_elsewhere_does_not_stop_a_new_one(chosen_model, tickets):
    with Analyst(recent_threads=1) as analyst:
        old = analyst.analyze(QUESTION, tickets).thread_id
        with holding(old, analyst.settings):
            assert analyst.analyze(QUESTION, tickets).status == "answered"
        assert old in [thread["id"] for thread in analyst.threads.list()]
        newest = analyst.analyze(QUESTION, tickets).thread_id
        assert [thread["id"] for thread in analyst.threads.list()] == [newest]


def test_an_owner_sees_only_their_own(analyst, tickets):
    mine, theirs = (analyst.using(owner=owner) for owner in ("one", "other"))
    thread = mine.ask(QUESTION, tickets).thread_id
    assert (len(mine.threads.list()), theirs.threads.list(), len(analyst.threads.list())) == (1, [], 1)
    with pytest.raises(NotFoundError):
        theirs.ask("only Hall", thread=thread)


def test_deleting_leaves_nothing_in_the_file(analyst, tickets, isolated_home):
    analyst.threads.delete(analyst.ask(QUESTION, tickets).thread_id)
    assert b"Bergen" not in (isolated_home / "conversations.sqlite").read_bytes()


def test_a_newer_or_damaged_file_is_refused_and_left_alone(analyst, isolated_home):
    path = isolated_home / "conversations.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="newer"):
        analyst.threads.list()
    path.write_text("not a database " * 20)
    with pytest.raises(StorageError, match=r"conversations\.sqlite"):
        analyst.threads.list()
    assert path.read_text() == "not a database " * 20
