"""Each tool on the tables in conftest.py, against values worked out without it."""

import statistics

import pytest
from pytest import approx


def column(result, name):
    assert result.ok, result.error
    return [row[result.table.columns.index(name)] for row in result.table.rows]


def test_sort_puts_blanks_last_and_keeps_ties_in_order(use):
    assert column(use("pandas_sort", "orders", by="amount", ascending=False), "id") == [3, 6, 2, 1, 4, 5]
    mixed = use("pandas_sort", "orders", by=["region", "order_date"], ascending=[True, False])
    assert column(mixed, "id") == [6, 3, 1, 5, 2, 4]


def test_a_table_passes_through_a_tool_unchanged(use):
    rows = use("pandas_sort", "orders", by="id").table.rows
    assert rows[3] == [4, 3, None, 50, None, 25.5, "2024-02-29", None]
    assert [type(cell) for cell in rows[0]] == [int, int, str, int, int, float, str, bool]


def test_groups_add_up_to_the_whole(use):
    result = use("pandas_groupby", "orders", by=["region"], agg={"amount": "sum", "id": "count"})
    assert result.table.columns == ["region", "amount", "id"]
    assert result.table.rows == [["East", 700, 3], ["West", 200, 2], [None, 50, 1]]


def test_several_functions_of_one_column_are_named_after_them(use):
    result = use("pandas_groupby", "orders", by="Region", agg={"amount": ["min", "AVG"], "region": "size"})
    assert result.table.columns == ["region", "amount_min", "amount_mean", "region_size"]
    assert result.table.rows[0] == ["East", 100, approx(700 / 3), 3]


AMOUNTS = [100, 200, 300, 50, 300]
AGGREGATES = {
    "sum": 950, "mean": 190, "median": 200, "min": 50, "max": 300, "count": 5, "nunique": 4, "size": 6,
    "std": statistics.stdev(AMOUNTS), "var": statistics.variance(AMOUNTS), "first": 100, "last": 300,
}  # fmt: skip


def test_every_function(use):
    result = use("pandas_agg", "orders", agg={"amount": list(AGGREGATES), "order_date": "max"})
    assert result.table.rows == [[*map(approx, AGGREGATES.values()), "2025-01-31"]]


def test_describe(use):
    result = use("pandas_describe", "orders")
    summary = dict(zip(column(result, "statistic"), column(result, "amount"), strict=True))
    expected = {"count": 5, "mean": 190, "std": AGGREGATES["std"], "min": 50, "25%": 100, "50%": 200, "75%": 300}
    assert summary == approx(expected | {"max": 300})
    assert column(use("pandas_describe", "codes"), "label") == ["3", "3", "one", "1"]


def test_drop_duplicates(use):
    whole = use("pandas_drop_duplicates", "ledger")
    assert (whole.rows, whole.notes) == (5, ["Duplicate rows removed: 1."])
    assert column(use("pandas_drop_duplicates", "orders", subset=["region"]), "id") == [1, 2, 4]


def test_one_value_fills_only_columns_of_its_kind(use):
    result = use("pandas_fillna", "orders", value=0)
    assert result.table.rows[3:5] == [
        [4, 3, None, 50, 0, 25.5, "2024-02-29", None],
        [5, 0, "West", 0, 0, 10, "2024-04-30", True],
    ]
    assert "region, paid" in result.notes[0]


def test_a_value_for_each_column(use):
    result = use("pandas_fillna", "orders", value={"region": "?", "quantity": 1.5, "paid": False})
    assert result.table.rows[3] == [4, 3, "?", 50, 1.5, 25.5, "2024-02-29", False]
    dated = use("pandas_fillna", "visits", value={"started_at": "2025-01-01"})
    assert column(dated, "started_at")[3] == "2025-01-01T00:00:00"


@pytest.mark.parametrize(
    ("how", "cities"),
    [
        ("inner", ["Paris", "Lyon", "Paris", "Nice"]),
        ("left", ["Paris", "Lyon", "Paris", "Nice", None, None]),
        ("right", ["Paris", "Paris", "Lyon", "Nice", "Nowhere"]),
        ("outer", ["Paris", "Paris", "Lyon", "Nice", None, None, "Nowhere"]),
    ],
)
def test_merge_never_matches_blank_keys(use, how, cities):
    result = use("pandas_merge", left_df="orders", right_df="customers", left_key="customer", right_key="id", how=how)
    assert column(result, "city") == cities
    assert {"id_x", "id_y", "region_x", "region_y"} <= set(result.table.columns)
    assert result.notes[0].endswith(": 2.") and not result.warnings


def test_merge_matches_a_number_with_its_text(use):
    result = use("pandas_merge", left_df="orders", right_df="codes", left_key="customer", right_key="code")
    assert column(result, "label") == ["one", "two", "one"]


