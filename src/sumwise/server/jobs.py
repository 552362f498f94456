"""Work that runs in threads, off the event loop: bounded queues, events and cancelling."""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from sumwise.errors import CancelledError
from sumwise.messages import Language, text
from sumwise.plan import Event
from sumwise.server.errors import BusyError, ConflictError

_SECONDS_BETWEEN_PROGRESS = 0.1


class Job:
    """Made on the event loop, and run by a `Lane`."""

    def __init__(self, work: Callable[["Job"], Any], language: Language) -> None:
        self.work, self.language = work, language
        self.cancel = threading.Event()
        self.future: Future[Any] = Future()
        self._loop = asyncio.get_running_loop()
        self._events: asyncio.Queue[Event | None] = asyncio.Queue()
        self._last_progress = ("", 0.0)
        self.future.add_done_callback(lambda _: self._post(None))

    def emit(self, event: Event) -> None:
        if event.stage == "progress":
            (last_text, last_time), now = self._last_progress, time.monotonic()
            is_complete = event.data.get("done") == event.data.get("total")
            if event.text == last_text and now - last_time < _SECONDS_BETWEEN_PROGRESS and not is_complete:
                return
            self._last_progress = (event.text, now)
        self._post(event)

    async def next_event(self) -> Event | None:
        """None, once, when the work has ended."""
        return await self._events.get()

    def result(self) -> Any:
        if self.future.cancelled():
            raise CancelledError
        return self.future.result()

    def stop(self) -> None:
        """A waiting job leaves its queue at once. A running one keeps its place until the work has given up."""
        self.cancel.set()
        self.future.cancel()

    def _post(self, event: Event | None) -> None:
        with suppress(RuntimeError):  # the loop has closed, so nobody is listening
            self._loop.call_soon_threadsafe(self._events.put_nowait, event)


class Lane:
    """Runs one kind of work, first come first served, so that no kind can hold up another."""

    def __init__(self, width: int, most_waiting: int, waiting_text: str = "server.waiting") -> None:
        self._width, self._most_waiting, self._waiting_text = max(width, 1), most_waiting, waiting_text
        self._threads = ThreadPoolExecutor(self._width, "sumwise")
        self._lock = threading.RLock()
        self._running: set[Job] = set()
        self._waiting: list[Job] = []
        self._usual_seconds = 5.0
        self._is_held = self._is_closed = False

    def submit(self, job: Job) -> None:
        with self._lock:
            if self._is_closed:
                raise CancelledError
            if self._is_held or len(self._running) + len(self._waiting) >= self._width + self._most_waiting:
                raise BusyError(max(1, math.ceil(self._usual_seconds / self._width)))
            self._waiting.append(job)
            job.future.add_done_callback(lambda _: self._withdraw(job))
            self._advance(announce_from=len(self._waiting) - 1)

    @contextmanager
    def held_empty(self) -> Iterator[None]:
        with self._lock:
            if self._running or self._is_held:
                raise ConflictError("server.model_in_use")
            self._is_held = True
        try:
            yield
        finally:
            self._is_held = False

    def stop(self) -> None:
        with self._lock:
            self._is_closed = True
            for job in [*reversed(self._waiting), *self._running]:
                job.stop()

    def join(self) -> None:
        self._threads.shutdown()

    def _withdraw(self, job: Job) -> None:
        with self._lock:
            if job in self._waiting:
                place = self._waiting.index(job)
                del self._waiting[place]
                self._advance(announce_from=place)

    def _advance(self, announce_from: int = 0) -> None:
        while self._waiting and len(self._running) < self._width:
            job = self._waiting.pop(0)
            if job.future.set_running_or_notify_cancel():
                self._running.add(job)
                self._threads.submit(self._run, job)
        for ahead, job in enumerate(self._waiting[announce_from:], announce_from + 1):
            job.emit(Event("queue", text(self._waiting_text, job.language, ahead=ahead), {"ahead": ahead}))

    def _run(self, job: Job) -> None:
        started, outcome, failure = time.monotonic(), None, None
        try:
            outcome = job.work(job)
        except BaseException as error:  # handed to whoever asks for the result
            failure = error
        # The place is free before the reply goes out, so a client's next request never queues behind its last.
        with self._lock:
            self._usual_seconds += (time.monotonic() - started - self._usual_seconds) / 4
            self._running.remove(job)
            self._advance()
        if failure is None:
            job.future.set_result(outcome)
        else:
            job.future.set_exception(failure)
