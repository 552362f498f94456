import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from support.processes import ends, eventually

from sumwise.errors import CancelledError, LimitError, NotFoundError, StepError, StorageError
from sumwise.messages import Message
from sumwise.plan import Run
from sumwise.sandbox.worker import Limits, Worker, run_in_worker

ENTRIES = """
import os, subprocess, sys, time
from sumwise.errors import NotFoundError
from sumwise.messages import Message

class Gone(NotFoundError): pass

def echo(value):
    print("noise")
    return value
def where(): return [os.getpid(), os.getcwd()]
def heavy(): return sorted({"pandas", "numpy", "duckdb", "psutil"} & set(sys.modules))
def refuse(): raise Gone("common.bad_setting", name="n", value=1, expected=Message("common.expected_text"))
def bug(): return 1 / 0
def die(): os._exit(7)
def sleep(run):
    run.progress(os.getcwd(), os.getpid(), None)
    time.sleep(30)
def grow():
    held = b"x" * (200 << 20)
    time.sleep(30)
def leap(): bytearray(1 << 40)
def hoard(): return len([open(os.devnull) for _ in range(50)])
def spawn(): return subprocess.Popen([sys.executable, "-c", "import time; time.sleep(30)"]).pid
"""


@pytest.fixture(autouse=True)
def entries(tmp_path, monkeypatch):
    (tmp_path / "entries.py").write_text(ENTRIES)
    monkeypatch.syspath_prepend(tmp_path)


def call(name, run=None, **limits):
    return run_in_worker(f"entries:{name}", {}, Limits(**limits), run or Run())


def test_values_and_messages_pass_both_ways():
    value = {"华东": [1, 2.5, None], "note": Message("common.cancelled")}
    assert run_in_worker("entries:echo", {"value": value}, Limits(), Run()) == value


def test_the_worker_imports_nothing_heavy():
    assert call("heavy") == []


def test_a_users_error_is_raised_again_and_a_bug_stays_a_bug():
    with pytest.raises(NotFoundError) as caught:
        call("refuse")
    assert "文字" in caught.value.render("zh")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        call("bug")
    with pytest.raises(StepError, match="status 7"):
        call("die")


def test_calls_share_a_process_until_a_limit_is_breached(tmp_path):
    with Worker(Limits(memory_mb=100), place=tmp_path / "place") as worker:
        first = worker.call("entries:where", {}, Run())
        assert worker.call("entries:where", {}, Run()) == first
        assert Path(first[1]).parent == (tmp_path / "place").resolve()
        with pytest.raises(LimitError, match="100 MB"):
            worker.call("entries:grow", {}, Run())
        assert worker.call("entries:where", {}, Run()) != first
    assert not list((tmp_path / "place").iterdir())


def test_time_limit():
    with pytest.raises(LimitError, match=r"0\.3 seconds"):
        call("sleep", seconds=0.3)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere only the watch limits memory")
def test_one_huge_allocation_is_refused():
    with pytest.raises(LimitError, match="memory"):
        call("leap")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files")
def test_open_files_limit():
    assert call("hoard") == 50
    with pytest.raises(LimitError, match="30 open files"):
        call("hoard", open_files=30)


def test_progress_is_forwarded_and_cancelling_ends_the_worker():
    events = []
    run = Run(on_event=lambda event: (events.append(event), run.cancel.set()))
    with pytest.raises(CancelledError):
        call("sleep", run)
    assert ends(events[0].data["done"])
    assert not os.path.exists(events[0].text)


def test_children_end_with_the_worker():
    assert ends(call("spawn"))


def test_a_killed_program_leaves_no_worker_and_no_folder(tmp_path):
    program = textwrap.dedent("""
        from sumwise.plan import Run
        from sumwise.sandbox.worker import Limits, run_in_worker
        run = Run(on_event=lambda event: print(event.data["done"], event.text, flush=True))
        run_in_worker("entries:sleep", {}, Limits(), run)
    """)
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as parent:
        pid, folder = parent.stdout.readline().strip().split(" ", 1)
        parent.kill()
    assert ends(int(pid))
    assert sys.platform == "win32" or eventually(lambda: not os.path.exists(folder))


def test_an_unusable_place_is_named(tmp_path):
    with pytest.raises(StorageError, match=r"entries\.py"):
        Worker(Limits(), place=tmp_path / "entries.py" / "below").start()
