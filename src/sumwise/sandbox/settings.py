"""Settings for the worker that runs tools, and for the isolation of scripts."""

import re
from dataclasses import dataclass

from sumwise.errors import InputError
from sumwise.messages import Message
from sumwise.sandbox.limits import MEGABYTE, Limits
from sumwise.settings import setting

_SIZE = re.compile(r"(\d{1,15}(?:\.\d+)?)\s*([kmg]?)(?:i?b)?", re.IGNORECASE)
_BYTES_IN = {"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30}
_LEAST_MEMORY_MB = 6  # Docker's own minimum; it also catches a size typed without its unit


@dataclass(frozen=True)
class WorkerSettings:
    work_folder: str = setting("", "Where steps get their temporary folders. By default, the system's place for them.")
    tool_seconds: float = setting(60.0, "The time limit of one tool step.")
    tool_memory_mb: int = setting(2048, "The memory limit of the worker that runs tools.")
    tool_open_files: int = setting(100, "How many files a tool or a script may have open at once.")

    @property
    def limits(self) -> Limits:
        return Limits(self.tool_seconds, self.tool_memory_mb, self.tool_open_files)


@dataclass(frozen=True)
class ScriptSettings:
    python_isolation: str = setting(
        "auto", "How scripts are isolated: `landlock`, `sandbox-exec`, `docker`, or `auto` for this system's own."
    )
    python_seconds: float = setting(60.0, "The time limit of one script.")
    python_memory_limit: str = setting(
        "",
        "The memory limit of one script, such as `512m` or `2g`. By default 512m in Docker, and otherwise 2g.",
        env=("DATA_AGENT_PYTHON_MEMORY_LIMIT",),
    )
    python_disk_mb: int = setting(512, "How much a script may write to its scratch folder, its result included.")
    python_output_kb: int = setting(1024, "How much a script may print.")
    python_docker_image: str = setting(
        "continuumio/anaconda3",
        "The image in which Docker runs scripts. It needs Python 3.10 or later, pandas and pyarrow.",
        env=("DATA_AGENT_PYTHON_DOCKER_IMAGE",),
    )

    def memory_mb(self, default: str) -> int:
        size = _SIZE.fullmatch((self.python_memory_limit or default).strip())
        megabytes = int(float(size[1]) * _BYTES_IN[size[2].lower()] / MEGABYTE) if size else 0
        if megabytes < _LEAST_MEMORY_MB:
            expected = Message("sandbox.expected_size")
            raise InputError(
                "common.bad_setting", name="python_memory_limit", value=self.python_memory_limit, expected=expected
            )
        return megabytes
