"""Turns a standard or glossary metric into a measure on this dataset, if it has the columns for it."""

import ast
import re

from sumwise.messages import Language
from sumwise.query.catalog import Catalog
from sumwise.query.fields import Field
from sumwise.query.intent import Aggregate, Combined, Custom, Formula, Measure, Operand, PassRate, Ref, Test, home_of
from sumwise.query.lexicon import StandardMetric, word_list
from sumwise.query.parsing.prices import is_cost, priced_by_unit
from sumwise.schema import Metric

_OPERATIONS: dict[type, str] = {ast.Div: "ratio", ast.Sub: "difference", ast.Add: "total"}


class _LacksColumnError(Exception):
    pass


def metric_measure(metric: Metric | StandardMetric, catalog: Catalog, near: str, language: Language) -> Measure | None:
    if isinstance(metric, Metric):
        return Custom(metric.name, metric.sql, table_of_sql(metric.sql, catalog))
    title = metric.chinese[0] if language == "zh" else metric.english[0]
    for formula in metric.formulas:
        try:
            return _measure(ast.parse(formula, mode="eval").body, catalog, near, title)
        except _LacksColumnError:
            continue
    return None


def table_of_sql(sql: str, catalog: Catalog) -> str:
    """The finest table that has a column of a glossary expression."""
    import sqlglot

    columns = list(sqlglot.parse_one(sql, dialect="duckdb").find_all(sqlglot.exp.Column))
    tables = [
        ref.table
        for column in columns
        for ref in catalog.fields
        if ref.column.casefold() == column.name.casefold() and column.table.casefold() in ("", ref.table.casefold())
    ]
    return max(tables, key=lambda table: catalog.tables[table].rows, default=catalog.main_table)


def revenue_operand(catalog: Catalog, near: str) -> Operand | None:
    """The money that came in: its own column, or a general amount, or price times quantity."""
    if billed := _billed_amount(catalog):
        return billed
    sold_for = [f for f in catalog.fields.values() if _is_a_sale_price(f) and catalog.dates(f.ref.table)]
    beside = catalog.by_table[sold_for[0].ref.table] if sold_for else []
    if sold_for and not any(
        (f.role == "quantity" and f.means("quantity") is not None)
        or (f.role == "money" and f.total > sold_for[0].total / 2 and not is_cost(f))
        for f in beside
    ):
        return sold_for[0].ref
    for named in (f for f in catalog.by_table[near] if f.numeric and f.ref.column.lower() == "revenue"):
        return named.ref
    for concept in ("revenue", "amount"):
        found = [field for cost, field in catalog.nearest(concept, near, ("money",)) if field.means(concept) != 0.7]
        found = [
            f
            for f in found
            if f.ref.table == near or not any(word in f.ref.column.lower() for word in word_list("paid_back"))
        ]
        # The amount of a gift or a refund in some other table is not what came in.
        found = [f for f in found if f.ref.table == near or not _has_takings(catalog, near) or f.means(concept) == 0]
        if found:
            # Of two amounts, one that is a tenth of the other is only some part of it.
            found += [f for _, f in catalog.nearest("paid_amount", near, ("money",)) if f.means("paid_amount") == 0]
            if len(found) > 2 and not found[0].concepts & {"revenue", "amount"}:
                return max(found, key=lambda field: field.total).ref
            return next((f for f in found if 10 * f.total >= max(each.total for each in found)), found[0]).ref
    paid = [f for cost, f in catalog.nearest("paid_amount", near, ("money",)) if f.means("paid_amount") == 0]
    if paid and 1.3 * paid[0].total >= max(f.total for f in catalog.by_table[paid[0].ref.table] if f.role == "money"):
        return paid[0].ref
    if product := price_times_quantity(catalog, near):
        return product
    charges = [f for f in catalog.by_table[catalog.main_table] if catalog.is_money(f) and not is_cost(f)]
    charges = charges or [
        f for f in catalog.fields.values() if f.role == "level" and catalog.is_money(f) and not is_cost(f)
    ]
    largest = max(charges, key=lambda f: f.total, default=None)
    return largest.ref if largest and any(largest.means(c) is not None for c in word_list("takings")) else None


