"""The entry point: read one file into tables of a DuckDB connection."""

import codecs
import tempfile
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import duckdb

from sumwise.errors import InputError, LimitError, NotFoundError, StepError
from sumwise.messages import Message, text
from sumwise.plan import Run
from sumwise.reading.delimited import find_separator, text_grid
from sumwise.reading.formats import WORKBOOKS, container_of, text_format
from sumwise.reading.grid import PADDING
from sumwise.reading.names import identifier
from sumwise.reading.options import ReadOptions
from sumwise.reading.queries import execute
from sumwise.reading.settings import MEGABYTE, ReadingSettings
from sumwise.reading.staging import Stage, Staged, chosen_sheets, stage_sheets
from sumwise.reading.text import beginning_of, decode, encoding_of
from sumwise.reading.tidy import find_records
from sumwise.reading.typed_files import stage_typed
from sumwise.reading.views import derived_views
from sumwise.schema import NumberStyle, Reading
from sumwise.settings import Settings

LONG_TEXT_BYTES = MEGABYTE // 2  # from here on DuckDB does the work
_LONG_JSON_BYTES = 64 * MEGABYTE
_BYTES_A_CELL = 25  # for refusing an over-long text before it is split


@dataclass(frozen=True)
class ReadTable:
    name: str
    reading: Reading
    styles: dict[str, NumberStyle] = field(default_factory=dict)
    derived_from: tuple[str, ...] = ()


def read_file(
    path: Path,
    connection: duckdb.DuckDBPyConnection,
    options: ReadOptions,
    settings: Settings,
    run: Run,
    taken: set[str],
) -> list[ReadTable]:
    """Create the file's tables and the views derived from them, under names that are not `taken`.

    The connection must not be in a transaction. After an error it holds nothing new.
    """
    run.stop_if_cancelled()
    limits = settings.group(ReadingSettings)
    try:
        kind, size = container_of(path, limits)
    except FileNotFoundError:
        raise NotFoundError("reading.not_found", path=str(path)) from None
    except OSError as error:
        raise InputError("reading.cannot_open", path=str(path), reason=error.strerror or str(error)) from error
    with tempfile.TemporaryDirectory(prefix="sumwise-reading-") as folder:
        stage = Stage(path, Path(folder), options, limits, {name.casefold() for name in taken})
        if size > 32 * MEGABYTE:
            connection.execute("SET enable_progress_bar_print = false; SET enable_progress_bar = true")
        try:
            kind, tables = _stage(kind, size, stage, connection, run)
            if not tables:
                raise InputError("reading.no_table", file=path.name)
            _check_asked_columns(tables, options)
            return _create(tables, kind, stage, connection, run)
        except duckdb.Error as error:
            if _is_damage(kind, error):
                raise InputError("reading.damaged", file=path.name) from error
            raise


def _is_damage(kind: str, error: duckdb.Error) -> bool:
    """Whether DuckDB stumbled over the file itself, as opposed to the disk or the memory."""
    text = str(error)
    if kind == "parquet" and (type(error) is duckdb.Error or "Parquet" in text or "TProtocol" in text):
        return True
    return (kind == "parquet" or "JSON" in text) and isinstance(error, duckdb.InvalidInputException)


def _stage(
    kind: str, size: int, stage: Stage, connection: duckdb.DuckDBPyConnection, run: Run
) -> tuple[str, list[Staged]]:
    if kind in WORKBOOKS:
        return kind, _stage_workbook(kind, size, stage, run)
    if kind == "parquet":
        return kind, [stage_typed(kind, stage, connection, run)]
    name = stage.path.name
    beginning, asked = beginning_of(stage.path), stage.options.encoding
    encoding = codecs.lookup(asked).name if asked else encoding_of(beginning, name)
    start = beginning.decode(encoding, "ignore").removeprefix("\ufeff")  # only to tell the format by
    if not start.strip(PADDING + ",;"):
        raise InputError("reading.empty", file=name)
    kind = "csv" if stage.options.separator else text_format(start, name)
    if kind == "csv":
        separator = find_separator(start, stage.options.separator)
        kind, tables = (
            "tsv" if separator == "\t" else "csv",
            _stage_delimited(encoding, separator, stage, connection, run),
        )
    elif kind == "json" and size > _LONG_JSON_BYTES and encoding == "utf-8":
        tables = [stage_typed(kind, stage, connection, run)]
    else:
        tables = _stage_document(kind, _whole_text(encoding, stage), stage)
    for table in tables:
        table.reading = replace(table.reading, encoding=encoding)
    return kind, tables


