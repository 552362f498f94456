"""Finds the real column behind a name that the query's tables lack, or that several of them have."""

from collections.abc import Iterator, Sequence
from itertools import chain

from sqlglot import exp

from sumwise.engines.sources import folded
from sumwise.query.rewrite import likeness
from sumwise.query.rewrite.change import Change, changed
from sumwise.query.rewrite.joining import add_joins, nearest_routes
from sumwise.query.rewrite.scopes import (
    Source,
    aliased,
    column_in,
    identifier,
    own_columns,
    selects,
    source_of,
    sources_of,
    visible_sources,
)
from sumwise.schema import Schema

_BUILT_IN = ("rowid", "localtime", "localtimestamp")


def resolve_columns(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    for select in selects(tree):
        for column in own_columns(select):
            if not is_known(column, select, schema):
                yield from _resolve(column, select, schema)


def qualify_ambiguous(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    for select in selects(tree):
        joins = select.args.get("joins") or []
        if not joins or any(join.method or join.kind in ("SEMI", "ANTI") for join in joins):
            continue
        sources = sources_of(select, schema)
        merged = {folded(name.name) for join in joins for name in join.args.get("using") or ()}
        for column in own_columns(select):
            owners = [source for source in _in_reach(column, sources) if source.has(column.name)]
            if column.table or len(owners) < 2 or folded(column.name) in merged or _names_output(column, select):
                continue
            column.set("table", identifier(owners[0].alias))
            unsure = not _joined_on(column.name, owners, select)
            yield changed("qualified", name=column.name, table=_name_of(owners[0]), guess=unsure)


def _in_reach(column: exp.Column, sources: list[Source]) -> list[Source]:
    """A join's condition sees no table that is joined after it."""
    join = column.find_ancestor(exp.Join, exp.Select)
    return sources[: (join.index or 0) + 2] if isinstance(join, exp.Join) else sources


def _names_output(column: exp.Column, select: exp.Select) -> bool:
    clause = column.find_ancestor(exp.Order, exp.Having, exp.Qualify, exp.Distinct, exp.AggFunc, exp.Select)
    sees_output = clause is not None and clause.parent is select and not isinstance(clause, exp.AggFunc)
    return sees_output and folded(column.name) in map(folded, select.named_selects)


def _joined_on(name: str, owners: list[Source], select: exp.Select) -> bool:
    """Whether the query makes the column equal in all its owners, so that any of them serves."""
    if any(join.side in ("RIGHT", "FULL") for join in select.args["joins"]):
        return False
    equated = {
        folded(side.text("table"))
        for equality in select.find_all(exp.EQ)
        if folded(equality.left.name) == folded(equality.right.name) == folded(name)
        for side in (equality.left, equality.right)
    }
    return all(folded(owner.alias) in equated for owner in owners)


def is_known(column: exp.Column, select: exp.Select, schema: Schema) -> bool:
    """Also true wherever only the engine can tell."""
    if column.db or folded(column.name) in _BUILT_IN or source_of(column, schema):
        return True
    if column.find_ancestor(exp.Lambda, exp.Comprehension, exp.Pivot, exp.Star, exp.Columns):
        return True
    sources = list(chain.from_iterable(visible_sources(column, schema)))
    if column.table:
        named = [source for source in sources if source.is_called(column.table)]
        if named:
            return any(source.names is None or source.has(column.name) for source in named)
        return any(source.names is None or source.has(column.table) for source in sources)
    around: exp.Select | None = select
    while around:
        if aliased(around, column):
            return True
        around = around.parent_select if not around.find_ancestor(exp.From, exp.CTE) else None
    return any(source.names is None or source.is_called(column.name) for source in sources)


def _resolve(column: exp.Column, select: exp.Select, schema: Schema) -> Iterator[Change]:
    sources = sources_of(select, schema)
    meant = [source for source in chain(*visible_sources(column, schema)) if _is_meant(source, column.table)][:1]
    absent = [table for table in schema.tables if not any(source.table is table for source in sources)]
    if column.table and not meant and (named := likeness.same_words(column.table, [table.name for table in absent])):
        sources, absent = [], [table for table in absent if table.name in named]

    def by_glossary(written: str, real: Sequence[str]) -> list[str]:
        entries = schema.glossary.columns.items()
        names = {key.rpartition(".")[2] for key, others in entries if likeness.same_words(written, others)}
        return [name for name in real if name in names]

    sure = (likeness.same_words, by_glossary)
    for matcher in (*sure, likeness.same_concept, likeness.slips, likeness.shared_words):
        # A word for the same thing in the other language is a translation; in the same language it may differ.
        def is_guess(real: str, matcher: likeness.Matcher = matcher) -> bool:
            translated = matcher is likeness.same_concept and real.isascii() != column.name.isascii()
            return matcher not in sure and not translated

        for group in (meant, sources):
            found = [(source, name) for source in group for name in matcher(column.name, source.names or ())]
            if len({folded(name) for _, name in found}) == 1:
                owner, real = found[0]
                unsure = is_guess(real) or (len(found) > 1 and not _joined_on(real, [o for o, _ in found], select))
                yield _point(column, select, owner, real, unsure)
                return
            if found:
                return
        holders = {t.name: names for t in absent if (names := matcher(column.name, [c.name for c in t.columns]))}
        if matcher is not likeness.shared_words and (routes := nearest_routes(select, list(holders), schema)):
            real, *others = holders[routes[0][-1].target.table]
            unsure = is_guess(real) or bool(others) or len(routes) > 1
            yield from add_joins(select, routes[0], "" if meant else column.table, schema)
            yield _point(column, select, sources_of(select, schema)[-1], real, unsure)
            return


def _is_meant(source: Source, qualifier: str) -> bool:
    return bool(qualifier) and (source.is_called(qualifier) or bool(likeness.same_words(qualifier, [_name_of(source)])))


def _name_of(source: Source) -> str:
    return source.table.name if source.table else source.alias


def _point(column: exp.Column, select: exp.Select, owner: Source, real: str, guess: bool) -> Change:
    written = column.name
    replacement: exp.Expr = column_in(owner, real)
    if not column.table and not select.args.get("joins"):
        replacement.set("table", None)
    if column.parent is select and select.parent and written != real:
        replacement = exp.Alias(this=replacement, alias=identifier(written))  # the query around it uses this name
    column.replace(replacement)
    if folded(written) == folded(real):
        return changed("qualified", name=real, table=_name_of(owner), guess=guess)
    return changed("column", written=written, real=real, guess=guess)
