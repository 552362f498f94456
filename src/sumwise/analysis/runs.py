"""Runs an action list, and keeps the images that `run` draws."""

import uuid
from contextlib import suppress
from typing import Any

from sumwise.analysis.action_lists import parse_actions
from sumwise.analysis.conclusions import data_doubts, draw, finding_of
from sumwise.analysis.outcome import finished
from sumwise.analysis.runner import Runner, StepResult
from sumwise.datasets.dataset import Dataset
from sumwise.messages import Language
from sumwise.plan import Run, Step, Table
from sumwise.report.findings import Analysis, Finding
from sumwise.settings import Settings

KEPT_IMAGES = 200


def run_actions(actions: Any, runner: Runner, dataset: Dataset | None, settings: Settings, run: Run) -> Analysis:
    """A finding ends at each chart, and at each step whose table no later step reads."""
    results = runner.run_all(parse_actions(actions).steps)
    read = {name for result in results for name in result.step.inputs}
    findings: list[Finding] = []
    shown: set[str] = set()
    for result in results:
        is_drawn = bool(result.chart or result.chart_error)
        if result.step.name in read and not is_drawn:
            continue
        needed = _leading_to(result, results)
        finding = finding_of(len(findings) + 1, result.step.description, needed, run.language, as_named=True)
        finding.steps = [step for step in finding.steps if step.name not in shown]
        shown |= {step.name for step in finding.steps}
        if not is_drawn and any(each.chart or each.chart_error for each in needed):
            finding.chart = finding.chart_error = None  # an earlier finding has it
        if finding.status == "succeeded" and dataset:
            finding.warnings += data_doubts(dataset, finding.steps, run.language)
            finding.confidence = "low" if finding.warnings else "high"
        if is_drawn:
            draw_kept(finding, settings, run.language)
        findings.append(finding)
    analysis = finished("", findings, run)
    analysis.steps = [result.step for result in results]
    analysis.succeeded_steps = sum(result.ok for result in results)
    analysis.failed_steps = len(results) - analysis.succeeded_steps
    analysis.run_status = "completed" if analysis.succeeded_steps else "failed"
    if not results[-1].ok:  # the list's table is its last step's, and no other may stand in for it
        analysis.status, analysis.answer, analysis.table = "failed", findings[-1].answer, Table()
    return analysis


def draw_kept(finding: Finding, settings: Settings, language: Language) -> None:
    """No thread owns these images, so only the latest are kept."""
    if not finding.chart:
        return
    folder = settings.home / "charts"
    draw(finding, folder / f"chart_{uuid.uuid4().hex[:12]}.png", language)
    with suppress(FileNotFoundError):  # another process is tidying too
        for old in sorted(folder.glob("chart_*.png"), key=lambda path: -path.stat().st_mtime)[KEPT_IMAGES:]:
            old.unlink()
            old.with_suffix(".svg").unlink()


def _leading_to(last: StepResult, results: list[StepResult]) -> list[StepResult]:
    names = {step.name for step in steps_for(last.step, [result.step for result in results])}
    return [result for result in results if result.step.name in names]


def steps_for(last: Step, steps: list[Step]) -> list[Step]:
    """`last`, after the steps that it needs."""
    needed = {last.name}
    for step in reversed(steps):
        if step.name in needed:
            needed.update(step.inputs)
    return [step for step in steps if step.name in needed]
