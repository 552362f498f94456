"""Adds the findings of an analysis up to one answer."""

from collections.abc import Iterable, Mapping
from typing import Any

from sumwise.messages import Language, text
from sumwise.plan import Run, Status, Table, Usage
from sumwise.report.findings import Analysis, Finding


def analysis_of(state: Mapping[str, Any]) -> Analysis:
    """The answer that a state of the graph stands for."""
    analysis = Analysis(
        "failed",
        "",
        warnings=list(state["warnings"]),
        thread_id=state["thread_id"],
        usage=Usage(**state["usage"]),
        question=state["question"],
        language=state["language"],
        plan=state["plan"],
        results=[Finding.from_dict(stored) for stored in state["results"]],
        report=state["report"],
        run_status=state["run_status"],
        state=state.get("follow_up", {}),
    )
    add_up(analysis)
    if analysis.run_status == "awaiting_review":
        analysis.status = "needs_clarification"
        questions = numbered(task["question"] for task in analysis.plan)
        analysis.answer = "\n".join([text("analysis.review", analysis.language), *questions])
    elif analysis.run_status == "running":
        analysis.status, analysis.confidence = "failed", "low"
        analysis.answer = text("analysis.unfinished", analysis.language, id=analysis.thread_id)
    return analysis


def add_up(analysis: Analysis) -> None:
    """Fill in what follows from `results`. Warnings that are already there are doubts about the whole."""
    findings, language = analysis.results, analysis.language
    good = [finding for finding in findings if finding.status == "succeeded"]
    doubted = bool(analysis.warnings) or len(good) < len(findings) or any(f.confidence == "low" for f in good)
    analysis.confidence = "low" if doubted else "high"
    analysis.status = "answered" if good else _status_without_answer(findings)
    analysis.succeeded_steps, analysis.failed_steps = len(good), len(findings) - len(good)
    analysis.steps = [step for finding in findings for step in finding.steps]
    analysis.table = good[-1].table if good else Table()
    analysis.charts = [finding.chart for finding in good if finding.chart]
    analysis.chart = analysis.charts[0] if analysis.charts else None
    analysis.chart_error = next((finding.chart_error for finding in good if finding.chart_error), None)
    analysis.explanation = " ".join(finding.explanation for finding in good if finding.explanation)
    analysis.assumptions = list(dict.fromkeys(each for finding in good for each in finding.assumptions))
    for finding in findings:
        if finding.status == "succeeded":
            warnings = finding.warnings
        else:
            warnings = [_failure(finding, language)]
            analysis.choices = analysis.choices or ([] if good else finding.choices)
        analysis.warnings += [warning for warning in warnings if warning not in analysis.warnings]
    analysis.answer = analysis.report or "\n".join(dict.fromkeys(finding.answer for finding in good or findings))


def _failure(finding: Finding, language: Language) -> str:
    if finding.question or not finding.steps:
        return text("analysis.unanswered", language, question=finding.question, reason=finding.answer)
    return text("analysis.step_unfinished", language, name=finding.steps[-1].name, reason=finding.answer)


def _status_without_answer(findings: list[Finding]) -> Status:
    return findings[0].outcome if findings else "failed"


def numbered(questions: Iterable[str]) -> list[str]:
    return [f"{number}. {question}" for number, question in enumerate(questions, 1)]


def finished(question: str, findings: list[Finding], run: Run, **more: Any) -> Analysis:
    """The answer of a run that has no checkpoints, and whose tables went with its temporary folder."""
    for finding in findings:
        finding.table_path = None
    analysis = Analysis("failed", "", question=question, language=run.language, results=findings, **more)
    add_up(analysis)
    analysis.report = analysis.answer if analysis.succeeded_steps else ""
    analysis.run_status = "completed" if analysis.succeeded_steps else "failed"
    return analysis
