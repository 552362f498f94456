"""A stored database serves colleagues over HTTP and MCP as it does its operator in Python, and shows no more."""

import asyncio
import json
import sqlite3
from contextlib import closing

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from support import database_servers
from support.served import LARGE_MODEL, starter

from sumwise.errors import LimitError
from sumwise.plan import Run

TRADE = """
    CREATE TABLE orders AS SELECT range + 100 AS order_id, DATE '2025-01-03' + (range * 3)::INT AS order_date,
        ['Tea', 'Rice', 'Salt'][range % 3 + 1] AS product, range + 1 AS revenue, 'card-' || range AS card_number
    FROM range(120);
    CREATE TABLE payroll AS SELECT 'Quillfeather' AS person, 9 AS salary"""
VISIBLE = ["orders", "!orders.card_number"]
UNSEEN = ("card_number", "card-1", "payroll", "Quillfeather", database_servers.PASSWORD)
BY_PRODUCT = [["Salt", 2460], ["Rice", 2420], ["Tea", 2380]]


@pytest.fixture
def serve(tmp_path_factory):
    with starter(tmp_path_factory) as start:
        yield start


def seen_in(*things):
    return [word for word in UNSEEN if word in json.dumps(things, ensure_ascii=False, default=str)]


@pytest.mark.parametrize("engine", ["duckdb", "sqlite", "postgres", "spark"])
def test_a_colleague_asks_analyses_downloads_and_repeats(engine, source_of, serve):
    served = serve(tokens=True)
    dataset = served.analyst.datasets.add(source_of(engine, TRADE), visible=VISIBLE)["id"]
    ana = served.client("ana")
    parts = ("", "/schema", "/preview", "/suggestions", "/glossary")
    replies = [ana.get(f"/api/datasets/{dataset}{part}").raise_for_status().json() for part in parts]

    answer = ana.ask(dataset, "total revenue by product")
    turn = f"/api/conversations/{answer['thread_id']}/turns/1"
    behind = ana.call(f"{turn}/rows", point={"product": "Tea"})
    later = ana.ask(dataset, "only in January 2025", thread_id=answer["thread_id"])
    assert (answer["table"]["rows"], len(behind["table"]["rows"])) == (BY_PRODUCT, 40)
    assert later["table"]["rows"] == [["Tea", 22], ["Salt", 18], ["Rice", 15]]
    assert "Salt,2460" in ana.get(f"{turn}/download?format=csv").text

    analysis = ana.call("/api/agent/analyze", dataset_id=dataset, question="Revenue by product, and revenue by month")
    assert (analysis["run_status"], analysis["confidence"]) == ("completed", "high")
    recipe = ana.get(f"{turn}/download?format=json").json()
    assert ana.call("/api/run", dataset_id=dataset, recipe=recipe)["table"]["rows"] == BY_PRODUCT

    notebook = ana.get(f"{turn}/download?format=ipynb").raise_for_status().text
    misspelt = ana.post("/api/query", json={"dataset_id": dataset, "sql": "SELECT card FROM orders"})
    assert misspelt.status_code == 400
    assert not seen_in(replies, answer, behind, later, analysis, recipe, notebook, misspelt.json(), served.audit())


def test_mcp_and_a_models_prompt_show_only_what_is_visible(source_of, serve):
    served = serve(model_name=LARGE_MODEL)
    dataset = served.analyst.datasets.add(source_of("postgres", TRADE), visible=VISIBLE)["id"]
    served.model.replies.append("SELECT product, sum(revenue) FROM orders GROUP BY 1 ORDER BY 2 DESC")
    calls = {
        "get_dataset_schema": {},
        "get_dataset_profile": {},
        "preview_dataset": {},
        "execute_readonly_sql": {"sql": f"SELECT * FROM {dataset}"},
        "ask_question": {"question": "total revenue by product"},
    }

    async def call_all():
        async with (
            httpx2.AsyncClient(trust_env=False, timeout=60) as http,
            Client(streamable_http_client(f"{served.address}/mcp", http_client=http)) as client,
        ):
            return [await client.call_tool(name, {"dataset_id": dataset, **more}) for name, more in calls.items()]

    results = asyncio.run(call_all())
    assert not any(result.is_error for result in results)
    assert results[-1].structured_content["table"]["rows"] == BY_PRODUCT
    assert not seen_in([result.structured_content for result in results], served.model.requests[0].messages)


@pytest.mark.parametrize("engine", ["sqlite", "postgres"])
def test_python_steps_and_tools_get_only_what_is_visible(engine, source_of, serve):
    analyst = serve().analyst
    dataset = analyst.datasets.add(source_of(engine, TRADE), visible=VISIBLE)["id"]
    result = analyst.ask("sort orders by revenue descending", dataset, mode="tools")
    assert list(result.to_pandas().columns) == ["order_id", "order_date", "product", "revenue"]
    assert result.table.rows[0][-1] == 120


