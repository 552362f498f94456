"""How SQLite is asked for DuckDB's results. The sumwise_ functions are in engines/sqlite_functions.py."""

from sqlglot import exp

from sumwise.engines.catalog import RemoteTable
from sumwise.engines.dialects.dialect import Dialect


def _part(code: str) -> str:
    return f"CAST(STRFTIME('%{code}', {{0}}) AS INTEGER)"


def _moment(layout: str) -> str:
    return f"REPLACE(STRFTIME('%Y-%m-%d {layout}', {{0}}), ' 00:00:00.000', '')"


_PARTS = {"year": "Y", "month": "m", "day": "d", "hour": "H", "minute": "M", "second": "S", "dayofyear": "j"}
_ABSENT = (exp.Rollup, exp.Cube, exp.GroupingSets, exp.Lateral)
_IN_PYTHON = (
    *("quantile_cont", "quantile_disc", "mode", "corr", "covar_pop", "covar_samp", "regr_slope", "arg_max", "arg_min"),
    *("round", "ceil", "floor", "trunc", "sqrt", "pow", "exp", "ln", "mod", "greatest", "least"),
    *("lower", "upper", "reverse", "left", "lpad", "rpad", "split_part", "concat_ws", "row_key"),
    *("add_months", "add_seconds", "make_date", "strptime", "try_timestamp"),
)

_TEMPLATES = {
    **{name: f"sumwise_{name}({{all}})" for name in _IN_PYTHON},
    **{name: _part(code) for name, code in _PARTS.items()},
    "avg": "AVG({distinct}{0})",
    "var_samp": "sumwise_covar_samp({0}, {0})",
    "var_pop": "sumwise_covar_pop({0}, {0})",
    "stddev_samp": "sumwise_sqrt(sumwise_covar_samp({0}, {0}){over})",
    "stddev_pop": "sumwise_sqrt(sumwise_covar_pop({0}, {0}){over})",
    "bool_and": "MIN({0})",
    "bool_or": "MAX({0})",
    "string_agg": "GROUP_CONCAT({0}, {1})",
    "distinct_string_agg": "sumwise_distinct_string_agg({0}, {1})",
    "divide": "(CAST({0} AS REAL) / {1})",
    "whole_divide": "({0} / {1})",
    "right": "SUBSTR({0}, CASE WHEN {1} < 0 THEN 1 - {1} ELSE MAX(LENGTH({0}) - {1} + 1, 1) END)",
    "strpos": "INSTR({0}, {1})",
    "like/2": "({0} GLOB sumwise_glob({1}))",
    "like/3": "({0} GLOB sumwise_glob({1}, {2}))",
    "quarter": f"(({_part('m')} + 2) / 3)",
    "isodow": f"(({_part('w')} + 6) % 7 + 1)",
    "epoch": "ROUND((JULIANDAY({0}) - 2440587.5) * 86400, 3)",
    "instant_epoch": "sumwise_epoch({0})",
    "date_trunc(year)": "DATE({0}, 'start of year')",
    "date_trunc(quarter)": f"DATE({{0}}, 'start of month', (-(({_part('m')} - 1) % 3)) || ' months')",
    "date_trunc(month)": "DATE({0}, 'start of month')",
    "date_trunc(week)": "DATE({0}, '-6 days', 'weekday 1')",
    "date_trunc(day)": "DATE({0})",
    "date_trunc(hour)": _moment("%H:00:00.000"),
    "date_trunc(minute)": _moment("%H:%M:00.000"),
    "date_trunc(second)": _moment("%H:%M:%S.000"),
    "date_diff(day)": "CAST(JULIANDAY(DATE({1})) - JULIANDAY(DATE({0})) AS INTEGER)",
    "add_days": "sumwise_add_seconds({0}, {1} * 86400)",
    "cast(integer)": "CAST({0} AS INTEGER)",
    "cast(real)": "CAST({0} AS REAL)",
    "cast(text)": "CAST({0} AS TEXT)",
    "cast(date)": "DATE(sumwise_timestamp({0}))",
    "cast(timestamp)": "sumwise_timestamp({0})",
    "cast(instant)": "sumwise_timestamp({0})",
    "real_integer": "sumwise_nearest({0})",
    "text_number": "sumwise_number({0})",
    "timestamp_text": "DATETIME({0})",
    "try_cast": "sumwise_try_number({0})",
    # Any cell can hold anything. Python sees only those that SQLite cannot read, and raises rather than guess.
    "read_number": "CASE WHEN TYPEOF({0}) = 'text' THEN sumwise_number({0}) ELSE {0} END",
    "read_text": "(CAST({0} AS TEXT) COLLATE BINARY)",
    "read_blob": "CASE WHEN {0} IS NOT NULL THEN HEX({0}) END",
    "read_date": "COALESCE(DATE({0}), DATE(sumwise_timestamp({0})))",
    "read_timestamp": f"COALESCE({_moment('%H:%M:%f')}, sumwise_timestamp({{0}}))",
    "read_instant": "sumwise_timestamp({0})",
    # No index serves those expressions, so a join would compare every pair of rows. SQLite does index a stored copy.
    "joined_table": "WITH _rows AS MATERIALIZED ({0}) SELECT * FROM _rows",
}


def _source(table: RemoteTable, share: float | None) -> str:
    place = exp.table_(table.real, "main", quoted=True).sql("sqlite")
    return place if share is None else f"{place} WHERE ABS(RANDOM() % 1000000000) < {share * 1e9:.0f}"


DIALECT = Dialect("sqlite", "SQLite", _TEMPLATES, _source, absent_syntax=_ABSENT)
