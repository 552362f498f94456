"""The kinds of isolation, each as the command that starts a script under it."""

import os
import site
import sys
import sysconfig
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from sumwise.errors import InputError, StepError
from sumwise.messages import Message
from sumwise.sandbox.settings import ScriptSettings
from sumwise.sandbox.worker import LEAN_LIBRARIES

MOST_THREADS = 128
_PYTHON_FLAGS = ("-I", "-B", "-X", "utf8")
_SYSTEM_FILES = {
    "linux": (
        "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache", "/etc/localtime",
        "/usr/share/zoneinfo", "/etc/mime.types", "/dev/urandom", "/proc/cpuinfo", "/sys/devices/system/cpu",
    ),
    "darwin": (
        "/usr/lib", "/System/Library", "/System/Volumes/Preboot/Cryptexes", "/private/var/db/dyld",
        "/private/var/db/timezone", "/usr/share/zoneinfo", "/dev/urandom", "/opt/homebrew/Cellar", "/usr/local/Cellar",
        "/etc/apache2/mime.types",
    ),
}  # fmt: skip


@dataclass(frozen=True)
class Place:
    """The folders of one script: it reads `work` and writes `scratch`."""

    root: Path

    @classmethod
    def make(cls, root: Path) -> "Place":
        place = cls(root)
        place.work.mkdir()
        place.scratch.mkdir()
        return place

    @property
    def work(self) -> Path:
        return self.root / "work"

    @property
    def scratch(self) -> Path:
        return self.root / "scratch"


@dataclass(frozen=True)
class Backend:
    """What is common to isolation that runs this machine's own Python."""

    name = ""
    platform = ""
    default_memory = "2g"
    in_container = False

    def command(self, place: Place, memory_mb: int) -> list[str]:
        # -S keeps out the .pth files, which can point anywhere. The job names the library folders.
        return [sys.executable, "-S", *_PYTHON_FLAGS, str(place.work / "guest.py"), str(place.scratch)]

    def environment(self, place: Place) -> dict[str, str]:
        loader = {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
        return _script_environment(str(place.scratch)) | loader

    def libraries(self) -> list[str]:
        """The folders that hold installed packages."""
        pandas = find_spec("pandas")
        beside_pandas = [str(Path(pandas.origin).parents[1])] if pandas and pandas.origin else []
        return _existing([*beside_pandas, *site.getsitepackages()])

    def readable(self, place: Place) -> list[str]:
        # Not the whole prefix: a virtual environment may be made in a folder of the user's own files.
        python = [sysconfig.get_path("stdlib"), os.path.join(sys.base_prefix, "lib"), *self.libraries()]
        return _existing([str(place.work), *python, *_SYSTEM_FILES[self.platform]])

    def stop_command(self, place: Place, pid: int) -> list[str]:
        """What ends the script from outside, for when this program can no longer do it."""
        return ["kill", "-s", "KILL", str(pid)]


class Landlock(Backend):
    name = "landlock"
    platform = "linux"

    def stop_command(self, place: Place, pid: int) -> list[str]:
        return []  # the kernel ends it with its parent


class SandboxExec(Backend):
    name = "sandbox-exec"
    platform = "darwin"

    def command(self, place: Place, memory_mb: int) -> list[str]:
        # A framework build starts through a stub, which then executes the real interpreter under the prefix.
        programs = _existing(
            [sys.executable, *([sys.base_prefix] if sysconfig.get_config_var("PYTHONFRAMEWORK") else [])]
        )
        readable = [*self.readable(place), *programs, *_existing([os.path.join(sys.prefix, "pyvenv.cfg")])]
        # Paths go in as parameters, so none of them is ever read as part of the profile.
        paths = {f"READ{number}": path for number, path in enumerate(readable)}
        executables = {f"RUN{number}": path for number, path in enumerate(programs)}
        profile = [
            "(version 1)",
            "(deny default)",
            "(allow file-read-metadata)",
            '(allow file-read-data (literal "/"))',
            '(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.")'
            ' (sysctl-name-prefix "kern.os") (sysctl-name "kern.version") (sysctl-name "kern.hostname")'
            ' (sysctl-name "kern.usrstack64") (sysctl-name "kern.maxfilesperproc"))',
            "(allow signal process-info* (target self))",
            *(f'(allow process-exec (subpath (param "{name}")))' for name in executables),
            *(f'(allow file-read* file-map-executable (subpath (param "{name}")))' for name in paths),
            '(allow file-read* file-write* (subpath (param "SCRATCH")))',
            '(allow file-read* file-write-data (literal "/dev/null"))',
        ]
        parameters = paths | executables | {"SCRATCH": str(place.scratch)}
        defines = [part for name, path in parameters.items() for part in ("-D", f"{name}={path}")]
        return ["/usr/bin/sandbox-exec", "-p", "\n".join(profile), *defines, *super().command(place, memory_mb)]


@dataclass(frozen=True)
class Docker(Backend):
    image: str
    name = "docker"
    default_memory = "512m"
    in_container = True

    def command(self, place: Place, memory_mb: int) -> list[str]:
        user = [] if sys.platform == "win32" else ["--user", f"{os.getuid()}:{os.getgid()}"]
        variables = [part for item in _script_environment("/scratch").items() for part in ("--env", "=".join(item))]
        return [
            "docker", "run", "--rm", "--interactive", "--name", place.root.name, "--pull", "never",
            "--network", "none", "--cpus", "1", "--memory", f"{memory_mb}m", "--memory-swap", f"{memory_mb}m",
            "--pids-limit", str(MOST_THREADS), "--security-opt", "no-new-privileges", "--cap-drop", "ALL",
            "--read-only", "--volume", f"{place.work}:/work:ro", "--volume", f"{place.scratch}:/scratch",
            *user, *variables, self.image, "python", *_PYTHON_FLAGS, "/work/guest.py", "/scratch",
        ]  # fmt: skip

    def environment(self, place: Place) -> dict[str, str]:
        return dict(os.environ)  # for the client, which passes none of it on

    def libraries(self) -> list[str]:
        return []

    def readable(self, place: Place) -> list[str]:
        return []

    def stop_command(self, place: Place, pid: int) -> list[str]:
        return ["docker", "rm", "--force", place.root.name]


def choose_backend(settings: ScriptSettings) -> Backend:
    backends = {each.name: each for each in (Landlock(), SandboxExec(), Docker(settings.python_docker_image))}
    name = settings.python_isolation.lower()
    if name == "auto":
        name = next((each.name for each in backends.values() if each.platform == sys.platform), Docker.name)
    if name not in backends:
        expected = Message("sandbox.expected_one_of", {"choices": ["auto", *backends]})
        raise InputError("common.bad_setting", name="python_isolation", value=name, expected=expected)
    backend = backends[name]
    if backend.platform not in ("", sys.platform):
        raise unavailable(backend, Message("sandbox.other_system"))
    return backend


def unavailable(backend: Backend, reason: str | Message) -> StepError:
    if isinstance(backend, Docker):
        return StepError("sandbox.docker_unavailable", reason=reason, image=backend.image)
    return StepError("sandbox.unavailable", backend=backend.name, reason=reason)


def _script_environment(scratch: str) -> dict[str, str]:
    return {"HOME": scratch, "TMPDIR": scratch, "LANG": "C.UTF-8", **LEAN_LIBRARIES}


def _existing(paths: list[str]) -> list[str]:
    return list(dict.fromkeys(os.path.realpath(path) for path in paths if os.path.exists(path)))
