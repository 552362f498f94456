"""An open dataset: its schema, its engine, its glossary and its confirmed answers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sqlglot import exp

from sumwise.datasets import disk, glossary
from sumwise.datasets.confirmed import ConfirmedAnswers, Remembered
from sumwise.datasets.pool import Lease
from sumwise.engines.base import Engine
from sumwise.engines.guard import guard, parse_sql
from sumwise.errors import InputError, LimitError, NotFoundError, QueryError, SourceError
from sumwise.messages import Language, Message
from sumwise.plan import Run, Table
from sumwise.schema import Schema, TableSchema

if TYPE_CHECKING:
    from sumwise.datasets.glossary_fit import Misfit

__all__ = ["DatabaseFacts", "Dataset", "Description", "Remembered"]


@dataclass(frozen=True)
class DatabaseFacts:
    engine: str
    profiled: str  # ISO, in UTC
    most_copied_rows: int  # 0 for any number


@dataclass(frozen=True)
class Description:
    """All of a dataset but its engine."""

    id: str
    name: str
    schema: Schema  # without the glossary
    notes: Path  # the folder for its own glossary and its confirmed answers
    stored: bool = False
    owner: str = ""
    created: str = ""
    sources: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
    options: tuple[tuple[str, dict[str, Any]], ...] = ()  # each file's name, and the overrides that it was read with
    shared_glossary: Path | None = None
    warnings: tuple[Message, ...] = ()
    database: DatabaseFacts | None = None


class Dataset:
    """Shows the data as it was when it was opened, whatever is added or removed meanwhile."""

    def __init__(
        self, description: Description, lease: Lease, on_source_error: Callable[[SourceError], None] | None = None
    ) -> None:
        self.id, self.name, self.owner = description.id, description.name, description.owner
        self.stored, self.files = description.stored, description.files
        self.sources = description.sources  # what opens it again; none if it holds a DataFrame
        self.engine: Engine = lease.engine
        self.glossary_path = description.shared_glossary or description.notes / glossary.FILE_NAME
        self._description = description
        self._lease = lease
        self._on_source_error = on_source_error
        self._confirmed = ConfirmedAnswers(description.notes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Dataset({self.id!r}, tables={[table.name for table in self._description.schema.tables]})"

    def close(self) -> None:
        self._lease.release()

    @property
    def schema(self) -> Schema:
        """With the glossary in it. A glossary that cannot be read raises InputError, as answers would ignore it."""
        return self._fitted[0]

    @property
    def warnings(self) -> tuple[Message, ...]:
        """What makes any answer from this dataset doubtful."""
        ignored = [misfit.message for misfit in self._local(self._fitted[1]) if misfit.is_filter]
        return (*self._description.warnings, *(Message("datasets.filter_ignored", {"text": m}) for m in ignored))

    def resolve_id(self, tree: exp.Expr) -> exp.Expr:
        """The query with the dataset's id, where it stands for a table, replaced by the first table."""
        tables = self._description.schema.tables

        def is_id(node: exp.Table) -> bool:
            return node.name.casefold() == self.id and not node.db

        if not any(map(is_id, tree.find_all(exp.Table))) or not tables or self._description.schema.table(self.id):
            return tree
        if any(cte.alias.casefold() == self.id for cte in tree.find_all(exp.CTE)):
            return tree
        tree = tree.copy()
        for node in filter(is_id, list(tree.find_all(exp.Table))):
            if not node.alias:
                node.set("alias", exp.TableAlias(this=exp.to_identifier(self.id)))
            node.set("this", exp.to_identifier(tables[0].name, quoted=True))
        return tree

    def guard(self, sql: str | exp.Expr) -> exp.Query:
        tree = parse_sql(sql) if isinstance(sql, str) else sql
        return guard(self.resolve_id(tree), self._description.schema, self.engine.dialect)

    def query(self, sql: str | exp.Expr, run: Run, *, limit: int | None = 1000) -> Table:
        with self._source_watched():
            return self.engine.run(self.guard(sql), limit=limit, run=run)

    def export(self, sql: str | exp.Expression, parquet_path: Path, run: Run) -> None:
        with self._source_watched():
            self.engine.export(self.guard(sql), parquet_path, run)

    def export_table(self, table: TableSchema, parquet_path: Path, run: Run) -> None:
        """All of a table, for a step that cannot be sent to the data."""
        database = self._description.database
        if database and 0 < database.most_copied_rows < table.rows:
            raise LimitError("datasets.too_large_to_copy", table=table.name, most=f"{database.most_copied_rows:,}")
        self.export(exp.select("*").from_(exp.table_(table.name, quoted=True)), parquet_path, run)

    @contextmanager
    def _source_watched(self) -> Iterator[None]:
        try:
            yield
        except SourceError as error:
            if self._on_source_error:
                self._on_source_error(error)
            raise

    def glossary_text(self, language: Language = "en") -> str:
        """The glossary as it was written or, if there is none, a commented one to start from."""
        content = glossary.read_glossary_file(self.glossary_path)
        return glossary.template(language) if content is None else content

    def check_glossary(self, content: str, run: Run | None = None) -> list[Message]:
        """Raises InputError unless each entry can be used. Returns those that a shared glossary has for other files."""
        from sumwise.datasets.glossary_fit import trial_queries

        schema, misfits = self._fit(content)
        faults = [misfit.message for misfit in self._local(misfits)]
        for entry, query in trial_queries(schema):
            try:
                self.query(query, run or Run())
            except QueryError as error:
                faults.append(Message("datasets.glossary_entry", {"entry": entry, "reason": error.message}))
        if faults:
            fault = faults[0]
            if len(faults) > 1:
                fault = Message("datasets.glossary_more", {"fault": fault, "count": len(faults) - 1})
            raise InputError("datasets.bad_glossary", path=self._glossary_label, fault=fault)
        return [misfit.message for misfit in misfits]

    def save_glossary(self, text: str) -> None:
        """Check the text, and only then put it in force."""
        self.check_glossary(text)
        self._require_place()
        with disk.storage_errors(self.glossary_path.parent):
            disk.write_whole(self.glossary_path.resolve(), text)
        self.__dict__.pop("_fitted", None)

    @property
    def _glossary_label(self) -> str:
        """A server's users are not told its paths."""
        return str(self._description.shared_glossary or glossary.FILE_NAME)

    @cached_property
    def _fitted(self) -> "tuple[Schema, list[Misfit]]":
        content = glossary.read_glossary_file(self.glossary_path)
        return (self._description.schema, []) if content is None else self._fit(content)

    def _fit(self, content: str) -> "tuple[Schema, list[Misfit]]":
        from sumwise.datasets.glossary_fit import fit_glossary

        return fit_glossary(glossary.parse_glossary(content, self._glossary_label), self._description.schema)

    def _local(self, misfits: "list[Misfit]") -> "list[Misfit]":
        return [misfit for misfit in misfits if not (misfit.is_foreign and self._description.shared_glossary)]

    def remember(self, question: str, sql: str, state: dict[str, Any]) -> None:
        self._require_place()
        self._confirmed.put(Remembered(question, sql, state))

    def recall(self, question: str) -> Remembered | None:
        """The confirmed answer to this question, unless the data no longer has what its query names."""
        if (answer := self._confirmed.get(question)) is None:
            return None
        try:
            self.guard(answer.sql)
        except QueryError:
            return None
        return answer

    def forget(self, question: str) -> bool:
        """Whether there was an answer to forget."""
        return self._confirmed.drop(question)

    def confirmed(self) -> list[Remembered]:
        return self._confirmed.all()

    def _require_place(self) -> None:
        if self.stored and not self._description.notes.is_dir():
            raise NotFoundError("datasets.no_such_dataset", id=self.id)

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The object that `inspect --json` prints. A faulty glossary is a warning here."""
        from sumwise.datasets.summary import summarize

        try:
            schema, faults = self.schema, [misfit.message for misfit in self._local(self._fitted[1])]
        except (InputError, LimitError) as error:
            schema, faults = self._description.schema, [error.message]
        database = self._description.database
        return {
            "id": self.id,
            "name": self.name,
            "stored": self.stored,
            "created": self._description.created or None,
            "database": database and {"engine": database.engine, "profiled": database.profiled},
            **summarize(schema, language),
            "files": [{"name": name, "options": options} for name, options in self._description.options],
            "warnings": [warning.render(language) for warning in (*self._description.warnings, *faults)],
        }
