"""The guided route: code composes the readings that a question allows, and the model chooses where they differ."""

from dataclasses import replace

from sumwise.errors import LimitError, QueryError
from sumwise.messages import Message, text
from sumwise.models.base import CutOffError, Model, OffGrammarError, PromptTooLongError, Reply, Request
from sumwise.models.grammar import Choice
from sumwise.plan import Answer
from sumwise.query.answers import Computed, answer_of_intent, compute, is_empty
from sumwise.query.checks.agreement import agrees
from sumwise.query.compiling.select import write_sql
from sumwise.query.direct import doubted
from sumwise.query.intent import Intent
from sumwise.query.parsing.parser import Reading
from sumwise.query.prompt import messages_for
from sumwise.query.state import State
from sumwise.query.understanding import Understanding
from sumwise.query.wording import Wording

_EVEN = 0.03  # readings this close in cost are equally likely on their words
_DECISIVE = 0.8  # below this probability, a small model's choice is little better than chance
_DOUBTS_KEPT = 5
_LARGE_TABLE = 1_000_000  # rows; beyond it, each less likely reading would cost the engine another long query

Contender = tuple[Reading, Computed]


def answer_guided(asked: Understanding, model: Model) -> Answer:
    contenders = _contenders(asked)
    chosen = contenders[0]
    even = [each for each in contenders if each[0].cost - chosen[0].cost <= _EVEN]
    if len(even) > 1:
        place, probability = _model_choice(asked, even, model)
        if probability >= _DECISIVE:
            chosen = even[place]
        elif asked.best.is_certain:
            return _question_back(asked, [computed.intent for _, computed in even])
    else:
        certain = asked.best.is_certain and len(contenders) == 1
        asked.run.emit("model", text("query.stage_certain", asked.run.language) if certain else "")
    # A small model's vote clears no doubt: where a rival has another result, a fifth of its sure picks are wrong.
    others = [computed.intent for reading, computed in contenders if reading is not chosen[0]]
    doubts = [Message("checks.other_reading", {"reading": _said(asked, other)}) for other in others[:1]]
    return answer_of_reading(asked, *chosen, doubts)


def answer_of_reading(asked: Understanding, reading: Reading, computed: Computed, doubts: list[Message]) -> Answer:
    answer = answer_of_intent(computed, asked.whole_question, asked.catalog, asked.run)
    answer.assumptions += [message.render(asked.run.language) for message in reading.assumptions]
    inherited = asked.state.doubts if asked.state and reading.follows_up else ()
    own = [*reading.all_doubts, *doubts]
    answer.state["doubts"] = [*inherited, *(doubt.render(asked.run.language) for doubt in own)][-_DOUBTS_KEPT:]
    earlier = [Message("oddities.earlier_doubt", {"reason": reason}) for reason in inherited]
    return doubted(answer, [*reading.all_doubts, *computed.doubts, *doubts, *earlier], asked.dataset, asked.run)


def _contenders(asked: Understanding) -> list[Contender]:
    """The readings whose results differ. One that finds nothing gives way to one that finds something."""
    assert asked.best.intent
    found = [(asked.best, compute(asked.best.intent, asked.catalog, asked.dataset, asked.run))]
    quiet = replace(asked.run, on_event=None)
    large = asked.catalog.tables[asked.best.intent.table].rows > _LARGE_TABLE
    for rival in asked.readings.rivals:
        assert rival.intent
        if large and rival.cost - asked.best.cost > _EVEN:
            continue
        try:
            computed = compute(rival.intent, asked.catalog, asked.dataset, quiet)
        except (QueryError, LimitError):
            continue
        if not any(agrees(computed.table, other) for _, other in found):
            found.append((rival, computed))
    return [each for each in found if not is_empty(each[1].table)] or found[:1]


def _model_choice(asked: Understanding, contenders: list[Contender], model: Model) -> tuple[int, float]:
    """The model writes one of the queries, which it does far better than picking a number."""
    run = asked.run
    run.emit("model", text("query.stage_guided", run.language, count=len(contenders)), route="guided")
    queries = [write_sql(computed.intent, asked.catalog, {}, pretty=False) for _, computed in contenders]
    queries = [_until_it_differs(query, queries) for query in queries]
    request = Request(messages_for(asked, True, model.context_tokens), Choice(*queries), max_tokens=600)
    try:
        reply = model.complete(request, run)
    except (OffGrammarError, CutOffError, PromptTooLongError):
        reply = Reply(queries[0], 0)
    return queries.index(reply.text), reply.probability or 0


def _until_it_differs(query: str, queries: list[str]) -> str:
    """The choice is made at the first word that no other query has, and each token after it only takes time."""
    starts = (query[:end] for end, character in enumerate(query) if character == " ")
    return next((start for start in starts if sum(other.startswith(start) for other in queries) == 1), query)


def _said(asked: Understanding, intent: Intent) -> str:
    return Wording(intent, asked.catalog, asked.run.language, exact=True).explanation()


def _question_back(asked: Understanding, intents: list[Intent]) -> Answer:
    said = [_said(asked, intent) for intent in intents]
    offered = tuple(
        (each if said.count(each) == 1 else f"{each} ({place + 1})", intents[place]) for place, each in enumerate(said)
    )
    return Answer(
        "needs_clarification",
        text("query.which_reading", asked.run.language),
        choices=[choice for choice, _ in offered],
        language=asked.run.language,
        state=State(asked.whole_question, asked.run.today, offered=offered).to_dict(),
    )
