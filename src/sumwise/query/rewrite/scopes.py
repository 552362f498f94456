"""Which tables and names a place in a query can see."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from sumwise.engines.sources import folded
from sumwise.schema import Column, Schema, TableSchema


@dataclass(frozen=True)
class Source:
    """One item of a FROM clause."""

    node: exp.Expr
    table: TableSchema | None  # if it is a stored table
    names: tuple[str, ...] | None  # of its columns; None if only the engine can tell

    @property
    def alias(self) -> str:
        return self.node.alias_or_name

    def has(self, name: str) -> bool:
        return folded(name) in map(folded, self.names or ())

    def is_called(self, name: str) -> bool:
        return folded(name) == folded(self.alias)


def identifier(name: str) -> exp.Identifier:
    return exp.to_identifier(name, quoted=True)


def column_in(source: Source, name: str) -> exp.Column:
    return exp.Column(this=identifier(name), table=identifier(source.alias) if source.alias else None)


def selects(tree: exp.Expr) -> list[exp.Select]:
    """Each SELECT after those that it reads from."""
    found = list(tree.find_all(exp.Select, bfs=False))
    defined = [select for select in found if select.find_ancestor(exp.CTE)]
    return [*defined, *(select for select in reversed(found) if not select.find_ancestor(exp.CTE))]


def own(node: exp.Expr, kind: type[exp.Expr]) -> list[exp.Expr]:
    """The nodes of a kind in `node`, without those in the queries inside it."""
    nodes = node.walk(prune=lambda inner: inner is not node and isinstance(inner, exp.Query | exp.With))
    return [inner for inner in nodes if isinstance(inner, kind)]


def own_columns(node: exp.Expr) -> list[exp.Column]:
    return [each for each in own(node, exp.Column) if isinstance(each, exp.Column) and not each.is_star]


def conjuncts(condition: exp.Expr) -> list[exp.Expr]:
    condition = condition.unnest() if isinstance(condition, exp.Paren) else condition
    return list(condition.flatten(unnest=False)) if isinstance(condition, exp.And) else [condition]


def sources_of(select: exp.Select, schema: Schema) -> list[Source]:
    clauses = [select.args.get("from_"), *(select.args.get("joins") or ())]
    return [_source(clause.this, schema) for clause in clauses if clause]


def visible_sources(node: exp.Expr, schema: Schema) -> Iterator[list[Source]]:
    """The sources of the query around `node`, then those of each query around that."""
    path = [node]
    while parent := path[-1].parent:
        if isinstance(parent, exp.Select) and not isinstance(path[-1], exp.With):
            yield [source for source in sources_of(parent, schema) if not any(source.node is step for step in path)]
        path.append(parent)


def source_of(column: exp.Column, schema: Schema) -> Source | None:
    for sources in visible_sources(column, schema):
        for source in sources:
            if source.is_called(column.table) if column.table else source.has(column.name):
                return source if source.has(column.name) else None
    return None


def stored_column(node: exp.Expr, schema: Schema) -> Column | None:
    source = source_of(node, schema) if isinstance(node, exp.Column) else None
    return source.table.column(node.name) if source and source.table else None


def aliased(select: exp.Select, column: exp.Column) -> exp.Expr | None:
    """The selected expression to which `column` refers by its alias."""
    for item in select.expressions:
        named = isinstance(item, exp.Alias) and not column.table and folded(item.alias) == folded(column.name)
        if named and not any(inner is column for inner in item.find_all(exp.Column)):
            expression: exp.Expr = item.this
            return expression
    return None


def _source(node: exp.Expr, schema: Schema) -> Source:
    if node.args.get("pivots") or node.args.get("joins") or node.alias_column_names:
        return Source(node, None, None)
    if isinstance(node, exp.Subquery):
        return Source(node, None, _output_names(node.this, schema))
    if not isinstance(node, exp.Table) or not isinstance(node.this, exp.Identifier):
        return Source(node, None, None)
    if definition := _definition(node):
        unknown = definition.alias_column_names or (definition.parent and definition.parent.args.get("recursive"))
        return Source(node, None, None if unknown else _output_names(definition.this, schema))
    table = schema.table(node.name)
    return Source(node, table, tuple(column.name for column in table.columns) if table else None)


def _definition(table: exp.Table) -> exp.CTE | None:
    child: exp.Expr = table
    while parent := child.parent:
        if isinstance(parent, exp.With):
            earlier = parent.expressions if parent.recursive else parent.expressions[: child.index or 0]
        else:
            earlier = parent.ctes if isinstance(parent, exp.Query) and not isinstance(child, exp.With) else []
        for definition in earlier:
            if folded(definition.alias) == folded(table.name):
                return definition  # type: ignore[no-any-return]
        child = parent
    return None


def _output_names(query: exp.Expr, schema: Schema) -> tuple[str, ...] | None:
    while isinstance(query, exp.SetOperation | exp.Subquery) and not query.args.get("by_name"):
        query = query.this
    if not isinstance(query, exp.Select):
        return None
    names: list[str] = []
    for item in query.expressions:
        if isinstance(item, exp.Star) and not any(item.args.values()):
            for source in sources_of(query, schema):
                if source.names is None:
                    return None
                names += source.names
        elif item.is_star or not isinstance(item, exp.Alias | exp.Column):
            return None
        else:
            names.append(item.alias_or_name)
    return tuple(names) if len(set(map(folded, names))) == len(names) else None
