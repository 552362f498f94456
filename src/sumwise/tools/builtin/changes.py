"""Tools that compare one period with another."""

import math
from typing import Any, Literal

from sumwise.errors import InputError
from sumwise.tools import forecasts
from sumwise.tools.columns import new_column
from sumwise.tools.outcomes import remarks
from sumwise.tools.parameters import IN_OTHER_UNITS, Column, Frame, Function, NumberColumn, Source
from sumwise.tools.registry import tool

Period = Literal["day", "week", "month", "quarter", "year"]
_PERIOD = "\0period"


@tool("period_change", forecast=forecasts.changed)
def period_change(
    table: Source,
    date: Column,
    value: Column,
    period: Period = "month",
    by: list[Column] | None = None,
    compare: Literal["previous", "year"] = "previous",
    function: Function = "sum",
) -> Frame:
    """Aggregate a column by period, and give its change from the previous period or from a year before.

    The result has the `by` columns, `period`, the value, `previous`, `change` and `change_rate` (0.1 is 10%). It
    goes by the calendar: after a period with no rows, the change is blank. `date` may also be a column of years, or
    of labels such as `2024-01` or `2024-Q1`, which is never split into finer periods.
    """
    from sumwise.tools import periods
    from sumwise.tools.series import FREQUENCIES, check_function, kind_of, period_labels

    check_function(table, value, function)
    groups = [column for column in dict.fromkeys(by or []) if column != value]
    table[_PERIOD] = periods.periods_of(table, date, FREQUENCIES[period])
    totals = table.dropna(subset=_PERIOD).groupby([*groups, _PERIOD], dropna=False)[value].agg(function).reset_index()
    if kind_of(totals[value]) != "number":
        check_function(totals, value, "sum")
    periods.remark_on_unfinished(table[date], table[_PERIOD], table[_PERIOD].max())
    wanted = totals[groups].assign(**{_PERIOD: periods.earlier(totals[_PERIOD], compare)})
    previous = wanted.merge(totals, "left", on=[*groups, _PERIOD])[value]
    change = totals[value] - previous
    totals[_PERIOD] = period_labels(totals[_PERIOD])
    totals = totals.rename(columns={_PERIOD: new_column("period", totals.columns)})
    shown_like = remarks().shown_like[value] = "" if function in IN_OTHER_UNITS else value
    _add_amounts(totals, {"previous": previous, "change": change}, shown_like)
    _add_rates(totals, {"change_rate": change.astype(float) / previous.astype(float).abs()})
    return totals


@tool("explain_change", forecast=forecasts.explained)
def explain_change(
    table: Source,
    date: Column,
    value: NumberColumn,
    by: list[Column],
    before: str | int | None = None,
    after: str | int | None = None,
    period: Period = "month",
) -> Frame:
    """Show which groups explain the change in a column's total between two periods, by default the last two.

    A period is written `2024`, `2024-Q1`, `2024-01`, `2024-W05` or `2024-01-31`. The result has the `by` columns,
    `before`, `after`, `change` and `share_of_change`. The shares add up to 1, and the group that pushed hardest in
    the direction of the total comes first.
    """
    from sumwise.tools import periods
    from sumwise.tools.series import FREQUENCIES, period_label

    groups = list(dict.fromkeys(by))
    if not groups:
        raise InputError("tools.needs_groups")
    held, first, second = periods.two_periods(table, date, FREQUENCIES[period], before, after)
    periods.remark_on_unfinished(table[date], held, max(first, second), doubt=True)
    rows = table[held.isin([first, second])]
    amounts = rows[groups].assign(
        **{f"\0{each}": rows[value].where(held[rows.index] == each, 0) for each in (first, second)}
    )
    totals = amounts.groupby(groups, dropna=False).sum().reset_index()
    old, new = totals[f"\0{first}"], totals[f"\0{second}"]
    whole = 0.0 if math.isclose(old.sum(), new.sum(), rel_tol=1e-12) else float(new.sum() - old.sum())
    remarks().note(
        "change_explained",
        column=value,
        before=period_label(first),
        after=period_label(second),
        old=round(float(old.sum()), 6),
        new=round(float(new.sum()), 6),
    )
    result = totals[groups]
    _add_amounts(result, {"before": old, "after": new, "change": new - old}, value)
    _add_rates(result, {"share_of_change": (new - old).astype(float) / (whole or math.nan)})
    return result.loc[(new - old).sort_values(ascending=whole < 0, kind="stable").index]


def _add_amounts(table: Frame, columns: dict[str, Any], shown_like: str) -> None:
    for word, values in columns.items():
        name = new_column(word, table.columns)
        table[name] = values
        remarks().shown_like[name] = shown_like


def _add_rates(table: Frame, columns: dict[str, Any]) -> None:
    for word, values in columns.items():
        name = new_column(word, table.columns)
        table[name] = values.where(values.abs() < math.inf)
        remarks().percentages.append(name)
