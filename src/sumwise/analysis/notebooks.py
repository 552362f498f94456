"""Writes a run as a Jupyter notebook that repeats it."""

import json
from pathlib import Path
from typing import Any

from sumwise.analysis.recipes import options_set, parts_of
from sumwise.analysis.runs import steps_for
from sumwise.datasets.dataset import Dataset
from sumwise.messages import text
from sumwise.plan import Answer, Run, Step
from sumwise.report.documents import as_markdown_text
from sumwise.report.findings import findings_of


def notebook(
    answer: Answer, dataset: Dataset | None, run: Run, folder: Path | None, reading: dict[str, Any] | None
) -> str:
    language, parts = run.language, parts_of(answer)
    every = [step for part in parts for step in part.steps]
    findings = [finding for finding in findings_of(answer) if finding.status == "succeeded" and finding.steps]
    title = as_markdown_text(answer.question or text("report.untitled", language))
    setup = [
        *(["import os", ""] if folder and not dataset else []),
        "from sumwise import Analyst",
        "",
        *([f"os.chdir({str(folder)!r})"] if folder and not dataset else []),
        f"analyst = Analyst(language={language!r})",
        f"sources = {list(dataset.sources) if dataset else []!r}  # {text('analysis.notebook_sources', language)}",
        *([f"reading = {options!r}"] if (options := options_set(reading)) else []),
    ]
    call = f"analyst.run(steps, *sources{', reading=reading' if options else ''})"
    cells = [
        _cell("markdown", f"# {title}\n\n{text('analysis.notebook_intro', language, day=run.today)}"),
        _cell("code", "\n".join(setup)),
    ]
    for part, finding in zip(parts, findings, strict=True):
        heading = [f"## {as_markdown_text(part.question)}"] if len(parts) > 1 else []
        doubts = (f"> {as_markdown_text(doubt)}" for doubt in part.doubts)
        cells.append(_cell("markdown", "\n\n".join([*heading, as_markdown_text(finding.answer), *doubts])))
        steps = steps_for(part.steps[-1], every)
        asked = [""] * (len(steps) - 1) + [f"{part.question} {part.chart}".strip()]
        actions = "".join(f"    {_action(step, said)},\n" for step, said in zip(steps, asked, strict=True))
        cells.append(_cell("code", f"steps = [\n{actions}]\nresult = {call}\nresult"))
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    numbered = [{"id": f"cell-{number}", **cell} for number, cell in enumerate(cells, 1)]
    book = {"cells": numbered, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(book, ensure_ascii=False, indent=1) + "\n"


def _cell(kind: str, source: str) -> dict[str, Any]:
    running: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True), **running}


def _action(step: Step, description: str) -> str:
    """As a Python dict, with SQL and scripts on lines of their own."""
    named = f'"name": {step.name!r}' + (f', "description": {description!r}' if description else "")
    if step.kind == "tool":
        return f'{{{named}, "tool": {step.tool!r}, "args": {step.args!r}}}'
    is_plain = '"""' not in step.code and "\\" not in step.code and step.code.replace("\n", "").isprintable()
    code = f'"""\n{step.code}\n"""' if is_plain else repr(step.code)
    return f'{{{named}, "kind": {step.kind!r}, "inputs": {step.inputs!r}, "code": {code}}}'
