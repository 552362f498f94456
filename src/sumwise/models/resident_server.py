"""The process that serves one GGUF file with llama.cpp, on loopback and behind a key, until it is left idle."""

import json
import os
import secrets
import sys
import time
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from sumwise.errors import ModelError
from sumwise.models.resident import Launch
from sumwise.models.transport import Deadline, Endpoint
from sumwise.plan import Run

_POLL_SECONDS = 0.25
_LEAST_IDLE_SECONDS = 1.0  # enough for whoever started the process to find it
_MOST_PROMPT_CACHE_MIB = 2048


def serve(record: Path, launch: Launch) -> None:
    """Return at once if another process serves this model already."""
    try:
        with FileLock(record.with_suffix(".lock"), timeout=1):
            record.unlink(missing_ok=True)
            name, key = secrets.token_hex(16), secrets.token_urlsafe(32)
            server = _load(launch, name, key)
            try:
                _announce(record, {"address": server.listening_address, "name": name, "key": key, "pid": os.getpid()})
                _wait_until_idle(record, Endpoint.parse(server.listening_address, "", "", key), launch.idle_seconds)
            finally:
                record.unlink(missing_ok=True)
    except Timeout:
        return


def _load(launch: Launch, name: str, key: str) -> Any:
    import psutil
    import xllamacpp

    options = xllamacpp.CommonParams()
    options.model.path = launch.file
    options.model_alias = {name}
    options.hostnames = ["127.0.0.1"]
    options.api_keys = [key]
    options.ui = False
    options.offline = True
    options.warmup = False
    options.verbosity = 2  # warnings and errors, and no prompts
    options.n_ctx = launch.context_tokens
    options.n_parallel = 1
    options.n_batch = 128  # a cancelled request is noticed between batches
    # Unless nearly all of a prompt is in the context already, put that aside and look for a better one. This is what
    # lets several fixed prompts take turns without being read again.
    options.slot_prompt_similarity = 0.9
    options.cache_ram_mib = min(_MOST_PROMPT_CACHE_MIB, psutil.virtual_memory().total // 2**20 // 8)
    cores = psutil.cpu_count(logical=False) or 1
    if hasattr(os, "sched_getaffinity"):
        cores = min(cores, len(os.sched_getaffinity(0)))
    options.cpuparams.n_threads = options.cpuparams_batch.n_threads = launch.threads or cores
    return xllamacpp.Server(options)


def _announce(record: Path, content: dict[str, Any]) -> None:
    partial = record.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    with open(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="ascii") as file:
        json.dump(content, file)
    os.replace(partial, record)


def _wait_until_idle(record: Path, endpoint: Endpoint, idle_seconds: float) -> None:
    while True:
        time.sleep(_POLL_SECONDS)
        try:
            if time.time() - record.stat().st_mtime > max(idle_seconds, _LEAST_IDLE_SECONDS):
                if not _busy(endpoint):
                    return
                os.utime(record)
        except FileNotFoundError:
            return


def _busy(endpoint: Endpoint) -> bool:
    try:
        with endpoint.call("/slots", None, Deadline(120), Run()) as response:
            return response.status == 200 and any(s["is_processing"] for s in json.loads(b"".join(response.lines)))
    except ModelError:
        return False


if __name__ == "__main__":
    serve(Path(sys.argv[1]), Launch(**json.loads(sys.argv[2])))
