"""Says in plain words what a freely written query computes. What has no plain form is quoted as SQL."""

from collections.abc import Callable, Iterator

from sqlglot import exp

from sumwise.messages import Language
from sumwise.plan import Table
from sumwise.query.phrases import all_of, any_of, bound, figure_name, say
from sumwise.schema import NumberStyle, Schema, TableSchema

COMPARISONS: dict[type[exp.Expr], str] = {
    exp.GT: ">",
    exp.GTE: ">=",
    exp.LT: "<",
    exp.LTE: "<=",
    exp.EQ: "=",
    exp.NEQ: "<>",
}
_FUNCTIONS: dict[type[exp.Expr], str] = {
    exp.Sum: "sum",
    exp.Avg: "avg",
    exp.Min: "min",
    exp.Max: "max",
    exp.Median: "median",
}
_SIGNS: dict[type[exp.Expr], str] = {exp.Add: "+", exp.Sub: "−", exp.Mul: "×", exp.Div: "÷"}
_GRAINS: dict[type[exp.Expr], str] = {exp.Year: "year", exp.Quarter: "quarter", exp.Month: "month"}
_LONGEST_PART, _MOST_PARTS, _DEEPEST = 160, 8, 12


def tables_in(tree: exp.Query, schema: Schema) -> list[TableSchema]:
    named = (schema.table(table.name) for table in tree.find_all(exp.Table))
    return list({table.name: table for table in named if table}.values())


def _cut(said: str) -> str:
    return said if len(said) <= _LONGEST_PART else said[:_LONGEST_PART] + "…"


def _few(parts: list[str]) -> list[str]:
    return parts[:_MOST_PARTS] + ["…"] * (len(parts) > _MOST_PARTS)


