"""Which quantity a price is the price of."""

import re

from sumwise.query.catalog import Catalog
from sumwise.query.fields import Field, words_of
from sumwise.query.intent import Formula
from sumwise.query.lexicon import units

_PER = re.compile(r"(?:(?<![a-z])per|Per)[ _]?(?P<en>[A-Za-z]+)$|^(?:每|单(?=件))(?P<zh>公斤|千克|平米|小时|\w)")


def is_cost(field: Field) -> bool:
    named = any(name in field.ref.column.lower() for name in ("成本", "cost", "cogs"))
    return named or field.means("unit_cost") not in (None, 0.7)


def priced_by_unit(catalog: Catalog, price: Field, near: str) -> Formula | None:
    """A Price per Keg goes with the Kegs, and a 每公斤进价 with the 重量(kg)."""
    is_hourly = re.search("hourly|时薪", price.ref.column.lower())
    if not (per := _PER.search("per hour" if is_hourly else price.ref.column)):
        return None
    said = (per["en"] or per["zh"]).lower()
    stem, unit = words_of(said)[0].stem, units().get(said)
    fitting = [
        field
        for field in catalog.by_table[near]
        if field.numeric
        and not _PER.search(field.ref.column)
        and (
            field.words[0].stem == stem
            or field.ref.column.endswith(f"{said}数")
            or (unit and field.unit and (field.unit.concept, field.unit.size) == (unit.concept, unit.size))
        )
    ]
    quantity = max(fitting, key=lambda field: field.total, default=None)
    is_reached = catalog.joins.reaches_up(near, price.ref.table)
    return Formula("*", quantity.ref, price.ref) if quantity and is_reached else None


def stocks_and_prices(catalog: Catalog) -> tuple[Field, list[Field]] | None:
    """What is in stock, with the prices at which it could be valued: its cost first, as the accounts have it."""
    for _, stock in catalog.nearest("stock", catalog.main_table):
        prices = [
            field
            for field in catalog.fields.values()
            if field.role == "level" and catalog.joins.reaches_up(stock.ref.table, field.ref.table)
            if is_cost(field) or field.means("price") is not None
        ]
        if prices and not stock.is_planned and stock.role != "money":
            return stock, sorted(prices, key=lambda field: not is_cost(field))
    return None
