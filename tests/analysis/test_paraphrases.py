"""Other ways of saying what the planner already reads."""

import pytest

ENDS_IN = {
    "Revenue by branch, please. Split the winner by bike": [["Cargo", 150], ["City", 50]],
    "Rank branches by revenue. For the one in last place, show hours by bike": [["Cargo", 5], ["City", 2]],
    "For our lowest-revenue branch, how are hours divided between bikes?": [["Cargo", 5], ["City", 2]],
    "For each branch, divide total revenue by total hours. Which branch earns least per hour?": [["Harbour", 200 / 15]],
    "Chart revenue by month, with the weakest month highlighted": [["2026-02", 125]],
    "画每月收入的折线图，最低的月份标注一下": [["2026-02", 125]],
    "Give each branch's change in revenue from February to March. Which moved the most, up or down?": [
        ["Harbour", 90, 30, 60]
    ],
    "Look at rentals with hours over 3 and give me total revenue by branch": [["Harbour", 150], ["Hill", 70]],
    "收入最高的2个门店是哪些？这2个门店的平均时长是多少？": [[22 / 7]],
}


@pytest.mark.parametrize(("request_", "rows"), ENDS_IN.items())
def test_the_last_part_is_answered(analyze, request_, rows):
    assert analyze(request_).table.rows == [pytest.approx(row) for row in rows]


def test_the_size_of_a_change_is_given_beside_its_causes(analyze):
    first, second = analyze("3月收入比2月变动了多少？各门店分别贡献了多少？").raw.results
    assert (first.table.rows[0][:3], second.table.rows[0][:4]) == ([140, 125, 15], ["港口", 30, 90, 60])


def test_a_leading_year_holds_for_both_figures(analyze):
    assert analyze("Show 2026 revenue and hours for each branch").table.rows[0] == ["Harbour", 200, 15]


def test_outliers_without_a_key_are_not_told_apart_by_their_date(analyze, folder):
    rows = [f"2026-01-{day:02},{shop},{10 + day % 3}" for day in range(1, 16) for shop in ("Hill", "Park")]
    (folder / "losses.csv").write_text("\n".join(["date,shop,waste", *rows, "2026-01-15,Dock,500"]))
    assert analyze("Find outliers in waste. What do they add up to?", "losses.csv").table.rows == [[500]]


LEANS_ON_THE_FIGURE = {
    "Give revenue divided by hours for each branch, and list those over 14": [["Park", 100 / 7]],
    "Draw a histogram of hours, then give the median by branch": [["Harbour", 3.5], ["Park", 2], ["Hill", 1]],
    "哪个门店收入最高？这个门店里各车型分别占多少？": [["货运车", 150, 0.75], ["城市车", 50, 0.25]],
    "每个门店有多少单，平均时长是多少？": [["港口", 4, 3.75], ["公园", 3, 7 / 3], ["山顶", 3, 7 / 3]],
}


@pytest.mark.parametrize(("request_", "rows"), LEANS_ON_THE_FIGURE.items())
def test_a_part_takes_the_figure_or_the_groups_before_it(analyze, request_, rows):
    assert sorted(analyze(request_).table.rows) == [pytest.approx(row) for row in sorted(rows)]
