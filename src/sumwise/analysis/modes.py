"""`ask --mode tools` and `ask --mode python`: an analysis's steps without its graph, checkpoints and images."""

import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from sumwise.analysis.action_lists import to_actions
from sumwise.analysis.cleaning import reading_instead
from sumwise.analysis.context import Context
from sumwise.analysis.follow_ups import state_after
from sumwise.analysis.outcome import finished
from sumwise.analysis.planner import announce, make_plan
from sumwise.analysis.prose import write_report
from sumwise.analysis.recipe_tables import tables_named
from sumwise.analysis.runner import Runner
from sumwise.analysis.solver import solve
from sumwise.analysis.tasks import Solved
from sumwise.analysis.tool_plans import load_step
from sumwise.datasets.dataset import Dataset
from sumwise.models.base import Model
from sumwise.plan import Answer, Run, Step
from sumwise.report.findings import Analysis
from sumwise.settings import Settings


def ask_with_tools(
    question: str, dataset: Dataset, model: Model, settings: Settings, run: Run, earlier: dict[str, Any] | None = None
) -> Analysis:
    return _ask("tools", question, dataset, model, settings, run, earlier)


def ask_with_python(
    question: str, dataset: Dataset, model: Model, settings: Settings, run: Run, earlier: dict[str, Any] | None = None
) -> Analysis:
    return _ask("python", question, dataset, model, settings, run, earlier)


def action_list(answer: Answer, dataset: Dataset | None = None, folder: Path | None = None) -> list[dict[str, Any]]:
    """An answer's steps, after those that load its tables, as `sumwise run` takes them in `folder`."""
    if dataset is None or folder is None:
        return to_actions(answer.steps)
    made = {step.name for step in answer.steps}
    read = [dataset.schema.table(name) for step in answer.steps for name in tables_named(step) if name not in made]
    loads: dict[str, Step] = {}
    for table in filter(None, read):
        if table.name not in loads and (load := load_step(table, dataset.schema)):
            name = table.name if table.name.isidentifier() else f"table{len(loads) + 1}"
            loads[table.name] = replace(load, name=name)
    renamed = {table: load.name for table, load in loads.items() if load.name != table}
    paths = {file.name: Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix() for file in dataset.files}

    def placed(step: Step) -> Step:
        if step.kind == "sql":
            return reading_instead(step, renamed) if renamed else step
        places = {key: paths if key == "path" else renamed for key in ("path", "df_name", "left_df", "right_df")}
        return replace(step, args={k: places[k].get(v, v) if k in places else v for k, v in step.args.items()})

    return to_actions([placed(step) for step in (*loads.values(), *answer.steps)])


def _ask(
    mode: str,
    question: str,
    dataset: Dataset,
    model: Model,
    settings: Settings,
    run: Run,
    earlier: dict[str, Any] | None,
) -> Analysis:
    with Runner(dataset, settings, run, local_files=False) as runner:
        context = Context(dataset, model, settings, run, runner, mode, earlier)
        tasks, warnings = make_plan(question, context)
        announce(tasks, warnings, context)
        solved: list[Solved] = []
        state: dict[str, Any] = {}
        for task in tasks:
            solved.append(solve(task, solved, context, None))
            state = state_after(solved[-1], question, state)
    findings = [each.finding for each in solved]
    report = write_report(question, findings, model, run) if mode == "python" else ""
    return finished(
        question, findings, run, plan=[asdict(task) for task in tasks], warnings=warnings, report=report, state=state
    )
