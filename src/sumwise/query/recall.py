"""Questions that need no reading: the reply to a question back, and one whose answer was confirmed."""

from sumwise.language.numbers import find_numbers
from sumwise.messages import text
from sumwise.plan import Answer
from sumwise.query.answers import answer_of_intent, compute
from sumwise.query.direct import doubted, run_query
from sumwise.query.intent import Aggregate, Intent, OneOf, Ref, find
from sumwise.query.linking.names import plain
from sumwise.query.moving import moved, moved_sql
from sumwise.query.parsing.sentence import SOFT, Item
from sumwise.query.state import State
from sumwise.query.understanding import Understanding

_NAMING = ("column", "table", "value", "aggregate")
_AROUND_A_NAME = SOFT | {"by", "unknown"}
_LONGEST_PICK = 20


def answer_reply(asked: Understanding) -> Answer | None:
    if asked.state is None or not asked.state.offered:
        return None
    intent = _chosen(asked, dict(asked.state.offered))
    return None if intent is None else _answered(asked, intent, asked.state.question)


def _chosen(asked: Understanding, offered: dict[str, Intent]) -> Intent | None:
    """A reply gives the choice itself, its place, or a word that only one of them has. Anything more asks anew."""
    reply, intents = asked.question.strip(" .。!！").lower(), list(offered.values())
    if same := [intent for choice, intent in offered.items() if plain(choice.strip(" .。")) == plain(reply)]:
        return same[0]
    if (place := _place(reply, asked)) and place <= len(intents):
        return intents[place - 1 if place > 0 else place]
    items = [item for item in asked.best.words.items if item.kind not in _AROUND_A_NAME]
    if not items or not all(item.token.has(*_NAMING) for item in items):
        return None
    fitting = [intent for intent in intents if all(_is_in(item, intent) for item in items)]
    return fitting[0] if len(fitting) == 1 else None


def _place(reply: str, asked: Understanding) -> int:
    """Counted from 1, with -1 for the last and 0 if the reply gives none."""
    for key, place in (("checks.former", 1), ("checks.latter", -1)):
        if reply.removeprefix("the ") in f"{text(key, 'en')}|{text(key, 'zh')}".split("|"):
            return place
    numbers = find_numbers(reply)
    names_data = asked.best.words.all("column", "table", "period", "most", "least", "compare")
    if not numbers or len(reply) > _LONGEST_PICK or (names_data and not reply.isdecimal()):
        return 0
    return int(numbers[0].value) if numbers[0].value in range(1, 10) else 0


def _is_in(item: Item, intent: Intent) -> bool:
    """By the word's closest senses only, as its looser ones are what made the question unclear."""
    senses = [sense for sense in item.token.senses if sense.kind in _NAMING]
    closest = min(sense.cost for sense in senses)
    refs = set(find(intent, Ref))
    names = {intent.table, *(ref.table for ref in refs), *(each.function for each in find(intent, Aggregate))}
    values = {value for each in find(intent, OneOf) for value in each.values}
    senses = [sense for sense in senses if sense.kind != "value" or values & set(sense.data)]
    return any(s.ref in refs if s.ref else s.argument in names for s in senses if s.cost <= closest)


def answer_confirmed(asked: Understanding) -> Answer | None:
    dataset, run = asked.dataset, asked.run
    remembered = dataset.recall(asked.whole_question)
    if remembered is None:
        return None
    state, fiscal = (
        State.load(remembered.state) if remembered.state else None,
        dataset.schema.glossary.fiscal_year_start,
    )
    if state and state.intent and state.fits(asked.catalog):
        answer = _answered(asked, moved(state.intent, state.today, run.today, fiscal, run.language), state.question)
    elif sql := moved_sql(remembered.sql, remembered.question, state.today if state else None, run.today, fiscal):
        answer = run_query(sql, dataset, run)
        answer.state = State(remembered.question, run.today, sql).to_dict()
    else:
        return None
    answer.assumptions.append(text("query.confirmed", run.language))
    return answer


def _answered(asked: Understanding, intent: Intent, question: str) -> Answer:
    computed = compute(intent, asked.catalog, asked.dataset, asked.run)
    answer = answer_of_intent(computed, question, asked.catalog, asked.run)
    return doubted(answer, computed.doubts, asked.dataset, asked.run)
