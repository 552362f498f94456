"""The sentence, the chart and the doubts that a question's steps come to."""

from datetime import date, timedelta

import pandas as pd

LOAD = {"tool": "load_csv", "args": {"path": "rentals.csv"}}


def call(tool, **args):
    return {"tool": tool, "args": {"df_name": "df1", **args}}


def test_a_chart_covers_the_rows_beyond_the_first_thousand(analyze):
    days = [date(2020, 1, 1) + timedelta(n) for n in range(1500)]
    result = analyze("daily sales", pd.DataFrame({"day": pd.to_datetime(days), "sales": range(1500)}))
    assert result.table.truncated
    assert result.charts[0]["max_point"]["y"] == 1499


def test_two_figures_are_both_spoken_of(analyze):
    answer = analyze("total revenue and total hours by day").answer
    assert "the highest was 90" in answer
    assert "the highest was 6" in answer


def test_blanks_are_named_by_column(analyze):
    assert analyze("check for missing values", "tips.csv").answer.endswith("1 of 3. The most: tip (1).")
    assert analyze("check for missing values").answer == "No column has blank cells."


def test_records_are_counted_and_not_recited(analyst):
    result = analyst.run([LOAD, call("pandas_filter", condition="hours > 3")])
    assert result.answer == "The table has 3 rows and 6 columns."


def test_a_failed_step_without_a_description_goes_by_its_name(analyst):
    result = analyst.run([LOAD, call("top_n", by="hours", n=0), call("pandas_describe")])
    assert result.warnings == ["Step df2 gave no result. n must be greater than zero."]


def test_a_z_score_that_so_few_values_cannot_reach_is_doubted(analyst):
    assert analyst.run([LOAD, call("find_outliers", column="hours", method="zscore")]).confidence == "low"
    assert analyst.run([LOAD, call("find_outliers", column="hours", method="zscore", threshold=2)]).confidence == "high"


def test_a_long_result_is_saved_under_the_headings_that_were_shown(analyze):
    costs = pd.DataFrame({"cost": [n % 7 if n % 10 else 1000 + n for n in range(12_000)]})
    result = analyze("Find the rows with unusual cost", costs)
    for table in (result.to_pandas(), pd.read_csv(result.save("all.csv"))):
        assert (list(table.columns), len(table)) == (result.table.columns, 1200)
