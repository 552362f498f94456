"""Says an intent in plain words: column headings, the scope of a conclusion, and what was computed."""

from typing import Any

from sumwise.messages import Language, text
from sumwise.query import intent as blocks
from sumwise.query.catalog import Catalog
from sumwise.query.intent import Aggregate, Bucket, Combined, Condition, Formula, Intent, Measure, Operand, Ref
from sumwise.report.numbers import format_number
from sumwise.schema import NumberStyle

_SIGNS = {"*": "×", "/": "÷", "-": "−", "+": "+"}
_MOST_VALUES_NAMED = 6


class Wording:
    def __init__(self, intent: Intent, catalog: Catalog, language: Language, exact: bool = False) -> None:
        """With `exact`, a column is always called by its header, and never as the question called it."""
        self.intent, self.catalog, self.language = intent, catalog, language
        # A Chinese question about `sales` is answered with its own word for it.
        self.called = {
            r: word for r, word in intent.words if not exact and word.isascii() != (r.column or r.table).isascii()
        }

    def say(self, key: str, /, **values: Any) -> str:
        return text(f"intent.{key}", self.language, **values)

    def listed(self, parts: list[str]) -> str:
        return self.say("list", items=parts)

    def name(self, node: Operand | Bucket) -> str:
        if isinstance(node, Bucket):
            return self.say(f"by_{node.grain}")
        if isinstance(node, Formula):
            left, right = self.name(node.left), self.name(node.right)
            return self.say("days", start=left, end=right) if node.op == "days" else f"{left} {_SIGNS[node.op]} {right}"
        return self.called.get(node, node.column)

    def measure(self, node: Measure, defined: bool = False) -> str:
        """With `defined`, a named metric is followed by its definition."""
        match node:
            case Aggregate():
                return self._aggregate(node)
            case blocks.Share(measure) | blocks.Running(measure):
                return self.say(type(node).__name__.lower(), figure=self.measure(measure))
            case blocks.Custom(title, sql, _):
                return self.say("defined", name=title, definition=sql) if defined else title
            case blocks.PassRate(key, test, title):
                definition = self.say("pass_rate", thing=self.name(key), test=self.test(test))
            case Combined(op, left, right, title):
                definition = self._combined(op, left, right, defined)
        if not title:
            return definition
        return self.say("defined", name=title, definition=definition) if defined else title

    def _combined(self, op: str, left: Measure, right: Measure, defined: bool) -> str:
        if not defined and op in ("change", "gap"):
            return self.say(f"short_{op}")
        if not defined and op == "difference" and any(a.where or a.lag for a in blocks.find((left, right), Aggregate)):
            return self.say("short_gap")
        if op == "share" and isinstance(left, Aggregate) and left.where:
            return self.say("part", part=self.conditions(left.where), whole=self.measure(right))
        sides = [f"({self.measure(s)})" if isinstance(s, Combined) else self.measure(s) for s in (left, right)]
        return self.say("ratio" if op == "share" else op, left=sides[0], right=sides[1])

    def _aggregate(self, node: Aggregate) -> str:
        subject = (
            self.name(node.operand)
            if node.operand
            else self.called.get(Ref(node.table, ""), node.table.replace("_", " "))
        )
        if not node.operand and (subject.isascii() != (self.language == "en") or not any(map(str.isalpha, subject))):
            subject = self.say("records")
        extra = self.name(node.extra) if isinstance(node.extra, Ref) else f"{(node.extra or 0) * 100:g}"
        said = self.say(node.function, name=subject, extra=extra)
        if node.function == "sum" and subject.lower().startswith(("total", "总")):
            said = subject
        if node.where:
            said = self.say("where", figure=said, conditions=self.conditions(node.where))
        return self.say(f"earlier_{node.lag}", figure=said) if node.lag else said

    def test(self, test: blocks.Test) -> str:
        bound = self.say("the_average") if test.value is None else self._number(test.value, self.style(test.measure))
        return self._comparison(self.measure(test.measure), test.op, bound, test.upper, self.style(test.measure))

    def _comparison(self, subject: str, op: str, bound: str, upper: float | None, style: NumberStyle) -> str:
        if upper is None:
            return f"{subject} {op.replace('>=', '≥').replace('<=', '≤').replace('<>', '≠')} {bound}"
        return self.say(op.replace(" ", "_"), name=subject, low=bound, high=self._number(upper, style))

    def _number(self, value: float, style: NumberStyle) -> str:
        return format_number(value, style, self.language)

    def conditions(self, conditions: tuple[Condition, ...]) -> str:
        return self.say("and").join(map(self.condition, conditions))

    def condition(self, node: Condition) -> str:
        no = "not_" if getattr(node, "negated", False) else ""
        match node:
            case blocks.OneOf(ref, values, _):
                shown = [f"{v:g}" if isinstance(v, float) else str(v) for v in values[:_MOST_VALUES_NAMED]]
                return self.say(f"{no}is", name=self.name(ref), values=shown + ["…"] * (len(values) > len(shown)))
            case blocks.Compare(operand, op, value, upper):
                style = self.style(operand)
                if isinstance(value, Aggregate | Ref):
                    bound = self.measure(value) if isinstance(value, Aggregate) else self.name(value)
                else:
                    is_year = isinstance(operand, Ref) and not self.catalog[operand].numeric
                    bound = f"{value:g}" if is_year else self._number(value, style)
                return self._comparison(self.name(operand), op, bound, upper, style)
            case blocks.During():
                return self.say("not_during", period=node.label) if no else node.label
            case blocks.OnWeekdays(_, days):
                return self.listed([self.say("weekdays").split()[day - 1] for day in days])
            case blocks.Missing(ref, _):
                return self.say(f"{no}missing", name=self.name(ref))
            case blocks.Matches(ref, needle, place, _):
                return self.say(f"{no}{place}", name=self.name(ref), text=needle)
            case blocks.Term(title, sql, _, _):
                return self.say(f"{no}term", name=title, definition=sql) if title else sql
            case blocks.AnyOf(conditions):
                return self.say("or").join(map(self.condition, conditions))
            case blocks.Has(_, table, conditions, _):
                rows = self.say("where", figure=table, conditions=self.conditions(conditions)) if conditions else table
                return self.say(f"{no}has", rows=rows)
            case blocks.Reaches(key, test, _):
                return self.say("reaches", thing=self.name(key), test=self.test(test))
            case blocks.Beside(_, conditions, step):
                return self.say("row_after" if step > 0 else "row_before", conditions=self.conditions(conditions))

    def rank(self) -> str:
        intent, order = self.intent, self.intent.order
        if order is None:
            return ""
        key = order.key
        by = (
            self.say("file_order") if key is None else self.measure(key) if isinstance(key, Measure) else self.name(key)
        )
        dated = key is None or (isinstance(key, Ref) and self.catalog[key].role in ("date", "year"))
        end = self.say(
            ("last" if order.descending else "first") if dated else "highest" if order.descending else "lowest"
        )
        form = "sorted" if not intent.limit else "nth" if intent.offset else "top" if intent.limit > 1 else "best"
        said = self.say(form, end=end, key=by, count=intent.offset + 1 if intent.offset else intent.limit)
        return self.say("within", rank=said, groups=[self.name(g) for g in intent.within]) if intent.within else said

    def scope(self) -> str:
        """The period, filters and ranking that a conclusion holds for."""
        intent = self.intent
        parts = [*map(self.condition, intent.filters), *map(self.test, intent.tests)]
        return self.say("comma").join([*parts, *([self.rank()] if intent.limit else [])])

    def explanation(self) -> str:
        intent = self.intent
        if intent.measures:
            parts = [self.say("computed", table=intent.table, figures=[self.measure(m, True) for m in intent.measures])]
        else:
            shown = [self.name(column) for column in intent.columns] or [self.say("all_columns")]
            parts = [self.say("listed_distinct" if intent.distinct else "listed", table=intent.table, columns=shown)]
        if intent.groups:
            parts.append(self.say("grouped", groups=[self._dated(group) for group in intent.groups]))
        conditions = [self._dated(c) for c in intent.filters] + [self.test(test) for test in intent.tests]
        if conditions:
            parts.append(self.say("filtered", conditions=self.say("and").join(conditions)))
        return self.say("semicolon").join([*parts, *filter(None, [self.rank()])]) + self.say("stop")

    def _dated(self, node: Condition | Ref | Bucket) -> str:
        said = self.name(node) if isinstance(node, Ref | Bucket) else self.condition(node)
        if not isinstance(node, Bucket | blocks.During):
            return said
        return self.say("dated" if isinstance(node, Bucket) else "dated_period", said=said, column=node.ref.column)

    def headings(self) -> dict[object, str]:
        """A distinct heading for each column of the result."""
        named: dict[object, str] = {}
        intent = self.intent
        for node in (*intent.columns, *intent.groups, *intent.measures):
            heading = (
                node.column
                if isinstance(node, Ref)
                else self.measure(node)
                if isinstance(node, Measure)
                else self.name(node)
            )
            # PostgreSQL cuts a name at 63 bytes.
            heading = heading if isinstance(node, Ref) else heading.encode()[:56].decode(errors="ignore")
            if heading.casefold() in {other.casefold() for other in named.values()}:
                heading = f"{node.table} {heading}" if isinstance(node, Ref) else f"{heading} {len(named) + 1}"
            named[node] = heading
        return named

    def style(self, node: Measure | Operand | Bucket | None) -> NumberStyle:
        match node:
            case Ref():
                return self.catalog[node].column.style
            case Formula(op, left, right) if op in "*-+":
                return max(self.style(left), self.style(right), key=lambda style: bool(style.currency))
            case Aggregate(function=function, operand=operand) if function not in (
                "count",
                "distinct",
                "corr",
                "variance",
            ):
                return self.style(operand)
            case blocks.Share() | blocks.PassRate() | Combined(op="share" | "change"):
                return NumberStyle(percent=True)
            case blocks.Running(measure) | Combined(left=measure):
                same_units = (
                    isinstance(node, Combined) and node.op == "ratio" and self.style(node.right) == self.style(measure)
                )
                return NumberStyle() if same_units else self.style(measure)
        return NumberStyle()
