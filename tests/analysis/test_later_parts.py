"""Requests whose parts lean on one another: for a change, a layout, a definition or the rows that were found."""

import pytest

# From February to March, as the figure now, the figure before and the difference.
BY_BRANCH = [["Harbour", 90, 30, 60], ["Park", 35, 25, 10], ["Hill", 15, 70, -55]]
BY_SHOP = [["港口", 90, 30, 60], ["公园", 35, 25, 10], ["山顶", 15, 70, -55]]
CHANGES = {
    "How did revenue change from February to March? Give the change for each branch too": BY_BRANCH,
    "How did revenue move from February to March, and how much of it came from each branch?": BY_BRANCH,
    "Revenue was higher in March than in February. Split the rise by branch": BY_BRANCH,
    "3月收入比2月变化了多少？再给出每个门店的增减额": BY_SHOP,
    "3月对比2月，各门店的收入变了多少？": BY_SHOP,
    "各门店3月收入比2月增减了多少？列出下降的门店": BY_SHOP[2:],
    "Revenue by branch in February and March. Which branch changed the most?": [["Harbour", 90, 30, 60]],
    "3月收入为什么比2月高？按门店拆开看，哪个门店降得最多？": [["山顶", 15, 70, -55]],
    "Compare revenue by branch in January and February. For the branch that lost the most, give its change by bike": [
        ["City", 30, 20, 10]
    ],
    "Which branch had the most revenue in March? How much did it rise from the month before?": [[90, 30, 60, 2]],
}


@pytest.mark.parametrize(("request_", "rows"), CHANGES.items())
def test_a_change_keeps_the_periods_of_the_question_before(analyze, request_, rows):
    result = analyze(request_)
    assert ([row[:4] for row in result.table.rows][: len(rows)], result.warnings) == (rows, [])
    assert len(result.table.rows) == len(rows) or "bike" in request_


@pytest.mark.parametrize(
    "request_",
    ["Show revenue by month. Add the difference from the previous month", "每个月的收入是多少，比上月增减多少？"],
)
def test_the_previous_month_of_a_series_is_each_months_own(analyze, request_):
    assert [row[3] for row in analyze(request_).table.rows] == [None, -5, 15]


def test_a_ranking_that_lost_its_change_is_doubted(analyze):
    assert analyze("Show hours by bike. Which branch gained the most revenue?").confidence == "low"


@pytest.mark.parametrize(
    "request_",
    [
        "Make a pivot with branch as rows and bike as columns, total hours in the cells",
        "A table of total hours: branches down the side, bikes across the top",
        "Show total hours with one row per branch and one column per bike",
        "Pivot the hours, branch by bike",
        "按门店和车型统计总时长，用透视表",
        "来个透视表，行放门店，列放车型，值是总时长",
        "以门店为行、车型为列、时长求和",
        "门店×车型的总时长交叉表",
        "总时长按门店（行）和车型（列）透视",
    ],
)
def test_a_table_is_asked_for_by_its_sides(analyze, request_):
    result = analyze(request_)
    assert (len(result.raw.plan), result.warnings) == (1, [])
    assert sorted(sum(filter(None, row[1:])) for row in result.table.rows) == [7, 7, 15]
    assert result.table.columns[0] in ("branch", "门店")


