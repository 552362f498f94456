"""What the operator has not listed appears nowhere."""

import json

import pytest

from sumwise.engines.catalog import RemoteColumn, RemoteTable
from sumwise.engines.visibility import Visibility
from sumwise.errors import InputError, QueryError, SourceError
from sumwise.plan import Run

HIDDEN = ("Item Name", "Banana", "客户", "上海", "numbers")
PLACES = {("sales", "orders"): "id total", ("sales", "people"): "id name ssn", ("hr", "people"): "id pay"}
TABLES = [
    RemoteTable(*place, tuple(RemoteColumn(name, "text", "VARCHAR") for name in names.split()))
    for place, names in PLACES.items()
]


def seen(*entries):
    tables = Visibility(entries).apply(TABLES, first_time=True)
    return "; ".join(f"{t.schema}.{t.real}: {' '.join(column.real for column in t.columns)}" for t in tables)


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (["hr"], "hr.people: id pay"),
        (["Orders"], "sales.orders: id total"),
        (["sales.people", "!people.ssn"], "sales.people: id name"),
        (["people.id"], "sales.people: id; hr.people: id"),
        (['"sales".ord*.total'], "sales.orders: total"),
        (["!sales", "!*.*.pay"], "hr.people: id"),
    ],
)
def test_entries_name_schemas_tables_and_columns(entries, expected):
    assert seen(*entries) == expected


@pytest.mark.parametrize("entry", ["!people.snn", "order", "a.b.c.d", "sales..id", ""])
def test_a_mistyped_entry_is_refused(entry):
    with pytest.raises(InputError, match="visible"):
        seen(entry)


@pytest.mark.parametrize("engine", ["duckdb", "sqlite", "postgres", "spark"])
def test_the_rest_is_in_no_profile_result_or_error(engine, shop_source, store):
    with store.add([shop_source(engine)], Run(), visible=["orders", "!orders.item name"]) as dataset:
        said = [dataset.to_dict(), repr(dataset.schema)]
        assert len(dataset.query("SELECT * FROM orders", Run()).columns) == 10
        for sql in [
            "SELECT o.* FROM orders o",
            "SELECT orders FROM orders",
            "SELECT to_json(o), o::VARCHAR FROM orders o",
            "SELECT COLUMNS('.*') FROM orders",
            "SELECT #3 FROM orders",
            "SELECT c FROM orders AS o(a, b, c)",
            "SELECT item FROM orders",
            "SELECT item FROM orders, (VALUES (1)) AS v(x)",
            "SELECT * FROM missing",
        ]:
            try:
                said.append(vars(dataset.query(sql, Run())))
            except QueryError as error:
                said.append(str(error))
        for sql in ['SELECT "Item Name" FROM orders', "SELECT 1 FROM 客户", "FROM histogram('客户', 城市)"]:
            with pytest.raises(QueryError):
                dataset.query(sql, Run())
    assert not [word for word in HIDDEN if word in json.dumps(said, ensure_ascii=False)]


def test_a_key_to_a_hidden_table_is_no_relationship(scratch, store):
    url, owner = scratch
    owner.execute("CREATE TABLE secrets (id INT PRIMARY KEY); CREATE TABLE notes (about INT REFERENCES secrets)")
    with store.add([url], Run(), visible=["notes"]) as dataset:
        assert "secrets" not in repr(dataset.schema)


def test_renaming_a_hidden_column_does_not_show_it(scratch, store):
    url, owner = scratch
    owner.execute("CREATE TABLE people (name TEXT, ssn TEXT)")
    with store.add([url], Run(), visible=["!people.ssn"]) as dataset:
        owner.execute("ALTER TABLE people RENAME ssn TO tax_id")
        with pytest.raises(SourceError, match="entry 1") as refusal:
            store.refresh(dataset.id, Run())
        assert "ssn" not in str(refusal.value)
        assert dataset.query("SELECT * FROM people", Run()).columns == ["name"]


def test_what_the_login_may_not_read_is_left_out(scratch, store):
    url, owner = scratch
    owner.execute(f"""
        CREATE ROLE clerk LOGIN PASSWORD '{owner.info.password}';
        CREATE TABLE people (name TEXT, ssn TEXT); CREATE TABLE pay (amount INT);
        GRANT SELECT (name) ON people TO clerk""")
    with store.open([url.replace("owner@", "clerk@")], Run()) as dataset:
        assert [(t.name, [c.name for c in t.columns]) for t in dataset.schema.tables] == [("people", ["name"])]
