"""Tools that sum a table up."""

from itertools import combinations
from typing import Any, Literal

from sumwise.errors import InputError, LimitError
from sumwise.tools import forecasts
from sumwise.tools.columns import label, new_column
from sumwise.tools.outcomes import remarks
from sumwise.tools.parameters import IN_OTHER_UNITS, Aggregations, Column, Frame, Function, NumberColumn, Source
from sumwise.tools.registry import tool

MOST_PIVOT_COLUMNS = 500
_LEAST_PAIRS = 3


@tool("pandas_groupby", forecast=forecasts.aggregated)
def group_rows(table: Source, by: list[Column], agg: Aggregations) -> Frame:
    """Group the rows and aggregate columns, as in {"amount": "sum"}. An aggregated column keeps its name.

    With a list of functions, or for a column that is also in `by`, the names are `amount_sum`, `amount_mean` and so
    on. Rows with a blank in `by` form a group of their own, so the groups add up to the whole.
    """
    by = list(dict.fromkeys(by))
    if not by:
        return aggregate(table, agg)
    groups: Frame = table.groupby(by, dropna=False).agg(**_named(table, agg, by))
    return groups.reset_index()


@tool("pandas_agg", forecast=forecasts.aggregated)
def aggregate(table: Source, agg: Aggregations) -> Frame:
    """Aggregate whole columns into one row, as in {"amount": "sum"}."""
    import pandas as pd

    def whole(values: Any, function: str) -> Any:
        if function in ("first", "last"):
            return next(iter(values.dropna().iloc[:: 1 if function == "first" else -1]), None)
        return len(values) if function == "size" else values.agg(function)

    named = _named(table, agg, [])
    return pd.DataFrame([{name: whole(table[column], function) for name, (column, function) in named.items()}])


@tool("pandas_describe", forecast=forecasts.described)
def describe(table: Source) -> Frame:
    """Give the count, mean, standard deviation, minimum, quartiles and maximum of each number column.

    For a table with no numbers, it gives each column's count, distinct values and most frequent value.
    """
    numbers = table.select_dtypes("number")
    summary = table.astype("str").describe() if numbers.columns.empty else numbers.astype(float).describe()
    remarks().shown_like.update(dict.fromkeys(summary.columns, ""))
    return summary.rename_axis(new_column("statistic", table.columns)).reset_index()


@tool("pivot")
def pivot(table: Source, rows: list[Column], columns: Column, values: Column, function: Function = "sum") -> Frame:
    """Make a pivot table: a row for each value of `rows`, and a column for each value of `columns`.

    A combination that has no rows is blank.
    """
    from sumwise.tools.series import check_function

    rows = list(dict.fromkeys(rows))
    if not rows or columns in rows:
        raise InputError("tools.pivot_needs_two")
    check_function(table, values, function)
    if (count := table[columns].nunique()) > MOST_PIVOT_COLUMNS:
        raise LimitError("tools.pivot_too_wide", column=columns, count=count, limit=MOST_PIVOT_COLUMNS)
    wide = table.groupby([*rows, columns], dropna=False)[values].agg(function).unstack(columns)
    wide.columns = wide.columns.astype("str").fillna(label("blank", table.columns))
    remarks().shown_like.update(dict.fromkeys(wide.columns, "" if function in IN_OTHER_UNITS else values))
    return wide.reset_index(allow_duplicates=True)


@tool("correlation", forecast=forecasts.correlated)
def correlation(
    table: Source, columns: list[NumberColumn] | None = None, method: Literal["pearson", "spearman"] = "pearson"
) -> Frame:
    """Give the correlation of each pair of number columns, the strongest first.

    The result has `column_a`, `column_b`, `correlation` and `rows`, the number of rows that have both. A pair with
    fewer than three such rows, or a column that never varies, gets a blank.
    """
    import pandas as pd

    numbers = (table[list(dict.fromkeys(columns))] if columns else table.select_dtypes("number")).astype(float)
    if len(numbers.columns) < 2:
        raise InputError("tools.needs_two_numbers")
    matrix = numbers.corr(method, min_periods=_LEAST_PAIRS)
    present = numbers.notna().astype(float)
    shared = present.T @ present
    pairs = [(a, b, matrix.at[a, b], shared.at[a, b]) for a, b in combinations(numbers.columns, 2)]
    names = [label(word, table.columns) for word in forecasts.CORRELATION_WORDS]
    found = pd.DataFrame(pairs, columns=names).astype({names[3]: int})
    return found.sort_values(names[2], key=abs, ascending=False, kind="stable")


def _named(table: Frame, agg: Aggregations, by: list[str]) -> dict[str, Any]:
    from sumwise.tools.series import check_function

    named = forecasts.aggregate_names(agg, by)
    for name, (column, function) in named.items():
        check_function(table, column, function)
        remarks().shown_like[name] = "" if function in IN_OTHER_UNITS else column
    if not named:
        raise InputError("tools.nothing_to_aggregate")
    return named
