"""With --json, standard output is one object of a fixed shape, and the exit status tells whether the job was done."""

import json

import pytest

from sumwise.cli import COMMANDS
from sumwise.models.base import CutOffError

QUESTION = "Total revenue by city"
QUERY = "SELECT city, sum(revenue) AS total FROM tickets GROUP BY city ORDER BY total DESC"
TOTALS = [["Oslo", 150], ["Bergen", 70], ["Turku", 10]]


def assert_contract(reply, status):
    assert reply["status"] == status
    assert reply["answer"] and reply["confidence"] in ("high", "low")
    assert {"columns", "rows", "truncated"} <= reply["table"].keys()
    assert {"model", "model_calls", "model_seconds", "total_seconds"} <= reply["usage"].keys()
    assert all(isinstance(reply[key], list) for key in ("steps", "charts", "warnings"))
    assert isinstance(reply["thread_id"], str) and "state" not in reply


@pytest.mark.parametrize("words", [("ask", QUESTION), ("sql", QUERY), ("check", QUESTION, QUERY)], ids=lambda w: w[0])
def test_an_answer(sumwise, chosen_model, tickets, words):
    ended = sumwise(*words, tickets, "--json")
    assert_contract(ended.json, "answered")
    assert (ended.status, ended.json["table"]["rows"], ended.json["confidence"]) == (0, TOTALS, "high")
    assert [step["kind"] for step in ended.json["steps"]] == ["sql"]


def test_options_may_stand_anywhere(sumwise, tickets):
    assert sumwise("--json", "--lang", "zh", "sql", QUERY, "--encoding", "utf-8", tickets).json["language"] == "zh"


def test_cells_are_json_values(sumwise, tickets):
    query = "SELECT 1 / 3, 'nan'::DOUBLE, 12.50::DECIMAL(4, 2), min(sold_on), true, '华东' FROM tickets"
    assert sumwise("sql", query, tickets, "--json").json["table"]["rows"] == [
        [1 / 3, None, 12.5, "2025-12-05", True, "华东"]
    ]


def test_the_trace_goes_to_standard_error(sumwise, chosen_model, tickets):
    ended = sumwise("ask", QUESTION, tickets, "--json", "--verbose")
    assert ended.json["status"] == "answered"
    assert all(f"] {stage}: " in ended.err for stage in ("link", "guard", "run", "check", "answer"))


def test_today_sets_relative_periods(sumwise, chosen_model, tickets):
    ended = sumwise("ask", "Total revenue last month", tickets, "--today", "2026-01-15", "--json")
    assert ended.json["table"]["rows"] == [[170]]


def test_a_question_without_an_answer_is_no_success(sumwise, chosen_model, tickets):
    ended = sumwise("ask", "What is the average salary by city?", tickets, "--json")
    assert_contract(ended.json, "cannot_answer")
    assert ended.status == 1


BAD_INPUT = [
    (["ask", " ", "tickets.csv"], 1, "empty"),
    (["ask", "x" * 2001, "tickets.csv"], 1, "2,000"),
    (["ask", "caf\udce9", "tickets.csv"], 1, "UTF-8"),
    (["ask", QUESTION], 1, "No data"),
    (["ask", QUESTION, "absent.csv"], 1, "absent.csv"),
    (["ask", QUESTION, "caf\udce9.csv"], 1, "caf"),
    (["ask", "各城市总收入", "没有.csv"], 1, "没有.csv"),
    (["ask", QUESTION, "tickets.csv"], 1, "Ollama"),
    (["ask", QUESTION, "tickets.csv", "--model", "acme/big"], 1, "acme/big"),
    (["ask", QUESTION, "--thread", "thread_0"], 1, "no conversation"),
    (["ask", QUESTION, "tickets.csv", "--today", "soon"], 2, "2026-01-15"),
    (["ask", QUESTION, "tickets.csv", "--mode", "magic"], 2, "tools"),
    (["ask", QUESTION, "tickets.csv", "--column-type", "city"], 1, "COLUMN=KIND"),
    (["ask", QUESTION, "tickets.csv", "--save-table", "out.pdf"], 2, ".xlsx"),
    (["ask", QUESTION, "tickets.csv", "--save-table", "absent/out.csv"], 2, "no folder"),
    (["ask", QUESTION, "tickets.csv", "--frobnicate"], 2, "--frobnicate"),
    (["ask"], 2, "QUESTION"),
    (["sql", "", "tickets.csv"], 1, "empty"),
    (["sql", "SELECT 'caf\udce9'", "tickets.csv"], 1, "UTF-8"),
    (["sql", "SELECT price FROM tickets", "tickets.csv"], 1, "venue"),
    (["sql", "DELETE FROM tickets", "tickets.csv"], 1, "SELECT"),
    (["threads", "show", "thread_0"], 1, "no conversation"),
    (["confirm", "thread_0"], 1, "no conversation"),
    (["chat", "absent.csv"], 1, "absent.csv"),
    (["eval", "absent.jsonl"], 1, "absent.jsonl"),
    (["ask", "Total", "revenue", "by", "city", "tickets.csv"], 1, "in quotes"),
    (["ask", "华东", "Q3", "收入", "tickets.csv"], 1, "英文引号"),
    (["ask", "tickets.csv", QUESTION], 1, "comes before it"),
    (["sql", "tickets.csv", QUERY], 1, "tickets.csv is a file"),
    (["ask", "revenue", "my sales.csv"], 1, "Check the path"),
    ([QUESTION, "tickets.csv"], 2, f'sumwise ask "{QUESTION}"'),
    (["aks"], 2, "Try: ask"),
    (["--lang", "en"], 2, "Name a command"),
]


