"""HTTP calls to a model server that end at a deadline or on cancellation, whatever the server does.

This uses the standard library because a full HTTP client takes longer to import than a quick question may last.
"""

import base64
import http.client
import ipaddress
import json
import queue
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import SplitResult, quote, unquote, urlsplit

from sumwise.errors import InputError, ModelError
from sumwise.messages import text
from sumwise.plan import Run

MAX_REPLY_BYTES = 32 * 2**20
CONNECT_SECONDS = 10.0
RETRY_PAUSES = (0.5, 1.5, 4.0)
_POLL_SECONDS = 0.05


class UnreachableError(ModelError):
    """No connection could be made."""


class BrokenReplyError(ModelError):
    """A connection that ended in mid-reply."""


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        return self._end - time.monotonic()


@dataclass
class Response:
    address: str
    status: int
    retry_after: float
    lines: Iterator[bytes]

    def parse(self, content: bytes) -> dict[str, Any]:
        try:
            value = json.loads(content)
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict):
            raise ModelError("models.not_a_model_server", address=self.address)
        return value

    def json(self) -> dict[str, Any]:
        return self.parse(b"".join(self.lines))

    def complaint(self) -> str:
        """What a server that refused a request said about it."""
        content = b"".join(self.lines)
        try:
            return error_text(self.parse(content))
        except ModelError:
            return f"HTTP {self.status}"


def error_text(body: dict[str, Any]) -> str:
    error = body.get("error", body)
    said = error.get("message", error) if isinstance(error, dict) else error
    return "".join(character if character.isprintable() else " " for character in str(said)[:400])


@dataclass(frozen=True)
class Endpoint:
    url: SplitResult = field(repr=False)  # it may hold a password
    key: str = field(default="", repr=False)

    @classmethod
    def parse(cls, address: str, variable: str, example: str, key: str = "") -> "Endpoint":
        try:
            url = urlsplit(address.strip().rstrip("/"))
            host = (url.hostname or "").encode("idna").decode()
            usable = url.scheme in ("http", "https") and url.port != 0 and host.isprintable() and host.split() == [host]
        except ValueError:
            usable = False
        if not usable:
            raise InputError("models.bad_address", variable=variable, example=example)
        return cls(url, key)

    @property
    def address(self) -> str:
        """For messages: without any user name or password."""
        return f"{self.url.scheme}://{self.url.netloc.rpartition('@')[2]}{self.url.path}"

    @property
    def loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.url.hostname or "").is_loopback
        except ValueError:
            return self.url.hostname == "localhost"

    @contextmanager
    def call(
        self, path: str, body: dict[str, Any] | None, deadline: Deadline, run: Run, retry_on: tuple[int, ...] = ()
    ) -> Iterator[Response]:
        """GET, or POST `body`. Leaving the block hangs up, which is what makes a server stop writing."""
        for pause in (*RETRY_PAUSES, None):
            with self._exchange(path, body, deadline, run) as response:
                wait = max(pause or 0, response.retry_after)
                if response.status not in retry_on or pause is None or wait >= deadline.remaining:
                    yield response
                    return
            run.emit("model", text("models.retrying", run.language), status=response.status)
            run.cancel.wait(wait)

    @contextmanager
    def _exchange(self, path: str, body: dict[str, Any] | None, deadline: Deadline, run: Run) -> Iterator[Response]:
        run.stop_if_cancelled()
        exchange = _Exchange(self, path, body)

        def arrivals() -> Iterator[Any]:
            while True:
                run.stop_if_cancelled()
                if deadline.remaining <= 0:
                    raise ModelError("models.timed_out", address=self.address, seconds=deadline.seconds)
                try:
                    item = exchange.arrived.get(timeout=_POLL_SECONDS)
                except queue.Empty:
                    continue
                if item is None:
                    return
                if isinstance(item, Exception):
                    raise item
                yield item

        try:
            exchange.start()
            items = arrivals()
            head = next(items)
            wait = head.getheader("Retry-After", "")
            yield Response(self.address, head.status, float(wait) if wait.isdecimal() else 0.0, items)
        finally:
            exchange.hang_up()