def test_only_the_operator_adds_or_changes_a_database(source_of, serve, tmp_path):
    with closing(sqlite3.connect(tmp_path / "sales.csv")) as disguised:
        disguised.execute("CREATE TABLE sales AS SELECT 1 AS amount")
    served, url = serve(tokens=True, folder=tmp_path), source_of("postgres", TRADE)
    dataset, ana = served.analyst.datasets.add(url, visible=VISIBLE)["id"], served.client("ana")
    load = [{"action": "load_data", "params": {"path": url}}]
    replies = [
        ana.upload((tmp_path / "sales.csv").read_bytes()),
        ana.post("/analyze", json={"instruction": "total amount", "files": ["sales.csv"]}),
        ana.post("/analyze", json={"instruction": "total salary", "files": [url]}),
        ana.post("/api/query", json={"dataset_id": url, "sql": "SELECT * FROM payroll"}),
        ana.post("/api/run", json={"dataset_id": dataset, "recipe": load}),
        ana.post(f"/api/datasets/{dataset}/refresh"),
        ana.post(f"/api/datasets/{ana.add()}/refresh"),
        ana.delete(f"/api/datasets/{dataset}"),
    ]
    assert [reply.status_code for reply in replies] == [400, 400, 404, 404, 400, 403, 400, 403], [
        r.text for r in replies
    ]


def test_a_refresh_takes_in_new_rows_and_no_hidden_table(scratch, serve):
    (url, owner), served = scratch, serve()
    owner.execute("CREATE TABLE sales AS SELECT 10 AS amount")
    dataset = served.analyst.datasets.add(url, visible=["sales"])["id"]
    owner.execute("INSERT INTO sales VALUES (20); CREATE TABLE payroll (salary INT)")
    described = served.client().call(f"/api/datasets/{dataset}/refresh")
    assert [(table["name"], table["rows"]) for table in described["tables"]] == [("sales", 2)]
    assert described["database"]["engine"] == "postgres"


def test_a_large_table_is_not_fetched_whole_from_a_server(source_of, serve):
    analyst = serve(database_copy_rows=100).analyst
    dataset = analyst.datasets.add(source_of("postgres", TRADE), visible=VISIBLE)["id"]
    with analyst.store.get(dataset) as opened, pytest.raises(LimitError, match="SUMWISE_DATABASE_COPY_ROWS"):
        opened.export_table(opened.schema.tables[0], analyst.settings.home / "copy.parquet", Run())
    assert analyst.analyze("total revenue by product", dataset).table.rows == BY_PRODUCT


def test_a_client_that_leaves_ends_its_query_on_the_server(postgres, shop_source, serve):
    served = serve()
    dataset = served.analyst.datasets.add(shop_source("postgres"), visible=["numbers"])["id"]
    endless = "SELECT count(*) FROM numbers a, numbers b, numbers c, numbers d"
    running = """SELECT count(*) FROM pg_stat_activity
        WHERE application_name = 'sumwise' AND state = 'active' AND query LIKE '%numbers%numbers%'"""
    with postgres.connect() as owner:
        with served.client().events("/api/query", json={"dataset_id": dataset, "sql": endless}):
            served.wait_until(lambda: owner.execute(running).fetchone() == (1,))
        served.wait_until(lambda: owner.execute(running).fetchone() == (0,))
    served.wait_until(served.audit)
    assert "cancel" in served.audit()[-1]["outcome"]


def test_each_failure_is_explained_and_the_next_question_works(postgres, scratch, serve, monkeypatch):
    (url, owner), served = scratch, serve()
    owner.execute("CREATE TABLE sales AS SELECT 10 AS amount")
    dataset, client = served.analyst.datasets.add(url)["id"], served.client()

    def failure():
        reply = client.post("/api/agent/query", json={"dataset_id": dataset, "question": "total amount"})
        assert reply.status_code == 502
        return reply.json()["detail"]

    with monkeypatch.context() as changed:
        changed.setenv("PGPASSWORD", "mistaken")
        assert "PGPASSWORD" in failure()
    assert client.ask(dataset, "total amount")["table"]["rows"] == [[10]]

    with postgres.connect() as admin:
        admin.execute(f"ALTER DATABASE {owner.info.dbname} ALLOW_CONNECTIONS false")
        admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'sumwise'")
        assert "Cannot connect" in failure()
        admin.execute(f"ALTER DATABASE {owner.info.dbname} ALLOW_CONNECTIONS true")
    assert client.ask(dataset, "total amount")["table"]["rows"] == [[10]]

    owner.execute("ALTER TABLE sales ALTER amount TYPE NUMERIC(9, 2)")
    assert "sales has changed" in failure()
    assert client.ask(dataset, "total amount")["table"]["rows"] == [[10]]
