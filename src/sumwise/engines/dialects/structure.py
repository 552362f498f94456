"""Rewrites the clauses that only DuckDB has, or that engines resolve differently, into plain nested SELECTs.

The query must be qualified, so that a column without a table can only be a reference to an alias.
"""

from functools import reduce
from typing import cast

from sqlglot import exp
from sqlglot.optimizer.scope import find_all_in_scope, walk_in_scope

from sumwise.engines.dialects.dialect import Dialect

_INNER = "_inner"


def flatten_clauses(query: exp.Query, dialect: Dialect) -> exp.Query:
    root = exp.Paren(this=query)  # so that the query itself can be replaced
    for values in list(query.find_all(exp.Values)):
        _values_as_union(values)
    for node in reversed(list(query.find_all(exp.Query))):
        if isinstance(node, exp.Select):
            _inline_windows(node)
            _expand_group_by_all(node)
            _expand_aliases(node)
            _distinct_on_as_qualify(node, dialect)
            _lift_order(node, dialect)
            _lift_qualify(node)
        else:
            _order_from_outside(node, dialect)
    for operation in list(root.find_all(exp.SetOperation)):
        _plain_operands(operation)
    flattened: exp.Query = root.this.pop()
    return flattened


def _values_as_union(values: exp.Values) -> None:
    """SQLite cannot name the columns of VALUES."""
    names = values.alias_column_names
    if values.alias and all(len(row.expressions) == len(names) for row in values.expressions):
        rows: list[exp.Query] = [exp.select(*map(exp.alias_, row.expressions, names)) for row in values.expressions]
        union = reduce(lambda above, row: exp.union(above, row, distinct=False, copy=False), rows)
        values.replace(union.subquery(values.alias, copy=False))


def _inline_windows(select: exp.Select) -> None:
    definitions = {window.name: window for window in select.args.pop("windows", None) or []}
    for window in list(find_all_in_scope(select, exp.Window)):
        while base := definitions.get(window.alias):
            for key in ("partition_by", "order", "spec"):
                if not window.args.get(key):
                    window.set(key, base.copy().args.get(key))
            window.set("alias", base.copy().args.get("alias"))


def _expand_group_by_all(select: exp.Select) -> None:
    group = select.args.get("group")
    if group and group.args.get("all"):
        projections = (projection.unalias() for projection in select.expressions)
        keys = [key.copy() for key in projections if key.find(exp.Column) and not _aggregates(key)]
        select.set("group", exp.Group(expressions=keys) if keys else None)


def _aggregates(expression: exp.Expr) -> bool:
    return any(_is_aggregate(node) or isinstance(node, exp.Window) for node in walk_in_scope(expression))


def _is_aggregate(node: exp.Expr) -> bool:
    if isinstance(node, exp.Anonymous):
        return node.name.lower() in ("mean", "count_star")
    return isinstance(node, exp.AggFunc | exp.Filter | exp.WithinGroup)


def _expand_aliases(select: exp.Select) -> None:
    projections = {projection.alias: projection.unalias() for projection in select.expressions}
    order = select.args.get("order")
    if order and isinstance(order.expressions[0].this, exp.Var):  # ORDER BY ALL
        order.set("expressions", [_reordered(order.expressions[0], p.unalias().copy()) for p in select.expressions])
    group = select.args.get("group")
    grouped = set(group.find_all(exp.Column)) if group else set()
    for clause in filter(None, map(select.args.get, ("order", "qualify", "having", "distinct"))):
        for column in list(find_all_in_scope(clause, exp.Column)):
            meant = projections.get(column.name)
            # In `SUM(x) AS x ... ORDER BY -x`, x is the alias, since the column is not grouped.
            shadowed = group is not None and column not in grouped and not _inside_aggregate(column)
            if meant is not None and (not column.table or (shadowed and _aggregates(meant))):
                column.replace(meant.copy() if isinstance(column.parent, exp.Ordered) else exp.paren(meant))


def _inside_aggregate(node: exp.Expr) -> bool:
    while node.parent and not isinstance(node, exp.Select):
        node = node.parent
        if _is_aggregate(node) and not (isinstance(node.parent, exp.Window) and node.arg_key == "this"):
            return True
    return False


