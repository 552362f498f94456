"""The checks. Each names one way in which a query can miss its question; none changes the query."""

from collections.abc import Callable

from sqlglot import exp

from sumwise.language.vocabulary import value_synonyms
from sumwise.query.checks.coverage import coverage
from sumwise.query.checks.facts import Facts, Findings, finding, is_negated, numbers_in, texts_in
from sumwise.query.checks.periods import wrong_periods
from sumwise.query.compiling.scope import OPPOSITES
from sumwise.query.describe import COMPARISONS
from sumwise.query.intent import Aggregate, Compare, Has, OneOf, Ref, Test, find
from sumwise.query.linking.values import folded
from sumwise.query.parsing.sentence import SOFT
from sumwise.query.understanding import Understanding

_SURE_LINK = 0.3
_SCALES = (1, 100, 1e-4, 1e-8)  # a column may hold percents, 万 or 亿
_MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">=", "=": "=", "<>": "<>"}
_COMPUTED_BY: dict[str, tuple[type[exp.Expr], ...]] = {
    "avg": (exp.Avg, exp.Div),
    "sum": (exp.Sum, exp.Count, exp.Add),
    "median": (exp.Median, exp.PercentileCont, exp.PercentileDisc, exp.Quantile),
    "stddev": (exp.Stddev, exp.StddevPop, exp.StddevSamp, exp.Sqrt),
    "max": (exp.Max, exp.Order),
    "min": (exp.Min, exp.Order),
}
_DONE_BY: dict[str, tuple[type[exp.Expr], ...]] = {
    "share": (exp.Div, exp.Avg),
    "divide": (exp.Div, exp.Avg),
    "lag": (exp.Div, exp.Sub),
}


def unused_values(asked: Understanding, facts: Facts) -> Findings:
    for item in asked.best.words.all("value"):
        meant = [value for sense in item.token.senses if sense.kind == "value" for value in sense.data]
        names = {folded(value) for value in (*meant, item.text, *value_synonyms(item.text))}
        used = any(literal and (literal in each or each in literal) for literal in facts.texts for each in names)
        if item.sense.cost <= _SURE_LINK and not used and not item.token.has("column", "table", "number"):
            yield finding("unused_value", value=item.token.text)


def unused_columns(asked: Understanding, facts: Facts) -> Findings:
    for item in asked.best.words.all("column") if not facts.shows_all_columns else ():
        meant = {sense.ref.column.casefold() for sense in item.token.senses if sense.ref}
        is_plain = item.sense.cost <= _SURE_LINK and not item.token.verbal and item.role != "identifier"
        if is_plain and not meant & facts.column_names and not item.token.has("table", "filler", "count", "grain"):
            yield finding("unused_column", column=item.ref.column)


def unused_tables(asked: Understanding, facts: Facts) -> Findings:
    """Whether something has rows in a table cannot be told without that table."""
    named = {item.table for item in asked.best.words.all("table") if item.sense.cost <= _SURE_LINK}
    for table in named & {each.table for each in find(asked.best.intent, Has)} - set(facts.aliases.values()):
        yield finding("unused_column", column=table)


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
        number = f"{test.value:,.14g}"
        if signs and test.op not in signs:
            yield finding("wrong_comparison", number=number)
        elif not signs and test.value and not any(abs(abs(test.value) - n) <= 1 for n in facts.numbers):
            yield finding("unused_number", number=number)


def unused_numbers(asked: Understanding, facts: Facts) -> Findings:
    """The bounds that no comparison of the reading holds, as in a question that could not be put together."""
    words, intent = asked.best.words, asked.best.intent
    for item in words.all("number") if intent is None or asked.best.left_over else ():
        value = abs(item.sense.data.value)
        compared = "compare" in (words.before(item).kind, words.after(item, {*SOFT, "unit", "units"}).kind)
        if compared and value > 1 and not any(abs(value * scale - n) <= 1 for n in facts.numbers for scale in _SCALES):
            yield finding("unused_number", number=f"{value:,.14g}")


def invented_filters(asked: Understanding, facts: Facts) -> Findings:
    items, glossary = asked.best.words.items, asked.catalog.schema.glossary
    given = " ".join([asked.question, asked.earlier_sql, *glossary.terms.values(), *glossary.default_filters])
    values = {folded(str(v)) for i in items for s in i.token.senses if s.kind == "value" for v in s.data}
    values |= {folded(each) for each in coverage(asked, facts).translations}
    values |= {folded(str(value)) for each in find(asked.best.intent, OneOf) for value in each.values}
    numbers = {abs(s.data.value) for i in items for s in i.token.senses if s.kind == "number"}
    numbers = {n * scale + step for n in numbers for scale in _SCALES for step in (-1, 0, 1)}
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
            yield finding("invented_filter", condition=condition.sql("duckdb"))


