"""Runs an intent, and makes an answer of its result: conclusion, explanation and the parts that can be changed."""

from dataclasses import dataclass, replace

from sumwise.datasets.dataset import Dataset
from sumwise.messages import Message, text
from sumwise.plan import Answer, RelativePeriod, Run, Step, Table
from sumwise.query.catalog import Catalog
from sumwise.query.compiling.select import write_sql
from sumwise.query.conclusion import conclusion
from sumwise.query.direct import execute
from sumwise.query.facets import facets_of
from sumwise.query.intent import Combined, During, Intent, PassRate, find
from sumwise.query.state import State
from sumwise.query.wording import Wording

_TABLES_NAMED, _COLUMNS_NAMED = 6, 20


@dataclass
class Computed:
    intent: Intent
    sql: str
    table: Table
    tied: bool = False

    @property
    def doubts(self) -> list[Message]:
        empty = is_empty(self.table) or (self.table.rows == [[0]] and bool(self.intent.filters))
        return [Message("checks.tie")] * self.tied + [Message("checks.empty")] * empty


def is_empty(table: Table) -> bool:
    return all(cell is None for row in table.rows for cell in row)


def compute(intent: Intent, catalog: Catalog, dataset: Dataset, run: Run) -> Computed:
    wording = Wording(intent, catalog, run.language)
    headings = wording.headings()
    sql = write_sql(intent, catalog, headings)
    shown = list(headings)
    if intent.limit and not intent.within and intent.order and intent.order.key in shown:
        # One row more than was asked for shows whether the cut falls inside a tie.
        table = execute(write_sql(replace(intent, limit=intent.limit + 1), catalog, headings), dataset, run)
        place, edge = shown.index(intent.order.key), table.rows[intent.limit - 1 :]
        tied = len(edge) == 2 and edge[0][place] == edge[1][place] and edge[0] != edge[1]
        table.rows = table.rows[: intent.limit]
    else:
        table, tied = execute(sql, dataset, run), False
    columns = [catalog[ref] for ref in catalog.fields if ref.table == intent.table]
    table.styles = [wording.style(node) for node in shown] or [field.column.style for field in columns]  # type: ignore[arg-type]
    return Computed(intent, sql, table, tied)


def answer_of_intent(computed: Computed, question: str, catalog: Catalog, run: Run) -> Answer:
    intent = computed.intent
    wording = Wording(intent, catalog, run.language)
    answer = Answer(
        "answered",
        conclusion(computed.table, wording),
        table=computed.table,
        steps=[Step("sql", computed.sql, name="result")],
        language=run.language,
    )
    return with_intent(answer, intent, question, catalog, run)


def with_intent(answer: Answer, intent: Intent, question: str, catalog: Catalog, run: Run) -> Answer:
    """Adds what is known of an answer once its query is known to compute `intent`."""
    wording, step = Wording(intent, catalog, run.language, exact=True), answer.steps[0]
    periods = dict.fromkeys(period for period in find(intent, During) if period.phrase)
    step.periods = [RelativePeriod(period.phrase, period.start, period.end) for period in periods]
    answer.explanation = step.description = wording.explanation()
    answer.understood = facets_of(intent, catalog, run.language)
    answer.state = State(question, run.today, step.code, intent).to_dict()
    for measure in intent.measures:
        if isinstance(measure, Combined | PassRate) and measure.name:
            definition = wording.measure(measure, defined=True)
            answer.assumptions.append(text("query.took_definition", run.language, definition=definition))
    return answer


def contents(catalog: Catalog) -> Message:
    """What the data does have."""
    names = sorted(catalog.tables, key=lambda name: catalog.joins.distance(catalog.main_table, name))
    tables: list[Message | str] = []
    for name in names[:_TABLES_NAMED]:
        columns = [column.name for column in catalog.tables[name].columns]
        shown = columns[:_COLUMNS_NAMED] + ["…"] * (len(columns) > _COLUMNS_NAMED)
        tables.append(Message("query.table_contents", {"table": name, "columns": shown}))
    return Message("query.contents", {"tables": tables + ["…"] * (len(names) > _TABLES_NAMED)})


def cannot_answer(missing: list[str], catalog: Catalog, run: Run) -> Answer:
    key = "query.lacks" if missing else "query.lacks_something"
    return Answer(
        "cannot_answer", text(key, run.language, missing=missing, contents=contents(catalog)), language=run.language
    )
