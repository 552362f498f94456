"""Finds the real table behind a name that no table has."""

from collections.abc import Iterator

from sqlglot import exp

from sumwise.engines.sources import folded, stored_tables, tables_by_name
from sumwise.query.rewrite import likeness
from sumwise.query.rewrite.change import Change, changed
from sumwise.query.rewrite.scopes import identifier, own_columns
from sumwise.schema import Schema

_FILE_ENDINGS = ("csv", "tsv", "xlsx", "xls")


def resolve_tables(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    known = tables_by_name(schema)
    for table in stored_tables(tree):
        if table.db or folded(table.name) in known:
            continue
        written = table.name
        name, _, ending = written.rpartition(".")
        name = name if ending.lower() in _FILE_ENDINGS else written
        # Any other dot or slash makes a path, which is the guard's to refuse.
        if not set(name) & set("./\\") and (found := _real_table(name, table, schema)):
            if not table.alias and any(folded(c.table) == folded(written) for c in tree.find_all(exp.Column)):
                table.set("alias", exp.TableAlias(this=identifier(written)))
            table.set("this", identifier(found[0]))
            yield changed("table", written=written, real=found[0], guess=found[1])


def _real_table(written: str, node: exp.Table, schema: Schema) -> tuple[str, bool] | None:
    """Its name, and whether that is a guess."""
    names = [table.name for table in schema.tables]
    by_glossary = [name for name, others in schema.glossary.tables.items() if likeness.same_words(written, others)]
    for found in (likeness.same_words(written, names), by_glossary, likeness.same_concept(written, names)):
        if len(found) == 1:
            return found[0], False
    select = node.parent_select
    if select and not select.args.get("joins"):
        aliases = {item.alias for item in select.expressions}
        used = {column.name for column in own_columns(select)} - aliases
        holders = [table.name for table in schema.tables if used and all(map(table.column, used))]
        if len(holders) == 1:
            return holders[0], len(names) > 1
    for matcher in (likeness.slips, likeness.shared_words):
        if len(found := matcher(written, names)) == 1:
            return found[0], True
    return None
