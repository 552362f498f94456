"""The SELECT statement of an intent. Each aggregate is computed at its own table's grain, so no join inflates it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import sqlglot
from sqlglot import exp

from sumwise.language.scanner import is_han
from sumwise.query import intent as blocks
from sumwise.query.catalog import Catalog
from sumwise.query.compiling.scope import Scope, combine, comparison, literal, name
from sumwise.query.intent import Aggregate, Bucket, Custom, Dimension, Intent, Measure, PassRate, Ref, home_of
from sumwise.query.lexicon import word_list

Atom = Aggregate | Custom | PassRate
Headings = dict[object, str]

_IGNORES_REPEATS = ("distinct", "min", "max")


@dataclass
class Source:
    """The grouped rows: how to write each group and atom, and the clauses from FROM on."""

    groups: dict[Dimension, str]
    atoms: dict[Atom, str]
    clauses: str
    grouped: bool = True
    prefix: str = ""


def write_sql(intent: Intent, catalog: Catalog, headings: Headings, pretty: bool = True) -> str:
    """`headings` names the result's column for each group, measure and formula."""
    return _tidied(draft_sql(intent, catalog, headings), pretty)


def draft_sql(intent: Intent, catalog: Catalog, headings: Headings | None = None) -> str:
    """Raises NoRouteError if the intent needs tables that nothing relates."""
    return (_summary if intent.measures else _listing)(intent, catalog, headings or {})


def _listing(intent: Intent, catalog: Catalog, headings: Headings) -> str:
    scope = Scope(catalog, intent.table, intent.via)
    shown = ", ".join(_aliased(scope.value(column), column, headings) for column in intent.columns) or "*"
    order, ranked, known = "", "", []
    if intent.order:
        key = intent.order.key
        assert key is None or isinstance(key, Ref | blocks.Formula | Bucket)
        value = scope.value(key) if key else f"{name(intent.table)}.rowid"
        order = value + (" DESC" if intent.order.descending else "")
        if intent.limit and any(catalog[ref].column.nulls for ref in blocks.find(key, Ref)):
            known = [f"{value} IS NOT NULL"]
    if intent.within:
        parts = ", ".join(scope.value(dimension) for dimension in intent.within)
        ranked, order = _best_within(intent, parts, order), f"{parts}, {order}"
    rows = scope.clauses(intent.filters, *known)
    if shown == "*" and scope.joined:
        shown = f"{name(intent.table)}.*"
    distinct = intent.distinct and (not intent.order or intent.order.key in intent.columns)
    return f"SELECT {'DISTINCT ' * distinct}{shown} {rows}{ranked}{_ending(intent, order)}"


def _summary(intent: Intent, catalog: Catalog, headings: Headings) -> str:
    source = _source(intent, catalog)
    times = [g for g in intent.groups if isinstance(g, Bucket) or catalog[g].role in ("date", "year")]

    def written(node: Measure | Dimension) -> str:
        if isinstance(node, Ref | Bucket):
            return source.groups[node]
        if isinstance(node, blocks.Combined):
            return combine(node.op, written(node.left), written(node.right))
        if isinstance(node, blocks.Share):
            outer = intent.within or intent.groups[:-1]
            outer = tuple(g for g in outer if isinstance(g, Bucket) or catalog.identity(g) == g or g in intent.within)
            outer = tuple(g for g in outer if not isinstance(g, Ref) or not catalog[g].column.unique)
            return f"{written(node.measure)} / NULLIF(SUM({written(node.measure)}) OVER ({partition(outer)}), 0)"
        if isinstance(node, blocks.Running):
            along = times or intent.groups
            others = partition(tuple(g for g in intent.groups if g not in along))
            return f"SUM({written(node.measure)}) OVER ({others} ORDER BY {', '.join(map(written, along))})"
        return source.atoms[node]

    def partition(groups: tuple[Dimension, ...]) -> str:
        return "PARTITION BY " + ", ".join(map(written, groups)) if groups else ""

    shown = ", ".join(_aliased(written(node), node, headings) for node in (*intent.groups, *intent.measures))
    sql = f"{source.prefix}SELECT {shown} {source.clauses}"
    if source.grouped and intent.groups:
        sql += " GROUP BY " + ", ".join(source.groups.values())
    tests = [(test, _test(test, written, _overall(test, intent, catalog))) for test in intent.tests]
    plain = [
        sql
        for test, sql in tests
        if (test.value is not None or test.overall) and not any(blocks.find(test, blocks.Share))
    ]
    windowed = [sql for _, sql in tests if sql not in plain]
    if plain:
        sql += (" HAVING " if source.grouped else " WHERE ") + " AND ".join(plain)
    ordering = _ordering(intent, times)
    order = ", ".join((name(headings[key]) if key in headings else written(key)) + way for key, way in ordering)
    if intent.within and intent.order:
        key, way = ordering[-1]
        best = _best_within(intent, ", ".join(map(written, intent.within)), written(key) + way)
        windowed.append(best.removeprefix(" QUALIFY "))
    return sql + (" QUALIFY " + " AND ".join(windowed) if windowed else "") + _ending(intent, order)


