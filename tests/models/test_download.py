"""The embedded model's download, from a hub that the tests serve."""

import hashlib
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from huggingface_hub import constants
from support.http_server import Response
from support.tiny_model import tiny_model_files

from sumwise.errors import ModelError, StorageError
from sumwise.models.choose import choose_model
from sumwise.models.embedded import DEFAULT_MODEL, FALLBACK_MODEL
from sumwise.plan import Run
from sumwise.settings import Settings

WEIGHTS = b"GGUF" + bytes(range(256)) * 6000
HALF = len(WEIGHTS) // 2


@pytest.fixture
def hub(serve, monkeypatch, tmp_path):
    """`next_bodies` are sent in place of the next files asked for."""

    def respond(call):
        repo, _, name = call.path.removeprefix("/api/models").lstrip("/").partition("/resolve/" + "0" * 40 + "/")
        if repo not in server.repos:
            return Response({"error": "not found"}, 404)
        if not name:
            return Response({"id": repo, "sha": "0" * 40, "siblings": [{"rfilename": n} for n in server.repos[repo]]})
        content = server.repos[repo][name]
        start = int(call.headers.get("Range", "bytes=0-")[6:-1]) if server.honours_range else 0
        headers = {"ETag": f'"{hashlib.sha256(content).hexdigest()}"', "Content-Length": len(content) - start}
        body = server.next_bodies.pop(0) if server.next_bodies and call.method == "GET" else content[start:]
        return Response(body, 206 if start else 200, headers | {"X-Repo-Commit": "0" * 40})

    server = serve(respond)
    server.repos = {DEFAULT_MODEL.repo: {"m-q8_0.gguf": b"GGUF eight", "m-q4_k_m.gguf": WEIGHTS}}
    server.next_bodies, server.honours_range = [], True
    monkeypatch.setenv("HF_ENDPOINT", server.address + "/")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.setenv("SUMWISE_MODEL", "embedded")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "no-token"))
    return server


def prepared(events=None, **settings):
    run = Run(on_event=None if events is None else events.append)
    model = choose_model(Settings.load(**settings), run)
    model.prepare(run)
    return model


def downloads(hub):
    return [call.headers.get("Range") for call in hub.calls if call.method == "GET" and call.path.endswith(".gguf")]


def test_the_model_is_fetched_once_with_progress_and_then_needs_no_hub(hub):
    events = []
    assert prepared(events).file.read_bytes() == WEIGHTS
    assert events[-1].data == {"done": len(WEIGHTS), "total": len(WEIGHTS)}
    hub.calls.clear()
    assert prepared().file.read_bytes() == WEIGHTS
    assert not hub.calls


def test_a_quantization_can_be_named(hub):
    assert prepared(model=f"embedded/{DEFAULT_MODEL}:Q8_0").file.read_bytes() == b"GGUF eight"
    with pytest.raises(ModelError, match="holds no GGUF"):
        prepared(model=f"embedded/{DEFAULT_MODEL}:q2_k")


@pytest.mark.parametrize("honours_range", [True, False])
def test_a_dropped_connection_is_taken_up_again(hub, honours_range):
    hub.next_bodies, hub.honours_range = [WEIGHTS[:HALF]], honours_range
    assert prepared().file.read_bytes() == WEIGHTS
    assert [bool(asked) for asked in downloads(hub)] == [False, True]


def test_ctrl_c_leaves_no_model_and_the_next_run_goes_on_from_there(hub, isolated_home):
    def stalling():
        yield WEIGHTS[:HALF]
        while not list(isolated_home.rglob("*.partial")) or not next(isolated_home.rglob("*.partial")).stat().st_size:
            hub.closing.wait(0.01)
        stalled.set()
        hub.closing.wait()

    stalled = threading.Event()
    hub.next_bodies = [stalling()]
    command = [sys.executable, "-m", "sumwise", "doctor", "--download"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ) as process:
        assert stalled.wait(60)
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=30)[1]
    assert process.returncode == 130
    assert "Traceback" not in said
    assert not list(isolated_home.rglob("*.gguf"))
    assert prepared().file.read_bytes() == WEIGHTS
    assert downloads(hub)[-1].startswith("bytes=")
    assert not list(isolated_home.rglob("*.partial"))


def test_a_damaged_download_is_removed(hub):
    hub.next_bodies = [WEIGHTS[:-1] + b"?"]
    with pytest.raises(ModelError, match="damaged"):
        prepared()
    assert prepared().file.read_bytes() == WEIGHTS


def test_several_askers_share_one_download(hub):
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(lambda _: prepared().file, range(3)))) == 1
    assert len(downloads(hub)) == 1


def test_a_refused_default_falls_back_says_so_and_is_converted_once(hub, isolated_home):
    hub.repos = {FALLBACK_MODEL.repo: tiny_model_files()}
    events = []
    assert prepared(events).name == f"embedded/{FALLBACK_MODEL}"
    assert [FALLBACK_MODEL.repo in event.text for event in events if event.stage == "notice"] == [True]
    assert not list(isolated_home.rglob("*.safetensors"))
    hub.calls.clear()
    assert prepared().name == f"embedded/{FALLBACK_MODEL}"
    assert not hub.calls


def test_a_named_model_never_falls_back(hub):
    with pytest.raises(ModelError, match="would not give owner/absent"):
        prepared(model="embedded/owner/absent")


def test_another_architecture_is_refused_before_its_weights_are_fetched(hub):
    hub.repos["owner/other"] = {"config.json": b'{"model_type": "other"}', "model.safetensors": WEIGHTS}
    with pytest.raises(ModelError, match="Name a GGUF version"):
        prepared(model="embedded/owner/other")
    assert not any(call.path.endswith("safetensors") for call in hub.calls)


def test_no_network_names_the_ways_round_it(hub, monkeypatch, closed_address):
    monkeypatch.setenv("HF_ENDPOINT", closed_address)
    with pytest.raises(ModelError, match="HF_ENDPOINT"):
        prepared()


def test_a_login_page_in_place_of_the_hub_is_explained(hub):
    hub.respond = lambda _: Response(b"<html>Sign in</html>")
    with pytest.raises(ModelError, match="cannot be downloaded"):
        prepared()


def test_a_full_disk_is_noticed_beforehand(hub, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=10))
    with pytest.raises(StorageError, match="SUMWISE_MODELS_FOLDER"):
        prepared()
    assert not downloads(hub)
