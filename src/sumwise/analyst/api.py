"""The Analyst: every question, query and analysis goes through it."""

import copy
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sumwise.analyst.caller import Caller, Day, Reading, Source
from sumwise.analyst.datasets import Datasets
from sumwise.analyst.exchange import Exchange, checked_query, checked_question
from sumwise.analyst.result import Result
from sumwise.analyst.settings import unknown_settings
from sumwise.analyst.threads import Threads, as_reply, find_analysis
from sumwise.analyst.workspace import Workspace
from sumwise.errors import InputError
from sumwise.messages import Language
from sumwise.plan import Answer, Event, Run
from sumwise.settings import Settings

if TYPE_CHECKING:
    from sumwise.datasets.dataset import Dataset
    from sumwise.datasets.store import Store

MODES = ("auto", "sql", "tools", "python")


class Analyst:
    """Answers questions about files, DataFrames and databases. One Analyst may be used from several threads.

    A source is a path, a stored dataset's id, a database URL, a DataFrame, or a dict of names and DataFrames.
    Any setting may be given as a keyword. `on_event` is called with each stage of each request.
    """

    def __init__(
        self,
        model: str | None = None,
        *,
        home: str | Path | None = None,
        language: str | None = None,
        on_event: Callable[[Event], None] | None = None,
        **settings: Any,
    ) -> None:
        if complaints := unknown_settings(settings):
            raise InputError(complaints[0].key, **complaints[0].values)
        workspace = Workspace(Settings.load(home, model=model, language=language, **settings))
        self._caller = Caller(workspace, workspace.options.language, on_event=on_event)
        # Only a notice, since a newer Sumwise may share the file.
        for complaint in unknown_settings(workspace.settings.stored):
            self.new_run().emit("notice", f"settings.toml: {complaint.render(self.language_for())}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of open files and connections."""
        self._caller.workspace.close()

    @property
    def datasets(self) -> Datasets:
        """The stored datasets."""
        return Datasets(self._caller)

    @property
    def threads(self) -> Threads:
        """The conversations."""
        return Threads(self._caller)

    def ask(
        self,
        question: str,
        *sources: Source,
        mode: str = "auto",
        thread: str | None = None,
        today: Day = None,
        reading: Reading = None,
    ) -> Result:
        """Answer one question. With `thread` it is a follow-up, and the sources may be left out.

        After a question back, a number picks that choice.
        """
        question = checked_question(question, self._caller)
        if mode not in MODES:
            raise InputError("analyst.bad_choice", name="mode", given=mode, choices=MODES)
        question, caller = as_reply(self._caller, thread, question) if thread else (question, self._caller)
        exchange = Exchange(caller, question, today, thread)
        with exchange.open(sources, reading) as dataset:
            model = self.workspace.model_when_needed(exchange.run)
            if mode in ("auto", "sql"):
                from sumwise.query.pipeline import answer_question

                answer = _charted(answer_question(question, dataset, model, exchange.run, exchange.earlier_state()))
            else:
                from sumwise.analysis.service import ask_with_python, ask_with_tools

                ask = ask_with_tools if mode == "tools" else ask_with_python
                answer = ask(question, dataset, model, self.settings, exchange.run, exchange.earlier_state())
        exchange.start_thread()
        return exchange.finish(answer)

    def sql(
        self,
        query: str,
        *sources: Source,
        question: str = "",
        thread: str | None = None,
        today: Day = None,
        reading: Reading = None,
    ) -> Result:
        """Run one read-only query as written. Give the `question` that it answers, and it can be confirmed."""
        from sumwise.query.direct import run_query

        query, question = checked_query(query), question and checked_question(question, self._caller)
        exchange = Exchange(self._caller, question, today, thread)
        with exchange.open(sources, reading) as dataset:
            answer = run_query(_with_table_for_id(query, dataset), dataset, exchange.run)
        answer.question = question
        return exchange.finish(_charted(answer))

    def check(self, question: str, query: str, *sources: Source, today: Day = None, reading: Reading = None) -> Result:
        """As `ask`, with `query` in place of the model's reply: it is repaired, or doubted, or passed."""
        from sumwise.query.pipeline import check_query

        question, query = checked_question(question, self._caller), checked_query(query)
        exchange = Exchange(self._caller, question, today)
        with exchange.open(sources, reading) as dataset:
            answer = check_query(question, _with_table_for_id(query, dataset), dataset, exchange.run)
        exchange.start_thread()
        return exchange.finish(_charted(answer))

    def analyze(
        self,
        question: str,
        *sources: Source,
        review: bool = False,
        thread: str | None = None,
        today: Day = None,
        reading: Reading = None,
    ) -> Result:
        """Analyse in several steps, with charts and a report. With `review` it stops at the plan: see `resume`."""
        from sumwise.analysis.service import analyze

        question = checked_question(question, self._caller)
        exchange = Exchange(self._caller, question, today, thread)
        with exchange.open(sources, reading) as dataset:
            run, owner = exchange.run, self._caller.owner or ""
            model = self.workspace.model_when_needed(run)
            earlier = exchange.earlier_state()
            analysis_id = exchange.start_analysis(question)
            answer = analyze(
                question,
                dataset,
                model,
                self.settings,
                run,
                thread_id=analysis_id,
                review=review,
                owner=owner,
                earlier=earlier,
            )
        return exchange.finish(answer)

    def resume(self, analysis: str, *sources: Source, plan: Sequence[str | dict[str, Any]] | None = None) -> Result:
        """Go on with an analysis that awaits review or was stopped. `plan` replaces the planned questions.

        Only DataFrames need to be given again.
        """
        from sumwise.analysis.service import resume, state

        analysis_id, origin = find_analysis(self._caller, analysis)
        question = state(analysis_id, self.settings)["question"]
        exchange = Exchange(self._caller, question, origin.today, analysis_id)
        with exchange.open(sources, origin.reading) if sources else exchange.reopen(origin) as dataset:
            model = self.workspace.model_when_needed(exchange.run)
            steps = None if plan is None else list(plan)
            answer = resume(analysis_id, dataset, model, self.settings, exchange.run, plan=steps)
        return exchange.finish(answer, self.workspace.conversations.number_of(exchange.conversation_id, analysis_id))

    def run(
        self,
        plan: str | os.PathLike[str] | list[Any] | dict[str, Any],
        *sources: Source,
        thread: str | None = None,
        today: Day = None,
        reading: Reading = None,
    ) -> Result:
        """Run an action list or a recipe, given as JSON values or as a file. It calls no model."""
        from sumwise.analysis.action_lists import read_plan_file
        from sumwise.analysis.tool_worker import tool_worker

        steps = plan if isinstance(plan, list | dict) else read_plan_file(Path(plan).expanduser())
        question = steps.get("question") if isinstance(steps, dict) else None
        exchange = Exchange(self._caller, question if isinstance(question, str) else "", today, thread)
        folder = None if self._caller.stored_only else Path.cwd()
        exchange.origin = replace(exchange.origin, folder=str(folder) if folder else None)
        if self._caller.keep_threads:
            exchange.start_thread()
        with tool_worker(self.settings, steps) as worker:
            from sumwise.analysis.recipes import run_plan  # only now, so that both processes import at once

            saved = steps.get("reading") if isinstance(steps, dict) else None
            with exchange.open_like(sources, reading, saved) if sources else nullcontext() as dataset:
                used = exchange.origin.reading
                return exchange.finish(run_plan(steps, dataset, self.settings, exchange.run, folder, worker, used))

    def inspect(self, *sources: Source, reading: Reading = None) -> dict[str, Any]:
        """The tables, their profile, and how each file was read."""
        run = self.new_run()
        with self._caller.open(sources, run, reading) as dataset:
            return dataset.to_dict(run.language)

    def suggest(self, *sources: Source, limit: int = 6, reading: Reading = None) -> list[str]:
        """Questions that this data can answer. It calls no model."""
        from sumwise.query.suggest import suggest_questions

        run = self.new_run()
        with self._caller.open(sources, run, reading) as dataset:
            return suggest_questions(dataset, run, limit)

    def revise(self, result: Result, facet_id: str, value: str | None) -> Result:
        """Change one part of how a question was understood (`to_dict()["understood"]`); None removes the part."""
        from sumwise.query.revise import revise

        exchange = self._continuing(result, in_thread=True)
        with exchange.reopen(result._origin) as dataset:
            return exchange.finish(_charted(revise(_state_of(result), facet_id, value, dataset, exchange.run)))

    def rows_behind(self, result: Result, point: Mapping[str, Any]) -> Result:
        """The rows behind one row of a result, named by its grouping columns and their values."""
        from sumwise.query.revise import rows_behind

        exchange = self._continuing(result, in_thread=False)
        with exchange.reopen(result._origin) as dataset:
            return exchange.finish(rows_behind(_state_of(result), dict(point), dataset, exchange.run))

    def confirm(self, result: Result) -> None:
        """Remember that an answer is right, so that the same question is answered the same way."""
        from sumwise.query.revise import confirm
        from sumwise.query.state import State

        answer = result.raw
        if answer.status != "answered" or not answer.question or [step.kind for step in answer.steps] != ["sql"]:
            raise InputError("analyst.not_confirmable")
        exchange = self._continuing(result, in_thread=False)
        with exchange.reopen(result._origin) as dataset:
            self._caller.require_owner(dataset.id, dataset.owner)
            confirm(answer.state or State(answer.question, exchange.run.today, answer.steps[0].code).to_dict(), dataset)

    def _continuing(self, result: Result, in_thread: bool) -> Exchange:
        caller = replace(self._caller, language=result.language)
        return Exchange(caller, today=result._origin.today, thread=result.conversation_id if in_thread else None)

    # What follows is for Sumwise's own front ends, and is not part of the public API.

    @property
    def workspace(self) -> Workspace:
        return self._caller.workspace

    @property
    def settings(self) -> Settings:
        return self.workspace.settings

    @property
    def store(self) -> "Store":
        return self.workspace.store

    def using(self, **changes: Any) -> Self:
        """The same Analyst for another caller; the keywords are `Caller`'s fields."""
        other = copy.copy(self)
        other._caller = replace(self._caller, **changes)
        return other

    def new_run(self, question: str = "", today: Day = None) -> Run:
        return self._caller.new_run(question, today)

    def language_for(self, question: str = "") -> Language:
        return self._caller.language_for(question)


def _charted(answer: Answer) -> Answer:
    if answer.status == "answered":
        from sumwise.report.charts import add_chart

        add_chart(answer)
    return answer


def _state_of(result: Result) -> dict[str, Any]:
    if not result.raw.state:
        raise InputError("analyst.not_revisable")
    return result.raw.state


def _with_table_for_id(query: str, dataset: "Dataset") -> str:
    """A dataset's id works as the name of its first table. A saved query must name the table, to suit other data."""
    if dataset.id not in query.lower():
        return query
    from sumwise.engines.guard import parse_sql

    tree = parse_sql(query)
    resolved = dataset.resolve_id(tree)
    return query if resolved is tree else resolved.sql("duckdb")
