"""Writing snapshots: one from a file, and one from several parts."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from duckdb import DuckDBPyConnection

from sumwise.datasets.layout import Member, PlannedTable, header_language
from sumwise.datasets.overlap import connection_fetcher
from sumwise.datasets.parts import Part
from sumwise.datasets.profile import fit_dictionaries, profile_table
from sumwise.datasets.quality import link_warnings, quality_warnings, without_link_warnings
from sumwise.datasets.relationships import find_relationships
from sumwise.datasets.settings import DatasetSettings
from sumwise.datasets.sources import unused_name
from sumwise.datasets.sql import is_whole_type, literal, quoted
from sumwise.datasets.workbench import workbench
from sumwise.messages import Message, text
from sumwise.plan import Run
from sumwise.reading.files import read_file
from sumwise.reading.options import ReadOptions
from sumwise.schema import Column, NumberStyle, Reading, Schema, TableSchema
from sumwise.settings import Settings

_WORTH_CLONING_BYTES = 8 << 20
_LISTED_FILES = 5


def write_part(database: Path, file: Path, options: ReadOptions, settings: Settings, run: Run) -> Schema:
    memory_mb = settings.group(DatasetSettings).import_memory_mb
    with workbench(database, file.stat().st_size, memory_mb, run) as connection:
        tables = []
        for read in read_file(file, connection, options, settings, run, set()):
            is_table = not read.derived_from
            table = profile_table(connection, read.name, read.styles, run)
            table = replace(table, reading=read.reading, derived_from=read.derived_from, keeps_file_order=is_table)
            tables.append(replace(table, warnings=quality_warnings(table)))
        return _related(connection, tables, run)


def write_assembly(database: Path, planned: Sequence[PlannedTable], settings: Settings, run: Run) -> Schema:
    """Copy the parts' tables into one database. Only a table that joins several is profiled again."""
    parts = {member.part.label: member.part for table in planned for member in table.members}
    sizes = {label: part.snapshot.database.stat().st_size for label, part in parts.items()}
    largest = parts[max(sizes, key=sizes.__getitem__)]
    cloned = _clone(largest, planned, database) if sizes[largest.label] > _WORTH_CLONING_BYTES else set()
    memory_mb = settings.group(DatasetSettings).import_memory_mb
    with workbench(database, sum(sizes.values()), memory_mb, run) as connection:
        stacks = {table.name: _stack(table) for table in planned if table.name not in cloned}
        copies: dict[str, list[str]] = defaultdict(list)
        for table in planned:
            if stack := stacks.get(table.name):
                connection.execute(stack.create(table.name))
                for member in table.members:
                    copies[member.part.label].append(stack.insert(table.name, member))
        for done, (label, statements) in enumerate(copies.items()):
            run.stop_if_cancelled()
            if sum(sizes.values()) > _WORTH_CLONING_BYTES:
                run.progress(text("datasets.combining", run.language), done, len(copies))
            connection.execute(f"ATTACH {literal(parts[label].snapshot.database)} AS part (READ_ONLY)")
            for statement in statements:
                connection.execute(statement)
            connection.execute("DETACH part")
        return _related(connection, [_described(connection, t, stacks.get(t.name), run) for t in planned], run)


def _clone(part: Part, planned: Sequence[PlannedTable], database: Path) -> set[str]:
    """Start from a copy of a part's file, which is many times faster than copying its rows, if it is used as it is."""
    alone = {t.name for t in planned if len(t.members) == 1 and t.members[0].part is part}
    if not all(part.placed.get(table.name) == table.name and table.name in alone for table in part.tables):
        return set()
    shutil.copyfile(part.snapshot.database, database)
    return alone


@dataclass(frozen=True)
class _Stack:
    """The columns of a table that holds its members' rows, one member under another."""

    types: dict[str, str]
    styles: dict[str, NumberStyle]
    origin: str  # the column that names each row's file, if there are several
    doubts: tuple[Message, ...]

    def create(self, name: str) -> str:
        types = self.types | ({self.origin: "VARCHAR"} if self.origin else {})
        return f"CREATE TABLE {quoted(name)} ({', '.join(f'{quoted(c)} {kind}' for c, kind in types.items())})"

    def insert(self, name: str, member: Member) -> str:
        columns = [member.table.column(column) for column in self.types]
        cells = [quoted(c.name) if c and c.nulls < member.table.rows else "NULL" for c in columns]
        cells += [literal(member.part.label)] if self.origin else []
        return f"INSERT INTO {quoted(name)} SELECT {', '.join(cells)} FROM part.main.{quoted(member.table.name)}"


