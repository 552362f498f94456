"""Says in simpler DuckDB SQL what few other engines have, so that no dialect needs a translation of its own."""

from sqlglot import exp

from sumwise.engines.dialects.calls import Call, call_of, unit_name
from sumwise.engines.dialects.families import MODIFIERS, SECONDS_IN, TYPE_NAMES, family_of, widest
from sumwise.engines.syntax import filled
from sumwise.errors import LimitError

_MOST_NODES = 20_000  # a template may repeat an argument, so nesting can multiply a query's size
_MONTHS_IN = {"year": 12, "quarter": 3, "month": 1}


def _moment_about_mean(power: int) -> str:
    mean, squares, cubes, fourths = (f"avg(pow($1, {n}))" for n in range(1, 5))
    if power == 3:
        return f"({cubes} - 3 * {squares} * {mean} + 2 * pow({mean}, 3))"
    return f"({fourths} - 4 * {cubes} * {mean} + 6 * {squares} * pow({mean}, 2) - 3 * pow({mean}, 4))"


_COUNT = "CAST(count($1) AS DOUBLE)"
_FUNCTIONS = {
    "pi": "3.141592653589793e0",
    "decade": "year($1) // 10",
    "yearweek": "isoyear($1) * 100 + week($1)",
    "julian": "epoch(CAST($1 AS TIMESTAMP)) / 86400 + 2440588",
    "skewness": f"sqrt({_COUNT} * ({_COUNT} - 1)) / ({_COUNT} - 2) * {_moment_about_mean(3)} / pow(var_pop($1), 1.5)",
    "kurtosis": f"CASE WHEN {_COUNT} > 3 THEN ({_COUNT} - 1) / ({_COUNT} - 2) / ({_COUNT} - 3) * "
    f"(({_COUNT} + 1) * {_moment_about_mean(4)} / pow(var_pop($1), 2) - 3 * ({_COUNT} - 1)) END",
    "regr_intercept": "avg($1) FILTER ($2 IS NOT NULL) - regr_slope($1, $2) * avg($2) FILTER ($1 IS NOT NULL)",
    "regr_r2": "CASE WHEN regr_slope($1, $2) IS NOT NULL THEN coalesce(pow(corr($1, $2), 2), 1) END",
}
FUNCTION_NAMES = frozenset({*_FUNCTIONS, "date_sub", "age"})

_WHOLE_MONTHS = (
    "date_diff('month', {0}, {1}) - "
    "CASE WHEN CAST({0} AS TIMESTAMP) + INTERVAL (date_diff('month', {0}, {1})) MONTH > {1} THEN 1 ELSE 0 END"
)
_DAY_NUMBER = "(year({0}) * 10000 + month({0}) * 100 + day({0}))"
_OPPOSITES: dict[type[exp.Expr], type[exp.Expr]] = {
    exp.GT: exp.LTE,
    exp.GTE: exp.LT,
    exp.EQ: exp.NEQ,
    exp.LTE: exp.GT,
    exp.LT: exp.GTE,
    exp.NEQ: exp.EQ,
}
_REFUTED_BY: dict[type[exp.Expr], str] = {
    exp.GT: "$1 <= {greatest}",
    exp.GTE: "$1 < {greatest}",
    exp.LT: "$1 >= {least}",
    exp.LTE: "$1 > {least}",
    exp.EQ: "$1 <> {least} OR $1 <> {greatest}",
}


def simplify_idioms(query: exp.Query) -> bool:
    """The query must be annotated. If anything has changed, it must be so again."""
    has_changed = False
    for node in reversed(list(query.bfs())):
        if isinstance(node, exp.SetOperation) and not isinstance(node.parent, exp.SetOperation):
            has_changed |= _align_branches(node)
        elif simpler := _simpler(node):
            if sum(1 for _ in simpler.walk()) > _MOST_NODES:
                raise LimitError("engines.too_deep")
            node.replace(simpler)
            has_changed = True
    return has_changed


def _simpler(node: exp.Expr) -> exp.Expr | None:
    if isinstance(node.args.get("expression"), exp.Any | exp.All) and type(node) in _OPPOSITES:
        return _quantified(node)
    if isinstance(node, exp.Mul):
        return _multiple_of_interval(node)
    if family_of(node) in ("integer", "real") and _is_condition(node):
        return filled("($1 <> 0)", node)
    is_modified = isinstance(node.parent, MODIFIERS) and node.arg_key == "this"
    call = None if is_modified else call_of(node)
    return _simpler_call(call) if call else None


