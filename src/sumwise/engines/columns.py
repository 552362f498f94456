"""Refuses a column that the query's tables certainly lack, naming the ones that they have.

Where names are made at run time, or a name exists but is out of scope, the engine's binder has the last word.
"""

from collections.abc import Sequence

from sqlglot import exp

from sumwise.engines.sources import folded
from sumwise.errors import QueryError
from sumwise.schema import TableSchema

_MOST_LISTED = 60
_MAKE_NAMES = (exp.Pivot, exp.Columns, exp.Values, exp.Unnest, exp.Explode, exp.GenerateSeries, exp.Comprehension)


def check_columns(query: exp.Expr, references: Sequence[tuple[exp.Table, TableSchema]]) -> None:
    if query.find(*_MAKE_NAMES):
        return
    tables = list({table.name: table for _, table in references}.values())
    names_of = {table.name: {"rowid", *(folded(column.name) for column in table.columns)} for table in tables}
    stored = set[str]().union(*names_of.values())
    sources = {folded(source.alias_or_name) for source in query.find_all(exp.Table, exp.Subquery, exp.Lateral)}
    known = stored | sources | _defined_names(query)
    plain = _plain_aliases(query, references)
    for column in query.find_all(exp.Column):
        name, owner = folded(column.name), folded(column.table)
        if column.is_star or column.db or (owner and owner not in sources):
            continue  # the last two may be fields of a struct
        if owner in plain and owner not in stored:
            if not any(name in names_of[table.name] for table in plain[owner]):
                raise _unknown(column, plain[owner][:1])
        elif name not in known and owner not in stored and not _may_be_generated(name, known, query):
            raise _unknown(column, tables)


def shortlist(wanted: str, names: Sequence[str]) -> list[str]:
    """All the names, or in a long list those most like `wanted`."""
    if len(names) <= _MOST_LISTED:
        return list(names)
    from difflib import get_close_matches

    return [*get_close_matches(wanted[:100], names, _MOST_LISTED, cutoff=0), "…"]


def _defined_names(query: exp.Expr) -> set[str]:
    names = set()
    for node in query.find_all(exp.Alias, exp.TableAlias, exp.Lambda):
        if isinstance(node, exp.Alias):
            # `SUM(x) AS x` does not make x exist.
            if all(folded(column.name) != folded(node.alias) for column in node.this.find_all(exp.Column)):
                names.add(node.alias)
        else:
            names.update(part.name for part in node.args.get("columns") or node.expressions)
    return set(map(folded, names))


def _plain_aliases(
    query: exp.Expr, references: Sequence[tuple[exp.Table, TableSchema]]
) -> dict[str, list[TableSchema]]:
    """The aliases that stand only for stored tables, with their columns under their own names."""
    plain = {id(reference): table for reference, table in references if not reference.alias_column_names}
    aliases: dict[str, list[TableSchema]] = {}
    others = set()
    for source in query.find_all(exp.Table, exp.Subquery, exp.Lateral):
        if id(source) in plain:
            aliases.setdefault(folded(source.alias_or_name), []).append(plain[id(source)])
        else:
            others.add(folded(source.alias_or_name))
    return {alias: tables for alias, tables in aliases.items() if alias not in others}


def _may_be_generated(name: str, known: set[str], query: exp.Expr) -> bool:
    """DuckDB calls an inner query's columns such things as "sum(x)", and the second of two alike x_1."""
    stem, _, copy = name.rpartition("_")
    looks_made = "(" in name or (copy.isdigit() and stem in known)
    return (looks_made and query.find(exp.Subquery, exp.CTE) is not None) or name in ("localtime", "localtimestamp")


def _unknown(column: exp.Column, tables: Sequence[TableSchema]) -> QueryError:
    if not tables:
        return QueryError("engines.column_without_table", name=column.name)
    real = list(dict.fromkeys(each.name for table in tables for each in table.columns))
    return QueryError(
        "engines.unknown_column",
        name=column.name,
        tables=[table.name for table in tables],
        columns=shortlist(column.name, real),
    )
