"""The operator's list of the schemas, tables and columns that may be seen.

An entry is `schema`, `table`, `schema.table`, `table.column` or `schema.table.column`. Each part may hold `*` and
be in double quotes, and a leading `!` hides what the entry names. With nothing but `!` entries, the rest is seen.
"""

import csv
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from sumwise.engines.catalog import RemoteTable
from sumwise.errors import InputError, SourceError

_Place = tuple[str, ...]  # schema, table, column


class Visibility:
    def __init__(self, entries: Sequence[str]) -> None:
        written = [entry.strip() for entry in entries]
        self._entries = written
        self._shown = {entry: _readings(entry) for entry in written if not entry.startswith("!")}
        self._hidden = {entry: _readings(entry[1:]) for entry in written if entry.startswith("!")}

    def may_show(self, *start: str) -> bool:
        """Whether a schema, or a schema's table, is worth reading from the catalog."""
        return not self._shown or any(_fits(start, each) for readings in self._shown.values() for each in readings)

    def apply(self, tables: Sequence[RemoteTable], *, first_time: bool) -> list[RemoteTable]:
        """An entry that names nothing is a mistake, except that later on something once shown may be dropped."""
        places: set[_Place] = {(t.schema, t.real, column.real) for t in tables for column in t.columns}
        seen: set[_Place] = set() if self._shown else set(places)
        for entry, readings in self._shown.items():
            meanings = _meanings(readings, places)
            if len(meanings) > 1:
                raise InputError("engines.visible_ambiguous", entry=entry)
            if not meanings and first_time:
                raise InputError("engines.visible_unmatched", entry=entry)
            seen.update(*meanings)
        for entry, readings in self._hidden.items():
            meanings = _meanings(readings, places)
            if not meanings and first_time:
                raise InputError("engines.visible_unmatched", entry=entry)
            if not meanings:  # whoever asked a question reads this, and must not learn the name
                raise SourceError("engines.hidden_gone", number=self._entries.index(entry) + 1)
            seen.difference_update(*meanings)
        return [kept for table in tables if (kept := _kept(table, seen)).columns]


def _readings(entry: str) -> list[_Place]:
    """A short entry may start at the schema or at the table."""
    parts = [
        part.casefold().replace("[", "[[]")
        for part in next(csv.reader([" ".join(entry.splitlines())], delimiter="."), [])
    ]
    if not 1 <= len(parts) <= 3 or not all(parts):
        raise InputError("engines.visible_malformed", entry=entry)
    starts = [parts] if len(parts) == 3 else [parts, ["*", *parts]]
    return [(*start, "*", "*")[:3] for start in starts]


def _fits(place: _Place, reading: _Place) -> bool:
    return all(fnmatchcase(name.casefold(), pattern) for name, pattern in zip(place, reading, strict=False))


def _meanings(readings: list[_Place], places: set[_Place]) -> set[frozenset[_Place]]:
    return {frozenset(place for place in places if _fits(place, reading)) for reading in readings} - {frozenset()}


def _kept(table: RemoteTable, seen: set[_Place]) -> RemoteTable:
    columns = (
        column if column.parent in seen else replace(column, parent=())
        for column in table.columns
        if (table.schema, table.real, column.real) in seen
    )
    return replace(table, columns=tuple(columns))
