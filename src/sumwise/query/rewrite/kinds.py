"""Mends comparisons and calls that mix text, numbers and dates in ways that DuckDB refuses."""

import re
from collections.abc import Iterator

from sqlglot import exp

from sumwise.engines.syntax import filled
from sumwise.language.numbers import find_numbers
from sumwise.query.rewrite.change import Change, changed, shown
from sumwise.query.rewrite.scopes import stored_column
from sumwise.reading.words import ASKED_BOOLEANS as TRUTHS
from sumwise.schema import Column, Schema

_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_COMPARISONS = (exp.EQ, exp.NEQ, exp.In, *_ORDERINGS)
_PARTIAL_DATES = {"%Y": re.compile(r"(\d{4})年?"), "%Y-%m": re.compile(r"(\d{4})[-/年](\d\d?)月?")}
# Without quotes, as sqlglot spaces the subtractions; in Chinese; or as eight digits.
_ODD_DATE = re.compile(r"'?(\d{4})(?:(?: [-/] |年)(\d\d?)(?: [-/] |月)(\d\d?)日?|(\d\d)(\d\d))'?")
_PADDED_LAYOUT = re.compile(r"(%Y[-/])?%[mdH]([-/]%d)?")
_DUCKDB_TRUTHS = {"true", "t", "yes", "y", "1", "false", "f", "no", "n", "0"}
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


def _compared_with(kind: str, tree: exp.Query, schema: Schema) -> Iterator[tuple[Column, exp.Expr]]:
    """Each thing that a column of this kind is compared with."""
    for comparison in list(tree.find_all(*_COMPARISONS)):
        if (column := stored_column(comparison.this, schema)) and column.kind == kind:
            yield from ((column, node) for node in list(comparison.iter_expressions()) if node is not comparison.this)


def mend_bare_dates(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    for _, other in _compared_with("date", tree, schema):
        if isinstance(other, exp.Literal | exp.Sub | exp.Div) and (found := _ODD_DATE.fullmatch(other.sql("duckdb"))):
            day = "-".join(part.zfill(2) for part in found.groups() if part)
            other.replace(exp.Literal.string(day))
            yield changed("column", written=re.sub("[ ']", "", found[0]), real=day)


def pad_date_parts(tree: exp.Query, _: Schema) -> Iterator[Change]:
    """STRFTIME writes March as 03, which '3' never equals."""
    for comparison, literals in _comparisons(tree):
        call = comparison.this
        if isinstance(call, exp.TimeToStr) and any(_PADDED_LAYOUT.fullmatch(n.name) for n in call.iter_expressions()):
            for literal in literals:
                written = literal.name
                if literal.is_string and (padded := re.sub(r"(?<!\d)([1-9])(?!\d)", r"0\1", written)) != written:
                    literal.replace(exp.Literal.string(padded))
                    yield changed("column", written=written, real=padded)


def mend_truth_values(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    """A column of yes and no may hold booleans or words, and the query may expect the other."""
    for column, other in _compared_with("boolean", tree, schema):
        if other.is_string and (word := other.name.lower()) in TRUTHS and word not in _DUCKDB_TRUTHS:
            other.replace(exp.Boolean(this=TRUTHS[word]))
            yield changed("value", written=other.name, real=str(TRUTHS[word]).lower(), column=column.name)
    for column, other in _compared_with("text", tree, schema):
        if not isinstance(other, exp.Boolean | exp.Literal) or (word := str(other.this).lower()) not in TRUTHS:
            continue
        cells = {value.lower(): value for value in column.values}
        runs_as_written = word in cells or (isinstance(other, exp.Boolean) and cells.keys() <= _DUCKDB_TRUTHS)
        meant = [value for cell, value in cells.items() if TRUTHS.get(cell) is TRUTHS[word]]
        if column.values_complete and cells.keys() <= TRUTHS.keys() and len(meant) == 1 and not runs_as_written:
            other.replace(exp.Literal.string(meant[0]))
            yield changed("value", written=word, real=meant[0], column=column.name)


def mend_written_numbers(tree: exp.Query, schema: Schema) -> Iterator[Change]:
    """A column of numbers held against '1,000', '$50', '5万' or '15%'."""
    for column, other in _compared_with("number", tree, schema):
        written = other.name.strip().lower()
        if not other.is_string or not re.search(r"[,%$¥€£万亿千]", written):
            continue
        found = find_numbers(written)
        if len(found) == 1 and not any(map(str.isalnum, written[: found[0].span[0]] + written[found[0].span[1] :])):
            is_in_points = found[0].percent and not column.style.percent and (column.maximum or 0) > 1
            number = f"{found[0].value * (100 if is_in_points else 1):.15g}"
            other.replace(exp.Literal.number(number))
            # A column in 万元 may or may not have been allowed for.
            yield changed("column", written=written, real=number, guess=is_in_points or bool(column.style.unit))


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
