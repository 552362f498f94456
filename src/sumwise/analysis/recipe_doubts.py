"""What new data can do to a saved step without making it fail."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sqlglot import exp

from sumwise.engines.guard import parse_sql
from sumwise.engines.sources import stored_tables
from sumwise.messages import Message
from sumwise.plan import Step
from sumwise.schema import Column


class Counterpart(NamedTuple):
    """A saved column, as it is in the new data."""

    table: str
    column: Column
    was_unique: bool


Counterparts = Mapping[tuple[str, str], Counterpart]  # by the saved names of the table and the column


def doubts_about(step: Step, counterparts: Counterparts) -> list[Message]:
    return [*_respelt_values(step, counterparts), *_repeated_keys(step, counterparts)]


def _respelt_values(step: Step, counterparts: Counterparts) -> Iterator[Message]:
    """A condition quietly misses the rows that spell its value differently."""
    for (_, old), (_, column, _) in counterparts.items():
        if column.kind != "text" or not column.values_complete:
            continue
        named = _compared_with(old, step)
        others = [each for each in column.values if each not in named]
        for value in named:
            said = {"column": column.name, "value": value}
            if value not in column.values:
                yield Message("analysis.value_missing", said)
            elif alike := [each for each in others if _plain(each) == _plain(value)]:
                yield Message("analysis.value_respelt", said | {"others": list(map(repr, alike))})


def _plain(value: str) -> str:
    return "".join(value.casefold().split())


def _repeated_keys(step: Step, counterparts: Counterparts) -> Iterator[Message]:
    """A join that gave each row one partner multiplies rows once its key repeats. The merge tool warns by itself."""
    if step.kind != "sql":
        return
    tree = parse_sql(step.code)
    tables = {table.alias_or_name.casefold(): table.name.casefold() for table in stored_tables(tree)}
    by_name = {(table.casefold(), column.casefold()): now for (table, column), now in counterparts.items()}
    for join in tree.find_all(exp.Join):
        for test in join.args["on"].find_all(exp.EQ) if join.args.get("on") else ():
            named = [side for side in (test.left, test.right) if isinstance(side, exp.Column)]
            keys = [(tables.get(side.table.casefold(), ""), side.name.casefold()) for side in named]
            sides = [by_name[key] for key in keys if key in by_name]
            if not any(side.column.unique for side in sides):
                for side in (side for side in sides if side.was_unique):
                    yield Message("analysis.key_repeats", {"table": side.table, "column": side.column.name})


def _compared_with(column: str, step: Step) -> list[str]:
    code = step.code if step.kind == "sql" else str(step.args.get("condition", ""))
    texts = r"'(?:[^']|'')*'"
    tests = re.findall(
        rf"(?<!\w){re.escape(column)}[\"`]? (?:==?|<>|!=|(?:NOT )?IN) ?[(\[]?((?:\s*{texts},?)+)", code, re.I
    )
    return [value[1:-1].replace("''", "'") for test in tests for value in re.findall(texts, test)]
