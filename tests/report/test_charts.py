import struct
from xml.etree import ElementTree

import pytest

from sumwise.errors import InputError, StepError
from sumwise.plan import Answer, Table
from sumwise.report.charts import MOST_BARS, MOST_POINTS, add_chart, build_chart, choose_chart
from sumwise.report.images import render_chart
from sumwise.schema import NumberStyle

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


def test_a_histogram_may_end_at_zero():
    spec = build_chart(Table(["n"], [[-n] for n in range(41)]), "histogram", "n")["spec"]
    assert sum(bar["y"] for bar in spec["data"]["values"]) == 41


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


def by_month(columns, *figures, percent=""):
    rows = [[f"2026-0{month}", *cells] for month, cells in enumerate(zip(*figures, strict=True), 1)]
    styles = [NumberStyle(percent=name == percent) for name in ("month", *columns)]
    return Table(["month", *columns], rows, styles=styles)


@pytest.mark.parametrize("question", ["as a line chart", "as a bar chart"])
def test_figures_of_like_size_are_drawn_together_and_the_rest_are_named(question):
    chart = choose_chart(
        by_month(["sales", "cost", "units"], [500, 900, 200], [300, 50, 100], [1, 2, 3]), question, "en"
    )
    assert (chart["y_axis"], chart["groups"], chart["group_by"]) == ("sales", ["sales", "cost"], None)
    assert chart["max_point"] == {"x": "2026-02", "y": 900, "group": "sales"}
    assert chart["min_point"] == {"x": "2026-02", "y": 50, "group": "cost"}
    assert {"Sales, cost by month", "Not drawn: units", "cost"} <= set(drawn_texts(chart))


GROWTH = by_month(["sales", "change"], [4, 8, 6, 9], [None, 1.0, -0.25, 0.5], percent="change")
COMPARED = Table(["shop", "2026", "2025", "difference"], [["a", 5, 1, 4], ["b", 9, 7, 2], ["c", 2, 3, -1]])


@pytest.mark.parametrize(
    ("table", "question", "drawn"),
    [
        (
            by_month(["sales", "running total sales"], [5, 9, 2], [5, 14, 16]),
            "cumulative sales",
            ["running total sales"],
        ),
        (by_month(["总销售额", "累计销售额"], [5, 9, 2], [5, 14, 16]), "每月累计销售额", ["累计销售额"]),
        (by_month(["sales", "moving average"], [5, 9, 2], [None, 7, 5.5]), "", ["sales", "moving average"]),
        (GROWTH, "month on month", ["change"]),
        (GROWTH, "monthly sales", ["sales"]),
        (COMPARED, "compare 2026 with 2025", ["2026", "2025"]),
        (COMPARED, "growth by shop", ["difference"]),
        (
            Table(["shop", "n_count", "n_mean", "n_median"], [["a", 9, 2, 1], ["b", 7, 3, 3]]),
            "",
            ["n_mean", "n_median"],
        ),
    ],
)
def test_the_figure_that_was_asked_for_is_drawn(table, question, drawn):
    chart = choose_chart(table, question, "en")
    assert (chart["groups"] or [chart["y_axis"]]) == drawn


def test_a_figure_plotted_against_another_is_on_the_y_axis():
    chart = choose_chart(PAIRS, "scatter plot of height against weight", "en")
    assert (chart["x_axis"], chart["y_axis"]) == ("weight", "height")


def test_thinning_keeps_every_line():
    rows = [[n, team, 1] for n in range(MOST_POINTS) for team in "ab"]
    drawn = build_chart(Table(["x", "team", "y"], rows), "line", "x", "y", "team")["spec"]["data"]["values"]
    assert sum(point["group"] == "b" for point in drawn) == MOST_POINTS / 2
