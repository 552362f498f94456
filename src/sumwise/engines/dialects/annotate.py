"""Marks each expression with the family of the type that DuckDB gives it.

sqlglot's own annotator leaves many functions unknown, and takes the difference of two dates for a date.
"""

from collections.abc import Callable
from functools import cache

from sqlglot import exp
from sqlglot.optimizer.scope import Scope, traverse_scope

from sumwise.engines.catalog import RemoteColumn
from sumwise.engines.dialects.calls import Call, call_of
from sumwise.engines.dialects.families import MOMENTS, Family, family_of, family_of_type, widest

_RESULTS: dict[Family, str] = {
    "text": "lower upper reverse left right lpad rpad trim ltrim rtrim replace substring split_part concat concat_ws "
    "string_agg strftime dayname monthname regexp_extract regexp_replace",
    "integer": "count count_if approx_count_distinct row_number rank dense_rank ntile sign length strpos date_diff "
    "year quarter month week day hour minute second dayofweek isodow isoyear dayofyear "
    "grouping date_sub decade yearweek",
    "real": "avg median quantile_cont stddev_samp stddev_pop var_samp var_pop corr covar_pop covar_samp regr_slope "
    "percent_rank cume_dist ceil floor sqrt pow exp ln log epoch julian skewness kurtosis regr_intercept regr_r2",
    "boolean": "bool_and bool_or contains starts_with ends_with regexp_matches regexp_full_match",
    "date": "current_date last_day make_date cast",
    "timestamp": "date_trunc date_add strptime",
    "instant": "current_timestamp",
}
_RESULT_OF = {name: family for family, names in _RESULTS.items() for name in names.split()}

StoredColumns = Callable[[exp.Table], dict[str, RemoteColumn]]


def annotate(query: exp.Query, columns_of: StoredColumns) -> None:
    """The query must be qualified. Scopes come innermost first, and within one, children before parents."""
    for scope in traverse_scope(query):
        for node in reversed(list(scope.walk())):
            is_column = isinstance(node, exp.Column)
            node.meta["family"] = _column_family(node, scope, columns_of) if is_column else _family(node)


@cache
def stored_family(sql_type: str) -> Family | None:
    return family_of_type(exp.DataType.build(sql_type, dialect="duckdb"))


def _column_family(column: exp.Expr, scope: Scope | None, columns_of: StoredColumns) -> Family | None:
    owner = column.text("table")
    while scope and owner not in scope.sources:
        scope = scope.parent
    source = scope.sources[owner] if scope else None
    if isinstance(source, exp.Table):
        stored = columns_of(source).get(column.name)
        return stored_family(stored.sql_type) if stored else None
    query = source and (source.expression.this if isinstance(source.expression, exp.Lateral) else source.expression)
    if isinstance(query, exp.Query) and column.name in query.named_selects:
        return _output_family(query, query.named_selects.index(column.name))
    return None


def _output_family(query: exp.Expr, position: int) -> Family | None:
    families, pending = [], [query]
    while pending:
        branch = pending.pop().unnest()
        if isinstance(branch, exp.SetOperation):
            pending += [branch.this, branch.expression]
        else:
            families += [family_of(projection) for projection in branch.expressions[position : position + 1]]
    return widest(families)


def _family(node: exp.Expr) -> Family | None:
    match node:
        case exp.Literal():
            return "text" if node.is_string else "integer" if node.this.isdigit() else "real"
        case exp.Cast():
            return family_of_type(node.to)
        case exp.Predicate() | exp.Connector() | exp.Not() | exp.Boolean() | exp.Escape():
            return "boolean"
        case exp.Query():
            return _output_family(node, 0)
        case exp.DPipe() | exp.RawString():
            return "text"
        case exp.Div():
            return "span" if family_of(node.left) == "span" else "real"
        case exp.Add() | exp.Sub() | exp.Mul() | exp.Mod() | exp.IntDiv():
            return _arithmetic_family(node.left, node.right)
        case exp.Case():
            results = [*(branch.args["true"] for branch in node.args["ifs"]), node.args.get("default")]
            return widest(family_of(result) for result in results if result)
        case exp.WithinGroup() if call := call_of(node.this):
            return _call_family(call)
        case exp.Distinct():
            return widest(map(family_of, node.expressions))
    if call := call_of(node):
        return _call_family(call)
    return family_of(node.this) if isinstance(node.this, exp.Expr) else None


def _arithmetic_family(left: exp.Expr, right: exp.Expr) -> Family | None:
    families = (family_of(left), family_of(right))
    if isinstance(left.unnest(), exp.Interval) or isinstance(right.unnest(), exp.Interval):
        return "instant" if "instant" in families else "timestamp"
    if all(family in MOMENTS for family in families):
        return "integer" if families == ("date", "date") else "span"
    return widest(families)


def _call_family(call: Call) -> Family | None:
    name = call.name.partition("(")[0]
    families = [family_of(argument) for argument in call.arguments]
    if name in ("avg", "median", "quantile_cont") and families[0] == "span":
        return "span"
    if name in _RESULT_OF:
        return _RESULT_OF[name]
    if name in ("coalesce", "greatest", "least", "if"):
        return widest(families[name == "if" :])
    return "integer" if name == "sum" and families == ["boolean"] else next(iter(families), None)
