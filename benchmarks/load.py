"""Puts `sumwise serve` under load, kills it in mid-work, and looks for every upload that it acknowledged.

    python benchmarks/load.py [SECONDS]

First, with the server idle, `/api/query` takes turns with the same query in bare DuckDB. Then 32 clients mix uploads
and queries, and check each result. They are still at it when the server gets SIGKILL. Exits with 1 if a target is
missed. No model is used, and none can be reached.
"""

import json
import os
import random
import socket
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import duckdb
import psutil

CLIENTS, SHARE_OF_UPLOADS, ROWS_PER_UPLOAD = 32, 0.2, 200
ROUNDS, MOST_ADDED_MS = 300, 15
SMALL_TABLE = Path(__file__).parents[1] / "examples" / "sales.csv"
QUERY = "SELECT region, sum(amount) FROM sales GROUP BY region ORDER BY region"
CHECK = "SELECT count(*), sum(amount) FROM sales"


class RefusedError(Exception):
    """Its argument is the reply's status."""


class Client(HTTPConnection):
    """The standard library's client takes the least processor time away from the server."""

    def __init__(self, port):
        super().__init__("127.0.0.1", port, timeout=120)

    def call(self, method, path, body=None, media_type="application/json"):
        self.request(method, path, body and body.encode(), {"Content-Type": media_type})
        reply = self.getresponse()
        content = reply.read()
        if reply.status != 200:
            raise RefusedError(reply.status)
        return json.loads(content)

    def upload(self, text):
        body = (
            f'--cut\r\nContent-Disposition: form-data; name="file"; filename="sales.csv"\r\n\r\n{text}\r\n--cut--\r\n'
        )
        return self.call("POST", "/api/datasets/upload", body, "multipart/form-data; boundary=cut")["dataset_id"]

    def rows(self, dataset_id, sql):
        return self.call("POST", "/api/query", json.dumps({"dataset_id": dataset_id, "sql": sql}))["table"]["rows"]


@contextmanager
def serving(home):
    with socket.socket() as unused_port:
        unused_port.bind(("127.0.0.1", 0))
        environment = {name: value for name, value in os.environ.items() if not name.startswith("SUMWISE_")}
        environment |= {"SUMWISE_HOME": home, "SUMWISE_MODEL": "ollama/absent"}
        environment["OLLAMA_BASE_URL"] = f"http://127.0.0.1:{unused_port.getsockname()[1]}"
        command = [sys.executable, "-m", "sumwise", "serve", "--port", "0", "--json"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                yield server, urlsplit(json.loads(server.stdout.readline())["address"]).port
            finally:
                server.kill()


def timed(times, action, *arguments):
    started = time.perf_counter()
    outcome = action(*arguments)
    times.append((time.perf_counter() - started) * 1000)
    return outcome


def idle_medians(port):
    """The milliseconds of the bare query, and of the same through the API."""
    bare, served = [], []
    with closing(Client(port)) as client, duckdb.connect() as database:
        dataset_id = client.upload(SMALL_TABLE.read_text("utf-8"))
        database.execute("CREATE TABLE sales AS FROM read_csv(?)", [str(SMALL_TABLE)])
        for _ in range(ROUNDS):
            expected = timed(bare, lambda: database.execute(QUERY).fetchall())
            rows = timed(served, client.rows, dataset_id, QUERY)
            assert [row[0] for row in rows] == [row[0] for row in expected]
    return statistics.median(bare), statistics.median(served)


class Load:
    def __init__(self, port):
        self.port = port
        self.killing = threading.Event()
        self.acknowledged = []  # each a dataset's id, and the rows that CHECK must give
        self.times = defaultdict(list)
        self.faults = []

    def mix(self, seed):
        chance = random.Random(seed)
        with closing(Client(self.port)) as client:
            while True:
                try:
                    is_upload = chance.random() < SHARE_OF_UPLOADS or not self.acknowledged
                    (self._upload if is_upload else self._query)(client, chance)
                except RefusedError as refusal:
                    self.faults.append(f"status {refusal}")
                except (OSError, HTTPException) as error:
                    if not self.killing.is_set():
                        self.faults.append(type(error).__name__)
                    return

    def _upload(self, client, chance):
        amounts = [chance.randrange(10**6) for _ in range(ROWS_PER_UPLOAD)]
        text = "region,amount\n" + "".join(f"{chance.choice(['East', 'West'])},{amount}\n" for amount in amounts)
        dataset_id = timed(self.times["uploads"], client.upload, text)
        self.acknowledged.append((dataset_id, [[len(amounts), sum(amounts)]]))

    def _query(self, client, chance):
        dataset_id, expected = chance.choice(self.acknowledged)
        if timed(self.times["queries"], client.rows, dataset_id, CHECK) != expected:
            self.faults.append("wrong result")


def lost_uploads(port, acknowledged):
    with closing(Client(port)) as client:
        listed = {each["id"] for each in client.call("GET", "/api/datasets")["datasets"]}
        # An upload that the kill interrupted may be there too, but then whole.
        found = {dataset_id: client.rows(dataset_id, CHECK) for dataset_id in listed}
    return sum(found.get(dataset_id) != expected for dataset_id, expected in acknowledged)


def main():
    seconds = float(sys.argv[1]) if sys.argv[1:] else 60
    with TemporaryDirectory() as home:
        with ThreadPoolExecutor(CLIENTS) as threads, serving(home) as (server, port):
            bare, served = idle_medians(port)
            load = Load(port)
            clients = [threads.submit(load.mix, seed) for seed in range(CLIENTS)]
            time.sleep(seconds)
            megabytes = psutil.Process(server.pid).memory_info().rss >> 20
            load.killing.set()
        for client in clients:
            client.result()
        with serving(home) as (_, port):
            lost = lost_uploads(port, load.acknowledged)

    print(f"idle: bare query {bare:.1f} ms, /api/query {served:.1f} ms ({served / bare:.1f}x)")
    print(f"      adds {served - bare:.1f} ms; the target is at most {MOST_ADDED_MS}")
    print(f"{CLIENTS} clients for {seconds:.0f} s; the server then held {megabytes} MB")
    for kind, times in load.times.items():
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"      {len(times):5} {kind}: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"      faults: {dict(Counter(load.faults)) or 'none'}")
    print(f"after kill -9: {lost} of {len(load.acknowledged)} acknowledged uploads lost")
    return int(served - bare > MOST_ADDED_MS or bool(load.faults) or lost > 0 or not load.acknowledged)


if __name__ == "__main__":
    sys.exit(main())
