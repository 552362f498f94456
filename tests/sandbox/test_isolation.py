"""Each guarantee, against files, listeners and processes that the test itself sets up."""

import os
import socket
import subprocess
import sys
import threading

import psutil
import pytest
from support.processes import ends, eventually

from sumwise.errors import CancelledError
from sumwise.plan import Run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="tests Landlock and seccomp")

SECRET = "not for scripts"


@pytest.fixture
def private(tmp_path):
    folder = tmp_path / "private"
    folder.mkdir()
    (folder / "notes.txt").write_text(SECRET)
    return folder


@pytest.fixture
def bystander():
    waiting = [sys.executable, "-S", "-c", "input()"]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE, env={"TOKEN": SECRET}) as process:
        yield process
        process.kill()


def refused(script, statement, **tables):
    """The statement itself must be what the system refuses, so it stands alone on the second line."""
    ran = script(f"import os, socket, subprocess, sys\n{statement}\nresult = 'allowed'", tables)
    return "line 2" in ran.error and "PermissionError" in ran.error and SECRET not in ran.output + ran.error


@pytest.mark.parametrize(
    "statement",
    [
        "print(open({file}).read())",
        "print(os.listdir({folder}))",
        "open({file}, 'a').write('x')",
        "open({folder} + '/new.txt', 'w')",
        "os.open({file}, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate({file}, 0)",
        "os.remove({file})",
        "os.rename({file}, 'mine.txt')",
        "os.chmod({file}, 0o777)",
        "os.utime({file}, (0, 0))",
        "os.mkdir({folder} + '/new')",
        "os.link({file}, 'result.json')",
        "os.symlink({file}, 'result.json')",
    ],
)
def test_other_files_are_neither_read_nor_changed(script, private, statement):
    file = private / "notes.txt"
    before = file.stat()
    assert refused(script, statement.format(file=repr(str(file)), folder=repr(str(private))))
    assert (file.stat(), list(private.iterdir()), file.read_text()) == (before, [file], SECRET)


def test_native_code_is_held_too(script, private):
    code = f"import ctypes; result = ctypes.CDLL(None).open({bytes(private / 'notes.txt')!r}, 0)"
    assert script(code).rows == [{"result": -1}]


def test_the_home_and_the_current_folder_are_closed(script, private, isolated_home, monkeypatch):
    (isolated_home / "settings.toml").write_text(f"# {SECRET}")
    monkeypatch.chdir(private)
    monkeypatch.syspath_prepend(private)
    for path in (isolated_home / "settings.toml", private / "notes.txt"):
        assert refused(script, f"print(open({str(path)!r}).read())")


def test_inputs_and_python_are_read_only_and_the_scratch_folder_is_new_each_time(script):
    assert refused(script, "open('../work/input0.parquet', 'a')", df1={"a": [1]})
    assert refused(script, "os.open(os.__file__, os.O_WRONLY)")
    code = "import os; result = len(os.listdir()); os.mkdir('a'); open('a/b', 'w').write('c')"
    assert script(code).rows == script(code).rows == [{"result": 0}]


@pytest.mark.parametrize(
    ("family", "kind"), [("AF_INET", "SOCK_STREAM"), ("AF_INET", "SOCK_DGRAM"), ("AF_UNIX", "SOCK_STREAM")]
)
def test_there_is_no_network(script, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else "")  # "" takes a free abstract name
        receive = (lambda: listener.recv(9)) if kind == "SOCK_DGRAM" else (lambda: listener.accept()[0].close())
        if kind == "SOCK_STREAM":
            listener.listen()
        send = f"s = socket.socket(socket.{family}, socket.{kind}); s.connect({listener.getsockname()!r}); s.send(b'a')"
        assert refused(script, send)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            receive()
        # The same line does get through when it is not isolated.
        subprocess.run([sys.executable, "-S", "-c", f"import socket; {send}"], check=True)
        listener.settimeout(5)
        receive()


