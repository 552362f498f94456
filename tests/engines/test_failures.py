"""Each failure of a database gets a clear message, and the next question works."""

import re
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from urllib.parse import urlsplit

import duckdb
import pytest

from sumwise.engines.dialects.spark import pairs_all_rows
from sumwise.engines.guard import parse_sql
from sumwise.errors import CancelledError, InputError, SourceError, StorageError
from sumwise.plan import Run

ENDLESS = "SELECT max(a.n * b.n % (c.n + 1)) FROM numbers a, numbers b, numbers c"
COUNT = "SELECT count(*) FROM numbers"


class Relay:
    """Stands between the client and one of the tests' servers, so that the line can be cut."""

    def __init__(self, url):
        self._target = ("127.0.0.1", urlsplit(url).port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._ends = []
        self.url = url.replace(f":{self._target[1]}/", f":{self._listener.getsockname()[1]}/")
        self.is_up = True
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.is_up = False
        while self._ends:
            with self._ends.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                if not self.is_up:
                    client.close()
                    continue
                ends = [client, socket.create_connection(self._target)]
                self._ends += ends
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._pass_on, args=pair, daemon=True).start()

    def _pass_on(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)


def wait_for_queries(postgres, count):
    running = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'sumwise' AND state = 'active'"
    with postgres.connect() as connection:
        for _ in range(400):
            if connection.execute(f"{running} AND query LIKE '%numbers%numbers%'").fetchone() == (count,):
                return
            time.sleep(0.05)
    pytest.fail(f"The server never ran {count} queries.")


@pytest.mark.parametrize(("driver", "layout"), [("psycopg", "postgresql://{}/shop"), ("pyspark", "sc://{}")])
@pytest.mark.parametrize("listens", [False, True], ids=["refusing", "silent"])
def test_an_unreachable_server_is_named(driver, layout, listens, new_store):
    pytest.importorskip(driver)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listens:
            held.listen()
        url = layout.format(f"127.0.0.1:{held.getsockname()[1]}")
        with pytest.raises(SourceError, match=f"Cannot connect to {re.escape(url)}"):
            new_store(database_connect_seconds=0.5).open([url], Run())


@pytest.mark.parametrize("engine", ["postgres", "spark"])
def test_a_dropped_connection(engine, shop_source, store):
    with closing(Relay(shop_source(engine))) as relay, store.add([relay.url], Run(), visible=["numbers"]) as dataset:
        assert dataset.query(COUNT, Run()).rows == [[3000]]
        relay.cut()
        with pytest.raises(SourceError, match=r"was lost|Cannot connect"):
            dataset.query(COUNT, Run())
        relay.is_up = True
        assert dataset.query(COUNT, Run()).rows == [[3000]]
        dataset.engine.close()


def test_a_connection_that_the_server_ends_in_mid_query(postgres, shop_on):
    with ThreadPoolExecutor() as pool, postgres.connect() as owner:
        attempt = pool.submit(shop_on("postgres").query, ENDLESS, Run())
        wait_for_queries(postgres, 1)
        owner.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'sumwise'")
    assert "was lost" in str(attempt.exception())
    assert shop_on("postgres").query(COUNT, Run()).rows == [[3000]]


def test_cancelling_ends_the_query_on_the_server(postgres, shop_on):
    run = Run()
    with ThreadPoolExecutor() as pool:
        attempt = pool.submit(shop_on("postgres").query, ENDLESS, run)
        wait_for_queries(postgres, 1)
        run.cancel.set()
    assert isinstance(attempt.exception(), CancelledError)
    wait_for_queries(postgres, 0)


def test_a_cancelled_cross_join_frees_a_spark_that_generates_code(shop_source, store):
    with store.add([shop_source("spark")], Run(), visible=["numbers"]) as dataset:
        # Spark's default, which the tests' server turns off to start queries sooner.
        dataset.engine._connected().conf.set("spark.sql.codegen.wholeStage", "true")
        run = Run()
        threading.Timer(3, run.cancel.set).start()
        with ThreadPoolExecutor() as pool:
            attempts = [pool.submit(dataset.query, ENDLESS, run) for _ in range(2)]  # one for each of its slots
        assert all(isinstance(attempt.exception(), CancelledError) for attempt in attempts)
        assert dataset.query(COUNT, Run()).rows == [[3000]]


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("FROM a JOIN b ON a.x < b.x", True),
        ("FROM a JOIN b ON a.x = b.x OR a.y = b.y", True),
        ("FROM a, b WHERE a.x = 1", True),
        ("FROM a, b WHERE a.x = b.x", False),
        ("FROM a JOIN b USING (x)", False),
        ("WITH t AS (SELECT sum(x) AS s FROM b) FROM a CROSS JOIN t", False),
    ],
)
def test_only_joins_without_a_key_go_without_generated_code(sql, expected):
    assert pairs_all_rows(parse_sql(sql)) is expected


