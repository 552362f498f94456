"""Each query is run before or after rewriting, and judged by its result."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from sumwise.errors import LimitError, QueryError
from sumwise.plan import Run
from sumwise.query.rewrite import RULES, rewrite
from sumwise.query.rewrite.syntax import parse_leniently
from sumwise.schema import Glossary


def queries(name):
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("--")]


def rows(dataset, query):
    return sorted(map(tuple, dataset.query(query, Run()).rows), key=lambda row: [str(cell) for cell in row])


MENDED = queries("mended.sql")


@pytest.mark.parametrize(("written", "meant"), list(zip(MENDED[::2], MENDED[1::2], strict=True)), ids=lambda q: q[:60])
def test_a_faulty_query_gives_the_intended_result(shop, written, meant):
    result = rewrite(written.removeprefix("?"), shop.schema)
    assert rows(shop, result.sql) == rows(shop, result.tree) == rows(shop, f"SELECT * FROM ({meant})")
    assert any(change.guess for change in result.changes) == written.startswith("?")
    assert all(change.message.render("en") != change.message.render("zh") for change in result.changes)
    assert rewrite(result.sql, shop.schema).changes == []


ALONE = list(zip(*[iter(queries("rules.sql"))] * 3, strict=True))


@pytest.mark.parametrize(("name", "written", "expected"), ALONE, ids=[name for name, *_ in ALONE])
def test_a_rule_alone_writes_the_expected_sql(shop, name, written, expected):
    [rule] = [rule for rule in RULES if rule.__name__ == name]
    tree, _ = parse_leniently(written)
    assert list(rule(tree, shop.schema))
    assert tree.sql("duckdb") == expected
    shop.query(expected, Run())


def test_every_rule_has_such_a_case():
    assert {name for name, *_ in ALONE} == {rule.__name__ for rule in RULES}


def test_today_is_the_day_that_the_question_is_asked_as_of(shop):
    query = "SELECT order_id FROM orders WHERE order_date BETWEEN DATE('now', '-10 days') AND NOW()"
    assert rows(shop, rewrite(query, shop.schema, date(2025, 3, 21)).sql) == [(4,)]


@pytest.mark.parametrize("query", queries("untouched.sql"))
def test_a_right_query_passes_as_written(shop, query):
    shop.query(query, Run())
    result = rewrite(query, shop.schema)
    assert (result.sql, result.changes) == (query, [])


@pytest.mark.parametrize(
    "query",
    [
        "SELECT SUM(profit) FROM orders",
        "SELECT * FROM invoices",
        "SELECT sales FROM 'elsewhere/orders.csv'",
        "SELECT sales FROM other.orders",
        "DELETE FROM customer",
        "SELECT DATE(order_date, 'weekday 0') FROM orders",
    ],
)
def test_what_cannot_be_mended_is_left_to_be_refused(shop, query):
    with pytest.raises(QueryError):
        shop.query(rewrite(query, shop.schema).sql, Run())


@pytest.mark.parametrize("text", ["", "I cannot say.", "SELECT (1", "SELECT 'a", "SELECT 1; SELECT 2"])
def test_text_that_is_not_one_query_is_an_error(shop, text):
    with pytest.raises(QueryError):
        rewrite(text, shop.schema)


@pytest.mark.parametrize("text", ["SELECT " + "(" * 5000 + "1" + ")" * 5000, "SELECT 1" + " " * 300_000], ids=len)
def test_a_query_past_the_limits_is_refused(shop, text):
    with pytest.raises((LimitError, QueryError)):
        rewrite(text, shop.schema)


def test_the_glossary_gives_other_names(shop):
    glossary = Glossary(columns={"orders.sales": ("takings",)}, tables={"orders": ("ledger",)})
    result = rewrite("SELECT SUM(takings) FROM ledger", replace(shop.schema, glossary=glossary))
    assert rows(shop, result.sql) == [(895,)]