def _is_a_sale_price(field: Field) -> bool:
    return field.numeric and re.match(r"(sale|sold|selling)[ _]?price|成交价", field.ref.column.lower()) is not None


def _billed_amount(catalog: Catalog) -> Ref | None:
    """Where the main table holds the payments of invoices or contracts, the revenue is theirs."""
    main = catalog.main_table
    if not any("payment" in word.concepts or word.text in ("回款", "收款") for word in catalog.table_words[main]):
        return None
    bills = [
        to.table for key, to in catalog.joins.parent.items() if key.table == main and catalog.holds_events(to.table)
    ]
    moneys = [field for table in bills for field in catalog.by_table[table] if field.role == "money"]
    return max(moneys, key=lambda field: field.total).ref if moneys else None


def _has_takings(catalog: Catalog, table: str) -> bool:
    fields = catalog.by_table[table]
    return any(catalog.is_money(f) and (f.role == "level" or f.means("paid_amount") not in (None, 0.7)) for f in fields)


def price_times_quantity(catalog: Catalog, near: str) -> Formula | None:
    for _, quantity in catalog.nearest("quantity", near, ("quantity",))[:1]:
        for _, price in catalog.nearest("price", quantity.ref.table, ("level",)):
            if catalog.joins.reaches_up(quantity.ref.table, price.ref.table):
                return Formula("*", quantity.ref, price.ref)
    prices = (price for _, price in catalog.nearest("price", near, ("level",)) if not is_cost(price))
    return next(filter(None, (priced_by_unit(catalog, price, catalog.main_table) for price in prices)), None)


def _measure(node: ast.expr, catalog: Catalog, near: str, title: str) -> Measure:
    match node:
        case ast.Name(concept):
            finder = {"revenue": _revenue, "cost": _cost}.get(concept)
            operand = finder(catalog, near) if finder else _figure(concept, catalog, near)
            if operand is None:
                raise _LacksColumnError
            return Aggregate("sum", home_of(operand), operand)
        case ast.BinOp(left, op, right):
            first, second = (_measure(side, catalog, near, "") for side in (left, right))
            first = _due_beside(second, catalog) if first == second else first
            return Combined(_OPERATIONS[type(op)], first, second, title)
        case ast.Call(ast.Name("share"), [part, whole]):
            top, bottom = (_measure(side, catalog, near, "") for side in (part, whole))
            return Combined("share", top, _due_beside(top, catalog) if top == bottom else bottom, title)
        case ast.Call(ast.Name("count"), [ast.Name(concept)]):
            return _count(concept, catalog)
        case ast.Call(ast.Name("repeat"), [ast.Name(who), ast.Name(what)]):
            return PassRate(_key(who, catalog, near), Test(_count(what, catalog), ">=", 2), title)
    raise ValueError(ast.unparse(node))


def _due_beside(paid: Measure, catalog: Catalog) -> Aggregate:
    """Where the revenue was taken to be what was paid, the larger sum beside that is what was due."""
    got = catalog[paid.operand] if isinstance(paid, Aggregate) and isinstance(paid.operand, Ref) else None
    if got is None or got.means("paid_amount") is None:
        raise _LacksColumnError
    larger = [f for f in catalog.by_table[got.ref.table] if f.role == "money" and got.total < f.total < 3 * got.total]
    if len(larger) != 1:
        raise _LacksColumnError
    return Aggregate("sum", got.ref.table, larger[0].ref)


def _revenue(catalog: Catalog, near: str) -> Operand | None:
    """Where no column is called so, it is the largest sum of money in the main table that is no outlay."""
    found = revenue_operand(catalog, near)
    fields = [f for f in catalog.by_table[catalog.main_table] if catalog.is_money(f) and not _is_cost(f)]
    charges = [f for f in fields if not any(f.means(concept) is not None for concept in word_list("outlays"))]
    is_main = found is not None and not catalog.joins.is_below(home_of(found), catalog.main_table)
    largest = max(charges, key=lambda field: field.total, default=None)
    return found if is_main or largest is None else largest.ref


