"""One FROM clause: joins what its columns need, and turns far-away filters into subqueries that repeat no row."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta

import sqlglot
from sqlglot import exp

from sumwise.query import intent as blocks
from sumwise.query.catalog import Catalog
from sumwise.query.intent import Aggregate, Bucket, Condition, Formula, Measure, Operand, Ref, home_of
from sumwise.query.joins import Hop

_BUCKETS = {
    "year": "YEAR({0})",
    "quarter": "CAST(YEAR({0}) AS VARCHAR) || '-Q' || CAST(QUARTER({0}) AS VARCHAR)",
    "month": "STRFTIME({0}, '%Y-%m')",
    "week": "CAST(DATE_TRUNC('week', {0}) AS DATE)",
    "day": "CAST({0} AS DATE)",
    "weekday": "ISODOW({0})",
    "hour": "HOUR({0})",
}
_LAGS = {"year": (1, "YEAR"), "quarter": (3, "MONTH"), "month": (1, "MONTH"), "week": (7, "DAY"), "day": (1, "DAY")}
_FUNCTIONS = {"stddev": "STDDEV_SAMP", "variance": "VAR_SAMP", "quantile": "QUANTILE_CONT"}
COMPARISONS = {
    "=": float.__eq__,
    "<>": float.__ne__,
    "<": float.__lt__,
    "<=": float.__le__,
    ">": float.__gt__,
    ">=": float.__ge__,
}
OPPOSITES = {"=": "<>", "<>": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<", "between": "not between"}


class NoRouteError(Exception):
    """An intent needs two tables that nothing relates."""


def _first_day(month: str, written: tuple[str, ...]) -> str:
    for mark, plain in (("年", "-"), ("/", "-"), ("月", "")):
        month = f"REPLACE({month}, '{mark}', '{plain}')" if any(mark in value for value in written) else month
    return f"CAST({month} || '-01' AS DATE)"


def name(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def literal(value: str | float | bool) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return str(int(value)) if value == int(value) else repr(value)


def comparison(subject: str, op: str, value: str, upper: float | None) -> str:
    return f"{subject} {op.upper()} {value}" + ("" if upper is None else f" AND {literal(upper)}")


def combine(op: str, left: str, right: str) -> str:
    return {
        "difference": f"({left} - {right})",
        "total": f"(COALESCE({left}, 0) + COALESCE({right}, 0))",
        "remainder": f"({left} - COALESCE({right}, 0))",
        "gap": f"ABS({left} - {right})",
        "change": f"({left} - {right}) / NULLIF(ABS({right}), 0)",
    }.get(op, f"({left} / NULLIF({right}, 0))")


class Scope:
    def __init__(self, catalog: Catalog, table: str, via: tuple[Ref, ...], lag: str = "") -> None:
        self.catalog, self.table, self.via, self.lag = catalog, table, via, lag
        self.joined: dict[str, Hop] = {}
        self.shifted: set[Ref] = set()  # the dates that `lag` moves
        self.keeps_unmatched = False

    def inner(self, table: str) -> "Scope":
        return Scope(self.catalog, table, self.via)

    @property
    def repeats_rows(self) -> bool:
        return any(hop.fans_out for hop in self.joined.values())

    def route(self, table: str) -> tuple[Hop, ...]:
        route = self.catalog.joins.route(self.table, table, self.via)
        if route is None:
            raise NoRouteError(self.table, table)
        return route

    def column(self, ref: Ref, as_date: bool = False) -> str:
        route = self.route(ref.table)
        if route and route[-1].target == ref and not route[-1].fans_out and ref.table not in self.joined:
            return self.column(route[-1].source)
        for hop in route:
            self.joined.setdefault(hop.target.table, hop)
        sql = f"{name(ref.table)}.{name(ref.column)}"
        if self.catalog[ref].holds_months and (as_date or ref in self.shifted):
            sql = _first_day(sql, self.catalog[ref].column.values)
        if ref not in self.shifted:
            return sql
        amount, unit = _LAGS[self.lag]
        return f"({sql} + INTERVAL {amount} {unit})" if self.catalog[ref].role == "date" else f"({sql} + 1)"

    def value(self, node: Operand | Bucket | float) -> str:
        if isinstance(node, float | int):
            return literal(node)
        if isinstance(node, Bucket):
            column = self.column(node.ref, as_date=True)
            return _BUCKETS[node.grain].format(column) if self.catalog[node.ref].role == "date" else column
        if isinstance(node, Formula):
            left, right = self.value(node.left), self.value(node.right)
            if node.op == "days":
                return f"DATE_DIFF('day', {left}, {right})"
            return f"({left} / NULLIF({right}, 0))" if node.op == "/" else f"({left} {node.op} {right})"
        return self.column(node)

    def written(self, sql: str, table: str) -> str:
        """SQL from the glossary, with its columns qualified and their tables joined."""

        def qualify(node: exp.Expression) -> exp.Expression:
            if not isinstance(node, exp.Column) or node.find_ancestor(exp.Select):
                return node
            refs = [ref for ref in self.catalog.fields if ref.column.casefold() == node.name.casefold()]
            refs = [ref for ref in refs if ref.table.casefold() == node.table.casefold()] or refs
            ref = min(refs, key=lambda ref: self.catalog.joins.distance(table, ref.table))
            return sqlglot.parse_one(self.column(ref), dialect="duckdb")  # type: ignore[return-value]

        return "(" + sqlglot.parse_one(sql, dialect="duckdb").transform(qualify).sql("duckdb") + ")"

    def aggregate(self, node: Aggregate | blocks.Custom) -> str:
        if isinstance(node, blocks.Custom):
            return self.written(node.sql, node.table)
        operand = self.value(node.operand) if node.operand else "1" if node.where else "*"
        if node.where:
            otherwise = " ELSE 0" if node.function == "sum" else ""
            operand = f"CASE WHEN {' AND '.join(self.conditions(node.where))} THEN {operand}{otherwise} END"
        return self.call(node, operand)

    def call(self, node: Aggregate, operand: str) -> str:
        if node.function == "distinct":
            return f"COUNT(DISTINCT {operand})"
        if node.extra is not None:
            operand += ", " + (self.column(node.extra) if isinstance(node.extra, Ref) else literal(node.extra))
        return f"{_FUNCTIONS.get(node.function, node.function.upper())}({operand})"

    def measure(self, node: Measure) -> str:
        if isinstance(node, blocks.Combined):
            return combine(node.op, self.measure(node.left), self.measure(node.right))
        if not isinstance(node, Aggregate | blocks.Custom):
            raise NoRouteError(self.table, home_of(node))
        return self.aggregate(node)

    def overall(self, node: Measure, conditions: Iterable[Condition]) -> str:
        """A subquery for a measure over all the rows."""
        figure = self.measure(node)
        if self.repeats_rows or any(each.table != self.table for each in blocks.find(node, Aggregate)):
            raise NoRouteError(self.table, home_of(node))
        return f"(SELECT {figure} {self.clauses(conditions)})"

    def conditions(self, conditions: Iterable[Condition]) -> list[str]:
        near: list[str] = []
        far: dict[Hop, list[Condition]] = defaultdict(list)
        for condition in conditions:
            down = [h for h in self.route(home_of(condition)) if h.fans_out and h.target.table not in self.joined]
            if down:
                far[down[0]].append(condition)
            else:
                near.append(self._condition(condition))
        return near + [self._among(hop.source, hop.target, tuple(group), False) for hop, group in far.items()]

    def clauses(self, filters: Iterable[Condition], *more: str) -> str:
        """FROM and WHERE. Call it last, once every column has been asked for."""
        where = [*self.conditions(filters), *more]
        sql = f"FROM {name(self.table)}"
        for table, hop in self.joined.items():
            kind = "LEFT JOIN" if self.keeps_unmatched and not self.repeats_rows else "JOIN"
            ends = [f"{name(ref.table)}.{name(ref.column)}" for ref in (hop.source, hop.target)]
            sql += f" {kind} {name(table)} ON {ends[0]} = {ends[1]}"
        return sql + (" WHERE " + " AND ".join(where) if where else "")

    def _condition(self, node: Condition) -> str:
        match node:
            case blocks.OneOf(ref, values, negated):
                column, listed = self.column(ref), ", ".join(map(literal, values))
                if len(values) == 1:
                    return self._or_blank(f"{column} {'<>' if negated else '='} {listed}", ref, negated)
                return self._or_blank(f"{column} {'NOT IN' if negated else 'IN'} ({listed})", ref, negated)
            case blocks.Compare(operand, op, value, upper, peers):
                return comparison(self.value(operand), op, self._compared(value, peers), upper)
            case blocks.During():
                return self._during(node)
            case blocks.OnWeekdays(ref, days):
                return f"ISODOW({self.column(ref)}) IN ({', '.join(map(str, days))})"
            case blocks.AtHours(ref, start, end):
                hour = self.value(Bucket(ref, "hour"))
                return f"({hour} >= {start} {'AND' if start < end else 'OR'} {hour} < {end})"
            case blocks.Missing(ref, negated):
                return f"{self.column(ref)} IS {'NOT ' if negated else ''}NULL"
            case blocks.Matches(ref, text, place, negated):
                escaped = text.replace("!", "!!").replace("%", "!%").replace("_", "!_")
                pattern = ("" if place == "starts" else "%") + escaped + ("" if place == "ends" else "%")
                test = f"{self.column(ref)} ILIKE {literal(pattern)}" + (" ESCAPE '!'" if escaped != text else "")
                return self._or_blank(f"NOT {test}" if negated else test, ref, negated)
            case blocks.Term(_, sql, table, negated):
                return f"NOT COALESCE({self.written(sql, table)}, FALSE)" if negated else self.written(sql, table)
            case blocks.AnyOf(conditions):
                return "(" + " OR ".join(self.conditions([each])[0] for each in conditions) + ")"
            case blocks.Has(key, table, conditions, negated):
                return self._has(key, table, conditions, negated)
            case blocks.Reaches():
                return self._reaches(node)
            case blocks.Beside(table, conditions, step):
                place = f"{'MAX' if step > 0 else 'MIN'}({name(table)}.rowid) + {step}"
                return f"{name(table)}.rowid = (SELECT {place} {self.inner(table).clauses(conditions)})"

    def _or_blank(self, test: str, ref: Ref, negated: bool) -> str:
        # Leaving out one value must not also leave out the rows that have none.
        return f"({test} OR {self.column(ref)} IS NULL)" if negated and self.catalog[ref].column.nulls else test

    def _compared(self, value: float | Operand | Aggregate, peers: Ref | None) -> str:
        if isinstance(value, Ref | Formula):
            return self.value(value)
        if isinstance(value, Aggregate) and value.operand and peers:
            inner = self.inner(value.table)
            group, figure = inner.column(peers), inner.call(value, inner.value(value.operand))
            rows = f"SELECT {group} AS peer_group, {figure} AS figure {inner.clauses(value.where)} GROUP BY {group}"
            return f"(SELECT MAX(figure) FROM ({rows}) AS peers WHERE peer_group = {self.column(peers)})"
        if isinstance(value, Aggregate):
            inner = self.inner(value.table)
            return (
                f"(SELECT {inner.call(value, inner.value(value.operand or Ref('', '')))} {inner.clauses(value.where)})"
            )
        return literal(value)

    def _during(self, node: blocks.During) -> str:
        column = self.column(node.ref, as_date=True)
        if self.catalog[node.ref].role == "date":
            ends = [f"{column} {op} DATE '{day}'" for op, day in ((">=", node.start), ("<", node.end)) if day]
        else:
            first = node.start and int(node.start[:4])
            last = node.end and (date.fromisoformat(node.end) - timedelta(days=1)).year
            ends = [f"{column} {op} {year}" for op, year in ((">=", first), ("<=", last)) if year]
            ends = [f"{column} = {first}"] if first == last else ends
        return f"NOT ({' AND '.join(ends)})" if node.negated else "(" + " AND ".join(ends) + ")"

    def _has(self, key: Ref, table: str, conditions: tuple[Condition, ...], negated: bool) -> str:
        route = self.inner(key.table).route(table)
        if not route or key != route[0].source:
            return self._among(key, key, conditions, negated, table)
        # Start from the far table where each of its rows leads back to one key, so that only its rows count.
        if self.catalog.joins.reaches_up(table, route[0].target.table):
            return self._among(key, route[0].target, conditions, negated, table)
        return self._among(key, route[0].target, conditions, negated)

    def _among(self, key: Ref, match: Ref, conditions: tuple[Condition, ...], negated: bool, table: str = "") -> str:
        inner = self.inner(table or match.table)
        column = inner.column(match)
        # One null in the list would make NOT IN refuse every row.
        rows = inner.clauses(conditions, *([f"{column} IS NOT NULL"] if negated else []))
        return f"{self.column(key)} {'NOT IN' if negated else 'IN'} (SELECT {column} {rows})"

    def _reaches(self, node: blocks.Reaches) -> str:
        test = node.test
        inner = self.inner(home_of(test.measure))
        key, measure, own_key = inner.column(node.key), test.measure, self.catalog.key(inner.table)
        if inner.repeats_rows and own_key and isinstance(measure, Aggregate) and measure.function == "count":
            # A course that a student took twice is one course.
            measure = replace(measure, function="distinct", operand=measure.operand or own_key)
        figure = inner.measure(measure)
        rows = f"{inner.clauses(node.conditions, f'{key} IS NOT NULL')} GROUP BY {key}"
        if test.op in ("top", "bottom") and test.value:
            order = f"ORDER BY {figure}{' DESC' * (test.op == 'top')} LIMIT {literal(test.value)}"
            return f"{self.column(node.key)} IN (SELECT leader FROM (SELECT {key} AS leader {rows} {order}) AS leaders)"
        if test.overall:
            bound, none_passes = self.inner(inner.table).overall(test.measure, node.conditions), False
        elif test.value is None:
            bound, none_passes = f"(SELECT AVG(figure) FROM (SELECT {figure} AS figure {rows}) AS each_one)", False
        else:
            bound = literal(test.value)
            is_total = isinstance(test.measure, Aggregate) and test.measure.function in ("count", "distinct", "sum")
            none_passes = is_total and test.op in COMPARISONS and COMPARISONS[test.op](0.0, float(test.value))
        # "Fewer than three orders" holds for a customer with none, who has no group to test.
        counts = isinstance(test.measure, Aggregate) and test.measure.function != "sum"
        none_passes = none_passes and inner.table != node.key.table and (counts or not node.conditions)
        having = comparison(figure, OPPOSITES[test.op] if none_passes else test.op, bound, test.upper)
        return f"{self.column(node.key)} {'NOT IN' if none_passes else 'IN'} (SELECT {key} {rows} HAVING {having})"
