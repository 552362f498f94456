"""Says an intent in plain words: column headings, the scope of a conclusion, and what was computed."""

from dataclasses import replace
from datetime import date
from typing import Any

from sumwise.messages import Language
from sumwise.query import intent as blocks
from sumwise.query.catalog import Catalog
from sumwise.query.intent import Aggregate, Bucket, Combined, Condition, Formula, Intent, Measure, Operand, Ref
from sumwise.query.naming import Names
from sumwise.query.phrases import all_of, any_of, bound, figure_name, plural, say, singular
from sumwise.report.numbers import format_number
from sumwise.schema import NumberStyle

_SIGNS = {"*": "×", "/": "÷", "-": "−", "+": "+"}
_MOST_VALUES_NAMED = 6
_UNITLESS = ("count", "distinct", "corr", "variance")


class Wording:
    def __init__(self, intent: Intent, catalog: Catalog, language: Language, exact: bool = False) -> None:
        """With `exact`, a column is always called by its header, and never as the question called it."""
        self.intent, self.catalog, self.language, self.exact = intent, catalog, language, exact
        self.names = Names(catalog, language, dict(intent.words), exact)

    def say(self, key: str, /, **values: Any) -> str:
        return say(key, self.language, **values)

    def name(self, node: Operand | Bucket | float) -> str:
        if isinstance(node, float | int):
            return f"{node:g}"
        if isinstance(node, Bucket):
            return self.say(f"by_{node.grain}")
        if isinstance(node, Formula):
            left, right = (
                f"({self.name(s)})" if isinstance(s, Formula) else self.name(s) for s in (node.left, node.right)
            )
            return self.say("days", start=left, end=right) if node.op == "days" else f"{left} {_SIGNS[node.op]} {right}"
        return self.names.column(node)

    def column(self, node: Measure | Operand | Bucket) -> str:
        return self.measure(node) if isinstance(node, Measure) else self.name(node)

    def measure(self, node: Measure, defined: bool = False) -> str:
        """With `defined`, a named metric is followed by its definition."""
        match node:
            case Aggregate():
                return self._aggregate(node)
            case blocks.Share(measure):
                return self.say("share", figure=self.measure(measure))
            case blocks.Running(measure):
                is_total = isinstance(measure, Aggregate) and measure.function == "sum" and self.language == "zh"
                return self.say("running", figure=self.measure(measure).removeprefix("总" * is_total))
            case blocks.Custom(title, sql, _):
                return self.say("defined", name=title, definition=sql) if defined else title
            case blocks.PassRate(key, test, title):
                definition = self.say("pass_rate", things=self._passing(self.plural(self.names.thing(key)), test))
            case Combined(op, left, right, title):
                definition = self._combined(op, left, right, defined or self.exact)
        if not title:
            return definition
        return self.say("defined", name=title, definition=definition) if defined else title

    def _combined(self, op: str, left: Measure, right: Measure, in_full: bool) -> str:
        if not in_full and op in ("change", "gap"):
            return self.say(f"short_{op}")
        if not in_full and op == "difference" and any(a.where or a.lag for a in blocks.find((left, right), Aggregate)):
            return self.say("short_gap")
        if op == "share" and isinstance(left, Aggregate) and isinstance(right, Aggregate) and left.where:
            part = tuple(condition for condition in left.where if condition not in right.where)
            if part and (left.function, left.operand) == (right.function, right.operand):
                whole = self.counted(right) or self.measure(right)
                return self.say("part", part=self.conditions(part), whole=whole)
        sides = [f"({self.measure(s)})" if isinstance(s, Combined) else self.measure(s) for s in (left, right)]
        return self.say("ratio" if op == "share" else op, left=sides[0], right=sides[1])

    def counted(self, node: Measure) -> str:
        """What a plain count counts, as in "orders"; nothing for any other figure."""
        return self._things(node) if isinstance(node, Aggregate) and not node.where and not node.lag else ""

    def _things(self, node: Aggregate) -> str:
        if node.function == "count" and not node.operand:
            return self.plural(self.names.rows(node.table))
        if node.function == "distinct" and isinstance(node.operand, Ref):
            thing = self.names.thing(node.operand)
            by_key = self.catalog[node.operand].role == "identifier" and thing != self.name(node.operand)
            return self.plural(thing) if by_key else ""
        return ""

    def _aggregate(self, node: Aggregate) -> str:
        if node.per:
            total = self._aggregate(replace(node, function="sum" if node.operand else "count", extra=None, per=None))
            each = self.say("over_totals", figure=total, thing=self.names.thing(node.per))
            return figure_name(
                node.function, each, self.language, f"{node.extra * 100:g}" if isinstance(node.extra, float) else ""
            )
        things = self._things(node)
        subject = things or (self.name(node.operand) if node.operand else self.names.rows(node.table))
        extra = self.name(node.extra) if isinstance(node.extra, Ref) else f"{(node.extra or 0) * 100:g}"
        if things:
            said = figure_name("count", things, self.language)
        elif node.function in ("count", "distinct"):
            form = "filled" if node.function == "count" else "distinct_header" if self.exact else "distinct"
            said = self.say(form, name=subject if self.exact else self.plural(subject))
        elif node.function == "sum" and not self.exact and subject.lower().startswith(("total", "总")):
            said = subject
        else:
            said = figure_name(node.function, subject, self.language, extra)
        if node.where:
            said = self.say("where", figure=said, conditions=self.conditions(node.where))
        return self.say(f"earlier_{node.lag}", figure=said) if node.lag else said

    def test(self, test: blocks.Test) -> str:
        style = self.style(test.measure)
        value = (
            self.say("the_overall" if test.overall else "the_average")
            if test.value is None
            else self._number(test.value, style)
        )
        upper = "" if test.upper is None else self._number(test.upper, style)
        return self._comparison(self.measure(test.measure), test.op, value, upper)

    def _passing(self, things: str, test: blocks.Test) -> str:
        if test.op in ("top", "bottom"):
            end = self.say("highest" if test.op == "top" else "lowest")
            return self.say("leaders", count=f"{test.value:g}", things=things, end=end, key=self.measure(test.measure))
        counted = self.counted(test.measure)
        if self.language == "en" and counted and test.value is not None and test.op in (">", ">=", "<="):
            count = bound(test.op, f"{test.value:,g}", self.language)
            return self.say(
                "with_count", things=things, count=count, rows=singular(counted) if test.value == 1 else counted
            )
        return self.say("whose", things=things, test=self.test(test))

    def _comparison(self, subject: str, op: str, value: str, upper: str = "") -> str:
        if upper:
            return self.say(op.replace(" ", "_"), name=subject, low=value, high=upper)
        return self.say("compared", name=subject, bound=bound(op, value, self.language))

    def _number(self, value: float, style: NumberStyle) -> str:
        return format_number(value, style, self.language, exact=True)

    def conditions(self, conditions: tuple[Condition, ...]) -> str:
        return self.all_of([self.condition(each) for each in conditions])

    def all_of(self, parts: list[str]) -> str:
        return all_of(parts, self.language)

    def plural(self, noun: str) -> str:
        return plural(noun) if self.language == "en" else noun

    def condition(self, node: Condition) -> str:
        no = "not_" if getattr(node, "negated", False) else ""
        match node:
            case blocks.OneOf(ref, values, _):
                shown = [self._value(value) for value in values[:_MOST_VALUES_NAMED]]
                form = "is" if len(values) == 1 else "in"
                return self.say(no + form, name=self.name(ref), values=shown + ["…"] * (len(values) > len(shown)))
            case blocks.Compare(operand, op, value, upper, peers):
                ends = [self._compared_with(operand, end) for end in (value, upper) if end is not None]
                ends = [self.say("among_peers", figure=ends[0], column=self.name(peers))] if peers else ends
                return self._comparison(self.name(operand), op, *ends)
            case blocks.During():
                return self.say("not_during", period=node.label) if no else node.label
            case blocks.OnWeekdays(_, days):
                return self.say("list", items=[self.say("weekdays").split()[day - 1] for day in days])
            case blocks.AtHours(ref, start, end):
                return self.say("at_hours", name=self.name(ref), start=f"{start:02}:00", end=f"{end:02}:00")
            case blocks.Missing(ref, _):
                return self.say(f"{no}missing", name=self.name(ref))
            case blocks.Matches(ref, needle, place, _):
                return self.say(f"{no}{place}", name=self.name(ref), text=needle)
            case blocks.Term(title, sql, _, _):
                return self.say(f"{no}term", name=title, definition=sql) if title else sql
            case blocks.AnyOf(conditions):
                either = any_of([self.clause(each) for each in conditions], self.language)
                return self.say("bracketed", text=either) if len(self.intent.filters) > 1 else either
            case blocks.Has() | blocks.Reaches():
                return self.among(node)
            case blocks.Beside(_, conditions, step):
                return self.say("row_after" if step > 0 else "row_before", conditions=self.conditions(conditions))

    def _value(self, value: str | float | bool) -> str:
        if isinstance(value, bool):
            return self.say("yes" if value else "no")
        return f"{value:.15g}" if isinstance(value, float) else str(value)

    def _compared_with(self, operand: Operand, value: float | Operand | Aggregate) -> str:
        if isinstance(value, Aggregate):
            return self.say("the", name=self.measure(value))
        if isinstance(value, Ref | Formula):
            return self.name(value)
        is_label = isinstance(operand, Ref) and not self.catalog[operand].numeric
        return self._value(value) if is_label else self._number(value, self.style(operand))

    def among(self, node: blocks.Has | blocks.Reaches, things: str = "") -> str:
        """As in "customers with no orders"."""
        things = things or self.plural(self.names.thing(node.key))
        own = [
            self.clause(each)
            for each in node.conditions
            if isinstance(node, blocks.Has) or each not in self.intent.filters
        ]
        if isinstance(node, blocks.Reaches):
            said = self._passing(things, node.test)
            return self.say("counting", said=said, conditions=self.all_of(own)) if own else said
        rows = self.plural(self.names.row(node.table)) or self.say("rows_of", table=node.table)
        rows = self.say("where", figure=rows, conditions=self.all_of(own)) if own else rows
        return self.say("not_has" if node.negated else "has", things=things, rows=rows)

    def during(self, period: blocks.During) -> str:
        """A period with its preposition."""
        if period.negated:
            return self.say("not_during", period=period.label)
        start, end = (date.fromisoformat(day[:10]) if day else None for day in (period.start, period.end))
        if start is None:
            return period.label
        ranged = end is None or " to " in period.label
        return self.say(
            "from" if ranged else "on" if end and (end - start).days == 1 else "during", period=period.label
        )

    def clause(self, node: Condition) -> str:
        """A condition with a subject, so a period names the column that it is about."""
        if isinstance(node, blocks.During):
            said = node.label if self.language == "zh" else self.during(node)
            form = "not_dated_period" if node.negated else "dated_period"
            return self.say(form, said=said, column=self.name(node.ref))
        if isinstance(node, blocks.OnWeekdays):
            return self.say("dated_weekdays", said=self.condition(node), column=self.name(node.ref))
        return self.condition(node)

    def rank(self) -> str:
        intent, order = self.intent, self.intent.order
        if order is None:
            return ""
        key = self.say("file_order") if order.key is None else self.column(order.key)
        form = "sorted" if not intent.limit else "nth" if intent.offset else "top" if intent.limit > 1 else "best"
        said = self.say(form, end=self.end(), key=key, count=intent.offset + 1 if intent.offset else intent.limit)
        return self.say("within", rank=said, groups=[self.name(g) for g in intent.within]) if intent.within else said

    def end(self) -> str:
        """The end of the ranking that comes first."""
        assert self.intent.order
        key, descending = self.intent.order.key, self.intent.order.descending
        if (
            key is None
            or isinstance(key, Bucket)
            or (isinstance(key, Ref) and self.catalog[key].role in ("date", "year"))
        ):
            return self.say("last" if descending else "first")
        if isinstance(key, Measure) and self.language == "zh" and self.counted(key):
            return self.say("most" if descending else "fewest")
        return self.say("highest" if descending else "lowest")

    def scope(self) -> str:
        """The period, filters and ranking, as a label."""
        intent = self.intent
        parts = [*map(self.condition, intent.filters), *map(self.test, intent.tests)]
        return self.say("comma").join([*parts, *([self.rank()] if intent.limit else [])])

    def explanation(self) -> str:
        intent = self.intent
        if intent.measures:
            parts = [self.say("computed", table=intent.table, figures=self._figures())]
        else:
            shown = [self.name(column) for column in intent.columns] or [self.say("all_columns")]
            parts = [self.say("listed_distinct" if intent.distinct else "listed", table=intent.table, columns=shown)]
        if intent.groups:
            parts.append(self.say("grouped", groups=[self._dated(group) for group in intent.groups]))
        related = [each for each in intent.filters if isinstance(each, blocks.Has | blocks.Reaches)]
        conditions = [self.clause(c) for c in intent.filters if c not in related] + [self.test(t) for t in intent.tests]
        parts += [self.say("only", things=self.among(each)) for each in related]
        parts += [self.say("filtered", conditions=self.all_of(conditions))] if conditions else []
        parts += [self.say("joined_by", keys=[ref.column for ref in intent.via])] if intent.via else []
        parts += [self.say("keeping", rank=self.rank()) if intent.limit else self.rank()] if intent.order else []
        return self.say("semicolon").join(parts) + self.say("stop")

    def _figures(self) -> list[str]:
        """A change from one figure that is shown to another does not name them again."""
        said, measures = [], self.intent.measures
        for measure in measures:
            if isinstance(measure, Combined) and not measure.name and measures[:2] == (measure.left, measure.right):
                said.append(self.say(f"their_{measure.op}"))
            else:
                said.append(self.measure(measure, True))
        return said

    def _dated(self, node: Ref | Bucket) -> str:
        said = self.name(node)
        return self.say("dated", said=said, column=node.ref.column) if isinstance(node, Bucket) else said

    def shown(self) -> list[Measure | Operand | Bucket]:
        return list(dict.fromkeys([*self.intent.columns, *self.intent.groups, *self.intent.measures]))

    def headings(self) -> dict[object, str]:
        """A distinct heading for each column of the result."""
        named: dict[object, str] = {}
        for node in self.shown():
            heading = node.column if isinstance(node, Ref) else _short(self.column(node))
            if heading.casefold() in {other.casefold() for other in named.values()}:
                heading = f"{node.table} {heading}" if isinstance(node, Ref) else f"{heading} {len(named) + 1}"
            named[node] = heading
        return named

    def style(self, node: Measure | Operand | Bucket | float | None) -> NumberStyle:
        match node:
            case Ref():
                return self.catalog[node].column.style
            case Formula(op, left, right) if op in "*-+":
                return max(self.style(left), self.style(right), key=lambda style: bool(style.currency))
            case Aggregate(function=function, operand=operand) if function not in _UNITLESS:
                return self.style(operand)
            case blocks.Share() | blocks.PassRate() | Combined(op="share" | "change"):
                return NumberStyle(percent=True)
            case blocks.Running(measure) | Combined(left=measure):
                same_units = (
                    isinstance(node, Combined) and node.op == "ratio" and self.style(node.right) == self.style(measure)
                )
                return NumberStyle() if same_units else self.style(measure)
        return NumberStyle()


def _short(heading: str) -> str:
    """PostgreSQL cuts a name at 63 bytes."""
    return heading if len(heading.encode()) <= 58 else heading.encode()[:55].decode(errors="ignore").rstrip() + "…"
