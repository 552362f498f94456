"""What people see in a terminal, and the files that the export flags write."""

import csv
import io
import json
import os

import pytest

from sumwise.cli.output import show_answer
from sumwise.cli.progress import Progress
from sumwise.cli.terminal import width, write_table
from sumwise.plan import Answer, Event, Table

MANY_ROWS = "SELECT a.city FROM tickets a, tickets b, tickets c, tickets d, tickets e, tickets f"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("shutil.get_terminal_size", lambda: os.terminal_size((40, 24)))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("TERM_PROGRAM", "test")
    monkeypatch.setenv("NO_COLOR", "1")
    return Terminal()


def test_an_answer_shows_conclusion_table_explanation_and_code(sumwise, chosen_model, tickets):
    ended = sumwise("ask", "各城市的总收入是多少？", tickets)
    conclusion, table, explanation, code = ended.out.split("\n\n")
    assert "Oslo" in conclusion and "150" in conclusion
    assert [line.split() for line in table.splitlines()[2:]] == [["Oslo", "150"], ["Bergen", "70"], ["Turku", "10"]]
    assert explanation.startswith("计算方式：") and code.startswith("SELECT")
    assert "--thread thread_" in ended.err


def test_doubts_come_before_the_answer(capsys):
    show_answer(Answer("answered", "It is 5.", "low", warnings=["A word was not understood."]))
    banner, reason, _, answer = capsys.readouterr().out.splitlines()
    assert ("LOW CONFIDENCE" in banner, reason.strip(), answer) == (True, "! A word was not understood.", "It is 5.")


def test_escape_codes_in_the_data_stay_text(sumwise, tmp_path):
    path = tmp_path / "notes.csv"
    path.write_text("note,count\n\x1b[2Jwiped,1\n\x9b31m\u202eleft,2\n", encoding="utf-8")
    plain, as_json = (sumwise("sql", "SELECT * FROM notes", path, *flags) for flags in ([], ["--json"]))
    assert not set("\x1b\x9b\u202e") & set(plain.out + as_json.out)
    assert "\\x1b[2Jwiped" in plain.out
    assert as_json.json["table"]["rows"][0][0] == "\x1b[2Jwiped"


def test_a_table_fits_the_terminal_and_numbers_are_never_cut(terminal):
    write_table(["名称", "total"], [["很长的名字" * 10, "12,456,789,012,345.67"], ["ab", "1.00"]], {1}, terminal)
    lines = terminal.getvalue().splitlines()
    assert {width(line) for line in lines} == {40}
    assert "…" in lines[2] and lines[2].endswith("12,456,789,012,345.67")


def test_a_table_too_wide_for_the_terminal_is_folded(terminal):
    header = ["name", *(f"figure {number}" for number in range(8))]
    write_table(header, [["Oslo", *map(str, range(100, 108))]], set(range(1, 9)), terminal)
    parts = terminal.getvalue().split("\n\n")
    assert max(map(width, terminal.getvalue().splitlines())) <= 40
    assert all(part.splitlines()[2].startswith("Oslo") for part in parts)
    assert [cell for part in parts for cell in part.splitlines()[2].split()[1:]] == list(map(str, range(100, 108)))


def test_a_terminal_gets_the_first_rows_and_is_told(terminal, monkeypatch):
    monkeypatch.setattr("sys.stdout", terminal)
    show_answer(Answer("answered", "", table=Table(["n"], [[n] for n in range(80)], kinds=["number"])))
    assert terminal.getvalue().splitlines()[-2:] == ["49", "50 of 80 rows shown; --save-table writes them all."]


def test_a_notice_stays_and_a_status_line_does_not(terminal, monkeypatch):
    monkeypatch.setattr("sys.stderr", terminal)
    with Progress() as progress:
        progress(Event("link", "Linking"))
        progress(Event("notice", "Using another model."))
    assert terminal.getvalue().split("\r\x1b[K") == ["", "Linking", "Using another model.\n", ""]


def test_a_saved_table_is_complete(sumwise, tickets, tmp_path):
    ended = sumwise("sql", MANY_ROWS, tickets, "--save-table", tmp_path / "all.csv", "--json")
    assert (len(ended.json["table"]["rows"]), ended.json["table"]["truncated"]) == (1000, True)
    assert ended.json["saved"] == [str(tmp_path / "all.csv")]
    assert len(list(csv.reader((tmp_path / "all.csv").read_text("utf-8-sig").splitlines()))) == 1 + 4**6


def test_every_export_at_once_and_the_recipe_runs(sumwise, chosen_model, tickets, tmp_path):
    names = {"table": "t.xlsx", "chart": "c.svg", "report": "r.md", "recipe": "p.json"}
    flags = [word for what, name in names.items() for word in (f"--save-{what}", tmp_path / name)]
    ended = sumwise("ask", "Total revenue by city", tickets, *flags)
    assert (ended.status, ended.out.count("Saved ")) == (0, 4)
    assert "Bergen" in (tmp_path / "c.svg").read_text("utf-8") and "Bergen" in (tmp_path / "r.md").read_text("utf-8")
    assert json.loads((tmp_path / "p.json").read_bytes())["version"] == 1
    tickets.write_text("city,venue,revenue,sold_on\nPori,Hall,5,2026-02-01\nPori,Park,6,2026-02-02\n")
    assert sumwise("run", tmp_path / "p.json", tickets, "--json").json["table"]["rows"] == [["Pori", 11]]


@pytest.mark.parametrize("source", ["tickets.csv", "."])
def test_the_data_is_never_overwritten_and_the_answer_is_still_shown(sumwise, tickets, monkeypatch, source):
    monkeypatch.chdir(tickets.parent)
    before = tickets.read_bytes()
    ended = sumwise("sql", "SELECT sum(revenue) FROM tickets", source, "--save-table", "tickets.csv")
    assert (ended.status, tickets.read_bytes()) == (1, before)
    assert "230" in ended.out and "never changed" in ended.err
