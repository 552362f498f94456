"""Recipes: a run saved as data, and repeated on other files with no model. Also runs action lists."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any, Literal

from sumwise.analysis.conclusions import data_doubts, finding_of
from sumwise.analysis.outcome import finished
from sumwise.analysis.recipe_tables import SavedTable, fit_to_data, tables_read, with_queries_for_tables
from sumwise.analysis.runner import Runner
from sumwise.analysis.runs import draw_kept, run_actions
from sumwise.datasets.dataset import Dataset
from sumwise.errors import InputError
from sumwise.messages import Language, text
from sumwise.plan import Answer, Run, Step
from sumwise.report.findings import Analysis, Finding, findings_of
from sumwise.sandbox.worker import Worker
from sumwise.schema import NumberStyle
from sumwise.settings import Settings
from sumwise.tools.registry import registry

RECIPE_VERSION = 1
_FORMAT = "sumwise-recipe"


@dataclass
class Part:
    """One question's steps."""

    question: str
    steps: list[Step]
    chart: str = ""  # the words that asked for one
    styles: list[NumberStyle] = field(default_factory=list)  # of its table's columns
    doubts: list[str] = field(default_factory=list)  # why the answer that it was saved from had low confidence


@dataclass
class Recipe:
    format: Literal["sumwise-recipe"]
    version: int
    question: str
    saved: date  # the day that its relative periods were read on
    tables: list[SavedTable]
    parts: list[Part]
    fiscal_year_start: Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] = 1
    reading: dict[str, Any] = field(default_factory=dict)  # the user's corrections to how the files were read


def parts_of(answer: Answer) -> list[Part]:
    """The questions that were answered."""
    plan = answer.plan if isinstance(answer, Analysis) else []
    parts = [
        Part(
            finding.question,
            [replace(step, name=step.name or "result") for step in finding.steps],
            plan[finding.number - 1]["chart"] if plan else "",
            finding.table.styles,
            finding.warnings if finding.confidence == "low" else [],
        )
        for finding in findings_of(answer)
        if finding.status == "succeeded" and finding.steps
    ]
    if not parts:
        raise InputError("analysis.nothing_to_repeat")
    return parts


def options_set(reading: dict[str, Any] | None) -> dict[str, Any]:
    return {name: value for name, value in (reading or {}).items() if value not in (None, {})}


def make_recipe(
    answer: Answer,
    dataset: Dataset | None,
    settings: Settings,
    run: Run,
    folder: Path | None,
    reading: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """It holds steps and the names of columns. Of the data it holds only the values that its conditions name."""
    parts = parts_of(answer)
    stored = {table.name for table in dataset.schema.tables} if dataset else set()
    for part in parts:
        # The description of a query that builds on another names what that one found in this data.
        part.steps = [replace(s, description="") if s.kind == "sql" and s.inputs else s for s in part.steps]
        part.steps = with_queries_for_tables(part.steps, stored - {s.name for s in answer.steps}, registry(settings))
    tables = tables_read([step for part in parts for step in part.steps], dataset, settings, run, folder)
    fiscal: Any = dataset.schema.glossary.fiscal_year_start if dataset else 1
    recipe = Recipe(
        "sumwise-recipe", RECIPE_VERSION, answer.question, run.today, tables, parts, fiscal, options_set(reading)
    )
    return asdict(recipe) | {"saved": run.today.isoformat()}


def run_plan(
    plan: Any,
    dataset: Dataset | None,
    settings: Settings,
    run: Run,
    folder: Path | None,
    worker: Worker | None = None,
    reading: dict[str, Any] | None = None,
) -> Analysis:
    """An action list or a recipe. Load steps reach the dataset's files, and those under `folder`."""
    with Runner(dataset, settings, run, local_files=folder is not None, working_folder=folder, worker=worker) as runner:
        if not isinstance(plan, dict):
            return run_actions(plan, runner, dataset, settings, run)
        recipe = _read(plan)
        findings = list(_repeat(recipe, runner, dataset, settings, run, folder))
    asked = [{"question": part.question, "chart": part.chart} for part in recipe.parts]
    if recipe.reading and dataset and dataset.files and not dataset.stored:
        _say_how_read(findings, recipe.reading, options_set(reading), run.language)
    return finished(recipe.question, findings, run, plan=asked)


def _say_how_read(findings: list[Finding], saved: dict[str, Any], used: dict[str, Any], language: Language) -> None:
    options = [f"{name}={value}" for name, value in saved.items()]
    for finding in (each for each in findings if each.status == "succeeded"):
        if used == saved:
            finding.assumptions.append(text("analysis.read_as_saved", language, options=options))
        elif not used:
            finding.warnings.append(text("analysis.not_read_as_saved", language, options=options))
            finding.confidence = "low"


def _read(stored: dict[str, Any]) -> Recipe:
    from pydantic import TypeAdapter, ValidationError

    version = stored.get("version")
    if stored.get("format") != _FORMAT or type(version) is not int:
        raise InputError("analysis.not_a_recipe")
    if version > RECIPE_VERSION:
        raise InputError("analysis.recipe_newer", found=version, known=RECIPE_VERSION)
    try:
        recipe = TypeAdapter(Recipe).validate_python(stored)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError("analysis.bad_recipe", place=".".join(map(str, fault["loc"])), reason=fault["msg"]) from error
    if not recipe.parts or not all(part.steps for part in recipe.parts):
        raise InputError("tools.no_steps")
    return recipe


def _repeat(
    recipe: Recipe, runner: Runner, dataset: Dataset | None, settings: Settings, run: Run, folder: Path | None
) -> Iterator[Finding]:
    # Imported here, as an action list needs nothing of the query package.
    from sumwise.analysis.recipe_periods import move_periods
    from sumwise.query.answers import is_empty

    language = run.language
    saved = [step for part in recipe.parts for step in part.steps]
    fitted = fit_to_data(saved, recipe.tables, dataset, settings, folder)
    moved = [move_periods(each.step, recipe.saved, recipe.fiscal_year_start, run) for each in fitted]
    results = runner.run_all([each.step for each in moved])
    start = 0
    for number, part in enumerate(recipe.parts, 1):
        own = slice(start, start := start + len(part.steps))
        table = results[own][-1].table
        if len(part.styles) == len(table.columns):
            table.styles = part.styles
        finding = finding_of(number, part.question, results[own], language, part.chart)
        if finding.status == "succeeded":
            if part.question:
                finding.answer = text(
                    "sentences.scoped", language, scope=part.question.rstrip("?.？。"), body=finding.answer
                )
            changes = [*fitted[own], *moved[own]]
            finding.assumptions = list(dict.fromkeys(n.render(language) for each in changes for n in each.notes))
            doubts = [doubt.render(language) for each in changes for doubt in each.doubts]
            lead = text("analysis.saved_doubt", language, doubt="")  # a recipe's own run can be saved again
            doubts += [lead + doubt.removeprefix(lead) for doubt in part.doubts]
            doubts += [text("checks.empty", language)] * (is_empty(table) and finding.steps[-1].kind == "sql")
            doubts += data_doubts(dataset, finding.steps, language) if dataset else []
            finding.warnings = list(dict.fromkeys([*finding.warnings, *doubts]))
            finding.confidence = "low" if finding.warnings else "high"
            draw_kept(finding, settings, language)
        yield finding
