"""Mends names that lack their quotes, and names and values that are in each other's."""

import re
from collections.abc import Iterator

from sqlglot import exp

from sumwise.engines.guard import guard
from sumwise.errors import QueryError
from sumwise.query.rewrite.change import Change, changed
from sumwise.query.rewrite.columns import is_known
from sumwise.query.rewrite.extract import QUOTED
from sumwise.query.rewrite.scopes import identifier, own, own_columns, selects, sources_of, stored_column
from sumwise.schema import Schema

_PLACES_OF_VALUES = {
    (exp.Predicate, "expression"),
    (exp.In, "expressions"),
    (exp.Between, "low"),
    (exp.Between, "high"),
    (exp.If, "true"),
    (exp.Case, "default"),
}


def quote_names(sql: str, schema: Schema) -> tuple[str, list[Change]]:
    """Quotes the real names with spaces or marks in them. It works on the text, which seldom parses without them."""
    names = {name for table in schema.tables for name in (table.name, *(column.name for column in table.columns))}
    lowered = sql.lower()
    awkward = [n for n in names if not n.isidentifier() and any(map(str.isalpha, n)) and n.lower() in lowered]
    if not awkward:
        return sql, []
    either = "|".join(map(re.escape, sorted(awkward, key=len, reverse=True)))
    pattern = re.compile(rf"{QUOTED}|`[^`]*`|\[[^\]]*\]|(?<!\w)(?P<name>{either})(?!\w)", re.IGNORECASE | re.DOTALL)
    bare = [found["name"] for found in pattern.finditer(sql) if found["name"]]
    if not bare or _passes(sql, schema):
        return sql, []
    quoted = pattern.sub(lambda found: identifier(found[0]).sql("duckdb") if found["name"] else found[0], sql)
    return quoted, [changed("name", name=name) for name in bare]


def _passes(sql: str, schema: Schema) -> bool:
    try:
        guard(sql, schema)
    except QueryError:
        return False
    return True


def unquote_strings(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    """SQLite and MySQL read "Paris" as a string where no column has that name. A model may leave it bare too."""
    for select in selects(tree):
        for column in own_columns(select):
            if not column.table and not is_known(column, select, schema) and _is_value(column, schema):
                column.replace(exp.Literal.string(column.name))
                yield changed("string", value=column.name)


def _is_value(column: exp.Column, schema: Schema) -> bool:
    holder = column.parent
    is_placed = any(isinstance(holder, kind) and column.arg_key == key for kind, key in _PLACES_OF_VALUES)
    if not column.this.args.get("quoted"):
        compared = stored_column(holder.this, schema) if holder and is_placed else None
        return compared is not None and column.name.casefold() in map(str.casefold, compared.values)
    is_wordless = column.name.startswith("%") or not any(map(str.isalpha, column.name))
    is_join_key = isinstance(holder, exp.EQ) and holder.arg_key == "on"
    return (is_placed and not is_join_key) or is_wordless


def names_in_single_quotes(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    """A string is a column where it would be summed, grouped or sorted by, or compared with another constant."""
    for select in selects(tree):
        strings = [node for node in own(select, exp.Literal) if node.is_string]
        suspects = {node.name for node in strings if _wants_a_column(node)}
        names = {name for name in suspects if any(source.has(name) for source in sources_of(select, schema))}
        for node in strings:
            if node.name in names and (_wants_a_column(node) or node.parent is select):
                node.replace(exp.Column(this=identifier(node.name)))
                yield changed("name", name=node.name)


def _wants_a_column(string: exp.Expr) -> bool:
    holder = string.parent
    if isinstance(holder, exp.Predicate) and string.arg_key == "this":
        others = [node for node in holder.iter_expressions() if node is not string]
        return all(isinstance(node, exp.Literal) and node.name != string.name for node in others)
    if isinstance(holder, exp.Group):  # GROUP BY 'sales' is right beside 'sales' AS label
        shown = holder.parent.expressions if holder.parent else []
        return not any(item.alias and item.this == string for item in shown)
    return isinstance(holder, exp.Sum | exp.Avg | exp.Min | exp.Max | exp.Median | exp.Ordered | exp.Distinct)