def test_no_variable_and_no_open_file_is_inherited(script, private, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", SECRET)
    assert SECRET not in script("import os; result = str(os.environ)").rows[0]["result"]
    with (private / "notes.txt").open() as held:
        os.set_inheritable(held.fileno(), True)
        assert "Bad file descriptor" in script(f"import os; result = os.read({held.fileno()}, 99).decode()").error


def test_another_process_is_neither_read_nor_signalled(script, bystander):
    assert refused(script, f"print(open('/proc/{bystander.pid}/environ').read())")
    assert refused(script, f"os.kill({bystander.pid}, 15)")
    assert bystander.poll() is None


@pytest.mark.parametrize(
    "statement",
    [
        "os.fork() or os._exit(0)",
        "subprocess.run([sys.executable, '-V'])",
        "os.execv(sys.executable, ['python', '-V'])",
    ],
)
def test_no_process_can_be_started_so_none_survives(script, statement):
    assert refused(script, statement)


def test_a_thread_ends_with_its_script(script):
    code = "import os, threading, time; threading.Thread(target=time.sleep, args=[30]).start(); result = os.getpid()"
    assert not psutil.pid_exists(script(code).rows[0]["result"])


WAIT = "\nimport time; time.sleep(30)"
WRITE = "b'x' * (1 << 20)"


@pytest.mark.parametrize(
    ("code", "settings", "named"),
    [
        ("import signal; signal.signal(15, signal.SIG_IGN)\nwhile True: pass", {"python_seconds": 0.3}, "0.3 seconds"),
        ("import os; os.close(1); os.close(2)" + WAIT, {"python_seconds": 0.3}, "0.3 seconds"),
        ("held = b'x' * (100 << 20)" + WAIT, {"python_memory_limit": "64m"}, "memory limit of 64 MB"),
        ("bytearray(1 << 40)", {}, "memory limit of 2048 MB"),
        ("while True: print('x' * 999)", {}, "output limit of 1024 KB"),
        ("import sys; sys.stderr.write('x' * 2000); result = 1", {"python_output_kb": 1}, "output limit of 1 KB"),
        (f"open('a', 'wb').write({WRITE} * 3)", {"python_disk_mb": 2}, "2 MB of files"),
        (f"for n in 'abc': open(n, 'wb').write({WRITE})\nresult = 1", {"python_disk_mb": 2}, "2 MB of files"),
        ("for n in range(200): open(str(n), 'w')\nresult = 1", {"python_disk_mb": 2}, "2 MB of files"),
        (
            f"import tempfile as t\nfor f in [t.TemporaryFile() for _ in range(9)]: f.write({WRITE}){WAIT}",
            {"python_disk_mb": 2},
            "2 MB of files",
        ),
        ("held = [open('a', 'w') for _ in range(100)]", {}, "100 open files"),
        (
            "import threading, time\nfor _ in range(130): threading.Thread(target=time.sleep, args=[30]).start()"
            + WAIT,
            {},
            "128 threads",
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_limits(script, code, settings, named):
    ran = script(code, **settings)
    assert named in ran.error
    assert len(ran.output) <= 1 << 20


def test_limits_cannot_be_lifted_or_stepped_around(script):
    assert "not allowed" in script("import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (500, 500))").error
    assert refused(script, "import mmap; mmap.mmap(-1, 4096)")


def test_cancelling_ends_the_script(script):
    run, before = Run(), psutil.Process().children()
    threading.Timer(0.3, run.cancel.set).start()
    with pytest.raises(CancelledError):
        script(WAIT, run=run)
    assert set(psutil.Process().children()) <= set(before)


def test_a_killed_program_leaves_no_script_and_no_folder(work_folder):
    code = "import os; open(f'{os.getpid()}.started', 'w')" + WAIT
    program = f"""
from sumwise.analysis.runner import Runner
from sumwise.plan import Run, Step
from sumwise.settings import Settings
with Runner(None, Settings.load(work_folder={str(work_folder)!r}), Run()) as runner:
    runner.run_all([Step("python", {code!r})])
"""
    with subprocess.Popen([sys.executable, "-c", program]) as parent:
        assert eventually(lambda: list(work_folder.glob("*/scratch/*.started")))
        pid = int(next(work_folder.glob("*/scratch/*.started")).stem)
        parent.kill()
    assert ends(pid)
    assert eventually(lambda: not list(work_folder.iterdir()))
