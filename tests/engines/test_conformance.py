"""What every engine must do alike. A new case of SQL is a new entry in queries.sql."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import product
from pathlib import Path

import pyarrow.parquet
import pytest

from sumwise.errors import CancelledError, LimitError, QueryError
from sumwise.plan import Run, json_value

QUERIES = dict(
    re.findall(
        r"^-- (.*)\n((?:(?!-- ).*\n)+)", (Path(__file__).parent / "queries.sql").read_text("utf-8"), re.MULTILINE
    )
)
ENDLESS = "SELECT max(a.n * b.n % (c.n + 1)) FROM numbers a, numbers b, numbers c"
ENGINES = ["files", "duckdb", "sqlite", "postgres", "spark"]


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def shop(shop_on, engine):
    return shop_on(engine)


def roughly(rows):
    return [[pytest.approx(cell, rel=1e-9) if isinstance(cell, float) else cell for cell in row] for row in rows]


# A file's timestamps lose their zone when it is read.
ZONED = [("files", "time zones"), ("files", "the time between two timestamps")]


@pytest.mark.parametrize(("engine", "topic"), [case for case in product(ENGINES, QUERIES) if case not in ZONED])
def test_a_query_gives_what_duckdb_gives(shop, reference, engine, topic):
    if topic.endswith(f"not on {engine}"):
        with pytest.raises(QueryError, match="cannot be run on"):
            shop.query(QUERIES[topic], Run())
        return
    expected = [json_value(row) for row in reference.execute(QUERIES[topic]).fetchall()]
    assert shop.query(QUERIES[topic], Run()).rows == roughly(expected)


def test_the_places_where_engines_differ_by_habit(shop):
    table = shop.query(
        """SELECT quantity / 2 AS half, quantity // 2 AS whole, 1 / (quantity - 7) AS none, price * 5 AS exact,
            date_trunc('week', day)::DATE AS monday, TIMESTAMPTZ '2024-12-31 18:30:00+00'::DATE AS "Local Day",
            paid, "Item Name", (SELECT median(price) FROM orders WHERE id IN (3, 4)) AS middle
        FROM orders WHERE id = 1""",
        Run(),
    )
    assert table.rows == [[3.5, 3, None, 0.5, "2024-12-23", "2025-01-01", True, "apple", 627.245]]
    assert table.columns == ["half", "whole", "none", "exact", "monday", "Local Day", "paid", "Item Name", "middle"]
    assert table.kinds == [*["number"] * 4, "date", "date", "boolean", "text", "number"]


def test_the_profile_has_kinds_totals_values_and_relationships(shop):
    orders = shop.schema.table("orders")
    assert orders.rows == 7
    assert [c.kind for c in orders.columns[2:10]] == ["text", *["number"] * 3, "boolean", *["date"] * 3]
    assert (orders.column("price").sum, orders.column("price").nulls) == (pytest.approx(1264.79), 1)
    assert (orders.column("day").minimum, orders.column("day").maximum) == ("2021-01-03", "2025-06-15")
    assert orders.column("Item Name").values[0] == "apple"
    assert orders.column("Item Name").values_complete
    assert ("Orders", "customer_id", "客户") in {(r.table, r.column, r.parent) for r in shop.schema.relationships}


def test_a_result_is_cut_and_says_so(shop):
    cut = shop.query("SELECT n FROM numbers ORDER BY n DESC", Run())
    assert (cut.rows, cut.truncated) == ([[n] for n in range(2999, 1999, -1)], True)
    assert not shop.query("SELECT n FROM numbers LIMIT 1000", Run()).truncated


def test_an_export_is_complete(shop, tmp_path):
    sql = "SELECT n, price, day FROM numbers, orders WHERE id = 3 ORDER BY n"
    shop.export(sql, tmp_path / "all.parquet", Run())
    rows = pyarrow.parquet.read_table(tmp_path / "all.parquet").to_pylist()
    assert rows == [{"n": n, "price": 19.99, "day": date(2025, 1, 31)} for n in range(3000)]


def test_a_failing_query_leaves_no_file_and_the_next_one_works(shop, tmp_path):
    with pytest.raises(QueryError):
        shop.export("SELECT CAST(label AS INTEGER) FROM numbers", tmp_path / "all.parquet", Run())
    assert not list(tmp_path.iterdir())
    assert shop.query("SELECT count(*) FROM orders", Run()).rows == [[7]]


def test_cancelled_queries_stop_and_free_the_engine(shop):
    # Two, since the test's Spark has two slots: if they ran on there, the last query would never start.
    run = Run()
    threading.Timer(1, run.cancel.set).start()
    with ThreadPoolExecutor() as pool:
        for attempt in [pool.submit(shop.query, ENDLESS, run) for _ in range(2)]:
            assert isinstance(attempt.exception(), CancelledError)
    assert shop.query("SELECT count(*) FROM orders", Run()).rows == [[7]]


def test_a_query_is_stopped_at_its_time_limit(shop, shop_source, engine, new_store):
    new_store().open([shop_source(engine)], Run()).close()
    with new_store(query_seconds=0.3).open([shop_source(engine)], Run()) as hurried, pytest.raises(LimitError) as stop:
        hurried.query(ENDLESS, Run())
    assert "SUMWISE_QUERY_SECONDS" in str(stop.value)


def test_threads_share_an_engine(shop):
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda n: shop.query(f"SELECT count(*) FROM numbers WHERE n < {n}", Run()).rows, range(6))
    assert list(counts) == [[[n]] for n in range(6)]
