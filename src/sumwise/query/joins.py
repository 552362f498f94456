"""Routes between tables along their relationships."""

import heapq
from collections import defaultdict
from dataclasses import dataclass

from sumwise.query.intent import Ref
from sumwise.schema import Schema


@dataclass(frozen=True)
class Hop:
    source: Ref
    target: Ref
    fans_out: bool  # one row of the source may meet several of the target
    foreign_key: Ref


class Joins:
    def __init__(self, schema: Schema) -> None:
        self.hops: dict[str, list[Hop]] = defaultdict(list)
        self.parent: dict[Ref, Ref] = {}
        self._routes: dict[tuple[str, tuple[Ref, ...]], dict[str, tuple[Hop, ...]]] = {}
        for link in schema.relationships:
            child, parent = Ref(link.table, link.column), Ref(link.parent, link.parent_column)
            if child.table == parent.table:
                continue
            self.hops[child.table].append(Hop(child, parent, link.cardinality == "many-to-many", child))
            self.hops[parent.table].append(Hop(parent, child, link.cardinality != "one-to-one", child))
            if link.cardinality != "many-to-many":
                self.parent.setdefault(child, parent)

    def route(self, source: str, target: str, via: tuple[Ref, ...] = ()) -> tuple[Hop, ...] | None:
        if (source, via) not in self._routes:
            self._routes[source, via] = self._routes_from(source, via)
        return self._routes[source, via].get(target)

    def _routes_from(self, source: str, via: tuple[Ref, ...]) -> dict[str, tuple[Hop, ...]]:
        routes: dict[str, tuple[Hop, ...]] = {}
        queue: list[tuple[float, int, str, tuple[Hop, ...]]] = [(0, 0, source, ())]
        pushed = 0
        while queue:
            cost, _, table, route = heapq.heappop(queue)
            if table in routes:
                continue
            routes[table] = route
            for hop in self.hops[table]:
                # Up to a parent and down again pairs rows that merely share it, which is seldom what is meant.
                turns_down = hop.fans_out and any(not earlier.fans_out for earlier in route)
                step = (0.4 if hop.foreign_key in via else 1) + 0.2 * hop.fans_out + turns_down
                pushed += 1
                heapq.heappush(queue, (cost + step, pushed, hop.target.table, (*route, hop)))
        return routes

    def reaches_up(self, source: str, target: str) -> bool:
        """Whether each row of `source` has at most one row of `target`."""
        route = self.route(source, target)
        return route is not None and not any(hop.fans_out for hop in route)

    def is_below(self, child: str, parent: str) -> bool:
        """Whether `child` is related to `parent` in a way that lets a parent have none or many."""
        route = self.route(parent, child)
        return bool(route) and (not self.reaches_up(parent, child) or route[0].foreign_key.table != parent)  # type: ignore[index]

    def distance(self, source: str, target: str) -> int:
        route = self.route(source, target)
        return 9 if route is None else len(route)

    def rivals(self, hop: Hop) -> list[Hop]:
        """The hops between the same two tables, as an origin and a destination are."""
        return [other for other in self.hops[hop.source.table] if other.target.table == hop.target.table]
