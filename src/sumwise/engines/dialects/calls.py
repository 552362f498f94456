"""Reads sqlglot's many kinds of function node as one thing: a name, as DuckDB spells it, and arguments in order."""

from dataclasses import dataclass

from sqlglot import exp

from sumwise.engines.dialects.families import family_of_type

_SYNTAX = (exp.Connector, exp.Case, exp.Exists)
_NAMES = {
    "logical_and": "bool_and",
    "logical_or": "bool_or",
    "approx_distinct": "approx_count_distinct",
    "percentile_cont": "quantile_cont",
    "percentile_disc": "quantile_disc",
    "quantile": "quantile_disc",
    "stddev": "stddev_samp",
    "variance": "var_samp",
    "variance_pop": "var_pop",
    "group_concat": "string_agg",
    "mean": "avg",
    "count_star": "count",
    "power": "pow",
    "str_position": "strpos",
    "regexp_like": "regexp_matches",
    "day_of_month": "day",
    "day_of_week": "dayofweek",
    "dow": "dayofweek",
    "weekday": "dayofweek",
    "dayofweek_iso": "isodow",
    "day_of_week_iso": "isodow",
    "day_of_year": "dayofyear",
    "doy": "dayofyear",
    "week_of_year": "week",
    "time_to_unix": "epoch",
    "time_to_str": "strftime",
    "str_to_time": "strptime",
    "date_from_parts": "make_date",
    "date": "cast(date)",
    "now": "current_timestamp",
}


@dataclass(frozen=True)
class Call:
    name: str
    arguments: list[exp.Expr]


def unit_name(unit: exp.Expr) -> str:
    name = unit.name.lower().removesuffix("s")
    return _NAMES.get(name, name)


def call_of(node: exp.Expr) -> Call | None:
    """None for what is not a function, or is syntax that every engine shares."""
    if not isinstance(node, exp.Func) or isinstance(node, _SYNTAX):
        return None
    if isinstance(node, exp.If) and node.arg_key == "ifs":
        return None
    arguments = _arguments(node)
    match node:
        case exp.Anonymous() if node.name.lower() in ("date_part", "datepart") and len(arguments) == 2:
            return Call(unit_name(arguments[0]), arguments[1:])
        case exp.Extract():
            return Call(unit_name(node.this), [node.expression])
        case exp.DateTrunc() | exp.TimestampTrunc():
            return Call(f"date_trunc({unit_name(node.args.get('unit') or exp.Null())})", [node.this])
        case exp.DateDiff():
            return Call(
                f"date_diff({unit_name(node.args.get('unit') or exp.var('day'))})", [node.expression, node.this]
            )
        case exp.Cast():
            target = "decimal" if node.to.is_type("decimal") else family_of_type(node.to) or node.to.sql("duckdb")
            return Call(f"cast({target})", [node.this])
        case exp.Trim():
            return Call(
                {"LEADING": "ltrim", "TRAILING": "rtrim"}.get(node.args.get("position") or "", "trim"), arguments
            )
        case exp.Pad():
            return Call("lpad" if node.args.get("is_left") else "rpad", arguments)
        case exp.Count() if isinstance(node.this, exp.Star):
            return Call("count", [])
        case exp.PercentileCont() | exp.PercentileDisc() | exp.Mode() if isinstance(node.parent, exp.WithinGroup):
            arguments = [*(ordered.this for ordered in node.parent.expression.expressions), *arguments]
    name = (node.name if isinstance(node, exp.Anonymous) else node.sql_name()).lower()
    return Call(_NAMES.get(name, name), arguments)


def _arguments(node: exp.Func) -> list[exp.Expr]:
    if isinstance(node, exp.Anonymous):
        return list(node.expressions)
    values = (node.args.get(key) for key in node.arg_types)
    flat = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return [item for item in flat if isinstance(item, exp.Expr)]
