"""Holding a glossary against a dataset: its names get the data's spelling, and what fits nothing is set aside."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import TypeVar

from sqlglot import exp

from sumwise.engines.guard import parse_sql
from sumwise.errors import QueryError
from sumwise.messages import Message
from sumwise.schema import Column, Glossary, Relationship, Schema, TableSchema

Fitted = TypeVar("Fitted")

_LISTED_NAMES = 20


@dataclass(frozen=True)
class Misfit:
    """An entry that cannot be used with this data."""

    message: Message
    is_filter: bool  # leaving it out changes answers without a sign
    is_foreign: bool  # it resembles nothing here, so a shared glossary may mean it for other files


class _Unfit(Exception):
    def __init__(self, reason: Message, *, is_foreign: bool = False) -> None:
        self.reason, self.is_foreign = reason, is_foreign


def fit_glossary(glossary: Glossary, schema: Schema) -> tuple[Schema, list[Misfit]]:
    """The schema with the usable part of the glossary in it."""
    misfits: list[Misfit] = []

    def tried(entry: str, fit: Callable[..., Fitted], subject: object, *, is_filter: bool = False) -> list[Fitted]:
        try:
            return [fit(subject, schema)]
        except _Unfit as unfit:
            message = Message("datasets.glossary_entry", {"entry": entry, "reason": unfit.reason})
            misfits.append(Misfit(message, is_filter, unfit.is_foreign))
            return []

    tables: dict[str, tuple[str, ...]] = {}
    columns: dict[str, tuple[str, ...]] = {}
    for name, others in glossary.tables.items():
        for table in tried(name, _table, name):
            tables[table.name] = tables.get(table.name, ()) + others
    for name, others in glossary.columns.items():
        for spelling in tried(name, _column_spelling, name):
            columns[spelling] = columns.get(spelling, ()) + others
    links = tuple(
        found for link in glossary.relationships for found in tried(f"{link.table}.{link.column}", _relationship, link)
    )
    fitted = replace(
        glossary,
        tables=tables,
        columns=columns,
        terms={name: sql for name, sql in glossary.terms.items() if tried(name, _condition, sql)},
        metrics=tuple(metric for metric in glossary.metrics if tried(metric.name, _aggregate, metric.sql)),
        default_filters=tuple(sql for sql in glossary.default_filters if tried(sql, _condition, sql, is_filter=True)),
        relationships=links,
    )
    overruled = {(link.table, link.column) for link in links}
    reversed_links = {(link.parent, link.parent_column, link.table, link.column) for link in links}
    kept = tuple(
        link
        for link in schema.relationships
        if (link.table, link.column) not in overruled
        and (link.table, link.column, link.parent, link.parent_column) not in reversed_links
    )
    return Schema(schema.tables, links + kept, fitted), misfits


def trial_queries(schema: Schema) -> Iterator[tuple[str, exp.Select]]:
    """For each SQL entry of a fitted glossary, a query that returns nothing, and fails if the entry cannot run."""
    glossary = schema.glossary
    conditions = [*glossary.terms.items(), *((sql, sql) for sql in glossary.default_filters)]
    entries = [(name, sql, True) for name, sql in conditions] + [(m.name, m.sql, False) for m in glossary.metrics]
    for name, sql, is_condition in entries:
        tree = _expression(sql)
        homes: list[TableSchema] = []
        for column, candidates in _homes(tree, schema):
            home = next((table for table in candidates if any(table is known for known in homes)), candidates[0])
            homes += [] if any(home is known for known in homes) else [home]
            column.set("table", exp.to_identifier(home.name, quoted=True))
        first, *rest = (exp.Table(this=exp.to_identifier(t.name, quoted=True)) for t in homes or schema.tables[:1])
        query = exp.select("1" if is_condition else tree).from_(first)
        for table in rest:
            query = query.join(table, join_type="cross")
        yield name, (query.where(tree) if is_condition else query).limit(0)


def _unknown(key: str, name: str, known: Sequence[str], *, is_local: bool = False) -> _Unfit:
    spellings = {other.casefold(): other for other in known}
    close = [spellings[other] for other in get_close_matches(name.casefold(), spellings, cutoff=0.65)]
    listed = close or list(spellings.values())[:_LISTED_NAMES]
    return _Unfit(Message(key, {"name": name, "known": listed}), is_foreign=not close and not is_local)


def _table(name: str, schema: Schema) -> TableSchema:
    if table := schema.table(name):
        return table
    raise _unknown("datasets.glossary_no_table", name, [table.name for table in schema.tables])


def _column_of(table: TableSchema, name: str) -> Column:
    if column := table.column(name):
        return column
    raise _unknown("datasets.glossary_no_column", name, [column.name for column in table.columns], is_local=True)


def _qualified(name: str, schema: Schema) -> tuple[TableSchema, Column]:
    """Either half of `table.column` may itself hold dots."""
    tables = [table for table in schema.tables if name.casefold().startswith(table.name.casefold() + ".")]
    table = max(tables, key=lambda table: len(table.name)) if tables else _table(name.rpartition(".")[0], schema)
    return table, _column_of(table, name[len(table.name) + 1 :])


def _holders(name: str, schema: Schema) -> list[TableSchema]:
    if tables := [table for table in schema.tables if table.column(name)]:
        return tables
    raise _unknown("datasets.glossary_no_column", name, [c.name for table in schema.tables for c in table.columns])


def _column_spelling(name: str, schema: Schema) -> str:
    if "." in name and not any(table.column(name) for table in schema.tables):
        table, column = _qualified(name, schema)
        return f"{table.name}.{column.name}"
    return _column_of(_holders(name, schema)[0], name).name


def _relationship(link: Relationship, schema: Schema) -> Relationship:
    table, column = _qualified(f"{link.table}.{link.column}", schema)
    parent, key = _qualified(f"{link.parent}.{link.parent_column}", schema)
    if column is key:
        raise _Unfit(Message("datasets.glossary_same_column"))
    if column.unique and not key.unique:
        table, column, parent, key = parent, key, table, column
    link = Relationship(table.name, column.name, parent.name, key.name, origin="glossary")
    if not key.unique:
        return replace(link, cardinality="many-to-many")
    return replace(link, cardinality="one-to-one") if column.unique else link


def _expression(sql: str) -> exp.Expression:
    try:
        tree = parse_sql(sql)
    except QueryError as error:
        raise _Unfit(error.message) from None
    if not isinstance(tree, exp.Condition | exp.Filter | exp.Window):
        raise _Unfit(Message("datasets.glossary_not_expression"))
    return tree


def _homes(tree: exp.Expression, schema: Schema) -> list[tuple[exp.Column, list[TableSchema]]]:
    """Each column outside any subquery, with the tables that it may belong to."""
    homes = []
    for column in tree.find_all(exp.Column):
        if column.find_ancestor(exp.Select):
            continue
        tables = [_table(column.table, schema)] if column.table else _holders(column.name, schema)
        _column_of(tables[0], column.name)
        homes.append((column, tables))
    for table in tree.find_all(exp.Table):
        if not tree.find(exp.CTE):
            _table(table.name, schema)
    return homes


def _aggregates(tree: exp.Expression) -> bool:
    return any(not call.find_ancestor(exp.Select) for call in tree.find_all(exp.AggFunc))


def _condition(sql: str, schema: Schema) -> bool:
    tree = _expression(sql)
    homes = _homes(tree, schema)
    core = tree.unnest()
    is_number = isinstance(core, exp.Column) and _column_of(homes[0][1][0], core.name).kind != "boolean"
    if is_number or isinstance(core, exp.Literal | exp.Add | exp.Sub | exp.Mul | exp.Div) or _aggregates(tree):
        raise _Unfit(Message("datasets.glossary_not_condition"))
    return True


def _aggregate(sql: str, schema: Schema) -> bool:
    tree = _expression(sql)
    _homes(tree, schema)
    if not tree.find(exp.AggFunc, exp.Anonymous):
        raise _Unfit(Message("datasets.glossary_not_aggregate"))
    return True
