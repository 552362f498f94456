import struct
from xml.etree import ElementTree

import pytest

from sumwise.errors import InputError, StepError
from sumwise.plan import Answer, Table
from sumwise.report.charts import MOST_BARS, MOST_POINTS, add_chart, build_chart, choose_chart
from sumwise.report.images import render_chart

MONTHS = Table(["month", "sales"], [["2026-01", 5], ["2026-02", 9], ["2026-03", 2]])
CITIES = Table(["城市", "金额"], [["上海", 0.5], ["北京", 0.3], ["成都", 0.2]])
PAIRS = Table(["height", "weight"], [[n, n * n % 7] for n in range(12)])
VALUES = Table(["price"], [[n * 1.5] for n in range(40)])


def lines(count):
    rows = [[f"2026-0{month}", f"g{n}", month * 10 + n] for month in (1, 2, 3) for n in range(count)]
    return Table(["month", "team", "sales"], rows)


def drawn_texts(chart):
    tree = ElementTree.fromstring(render_chart(chart, "svg"))
    return ["".join(node.itertext()) for node in tree.iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize(
    ("table", "question", "chart_type"),
    [
        (MONTHS, "", "line"),
        (MONTHS, "as a bar chart", "bar"),
        (MONTHS, "no chart", None),
        (lines(2), "", "line"),
        (CITIES, "", "bar"),
        (CITIES, "各城市的占比", "share"),
        (Table(CITIES.columns, CITIES.rows[:2]), "前两个城市的占比", "bar"),
        (CITIES, "画饼图", "share"),
        (PAIRS, "", "scatter"),
        (VALUES, "", "histogram"),
        (Table(["total"], [[5]]), "", None),
        (Table(["name", "order_id"], [["a", 1], ["b", 2]]), "", None),
    ],
)
def test_the_question_or_the_shape_chooses(table, question, chart_type):
    chart = choose_chart(table, question, "en")
    assert (chart and chart["chart_type"]) == chart_type
    assert not chart or chart["title"] in drawn_texts(chart)


def test_a_chart_carries_its_facts_and_marks_its_extremes():
    chart = choose_chart(lines(2), "", "en")
    assert (chart["x_axis"], chart["y_axis"], chart["groups"]) == ("month", "sales", ["g0", "g1"])
    assert chart["max_point"] == {"x": "2026-03", "y": 31, "group": "g1"}
    assert chart["min_point"] == {"x": "2026-01", "y": 10, "group": "g0"}
    assert chart["image_base64"] is chart["file_path"] is None
    assert {"Highest: g1 2026-03, 31", "Lowest: g0 2026-01, 10"} <= set(drawn_texts(chart))


@pytest.mark.parametrize(("count", "dashed"), [(5, False), (6, True)])
def test_lines_are_dashed_beyond_five_groups(count, dashed):
    assert (b'stroke-dasharray="8,4"' in render_chart(choose_chart(lines(count), "", "en"), "svg")) == dashed


@pytest.mark.parametrize(
    ("ys", "chart_type", "named"),
    [
        (["a"] * 10, "bar", "does not hold numbers"),
        ([1] * 6 + [None] * 4, "line", "40% of y is missing"),
        ([-1] + [1] * 9, "share", "negative"),
        ([], "bar", "no rows"),
    ],
)
def test_a_chart_that_would_mislead_is_refused(ys, chart_type, named):
    with pytest.raises(InputError, match=named):
        build_chart(Table(["x", "y"], [list(pair) for pair in enumerate(ys)]), chart_type, "x", "y")


def test_thirty_percent_may_be_missing():
    table = Table(["x", "y"], [[n, n if n < 7 else None] for n in range(10)])
    assert build_chart(table, "line", "x", "y")["max_point"]["y"] == 6


def test_a_refusal_fails_nothing_else():
    answer = Answer("answered", "5", table=Table(["total"], [[5]]), question="total as a line chart")
    add_chart(answer)
    assert (answer.status, answer.confidence, answer.charts) == ("answered", "high", [])
    assert "not split" in answer.chart_error


def test_a_histogram_counts_every_value_once():
    assert sum(bar["y"] for bar in choose_chart(VALUES, "", "en")["spec"]["data"]["values"]) == 40


def test_a_far_value_does_not_press_a_histogram_into_one_bar():
    spec = build_chart(Table(["n"], [[n] for n in (*range(200), 10**6)]), "histogram", "n")["spec"]
    assert [bar["y"] for bar in spec["data"]["values"]] == [20] * 10
    assert spec["title"]["subtitle"] == ["Far from the rest and not shown: 1"]


def test_records_with_dates_get_no_chart():
    rows = [[f"A{n}", f"2026-01-{n % 28 + 1:02}", n] for n in range(50)]
    assert choose_chart(Table(["order_id", "day", "amount"], rows), "", "en") is None


def test_what_is_left_out_is_said():
    table = Table(["x", "y"], [[n, n % 97] for n in range(3 * MOST_POINTS)])
    for chart_type, most in (("bar", MOST_BARS), ("scatter", MOST_POINTS + 2)):
        spec = build_chart(table, chart_type, "x", "y")["spec"]
        assert len(spec["data"]["values"]) <= most
        assert "15,000" in spec["title"]["subtitle"][0]


@pytest.mark.parametrize("chart_type", ["bar", "line", "share"])
def test_headers_and_cells_stay_text(chart_type):
    x, y, cell = "a.b[0]", 'it\'s "y" \\', "<b>'+1+'</b>"
    texts = drawn_texts(build_chart(Table([x, y], [[cell, 1], ["b", 2]]), chart_type, x, y))
    assert x in texts
    assert any(cell in each for each in texts)


def test_chinese_is_drawn_with_real_glyphs():
    """Without a font, every character would be the same box."""
    images = [render_chart(build_chart(MONTHS, "bar", "month", "sales", title=title)) for title in ("销售", "利润")]
    assert images[0] != images[1]
    assert struct.unpack(">I", images[0][16:20])[0] > 1200


def test_a_spec_that_cannot_be_drawn_is_a_clear_error():
    with pytest.raises(StepError, match="could not be drawn"):
        render_chart({"spec": {"mark": "no such mark"}})
