"""Choosing and proving a backend, and the commands built for those that cannot run here."""

import json
import os
import re
import subprocess
import sys
from itertools import pairwise

import pytest
from support.processes import ends, eventually

from sumwise.errors import InputError, StepError
from sumwise.sandbox import backends, linux, scripts
from sumwise.sandbox.backends import Backend, Place, SandboxExec, choose_backend
from sumwise.sandbox.settings import ScriptSettings

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX programs"),
    pytest.mark.usefixtures("unproven"),
]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="tests Landlock and seccomp")

# Stands in for Docker's client. It records each call and acts out a container; it runs no script.
CLIENT = """#!{python} -S
import json, os, sys, time
with open({log!r}, "a") as log:
    print(json.dumps(sys.argv[1:]), file=log)
if "STAND_IN_FAULT" in os.environ:
    sys.exit(os.environ["STAND_IN_FAULT"] + "\\n\\nRun 'docker run --help' for more information")
if sys.argv[1] == "run":
    code = open(next(word for word in sys.argv if word.endswith(":/work:ro"))[:-9] + "/script.py").read()
    time.sleep(30 * (code == "hang"))
    print("refused" if "outside.txt" in code else '{{"n": 1}}')
    sys.exit(137 * (code == "grow"))
"""


@pytest.fixture
def docker(tmp_path, monkeypatch):
    """Gives the calls that the stand-in has had."""
    client, log = tmp_path / "bin" / "docker", tmp_path / "calls"
    client.parent.mkdir()
    client.write_text(CLIENT.format(python=sys.executable, log=str(log)))
    client.chmod(0o755)
    log.touch()
    monkeypatch.setenv("PATH", str(client.parent))
    monkeypatch.setenv("SUMWISE_PYTHON_ISOLATION", "docker")
    return lambda: [json.loads(line) for line in log.read_text().splitlines()]


def option(command, name):
    return [value for flag, value in pairwise(command) if flag == name]


@pytest.mark.parametrize(("platform", "name"), [("linux", "landlock"), ("darwin", "sandbox-exec"), ("win32", "docker")])
def test_each_system_has_its_default(monkeypatch, platform, name):
    monkeypatch.setattr(backends.sys, "platform", platform)
    assert choose_backend(ScriptSettings()).name == name


def test_there_is_no_setting_for_no_isolation(script):
    with pytest.raises(InputError, match="auto, landlock, sandbox-exec, docker"):
        script("result = 1", python_isolation="none")


def test_another_systems_isolation_is_an_error(script):
    with pytest.raises(StepError, match="another operating system"):
        script("result = 1", python_isolation="sandbox-exec" if sys.platform == "linux" else "landlock")


