"""Databases as sources: recognises one, describes what may be seen of it, and connects to it."""

import re
from pathlib import Path

_URL = re.compile(r"\s*(?:jdbc:)?[a-z][a-z0-9+_]+://", re.IGNORECASE)


def is_database(source: str) -> bool:
    """Whether this is a URL, or a SQLite or DuckDB file by its first bytes."""
    if _URL.match(source):
        return True
    try:
        with Path(source).expanduser().open("rb") as file:
            start = file.read(16)
    except (OSError, ValueError):
        return False
    return start == b"SQLite format 3\0" or start[8:12] == b"DUCK"
