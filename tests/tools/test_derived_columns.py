import pytest

from sumwise.errors import InputError
from sumwise.tools.columns import Found, find_column


@pytest.mark.parametrize(
    ("name", "groups"),
    [
        ("started_year", [[2024, 3], [None, 1]]),
        ("end_quarter", [["2024-Q4", 1], ["2025-Q1", 3]]),
        ("end_month", [["2024-12", 1], ["2025-01", 2], ["2025-02", 1]]),
        ("started_at_week", [["2025-W01", 3], [None, 1]]),
        ("started_hour", [[0, 1], [9, 1], [23, 1], [None, 1]]),
    ],
)
def test_a_part_of_a_date_is_derived_and_reported(use, name, groups):
    result = use("pandas_groupby", "visits", by=[name], agg={"visit": "count"})
    assert (result.table.columns, result.table.rows) == ([name, "visit"], groups)
    source = "end_time" if name.startswith("end") else "started_at"
    assert result.notes == [f"The column {name} was derived from {source}."]


def test_each_side_of_a_merge_derives_its_own(use):
    result = use("pandas_merge", left_df="orders", right_df="订单", left_key="order_month", right_key="月份")
    assert result.rows == 2 * 2 + 2 * 3
    assert [note.split()[-1] for note in result.notes[:2]] == ["order_date.", "下单日期."]


@pytest.mark.parametrize(
    ("name", "kinds", "found"),
    [
        ("month", {"sold": "date"}, Found("sold", "month")),
        ("order_month", {"date": "date"}, Found("date", "month")),
        ("OrderYear", {"Order Date": "date", "Ship Date": "date"}, Found("Order Date", "year")),
        ("下单季度", {"下单时间": "date", "发货时间": "date"}, Found("下单时间", "quarter")),
        ("order_month", {"order_date": "date", "Order Month": "text"}, Found("Order Month")),
    ],
)
def test_the_date_is_found_by_its_name(name, kinds, found):
    assert find_column(name, "t", kinds) == found


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("month", {"order_date": "date", "ship_date": "date"}),
        ("ship_month", {"order_date": "date"}),
        ("order_month", {"order_date": "text"}),
    ],
)
def test_no_date_is_guessed(name, kinds):
    with pytest.raises(InputError, match=f"table t has no column {name}. Its columns are: order_date"):
        find_column(name, "t", kinds)
