"""Questions that hold something against an earlier result, another period, a target or the other rows."""

import pytest

ENDS_IN = {
    # An earlier ranking or average
    "Which branch had the most revenue, and how far ahead of the runner-up was it?": [["Harbour", "Park", 100]],
    "Which branch had the most revenue? Who came second?": [["Park", 100]],
    "哪个车型收入最高，高多少？": [["货运车", "城市车", 120]],
    "Show revenue by branch. What is the gap between the best and the worst?": [["Harbour", "Hill", 105]],
    "What is the average revenue? Count the rentals above it by branch": [["Harbour", 2], ["Hill", 1], ["Park", 1]],
    "各门店的收入是多少？高于平均水平的有哪些？": [["港口", 200]],
    "Show revenue by branch. How much of the total do the top two make up?": [[300, 395, 300 / 395]],
    "Total revenue by branch, keep those over 98": [["Harbour", 200], ["Park", 100]],
    # The other rows
    "Give the average revenue of Cargo compared with the rest": [[220 / 3, 25]],
    "时长超过3的租赁，总收入是多少？其余的呢？": [[175]],
    # Two periods
    "3月比2月多赚或少赚了多少？": [[140, 125, 15, 0.12]],
    "3月收入比1月下滑的车型有哪些？跌得最多的是哪个？": [["城市车", 15, 30, -15]],
    "3月比2月多了多少单？": [[3, 3, 0, 0]],
    "How did revenue change from February to March? How much did each bike chip in?": [
        ["Tandem", 35, 0, 35, None],
        ["Cargo", 90, 70, 20, 20 / 70],
        ["City", 15, 55, -40, -40 / 55],
    ],
    "By how much did revenue differ between January and March?": [[140, 130, 10, 10 / 130]],
    "3月收入和2月差了多少（3月减2月）？": [[140, 125, 15, 0.12]],
    "Show hours by bike. Which branch grew the most from February to March?": [["Harbour", 6, 3, 3]],
    "Show revenue by month. Which month had the biggest drop from the one before?": [["2026-02", 125, 130, -5]],
}


@pytest.mark.parametrize(("request_", "rows"), ENDS_IN.items())
def test_the_last_question_gives(analyze, request_, rows):
    assert analyze(request_).table.rows == [pytest.approx(row) for row in rows]


@pytest.fixture
def with_targets(analyze, folder):
    (folder / "goals.csv").write_text("branch,budget\nHarbour,150\nHill,100\nPark,80\n")
    return lambda request: analyze(request, "rentals.csv", "goals.csv")


def test_totals_are_held_against_a_target(with_targets):
    result = with_targets("Total the revenue by branch, then compare it with the budget. Which branches are over?")
    assert result.table.rows == [["Harbour", 200, 150, 50], ["Park", 100, 80, 20]]


def test_totals_are_given_as_a_share_of_a_target(with_targets):
    result = with_targets("Total the revenue by branch. What is that as a percentage of the budget?")
    assert {row[0]: row[-1] for row in result.table.rows} == pytest.approx(
        {"Harbour": 4 / 3, "Hill": 0.95, "Park": 1.25}
    )


def test_two_periods_that_are_compared_are_not_added_up(analyze, folder):
    (folder / "dues.csv").write_text("paid_on,amount\n2025-02-01,10\n2025-05-01,30\n2025-09-01,50\n")
    cells = {cell for row in analyze("Compare H1 and H2 2025 amounts", "dues.csv").table.rows for cell in row}
    assert {40, 50} <= cells
    assert 90 not in cells


def test_less_than_in_another_period_chooses_all_that_fell(analyze):
    rows = analyze("Which bikes had less revenue in March than in January?").table.rows
    assert sorted(row[0] for row in rows) == ["City", "Tandem"]
