"""Writes the Vega-Lite spec of each type of chart, in one theme.

The data's fields are always `x`, `y`, `group` and `row` (the point's row in the table, where it is one row).
A user's header or cell is therefore only ever a title or a value, never a field path or part of an expression.
"""

import copy
import math
import re
from dataclasses import dataclass
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from sumwise.messages import Language, text
from sumwise.schema import NumberStyle

Spec = dict[str, Any]

WIDTH, HEIGHT = 620, 320
MOST_SOLID_LINES = 5
FONT_FAMILY = "Sumwise Sans"
COLOURS = ["#2f6fde", "#e8871e", "#1b9e77", "#d1495b", "#7b5cc4", "#3aa6c9"]
COLOURS += ["#8c6d46", "#d873b0", "#7f9c2c", "#5c6b7f", "#c9a800", "#17406f"]
DASHES = [[1, 0], [8, 4], [2, 3], [10, 3, 2, 3], [4, 4], [14, 5], [8, 3, 2, 3, 2, 3]]
_INK, _SOFT_INK, _RULE, _NEGATIVE = "#1f2937", "#4b5563", "#e5e7eb", "#d1495b"
_LABELS = {"labelColor": _SOFT_INK, "titleColor": _SOFT_INK, "labelFontSize": 12, "titleFontSize": 12}
THEME: Spec = {
    "font": f"{FONT_FAMILY}, PingFang SC, Microsoft YaHei, Noto Sans CJK SC, sans-serif",
    "background": "#ffffff",
    "padding": 16,
    "view": {"stroke": None},
    "mark": {"color": COLOURS[0]},
    "text": {"color": _INK, "fontSize": 11},
    "range": {"category": COLOURS},
    "title": {
        "anchor": "start",
        "color": _INK,
        "fontSize": 16,
        "fontWeight": "normal",
        "limit": WIDTH + 80,
        "offset": 18,
        "subtitleColor": _SOFT_INK,
    },
    "axis": {
        **_LABELS,
        "titleFontWeight": "normal",
        "titlePadding": 10,
        "labelPadding": 6,
        "gridColor": _RULE,
        "domainColor": "#9ca3af",
        "ticks": False,
    },
    "axisQuantitative": {"domain": False, "tickCount": 6},
    "legend": {**_LABELS, "titleFontWeight": "normal", "labelLimit": 220},
}

_MOMENT = re.compile(r"(\d{4}-\d\d)(-\d\d)?(?:[T ](\d\d:\d\d(?::\d\d)?).*)?")


class Point(NamedTuple):
    x: Any
    y: float
    group: Any
    row: int | None


@dataclass(frozen=True)
class Drawing:
    points: list[Point]
    highest: Point
    lowest: Point
    x: str
    y: str
    hue: str | None
    title: str
    notes: list[str]
    x_style: NumberStyle
    y_style: NumberStyle
    x_is_time: bool
    language: Language


def spec(chart_type: str, drawing: Drawing) -> Spec:
    body = {"bar": _bar, "line": _line, "scatter": _scatter, "histogram": _histogram, "share": _share}[chart_type]
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v6.json",
        "title": {"text": drawing.title, **({"subtitle": drawing.notes} if drawing.notes else {})},
        "width": WIDTH,
        "height": HEIGHT,
        "config": copy.deepcopy(THEME),
        **body(drawing),
    }


def _bar(drawing: Drawing) -> Spec:
    data = _data(drawing)
    names = list(dict.fromkeys(datum["label"] for datum in data))
    sideways = not drawing.x_is_time and max(map(_text_width, names)) > WIDTH / len(names) - 8
    along, across = ("y", "x") if sideways else ("x", "y")
    encoding: Spec = {
        along: {"field": "label", "type": "nominal", "sort": None, "title": drawing.x, "axis": {"labelAngle": 0}},
        across: _quantity("y", drawing.y, drawing.y_style, drawing),
        "tooltip": _tooltip(drawing),
    }
    if drawing.x_is_time:  # the reader can tell the periods between two labels
        encoding[along]["axis"] |= {"labelOverlap": True, "labelSeparation": 10}
    encoding[along]["scale"] = {"paddingInner": 0.3, "paddingOuter": 0.2 + max(0, 4 - len(names)) * 0.25}
    low, high = min(0, *(datum["y"] for datum in data)), max(0, *(datum["y"] for datum in data))
    room = (high - low) * (0.1 if sideways else 0.06)  # for the figure at a bar's end
    encoding[across]["scale"] = {"domain": [low and low - room, high and high + room], "nice": False}
    bars: Spec = {"mark": {"type": "bar"}}
    if drawing.hue:
        encoding[f"{along}Offset"] = {"field": "group", "type": "nominal", "sort": None}
        bars["encoding"] = _colour(drawing)
    else:
        bars["encoding"] = {"color": {"condition": {"test": "datum.y < 0", "value": _NEGATIVE}, "value": COLOURS[0]}}
    layers = [bars]
    slots = len(names) * len({datum["group"] for datum in data})
    if slots <= 40 if sideways else max(_text_width(datum["figure"]) for datum in data) < 0.9 * WIDTH / slots:
        for test, sign in (("datum.y >= 0", 1), ("datum.y < 0", -1)):
            place = {"align": "left" if sign > 0 else "right", "dx": 4 * sign} if sideways else {"dy": -8 * sign}
            layers.append(
                {
                    "transform": [{"filter": test}],
                    "mark": {"type": "text", **place},
                    "encoding": {"text": {"field": "figure"}},
                }
            )
    height = max(140, min(900, 24 * len(names), 24 * slots) if not drawing.hue else min(900, 16 * slots))
    return {"data": {"values": data}, "encoding": encoding, "layer": layers, "height": height if sideways else HEIGHT}


