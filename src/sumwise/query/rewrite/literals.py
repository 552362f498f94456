"""Finds the real cell value behind a string that no cell holds."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from sqlglot import exp

from sumwise.query.rewrite import likeness
from sumwise.query.rewrite.change import Change, changed
from sumwise.query.rewrite.scopes import identifier, source_of, stored_column
from sumwise.schema import Column, Schema


def resolve_values(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    for literal in list(tree.find_all(exp.Literal)):
        comparison, written = literal.parent, literal.name
        if not (literal.is_string and written.strip() and isinstance(comparison, exp.EQ | exp.NEQ | exp.In)):
            continue
        subject = comparison.expression if literal is comparison.this else comparison.this
        column = stored_column(subject, schema) if subject else None
        if not column or column.kind != "text" or written in column.values:
            continue
        if not isinstance(comparison, exp.In) and (sibling := _holder(subject, column, written, schema)):
            subject.set("this", identifier(sibling))
            yield changed("other_column", value=written, written=column.name, real=sibling, guess=True)
            continue
        values, guess = _real_values(written, column)
        if not values:
            continue
        # Where not all values are known, the written one may be real as well.
        first, *more = map(exp.Literal.string, values if column.values_complete else [written, *values])
        literal.replace(first)
        if isinstance(comparison, exp.In):
            comparison.set("expressions", [*comparison.expressions, *more])
        elif more:
            among = subject.isin(first, *more)
            comparison.replace(exp.paren(among.not_()) if isinstance(comparison, exp.NEQ) else among)
        yield changed("value", written=written, real=", ".join(values), column=column.name, guess=guess)


def resolve_patterns(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    """LIKE ignores case in most other dialects."""
    for like in list(tree.find_all(exp.Like)):
        pattern = like.expression
        column = stored_column(like.this, schema) if pattern.is_string else None
        if not column or not column.values or isinstance(like.parent, exp.Escape) or "_" in pattern.name:
            continue
        if any(_is_like(value, pattern.name) for value in column.values):
            continue
        word = pattern.name.strip("%")
        if any(_is_like(value.lower(), pattern.name.lower()) for value in column.values):
            like.replace(exp.ILike(**like.args))
            yield changed("any_case", value=pattern.name)
        elif column.values_complete and len(found := likeness.same_meaning(word, column.values)) == 1:
            pattern.replace(exp.Literal.string(pattern.name.replace(word, found[0])))
            yield changed("value", written=pattern.name, real=found[0], column=column.name)


def _is_like(value: str, pattern: str) -> bool:
    return fnmatchcase(value, re.sub(r"[*?\[]", r"[\g<0>]", pattern).replace("%", "*"))


def _real_values(written: str, column: Column) -> tuple[list[str], bool]:
    """The values meant, and whether that is a guess."""
    if found := likeness.same_text(written, column.values):
        return found, False
    if not column.values_complete:
        return [], False
    if found := likeness.same_meaning(written, column.values):
        return found, len(found) > 1
    for matcher in (likeness.containing, likeness.slips):
        if found := matcher(written, column.values):
            return found if len(found) == 1 else [], True
    return [], False


def _holder(subject: exp.Column, column: Column, written: str, schema: Schema) -> str | None:
    """The one other column of the table that has this value, if it shares none with `column`."""
    source = source_of(subject, schema)
    if not (source and source.table and column.values_complete) or _real_values(written, column)[0]:
        return None
    holders = [other for other in source.table.columns if written in other.values]
    # Columns that share values, as an origin and a destination do, are not mistaken for each other.
    return holders[0].name if len(holders) == 1 and set(holders[0].values).isdisjoint(column.values) else None
