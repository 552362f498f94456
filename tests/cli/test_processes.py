"""What shows only when the command is a process of its own."""

import json
import os
import signal
import subprocess
import sys
import threading

import pytest
from support.scripted import ScriptedServer

COMMAND = [sys.executable, "-m", "sumwise"]
SLOW_IMPORTS = {"pandas", "numpy", "pyarrow", "langgraph", "pydantic", "fastapi", "httpx", "rich", "vl_convert"}


def run(*words, cwd=None, **environment):
    return subprocess.run([*COMMAND, *words], capture_output=True, cwd=cwd, env=os.environ | environment, timeout=100)


def imported_by(*words):
    done = run(*words, SUMWISE_MODEL="", PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 0, done.stdout
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.decode().splitlines()}


def test_a_thread_goes_on_in_another_process_and_folder(tickets):
    first = run("ask", "Total revenue by city", tickets.name, "--json", cwd=tickets.parent, SUMWISE_MODEL="")
    second = run("ask", "only Hall", "--thread", json.loads(first.stdout)["thread_id"], "--json", SUMWISE_MODEL="")
    assert json.loads(second.stdout)["table"]["rows"] == [["Oslo", 100], ["Bergen", 70]]


def test_quick_commands_import_nothing_slow(tickets):
    assert not imported_by("--help") & {*SLOW_IMPORTS, "duckdb", "sqlglot"}
    assert not imported_by("ask", "Total revenue by city", tickets) & SLOW_IMPORTS


def test_json_is_utf8_and_text_survives_in_any_console(tickets):
    words = ("sql", "SELECT '华东' AS area FROM tickets LIMIT 1", tickets)
    assert "华东".encode() in run(*words, "--json", PYTHONIOENCODING="cp1252").stdout
    assert run(*words, PYTHONIOENCODING="cp1252").returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="pipes and signals of POSIX")
class TestBeingStopped:
    def test_a_reader_that_leaves_causes_no_traceback(self, tickets):
        reading, writing = os.pipe()
        os.close(reading)
        done = subprocess.run([*COMMAND, "sql", "FROM tickets", tickets], stdout=writing, stderr=subprocess.PIPE)
        os.close(writing)
        assert (done.returncode, done.stderr) == (141, b"")

    def test_ctrl_c_while_the_model_thinks(self, tickets):
        asked, released = threading.Event(), threading.Event()

        def think(request):
            asked.set()
            released.wait(60)
            return "SELECT 1"

        with ScriptedServer([think]) as server:
            process = subprocess.Popen(
                [*COMMAND, "ask", "Spell each city backwards", tickets],
                env=os.environ | server.environment,
                stderr=subprocess.PIPE,
                # A shell starts background jobs with the signal ignored, and children inherit that.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
            assert asked.wait(60)
            process.send_signal(signal.SIGINT)
            _, said = process.communicate(timeout=30)
            released.set()
        assert (process.returncode, said) == (130, b"Cancelled.\n")
