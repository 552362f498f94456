"""Runs the application on a port."""

import os
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

from sumwise.analyst import Analyst
from sumwise.errors import InputError
from sumwise.server.access import is_loopback
from sumwise.server.app import create_app
from sumwise.server.settings import ServerSettings

_SECONDS_TO_FINISH = 3


class HttpServer(uvicorn.Server):
    """Holds its port from the moment that it is made. `on_ready` is called with its address."""

    def __init__(
        self,
        analyst: Analyst,
        host: str = "127.0.0.1",
        port: int = 8000,
        folder: Path | None = None,
        on_ready: Callable[[str], None] | None = None,
    ) -> None:
        has_tokens = bool(analyst.settings.group(ServerSettings).tokens)
        if not has_tokens and not is_loopback(host):
            raise InputError("server.tokens_needed", host=host)
        if folder and not folder.is_dir():
            raise InputError("server.bad_folder", path=str(folder))
        app = create_app(analyst, folder or (None if has_tokens else Path.cwd()))
        self._service, self._on_ready, self._socket = app.state.service, on_ready, _bound(host, port)
        shown = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host).strip("[]")
        self.address = f"http://{f'[{shown}]' if ':' in shown else shown}:{self._socket.getsockname()[1]}"
        config = uvicorn.Config(
            app,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,  # longer than clients and proxies keep an idle connection
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([self._socket])
        if self.started and self._on_ready:
            self._on_ready(self.address)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._service.stop()  # first, so that each waiting client is told
        await super().shutdown([self._socket])


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host.strip("[]"), port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        number = getattr(error, "errno", None)
        reason = os.strerror(number) if number and number > 0 else str(error)
        raise InputError("server.cannot_listen", host=host, port=port, reason=reason) from error
    # Connections inherit this. Without it, each reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
