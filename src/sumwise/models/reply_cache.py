"""Keeps replies on disk during development, so that scoring a change reruns only the prompts that changed."""

import json
import os
import threading
from collections.abc import Callable
from pathlib import Path

from sumwise.errors import StorageError
from sumwise.models.base import Reply, Request

_FORMAT = 1  # part of the key, so that another format's entries are never read


def cached_reply(folder: Path, model: str, request: Request, generate: Callable[[], Reply]) -> Reply:
    import hashlib

    asked = [_FORMAT, model, request.messages, repr(request.grammar), request.max_tokens, list(request.stop)]
    path = folder / f"{hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()}.json"
    if path.exists():
        return Reply(**json.loads(path.read_bytes()))
    reply = generate()
    partial = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        partial.write_text(json.dumps(vars(reply)), encoding="ascii")
        os.replace(partial, path)
    except OSError as error:
        raise StorageError("models.reply_cache_unwritable", path=str(folder), reason=error.strerror) from error
    return reply
