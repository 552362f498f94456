"""Says in plain words what a freely written query computes, as far as its outermost SELECT shows."""

from sqlglot import exp

from sumwise.messages import Language, text
from sumwise.plan import Table
from sumwise.schema import NumberStyle, Schema

_FUNCTIONS: dict[type[exp.Expr], str] = {
    exp.Sum: "sum",
    exp.Avg: "avg",
    exp.Min: "min",
    exp.Max: "max",
    exp.Median: "median",
}
_LONGEST_PART = 160


class Description:
    def __init__(self, tree: exp.Query, schema: Schema, language: Language) -> None:
        self.language = language
        self.select = tree if isinstance(tree, exp.Select) else None
        named = (schema.table(table.name) for table in tree.find_all(exp.Table))
        self.tables = list({table.name: table for table in named if table}.values())

    def say(self, key: str, /, **values: object) -> str:
        return text(f"intent.{key}", self.language, **values)

    def part(self, node: exp.Expr) -> str:
        node = node.unalias().unnest()
        if (
            isinstance(node, exp.Literal)
            and node.is_int
            and self.select
            and 0 < int(node.name) <= len(self.select.selects)
        ):
            node = self.select.selects[int(node.name) - 1].unalias()
        if isinstance(node, exp.Column | exp.Star):
            return self.say("all_columns") if node.is_star else node.name
        if isinstance(node, exp.Count) and isinstance(node.this, exp.Star):
            return self.say("rows")
        if type(node) in _FUNCTIONS and isinstance(node.this, exp.Column):
            return self.say(_FUNCTIONS[type(node)], name=node.this.name)
        if isinstance(node, exp.And):
            return self.say("and").join(map(self.part, node.flatten()))
        if isinstance(node, exp.EQ) and isinstance(node.left, exp.Column) and isinstance(node.right, exp.Literal):
            return self.say("is", name=node.left.name, values=node.right.name)
        written = node.sql("duckdb")
        return written if len(written) <= _LONGEST_PART else written[:_LONGEST_PART] + "…"

    def scope(self) -> str:
        clauses = [self.select.args.get(name) for name in ("where", "having")] if self.select else []
        return self.say("and").join(self.part(clause.this) for clause in clauses if clause)

    def explanation(self) -> str:
        tables = [table.name for table in self.tables]
        if self.select is None or not tables:
            return self.say("combined", tables=tables) + self.say("stop") if tables else ""
        group, order, limit = (self.select.args.get(name) for name in ("group", "order", "limit"))
        groups = [self.part(each) for each in group.expressions] if group else []
        shown = [said for each in self.select.selects if (said := self.part(each)) not in groups] or groups
        parts = [self.say("computed", table=tables, figures=shown)]
        parts += [self.say("grouped", groups=groups)] if groups else []
        parts += [self.say("filtered", conditions=self.scope())] if self.scope() else []
        if order:
            first = order.expressions[0]
            end = self.say("highest" if first.args.get("desc") else "lowest")
            count = limit.expression.sql() if isinstance(limit, exp.Limit) else ""
            parts.append(self.say("top" if count else "sorted", end=end, key=self.part(first.this), count=count))
        return self.say("semicolon").join(parts) + self.say("stop")

    def styles(self, table: Table) -> list[NumberStyle]:
        """A column, its total or its average is written as the column was."""
        if self.select is None or len(self.select.selects) != len(table.columns):
            return [self._style(exp.column(name)) for name in table.columns]
        return [self._style(each.unalias()) for each in self.select.selects]

    def _style(self, node: exp.Expr) -> NumberStyle:
        node = node.this if type(node) in _FUNCTIONS else node
        found = [table.column(node.name) for table in self.tables] if isinstance(node, exp.Column) else []
        return next((column.style for column in found if column), NumberStyle())
