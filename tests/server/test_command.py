import json
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx

from sumwise.cli import main


@contextmanager
def running(folder):
    command = [sys.executable, "-m", "sumwise", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            (address,) = (word for word in process.stdout.readline().split() if word.startswith("http://127.0.0.1:"))
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                yield process, client
        finally:
            process.kill()


def test_an_acknowledged_upload_survives_a_kill_and_ctrl_c_ends_cleanly(tmp_path):
    with running(tmp_path) as (_, client):
        dataset_id = client.post("/api/datasets/upload", files={"file": ("a.csv", "n\n1\n2\n")}).json()["dataset_id"]
    with running(tmp_path) as (process, client):
        reply = client.post("/api/query", json={"dataset_id": dataset_id, "sql": "SELECT SUM(n) FROM a"})
        assert reply.json()["table"]["rows"] == [[3]]
        process.send_signal(signal.SIGINT)
        log = [json.loads(line) for line in process.communicate(timeout=30)[1].splitlines()]
    assert process.returncode == 0
    (line,) = (line for line in log if line["event"] == "request")
    assert (line["request_id"], line["status"]) == (reply.headers["x-request-id"], 200)


def test_a_port_in_use_is_explained(client, capsys):
    assert main(["serve", "--port", str(client.base_url.port)]) == 1
    assert "--port" in capsys.readouterr().err
