"""The free route: the model writes any SQL, and gets at most two chances to repair it."""

import re

from sumwise.errors import LimitError, ModelError, QueryError
from sumwise.messages import Message, text
from sumwise.models.base import CutOffError, Model, Request
from sumwise.plan import Answer, Step
from sumwise.query.answers import cannot_answer, contents
from sumwise.query.checks.verdict import Verdict, judge
from sumwise.query.prompt import messages_for
from sumwise.query.rewrite import extract_sql, rewrite
from sumwise.query.understanding import Understanding

MOST_REPAIRS = 2
_SMALL_REPLY, _LARGE_REPLY = 200, 1200
_LONGEST_FAULT = 400
_DECLINES = re.compile(r"\W*(sql\s+)?none\b", re.IGNORECASE)
# DuckDB raises these before it reads a row.
_ABOUT_NAMES = re.compile(r"(Binder|Catalog|Parser) Error")


def answer_freely(asked: Understanding, model: Model) -> Answer:
    run = asked.run
    run.emit("model", text("query.stage_free", run.language), route="free")
    messages = messages_for(asked, model.small, model.context_tokens)
    if asked.state and asked.earlier_sql:
        earlier = [("user", asked.state.question), ("assistant", asked.earlier_sql)]
        messages[1:1] = [{"role": role, "content": content} for role, content in earlier]
    verdicts: list[Verdict] = []
    tried: list[str] = []
    faults: list[Message] = []
    while True:
        try:
            sql = _written(messages, model, asked)
            if _DECLINES.match(sql) and not verdicts:
                return cannot_answer(asked.best.missing, asked.catalog, run)
            if _DECLINES.match(sql) or sql in tried:
                break
            tried.append(sql)
            verdicts.append(judge(sql, asked))
            # Told what it got wrong, a small model mostly writes another mistake.
            faults = [] if model.small else verdicts[-1].faults
            told = " ".join(fault.render("en")[:_LONGEST_FAULT] for fault in faults[:4])
        except QueryError as error:
            faults, told = [error.message], _without_cells(error, tried[-1], model, asked)[:_LONGEST_FAULT]
        except (ModelError, LimitError):
            if not verdicts:
                raise
            break  # a repair that fails must not lose the answer that there is
        if not faults or len(tried) > MOST_REPAIRS:
            break
        run.emit("repair", text("query.stage_repair", run.language, reason=faults[0]))
        messages += [
            {"role": "assistant", "content": tried[-1]},
            {"role": "user", "content": f"{told}\nReply with the corrected SQL, or the same if it is right."},
        ]
    if not verdicts:
        reason = text("query.no_query", run.language, reason=faults[0], contents=contents(asked.catalog))
        return Answer("failed", reason, confidence="low", steps=[Step("sql", tried[-1])], language=run.language)
    verdict = min(verdicts, key=lambda each: len(each.faults))
    if model.small and not (verdict.reading and verdict.reading.is_complete):
        verdict.doubts.append(Message("checks.small_model"))
    return verdict.answer(asked)


def _written(messages: list[dict[str, str]], model: Model, asked: Understanding) -> str:
    # A small model talks on after its query, at a dozen tokens a second.
    limits = (_SMALL_REPLY, (";\n",)) if model.small else (_LARGE_REPLY, ())
    try:
        return extract_sql(model.complete(Request(list(messages), None, *limits), asked.run).text)
    except CutOffError as error:
        # Half a query may well run, without its last filter. Only one that was seen to end is taken.
        sql = extract_sql(error.text)
        before, _, after = error.text.rpartition(sql) if sql else ("", "", "")
        if after.lstrip().startswith((";", "```")) and before.count("<think>") == before.count("</think>"):
            return sql
        raise


def _without_cells(error: QueryError, sql: str, model: Model, asked: Understanding) -> str:
    """What an engine says as a query runs can quote a cell, which a remote model is not to see."""
    try:
        if model.remote and not _ABOUT_NAMES.match(str(error.message.values.get("reason", ""))):
            asked.dataset.guard(rewrite(sql, asked.dataset.schema).sql)
            return "The query failed as it ran, perhaps on a cast or on a function's argument types."
    except QueryError:
        pass  # it was refused before it ran
    return error.render("en")
