"""The Analyst: every question, query and analysis goes through it."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sumwise.analyst.caller import Caller, Day, Reading, Source
from sumwise.analyst.datasets import Datasets
from sumwise.analyst.result import Result
from sumwise.analyst.threads import Threads
from sumwise.analyst.workspace import Workspace
from sumwise.messages import Language
from sumwise.plan import Answer, Event, Run, Step
from sumwise.settings import Settings

if TYPE_CHECKING:
    from sumwise.datasets.store import Store

MODES = ("auto", "sql", "tools", "python")


class Analyst:
    def __init__(
        self,
        model: str | None = None,
        *,
        home: str | Path | None = None,
        language: str | None = None,
        on_event: Callable[[Event], None] | None = None,
        **settings: Any,
    ) -> None:
        workspace = Workspace(Settings.load(home, model=model, language=language, **settings))
        self._caller = Caller(workspace, workspace.options.language, on_event=on_event)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._caller.workspace.close()

    @property
    def datasets(self) -> Datasets:
        return Datasets(self._caller)

    @property
    def threads(self) -> Threads:
        return Threads(self._caller)

    @property
    def settings(self) -> Settings:
        return self._caller.workspace.settings

    @property
    def store(self) -> "Store":
        return self._caller.workspace.store

    def new_run(self, question: str = "", today: Day = None) -> Run:
        return self._caller.new_run(question, today)

    def language_for(self, question: str = "") -> Language:
        return self._caller.language_for(question)

    def inspect(self, *sources: Source, reading: Reading = None) -> dict[str, Any]:
        run = self.new_run()
        with self._caller.open(sources, run, reading) as dataset:
            return dataset.to_dict(run.language)

    def sql(self, query: str, *sources: Source, reading: Reading = None) -> Result:
        run, started = self.new_run(), time.perf_counter()
        with self._caller.open(sources, run, reading) as dataset:
            answer = Answer(
                "answered", "", table=dataset.query(query, run), steps=[Step("sql", query)], usage=run.usage
            )
        run.usage.total_seconds = time.perf_counter() - started
        return Result(answer)
