"""Which table of which file goes into which table of the dataset."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sumwise.datasets.parts import Part
from sumwise.datasets.sources import unused_name
from sumwise.datasets.words import CHINESE_PERIOD_UNITS, MONTH_NAMES
from sumwise.errors import InputError, NotFoundError
from sumwise.messages import Language, text
from sumwise.schema import TableSchema

_UNITS = "|".join(CHINESE_PERIOD_UNITS)
_SERIAL = re.compile(
    rf"第?(?:\d+(?:{_UNITS})?|[一二三四五六七八九十〇零]+(?:{_UNITS}))"
    rf"|(?<![a-z])(?:(?:[qhw]|fy)\d+|(?:{'|'.join(MONTH_NAMES)})(?![a-z]))",
    re.IGNORECASE,
)
# With fewer columns, unrelated tables (id, name) share a shape too often.
_TELLING_SHAPE = 3


@dataclass(frozen=True)
class Member:
    part: Part
    table: TableSchema


@dataclass(frozen=True)
class PlannedTable:
    name: str
    members: tuple[Member, ...]
    derived_from: tuple[str, ...] = ()

    @property
    def shape(self) -> frozenset[str]:
        return shape_of(self.members[-1].table)


def shape_of(table: TableSchema) -> frozenset[str]:
    return frozenset(column.name.casefold() for column in table.columns)


def _nearly_same(shape: frozenset[str], other: frozenset[str]) -> bool:
    """A month whose export gained or renamed a column still belongs to its series, or totals would leave it out."""
    return 3 * len(shape & other) >= 2 * max(len(shape), len(other))


def header_language(table: TableSchema) -> Language:
    """The language for a name that is added to this table's own."""
    chinese = sum(bool(re.search(r"[\u3400-\u9fff]", column.name)) for column in table.columns)
    return "zh" if chinese * 2 >= len(table.columns) else "en"


def series_name(name: str) -> str:
    """A name without the numbers and months that tell the files of a series apart."""
    rest = re.sub(r"[(（]\s*[)）]", "", _SERIAL.sub("", name))
    return re.sub(r"([\s_.-])[\s_.-]+", r"\1", rest).strip(" _.-")


def series_of(label: str) -> str:
    return series_name(Path(label).stem).casefold()


def plan(parts: Sequence[Part]) -> list[PlannedTable]:
    """The dataset's tables: those that were placed, then one more for each set of same-shaped ones."""
    tables = placed_tables(parts)
    return tables + _combined(tables)


def placed_tables(parts: Sequence[Part]) -> list[PlannedTable]:
    members: dict[str, list[Member]] = defaultdict(list)
    for part in parts:
        for table in part.tables:
            if table.name in part.placed:
                members[part.placed[table.name]].append(Member(part, table))
    tables = []
    for name, group in members.items():
        bases = [(member.part, base) for member in group for base in member.table.derived_from]
        names = tuple(dict.fromkeys(part.placed.get(base, "") for part, base in bases))
        # A view whose tables have since been replaced or added to would show old rows.
        if "" not in names and sum(len(members[base]) for base in names) == len(bases):
            tables.append(PlannedTable(name, tuple(group), names))
    return tables


def _combined(tables: list[PlannedTable]) -> list[PlannedTable]:
    groups: dict[frozenset[str], list[PlannedTable]] = defaultdict(list)
    for table in tables:
        if not table.derived_from:
            groups[table.shape].append(table)
    combined: list[PlannedTable] = []
    for shape, group in groups.items():
        members = tuple(member for table in group for member in table.members)
        if len(group) < 2 or len({member.part.label for member in members}) < 2:
            continue
        stems = {series_name(table.name).casefold() for table in group}
        if len(stems) > 1 and len(shape) < _TELLING_SHAPE:
            continue
        stem = series_name(group[0].name) if len(stems) == 1 else ""
        taken = [table.name for table in (*tables, *combined)]
        if not stem or unused_name(stem, taken) != stem:
            key = "datasets.combined_name" if stem else "datasets.all_files_name"
            stem = text(key, header_language(members[0].table), name=stem)
        combined.append(PlannedTable(unused_name(stem, taken), members, tuple(table.name for table in group)))
    return combined


def _names(parts: Sequence[Part]) -> list[str]:
    return [name for part in parts for name in part.placed.values()]


def place_rest(part: Part, parts: Sequence[Part], wanted: str = "") -> None:
    """Give each table of `part` that has no place yet a table of its own. `parts` includes it."""
    for table in part.tables:
        if table.name not in part.placed:
            name = wanted if wanted and not table.derived_from else table.name
            part.placed[table.name] = unused_name(name, _names(parts))


def place_folder(files: Sequence[Part], folder: Path, parts: Sequence[Part]) -> None:
    """Place a folder's files: same-shaped tables from files of one series share a table."""
    groups: dict[tuple[object, ...], list[Member]] = defaultdict(list)
    usual: dict[str, list[frozenset[str]]] = defaultdict(list)
    for part in files:
        shapes = [shape_of(table) for table in part.tables]
        for position, table in enumerate(part.tables):
            has_twin = shapes.count(shapes[position]) > 1
            twin = (table.reading.sheet, shapes[:position].count(shapes[position]) * (not table.reading.sheet))
            shape = shapes[position]
            if len(part.tables) == 1:
                known = usual[series_of(part.label)]
                shape = next((other for other in known if _nearly_same(shape, other)), shape)
                known.append(shape)
            key = (series_of(part.label), shape, bool(table.derived_from), twin if has_twin else None)
            groups[key].append(Member(part, table))
    for group in groups.values():
        first = group[0].table
        name = first.name
        if len(group) > 1:
            same_name = len({member.table.name for member in group}) == 1
            if len(group[0].part.plain_tables) == 1 and not first.derived_from:
                name = series_name(Path(group[0].part.label).stem) or folder.resolve().name or name
            elif not same_name:
                name = series_name(name) or name
        name = unused_name(name, _names(parts))
        for member in group:
            member.part.placed[member.table.name] = name