def _ordering(intent: Intent, times: list[Dimension]) -> list[tuple[Measure | Dimension, str]]:
    if not intent.groups:
        return []
    if intent.order and intent.order.key is not None and not isinstance(intent.order.key, blocks.Formula):
        return [*((group, "") for group in intent.within), (intent.order.key, " DESC" * intent.order.descending)]
    if times:
        return [(group, "") for group in (*times, *(g for g in intent.groups if g not in times))]
    return [(intent.measures[-1], " DESC"), *((group, "") for group in intent.groups)]


def _overall(test: blocks.Test, intent: Intent, catalog: Catalog) -> str:
    return (
        Scope(catalog, home_of(test.measure), intent.via).overall(test.measure, intent.filters) if test.overall else ""
    )


def _test(test: blocks.Test, written: Callable[[Measure], str], overall: str = "") -> str:
    figure = written(test.measure)
    bound = overall or (f"AVG({figure}) OVER ()" if test.value is None else literal(test.value))
    return comparison(figure, test.op, bound, test.upper)


def _best_within(intent: Intent, parts: str, order: str) -> str:
    place = f"= {intent.offset + 1}" if intent.offset else f"<= {intent.limit or 1}"
    return f" QUALIFY RANK() OVER (PARTITION BY {parts} ORDER BY {order}) {place}"


def _ending(intent: Intent, order: str) -> str:
    sql = f" ORDER BY {order}" if order else ""
    if intent.limit and not intent.within:
        sql += f" LIMIT {intent.limit}" + (f" OFFSET {intent.offset}" if intent.offset else "")
    return sql


def _aliased(sql: str, node: object, headings: Headings) -> str:
    heading = headings.get(node)
    return sql if heading is None or sql.endswith("." + name(heading)) else f"{sql} AS {name(heading)}"


def atoms_of(node: Measure) -> list[Atom]:
    if isinstance(node, blocks.Combined):
        return atoms_of(node.left) + atoms_of(node.right)
    return atoms_of(node.measure) if isinstance(node, blocks.Share | blocks.Running) else [node]


def _source(intent: Intent, catalog: Catalog) -> Source:
    measures = [*intent.measures, *(test.measure for test in intent.tests)]
    if intent.order and isinstance(intent.order.key, Measure):
        measures.append(intent.order.key)
    batches: dict[object, list[Atom]] = {}
    for atom in dict.fromkeys(atom for measure in measures for atom in atoms_of(measure)):
        batch = (
            atom if isinstance(atom, PassRate) or getattr(atom, "per", None) else (atom.table, getattr(atom, "lag", ""))
        )
        batches.setdefault(batch, []).append(atom)
    sources = [_batch(intent, catalog, atoms) for atoms in batches.values()]
    return sources[0] if len(sources) == 1 else _side_by_side(intent, sources)


