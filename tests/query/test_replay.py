"""Every case of cases.txt, end to end, with the replies that a real small model gave. record.py renews them."""

import json
from pathlib import Path

import duckdb
import pytest
from support.scripted import ScriptedModel
from support.shops import TODAY, cases

from sumwise import Analyst
from sumwise.models.base import Reply

RECORDED = json.loads(Path(__file__).with_name("recorded.json").read_text(encoding="utf-8"))["replies"]


@pytest.fixture(scope="module")
def asking(tmp_path_factory):
    model = ScriptedModel(small=True)
    with pytest.MonkeyPatch.context() as patch, Analyst(home=tmp_path_factory.mktemp("replay")) as analyst:
        patch.setattr("sumwise.models.choose.choose_model", lambda settings, run: model)
        yield analyst, model


def replayed(said, probability):
    return lambda request: Reply(request.grammar.parts[said] if request.grammar else said, probability)


def right_rows(sql, folder):
    with duckdb.connect() as engine:
        for path in folder.iterdir():
            types = "auto_type_candidates = ['BIGINT', 'DOUBLE', 'DATE', 'TIMESTAMP']"
            engine.execute(f'CREATE TABLE "{path.stem}" AS FROM read_csv(?, {types})', [str(path)])
        return engine.execute(sql).fetchall()


def cells(row):
    return {cell if isinstance(cell, str) else round(float(cell), 5) for cell in row if cell is not None}


@pytest.mark.parametrize("case", cases(), ids=str)
def test_answer_is_right_or_says_that_it_is_unsure(case, shops, asking):
    analyst, model = asking
    model.replies = [replayed(*reply) for reply in RECORDED.get(str(case), [])]
    thread = None
    for question in case.turns:
        result = analyst.ask(question, shops / case.shop, thread=thread, today=TODAY)
        thread = result.thread_id

    if case.expected == "cannot answer":
        assert result.status == "cannot_answer"
    elif case.expected == "unsure":
        assert result.status == "needs_clarification" or (result.confidence == "low" and result.warnings)
    else:
        assert (result.status, result.warnings) == ("answered", [])
        right = right_rows(case.expected, shops / case.shop)
        assert len(result.table.rows) == len(right) > 0
        assert all(any(cells(row) <= cells(given) for given in result.table.rows) for row in right)
