"""Stops a running query when its question is cancelled or its time is up."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sumwise.errors import LimitError, SumwiseError
from sumwise.plan import Run

_POLL_SECONDS = 0.05


@contextmanager
def watched(interrupt: Callable[[], object], seconds: float, run: Run) -> Iterator[Callable[[], None]]:
    """Call `interrupt` from another thread when the work must stop, and report the failure that follows as the stop.

    It yields a check to call between batches of rows, when there is no running statement to interrupt.
    """
    deadline = time.monotonic() + seconds if seconds else float("inf")
    finished = threading.Event()

    def check() -> None:
        run.stop_if_cancelled()
        if time.monotonic() >= deadline:
            raise LimitError("engines.too_slow", seconds=seconds)

    def watch() -> None:
        # An interrupt that arrives just before its statement starts is lost, so it is repeated.
        while not finished.wait(_POLL_SECONDS):
            if run.cancel.is_set() or time.monotonic() >= deadline:
                interrupt()

    check()
    watcher = threading.Thread(target=watch, name="query-watch", daemon=True)
    watcher.start()
    try:
        yield check
    except SumwiseError:
        check()
        raise
    finally:
        finished.set()
        watcher.join()
