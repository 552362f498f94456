"""Records the tables that a recipe reads, and finds them again in other files."""

import re
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path, PureWindowsPath

from sqlglot import exp

from sumwise.analysis.recipe_doubts import Counterpart, Counterparts, doubts_about
from sumwise.datasets.dataset import Dataset
from sumwise.datasets.store import Store
from sumwise.engines.guard import parse_sql
from sumwise.engines.sources import stored_tables
from sumwise.errors import InputError
from sumwise.messages import Message
from sumwise.plan import Run, Step
from sumwise.sandbox.cleanup import temporary_folder
from sumwise.sandbox.settings import WorkerSettings
from sumwise.schema import Kind, TableSchema
from sumwise.settings import Settings
from sumwise.tools.columns import folded, kind_name, listed
from sumwise.tools.loading import Loader
from sumwise.tools.outcomes import FileToLoad, Remarks
from sumwise.tools.registry import Registry

_LOADS = ("load_csv", "load_excel")


@dataclass
class SavedTable:
    name: str  # as the steps call it: a dataset's table, or a load step's output
    columns: dict[str, Kind]
    needed: list[str]  # those that a step names
    origin: str = ""  # the table's name when it was read
    unique: list[str] = field(default_factory=list)  # the columns in which no value repeated


@dataclass
class Fitted:
    step: Step
    notes: list[Message] = field(default_factory=list)
    doubts: list[Message] = field(default_factory=list)


@dataclass
class _Match:
    saved: SavedTable
    table: TableSchema
    columns: dict[str, str]  # each saved column's name in `table`

    @property
    def is_same(self) -> bool:
        now = [column.name for column in self.table.columns]
        return self.table.name == self.saved.name and now == list(self.saved.columns)

    def counterparts(self) -> Counterparts:
        return {
            (self.saved.name, old): Counterpart(self.table.name, column, old in self.saved.unique)
            for old, new in self.columns.items()
            if (column := self.table.column(new))
        }

    def select(self, with_row_order: bool = False) -> exp.Select:
        """The table as it was: its old columns, under their old names and in their old order."""
        shown = [exp.column(new, quoted=True).as_(old, quoted=True) for old, new in self.columns.items()]
        return exp.select(*shown, *["rowid"] * with_row_order).from_(exp.table_(self.table.name, quoted=True))


def tables_read(
    steps: list[Step], dataset: Dataset | None, settings: Settings, run: Run, folder: Path | None
) -> list[SavedTable]:
    made = {step.name.casefold() for step in steps}
    found: dict[str, TableSchema] = {}
    for step in steps:
        if step.tool in _LOADS:
            wanted = FileToLoad(step.args["path"], step.args.get("sheet_name"))
            with (
                temporary_folder(settings.group(WorkerSettings).work_folder) as scratch,
                closing(Store(settings)) as store,
            ):
                output = Path(scratch, "table.parquet")
                found[step.name] = Loader(dataset, folder, store).load(wanted, output, Remarks(), run)
        for name in tables_named(step):
            if name.casefold() not in made and dataset and (table := dataset.schema.table(name)):
                found[table.name] = table
    return [
        SavedTable(
            name,
            {column.name: column.kind for column in table.columns},
            _needed(table, name, steps),
            table.name,
            [column.name for column in table.columns if column.unique],
        )
        for name, table in found.items()
    ]


def fit_to_data(
    steps: list[Step], saved: list[SavedTable], dataset: Dataset | None, settings: Settings, folder: Path | None
) -> list[Fitted]:
    """The steps, reading the given data. Raises InputError, with all that it could not match."""
    loads = {step.name: step for step in steps if step.tool in _LOADS}
    matches = _matches(saved, list(dataset.schema.tables) if dataset else [])
    faults = []
    for table in saved:
        if table.name in matches:
            faults += _faults(matches[table.name])
        elif table.name not in loads or not _is_there(loads[table.name], dataset, folder, settings):
            faults.append(Message("analysis.table_missing", {"table": table.origin, "columns": listed(table.needed)}))
    if dataset and saved and not matches and not faults:
        faults.append(Message("analysis.sources_unused", {"tables": [table.origin for table in saved]}))
    if faults:
        raise InputError("analysis.recipe_misfit", faults=faults)
    return [_fitted(step, matches, saved) for step in steps]


def tables_named(step: Step) -> list[str]:
    return [table.name for table in stored_tables(parse_sql(step.code))] if step.kind == "sql" else step.inputs


def _needed(table: TableSchema, name: str, steps: list[Step]) -> list[str]:
    named: set[str] = set()
    written = ""
    for step in steps:
        if step.kind != "sql":
            written += f"\n{step.code}"
        elif name.casefold() in {each.casefold() for each in tables_named(step)}:
            tree = parse_sql(step.code)
            others = {t.alias_or_name.casefold() for t in stored_tables(tree) if t.name.casefold() != name.casefold()}
            named |= {c.name.casefold() for c in tree.find_all(exp.Column) if c.table.casefold() not in others}
    return [
        column.name
        for column in table.columns
        if column.name.casefold() in named or re.search(rf"(?<!\w){re.escape(column.name)}(?![^\W_]|=[^=])", written)
    ]


