"""What a request says besides its questions: reasons, idle asides, definitions, and words for an earlier period."""

import pytest

BY_BRANCH = [["Harbour", 200], ["Park", 100], ["Hill", 95]]
BY_SHOP = [["港口", 200], ["公园", 100], ["山顶", 95]]


def rows_of(result):
    return [[row[:2] for row in finding.table.rows] for finding in result.raw.results]


@pytest.mark.parametrize(
    ("request_", "rows"),
    [
        ("For the owners' meeting I need revenue by branch", BY_BRANCH),
        ("I'm preparing a talk. Show revenue by branch", BY_BRANCH),
        ("Show revenue by branch, cargo included", BY_BRANCH),
        ("Show revenue by branch (ignoring hours)", BY_BRANCH),
        ("下周要开会了。各门店的收入是多少", BY_SHOP),
        ("各门店的收入（没有收入的店不算）", BY_SHOP),
        ("各门店的收入，同样含货运车", BY_SHOP),
    ],
)
def test_a_reason_or_an_idle_aside_changes_nothing(analyze, request_, rows):
    result = analyze(request_)
    assert (rows_of(result), result.confidence) == ([rows], "high")


def test_a_reason_that_names_rows_is_pointed_out(analyze):
    result = analyze("I'm visiting Harbour. Show revenue by bike")
    assert result.confidence == "low"
    assert any("I'm visiting Harbour" in warning for warning in result.warnings)


def test_an_aside_that_leaves_rows_out_is_kept(analyze):
    assert rows_of(analyze("Show revenue by branch, ignoring cargo")) == [
        [["Park", 100], ["Harbour", 50], ["Hill", 25]]
    ]


@pytest.mark.parametrize(
    ("request_", "rows"),
    [
        ("Surplus on a rental is 2 x (revenue - hours). Show the total surplus by branch", [370, 186, 176]),
        ("Add revenue and hours together as effort, and show effort by branch", [215, 107, 102]),
        ("We owe the council revenue times 10%. What does that come to per branch?", [20, 10, 9.5]),
        ("净收入按（收入－时长）×2算，各门店的净收入是多少", [370, 186, 176]),
    ],
)
def test_a_formula_holds_for_what_follows(analyze, request_, rows):
    assert [row[-1] for row in analyze(request_).raw.results[-1].table.rows] == pytest.approx(rows)


def test_whole_rows_can_be_listed_beside_a_definition(analyze):
    result = analyze("净收入=收入-时长。各门店的净收入，再列出收入超过80的明细")
    assert result.raw.results[-1].table.rows[0][-1] == 84


@pytest.mark.parametrize(
    "request_",
    [
        "Monthly revenue from January to February 2026. Which bike had the most revenue over those months?",
        "2026年1月到2月每月的收入，这两个月里哪个车型收入最高",
    ],
)
def test_those_months_are_the_ones_that_were_named(analyze, request_):
    assert analyze(request_).raw.results[-1].table.rows[0][-1] == 130


def test_a_chart_of_this_year_keeps_its_year(analyze):
    (finding,) = analyze("Bar chart of this year's revenue by branch").raw.results
    assert (finding.table.rows, finding.confidence) == (BY_BRANCH, "high")


def test_a_pie_comes_with_its_shares(analyze):
    rows = analyze("Pie chart of revenue by branch").table.rows
    assert [row[-1] for row in rows] == pytest.approx([200 / 395, 100 / 395, 95 / 395])


def test_the_slowest_is_so_by_the_earlier_figure(analyze):
    result = analyze("Average hours by bike. Which bike is slowest?")
    assert result.raw.results[-1].table.rows == [["Cargo", 5]]


def test_two_lists_of_things_without_rows_are_two_questions(analyze, folder):
    (folder / "guides.csv").write_text("guide_id,guide_name\nG1,Ada\nG2,Bo\nG3,Cy\n")
    (folder / "routes.csv").write_text("route_id,route_name\nT1,Coast\nT2,Moor\nT3,Dale\n")
    tours = "".join(f"X{n},2026-01-0{n},G{n % 2 + 1},T{n % 2 + 2},{n}0\n" for n in range(1, 7))
    (folder / "tours.csv").write_text(f"tour_id,tour_date,guide_id,route_id,fee\n{tours}")
    result = analyze("Guides with no tours, and routes with no tours", "guides.csv", "routes.csv", "tours.csv")
    assert [[row[0] for row in rows] for rows in rows_of(result)] == [["Cy"], ["Coast"]]


@pytest.mark.parametrize(
    "request_",
    [
        "Monthly revenue from February to March 2026 with the month-on-month change (leave February blank)",
        "2026年2月到3月每月的收入和环比，2月的环比留空",
    ],
)
def test_the_first_month_is_compared_with_nothing_when_that_is_asked(analyze, request_):
    assert [row[:3] for row in analyze(request_).table.rows] == [["2026-02", 125, None], ["2026-03", 140, 125]]


def test_otherwise_the_first_month_is_compared_with_the_one_before(analyze):
    result = analyze("Monthly revenue from February to March 2026 with the month-on-month change")
    assert result.table.rows[0][:3] == ["2026-02", 125, 130]


@pytest.mark.parametrize(
    ("request_", "rows"),
    [
        ("For cargo rentals, total the hours by branch. Separately, revenue by branch.", BY_BRANCH),
        ("Add revenue and hours together and total it by branch", [["Harbour", 215], ["Park", 107], ["Hill", 102]]),
        ("Take the rentals of 5 hours and up and give me the revenue by branch", [["Harbour", 90], ["Hill", 70]]),
        ("Which branch had the most revenue, whatever their bike?", [["Harbour", 200]]),
        ("Show hours by month, and which was the quietest month?", [["2026-03", 9]]),
        ("取时长5小时及以上的，按门店求总收入", [["港口", 90], ["山顶", 70]]),
        ("收入最高的是哪两个门店", BY_SHOP[:2]),
    ],
)
def test_the_last_question_is_about_the_rows_that_were_meant(analyze, request_, rows):
    assert rows_of(analyze(request_))[-1] == rows


@pytest.mark.parametrize(
    ("request_", "rows"),
    [
        ("各门店收入占比是多少？每个门店平均每单多少", [["港口", 50], ["公园", 100 / 3], ["山顶", 95 / 3]]),
        ("Count the cargo and tandem rentals together for each branch", [["Harbour", 2], ["Park", 2], ["Hill", 1]]),
        ("Which branch has the worst (highest) average hours?", [["Harbour", 3.75]]),
    ],
)
def test_a_question_keeps_its_own_statistic_and_values(analyze, request_, rows):
    assert dict(rows_of(analyze(request_))[-1]) == pytest.approx(dict(rows))