def _batch(intent: Intent, catalog: Catalog, atoms: list[Atom]) -> Source:
    first = atoms[0]
    intent = _with_nearest_dates(intent, catalog, home_of(first))
    scope = Scope(catalog, home_of(first), intent.via, getattr(first, "lag", ""))
    if scope.lag:
        either = [c for each in intent.filters if isinstance(each, blocks.AnyOf) for c in each.conditions]
        timed = [
            node for node in (*intent.groups, *intent.filters, *either) if isinstance(node, Bucket | blocks.During)
        ]
        scope.shifted = {node.ref for node in timed}
        # A month that an earlier figure does not reach has no such figure, which is not the same as nought.
        bounds = [c for c in getattr(first, "where", ()) if isinstance(c, blocks.During) and c.ref in scope.shifted]
        shared = [c for c in bounds if all(c in getattr(atom, "where", ()) for atom in atoms)]
        intent = replace(intent, filters=(*intent.filters, *shared))
    # An order whose customer is unknown still belongs in a breakdown's total, but is no contender for a ranking.
    scope.keeps_unmatched = not intent.limit and not intent.tests
    groups = {group: scope.value(_on_own_date(group, intent, scope)) for group in intent.groups}
    if isinstance(first, PassRate):
        return _pass_rate(intent, scope, groups, first)
    if isinstance(first, Aggregate) and first.per:
        return _over_totals(intent, scope, groups, first, first.per)
    written = {atom: scope.aggregate(atom) for atom in atoms if not isinstance(atom, PassRate)}
    if scope.repeats_rows and any(getattr(atom, "function", "") not in _IGNORES_REPEATS for atom in atoms):
        return _each_row_once(intent, scope, groups, [atom for atom in atoms if isinstance(atom, Aggregate)])
    ranked = [g for g in intent.groups if intent.limit and isinstance(g, Ref) and catalog[g].column.nulls]
    known = [f"{groups[g]} IS NOT NULL" for g in ranked if not catalog[g].column.unique][:1]
    return Source(groups, dict(written.items()), scope.clauses(intent.filters, *known))


def _with_nearest_dates(intent: Intent, catalog: Catalog, table: str) -> Intent:
    """Where each figure's table has its own copy of a period, only that copy holds for it."""
    others = {each.table for each in blocks.find((intent.measures, intent.tests), Aggregate)} - {table}
    periods = [each for each in intent.filters if isinstance(each, blocks.During)]
    own = {(each.start, each.end) for each in periods if each.ref.table == table}
    reached = {(each.start, each.end) for each in periods if catalog.joins.reaches_up(table, each.ref.table)}
    copies = [
        each
        for each in periods
        if each.ref.table in others
        and (each.start, each.end) in (own if catalog.joins.reaches_up(table, each.ref.table) else reached)
    ]
    return replace(intent, filters=tuple(each for each in intent.filters if each not in copies))


def _on_own_date(group: Dimension, intent: Intent, scope: Scope) -> Dimension:
    """Monthly sales beside monthly expenses meet on the month, though neither table leads to the other's date."""
    catalog = scope.catalog
    if not isinstance(group, Bucket) or catalog.joins.reaches_up(scope.table, group.ref.table):
        return group
    shared = group.ref.table in {each.table for each in blocks.find(intent.measures, Aggregate)}
    dates = [field.ref for field in catalog.dates(scope.table) if field.role == "date"]
    return replace(group, ref=dates[0]) if shared and dates and catalog.holds_events(scope.table) else group


def _over_totals(intent: Intent, scope: Scope, groups: dict[Dimension, str], atom: Aggregate, per: Ref) -> Source:
    names, shown = _inner_names(groups)
    key = scope.column(per)
    shown.append(scope.aggregate(replace(atom, function="sum" if atom.operand else "count", extra=None)) + " AS total")
    rows = scope.clauses(intent.filters, f"{key} IS NOT NULL")
    inner = f"SELECT {', '.join(shown)} {rows} GROUP BY {', '.join([*groups.values(), key])}"
    return Source(names, {atom: scope.call(atom, "total")}, f"FROM ({inner}) AS each_one")


def _inner_names(groups: dict[Dimension, str]) -> tuple[dict[Dimension, str], list[str]]:
    names = {group: f"group_{place}" for place, group in enumerate(groups, 1)}
    return names, [f"{sql} AS {names[group]}" for group, sql in groups.items()]


def _pass_rate(intent: Intent, scope: Scope, groups: dict[Dimension, str], rate: PassRate) -> Source:
    names, shown = _inner_names(groups)
    key = scope.column(rate.key)
    shown.append(f"CASE WHEN {_test(rate.test, scope.measure)} THEN 1.0 ELSE 0.0 END AS passes")
    rows = scope.clauses(intent.filters, f"{key} IS NOT NULL")
    inner = f"SELECT {', '.join(shown)} {rows} GROUP BY {', '.join([*groups.values(), key])}"
    return Source(names, {rate: "AVG(CAST(passes AS DOUBLE))"}, f"FROM ({inner}) AS each_one")