def _line(drawing: Drawing) -> Spec:
    data = _data(drawing)
    moments = [_MOMENT.fullmatch(str(point.x)) for point in drawing.points]
    distinct = len({point.x for point in drawing.points})
    x: Spec = {"field": "label", "type": "ordinal", "title": drawing.x, "axis": {"labelAngle": 0, "grid": False}}
    if drawing.x_is_time and all(moments):
        for datum, moment in zip(data, filter(None, moments), strict=True):
            datum["at"] = f"{moment[1]}{moment[2] or '-01'}T{moment[3] or '00:00'}Z"
        x |= {"field": "at", "type": "temporal", "scale": {"type": "utc", "padding": 40}}
        x["axis"] |= {"format": _time_format(drawing), "labelOverlap": True, "labelSeparation": 10, "tickCount": 8}
        if distinct <= 36:
            x["axis"]["values"] = [{"expr": f"toDate('{at}')"} for at in sorted({datum["at"] for datum in data})]
    elif all(isinstance(point.x, int | float) for point in drawing.points) and (distinct > 24 or not drawing.x_is_time):
        x |= {"field": "x", "type": "quantitative", "scale": {"zero": False, "padding": 40, "nice": False}}
        x["axis"]["format"] = "~f"
    else:
        in_time = sorted({datum["label"] for datum in data}, key=_natural_order)
        x["sort"] = in_time if drawing.x_is_time else None
        x["axis"] |= {"labelOverlap": True, "labelSeparation": 10}
    groups = list(dict.fromkeys(datum["group"] for datum in data))
    strokes = _colour(drawing)
    if len(groups) > MOST_SOLID_LINES:
        dashes = [DASHES[index % len(DASHES)] for index in range(len(groups))]
        strokes["strokeDash"] = {**strokes["color"], "scale": {"domain": groups, "range": dashes}}
        strokes["color"] |= {"scale": {"domain": groups}}
        for channel in strokes.values():
            channel["legend"] = {"symbolType": "stroke", "symbolSize": 700}
    dots = {"type": "circle", "size": 36, "opacity": 1 if distinct <= 40 and len(groups) <= MOST_SOLID_LINES else 0}
    layers = [
        {"mark": {"type": "line", "strokeWidth": 2}, "encoding": strokes},
        {"mark": dots, "encoding": {"tooltip": _tooltip(drawing), **({} if len(strokes) > 1 else _colour(drawing))}},
    ]
    places = sorted({datum["x"] for datum in data}, key=_natural_order) if drawing.x_is_time else []
    places = places or list(dict.fromkeys(datum["x"] for datum in data))
    for point, key, lift in ((drawing.highest, "highest", -16), (drawing.lowest, "lowest", 17)):
        datum = data[drawing.points.index(point)]
        where = " ".join(filter(None, (datum["group"], datum["label"])))
        caption = text(f"report.chart_{key}", drawing.language, where=where, figure=datum["figure"])
        position = places.index(datum["x"]) / max(1, len(places) - 1)
        align, shift = ("left", -24) if position < 0.2 else ("right", 24) if position > 0.8 else ("center", 0)
        marked = {"data": {"values": [{**datum, "caption": caption}]}}
        ring = {"type": "point", "size": 170, "strokeWidth": 2, "opacity": 1, "color": _NEGATIVE}
        note = {"type": "text", "align": align, "dx": shift, "dy": lift, "fontSize": 12, "limit": WIDTH // 2}
        layers += [{**marked, "mark": ring}, {**marked, "mark": note, "encoding": {"text": {"field": "caption"}}}]
    y = {**_quantity("y", drawing.y, drawing.y_style, drawing), "scale": {"zero": False, "padding": 30}}
    return {"data": {"values": data}, "encoding": {"x": x, "y": y}, "layer": layers}


def _scatter(drawing: Drawing) -> Spec:
    scale = {"scale": {"zero": False, "padding": 10}}
    return {
        "data": {"values": _data(drawing)},
        "mark": {"type": "circle", "size": 50 if len(drawing.points) < 300 else 22, "opacity": 0.6},
        "encoding": {
            "x": {**_quantity("x", drawing.x, drawing.x_style, drawing), **scale},
            "y": {**_quantity("y", drawing.y, drawing.y_style, drawing), **scale},
            "tooltip": _tooltip(drawing),
            **_colour(drawing),
        },
    }


def _histogram(drawing: Drawing) -> Spec:
    data = [
        {"x": start, "end": end, "y": count, "label": f"{start:,.12g} – {end:,.12g}", "figure": f"{count:,}"}
        for (start, end), count, _, _ in drawing.points
    ]
    x = _quantity("x", drawing.x, drawing.x_style, drawing, max(abs(data[0]["x"]), abs(data[-1]["end"])))
    x["axis"] |= {"grid": False, "labelOverlap": True, "values": [datum["x"] for datum in data] + [data[-1]["end"]]}
    y = _quantity("y", drawing.y, drawing.y_style, drawing)
    y["axis"]["tickMinStep"] = 1
    return {
        "data": {"values": data},
        "mark": {"type": "bar", "binSpacing": 2},
        "encoding": {"x": {**x, "bin": "binned"}, "x2": {"field": "end"}, "y": y, "tooltip": _tooltip(drawing)},
    }


def _share(drawing: Drawing) -> Spec:
    whole = sum(point.y for point in drawing.points)
    data = _data(drawing)
    for order, datum in enumerate(data):
        share = datum["y"] / whole
        datum |= {"order": order, "caption": f"{share:.1%}" if share >= 0.03 else ""}
        datum["legend"] = f"{datum['label']}  {share:.1%}"
    colour = {"field": "legend", "type": "nominal", "sort": None, "title": drawing.x}
    return {
        "width": 400,
        "data": {"values": data},
        "encoding": {
            "theta": {"field": "y", "type": "quantitative", "stack": True},
            "order": {"field": "order", "type": "ordinal"},
            "tooltip": _tooltip(drawing),
        },
        "layer": [
            {
                "mark": {"type": "arc", "innerRadius": 72, "outerRadius": 128, "stroke": "#ffffff"},
                "encoding": {"color": colour},
            },
            {"mark": {"type": "text", "radius": 152, "fontSize": 12}, "encoding": {"text": {"field": "caption"}}},
        ],
    }


def _data(drawing: Drawing) -> list[Spec]:
    blank = text("report.chart_blank", drawing.language)
    length = {"%Y": 4, "%Y-%m": 7, "%Y-%m-%d": 10}.get(_time_format(drawing), 16) if drawing.x_is_time else None
    return [
        {
            "x": x,
            "y": y,
            "group": (blank if group is None else str(group)) if drawing.hue else None,
            "row": row,
            "label": blank if x is None else x[:length].replace("T", " ") if length and _is_moment(x) else str(x),
            "figure": _figure(y, drawing.y_style),
        }
        for x, y, group, row in drawing.points
    ]


def _is_moment(value: Any) -> bool:
    return isinstance(value, str) and _MOMENT.fullmatch(value) is not None


def _time_format(drawing: Drawing) -> str:
    """The coarsest format that loses nothing."""
    moments = [moment for point in drawing.points if (moment := _MOMENT.fullmatch(str(point.x)))]
    if any((moment[3] or "").strip("0:") for moment in moments):
        return "%Y-%m-%d %H:%M"
    if any(moment[2] not in (None, "-01") for moment in moments):
        return "%Y-%m-%d"
    return "%Y" if all(moment[2] and moment[1].endswith("-01") for moment in moments) else "%Y-%m"


def _figure(value: float, style: NumberStyle) -> str:
    if style.percent:
        return f"{value:.1%}"
    size = abs(value)
    size = math.floor(size + 0.5) if size >= 1000 else size  # format() would round a half to the even side
    digits = f"{size:,.0f}" if size >= 1000 else f"{size:.3g}" if size < 1 else f"{size:.2f}".removesuffix(".00")
    return f"{'-' if value < 0 else ''}{style.currency}{digits}"


def _quantity(field: str, title: str, style: NumberStyle, drawing: Drawing, largest: float | None = None) -> Spec:
    if largest is None:
        largest = max(abs(getattr(point, field)) for point in drawing.points)
    units = ((1e8, "亿"), (1e4, "万")) if drawing.language == "zh" else ((1e9, "B"), (1e6, "M"))
    axis: Spec = {"format": "~%" if style.percent else ",~r"}
    for size, unit in () if style.percent else units:
        if largest >= size * 3:
            axis = {"labelExpr": f"datum.value == 0 ? '0' : format(datum.value / {size:.0f}, ',~r') + '{unit}'"}
            break
    return {"field": field, "type": "quantitative", "title": title or None, "axis": axis}


def _colour(drawing: Drawing) -> Spec:
    return {"color": {"field": "group", "type": "nominal", "sort": None, "title": drawing.hue}} if drawing.hue else {}


def _tooltip(drawing: Drawing) -> list[Spec]:
    # Vega-Lite pastes a tooltip's title into an expression, so it keeps only what cannot end a string there.
    titles = {
        "label": drawing.x,
        "group": drawing.hue,
        "figure": drawing.y or text("report.chart_value", drawing.language),
    }
    return [{"field": field, "title": re.sub(r"[\\\"'\s]+", " ", title)} for field, title in titles.items() if title]


def _text_width(label: str) -> int:
    return sum(12 if east_asian_width(character) in "WF" else 7 for character in label)


def _natural_order(value: Any) -> list[Any]:
    if isinstance(value, int | float):
        return [value]
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", str(value)))]
