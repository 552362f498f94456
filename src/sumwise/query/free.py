"""The free route: the model writes any SQL, and gets at most two chances to repair it."""

from sumwise.errors import QueryError
from sumwise.messages import Message, text
from sumwise.models.base import Model, Request
from sumwise.plan import Answer, Step
from sumwise.query.answers import cannot_answer, contents
from sumwise.query.checks.verdict import Verdict, judge
from sumwise.query.prompt import messages_for
from sumwise.query.rewrite import extract_sql
from sumwise.query.understanding import Understanding

MOST_REPAIRS = 2


def answer_freely(asked: Understanding, model: Model) -> Answer:
    run = asked.run
    run.emit("model", text("query.stage_free", run.language), route="free")
    messages = messages_for(asked, model.small, model.context_tokens)
    if asked.state and asked.earlier_sql:
        earlier = [("user", asked.state.question), ("assistant", asked.earlier_sql)]
        messages[1:1] = [{"role": role, "content": content} for role, content in earlier]
    verdicts: list[Verdict] = []
    tried: list[str] = []
    while True:
        reply = model.complete(Request(list(messages), max_tokens=200 if model.small else 1200), run)
        if reply.text.strip(" `\n").upper().startswith("NONE") and not verdicts:
            return cannot_answer(asked.best.missing, asked.catalog, run)
        sql = extract_sql(reply.text)
        try:
            verdicts.append(judge(sql, asked))
            # Told what it got wrong, a small model mostly writes another mistake.
            faults = [] if model.small else verdicts[-1].faults
            told = " ".join(fault.render("en") for fault in faults)
        except QueryError as error:
            faults, told = [error.message], _without_data(error, model)
        if not faults or sql in tried or len(tried) == MOST_REPAIRS:
            break
        tried.append(sql)
        run.emit("repair", text("query.stage_repair", run.language, reason=faults[0]))
        messages += [
            {"role": "assistant", "content": sql},
            {"role": "user", "content": f"{told[:400]}\nReply with the corrected SQL, or the same if it is right."},
        ]
    if not verdicts:
        reason = text("query.no_query", run.language, reason=faults[0], contents=contents(asked.catalog))
        return Answer("failed", reason, confidence="low", steps=[Step("sql", sql)], language=run.language)
    verdict = min(verdicts, key=lambda each: len(each.faults))
    if model.small and not (verdict.reading and verdict.reading.is_complete):
        verdict.doubts.append(Message("checks.small_model"))
    return verdict.answer(asked)


def _without_data(error: QueryError, model: Model) -> str:
    """An engine's message can quote a cell, which a remote model is not to see."""
    said = error.render("en")
    quotes_cells = error.message.key == "engines.query_failed" and "Binder" not in said and "Catalog" not in said
    return "The query failed as it ran, perhaps on a cast." if model.remote and quotes_cells else said
