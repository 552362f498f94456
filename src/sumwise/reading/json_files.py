"""JSON and JSON Lines: each list of records is a table, and nested objects become columns."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sumwise.errors import InputError, LimitError
from sumwise.reading.grid import PADDING, Cell, Grid, check_size, squared
from sumwise.reading.names import column_names
from sumwise.reading.staging import Stage, Staged
from sumwise.reading.tidy import Records, find_records

_DEEPEST = 4  # objects below this stay JSON text
_SPACE = re.compile(r"\s*")


def stage_json(text: str, stage: Stage) -> list[Staged]:
    documents = _documents(text, stage.path.name)
    found = dict(_tables_in(documents[0] if len(documents) == 1 else documents, (), stage))
    if not found and isinstance(documents[0], dict) and not any(value == [] for value in documents[0].values()):
        found = {(): _from_objects(documents, stage)}
    return [
        staged
        for keys, tables in found.items()
        for staged in stage.add([t for t in tables if t.names], keys[-1] if len(found) > 1 else "")
    ]


def _documents(text: str, file: str) -> list[Any]:
    decoder = json.JSONDecoder(strict=False, parse_constant=lambda _: None, parse_int=_integer)
    documents, position = [], 0
    try:
        while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            document, position = decoder.raw_decode(text, position)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise InputError("reading.bad_json", file=file, line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise LimitError("reading.nested_too_deeply", file=file) from None
    return documents


def _integer(digits: str) -> int | str:
    return int(digits) if len(digits) <= 15 else digits


def _tables_in(value: Any, keys: tuple[str, ...], stage: Stage) -> Iterator[tuple[tuple[str, ...], list[Records]]]:
    if isinstance(value, list) and value:
        items = [item for item in value if item is not None]
        if all(isinstance(item, list) for item in items):
            yield (
                keys,
                find_records(Grid(squared([list(map(_cell, row)) for row in items], stage.limits)), stage.options),
            )
        elif not keys or all(isinstance(item, dict) for item in items):
            yield keys, _from_objects([item if isinstance(item, dict) else {"value": item} for item in items], stage)
    elif isinstance(value, dict) and value and len(keys) < _DEEPEST:
        if (objects := _as_objects(value)) is not None:
            yield keys, _from_objects(objects, stage)
        else:
            for key, item in value.items():
                yield from _tables_in(item, (*keys, key), stage)


def _as_objects(value: dict[str, Any]) -> list[dict[str, Any]] | None:
    """The records of an object that holds a table by columns, by keys, or as "columns" and "data"."""
    names, rows = value.get("columns"), value.get("data", value.get("rows"))
    if (
        isinstance(names, list)
        and isinstance(rows, list)
        and all(isinstance(row, list) and len(row) == len(names) for row in rows)
    ):
        return [dict(zip(column_names([str(_cell(name)) for name in names]), row, strict=True)) for row in rows]
    parts = list(value.values())
    if len(parts) < 2 or not all(isinstance(part, type(parts[0])) and isinstance(part, list | dict) for part in parts):
        return None
    if any(
        isinstance(item, list | dict) for part in parts for item in (part.values() if isinstance(part, dict) else part)
    ):
        return None
    if isinstance(parts[0], list):
        same_length = len(set(map(len, parts))) == 1
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)] if same_length else None
    if any(part.keys() != parts[0].keys() for part in parts):
        return None
    if all(key.isdecimal() for key in parts[0]):
        return [{name: part[key] for name, part in value.items()} for key in parts[0]]
    return [{"key": key, **part} for key, part in value.items()]


def _from_objects(objects: list[dict[str, Any]], stage: Stage) -> list[Records]:
    columns: dict[tuple[str, ...], list[Cell]] = {}
    for index, item in enumerate(objects):
        for keys, cell in _flattened(item, ()):
            if keys not in columns:
                check_size(len(objects), len(columns) + 1, stage.limits)
                columns[keys] = [""] * len(objects)
            columns[keys][index] = cell
    # A null in place of an object is no column of its own.
    parents = {keys[:depth] for keys in columns for depth in range(1, len(keys))}
    kept = {keys: cells for keys, cells in columns.items() if keys not in parents or cells.count("") < len(cells)}
    return [Records(column_names(["_".join(keys).strip() for keys in kept]), list(kept.values()))]


def _flattened(item: dict[str, Any], keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Cell]]:
    for key, value in item.items():
        if isinstance(value, dict) and len(keys) < _DEEPEST:
            yield from _flattened(value, (*keys, str(_cell(key))))
        else:
            yield (*keys, str(_cell(key))), _cell(value)


def _cell(value: Any) -> Cell:
    if isinstance(value, str):
        return value.strip(PADDING).replace("\0", "").encode(errors="replace").decode()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False)
