"""Runs a Python script over tables, isolated by the operating system."""

import json
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from sumwise.errors import LimitError, StepError
from sumwise.messages import Message
from sumwise.plan import Run
from sumwise.sandbox import guest, script_data
from sumwise.sandbox.backends import Backend, Place, choose_backend, unavailable
from sumwise.sandbox.cleanup import temporary_folder
from sumwise.sandbox.launch import Ending, ScriptLimits, launch
from sumwise.sandbox.settings import ScriptSettings, WorkerSettings
from sumwise.settings import Settings

_MAY_READ_STDIN = re.compile(r"stdin|input|\(\s*0\s*[,)]")
_MOST_ERROR_CHARACTERS = 2000
_KILLED_BY_DOCKER = 137
_PROBE = """
try:
    open({path!r}).close()
except OSError:
    print("refused")
else:
    print("read")
"""
_proven: set[Backend] = set()


@dataclass(frozen=True)
class ScriptOutcome:
    success: bool
    output: str = ""  # what the script printed
    error: str = ""


def check_isolation(settings: Settings, run: Run | None = None) -> str:
    """The name of the isolation that scripts get, once it has proved itself. There is no other to fall back on."""
    backend = choose_backend(settings.group(ScriptSettings))
    if backend not in _proven:
        _probe(backend, settings.group(WorkerSettings).work_folder, run or Run())
        _proven.add(backend)
    return backend.name


def run_script(
    code: str,
    inputs: Mapping[str, Path],
    output: Path,
    settings: Settings,
    run: Run,
    connection: duckdb.DuckDBPyConnection,
) -> ScriptOutcome:
    """On success the result is in `output`, as Parquet. Isolation that is not available raises `StepError`.

    `connection` converts the tables. It is the caller's, as opening one takes longer than a short script does.
    """
    check_isolation(settings, run)
    chosen, shared = settings.group(ScriptSettings), settings.group(WorkerSettings)
    backend = choose_backend(chosen)
    limits = ScriptLimits(
        seconds=chosen.python_seconds,
        memory_mb=chosen.memory_mb(backend.default_memory),
        open_files=shared.tool_open_files,
        disk_mb=chosen.python_disk_mb,
        output_kb=chosen.python_output_kb,
    )
    with temporary_folder(shared.work_folder) as folder:
        place = Place.make(folder)
        records = place.work / "records.json"
        # JSON is many times the size of Parquet, so it is written only for a script that might read it.
        if inputs and _MAY_READ_STDIN.search(code):
            script_data.write_records(connection, next(iter(inputs.values())), records)
        else:
            records.write_text("[]")
        ending = launch(backend, place, code, inputs, records, limits, run)
        try:
            _raise_if_failed(ending, backend, place, limits)
            _keep_result(ending, place, output, limits, connection)
        except (StepError, LimitError) as error:
            return ScriptOutcome(False, ending.output, error.render(run.language))
    return ScriptOutcome(True, ending.output)


def _probe(backend: Backend, work_folder: str, run: Run) -> None:
    with temporary_folder(work_folder) as folder:
        place = Place.make(folder)
        outside = place.root / "outside.txt"
        outside.touch()
        limits = ScriptLimits(memory_mb=512)
        ending = launch(backend, place, _PROBE.format(path=str(outside)), {}, Path(os.devnull), limits, run)
    if ending.output.strip() == "read":
        raise unavailable(backend, Message("sandbox.probe_read"))
    if ending.output.strip() != "refused":
        reason = ending.breach.message if ending.breach else _last_words(ending)
        raise unavailable(backend, reason or Message("sandbox.probe_ended", {"status": ending.status}))


def _last_words(ending: Ending) -> str:
    lines = [line for line in ending.errors.splitlines() if line.strip() and "--help" not in line]
    return lines[-1][:_MOST_ERROR_CHARACTERS].rstrip(". ") if lines else ""


def _raise_if_failed(ending: Ending, backend: Backend, place: Place, limits: ScriptLimits) -> None:
    if ending.breach:
        raise ending.breach
    verdict = _read_object(place.scratch / guest.VERDICT, limits) or {}
    breaches = {"memory": limits.out_of_memory, "disk": limits.out_of_disk, "files": limits.out_of_files}
    if breach := breaches.get(str(verdict.get("limit"))):
        raise breach()
    if "error" in verdict:
        raise StepError("sandbox.script_failed", error=str(verdict["error"])[:_MOST_ERROR_CHARACTERS])
    if backend.in_container and ending.status == _KILLED_BY_DOCKER:
        raise limits.out_of_memory()
    if ending.status:
        raise StepError("sandbox.script_died", status=ending.status, detail=_last_words(ending))


def _keep_result(
    ending: Ending, place: Place, output: Path, limits: ScriptLimits, connection: duckdb.DuckDBPyConnection
) -> None:
    table = place.scratch / guest.RESULT_TABLE
    if _is_plain_file(table):
        script_data.check_table(connection, table)
        shutil.move(table, output)
    elif row := _read_object(place.scratch / guest.RESULT_OBJECT, limits) or script_data.printed_object(ending.output):
        script_data.write_row(connection, row, output)
    else:
        raise StepError("sandbox.no_result")


def _read_object(path: Path, limits: ScriptLimits) -> dict[str, Any] | None:
    if not _is_plain_file(path):
        return None
    if path.stat().st_size > limits.output_kb << 10:
        raise limits.out_of_output()
    with suppress(ValueError, RecursionError):
        value = json.loads(path.read_bytes())
        return value if isinstance(value, dict) else None
    return None


def _is_plain_file(path: Path) -> bool:
    """A link would have this program read, on the script's behalf, a file that the script cannot."""
    return not path.is_symlink() and path.is_file() and os.access(path, os.R_OK)
