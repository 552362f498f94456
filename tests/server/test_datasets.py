import io
import json
import os
import sqlite3
from contextlib import closing

import openpyxl
import pytest

from sumwise.server import files


def test_an_upload_is_summarized_and_described(client):
    dataset = client.upload("region,revenue\nEast,1\nEast,1\nWest,\n", name="销售.csv").json()
    summary, path = dataset["summary"], f"/api/datasets/{dataset['dataset_id']}"
    assert (summary["rows"], summary["duplicate_rows"]) == (3, 1)
    assert summary["missing_values"] == {"region": 0, "revenue": 1}
    assert "excel_structure" not in summary
    assert client.get(path).json() == dataset
    schema = client.get(f"{path}/schema").json()
    assert schema["tables"][0]["name"] == "销售"
    assert [(column["name"], column["kind"]) for column in schema["columns"]] == [
        ("region", "text"),
        ("revenue", "number"),
    ]


def test_a_preview_has_at_most_five_rows(client, refusal):
    path = f"/api/datasets/{client.add('n,m' + ''.join(f'{chr(10)}{n},x' for n in range(9)))}/preview"
    assert client.get(path).json()["rows"] == [[n, "x"] for n in range(5)]
    assert [len(client.get(path, params={"limit": limit}).json()["rows"]) for limit in (2, 50)] == [2, 5]
    assert refusal(client.get(path, params={"table": "other"}), 404) == "server.no_table"


def test_a_workbook_tells_its_structure(client):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Q1"
    for row in (["Quarterly report"], [], ["region", "sales"], ["East", 1], ["West", 2]):
        book.active.append(row)
    book.save(content)
    structure = client.upload(content.getvalue(), "report.xlsx").json()["summary"]["excel_structure"]
    assert (structure["sheet"], structure["header_rows"], len(structure["tables"])) == ("Q1", [3], 1)


def test_several_files_make_one_dataset_even_if_their_names_repeat(client):
    parts = [("file", ("data.csv", "city,people\nRome,3\n")), ("file", ("data.csv", "item,price\nPen,2\n"))]
    tables = client.post("/api/datasets/upload", files=parts).json()["tables"]
    assert [table["preview"] for table in tables] == [[["Rome", 3]], [["Pen", 2]]]


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("../../escape.csv", "escape.csv"),
        ("C:\\Users\\me\\sales.csv", "sales.csv"),
        ("<img src=x>.csv", "_img src=x_.csv"),
        ("*.csv", "_.csv"),
        ("nul.csv", "_nul.csv"),
        ("销" * 200 + ".csv", "销" * 60 + ".csv"),
    ],
)
def test_a_file_name_is_never_a_path(client, served, given, kept):
    assert [file["name"] for file in client.upload(name=given).json()["files"]] == [kept]
    assert not list((served.home / "transfers").iterdir())


def test_a_bad_file_is_named_without_the_servers_paths(client, served, refusal):
    for name, content in (("empty.csv", b""), ("cut.xlsx", b"PK\x03\x04 cut short")):
        reply = client.upload(content, name)
        refusal(reply, 400)
        assert name in reply.json()["detail"] and str(served.home) not in reply.text


def test_a_database_cannot_be_uploaded_but_a_stored_one_works(client, served, sales, refusal, tmp_path):
    path = tmp_path / "shop.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript("CREATE TABLE items (price INTEGER); INSERT INTO items VALUES (3), (4)")
    assert refusal(client.upload(path.read_bytes(), "shop.csv"), 400) == "server.database_file"
    added = client.post(f"/api/datasets/{sales}/files", files={"file": ("shop.db", path.read_bytes())})
    assert refusal(added, 400) == "server.database_file"
    for source in (str(path), f"sqlite:///{path}"):
        refusal(client.post("/api/query", json={"dataset_id": source, "sql": "SELECT 1"}), 404)
    assert client.rows(served.analyst.datasets.add(path)["id"], "SELECT SUM(price) FROM items") == [[7]]


