"""Derives the tool steps that compute an intent: load, merge, filter, group, rank."""

import keyword
from pathlib import PureWindowsPath
from typing import Any

from sumwise.analysis.cleaning import clean
from sumwise.analysis.context import Work
from sumwise.analysis.jobs import NotDerivableError
from sumwise.plan import RelativePeriod, Step
from sumwise.query import intent as blocks
from sumwise.query.catalog import Catalog
from sumwise.query.intent import Aggregate, Bucket, Combined, Condition, During, Formula, Intent, Measure, Ref, find
from sumwise.query.wording import Wording
from sumwise.schema import Schema, TableSchema

_FUNCTIONS = {"avg": "mean", "stddev": "std", "variance": "var", "distinct": "nunique"}
_FUNCTIONS |= {name: name for name in ("sum", "min", "max", "median", "count")}
_OPERATORS = {"=": "==", "<>": "!="}
_COMBINED = {"difference": "{0} - {1}", "ratio": "{0} / {1}", "share": "{0} / {1}"}
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def load_step(table: TableSchema, schema: Schema) -> Step | None:
    """None for a table that a load step cannot name: one of a database, or the second on its sheet."""
    reading = table.reading
    beside = [t for t in schema.tables if (t.reading.file, t.reading.sheet) == (reading.file, reading.sheet)]
    if not reading.file or table.derived_from or [t for t in beside if not t.derived_from] != [table]:
        return None
    path = PureWindowsPath(reading.file)
    if path.suffix.lower() in _WORKBOOKS:
        return Step("tool", tool="load_excel", args={"path": path.name, "sheet_name": reading.sheet or None})
    return Step("tool", tool="load_csv", args={"path": path.name})


