"""Runs SQL through the guard, and makes an answer of its result."""

from collections.abc import Iterable
from typing import cast

from sqlglot import exp

from sumwise.datasets.dataset import Dataset
from sumwise.messages import Message, text
from sumwise.plan import Answer, Run, Step, Table
from sumwise.query.describe import Description, tables_in
from sumwise.report.sentences import Sentence, led_by, spaced_text


def run_query(sql: str, dataset: Dataset, run: Run) -> Answer:
    """The user's own query, as written."""
    tree = dataset.guard(sql)
    return doubted(answer_of_sql(sql, tree, execute(tree, dataset, run), dataset, run), (), dataset, run, tree)


def execute(query: str | exp.Query, dataset: Dataset, run: Run) -> Table:
    """A tree is one that the guard has passed."""
    tree = dataset.guard(query) if isinstance(query, str) else query
    run.emit("guard", text("query.stage_guard", run.language))
    table = dataset.query(cast(exp.Expression, tree), run)
    run.emit("run", text("query.stage_run", run.language, count=len(table.rows)), rows=len(table.rows))
    return table


def answer_of_sql(
    sql: str,
    tree: exp.Query,
    table: Table,
    dataset: Dataset,
    run: Run,
    spoken: Description | None = None,
    lead: list[str] | None = None,
) -> Answer:
    """Where the question is known, `spoken` has its words for the columns and `lead` its period and filters."""
    described = Description(tree, dataset.schema, run.language)
    spoken = spoken or described
    table.styles = described.styles(table)
    if lead is None:
        lead = [spaced_text("sentences.where", run.language, conditions=scope)] if (scope := spoken.scope()) else []
    sentence = Sentence(table, run.language, spoken.label_count(table), spoken.names(table))
    groups = spoken.groups() if not tree.args.get("limit") else []
    body = sentence.body(spoken.say("list", items=groups))
    return Answer(
        "answered",
        led_by(lead, body, run.language),
        table=table,
        steps=[Step("sql", sql, name="result")],
        language=run.language,
        explanation=described.explanation(),
    )


def doubted(
    answer: Answer, doubts: Iterable[Message], dataset: Dataset, run: Run, tree: exp.Query | None = None
) -> Answer:
    """The answer with its confidence: low if there are doubts about it, or about the tables that it rests on."""
    tables = tables_in(tree or dataset.guard(answer.steps[0].code), dataset.schema)
    tables += [source for table in tables for name in table.derived_from if (source := dataset.schema.table(name))]
    misread = [
        Message("checks.doubtful_table", {"table": table.name, "reasons": list(table.reading.warnings)})
        for table in tables
        if table.reading.confidence == "low"
    ]
    reasons = [message.render(run.language) for message in (*doubts, *misread, *dataset.warnings)]
    answer.warnings = list(dict.fromkeys(reasons))
    answer.confidence = "low" if reasons else "high"
    if answer.table.truncated:
        cut = text("query.cut", run.language, count=f"{len(answer.table.rows):,}")
        answer.answer += cut
        answer.warnings.append(cut.strip())
    return answer
