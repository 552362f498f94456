"""Cleaning that a request asks for ahead of its questions: dropping duplicates and filling blanks."""

from dataclasses import replace
from typing import Any

from sqlglot import exp

from sumwise.analysis.context import Work
from sumwise.analysis.subjects import read_subject
from sumwise.analysis.words import has, pattern, purposes, without
from sumwise.engines.guard import parse_sql
from sumwise.engines.sources import stored_tables
from sumwise.errors import InputError
from sumwise.language.numbers import find_numbers
from sumwise.plan import Step


def clean(wishes: list[str], table: str, source: str, work: Work) -> str:
    """The name of `table`'s rows, which are now in `source`, once they are cleaned."""
    for wish in wishes:
        filling = pattern(purposes.FILLS_BLANKS).search(wish)
        named = (
            wish[: filling.start()] + (filling["what"] or filling["what3"] or "") + wish[filling.end() :]
            if filling
            else wish
        )
        subject = read_subject(without(named, purposes.DEDUPLICATES), work.context)
        refs = [item.ref for item in subject.items if item.kind == "column"]
        if subject.unexplained or any(ref.table != table for ref in refs):
            raise InputError("analysis.cannot_clean", wish=wish)
        columns = [ref.column for ref in refs]
        if filling:
            value = _value(filling["value"] or filling["value2"] or filling["value3"], wish)
            source = work.tool("pandas_fillna", df_name=source, value=dict.fromkeys(columns, value) or value)
        else:
            source = work.tool("pandas_drop_duplicates", df_name=source, subset=columns or None)
    return source


def over_cleaned_rows(step: Step, wishes: list[str], table: str, work: Work) -> Step:
    """The query, reading the cleaned rows in place of `table`."""
    if not wishes:
        return step
    return reading_instead(step, {table: clean(wishes, table, table, work)})


def reading_instead(query: Step, others: dict[str, str]) -> Step:
    """The query with other tables under the names of those that it read."""
    tree, by_name = parse_sql(query.code), {name.casefold(): other for name, other in others.items()}
    for node in stored_tables(tree):
        if other := by_name.get(node.name.casefold()):
            node.set("alias", node.args.get("alias") or exp.TableAlias(this=node.this.copy()))
            node.set("this", exp.to_identifier(other))
    return replace(query, code=tree.sql("duckdb", pretty=True))


def _value(written: str, wish: str) -> Any:
    written = written.strip(" \"'“”‘’「」")
    if has(purposes.COMPUTED_FILLER, written):
        raise InputError("analysis.cannot_clean", wish=wish)
    if has(purposes.ZERO, written):
        return 0
    whole = [number for number in find_numbers(written.lower()) if number.span == (0, len(written))]
    return whole[0].value if whole else written
