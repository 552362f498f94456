"""A dialect: the templates of the functions that an engine may be sent, which are also its allow-list.

A template's key is the function's name in DuckDB, followed by /N where it depends on the number of arguments.
It holds {0}, {1} or {all} for arguments and, in aggregates, {distinct}, {order} and {over}. It must be safe to
put beside any operator. Keys that are no DuckDB function are the steps from which the writer builds others.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module

from sqlglot import exp

from sumwise.engines.catalog import RemoteTable
from sumwise.engines.dialects.idioms import FUNCTION_NAMES
from sumwise.errors import QueryError

MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
TRUNCATIONS = ("year", "quarter", "month", "week", "day", "hour", "minute", "second")

_BUILT_BY_THE_WRITER = frozenset(
    {"strftime", "concat", "current_date", "current_timestamp", "cast(decimal)", "date_add"}
)
_STANDARD = {
    **{name: f"{name.upper()}({{distinct}}{{0}})" for name in ("count", "sum", "min", "max")},
    **{name: f"{name.upper()}()" for name in ("row_number", "rank", "dense_rank", "percent_rank", "cume_dist")},
    **{
        name: f"{name.upper()}({{all}})"
        for name in ("lag", "lead", "ntile", "first_value", "last_value", "nth_value", "coalesce", "nullif", "abs")
    },
    "count/0": "COUNT(*)",
    "count_if": "SUM(CASE WHEN {0} THEN 1 WHEN NOT {0} THEN 0 END)",
    "any_value": "MIN({0})",
    "approx_count_distinct": "COUNT(DISTINCT {0})",
    "if": "CASE WHEN {0} THEN {1} ELSE {2} END",
    "sign": "SIGN({0})",
    "whole_mod": "({0} % NULLIF({1}, 0))",
    "length": "LENGTH({0})",
    "replace": "REPLACE({0}, {1}, {2})",
    "substring": "SUBSTR({all})",
    "trim": "TRIM({all})",
    "ltrim": "LTRIM({all})",
    "rtrim": "RTRIM({all})",
    "in_byte_order": "{0}",
    "boolean_number": "CASE WHEN {0} THEN 1 WHEN NOT {0} THEN 0 END",
    "boolean_text": "CASE WHEN {0} THEN 'true' WHEN NOT {0} THEN 'false' END",
    "cast(boolean)": "({0} <> 0)",
    "row_id": "(ROW_NUMBER() OVER () - 1)",
    "joined_table": "{0}",
    "row_key": "({all})",
}


@dataclass(frozen=True)
class Dialect:
    name: str  # sqlglot's
    title: str
    own_templates: dict[str, str]
    source: Callable[[RemoteTable, float | None], str]  # what follows FROM, given the share of rows to sample
    rewrites: tuple[Callable[[exp.Query], None], ...] = ()  # of forms that the engine runs rightly but far too slowly
    absent_syntax: tuple[type[exp.Expr], ...] = ()
    date_codes: dict[str, str] = field(default_factory=dict)  # its own for strptime's, where they differ

    @cached_property
    def templates(self) -> dict[str, str]:
        basic = _STANDARD | self.own_templates
        return _derived(basic, "".join(self.date_codes.get(code, f"%{code}") for code in "Ymd")) | basic

    @cached_property
    def functions(self) -> frozenset[str]:
        return _BUILT_BY_THE_WRITER | FUNCTION_NAMES | {key.partition("/")[0] for key in self.templates}

    def lacks(self, what: str) -> QueryError:
        return QueryError("engines.not_on_engine", what=what[:80], engine=self.title)


def dialect_named(name: str) -> Dialect:
    dialect: Dialect = import_module(f"{__package__}.{name}").DIALECT
    return dialect


def _derived(basic: dict[str, str], compact_layout: str) -> dict[str, str]:
    """The templates that can be put together from an engine's basic ones."""

    def use(key: str, *arguments: str) -> str:
        return basic[key].format(*arguments, over="{over}", distinct="{distinct}", all=", ".join(arguments))

    def difference(count: Callable[[str], str]) -> str:
        return f"(({count('{1}')}) - ({count('{0}')}))"

    def periods(seconds: int) -> Callable[[str], str]:
        return lambda moment: use("cast(integer)", use("floor", use("divide", use("epoch", moment), str(seconds))))

    def name_of(number: str, names: tuple[str, ...]) -> str:
        return f"CASE {number} " + " ".join(f"WHEN {n} THEN '{name}'" for n, name in enumerate(names, 1)) + " END"

    day_of_year, weekday = use("dayofyear", "{0}"), use("isodow", "{0}")
    month_start = use("date_trunc(month)", "{0}")
    thursday = use("add_days", use("date_trunc(week)", "{0}"), "3")  # an ISO week belongs to its Thursday's year
    return {
        "ilike/2": basic["like/2"].format(use("lower", "{0}"), use("lower", "{1}")),
        "ilike/3": basic["like/3"].format(use("lower", "{0}"), use("lower", "{1}"), "{2}"),
        "read_iso_date": use("cast(date)", "NULLIF({0}, '')"),
        "read_iso_timestamp": use("cast(timestamp)", "NULLIF({0}, '')"),
        "read_compact_date": use("cast(date)", use("strptime", "NULLIF({0}, '')", f"'{compact_layout}'")),
        "median": use("quantile_cont", "{0}", "0.5"),
        "log/1": use("divide", use("ln", "{0}"), use("ln", "10")),
        "log/2": use("divide", use("ln", "{1}"), use("ln", "{0}")),
        "contains": f"({use('strpos', '{0}', '{1}')} > 0)",
        "starts_with": f"({use('left', '{0}', 'LENGTH({1})')} = {{1}})",
        "ends_with": f"({use('right', '{0}', 'LENGTH({1})')} = {{1}})",
        "dayofweek": f"({use('isodow', '{0}')} % 7)",
        "isoyear": use("year", thursday),
        "week": use("whole_divide", f"({use('dayofyear', thursday)} + 6)", "7"),
        "week_from_monday": use("whole_divide", f"({day_of_year} + 7 - {weekday})", "7"),
        "week_from_sunday": use("whole_divide", f"({day_of_year} + 6 - {weekday} % 7)", "7"),
        "dayname": name_of(use("isodow", "{0}"), DAYS),
        "monthname": name_of(use("month", "{0}"), MONTHS),
        "last_day": use("cast(date)", use("add_days", use("add_months", month_start, "1"), "(-1)")),
        "date_diff(year)": difference(lambda moment: use("year", moment)),
        "date_diff(quarter)": difference(lambda moment: f"{use('year', moment)} * 4 + {use('quarter', moment)}"),
        "date_diff(month)": difference(lambda moment: f"{use('year', moment)} * 12 + {use('month', moment)}"),
        "date_diff(week)": use("whole_divide", use("date_diff(day)", "{0}", "{1}"), "7"),
        "date_diff(hour)": difference(periods(3600)),
        "date_diff(minute)": difference(periods(60)),
        "date_diff(second)": difference(periods(1)),
    }
