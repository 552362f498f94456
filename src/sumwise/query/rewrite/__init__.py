"""Mends SQL that a model wrote freely. Each rule acts only on what could not run, or could match no row, as written."""

from dataclasses import dataclass
from datetime import date

from sqlglot import exp

from sumwise.errors import LimitError
from sumwise.query.rewrite import columns, functions, grouping, joining, kinds, literals, quoting, tables
from sumwise.query.rewrite.change import Change, Rule
from sumwise.query.rewrite.extract import extract_sql
from sumwise.query.rewrite.syntax import parse_leniently
from sumwise.schema import Schema

__all__ = ["Change", "Rewritten", "extract_sql", "rewrite"]

RULES: tuple[Rule, ...] = (
    functions.translate_functions,
    functions.translate_quarter_codes,
    tables.resolve_tables,
    quoting.unquote_strings,
    quoting.names_in_single_quotes,
    joining.mend_join_keys,
    columns.resolve_columns,
    columns.qualify_ambiguous,
    kinds.mend_bare_dates,
    kinds.mend_date_comparisons,
    kinds.pad_date_parts,
    kinds.mend_truth_values,
    kinds.mend_written_numbers,
    kinds.mend_number_comparisons,
    kinds.mend_arguments,
    literals.resolve_values,
    literals.resolve_patterns,
    grouping.move_aggregate_filters,
    grouping.unnest_aggregates,
    grouping.complete_group_by,
)


@dataclass(frozen=True)
class Rewritten:
    tree: exp.Expression
    sql: str  # in DuckDB's dialect; the text as it was given if nothing changed
    changes: list[Change]


def rewrite(sql: str, schema: Schema, today: date | None = None) -> Rewritten:
    """Raises QueryError if the text cannot be parsed. What no rule can mend is left for the guard to name."""
    quoted, changes = quoting.quote_names(sql, schema)
    tree, translations = parse_leniently(quoted)
    changes += translations
    try:
        if isinstance(tree, exp.Query):
            for rule in RULES:
                changes += rule(tree, schema)
            if today and today != date.today():
                changes += functions.pin_today(tree, today)
        distinct = list({repr(change): change for change in changes}.values())
        return Rewritten(tree, tree.sql("duckdb") if changes else sql, distinct)
    except RecursionError:
        raise LimitError("engines.too_deep") from None
