"""A loopback HTTP server whose every response is decided by a test."""

import json
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Call:
    method: str
    path: str
    headers: dict
    body: dict | None


@dataclass
class Response:
    """`body` is a dict to send as JSON, bytes, or an iterable of either to send piece by piece."""

    body: dict | bytes | Iterable = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


class LoopbackServer:
    """A context manager. `respond` takes a Call and gives a Response; `calls` records them all."""

    def __init__(self, respond):
        self.respond = respond
        self.calls = []
        self.hung_up = threading.Event()  # a client left in mid-response
        self.closing = threading.Event()  # for responses that stall to wait on

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.address = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


def _encoded(piece):
    return json.dumps(piece).encode() + b"\n" if isinstance(piece, dict) else piece


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        owner = self.server.owner
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        call = Call(self.command, self.path, dict(self.headers), json.loads(content) if content else None)
        owner.calls.append(call)
        response = owner.respond(call)
        whole = isinstance(response.body, dict | bytes)
        length = {"Content-Length": len(_encoded(response.body))} if whole else {}
        with suppress(ConnectionError):
            self.send_response(response.status)
            for name, value in (length | response.headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            if self.command != "HEAD":
                for piece in [response.body] if whole else response.body:
                    self.wfile.write(_encoded(piece))
            return
        owner.hung_up.set()

    do_GET = do_HEAD = do_POST = answer

    def log_message(self, *_):
        pass
