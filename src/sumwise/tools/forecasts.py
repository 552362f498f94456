"""The columns that each built-in tool will give, so that a whole plan can be checked before any of it runs.

Each function takes a step's arguments, with every table replaced by its columns. It gives None where only the data
can tell. Names are exact, and so is which columns hold dates; the other kinds are not relied on.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from sumwise.tools.columns import Kinds, find_column, label, new_column

Arguments = Mapping[str, Any]
Forecast = Callable[[Arguments], Kinds | None]

OUTLIER_WORDS = ("lower_bound", "upper_bound")
CORRELATION_WORDS = ("column_a", "column_b", "correlation", "rows")
_PICK_A_VALUE = ("min", "max", "first", "last")


def aggregate_names(agg: Mapping[str, Any], by: Collection[str]) -> dict[str, tuple[str, str]]:
    """Each output column's name, with its input column and function."""
    return {
        f"{column}_{function}" if isinstance(functions, list) or column in by else column: (column, function)
        for column, functions in agg.items()
        for function in (functions if isinstance(functions, list) else [functions])
    }


def merge_endings(left: Iterable[str], right: Iterable[str]) -> tuple[str, str]:
    """For the columns that both tables have. They grow longer until they give no name that is taken."""
    ours, theirs, endings = set(left), set(right), ("_x", "_y")
    while any(name + ending in ours | theirs for name in ours & theirs for ending in endings):
        endings = (endings[0] + "x", endings[1] + "y")
    return endings


def key_list(key: str | list[str]) -> list[str]:
    return [key] if isinstance(key, str) else list(dict.fromkeys(key))


def unchanged(args: Arguments) -> Kinds:
    return dict(args["df_name"])


def aggregated(args: Arguments) -> Kinds:
    table, by = args["df_name"], args.get("by", [])
    named = aggregate_names(args["agg"], by)
    return _only(table, by) | {
        name: table[column] if function in _PICK_A_VALUE else "number" for name, (column, function) in named.items()
    }


def merged(args: Arguments) -> Kinds:
    left, right = args["left_df"], args["right_df"]
    pairs = zip(key_list(args["left_key"]), key_list(args["right_key"]), strict=False)
    doubled = (left.keys() & right.keys()) - {ours for ours, theirs in pairs if ours == theirs}
    return {
        name + ending * (name in doubled): kind
        for table, ending in zip((left, right), merge_endings(left, right), strict=True)
        for name, kind in table.items()
    }


def with_formula(args: Arguments) -> Kinds | None:
    from sumwise.tools.expressions import parse

    table: Kinds = args["df_name"]
    if any(table[find_column(name, "", table).column] == "date" for name in parse(args["formula"]).columns):
        return None
    name = next((column for column in table if column.casefold() == args["name"].casefold()), args["name"])
    return table | {name: "number"}


def with_bounds(args: Arguments) -> Kinds:
    return _plus(args["df_name"], *OUTLIER_WORDS)


def described(args: Arguments) -> Kinds:
    """All that it may have: which columns hold numbers is not known for certain."""
    return _plus(dict.fromkeys(args["df_name"], "number"), "statistic")


def correlated(args: Arguments) -> Kinds:
    return {label(word, args["df_name"]): "number" for word in CORRELATION_WORDS}


def reconciled(args: Arguments) -> Kinds:
    return _plus(_only(args["left_df"], key_list(args["left_key"])), "status", "left", "right", "difference")


def changed(args: Arguments) -> Kinds:
    kept = _only(args["df_name"], args["by"] or [])
    kept[args["value"]] = "number"
    return _plus(kept, "period", "previous", "change", "change_rate")


def explained(args: Arguments) -> Kinds:
    return _plus(_only(args["df_name"], args["by"]), "before", "after", "change", "share_of_change")


def _only(table: Kinds, names: Iterable[str]) -> Kinds:
    return {name: table[name] for name in names}


def _plus(table: Kinds, *words: str) -> Kinds:
    columns = dict(table)
    for word in words:
        columns[new_column(word, columns)] = "number"
    return columns