def test_a_backend_that_lets_the_probe_read_runs_no_script(script, monkeypatch, tmp_path):
    class Open(Backend):
        name, platform = "open", sys.platform

    monkeypatch.setattr(scripts, "choose_backend", lambda settings: Open())
    with pytest.raises(StepError, match="could read a file outside"):
        script(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert not (tmp_path / "ran").exists()


@linux_only
@pytest.mark.parametrize("missing", ["Landlock", "seccomp"])
def test_a_kernel_that_lacks_either_part_is_a_clear_error(tmp_path, missing):
    """The program runs under a filter that answers as such a kernel does."""
    prctl = {"x86_64": 157, "aarch64": 167}[os.uname().machine]
    is_it = [(0x15, 0, 1, 444)] if missing == "Landlock" else [(0x15, 0, 3, prctl), (0x20, 0, 0, 16), (0x15, 0, 1, 22)]
    answer = 38 if missing == "Landlock" else 22  # ENOSYS, EINVAL
    instructions = [(0x20, 0, 0, 0), *is_it, (0x06, 0, 0, 0x50000 | answer), (0x06, 0, 0, 0x7FFF0000)]
    plan = [{"kind": "python", "code": f"open({str(tmp_path / 'ran')!r}, 'w')"}]
    (tmp_path / "plan.json").write_text(json.dumps(plan))
    program = f"""
import ctypes, struct, sys
from sumwise.cli import main
from sumwise.sandbox.linux import _call
held = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in {instructions}))
_call("prctl", 38, 1, 0, 0, 0)
_call("prctl", 22, 2, struct.pack("HP", {len(instructions)}, ctypes.addressof(held)), 0, 0)
sys.exit(main(["run", "plan.json", "--json"]))
"""
    ended = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    printed = json.loads(ended.stdout)
    assert (ended.returncode, printed["status"]) == (1, "failed")
    assert f"not available: this kernel does not offer {missing}" in printed["answer"]
    assert "SUMWISE_PYTHON_ISOLATION=docker" in printed["answer"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("place", [0, 1], ids=["x86_64", "aarch64"])
def test_no_system_call_number_is_listed_twice(place):
    numbers = [
        pair[place] for pair in (*linux._ALLOWED.values(), *linux._CONDITIONAL.values()) if pair[place] is not None
    ]
    assert len(numbers) == len(set(numbers))


def test_the_docker_command(script, docker, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "not for scripts")
    assert script("a").rows == script("b").rows == [{"n": 1}]
    _probe, command, _ = docker()
    wanted = {"--network": "none", "--cpus": "1", "--memory": "512m", "--pids-limit": "128"}
    for name, value in (wanted | {"--security-opt": "no-new-privileges", "--cap-drop": "ALL"}).items():
        assert option(command, name) == [value]
    assert {"--rm", "--read-only"} <= set(command)
    assert [volume.split(":", 1)[1] for volume in option(command, "--volume")] == ["/work:ro", "/scratch"]
    assert option(command, "continuumio/anaconda3") == ["python"]
    assert "not for scripts" not in str(command) and all("=" in each for each in option(command, "--env"))


def test_variables_choose_the_image_and_the_memory(script, docker, monkeypatch):
    monkeypatch.setenv("DATA_AGENT_PYTHON_DOCKER_IMAGE", "team/python:3")
    monkeypatch.setenv("DATA_AGENT_PYTHON_MEMORY_LIMIT", "1g")
    assert "memory limit of 1024 MB" in script("grow").error
    assert (option(docker()[-1], "--memory"), option(docker()[-1], "team/python:3")) == (["1024m"], ["python"])
    with pytest.raises(InputError, match="512m or 2g"):
        script("a", python_memory_limit="512")


def test_the_container_is_removed_on_time_out(script, docker):
    assert "time limit" in script("hang", python_seconds=0.5).error
    *_, started, removed = docker()
    assert removed == ["rm", "--force", *option(started, "--name")]


def test_docker_that_is_stopped_or_absent_is_a_clear_error(script, docker, monkeypatch, tmp_path):
    monkeypatch.setenv("STAND_IN_FAULT", "docker: Cannot connect to the Docker daemon.")
    with pytest.raises(StepError, match=r"Cannot connect to the Docker daemon\. A script never runs"):
        script("result = 1")
    assert len(docker()) == 1
    (tmp_path / "bin" / "docker").unlink()
    with pytest.raises(StepError, match=r"docker: No such file.*Install and start Docker"):
        script("result = 1")


def test_the_macos_command(tmp_path):
    root = tmp_path.resolve() / 'a") (allow default'
    root.mkdir()
    place = Place.make(root)
    command = SandboxExec().command(place, 512)
    [profile], parameters = option(command, "-p"), dict(each.split("=", 1) for each in option(command, "-D"))
    assert command[0] == "/usr/bin/sandbox-exec"
    assert command[-2:] == [str(place.work / "guest.py"), str(place.scratch)]
    assert profile.splitlines()[:2] == ["(version 1)", "(deny default)"]
    assert not re.search("network|process-fork|mach-lookup|allow default", profile)
    assert all(line.count("(") == line.count(")") for line in profile.splitlines())
    assert set(re.findall(r'\(param "(\w+)"\)', profile)) == set(parameters)
    written = [line.rpartition(" ")[2] for line in profile.splitlines() if "file-write" in line]
    assert written == ['"SCRATCH")))', '"/dev/null"))']
    assert [path for path in parameters.values() if root.is_relative_to(path)] == []
    assert {path for path in parameters.values() if path.startswith(str(root))} == {str(place.work), str(place.scratch)}


def test_where_the_kernel_does_not_end_a_script_with_the_program_its_stop_command_does(tmp_path):
    program = """
import subprocess, time
from sumwise.sandbox.backends import SandboxExec
from sumwise.sandbox.cleanup import if_killed
script = subprocess.Popen(["sleep", "30"])
with if_killed(SandboxExec().stop_command(None, script.pid)):
    open(f"{script.pid}.started", "w")
    time.sleep(30)
"""
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path) as parent:
        assert eventually(lambda: list(tmp_path.glob("*.started")))
        parent.kill()
    assert ends(int(next(tmp_path.glob("*.started")).stem))
