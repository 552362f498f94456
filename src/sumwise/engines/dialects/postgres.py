"""How PostgreSQL is asked for DuckDB's results."""

from sqlglot import exp

from sumwise.engines.catalog import RemoteTable
from sumwise.engines.dialects.dialect import TRUNCATIONS, Dialect

_REAL = "CAST({0} AS DOUBLE PRECISION)"
_CLOCK = "CAST({0} AS TIMESTAMP)"
_PARTS = {name: name for name in ("year", "quarter", "month", "day", "hour", "minute", "isodow", "isoyear", "week")}
_NUMBER = "'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9][0-9]?)? *$'"
# PostgreSQL 15 has no cast that may fail, so the pattern admits only days that exist.
_LEAP_YEAR = "([0-9][0-9](0[48]|[2468][048]|[13579][26])|(0[48]|[2468][048]|[13579][26])00)"
_DAY = "(0?[1-9]|1[0-2])[-/](0?[1-9]|1[0-9]|2[0-8])|(0?[13-9]|1[0-2])[-/](29|30)|(0?[13578]|1[02])[-/]31"
_TIME = "[ T]([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{{1,9}})?)?(Z|[+-](0[0-9]|1[0-4])(:[0-5][0-9])?)?"
_REAL_MOMENT = f"'^ *((?!0000)[0-9][0-9][0-9][0-9][-/]({_DAY})|{_LEAP_YEAR}[-/]0?2[-/]29)({_TIME})? *$'"
_PATTERN = r"REPLACE({1}, '\b', '\y')"  # a word's edge; to PostgreSQL, \b is a backspace
_DATE_CODES = {"Y": "YYYY", "m": "MM", "d": "DD", "H": "HH24", "M": "MI", "S": "SS"}
_START = "CAST(CASE WHEN {1} < 0 THEN LENGTH({0}) + {1} + 1 ELSE {1} END AS INT)"
_FIRST_BY = "(ARRAY_AGG({{0}} ORDER BY {{1}} {}) FILTER (WHERE {{0}} IS NOT NULL AND {{1}} IS NOT NULL){{over}})[1]"

