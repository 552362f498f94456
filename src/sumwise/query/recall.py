"""Questions that need no reading: the reply to a question back, and one whose answer was confirmed."""

from sumwise.language.numbers import find_numbers
from sumwise.messages import text
from sumwise.plan import Answer
from sumwise.query.answers import answer_of_intent, compute
from sumwise.query.direct import doubted, run_query
from sumwise.query.intent import Intent, Ref, find
from sumwise.query.linking.names import plain
from sumwise.query.moving import moved
from sumwise.query.state import State
from sumwise.query.understanding import Understanding


def answer_reply(asked: Understanding) -> Answer | None:
    if asked.state is None or (intent := _chosen(asked, dict(asked.state.offered))) is None:
        return None
    return _answered(asked, intent, asked.state.question)


def _chosen(asked: Understanding, offered: dict[str, Intent]) -> Intent | None:
    """A reply gives the choice itself, its number, or a word that only one of them has."""
    reply = asked.question.strip(" .。!").lower()
    same = [intent for choice, intent in offered.items() if plain(choice.strip(" .。")) == plain(reply)]
    if same or not offered:
        return next(iter(same), None)
    numbers = find_numbers(reply)
    if numbers and len(reply) <= (14 if numbers[0].ordinal else 2) and numbers[0].value in range(1, len(offered) + 1):
        return list(offered.values())[int(numbers[0].value) - 1]
    named = asked.best.words.all("column", "table", "value", "aggregate", "count")
    if len(named) > 2:
        return None
    refs = {item.sense.ref for item in named}
    for matches in (
        [intent for choice, intent in offered.items() if plain(reply) in plain(choice)],
        [intent for intent in offered.values() if refs & set(find(intent, Ref))],
    ):
        if len(matches) == 1:
            return matches[0]
    return None


def answer_confirmed(asked: Understanding) -> Answer | None:
    dataset, run = asked.dataset, asked.run
    remembered = dataset.recall(asked.whole_question)
    if remembered is None:
        return None
    state = State.load(remembered.state) if remembered.state else None
    if state and state.intent and state.fits(asked.catalog):
        fiscal = dataset.schema.glossary.fiscal_year_start
        answer = _answered(asked, moved(state.intent, state.today, run.today, fiscal, run.language), state.question)
    elif any(i.sense.data.relative for i in asked.best.words.all("period")) and not (
        state and state.today == run.today
    ):
        return None  # the dates in its SQL are those of another day
    else:
        answer = run_query(remembered.sql, dataset, run)
        answer.state = State(remembered.question, run.today, remembered.sql).to_dict()
    answer.assumptions.append(text("query.confirmed", run.language))
    return answer


def _answered(asked: Understanding, intent: Intent, question: str) -> Answer:
    computed = compute(intent, asked.catalog, asked.dataset, asked.run)
    answer = answer_of_intent(computed, question, asked.catalog, asked.run)
    return doubted(answer, computed.doubts, asked.dataset, asked.run)