class Description:
    def __init__(
        self, tree: exp.Query, schema: Schema, language: Language, called: Callable[[exp.Column], str] | None = None
    ) -> None:
        """`called` gives a column another name than its header."""
        self.tree, self.language, self.called = tree, language, called
        self.select = tree if isinstance(tree, exp.Select) else None
        self.tables = tables_in(tree, schema)

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.language, **values)

    def part(self, node: exp.Expr) -> str:
        node = node.unalias()
        while isinstance(node, exp.Paren | exp.Cast | exp.Round) and node.depth < _DEEPEST:
            node = node.this
        said = (self._value(node) or self._condition(node)) if node.depth < _DEEPEST else ""
        return _cut(said or node.sql("duckdb"))

    def _value(self, node: exp.Expr) -> str:
        kind, inner = type(node), node.this
        if isinstance(node, exp.Column | exp.Star) and node.is_star:
            return self.say("all_columns")
        if isinstance(node, exp.Column):
            return self.called(node) if self.called else node.name
        if isinstance(node, exp.Literal):
            return node.name
        if isinstance(node, exp.Count):
            if isinstance(inner, exp.Distinct):
                return self.say("distinct_header", name=[self.part(each) for each in inner.expressions])
            return (
                self.say("filled", name=self.part(inner))
                if isinstance(inner, exp.Column)
                else self.say("rows")
                if not node.find(exp.Column)
                else ""
            )
        if kind in _FUNCTIONS and not isinstance(inner, exp.Distinct):
            return figure_name(_FUNCTIONS[kind], self._operand(inner), self.language)
        if kind in _GRAINS:
            return self.say("dated", said=self.say(f"by_{_GRAINS[kind]}"), column=self.part(inner))
        if kind in _SIGNS:
            return f"{self._operand(inner)} {_SIGNS[kind]} {self._operand(node.expression)}"
        if isinstance(node, exp.Filter):
            return self.say("where", figure=self.part(inner), conditions=self.part(node.expression.this))
        return ""

    def _operand(self, node: exp.Expr) -> str:
        core = node.this if isinstance(node, exp.Cast) else node
        return f"({self.part(node)})" if isinstance(core.unnest(), exp.Binary) else self.part(node)

    def _condition(self, node: exp.Expr, negated: bool = False) -> str:
        negated ^= bool(node.args.get("negate"))
        no, other = "not_" * negated, node.expression
        if isinstance(node, exp.Not):
            return self._condition(node.this.unnest(), not negated)
        if isinstance(node, exp.In) and node.expressions:
            return self.say(f"{no}in", name=self.part(node.this), values=_few(list(map(self.part, node.expressions))))
        if isinstance(node, exp.Between):
            low, high = (self.part(node.args[end]) for end in ("low", "high"))
            return self.say(f"{no}between", name=self.part(node.this), low=low, high=high)
        if isinstance(node, exp.Is) and isinstance(other, exp.Null):
            return self.say(f"{no}missing", name=self.part(node.this))
        if isinstance(node, exp.Like | exp.ILike) and other.is_string:
            return self.say(f"{no}like", name=self.part(node.this), text=other.name)
        if negated:
            return ""
        if isinstance(node, exp.And):
            return all_of(_few([self.part(each) for each in node.flatten()]), self.language)
        if isinstance(node, exp.Or):
            return self.say("bracketed", text=any_of(_few([self.part(each) for each in node.flatten()]), self.language))
        if isinstance(node, exp.EQ | exp.NEQ) and other.is_string:
            return self.say(
                "is" if isinstance(node, exp.EQ) else "not_is",
                name=self.part(node.this),
                values=other.sql() if not other.name.strip() else other.name,
            )
        if type(node) in COMPARISONS:
            value = bound(COMPARISONS[type(node)], self.part(other), self.language)
            return self.say("compared", name=self.part(node.this), bound=value)
        return ""

    def _feeding(self) -> Iterator[exp.Select]:
        """The outermost SELECT, and each one that is the only source of the one before."""
        named = {cte.alias.casefold(): cte.this for cte in self.tree.find_all(exp.CTE)}
        select: exp.Expr | None = self.select
        while isinstance(select, exp.Select):
            yield select
            source = next((each.this for each in select.iter_expressions() if isinstance(each, exp.From)), None)
            if source is None or select.args.get("joins"):
                return
            select = source.this if isinstance(source, exp.Subquery) else named.pop(source.name.casefold(), None)

    def scope(self) -> str:
        clauses = [select.args.get(name) for select in self._feeding() for name in ("where", "having", "qualify")]
        parts = [each.this.unnest() for each in clauses if each]
        single = [each for part in parts for each in (part.flatten() if isinstance(part, exp.And) else [part])]
        return all_of(_few([self.part(each) for each in single]), self.language)

    def _key(self, node: exp.Expr) -> str:
        """Of GROUP BY or ORDER BY, which may give a column's place or alias."""
        shown = self.select.selects if self.select else []
        if isinstance(node, exp.Literal) and node.is_int and 0 < int(node.name) <= len(shown):
            return self.part(shown[int(node.name) - 1])
        aliased = [each for each in shown if isinstance(node, exp.Column) and each.alias == node.name]
        return self.part(aliased[0] if aliased else node)

    def groups(self) -> list[str]:
        group = self.select.args.get("group") if self.select else None
        if self.select and group and group.args.get("all"):
            return [self.part(each) for each in self.select.selects if not each.find(exp.AggFunc)]
        return [self._key(each) for each in group.expressions] if group else []

    def explanation(self) -> str:
        tables = [table.name for table in self.tables]
        if self.select is None or not tables:
            return self.say("combined", tables=tables) + self.say("stop") if tables else ""
        groups = self.groups()
        shown = _few([said for each in self.select.selects if (said := self.part(each)) not in groups] or groups)
        form = "listed_distinct" if self.select.args.get("distinct") or groups else "listed"
        form = "computed" if any(each.find(exp.AggFunc) for each in self.select.selects) else form
        parts = [self.say(form, table=tables, figures=shown, columns=shown)]
        parts += [self.say("grouped", groups=groups)] if groups else []
        parts += [self.say("filtered", conditions=self.scope())] if self.scope() else []
        return self.say("semicolon").join([*parts, *filter(None, [self.rank()])]) + self.say("stop")

    def rank(self) -> str:
        order, limit, offset = (self.tree.args.get(name) for name in ("order", "limit", "offset"))
        count = limit.expression.sql() if isinstance(limit, exp.Limit) else ""
        if not order:
            return self.say("first_rows", count=count) if count and not offset else ""
        first = order.expressions[0]
        said = {"end": self.say("highest" if first.args.get("desc") else "lowest"), "key": self._key(first.this)}
        if not count or offset:
            return self.say("sorted", **said)
        return self.say("keeping", rank=self.say("best" if count == "1" else "top", count=count, **said))

    def _shown(self, table: Table) -> list[exp.Expr]:
        selects = self.select.selects if self.select else []
        if len(selects) != len(table.columns) or any(each.is_star or each.find(exp.Columns) for each in selects):
            return [exp.column(name) for name in table.columns]
        return list(selects)

    def names(self, table: Table) -> list[str]:
        """An alias is kept unless the answer has a better word, in its own language."""
        names = []
        for node in self._shown(table):
            said = self.part(node)
            is_better = self.called and self.language == "zh" and node.alias.isascii() and not said[0].isascii()
            names.append(node.alias if node.alias and not (is_better and len(said) < 20) else said)
        return names

    def label_count(self, table: Table) -> int | None:
        """Of a grouped result, how many columns come before the first figure."""
        figures = [bool(each.find(exp.AggFunc)) for each in self._shown(table)]
        return figures.index(True) if True in figures else None

    def styles(self, table: Table) -> list[NumberStyle]:
        """A column, its total or its average is written as the column was."""
        return [self._style(each.unalias()) for each in self._shown(table)]

    def _style(self, node: exp.Expr) -> NumberStyle:
        while isinstance(node, exp.Round | exp.Filter | exp.Coalesce) or type(node) in _FUNCTIONS:
            node = node.this
        found = [table.column(node.name) for table in self.tables] if isinstance(node, exp.Column) else []
        return next((column.style for column in found if column), NumberStyle())
