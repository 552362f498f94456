"""The writable DuckDB connection in which a snapshot is built."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from sumwise.errors import CancelledError, LimitError, StorageError
from sumwise.plan import Run

_SMALL_INPUT_BYTES = 4 << 20
# DuckDB's usual blocks would make every ten-row table take half a megabyte.
_SMALL_BLOCK_BYTES = 16384


@contextmanager
def workbench(database: Path, input_bytes: int, memory_mb: int, run: Run) -> Iterator[duckdb.DuckDBPyConnection]:
    """When the block ends without an error, all its work is in the one file `database`."""
    config: dict[str, str | bool | int | float | list[str]] = {
        "memory_limit": f"{max(memory_mb, 32)}MB",
        "autoinstall_known_extensions": False,
        "python_enable_replacements": False,
    }
    if input_bytes < _SMALL_INPUT_BYTES:
        config["default_block_size"] = _SMALL_BLOCK_BYTES
    try:
        with duckdb.connect(database, config=config) as connection, _interrupted_on_cancel(connection, run):
            connection.execute("SET enable_progress_bar = false")
            yield connection
            connection.execute("CHECKPOINT")
    except duckdb.InterruptException:
        raise CancelledError from None
    except duckdb.OutOfMemoryException as error:
        raise LimitError("datasets.import_memory", megabytes=memory_mb) from error
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        # A write that fails in a commit or a checkpoint arrives as one of the last two.
        reason = str(error).splitlines()[0].rpartition(": ")[2]
        raise StorageError("datasets.cannot_store", path=str(database.parent.parent), reason=reason) from error


@contextmanager
def _interrupted_on_cancel(connection: duckdb.DuckDBPyConnection, run: Run) -> Iterator[None]:
    finished = threading.Event()

    def watch() -> None:
        while not finished.wait(0.1):
            if run.cancel.is_set():
                connection.interrupt()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()