def _stack(table: PlannedTable) -> _Stack:
    versions: dict[str, list[tuple[Member, Column]]] = defaultdict(list)
    for member in table.members:
        for column in member.table.columns:
            versions[column.name.casefold()].append((member, column))
    types, styles, doubts = {}, {}, []
    for found in versions.values():
        name = found[0][1].name
        # A column that is empty in one file has no type there that means anything.
        filled = [(member, column) for member, column in found if column.nulls < member.table.rows] or found[:1]
        columns = [column for _, column in filled]
        types[name], styles[name] = _common_type(columns), columns[0].style
        if len({column.kind for column in columns}) > 1:
            usual = Counter(column.kind for column in columns).most_common(1)[0][0]
            odd = [member.part.label for member, column in filled if column.kind != usual]
            doubts.append(Message("datasets.kinds_differ", {"column": name, "files": odd[:_LISTED_FILES]}))
        if len(currencies := sorted({column.style.currency for column in columns} - {""})) > 1:
            doubts.append(Message("datasets.currencies_differ", {"column": name, "currencies": currencies}))
            styles[name] = NumberStyle()
        if len(found) < len(table.members):
            lacking = [member.part.label for member in table.members if not member.table.column(name)]
            doubts.append(Message("datasets.column_lacking", {"column": name, "files": lacking[:_LISTED_FILES]}))
    first_with: dict[str, str] = {}
    for part in (member.part for member in table.members if member.table.rows):
        if (twin := first_with.setdefault(part.fingerprint, part.label)) != part.label:
            doubts.append(Message("datasets.same_content", {"file": part.label, "other": twin}))
    origin = text("datasets.origin_column", header_language(table.members[0].table))
    return _Stack(types, styles, unused_name(origin, list(types)) if len(table.members) > 1 else "", tuple(doubts))


def _common_type(columns: list[Column]) -> str:
    types, kinds = {column.sql_type for column in columns}, {column.kind for column in columns}
    if len(types) == 1:
        return columns[0].sql_type
    if kinds == {"number"}:
        if all(map(is_whole_type, types)):
            return "HUGEINT" if any("HUGEINT" in name or name == "UBIGINT" for name in types) else "BIGINT"
        return "DOUBLE"
    return "TIMESTAMP" if kinds == {"date"} else "VARCHAR"


def _described(connection: DuckDBPyConnection, planned: PlannedTable, stack: _Stack | None, run: Run) -> TableSchema:
    if stack is None or not stack.origin:
        member = planned.members[0]
        table = without_link_warnings(member.table)
        reading = replace(table.reading, file=member.part.label)
        return replace(table, name=planned.name, derived_from=planned.derived_from, reading=reading)
    table = profile_table(connection, planned.name, stack.styles, run, origin=stack.origin)
    table = replace(
        table,
        reading=_joint_reading(planned.members, stack.doubts),
        derived_from=planned.derived_from,
        keeps_file_order=True,
    )
    return replace(table, warnings=quality_warnings(table, origin=stack.origin))


def _joint_reading(members: Sequence[Member], doubts: tuple[Message, ...]) -> Reading:
    readings = [member.table.reading for member in members]

    def shared(name: str) -> str:
        return ", ".join(dict.fromkeys(filter(None, (getattr(reading, name) for reading in readings))))

    def by_file(name: str) -> tuple[Message, ...]:
        return tuple(
            Message("datasets.in_file", {"file": member.part.label, "text": message})
            for member in members
            for message in getattr(member.table.reading, name)
        )

    return Reading(
        file=", ".join(dict.fromkeys(member.part.label for member in members)),
        format=shared("format"),
        sheet=shared("sheet"),
        header_rows=readings[0].header_rows if len({reading.header_rows for reading in readings}) == 1 else (),
        encoding=shared("encoding"),
        separator=readings[0].separator if len({reading.separator for reading in readings}) == 1 else "",
        removed=by_file("removed"),
        warnings=doubts + by_file("warnings"),
        confidence="low" if doubts or any(reading.confidence == "low" for reading in readings) else "high",
    )


def _related(connection: DuckDBPyConnection, tables: list[TableSchema], run: Run) -> Schema:
    fetch = connection_fetcher(connection, run)
    relationships = find_relationships(tables, fetch)
    warnings = link_warnings(tables, relationships, fetch)
    tables = [replace(table, warnings=(*table.warnings, *warnings.get(table.name, ()))) for table in tables]
    return Schema(tuple(fit_dictionaries(tables)), relationships)