def _distinct_on_as_qualify(select: exp.Select, dialect: Dialect) -> None:
    distinct = select.args.get("distinct")
    if not (distinct and distinct.args.get("on")):
        return
    if select.args.get("qualify"):
        raise dialect.lacks("DISTINCT ON … QUALIFY")
    keys = distinct.pop().args["on"].expressions
    order = select.args.get("order") or exp.Order(expressions=[exp.Ordered(this=keys[0].copy())])
    number = exp.Window(this=exp.RowNumber(), partition_by=keys, order=order.copy(), over="OVER")
    select.set("qualify", exp.Qualify(this=number.eq(1)))


def _lift_order(select: exp.Select, dialect: Dialect) -> None:
    """Sort keys become columns of an inner query, where no engine can take a name for another than DuckDB does."""
    order = select.args.get("order")
    if not order:
        return
    names = [projection.alias for projection in select.expressions]
    values = [projection.unalias() for projection in select.expressions]
    for ordered in order.expressions:
        if ordered.this not in values:
            if select.args.get("distinct"):
                raise dialect.lacks(f"SELECT DISTINCT … ORDER BY {ordered.this.sql('duckdb')}")
            values.append(ordered.this)
        ordered.set("this", _inner_column(values.index(ordered.this)))
    _number_projections(select, values)
    _wrap(select, names, ("order", "limit", "offset"))


def _lift_qualify(select: exp.Select) -> None:
    qualify = select.args.pop("qualify", None)
    if qualify:
        names = [projection.alias for projection in select.expressions]
        _number_projections(select, [*(projection.unalias() for projection in select.expressions), qualify.this])
        _wrap(select, names, ("distinct", "limit", "offset")).where(_inner_column(len(names)), copy=False)


def _order_from_outside(query: exp.Query, dialect: Dialect) -> None:
    """For a set operation, or a query in brackets, with an ORDER BY or LIMIT of its own."""
    is_bracketed_root = isinstance(query, exp.Subquery) and query.parent is not None and query.parent.parent is None
    if not is_bracketed_root and not any(map(query.args.get, ("order", "limit", "offset"))):
        return
    first: exp.Expr = query
    while not isinstance(first, exp.Select):
        first = first.this
    names = [projection.alias for projection in first.expressions]
    if order := query.args.get("order"):
        if isinstance(order.expressions[0].this, exp.Var):
            order.set("expressions", [_reordered(order.expressions[0], _inner_column(n)) for n in range(len(names))])
        else:
            for column in list(order.find_all(exp.Column)):
                if column.name not in names:
                    raise dialect.lacks(f"UNION … ORDER BY {column.sql('duckdb')}")
                column.replace(_inner_column(names.index(column.name)))
    _number_projections(first, [projection.unalias() for projection in first.expressions])
    _wrap(query, names, ("order", "limit", "offset"))


def _plain_operands(operation: exp.SetOperation) -> None:
    """SQLite takes no brackets around an operand, and gives INTERSECT no precedence."""
    for operand in (operation.this, operation.expression):
        if isinstance(operand, exp.Subquery) or (isinstance(operand, exp.SetOperation) and operand.arg_key != "this"):
            outer = operand.replace(exp.Select(expressions=[]))
            inner = cast(exp.Query, operand.unnest())
            outer.set("expressions", [exp.column(name, _INNER, quoted=True).as_(name) for name in inner.named_selects])
            outer.from_(inner.subquery(_INNER, copy=False), copy=False)


def _wrap(query: exp.Query, names: list[str], moved: tuple[str, ...]) -> exp.Select:
    outer = exp.Select(expressions=[_inner_column(n).as_(name, quoted=True) for n, name in enumerate(names)])
    query.replace(outer)
    for key in ("with_", *moved):
        outer.set(key, query.args.pop(key, None))
    return outer.from_(cast(exp.Query, query.unnest()).subquery(_INNER, copy=False), copy=False)


def _number_projections(select: exp.Select, values: list[exp.Expr]) -> None:
    select.set("expressions", [exp.Alias(this=v, alias=exp.to_identifier(f"_c{n}")) for n, v in enumerate(values)])


def _inner_column(position: int) -> exp.Column:
    return exp.column(f"_c{position}", _INNER)


def _reordered(model: exp.Ordered, key: exp.Expr) -> exp.Ordered:
    return exp.Ordered(this=key, desc=model.args.get("desc"), nulls_first=model.args.get("nulls_first"))