@pytest.mark.parametrize("change", ["RENAME amount TO total", "ALTER amount TYPE TEXT", "RENAME TO old_sales"])
@pytest.mark.parametrize("stored", [True, False])
def test_a_changed_table_is_reported_and_read_anew(change, stored, scratch, store):
    url, owner = scratch
    owner.execute("CREATE TABLE sales AS SELECT 1 AS id, 10 AS amount")
    with (store.add if stored else store.open)([url], Run()) as before:
        owner.execute(f"ALTER TABLE sales {change}")
        with pytest.raises(SourceError, match="sales has changed"):
            before.query("SELECT max(amount) FROM sales", Run())
    with store.open(before.sources, Run()) as after:
        assert after.schema != before.schema
        assert after.query(f"SELECT count(*) FROM {after.schema.tables[0].name}", Run()).rows == [[1]]


def test_a_changed_table_in_sparks_catalog(spark, store):
    with spark.connect() as session:
        session.sql("CREATE SCHEMA trade")
        session.sql("CREATE TABLE trade.sales (amount INT COMMENT 'in yuan') USING parquet COMMENT 'Daily'")
        with store.add([spark.url()], Run(), visible=["trade"]) as before:
            [sales] = before.schema.tables
            assert (sales.name, sales.comment, sales.columns[0].comment) == ("sales", "Daily", "in yuan")
            session.sql("DROP TABLE trade.sales")
            session.sql("CREATE TABLE trade.sales USING parquet AS SELECT 10 AS total")
            with pytest.raises(SourceError, match="sales has changed"):
                before.query("SELECT max(amount) FROM sales", Run())
    with store.get(before.id) as after:
        assert after.query("SELECT total FROM sales", Run()).rows == [[10]]


@pytest.mark.parametrize("connect", [sqlite3.connect, duckdb.connect], ids=["sqlite", "duckdb"])
def test_a_database_file_is_read_anew_when_it_changes_and_missed_when_it_goes(connect, store, tmp_path):
    path = tmp_path / "shop.db"
    with closing(connect(path)) as owner:
        owner.execute("CREATE TABLE sales AS SELECT 10 AS amount")
    store.add([path], Run()).close()
    [info] = store.list()
    with closing(connect(path)) as owner:
        owner.execute("ALTER TABLE sales RENAME amount TO total")
    with store.get(info.id) as dataset:
        assert dataset.query("SELECT total FROM sales", Run()).rows == [[10]]
    path.unlink()
    with store.get(info.id) as dataset, pytest.raises(SourceError, match="cannot be opened"):
        dataset.query("SELECT total FROM sales", Run())


@pytest.mark.parametrize("rows", [10, 1_100_000])
def test_a_duckdb_file_is_soon_free_for_its_owner_to_write(rows, store, tmp_path, monkeypatch):
    monkeypatch.setattr("sumwise.datasets.connecting._LARGE_FILE_IDLE_SECONDS", 0.1)
    path = tmp_path / "shop.db"
    with duckdb.connect(path) as owner:
        owner.execute(f"CREATE TABLE numbers AS SELECT 1 AS n FROM range({rows})")
    with store.add([path], Run()) as dataset:
        assert dataset.query(COUNT, Run()).rows == [[rows]]
    emptying = f"import duckdb, time; time.sleep(0.3); duckdb.connect({str(path)!r}).execute('DELETE FROM numbers')"
    subprocess.run([sys.executable, "-c", emptying], check=True)
    with store.get(dataset.id) as dataset:
        assert dataset.query(COUNT, Run()).rows == [[0]]


@pytest.mark.parametrize(
    ("url", "driver", "extra"), [("postgresql://{}/x", "psycopg", "postgres"), ("sc://{}", "grpc", "spark")]
)
def test_a_missing_driver_names_its_install_command(url, driver, extra, store, monkeypatch, closed_address):
    monkeypatch.setitem(sys.modules, driver, None)
    monkeypatch.delitem(sys.modules, f"sumwise.engines.{extra}", raising=False)
    with pytest.raises(SourceError, match=re.escape(f'pip install ".[{extra}]"')):
        store.open([url.format(urlsplit(closed_address).netloc)], Run())


def test_a_database_without_tables(scratch, store):
    with pytest.raises(InputError, match="has no table"):
        store.open([scratch[0]], Run())


def test_a_newer_description_is_refused(shop_source, store, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sumwise.engines.remote.FORMAT_VERSION", 99)
        with store.add([shop_source("sqlite")], Run()) as dataset:
            pass
    with pytest.raises(StorageError, match="newer Sumwise"):
        store.get(dataset.id)


def test_a_script_that_never_closes_its_spark_source_still_ends(source_of):
    source = source_of("spark", "CREATE TABLE sales AS SELECT 10 AS amount")
    script = "import sumwise, sys; a = sumwise.Analyst(); print(a.sql('FROM sales', sys.argv[1]).to_dict()['table'])"
    finished = subprocess.run([sys.executable, "-c", script, source], capture_output=True, text=True, timeout=120)
    assert (finished.returncode, finished.stderr) == (0, "")
    assert "[[10]]" in finished.stdout
