"""Parses a query that may be written in another dialect's syntax."""

import re
from itertools import pairwise

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from sumwise.engines.guard import MAX_CHARACTERS, parse_sql
from sumwise.errors import QueryError
from sumwise.query.rewrite.change import Change, changed
from sumwise.query.rewrite.extract import QUOTED
from sumwise.query.rewrite.functions import MARK, is_foreign

_OTHER_DIALECTS = ("mysql", "tsql", "sqlite", "oracle")
_FOREIGN_QUOTES = re.compile(rf"{QUOTED}|`(?P<name>[^`]+)`|[‘“](?P<text>[^’”]*)[’”]|(?P<mark>[，（）])", re.DOTALL)
_CALL_PARTS = re.compile(rf"{QUOTED}|(?P<function>\b\w++)\s*\(|(?P<mark>[(),])", re.DOTALL)
_ASCII_MARKS = {"，": ",", "（": "(", "）": ")"}


def parse_leniently(sql: str) -> tuple[exp.Expression, list[Change]]:
    if len(sql) > MAX_CHARACTERS:
        return parse_sql(sql), []
    requoted = _FOREIGN_QUOTES.sub(_requoted, sql)
    text = _mark_foreign_calls(requoted)
    try:
        return parse_sql(text), [changed("syntax")] if requoted != sql else []
    except QueryError:
        for dialect in _OTHER_DIALECTS:
            if tree := _translated(text, dialect):
                return tree, [changed("syntax")]
    return parse_sql(sql), []  # so that an error's position is in the text as it was given


def _requoted(found: re.Match[str]) -> str:
    if found["name"]:
        return exp.to_identifier(found["name"], quoted=True).sql("duckdb")
    if found["text"] is not None:
        return exp.Literal.string(found["text"]).sql("duckdb")
    # DuckDB takes full-width marks as letters, so 金额（元） may be a real name.
    if found["mark"] and not _in_name(found.string, found.start()):
        return _ASCII_MARKS[found["mark"]]
    return found[0]


def _in_name(sql: str, at: int) -> bool:
    """Whether a full-width bracket belongs to a pair that opens straight after a Chinese word."""
    opening = sql.rfind("（", 0, at + 1)
    return sql[at] != "，" and opening > 0 and not sql[opening - 1].isascii() and "）" not in sql[opening:at]


def _mark_foreign_calls(sql: str) -> str:
    """Renames other dialects' calls, whose arguments sqlglot would otherwise refuse, reorder or drop."""
    open_calls: list[tuple[str, int, int]] = []  # name, position, arguments so far
    starts = []
    for part in _CALL_PARTS.finditer(sql):
        if part["function"] or part["mark"] == "(":
            open_calls.append((part["function"] or "", part.start(), 1))
        elif part["mark"] and open_calls:
            name, start, count = open_calls.pop()
            if part["mark"] == ",":
                open_calls.append((name, start, count + 1))
            elif is_foreign(name.lower(), count if sql[start : part.start()].partition("(")[2].strip() else 0):
                starts.append(start)
    cuts = [0, *sorted(starts), len(sql)]
    return MARK.join(sql[start:end] for start, end in pairwise(cuts))


def _translated(sql: str, dialect: str) -> exp.Expression | None:
    # These dialects' double quotes mean a name or a string, and which of them is settled later.
    if dialect == "mysql":
        sql = re.sub(QUOTED, lambda found: f"`{found[0][1:-1]}`" if found[0][0] == '"' else found[0], sql)
    try:
        trees = [tree for tree in sqlglot.parse(sql, dialect=dialect) if tree]
        if len(trees) != 1 or not isinstance(trees[0], exp.Query):
            return None
        for ordered in trees[0].find_all(exp.Ordered):
            ordered.set("nulls_first", False)  # whoever asks for the lowest does not mean an empty cell
        return parse_sql(trees[0].sql("duckdb"))
    except (SqlglotError, QueryError, RecursionError, ValueError, IndexError, AttributeError, TypeError):
        return None