def test_merge_warns_of_multiplied_rows_and_of_wrong_keys(use):
    twice = use("pandas_merge", left_df="ledger", right_df="ledger", left_key="ref", right_key="ref")
    assert twice.rows == 8 and "multiplied" in twice.warnings[0]
    none = use("pandas_merge", left_df="orders", right_df="customers", left_key="region", right_key="region")
    assert none.rows == 0 and "right keys" in none.warnings[0]


def test_merging_again_and_on_two_keys(use):
    keys = {"left_key": ["id", "city"], "right_key": ["id", "city"], "right_df": "customers"}
    use("pandas_merge", left_df="customers", **keys)
    use("pandas_merge", left_df="df1", **keys)
    result = use("pandas_merge", left_df="df2", **keys)
    assert result.table.columns == ["id", "city", "region_x", "region_y", "region_xx", "region_yy"]
    assert result.rows == 3


def test_pivot(use):
    result = use("pivot", "orders", rows=["order_year"], columns="region", values="amount")
    assert result.table.columns == ["order_year", "East", "West", "blank"]
    assert result.table.rows == [[2024, 400, 200, 50], [2025, 300, None, None]]
    by_day = use("pivot", "订单", rows="地区", columns="下单日期", values="数量", function="max")
    assert by_day.table.columns == ["地区", "2024-01-31", "2024-02-29"]
    assert by_day.table.rows == [["华东", 1, 3], ["华北", None, 5], ["华南", 2, 4]]


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("`unit price` * quantity", [100, 200, 300, None, 0, 300]),
        ("id / quantity", [1, 0.5, 1.5, None, None, 2]),
        ("-amount % 7 + 2 ** 3", [13, 11, 9, 14, None, 9]),
        ("'large' if amount > 150 else 'small'", ["small", "large", "large", "small", "small", "large"]),
        ("region + '!'", ["East!", "West!", "East!", None, "West!", "East!"]),
        ("order_date - '2024-01-01'", [4, 30, 40, 59, 120, 396]),
        ("order_year - 2000", [24, 24, 24, 24, 24, 25]),
        ("order_date + 1", ["2024-01-06", "2024-02-01", "2024-02-11", "2024-03-01", "2024-05-01", "2025-02-01"]),
        ("id * 4000000000000000000", [4e18 * n for n in range(1, 7)]),
    ],
)
def test_add_column(use, formula, values):
    assert column(use("add_column", "orders", name="new", formula=formula), "new") == values


def test_add_column_replaces_one_of_its_name(use):
    result = use("add_column", "codes", name="LABEL", formula="1")
    assert (result.table.columns, column(result, "label")) == (["code", "label"], [1, 1, 1])


def test_top_n_keeps_ties(use):
    tied = use("top_n", "orders", by="amount", n=1)
    assert column(tied, "id") == [3, 6] and "ties" in tied.notes[0]
    assert column(use("top_n", "orders", by="amount", n=2, largest=False), "id") == [4, 1]
    assert column(use("top_n", "orders", by="order_date", n=1, per=["region"]), "id") == [6, 5, 4]


def test_outliers_overall_and_within_groups(use):
    assert use("find_outliers", "weights", column="kg").rows == 0
    result = use("find_outliers", "weights", column="kg", by=["kind"])
    assert result.table.rows == [["cat", 30, 1, 4 - 1.5 * 1.5, 5.5 + 1.5 * 1.5]]
    assert result.warnings == ["Rows not judged, because their group has fewer than 4 values: 1."]


def test_outliers_by_standard_deviations(use):
    result = use("find_outliers", "orders", column="amount", method="zscore", threshold=1)
    assert column(result, "id") == [4]
    assert column(result, "lower_bound") == [approx(190 - AGGREGATES["std"])]


def test_outliers_among_equal_values_are_doubted(use):
    result = use("find_outliers", "weights", column="same")
    assert column(result, "kind") == ["fox"] and "are the same" in result.warnings[0]


def test_correlation(use):
    rows = use("correlation", "points").table.rows
    assert rows[0] == ["x", "falling", approx(-1), 3]
    assert ["x", "square", approx(statistics.correlation([1, 2, 3, 4], [1, 4, 9, 16])), 4] in rows
    assert [row[2] for row in rows if row[1] == "flat"] == [None] * 3
    assert column(use("correlation", "points", columns=["x", "square"], method="spearman"), "correlation") == [1]


def test_period_change_goes_by_the_calendar(use):
    result = use("period_change", "orders", date="order_date", value="amount")
    assert result.table.rows == [
        ["2024-01", 300, None, None, None],
        ["2024-02", 350, 300, 50, approx(1 / 6)],
        ["2024-04", 0, None, None, None],
        ["2025-01", 300, None, None, None],
    ]
    assert result.table.styles[-1].percent


def test_period_change_from_a_year_before_by_group(use):
    result = use("period_change", "orders", date="order_date", value="amount", by="region", compare="year")
    assert ["East", "2025-01", 300, 100, 200, 2] in result.table.rows