def _is_condition(node: exp.Expr) -> bool:
    is_branch = isinstance(node.parent, exp.If) and node.arg_key == "this"
    if is_branch and node.parent and isinstance(case := node.parent.parent, exp.Case) and case.this:
        return False  # in CASE x WHEN 1, the 1 is a value
    return is_branch or isinstance(node.parent, exp.Where | exp.Having | exp.Connector | exp.Not)


def _simpler_call(call: Call) -> exp.Expr | None:
    name, arguments = call.name, call.arguments
    if name in _FUNCTIONS and not any(isinstance(each, exp.Distinct | exp.Order) for each in arguments):
        return filled(f"({_FUNCTIONS[name]})", *arguments)
    if name == "date_sub" and arguments[0].is_string:
        return _whole_units(unit_name(arguments[0]), *map(_as_moment, arguments[1:]))
    if name == "year" and (age := call_of(arguments[0].unnest())) and age.name == "age":
        end, start = [exp.CurrentDate(), *map(_as_moment, age.arguments)][-2:]
        return filled(f"(({_DAY_NUMBER.format('$2')} - {_DAY_NUMBER.format('$1')}) // 10000)", start, end)
    return None


def _as_moment(node: exp.Expr) -> exp.Expr:
    return filled("CAST($1 AS TIMESTAMP)", node) if node.is_string else node


def _whole_units(unit: str, start: exp.Expr, end: exp.Expr) -> exp.Expr | None:
    if unit in SECONDS_IN:
        seconds = "epoch(CAST($2 AS TIMESTAMP)) - epoch(CAST($1 AS TIMESTAMP))"
        return filled(f"CAST(trunc(({seconds}) / {SECONDS_IN[unit]}) AS BIGINT)", start, end)
    if unit in _MONTHS_IN:
        forwards, backwards = _WHOLE_MONTHS.format("$1", "$2"), _WHOLE_MONTHS.format("$2", "$1")
        return filled(f"(CASE WHEN $1 <= $2 THEN {forwards} ELSE -({backwards}) END // {_MONTHS_IN[unit]})", start, end)
    return None


def _multiple_of_interval(product: exp.Mul) -> exp.Expr | None:
    interval, count = sorted((product.left.unnest(), product.right.unnest()), key=lambda n: n.key != "interval")
    is_simple = isinstance(interval, exp.Interval) and interval.name.isdecimal() and interval.args.get("unit")
    if not is_simple or family_of(count) != "integer":
        return None
    return exp.Interval(this=filled(f"($1 * {interval.name})", count), unit=interval.args["unit"].copy())


def _quantified(comparison: exp.Expr) -> exp.Expr | None:
    """`x > ALL (…)` needs only the greatest of the list, and to know whether it is empty or holds a null."""
    listed = comparison.expression.this.unnest()
    if not isinstance(listed, exp.Query):
        return None
    # Something holds for any of them unless its opposite holds for all.
    is_any = isinstance(comparison.expression, exp.Any)
    operator = _OPPOSITES[type(comparison)] if is_any else type(comparison)
    if operator is exp.NEQ:
        among = comparison.this.isin(query=listed.copy())
        return exp.paren(among if is_any else among.not_())
    item = exp.column(listed.named_selects[0], "_listed", quoted=True)
    rows = exp.Select().from_(listed.subquery("_listed"))
    figures = ("min($1)", "max($1)", "count(*)", "count(*) - count($1)")
    totals = [rows.select(filled(figure, item).as_("_figure")).subquery() for figure in figures]
    refuted = _REFUTED_BY[operator].format(least="$2", greatest="$3")
    holds = f"CASE WHEN {refuted} THEN FALSE WHEN $4 = 0 OR ($1 IS NOT NULL AND $5 = 0) THEN TRUE END"
    return filled(f"(NOT {holds})" if is_any else holds, comparison.this, *totals)


def _align_branches(operation: exp.SetOperation) -> bool:
    """In DuckDB a column that is text in one branch is text in all, and a NULL takes the others' type."""
    branches, pending = [], [operation.this, operation.expression]
    while pending:
        branch = pending.pop().unnest()
        if isinstance(branch, exp.SetOperation):
            pending += [branch.this, branch.expression]
        else:
            branches.append([projection.unalias() for projection in branch.expressions])
    has_changed = False
    for cells in zip(*branches, strict=False):
        families = [family_of(cell) for cell in cells]
        common = "text" if "text" in families else widest(families)
        for cell, family in zip(cells, families, strict=True):
            if common in TYPE_NAMES and (
                isinstance(cell, exp.Null) or (common == "text" and family not in (None, common))
            ):
                cell.replace(filled(f"CAST($1 AS {TYPE_NAMES[common]})", cell))
                has_changed = True
    return has_changed
