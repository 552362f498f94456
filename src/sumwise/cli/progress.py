"""Shows a run's events on standard error: a status line in a terminal, or the whole trace with `--verbose`."""

import json
import shutil
import sys
import time
from typing import Self

from sumwise.cli.terminal import safe, shortened, understands_escapes, write
from sumwise.plan import Event

_BAR_WIDTH = 24
_SECONDS_BETWEEN_LINES = 5.0
_SECONDS_BEFORE_STATUS = 0.3


class Progress:
    """An `on_event` callback. The `notice` stage is for what the user must see, and always stays on the screen."""

    def __init__(self, verbose: bool = False) -> None:
        self._verbose = verbose
        self._live = understands_escapes(sys.stderr)
        self._started = self._last_line = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        clear_status()

    def __call__(self, event: Event) -> None:
        if event.stage == "progress":
            self._show_progress(event)
        elif event.stage == "notice":
            clear_status()
            write(event.text, "warning", sys.stderr)
        elif self._verbose:
            self._trace(event)
        elif self._live and event.text:
            _show_status(event.text)

    def _trace(self, event: Event) -> None:
        clear_status()
        write(f"[{time.monotonic() - self._started:6.2f}s] {event.stage}: {event.text}", None, sys.stderr)
        for key, value in event.data.items():
            shown = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
            write(f"{'':10}{key}: {shortened(shown, 2000)}".replace("\n", "\n" + " " * 12), "dim", sys.stderr)

    def _show_progress(self, event: Event) -> None:
        done, total, now = event.data.get("done") or 0, event.data.get("total"), time.monotonic()
        share = min(done / total, 1.0) if total else None
        if self._live and now - self._started >= _SECONDS_BEFORE_STATUS:
            filled = round((share or 0) * _BAR_WIDTH)
            bar = "" if share is None else f"[{'#' * filled:<{_BAR_WIDTH}}] {share:4.0%} "
            _show_status(bar + event.text)
        elif not self._live and now - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = now
            write(event.text + ("" if share is None else f" {share:.0%}"), None, sys.stderr)


def _show_status(words: str) -> None:
    line = shortened(safe(words).replace("\n", " "), shutil.get_terminal_size().columns - 1)
    print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)


def clear_status() -> None:
    """Call it before printing anything that is to stay."""
    if understands_escapes(sys.stderr):
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)
