"""Chooses which of a result's number columns a chart draws."""

from sumwise.plan import Table
from sumwise.report import chart_words as words
from sumwise.schema import NumberStyle

MOST_MISSING = 0.3
MOST_FIGURES = 6
_WIDEST_RATIO = 20  # beside a figure that is this many times larger, the other lies flat on the axis


def main_figure(table: Table, measures: list[str], question: str, over_time: bool) -> str:
    """The figure that the question is about. A query shows others beside it, such as the total behind a share."""
    for name in measures:
        is_percent, header = style_of(table, name).percent, _spoken(name)
        if words.says(words.SHARE, question) and (is_percent or words.says(words.SHARE, header)):
            return name
        if words.says(words.RUNNING_HEADER, header) and words.says(words.RUNNING_HEADER, question):
            return name
        is_rate = is_percent and words.says(words.CHANGE_HEADER, header)
        is_dense = len(_values(table, name)) >= (1 - MOST_MISSING) * len(table.rows)
        if over_time and is_rate and is_dense and words.says(words.CHANGE, question):
            return name
    if typical := [name for name in measures if words.says(words.TYPICAL_HEADER, name)]:
        return typical[0]
    candidates = measures if words.says(words.CHANGE, question) else plain_figures(measures) or measures
    if len(table.rows) > 2 and not over_time:
        for name in candidates:
            values = _values(table, name)
            if len(set(values)) > 1 and values in (sorted(values), sorted(values, reverse=True)):
                return name
    return candidates[0]


def companions(table: Table, measures: list[str], main: str) -> list[str]:
    """The other figures that can be read on the same axis."""
    plain = plain_figures(measures)
    if words.says(words.TYPICAL_HEADER, main):
        plain = [name for name in plain if words.says(words.TYPICAL_HEADER, name)]
    if main not in plain or len(plain) > MOST_FIGURES:
        return []
    return [name for name in plain if name != main and _share_an_axis(table, main, name)]


def plain_figures(measures: list[str]) -> list[str]:
    """Those that are not worked out from the others."""
    derived = f"{words.CHANGE_HEADER}|{words.RUNNING_HEADER}|{words.SHARE}"
    return [name for name in measures if not words.says(derived, _spoken(name))]


def style_of(table: Table, column: str) -> NumberStyle:
    return table.styles[table.columns.index(column)] if table.styles else NumberStyle()


def _share_an_axis(table: Table, first: str, second: str) -> bool:
    styles = [style_of(table, name) for name in (first, second)]
    if styles[0].percent != styles[1].percent or len({style.currency for style in styles} - {""}) > 1:
        return False
    small, large = sorted(max(map(abs, _values(table, name)), default=0) for name in (first, second))
    return large <= small * _WIDEST_RATIO


def _values(table: Table, column: str) -> list[float]:
    place = table.columns.index(column)
    return [row[place] for row in table.rows if row[place] is not None]


def _spoken(header: str) -> str:
    return header.replace("_", " ")
