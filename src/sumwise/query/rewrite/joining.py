"""Adds and mends joins, by the dataset's relationships."""

from collections.abc import Iterator

from sqlglot import exp

from sumwise.query.joins import Hop, Joins
from sumwise.query.rewrite.change import Change, changed
from sumwise.query.rewrite.scopes import Source, column_in, identifier, own_columns, selects, source_of, sources_of
from sumwise.schema import Schema


def mend_join_keys(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    """`ON a.x = b.y` with an invented x or y becomes the one relationship between the two tables."""
    for select in selects(tree):
        for join in select.args.get("joins") or ():
            on = join.args.get("on")
            if not isinstance(on, exp.EQ) or not all(isinstance(side, exp.Column) for side in (on.left, on.right)):
                continue
            sources = sources_of(select, schema)
            left, right = (
                next((each for each in sources if each.is_called(side.text("table"))), None)
                for side in (on.left, on.right)
            )
            if not (left and right and left.table and right.table):
                continue
            hops = [hop for hop in Joins(schema).hops[left.table.name] if hop.target.table == right.table.name]
            real = left.has(on.left.name) and right.has(on.right.name)
            if len(hops) == 1 and not real and "rowid" not in (on.left.name, on.right.name):
                join.set("on", _condition(left, right, hops[0]))
                yield changed("join_key", table=left.table.name, other=right.table.name)


def nearest_routes(select: exp.Select, tables: list[str], schema: Schema) -> list[tuple[Hop, ...]]:
    """The shortest ways from the query's tables to any of these, those that multiply no rows first."""
    joins = Joins(schema)
    present = [source.table.name for source in sources_of(select, schema) if source.table]
    routes = [
        route
        for table in tables
        for start in present
        if (route := joins.route(start, table)) and not any(hop.target.table in present for hop in route)
    ]

    def cost(route: tuple[Hop, ...]) -> tuple[int, int]:
        return sum(hop.fans_out for hop in route), len(route)

    least = min(map(cost, routes), default=None)
    return [route for route in routes if cost(route) == least]


def add_joins(select: exp.Select, route: tuple[Hop, ...], alias: str, schema: Schema) -> Iterator[Change]:
    """Joins each table on the route, the last of them under `alias` if there is one."""
    for hop in route:
        before = sources_of(select, schema)
        table = schema.table(hop.target.table)
        for column in own_columns(select):
            if table and not column.table and table.column(column.name) and (owner := source_of(column, schema)):
                column.set("table", column_in(owner, column.name).args.get("table"))
        node = exp.Table(this=identifier(hop.target.table))
        if alias and hop is route[-1]:
            node.set("alias", exp.TableAlias(this=identifier(alias)))
        starts = [source for source in before if source.table and source.table.name == hop.source.table]
        on = _condition(starts[0], Source(node, table, None), hop)
        # A row without a parent still counts towards a total.
        select.append("joins", exp.Join(this=node, on=on, side=None if hop.fans_out else "LEFT"))
        unsure = hop.fans_out or len(starts) > 1 or len(Joins(schema).rivals(hop)) > 1
        yield changed("join", table=hop.target.table, column=hop.source.column, guess=unsure)


def _condition(source: Source, target: Source, hop: Hop) -> exp.Expr:
    return column_in(source, hop.source.column).eq(column_in(target, hop.target.column))
