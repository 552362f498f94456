"""What is learnt of a database: keys, comments, types, and profiles from samples."""

import sqlite3
from contextlib import closing

import pytest

from sumwise.errors import QueryError
from sumwise.plan import Run


def links(schema):
    return {(r.table, r.column, r.parent, r.parent_column, r.origin) for r in schema.relationships}


def test_postgres_keys_comments_and_names(scratch, store):
    url, owner = scratch
    owner.execute("""
        CREATE SCHEMA crm;
        CREATE TABLE crm.people (code TEXT PRIMARY KEY, "Name" TEXT, name TEXT);
        CREATE TABLE people (id INT);
        CREATE TABLE sales (buyer TEXT REFERENCES crm.people, amt NUMERIC, day DATE) PARTITION BY RANGE (day);
        CREATE TABLE sales_rest PARTITION OF sales DEFAULT;
        INSERT INTO crm.people VALUES ('a', 'upper', 'lower');
        COMMENT ON TABLE sales IS '销售记录'; COMMENT ON COLUMN sales.amt IS '销售额'""")
    with store.open([url], Run()) as dataset:
        assert [table.name for table in dataset.schema.tables] == ["crm_people", "public_people", "sales"]
        assert links(dataset.schema) == {("sales", "buyer", "crm_people", "code", "declared")}
        sales = dataset.schema.table("sales")
        assert (sales.comment, sales.column("amt").comment) == ("销售记录", "销售额")
        assert dataset.query("SELECT name, name_1 FROM crm_people", Run()).rows == [["upper", "lower"]]


def test_postgres_types(scratch, store):
    url, owner = scratch
    owner.execute("""
        CREATE TYPE mood AS ENUM ('glad');
        CREATE TABLE kinds AS SELECT 30000::SMALLINT AS small, 1.1::REAL AS single, 2.5::MONEY AS cash,
            'a'::CHAR(3) AS padded, 'glad'::mood AS mood, '{"a": 1}'::JSONB AS document, ARRAY[1, 2] AS list,
            'infinity'::DATE AS until, 'NaN'::NUMERIC AS broken, '08:30'::TIME AS opens""")
    with store.open([url], Run()) as dataset:
        assert dataset.query(
            "SELECT * REPLACE (small * small AS small) FROM kinds WHERE mood <> 'sad'", Run()
        ).rows == [[900_000_000, 1.1, 2.5, "a", "glad", '{"a": 1}', "{1,2}", "9999-12-31", None, "08:30:00"]]


def test_a_large_table_is_sampled_and_says_so(shop_source, new_store):
    with new_store(database_sample_rows=200).open([shop_source("postgres")], Run()) as dataset:
        numbers = dataset.schema.table("numbers")
    assert "sample" in numbers.warnings[0].render()
    assert (numbers.rows, numbers.column("n").sum, numbers.column("n").maximum) == (3000, 4_498_500, 2999)
    label = numbers.column("label")
    assert (label.approximate, label.values_complete, label.unique, label.distinct) == (True, False, True, 3000)
    assert numbers.column("third").distinct == 3


@pytest.mark.parametrize("engine", ["duckdb", "sqlite", "spark"])
def test_every_engine_can_sample(engine, shop_source, new_store):
    with new_store(database_sample_rows=200).add([shop_source(engine)], Run(), visible=["numbers"]) as dataset:
        column = dataset.schema.table("numbers").column("n")
    assert column.approximate
    assert 1000 < column.quartiles[1] < 2000, "the sample is spread over the table, not its first rows"


def test_without_time_for_counts_the_planners_estimate_is_used(shop_source, new_store):
    hurried = new_store(database_sample_rows=200, database_profile_seconds=0)
    with hurried.open([shop_source("postgres")], Run()) as dataset:
        numbers = dataset.schema.table("numbers")
    assert (numbers.rows, numbers.column("n").sum) == (3000, None)
    assert "estimate" in numbers.warnings[0].render()


def test_a_refresh_finds_new_values(scratch, store):
    url, owner = scratch
    owner.execute("CREATE TABLE sales AS SELECT 'east' AS region")
    with store.add([url], Run()) as before:
        owner.execute("INSERT INTO sales VALUES ('west')")
        assert before.query("SELECT count(*) FROM sales", Run()).rows == [[2]]
    with store.refresh(before.id, Run()) as after:
        assert set(after.schema.table("sales").column("region").values) == {"east", "west"}


@pytest.fixture
def sqlite_dataset(store, tmp_path):
    def opened(script):
        with closing(sqlite3.connect(tmp_path / "app data #1.db")) as owner:
            owner.executescript(script)
        return store.open([tmp_path / "app data #1.db"], Run())

    return opened


def test_sqlite_columns_are_judged_by_what_they_hold(sqlite_dataset):
    with sqlite_dataset("""
        CREATE TABLE Users (id INTEGER PRIMARY KEY);
        CREATE TABLE visits (who REFERENCES users, day TEXT, at DATETIME, seen TEXT,
            code TEXT COLLATE NOCASE, cost REAL);
        INSERT INTO visits VALUES (1, '2025-01-02', 1735689600, '2025-01-02T03:04:05', '007', ''),
            (1, '', NULL, NULL, 'A', 2)
    """) as dataset:
        assert links(dataset.schema) == {("visits", "who", "Users", "id", "declared")}
        assert dataset.query("SELECT * FROM visits WHERE code <> 'a'", Run()).rows == [
            [1, "2025-01-02", "2025-01-01T08:00:00+08:00", "2025-01-02T03:04:05", "007", None],
            [1, None, None, None, "A", 2.0],
        ]


def test_a_stray_word_among_sqlite_numbers_is_named_and_not_taken_for_zero(sqlite_dataset):
    script = f"CREATE TABLE sales (amount REAL); INSERT INTO sales VALUES {'(1), ' * 11_000} ('n/a')"
    with sqlite_dataset(script) as dataset, pytest.raises(QueryError, match="'n/a'"):
        dataset.query("SELECT avg(amount) FROM sales", Run())


@pytest.mark.parametrize("engine", ["duckdb", "sqlite", "postgres", "spark"])
def test_dates_stored_as_text_are_dates(engine, source_of, new_store):
    source = source_of(
        engine,
        """CREATE TABLE events AS SELECT * FROM (VALUES
            ('20250131', '2025-01-31', '2025-01-31 08:00:00', '20250101'),
            ('20250201', '', '2025-02-01', '20250102')) t(dt, day, moment, order_no)""",
    )
    with new_store().open([source], Run()) as dataset:
        assert [column.kind for column in dataset.schema.tables[0].columns] == ["date", "date", "date", "text"]
        assert dataset.query("SELECT * FROM events WHERE month(dt) = 2", Run()).rows == [
            ["2025-02-01", None, "2025-02-01T00:00:00", "20250102"]
        ]


def test_a_word_far_down_among_text_dates_keeps_the_column_text(scratch, new_store):
    url, owner = scratch
    owner.execute("CREATE TABLE events AS SELECT '2025-01-31' AS day FROM generate_series(1, 300)")
    owner.execute("INSERT INTO events VALUES ('soon')")
    with new_store(database_sample_rows=200).open([url], Run()) as dataset:
        assert dataset.query("SELECT max(day) FROM events", Run()).rows == [["soon"]]