def _is_cost(field: Field) -> bool:
    return any(name in field.ref.column.lower() for name in ("成本", "cost", "cogs"))


def _cost(catalog: Catalog, near: str) -> Operand | None:
    named = [f.ref for f in catalog.by_table[catalog.main_table] if f.role == "money" and _is_cost(f)]
    each = (field for field in catalog.fields.values() if field.numeric and is_cost(field) and not named)
    if by_unit := next(filter(None, (priced_by_unit(catalog, cost, catalog.main_table) for cost in each)), None):
        return by_unit
    if found := _figure("cost", catalog, near) or (named[0] if len(named) == 1 else None):
        return found
    counts = [f for f in catalog.by_table[catalog.main_table] if f.role == "quantity"]
    named_counts = [field for _, field in catalog.nearest("quantity", catalog.main_table, ("quantity",))]
    for quantity in (counts if len(counts) == 1 else named_counts)[:1]:
        for cost in (field for field in catalog.fields.values() if field.role == "level" and is_cost(field)):
            if catalog.joins.reaches_up(quantity.ref.table, cost.ref.table):
                return Formula("*", quantity.ref, cost.ref)
    return None


def _figure(concept: str, catalog: Catalog, near: str) -> Ref | None:
    found = [f for _, f in catalog.nearest(concept, near, ("money", "quantity", "number")) if f.means(concept) != 0.7]
    return found[0].ref if found else None


def _key(concept: str, catalog: Catalog, near: str = "") -> Ref:
    events = catalog.main_table
    found = [field.ref for _, field in catalog.nearest(concept, events, ("identifier",))]
    found += [field.ref for _, field in catalog.nearest(concept, events, ("name",))]
    found += [field.ref for _, field in catalog.nearest(concept, events, ("category",)) if len(field.words) == 1]
    # Whatever the one thing is called that the events belong to, it is the one who comes back.
    parents = [ref for ref in catalog.joins.parent if ref.table == events]
    above = [key for key, to in catalog.joins.parent.items() if catalog.joins.reaches_up(events, key.table)]
    persons = [key for key in above if _names_clients(catalog, catalog.joins.parent[key].table)]
    others = [key for key in above if not _names_wares(catalog, catalog.joins.parent[key].table)]
    others = [key for key in others if not catalog.holds_events(catalog.joins.parent[key].table)]
    named = [key for key in others if catalog.joins.parent[key].table == near]
    cards = [f.ref for f in catalog.by_table[events] if f.role == "identifier" and f.is_person and not f.column.unique]
    cards += [f.ref for f in catalog.by_table[events] if f.role == "identifier" and f.ref.column.startswith("会员")]
    cards = [ref for ref in cards if ref not in catalog.joins.parent]
    lone = others if len(others) == 1 else parents * (len(parents) == 1)
    found += (persons or cards or named or lone) if concept == "customer" and not found else []
    if not found:
        raise _LacksColumnError
    return found[0]


def _names_wares(catalog: Catalog, table: str) -> bool:
    return any(word.concepts & word_list("wares") for word in catalog.table_words[table])


def _names_clients(catalog: Catalog, table: str) -> bool:
    return any(word.concepts & word_list("clients") for word in catalog.table_words[table])


def _count(concept: str, catalog: Catalog) -> Aggregate:
    events = catalog.main_table
    if concept != "order":
        return Aggregate("distinct", events, _key(concept, catalog))
    keys = [f for _, f in catalog.nearest(concept, events, ("identifier",)) if f.ref.table == events]
    first = catalog.by_table[events][0]
    # The lines of one receipt share its number.
    own_number = first.role == "identifier" and first.ref not in catalog.joins.parent and not first.is_person
    keys = keys or [first] * (own_number and first.column.distinct > 0.25 * catalog.tables[events].rows)
    return (
        Aggregate("distinct", events, keys[0].ref) if keys and not keys[0].column.unique else Aggregate("count", events)
    )
