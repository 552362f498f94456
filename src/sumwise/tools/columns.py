"""Finds the column that a plan means: by its name, whatever its case or spacing, or as a part of a date."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sumwise.errors import InputError
from sumwise.messages import Message
from sumwise.schema import Kind
from sumwise.tools.words import CHINESE_LABELS, DATE_PARTS, DATE_WORDS

Kinds = dict[str, Kind]  # a table's columns, in order

_MOST_LISTED = 60
_HAN = re.compile(r"[\u3400-\u9fff]")
_DATE_WORD = re.compile(f"^(?:dateof|date|日期)|(?:{'|'.join(DATE_WORDS)})$")
_TRANSLATIONS = CHINESE_LABELS | {chinese: english for english, chinese in CHINESE_LABELS.items()}


@dataclass(frozen=True)
class Found:
    column: str
    date_part: str = ""  # if set, the wanted column is this part of `column`


def find_column(name: str, table: str, kinds: Mapping[str, Kind]) -> Found:
    if name in kinds:
        return Found(name)
    for spelling in (name, _TRANSLATIONS.get(name, name)):
        alike = [column for column in kinds if folded(column) == folded(spelling)]
        if len(alike) == 1:
            return Found(alike[0])
    if found := _date_part(name, [column for column, kind in kinds.items() if kind == "date"]):
        return found
    raise InputError("tools.missing_column", column=name[:200], table=table, columns=listed(kinds))


def require_kind(column: str, kind: Kind, wanted: Kind) -> None:
    if kind != wanted:
        raise InputError("tools.wrong_kind", column=column, kind=kind_name(kind), wanted=kind_name(wanted))


def kind_name(kind: str) -> Message:
    return Message(f"tools.kind_{kind}")


def folded(name: str) -> str:
    return re.sub(r"[\s_\-]+", "", unicodedata.normalize("NFKC", name).casefold())


def listed(names: Iterable[str]) -> list[str]:
    every = list(names)
    return every if len(every) <= _MOST_LISTED else [*every[:_MOST_LISTED], "…"]


def label(word: str, headers: Iterable[str]) -> str:
    """One of a tool's own words, in the language of a table's headers."""
    return CHINESE_LABELS[word] if any(_HAN.search(header) for header in headers) else word


def new_column(word: str, headers: Iterable[str]) -> str:
    """A name for a column that a tool adds, which none of `headers` has."""
    every = list(headers)
    taken = {header.casefold() for header in every}
    wanted = label(word, every)
    return next(name for n in range(1, len(taken) + 2) if (name := wanted if n == 1 else f"{wanted}_{n}") not in taken)


def _date_part(name: str, dates: list[str]) -> Found | None:
    wanted = folded(name)
    spellings = sorted(((word, part) for part, words in DATE_PARTS.items() for word in words), key=lambda s: -len(s[0]))
    for word, part in spellings:
        if not wanted.endswith(word):
            continue
        stem = wanted.removesuffix(word)
        named = [column for column in dates if stem in (folded(column), _DATE_WORD.sub("", folded(column)))]
        # With one date in the table, a bare `month` means it, and so does any month if it is just called `date`.
        if not named and len(dates) == 1 and (not stem or folded(dates[0]) in DATE_WORDS):
            named = dates
        return Found(named[0], part) if len(named) == 1 else None
    return None
