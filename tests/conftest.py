"""Keeps every test away from the developer's own data, settings and models."""

import os
import socket

import pytest

MODEL_VARIABLES = ("SUMWISE_", "OLLAMA_", "DEEPSEEK_", "OPENAI_", "DATA_AGENT_", "CHECKPOINT_DB_PATH", "HF_TOKEN")
# These switch tests on or tell them where a program is; they configure nothing in the product.
TEST_VARIABLES = "SUMWISE_TEST_"
ADDRESS_VARIABLES = ("OLLAMA_BASE_URL", "DEEPSEEK_BASE_URL", "OPENAI_BASE_URL", "HF_ENDPOINT")


@pytest.fixture(scope="session")
def closed_address():
    """A loopback port that this process holds without listening, so every connection to it is refused."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(scope="session", autouse=True)
def isolated_session(tmp_path_factory, closed_address):
    """Fixtures of a wider scope than one test are isolated too."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(MODEL_VARIABLES) and not name.startswith(TEST_VARIABLES):
                patch.delenv(name)
        patch.setenv("SUMWISE_HOME", str(tmp_path_factory.mktemp("session-home")))
        patch.setenv("SUMWISE_MODEL", "ollama/absent")
        patch.setenv("LC_ALL", "C.UTF-8")
        for name in ADDRESS_VARIABLES:
            patch.setenv(name, closed_address)
        yield


@pytest.fixture(autouse=True)
def isolated_home(isolated_session, tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SUMWISE_HOME", str(home))
    return home


@pytest.fixture
def chosen_model(monkeypatch):
    """Whatever the settings name, an Analyst in this process gets this small scripted model."""
    from support.scripted import ScriptedModel

    model = ScriptedModel(small=True, constrains=True)
    monkeypatch.setattr("sumwise.models.choose.choose_model", lambda settings, run: model)
    return model


@pytest.fixture
def tickets(tmp_path):
    path = tmp_path / "tickets.csv"
    path.write_text(
        "city,venue,revenue,sold_on\n"
        "Oslo,Hall,100,2025-12-05\nOslo,Park,50,2026-01-07\nBergen,Hall,70,2025-12-20\nTurku,Park,10,2026-01-09\n",
        encoding="utf-8",
    )
    return path


def _fail_if_skipped(report):
    """In CI everything is installed, so a skip means that a test has silently stopped running."""
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("SUMWISE_TEST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped while SUMWISE_TEST_NO_SKIPS is set. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))
