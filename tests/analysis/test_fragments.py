"""Clauses that are no question by themselves."""

import pytest

BY_BRANCH = [["Harbour", 200], ["Park", 100], ["Hill", 95]]
ONE_QUESTION = {
    "Show revenue by branch. A pie would do nicely": BY_BRANCH,
    "How did each branch do? Draw the revenue as bars": BY_BRANCH,
    "Show the total revenue, by branch in a bar chart": BY_BRANCH,
    "Which 2 branches had the most revenue, and how much did each make?": BY_BRANCH[:2],
    "Take the 2 branches with the highest revenue. Which are they?": BY_BRANCH[:2],
    "时长不到2的，把单号列出来": [["R03"], ["R09"]],
}


@pytest.mark.parametrize(("request_", "rows"), ONE_QUESTION.items())
def test_a_fragment_joins_its_question(analyze, request_, rows):
    (finding,) = analyze(request_).raw.results
    assert [row[: len(rows[0])] for row in finding.table.rows] == rows


@pytest.mark.parametrize(
    "request_", ["Revenue by month, Cargo vs City, on a line chart", "货运车和城市车每月的收入，每个车型一条线"]
)
def test_two_values_become_two_lines(analyze, request_):
    result = analyze(request_)
    assert (len(result.raw.plan), result.charts[0]["chart_type"]) == (1, "line")
    assert sorted(row[-1] for row in result.table.rows) == [15, 30, 55, 60, 70, 90]


def test_a_total_that_is_asked_for_stays_beside_its_breakdown(analyze):
    results = analyze("货运车一共几单，按门店画个饼图").raw.results
    assert [each.table.rows for each in results] == [
        [[3]],
        [["港口", 2, pytest.approx(2 / 3)], ["山顶", 1, pytest.approx(1 / 3)]],
    ]


def test_overall_and_for_each_is_two_questions(analyze):
    results = analyze("Show the revenue overall and for each branch").raw.results
    assert [each.table.rows for each in results] == [[[395]], BY_BRANCH]


def test_the_two_sides_of_a_pivot_are_not_two_questions(analyze):
    (finding,) = analyze("hours by branch and bike as a pivot table").raw.results
    assert sorted(sum(filter(None, row[1:])) for row in finding.table.rows) == [7, 7, 15]


@pytest.mark.parametrize(
    "request_",
    [
        "Do the long ones pay off? Give the correlation between hours and revenue",
        "Plot hours against revenue and say how they're correlated",
    ],
)
def test_a_hunch_and_its_correlation_are_one_question(analyze, request_):
    (finding,) = analyze(request_).raw.results
    assert finding.table.rows[0][2] == pytest.approx(0.97595175)


def test_each_pair_gets_its_own_correlation(analyze, folder):
    (folder / "包裹.csv").write_text("运费,重量,距离\n1,2,9\n2,4,8\n3,6,7\n", encoding="utf-8")
    results = analyze("运费和重量更相关还是和距离更相关？", "包裹.csv").raw.results
    assert [each.table.rows[0][2] for each in results] == pytest.approx([1, -1])


def test_a_correlation_is_repeated_for_each_group(analyze):
    assert dict(analyze("时长和收入相关吗？分车型看看").table.rows)["双人车"] == pytest.approx(1)


def test_both_marked_months_are_named(analyze):
    results = analyze("每月收入画折线图，标出最高月和最低月").raw.results
    assert [each.table.rows for each in results[1:]] == [[["2026-03", 140]], [["2026-02", 125]]]


def test_each_chart_goes_with_its_own_breakdown(analyze):
    result = analyze("Show revenue by bike as a pie and by month as a line")
    assert [(chart["chart_type"], chart["max_point"]["y"]) for chart in result.charts] == [
        ("share", 220),
        ("line", 140),
    ]


def test_functions_after_a_heading_are_of_its_figure(analyze):
    assert sorted(analyze("Hours by bike: total and average").table.rows)[0] == ["Cargo", 15, 5]


def test_one_figure_plotted_against_another_is_a_scatter(analyze):
    result = analyze("Plot revenue against hours")
    assert (result.charts[0]["chart_type"], result.table.rows[0][2]) == ("scatter", pytest.approx(0.97595175))
