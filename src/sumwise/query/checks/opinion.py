"""A second opinion on a query: what the question gives when it is read word by word and computed on the data."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sqlglot import exp

from sumwise.errors import LimitError, QueryError
from sumwise.plan import Table
from sumwise.query.answers import Computed, compute
from sumwise.query.checks.agreement import agrees, counterparts
from sumwise.query.parsing.parser import Reading
from sumwise.query.understanding import Understanding


@dataclass(frozen=True)
class Agreement:
    """A reading that gives the same result as the query."""

    reading: Reading
    table: Table  # the result with the reading's columns
    places: list[int | None]  # for each of the query's columns, the reading's that has the same cells
    tied: bool
    is_whole: bool = True  # otherwise `table` is blank but for `places`


def second_opinion(tree: exp.Query, table: Table, asked: Understanding) -> tuple[Agreement | None, Computed | None]:
    """The first reading that agrees with the query's result, or else the result that contradicts it."""
    contrary = None
    for reading, computed in _results_of_readings(asked):
        if _says_the_same(tree, table, computed, asked):
            return Agreement(reading, computed.table, counterparts(table, computed), computed.tied), None
        if reading is asked.best and reading.is_certain and _contradicts(computed, table):
            contrary = computed
    return None, contrary


def _results_of_readings(asked: Understanding) -> Iterator[tuple[Reading, Computed]]:
    quiet = replace(asked.run, on_event=None)
    for reading in (asked.best, *asked.readings.rivals):
        try:
            if reading.intent:
                yield reading, compute(reading.intent, asked.catalog, asked.dataset, quiet)
        except (QueryError, LimitError):
            continue


def _contradicts(computed: Computed, table: Table) -> bool:
    """A list of as many rows that merely shows other columns does not: the rules judge its columns."""
    intent, ours = computed.intent, computed.table
    is_list = not intent.measures and not intent.order and not table.truncated and len(ours.rows) > 1
    shares_none = not {name.casefold() for name in table.columns} & {name.casefold() for name in ours.columns}
    return not (is_list and shares_none and len(table.rows) == len(ours.rows))


def _says_the_same(tree: exp.Query, table: Table, computed: Computed, asked: Understanding) -> bool:
    if not agrees(table, computed):
        return False
    if not table.truncated:
        return True
    # Results that were cut cannot be compared row by row, but their whole lengths can.
    try:
        queries = [
            exp.select("COUNT(*)").from_(each.subquery("whole")) for each in (tree, asked.dataset.guard(computed.sql))
        ]
        theirs, ours = (asked.dataset.query(query, asked.run).rows for query in queries)
    except (QueryError, LimitError):
        return False
    return theirs == ours
