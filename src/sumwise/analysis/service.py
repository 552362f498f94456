"""The entry points of an analysis."""

import hashlib
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sumwise.analysis.checkpoints import STATE_VERSION, holding, open_saver
from sumwise.analysis.context import Context
from sumwise.analysis.modes import action_list, ask_with_python, ask_with_tools
from sumwise.analysis.outcome import analysis_of
from sumwise.analysis.planner import edited_plan
from sumwise.analysis.runner import Runner
from sumwise.analysis.threads import delete, history, latest_values, list_threads, load, state, with_images
from sumwise.datasets.dataset import Dataset
from sumwise.errors import InputError
from sumwise.models.base import Model
from sumwise.plan import Run, Usage
from sumwise.report.findings import Analysis
from sumwise.settings import Settings

if TYPE_CHECKING:
    from sumwise.analysis.graph import AnalysisGraph

__all__ = [
    "Analysis",
    "action_list",
    "analyze",
    "ask_with_python",
    "ask_with_tools",
    "delete",
    "history",
    "list_threads",
    "load",
    "resume",
    "state",
]


def analyze(
    question: str,
    dataset: Dataset,
    model: Model,
    settings: Settings,
    run: Run,
    *,
    thread_id: str = "",
    review: bool = False,
    owner: str = "",
    earlier: dict[str, Any] | None = None,
) -> Analysis:
    """Plan a request and run it. With `review`, stop after the plan until `resume` is called."""
    if not question.strip():
        raise InputError("analysis.nothing_asked")
    thread_id, name = thread_id or f"analysis_{uuid.uuid4().hex[:12]}", uuid.uuid4().hex[:8]
    with (
        holding(thread_id, settings) as folder,
        _graph(thread_id, folder / name, dataset, model, settings, run, Usage()) as graph,
    ):
        values = graph.start(
            {
                "version": STATE_VERSION,
                "thread_id": thread_id,
                "folder": name,
                "question": question,
                "language": run.language,
                "today": run.today.isoformat(),
                "dataset_id": dataset.id,
                "data_digest": _digest(dataset),
                "sources": [str(path) for path in dataset.files],
                "owner": owner,
                "review": review,
                "plan": [],
                "warnings": [],
                "results": [],
                "memos": [],
                "follow_up": {},
                "earlier": earlier,
                "report": "",
                "run_status": "running",
                "next": "plan_request",
                "usage": asdict(Usage(model.name)),
            }
        )
        return _ended(values, folder / name)


def resume(
    thread_id: str,
    dataset: Dataset,
    model: Model,
    settings: Settings,
    run: Run,
    *,
    plan: Sequence[str | dict[str, Any]] | None = None,
) -> Analysis:
    """Approve a plan under review, or replace it with `plan`; or go on with an analysis that was stopped."""
    latest_values(thread_id, settings)  # an unknown thread gets no folder
    with holding(thread_id, settings) as thread_folder:
        values = latest_values(thread_id, settings)
        folder, is_waiting = thread_folder / values["folder"], values["run_status"] == "awaiting_review"
        if plan is not None and not is_waiting:
            raise InputError("analysis.not_under_review", id=thread_id)
        if not values["next"]:
            return _ended(values, folder)
        if values["results"] and values["data_digest"] != _digest(dataset):
            raise InputError("analysis.data_changed", id=thread_id)
        run = replace(run, language=values["language"], today=date.fromisoformat(values["today"]))
        with _graph(thread_id, folder, dataset, model, settings, run, Usage(**values["usage"])) as graph:
            if is_waiting:
                changes: dict[str, Any] = {"data_digest": _digest(dataset)}
                if plan is not None:
                    tasks = [asdict(task) for task in edited_plan(plan, values["plan"], graph.context)]
                    changes |= {"plan": tasks, "warnings": values["warnings"] if tasks == values["plan"] else []}
                graph.approve(changes)
            return _ended(graph.proceed(), folder)


@contextmanager
def _graph(
    thread_id: str, folder: Path, dataset: Dataset, model: Model, settings: Settings, run: Run, earlier_usage: Usage
) -> Iterator["AnalysisGraph"]:
    from sumwise.analysis.graph import AnalysisGraph  # LangGraph takes a second to import

    with open_saver(settings) as saver, Runner(dataset, settings, run, folder, local_files=False) as runner:
        yield AnalysisGraph(saver, Context(dataset, model, settings, run, runner), thread_id, folder, earlier_usage)


def _ended(values: dict[str, Any], folder: Path) -> Analysis:
    analysis = with_images(analysis_of(values))
    if not values["next"]:
        # The rows fetched for a tool or a script can be as large as the data, and nothing reads them again.
        kept = {finding.table_path for finding in analysis.results}
        for path in folder.glob("*.parquet"):
            if str(path) not in kept:
                path.unlink()
    return analysis


def _digest(dataset: Dataset) -> str:
    """Changes when the data does, as far as its profile shows."""
    profile = [
        (table.name, table.rows, [(c.name, c.nulls, c.minimum, c.maximum, f"{c.sum or 0:.9g}") for c in table.columns])
        for table in dataset.schema.tables
    ]
    return hashlib.sha256(repr(profile).encode()).hexdigest()[:16]
