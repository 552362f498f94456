"""What a later question takes over without saying so: the figure, the groups, the period or the rows."""

import pytest

ENDS_IN = {
    # The figure
    "Show revenue by branch. Which bike nets us the most?": [["Cargo", 220]],
    "Average hours by branch, and for the lowest scoring branch the revenue by bike": [["Cargo", 70], ["City", 25]],
    "Show total hours and average revenue by bike. Which bike has the lowest average?": [["City", 20]],
    # The groups and the conditions
    "各门店一共有多少单，货运车有多少单？": [["港口", 2], ["山顶", 1]],
    "货运车有多少单？平均时长是多少？": [[5]],
    "Show City revenue by month. Which month was the best? In that month, show hours by branch": [
        ["Harbour", 3],
        ["Park", 2],
    ],
    "货运车有多少单，占全部租赁的比例是多少？": [[3, 10, 0.3]],
    "各门店的单数和货运车的单数": [["港口", 2], ["山顶", 1]],
    "时长超过3的占多少？它们的总收入是多少？": [[220]],
    "时长超过3的有多少单？收入占多少？": [[220, 395, 220 / 395]],
    "Give average hours and average revenue by bike, and chart the revenue": [
        ["Cargo", 220 / 3],
        ["City", 20],
        ["Tandem", 37.5],
    ],
    "Is revenue related to hours? Give the average revenue at each hours level, for City": [
        [1, 12.5],
        [2, 22.5],
        [3, 30],
    ],
    # The period
    "Which branch had the most revenue last month? Show its hours by bike that month": [["Cargo", 6]],
    # What was found
    "哪个门店收入最高？它有多少单，总时长多少？": [[15]],
    "收入最高的3笔租赁，分别在哪些门店，各几单？": [["港口", 2], ["山顶", 1]],
    "List the rentals with hours over 4. Show their branch and bike": [
        ["R06", 5, "Hill", "Cargo"],
        ["R08", 6, "Harbour", "Cargo"],
    ],
    "Which branch has the most revenue, and which has the least?": [["Hill", 95]],
    "Pivot revenue by branch and bike for March. Which branch is highest for City?": [["Hill", 15]],
    "What were the 2 best months for revenue, and which bike led in each?": [
        ["2026-01", "Cargo", 60],
        ["2026-03", "Cargo", 90],
    ],
    "各门店的收入是多少？前两名里各车型有几单？": [["城市车", 3], ["双人车", 2], ["货运车", 2]],
    "收入最高的2个门店是哪些？它们两家的总时长一共是多少？": [[22]],
}


@pytest.mark.parametrize(("request_", "rows"), ENDS_IN.items())
def test_the_last_question_gives(analyze, request_, rows):
    assert sorted(analyze(request_).table.rows) == sorted(rows)


def test_the_worst_of_a_cost_is_the_highest(analyze, folder):
    (folder / "vans.csv").write_text("depot,model,fuel_cost\nEast,A,10\nEast,B,20\nWest,A,50\nWest,B,70\n")
    result = analyze("Show fuel cost by depot, then split the worst depot by model", "vans.csv")
    assert result.table.rows == [["B", 70], ["A", 50]]


def test_things_chosen_by_one_table_are_followed_into_another(analyze, folder):
    tables = {
        "clients": "client_id,client_name\nC1,Ash\nC2,Birch\nC3,Cedar\n",
        "bills": "bill_id,client_id,status\nB1,C1,Overdue\nB2,C1,Paid\nB3,C2,Paid\nB4,C3,Overdue\n",
        "calls": "call_id,client_id\nK1,C1\nK2,C2\nK3,C2\nK4,C3\nK5,C3\n",
    }
    for name, content in tables.items():
        (folder / f"{name}.csv").write_text(content)
    request = "Which clients have an overdue bill? How many calls did they make between them?"
    assert analyze(request, *(f"{name}.csv" for name in tables)).table.rows == [[3]]


@pytest.fixture
def jobs(folder):
    fees = [10, 11, 12, 13, 10, 11, 12, 13, 500, 13, 700]
    rows = [f"J{n},{'AB'[n > 8]},{fee}" for n, fee in enumerate(fees)]
    (folder / "jobs.csv").write_text("\n".join(["job_id,team,fee", *rows]))
    return "jobs.csv"


@pytest.mark.parametrize(
    ("request_", "rows"),
    [
        ("Find unusual fees. What is the total fee of the rest?", [[105]]),
        ("Find unusual fees, then total them up by team", [["B", 700], ["A", 500]]),
        ("找出fee异常的记录，其余记录的总fee是多少？", [[105]]),
    ],
)
def test_outliers_are_built_on(analyze, jobs, request_, rows):
    assert analyze(request_, jobs).table.rows == rows


def test_a_follow_up_in_the_thread_is_about_the_outliers(analyze, analyst, jobs):
    thread = analyze("Find unusual fees", jobs).thread_id
    assert [row[:2] for row in analyst.ask("only team B", thread=thread).table.rows] == [["J10", 700]]
    thread = analyze("Find unusual fees", jobs).thread_id
    assert analyst.ask("what is their total fee?", thread=thread).table.rows == [[1200]]


def test_a_bare_total_after_a_ranking_is_doubted(analyze):
    result = analyze("Which branch earned the most revenue? Show the total hours")
    assert (result.table.rows, result.confidence) == ([[29]], "low")
    assert analyze("Which branch earned the most revenue? Show the overall total hours").confidence == "high"
