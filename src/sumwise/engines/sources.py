"""Finds which tables a query reads, telling them from the names that its WITH clauses define."""

from sqlglot import exp

from sumwise.schema import Schema, TableSchema

_ASCII_LOWER = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


def folded(name: str) -> str:
    """A name as DuckDB compares it: only the case of ASCII letters is ignored."""
    return name.translate(_ASCII_LOWER)


def tables_by_name(schema: Schema) -> dict[str, TableSchema]:
    return {folded(table.name): table for table in schema.tables}


def stored_tables(query: exp.Expr) -> list[exp.Table]:
    """Every reference to a table by name, other than to a WITH clause that is in scope there."""
    return [
        table
        for table in query.find_all(exp.Table)
        if not isinstance(table.this, exp.Func | exp.Table | exp.Subquery | exp.Values) and not _is_defined(table)
    ]


def uses_row_id(query: exp.Expr) -> bool:
    return any(folded(column.name) == "rowid" for column in query.find_all(exp.Column))


def uses_stars(query: exp.Expr) -> bool:
    """Whether the query uses columns without naming them."""
    stars = [star for star in query.find_all(exp.Star, exp.Columns) if not isinstance(star.parent, exp.Count)]
    return bool(stars) or any(join.method for join in query.find_all(exp.Join))


def _is_defined(table: exp.Table) -> bool:
    if len(table.parts) != 1:
        return False
    name = folded(table.name)
    child: exp.Expr = table
    while parent := child.parent:
        if isinstance(parent, exp.With):
            in_scope = parent.expressions[: child.index or 0]
            if parent.recursive and _in_recursive_term(table, child):
                in_scope.append(child)
        else:
            clause = parent.args.get("with_")
            in_scope = clause.expressions if clause and clause is not child else []
        if any(folded(definition.alias) == name for definition in in_scope):
            return True
        child = parent
    return False


def _in_recursive_term(table: exp.Table, definition: exp.Expr) -> bool:
    """Anywhere else in a recursive definition, its own name still means the stored table."""
    body = definition.this.unnest()
    if not isinstance(body, exp.Union):
        return False
    node: exp.Expr | None = table
    while node is not None and node is not body.expression:
        node = node.parent
    return node is not None
