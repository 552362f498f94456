"""Each engine refuses by itself, should something get past the guard."""

from contextlib import closing

import duckdb
import pytest
import sqlglot

from sumwise.engines.duck import DuckEngine
from sumwise.errors import InputError, LimitError, QueryError
from sumwise.plan import Run
from sumwise.settings import Settings


@pytest.fixture
def database(tmp_path):
    for name in ("own", "other"):
        with duckdb.connect(tmp_path / f"{name}.db") as connection:
            connection.execute(f"CREATE TABLE {name} AS SELECT 1 AS n")
    (tmp_path / "other.csv").write_text("n\n1\n")
    return tmp_path / "own.db"


def unguarded(database, sql, **settings):
    with closing(DuckEngine(database, Settings.load(**settings))) as engine:
        return engine.run(sqlglot.parse_one(sql, dialect="duckdb"), limit=1000, run=Run()).rows


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT * FROM read_csv('{folder}/other.csv')",
        "SELECT * FROM '{folder}/other.csv'",
        "SELECT * FROM glob('{folder}/*')",
        "COPY own TO '{folder}/copy.csv'",
        "ATTACH '{folder}/other.db'",
        "LOAD '{folder}/some.duckdb_extension'",
        "SET enable_external_access = true",
        "SET memory_limit = '1TB'",
        "DELETE FROM own",
        "CREATE TABLE memory.main.more (n INTEGER)",
    ],
)
def test_duckdb_is_locked_down(database, sql):
    refused = pytest.raises(QueryError, match=r"disabled|locked|read-only")
    with closing(DuckEngine(database, Settings.load())) as engine, refused, engine.cursor(10, Run()) as (cursor, _):
        cursor.execute(sql.format(folder=database.parent))


def test_another_open_dataset_cannot_be_reached(database):
    with closing(DuckEngine(database.with_name("other.db"), Settings.load())):
        assert unguarded(database, "SELECT table_name FROM duckdb_tables()") == [["own"]]


def test_memory_is_limited(database):
    with pytest.raises(LimitError, match="SUMWISE_QUERY_MEMORY_MB"):
        unguarded(database, "SELECT len(list(range)) FROM range(100000000)", query_memory_mb=50)


def test_the_text_of_a_result_is_limited(database):
    with pytest.raises(LimitError, match="SUMWISE_RESULT_CHARACTERS"):
        unguarded(database, "SELECT repeat('x', 600) FROM range(2)", result_characters=1000)


def test_an_unknown_time_zone_is_named(database):
    with pytest.raises(InputError, match="Mars/Olympus"):
        unguarded(database, "SELECT 1", time_zone="Mars/Olympus")


def test_a_median_of_dates_is_still_a_date(database):
    assert unguarded(database, "SELECT median(DATE '2025-01-02') FROM own") == [["2025-01-02T00:00:00"]]


@pytest.mark.parametrize("sql", ["DELETE FROM numbers", "ATTACH ':memory:' AS other", "PRAGMA query_only = false"])
def test_sqlite_only_reads(shop_on, sql):
    with pytest.raises(QueryError, match="not authorized"):
        shop_on("sqlite").engine._ask(sql, Run())


def test_postgres_reads_in_a_read_only_transaction_with_a_time_out(scratch, new_store):
    url, owner = scratch
    owner.execute("""
        CREATE TABLE visits (n INT);
        CREATE FUNCTION visit() RETURNS INT AS 'INSERT INTO visits VALUES (1) RETURNING n' LANGUAGE sql;
        CREATE VIEW writing AS SELECT visit() AS n;
        CREATE VIEW limits AS SELECT current_setting('statement_timeout') AS time_out""")
    events = []
    with new_store(query_seconds=7).open([url], Run(on_event=events.append)) as dataset:
        assert dataset.query("SELECT time_out FROM limits", Run()).rows == [["7s"]]
        assert dataset.schema.table("writing") is None
    assert any("read-only transaction" in event.text for event in events)
    assert owner.execute("SELECT count(*) FROM visits").fetchone() == (0,)
