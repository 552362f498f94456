import csv
import io
from pathlib import Path
from urllib.parse import unquote

import pytest

from sumwise import Analyst

JSON_FIELDS = {"status", "answer", "confidence", "table", "steps", "charts", "warnings", "thread_id", "usage"}
BY_REGION = {"East": 200, "South": 90, "North": 61}
REQUEST = "Total revenue by region, and total revenue by product"


def turn_of(result):
    return f"/api/conversations/{result['conversation_id']}/turns/{result['turn']}"


def test_a_query_may_name_the_dataset_and_gives_at_most_1000_rows(client):
    dataset_id = client.add("n,kind\n" + "".join(f"{n},x\n" for n in range(1500)))
    result = client.call("/api/query", dataset_id=dataset_id, sql=f"SELECT n FROM {dataset_id} ORDER BY n")
    assert result.keys() >= JSON_FIELDS
    assert result["table"]["rows"] == [[n] for n in range(1000)] and result["table"]["truncated"]

    thread = client.ask(dataset_id, "how many rows")["thread_id"]
    turn = client.call("/api/query", dataset_id=dataset_id, sql="SELECT n FROM sales", thread_id=thread)
    download = client.get(f"{turn_of(turn)}/download", params={"format": "csv"})
    assert len(list(csv.reader(io.StringIO(download.text)))) == 1501


@pytest.mark.parametrize("sql", ["DELETE FROM sales", "SELECT 1; SELECT 2", "SELEC", "", "SELECT nothing FROM sales"])
def test_a_query_that_cannot_run_is_400(client, sales, refusal, sql):
    refusal(client.post("/api/query", json={"dataset_id": sales, "sql": sql}), 400)


def test_a_question_streams_its_stages_and_can_be_followed_up(client, sales):
    with client.events("/api/agent/query", json={"dataset_id": sales, "question": "total revenue by region"}) as events:
        *stages, (last, result) = events
    assert stages and {name for name, _ in stages} == {"stage"} and last == "result"
    assert result.keys() >= JSON_FIELDS and dict(result["table"]["rows"]) == BY_REGION
    follow_up = client.ask(sales, "only Lamp", thread_id=result["thread_id"])
    assert dict(follow_up["table"]["rows"]) == {"East": 80, "South": 90}
    conversation = client.get(f"/api/conversations/{result['conversation_id']}").json()
    assert [each["turn"] for each in conversation["results"]] == [1, 2]


def test_a_stream_ends_with_its_error(client):
    with client.events("/api/agent/query", json={"dataset_id": "dataset_0", "question": "x"}) as events:
        ((name, error),) = events
    assert (name, error["http_status"], error["error"]["type"]) == ("error", 404, "NotFoundError")


def test_an_answer_can_be_revised_opened_and_confirmed(client):
    result = client.ask(client.add(), "total revenue by region for Lamp")
    behind = client.call(f"{turn_of(result)}/rows", point={"region": "East"})
    assert behind["table"]["rows"] == [["East", "Lamp", 80, "2026-02-03"]]
    (facet,) = (each for each in result["understood"] if each["kind"] == "filter")
    revised = client.call(f"{turn_of(result)}/revise", facet_id=facet["id"], value=None)
    assert dict(revised["table"]["rows"]) == BY_REGION and revised["turn"] == 2
    assert client.call(f"{turn_of(result)}/confirm") == {"confirmed": True}


def own_query(client, dataset_id, sql):
    return client.call("/api/query", dataset_id=dataset_id, sql=sql, thread_id=client.ask(dataset_id)["thread_id"])


@pytest.mark.parametrize(
    ("sql", "revenues"),
    [
        ("SELECT region, SUM(revenue) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1", [120, 80]),
        ("SELECT region AS r, COUNT(*) n FROM sales WHERE revenue < 70 OR revenue > 100 GROUP BY r ORDER BY r", [120]),
        ("SELECT date_trunc('month', sale_date), MAX(revenue) FROM sales GROUP BY ALL ORDER BY 1 DESC", [80, 61]),
        ("SELECT NULLIF(product, 'Lamp') p, AVG(revenue) FROM sales GROUP BY p HAVING COUNT(*) > 1", [90, 80]),
        ("SELECT revenue > 85 AS large, COUNT(*) / SUM(COUNT(*)) OVER () FROM sales GROUP BY 1 ORDER BY 1", [80, 61]),
        ("WITH s AS (FROM sales) SELECT product || ' it''s', SUM(revenue) FROM s GROUP BY 1 ORDER BY 1", [61]),
    ],
)
def test_the_rows_behind_a_written_query(client, sales, sql, revenues):
    result = own_query(client, sales, sql)
    point = dict(zip(result["table"]["columns"], result["table"]["rows"][0], strict=True))
    behind = client.call(f"{turn_of(result)}/rows", point=point)
    assert sorted((row[2] for row in behind["table"]["rows"]), reverse=True) == revenues


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT region, SUM(revenue) FROM sales GROUP BY region, product",
        "SELECT region, SUM(revenue) FROM sales GROUP BY ROLLUP (region)",
        "SELECT region, revenue FROM sales",
    ],
)
def test_rows_that_cannot_be_told_are_not_guessed(client, sales, refusal, sql):
    reply = client.post(f"{turn_of(own_query(client, sales, sql))}/rows", json={"point": {"region": "East"}})
    assert refusal(reply, 400) == "server.no_rows_behind"


def test_the_rows_behind_a_step_of_an_analysis(client, sales, refusal):
    path = turn_of(client.call("/api/agent/analyze", dataset_id=sales, question=REQUEST)) + "/rows"
    behind = client.call(path, point={"product": "Lamp"}, step=2)
    assert sorted(row[0] for row in behind["table"]["rows"]) == ["East", "South"]
    refusal(client.post(path, json={"point": {}, "step": 3}), 404)