@pytest.mark.parametrize(("words", "status", "cause"), BAD_INPUT, ids=[cause for *_, cause in BAD_INPUT])
def test_bad_input_gets_one_message(sumwise, tickets, monkeypatch, words, status, cause):
    monkeypatch.chdir(tickets.parent)
    plain, as_json = sumwise(*words), sumwise(*words, "--json")
    assert (plain.status, plain.out, as_json.status) == (status, "", status)
    assert cause in plain.err and cause in as_json.json["answer"]
    assert_contract(as_json.json, "failed")
    assert "." in as_json.json["error"]["code"]
    assert sumwise("threads", "--json").json == {"threads": []}


def test_a_reply_that_is_cut_off(sumwise, chosen_model, tickets):
    chosen_model.small = False
    chosen_model.replies += [CutOffError("SELECT city, sum(")] * 3
    ended = sumwise("ask", "Spell each city backwards", tickets, "--json")
    assert (ended.status, ended.json["table"]["rows"]) == (1, [])
    assert ended.json["status"] != "answered" and ended.json["answer"]


def test_ctrl_c(sumwise, chosen_model, tickets):
    chosen_model.small = False
    chosen_model.replies.append(KeyboardInterrupt())
    ended = sumwise("ask", "Spell each city backwards", tickets, "--json")
    assert (ended.status, ended.json["answer"]) == (130, "Cancelled.")


def test_a_bug_is_raised_and_scripts_still_get_their_object(sumwise, tickets, monkeypatch, capsys):
    monkeypatch.setattr("sumwise.query.direct.run_query", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        sumwise("sql", QUERY, tickets, "--json")
    assert json.loads(capsys.readouterr().out)["error"]["code"] == "cli.bug"


def test_a_home_that_cannot_be_used(sumwise, tickets, monkeypatch):
    monkeypatch.setenv("SUMWISE_HOME", str(tickets / "home"))
    assert sumwise("sql", QUERY, tickets, "--json").json["error"]["type"] == "StorageError"
    assert sumwise("threads", "--json").json["error"]["type"] == "StorageError"


def test_a_broken_settings_file_is_named(sumwise, isolated_home):
    (isolated_home / "settings.toml").write_text("model = ")
    assert "settings.toml" in sumwise("threads").err


def test_a_misspelt_setting_is_reported(sumwise, isolated_home):
    (isolated_home / "settings.toml").write_text('modle = "ollama/other"')
    ended = sumwise("threads")
    assert ended.status == 0 and "modle" in ended.err and "model" in ended.err


@pytest.mark.parametrize("command", COMMANDS)
def test_help_in_both_languages(sumwise, command):
    english, chinese = sumwise(command, "--help"), sumwise(command, "--help", "--lang", "zh")
    assert (english.status, chinese.status) == (0, 0)
    assert "show this help" in english.out and "显示帮助" in chinese.out
    assert f"\n  {command} " in sumwise().out


def test_errors_follow_the_question_then_the_system(sumwise, monkeypatch):
    assert "没有指定数据" in sumwise("ask", "各城市总收入").err
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert "还没有对话" in sumwise("threads").out
    assert "No data" in sumwise("ask", QUESTION).err