class ToolPlan:
    """Made in full before anything runs. Raises NotDerivableError for an intent that the tools cannot express."""

    def __init__(self, intent: Intent, catalog: Catalog, work: Work, inner_join: bool) -> None:
        self.intent, self.catalog, self.work = intent, catalog, work
        self.wording = Wording(intent, catalog, work.context.run.language)
        self.columns = {field.ref: field.ref.column for field in catalog.by_table[intent.table]}
        self.merges: list[tuple[str, dict[str, Any]]] = []
        self.steps: list[Step] = []  # each reads the table before it
        self.figures: dict[object, str] = {}
        self.labels = len(intent.groups)
        if intent.offset or (intent.order and intent.order.key is None) or intent.distinct:
            raise NotDerivableError
        for ref in find(intent, Ref):
            self._reach(ref.table, "inner" if inner_join or intent.limit or intent.tests else "left")
        if intent.filters:
            periods = [RelativePeriod(p.phrase, p.start, p.end) for p in find(intent.filters, During) if p.phrase]
            self._add("pandas_filter", condition=" and ".join(map(self._condition, intent.filters))).periods = periods
        if intent.measures:
            self._drop_blank_group()
            self._aggregate()
        self._rank()

    @property
    def tools(self) -> set[str]:
        return {step.tool for step in self.steps} | ({"pandas_merge"} if self.merges else set())

    def run(self, cleaning: list[str], enabled: set[str]) -> None:
        work = self.work

        def loaded(table: str) -> str:
            step = load_step(self.catalog.tables[table], self.catalog.schema)
            return work.run(step) if step and step.tool in enabled else table

        tables = [loaded(table) for table in (self.intent.table, *(table for table, _ in self.merges))]
        current = clean(cleaning, self.intent.table, tables[0], work)
        for other, (_, args) in zip(tables[1:], self.merges, strict=True):
            current = work.tool("pandas_merge", left_df=current, right_df=other, **args)
        for step in self.steps:
            step.args = {"df_name": current, **step.args}
            current = work.run(step)
        if not work.results:
            raise NotDerivableError
        table = work.results[-1].table
        styles = {column: self.wording.style(node) for node, column in self.figures.items()}  # type: ignore[arg-type]
        table.styles = [styles.get(column, own) for column, own in zip(table.columns, table.styles, strict=True)]

    def _add(self, tool: str, **args: Any) -> Step:
        self.steps.append(Step("tool", tool=tool, args=args))
        return self.steps[-1]

    def _reach(self, table: str, how: str) -> None:
        route = self.catalog.joins.route(self.intent.table, table, self.intent.via)
        if route is None or any(hop.fans_out for hop in route):
            raise NotDerivableError
        for hop in (hop for hop in route if hop.target not in self.columns):
            left_key, taken = self.columns[hop.source], set(self.columns.values())
            self.merges.append((hop.target.table, {"left_key": left_key, "right_key": hop.target.column, "how": how}))
            for field in self.catalog.by_table[hop.target.table]:
                column = field.ref.column
                if column in taken and not (field.ref == hop.target and column == left_key):
                    if {f"{column}_x", f"{column}_y"} & taken:
                        raise NotDerivableError
                    self.columns |= {ref: f"{column}_x" for ref, name in self.columns.items() if name == column}
                    column = f"{column}_y"
                self.columns[field.ref] = column

    def _term(self, node: object) -> str:
        """An operand as a condition or a formula writes it."""
        if isinstance(node, Formula):
            left, right = self._term(node.left), self._term(node.right)
            return f"({right} - {left})" if node.op == "days" else f"({left} {node.op} {right})"
        if isinstance(node, int | float):
            return repr(int(node) if node == int(node) else node)
        if not isinstance(node, Ref):
            raise NotDerivableError
        return _quoted(self.columns[node])

    def _condition(self, node: Condition) -> str:
        match node:
            case blocks.OneOf(ref, (value,), negated):
                return f"{self._term(ref)} {'!=' if negated else '=='} {value!r}"
            case blocks.OneOf(ref, values, negated):
                return f"{self._term(ref)} {'not in' if negated else 'in'} {list(values)!r}"
            case blocks.Compare(operand, op, value, upper):
                return self._comparison(self._term(operand), op, self._term(value), upper)
            case During(ref, start, end, _, _, False) if self.catalog[ref].role == "date":
                return " and ".join(f"{self._term(ref)} {op} {day!r}" for op, day in ((">=", start), ("<", end)) if day)
            case blocks.Missing(ref, negated):
                return f"{self._term(ref)} {'!=' if negated else '=='} None"
            case blocks.AnyOf(conditions):
                return "(" + " or ".join(f"({self._condition(each)})" for each in conditions) + ")"
        raise NotDerivableError

    def _comparison(self, subject: str, op: str, value: str, upper: float | None) -> str:
        if upper is None:
            # In SQL a blank is not unequal to a number. In pandas it is.
            return f"{subject} {_OPERATORS.get(op, op)} {value}" + (f" and {subject} != None" if op == "<>" else "")
        low, high = value, self._term(upper)
        return f"{low} <= {subject} <= {high}" if op == "between" else f"({subject} < {low} or {subject} > {high})"

    def _column(self, node: object) -> str:
        """The column that holds a group or an operand, added if need be."""
        if isinstance(node, Bucket):
            column = self.catalog[node.ref].column
            if self.catalog[node.ref].role == "year" or (node.grain == "day" and column.sql_type == "DATE"):
                return self.columns[node.ref]
            if node.grain in ("day", "weekday"):
                raise NotDerivableError
            return self.work.context.say(f"derived_{node.grain}", column=self.columns[node.ref])
        if isinstance(node, Formula):
            self._add("add_column", name=self.wording.name(node), formula=self._term(node)[1:-1])
            return self.wording.name(node)
        if not isinstance(node, Ref):
            raise NotDerivableError
        return self.columns[node]

    def _drop_blank_group(self) -> None:
        """As in the query, the rows that name no region do not compete for the best region."""
        ranked = [group for group in self.intent.groups if self.intent.limit and isinstance(group, Ref)]
        gappy = [ref for ref in ranked if self.catalog[ref].column.nulls and not self.catalog[ref].column.unique]
        if gappy:
            self._add("pandas_filter", condition=f"{self._term(gappy[0])} != None")

    def _aggregate(self) -> None:
        intent = self.intent
        measures = [*intent.measures, *(test.measure for test in intent.tests)]
        measures += [intent.order.key] if intent.order and isinstance(intent.order.key, Measure) else []
        by = [self._column(group) for group in intent.groups]
        atoms = {atom: self._atom(atom) for atom in dict.fromkeys(find(measures, Aggregate))}
        agg: dict[str, Any] = {}
        for atom, (column, function) in atoms.items():
            functions = [each for other, each in atoms.values() if other == column]
            agg[column] = functions if len(functions) > 1 else function
            self.figures[atom] = f"{column}_{function}" if len(functions) > 1 or column in by else column
        self._add("pandas_groupby", by=by, agg=agg) if by else self._add("pandas_agg", agg=agg)
        for measure in measures:
            self._figure(measure)
        if any(test.value is None for test in intent.tests):
            raise NotDerivableError
        tests = [
            self._comparison(_quoted(self.figures[test.measure]), test.op, self._term(test.value), test.upper)
            for test in intent.tests
        ]
        if tests:
            self._add("pandas_filter", condition=" and ".join(tests))

    def _atom(self, atom: Aggregate) -> tuple[str, str]:
        if atom.where or atom.lag or atom.function not in _FUNCTIONS or atom.table != self.intent.table:
            raise NotDerivableError
        if atom.operand is None:
            name = self.wording.measure(atom)
            self._add("add_column", name=name, formula="1")
            return name, "count"
        if isinstance(atom.operand, Bucket):
            raise NotDerivableError
        return self._column(atom.operand), _FUNCTIONS[atom.function]

    def _figure(self, measure: Measure) -> str:
        if measure not in self.figures:
            if not isinstance(measure, Combined) or measure.op not in _COMBINED:
                raise NotDerivableError
            formula = _COMBINED[measure.op].format(*(_quoted(self._figure(m)) for m in (measure.left, measure.right)))
            self.figures[measure] = self.wording.measure(measure)
            self._add("add_column", name=self.figures[measure], formula=formula)
        return self.figures[measure]

    def _rank(self) -> None:
        intent, order = self.intent, self.intent.order
        if order is None:
            if intent.limit:
                raise NotDerivableError
            if intent.groups and not any(isinstance(group, Bucket) for group in intent.groups):
                self._add("pandas_sort", by=[self.figures[intent.measures[-1]]], ascending=False)
            return
        key = self.figures.get(order.key) or self._column(order.key)
        if intent.limit:
            per = {"per": [self._column(group) for group in intent.within]} if intent.within else {}
            self._add("top_n", by=key, n=intent.limit, largest=order.descending, **per)
        else:
            self._add("pandas_sort", by=[key], ascending=not order.descending)


def _quoted(column: str) -> str:
    if "`" in column:
        raise NotDerivableError
    return column if column.isidentifier() and not keyword.iskeyword(column) else f"`{column}`"
