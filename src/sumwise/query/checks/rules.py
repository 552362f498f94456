"""The checks. Each names one way in which a query can miss its question; none changes the query."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from sqlglot import exp

from sumwise.errors import LimitError, QueryError
from sumwise.language.periods import label
from sumwise.messages import Message
from sumwise.query.checks.coverage import coverage
from sumwise.query.checks.facts import Facts, is_negated, numbers_in, texts_in
from sumwise.query.compiling.scope import OPPOSITES, Scope, name
from sumwise.query.describe import COMPARISONS
from sumwise.query.intent import Compare, During, OneOf, Ref, Test, find
from sumwise.query.linking.values import folded
from sumwise.query.understanding import Understanding

Findings = Iterator[Message]

_SURE_LINK = 0.3
_MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">=", "=": "=", "<>": "<>"}
_COMPUTED_BY: dict[str, tuple[type[exp.Expr], ...]] = {
    "avg": (exp.Avg, exp.Div),
    "sum": (exp.Sum, exp.Count, exp.Add),
    "median": (exp.Median, exp.PercentileCont, exp.PercentileDisc, exp.Quantile),
    "stddev": (exp.Stddev, exp.StddevPop, exp.StddevSamp, exp.Sqrt),
    "max": (exp.Max, exp.Order),
    "min": (exp.Min, exp.Order),
}


def _finding(key: str, /, **values: object) -> Message:
    return Message(f"checks.{key}", values)


def unused_values(asked: Understanding, facts: Facts) -> Findings:
    for item in asked.best.words.all("value"):
        names = {folded(value) for value in (*item.sense.data, item.text)}
        used = any(literal and (literal in each or each in literal) for literal in facts.texts for each in names)
        if item.sense.cost <= _SURE_LINK and not used and not item.token.has("column", "table", "number"):
            yield _finding("unused_value", value=item.token.text)


def unused_columns(asked: Understanding, facts: Facts) -> Findings:
    for item in asked.best.words.all("column") if not facts.shows_all_columns else ():
        meant = {sense.ref.column.casefold() for sense in item.token.senses if sense.ref}
        is_plain = item.sense.cost <= _SURE_LINK and not item.token.verbal and item.role != "identifier"
        if is_plain and not meant & facts.column_names and not item.token.has("table", "filler", "count", "grain"):
            yield _finding("unused_column", column=item.ref.column)


def wrong_comparisons(asked: Understanding, facts: Facts) -> Findings:
    tests: list[Compare | Test] = [*find(asked.best.intent, Compare), *find(asked.best.intent, Test)]
    for test in tests:
        if not isinstance(test.value, float | int) or test.op not in _MIRRORED:
            continue
        signs = set()
        for node in facts.tree.find_all(*COMPARISONS):
            for side, sign in (
                (node.expression, COMPARISONS[type(node)]),
                (node.this, _MIRRORED[COMPARISONS[type(node)]]),
            ):
                if side.is_number and numbers_in(side) == {abs(test.value)}:
                    signs |= {sign, OPPOSITES[sign]} if is_negated(node) else {sign}
        number = f"{test.value:,g}"
        if signs and test.op not in signs:
            yield _finding("wrong_comparison", number=number)
        elif not signs and test.value and not any(abs(abs(test.value) - n) <= 1 for n in facts.numbers):
            yield _finding("unused_number", number=number)


def wrong_periods(asked: Understanding, facts: Facts) -> Findings:
    periods = list(dict.fromkeys(find(asked.best.intent, During))) or _loose_periods(asked)
    if not periods:
        return
    if not facts.is_about_time(facts.tree):
        yield _finding("unused_period", period=periods[0].label)
        return
    where = facts.tree.args.get("where")
    parts = list(where.this.flatten() if isinstance(where.this, exp.And) else [where.this]) if where else []
    timed = [
        part for part in parts if facts.is_about_time(part) and len(facts.refs(part)) == 1 and not part.find(exp.Select)
    ]
    refs = {ref for part in timed for ref in facts.refs(part)}
    if len(periods) == 1 and len(refs) == 1 and not asked.best.words.all("change", "lag", "running"):
        # There are many ways to write a period, so the data decides whether two of them pick the same rows.
        ref = refs.pop()
        bare = exp.and_(*timed).transform(lambda n: exp.column(n.this) if isinstance(n, exp.Column) else n)
        ours = Scope(asked.catalog, ref.table, ()).conditions([replace(periods[0], ref=ref)])[0]
        try:
            sql = f"SELECT 1 FROM {name(ref.table)} WHERE ({bare.sql('duckdb')}) <> ({ours}) LIMIT 1"
            if asked.dataset.query(sql, asked.run).rows:
                yield _finding("wrong_period", period=periods[0].label)
        except (QueryError, LimitError):
            return
    elif not timed and not any(map(facts.is_about_time, facts.tree.find_all(exp.Predicate))):
        yield _finding("unused_period", period=periods[0].label)


def _loose_periods(asked: Understanding) -> list[During]:
    """The periods of a question that could not be put together. The query shows which date they are about."""
    periods = [item.sense.data for item in asked.best.words.all("period") if not item.token.has("number", "value")]
    return [
        During(Ref("", ""), start, end, label(period, asked.run.language))
        for period in periods
        if asked.best.intent is None and any(map(asked.catalog.dates, asked.catalog.tables))
        for start, end in [[day.isoformat() if day else None for day in (period.start, period.end)]]
    ]


def invented_filters(asked: Understanding, facts: Facts) -> Findings:
    items, glossary = asked.best.words.items, asked.catalog.schema.glossary
    given = " ".join([asked.question, asked.earlier_sql, *glossary.terms.values(), *glossary.default_filters])
    values = {folded(str(v)) for i in items for s in i.token.senses if s.kind == "value" for v in s.data}
    covered = coverage(asked, facts)
    values |= {folded(each) for each in covered.translations[-len(covered.translated) :]}
    numbers = {abs(s.data.value) for i in items for s in i.token.senses if s.kind == "number"}
    numbers = {n * scale + step for n in numbers for scale in (1, 100, 1e-4, 1e-8) for step in (-1, 0, 1)}
    named = {s.ref for i in items for s in i.token.senses if s.kind == "column"}
    implied = set(find(asked.best.intent, Ref))
    for condition in facts.conditions():
        literals = list(condition.find_all(exp.Literal))
        if not literals or not (facts.refs(condition) or condition.find(exp.AggFunc)):
            continue
        if facts.is_about_time(condition) and (
            any(i.token.has("period", "weekdays", "change", "lag") for i in items) or asked.earlier_sql
        ):
            continue
        if all(each.is_string for each in literals):
            explained = all(text in values or text in folded(given) for text in texts_in(condition))
        else:
            about = bool(facts.refs(condition) & (named | implied)) and any(
                i.token.has("sign", "loss", "has", "any", "not", "blank") or i.role == "flag" for i in items
            )
            about = about or (
                not facts.refs(condition) - named and any(i.token.has("not", "metric", "both") for i in items)
            )
            explained = all(n in numbers or f"{n:g}" in given or (n <= 2 and about) for n in numbers_in(condition))
        if not explained:
            yield _finding("invented_filter", condition=condition.sql("duckdb"))


def wrong_aggregates(asked: Understanding, facts: Facts) -> Findings:
    words = asked.best.words
    for item in words.all("aggregate"):
        kinds = _COMPUTED_BY.get(item.argument)
        if (
            kinds
            and not item.token.has("column")
            and not facts.has(*kinds)
            and asked.best.intent
            and asked.best.intent.measures
        ):
            yield _finding("wrong_aggregate", word=item.token.text)
    for item in words.tagged("count", ""):
        if not facts.has(exp.Count, exp.Sum, exp.CountIf) and not any(i.is_number_column for i in words.items):
            yield _finding("wrong_aggregate", word=item.token.text)
    levels = any(i.role == "level" for i in words.items) or any(
        i.token.has("metric", "share", "average_per") for i in words.items
    )
    averaged = any(s.argument in ("avg", "per") for i in words.items for s in i.token.senses)
    if facts.has(exp.Avg) and not levels and not averaged and not asked.earlier_sql:
        yield _finding("invented_aggregate", function="AVG")


def swapped_aggregates(asked: Understanding, facts: Facts) -> Findings:
    """A column that the query sums, counts or takes an end of, where the question asks for something else of it."""
    words = asked.best.words
    if asked.earlier_sql:
        return
    counts = any(item.token.has("count") for item in words.items)
    ends = {s.argument if s.kind == "aggregate" else s.kind for item in words.items for s in item.token.senses}
    ends |= {"most", "least"} if any(item.argument == "age" for item in words.items) else set()
    for node in facts.tree.find_all(exp.Count, exp.Max, exp.Min):
        ref = facts.ref(node.this) if isinstance(node.this, exp.Column) else None
        if ref is None or not asked.catalog[ref].numeric:
            continue
        wanted = {"max", "most"} if isinstance(node, exp.Max) else {"min", "least"}
        if not (counts if isinstance(node, exp.Count) else ends & {*wanted, "range", "compare", "any"}):
            yield _finding("invented_aggregate", function=node.sql("duckdb"))


def wrong_limit(asked: Understanding, facts: Facts) -> Findings:
    intent, limit = asked.best.intent, facts.tree.args.get("limit")
    if intent and intent.limit and not intent.within and isinstance(limit, exp.Limit) and limit.expression.is_int:
        given = {s.data.value for item in asked.best.words.items for s in item.token.senses if s.kind == "number"}
        if intent.limit in given and int(limit.expression.name) not in given:
            yield _finding("unused_number", number=intent.limit)


def wrong_direction(asked: Understanding, facts: Facts) -> Findings:
    intent, order = asked.best.intent, facts.tree.args.get("order")
    markers = asked.best.words.all("most", "least", "direction")
    if not (intent and intent.order and order) or len(markers) != 1 or markers[0].argument == "age" or intent.within:
        return
    if bool(order.expressions[0].args.get("desc")) != intent.order.descending:
        yield _finding("wrong_direction", word=markers[0].token.text)


def wrong_negation(asked: Understanding, facts: Facts) -> Findings:
    denials = [item for item in asked.best.words.all("not") if item.argument != "drop"]
    leaves_out = facts.has(exp.Not, exp.NEQ, exp.Except, exp.Is, exp.Boolean, exp.LT, exp.LTE) or 0 in facts.numbers
    if denials and not leaves_out and any(c.negated for c in find(asked.best.intent, OneOf)):
        yield _finding("lost_negation", word=denials[0].token.text)
    if not any(item.token.has("not") for item in asked.best.words.items) and not asked.earlier_sql:
        excluded = {text for condition in facts.conditions() if is_negated(condition) for text in texts_in(condition)}
        for item in asked.best.words.all("value"):
            if excluded & {folded(value) for value in item.sense.data}:
                yield _finding("invented_negation", value=item.token.text)


def lost_groups(asked: Understanding, facts: Facts) -> Findings:
    intent, words = asked.best.intent, asked.best.words
    if (
        intent
        and intent.groups
        and facts.has(exp.AggFunc)
        and not facts.has(exp.Group, exp.Window, exp.Union, exp.Case)
    ):
        for marker in words.tagged("by", "each")[:1]:
            yield _finding("lost_group", word=words.after(marker).token.text)


def inflated_sums(asked: Understanding, facts: Facts) -> Findings:
    joins = asked.catalog.joins
    for figure in facts.tree.find_all(exp.Sum, exp.Avg):
        select, homes = figure.find_ancestor(exp.Select), {ref.table for ref in facts.refs(figure)}
        if select is None or len(homes) != 1 or figure.find(exp.Distinct, exp.Case):
            continue
        home = homes.pop()
        joined = [t for t in select.find_all(exp.Table) if t.find_ancestor(exp.Select) is select]
        tables = [
            facts.aliases[t.alias_or_name.casefold()] for t in joined if t.alias_or_name.casefold() in facts.aliases
        ]
        for other in tables if home in tables else ():
            if other != home and joins.route(home, other) and not joins.reaches_up(home, other):
                yield _finding("inflated", table=home, other=other, figure=figure.sql("duckdb"))


def lost_default_filters(asked: Understanding, facts: Facts) -> Findings:
    for table in set(facts.aliases.values()):
        for term in asked.default_filters(table, facts.column_names):
            yield _finding("lost_default_filter", condition=term.sql)


RULES: tuple[Callable[[Understanding, Facts], Findings], ...] = (
    unused_values,
    unused_columns,
    wrong_comparisons,
    wrong_periods,
    invented_filters,
    wrong_aggregates,
    swapped_aggregates,
    wrong_limit,
    wrong_direction,
    wrong_negation,
    lost_groups,
    inflated_sums,
    lost_default_filters,
)
