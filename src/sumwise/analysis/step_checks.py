"""Finds all that can be known to be wrong with a step before it runs."""

import ast
import warnings
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from sqlglot import exp

from sumwise.datasets.dataset import Dataset
from sumwise.engines.guard import guard, parse_sql
from sumwise.engines.sources import stored_tables
from sumwise.errors import InputError, LimitError
from sumwise.plan import Run, Step
from sumwise.sandbox.portable import pack
from sumwise.sandbox.scripts import check_isolation
from sumwise.schema import Schema, TableSchema
from sumwise.settings import Settings
from sumwise.tools.binding import foreseen_columns
from sumwise.tools.columns import Kinds, listed
from sumwise.tools.loading import Loader
from sumwise.tools.registry import Registry

MOST_SCRIPT_CHARACTERS = 100_000
_LONGEST_NAME = 64


@dataclass(frozen=True)
class StepChecker:
    dataset: Dataset | None
    tools: Registry
    loader: Loader
    settings: Settings
    run: Run

    def check(self, step: Step, earlier: Collection[str]) -> Step:
        """A copy whose `inputs` are the earlier results and dataset tables that it reads, under their real names."""
        taken = {name.casefold() for name in earlier}
        if not step.name.isidentifier() or len(step.name) > _LONGEST_NAME or step.name.casefold() in taken:
            raise InputError("tools.bad_step_name", name=repr(step.name[:80]))
        checks = {"tool": self._tool, "python": self._python, "sql": self._sql}
        return checks[step.kind](step, earlier)

    def foresee(self, step: Step, earlier: Mapping[str, Kinds | None]) -> Kinds | None:
        """Check the file or the columns that a checked step names. Gives its own columns, if they can be known yet."""
        if step.kind != "tool":
            return None
        tool = self.tools[step.tool]
        if tool.role == "load":
            return _kinds(self.loader.describe(tool.function(**tool.for_python(step.args)), self.run))
        inputs = {name: earlier[name] if name in earlier else _kinds(self.stored_table(name)) for name in step.inputs}
        if tool.role == "chart":  # whose faults fail nothing else
            return inputs[step.inputs[0]]
        return foreseen_columns(tool, step.args, {name: kinds for name, kinds in inputs.items() if kinds})

    def stored_table(self, name: str) -> TableSchema | None:
        return self.dataset.schema.table(name) if self.dataset else None

    def _real_name(self, name: str, earlier: Collection[str]) -> str:
        names = [*earlier, *(table.name for table in (self.dataset.schema.tables if self.dataset else ()))]
        if real := next((each for each in names if each.casefold() == name.casefold()), None):
            return real
        raise InputError("tools.unknown_table" if names else "tools.no_tables", name=name[:80], tables=listed(names))

    def _tool(self, step: Step, earlier: Collection[str]) -> Step:
        tool = self.tools.require(step.tool)
        pack(tool.function)
        args = tool.check(step.args)
        tables = {parameter: self._real_name(name, earlier) for parameter, name in tool.tables(args).items()}
        args |= tables
        code = f"{step.name} = {tool.name}({', '.join(f'{name}={value!r}' for name, value in args.items())})"
        return replace(step, args=args, inputs=list(dict.fromkeys(tables.values())), code=code)

    def _python(self, step: Step, earlier: Collection[str]) -> Step:
        if len(step.code) > MOST_SCRIPT_CHARACTERS:
            raise LimitError("tools.script_too_large", characters=MOST_SCRIPT_CHARACTERS)
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(step.code)
        except (SyntaxError, ValueError) as error:
            line, reason = getattr(error, "lineno", None) or 1, getattr(error, "msg", str(error))
            raise InputError("tools.script_syntax", line=line, reason=reason) from error
        except (RecursionError, MemoryError):
            raise LimitError("tools.script_too_large", characters=MOST_SCRIPT_CHARACTERS) from None
        inputs = list(dict.fromkeys(self._real_name(name, earlier) for name in step.inputs))
        check_isolation(self.settings, self.run)
        return replace(step, inputs=inputs)

    def _sql(self, step: Step, earlier: Collection[str]) -> Step:
        tree = parse_sql(step.code)
        read = [table.name for table in stored_tables(tree)]
        if self.dataset and not {name.casefold() for name in read} & {name.casefold() for name in earlier}:
            self.dataset.guard(tree)
            return replace(step, inputs=[name for name in step.inputs if name in earlier])
        inputs = list(dict.fromkeys(self._real_name(name, earlier) for name in read))
        guard(_without_names(tree), Schema(()))
        return replace(step, inputs=inputs)


def _kinds(table: TableSchema | None) -> Kinds | None:
    return {column.name: column.kind for column in table.columns} if table else None


def _without_names(tree: exp.Expression) -> exp.Expression:
    """The statement with no tables or columns, so that the guard can judge it before its inputs exist."""
    if not isinstance(tree, exp.Query):
        return tree
    tree = tree.copy()
    for table in stored_tables(tree):
        table.replace(exp.select("1").subquery(table.alias_or_name))
    for column in list(tree.find_all(exp.Column)):
        column.replace(exp.null())
    for join in tree.find_all(exp.Join):
        join.set("using", None)
    return tree
