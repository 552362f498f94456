"""The glossary's file, its faults, and confirmed answers."""

import re
from pathlib import Path

import pytest

from sumwise.datasets.glossary import parse_glossary, template
from sumwise.errors import InputError
from sumwise.plan import Run

ORDERS = "order_id,buyer,status,sales,profit\n1,7,Paid,100,20\n2,7,Cancelled,50,5\n3,9,Paid,1200,300\n"
CUSTOMERS = "id,name,seats\n7,Ada,3\n9,Bo,150\n"


@pytest.fixture
def shop(opened):
    return opened(orders=ORDERS, customers=CUSTOMERS)


def test_the_example_in_the_manual(shop):
    page = (Path(__file__).parents[2] / "docs" / "glossary.md").read_text(encoding="utf-8")
    shop.save_glossary(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    glossary, link = shop.schema.glossary, shop.schema.relationships[0]
    assert (glossary.fiscal_year_start, glossary.default_filters) == (4, ("status <> 'Cancelled'",))
    assert glossary.columns["sales"] == ("revenue", "销售额")
    assert glossary.terms["key account"] == "seats >= 100"
    assert [metric.name for metric in glossary.metrics] == ["margin", "basket"]
    assert (link.column, link.parent, link.origin) == ("buyer", "customers", "glossary")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_templates_examples_are_valid(language):
    glossary = parse_glossary(re.sub(r"(?m)^# (?=[\w .]+ = [\d\"\[{])", "", template(language)))
    assert (len(glossary.metrics), len(glossary.terms), glossary.fiscal_year_start) == (2, 1, 4)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[terms]\nbig = sales > 5", "Line 2"),
        ("[terms]\n大单 = “sales > 5”", "full-width"),
        ("[synonyms]", "not known here"),
        ("version = 2", "Upgrade"),
        ("fiscal_year_start = 13", "1 to 12"),
        ('[columns]\nsaels = ["x"]', "no column saels. There is: sales"),
        ('[terms]\nbig = "SUM(sales) > 5"', "condition on one row"),
        ('[terms]\nbig = "DROP TABLE orders"', "entry “big”"),
        ('[metrics]\nm = "profit / sales"', "must sum up"),
        ('[metrics]\nm = "SUM(status)"', "entry “m”"),
        ('[relationships]\nbuyer = "id"', "table.column"),
    ],
)
def test_a_faulty_glossary_is_refused_and_the_old_one_stays(shop, content, cause):
    shop.save_glossary("fiscal_year_start = 7")
    with pytest.raises(InputError, match=cause):
        shop.save_glossary(content)
    assert shop.glossary_text() == "fiscal_year_start = 7"


def test_a_glossary_beside_the_file_as_notepad_saves_it(store, write):
    path = write("orders.csv", ORDERS)
    write("glossary.toml", '\ufeff[terms]\r\n大单 = "sales > 1000"\r\nfar = "miles > 9"\r\nfiscal_year_start = 4\r\n')
    for dataset in (store.open([path], Run()), store.add([path], Run())):
        glossary = dataset.schema.glossary
        assert (glossary.terms, glossary.fiscal_year_start) == ({"大单": "sales > 1000"}, 4)


def test_a_default_filter_that_no_longer_fits_makes_answers_doubtful(shop, opened):
    shop.save_glossary("default_filters = [\"status = 'Paid'\"]")
    changed = opened(orders=ORDERS.replace("status", "phase"), customers=CUSTOMERS)
    assert [warning.key for warning in changed.warnings] == ["datasets.filter_ignored"]


def test_confirmed_answers(shop, opened):
    shop.remember("Total profit?", "SELECT sum(profit) FROM orders", {})
    again = opened(orders=ORDERS + "4,9,Paid,1,1\n", customers=CUSTOMERS)
    assert again.recall("total  PROFIT").sql == "SELECT sum(profit) FROM orders"
    assert again.recall("total sales") is None
    assert (again.forget("total profit"), again.confirmed()) == (True, [])