@pytest.mark.parametrize(
    ("ending", "start"),
    [("xlsx", b"PK"), ("png", b"\x89PNG"), ("svg", b"<svg"), ("html", b"<!"), ("ipynb", b"{"), ("json", b"{")],
)
def test_downloads_are_attachments_named_after_the_question(client, served, sales, ending, start):
    result = client.ask(sales, 'total "revenue"\r\nby region?')
    download = client.get(f"{turn_of(result)}/download", params={"format": ending})
    assert download.content.startswith(start)
    disposition = unquote(download.headers["content-disposition"])
    assert disposition == f"attachment; filename*=utf-8''total _revenue___by region.{ending}"
    served.wait_until(lambda: not list((served.home / "transfers").iterdir()))


def test_a_recipe_runs_on_other_data_without_the_model(client, served, sales, refusal):
    result = client.ask(sales)
    saved = client.call("/api/recipes", conversation_id=result["conversation_id"], turn=1)
    assert client.get("/api/recipes").json()["recipes"] == [saved] and saved["name"] == result["question"]
    other = client.add("region,product,revenue,sale_date\nWest,Desk,5,2026-03-01\nWest,Lamp,7,2026-03-02\n")
    recipe = client.get(f"/api/recipes/{saved['id']}").json()["recipe"]
    for named in ({"recipe_id": saved["id"]}, {"recipe": recipe}):
        ran = client.call("/api/run", dataset_id=other, keep=True, **named)
        assert ran["table"]["rows"] == [["West", 12]] and ran["usage"]["model_calls"] == 0
        assert client.get(f"{turn_of(ran)}/download").status_code == 200
    client.delete(f"/api/recipes/{saved['id']}").raise_for_status()
    refusal(client.post("/api/run", json={"dataset_id": other, "recipe_id": saved["id"]}), 404)
    refusal(client.post("/api/run", json={"dataset_id": other}), 422)


def test_an_action_list_reaches_no_file(client, sales, tmp_path):
    private = tmp_path / "private.csv"
    private.write_text("name,pay\nunseen,1\n")
    actions = [{"tool": "load_csv", "args": {"path": str(private)}}]
    reply = client.post("/api/run", json={"dataset_id": sales, "recipe": actions})
    assert reply.json()["status"] == "failed" and "unseen" not in reply.text


def test_an_analysis_and_its_history_survive_a_restart(serve, refusal):
    first = serve()
    client = first.client()
    analysis = client.call("/api/agent/analyze", dataset_id=client.add(), question=REQUEST, keep=True)
    assert analysis.keys() >= JSON_FIELDS | {"plan", "results", "report"}
    assert (analysis["succeeded_steps"], analysis["failed_steps"], analysis["run_status"]) == (2, 0, "completed")
    assert Path(analysis["chart"]["file_path"]).is_file()
    first.stop()

    client, path = serve(first.home).client(), f"/api/agent/analyze/{analysis['thread_id']}"
    assert client.get(f"{path}/state").json()["report"] == analysis["report"]
    times = [checkpoint["updated"] for checkpoint in client.get(f"{path}/history").json()["history"]]
    assert len(times) > 1 and times == sorted(times, reverse=True)
    (listed,) = client.get("/api/conversations", params={"kept": True}).json()["conversations"]
    client.delete(f"/api/conversations/{listed['id']}").raise_for_status()
    refusal(client.get(f"{path}/state"), 404)


def test_a_plan_can_be_reviewed_and_replaced(client, sales):
    plan = client.call("/api/agent/analyze", dataset_id=sales, question=REQUEST, review=True)
    assert plan["run_status"] == "awaiting_review" and not plan["results"]
    done = client.call(f"/api/agent/analyze/{plan['thread_id']}/resume", plan=["total revenue"])
    assert (done["table"]["rows"], done["turn"]) == ([[351]], plan["turn"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("around") / "served"
    for path in ("data/sales.csv", ".hidden/sales.csv", "home/sales.csv", "../sales.csv"):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text("region,revenue\nEast,1\nWest,5\nEast,2\n")
    (folder / "link.csv").symlink_to(folder.parent / "sales.csv")
    return folder


@pytest.fixture(scope="module")
def folder_client(serve_for_module, folder):
    return serve_for_module(folder / "home", folder=folder).client()


def test_an_instruction_gives_a_plan_that_runs(folder_client, folder, monkeypatch):
    reply = folder_client.call("/analyze", instruction="total revenue by region", files=["data/sales.csv"])
    assert reply.keys() >= JSON_FIELDS and reply["explanation"]
    assert reply["result"]["shape"] == [2, 2]
    assert sorted(tuple(row.values()) for row in reply["result"]["head"]) == [("East", 3), ("West", 5)]
    assert reply["plan"][0]["args"]["path"] == "data/sales.csv"
    monkeypatch.chdir(folder)
    with Analyst() as analyst:
        assert sorted(analyst.run(reply["plan"]).table.rows) == [["East", 3], ["West", 5]]


@pytest.mark.parametrize(
    ("name", "status"),
    [
        *((name, 403) for name in ("../sales.csv", "../absent.csv", "link.csv", ".hidden/sales.csv", "home/sales.csv")),
        *((name, 404) for name in ("data", "absent.csv", "data/*.csv", "a\0b", "x" * 5000, "")),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_an_instruction_reads_only_the_served_folder(folder_client, refusal, name, status):
    refusal(folder_client.post("/analyze", json={"instruction": "total revenue", "files": [name]}), status)
