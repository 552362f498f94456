"""Requests of several questions, each with the figures that it must give."""

import pytest

from sumwise import Analyst

BRANCHES = [["Harbour", 200], ["Park", 100], ["Hill", 95]]
SHOPS = [["港口", 200], ["公园", 100], ["山顶", 95]]
LAST_TABLES = {
    # What an earlier question found
    "Which branch has the highest revenue? Show its total hours by bike": [["Cargo", 10], ["City", 5]],
    "Show revenue by branch, then the total hours of the lowest one": [[7]],
    "Show revenue by branch. For the top branch, show the hours by bike": [["Cargo", 10], ["City", 5]],
    "Show revenue by branch, and find the best one by total hours": [["Harbour", 15]],
    "统计各门店的收入，找出最低的一个，看它每月的收入": [["2026-01", 10], ["2026-02", 70], ["2026-03", 15]],
    "各门店的收入是多少？最高的那个门店各车型的收入呢？": [["货运车", 150], ["城市车", 50]],
    "Show the hours by bike for the branch with the highest revenue": [["Cargo", 10], ["City", 5]],
    "Show revenue by branch, and for whichever has the lowest, the hours by bike": [["Cargo", 5], ["City", 2]],
    "收入最高的门店里各车型的总时长": [["货运车", 10], ["城市车", 5]],
    "按门店统计收入，再看第一名各车型的总时长": [["货运车", 10], ["城市车", 5]],
    "Find the best month by revenue, and break that month down by bike": [["Cargo", 90], ["Tandem", 35], ["City", 15]],
    "Which 2 branches have the most revenue, and how many hours did each have?": [["Harbour", 15], ["Park", 7]],
    # The earlier question in another form
    "Revenue by branch in January, then the same for March": [["Harbour", 90], ["Park", 35], ["Hill", 15]],
    "What was the revenue in January, and what was it in March?": [[140]],
    "Show total revenue and total hours. Break both down by branch": [
        ["Harbour", 200, 15],
        ["Hill", 95, 7],
        ["Park", 100, 7],
    ],
    "各车型的平均收入是多少？哪个更低？": [["城市车", 20]],
    "Compare revenue by branch in January and February. Which branch fell the most?": [["Harbour", 30, 80, -50]],
    "How many rentals were Cargo, and how many weren't?": [[7]],
    "列出时长超过3的记录，有几个？": [[3]],
    # A superlative that stands by itself
    "Show revenue by branch. Which bike has the most rentals?": [["City", 5]],
    "Show revenue by branch, and find the top branch in February": [["Hill", 70]],
    # Conditions
    "Leave out Harbour. Give me the total hours, and the revenue by bike": [
        ["Tandem", 75],
        ["Cargo", 70],
        ["City", 50],
    ],
    "Only March: hours by bike, and revenue by branch": [["Harbour", 90], ["Park", 35], ["Hill", 15]],
    "不考虑港口，统计各门店收入和各车型收入": [["双人车", 75], ["货运车", 70], ["城市车", 50]],
    "看看港口每月的收入，再按车型统计": [["货运车", 150], ["城市车", 50]],
    "Show the revenue of Harbour, and the revenue by branch": BRANCHES,
    "港口除外，统计总时长，并给出各门店的收入": SHOPS[1:],
    "Focus on Cargo: show the total hours and count them by branch": [["Harbour", 2], ["Hill", 1]],
    "Quick summary for last month: total hours, and the top branch by revenue": [["Harbour", 90]],
    "第一步找出收入最低的门店；第二步看该门店各车型的收入": [["货运车", 70], ["城市车", 25]],
    # Two questions with no verb between them
    "Show total hours by bike and the highest revenue in each branch": [["Harbour", 90], ["Hill", 70], ["Park", 40]],
    "Number of rentals by bike, plus the total revenue of Park": [[100]],
    "Show revenue by bike and by branch": BRANCHES,
    "给我两个数：1月的收入、公园的总时长": [[7]],
    "Find the highest and the lowest branch by revenue": [["Hill", 95]],
    # A figure or a chart that is left unsaid
    "Show revenue by bike, then plot revenue by branch": BRANCHES,
    "按车型统计收入，再按门店统计": SHOPS,
    "按车型统计收入，并画出各门店收入的柱状图": SHOPS,
}


