"""Turns a query in DuckDB's dialect into the statement for another engine, or says what that engine lacks."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256
from typing import Any

from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.qualify import qualify

from sumwise.engines.catalog import ROW_ID, RemoteColumn, RemoteTable
from sumwise.engines.dialects.annotate import annotate
from sumwise.engines.dialects.dialect import Dialect
from sumwise.engines.dialects.families import MODIFIERS, MOMENTS, family_of, widest
from sumwise.engines.dialects.idioms import simplify_idioms
from sumwise.engines.dialects.structure import flatten_clauses
from sumwise.engines.dialects.writer import Writer
from sumwise.engines.sources import folded, stored_tables, uses_row_id
from sumwise.errors import LimitError, QueryError

_LONGEST_NAME_BYTES = 63  # PostgreSQL cuts longer names short, which 22 Chinese characters are

# All the syntax that may reach a server. Whatever else DuckDB's dialect has is refused, not passed on.
_SHARED_SYNTAX = (
    *(exp.Select, exp.Union, exp.Intersect, exp.Except, exp.With, exp.CTE, exp.Subquery, exp.Values, exp.Tuple),
    *(exp.From, exp.Join, exp.Table, exp.TableAlias, exp.Where, exp.Group, exp.Having, exp.Distinct, exp.WindowSpec),
    *(exp.Rollup, exp.Cube, exp.GroupingSets, exp.Order, exp.Ordered, exp.Limit, exp.Offset, exp.Alias, exp.Paren),
    *(exp.Column, exp.Identifier, exp.Literal, exp.RawString, exp.Boolean, exp.Null, exp.Var, exp.Interval),
    *(exp.DataType, exp.DataTypeParam, exp.Case, exp.If, exp.And, exp.Or, exp.Not, exp.Exists, exp.Lateral),
    *(exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between, exp.In, exp.Is, exp.NullSafeEQ, exp.NullSafeNEQ),
    *(exp.Add, exp.Sub, exp.Mul, exp.Neg),
)
_DUCKDB_OPTIONS = ("by_name", "sample", "pivots", "method", "limit_options", "laterals", "when", "key_expressions")
_DUCKDB: dict[str, Any] = {"dialect": "duckdb", "quote_identifiers": False}
_TRUTHS = dict.fromkeys(("true", "t", "yes", "y", "1"), "TRUE") | dict.fromkeys(("false", "f", "no", "n", "0"), "FALSE")
_ORDERING = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between, exp.Ordered)


def translate(query: exp.Query, tables: Sequence[RemoteTable], dialect: Dialect, now: datetime) -> str:
    try:
        return _Translation(tables, dialect, now).statement(query.copy())
    except RecursionError:
        raise LimitError("engines.too_deep") from None
    except SqlglotError as error:
        reason = str(error).partition("\n")[0].partition(" Line: ")[0]
        raise QueryError("engines.untranslatable", engine=dialect.title, reason=reason) from error


class _Translation:
    def __init__(self, tables: Sequence[RemoteTable], dialect: Dialect, now: datetime) -> None:
        self._tables = {folded(table.name): table for table in tables}
        self._dialect = dialect
        self._writer = Writer(dialect, now)
        self._columns: dict[int, dict[str, RemoteColumn]] = {}

    def statement(self, query: exp.Query) -> str:
        for reference in stored_tables(query):
            reference.set("db", None)
        for column in query.find_all(exp.Column):
            column.set("db", None)
        _name_projections(query)
        types: dict[str, Any] = {
            name: {folded(column.name): "unknown" for column in table.columns} for name, table in self._tables.items()
        }
        if uses_row_id(query):
            # Stars are expanded first, since they do not stand for it.
            query = qualify(
                query, schema=types, validate_qualify_columns=False, allow_partial_qualification=True, **_DUCKDB
            )
            types = {name: {**columns, ROW_ID.name: "unknown"} for name, columns in types.items()}
        query = qualify(query, schema=types, **_DUCKDB)
        self._refuse_duckdb_options(query)
        query = flatten_clauses(query, self._dialect)
        for rewrite in self._dialect.rewrites:
            rewrite(query)
        references = self._annotate(query)
        if simplify_idioms(query):
            references = self._annotate(query)
        self._confine(query, references)
        for identifier in query.find_all(exp.Identifier):
            identifier.set("this", _short(identifier.name))
        for node in reversed(list(query.bfs())):
            self._translate(node)
        if query.find(exp.Interval):
            raise self._dialect.lacks("INTERVAL")
        return self._writer.sql(query)

    def _annotate(self, query: exp.Query) -> list[exp.Table]:
        references = stored_tables(query)
        self._columns = {id(reference): self._named_columns(reference) for reference in references}
        annotate(query, lambda reference: self._columns.get(id(reference), {}))
        return references

    def _refuse_duckdb_options(self, query: exp.Query) -> None:
        if absent := query.find(*self._dialect.absent_syntax):
            raise self._dialect.lacks(absent.key.upper())
        for fetch in list(query.find_all(exp.Fetch)):
            options = fetch.args.get("limit_options") or exp.LimitOptions()
            if options.args.get("percent") or options.args.get("with_ties"):
                raise self._dialect.lacks(fetch.sql("duckdb"))
            fetch.replace(exp.Limit(expression=fetch.args.get("count") or exp.Literal.number(1)))
        for node in query.find_all(exp.Query, exp.Table, exp.Join, exp.Limit, exp.CTE):
            if isinstance(node, exp.Join) and node.method == "NATURAL":  # qualify has given it its condition
                node.set("method", None)
            for option in filter(node.args.get, _DUCKDB_OPTIONS):
                raise self._dialect.lacks(node.text(option) or option.replace("_", " ").upper())

    def _named_columns(self, reference: exp.Table) -> dict[str, RemoteColumn]:
        columns = self._tables[folded(reference.name)].columns
        renamed = reference.alias_column_names
        names = [*renamed, *(folded(column.name) for column in columns[len(renamed) :])]
        return {ROW_ID.name: ROW_ID} | dict(zip(names, columns, strict=True))

    def _confine(self, query: exp.Query, references: list[exp.Table]) -> None:
        """Each table becomes a subquery of the visible columns that are used, so nothing else of it has a name."""
        used = {(column.table, column.name) for column in query.find_all(exp.Column)}
        is_joined = len(references) > 1 or query.find(exp.Join) is not None
        for reference in references:
            cells = [
                f"{self._read(column)} AS {self._name(_short(name))}"
                for name, column in self._columns[id(reference)].items()
                if (reference.alias, name) in used
            ]
            source = self._dialect.source(self._tables[folded(reference.name)], reference.meta.get("sample"))
            select = f"SELECT {', '.join(cells) or '1 AS present'} FROM {source}"
            inner = exp.var(self._writer.use("joined_table", select) if is_joined else select)
            alias = exp.TableAlias(this=exp.to_identifier(reference.alias))
            reference.replace(exp.Subquery(this=inner, alias=alias, joins=reference.args.get("joins")))

    def _read(self, column: RemoteColumn) -> str:
        if column is ROW_ID:
            return self._writer.use("row_id")
        name = self._name(column.real)
        return self._writer.use(column.reading, name) if column.reading else name

    def _name(self, name: str) -> str:
        return self._writer.sql(exp.to_identifier(name, quoted=True))

    def _translate(self, node: exp.Expr) -> None:
        if isinstance(node.parent, MODIFIERS) and node.arg_key == "this":
            return  # it is written together with its modifiers
        if isinstance(node, exp.Predicate | exp.Ordered | exp.Coalesce | exp.Greatest | exp.Least | exp.Nullif):
            self._align_operands(node)
        if (written := self._writer.write(node)) is not None:
            self._replace(node, written)
        elif not isinstance(node, _SHARED_SYNTAX) and not (node.is_star and isinstance(node.parent, exp.Count)):
            raise self._dialect.lacks(node.sql("duckdb"))

    def _align_operands(self, node: exp.Expr) -> None:
        """As in DuckDB, a quoted value takes the type of what is beside it, and text is ordered by code point."""
        operands = list(node.iter_expressions())
        family = widest(map(family_of, operands))
        for operand in operands:
            if operand.is_string and family in (*MOMENTS, "integer", "real"):
                key = f"cast({family})" if family in MOMENTS else "text_number"
                self._replace(operand, self._writer.use(key, self._writer.moment(operand, family)))
            elif family_of(operand) == "text" and family in ("integer", "real") and operand.arg_key != "query":
                self._replace(operand, self._writer.use("text_number", self._writer.atom(operand)))
            elif family == "span" and isinstance(interval := operand.unnest(), exp.Interval):
                self._replace(operand, self._writer.seconds(interval))
            elif family == "span" and operand.is_string:
                raise self._dialect.lacks(f"timestamp - timestamp < {operand.sql('duckdb')}")
            elif operand.is_string and family == "boolean":
                if operand.name.lower() not in _TRUTHS:
                    raise self._dialect.lacks(f"CAST({operand.sql('duckdb')} AS BOOLEAN)")
                self._replace(operand, _TRUTHS[operand.name.lower()])
            elif family_of(operand) == "boolean" and family in ("integer", "real"):
                self._replace(operand, self._writer.use("boolean_number", self._writer.atom(operand)))
        if family == "text" and isinstance(node, _ORDERING):
            self._replace(node.this, self._writer.use("in_byte_order", self._writer.atom(node.this)))

    def _replace(self, node: exp.Expr, written: str) -> None:
        node.replace(exp.var(written)).meta["family"] = family_of(node)


def _name_projections(query: exp.Query) -> None:
    """sqlglot would call CAST(x AS TEXT) x, and `ORDER BY x` would then sort the text."""
    for select in list(query.find_all(exp.Select)):
        for position, projection in enumerate(select.expressions):
            is_named = projection.alias or projection.is_star or isinstance(projection.unnest(), exp.Column)
            if projection.output_name and not is_named:
                projection.replace(projection.as_(f"_unnamed{position}"))


def _short(name: str) -> str:
    return name if len(name.encode()) <= _LONGEST_NAME_BYTES else f"_{sha256(name.encode()).hexdigest()[:16]}"
