"""Mends comparisons and calls that mix text, numbers and dates in ways that DuckDB refuses."""

import re
from collections.abc import Iterator

from sqlglot import exp

from sumwise.query.rewrite.change import Change, changed, filled, shown
from sumwise.query.rewrite.scopes import stored_column
from sumwise.schema import Schema

_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_COMPARISONS = (exp.EQ, exp.NEQ, exp.In, *_ORDERINGS)
_PARTIAL_DATES = {"%Y": re.compile(r"(\d{4})年?"), "%Y-%m": re.compile(r"(\d{4})[-/年](\d\d?)月?")}
_GIVE_TEXT = (exp.TimeToStr, exp.Substring, exp.Left, exp.Right)
_TAKE_TEXT = (exp.Like, exp.ILike, exp.Substring, exp.Left, exp.Right, exp.Length, exp.Lower, exp.Upper, exp.Trim)
_TAKE_NUMBERS = (exp.Sum, exp.Avg, exp.Round, exp.Abs, exp.Mul, exp.Div)
_TAKE_DATES = (exp.Year, exp.Quarter, exp.Month, exp.Day, exp.TimeToStr, exp.Extract, exp.TimestampTrunc)


def _comparisons(tree: exp.Query) -> Iterator[tuple[exp.Expr, list[exp.Literal]]]:
    """Each comparison of something with literals alone."""
    for comparison in list(tree.find_all(*_COMPARISONS)):
        others = [node for node in comparison.iter_expressions() if node is not comparison.this]
        literals = [node for node in others if isinstance(node, exp.Literal)]
        if literals and len(literals) == len(others):
            yield comparison, literals


def mend_date_comparisons(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    """A date held against a bare year or month is compared by its year or month."""
    for comparison, literals in _comparisons(tree):
        for pattern, form in _PARTIAL_DATES.items():
            parts = [found.groups() for literal in literals if (found := form.fullmatch(literal.name))]
            if len(parts) == len(literals) and (c := stored_column(comparison.this, schema)) and c.kind == "date":
                comparison.set("this", filled(f"STRFTIME($1, '{pattern}')", comparison.this))
                for literal, numbers in zip(literals, parts, strict=True):
                    literal.replace(exp.Literal.string("-".join(number.zfill(2) for number in numbers)))
                yield changed("partial_date", name=c.name)


def mend_number_comparisons(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    for comparison, literals in _comparisons(tree):
        subject, ordering = comparison.this, isinstance(comparison, _ORDERINGS)
        if any(literal.is_string for literal in literals):
            continue
        column = stored_column(subject, schema)
        if column and column.kind == "text":
            if ordering or not all(value.strip().isdecimal() for value in column.values):
                comparison.set("this", filled("TRY_CAST($1 AS DOUBLE)", subject))
                yield changed("as_number", name=column.name, guess=not _all_numbers(column.values))
        elif ordering and isinstance(subject, _GIVE_TEXT):
            comparison.set("this", filled("CAST($1 AS DOUBLE)", subject))
            yield changed("as_number", name=shown(subject))


def mend_arguments(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    for node in list(tree.find_all(exp.Column)):
        call = node.parent
        if not isinstance(call, (*_TAKE_TEXT, *_TAKE_NUMBERS, *_TAKE_DATES)):
            continue
        if not (column := stored_column(node, schema)):
            continue
        if isinstance(call, _TAKE_TEXT) and node.arg_key == "this" and column.kind in ("date", "number"):
            node.replace(filled("CAST($1 AS TEXT)", node))
            yield changed("as_text", name=column.name)
        elif isinstance(call, _TAKE_NUMBERS) and column.kind == "text" and any(map(_is_number, column.values)):
            node.replace(filled("TRY_CAST($1 AS DOUBLE)", node))
            yield changed("as_number", name=column.name, guess=not _all_numbers(column.values))
        elif isinstance(call, _TAKE_DATES) and column.sql_type == "VARCHAR" and _has_dates(column.values):
            node.replace(filled("TRY_CAST($1 AS TIMESTAMP)", node))
            yield changed("as_date", name=column.name, guess=True)
        elif isinstance(call, exp.Year) and column.kind == "number" and 1000 <= (column.maximum or 0) <= 9999:
            call.replace(node)
            yield changed("is_year", name=column.name)
    for call in list(tree.find_all(exp.TimeToStr)):
        if isinstance(call.parent, exp.Sub | exp.Add | exp.Mul | exp.Div):
            call.replace(filled("CAST($1 AS BIGINT)", call))
            yield changed("as_number", name=shown(call))


def _is_number(value: str) -> bool:
    return re.fullmatch(r"\s*[+-]?\d+(\.\d*)?\s*", value) is not None


def _all_numbers(values: tuple[str, ...]) -> bool:
    return bool(values) and all(map(_is_number, values))


def _has_dates(values: tuple[str, ...]) -> bool:
    return any(re.match(r"\d{4}[-/]\d\d?[-/]\d", value) for value in values)
