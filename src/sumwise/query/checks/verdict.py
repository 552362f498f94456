"""Takes a freely written query through rewrite, guard, run and check, and weighs the evidence for it."""

from dataclasses import dataclass, replace

from sqlglot import exp

from sumwise.errors import LimitError, QueryError
from sumwise.messages import Message
from sumwise.plan import Answer, Table
from sumwise.query.answers import Computed, compute, is_empty, with_intent
from sumwise.query.checks.agreement import agrees
from sumwise.query.checks.facts import Facts
from sumwise.query.checks.rules import RULES
from sumwise.query.direct import answer_of_sql, doubted, execute
from sumwise.query.parsing.parser import Reading
from sumwise.query.rewrite import rewrite
from sumwise.query.state import State
from sumwise.query.understanding import Understanding
from sumwise.query.wording import Wording


@dataclass
class Verdict:
    sql: str
    tree: exp.Query
    table: Table
    faults: list[Message]  # what the writer could put right
    doubts: list[Message]  # what nothing could confirm
    notes: list[Message]
    reading: Reading | None  # one that gives the same result

    def answer(self, asked: Understanding) -> Answer:
        run, reading = asked.run, self.reading
        answer = answer_of_sql(self.sql, self.tree, self.table, asked.dataset, run)
        answer.state = State(asked.whole_question, run.today, self.sql).to_dict()
        if reading and reading.intent and reading.is_complete:
            with_intent(answer, reading.intent, asked.whole_question, asked.catalog, run)
        notes = [*self.notes, *(reading.assumptions if reading else ())]
        answer.assumptions += [note.render(run.language) for note in notes]
        return doubted(answer, [*self.faults, *self.doubts], asked.dataset, run, self.tree)


def judge(sql: str, asked: Understanding) -> Verdict:
    """Raises QueryError if the query cannot run."""
    dataset, run = asked.dataset, asked.run
    rewritten = rewrite(sql, dataset.schema)
    for change in rewritten.changes:
        run.emit("rewrite", change.message.render(run.language))
    tree = dataset.guard(rewritten.sql)
    table = execute(tree, dataset, run)
    guesses = [change.message for change in rewritten.changes if change.guess]
    notes = [change.message for change in rewritten.changes if not change.guess]
    results = _results_of_readings(asked)
    same = next((reading for reading, computed in results if agrees(table, computed)), None)
    verdict = Verdict(rewritten.sql, tree, table, [], [Message("checks.empty")] * is_empty(table), notes, same)
    if same and same.is_certain:
        return verdict
    facts = Facts(tree, asked.catalog)
    verdict.faults = [finding for rule in RULES for finding in rule(asked, facts)]
    if results and asked.best.is_certain:
        said = Wording(results[0][1].intent, asked.catalog, run.language, exact=True).explanation()
        verdict.faults.append(Message("checks.disagrees", {"reading": said}))
    verdict.doubts += guesses + _unexplained(asked, facts)
    return verdict


def _results_of_readings(asked: Understanding) -> list[tuple[Reading, Computed]]:
    results, quiet = [], replace(asked.run, on_event=None)
    for reading in (asked.best, *asked.readings.rivals):
        try:
            results += (
                [(reading, compute(reading.intent, asked.catalog, asked.dataset, quiet))] if reading.intent else []
            )
        except (QueryError, LimitError):
            continue
    return results


def _unexplained(asked: Understanding, facts: Facts) -> list[Message]:
    """The words that mean nothing in the data, and that the query does not use either."""
    written = " ".join([*facts.texts, *facts.column_names])
    loose = [i for i in asked.best.left_over if i.kind in ("unknown", "absent", "quote") and not i.token.verbal]
    words = [item.token.text for item in loose if item.text.strip("\"'“”") not in written]
    return [Message("checks.unexplained", {"words": words})] if words else []
