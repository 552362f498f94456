"""The glossary's text file: where it is, and how its TOML becomes a `Glossary`."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sumwise.errors import InputError, LimitError
from sumwise.messages import Language, Message, text
from sumwise.schema import Glossary, Metric, Relationship

FILE_NAME = "glossary.toml"
VERSION = 1
MAX_CHARACTERS = 500_000

_TOP_LEVEL = ("version", "fiscal_year_start", "default_filters")
_SECTIONS = ("tables", "columns", "terms", "metrics", "relationships")
_METRIC_FIELDS = ("sql", "synonyms", "description")
_FULL_WIDTH_SYNTAX = re.compile("[“”‘’，＝【】［］\u3000]")
_LONG_STRING = re.compile(r"(\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?''')")
_BARE_KEY = re.compile(r"""(?m)^([ \t]*)([^\s"'#=\[\]{},][^\n"'#=\[\]{},]*)(?==)""")
_BARE_HEADER = re.compile(r"""(?m)^([ \t]*\[metrics\.)([^\n"'\[\]]+)(?=\])""")


def glossary_beside(paths: Sequence[Path]) -> Path | None:
    """`sales.glossary.toml` beside `sales.csv` or, failing that, the `glossary.toml` of a file's folder."""
    candidates = [path.with_name(f"{path.stem}.{FILE_NAME}") for path in paths]
    candidates += dict.fromkeys(path.parent / FILE_NAME for path in paths)
    return next((path for path in candidates if path.is_file()), None)


def template(language: Language) -> str:
    return text("datasets.glossary_template", language)


def read_glossary_file(path: Path) -> str | None:
    try:
        if path.stat().st_size > 4 * MAX_CHARACTERS:
            raise LimitError("datasets.glossary_too_long", most=MAX_CHARACTERS)
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return None
    except UnicodeDecodeError:
        raise InputError("datasets.glossary_encoding", path=str(path)) from None
    except OSError as error:
        raise InputError("datasets.cannot_open", path=str(path), reason=error.strerror or str(error)) from error


class _Fault(Exception):
    def __init__(self, key: str, **values: Any) -> None:
        self.message = Message(f"datasets.glossary_{key}", values)


def parse_glossary(content: str, path: str = FILE_NAME) -> Glossary:
    """Checks the form only. A relationship's ends are split at their last dot; `fit_glossary` finds the real ones."""
    if len(content) > MAX_CHARACTERS:
        raise LimitError("datasets.glossary_too_long", most=MAX_CHARACTERS)
    try:
        return _glossary(_document(content.removeprefix("\ufeff")))
    except _Fault as fault:
        raise InputError("datasets.bad_glossary", path=path, fault=fault.message) from None


def _document(content: str) -> dict[str, Any]:
    try:
        content.encode()
        return tomllib.loads(_with_quoted_keys(content))
    except (ValueError, RecursionError) as error:
        lines = content.split("\n")
        reason, _, place = str(error).partition(" (at ")
        number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(content.rstrip().split("\n"))
        line = lines[number - 1].strip().encode(errors="replace").decode()[:200]
        if mark := _FULL_WIDTH_SYNTAX.search(re.sub(r'"[^"]*"|#.*', "", lines[number - 1])):
            raise _Fault("full_width", number=number, line=line, mark=mark[0]) from None
        raise _Fault("syntax", number=number, line=line, reason=reason) from None


def _with_quoted_keys(content: str) -> str:
    """TOML wants quotes around 销售额 and `Invoice No`, which nobody expects."""

    def quote(found: re.Match[str]) -> str:
        return found[1] + json.dumps(found[2].strip(), ensure_ascii=False)

    pieces = _LONG_STRING.split(content)
    pieces[::2] = [_BARE_HEADER.sub(quote, _BARE_KEY.sub(quote, piece)) for piece in pieces[::2]]
    return "".join(pieces)


def _glossary(document: dict[str, Any]) -> Glossary:
    _lift_strays(document)
    version = document.get("version", VERSION)
    if type(version) is not int or version > VERSION:
        raise _Fault("version", found=str(version), known=VERSION)
    _only(document, (*_TOP_LEVEL, *_SECTIONS))
    month = document.get("fiscal_year_start", 1)
    if type(month) is not int or not 1 <= month <= 12:
        raise _Fault("month", value=str(month))
    return Glossary(
        columns={name: _texts(value, name) for name, value in _flat(_section(document, "columns"))},
        tables={name: _texts(value, name) for name, value in _section(document, "tables").items()},
        terms={_text(name, "terms"): _text(value, name) for name, value in _section(document, "terms").items()},
        metrics=tuple(_metric(name, value) for name, value in _section(document, "metrics").items()),
        default_filters=_texts(document.get("default_filters", []), "default_filters"),
        relationships=tuple(_relationship(*entry) for entry in _flat(_section(document, "relationships"))),
        fiscal_year_start=month,
    )


def _lift_strays(document: dict[str, Any]) -> None:
    """A line added at the end of the file falls into the last section, though it is meant for the whole."""
    sections = [value for value in document.values() if isinstance(value, dict)]
    for section in sections + [inner for outer in sections for inner in outer.values() if isinstance(inner, dict)]:
        for name in ("fiscal_year_start", "default_filters"):
            if name in section:
                if name in document:
                    raise _Fault("twice", name=name)
                document[name] = section.pop(name)


def _only(entries: dict[str, Any], known: tuple[str, ...]) -> None:
    for name in entries:
        if name not in known:
            raise _Fault("unknown_key", name=name, known=known)


def _section(document: dict[str, Any], name: str) -> dict[str, Any]:
    section = document.get(name, {})
    if not isinstance(section, dict):
        raise _Fault("not_a_section", name=name)
    return section


def _flat(section: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """`"orders"."amount"` is a nested table to TOML, and one name here."""
    for name, value in section.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", item) for inner, item in value.items())
        else:
            yield name, value


def _text(value: Any, name: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise _Fault("not_text", name=name)
    return value.strip()


def _texts(value: Any, name: str) -> tuple[str, ...]:
    return tuple(_text(item, name) for item in (value if isinstance(value, list) else [value]))


def _metric(name: str, value: Any) -> Metric:
    fields = value if isinstance(value, dict) else {"sql": value}
    _only(fields, _METRIC_FIELDS)
    return Metric(
        _text(name, "metrics"),
        _text(fields.get("sql"), f"{name}.sql"),
        _texts(fields.get("synonyms", []), f"{name}.synonyms"),
        _text(fields["description"], f"{name}.description") if fields.get("description") else "",
    )


def _relationship(child: str, parent: Any) -> Relationship:
    (table, _, column), (other, _, key) = child.rpartition("."), _text(parent, child).rpartition(".")
    if not (table and column and other and key):
        raise _Fault("relationship_form", name=child)
    return Relationship(table, column, other, key, origin="glossary")
