"""How Spark is asked for DuckDB's results."""

from sqlglot import exp

from sumwise.engines.catalog import RemoteTable
from sumwise.engines.dialects.dialect import TRUNCATIONS, Dialect

_REAL = "CAST({0} AS DOUBLE)"
_DATE_CODES = {"Y": "yyyy", "m": "MM", "d": "dd", "H": "HH", "M": "mm", "S": "ss"}
_SAME_NAME = (
    *("stddev_samp", "stddev_pop", "var_samp", "var_pop", "covar_pop", "covar_samp", "regr_slope", "mode"),
    *("bool_and", "bool_or", "round", "exp", "ln", "sqrt", "pow", "greatest", "least", "concat_ws"),
    *("lower", "upper", "reverse", "lpad", "rpad", "split_part", "make_date"),
    *("year", "quarter", "month", "day", "hour", "minute", "second", "dayofyear"),
)

_TEMPLATES = {
    **{name: f"{name.upper()}({{all}})" for name in _SAME_NAME},
    **{f"date_trunc({unit})": f"DATE_TRUNC('{unit}', {{0}})" for unit in TRUNCATIONS},
    # Spark's average of decimals keeps only four more digits than they have.
    "avg": f"AVG({{distinct}}{_REAL})",
    "quantile_cont": f"PERCENTILE({_REAL}, {{1}})",
    "quantile_disc": "PERCENTILE_DISC({1}) WITHIN GROUP (ORDER BY {0})",
    # CORR itself fails on a constant column.
    "corr": "(SIGN(COVAR_POP({0}, {1}){over}) * "
    "SQRT(CASE WHEN REGR_SYY({0}, {1}){over} > 0 THEN REGR_R2({0}, {1}){over} END))",
    "arg_max": "MAX_BY({0}, IF({0} IS NULL, NULL, {1}))",
    "arg_min": "MIN_BY({0}, IF({0} IS NULL, NULL, {1}))",
    "string_agg": "LISTAGG({distinct}{0}, {1})",
    "ordered_string_agg": "LISTAGG({distinct}{0}, {1}) WITHIN GROUP ({order})",
    "divide": f"({_REAL} / NULLIF({{1}}, 0))",
    "whole_divide": "({0} DIV NULLIF({1}, 0))",
    "mod": "({0} % NULLIF({1}, 0))",
    "ceil": "CEIL({0})",
    "floor": "FLOOR({0})",
    "trunc": "({0} - {0} % 1)",
    "left": "LEFT({0}, IF({1} < 0, LENGTH({0}) + {1}, {1}))",
    "right": "RIGHT({0}, IF({1} < 0, LENGTH({0}) + {1}, {1}))",
    "strpos": "INSTR({0}, {1})",
    "trim/2": "TRIM(BOTH {1} FROM {0})",
    "ltrim/2": "TRIM(LEADING {1} FROM {0})",
    "rtrim/2": "TRIM(TRAILING {1} FROM {0})",
    "regexp_matches/2": "REGEXP_LIKE({0}, {1})",
    "regexp_matches/3": "REGEXP_LIKE({0}, '(?' || REPLACE({2}, 'c', '') || ')' || {1})",
    "regexp_full_match/2": "REGEXP_LIKE({0}, '^(?:' || {1} || ')$')",
    "regexp_extract/3": "REGEXP_EXTRACT({0}, {1}, {2})",
    "grouping": "GROUPING({0})",
    "strptime": "TO_TIMESTAMP_NTZ({0}, {1})",
    "try_timestamp": "IF({0} RLIKE '^ *[0-9]+[-/][0-9]+[-/]', TRY_CAST(REPLACE({0}, '/', '-') AS TIMESTAMP_NTZ), NULL)",
    "like/2": r"({0} LIKE REPLACE({1}, '\\', '\\\\'))",
    "like/3": "({0} LIKE {1} ESCAPE {2})",
    "isodow": "(WEEKDAY({0}) + 1)",
    "week": "WEEKOFYEAR({0})",
    "epoch": "(UNIX_MICROS(TO_UTC_TIMESTAMP("
    "FROM_UTC_TIMESTAMP(CAST({0} AS TIMESTAMP), CURRENT_TIMEZONE()), 'UTC')) / 1e6)",
    "instant_epoch": "(UNIX_MICROS({0}) / 1e6)",
    "date_diff(day)": "DATEDIFF(CAST({1} AS DATE), CAST({0} AS DATE))",
    "add_months": "TIMESTAMPADD(MONTH, CAST({1} AS INT), CAST({0} AS TIMESTAMP_NTZ))",
    "add_days": "TIMESTAMPADD(DAY, CAST({1} AS INT), CAST({0} AS TIMESTAMP_NTZ))",
    "add_seconds": "TIMESTAMPADD(SECOND, CAST({1} AS INT), CAST({0} AS TIMESTAMP_NTZ))",
    "cast(integer)": "CAST({0} AS BIGINT)",
    "cast(real)": _REAL,
    "cast(text)": "CAST({0} AS STRING)",
    "cast(date)": "CAST({0} AS DATE)",
    "cast(timestamp)": "CAST({0} AS TIMESTAMP_NTZ)",
    "cast(instant)": "CAST({0} AS TIMESTAMP)",
    # DuckDB takes a float's half to the even number, and a decimal's away from zero.
    "real_integer": "IF(TYPEOF({0}) = 'double', CAST(BROUND({0}) AS BIGINT), CAST(ROUND({0}) AS BIGINT))",
    "row_id": "MONOTONICALLY_INCREASING_ID()",
    "text_number": "CAST({0} AS DECIMAL(38, 12))",
    "timestamp_text": "CAST({0} AS STRING)",
    "try_cast": "TRY_CAST({0} AS DOUBLE)",
    "read_single": "CAST(CAST({0} AS STRING) AS DOUBLE)",
    "read_blob": "HEX({0})",
}


def place(table: RemoteTable) -> str:
    return exp.table_(table.path or table.real, table.schema, quoted=True).sql("spark")


def pairs_all_rows(query: exp.Query) -> bool:
    """Whether it has a join that Spark can only do by trying each row with every other."""
    defined = {definition.alias: definition.this for definition in query.find_all(exp.CTE)}
    for join in query.find_all(exp.Join):
        joined = defined.get(join.this.name, join.this).unnest()
        is_one_row = isinstance(joined, exp.Select) and not joined.args.get("group") and _is_total(joined.selects[0])
        select = join.find_ancestor(exp.Select)
        condition = join.args.get("on") or (select and select.args.get("where")) or exp.true()
        has_key = any(
            all(side.find(exp.Column) for side in test.iter_expressions()) and not test.find_ancestor(exp.Or)
            for test in condition.find_all(exp.EQ, exp.NullSafeEQ)
        )
        if not (has_key or is_one_row or join.args.get("using") or join.method):
            return True
    return False


def _is_total(projection: exp.Expr) -> bool:
    return projection.find(exp.AggFunc) is not None and projection.find(exp.Window, exp.Select) is None


def _source(table: RemoteTable, share: float | None) -> str:
    return place(table) if share is None else f"{place(table)} TABLESAMPLE ({share * 100:.10f} PERCENT) REPEATABLE (1)"


DIALECT = Dialect("spark", "Spark", _TEMPLATES, _source, date_codes=_DATE_CODES)
