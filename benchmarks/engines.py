"""Times questions on TPC-H data beside the same SQL sent through the bare driver, and weighs the client's memory.

    python benchmarks/engines.py duckdb|postgres|spark [--scale 1] [--folder DIR] [--url URL] [--only time|memory]

It needs the `bench` group, and for a server `source .ci/databases`. It starts its own server on loopback, unless
`--url` names an empty PostgreSQL database to fill, or a Spark server that can read the folder and whose catalog may
gain its tables. Data and profiles that are already in the folder are used again. Exits with 1 if a target is
missed.

The model is a script that answers at once, so all of a question's time is spent outside the model. Question and
bare query take turns, after one round to warm up, and each figure is a median.
"""

import argparse
import multiprocessing
import os
import resource
import statistics
import subprocess
import sys
import sysconfig
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import duckdb

from sumwise import Analyst
from sumwise.plan import Run, json_value

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support import database_servers
from support.database_copies import copy_to_postgres
from support.scripted import ScriptedModel

MOST_RATIO, MOST_EXTRA_SECONDS = 1.1, 0.2
MOST_MEMORY_RATIO = 1.25
TABLES = {"lineitem": "l", "orders": "o", "customer": "c"}  # and the prefix of their columns
SMALL_TABLE, SMALL_ROWS = "lineitem_start", 600_000
QUESTIONS = {
    "Total l_extendedprice by l_shipmode": "SELECT l_shipmode, SUM(l_extendedprice) FROM lineitem GROUP BY 1",
    "Average l_quantity where l_shipdate is in 1995": """SELECT AVG(l_quantity) FROM lineitem
        WHERE l_shipdate >= DATE '1995-01-01' AND l_shipdate < DATE '1996-01-01'""",
    "Total o_totalprice by c_mktsegment": """SELECT c_mktsegment, SUM(o_totalprice)
        FROM orders LEFT JOIN customer ON o_custkey = c_custkey GROUP BY 1""",
    "Top 5 o_clerk by total o_totalprice": """SELECT o_clerk, SUM(o_totalprice) FROM orders
        GROUP BY 1 ORDER BY 2 DESC LIMIT 5""",
    # No profile holds this name, so it is looked up first.
    "Total o_totalprice for Customer#000123457": """SELECT SUM(o_totalprice)
        FROM orders JOIN customer ON o_custkey = c_custkey WHERE c_name = 'Customer#000123457'""",
}


def generated(scale, folder):
    """A DuckDB file of the three largest tables that join in a line, without their columns of random prose."""
    path, partial = folder / f"tpch{scale}.duckdb", folder / "partial.duckdb"
    if not path.exists():
        partial.unlink(missing_ok=True)
        with duckdb.connect(partial) as connection:
            for part in range(1, scale + 1):
                add_part(connection, scale, part)
            connection.execute(f"CREATE TABLE {SMALL_TABLE} AS FROM lineitem LIMIT {SMALL_ROWS}")
        partial.rename(path)
    return path


def add_part(connection, scale, part):
    program = Path(sysconfig.get_path("scripts"), "tpchgen-cli")
    with TemporaryDirectory() as folder:
        options = [f"--tables={','.join(TABLES)}", f"--parts={scale}", f"--part={part}", f"--output-dir={folder}"]
        subprocess.run([program, "parquet", "-s", str(scale), *options], check=True, capture_output=True)
        for table, prefix in TABLES.items():
            rows = f"SELECT * EXCLUDE ({prefix}_comment) FROM '{folder}/**/{table}*.parquet'"
            connection.execute(f"CREATE TABLE {table} AS {rows}" if part == 1 else f"INSERT INTO {table} {rows}")


@contextmanager
def on_duckdb(path, _):
    """Yields the source, and a function that sends SQL to it directly. So do the two below."""
    with duckdb.connect(path, read_only=True) as connection:
        yield str(path), lambda sql: connection.execute(sql).fetchall()


@contextmanager
def on_postgres(path, url):
    import psycopg

    with ExitStack() as stack:
        if not url:
            os.environ["PGPASSWORD"] = database_servers.PASSWORD
            url = stack.enter_context(database_servers.postgres_server(max_wal_size="4GB")).url()
        connection = stack.enter_context(psycopg.connect(url, autocommit=True, prepare_threshold=None))
        if connection.execute("SELECT to_regclass('orders')").fetchone() == (None,):
            with duckdb.connect(path, read_only=True) as source:
                copy_to_postgres(source, connection)
            connection.execute("VACUUM")
        yield url, lambda sql: connection.execute(sql).fetchall()


