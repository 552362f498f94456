"""Tools that choose, order or complete a table's rows."""

from typing import Any, Literal

from sumwise.errors import InputError
from sumwise.tools import forecasts
from sumwise.tools.columns import new_column, require_kind
from sumwise.tools.outcomes import remarks
from sumwise.tools.parameters import Column, Condition, Formula, Frame, NumberColumn, Source
from sumwise.tools.registry import tool

_USUAL_THRESHOLDS = {"iqr": 1.5, "zscore": 3.0}
_LEAST_VALUES_TO_JUDGE = 4


@tool("pandas_filter", forecast=forecasts.unchanged)
def filter_rows(table: Source, condition: Condition) -> Frame:
    """Keep the rows that meet a condition, such as `amount > 5000 and region == 'East'`."""
    from sumwise.tools.evaluate import matching_rows

    kept: Frame = table[matching_rows(condition, table)]
    if kept.empty and not table.empty:
        remarks().warn("nothing_matches", condition=condition[:200])
    return kept


@tool("pandas_sort", forecast=forecasts.unchanged)
def sort_rows(table: Source, by: list[Column], ascending: bool | list[bool] = True) -> Frame:
    """Sort the rows.

    Blanks come last, and rows that tie keep their order.
    """
    if isinstance(ascending, list) and len(ascending) != len(by):
        raise InputError("tools.lengths_differ", first="by", second="ascending")
    return table.sort_values(by, ascending=ascending, kind="stable")


@tool("pandas_drop_duplicates", forecast=forecasts.unchanged)
def drop_duplicates(table: Source, subset: list[Column] | None = None) -> Frame:
    """Keep the first of the rows that are alike in the subset of columns, by default in all."""
    kept = table.drop_duplicates(subset or None)
    remarks().note("dropped_duplicates", count=len(table) - len(kept))
    return kept


@tool("pandas_fillna", forecast=forecasts.unchanged)
def fill_blanks(table: Source, value: bool | float | str | dict[Column, bool | float | str]) -> Frame:
    """Fill blank cells with one value, or with a value for each named column.

    One value fills only the columns of its own kind, so 0 never becomes a name or a date.
    """
    import pandas as pd

    from sumwise.tools.evaluate import as_date
    from sumwise.tools.series import kind_of

    blank = [name for name in table.columns if table[name].isna().any()]
    if not isinstance(value, dict):
        kind = kind_of(pd.Series([value]))
        if others := [name for name in blank if kind_of(table[name]) != kind and table[name].notna().any()]:
            remarks().note("not_filled", columns=others)
        value = {name: value for name in blank if name not in others}
    for name in (name for name in blank if name in value):
        column, filler = table[name], value[name]
        if kind_of(column) == "date" and isinstance(filler, str):
            table[name] = column.fillna(as_date(filler))
        elif column.isna().all():
            table[name] = filler
        else:
            require_kind(name, kind_of(column), kind_of(pd.Series([filler])))
            table[name] = (column.astype(float) if isinstance(filler, float) else column).fillna(filler)
    return table


@tool("add_column", forecast=forecasts.with_formula)
def add_column(table: Source, name: str, formula: Formula) -> Frame:
    """Add a column computed by a formula, such as `price * quantity`.

    A column of that name is replaced. One date minus another gives days, dividing by zero gives a blank, and
    `'large' if amount > 5000 else 'small'` chooses.
    """
    from sumwise.tools.evaluate import computed_column

    if not name.strip():
        raise InputError("tools.needs_name")
    name = next((column for column in table.columns if column.casefold() == name.casefold()), name)
    table[name] = computed_column(formula, table)
    remarks().shown_like[name] = ""
    return table


@tool("top_n", forecast=forecasts.unchanged)
def top_n(table: Source, by: Column, n: int = 10, largest: bool = True, per: list[Column] | None = None) -> Frame:
    """Keep the n rows with the largest (or smallest) values of a column, overall or per group.

    Rows that tie for the last place are all kept.
    """
    if n < 1:
        raise InputError("tools.must_be_positive", name="n")
    groups = [column for column in dict.fromkeys(per or []) if column != by]
    ordered = table.dropna(subset=[by]).sort_values(by, ascending=not largest, kind="stable")
    values: Any = ordered.groupby(groups, dropna=False)[by] if groups else ordered[by]
    kept: Frame = ordered[values.rank(method="min", ascending=not largest) <= min(n, len(table))]
    if (kept.groupby(groups, dropna=False).size().max() if groups and len(kept) else len(kept)) > n:
        remarks().note("ties_kept", n=n)
    return kept.sort_values(groups, kind="stable")


@tool("find_outliers", forecast=forecasts.with_bounds)
def find_outliers(
    table: Source,
    column: NumberColumn,
    by: list[Column] | None = None,
    method: Literal["iqr", "zscore"] = "iqr",
    threshold: float | None = None,
) -> Frame:
    """Keep the rows whose value is unusually high or low, overall or within its group.

    `iqr` takes values more than 1.5 interquartile ranges outside the quartiles; `zscore` takes those more than 3
    standard deviations from the mean. `threshold` replaces that number. The most extreme row comes first, and the
    columns `lower_bound` and `upper_bound` are added.
    """
    threshold = _USUAL_THRESHOLDS[method] if threshold is None else threshold
    if threshold <= 0:
        raise InputError("tools.must_be_positive", name="threshold")
    values = table[column].astype(float)
    keys = [table[name] for name in by] if by else [values.isna() & False]
    groups = values.groupby(keys, dropna=False)
    if method == "iqr":
        low, high = groups.transform("quantile", 0.25), groups.transform("quantile", 0.75)
        reach = threshold * (high - low)
    else:
        low = high = groups.transform("mean")
        reach = threshold * groups.transform("std")
    counts = groups.transform("count")
    judged = counts >= _LEAST_VALUES_TO_JUDGE
    # None of n values can lie more than (n - 1) / √n standard deviations from their mean.
    if method == "zscore" and (judged & ((counts - 1) / counts**0.5 <= threshold)).any():
        remarks().warn("too_few_for_zscore", threshold=threshold)
    if unjudged := int((~judged & values.notna()).sum()):
        remarks().warn("too_few_to_judge", count=unjudged, least=_LEAST_VALUES_TO_JUDGE)
    for word, bound in zip(forecasts.OUTLIER_WORDS, (low - reach, high + reach), strict=True):
        name = new_column(word, table.columns)
        table[name] = bound
        remarks().shown_like[name] = column
    excess = (values - high).clip(lower=low - values) - reach
    if (judged & (excess > 0) & (reach == 0)).any():
        remarks().warn("no_spread", column=column)
    found = table.loc[excess[judged & (excess > 0)].sort_values(ascending=False, kind="stable").index]
    remarks().note(f"outliers_{method}", count=len(found), rows=int(values.count()), column=column, threshold=threshold)
    return found
