"""Each rule alone: it objects to a wrong query, and no rule objects to the right one."""

from datetime import date

import pytest
from support.bike_shop import TODAY

from sumwise.plan import Run
from sumwise.query.checks import rules
from sumwise.query.checks.facts import Facts
from sumwise.query.understanding import Understanding

TOTAL = "SELECT sum(fee) FROM rentals"
BY_BIKE = "SELECT bike, sum(fee) FROM rentals GROUP BY 1"
NEVER = "SELECT count(*) FROM members WHERE member_id NOT IN (SELECT member_id FROM rentals)"
YOUNGEST = "SELECT member_name FROM members ORDER BY age LIMIT 1"
BOTH_YEARS = "SELECT sum(fee) FILTER (year(start_date) = 2026) - sum(fee) FILTER (year(start_date) = 2025) FROM rentals"
CASES = [
    (
        "lost_operations",
        "wrong_aggregate",
        "share of fee by bike",
        BY_BIKE.replace("sum(fee)", "sum(fee) / sum(sum(fee)) OVER ()"),
        BY_BIKE,
    ),
    ("unused_tables", "unused_column", "how many members never had a rental", NEVER, "SELECT count(*) FROM members"),
    ("wrong_negation", "lost_negation", "how many members never had a rental", NEVER, NEVER.replace("NOT ", "")),
    ("unused_numbers", "unused_number", "total fee with zorblax over 60", f"{TOTAL} WHERE minutes > 60", TOTAL),
    (
        "wrong_periods",
        "wrong_period",
        "change in fee from 2025 to 2026",
        BOTH_YEARS,
        BOTH_YEARS.replace("2025", "2024"),
    ),
    ("wrong_direction", "wrong_direction", "who is the youngest member", YOUNGEST, YOUNGEST.replace("age", "age DESC")),
    ("wrong_limit", "invented_filter", "who is the youngest member", YOUNGEST, YOUNGEST.replace("1", "3")),
    ("wrong_aggregates", "wrong_aggregate", "the highest fee", "SELECT max(fee) FROM rentals", TOTAL),
    (
        "wrong_aggregates",
        "wrong_aggregate",
        "how many different bikes",
        "SELECT count(DISTINCT bike) FROM rentals",
        "SELECT count(bike) FROM rentals",
    ),
    ("unused_values", "unused_value", "total fee for Cargo", f"{TOTAL} WHERE bike = 'Cargo'", TOTAL),
    ("unused_columns", "unused_column", "total fee", TOTAL, "SELECT sum(minutes) FROM rentals"),
    (
        "wrong_comparisons",
        "wrong_comparison",
        "total fee where minutes is at least 60",
        f"{TOTAL} WHERE 60 <= minutes",
        f"{TOTAL} WHERE minutes > 60",
    ),
    (
        "wrong_comparisons",
        "unused_number",
        "total fee where minutes is over 60",
        f"{TOTAL} WHERE NOT minutes <= 60",
        TOTAL,
    ),
    (
        "wrong_periods",
        "unused_period",
        "total fee last month",
        f"{TOTAL} WHERE strftime(start_date, '%Y-%m') = '2026-02'",
        TOTAL,
    ),
    (
        "wrong_periods",
        "wrong_period",
        "total fee in Q1 2025",
        f"{TOTAL} WHERE year(start_date) = 2025 AND quarter(start_date) = 1",
        f"{TOTAL} WHERE start_date BETWEEN '2025-01-01' AND '2025-01-31'",
    ),
    (
        "wrong_periods",
        "wrong_period",
        "and last year?",
        f"{TOTAL} WHERE year(start_date) = 2025",
        f"{TOTAL} WHERE year(start_date) = 2026",
    ),
    ("invented_filters", "invented_filter", "total fee", TOTAL, f"{TOTAL} WHERE station <> 'Airport'"),
    ("invented_filters", "invented_filter", "total fee", TOTAL, f"{TOTAL} WHERE minutes > 20"),
    (
        "invented_filters",
        "invented_filter",
        "total fee by month",
        "SELECT month(start_date), sum(fee) FROM rentals GROUP BY 1",
        "SELECT month(start_date), sum(fee) FROM rentals WHERE start_date >= '2026-01-01' GROUP BY 1",
    ),
    ("wrong_aggregates", "wrong_aggregate", "median fee", "SELECT median(fee) FROM rentals", TOTAL),
    ("wrong_aggregates", "invented_aggregate", "fee by bike", BY_BIKE, BY_BIKE.replace("sum", "avg")),
    ("swapped_aggregates", "invented_aggregate", "fee by bike", BY_BIKE, BY_BIKE.replace("sum", "count")),
    (
        "swapped_aggregates",
        "invented_aggregate",
        "highest fee for each bike",
        BY_BIKE.replace("sum", "max"),
        BY_BIKE.replace("sum", "min"),
    ),
    (
        "wrong_limit",
        "unused_number",
        "top 2 bikes by fee",
        f"{BY_BIKE} ORDER BY 2 DESC LIMIT 2",
        f"{BY_BIKE} ORDER BY 2 DESC LIMIT 5",
    ),
    (
        "wrong_direction",
        "wrong_direction",
        "which bike has the lowest total fee",
        f"{BY_BIKE} ORDER BY 2 LIMIT 1",
        f"{BY_BIKE} ORDER BY 2 DESC LIMIT 1",
    ),
    (
        "wrong_negation",
        "lost_negation",
        "total fee excluding Cargo",
        f"{TOTAL} WHERE bike NOT IN ('Cargo')",
        f"{TOTAL} WHERE bike = 'Cargo'",
    ),
    (
        "wrong_negation",
        "invented_negation",
        "total fee for Cargo",
        f"{TOTAL} WHERE bike LIKE 'Cargo'",
        f"{TOTAL} WHERE bike <> 'Cargo'",
    ),
    ("lost_groups", "lost_group", "total fee for each bike", BY_BIKE, TOTAL),
    (
        "inflated_sums",
        "inflated",
        "average age of members with rentals",
        "SELECT avg(age) FROM members WHERE member_id IN (SELECT member_id FROM rentals)",
        "SELECT avg(age) FROM members JOIN rentals USING (member_id)",
    ),
]


