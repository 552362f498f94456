import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from support.scripted import ScriptedServer

from sumwise import Analyst
from sumwise.cli import main
from sumwise.errors import InputError, LimitError, NotFoundError, StorageError

REQUEST = "Show total revenue by branch, and total hours by bike"
BY_BRANCH, BY_BIKE = {"Harbour": 200, "Park": 100, "Hill": 95}, {"Cargo": 15, "City": 9, "Tandem": 5}
DIES_AT_THE_SECOND_QUESTION = """
import os, sys
from sumwise import Analyst
def die(event):
    if event.stage == "task" and event.data["number"] == 2:
        os._exit(9)
Analyst(on_event=die).analyze(sys.argv[1], "rentals.csv")
"""


def tables(result):
    return [dict(finding.table.rows) for finding in result.raw.results]


def test_a_thread_has_a_state_and_a_history_and_can_be_deleted(analyst, analyze, isolated_home):
    thread = analyze(REQUEST).thread_id
    state, history = analyst.threads.state(thread), analyst.threads.history(thread)
    assert (state["run_status"], state["next"], state["succeeded_steps"]) == ("completed", [], 2)
    assert [len(entry["results"]) for entry in history] == [2, 2, 1, 0, 0]
    assert [entry["title"] for entry in analyst.threads.list()] == [REQUEST]
    analyst.threads.delete(thread)
    assert analyst.threads.list() == list((isolated_home / "analyses").iterdir()) == []
    with pytest.raises(NotFoundError):
        analyst.threads.state(thread)


def test_the_history_has_at_most_fifty_entries(chosen_model, folder):
    with Analyst(analysis_max_questions=50) as analyst:
        thread = analyst.analyze("Sum revenue; " * 50, "rentals.csv").thread_id
        history = analyst.threads.history(thread)
    assert (len(history), history[0]["run_status"]) == (50, "completed")


def test_checkpoints_can_be_moved_and_are_plain_json(chosen_model, folder, monkeypatch, isolated_home):
    monkeypatch.setenv("CHECKPOINT_DB_PATH", str(folder / "kept" / "points.db"))
    with Analyst() as analyst:
        analyst.analyze(REQUEST, "rentals.csv")
    with closing(sqlite3.connect(folder / "kept" / "points.db")) as database:
        stored = database.execute("SELECT checkpoint FROM checkpoints UNION ALL SELECT value FROM writes").fetchall()
    assert len([json.loads(value) for (value,) in stored]) > 5
    assert not (isolated_home / "checkpoints.sqlite").exists()


def test_a_damaged_checkpoint_file_is_named(analyze, isolated_home):
    (isolated_home / "checkpoints.sqlite").write_text("not a database, though long enough to be taken for one")
    with pytest.raises(StorageError, match=r"checkpoints\.sqlite"):
        analyze(REQUEST)


def test_a_killed_analysis_resumes_without_redoing_a_step(analyst, events):
    with ScriptedServer() as server:
        command = [sys.executable, "-c", DIES_AT_THE_SECOND_QUESTION, REQUEST + ", no chart"]
        assert subprocess.run(command, env=os.environ | server.environment, check=False).returncode == 9
    thread = analyst.threads.list()[0]["id"]
    assert analyst.threads.state(thread)["run_status"] == "running"
    assert tables(analyst.resume(thread)) == [BY_BRANCH, BY_BIKE]
    assert [event.data["number"] for event in events if event.stage == "task"] == [2]


def test_an_analysis_does_not_resume_on_changed_data(analyst, folder):
    def stop(event):
        if event.stage == "task" and event.data["number"] == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        analyst.using(on_event=stop).analyze(REQUEST, "rentals.csv")
    with (folder / "rentals.csv").open("a") as file:
        file.write("R11,2026-03-28,Park,City,1,5\n")
    with pytest.raises(InputError, match="data has changed"):
        analyst.resume(analyst.threads.list()[0]["id"])


def test_a_plan_under_review_runs_only_once_approved(analyst, analyze, events):
    waiting = analyze(REQUEST, review=True)
    assert (waiting.status, waiting.raw.run_status, len(waiting.raw.plan)) == (
        "needs_clarification",
        "awaiting_review",
        2,
    )
    assert not [event for event in events if event.stage == "step"]
    assert tables(analyst.resume(waiting.thread_id)) == [BY_BRANCH, BY_BIKE]
    with pytest.raises(InputError, match="already started"):
        analyst.resume(waiting.thread_id, plan=["total hours"])


def test_a_bad_edit_leaves_the_plan_waiting(analyst, analyze):
    thread = analyze(REQUEST, review=True).thread_id
    for plan in ([], [" "], [3], ["total revenue"] * 5, ["total hours", "revenue of #2"]):
        with pytest.raises((InputError, LimitError)):
            analyst.resume(thread, plan=plan)
    assert tables(analyst.resume(thread, plan=["total hours by bike"])) == [BY_BIKE]


def test_an_unedited_question_keeps_its_conditions(analyst, analyze):
    waiting = analyze("Keep the rentals with hours over 4, and total the revenue by branch", review=True)
    assert tables(analyst.resume(waiting.thread_id, plan=waiting.raw.plan)) == [{"Harbour": 90, "Hill": 70}]


@pytest.mark.parametrize(
    ("typed", "status", "shown", "hidden"),
    [
        ("\n", 0, ["Harbour", "Tandem"], []),
        ("e\n-\n\n\ny\n", 0, ["Tandem"], ["Harbour"]),
        ("n\n", 1, ["--resume"], ["Harbour"]),
        ("", 1, ["--resume"], ["Harbour"]),
    ],
)
def test_review_in_a_terminal(chosen_model, folder, capsys, monkeypatch, typed, status, shown, hidden):
    (folder / "typed").write_text(typed)
    with (folder / "typed").open() as keys:
        monkeypatch.setattr("sys.stdin", keys)
        assert main(["analyze", REQUEST, "rentals.csv", "--review"]) == status
    printed = capsys.readouterr().out
    assert [word for word in shown + hidden if word in printed] == shown


def test_each_step_prints_its_code_shape_types_and_first_rows(chosen_model, folder, capsys):
    assert main(["analyze", "total revenue by rental_id", "rentals.csv", "--json"]) == 0
    printed, progress = capsys.readouterr()
    assert json.loads(printed)["run_status"] == "completed"
    for part in ("SELECT", "10 × 2", "(numbers)", "R08 | 90", "R02 | 60"):
        assert part in progress
    assert "R04" not in progress
