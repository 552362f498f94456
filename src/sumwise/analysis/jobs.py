"""One question on its way to steps, and the query that fetches its rows."""

from collections.abc import Mapping
from dataclasses import dataclass

from sumwise.analysis.cleaning import over_cleaned_rows
from sumwise.analysis.context import Work
from sumwise.analysis.derived import spelt_out
from sumwise.analysis.inheritance import Inheritance
from sumwise.analysis.subjects import Subject
from sumwise.analysis.tasks import Task
from sumwise.errors import InputError
from sumwise.query.compiling.select import write_sql
from sumwise.query.intent import Intent, Ref


class NotDerivableError(Exception):
    """The question is not of the kind that its words suggested, and is answered as a query."""


@dataclass
class Job:
    """One question on its way to steps."""

    task: Task
    subject: Subject
    heir: Inheritance
    work: Work
    intent: Intent | None = None  # of the rows that were fetched
    selects: str = ""
    compared: Intent | None = None  # `intent` in the two periods whose change was explained
    outlying: Intent | None = None  # the outliers that were found, as a query that a follow-up can change

    def say(self, key: str, /, **values: object) -> str:
        return self.work.context.say(key, **values)

    def fetch(self, intent: Intent, named: Mapping[object, str] | None = None) -> tuple[str, dict[object, str]]:
        """The name of the fetched table, and of each of its columns."""
        catalog, context = self.subject.catalog, self.work.context
        wording = self.subject.wording(intent, context)
        headings = wording.headings() | dict(named or {})
        query = spelt_out(self.heir.with_subqueries(intent), context.definitions)
        headed = {spelt_out(node, context.definitions): heading for node, heading in headings.items()}
        step = self.heir.step(write_sql(query, catalog, headed), intent)
        step.description = self.subject.wording(spelt_out(intent, context.definitions), context).explanation()
        table = self.work.run(over_cleaned_rows(step, self.task.cleaning, intent.table, self.work))
        fetched = self.work.results[-1].table
        if headings:
            fetched.styles = [wording.style(node) for node in headings]  # type: ignore[arg-type]
        if not fetched.rows:
            raise InputError("analysis.no_rows", scope=wording.scope() or intent.table)
        self.intent = intent
        return table, headings or {field.ref: field.ref.column for field in catalog.by_table[intent.table]}

    def rows(self, *columns: Ref) -> Intent:
        """The columns of each row, at the grain of the table that reaches them all."""
        joins = self.subject.catalog.joins
        tables = [self.subject.intent.table, *(column.table for column in columns)]
        finest = next((t for t in tables if all(joins.reaches_up(t, c.table) for c in columns)), None)
        if finest is None:
            raise InputError("analysis.unrelated", first=tables[1], second=tables[-1])
        return self.subject.selecting(table=finest, columns=tuple(dict.fromkeys(columns)))

    def figure(self) -> Ref:
        if self.subject.figures:
            return self.subject.figures[0]
        if (figure := self.subject.main_figure) is None or self.subject.unexplained:
            raise NotDerivableError
        self.work.assumptions.append(self.say("took_figure", column=figure.column))
        return figure
