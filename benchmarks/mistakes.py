"""Seeds one mistake in a query, for checks.py. Each function changes the tree, or returns False if it cannot."""

import re
from random import Random

import sqlglot
from sqlglot import exp

from sumwise.schema import Column, Schema

DATE = re.compile(r"(19|20)\d\d(-\d\d(-\d\d)?)?")
OTHER_AGGREGATES = {
    exp.Sum: (exp.Avg, exp.Max, exp.Count),
    exp.Avg: (exp.Sum, exp.Median),
    exp.Median: (exp.Avg,),
    exp.Max: (exp.Min, exp.Sum),
    exp.Min: (exp.Max, exp.Avg),
}
OTHER_SIGNS = {exp.GT: exp.LT, exp.GTE: exp.LTE, exp.LT: exp.GT, exp.LTE: exp.GTE, exp.NEQ: exp.EQ}


def columns_of(node: exp.Expr, schema: Schema) -> list[Column]:
    tables = [schema.table(table.name) for table in node.find_all(exp.Table)]
    return [column for table in tables if table for column in table.columns]


def swap_one(swaps: list[tuple[exp.Expr, exp.Expr]], random: Random) -> bool:
    if swaps:
        old, new = random.choice(swaps)
        old.replace(new)
    return bool(swaps)


def dropped_filter(tree: exp.Expr, schema: Schema, random: Random) -> bool:
    clauses = [clause for clause in tree.find_all(exp.Where, exp.Having) if isinstance(clause.parent, exp.Select)]
    if not clauses:
        return False
    clause = random.choice(clauses)
    parts = list(clause.this.flatten(unnest=False)) if isinstance(clause.this, exp.And) else [clause.this]
    parts.pop(random.randrange(len(parts)))
    clause.replace(type(clause)(this=exp.and_(*parts)) if parts else None)
    return True


def invented_filter(tree: exp.Expr, schema: Schema, random: Random) -> bool:
    select = random.choice(list(tree.find_all(exp.Table))).find_ancestor(exp.Select)
    conditions = []
    for column in columns_of(select, schema):
        name = exp.column(column.name, quoted=True)
        if column.kind == "text" and 1 < len(column.values) <= 30:
            conditions.append(random.choice([name.eq, name.neq])(random.choice(column.values)))
        elif column.quartiles:
            conditions.append(name > (0 if column.minimum <= 0 else round(column.quartiles[1])))
        elif column.kind == "date" and column.maximum:
            conditions.append(name >= f"{column.maximum[:4]}-01-01")
    return bool(conditions and select.where(random.choice(conditions), copy=False))


def wrong_value(tree: exp.Expr, schema: Schema, random: Random) -> bool:
    swaps = []
    for node in tree.find_all(exp.Literal):
        if DATE.fullmatch(node.name) or not isinstance(node.parent, exp.Predicate | exp.Limit):
            continue
        if node.is_number:
            swaps.append((node, exp.Literal.number(int(float(node.name)) * 2 + 1)))
        for column in columns_of(tree, schema) if node.is_string else ():
            if node.name in column.values and len(column.values) > 1:
                swaps.append((node, exp.Literal.string(random.choice([v for v in column.values if v != node.name]))))
    return swap_one(swaps, random)


def wrong_period(tree: exp.Expr, schema: Schema, random: Random) -> bool:
    """Every year is one earlier, or one date is in another month."""
    dates = [node for node in tree.find_all(exp.Literal) if DATE.fullmatch(node.name)]
    days = [node for node in dates if len(node.name) == 10]
    if days and random.random() < 0.5:
        day = random.choice(days)
        day.set("this", f"{day.name[:5]}{(int(day.name[5:7]) - 2) % 12 + 1:02}-{min(day.name[8:], '28')}")
        return True
    for node in dates:
        node.set("this", f"{int(node.name[:4]) - 1}{node.name[4:]}")
    return bool(dates)


def wrong_aggregate(tree: exp.Expr, schema: Schema, random: Random) -> bool:
    swaps = [
        (node, other(this=node.this.copy()))
        for node in tree.find_all(*OTHER_AGGREGATES)
        for other in OTHER_AGGREGATES[type(node)]
    ]
    swaps += [(node, exp.Count(this=exp.Star())) for node in tree.find_all(exp.Count) if node.find(exp.Distinct)]
    return swap_one(swaps, random)


def wrong_direction(tree: exp.Expr, schema: Schema, random: Random) -> bool:
    """An order or a comparison is turned round."""
    nodes = list(tree.find_all(exp.Ordered, *OTHER_SIGNS))
    if not nodes:
        return False
    node = random.choice(nodes)
    if isinstance(node, exp.Ordered):
        node.set("desc", not node.args.get("desc"))
    else:
        node.replace(OTHER_SIGNS[type(node)](**node.args))
    return True


def mistakes_in(sql: str, schema: Schema, random: Random) -> list[tuple[str, str]]:
    """Each kind of mistake that the query has room for, with the query that has it."""
    found = []
    for seed in (dropped_filter, invented_filter, wrong_value, wrong_period, wrong_aggregate, wrong_direction):
        tree = sqlglot.parse_one(sql, dialect="duckdb")
        if seed(tree, schema, random):
            found.append((seed.__name__.replace("_", " "), tree.sql("duckdb")))
    return found