def findings(shop, question, sql, chosen=rules.RULES):
    run = Run(today=date.fromisoformat(TODAY))
    with shop.analyst.store.open(shop.files, run) as dataset:
        asked = Understanding(question, dataset, run)
        facts = Facts(dataset.guard(sql), asked.catalog)
        found = [finding for rule in chosen for finding in rule(asked, facts)]
    assert all(finding.render("en") != finding.render("zh") for finding in found)
    return {finding.key.removeprefix("checks.") for finding in found}


@pytest.mark.parametrize(("rule", "finding", "question", "right", "wrong"), CASES, ids=[case[1] for case in CASES])
def test_a_rule_objects_only_to_the_wrong_query(shop, rule, finding, question, right, wrong):
    assert findings(shop, question, right) == set()
    assert findings(shop, question, wrong, [getattr(rules, rule)]) == {finding}


def test_a_default_filter_must_be_kept_unless_the_query_names_its_column(shop_of):
    shop = shop_of()
    shop.glossary("""default_filters = ["station <> 'Airport'"]""")
    assert findings(shop, "total fee", TOTAL) == {"lost_default_filter"}
    assert findings(shop, "total fee", f"{TOTAL} WHERE station <> 'Airport'") == set()
    assert findings(shop, "total fee at Airport", f"{TOTAL} WHERE station = 'Airport'") == set()


def test_every_rule_has_a_case():
    assert {rule.__name__ for rule in rules.RULES} == {case[0] for case in CASES} | {"lost_default_filters"}
