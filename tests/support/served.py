"""Real servers on loopback, each with its own home folder and a scripted model."""

import json
import threading
import time
from contextlib import ExitStack, contextmanager

import httpx
from support.scripted import ScriptedServer

from sumwise import Analyst
from sumwise.server.listening import HttpServer

# By its name it is a small model, so plain questions take the guided route and need no queued reply.
MODEL = "openai/scripted-1b"
LARGE_MODEL = "openai/scripted"  # it is asked for every query
SALES = (
    "region,product,revenue,sale_date\n"
    "East,Desk,120,2026-01-01\nSouth,Lamp,90,2026-01-02\nEast,Lamp,80,2026-02-03\nNorth,Chair,61,2026-02-04\n"
)
TOKENS = {"ana": "ana-0123456789abcdef", "bo": "bo-0123456789abcdef"}


class Client(httpx.Client):
    def upload(self, content=SALES, name="sales.csv", **fields):
        return self.post("/api/datasets/upload", files={"file": (name, content)}, data=fields)

    def add(self, *file, **fields):
        return self.upload(*file, **fields).raise_for_status().json()["dataset_id"]

    def call(self, path, **body):
        reply = self.post(path, json=body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def rows(self, dataset_id, sql):
        return self.call("/api/query", dataset_id=dataset_id, sql=sql)["table"]["rows"]

    def ask(self, dataset_id, question="total revenue by region", **body):
        return self.call("/api/agent/query", dataset_id=dataset_id, question=question, **body)

    @contextmanager
    def events(self, path, method="POST", **request):
        with self.stream(method, path, headers={"Accept": "text/event-stream"}, **request) as reply:
            assert reply.headers["content-type"].startswith("text/event-stream"), reply.read()
            fields = (line.partition(": ")[2] for line in reply.iter_lines() if line.startswith(("event", "data")))
            yield ((name, json.loads(next(fields))) for name in fields)


class Served:
    def __init__(self, home, model, folder=None, tokens=False, **settings):
        self.home, self.model, self.tokens = home, model, TOKENS
        if tokens:
            settings["tokens"] = [f"{owner}:{token}" for owner, token in TOKENS.items()]
        settings = {"openai_base_url": f"{model.address}/v1", **settings}
        self.analyst = Analyst(settings.pop("model_name", MODEL), home=home, **settings)
        self._server = HttpServer(self.analyst, port=0, folder=folder)
        self.address = self._server.address
        self._thread = threading.Thread(target=self._server.run)
        self._clients = ExitStack()
        self._thread.start()
        self.wait_until(lambda: self._server.started)

    def client(self, owner=None):
        headers = {"Authorization": f"Bearer {TOKENS[owner]}"} if owner else {}
        client = Client(base_url=self.address, headers=headers, timeout=60, trust_env=False, verify=False)
        return self._clients.enter_context(client)

    def audit(self):
        path = self.home / "audit.jsonl"
        return [json.loads(line) for line in path.read_text("utf-8").splitlines()] if path.exists() else []

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self._clients.close()
        self.analyst.close()

    @staticmethod
    def wait_until(condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "It never happened."
            time.sleep(0.01)


@contextmanager
def starter(tmp_path_factory):
    with ExitStack() as running:

        def start(home=None, **options):
            served = Served(home or tmp_path_factory.mktemp("home"), running.enter_context(ScriptedServer()), **options)
            running.callback(served.stop)
            return served

        yield start