def _whole_text(encoding: str, stage: Stage) -> str:
    if stage.path.stat().st_size > stage.limits.max_sheet_cells * _BYTES_A_CELL:
        raise LimitError("reading.too_many_cells", limit=stage.limits.max_sheet_cells)
    return decode(stage.path.read_bytes(), encoding, stage.path.name)


def _stage_delimited(
    encoding: str, separator: str, stage: Stage, connection: duckdb.DuckDBPyConnection, run: Run
) -> list[Staged]:
    if stage.path.stat().st_size > LONG_TEXT_BYTES:
        from sumwise.reading.bulk import read_long_text

        if table := read_long_text(encoding, separator, stage, connection, run):
            return [table]
        run.progress(text("reading.checking", run.language, file=stage.path.name), 0, None)
    grid = text_grid(_whole_text(encoding, stage), separator, stage.path.name, stage.limits)
    run.stop_if_cancelled()
    tables = find_records(grid, stage.options)
    run.stop_if_cancelled()
    for records in tables:
        records.reading = replace(records.reading, separator=separator)
    return stage.add(tables)


def _stage_document(kind: str, content: str, stage: Stage) -> list[Staged]:
    if kind == "json":
        from sumwise.reading.json_files import stage_json

        return stage_json(content, stage)
    from sumwise.reading.markup import html_grids, xml_grids

    grids = (html_grids if kind == "html" else xml_grids)(content, stage.path.name, stage.limits)
    return stage_sheets((grids[index] for index in chosen_sheets([grid.sheet for grid in grids], stage)), stage)


def _stage_workbook(kind: str, size: int, stage: Stage, run: Run) -> list[Staged]:
    from sumwise.sandbox.worker import Limits, run_in_worker

    limits, name = stage.limits, stage.path.name
    seconds = limits.workbook_seconds + limits.workbook_seconds_per_mb * size / MEGABYTE
    arguments = {
        "path": str(stage.path.absolute()),
        "kind": kind,
        "folder": str(stage.folder),
        "options": stage.options.to_dict(),
        "limits": asdict(limits),
        "taken": sorted(stage.taken),
    }
    try:
        found = run_in_worker(
            "sumwise.reading.workbooks:stage_workbook",
            arguments,
            Limits(seconds=seconds, memory_mb=limits.workbook_memory_mb),
            run,
        )
    except LimitError as error:
        if error.message.key.startswith("reading."):
            raise
        raise LimitError("reading.workbook_limit", file=name, reason=error.message) from error
    except StepError as error:
        raise InputError("reading.damaged", file=name) from error
    tables = [Staged.from_dict(values) for values in found]
    stage.taken.update(table.name.casefold() for table in tables)
    return tables


def _check_asked_columns(tables: list[Staged], options: ReadOptions) -> None:
    """A type for a column that the file lacks may be meant for another file, so it is a warning."""
    known = {key.casefold() for t in tables for name in t.types for key in (name, f"{t.name}.{name}")}
    if unknown := [name for name in options.column_types if name.casefold() not in known]:
        warning = Message("reading.no_such_column", {"names": unknown, "columns": list(tables[0].types)[:20]})
        tables[0].reading = replace(tables[0].reading, warnings=(*tables[0].reading.warnings, warning))


def _create(
    tables: list[Staged], kind: str, stage: Stage, connection: duckdb.DuckDBPyConnection, run: Run
) -> list[ReadTable]:
    views = derived_views(tables, stage.path.stem, stage.taken)
    wanted = [(table, ()) for table in tables] + [(view.table, view.derived_from) for view in views]
    created, undo = [], []
    try:
        for table, sources in wanted:
            what = f"{'VIEW' if sources else 'TABLE'} {identifier(table.name)}"
            sql = f"CREATE {what} ({', '.join(map(identifier, table.types))}) AS {table.query}"
            execute(connection, sql, run, "reading.loading", stage.path.name)
            undo.append(f"DROP {what}")
            reading = replace(table.reading, file=stage.path.name, format=kind)
            created.append(ReadTable(table.name, reading, table.styles, sources))
    except BaseException:
        with suppress(duckdb.Error):  # the first error is the one to tell
            for sql in reversed(undo):
                connection.execute(sql)
        raise
    return created
