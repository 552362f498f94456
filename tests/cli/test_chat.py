"""`chat`, `threads` and `confirm`."""

import io

import pytest

from sumwise.cli import main

pytestmark = pytest.mark.usefixtures("chosen_model")


def test_follow_ups_build_on_each_other_until_new(sumwise, tickets):
    typed = "Total revenue by city\n\nonly Hall\n/new\nTotal revenue by city\n/quit\nnever asked\n"
    ended = sumwise("chat", tickets, "--json", typed=typed)
    first, second, third = ended.json["results"]
    assert (ended.status, second["table"]["rows"]) == (0, [["Oslo", 100], ["Bergen", 70]])
    assert first["thread_id"] == second["thread_id"] != third["thread_id"] == ended.json["thread_id"]


def test_a_mistake_does_not_end_the_chat(sumwise, tickets, tmp_path):
    typed = (
        f"/save a.csv\n/nope\n/sql SELEC\n/sql SELECT max(revenue) AS top FROM tickets\n/save\n/save {tmp_path}/a.csv"
    )
    ended = sumwise("chat", tickets, typed=typed)
    assert ended.status == 1
    assert all(cause in ended.err for cause in ("no answer yet", "/nope", "Name the file"))
    assert (tmp_path / "a.csv").read_text("utf-8-sig").split() == ["top", "100"]


def test_at_a_prompt_ctrl_c_stops_only_the_question(chosen_model, tickets, monkeypatch, capsys):
    chosen_model.small = False
    chosen_model.replies += [KeyboardInterrupt(), "SELECT sum(revenue) FROM tickets"]
    keyboard = io.StringIO("Spell each city backwards\n总收入是多少\n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    assert main(["chat", str(tickets)]) == 0
    out, err = capsys.readouterr()
    assert "tickets (4 rows): city, venue, revenue, sold_on" in out and "230" in out
    assert "Cancelled." in err and "以后继续" in err


def test_a_chat_goes_on_from_a_thread(sumwise, tickets):
    thread = sumwise("ask", "Total revenue by city", tickets, "--json").json["thread_id"]
    (reply,) = sumwise("chat", "--thread", thread, "--json", typed="only Park\n").json["results"]
    assert (reply["table"]["rows"], reply["turn"]) == ([["Oslo", 50], ["Turku", 10]], 2)


def test_threads_are_listed_shown_saved_kept_and_deleted(sumwise, tickets, tmp_path):
    thread = sumwise("chat", tickets, "--json", typed="Total revenue by city\nonly Hall\n").json["thread_id"]
    assert sumwise("threads", "keep", thread, "--json").json["kept"] is True
    assert sumwise("threads").out.splitlines()[2].split()[3:] == ["2", "*", "Total", "revenue", "by", "city"]
    assert sumwise("threads", "list", "--dataset", "dataset_other", "--json").json == {"threads": []}
    assert "[2] only Hall" in sumwise("threads", "show", thread).out
    assert len(sumwise("threads", "show", thread, "--json").json["results"]) == 2
    sumwise("threads", "show", thread, "--turn", 1, "--save-table", tmp_path / "first.csv")
    assert "Turku" in (tmp_path / "first.csv").read_text("utf-8")
    assert "no answer number 3" in sumwise("threads", "show", thread, "--turn", 3).err
    assert "no analysis" in sumwise("threads", "history", thread).err
    assert sumwise("threads", "delete", thread).status == 0
    assert sumwise("threads", "show", thread).status == 1


def test_state_and_history_of_an_analysis(sumwise, tickets):
    thread = sumwise("analyze", "Total revenue by city", tickets, "--json").json["thread_id"]
    assert "1. Total revenue by city  [done]" in sumwise("threads", "state", thread).out
    assert sumwise("threads", "state", thread, "--json").json["run_status"] == "completed"
    history = sumwise("threads", "history", thread, "--json").json["history"]
    assert (history[0]["run_status"], history[-1]["run_status"]) == ("completed", "running")
    assert len(sumwise("threads", "history", thread).out.splitlines()) == len(history) + 2


def test_a_confirmed_answer_needs_no_model_again(sumwise, chosen_model, tickets):
    chosen_model.small = False
    chosen_model.replies += ["SELECT DISTINCT reverse(city) FROM tickets ORDER BY 1"] * 3
    first = sumwise("ask", "Spell each city backwards", tickets, "--json").json
    assert "Remembered" in sumwise("confirm", first["thread_id"]).out
    again = sumwise("ask", "Spell each city backwards", tickets, "--json").json
    assert (again["table"]["rows"], again["usage"]["model_calls"]) == ([["negreB"], ["olsO"], ["ukruT"]], 0)


def test_ones_own_query_can_be_confirmed_for_a_question(sumwise, tickets):
    query = "/sql SELECT city FROM tickets GROUP BY city HAVING count(DISTINCT venue) > 1"
    ended = sumwise("chat", tickets, typed=f"{query}\n/confirm\n/confirm Versatile cities\n")
    assert "which question" in ended.err and "Remembered as right: Versatile cities" in ended.out
    again = sumwise("ask", "versatile cities?", tickets, "--json").json
    assert (again["table"]["rows"], again["confidence"], again["usage"]["model_calls"]) == ([["Oslo"]], "high", 0)