def test_period_change_reads_the_labels_of_an_earlier_step(use):
    use("pandas_groupby", "orders", by="order_year", agg={"amount": "sum"})
    result = use("period_change", "df1", date="order_year", value="amount")
    assert result.table.rows[1] == ["2025", 300, 650, -350, approx(-350 / 650)]


def test_explain_change_counts_a_group_that_is_new(use):
    result = use("explain_change", "订单", date="下单日期", value="金额(万元)", by=["地区"])
    assert result.table.columns == ["地区", "之前", "之后", "变化", "变化占比"]
    assert result.table.rows == [
        ["华东", 10, 40, 30, 1],
        ["华北", 0, 5, 5, approx(1 / 6)],
        ["华南", 20, 15, -5, approx(-1 / 6)],
    ]
    assert result.notes == ["The total of 金额(万元) went from 30 in 2024-01 to 60 in 2024-02."]


def test_explain_change_doubts_a_period_that_has_not_ended(use):
    result = use("explain_change", "orders", date="order_date", value="amount", by="region", before=2024, after="2025")
    assert result.table.rows[0] == ["West", 200, 0, -200, approx(200 / 350)]
    assert result.warnings == ["The data ends on 2025-01-31, so 2025 may be incomplete."]


def test_reconcile(use):
    lists = {"left_df": "ledger", "right_df": "bank", "left_key": "ref", "right_key": "number"}
    assert use("reconcile", **lists, left_value="amount", right_value="paid").table.rows == [
        ["A2", "different", 20, 25, -5],
        ["A3", "only_left", 30, None, 30],
        ["A4", "repeated", 10, 10, 0],
        ["A5", "only_right", None, 7, -7],
    ]
    assert column(use("reconcile", **lists), "ref") == ["A3", "A4", "A5"]


def test_charts_pass_their_input_on(use):
    line = use("plot_line_chart", "订单", x="下单月份", y="数量", hue="地区", title="趋势")
    assert line.chart["chart_type"] == "line"
    assert line.chart["max_point"] == {"x": "2024-02", "y": 5, "group": "华北"}
    bar = use("plot_bar_chart", "订单", x="地区", y="利润")
    assert bar.chart is None and "no column 利润" in bar.chart_error
    assert line.table == bar.table and line.rows == 5


PERIODS = {"date": "order_date", "value": "amount"}
ON_EMPTY_TABLES = {
    "pandas_filter": {"condition": "region == 'East' and order_month == '2024-01'"},
    "pandas_sort": {"by": "amount"},
    "pandas_groupby": {"by": "region", "agg": {"amount": "mean"}},
    "pandas_drop_duplicates": {},
    "pandas_fillna": {"value": 0},
    "add_column": {"name": "twice", "formula": "amount * 2"},
    "top_n": {"by": "amount", "per": "region"},
    "find_outliers": {"column": "amount"},
    "pivot": {"rows": "region", "columns": "paid", "values": "amount"},
}


@pytest.mark.parametrize("tool", ON_EMPTY_TABLES)
def test_no_rows_in_gives_no_rows_out(use, tool):
    assert "No row meets" in use("pandas_filter", "orders", condition="id < 0").warnings[0]
    result = use(tool, "df1", **ON_EMPTY_TABLES[tool])
    assert (result.error, result.rows) == ("", 0)


@pytest.mark.parametrize(
    ("tool", "args", "named"),
    [
        ("pandas_groupby", {"by": "paid", "agg": {"region": "sum"}}, "sum needs numbers"),
        ("pandas_groupby", {"by": "paid", "agg": {}}, "agg must name a column"),
        ("pandas_sort", {"by": ["id"], "ascending": [True, False]}, "same number of items"),
        ("pandas_fillna", {"value": {"amount": "none"}}, "amount holds numbers"),
        ("add_column", {"name": " ", "formula": "1"}, "needs a name"),
        ("add_column", {"name": "a", "formula": "region * 2"}, "text and numbers"),
        ("top_n", {"by": "amount", "n": 0}, "greater than zero"),
        ("find_outliers", {"column": "region"}, "region holds text"),
        ("correlation", {"columns": ["amount"]}, "at least two"),
        ("pivot", {"rows": "region", "columns": "region", "values": "amount"}, "different columns"),
        ("period_change", {"date": "region", "value": "amount"}, "East is not a period"),
        ("period_change", {**PERIODS, "period": "decade"}, "one of day, week"),
        ("explain_change", {**PERIODS, "by": "region", "before": "2024-03"}, "no rows in 2024-03"),
        ("explain_change", {**PERIODS, "by": "region", "before": "2024", "after": "2025-01"}, "same length"),
    ],
)
def test_a_misused_tool_says_what_is_wrong(use, tool, args, named):
    assert named in use(tool, "orders", **args).error
