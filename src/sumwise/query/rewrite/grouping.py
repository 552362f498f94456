"""Puts aggregates where SQL allows them, and groups by what is shown beside them."""

from collections.abc import Iterator

from sqlglot import exp

from sumwise.engines.sources import folded
from sumwise.engines.syntax import filled
from sumwise.query.rewrite.change import Change, changed, shown
from sumwise.query.rewrite.scopes import aliased, conjuncts, own, own_columns, selects, source_of, stored_column
from sumwise.schema import Schema

# DuckDB's aggregates that sqlglot takes for ordinary functions.
_OTHER_AGGREGATES = """
arbitrary arg_max_null arg_max_nulls_last arg_min_null arg_min_nulls_last approx_top_k bitstring_agg count_star entropy
favg fsum geomean geometric_mean histogram histogram_exact json_group_array json_group_object json_group_structure
kahan_sum kurtosis_pop list mad mean product reservoir_quantile sem sumkahan wavg weighted_avg
"""
_AGGREGATE_NAMES = frozenset(_OTHER_AGGREGATES.split())
_WRAPPERS = (exp.Filter, exp.IgnoreNulls, exp.RespectNulls, exp.WithinGroup)


def move_aggregate_filters(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    for select in selects(tree):
        if not (where := select.args.get("where")):
            continue
        parts = conjuncts(where.this)
        homes = [_home_of(part, select, schema) for part in parts]
        if all(home == "where" for home in homes):
            continue
        plain = [part.copy() for part, home in zip(parts, homes, strict=True) if home == "where"]
        for part, home in zip(parts, homes, strict=True):
            if home == "subquery":
                for aggregate in _aggregates(part):
                    name = shown(aggregate)
                    aggregate.replace(_over_all_rows(aggregate, select, plain))
                    yield changed("subquery", name=name, guess=bool(plain))
            elif home != "where":
                yield changed("having", condition=shown(part))
        select.set("where", None)
        clauses = {"having": select.having, "qualify": select.qualify}
        for part, home in zip(parts, homes, strict=True):
            clauses.get(home, select.where)(part, copy=False)


def _home_of(condition: exp.Expr, select: exp.Select, schema: Schema) -> str:
    by_alias = [target for c in own_columns(condition) if (target := aliased(select, c)) and not source_of(c, schema)]
    if any(own(node, exp.Window) for node in (condition, *by_alias) if not isinstance(node, exp.Query)):
        return "qualify"
    if aggregates := _aggregates(condition):
        inputs = [column for aggregate in aggregates for column in own_columns(aggregate)]
        if inputs and not any(_is_local(column, select, schema) for column in inputs) and select.parent_select:
            return "where"  # they are aggregates of the query around this one
        return "subquery" if _ungrouped(condition, select, schema) else "having"
    return "having" if any(map(_aggregates, by_alias)) else "where"


def _over_all_rows(aggregate: exp.Expr, select: exp.Select, conditions: list[exp.Expr]) -> exp.Expr:
    tables = select.copy().args
    inner = exp.Select(expressions=[aggregate.copy()], from_=tables.get("from_"), joins=tables.get("joins"))
    return inner.where(*conditions).subquery()


def unnest_aggregates(tree: exp.Query, _: Schema) -> Iterator[Change]:
    """AVG(SUM(x)) beside a GROUP BY is the average over the groups."""
    for select in selects(tree):
        having = select.args.get("having")
        shown_nested = [outer for item in select.expressions for outer in _nested(item)]
        if not select.args.get("group") or not (shown_nested or (having and _nested(having))):
            continue
        is_one_row = all(item.unalias() in shown_nested for item in select.expressions)
        parts = conjuncts(having.this) if having else []
        across_groups = [bool(_nested(part)) for part in parts]
        for outer in (*shown_nested, *(each for part in parts for each in _nested(part))):
            yield changed("over_groups", name=shown(outer), guess=bool(shown_nested) and not is_one_row)
            outer.replace(exp.Window(this=outer.copy(), over="OVER"))
        select.set("having", None)
        for part, is_across in zip(parts, across_groups, strict=True):
            (select.qualify if is_across else select.having)(part, copy=False)
        if is_one_row:
            select.distinct(copy=False)


def _nested(node: exp.Expr) -> list[exp.Expr]:
    calls = [call for call in _aggregates(node) if isinstance(call, exp.AggFunc) and isinstance(call.this, exp.Expr)]
    return [call for call in calls if _aggregates(call.this)]


def complete_group_by(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    for select in selects(tree):
        group = select.args.get("group")
        later = [clause for key in ("having", "order") if (clause := select.args.get(key))]
        aggregates = [aggregate for part in (*select.expressions, *later) for aggregate in _aggregates(part)]
        if not (group or aggregates) or (group and (group.args.get("all") or _has_sets(group))):
            continue
        for item in list(select.expressions):
            if loose := _ungrouped(item, select, schema):
                yield _group_by(item.unalias(), loose, select, aggregates, schema)
        for clause in later:
            for column in _ungrouped(clause, select, schema):
                same = [each for each in aggregates if _key(each.this, schema) == _key(column, schema)]
                if same and not _is_determined(column, select, schema):
                    column.replace(same[0].copy())
                    yield changed("column", written=column.name, real=shown(same[0]), guess=len(same) > 1)
                elif _is_determined(column, select, schema):
                    yield _group_by(column, [column], select, aggregates, schema)


def _has_sets(group: exp.Expr) -> bool:
    return group.find(exp.Rollup, exp.Cube, exp.GroupingSets, exp.Tuple, exp.Columns, exp.Star) is not None


def _group_by(
    item: exp.Expr, loose: list[exp.Column], select: exp.Select, aggregates: list[exp.Expr], schema: Schema
) -> Change:
    name, had_group = shown(item), bool(select.args.get("group"))
    stored = stored_column(item, schema)
    extreme = aggregates[0] if len(aggregates) == 1 and isinstance(aggregates[0], exp.Max | exp.Min) else None
    if extreme and not had_group and stored and stored.unique:
        # As in SQLite: the name on the row of the maximum. Groups of one row each would say nothing.
        picked = filled(f"ARG_{extreme.key}($1, $2)", item, extreme.this)
        item.replace(exp.alias_(picked, name, quoted=True) if item.parent is select else picked)
        return changed("row_of", name=name, extreme=shown(extreme), guess=True)
    mixed = bool(_aggregates(item) or own(item, exp.Window))
    determined = all(_is_determined(column, select, schema) for column in loose)
    first_grouping = not had_group or bool(select.meta.get("grouped_here"))
    select.meta["grouped_here"] = first_grouping
    select.group_by(*(key.copy() for key in (loose if mixed else [item])), copy=False)
    return changed("grouped", name=name, guess=not determined and (mixed or bool(extreme) or not first_grouping))


def _is_determined(column: exp.Column, select: exp.Select, schema: Schema) -> bool:
    """Whether each group has one value of the column, as it has when grouped by the key of the column's table."""
    fixed = _group_keys(select, schema)
    for join in select.args.get("joins") or ():
        for part in conjuncts(join.args["on"]) if join.args.get("on") else ():
            if isinstance(part, exp.EQ) and fixed & (sides := {_key(part.left, schema), _key(part.right, schema)}):
                fixed |= sides
    source = source_of(column, schema)
    unique = [each.name for each in source.table.columns if each.unique] if source and source.table else []
    keys = {folded(f"{source.alias}.{name}") for name in unique if source}
    return bool(fixed & (keys | {_key(column, schema)}))


def _is_aggregate(node: exp.Expr) -> bool:
    if isinstance(node, _WRAPPERS):
        is_call = True
    elif isinstance(node, exp.Anonymous):
        is_call = node.name.lower() in _AGGREGATE_NAMES
    else:
        is_call = isinstance(node, exp.AggFunc | exp.List)
    return is_call and not (isinstance(node.parent, (exp.Window, *_WRAPPERS)) and node.arg_key == "this")


def _aggregates(node: exp.Expr) -> list[exp.Expr]:
    return [] if isinstance(node, exp.Query) else [inner for inner in own(node, exp.Expr) if _is_aggregate(inner)]


def _key(node: exp.Expr | None, schema: Schema) -> str:
    """The same text for two spellings of one expression."""
    if node is None:
        return ""
    if isinstance(node, exp.Paren):
        return _key(node.this, schema)
    if isinstance(node, exp.Column):
        source = source_of(node, schema)
        return folded(f"{source.alias if source else ''}.{node.name}")
    parts = [_key(child, schema) for child in node.iter_expressions()]
    return f"{node.key}({','.join(parts)})" if parts else folded(node.sql())


def _group_keys(select: exp.Select, schema: Schema) -> set[str]:
    keys = set()
    for key in select.args["group"].expressions if select.args.get("group") else ():
        keys.add(_key(key, schema))
        if key.is_int and 0 < int(key.to_py()) <= len(select.expressions):
            keys.add(_key(select.expressions[int(key.to_py()) - 1].unalias(), schema))
        elif isinstance(key, exp.Column) and (target := aliased(select, key)):
            keys.add(_key(target, schema))
    return keys


def _is_local(column: exp.Column, select: exp.Select, schema: Schema) -> bool:
    source = source_of(column, schema)
    return source is not None and source.node.parent_select is select


def _ungrouped(node: exp.Expr, select: exp.Select, schema: Schema) -> list[exp.Column]:
    """The columns in `node` that are neither grouped by nor inside an aggregate."""
    keys = _group_keys(select, schema)

    def is_settled(inner: exp.Expr) -> bool:
        return isinstance(inner, exp.Query | exp.Lambda) or _is_aggregate(inner) or _key(inner, schema) in keys

    def names_output(column: exp.Column) -> bool:
        return node.arg_key in ("having", "order") and aliased(select, column) is not None

    columns = [inner for inner in node.walk(prune=is_settled) if isinstance(inner, exp.Column)]
    return [c for c in columns if not is_settled(c) and _is_local(c, select, schema) and not names_output(c)]
