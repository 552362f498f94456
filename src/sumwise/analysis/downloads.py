"""Writes a result in the form that a file's name asks for."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumwise.datasets.dataset import Dataset
from sumwise.errors import InputError, NotFoundError, StepError, StorageError
from sumwise.plan import Answer, Run
from sumwise.report.findings import Finding, findings_of
from sumwise.settings import Settings

ENDINGS = (".xlsx", ".csv", ".png", ".svg", ".html", ".md", ".ipynb", ".json")


def save(
    answer: Answer,
    dataset: Dataset | None,
    destination: Path,
    settings: Settings,
    run: Run,
    *,
    step: int | None = None,
    folder: Path | None = None,
    reading: dict[str, Any] | None = None,
) -> None:
    """`step` picks the finding whose table or chart is meant. `folder` is what load steps' paths start from.

    `reading` is the options that the files were read with.
    """
    ending = destination.suffix.lower()
    if ending not in (*ENDINGS, ".parquet"):  # Parquet is how `to_pandas` gets a table that was cut
        raise InputError("report.unknown_format", name=ending, names=list(ENDINGS))
    findings = findings_of(answer)
    if step is not None:
        if not 1 <= step <= len(findings):
            raise NotFoundError("analysis.no_such_step", step=step, count=len(findings))
        findings = [findings[step - 1]]
    try:
        if ending in (".xlsx", ".csv", ".parquet"):
            _save_table(answer, findings, dataset, destination, settings, run, folder)
        elif ending in (".png", ".svg"):
            destination.write_bytes(_image(findings, ending))
        else:
            document = _document(answer, ending, dataset, settings, run, folder, reading)
            destination.write_text(document, encoding="utf-8")
    except OSError as error:
        raise StorageError("report.cannot_write", path=str(destination), reason=error.strerror) from error


def _document(
    answer: Answer,
    ending: str,
    dataset: Dataset | None,
    settings: Settings,
    run: Run,
    folder: Path | None,
    reading: dict[str, Any] | None,
) -> str:
    if ending == ".json":
        from sumwise.analysis.recipes import make_recipe

        recipe = make_recipe(answer, dataset, settings, run, folder, reading)
        return json.dumps(recipe, ensure_ascii=False, indent=1) + "\n"
    if ending == ".ipynb":
        from sumwise.analysis.notebooks import notebook

        return notebook(answer, dataset, run, folder, reading)
    from sumwise.report.documents import report_html, report_markdown

    return report_html(answer) if ending == ".html" else report_markdown(answer)


def _image(findings: list[Finding], ending: str) -> bytes:
    from sumwise.report.images import render_chart

    if chart := next((finding.chart for finding in findings if finding.chart), None):
        return render_chart(chart, "png" if ending == ".png" else "svg")
    if refusal := next((finding.chart_error for finding in findings if finding.chart_error), None):
        raise InputError("analysis.step_failed", error=refusal)
    raise InputError("analysis.no_chart")


def _save_table(
    answer: Answer,
    findings: list[Finding],
    dataset: Dataset | None,
    destination: Path,
    settings: Settings,
    run: Run,
    folder: Path | None,
) -> None:
    from sumwise.report.spreadsheets import write_table

    finding = next((each for each in reversed(findings) if each.table.columns), None)
    if finding is None:
        raise InputError("analysis.no_table", reason=findings[-1].answer)
    is_parquet = destination.suffix.lower() == ".parquet"
    if not finding.table.truncated:
        write_table(finding.table, destination)
        return
    with _complete_table(answer, finding, dataset, settings, run, folder) as path:
        import pyarrow.parquet as pq

        # The file has a tool's own headings. Those that were shown belong on all the rows.
        stored, shown = pq.read_schema(path).names, finding.table.columns
        headings = shown if len(shown) == len(stored) else stored
        if not is_parquet:
            write_table(path, destination, finding.table.styles, headings)
        elif headings == stored or len(set(headings)) < len(headings):
            shutil.copyfile(path, destination)
        else:
            pq.write_table(pq.read_table(path).rename_columns(headings), destination)


@contextmanager
def _complete_table(
    answer: Answer, finding: Finding, dataset: Dataset | None, settings: Settings, run: Run, folder: Path | None
) -> Iterator[Path]:
    """An analysis keeps its tables. Any other result's steps run again."""
    from sumwise.analysis.runner import Runner
    from sumwise.analysis.runs import steps_for

    if finding.table_path and Path(finding.table_path).is_file():
        yield Path(finding.table_path)
        return
    if dataset is None and folder is None:
        raise InputError("analysis.data_needed")
    quiet = replace(run, on_event=None)
    with Runner(dataset, settings, quiet, local_files=folder is not None, working_folder=folder) as runner:
        results = runner.run_all(steps_for(finding.steps[-1], answer.steps))
        if (path := results[-1].path) is None:
            raise StepError("analysis.step_failed", error=next(result.error for result in results if not result.ok))
        yield path