LAST_TABLES = {
    # A figure that the request defines
    "Surplus is revenue minus hours. Show total surplus by bike, and the branch with the lowest total surplus": [
        ["Hill", 88]
    ],
    "结余=收入-时长。结余合计最高的门店是哪个？": [["港口", 185]],
    "Define yield as total revenue over total hours. Show it for each bike, and name the lowest one": [
        ["City", pytest.approx(100 / 9)]
    ],
    "Show total hours by bike. Which branch is highest on that measure?": [["Harbour", 15]],
    "Treat rentals with hours over 4 as long. How many long rentals were there?": [[2]],
    "时长超过3的算长租。长租有多少笔？各车型分别几笔？": [["货运车", 3]],
    # What was found
    "Which branch earned the most? Chart that branch's revenue by month": [
        ["2026-01", 80],
        ["2026-02", 30],
        ["2026-03", 90],
    ],
    "各门店的收入画个饼图，最大的那块再按车型细分": [["货运车", 150], ["城市车", 50]],
    "收入最高的2个门店，列出门店和收入；这两家加在一起的总时长是多少？": [[22]],
    "Which branches have total revenue over 150? Show their hours by bike": [["Cargo", 10], ["City", 5]],
    "List the rentals with hours over 4, and break that count down by branch": [["Harbour", 1], ["Hill", 1]],
    "Which month had the most revenue? In that month, which 2 bikes earned most? What were their total hours?": [
        ["Cargo", 6],
        ["Tandem", 2],
    ],
    "Show revenue by branch and bike. Which combination is highest?": [["Harbour", "Cargo", 150]],
    # Conditions in the middle of a request
    "统计各门店的收入，然后只看货运车，按门店统计总时长": [["港口", 10], ["山顶", 5]],
    "把港口剔除，按车型汇总收入": [["双人车", 75], ["货运车", 70], ["城市车", 50]],
    # Marks on a chart
    "Plot revenue by month as a line, with the peak and the low marked": [
        ["2026-01", 130],
        ["2026-02", 125],
        ["2026-03", 140],
    ],
    "每个月的收入画成折线图，标出最低的月份": [["2026-02", 125]],
}


@pytest.mark.parametrize(("request_", "rows"), LAST_TABLES.items())
def test_the_last_question_gives(analyze, request_, rows):
    result = analyze(request_)
    assert (result.table.rows, result.warnings) == (rows, [])


@pytest.mark.parametrize(
    "request_",
    [
        "Does revenue go up with hours?",
        "Is there a link between hours and revenue?",
        "时长越长收入越高吗？给出相关系数",
    ],
)
def test_a_correlation_is_asked_as_a_question(analyze, request_):
    result = analyze(request_)
    assert (len(result.raw.plan), result.table.rows[0][2]) == (1, pytest.approx(0.97595175))


def test_a_correlation_is_repeated_on_fewer_rows(analyze):
    result = analyze("Is revenue related to hours? Give the correlation for Cargo only")
    assert [finding.table.rows[0][-1] for finding in result.raw.results] == [10, 3]


def test_its_correlation_is_that_of_the_earlier_totals(analyze):
    assert analyze("Show total revenue by branch, and its correlation with hours").table.rows[0][-1] == 3


@pytest.fixture
def jobs(folder):
    fees = [10, 11, 12, 13, 10, 11, 12, 13, 500, 13, 700]
    rows = [f"J{n},{'AB'[n % 2]},{fee},12" for n, fee in enumerate(fees)]
    (folder / "jobs.csv").write_text("\n".join(["job_id,team,fee,quote", *rows]))
    return "jobs.csv"


@pytest.mark.parametrize(
    ("request_", "tables"),
    [
        ("Find outlying fees, then give the total fee when they are removed", [[[105]]]),
        ("Find unusual fees. What is the total fee with and without them?", [[[105]], [[1305]]]),
        ("有没有fee异常的记录？去掉它们之后，总fee是多少？", [[[105]]]),
        ("找出fee异常的记录，有几条？", [[[2]]]),
        ("Flag fees more than 2 standard deviations from the mean, and total their fees", [[[700]]]),
        ("List the jobs where fee is less than quote, and give the total shortfall", [[[6]]]),
    ],
)
def test_chosen_rows_are_followed_up(analyze, jobs, request_, tables):
    assert [finding.table.rows for finding in analyze(request_, jobs).raw.results[1:]] == tables


def test_a_remark_is_set_aside_and_said_to_be(analyze):
    result = analyze("My accountant keeps nagging. Show total hours")
    assert (result.table.rows, result.confidence) == ([[29]], "low")
    assert "accountant" in result.warnings[0]


def test_words_that_widen_nothing_are_left_out_unless_a_header_has_them(analyze, folder):
    result = analyze("统计总收入（含货运车），再按门店统计收入")
    assert (result.raw.results[0].table.rows, result.warnings) == ([[395]], [])
    (folder / "票.csv").write_text("门店,金额,金额（含税）\n甲,100,113\n乙,200,226\n", encoding="utf-8")
    assert analyze("金额（含税）合计是多少", "票.csv").table.rows[0][-1] == 339
