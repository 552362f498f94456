"""Lets through exactly one read-only query over the dataset's own tables, judged on its syntax tree."""

import logging

from sqlglot import exp
from sqlglot.errors import ParseError, SqlglotError

from sumwise.engines.allowed import check_function
from sumwise.engines.columns import check_columns, shortlist
from sumwise.engines.sources import folded, stored_tables, tables_by_name
from sumwise.engines.syntax import parse_statements
from sumwise.errors import LimitError, QueryError
from sumwise.schema import Schema

MAX_CHARACTERS = 200_000
MAX_DEPTH = 100

_NOT_READING = (
    exp.DML,
    exp.Create,
    exp.Drop,
    exp.Alter,
    exp.Command,
    exp.Into,
    exp.Lock,
    exp.Describe,
    exp.Summarize,
    exp.Show,
    exp.Pragma,
    exp.Set,
)
_PARAMETERS = (exp.Placeholder, exp.Parameter, exp.SessionParameter)

# Without a handler, Python prints sqlglot's warnings about statements that are then refused anyway.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())


def parse_sql(sql: str) -> exp.Expression:
    """The tree of the one statement in `sql`, which is in DuckDB's dialect."""
    if len(sql) > MAX_CHARACTERS:
        raise LimitError("engines.too_long", limit=MAX_CHARACTERS)
    if "\0" in sql or sql.encode(errors="replace").decode() != sql:
        raise QueryError("engines.not_text")
    try:
        parsed = parse_statements(sql)
    except (SqlglotError, RecursionError, ValueError, IndexError, AttributeError, TypeError) as error:
        if isinstance(error.__cause__ or error, RecursionError):
            raise LimitError("engines.too_deep") from None
        # sqlglot's builders for single functions raise the built-in errors when arguments are missing or odd.
        raise _syntax_error(error) from error
    statements = [tree for tree in parsed if isinstance(tree, exp.Expression) and not isinstance(tree, exp.Semicolon)]
    if not statements:
        raise QueryError("engines.empty")
    if len(statements) > 1:
        raise QueryError("engines.several_statements", count=len(statements))
    return statements[0]


def guard(sql_or_tree: str | exp.Expr, schema: Schema, dialect: str = "duckdb") -> exp.Query:
    """The query, unchanged, if it may run on an engine of this dialect."""
    query = parse_sql(sql_or_tree) if isinstance(sql_or_tree, str) else sql_or_tree
    if not isinstance(query, exp.Query):
        raise QueryError("engines.not_a_query")
    for node in _nodes(query):
        if isinstance(node, _NOT_READING):
            raise QueryError("engines.not_a_query")
        if isinstance(node, _PARAMETERS):
            raise QueryError("engines.parameter", name=node.sql("duckdb"))
        if isinstance(node, exp.Func):
            check_function(node, dialect)
    known = tables_by_name(schema)
    references = stored_tables(query)
    for table in references:
        *qualifiers, name = (folded(part.name) for part in table.parts or [exp.to_identifier("")])
        if name not in known or qualifiers not in ([], ["main"]):
            written = ".".join(part.name for part in table.parts)
            real = shortlist(written, [each.name for each in schema.tables])
            raise QueryError("engines.unknown_table", name=written, tables=real)
    check_columns(query, [(table, known[folded(table.name)]) for table in references])
    return query


def _nodes(query: exp.Expr) -> list[exp.Expr]:
    """Every node, once the tree is known to be shallow enough for the recursive code that handles it next."""
    nodes = []
    pending = [(query, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > MAX_DEPTH:
            raise LimitError("engines.too_deep")
        nodes.append(node)
        # A chain such as a OR b OR c is handled by loops, and is not nesting as its writer sees it.
        chains = isinstance(node, exp.Connector | exp.Add | exp.SetOperation)
        pending += [(child, depth + (not chains or type(child) is not type(node))) for child in node.iter_expressions()]
    return nodes


def _syntax_error(error: Exception) -> QueryError:
    if isinstance(error, ParseError) and error.errors:
        first = error.errors[0]
        return QueryError("engines.syntax", line=first["line"], column=first["col"], near=first["highlight"][:60])
    return QueryError("engines.unreadable")
