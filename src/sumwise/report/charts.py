"""Chooses the chart that suits a result, and builds it as a Vega-Lite spec with its facts."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sumwise.errors import InputError
from sumwise.messages import Language, Message, text
from sumwise.plan import Answer, Table
from sumwise.report import chart_specs
from sumwise.report import chart_words as words
from sumwise.report.chart_figures import MOST_MISSING, companions, main_figure, plain_figures, style_of
from sumwise.report.chart_specs import Drawing, Point
from sumwise.report.sentences import capitalised
from sumwise.schema import NumberStyle

Chart = dict[str, Any]

CHART_TYPES = ("bar", "line", "scatter", "histogram", "share")
MOST_BARS = 30
MOST_GROUPS = 12
MOST_SLICES = 8
MOST_POINTS = 5000

_PERIOD_TEXT = re.compile(r"\d{4}(?:[-/]\d\d?(?:[-/]\d\d?)?(?:[T ].*)?|[- ]?[QWH]\d\d?|年.*)")


def add_chart(answer: Answer) -> None:
    """Give an answer the chart that suits it. A refusal becomes `chart_error`, and fails nothing else."""
    if answer.status != "answered":
        return
    try:
        chart = choose_chart(answer.table, answer.question, answer.language)
    except InputError as error:
        answer.chart_error = error.render(answer.language)
    else:
        answer.charts = [chart] if chart else []


def choose_chart(table: Table, question: str, language: Language) -> Chart | None:
    """The chart that the question names, or else the one that the table's shape suggests, or None.

    Raises InputError only when a chart that the question names cannot be drawn.
    """
    if words.says(words.NO_CHART, question):
        return None
    named = words.named_chart(question)
    roles = _Roles.of(table)
    chart_type = named or _suitable_type(table, roles, question)
    if chart_type is None:
        return None
    try:
        x, y, hue = _axes(table, roles, chart_type, question)
        measures = [name for name in roles.measures if name != x] if chart_type in ("bar", "line") else []
        beside = companions(table, measures, y) if y and measures and not hue else []
        plain = plain_figures(measures)
        omitted = [name for name in plain if name not in (y, *beside)] if y in plain else []
        return build_chart(table, chart_type, x, y, hue, language=language, beside=beside, omitted=omitted)
    except InputError:
        if named:
            raise
        return None


def build_chart(
    table: Table,
    chart_type: str,
    x: str,
    y: str | None = None,
    hue: str | None = None,
    title: str | None = None,
    language: Language = "en",
    *,
    beside: Sequence[str] = (),
    omitted: Sequence[str] = (),
) -> Chart:
    """A chart of the named columns. A histogram needs only `x`. Raises InputError for one that would mislead.

    The figures `beside` y take the place of a hue. Those `omitted` are named in the subtitle.
    """
    if chart_type not in CHART_TYPES:
        raise InputError("report.unknown_chart", name=chart_type, names=list(CHART_TYPES))
    if not table.rows:
        raise InputError("report.chart_no_rows")
    if chart_type == "histogram":
        y, hue = x, None
    elif not y:
        raise InputError("report.chart_needs_number")
    hue = hue if hue and hue != x and chart_type != "share" else None
    xs = _numbers(table, x) if chart_type == "scatter" else _cells(table, x)
    figures = {y: _numbers(table, y)} | {name: _cells(table, name) for name in beside}
    groups = _cells(table, hue) if hue else [None] * len(xs)
    points = [
        Point(place, values[row], name if beside else groups[row], row)
        for row, place in enumerate(xs)
        for name, values in figures.items()
        if values[row] is not None and (place is not None or chart_type in ("bar", "share"))
    ]
    if not points:
        raise InputError("report.chart_no_rows")
    notes = [Message("report.chart_first_rows", {"count": len(table.rows)})] if table.truncated else []
    notes += [Message("report.chart_omitted", {"columns": list(omitted)})] if omitted else []
    if chart_type == "histogram":
        points = _bins(_without_far_tails([point.y for point in points], notes))
    elif chart_type != "scatter":
        points = _added_up(points, notes)
    highest, lowest = max(points, key=lambda point: point.y), min(points, key=lambda point: point.y)
    if chart_type == "share" and (lowest.y < 0 or highest.y == 0):
        raise InputError("report.chart_negative_share", column=y)
    drawn = text("report.chart_figures", language, columns=list(figures))
    drawing = Drawing(
        points=_readable(points, chart_type, (highest, lowest), notes, language),
        highest=highest,
        lowest=lowest,
        x=x,
        y=text("report.chart_count", language) if chart_type == "histogram" else "" if beside else y,
        hue=text("report.chart_figure", language) if beside else hue,
        title=title or capitalised(text(f"report.title_{chart_type}", language, x=x, y=drawn), language),
        notes=[note.render(language) for note in notes],
        x_style=style_of(table, x),
        y_style=NumberStyle() if chart_type == "histogram" else _common_style(table, list(figures)),
        x_is_time=_is_time(table, x),
        language=language,
    )
    return {
        "chart_type": chart_type,
        "title": drawing.title,
        "x_axis": x,
        "y_axis": drawing.y or y,
        "group_by": hue,
        "groups": list(dict.fromkeys(point.group for point in drawing.points)) if drawing.hue else [],
        "max_point": {"x": highest.x, "y": highest.y, "group": highest.group},
        "min_point": {"x": lowest.x, "y": lowest.y, "group": lowest.group},
        "spec": chart_specs.spec(chart_type, drawing),
        "image_base64": None,
        "file_path": None,
    }


def scatter_axes(first: str, second: str, question: str) -> tuple[str, str]:
    """x and y. To plot one figure against another is to put it on the y axis."""
    return (second, first) if words.says(words.AGAINST, question) else (first, second)


@dataclass(frozen=True)
class _Roles:
    times: list[str]
    labels: list[str]  # names before codes
    measures: list[str]

    @classmethod
    def of(cls, table: Table) -> "_Roles":
        times = [name for name in table.columns if _is_time(table, name)]
        others = [name for name in table.columns if name not in times]
        keys = [name for name in others if words.says(words.KEY_HEADER, name)]
        measures = [name for name in others if name not in keys and _is_numeric(_cells(table, name))]
        return cls(times, [name for name in others if name not in keys + measures] + keys, measures)


def _suitable_type(table: Table, roles: _Roles, question: str) -> str | None:
    if len(table.rows) < 2 or not roles.measures:
        return None
    times, labels = _varying(table, roles.times), _varying(table, roles.labels)
    is_listing = len(times) + len(labels) > 2 or not _identifies(table, times + labels)
    if times and labels and len(table.rows) > MOST_BARS and _identifies(table, labels[:1]):
        return None  # records, each with its date
    if len(table.rows) > MOST_BARS and not times and words.says(words.SPREAD, question):
        return "histogram"
    if not times and not labels:
        return None if len(table.rows) < 10 else "scatter" if len(roles.measures) > 1 else "histogram"
    if is_listing:
        return None
    if times and (not labels or _distinct(table, labels[0]) < len(table.rows)):
        moments = _cells(table, times[0])
        in_order = bool(labels) or len(times) > 1 or moments in (_sorted(moments), _sorted(moments)[::-1])
        return "line" if _distinct(table, times[0]) > 2 and in_order else "bar"
    if len(labels) == 1 and words.says(words.SHARE, question) and len(table.rows) <= MOST_SLICES:
        values = [value or 0 for value in _cells(table, _measure(table, roles, question))]
        # The top three shares are not a whole, and a ring would show them as one.
        if min(values) >= 0 and any(math.isclose(sum(values), whole, rel_tol=1e-3) for whole in (1, 100)):
            return "share"
    return "bar"


def _axes(table: Table, roles: _Roles, chart_type: str, question: str) -> tuple[str, str | None, str | None]:
    if not table.rows:
        raise InputError("report.chart_no_rows")
    if not roles.measures:
        raise InputError("report.chart_needs_number")
    times, labels = _varying(table, roles.times), _varying(table, roles.labels)
    y = _measure(table, roles, question)
    if chart_type == "histogram":
        return y, None, None
    if chart_type == "scatter":
        if len(roles.measures) < 2:
            raise InputError("report.chart_needs_two_numbers")
        few = [name for name in labels if _distinct(table, name) <= min(MOST_GROUPS, len(table.rows) // 2)]
        across, up = scatter_axes(roles.measures[0], roles.measures[1], question)
        return across, up, few[0] if few else None
    most_values_first = sorted(labels + times, key=lambda name: -_distinct(table, name))
    order = times + labels if chart_type == "line" else most_values_first
    order = order or roles.labels + roles.times or [name for name in roles.measures if name != y]
    if not order:
        raise InputError("report.chart_needs_label")
    needs_hue = len(order) > 1 and not _identifies(table, order[:1]) and _distinct(table, order[1]) < len(table.rows)
    return order[0], y, order[1] if needs_hue else None


def _measure(table: Table, roles: _Roles, question: str) -> str:
    return main_figure(table, roles.measures, question, bool(_varying(table, roles.times)))


def _cells(table: Table, column: str) -> list[Any]:
    if column not in table.columns:
        raise InputError("report.chart_no_column", column=column, columns=table.columns)
    index = table.columns.index(column)
    return [str(row[index]) if isinstance(row[index], list | dict) else row[index] for row in table.rows]


def _numbers(table: Table, column: str) -> list[Any]:
    cells = _cells(table, column)
    missing = cells.count(None) / len(cells)
    if missing < 1 and not _is_numeric(cells):
        raise InputError("report.chart_not_numeric", column=column)
    if missing > MOST_MISSING:
        raise InputError("report.chart_too_sparse", column=column, share=missing, limit=MOST_MISSING)
    return cells


def _is_numeric(cells: list[Any]) -> bool:
    types = {type(cell) for cell in cells if cell is not None}
    return bool(types) and types <= {int, float}


def _is_time(table: Table, column: str) -> bool:
    cells = [cell for cell in _cells(table, column) if cell is not None]
    if cells and all(isinstance(cell, str) and _PERIOD_TEXT.fullmatch(cell) for cell in cells):
        return True
    is_calendar_number = all(type(cell) is int and (0 <= cell <= 53 or 1000 <= cell <= 2999) for cell in cells)
    return bool(cells) and is_calendar_number and words.says(words.TIME_HEADER, column)


def _common_style(table: Table, columns: list[str]) -> NumberStyle:
    first, *others = (style_of(table, name) for name in columns)
    return first if all(other == first for other in others) else NumberStyle(percent=first.percent)


def _sorted(cells: list[Any]) -> list[Any]:
    return sorted(cells, key=lambda cell: (cell is None, cell))


def _distinct(table: Table, column: str) -> int:
    return len(set(_cells(table, column)))


def _varying(table: Table, columns: list[str]) -> list[str]:
    return [name for name in columns if _distinct(table, name) > 1]


def _identifies(table: Table, columns: list[str]) -> bool:
    return len(set(zip(*(_cells(table, name) for name in columns), strict=True))) == len(table.rows)


def _added_up(points: list[Point], notes: list[Message]) -> list[Point]:
    totals: dict[tuple[Any, Any], Point] = {}
    for point in points:
        earlier = totals.get((point.x, point.group))
        totals[point.x, point.group] = Point(point.x, earlier.y + point.y, point.group, None) if earlier else point
    if len(totals) < len(points):
        notes.append(Message("report.chart_added_up"))
    return list(totals.values())


def _without_far_tails(values: list[float], notes: list[Message]) -> list[float]:
    """A few values far from the rest would press all others into one bar."""
    ordered, tail = sorted(values), len(values) // 100
    low, high = ordered[tail], ordered[-1 - tail]
    kept = [value for value in values if 2 * low - high <= value <= 2 * high - low] if low < high else values
    if len(kept) < len(values):
        notes.append(Message("report.chart_far_values", {"count": len(values) - len(kept)}))
    return kept


def _bins(values: list[float]) -> list[Point]:
    """About twenty bins with round edges. A point's `x` is its bin's start and end."""
    low, high = min(values), max(values)
    rough = (high - low) / min(20, math.ceil(math.sqrt(len(values)))) or 1
    power = 10 ** math.floor(math.log10(rough))
    width = next(step * power for step in (1, 2, 5, 10) if step * power >= rough)
    if all(value == int(value) for value in values):
        width = max(width, 1)
    counts = Counter(math.floor(round(value / width, 9)) for value in values)
    return [
        Point([float(f"{edge * width:.12g}") for edge in (index, index + 1)], counts[index], None, None)
        for index in range(min(counts), max(counts) + 1)
    ]


def _readable(
    points: list[Point], chart_type: str, extremes: tuple[Point, Point], notes: list[Message], language: Language
) -> list[Point]:
    """As many of the points as can be read. A note says what was left out."""
    weights: Counter[Any] = Counter()
    for point in points:
        weights[point.group] += abs(point.y)  # type: ignore[assignment]
    if len(weights) > MOST_GROUPS:
        ranked = [point.group for point in extremes] + [group for group, _ in weights.most_common()]
        kept = set(list(dict.fromkeys(ranked))[:MOST_GROUPS])
        points = [point for point in points if point.group in kept]
        notes.append(Message("report.chart_some_groups", {"shown": MOST_GROUPS, "count": len(weights)}))
    labels = list(dict.fromkeys(point.x for point in points)) if chart_type == "bar" else []
    if len(labels) > MOST_BARS:
        first = set(labels[:MOST_BARS])
        notes.append(Message("report.chart_some_bars", {"shown": MOST_BARS, "count": len(labels)}))
        return [point for point in points if point.x in first]
    if chart_type == "share":
        points = sorted(points, key=lambda point: -point.y)
        if len(points) > MOST_SLICES:
            rest = points[MOST_SLICES - 1 :]
            label = text("report.chart_others", language, count=len(rest))
            return [*points[: MOST_SLICES - 1], Point(label, sum(point.y for point in rest), None, None)]
    if len(points) > MOST_POINTS:
        # Within each group, since one stride over rows that take turns by group would skip whole groups.
        stride, seen, sample = math.ceil(len(points) / MOST_POINTS), Counter[Any](), []
        for point in points:
            if seen[point.group] % stride == 0:
                sample.append(point)
            seen[point.group] += 1
        notes.append(Message("report.chart_sample", {"shown": len(sample), "count": len(points)}))
        return list(dict.fromkeys([*sample, *extremes]))
    return points