_TEMPLATES = {
    **{name: f"{name.upper()}({{0}})" for name in ("lower", "upper", "reverse", "bool_and", "bool_or")},
    **{name: f"{name.upper()}({_REAL})" for name in ("ceil", "floor", "exp")},
    **{name: f"{name.upper()}({_REAL})" for name in ("stddev_samp", "stddev_pop", "var_samp", "var_pop")},
    **{name: f"{name.upper()}({{0}}, {{1}})" for name in ("corr", "covar_pop", "covar_samp", "regr_slope", "strpos")},
    **{name: f"{name.upper()}({{all}})" for name in ("greatest", "least", "concat_ws")},
    **{name: f"{name.upper()}({{0}}, CAST({{1}} AS INT))" for name in ("left", "right")},
    **{name: f"{name.upper()}({{0}}, CAST({{1}} AS INT), {{2}})" for name in ("lpad", "rpad")},
    **{name: f"CAST(DATE_PART('{part}', {{0}}) AS INT)" for name, part in {**_PARTS, "dayofyear": "doy"}.items()},
    **{f"date_trunc({unit})": f"DATE_TRUNC('{unit}', {_CLOCK})" for unit in TRUNCATIONS},
    "avg": "AVG({distinct}{0})",
    "quantile_cont": "PERCENTILE_CONT({1}) WITHIN GROUP (ORDER BY {0})",
    "quantile_disc": "PERCENTILE_DISC({1}) WITHIN GROUP (ORDER BY {0})",
    "mode": "MODE() WITHIN GROUP (ORDER BY {0})",
    "arg_max": _FIRST_BY.format("DESC"),
    "arg_min": _FIRST_BY.format("ASC"),
    "string_agg": "STRING_AGG({distinct}{0}, {1}{order})",
    "divide": f"({_REAL} / NULLIF({{1}}, 0))",
    "whole_divide": "CAST(DIV({0}, NULLIF({1}, 0)) AS BIGINT)",
    "mod": "MOD(CAST({0} AS NUMERIC), NULLIF(CAST({1} AS NUMERIC), 0))",
    "round/1": "ROUND(CAST({0} AS NUMERIC))",
    "round/2": "ROUND(CAST({0} AS NUMERIC), CAST({1} AS INT))",
    "trunc": "TRUNC(CAST({0} AS NUMERIC))",
    "pow": f"POWER({_REAL}, {{1}})",
    "sqrt": f"CASE WHEN {{0}} >= 0 THEN SQRT({_REAL}) END",
    "ln": f"LN(NULLIF(GREATEST({_REAL}, 0), 0))",
    "substring/2": f"SUBSTR({{0}}, {_START})",
    "substring/3": f"SUBSTR({{0}}, {_START}, CAST({{2}} AS INT))",
    "trim": "BTRIM({all})",
    "split_part": "SPLIT_PART({0}, {1}, CAST({2} AS INT))",
    "regexp_matches/2": f"({{0}} ~ {_PATTERN})",
    "regexp_matches/3": f"(REGEXP_MATCH({{0}}, {_PATTERN}, {{2}}) IS NOT NULL OR {{0}} <> {{0}})",
    "regexp_full_match/2": f"({{0}} ~ ('^(?:' || {_PATTERN} || ')$'))",
    "regexp_extract/3": f"COALESCE((REGEXP_MATCH({{0}}, '(' || {_PATTERN} || ')'))[{{2}} + 1], LEFT({{0}}, 0))",
    "regexp_replace/3": f"REGEXP_REPLACE({{0}}, {_PATTERN}, {{2}})",
    "regexp_replace/4": f"REGEXP_REPLACE({{0}}, {_PATTERN}, {{2}}, {{3}})",
    "grouping": "GROUPING({all})",
    "strptime": "CAST(TO_TIMESTAMP({0}, {1}) AS TIMESTAMP)",
    "try_timestamp": f"CASE WHEN {{0}} ~ {_REAL_MOMENT} THEN CAST(CAST({{0}} AS TEXT) AS TIMESTAMP) END",
    "ilike/2": "({0} ILIKE {1} ESCAPE '')",
    "ilike/3": "({0} ILIKE {1} ESCAPE {2})",
    "like/2": "({0} LIKE {1} ESCAPE '')",
    "like/3": "({0} LIKE {1} ESCAPE {2})",
    # IS NOT DISTINCT FROM would be tried on every pair of rows. Arrays can be hashed, and their nulls are equal.
    "null_safe_join": "(ARRAY[{0}] = ARRAY[{1}])",
    "in_byte_order": '({0} COLLATE "C")',
    "second": "CAST(FLOOR(DATE_PART('second', {0})) AS INT)",
    "epoch": "DATE_PART('epoch', {0})",
    "date_diff(day)": "(CAST({1} AS DATE) - CAST({0} AS DATE))",
    "add_months": "({0} + MAKE_INTERVAL(months => CAST({1} AS INT)))",
    "add_days": "({0} + MAKE_INTERVAL(days => CAST({1} AS INT)))",
    "add_seconds": "({0} + MAKE_INTERVAL(secs => {1}))",
    "make_date": "MAKE_DATE(CAST({0} AS INT), CAST({1} AS INT), CAST({2} AS INT))",
    "cast(integer)": "CAST({0} AS BIGINT)",
    "cast(real)": _REAL,
    "cast(text)": "CAST({0} AS TEXT)",
    "cast(date)": "CAST({0} AS DATE)",
    "cast(timestamp)": _CLOCK,
    "cast(instant)": "CAST({0} AS TIMESTAMPTZ)",
    "real_integer": "CAST({0} AS BIGINT)",
    "text_number": "CAST({0} AS NUMERIC)",
    "timestamp_text": "CAST({0} AS TEXT)",
    "try_cast": f"CASE WHEN {{0}} ~ {_NUMBER} THEN CAST({{0}} AS NUMERIC) END",
    # Through text, 1.1 stays 1.1 instead of becoming 1.100000023.
    "read_single": "CAST(CAST({0} AS TEXT) AS DOUBLE PRECISION)",
    "read_money": "CAST({0} AS NUMERIC)",
}


def _source(table: RemoteTable, share: float | None) -> str:
    place = exp.table_(table.real, table.schema, quoted=True).sql("postgres")
    if share is None:
        return place
    if table.is_view:
        return f"{place} WHERE RANDOM() < {share:.12f}"
    # SYSTEM reads whole pages and no others, which is what a huge table needs; in a smaller one it takes too few.
    return f"{place} TABLESAMPLE {'SYSTEM' if share < 0.001 else 'BERNOULLI'} ({share * 100:.10f}) REPEATABLE (1)"


def _not_in_as_anti_join(query: exp.Query) -> None:
    """Once the list of a NOT IN outgrows its working memory, PostgreSQL reads all of it again for every row."""
    for test in reversed(list(query.find_all(exp.In))):
        negation, listed = test.parent, test.args.get("query")
        if not (isinstance(negation, exp.Not) and listed and isinstance(test.this, exp.Column)):
            continue
        holder = negation.parent
        while isinstance(holder, exp.And | exp.Paren):
            holder = holder.parent
        # Only in a WHERE is unknown as good as false. Nested lists would be copied over and over.
        if isinstance(holder, exp.Where) and not listed.find(exp.Exists):
            item = exp.column(listed.named_selects[0], "_listed")
            rows = exp.select("1").from_(listed.unnest().subquery("_listed"))
            equal, unknown, any_at_all = (
                exp.not_(exp.Exists(this=found))
                for found in (rows.where(item.eq(test.this)), rows.where(item.is_(exp.null())), rows)
            )
            negation.replace(exp.paren(exp.and_(equal, unknown, exp.or_(test.this.is_(exp.null()).not_(), any_at_all))))


DIALECT = Dialect("postgres", "PostgreSQL", _TEMPLATES, _source, (_not_in_as_anti_join,), date_codes=_DATE_CODES)
