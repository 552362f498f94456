"""Takes a freely written query through rewrite, guard, run and check, and weighs the evidence for it."""

from dataclasses import dataclass, replace

from sqlglot import exp

from sumwise.errors import LimitError, QueryError
from sumwise.messages import Message
from sumwise.plan import Answer, Table
from sumwise.query.answers import Computed, compute, is_empty, with_intent
from sumwise.query.checks.agreement import agrees, counterparts
from sumwise.query.checks.coverage import coverage
from sumwise.query.checks.facts import Facts
from sumwise.query.checks.rules import RULES
from sumwise.query.conclusion import conclusion, setting
from sumwise.query.describe import Description
from sumwise.query.direct import answer_of_sql, doubted, execute
from sumwise.query.intent import Bucket
from sumwise.query.naming import Names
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
    computed: Computed | None  # by that reading

    def answer(self, asked: Understanding) -> Answer:
        run, reading = asked.run, self.reading
        intent = reading.intent if reading and reading.is_complete and not self.faults else None
        lead = setting(Wording(intent, asked.catalog, run.language)) if intent else None
        answer = answer_of_sql(self.sql, self.tree, self.table, asked.dataset, run, self._spoken(asked), lead)
        answer.state = State(asked.whole_question, run.today, self.sql).to_dict()
        if intent:
            self._reword(answer, Wording(intent, asked.catalog, run.language))
            with_intent(answer, intent, asked.whole_question, asked.catalog, run)
        notes = [*self.notes, *(reading.assumptions if reading else ())]
        answer.assumptions += [note.render(run.language) for note in notes]
        return doubted(answer, [*self.faults, *self.doubts], asked.dataset, run, self.tree)

    def _reword(self, answer: Answer, wording: Wording) -> None:
        """The reading knows what each figure is, so it words the conclusion where the table has all its figures."""
        assert self.computed
        ours, places = self.computed.table, counterparts(self.table, self.computed)
        for place, own in enumerate(places):
            if own is not None and ours.styles:
                self.table.styles[place] = ours.styles[own]
        shown = wording.shown()
        lacking = [node for place, node in enumerate(shown) if place not in places and not isinstance(node, Bucket)]
        if shown and not lacking:
            answer.answer = conclusion(ours, wording)
        elif shown and None not in places:
            # The query shows a part of what the reading does, such as the best product without its total.
            kept = sorted(place for place in places if place is not None)
            if set(range(len(wording.intent.groups))) <= set(kept) or wording.intent.limit:
                answer.answer = conclusion(ours, wording, only=kept)

    def _spoken(self, asked: Understanding) -> Description:
        facts, intent = Facts(self.tree, asked.catalog), asked.best.intent
        names = Names(asked.catalog, asked.run.language, dict(intent.words if intent else ()), exact=False)

        def called(column: exp.Column) -> str:
            return names.column(ref) if (ref := facts.ref(column)) else column.name

        return Description(self.tree, asked.dataset.schema, asked.run.language, called)


def judge(sql: str, asked: Understanding) -> Verdict:
    """Raises QueryError if the query cannot run."""
    dataset, run = asked.dataset, asked.run
    rewritten = rewrite(sql, dataset.schema, run.today)
    for change in rewritten.changes:
        run.emit("rewrite", change.message.render(run.language))
    tree = dataset.guard(rewritten.sql)
    table = execute(tree, dataset, run)
    notes = [change.message for change in rewritten.changes if not change.guess]
    results = _results_of_readings(asked)
    same = next((each for each in results if _says_the_same(tree, table, each[1], asked)), None)
    finds_nothing = is_empty(table) or (table.rows == [[0]] and tree.find(exp.Where) is not None)
    doubts = [Message("checks.empty")] * finds_nothing + [Message("checks.tie")] * bool(same and same[1].tied)
    verdict = Verdict(rewritten.sql, tree, table, [], doubts, notes, *(same or (None, None)))
    if verdict.reading is asked.best and asked.best.is_certain:
        return verdict
    facts = Facts(tree, asked.catalog)
    verdict.faults = [finding for rule in RULES for finding in rule(asked, facts)]
    if not same and results and results[0][0] is asked.best and _contradicts(results[0][1], table, asked):
        said = Wording(results[0][1].intent, asked.catalog, run.language, exact=True).explanation()
        verdict.faults.append(Message("checks.disagrees", {"reading": said}))
    covered = coverage(asked, facts)
    verdict.doubts += [change.message for change in rewritten.changes if change.guess]
    if covered.unexplained:
        verdict.doubts.append(Message("checks.unexplained", {"words": covered.unexplained}))
    if covered.translated:
        verdict.notes.append(Message("checks.translated", {"words": covered.translated, "names": covered.translations}))
    if not facts.aliases:
        verdict.faults.append(Message("checks.no_table"))
    return verdict


def _contradicts(computed: Computed, table: Table, asked: Understanding) -> bool:
    """A list of as many rows that merely shows other columns does not: the rules judge its columns."""
    intent, ours = computed.intent, computed.table
    is_list = not intent.measures and not intent.order and not table.truncated and len(ours.rows) > 1
    shares_none = not {name.casefold() for name in table.columns} & {name.casefold() for name in ours.columns}
    return asked.best.is_certain and not (is_list and shares_none and len(table.rows) == len(ours.rows))


def _says_the_same(tree: exp.Query, table: Table, computed: Computed, asked: Understanding) -> bool:
    if not agrees(table, computed):
        return False
    if not table.truncated:
        return True
    # Results that were cut cannot be compared row by row, but their whole lengths can.
    try:
        queries = [
            exp.select("COUNT(*)").from_(each.subquery("whole")) for each in (tree, asked.dataset.guard(computed.sql))
        ]
        theirs, ours = (asked.dataset.query(query, asked.run).rows for query in queries)
    except (QueryError, LimitError):
        return False
    return theirs == ours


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
