"""One request from its start to its result: the run, the data, the thread that it continues, and the turn it adds."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from sumwise.analyst.caller import Caller, Day, Reading, Source, as_options
from sumwise.analyst.result import Origin, Result
from sumwise.analyst.threads import erase_thread
from sumwise.errors import InputError, LimitError
from sumwise.plan import Answer

if TYPE_CHECKING:
    from sumwise.datasets.dataset import Dataset

_MEGABYTE = 1024 * 1024


class Exchange:
    def __init__(self, caller: Caller, question: str = "", today: Day = None, thread: str | None = None) -> None:
        self._started = time.perf_counter()
        self._caller = caller
        self._workspace = caller.workspace
        self._thread = self._workspace.conversations.get(thread, caller.owner) if thread else None
        self.conversation_id = self._thread.id if self._thread else ""
        self.run = caller.new_run(question, today)
        self.origin = Origin(today=self.run.today.isoformat())
        self._reopen: list[str] = []

    def open(self, sources: Sequence[Source], reading: Reading = None) -> "Dataset":
        """The data that was named, or else the data of the thread's latest turn."""
        if not sources and self._thread:
            earlier = Origin(**self._workspace.conversations.turn(self._thread.id).origin)
            return self.reopen(earlier if reading is None else replace(earlier, reading=_stored(reading)))
        dataset = self._caller.open(sources, self.run, reading)
        self._reopen = list(dataset.sources)
        live = sources if not self._reopen else self._reopen
        files = [str(path) for path in dataset.files]
        self.origin = replace(self.origin, dataset_id=dataset.id, sources=live, reading=_stored(reading), files=files)
        return dataset

    def open_like(self, sources: Sequence[Source], reading: Reading, saved: object) -> "Dataset":
        """With the reading options that a recipe `saved`, unless others are given or the files refuse them."""
        if (
            saved
            and isinstance(saved, dict)
            and not any(value not in (None, {}) for value in (_stored(reading) or {}).values())
        ):
            with suppress(InputError):
                return self.open(sources, saved)
        return self.open(sources, reading)

    def reopen(self, origin: Origin) -> "Dataset":
        sources = [origin.dataset_id] if self._caller.stored_only else origin.sources
        if not sources:
            raise InputError("analyst.thread_data_gone", id=self.conversation_id)
        return self.open(sources, origin.reading)

    def earlier_state(self) -> dict[str, Any] | None:
        if self._thread is None:
            return None
        return self._workspace.conversations.state_to_build_on(self._thread.id, self.origin.dataset_id)

    def start_thread(self) -> None:
        from sumwise.analysis.conversations import new_id

        self.conversation_id = self.conversation_id or new_id("thread")

    def start_analysis(self, question: str) -> str:
        """The id of a new analysis, which also names the conversation if there is none yet."""
        from sumwise.analysis.conversations import new_id

        analysis_id = new_id("analysis")
        self.conversation_id = self.conversation_id or analysis_id
        self._workspace.conversations.add_analysis(
            self.conversation_id, analysis_id, question, self._stored_origin(), self._owner, self._caller.keep_threads
        )
        self._drop_surplus(with_analyses=True)
        return analysis_id

    def finish(self, answer: Answer, replacing: int = 0) -> Result:
        """Adds the usage, and in a thread the turn."""
        self.run.stop_if_cancelled()
        answer.usage = self.run.usage
        answer.usage.total_seconds = time.perf_counter() - self._started
        if not self.conversation_id:
            return Result(answer, self._caller, self.origin)
        from sumwise.analysis.conversations import Turn

        answer.thread_id = answer.thread_id or self.conversation_id
        turn = Turn(self._stored_origin(), answer.to_dict(), answer.state, replacing)
        conversations = self._workspace.conversations
        number = conversations.add_turn(self.conversation_id, turn, self._owner, self._caller.keep_threads)
        self._drop_surplus(with_analyses=False)
        return Result(answer, self._caller, self.origin, self.conversation_id, number)

    @property
    def _owner(self) -> str:
        return self._caller.owner or ""

    def _stored_origin(self) -> dict[str, Any]:
        return asdict(replace(self.origin, sources=self._reopen))

    def _drop_surplus(self, with_analyses: bool) -> None:
        options = self._workspace.options
        most, most_bytes = options.recent_threads, options.recent_threads_mb * _MEGABYTE
        for thread_id in self._workspace.conversations.surplus(self._owner, most, most_bytes, with_analyses):
            try:
                erase_thread(self._workspace, thread_id)
            except InputError as error:
                # Another process is running or deleting it. If it is still there, a later analysis drops it.
                if error.message.key != "analysis.thread_busy":
                    raise


def checked_question(question: str, caller: Caller) -> str:
    question, limit = _whole(question).strip(), caller.workspace.options.max_question_length
    if not question:
        raise InputError("analyst.empty_question")
    if len(question) > limit:
        raise LimitError("analyst.long_question", length=len(question), limit=limit)
    return question


def checked_query(query: str) -> str:
    if not _whole(query).strip():
        raise InputError("analyst.empty_query")
    return query


def _whole(words: object) -> str:
    if not isinstance(words, str):
        raise InputError("analyst.not_text", kind=type(words).__name__)
    if "\0" in words or words.encode(errors="replace").decode() != words:
        raise InputError("analyst.broken_text")
    return words


def _stored(reading: Reading) -> dict[str, Any] | None:
    options = as_options(reading)
    return options.to_dict() if options else None
