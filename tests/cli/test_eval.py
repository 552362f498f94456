import json

import pytest

from sumwise.analyst.matching import has_values, same_rows
from sumwise.errors import ModelError

BY_CITY = "SELECT city, sum(revenue) FROM tickets GROUP BY 1"


@pytest.fixture
def cases(tickets):
    def write(*lines):
        path = tickets.with_name("cases.jsonl")
        path.write_text("\r\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines), "utf-8-sig")
        return path

    return write


def test_each_way_to_state_what_is_right(sumwise, chosen_model, cases, tickets):
    path = cases(
        {"id": "query", "question": "Total revenue by city", "files": ["tickets.csv"], "sql": BY_CITY},
        "",
        {"question": "Total revenue last month", "today": "2026-01-15", "expect": {"values": [170]}, "tags": ["time"]},
        {
            "before": ["Total revenue by city"],
            "question": "only Park",
            "expect": {"rows": [[10, "turku"], [50, "Oslo"]]},
        },
        {"question": "What is the average salary?", "expect": {"decline": True}},
        {"question": "Total revenue", "expect": {"rows": [[231]]}},
        {"question": "What is the average salary?", "expect": {"values": [1]}},
    )
    ended = sumwise("eval", path.parent, tickets, "--json")
    assert [(result["id"], result["outcome"]) for result in ended.json["results"]] == [
        *[("query", "right"), ("3", "right"), ("4", "right"), ("5", "right")],
        *[("6", "wrong"), ("7", "declined")],
    ]
    assert (ended.status, ended.json["cases"], ended.json["right"], ended.json["model"]) == (0, 6, 4, "scripted/model")
    assert sumwise("threads", "--json").json == {"threads": []}
    assert sumwise("eval", path, tickets, "--strict", "--tag", "time").status == 0
    strict = sumwise("eval", path, tickets, "--strict")
    assert strict.status == 1
    assert all(words in strict.out for words in ("expected: [[231]]", "[[230]]", "4 of 6 right"))


def test_warned_and_failed_answers_are_counted_apart(sumwise, chosen_model, cases, tickets):
    chosen_model.small = False
    chosen_model.replies += [ModelError("models.cut_off")] + ["SELECT sum(revenue) FROM tickets WHERE revenue > 60"] * 6
    path = cases(*({"question": "Total revenue, give or take", "expect": {"values": [n]}} for n in (230, 170, 1)))
    reply = sumwise("eval", path, tickets, "--json").json
    assert [result["outcome"] for result in reply["results"]] == ["failed", "right", "flagged"]
    assert reply["doubted"] == 1


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ("{", "line 2: each line"),
        ("[" * 100_000, "line 2: each line"),
        ({"sql": BY_CITY}, "`question`"),
        ({"question": "q"}, "does not say what is right"),
        ({"question": "q", "sql": BY_CITY, "files": "tickets.csv"}, "`files`"),
        ({"question": "q", "sql": BY_CITY, "today": "soon"}, "`today`"),
        ({"question": "q", "expect": {"rows": [[1], [1, 2]]}}, "`expect.rows`"),
        ({"question": "q", "sql": BY_CITY, "version": 2}, "Upgrade"),
        ({"question": "q", "sql": "SELECT price FROM tickets"}, "Case 2"),
        ({"question": "q", "expect": {"decline": True}, "files": ["absent.csv"]}, "absent.csv"),
    ],
    ids=range(10),
)
def test_a_faulty_case_is_named_before_any_is_asked(sumwise, chosen_model, cases, tickets, case, cause):
    ended = sumwise("eval", cases({"question": "Total revenue by city", "sql": BY_CITY}, case), tickets)
    assert (ended.status, ended.out) == (1, "")
    assert cause in ended.err


def test_an_unreachable_model_scores_nothing(sumwise, cases, tickets):
    ended = sumwise("eval", cases({"question": "Total revenue by city", "sql": BY_CITY}), tickets)
    assert (ended.status, ended.out) == (1, "")


@pytest.mark.parametrize(
    ("expected", "found", "ordered", "agrees"),
    [
        ([["a", 1], ["b", 2]], [[2.0, "B", "spare"], [1.0, "a", "spare"]], False, True),
        ([["a", 1], ["b", 2]], [["b", 2], ["a", 1]], True, False),
        ([["a", 1], ["b", 2]], [["a", 2], ["b", 1]], False, False),
        ([["a"], ["a"], ["b"]], [["a"], ["b"], ["b"]], False, False),
        ([[1, 1]], [[1, 2]], False, False),
        ([[1]], [[1, 2, 3, 4, 5]], False, False),
        ([["1,234.57"]], [[1234.5678]], False, True),
        ([[0.004]], [[0.001]], False, False),
        ([[20260001]], [[20260002]], False, False),
        ([["007"]], [[7]], False, False),
        ([[None]], [[0]], False, False),
        ([["2026-01-05"]], [["2026-01-05T00:00:00"]], False, True),
        ([], [], False, True),
        ([], [[1]], False, False),
    ],
)
def test_comparing_tables(expected, found, ordered, agrees):
    assert same_rows(expected, found, ordered) is agrees


def test_percentages_and_loose_values():
    assert same_rows([[0.25]], [[25]], False, percent_too=True) and not same_rows([[0.25]], [[25]], False)
    assert has_values(["Oslo"], [["Oslo", 150]]) and not has_values(["Oslo"], [["Oslo", 150], ["Turku", 10]])
