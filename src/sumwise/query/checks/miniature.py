"""Small made-up tables in the image of a dataset's own, on which two queries can be compared without reading it.

Their cells come from the profile and from the constants in the queries, with the neighbours of each constant, so that
a bound which is off by one picks other rows. Keys refer to each other as the relationships say.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from random import Random

from sqlglot import exp

from sumwise.datasets.dataset import Dataset
from sumwise.engines.sources import stored_tables, uses_row_id, uses_stars
from sumwise.errors import LimitError, QueryError
from sumwise.plan import Run, Table
from sumwise.query.compiling.scope import literal, name
from sumwise.schema import Column, TableSchema

# About what each engine scans in a twentieth of a second. Spark takes longer than that to plan any query.
QUICK_ROWS = {"duckdb": 1_000_000, "postgres": 100_000, "sqlite": 100_000, "spark": 0}

_ROWS, _PARENT_ROWS = 800, 80
_ORDINARY_VALUES = 12
_MOST_RESULT_ROWS = 5000
_BETWEEN_CELLS, _NULL = "\x1f", "\x1e"


def is_slow_to_read(query: exp.Query, dataset: Dataset) -> bool:
    return sum(table.rows for table in _tables_of([query], dataset)) > QUICK_ROWS[dataset.engine.dialect]


class Miniature:
    """The same for the same queries, whenever it is made."""

    def __init__(self, queries: Sequence[exp.Query], dataset: Dataset) -> None:
        self._dataset, self._chance = dataset, Random(0)
        self._constants = _constants_by_column(queries)
        self._tables = {table.name: table for table in _tables_of(queries, dataset)}
        self._parents = {
            (each.table, each.column): (each.parent, each.parent_column)
            for each in dataset.schema.relationships
            if {each.table, each.parent} <= set(self._tables)
        }
        self._cells: dict[tuple[str, str], list[str]] = {}
        named = {each.name.casefold() for query in queries for each in query.find_all(exp.Identifier)}
        self._shows = (lambda _: True) if any(map(uses_stars, queries)) else named.__contains__

    def result(self, query: exp.Query, run: Run) -> Table | None:
        """None if the query fails here, as one may that casts made-up text."""
        if uses_row_id(query):
            return None
        query = query.copy()
        for reference in stored_tables(query):
            table = self._dataset.schema.table(reference.name)
            assert table
            alias = reference.args.get("alias") or exp.TableAlias(this=reference.this)
            kept = {key: reference.args.get(key) for key in ("joins", "pivots", "sample")}
            reference.replace(exp.Subquery(this=exp.var(self._select(table)), alias=alias, **kept))
        with suppress(QueryError, LimitError):
            found = self._dataset.engine.run_here(query, limit=_MOST_RESULT_ROWS, run=run)
            return None if found.truncated else found
        return None

    def _select(self, table: TableSchema) -> str:
        lists = []
        for column in [each for each in table.columns if self._shows(each.name.casefold())] or table.columns[:1]:
            # One long text is parsed many times faster than a list of constants.
            cells = literal(_BETWEEN_CELLS.join(self._column(table, column)).replace("\0", ""))
            cell = f"NULLIF(UNNEST(STRING_SPLIT({cells}, '{_BETWEEN_CELLS}')), '{_NULL}')"
            lists.append(f"TRY_CAST({cell} AS {column.sql_type}) AS {name(column.name)}")
        return "SELECT " + ", ".join(lists)

    def _column(self, table: TableSchema, column: Column) -> list[str]:
        place = (table.name, column.name)
        if place not in self._cells:
            is_parent = any(parent == table.name != child for (child, _), (parent, _) in self._parents.items())
            count = _PARENT_ROWS if is_parent else _ROWS
            # Stored first, since keys may refer to each other in a circle.
            self._cells[place] = self._own_cells(column, count)
            if place in self._parents:
                self._cells[place] = self._keys(self._parents[place], column, count)
            if column.nulls:
                self._cells[place] = [_NULL if self._chance.random() < 0.1 else cell for cell in self._cells[place]]
        return self._cells[place]

    def _keys(self, parent: tuple[str, str], column: Column, count: int) -> list[str]:
        table = self._tables[parent[0]]
        keys = self._column(table, next(each for each in table.columns if each.name == parent[1]))
        if column.unique:
            return keys[: min(count, len(keys) - 1)]
        # A few parents have many children, many have one or two, and some have none.
        return self._chance.choices(keys[:-4], [1 / (place + 1) ** 1.2 for place in range(len(keys) - 4)], k=count)

    def _own_cells(self, column: Column, count: int) -> list[str]:
        constants = self._constants[column.name.casefold()]
        near = list(dict.fromkeys(value for constant in constants for value in self._near(constant, column)))
        if column.unique:
            return list(dict.fromkeys([*near, *self._ordinary(column, count * 4)]))[:count]
        ordinary = self._ordinary(column, min(max(column.distinct, 2), _ORDINARY_VALUES * (1 if near else 4)))
        # Half of the cells are near a constant, so that some rows pass all of a query's conditions at once.
        weights = [len(ordinary)] * len(near) + [len(near) or 1] * len(ordinary)
        return self._chance.choices([*near, *ordinary], weights, k=count)

    def _near(self, constant: str, column: Column) -> Iterator[str]:
        if column.kind == "text":
            plain = constant.replace("%", "")
            yield from (plain, constant.replace("%", "x"))
            yield from (f"{plain}x", f"x{plain}", plain.swapcase()) if "%" in constant else ()
        elif column.kind == "number":
            with suppress(ValueError):
                steps = (-1, 0, 1) if "INT" in column.sql_type else (-1, -0.5, 0, 0.5, 1)
                yield from (f"{float(constant) + step:.15g}" for step in steps)
        elif column.kind == "date" and (day := _day(constant)):
            with suppress(OverflowError):
                yield from (self._moment(day + timedelta(days), column) for days in (-366, -31, -1, 0, 1, 14, 45, 200))

    def _ordinary(self, column: Column, count: int) -> list[str]:
        if column.kind == "boolean":
            return ["true", "false"]
        if column.kind == "date":
            first, last = (_day(str(end)) or date(2000, 1, 1) for end in (column.minimum, column.maximum))
            days = range(max((last - first).days, 0) + 1)
            return [self._moment(first + timedelta(self._chance.choice(days)), column) for _ in range(count)]
        known = [*column.values[:count]] or [str(value) for value, _ in column.frequent]
        if column.kind == "text":
            return [*known, *(f"other {number}" for number in range(count))][:count]
        low, high = (end if isinstance(end, int | float) else 0 for end in (column.minimum, column.maximum))
        drawn = (self._chance.uniform(low, max(high, low + count)) for _ in range(count))
        return [*known, *(f"{value:.{0 if 'INT' in column.sql_type else 2}f}" for value in drawn)][:count]

    def _moment(self, day: date, column: Column) -> str:
        return str(day) if column.sql_type == "DATE" else f"{day} {self._chance.choice((0, 0, 9, 15, 23)):02}:00:00"


def _tables_of(queries: Sequence[exp.Query], dataset: Dataset) -> list[TableSchema]:
    found = (dataset.schema.table(reference.name) for query in queries for reference in stored_tables(query))
    return list({table.name: table for table in found if table}.values())


def _constants_by_column(queries: Sequence[exp.Query]) -> dict[str, list[str]]:
    constants: dict[str, list[str]] = defaultdict(list)
    for test in (test for query in queries for test in query.find_all(exp.Predicate)):
        if not test.find(exp.Select, exp.AggFunc):
            found = ["-" * isinstance(each.parent, exp.Neg) + each.name for each in test.find_all(exp.Literal)]
            for column in test.find_all(exp.Column):
                constants[column.name.casefold()] += found
    return constants


def _day(written: str) -> date | None:
    """The first day of a year, a month or a day."""
    try:
        return date.fromisoformat(written[:10] + "0000-01-01"[len(written) :]) if len(written) >= 4 else None
    except ValueError:
        return None
