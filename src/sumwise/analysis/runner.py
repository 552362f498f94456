"""The one step runner: it checks a plan, runs its SQL, tool and Python steps, and emits an event for each."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import duckdb
from sqlglot import exp

from sumwise.analysis.action_lists import default_name
from sumwise.analysis.step_checks import StepChecker
from sumwise.analysis.step_results import ResultFolder, StepResult
from sumwise.analysis.step_tables import query_tables, read_kinds, read_table
from sumwise.analysis.tool_worker import TOOL_MODULE, tool_worker
from sumwise.datasets.dataset import Dataset
from sumwise.datasets.store import Store
from sumwise.engines.guard import parse_sql
from sumwise.engines.sources import stored_tables
from sumwise.errors import CancelledError, InputError, LimitError, StorageError, SumwiseError
from sumwise.messages import text
from sumwise.plan import Run, Step, Table
from sumwise.sandbox.cleanup import temporary_folder
from sumwise.sandbox.portable import pack
from sumwise.sandbox.scripts import run_script
from sumwise.sandbox.settings import WorkerSettings
from sumwise.sandbox.worker import Worker
from sumwise.schema import NumberStyle, TableSchema
from sumwise.settings import Settings
from sumwise.tools.binding import bind
from sumwise.tools.columns import Kinds
from sumwise.tools.loading import Loader
from sumwise.tools.outcomes import Remarks
from sumwise.tools.registry import Tool, registry

__all__ = ["Runner", "StepResult"]

MOST_STEPS = 200
SHOWN_ROWS = 1000
MOST_CHART_ROWS = 100_000


class Runner:
    """Runs the steps of one analysis, one at a time.

    Results go to `folder`, where a later runner finds them and does not redo an unchanged step; so a folder serves
    one analysis of one dataset. Without it they last until the runner is closed. Load steps reach the dataset's
    files and, with `local_files`, those under `working_folder`, which is by default the current one.
    """

    def __init__(
        self,
        dataset: Dataset | None,
        settings: Settings,
        run: Run,
        folder: Path | None = None,
        *,
        local_files: bool = True,
        working_folder: Path | None = None,
        worker: Worker | None = None,
    ) -> None:
        self._dataset, self._settings, self._run = dataset, settings, run
        store = Store(settings)
        self._loader = Loader(dataset, (working_folder or Path.cwd()) if local_files else None, store)
        self._tools = registry(settings)
        self._checker = StepChecker(dataset, self._tools, self._loader, settings, run)
        chosen = settings.group(WorkerSettings)
        self._cleanup = ExitStack()
        self._cleanup.callback(store.close)
        self._scratch = self._cleanup.enter_context(temporary_folder(chosen.work_folder))
        self._worker = worker or tool_worker(settings)
        self._cleanup.enter_context(self._worker)
        self._exported: dict[str, Path] = {}
        self._is_kept = folder is not None
        self.folder = (folder or self._scratch).absolute()
        self._kept = ResultFolder(self.folder)
        with self._storing():
            self.folder.mkdir(parents=True, exist_ok=True)
            self.results: dict[str, StepResult] = self._kept.read()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._cleanup.close()

    def validate(self, steps: Sequence[Step]) -> list[Step]:
        """The steps with their names, inputs and code filled in. Raises for the first that cannot run."""
        if not steps:
            raise InputError("tools.no_steps")
        if len(steps) > MOST_STEPS:
            raise LimitError("tools.too_many_steps", limit=MOST_STEPS)
        named = [replace(step, name=step.name or default_name(number)) for number, step in enumerate(steps, 1)]
        earlier: dict[str, Kinds | None] = {
            name: dict(zip(result.table.columns, result.table.kinds, strict=True))
            for name, result in self.results.items()
            if name not in {step.name for step in named}
        }
        checked = []
        for number, step in enumerate(named, 1):
            try:
                checked.append(self._checker.check(step, earlier))
                earlier[step.name] = self._checker.foresee(checked[-1], earlier)
            except CancelledError:
                raise
            except SumwiseError as error:
                what = step.tool[:80] or step.kind
                raise type(error)("tools.in_step", number=number, what=what, error=error.message) from error
        return checked

    def run_all(self, steps: Sequence[Step]) -> list[StepResult]:
        """Nothing runs unless the whole plan is valid. After that, a failed step stops only those that need it."""
        if any(step.tool in self._tools and self._tools[step.tool].role != "load" for step in steps if step.tool):
            self._worker.start()  # it imports pandas while this process reads the files
        return [self.run_step(step) for step in self.validate(steps)]

    def run_step(self, step: Step) -> StepResult:
        """A step's own fault is in its result. Running a name again replaces its result."""
        self._run.stop_if_cancelled()
        step = replace(step, name=step.name or default_name(len(self.results) + 1))
        self._run.emit("step_started", step.description, name=step.name, kind=step.kind)
        before = self.results.pop(step.name, None)
        try:
            step = self._checker.check(step, self.results)
            fingerprint = self._fingerprint(step)
            if before and before.ok and before.fingerprint == fingerprint:
                result = replace(before, step=step, resumed=True)
            else:
                with self._storing():
                    self._kept.forget(step.name)
                result = replace(self._execute(step), fingerprint=fingerprint)
        except (CancelledError, StorageError):
            raise
        except SumwiseError as error:
            result = StepResult(step, "failed", error.render(self._run.language))
        self.results[step.name] = result
        if self._is_kept and not result.resumed:
            with self._storing():
                self._kept.write(result)
        self._run.emit("step", result.summary(self._run.language), **result.event_data())
        return result

    def peek(self, name: str, rows: int = 3) -> Table:
        """The first rows of an earlier result or of one of the dataset's tables."""
        if name in self.results:
            table = self.results[name].table
            return replace(table, rows=table.rows[:rows], truncated=self.results[name].rows > rows)
        if not self._dataset:
            raise InputError("tools.no_tables", name=name)
        return self._dataset.query(exp.select("*").from_(exp.table_(name, quoted=True)), self._run, limit=rows)

    def _execute(self, step: Step) -> StepResult:
        if failed := [name for name in step.inputs if name in self.results and not self.results[name].ok]:
            return StepResult(step, "skipped", text("tools.skipped", self._run.language, name=failed[0]))
        output = self._kept.table_path(step.name)
        if step.kind == "python":
            outcome = run_script(step.code, self._paths(step), output, self._settings, self._run, self._reader)
            if not outcome.success:
                return StepResult(step, "failed", outcome.error, output=outcome.output)
            return replace(self._succeeded(step, Remarks(), {}), output=outcome.output)
        if step.kind == "sql":
            return self._query(step, output)
        tool = self._tools[step.tool]
        if tool.role == "load":
            remarks = Remarks()
            wanted = tool.function(**tool.for_python(step.args))
            return self._succeeded(step, remarks, _styles_of(self._loader.load(wanted, output, remarks, self._run)))
        if tool.role == "chart":
            return self._draw(step, tool, output)
        return self._succeeded(step, self._call(step, tool, output)[0], self._styles(step.inputs))

    def _query(self, step: Step, output: Path) -> StepResult:
        tree = parse_sql(step.code)
        read = [table.name for table in stored_tables(tree)]
        if self._dataset and not {name.casefold() for name in read} & {name.casefold() for name in self.results}:
            self._dataset.export(tree, output, self._run)
            return self._succeeded(step, Remarks(), self._styles(read))
        query_tables(tree, self._paths(step), output, self._settings, self._run)
        return self._succeeded(step, Remarks(), self._styles(step.inputs))

    def _call(self, step: Step, tool: Tool, output: Path) -> tuple[Remarks, dict[str, Any]]:
        self._worker.start()
        paths = self._paths(step)
        binding = bind(tool, step.args, {name: read_kinds(self._reader, path) for name, path in paths.items()})
        python_names = {each.name: each.python_name for each in tool.parameters}
        call = {
            "name": tool.name,
            "function": pack(tool.function),
            "arguments": tool.for_python(binding.args),
            "tables": tool.for_python({parameter: paths[name] for parameter, name in tool.tables(step.args).items()}),
            "derived": [[python_names[parameter], *rest] for parameter, *rest in binding.derived],
            "output": output,
        }
        reply = self._worker.call(f"{TOOL_MODULE}:run_tool", call, self._run)
        return Remarks(**reply["remarks"]), reply["chart"]

    def _draw(self, step: Step, tool: Tool, output: Path) -> StepResult:
        from sumwise.report.charts import build_chart

        source, points = self._path(step.inputs[0]), self._scratch / "chart.parquet"
        with self._storing():
            shutil.copyfile(source, output)
        styles, remarks, chart, chart_error = self._styles(step.inputs), Remarks(), None, None
        try:
            remarks, drawing = self._call(step, tool, points)
            table, _ = self._read(points, MOST_CHART_ROWS, remarks, styles)
            if table.truncated:
                raise LimitError("tools.chart_too_large", limit=MOST_CHART_ROWS)
            chart = build_chart(table, **drawing, language=self._run.language)
        except CancelledError:
            raise
        except SumwiseError as error:
            chart_error = error.render(self._run.language)
        return replace(self._succeeded(step, remarks, styles), chart=chart, chart_error=chart_error)

    def _succeeded(self, step: Step, remarks: Remarks, styles: dict[str, NumberStyle]) -> StepResult:
        path, language = self._kept.table_path(step.name), self._run.language
        table, rows = self._read(path, SHOWN_ROWS, remarks, styles)
        notes, warnings = ([each.render(language) for each in said] for said in (remarks.notes, remarks.warnings))
        return StepResult(step, "succeeded", table=table, rows=rows, path=path, notes=notes, warnings=warnings)

    def _read(self, path: Path, limit: int, remarks: Remarks, styles: dict[str, NumberStyle]) -> tuple[Table, int]:
        table, rows = read_table(self._reader, path, limit)
        shown = {name: styles.get(remarks.shown_like.get(name, name), NumberStyle()) for name in table.columns}
        shown |= dict.fromkeys(remarks.percentages, NumberStyle(percent=True))
        table.styles = [shown[name] for name in table.columns]
        return table, rows

    def _styles(self, names: Sequence[str]) -> dict[str, NumberStyle]:
        styles: dict[str, NumberStyle] = {}
        for name in reversed(names):
            if result := self.results.get(name):
                styles |= zip(result.table.columns, result.table.styles, strict=False)
            elif table := self._checker.stored_table(name):
                styles |= _styles_of(table)
        return styles

    def _paths(self, step: Step) -> dict[str, Path]:
        return {name: self._path(name) for name in step.inputs}

    def _path(self, name: str) -> Path:
        if name in self.results:
            return self._kept.table_path(name)
        if name not in self._exported:
            table, path = self._checker.stored_table(name), self._scratch / f"table{len(self._exported)}.parquet"
            assert self._dataset and table
            self._dataset.export_table(table, path, self._run)
            self._exported[name] = path
        return self._exported[name]

    def _fingerprint(self, step: Step) -> str:
        inputs = [self.results[name].fingerprint if name in self.results else name for name in step.inputs]
        return hashlib.sha256(json.dumps([step.kind, step.code, inputs]).encode()).hexdigest()

    @cached_property
    def _reader(self) -> duckdb.DuckDBPyConnection:
        # The cache would serve a step's old table when the step is run again within the clock's resolution.
        return self._cleanup.enter_context(duckdb.connect(config={"enable_external_file_cache": False}))

    @contextmanager
    def _storing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError("tools.cannot_keep_results", path=str(self.folder), reason=error.strerror) from error


def _styles_of(table: TableSchema) -> dict[str, NumberStyle]:
    return {column.name: column.style for column in table.columns}
