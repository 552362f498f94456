"""Reads a database's URL or path, and refuses one that holds a secret without repeating any of it."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from sumwise.errors import InputError, NotFoundError

_URL = re.compile(r"\s*(?:jdbc:)?([a-z][a-z0-9]+)(?:\+\w+)?://(.*)", re.IGNORECASE | re.DOTALL)
_SCHEMES = {"postgresql": "postgres", "postgres": "postgres", "sc": "spark", "sqlite": "sqlite", "duckdb": "duckdb"}
_SECRET_OPTION = re.compile(r"[?&;\s][\w.-]*(password|pwd|token|secret|authorization|_key|-key)\s*=", re.IGNORECASE)
# A password may hold any character, so any @ after a colon counts, unless it is plainly inside an option.
_USER_AND_PASSWORD = re.compile(r"[^@/?]*:(?!\d+(/[^@?;]*)?[?;]\w+=).*@", re.DOTALL)
_NESTED_PASSWORD = re.compile(r"://[^/@;]*:[^@;]*@")


@dataclass(frozen=True)
class Address:
    engine: str
    source: str  # a URL without secrets, or a file's absolute path
    name: str


def is_url(source: str) -> bool:
    return _URL.match(source) is not None


def file_engine(path: Path) -> str | None:
    """By the file's first bytes, since both kinds are commonly named .db."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            start = file.read(16)
    except (OSError, ValueError):
        return None
    return "sqlite" if start == b"SQLite format 3\0" else "duckdb" if start[8:12] == b"DUCK" else None


def address_of(source: str) -> Address:
    url = _URL.match(source)
    if not url:
        return _file_address(source)
    scheme, rest = url[1].lower(), url[2].strip()
    engine = _SCHEMES.get(scheme)
    if engine is None:
        raise InputError("engines.unknown_scheme", scheme=scheme)
    if engine in ("sqlite", "duckdb"):
        # As in SQLAlchemy: three slashes before a relative path, four before an absolute one.
        return _file_address(unquote(rest.removeprefix("/")))
    if _USER_AND_PASSWORD.match(rest) or _SECRET_OPTION.search(unquote(rest)) or _NESTED_PASSWORD.search(unquote(rest)):
        raise InputError(f"engines.{engine}_secret_in_url")
    place = re.split("[?;]", rest)[0].rpartition("@")[2]
    name = unquote(place.partition("/")[2] or place.partition(":")[0]).strip("/") or engine
    return Address(engine, f"{'sc' if engine == 'spark' else 'postgresql'}://{rest}", name)


def _file_address(source: str) -> Address:
    path = Path(source).expanduser().absolute()
    engine = file_engine(path)
    if engine is None:
        raise NotFoundError("engines.no_database_file", path=str(path))
    return Address(engine, str(path), path.stem)
