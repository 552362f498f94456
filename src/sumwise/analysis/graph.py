"""An analysis as a LangGraph graph: plan, review, one step for each question, report. Each is checkpointed."""

import contextvars
import os
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph
from langsmith import tracing_context

from sumwise.analysis.context import Context
from sumwise.analysis.follow_ups import state_after
from sumwise.analysis.planner import announce, make_plan
from sumwise.analysis.prose import write_report
from sumwise.analysis.solver import solve
from sumwise.analysis.tasks import Solved, Task
from sumwise.messages import Language
from sumwise.plan import Usage
from sumwise.report.findings import Finding, RunStatus

# LangChain raises an error if one of these obsolete switches is set while tracing is off.
_OBSOLETE_TRACING_SWITCHES = ("LANGCHAIN_TRACING", "LANGCHAIN_HANDLER")
_MOST_NODES_RUN = 10_000


class State(TypedDict):
    """JSON values only. It is a stored format: see `STATE_VERSION`."""

    version: int
    thread_id: str
    folder: str  # this request's, inside the thread's
    question: str
    language: Language
    today: str
    dataset_id: str
    data_digest: str
    sources: list[str]
    owner: str
    review: bool
    plan: list[dict[str, Any]]
    warnings: list[str]
    results: list[dict[str, Any]]
    memos: list[Any]  # how each result's question was understood, for the steps that build on it
    follow_up: dict[str, Any]  # what the conversation's next question builds on; older checkpoints lack it
    earlier: dict[str, Any] | None  # the same, as the question before this request left it
    report: str
    run_status: RunStatus
    next: str
    usage: dict[str, Any]


@dataclass
class AnalysisGraph:
    saver: SqliteSaver
    context: Context
    thread_id: str
    folder: Path
    earlier_usage: Usage  # of the processes that worked on it before

    def start(self, state: State) -> dict[str, Any]:
        return self._untraced(lambda graph, config: graph.invoke(state, config, durability="sync"))

    def approve(self, changes: dict[str, Any]) -> None:
        changes = {**changes, "run_status": "running", "next": "step"}
        self._untraced(lambda graph, config: graph.update_state(config, changes, as_node="review"))

    def proceed(self) -> dict[str, Any]:
        return self._untraced(lambda graph, config: graph.invoke(None, config, durability="sync"))

    def _untraced(self, action: Callable[[Any, RunnableConfig], Any]) -> dict[str, Any]:
        """Nothing goes to LangSmith, whatever the environment says or a LangChain program around this one has set."""
        for name in _OBSOLETE_TRACING_SWITCHES:
            os.environ.pop(name, None)
        config: RunnableConfig = {"configurable": {"thread_id": self.thread_id}, "recursion_limit": _MOST_NODES_RUN}

        def run() -> dict[str, Any]:
            with tracing_context(enabled=False):
                return dict(action(self._compiled(), config))

        return contextvars.Context().run(run)

    def _compiled(self) -> Any:
        graph = StateGraph(State)
        graph.add_node("plan_request", self._plan)
        graph.add_node("review", lambda state: {})
        graph.add_node("step", self._step)
        graph.add_node("write_report", self._report)
        graph.add_edge(START, "plan_request")
        graph.add_conditional_edges("plan_request", lambda state: state["next"], ["review", "step"])
        graph.add_edge("review", "step")
        graph.add_conditional_edges("step", lambda state: state["next"], ["step", "write_report"])
        graph.add_edge("write_report", END)
        return graph.compile(self.saver, interrupt_before=["review"])

    def _plan(self, state: State) -> dict[str, Any]:
        self.context.earlier = state.get("earlier")
        tasks, warnings = make_plan(state["question"], self.context)
        plan = [asdict(task) for task in tasks]
        announce(tasks, warnings, self.context, self.thread_id)
        waiting = {"run_status": "awaiting_review", "next": "review"} if state["review"] else {"next": "step"}
        return {"plan": plan, "warnings": warnings, "usage": self._usage(), **waiting}

    def _step(self, state: State) -> dict[str, Any]:
        earlier = [
            Solved(Finding.from_dict(finding), memo)
            for finding, memo in zip(state["results"], state["memos"], strict=True)
        ]
        self.context.earlier = state.get("earlier")
        solved = solve(Task(**state["plan"][len(earlier)]), earlier, self.context, self.folder)
        stored = asdict(solved.finding)
        if stored["chart"]:
            stored["chart"]["image_base64"] = None
        return {
            "results": [*state["results"], stored],
            "memos": [*state["memos"], solved.memo],
            "follow_up": state_after(solved, state["question"], state.get("follow_up", {})),
            "next": "step" if len(earlier) + 1 < len(state["plan"]) else "write_report",
            "usage": self._usage(),
        }

    def _report(self, state: State) -> dict[str, Any]:
        findings = [Finding.from_dict(stored) for stored in state["results"]]
        report = write_report(state["question"], findings, self.context.model, self.context.run)
        self.context.run.emit("report", report)
        succeeded = any(finding.status == "succeeded" for finding in findings)
        return {
            "report": report,
            "run_status": "completed" if succeeded else "failed",
            "next": "",
            "usage": self._usage(),
        }

    def _usage(self) -> dict[str, Any]:
        now, before = self.context.run.usage, self.earlier_usage
        return asdict(
            Usage(
                self.context.model.name,
                before.model_calls + now.model_calls,
                before.model_seconds + now.model_seconds,
                before.total_seconds + self.context.seconds(),
            )
        )
