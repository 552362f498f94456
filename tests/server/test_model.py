import threading

import pytest
from support.scripted import ScriptedModel
from support.served import MODEL

from sumwise import ModelError


def settled(client):
    with client.events("/api/model/events", "GET") as events:
        return list(events)[-1][1]


@pytest.mark.parametrize("name", ["ollama/absent", "deepseek/no-key", "nonsense"])
def test_a_model_that_cannot_be_used_is_503_and_the_rest_works(serve, refusal, name):
    client = serve(model_name=name).client()
    status, dataset_id = settled(client), client.add()
    assert status["state"] == "failed" and status["message"]
    for path in ("/api/agent/query", "/api/agent/analyze"):
        refusal(client.post(path, json={"dataset_id": dataset_id, "question": "why do zorblats sell"}), 503)
    assert client.rows(dataset_id, "SELECT COUNT(*) FROM sales") == [[4]]


def test_a_download_shows_its_progress_and_can_be_tried_again(serve, monkeypatch):
    model, may_end, failures, warmed = ScriptedModel(), threading.Event(), [ModelError("models.cut_off")], []

    def prepare(run):
        run.progress("Downloading", 3, 10)
        may_end.wait(30)
        if failures:
            raise failures.pop()

    model.prepare, model.warm = prepare, lambda: warmed.append(True)
    monkeypatch.setattr("sumwise.models.choose.choose_model", lambda *_: model)
    served = serve()
    client = served.client()
    with client.events("/api/model/events", "GET") as events:
        progress = next(status["progress"] for _, status in events if status["progress"])
        assert progress == {"text": "Downloading", "done": 3, "total": 10}
        assert client.rows(client.add(), "SELECT COUNT(*) FROM sales") == [[4]]
        may_end.set()
        assert list(events)[-1][1]["state"] == "failed"
    client.call("/api/model/prepare")
    assert settled(client)["state"] == "ready"
    served.wait_until(lambda: warmed)


def test_a_chosen_model_is_remembered_unless_one_is_named(serve, refusal, monkeypatch):
    first = serve()
    client = first.client()
    assert {"name": MODEL, "remote": False} in client.get("/api/model/choices").json()["choices"]
    assert refusal(client.put("/api/model", json={"model": "nonsense"}), 400) == "server.bad_model"
    chosen = client.put("/api/model", json={"model": "openai/other"}).json()
    assert (chosen["name"], chosen["remote"], chosen["can_choose"]) == ("openai/other", False, True)
    first.stop()

    assert settled(serve(first.home).client())["name"] == MODEL
    monkeypatch.delenv("SUMWISE_MODEL")
    assert settled(serve(first.home, model_name=None).client())["name"] == "openai/other"
