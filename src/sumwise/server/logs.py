"""The two logs, both JSON lines: what the server did, on standard error, and who ran what, in the home folder.

An error's text can quote a cell or a key, so only its type, code and place are ever written.
"""

import json
import logging
import os
import traceback
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

AUDIT_VERSION = 1

_logger = logging.getLogger("sumwise.server")


def log(event: str, level: int = logging.INFO, **fields: Any) -> None:
    _logger.log(level, event, extra={"fields": fields})


def log_bug(error: BaseException, request_id: str) -> None:
    _logger.error("bug", exc_info=error, extra={"fields": {"request_id": request_id}})


def log_to_standard_error() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    _logger.setLevel(logging.INFO)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # A library's message is left unfilled, since its arguments may be a request's content.
        line = {"time": _now(), "level": record.levelname.lower(), "event": str(record.msg).strip()}
        line |= getattr(record, "fields", {"logger": record.name})
        if not (record.exc_info and (error := record.exc_info[1])):
            return json.dumps(line)
        places = [f"{at.filename}:{at.lineno} {at.name}" for at in traceback.extract_tb(error.__traceback__)]
        return json.dumps({**line, "exception": type(error).__name__, "traceback": places})


class AuditLog:
    """The file is opened for each line, so it can be rotated, and several processes can append to it."""

    def __init__(self, home: Path) -> None:
        self._path = home / "audit.jsonl"

    def write(self, entry: dict[str, Any]) -> None:
        line = json.dumps({"version": AUDIT_VERSION, "time": _now(), **entry}, ensure_ascii=False) + "\n"
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with open(self._path, "ab", buffering=0, opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(line.encode(errors="replace"))
        except OSError as error:
            # The work is done by now, and a client that was told otherwise would repeat it.
            log("audit_failed", logging.ERROR, request_id=entry["request_id"], reason=error.strerror)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