class _Exchange(threading.Thread):
    """Does the blocking work. `arrived` gets the response's head, each line, and then None or an exception."""

    def __init__(self, endpoint: Endpoint, path: str, body: dict[str, Any] | None) -> None:
        super().__init__(daemon=True)
        self.arrived: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._endpoint, self._path, self._body = endpoint, path, body
        self._socket: socket.socket | None = None
        self._abandoned = False

    def hang_up(self) -> None:
        self._abandoned = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def run(self) -> None:
        address = self._endpoint.address
        try:
            self._converse()
        except (OSError, http.client.HTTPException) as error:
            if self._socket:
                self.arrived.put(BrokenReplyError("models.broke_off", address=address))
            else:
                reason = getattr(error, "strerror", None) or str(error)
                self.arrived.put(UnreachableError("models.unreachable", address=address, reason=reason))
        except Exception as error:
            self.arrived.put(error)  # raised again in the caller's thread
        else:
            self.arrived.put(None)

    def _converse(self) -> None:
        url, key = self._endpoint.url, self._endpoint.key
        headers = {"Content-Type": "application/json", "User-Agent": "sumwise"}
        if key or url.username:
            headers["Authorization"] = f"Bearer {key}" if key else _basic(url)
        target = quote(url.path + self._path, safe="/%:@") + (f"?{quote(url.query, safe='=&%')}" if url.query else "")
        proxy = None if self._endpoint.loopback else _proxy_for(url)
        connection = _connection(url, proxy)
        try:
            connection.connect()
            self._socket = connection.sock
            if self._abandoned:
                return
            connection.sock.settimeout(None)
            if proxy and url.scheme == "http":
                target = f"http://{url.netloc.rpartition('@')[2]}{target}"
                headers |= _proxy_headers(proxy)
            content = None if self._body is None else json.dumps(self._body).encode()
            connection.request("GET" if content is None else "POST", target, content, headers)
            with connection.getresponse() as response:
                self.arrived.put(response)
                room = MAX_REPLY_BYTES
                while line := response.readline(room):
                    room -= len(line)
                    if room <= 0:
                        raise ModelError("models.not_a_model_server", address=self._endpoint.address)
                    self.arrived.put(line)
                if response.length:
                    raise http.client.IncompleteRead(b"")
        finally:
            connection.close()


def _basic(url: SplitResult) -> str:
    return "Basic " + base64.b64encode(unquote(f"{url.username}:{url.password or ''}").encode()).decode()


def _proxy_headers(proxy: SplitResult) -> dict[str, str]:
    return {"Proxy-Authorization": _basic(proxy)} if proxy.username else {}


def _proxy_for(url: SplitResult) -> SplitResult | None:
    from urllib.request import getproxies, proxy_bypass

    proxy = getproxies().get(url.scheme)
    if not proxy or proxy_bypass(url.hostname or ""):
        return None
    address = proxy if "://" in proxy else f"http://{proxy}"
    return Endpoint.parse(address, f"{url.scheme.upper()}_PROXY", "http://127.0.0.1:8080").url


def _connection(url: SplitResult, proxy: SplitResult | None) -> http.client.HTTPConnection:
    host, port = url.hostname or "", url.port or (443 if url.scheme == "https" else 80)
    first_hop = (proxy.hostname or "", proxy.port or 80) if proxy else (host, port)
    if url.scheme == "http":
        return http.client.HTTPConnection(*first_hop, timeout=CONNECT_SECONDS)
    import httpx  # for its certificates: Python on macOS comes with none

    connection = http.client.HTTPSConnection(*first_hop, timeout=CONNECT_SECONDS, context=httpx.create_ssl_context())
    if proxy:
        connection.set_tunnel(host, port, _proxy_headers(proxy))
    return connection
