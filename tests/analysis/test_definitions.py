"""Figures and rows to which a request gives a name."""

import pytest

ENDS_IN = {
    "Net is revenue less hours times 2. Show it by branch": [["Harbour", 170], ["Park", 86], ["Hill", 81]],
    "Give the levy, i.e. 10% of revenue, per bike": [["Cargo", 22], ["City", 10], ["Tandem", 7.5]],
    "Show revenue by bike, and the least profitable branch (profit = revenue minus hours)": [["Hill", 88]],
    "Define yield as revenue over hours. Which month had the highest yield?": [["2026-03", 140 / 9]],
    "分成是收入的40%。各门店的分成是多少？哪个门店分成最低？": [["山顶", 38]],
    "用收入除以时长算各门店的时效益，时效益最高的门店各车型的收入是多少": [["双人车", 75], ["城市车", 25]],
    "A haul is hours of 4 or more. What is the haul rate by branch?": [["Harbour", 0.5], ["Hill", 1 / 3], ["Park", 0]],
}


@pytest.mark.parametrize(("request_", "rows"), ENDS_IN.items())
def test_a_defined_name_is_read_like_a_column(analyze, request_, rows):
    assert analyze(request_).table.rows == [pytest.approx(row) for row in rows]


def test_a_price_for_each_unit_finds_the_column_in_that_unit(analyze, folder):
    (folder / "calls.csv").write_text("agent,minutes\nAda,90\nAda,30\nBo,30\n")
    assert analyze("Wages are 20 per hour. Show wages by agent", "calls.csv").table.rows == [["Ada", 40], ["Bo", 10]]


def test_a_defined_figure_is_correlated_row_by_row(analyze):
    result = analyze("Work out each rental's tariff (revenue over hours) and give its correlation with hours")
    assert result.table.rows[0][2:] == [pytest.approx(0.29046393), 10]


def test_a_definition_outlasts_a_review_and_an_edit(analyze, analyst):
    waiting = analyze("Net is revenue minus hours. Show net by branch", review=True)
    result = analyst.resume(waiting.thread_id, plan=["total net by bike"])
    assert result.table.rows == [["Cargo", 205], ["City", 91], ["Tandem", 70]]


def test_the_step_holds_the_formula_so_that_a_follow_up_can_build_on_it(analyze, analyst):
    first = analyze("Net is revenue minus hours. Show net by branch")
    assert "revenue - hours" in first.steps[0].code
    assert analyst.ask("only Cargo", thread=first.thread_id).table.rows == [["Harbour", 140], ["Hill", 65]]


def test_a_name_that_is_not_used_again_is_the_figure_of_what_follows(analyze):
    assert analyze("Net is revenue minus hours. Which branch is lowest?").table.rows == [["Hill", 88]]
