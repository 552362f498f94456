import json

import pytest
from support.http_server import Response
from support.scripted import ScriptedServer

from sumwise.cli import main


@pytest.fixture
def doctor(capsys):
    def run(*words):
        status = main(["doctor", "--json", *words])
        report = json.loads(capsys.readouterr().out)
        return status, report, {check["topic"]: (check["state"], check["text"]) for check in report.get("checks", ())}

    return run


def test_it_names_the_model_and_the_reason(doctor, ollama, monkeypatch):
    monkeypatch.delenv("SUMWISE_MODEL")
    status, report, checks = doctor()
    assert (status, report["ok"], report["model"]) == (0, True, {"name": "ollama/qwen2.5-coder:7b", "remote": False})
    assert "most suitable one in Ollama" in checks["model"][1]
    assert checks["privacy"] == ("ok", "Nothing leaves this machine.")
    assert all(call.method == "GET" for call in ollama.calls)


@pytest.mark.parametrize(
    ("model", "topic", "fix"),
    [
        ("ollama/any", "ready", "`ollama serve`"),
        ("deepseek", "ready", "DEEPSEEK_API_KEY"),
        ("nonsense", "model", "ollama/NAME"),
    ],
)
def test_a_model_that_cannot_answer_fails_with_its_fix(doctor, model, topic, fix):
    status, report, checks = doctor("--model", model)
    assert (status, report["ok"], checks[topic][0]) == (1, False, "problem")
    assert fix in checks[topic][1]
    assert "isolation" in checks


def test_it_warns_that_data_leaves(doctor, ollama):
    ollama.installed = [{"name": "mine:latest", "remote_host": "https://cloud.invalid"}]
    _, report, checks = doctor("--model", "ollama/mine")
    assert report["model"]["remote"]
    assert "LEAVE this machine" in checks["privacy"][1]


def test_it_tries_the_key_without_a_prompt(doctor, monkeypatch):
    with ScriptedServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        assert doctor()[0] == 0
        server.respond = lambda _: Response({}, 401)
        assert "OPENAI_API_KEY" in doctor()[2]["ready"][1]
    assert not server.requests


def test_it_fetches_the_embedded_model_only_when_asked(doctor, tiny_folder):
    named = ("--model", f"embedded/{tiny_folder}")
    status, _, checks = doctor(*named)
    assert (status, checks["ready"][0]) == (0, "missing")
    assert "--download" in checks["ready"][1]
    assert doctor(*named, "--download")[2]["ready"][0] == "ok"
    assert doctor("--unload")[:2] == (0, {"unloaded": 0})


def test_missing_isolation_and_an_unusable_home_have_their_fixes(doctor, ollama, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SUMWISE_HOME", str(tmp_path / "file" / "home"))
    monkeypatch.setenv("SUMWISE_PYTHON_ISOLATION", "docker")
    monkeypatch.setenv("PATH", str(tmp_path))
    status, _, checks = doctor("--model", "ollama")
    assert (status, checks["home"][0], checks["isolation"][0]) == (1, "problem", "missing")
    assert "docker pull" in checks["isolation"][1]


def test_people_get_one_line_for_each_check(capsys, ollama):
    assert main(["doctor", "--model", "ollama", "--lang", "zh"]) == 0
    assert "任何数据都不会离开本机。" in capsys.readouterr().out.splitlines()[2]
