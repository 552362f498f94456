"""Gives a tool's result the headings that a reader wants. Steps keep the tools' own, which later steps name."""

from dataclasses import replace

from sumwise.messages import Language, text
from sumwise.plan import Step, Table
from sumwise.tools.words import CHINESE_LABELS

# The last columns of each tool's result. One that is also an argument is headed by that argument's value.
_ADDED = {
    "correlation": ("figure", "other_figure", "correlation", "rows"),
    "explain_change": ("before", "after", "change", "share_of_change"),
    "find_outliers": ("usual_from", "usual_to"),
    "reconcile": ("status", "left_df", "right_df", "difference"),
}
_STATISTICS = {"count": "count", "mean": "mean", "std": "deviation", "min": "least", "max": "most"}
_STATISTICS |= {"25%": "lower_quartile", "50%": "median", "75%": "upper_quartile"}
_STATUSES = ("only_left", "only_right", "different", "repeated")


def for_readers(table: Table, step: Step, language: Language) -> Table:
    def say(word: str) -> str:
        given = step.args.get(word)
        return str(given) if given else text(f"analysis.heading_{word}", language, **step.args)

    if step.tool == "pandas_describe":
        named = _with_cells(table, 0, {cell: say(word) for cell, word in _STATISTICS.items()})
        return _headed(named, [say("statistic"), *table.columns[1:]])
    if step.tool == "reconcile":
        statuses = {cell: say(word) for word in _STATUSES for cell in (word, CHINESE_LABELS[word])}
        table = _with_cells(table, len(table.columns) - len(_ADDED[step.tool]), statuses)
    added = _ADDED.get(step.tool, ())
    return _headed(table, [*table.columns[: len(table.columns) - len(added)], *map(say, added)])


def _headed(table: Table, headings: list[str]) -> Table:
    is_clear = len({heading.casefold() for heading in headings}) == len(headings)
    return replace(table, columns=headings) if is_clear else table


def _with_cells(table: Table, place: int, names: dict[str, str]) -> Table:
    rows = [[*row[:place], names.get(row[place], row[place]), *row[place + 1 :]] for row in table.rows]
    return replace(table, rows=rows)
