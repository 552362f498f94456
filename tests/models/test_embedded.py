"""Conversion, llama.cpp and the resident process, all real, on a tiny model."""

import json
import subprocess
import sys

import psutil
import pytest
from support.scripted import completion

from sumwise.errors import CancelledError, ModelError, StorageError
from sumwise.models.base import CutOffError, PromptTooLongError, Request
from sumwise.models.choose import choose_model
from sumwise.models.grammar import Chars, Choice, Seq, matches
from sumwise.models.resident import unload_all
from sumwise.models.transport import Deadline, Endpoint
from sumwise.plan import Run
from sumwise.settings import Settings

ASK_IN_ANOTHER_PROCESS = """
import sys
from sumwise.models.base import Request
from sumwise.models.choose import choose_model
from sumwise.models.grammar import Choice
from sumwise.plan import Run
from sumwise.settings import Settings

messages = [{"role": "system", "content": sys.argv[1]}, {"role": "user", "content": "first"}]
choose_model(Settings.load(), Run()).complete(Request(messages, Choice("1", "2")), Run())
"""


@pytest.fixture(autouse=True)
def tiny_is_named(tiny_folder, monkeypatch):
    monkeypatch.setenv("SUMWISE_MODEL", f"embedded/{tiny_folder}")
    monkeypatch.setenv("SUMWISE_EMBEDDED_THREADS", "1")


def model(**settings):
    return choose_model(Settings.load(**settings), Run())


def ask(grammar=None, content="Which?", **settings):
    grammar = grammar or Choice("1", "2")
    return model(**settings).complete(Request([{"role": "user", "content": content}], grammar), Run())


def record_in(home):
    (path,) = home.glob("models/running/*.json")
    return path, json.loads(path.read_bytes())


def post(record, body, key=None):
    endpoint = Endpoint.parse(record["address"], "", "", record["key"] if key is None else key)
    with endpoint.call("/v1/chat/completions", body, Deadline(30), Run()) as response:
        return response.status, response.json()


def test_replies_keep_to_the_grammar_and_limits():
    choice = ask(Choice("yes", "no"))
    assert choice.text in ("yes", "no")
    assert 0.5 <= choice.probability <= 1
    assert ask(Choice("华东", "华南")).text in ("华东", "华南")
    queries = ("SELECT SUM(a) FROM t", "SELECT SUM(a) FROM u WHERE b", "SELECT SUM(a) FROM u")
    chosen = ask(Choice(*queries))
    assert chosen.text in queries
    assert chosen.probability > 0
    grammar = Seq('SUM("金额")\n> ', Chars("0-9", 1, 3))
    assert matches(grammar, ask(grammar).text)
    with pytest.raises(CutOffError):
        ask(Chars("a-z", 500, 500))
    with pytest.raises(PromptTooLongError):
        ask(content="abcdef " * 1500)  # under the estimate, which this model's tiny vocabulary exceeds


def test_another_process_finds_the_prompt_already_read_even_after_other_prompts(isolated_home):
    fixed = "These rules never change. " * 10
    subprocess.run([sys.executable, "-c", ASK_IN_ANOTHER_PROCESS, fixed], check=True)
    path, record = record_in(isolated_home)
    ask(content="Something else entirely. " * 5)
    assert record_in(isolated_home)[1] == record
    body = {"messages": [{"role": "system", "content": fixed}, {"role": "user", "content": "next"}], "max_tokens": 1}
    body["grammar"] = 'root ::= "1"'
    assert post(record, body)[1]["timings"]["cache_n"] > len(fixed)
    assert record["address"].startswith("http://127.0.0.1:")
    assert post(record, body, key="")[0] == 401
    assert path.stat().st_mode & 0o077 == 0


def test_the_process_ends_when_idle(isolated_home):
    ask(embedded_idle_seconds=0.1)
    psutil.Process(record_in(isolated_home)[1]["pid"]).wait(30)
    assert not list(isolated_home.glob("models/running/*.json"))


def test_a_killed_process_is_replaced_and_unloading_ends_it(isolated_home):
    ask()
    first = psutil.Process(record_in(isolated_home)[1]["pid"])
    first.kill()
    first.wait(30)
    ask()
    second = psutil.Process(record_in(isolated_home)[1]["pid"])
    assert unload_all(isolated_home / "models", Run()) == 1
    second.wait(30)
    assert unload_all(isolated_home / "models", Run()) == 0


def test_a_stranger_on_a_stale_port_is_sent_no_prompt(isolated_home, serve):
    ask()
    path, record = record_in(isolated_home)
    unload_all(isolated_home / "models", Run())
    stranger = serve(lambda _: completion("1"))
    path.write_text(json.dumps(record | {"address": stranger.address}))
    ask()
    assert {call.method for call in stranger.calls} == {"GET"}


def test_a_gguf_file_or_its_folder_can_be_named():
    converted = model()
    converted.prepare(Run())
    assert model(model=f"embedded/{converted.file}").file == converted.file
    assert model(model=f"embedded/{converted.file.parent}").file == converted.file


def test_a_cancelled_conversion_leaves_nothing(isolated_home):
    run = Run(on_event=lambda _: run.cancel.set())
    with pytest.raises(CancelledError):
        model().prepare(run)
    assert not list(isolated_home.rglob("model.*"))


@pytest.mark.parametrize(
    ("content", "said"), [(None, "no model at"), (b"<html>", "not a GGUF"), (b"GGUF cut", "could not be loaded")]
)
def test_a_bad_file_is_named(tmp_path, content, said):
    if content:
        (tmp_path / "m.gguf").write_bytes(content)
    with pytest.raises(ModelError, match=said):
        ask(model=f"embedded/{tmp_path / 'm.gguf'}")


@pytest.mark.parametrize(
    ("name", "content"),
    [("model.safetensors", b"\x10" * 40), ("config.json", b'{"model_type": "llama"}'), ("tokenizer.json", b"[]")],
)
def test_a_damaged_folder_is_named(tiny_folder, name, content):
    (tiny_folder / name).write_bytes(content)
    with pytest.raises(ModelError, match="incomplete or damaged"):
        model().prepare(Run())


def test_a_newer_record_is_refused(isolated_home):
    model().prepare(Run())
    next(isolated_home.rglob("model.json")).write_text('{"version": 2}')
    with pytest.raises(StorageError, match="newer Sumwise"):
        model().prepare(Run())
