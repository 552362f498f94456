"""Tools that put two tables side by side."""

from typing import Any, Literal

from sumwise.errors import InputError
from sumwise.tools import forecasts
from sumwise.tools.columns import kind_name, label, new_column
from sumwise.tools.outcomes import remarks
from sumwise.tools.parameters import Column, Frame, Left, NumberColumn, Right, RightColumn, RightNumberColumn
from sumwise.tools.registry import tool

_BLANK_KEY = "\0blank"


@tool("pandas_merge", forecast=forecasts.merged)
def merge(
    left: Left,
    right: Right,
    left_key: Column | list[Column],
    right_key: RightColumn | list[RightColumn],
    how: Literal["inner", "left", "right", "outer"] = "inner",
) -> Frame:
    """Join two tables where their keys are equal.

    Other columns that both have get the endings `_x` and `_y`. A blank key matches nothing, and the number 7 matches
    the text `7`. Rows that found no partner are counted in a note, and keys that repeat on both sides give a warning.
    """
    left_keys, right_keys = _comparable_keys(left, right, left_key, right_key)
    ours, theirs = _key_index(left, left_keys), _key_index(right, right_keys)
    left_blank, right_blank = left[left_keys].isna().any(axis=1), right[right_keys].isna().any(axis=1)
    matched = ours.isin(theirs) & ~left_blank
    if not matched.any() and not left.empty:
        remarks().warn("no_keys_match", left=left_keys, right=right_keys)
    elif unmatched := int((~matched).sum()):
        remarks().note("unmatched_kept" if how in ("left", "outer") else "unmatched_dropped", count=unmatched)
    if (matched & ours.duplicated() & ours.isin(theirs[theirs.duplicated()])).any():
        remarks().warn("many_to_many", left=left_keys, right=right_keys)
    # pandas matches a blank with a blank. One more key, which differs between the sides, keeps them apart.
    left[_BLANK_KEY], right[_BLANK_KEY] = left_blank * 1, right_blank * 2
    shared, endings = set(left.columns) & set(right.columns), forecasts.merge_endings(left.columns, right.columns)
    remarks().shown_like.update({name + ending: name for name in shared for ending in endings})
    joined = left.merge(
        right, how, left_on=[*left_keys, _BLANK_KEY], right_on=[*right_keys, _BLANK_KEY], suffixes=endings
    )
    return joined.drop(columns=_BLANK_KEY)


@tool("reconcile", forecast=forecasts.reconciled)
def reconcile(
    left: Left,
    right: Right,
    left_key: Column | list[Column],
    right_key: RightColumn | list[RightColumn],
    left_value: NumberColumn | None = None,
    right_value: RightNumberColumn | None = None,
    tolerance: float = 0.005,
) -> Frame:
    """Compare two lists by key, and give the keys that only one has or whose amounts differ.

    `status` is `only_left`, `only_right`, `different`, or `repeated` for a key that one list has more often. `left`
    and `right` hold each key's total amount, or without value columns its number of rows; `difference` is left minus
    right. Spaces around a key do not count.
    """
    import pandas as pd

    if (left_value is None) != (right_value is None):
        raise InputError("tools.both_or_neither", first="left_value", second="right_value")
    left_keys, right_keys = _comparable_keys(left, right, left_key, right_key)
    sides = [_totals(left, left_keys, left_value, left_keys), _totals(right, right_keys, right_value, left_keys)]
    both = sides[0].merge(sides[1], "outer", on=left_keys)
    ours, theirs = both["\0amount_x"], both["\0amount_y"]
    difference = ours.fillna(0) - theirs.fillna(0)
    status = pd.Series("", index=both.index).case_when(
        [
            (both["\0rows_y"].isna(), "only_left"),
            (both["\0rows_x"].isna(), "only_right"),
            ((difference.abs() > tolerance) & (left_value is not None), "different"),
            (both["\0rows_x"] != both["\0rows_y"], "repeated"),
        ]
    )
    counts = {word: int((status == word).sum()) for word in ("only_left", "only_right", "different", "repeated")}
    remarks().note("reconciled", agree=int((status == "").sum()), **counts)
    result = both[left_keys]
    labels = status.map({word: label(word, left_keys) for word in counts})
    for word, values in {"status": labels, "left": ours, "right": theirs, "difference": difference}.items():
        name = new_column(word, result.columns)
        result[name] = values
        remarks().shown_like[name] = left_value or ""
    return result[status != ""]


def _totals(table: Frame, keys: list[str], value: str | None, key_names: list[str]) -> Frame:
    from sumwise.tools.series import kind_of

    tidy = [table[key].astype("str").str.strip() if kind_of(table[key]) == "text" else table[key] for key in keys]
    groups = table.groupby([key.rename(name) for key, name in zip(tidy, key_names, strict=True)], dropna=False)
    totals = groups.size().to_frame("\0rows")
    totals["\0amount"] = groups[value].sum().astype(float) if value else totals["\0rows"].astype("Int64")
    return totals.reset_index()


def _comparable_keys(
    left: Frame, right: Frame, left_key: str | list[str], right_key: str | list[str]
) -> tuple[list[str], list[str]]:
    """Both sides' keys as lists. Where one file holds a code as a number and the other as text, both become text."""
    from sumwise.tools.series import kind_of

    left_keys, right_keys = forecasts.key_list(left_key), forecasts.key_list(right_key)
    if not left_keys or len(left_keys) != len(right_keys):
        raise InputError("tools.lengths_differ", first="left_key", second="right_key")
    for ours, theirs in zip(left_keys, right_keys, strict=True):
        first, second = kind_of(left[ours]), kind_of(right[theirs])
        if {first, second} == {"number", "text"}:
            table, key = (left, ours) if first == "number" else (right, theirs)
            table[key] = table[key].astype("str").str.removesuffix(".0")
            remarks().note("keys_as_text", column=key)
        elif first != second:
            raise InputError(
                "tools.kinds_differ", text=f"{ours}, {theirs}", first=kind_name(first), second=kind_name(second)
            )
    return left_keys, right_keys


def _key_index(table: Frame, keys: list[str]) -> Any:
    return table[keys].set_index(keys).index