def _matches(saved: list[SavedTable], tables: list[TableSchema]) -> dict[str, _Match]:
    """Each saved table's likeliest partner: by the columns that they share, then by name."""
    offers = [_Match(old, new, _columns(old, new)) for old in saved for new in tables]

    def fit(match: _Match) -> tuple[bool, bool, float, bool, int]:
        old, new = match.saved, match.table
        shared = len(match.columns) / max(1, len(old.columns))
        same_name = folded(old.origin) == folded(new.name)
        return set(old.needed) <= set(match.columns), same_name, shared, bool(new.derived_from), new.rows

    found: dict[str, _Match] = {}
    for match in sorted(offers, key=fit, reverse=True):
        complete, same_name, shared, _, _ = fit(match)
        is_taken = any(m.table is match.table and m.saved.origin != match.saved.origin for m in found.values())
        is_likely = same_name or shared > 0.5 or (complete and match.saved.needed) or len(saved) == 1
        if match.saved.name not in found and not is_taken and is_likely:
            found[match.saved.name] = match
            rivals = [m.table.name for m in offers if m.saved is match.saved and fit(m)[:4] == fit(match)[:4]]
            if complete and len(rivals) > 1:
                raise InputError("analysis.table_ambiguous", table=match.saved.origin, tables=rivals)
    return found


def _columns(old: SavedTable, new: TableSchema) -> dict[str, str]:
    names = [column.name for column in new.columns]
    alike = {name: [each for each in names if folded(each) == folded(name)] for name in old.columns}
    return {name: name if name in each else each[0] for name, each in alike.items() if name in each or len(each) == 1}


def _faults(match: _Match) -> list[Message]:
    faults = []
    spare = [column.name for column in match.table.columns if column.name not in match.columns.values()]
    if not match.columns:
        wanted = listed(match.saved.needed or list(match.saved.columns))
        return [
            Message("analysis.columns_missing", {"table": match.table.name, "columns": wanted, "others": listed(spare)})
        ]
    for name in match.saved.needed:
        values = {"column": name, "table": match.table.name}
        column = match.table.column(match.columns.get(name, ""))
        if column is None:
            others = listed(get_close_matches(name, spare) or spare) or "-"
            faults.append(Message("analysis.column_missing", values | {"others": others}))
        elif column.kind != match.saved.columns[name] and column.nulls < match.table.rows:
            kinds = {"found": kind_name(column.kind), "wanted": kind_name(match.saved.columns[name])}
            faults.append(Message("analysis.column_kind", values | kinds))
    return faults


def _is_there(load: Step, dataset: Dataset | None, folder: Path | None, settings: Settings) -> bool:
    with suppress(InputError), closing(Store(settings)) as store:
        Loader(dataset, folder, store).locate(str(load.args.get("path")))
        return True
    return False


def _fitted(step: Step, matches: dict[str, _Match], saved: list[SavedTable]) -> Fitted:
    by_name = {name.casefold(): match for name, match in matches.items()}
    fitted = Fitted(step)
    if step.tool in _LOADS:
        if step.name not in matches:
            name = PureWindowsPath(str(step.args.get("path"))).name
            return Fitted(step, [Message("analysis.same_file", {"file": name})])
        used = [matches[step.name]]
        fitted.step = Step("sql", used[0].select().sql("duckdb"), step.name, step.description)
    else:
        loaded = {table.name.casefold() for table in saved if table.name != table.origin}
        read = {name.casefold() for name in tables_named(step)} - loaded
        used = [match for name, match in by_name.items() if name in read]
        changed = {match.saved.name.casefold(): match for match in used if not match.is_same}
        if changed and step.kind == "sql":
            fitted.step = _over_old_tables(step, changed)
    for match in used:
        renamed = [f"{new} → {old}" for old, new in match.columns.items() if old != new and old in match.saved.needed]
        if renamed:
            fitted.notes.append(Message("analysis.columns_matched", {"columns": renamed}))
    fitted.doubts += doubts_about(
        step, {key: now for match in matches.values() for key, now in match.counterparts().items()}
    )
    return fitted


def _over_old_tables(step: Step, changed: dict[str, _Match]) -> Step:
    tree = parse_sql(step.code)
    by_order = any(column.name == "rowid" for column in tree.find_all(exp.Column))
    for node in stored_tables(tree):
        if match := changed.get(node.name.casefold()):
            node.replace(match.select(by_order).subquery(exp.to_identifier(node.alias_or_name, quoted=True)))
    return replace(step, code=tree.sql("duckdb", pretty=True))


def with_queries_for_tables(steps: list[Step], tables: set[str], tools: Registry) -> list[Step]:
    """The steps, with a query ahead of each tool or script that reads one of the dataset's tables by name.

    Only a query can present next month's table under the old names.
    """
    result: list[Step] = []
    for step in steps:
        direct = [name for name in step.inputs if name in tables] if step.kind != "sql" else []
        names = {name: f"{step.name}_input{place}" for place, name in enumerate(direct, 1)}
        for name, stand_in in names.items():
            result.append(Step("sql", exp.select("*").from_(exp.table_(name, quoted=True)).sql("duckdb"), stand_in))
        given = tools[step.tool].tables(step.args) if step.tool in tools else {}
        args = step.args | {parameter: names.get(name, name) for parameter, name in given.items()}
        prelude = "".join(f"globals()[{name!r}] = {stand_in}\n" for name, stand_in in names.items())
        code = prelude + step.code if step.kind == "python" else step.code
        result.append(replace(step, args=args, code=code, inputs=[names.get(name, name) for name in step.inputs]))
    return result
