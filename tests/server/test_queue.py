from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from support.served import LARGE_MODEL

ASK = "/api/agent/query"


@pytest.fixture
def busy(serve, slow_model):
    """A server that works on one question and lets one wait, a client, and a question that needs the held model."""
    served = serve(model_name=LARGE_MODEL, concurrent_questions=1, queue_length=1)
    served.release, client = slow_model(served), served.client()
    return served, client, {"dataset_id": client.add(), "question": "what is the zorblat of frumious revenue"}


def test_a_full_queue_is_429_while_other_routes_answer(busy, refusal):
    served, client, body = busy
    with client.events(ASK, json=body) as first:
        served.wait_until(lambda: served.model.requests)
        with client.events(ASK, json=body) as second:
            _, waiting = next(second)
            assert (waiting["stage"], waiting["data"]) == ("queue", {"ahead": 1})
            third = client.post(ASK, json=body)
            assert refusal(third, 429) and int(third.headers["retry-after"]) >= 1
            assert client.rows(client.add(), "SELECT COUNT(*) FROM sales") == [[4]]
            refusal(client.put("/api/model", json={"model": "openai/other"}), 409)
            served.release.set()
            assert [list(events)[-1][0] for events in (first, second)] == ["result", "result"]


@pytest.mark.parametrize("accept", ["application/json", "text/event-stream"])
def test_a_client_that_leaves_cancels_its_work(busy, accept):
    served, client, body = busy
    with pytest.raises(httpx.ReadTimeout):
        client.post(ASK, json=body, headers={"Accept": accept}, timeout=1)
    served.wait_until(lambda: served.audit()[-1]["outcome"] == "common.cancelled")
    served.release.set()
    assert client.ask(body["dataset_id"])["status"] == "answered"
    assert len(client.get("/api/conversations").json()["conversations"]) == 1


def test_a_client_that_leaves_the_queue_frees_its_place(busy):
    served, client, body = busy
    plain = {**body, "question": "total revenue"}

    def finds_a_place():
        with client.stream("POST", ASK, json=plain, headers={"Accept": "text/event-stream"}) as reply:
            return reply.status_code == 200

    with client.events(ASK, json=body) as first:
        served.wait_until(lambda: served.model.requests)
        for _ in range(3):
            served.wait_until(finds_a_place)
        assert [entry["action"] for entry in served.audit()] == ["add_dataset"]
        served.release.set()
        assert list(first)[-1][0] == "result"


def test_a_shutdown_tells_those_who_wait(busy, refusal):
    served, _, body = busy
    with ThreadPoolExecutor() as threads, httpx.Client(base_url=served.address, trust_env=False, timeout=30) as other:
        reply = threads.submit(other.post, ASK, json=body)
        served.wait_until(lambda: served.model.requests)
        served.stop()
        assert refusal(reply.result(), 503) == "common.cancelled"
