"""One question put to one dataset: its links and its readings."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import sqlglot

from sumwise.datasets.dataset import Dataset
from sumwise.errors import InputError, LimitError
from sumwise.plan import Run
from sumwise.query.catalog import Catalog
from sumwise.query.compiling.scope import literal, name
from sumwise.query.intent import Intent, Ref, Term, find
from sumwise.query.linking.linker import Linker
from sumwise.query.parsing.metrics import table_of_sql
from sumwise.query.parsing.parser import Reading, Readings, parse
from sumwise.query.state import State
from sumwise.schema import Schema

LONGEST_QUESTION = 1000
_SCANNED_QUICKLY = 100_000  # rows
_KEPT_LINKERS = 4
_linkers: list[tuple[Schema, Linker]] = []


def linker_for(schema: Schema) -> Linker:
    """A server asks many questions of one schema, and a wide one takes a while to index."""
    for known, linker in list(_linkers):
        if known is schema or known == schema:
            return linker
    linker = Linker(Catalog(schema))
    _linkers[:] = [(schema, linker), *_linkers[: _KEPT_LINKERS - 1]]
    return linker


@dataclass
class Understanding:
    question: str
    dataset: Dataset
    run: Run
    state: State | None = None  # of the question before
    amend: Callable[[Intent], Intent] | None = None
    familiar: frozenset[Ref] = frozenset()  # what the questions before it, in one request, were about

    def __post_init__(self) -> None:
        if not any(character.isalnum() for character in self.question):
            raise InputError("query.empty_question")
        if len(self.question) > LONGEST_QUESTION:
            raise LimitError("query.long_question", limit=LONGEST_QUESTION)
        self.linker = linker_for(self.dataset.schema)
        self.catalog = self.linker.catalog
        if self.state and not self.state.fits(self.catalog):
            self.state = None
        self.earlier = self.state.intent if self.state else None

    @cached_property
    def readings(self) -> Readings:
        tokens = self.linker.link(self.question, self.run.today, self._look_up)
        # After a freely written query there is no intent to change, but a fragment is still known for one.
        earlier = self.earlier or (Intent(self.catalog.main_table) if self.state and self.state.sql else None)
        found = parse(tokens, self.catalog, self.run.language == "zh", self.run.today, earlier, self.familiar)
        if found.best.follows_up and not self.earlier:
            return Readings(replace(found.best, intent=None))
        for reading in (found.best, *found.rivals):
            reading.intent = reading.intent and self._with_default_filters(reading.intent)
            reading.intent = self.amend(reading.intent) if self.amend and reading.intent else reading.intent
        return found

    @property
    def best(self) -> Reading:
        return self.readings.best

    @property
    def whole_question(self) -> str:
        return self.state.followed_by(self.question) if self.state and self.best.follows_up else self.question

    @property
    def earlier_sql(self) -> str:
        return self.state.sql if self.state and self.best.follows_up else ""

    def _look_up(self, ref: Ref, phrases: list[str]) -> list[str]:
        column = name(ref.column)

        def matching(subject: str, texts: list[str]) -> list[str]:
            listed = ", ".join(literal(text.replace("\0", "")) for text in texts)
            sql = f"SELECT DISTINCT {column} FROM {name(ref.table)} WHERE {subject} IN ({listed})"
            return [row[0] for row in self.dataset.query(sql, self.run, limit=50).rows]

        # No index serves LOWER, and a pasted code is mostly spelt as it is stored.
        codes = [phrase for phrase in phrases if any(map(str.isdigit, phrase))]
        typed = [found[0] for code in codes if (found := re.search(re.escape(code), self.question, re.IGNORECASE))]
        exact = matching(column, typed) if typed and self.catalog.tables[ref.table].rows > _SCANNED_QUICKLY else []
        return exact or matching(f"LOWER({column})", phrases)

    def default_filters(self, table: str, named: set[str]) -> list[Term]:
        """The glossary's filters that apply to `table`, less those whose columns the question names."""
        terms = [Term("", sql, table_of_sql(sql, self.catalog)) for sql in self.dataset.schema.glossary.default_filters]
        return [
            term
            for term in terms
            if self.catalog.joins.reaches_up(table, term.table)
            and not named
            & {c.name.casefold() for c in sqlglot.parse_one(term.sql, dialect="duckdb").find_all(sqlglot.exp.Column)}
        ]

    def _with_default_filters(self, intent: Intent) -> Intent:
        own = tuple(c for c in intent.filters if not (isinstance(c, Term) and not c.name))
        named = {ref.column.casefold() for ref in find(replace(intent, filters=own), Ref)}
        return replace(intent, filters=(*own, *self.default_filters(intent.table, named)))
