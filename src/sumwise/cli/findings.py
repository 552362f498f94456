"""Prints an analysis: each step as it ends, on standard error, and then its findings."""

import argparse
import sys

from sumwise.analyst import Analyst, Result
from sumwise.cli.output import finish, show_table
from sumwise.cli.progress import clear_status
from sumwise.cli.terminal import write
from sumwise.messages import text
from sumwise.plan import Answer, Event
from sumwise.report.findings import findings_of


def printing_steps(analyst: Analyst, args: argparse.Namespace) -> Analyst:
    def show(event: Event) -> None:
        if event.stage not in ("plan", "step") or args.verbose:
            args.progress(event)
            return
        clear_status()
        name = event.data.get("thread_id")
        write(
            f"{name}\n{event.text}\n" if name else f"{event.text}\n",
            "dim" if event.stage == "step" else None,
            sys.stderr,
        )

    return analyst.using(on_event=show)


def finish_analysis(result: Result, args: argparse.Namespace) -> int:
    return finish(result, args, _show_findings)


def _show_findings(answer: Answer) -> None:
    language, findings = answer.language, findings_of(answer)
    if answer.status == "answered" and answer.confidence == "low":
        write(text("cli.low_confidence", language), "alarm")
        for warning in answer.warnings:
            write(f"  ! {warning}", "warning")
        write()
    write(answer.answer, "bold" if answer.status == "answered" else "error")
    for number, choice in enumerate(answer.choices, 1):
        write(f"  {number}. {choice}")
    for finding in findings:
        if finding.status != "succeeded":
            continue
        write()
        if len(findings) > 1:
            write(f"{finding.number}. {finding.question}", "bold")
        show_table(finding.table, language)
        if finding.explanation:
            write(text("cli.computed", language, explanation=finding.explanation))
        for assumption in finding.assumptions:
            write(text("cli.assumed", language, assumption=assumption))
        if finding.chart and finding.chart["file_path"]:
            write(text("analysis.chart_saved", language, path=finding.chart["file_path"]))
        if finding.chart_error:
            write(finding.chart_error, "warning")
