import os
import re
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

JSON = {"Content-Type": "application/json"}
EXAMPLES = int(os.environ.get("SUMWISE_TEST_FUZZ_EXAMPLES", 5))  # for each route


def test_the_page_and_the_docs_load_nothing_from_elsewhere(client):
    for path in ("/", "/docs"):
        page = client.get(path)
        policy = page.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        links = [
            link for link in re.findall(r'(?:src|href)="([^"]+)"', page.text) if not link.startswith(("#", "data:"))
        ]
        assert links and not any("//" in link for link in links)
        assert {client.get(f"/{link}").status_code for link in links} == {200}


def test_the_frameworks_errors_have_the_one_shape(client, refusal):
    assert refusal(client.get("/nothing"), 404) == refusal(client.get("/static/%2e%2e/app.py"), 404)
    wrong_method = client.get("/api/query")
    assert refusal(wrong_method, 405) and wrong_method.headers["allow"] == "POST"
    refusal(client.post("/api/datasets/upload", content="x", headers={"Content-Type": "multipart/form-data"}), 400)
    missing = client.post("/api/query", json={"sql": "SELECT 1"}, headers={"Accept-Language": "zh-CN"})
    assert refusal(missing, 422) and re.search("格式.*dataset_id", missing.json()["detail"])
    refusal(client.post("/api/query", json={"sql": " " * (5 << 20)}), 413)


@pytest.mark.parametrize(
    "recipe", ["[NaN]", "[1e999]", '["\\ud800"]', "[" * 500 + "]" * 500, "[" * 9999 + "]" * 9999, "["], ids=range(6)
)
def test_json_that_could_not_be_stored_is_refused(client, sales, refusal, recipe):
    reply = client.post("/api/run", content=f'{{"dataset_id": "{sales}", "recipe": {recipe}}}', headers=JSON)
    assert refusal(reply, 400 if len(recipe) > 9999 else 422) in ("server.bad_shape", "server.bad_request")


def test_every_route_is_in_the_manual(client):
    manual = (Path(__file__).parents[2] / "docs" / "http.md").read_text("utf-8")
    manual = re.sub(r"\{\w+\}", "{}", manual.replace("TURN/", "/api/conversations/{id}/turns/{turn}/"))
    paths = [re.sub(r"\{\w+\}", "{}", path) for path in client.get("/openapi.json").json()["paths"]]
    assert [path for path in paths if f" {path}`" not in manual] == []


def test_schemathesis_finds_no_server_error(serve, tmp_path, monkeypatch):
    """Ids are mostly swapped for real ones, or nearly every request would end at a 404."""
    monkeypatch.chdir(tmp_path)
    served = serve(tokens=True, folder=tmp_path)
    served.model.replies += ["SELECT SUM(revenue) FROM sales"] * 2000
    client, login = served.client("ana"), {"Authorization": f"Bearer {served.tokens['ana']}"}
    dataset_id = client.add()
    thread = client.call("/api/agent/analyze", dataset_id=dataset_id, question="total revenue", review=True)[
        "thread_id"
    ]
    client.ask(dataset_id, thread_id=thread)
    real = {"dataset_id": dataset_id, "thread_id": thread, "conversation_id": thread, "turn": 2}
    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    operations = sorted((each.ok() for each in schema.get_all_operations()), key=lambda each: each.method == "delete")
    statuses = set()

    for operation in operations:
        cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode])

        @seed(6)
        @settings(
            max_examples=EXAMPLES,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases, st.sampled_from([True, True, True, False]))
        def send(case, with_real_ids):
            for part in (case.path_parameters, case.body):
                if with_real_ids and isinstance(part, dict):
                    part.update({key: real[key] for key in real.keys() & part.keys()})
            reply = case.call(served.address, headers=login, timeout=60)
            statuses.add(reply.status_code)
            assert reply.status_code < 500, reply.text

        send()
    assert statuses >= {200, 400, 404, 422}
