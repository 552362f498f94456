"""Data that is slow to read is read once for a right query, and a wrong one is still found out."""

import pytest

from sumwise.datasets.dataset import Dataset
from sumwise.query.checks.miniature import QUICK_ROWS


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    """The queries that reach the data, all of whose tables count as large."""
    queries, query = [], Dataset.query

    def recorded(self, sql, run, **options):
        queries.append(sql)
        return query(self, sql, run, **options)

    monkeypatch.setitem(QUICK_ROWS, "duckdb", 0)
    monkeypatch.setattr(Dataset, "query", recorded)
    return queries


@pytest.mark.parametrize(
    ("question", "sql", "said"),
    [
        (
            "total fee by bike",
            "SELECT round(sum(r.fee), 2) AS s, r.bike FROM rentals r GROUP BY ALL ORDER BY bike",
            "Total fee by bike: Tandem $113; Cargo $84; Folding $28.",
        ),
        ("total fee in 2025", "SELECT sum(fee) FROM rentals WHERE year(start_date) = 2025", "$100"),
        (
            "total fee for Cargo in February 2025",
            "SELECT sum(fee) FROM rentals WHERE bike IN ('Cargo') AND start_date BETWEEN '2025-02-01' AND '2025-02-28'",
            "$25",
        ),
        (
            "how many members never had a rental",
            "SELECT count(*) FROM members ANTI JOIN rentals USING (member_id)",
            "There is 1 member with no rentals.",
        ),
        (
            "total fee by city",
            "WITH r AS (FROM rentals NATURAL JOIN members) SELECT city, sum(fee) FROM r GROUP BY 1",
            "Porto $163",
        ),
        (
            "which bike has the highest total fee",
            "SELECT bike FROM rentals GROUP BY 1 ORDER BY sum(fee) DESC LIMIT 1",
            "The bike with the highest total fee is Tandem.",
        ),
        ("highest fee for Cargo", "SELECT max(fee) FROM rentals WHERE bike = 'Cargo'", "$33"),
        ("list rentals with minutes over 90", "SELECT * FROM rentals WHERE minutes >= 91", "R06"),
    ],
)
def test_a_right_query_is_the_only_one_that_runs(shop, sent, question, sql, said):
    expected = shop.sql(sql).table
    sent.clear()
    result = shop.check(question, sql)
    assert (len(sent), result.warnings, result.steps[0].code) == (1, [], sql)
    assert (result.table.columns, sorted(result.table.rows)) == (expected.columns, sorted(expected.rows))
    assert said in result.answer


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("total fee", "SELECT sum(fee) * 2 FROM rentals"),
        ("total fee by bike", "SELECT bike, sum(fee) FROM rentals GROUP BY 1 LIMIT 2"),
        ("total fee by bike", "SELECT bike, sum(fee) FROM rentals GROUP BY 1 HAVING sum(fee) > 50"),
        ("total fee in 2025", "SELECT sum(fee) FROM rentals WHERE start_date BETWEEN '2025-01-07' AND '2025-12-31'"),
        ("total fee for Cargo at Harbour", "SELECT sum(fee) FROM rentals WHERE bike = 'Cargo' OR station = 'Harbour'"),
        (
            "highest fee for Cargo at Harbour",
            "SELECT max(fee) FROM rentals WHERE bike = 'Cargo' OR station = 'Harbour'",
        ),
        (
            "how many different stations have Tandem rentals with minutes over 100",
            "SELECT count(DISTINCT station) FROM rentals WHERE bike = 'Tandem' OR minutes > 100",
        ),
        ("how many rentals have minutes over 60", "SELECT count(*) FROM rentals WHERE NOT minutes < 60"),
        ("which bike has the highest total fee", "SELECT bike FROM rentals GROUP BY 1 ORDER BY count(*) DESC LIMIT 1"),
        ("which bike has the highest total fee", "SELECT bike FROM rentals GROUP BY 1 ORDER BY -sum(fee) DESC LIMIT 1"),
    ],
)
def test_a_mistake_is_confirmed_on_the_data(shop, question, sql):
    assert any("gives another result" in warning for warning in shop.check(question, sql).warnings)


def test_a_query_that_is_right_only_on_this_data_passes(shop, sent):
    result = shop.check("total fee in 2025", "SELECT sum(fee) FROM rentals WHERE start_date < '2026-01-01'")
    assert (result.table.rows, result.warnings) == ([[100]], [])
    assert len(sent) > 1


def test_a_tie_at_the_cut_is_seen_in_the_one_query(shop, sent):
    sql = "SELECT bike FROM rentals GROUP BY 1 ORDER BY count(*) DESC LIMIT 2"
    result = shop.check("top 2 bikes by number of rentals", sql)
    assert (len(sent), result.table.columns, len(result.table.rows)) == (1, ["bike"], 2)
    assert result.warnings == ["Others are tied with the last one shown."]
