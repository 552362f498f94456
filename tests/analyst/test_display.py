from html.parser import HTMLParser

import pytest

from sumwise.analyst.cells import formatted_rows
from sumwise.analyst.display import answer_html
from sumwise.plan import Answer, Step, Table
from sumwise.schema import NumberStyle

MARKUP = '<script>alert(1)</script><i onclick="x">'


def tags_in(html):
    found, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.add(tag)
    parser.feed(html)
    return found


def test_a_notebook_shows_the_answer(analyst, tickets):
    result = analyst.ask("Total revenue by city", tickets)
    html = result._repr_html_()
    assert {"table", "details"} <= tags_in(html)
    assert result.answer in html and ">Bergen</td>" in html
    assert result.answer in repr(result) and "Bergen" in str(result)


def test_every_text_stays_text():
    lists = {name: [MARKUP] for name in ("warnings", "assumptions", "choices")}
    table, steps = Table([MARKUP], [[MARKUP]]), [Step("sql", MARKUP), Step("tool", tool="t", args={"a": MARKUP})]
    html = answer_html(Answer("answered", MARKUP, "low", table, steps, explanation=MARKUP, **lists))
    assert not tags_in(html) & {"script", "i"}
    assert html.count("&lt;script&gt;") == 9 and "Low confidence" in html


def test_a_long_table_is_cut_and_says_so():
    html = answer_html(Answer("answered", "", table=Table(["n"], [[n] for n in range(1000)], truncated=True)))
    assert html.count("<td") == 30 and "30 of 1,000+ rows" in html


@pytest.mark.parametrize(
    ("name", "kind", "cells", "shown"),
    [
        ("total", "number", [8439391.450000009, 2.5, None], ["8,439,391.45", "2.50", ""]),
        ("total", "number", [1200.0, 3], ["1,200", "3"]),
        ("total", "number", [12345678901234567], ["12,345,678,901,234,567"]),
        ("average", "number", [1000 / 3, 5.0], ["333.33", "5.00"]),
        ("average", "number", [1 / 3000], ["0.000333"]),
        ("latitude", "number", [31.2304, 59.9], ["31.2304", "59.9000"]),
        ("year", "number", [2026], ["2026"]),
        ("order_id", "number", [100245], ["100245"]),
        ("sold", "date", ["2026-01-05T00:00:00"], ["2026-01-05"]),
        (
            "sold",
            "date",
            ["2026-01-05T00:00:00", "2026-01-05T09:30:00"],
            ["2026-01-05 00:00:00", "2026-01-05 09:30:00"],
        ),
        ("paid", "boolean", [True], ["true"]),
        ("cities", "text", [["上海"]], ['["上海"]']),
    ],
)
def test_cells(name, kind, cells, shown):
    table = Table([name], [[cell] for cell in cells], kinds=[kind])
    assert [cell for (cell,) in formatted_rows(table, "en", 10)] == shown


def test_cells_keep_their_columns_style():
    styles = [NumberStyle(percent=True), NumberStyle(currency="$")]
    table = Table(["share", "price"], [[0.25, 1200]], kinds=["number"] * 2, styles=styles)
    assert formatted_rows(table, "en", 10) == [["25%", "$1,200"]]
