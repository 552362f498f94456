"""The lines of JSON that pass between the program and its worker."""

import json
import os
from typing import Any

from sumwise.messages import Message

_MESSAGE = "\0message"


def encode(value: Any) -> bytes:
    """One line. Beyond JSON's own values it carries messages, and paths as absolute text."""
    return json.dumps(value, default=_plain).encode() + b"\n"


def decode(line: bytes) -> Any:
    return json.loads(line, object_hook=lambda item: Message(*item[_MESSAGE]) if _MESSAGE in item else item)


def _plain(value: Any) -> Any:
    if isinstance(value, Message):
        return {_MESSAGE: [value.key, value.values]}
    if isinstance(value, os.PathLike):
        return os.path.abspath(value)
    raise TypeError(f"{type(value).__name__} cannot pass to or from the worker")