@pytest.mark.parametrize(("request_", "rows"), LAST_TABLES.items())
def test_the_last_question_gives(analyze, request_, rows):
    result = analyze(request_)
    assert (result.table.rows, result.warnings) == (rows, [])


def test_a_share_of_it_is_a_share_of_the_earlier_figure(analyze):
    assert analyze("What is the total revenue, and what share of it comes from Park?").table.rows[0][-1] == 100 / 395


def test_a_clause_that_only_asks_for_growth_is_part_of_the_question_before(analyze):
    result = analyze("按月统计收入，计算环比增长率")
    assert (len(result.raw.plan), result.table.rows[-1][-1]) == (1, pytest.approx(15 / 125))


@pytest.mark.parametrize(
    "request_",
    [
        "Compare revenue in January and February 2026, and tell me which branches drove the change",
        "Why did revenue fall in February, by branch?",
        "Revenue went down in February. Which branches were responsible?",
        "比较1月和2月的收入，差异主要来自哪些门店",
    ],
)
def test_a_change_is_explained_between_the_periods_that_were_named(analyze, request_):
    result = analyze(request_)
    assert [row[1:4] for row in result.table.rows] == [[80, 30, -50], [40, 25, -15], [10, 70, 60]]
    assert "+60" in result.answer


def test_them_is_the_rows_that_were_chosen_whichever_table_groups_them(analyze, folder):
    (folder / "branches.csv").write_text("branch,district\nHarbour,Coast\nHill,Inland\nPark,Inland\n")
    result = analyze("List the rentals with hours over 2, and count them by district", "rentals.csv", "branches.csv")
    assert dict(result.table.rows) == {"Coast": 3, "Inland": 2}


def test_only_a_change_is_explained(analyze):
    found, why = analyze("Which branch has the lowest revenue, and why?").raw.results
    assert (found.status, why.status) == ("succeeded", "failed")
    assert "between two periods" in why.error


def test_outliers_are_sought_in_the_earlier_figure(analyze):
    assert analyze("Show the distribution of hours and check for outliers").steps[-1].args["column"] == "hours"


@pytest.fixture
def jobs(folder):
    rows = [f"J{n},{'AB'[n % 2]},{fee}" for n, fee in enumerate([10, 11, 12, 13, 10, 11, 12, 13, 500, 13, 700])]
    (folder / "jobs.csv").write_text("\n".join(["job_id,team,fee", *rows]))
    return "jobs.csv"


@pytest.mark.parametrize(
    ("request_", "rows"),
    [
        ("Any outliers in fee by the 1.5 IQR rule? List them, then count the outliers by team", [["A", 2]]),
        ("Find unusual fees, and give the total fee without them", [[105]]),
        ("用1.5倍四分位距找出fee异常的记录，再算剔除后的总fee", [[105]]),
    ],
)
def test_outliers_are_followed_up(analyze, jobs, request_, rows):
    found, after = analyze(request_, jobs).raw.results
    assert ([row[0] for row in found.table.rows], after.table.rows) == (["J10", "J8"], rows)


@pytest.mark.parametrize(
    ("request_", "rows", "confidence"),
    [
        ("Revenue by bike in March, and the top branch by revenue", [["Harbour", 90]], "high"),
        ("Revenue by bike in March, and the total hours for the same period", [[9]], "high"),
        ("3月各车型的收入，再算总时长", [[9]], "low"),
        ("Revenue by bike in March, and the top branch by total hours", [["Harbour", 15]], "low"),
        ("3月各车型的收入，另外算一下总时长", [[29]], "high"),
    ],
)
def test_a_guess_at_whether_a_period_still_holds_is_a_doubt(analyze, request_, rows, confidence):
    result = analyze(request_)
    assert (result.table.rows, result.confidence) == (rows, confidence)


def test_a_condition_that_went_with_the_merge_is_not_lost_in_silence(analyze):
    assert "Park" in analyze("Load the rentals of Park, then show revenue by bike").warnings[0]