def wrong_aggregates(asked: Understanding, facts: Facts) -> Findings:
    words = asked.best.words
    for item in words.all("aggregate"):
        kinds = _COMPUTED_BY.get(item.argument)
        if (
            kinds
            and not item.token.has("column")
            and not facts.has(*kinds)
            and (asked.best.intent is None or asked.best.intent.measures)
        ):
            yield finding("wrong_aggregate", word=item.token.text)
    for item in words.tagged("count", ""):
        if not facts.has(exp.Count, exp.Sum, exp.CountIf) and not any(i.is_number_column for i in words.items):
            yield finding("wrong_aggregate", word=item.token.text)
    for item in words.all("most", "least") if not facts.has(exp.Order, exp.Window, exp.ArgMax, exp.ArgMin) else ():
        if not item.argument and not facts.has(exp.Max if item.kind == "most" else exp.Min, exp.Subquery):
            yield finding("wrong_aggregate", word=item.token.text)
    for item in words.all("distinct")[:1] if facts.has(exp.Count) and not facts.has(exp.Distinct, exp.Group) else ():
        if any(
            each.function == "distinct" and not _is_unique(each, asked) for each in find(asked.best.intent, Aggregate)
        ):
            yield finding("wrong_aggregate", word=item.token.text)
    levels = any(i.role == "level" for i in words.items) or any(
        i.token.has("metric", "share", "average_per") for i in words.items
    )
    averaged = any(s.argument in ("avg", "per") for i in words.items for s in i.token.senses)
    if facts.has(exp.Avg) and not levels and not averaged and not asked.earlier_sql:
        yield finding("invented_aggregate", function="AVG")


def _is_unique(counted: Aggregate, asked: Understanding) -> bool:
    return isinstance(counted.operand, Ref) and asked.catalog[counted.operand].column.unique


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
            yield finding("invented_aggregate", function=node.sql("duckdb"))


def lost_operations(asked: Understanding, facts: Facts) -> Findings:
    for item in asked.best.words.all(*_DONE_BY):
        if not item.token.has("column", "value") and item.argument != "rate" and not facts.has(*_DONE_BY[item.kind]):
            # A column may hold the share or the change already.
            held = any(asked.catalog[ref].role == "level" for ref in facts.refs(facts.tree))
            if not held:
                yield finding("wrong_aggregate", word=item.token.text)


def wrong_limit(asked: Understanding, facts: Facts) -> Findings:
    intent, limit = asked.best.intent, facts.tree.args.get("limit")
    if intent and intent.limit and not intent.within and isinstance(limit, exp.Limit) and limit.expression.is_int:
        given = {s.data.value for item in asked.best.words.items for s in item.token.senses if s.kind == "number"}
        if intent.limit in given and int(limit.expression.name) not in given:
            yield finding("unused_number", number=intent.limit)
        elif intent.limit == 1 and not given and int(limit.expression.name) > 1:
            yield finding("invented_filter", condition=limit.sql("duckdb"))


def wrong_direction(asked: Understanding, facts: Facts) -> Findings:
    intent, order = asked.best.intent, facts.tree.args.get("order")
    markers = asked.best.words.all("most", "least", "direction")
    if not order or len(markers) != 1 or (intent and intent.within):
        return
    marker, first = markers[0], order.expressions[0]
    fields = [asked.catalog[ref] for ref in facts.refs(first)]
    if marker.argument == "age":
        # The oldest has the highest age, and the earliest birthday.
        descending = (
            marker.kind == "most"
            if len(fields) == 1 and fields[0].numeric and fields[0].means("age") is not None
            else None
        )
    elif intent and intent.order:
        descending = intent.order.descending
    else:
        is_amount = first.find(exp.AggFunc) or (fields and all(field.additive for field in fields))
        descending = marker.kind == "most" if is_amount and marker.kind != "direction" else None
    if descending is not None and bool(first.args.get("desc")) != descending:
        yield finding("wrong_direction", word=marker.token.text)


def wrong_negation(asked: Understanding, facts: Facts) -> Findings:
    denials = [item for item in asked.best.words.all("not") if item.argument != "drop"]
    leaves_out = facts.has(exp.Not, exp.NEQ, exp.Except, exp.Is, exp.Boolean, exp.LT, exp.LTE) or 0 in facts.numbers
    leaves_out = leaves_out or any(join.kind == "ANTI" for join in facts.tree.find_all(exp.Join))
    denied: list[OneOf | Has] = [*find(asked.best.intent, OneOf), *find(asked.best.intent, Has)]
    if denials and not leaves_out and any(each.negated for each in denied):
        yield finding("lost_negation", word=denials[0].token.text)
    if not any(item.token.has("not") for item in asked.best.words.items) and not asked.earlier_sql:
        excluded = {text for condition in facts.conditions() if is_negated(condition) for text in texts_in(condition)}
        for item in asked.best.words.all("value"):
            if excluded & {folded(value) for value in item.sense.data}:
                yield finding("invented_negation", value=item.token.text)


def lost_groups(asked: Understanding, facts: Facts) -> Findings:
    intent, words = asked.best.intent, asked.best.words
    if (
        intent
        and intent.groups
        and facts.has(exp.AggFunc)
        and not facts.has(exp.Group, exp.Window, exp.Union, exp.Case)
    ):
        for marker in words.tagged("by", "each")[:1]:
            yield finding("lost_group", word=words.after(marker).token.text)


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
                yield finding("inflated", table=home, other=other, figure=figure.sql("duckdb"))


def lost_default_filters(asked: Understanding, facts: Facts) -> Findings:
    for table in set(facts.aliases.values()):
        for term in asked.default_filters(table, facts.column_names):
            yield finding("lost_default_filter", condition=term.sql)


RULES: tuple[Callable[[Understanding, Facts], Findings], ...] = (
    unused_values,
    unused_columns,
    unused_tables,
    wrong_comparisons,
    unused_numbers,
    wrong_periods,
    invented_filters,
    wrong_aggregates,
    swapped_aggregates,
    lost_operations,
    wrong_limit,
    wrong_direction,
    wrong_negation,
    lost_groups,
    inflated_sums,
    lost_default_filters,
)
