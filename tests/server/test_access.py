import logging

import pytest

from sumwise import Analyst, InputError
from sumwise.server import logs
from sumwise.server.listening import HttpServer

PATHS = ("/", "/health", "/api/datasets", "/mcp")


@pytest.fixture(scope="module")
def shared(serve_for_module):
    return serve_for_module(tokens=True)


@pytest.mark.parametrize("host", ["site.example", "localhost.example:80", "127.0.0.1.example", "a@localhost", "[x"])
def test_a_foreign_host_is_refused(client, refusal, host):
    assert {refusal(client.get(path, headers={"Host": host}), 403) for path in PATHS} == {"server.foreign_host"}


@pytest.mark.parametrize("origin", ["https://site.example", "null", "http://localhost:1", "http://[", ""])
def test_a_foreign_origin_is_refused(client, refusal, origin):
    assert {refusal(client.post(path, headers={"Origin": origin}), 403) for path in PATHS} == {"server.foreign_origin"}


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "[::1]"])
def test_loopback_names_are_accepted(client, name):
    host = f"{name}:{client.base_url.port}"
    assert client.get("/api/session", headers={"Host": host, "Origin": f"http://{host}"}).json()["owner"] is None


def test_another_address_needs_tokens():
    with Analyst() as analyst, pytest.raises(InputError, match="SUMWISE_TOKENS"):
        HttpServer(analyst, "0.0.0.0", 0)


@pytest.mark.parametrize("tokens", ["secret-0123456789abcdef", "ana:secret", "a:secret-0123456789,b:secret-0123456789"])
def test_bad_tokens_stop_the_start_and_are_not_shown(tokens):
    with Analyst(tokens=tokens) as analyst, pytest.raises(InputError, match="Entry") as refused:
        HttpServer(analyst, port=0)
    assert "secret" not in str(refused.value)


def test_every_route_but_the_public_ones_needs_a_token(shared, refusal):
    nobody = shared.client()
    assert nobody.get("/health").json()["login_required"]
    assert [nobody.get(path).status_code for path in ("/", "/docs")] == [200, 200]
    paths = nobody.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path, methods in paths.items() for method in methods if path != "/health"]
    for method, path in [*routes, ("post", "/mcp")]:
        for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": f"Basic {shared.tokens['ana']}"}):
            reply = nobody.request(method, path, headers=headers)
            assert refusal(reply, 401) == "server.login" and reply.headers["www-authenticate"] == "Bearer"


def test_with_tokens_any_host_works_but_no_foreign_origin(shared, refusal):
    ana, host = shared.client("ana"), {"Host": "data.example"}
    assert ana.get("/api/session", headers={**host, "Origin": "https://data.example"}).json()["owner"] == "ana"
    refusal(ana.get("/api/session", headers={**host, "Origin": "https://site.example"}), 403)


def test_what_is_someone_elses_does_not_exist(shared, refusal):
    ana, bo = shared.client("ana"), shared.client("bo")
    hers, his = ana.add(), bo.add()
    thread = ana.ask(hers)["thread_id"]
    analysis = ana.call("/api/agent/analyze", dataset_id=hers, question="total revenue by region", review=True)
    recipe = ana.call("/api/recipes", conversation_id=thread, turn=1)["id"]
    ids = {"dataset_id": hers, "conversation_id": thread, "turn": 1, "recipe_id": recipe}
    body = {
        **ids,
        "sql": "SELECT 1",
        "question": "total revenue",
        "text": "",
        "reading": {},
        "facet_id": "",
        "point": {},
    }
    paths = bo.get("/openapi.json").json()["paths"]
    on_data = ["/api/query", "/api/agent/query", "/api/agent/analyze", "/api/run"]

    routes = [(method, path) for path, methods in paths.items() for method in methods if "{" in path or path in on_data]
    for method, path in [*routes, ("post", "/api/recipes")]:
        content = {"files": {"file": ("a.csv", "a\n1\n")}} if path.endswith("/files") else {"json": body}
        refusal(bo.request(method, path.format(**ids, thread_id=analysis["thread_id"]), **content), 404)
    for path in on_data:
        refusal(bo.post(path, json={**body, "dataset_id": his, "thread_id": thread}), 404)
    refusal(bo.post("/api/query", json={"dataset_id": his, "sql": f"SELECT * FROM {hers}"}), 400)

    for kind, own in (("datasets", hers), ("conversations", thread), ("recipes", recipe)):
        assert own in ana.get(f"/api/{kind}").text and own not in bo.get(f"/api/{kind}").text


def test_a_shared_dataset_can_be_read_but_not_changed(shared, refusal, tmp_path):
    (tmp_path / "sales.csv").write_text("region,revenue\nEast,1\n")
    dataset_id, bo = shared.analyst.datasets.add(tmp_path / "sales.csv")["id"], shared.client("bo")
    path, result = f"/api/datasets/{dataset_id}", bo.ask(dataset_id)
    assert result["table"]["rows"] == [["East", 1]] and not bo.get(path).json()["editable"]
    for reply in (
        bo.delete(path),
        bo.put(f"{path}/glossary", json={"text": ""}),
        bo.post(f"{path}/reread", json={"reading": {}}),
        bo.post(f"{path}/files", files={"file": ("a.csv", "a\n1\n")}),
        bo.post(f"/api/conversations/{result['thread_id']}/turns/1/confirm"),
        bo.put("/api/model", json={"model": "openai/other"}),
        bo.get("/api/model/choices"),
        bo.post("/analyze", json={"instruction": "total", "files": ["pyproject.toml"]}),
    ):
        refusal(reply, 403)


def test_the_logs_say_who_ran_what_and_hold_no_keys_or_rows(shared, caplog, monkeypatch, refusal):
    caplog.set_level(logging.INFO, "sumwise.server")
    caplog.handler.setFormatter(logs.JsonFormatter())
    ana = shared.client("ana")
    dataset_id = ana.add("region,revenue\nAtlantis,1\nLemuria,2\n")
    sql = "SELECT CAST(region AS INTEGER) FROM sales"
    failed = ana.post("/api/query", json={"dataset_id": dataset_id, "sql": sql})
    result = ana.ask(dataset_id)
    ana.call(f"/api/conversations/{result['thread_id']}/turns/1/rows", point={"region": "Atlantis"})
    monkeypatch.setattr(Analyst, "suggest", lambda *_: {}["Atlantis"])
    bug = ana.get(f"/api/datasets/{dataset_id}/suggestions")
    assert refusal(bug, 500) == "server.bug" and "Atlantis" not in bug.text

    _, query, ask, rows = shared.audit()[-4:]
    assert (query["owner"], query["sql"], query["request_id"]) == ("ana", sql, failed.headers["x-request-id"])
    assert query["outcome"] == failed.json()["error"]["code"]
    assert (ask["question"], ask["steps"]) == (result["question"], [{"sql": result["steps"][0]["code"]}])
    assert (rows["action"], rows["dataset_id"]) == ("rows", dataset_id)
    assert query["request_id"] in caplog.text and '"exception": "KeyError"' in caplog.text
    for secret in ("Atlantis", shared.tokens["ana"]):
        assert secret not in caplog.text + str(shared.audit())
