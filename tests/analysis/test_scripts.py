"""The model's Python, its plans and its prose."""

import json

import pytest
from scipy import stats

from sumwise.analysis.prose import grounded
from sumwise.plan import Table
from sumwise.report.findings import Finding

MEDIANS = "Use Python to compute the median revenue by branch"
RIGHT = "result = df.groupby('branch')['revenue'].median()"
EXPECTED = {"Harbour": 45, "Park": 35, "Hill": 15}


def test_a_script_that_a_query_confirms_has_high_confidence(analyze, chosen_model):
    chosen_model.replies = [f"```python\n{RIGHT}\n```"]
    result = analyze(MEDIANS)
    assert (dict(result.table.rows), result.confidence) == (EXPECTED, "high")
    assert [step.kind for step in result.steps] == ["sql", "python"]
    assert "median" in result.answer.lower()
    assert "Median" in result.charts[0]["title"]
    prompt = chosen_model.requests[0].messages[-1]["content"]
    assert all(part in prompt for part in ("'revenue' (number)", "Harbour | 20", "median"))


@pytest.mark.parametrize(("script", "said"), [(RIGHT.replace("median", "mean"), "disagreed"), ("1 / 0", "did not run")])
def test_a_wrong_script_gives_way_to_the_query(analyze, chosen_model, script, said):
    chosen_model.replies = [script, script]
    result = analyze(MEDIANS)
    assert (dict(result.table.rows), result.steps[-1].kind) == (EXPECTED, "sql")
    assert said in " ".join(result.assumptions)


def test_a_script_that_nothing_can_check_has_low_confidence(analyze, chosen_model):
    chosen_model.replies = ["print('working')\nresult = 0.5"]
    result = analyze("Test the normality of revenue")
    finding = result.to_dict()["results"][0]
    assert (result.confidence, finding["success"], finding["output"], finding["error"]) == (
        "low",
        True,
        "working\n",
        "",
    )
    assert "nothing could check" in " ".join(result.warnings)


def test_an_error_goes_back_for_repair(analyst, chosen_model):
    chosen_model.replies = ["result = df['takings'].median()", RIGHT]
    result = analyst.ask("median revenue by branch", "rentals.csv", mode="python")
    assert dict(result.table.rows) == EXPECTED
    assert "KeyError: 'takings'" in chosen_model.requests[1].messages[-1]["content"]


def test_there_are_at_most_two_repairs(analyze, chosen_model):
    chosen_model.replies = ["result = (", "result = [", "result = 1 / 0", "result = 1"]
    result = analyze("Test the normality of revenue")
    assert (result.status, result.raw.run_status, chosen_model.replies) == ("failed", "failed", ["result = 1"])
    assert "ZeroDivisionError" in result.raw.results[0].error


def test_a_large_model_writes_an_action_list_and_is_told_of_its_mistakes(analyst, chosen_model):
    def plan(column):
        return json.dumps([{"tool": "top_n", "args": {"df_name": "rentals", "by": column, "n": 1}}])

    chosen_model.small, chosen_model.replies = False, [plan("length"), plan("hours")]
    result = analyst.ask("Show the marathon among the rentals", "rentals.csv", mode="tools")
    assert (result.table.rows[0][0], result.confidence) == ("R08", "low")
    assert "length" in chosen_model.requests[1].messages[-1]["content"]


def test_a_large_models_report_keeps_only_numbers_from_the_results(analyze, chosen_model):
    chosen_model.small, chosen_model.replies = False, ["[1] Harbour leads with 200. It is 77% ahead."]
    report = analyze("total revenue by branch").raw.report
    assert "Harbour leads with 200." in report
    assert "77" not in report


@pytest.mark.parametrize(
    ("prose", "is_kept"),
    [
        ("East sold 1,234,567.89 in 2026-03.", True),
        ("East sold about 1.2 million, which is 25.6% of all.", True),
        ("华东卖了 123.5 万。", True),
        ("East sold 1.3 million.", False),
        ("East sold the most in 2026-04.", False),
        ("East sold seven times as much.", False),
        ("华东占了三成。", False),
    ],
)
def test_prose_is_held_against_the_result(prose, is_kept):
    table = Table(["region", "month", "sales", "share"], [["East", "2026-03", 1234567.89, 0.2561]])
    finding = Finding(1, "", "succeeded", "By code.", table=table, rows=1)
    assert grounded(prose, finding) == (prose if is_kept else "By code.")


def test_a_checked_scripts_figure_is_called_by_its_name(analyze, chosen_model):
    chosen_model.replies = ["result = df['revenue'].skew()"]
    result = analyze("Use Python to compute the skewness of revenue")
    assert result.steps[-1].kind == "python"
    assert "skewness of revenue" in result.answer


HARBOUR, HILL, PARK = [20, 60, 30, 90], [10, 70, 15], [40, 25, 35]


@pytest.mark.parametrize(
    ("request_", "test"),
    [
        (
            "Run a t-test on whether revenue differs between Harbour and Hill",
            stats.ttest_ind(HARBOUR, HILL, equal_var=False),
        ),
        ("各门店的收入有显著差异吗", stats.f_oneway(HARBOUR, HILL, PARK)),
    ],
)
def test_code_writes_the_script_that_compares_means(analyze, request_, test):
    result = analyze(request_)
    assert result.table.rows[0][0] == pytest.approx(test.pvalue)
    assert (result.confidence, result.usage.model_calls) == ("high", 0)


def test_a_named_tuple_keeps_its_names(analyst):
    code = "from scipy import stats\nresult = stats.ttest_1samp(rentals['revenue'], 39.5)"
    table = analyst.run([{"kind": "python", "code": code, "inputs": ["rentals"]}], "rentals.csv").table
    assert (table.columns, table.rows) == (["statistic", "pvalue"], [[0, 1]])
