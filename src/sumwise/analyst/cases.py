"""Reads the cases that `sumwise eval` scores: one JSON object on each line."""

import json
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from sumwise.errors import InputError, LimitError, NotFoundError
from sumwise.messages import Message

FORMAT_VERSION = 1
MOST_MB = 20
_FILE_IN_A_FOLDER = "cases.jsonl"
_TEXT_FIELDS = ("question", "sql", "today")
_LIST_FIELDS = ("files", "before", "tags")


@dataclass(frozen=True)
class Case:
    """What is right is given by one of `rows`, `values`, `decline` and `sql`, in that order."""

    id: str
    question: str
    sources: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    today: date | None = None
    rows: list[list[Any]] | None = None
    values: list[Any] | None = None
    decline: bool = False
    sql: str = ""
    ordered: bool = False


def read_cases(path: Path) -> list[Case]:
    """The whole file is checked before any question is asked."""
    path = path / _FILE_IN_A_FOLDER if path.is_dir() else path
    cases = []
    for number, line in enumerate(_content(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            cases.append(_case(_object(line), str(number), path.parent))
        except InputError as error:
            raise InputError("evaluation.bad_case", path=str(path), line=number, fault=error.message) from None
    if not cases:
        raise InputError("evaluation.no_cases", path=str(path))
    return cases


def _content(path: Path) -> str:
    try:
        if path.stat().st_size > MOST_MB << 20:
            raise LimitError("evaluation.too_large", path=str(path), megabytes=MOST_MB)
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        kind = NotFoundError if isinstance(error, FileNotFoundError) else InputError
        raise kind("evaluation.unreadable", path=str(path), reason=error.strerror) from error
    except UnicodeError:
        raise InputError("evaluation.unreadable", path=str(path), reason=Message("evaluation.not_utf8")) from None


def _object(line: str) -> dict[str, Any]:
    try:
        given = json.loads(line)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise InputError("evaluation.not_an_object")
    version = given.get("version", FORMAT_VERSION)
    if version != FORMAT_VERSION:
        raise InputError("evaluation.other_version", found=version, known=FORMAT_VERSION)
    return {name: value for name, value in given.items() if value is not None}


def _case(given: dict[str, Any], default_id: str, folder: Path) -> Case:
    for name in _TEXT_FIELDS:
        _require(isinstance(given.get(name, ""), str), name, '"…"')
    for name in _LIST_FIELDS:
        items = given.get(name, [])
        _require(isinstance(items, list) and all(isinstance(item, str) for item in items), name, '["…"]')
    _require(bool(given.get("question", "").strip()), "question", '"…"')
    return Case(
        id=str(given.get("id", default_id)),
        question=given["question"],
        sources=tuple(_source(name, folder) for name in given.get("files", ())),
        before=tuple(given.get("before", ())),
        tags=tuple(given.get("tags", ())),
        today=_day(given.get("today")),
        sql=given.get("sql", ""),
        **_expectation(given),
    )


def _expectation(given: dict[str, Any]) -> dict[str, Any]:
    expect = given.get("expect", {})
    _require(isinstance(expect, dict), "expect", '{"rows": [["…", 1]]}')
    rows, values = expect.get("rows"), expect.get("values")
    if rows is not None:
        is_table = isinstance(rows, list) and all(isinstance(row, list) and row for row in rows)
        _require(is_table and len({len(row) for row in rows}) <= 1, "expect.rows", '[["…", 1], ["…", 2]]')
    if values is not None:
        _require(isinstance(values, list) and bool(values), "expect.values", "[1]")
    flags = {name: expect.get(name, False) for name in ("decline", "ordered")}
    for name, flag in flags.items():
        _require(isinstance(flag, bool), f"expect.{name}", "true")
    if rows is None and values is None and not flags["decline"] and not given.get("sql", "").strip():
        raise InputError("evaluation.nothing_expected")
    return {"rows": rows, "values": values, **flags}


def _source(name: str, folder: Path) -> str:
    """A path is relative to the cases' file. A dataset's id or a URL is left as it is."""
    is_path = (folder / name).exists() or not (name.startswith("dataset_") or "://" in name)
    return str(folder / Path(name).expanduser()) if is_path else name


def _day(given: str | None) -> date | None:
    try:
        return date.fromisoformat(given) if given else None
    except ValueError:
        raise InputError("evaluation.bad_field", name="today", example='"2026-01-15"') from None


def _require(holds: bool, name: str, example: str) -> None:
    if not holds:
        raise InputError("evaluation.bad_field", name=name, example=example)
