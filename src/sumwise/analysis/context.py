"""What one request works with, and the steps that one of its questions has run."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sumwise.analysis.action_lists import default_name
from sumwise.analysis.derived import DefinedDataset, Definition
from sumwise.analysis.runner import Runner, StepResult
from sumwise.datasets.dataset import Dataset
from sumwise.errors import StepError
from sumwise.messages import text
from sumwise.models.base import Model
from sumwise.plan import Answer, Run, Step
from sumwise.query.intent import Bucket, During, Intent, Ref, find
from sumwise.settings import Settings


@dataclass
class Context:
    dataset: Dataset
    model: Model
    settings: Settings
    run: Run
    runner: Runner
    mode: str = "auto"  # or tools, python
    earlier: dict[str, Any] | None = None  # the state of the conversation's answer before this one
    started: float = field(default_factory=time.perf_counter)
    subjects: dict[str, Any] = field(default_factory=dict)  # planning reads the same words many times
    definitions: tuple[Definition, ...] = ()
    familiar: frozenset[Ref] = frozenset()  # the columns and tables of the questions so far

    @cached_property
    def vocabulary(self) -> Dataset:
        """The dataset that questions are read against."""
        return DefinedDataset(self.dataset, self.definitions) if self.definitions else self.dataset

    def defining(self, definitions: Iterable[Definition]) -> "Context":
        known = tuple(definitions)
        return self if known == self.definitions else replace(self, definitions=known, subjects={})

    def knowing(self, intents: Iterable[Intent]) -> "Context":
        """After those queries, a loose word leans to their figures and groups."""
        shown = [(intent.groups, intent.measures or intent.columns[1:2]) for intent in intents]
        things = {Ref(ref.table, "") for groups, _ in shown for ref in groups if isinstance(ref, Ref)}
        dates = {bucket.ref for bucket in find(tuple(shown), Bucket)} | {
            each.ref for each in find(tuple(shown), During)
        }
        familiar = frozenset({*find(tuple(shown), Ref), *things, *(each.ref for each in self.definitions)} - dates)
        return self if familiar == self.familiar else replace(self, familiar=familiar, subjects={})

    def seconds(self) -> float:
        return time.perf_counter() - self.started

    def say(self, key: str, /, **values: Any) -> str:
        return text(f"analysis.{key}", self.run.language, **values)


class Work:
    """One question's steps. They are numbered on from those of the questions before it."""

    def __init__(self, context: Context, question: str, earlier: Iterable[Step]) -> None:
        self.context, self.question = context, question
        self.results: list[StepResult] = []
        self.warnings: list[str] = []
        self.assumptions: list[str] = []
        self._taken = {step.name for step in earlier} | {t.name.casefold() for t in context.dataset.schema.tables}

    def names(self, count: int = 1) -> list[str]:
        """Those that the next steps will get."""
        taken = self._taken | {result.step.name for result in self.results}
        return [name for n in range(1, len(taken) + count + 1) if (name := default_name(n)) not in taken][:count]

    def attempt(self, step: Step) -> StepResult:
        """Run a step without keeping it, so that another can take its name."""
        return self.context.runner.run_step(self._named(step))

    def keep(self, result: StepResult) -> str:
        """The name of the step's table. A step that failed ends the question."""
        self.results.append(result)
        if not result.ok:
            raise StepError("analysis.step_failed", error=result.error)
        return result.step.name

    def run(self, step: Step) -> str:
        return self.keep(self.attempt(step))

    def tool(self, tool: str, /, **args: Any) -> str:
        return self.run(Step("tool", tool=tool, args=args))

    def adopt(self, step: Step, answer: Answer) -> str:
        """Keep a query that has already run. Only one whose result was cut runs again, to have all its rows."""
        table, run = answer.table, self.context.run
        if table.truncated:
            result = self.attempt(step)
            return self.keep(replace(result, table=table) if result.ok else result)
        result = StepResult(self._named(step), "succeeded", table=table, rows=len(table.rows))
        run.emit("step", result.summary(run.language), **result.event_data())
        return self.keep(result)

    def _named(self, step: Step) -> Step:
        return replace(step, name=self.names()[0], description=step.description or self.question)