def _each_row_once(intent: Intent, scope: Scope, groups: dict[Dimension, str], atoms: list[Aggregate]) -> Source:
    """Where the groups come from a table with many rows for each of ours, each of ours counts once in a group."""
    key = scope.catalog.key(scope.table)
    row = scope.column(key) if key else f"{name(scope.table)}.rowid"
    if key and all(atom.function == "count" and not atom.operand for atom in atoms):
        counts = {atom: scope.aggregate(replace(atom, function="distinct", operand=key)) for atom in atoms}
        return Source(groups, dict(counts.items()), scope.clauses(intent.filters))
    names, shown = _inner_names(groups)
    written: dict[Atom, str] = {}
    for place, atom in enumerate(atoms, 1):
        value = scope.value(atom.operand) if atom.operand else "1"
        if atom.where:
            value = f"CASE WHEN {' AND '.join(scope.conditions(atom.where))} THEN {value} END"
        shown.append(f"{value} AS value_{place}")
        written[atom] = scope.call(atom, f"value_{place}")
    inner = f"SELECT DISTINCT {row} AS row_key, {', '.join(shown)} {scope.clauses(intent.filters)}"
    return Source(names, written, f"FROM ({inner}) AS each_once")


def _side_by_side(intent: Intent, sources: list[Source]) -> Source:
    """Figures of different tables or periods: each is computed alone, and they meet on the groups."""
    parts: list[str] = []
    atoms: dict[Atom, str] = {}
    sources.sort(key=lambda source: any(getattr(atom, "lag", "") for atom in source.atoms))
    for number, source in enumerate(sources, 1):
        names, shown = _inner_names(source.groups)
        for atom, sql in source.atoms.items():
            shown.append(f"{sql} AS figure_{len(atoms) + 1}")
            atoms[atom] = f"part_{number}.figure_{len(atoms) + 1}"
        grouping = " GROUP BY " + ", ".join(source.groups.values()) if intent.groups else ""
        parts.append(f"part_{number} AS (SELECT {', '.join(shown)} {source.clauses}{grouping})")
    current = [n for n, s in enumerate(sources, 1) if not any(getattr(atom, "lag", "") for atom in s.atoms)]
    base, clauses = "part_1", "FROM part_1"
    if intent.groups and len(current) > 1:
        every = " UNION ".join(f"SELECT {', '.join(names.values())} FROM part_{n}" for n in current)
        parts.append(f"every_group AS ({every})")
        base, clauses = "every_group", "FROM every_group"
    for number in range(1 if base == "every_group" else 2, len(sources) + 1):
        same = " AND ".join(f"{base}.{g} IS NOT DISTINCT FROM part_{number}.{g}" for g in names.values())
        clauses += f" LEFT JOIN part_{number} ON {same}" if same else f" CROSS JOIN part_{number}"
    groups = {group: f"{base}.{inner}" for group, inner in names.items()}
    return Source(groups, atoms, clauses, grouped=False, prefix=f"WITH {', '.join(parts)} ")


def _tidied(sql: str, pretty: bool) -> str:
    """As a person would write it: without the table names, quotes and brackets that are not needed."""
    tree = sqlglot.parse_one(sql, dialect="duckdb")
    for column in tree.find_all(exp.Column):
        select = column.find_ancestor(exp.Select)
        aliases = {each.alias.casefold() for each in select.selects} if select else set()
        if select and not select.args.get("joins") and column.name.casefold() not in aliases:
            column.set("table", None)
    for identifier in tree.find_all(exp.Identifier):
        if bare_name(identifier.name) == identifier.name:
            identifier.set("quoted", False)
    for bracket in list(tree.find_all(exp.Paren)):
        holder = bracket.parent
        if isinstance(holder, exp.Alias | exp.Where | exp.AggFunc) or type(holder) is type(bracket.this) is exp.And:
            bracket.replace(bracket.this)
    return tree.sql("duckdb", pretty=pretty and len(sql) > 110, max_text_width=100)


def bare_name(text: str) -> str:
    """A name, in quotes only if it needs them."""
    is_plain = re.fullmatch(r"\w+", text) and (is_han(text[0]) or re.match("[A-Za-z_]", text))
    return text if is_plain and not _is_keyword(text) else name(text)


def _is_keyword(text: str) -> bool:
    return text.upper() in sqlglot.Dialect.get_or_raise("duckdb").tokenizer_class.KEYWORDS or (
        text.lower() in word_list("sql_words")
    )
