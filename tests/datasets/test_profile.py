"""A column's figures, a table's warnings, and the relationships between tables."""

import pytest

from sumwise.datasets import profile


def csv(header, rows):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def test_figures(opened):
    text = "city,sales,day\nHull,10,2025-01-05\nHull,10,2025-01-05\nBath,30,\nYork,50,2025-03-01\nYork,,2025-02-01\n"
    (table,) = opened(shops=text).schema.tables
    city, sales, day = table.columns
    assert (table.rows, table.duplicate_rows) == (5, 1)
    assert (city.distinct, city.frequent) == (3, (("Hull", 2), ("York", 2), ("Bath", 1)))
    assert (sales.nulls, sales.sum, sales.mean, sales.quartiles) == (1, 100, 25, (10, 20, 35))
    assert (day.kind, day.minimum, day.maximum) == ("date", "2025-01-05", "2025-03-01")


def test_a_big_table_has_exact_sums_and_labelled_estimates(opened, monkeypatch):
    monkeypatch.setattr(profile, "EXACT_ROWS", 1000)
    monkeypatch.setattr(profile, "_SAMPLE_ROWS", 1000)
    rows = [(n, "rare" if n == 2500 else "usual") for n in range(5000)]
    amount, kind = opened(big=csv("amount,kind", rows)).schema.tables[0].columns
    assert (amount.approximate, amount.sum, amount.maximum) == (True, sum(range(5000)), 4999)
    assert amount.quartiles[1] == pytest.approx(2500, rel=0.15)
    assert (kind.approximate, kind.values) == (False, ("usual", "rare"))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("a,b\n", "no_rows"),
        ("a,b\nx,1\nx,1\n", "duplicate_rows"),
        ("a,b,c\nx,1,\ny,2,\n", "empty_columns"),
        ("a,b,c\nx,1,5\ny,,7\nz,3,6\n", "much_missing"),
        ("城市,金额\n上海,1\n上海市,2\n", "lookalikes"),
        ("a,day\nx,2025-01-01\ny,1900-01-01\n", "placeholder_date"),
        (csv("order_id,n", [(f"A{min(n, 28)}", n) for n in range(30)]), "repeated_keys"),
        (csv("item,price", [(f"A{n}", 999_999 if n == 7 else n + 10) for n in range(20)]), "far_out"),
    ],
)
def test_quality_warnings(opened, text, warning):
    (found,) = opened(data=text).schema.tables[0].warnings
    assert found.key.endswith(warning)
    assert found.render("en") != found.render("zh")


PEOPLE = [(n, name) for n, name in enumerate(["Ada", "Bo", "Cy", "Di"], 1)]
ORDERS = [(100 + n, n % 4 + 1, n % 3 + 1) for n in range(9)]


@pytest.mark.parametrize(
    ("tables", "expected"),
    [
        (
            {"customers": csv("id,name", PEOPLE), "orders": csv("id,customer_id,quantity", ORDERS)},
            ["orders.customer_id many-to-one customers.id"],
        ),
        (
            {"客户信息表": csv("编号,姓名", PEOPLE), "订单": csv("订单号,客户编号,数量", ORDERS)},
            ["订单.客户编号 many-to-one 客户信息表.编号"],
        ),
        (
            {"clients": csv("ClientID,name", PEOPLE), "orders": csv("id,cust_no,quantity", ORDERS)},
            ["orders.cust_no many-to-one clients.ClientID"],
        ),
        (
            {"users": csv("id,name", PEOPLE), "badges": "user_id,colour\n1,red\n3,red\n"},
            ["badges.user_id one-to-one users.id"],
        ),
        (
            {
                "ports": "code,town\nHUL,Hull\nDOV,Dover\nLIV,Liverpool\n",
                "trips": "n,origin\n7,HUL\n9,DOV\n8,LIV\n5,HUL\n",
            },
            ["trips.origin many-to-one ports.code"],
        ),
        (
            {"staff": "id,name,manager_id\n1,Ada,\n2,Bo,1\n3,Cy,1\n4,Di,2\n"},
            ["staff.manager_id many-to-one staff.id"],
        ),
        ({"customers": csv("id,name", PEOPLE), "parcels": csv("id,weight,quantity", ORDERS)}, []),
        ({"customers": csv("id,name", PEOPLE), "orders": "id,customer_id\n1,70\n2,80\n3,70\n"}, []),
    ],
)
def test_relationships(opened, tables, expected):
    links = opened(**tables).schema.relationships
    assert [f"{r.table}.{r.column} {r.cardinality} {r.parent}.{r.parent_column}" for r in links] == expected


def test_rows_that_a_join_would_lose_are_counted(opened):
    dataset = opened(customers=csv("id,name", PEOPLE), orders=csv("id,customer_id,quantity", [*ORDERS, (200, 77, 1)]))
    (warning,) = dataset.schema.table("orders").warnings
    assert (warning.key, warning.values["count"]) == ("datasets.orphan_rows", 1)


def test_a_column_that_is_unique_by_chance_is_no_parent(opened):
    tables = {
        "pupils": "id,name\nP11,Ada\nP12,Bo\nP13,Cy\nP14,Di\n",
        "prizes": "kid_id,prize\nP11,cup\nP12,pen\nP13,map\n",
        "visits": "kid_id,room\nP11,hall\nP11,gym\nP12,hall\nP13,gym\n",
    }
    links = opened(**tables).schema.relationships
    assert {(link.table, link.parent) for link in links} == {("prizes", "pupils"), ("visits", "pupils")}