def test_a_tools_headings_are_put_into_words(analyze):
    columns = analyze("Why did revenue fall in February, by branch?").table.columns
    assert columns == ["branch", "2026-01", "2026-02", "change", "share of the change"]
    rows = analyze("核对 ledger 和 bank", "ledger.csv", "bank.csv").table.rows
    assert [row[1] for row in rows] == ["金额不同", "仅ledger有", "仅bank有"]


def test_a_correlation(analyze):
    result = analyze("Is revenue related to hours?")
    assert result.table.rows == [["revenue", "hours", pytest.approx(0.97595175), 10]]
    assert (result.confidence, result.charts[0]["chart_type"]) == ("high", "scatter")


def test_a_pivot(analyze):
    result = analyze("Make a pivot table of revenue by branch and bike")
    assert result.table.columns == ["branch", "Cargo", "City", "Tandem"]
    assert result.table.rows[0] == ["Harbour", 150, 50, None]


def test_reconciling(analyze):
    result = analyze("Reconcile ledger with bank", "ledger.csv", "bank.csv")
    assert {row[0]: row[-1] for row in result.table.rows} == {"A2": -5, "A3": 30, "A4": -7}


def test_cleaning_comes_first(analyze):
    result = analyze("Drop duplicates, fill blanks with 0, then show the average tip by waiter", "tips.csv")
    assert dict(result.table.rows) == {"Ada": 5, "Bo": 25}


@pytest.mark.parametrize("last_day", ["03-31", "04-02"])
def test_a_forecast_is_a_line_through_the_complete_periods(analyze, folder, last_day):
    (folder / "till.csv").write_text(f"day,revenue\n2026-01-09,10\n2026-02-09,20\n2026-03-09,30\n2026-{last_day},0\n")
    result = analyze("Forecast next month's revenue", "till.csv")
    assert (result.table.rows, result.confidence) == ([["2026-05", pytest.approx(50)]], "low")


def test_a_gini_coefficient(analyze):
    assert analyze("Gini coefficient of amount", "ledger.csv").table.rows == [[pytest.approx(97 / 244)]]


def test_a_failed_question_stops_only_those_that_depend_on_it(analyze):
    result = analyze("Find the supplier with the highest revenue; show its total hours; show revenue by branch")
    assert [finding.status for finding in result.raw.results] == ["failed", "skipped", "succeeded"]
    assert (result.raw.run_status, result.confidence, result.table.rows) == ("completed", "low", BRANCHES)


def test_questions_beyond_the_limit_are_named(chosen_model, folder):
    with Analyst(analysis_max_questions=1) as analyst:
        result = analyst.analyze("Show revenue by branch, and hours by bike", "rentals.csv")
    assert (result.table.rows, result.confidence) == (BRANCHES, "low")
    assert "hours by bike" in result.warnings[0]


def test_a_ranking_by_tools_leaves_out_the_blank_group(analyst, folder):
    (folder / "gaps.csv").write_text("branch,revenue\nHill,5\nHill,6\nPark,7\n,100\n", encoding="utf-8")
    result = analyst.ask("the branch with the highest total revenue", "gaps.csv", mode="tools")
    assert (result.table.rows, result.steps[-1].tool) == ([["Hill", 11]], "top_n")


def test_tools_that_disagree_with_the_query_give_way_to_it(analyst, folder):
    """pandas adds blanks up to 0."""
    (folder / "gaps.csv").write_text("branch,revenue\nHill,5\nHill,6\nPark,\n", encoding="utf-8")
    result = analyst.ask("total revenue by branch", "gaps.csv", mode="tools")
    assert (dict(result.table.rows), result.steps[-1].kind) == ({"Hill": 11, "Park": None}, "sql")


def test_a_ranking_inside_an_edited_question_is_found_first(analyze, analyst):
    waiting = analyze("各门店的收入", review=True)
    result = analyst.resume(waiting.thread_id, plan=["各门店的收入", "其中最高的门店每月总时长"])
    assert [row[-1] for row in result.table.rows] == [6, 3, 6]
