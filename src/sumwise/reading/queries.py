"""Run a long DuckDB statement so that it shows progress and can be cancelled."""

import threading
from typing import Any

import duckdb

from sumwise.messages import text
from sumwise.plan import Run

_WATCH_SECONDS = 0.25


def execute(connection: duckdb.DuckDBPyConnection, sql: str, run: Run, stage: str, file: str) -> list[tuple[Any, ...]]:
    """`stage` is the key of the text that is shown meanwhile."""
    finished = threading.Event()

    def watch() -> None:
        while not finished.wait(_WATCH_SECONDS):
            if run.cancel.is_set():
                connection.interrupt()
            else:
                percent = connection.query_progress()
                run.progress(text(stage, run.language, file=file), max(percent, 0), 100 if percent >= 0 else None)

    run.stop_if_cancelled()
    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        return connection.execute(sql).fetchall()
    except duckdb.InterruptException:
        run.stop_if_cancelled()
        raise
    finally:
        finished.set()
        watcher.join()
