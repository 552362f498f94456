"""Analyses and the other modes, in one conversation with quick questions."""

import pytest

BY_BRANCH = "total revenue by branch"


@pytest.fixture
def put(analyst):
    def call(way, question, *sources, **options):
        if way == "analyze":
            return analyst.analyze(question, *sources, **options)
        return analyst.ask(question, *sources, mode=way, **options)

    return call


@pytest.mark.parametrize(("first", "then"), [("analyze", "auto"), ("auto", "analyze"), ("tools", "tools")])
def test_a_follow_up_changes_the_question_before_it(put, first, then):
    thread = put(first, BY_BRANCH, "rentals.csv").conversation_id
    assert dict(put(then, "only Cargo", thread=thread).table.rows) == {"Harbour": 150, "Hill": 70}
    assert dict(put(then, "and hours?", thread=thread).table.rows) == {"Harbour": 10, "Hill": 5}


def test_a_follow_up_builds_on_the_last_question_with_what_it_took_over(analyze, analyst):
    first = analyze("找出收入最高的门店，再看它各车型的收入")
    assert dict(analyst.ask("只看3月", thread=first.thread_id, today="2026-04-15").table.rows) == {"货运车": 90}


def test_a_whole_request_inherits_nothing(put):
    thread = put("auto", "total revenue of Cargo", "rentals.csv").thread_id
    assert dict(put("analyze", BY_BRANCH, thread=thread).table.rows) == {"Harbour": 200, "Park": 100, "Hill": 95}


def test_a_reviewed_plan_still_follows_up(put, analyst):
    thread = put("auto", BY_BRANCH, "rentals.csv").thread_id
    waiting = put("analyze", "only Cargo", thread=thread, review=True)
    assert dict(analyst.resume(waiting.thread_id).table.rows) == {"Harbour": 150, "Hill": 70}


def test_confirming_an_analysis_does_not_teach_its_clause_the_condition(analyze, analyst):
    analyst.confirm(analyze(f"Keep only Cargo, then {BY_BRANCH}"))
    assert len(analyst.ask(BY_BRANCH, "rentals.csv").table.rows) == 3
