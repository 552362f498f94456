"""Takes a freely written query through rewrite, guard, run and check, and weighs the evidence for it."""

from dataclasses import dataclass
from functools import cache

from sqlglot import exp

from sumwise.messages import Message
from sumwise.plan import Answer, Table
from sumwise.query.answers import is_empty, with_intent
from sumwise.query.checks.coverage import coverage
from sumwise.query.checks.facts import Facts
from sumwise.query.checks.miniature import is_slow_to_read
from sumwise.query.checks.opinion import Agreement, second_opinion
from sumwise.query.checks.rehearsal import rehearsed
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
    agreement: Agreement | None

    @property
    def reading(self) -> Reading | None:
        return self.agreement.reading if self.agreement else None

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
        assert self.agreement
        ours, places = self.agreement.table, self.agreement.places
        for place, own in enumerate(places):
            if own is not None and ours.styles:
                self.table.styles[place] = ours.styles[own]
        shown = wording.shown()
        lacking = [node for place, node in enumerate(shown) if place not in places]
        if shown and all(self.agreement.is_whole and isinstance(node, Bucket) for node in lacking):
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
    facts = Facts(tree, asked.catalog)
    table, same, faults = _evidence(facts, asked)
    notes = [change.message for change in rewritten.changes if not change.guess]
    finds_nothing = is_empty(table) or (table.rows == [[0]] and tree.find(exp.Where) is not None)
    doubts = [Message("checks.empty")] * finds_nothing + [Message("checks.tie")] * bool(same and same.tied)
    verdict = Verdict(rewritten.sql, tree, table, faults, doubts, notes, same)
    if _settles(same, asked):
        return verdict
    covered = coverage(asked, facts)
    verdict.doubts += [change.message for change in rewritten.changes if change.guess]
    if covered.unexplained:
        verdict.doubts.append(Message("checks.unexplained", {"words": covered.unexplained}))
    if covered.translated:
        verdict.notes.append(Message("checks.translated", {"words": covered.translated, "names": covered.translations}))
    if not facts.aliases:
        verdict.faults.append(Message("checks.no_table"))
    return verdict


def _evidence(facts: Facts, asked: Understanding) -> tuple[Table, Agreement | None, list[Message]]:
    """The query's result, a reading that agrees with it, and its faults."""
    faults = cache(lambda: [finding for rule in RULES for finding in rule(asked, facts)])
    if is_slow_to_read(facts.tree, asked.dataset):
        # Large data is read a second time only where the miniature or a rule raises a doubt that it could settle.
        table, same = rehearsed(facts.tree, asked)
        if not asked.best.is_certain or (same and not faults()):
            return table, same, faults()
    else:
        table = execute(facts.tree, asked.dataset, asked.run)
    same, contrary = second_opinion(facts.tree, table, asked)
    if contrary:
        said = Wording(contrary.intent, asked.catalog, asked.run.language, exact=True).explanation()
        return table, None, [*faults(), Message("checks.disagrees", {"reading": said})]
    return table, same, [] if _settles(same, asked) else faults()


def _settles(same: Agreement | None, asked: Understanding) -> bool:
    return same is not None and same.reading is asked.best and asked.best.is_certain
