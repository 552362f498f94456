"""What a query does, read off its tree: the names, values and conditions that the checks hold against a question."""

from collections.abc import Iterator
from functools import cached_property

from sqlglot import exp

from sumwise.messages import Message
from sumwise.query.catalog import Catalog
from sumwise.query.intent import Ref
from sumwise.query.linking.values import folded

Findings = Iterator[Message]


def finding(key: str, /, **values: object) -> Message:
    return Message(f"checks.{key}", values)


class Facts:
    def __init__(self, tree: exp.Query, catalog: Catalog) -> None:
        self.tree, self.catalog = tree, catalog
        self.aliases = {
            node.alias_or_name.casefold(): table.name
            for node in tree.find_all(exp.Table)
            if (table := catalog.schema.table(node.name))
        }

    def has(self, *kinds: type[exp.Expr]) -> bool:
        return self.tree.find(*kinds) is not None

    def ref(self, column: exp.Column) -> Ref | None:
        tables = (
            [self.aliases[column.table.casefold()]]
            if column.table.casefold() in self.aliases
            else self.aliases.values()
        )
        found = (Ref(table, each.name) for table in tables if (each := self.catalog.tables[table].column(column.name)))
        return next(found, None)

    def refs(self, node: exp.Expr) -> set[Ref]:
        return {ref for column in node.find_all(exp.Column) if (ref := self.ref(column))}

    @cached_property
    def column_names(self) -> set[str]:
        return {name.name.casefold() for name in self.tree.find_all(exp.Identifier)}

    @cached_property
    def shows_all_columns(self) -> bool:
        return any(each.is_star for each in self.tree.selects)

    @cached_property
    def texts(self) -> set[str]:
        return texts_in(self.tree)

    @cached_property
    def numbers(self) -> set[float]:
        return numbers_in(self.tree)

    def conditions(self) -> Iterator[exp.Expr]:
        """Each single test in a WHERE, HAVING or join, without those that hold a query of their own."""
        for node in self.tree.find_all(exp.Predicate):
            clause = node.find_ancestor(exp.Where, exp.Having, exp.Join, exp.Select)
            if not isinstance(clause, exp.Select | None) and not node.find(exp.Select):
                yield node

    def is_about_time(self, node: exp.Expr) -> bool:
        return any(self.catalog[ref].role in ("date", "year") for ref in self.refs(node))


def texts_in(node: exp.Expr) -> set[str]:
    return {folded(each.name.strip("%")) for each in node.find_all(exp.Literal)}


def numbers_in(node: exp.Expr) -> set[float]:
    found = set()
    for each in node.find_all(exp.Literal):
        try:
            found.add(abs(float(each.name)))
        except ValueError:
            continue
    return found


def is_negated(node: exp.Expr) -> bool:
    return (
        isinstance(node, exp.NEQ)
        or bool(node.args.get("negate"))
        or node.find_ancestor(exp.Not, exp.Except) is not None
    )
