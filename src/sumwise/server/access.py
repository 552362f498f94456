"""Who may come in: the tokens, and the `Host` and `Origin` of a request."""

import hashlib
import re
from collections.abc import Sequence
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from sumwise.errors import InputError
from sumwise.server.errors import ForbiddenError, LoginError

SHORTEST_TOKEN = 16

_ENTRY = re.compile(rf"(\w[\w.@-]{{0,63}}):([!-~]{{{SHORTEST_TOKEN},}})")
_AUTHORITY = re.compile(r"(?P<name>[^\[\]:@/]+|\[[^\]]+\])(?::(?P<port>\d+))?")


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


class Access:
    def __init__(self, entries: Sequence[str]) -> None:
        # Looked up by digest, so the time taken says nothing of how near a guess was.
        self._owners: dict[bytes, str] = {}
        for number, entry in enumerate(entries, 1):
            if not (parts := _ENTRY.fullmatch(entry)):
                raise InputError("server.bad_token_entry", number=number, least=SHORTEST_TOKEN)
            if self._owners.setdefault(_digest(parts[2]), parts[1]) != parts[1]:
                raise InputError("server.token_shared", number=number)

    @property
    def login_required(self) -> bool:
        return bool(self._owners)

    def check_site(self, headers: Headers) -> None:
        """Keeps out other sites' pages, also those whose name was made to resolve to this machine."""
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self.login_required and _loopback_port(host) is None:
            raise ForbiddenError("server.foreign_host")
        if origin is not None and not _is_own(origin.lower(), host):
            raise ForbiddenError("server.foreign_origin")

    def owner(self, headers: Headers) -> str | None:
        """None is the operator: anyone on a server without tokens."""
        if not self.login_required:
            return None
        scheme, _, token = headers.get("authorization", "").partition(" ")
        owner = self._owners.get(_digest(token.strip())) if scheme.lower() == "bearer" else None
        if owner is None:
            raise LoginError("server.login")
        return owner


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def _loopback_port(authority: str) -> str | None:
    parts = _AUTHORITY.fullmatch(authority)
    return parts["port"] or "" if parts and is_loopback(parts["name"]) else None


def _is_own(origin: str, host: str) -> bool:
    try:
        site = urlsplit(origin)
    except ValueError:
        return False
    port = _loopback_port(host)
    is_same = site.netloc == host or (port is not None and _loopback_port(site.netloc) == port)
    return site.scheme in ("http", "https") and is_same
