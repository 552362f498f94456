"""The translated forms must let the engine join by index or hash, and not compare every pair of rows."""

import pytest

from sumwise.plan import Run


def plan(dataset, command, sql):
    engine = dataset.engine
    return str(engine._ask(f"{command} {engine.native_sql(dataset.guard(sql))}", Run()))


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT count(*) FROM numbers a JOIN numbers b ON a.n = b.third",
        "SELECT count(*) FROM numbers a WHERE NOT EXISTS (SELECT 1 FROM numbers b WHERE b.label = a.label)",
    ],
)
def test_sqlite_builds_an_index(shop_on, sql):
    assert "AUTOMATIC" in plan(shop_on("sqlite"), "EXPLAIN QUERY PLAN", sql)


@pytest.mark.parametrize(
    ("sql", "step"),
    [
        ("SELECT count(*) FROM numbers WHERE n NOT IN (SELECT third FROM numbers)", "Anti Join"),
        ("SELECT count(b.n) FROM numbers a LEFT JOIN numbers b ON a.label IS NOT DISTINCT FROM b.label", "Cond"),
    ],
)
def test_postgres_hashes_or_merges(shop_on, sql, step):
    assert step in plan(shop_on("postgres"), "EXPLAIN", sql)