def side_by_side(parts: Sequence[Part], others: Sequence[Part]) -> list[Part]:
    """The parts of two datasets together. Where names meet, those of `others` give way."""
    joined, renamed = list(parts), dict[str, str]()
    for part in others:
        for name in part.placed.values():
            renamed.setdefault(name, unused_name(name, [*_names(parts), *renamed.values()]))
        part.label = unused_name(part.label, [other.label for other in joined], "{} ({})")
        part.placed = {own: renamed[name] for own, name in part.placed.items()}
        joined.append(part)
    return joined


def find_table(parts: Sequence[Part], name: str) -> PlannedTable:
    tables = [table for table in placed_tables(parts) if not table.derived_from]
    for table in tables:
        if table.name.casefold() == name.casefold():
            return table
    raise NotFoundError("datasets.no_such_table", name=name, tables=[table.name for table in tables])


def place_addition(part: Part, parts: Sequence[Part], target: str | None, replace: bool) -> None:
    """Place a file that joins `parts`: its tables go under, or in place of, those with the same columns."""
    existing = placed_tables(parts)
    matches = _matches(part, existing, by_name=replace) if target is None else _aimed(part, parts, target, replace)
    if replace and not matches:
        names = [table.name for table in existing if not table.derived_from]
        raise InputError("datasets.nothing_to_replace", file=part.label, tables=names)
    part.placed = matches
    for view in part.tables:
        bases = {matches.get(base) for base in view.derived_from}
        for table in existing:
            if bases and bases == set(table.derived_from) and table.shape == shape_of(view):
                part.placed[view.name] = table.name
    if replace:
        for other in parts:
            other.placed = {own: name for own, name in other.placed.items() if name not in part.placed.values()}
    if target is None:
        place_rest(part, [*parts, part])


def _matches(part: Part, existing: list[PlannedTable], *, by_name: bool) -> dict[str, str]:
    matches: dict[str, str] = {}
    for table in part.plain_tables:
        free = [other for other in existing if not other.derived_from and other.name not in matches.values()]
        alike = [other for other in free if other.shape == shape_of(table)]
        namesakes = [other for other in (free if by_name else alike) if _is_namesake(other, table)]
        if len(namesakes) == 1:
            matches[table.name] = namesakes[0].name
        elif len(alike) == 1 and [shape_of(own) for own in part.plain_tables].count(shape_of(table)) == 1:
            in_series = series_of(alike[0].members[-1].part.label) == series_of(part.label)
            if by_name or in_series or len(table.columns) >= _TELLING_SHAPE:
                matches[table.name] = alike[0].name
        elif not by_name and not alike and len(part.tables) == 1:
            for other in free:
                in_series = series_of(other.members[-1].part.label) == series_of(part.label)
                if in_series and _nearly_same(other.shape, shape_of(table)):
                    matches[table.name] = other.name
    return matches


def _is_namesake(planned: PlannedTable, table: TableSchema) -> bool:
    return table.name.casefold() in {planned.name.casefold(), planned.members[-1].table.name.casefold()}


def _aimed(part: Part, parts: Sequence[Part], target: str, replace: bool) -> dict[str, str]:
    planned = find_table(parts, target)
    tables = part.plain_tables
    fitting = [table for table in tables if shape_of(table) == planned.shape] or tables
    fitting = [table for table in fitting if _is_namesake(planned, table)] or fitting
    if len(fitting) != 1:
        raise InputError("datasets.which_sheet", file=part.label, tables=[table.name for table in fitting])
    table, known = fitting[0], planned.members[-1].table
    if not replace and shape_of(table) != planned.shape:
        raise InputError(
            "datasets.columns_differ",
            file=part.label,
            table=planned.name,
            missing=[column.name for column in known.columns if not table.column(column.name)] or "-",
            extra=[column.name for column in table.columns if not known.column(column.name)] or "-",
        )
    return {table.name: planned.name}


def carry_places(old: Part, new: Part, parts: Sequence[Part]) -> None:
    """Place a file that was read again, or corrected, so that its tables keep their names. `parts` includes `new`."""
    new.placed = {table.name: old.placed[table.name] for table in new.tables if table.name in old.placed}
    gone = [table for table in old.plain_tables if table.name in old.placed and table.name not in new.placed]
    known = {table.name for table in old.tables}
    fresh = [table for table in new.plain_tables if table.name not in known]
    if len(gone) == len(fresh) == 1:
        new.placed[fresh[0].name] = old.placed[gone[0].name]
    left_out = known - old.placed.keys()
    place_rest(new, parts)
    if new.placed.keys() - left_out:
        new.placed = {own: name for own, name in new.placed.items() if own not in left_out}