def test_uploads_past_a_limit_are_refused(client, refusal):
    large = b"a,b\n" + b"1,2\n" * 300_000
    assert refusal(client.upload(large), 413) == "server.too_large"
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    unannounced = client.post(
        "/api/datasets/upload",
        content=iter([head, large, b"\r\n--x--\r\n"]),
        headers={"Content-Type": "multipart/form-data; boundary=x"},
    )
    assert refusal(unannounced, 413) == "server.too_large"
    many = [("file", (f"{n}.csv", "a\n1\n")) for n in range(4)]
    assert refusal(client.post("/api/datasets/upload", files=many), 413) == "server.too_many_files"


def test_a_reading_can_be_given_and_corrected(client, refusal):
    reading = json.dumps({"column_types": {"zip": "text"}})
    dataset_id = client.add("zip,day\n10115,01/02/2026\n", reading=reading)
    assert client.rows(dataset_id, "SELECT zip FROM sales") == [["10115"]]
    for order, day in (("dmy", "2026-02-01"), ("mdy", "2026-01-02")):
        dataset = client.call(f"/api/datasets/{dataset_id}/reread", reading={"date_order": order})
        assert dataset["tables"][0]["preview"] == [[10115, day]]
    refusal(client.upload(reading="{"), 422)
    refusal(client.upload(reading='{"date_order": "sideways"}'), 400)


def test_next_months_file_is_added_or_replaces(client):
    dataset_id = client.add("region,revenue\nEast,1\n", "sales_jan.csv")
    for name, fields, total in (("sales_feb.csv", {}, 11), ("sales_all.csv", {"replace": "true"}, 100)):
        file = (name, f"region,revenue\nWest,{10 if total == 11 else total}\n")
        client.post(f"/api/datasets/{dataset_id}/files", files={"file": file}, data=fields).raise_for_status()
        assert client.rows(dataset_id, f"SELECT SUM(revenue) FROM {dataset_id}") == [[total]]


def test_pasted_cells_become_a_table(client, refusal):
    dataset = client.call("/api/datasets/paste", text="地区\t金额\r\n华东, 上海\t1,200\r\n华南\t30\r\n")
    assert dataset["tables"][0]["preview"] == [["华东, 上海", 1200], ["华南", 30]]
    column = client.call("/api/datasets/paste", text="amount\n1,200\n3,400\n")
    assert column["tables"][0]["preview"] == [[1200], [3400]]
    assert refusal(client.post("/api/datasets/paste", json={"text": " \n"}), 400) == "server.nothing_pasted"


@pytest.mark.parametrize(("language", "table"), [("en-GB,zh;q=0.5", "orders"), ("fr,zh-CN;q=0.9,en;q=0.8", "订单")])
def test_the_example_and_its_suggestions_work_in_both_languages(client, language, table):
    headers = {"Accept-Language": language}
    dataset = client.post("/api/datasets/example", headers=headers).json()
    assert dataset["summary"]["name"] == table
    first, *_ = client.get(f"/api/datasets/{dataset['id']}/suggestions", headers=headers).json()["questions"]
    assert first.isascii() == table.isascii()
    assert client.ask(dataset["id"], first)["status"] == "answered"


def test_a_glossary_is_checked_and_saved(client, refusal):
    path = f"/api/datasets/{client.add()}/glossary"
    edited = client.get(path).json()["text"] + "\n# Ours.\n"
    client.put(path, json={"text": edited}).raise_for_status()
    refusal(client.put(path, json={"text": "[[["}), 400)
    assert client.get(path).json()["text"] == edited


def test_deleting_a_dataset_takes_its_conversations(client, refusal):
    dataset_id = client.add()
    conversation = client.ask(dataset_id, keep=True)["conversation_id"]
    assert dataset_id in [each["id"] for each in client.get("/api/datasets").json()["datasets"]]
    client.delete(f"/api/datasets/{dataset_id}").raise_for_status()
    refusal(client.get(f"/api/datasets/{dataset_id}"), 404)
    refusal(client.get(f"/api/conversations/{conversation}"), 404)


def test_only_old_leftovers_are_swept(tmp_path):
    old, recent = tmp_path / "transfers" / "old", tmp_path / "transfers" / "recent"
    old.mkdir(parents=True)
    recent.mkdir()
    os.utime(old, (0, 0))
    files.sweep(tmp_path)
    assert (old.exists(), recent.exists()) == (False, True)