@contextmanager
def on_spark(path, url):
    from pyspark.sql.connect.session import SparkSession

    with ExitStack() as stack:
        if not url:
            os.environ["SPARK_CONNECT_AUTHENTICATE_TOKEN"] = database_servers.PASSWORD
            url = stack.enter_context(database_servers.spark_server(memory="4g", brief=False)).url()
        session = SparkSession(url)
        stack.callback(session.client.close)
        path.with_suffix("").mkdir(exist_ok=True)
        for table in (*TABLES, SMALL_TABLE):
            file = path.with_suffix("") / f"{table}.parquet"
            if not file.exists():
                with duckdb.connect(path, read_only=True) as source:
                    source.execute(f"COPY {table} TO '{file}'")
            session.sql(f"CREATE TABLE IF NOT EXISTS {table} USING parquet LOCATION '{file}'")
        yield url, lambda sql: session.sql(sql).collect()


def timed(work, *arguments):
    started = time.perf_counter()
    return work(*arguments), time.perf_counter() - started


def rounded(rows):
    return sorted([f"{cell:.6g}" if isinstance(cell, int | float) else cell for cell in json_value(r)] for r in rows)


def stored(analyst, source):
    """The dataset's id. Adding it is what reads the profile."""
    name = f"benchmark {source}"[-60:]
    known = [info.id for info in analyst.store.list() if info.name == name]
    if known:
        return known[0]
    started = time.perf_counter()
    with analyst.store.add([source], Run(), name=name, visible=list(TABLES)) as dataset:
        print(f"added and profiled in {time.perf_counter() - started:.0f} s")
        return dataset.id


def measure_time(source, send, home, rounds):
    """With a small model, code writes the query. A large one writes it, here always rightly, and code checks it."""
    missed = False
    model = ScriptedModel(constrains=True)
    with patch("sumwise.models.choose.choose_model", lambda *_: model), Analyst(home=home) as analyst:
        dataset = stored(analyst, source)
        for question, sql in QUESTIONS.items():
            times = {"direct": [], "small model": [], "large model": []}
            for _ in range(rounds + 1):
                expected, seconds = timed(send, sql)
                times["direct"].append(seconds)
                for route in ("small model", "large model"):
                    model.small = route == "small model"
                    model.replies[:] = [] if model.small else [sql] * 3
                    result, seconds = timed(analyst.ask, question, dataset)
                    if rounded(result.raw.table.rows) != rounded(map(tuple, expected)):
                        print(f"Not the expected answer: {result.raw.answer}", *(s.code for s in result.raw.steps))
                        seconds = float("inf")
                    times[route].append(seconds)
            medians = {route: statistics.median(taken[1:]) for route, taken in times.items()}
            most = medians["direct"] * MOST_RATIO + MOST_EXTRA_SECONDS
            missed |= max(medians.values()) > most
            figures = (f"{route} {s:.3f} s{' MISSED' * (s > most)}" for route, s in medians.items())
            print(f"{question:<48}{', '.join(figures)} (at most {most:.3f} s)", flush=True)
    return missed


def peak_megabytes(source, table):
    """Of a new process that profiles one table, shows its first rows, and exports a quarter of one column."""
    with (
        TemporaryDirectory() as home,
        Analyst(home=home, database_profile_seconds=5) as analyst,
        analyst.store.add([source], Run(), visible=[table]) as dataset,
    ):
        analyst.sql(f"SELECT * FROM {table}", dataset.id)
        dataset.export(f"SELECT l_orderkey FROM {table} WHERE l_linenumber = 1", Path(home, "keys.parquet"), Run())
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return dataset.schema.tables[0].rows, peak


def measure_memory(source):
    peaks = []
    for table in (SMALL_TABLE, "lineitem"):
        # Forked from a small server, as a process that is spawned starts with its parent's peak on Linux.
        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
            rows, peak = pool.submit(peak_megabytes, source, table).result()
        peaks.append(peak)
        print(f"{table:<16}{rows:>12,} rows {peak:6.0f} MB", flush=True)
    ratio = peaks[1] / peaks[0]
    print(f"memory {ratio:.2f}x (at most {MOST_MEMORY_RATIO}x){' MISSED' * (ratio > MOST_MEMORY_RATIO)}")
    return ratio > MOST_MEMORY_RATIO


def main():
    engines = {"duckdb": on_duckdb, "postgres": on_postgres, "spark": on_spark}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("engine", choices=engines)
    parser.add_argument("--scale", type=int, default=1)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--url")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=["time", "memory"])
    args = parser.parse_args()
    missed = False
    with TemporaryDirectory() as temporary:
        folder = (args.folder or Path(temporary)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        with engines[args.engine](generated(args.scale, folder), args.url) as (source, send):
            if args.only != "memory":
                missed |= measure_time(source, send, folder / "home", args.rounds)
            if args.only != "time" and args.engine != "duckdb":  # DuckDB runs inside the client
                missed |= measure_memory(source)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
