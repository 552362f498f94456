"""The documented requests over the example data, held against pandas."""

import base64
from pathlib import Path

import pandas as pd
import pytest


def orders(examples, name):
    table = pd.read_csv(examples / name)
    table.columns = ["id", "day", "region", "channel", "line", "product", "quantity", "discount", "sales", "profit"]
    return table


@pytest.mark.parametrize(
    "request_",
    [
        "把 sales.csv 和 customers.xlsx 合并，筛选出订单金额大于5000的记录，按城市分组求总金额",
        "Merge sales.csv and customers.xlsx, keep the orders with an amount over 5000, and total the amount by city",
    ],
)
def test_merge_filter_and_group_with_tools(analyst, examples, request_):
    result = analyst.ask(request_, examples / "sales.csv", examples / "customers.xlsx", mode="tools")
    customers = pd.read_excel(examples / "customers.xlsx")
    merged = pd.read_csv(examples / "sales.csv").merge(customers, left_on="customer_id", right_on="id")
    assert dict(result.table.rows) == merged.query("amount > 5000").groupby("city").amount.sum().to_dict()
    tools = ["load_csv", "load_excel", "pandas_merge", "pandas_filter", "pandas_groupby"]
    assert [step.tool for step in result.steps][:5] == tools
    assert result.confidence == "high"


@pytest.mark.parametrize(
    ("request_", "name"),
    [
        ("分析过去三个月各产品线的月度销售额趋势，画折线图，标注最高和最低月份", "orders_zh.csv"),
        (
            "Analyse the monthly sales trend of each product line over the past three months, draw a line chart, "
            "and mark the highest and lowest months",
            "orders.csv",
        ),
    ],
)
def test_a_trend_is_drawn_with_its_extremes(analyze, examples, images, request_, name):
    result = analyze(request_, examples / name, today="2026-12-26")
    recent = orders(examples, name).query("'2026-09' <= day < '2026-12'")
    totals = recent.groupby([recent.day.str[:7], "line"]).sales.sum()
    (chart,) = result.charts
    assert (chart["chart_type"], len(result.table.rows), result.confidence) == ("line", 9, "high")
    for point, (month, line) in ((chart["max_point"], totals.idxmax()), (chart["min_point"], totals.idxmin())):
        assert point == {"x": month, "y": totals[month, line], "group": line}
    image = Path(chart["file_path"])
    assert base64.b64decode(chart["image_base64"]) == image.read_bytes()
    assert image.read_bytes().startswith(b"\x89PNG")
    assert totals.idxmax()[1] in image.with_suffix(".svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("request_", "name"),
    [
        ("分析各地区销售表现，并找出利润最低的商品。", "orders_zh.csv"),
        ("Analyse the sales performance of each region, and find the product with the lowest profit.", "orders.csv"),
    ],
)
def test_two_questions_in_one_request(analyze, examples, request_, name):
    regions, product = analyze(request_, examples / name).raw.results
    table = orders(examples, name)
    profits = table.groupby("product").profit.sum()
    assert dict(regions.table.rows) == table.groupby("region").sales.sum().to_dict()
    assert product.table.rows == [[profits.idxmin(), pytest.approx(profits.min())]]


@pytest.mark.parametrize(
    ("request_", "name"),
    [("找出销售额异常的订单", "orders_zh.csv"), ("Find the orders with unusual sales", "orders.csv")],
)
def test_unusual_orders(analyze, examples, request_, name):
    result, table = analyze(request_, examples / name), orders(examples, name)
    low, high = table.sales.quantile([0.25, 0.75])
    assert {row[0] for row in result.table.rows} == set(table.id[table.sales > high + 1.5 * (high - low)])
    assert result.confidence == "high"
