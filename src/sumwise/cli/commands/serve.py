"""`sumwise serve`: the page, the HTTP API and MCP."""

import argparse
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from sumwise.analyst import Analyst
from sumwise.cli.output import show
from sumwise.cli.parser import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help=say("server.help_host"))
    parser.add_argument("--port", type=int, default=8000, help=say("server.help_port"))
    parser.add_argument("--open", action="store_true", help=say("server.help_open"))
    parser.add_argument("--folder", type=Path, metavar="DIR", help=say("server.help_folder"))


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    from sumwise.server.listening import HttpServer
    from sumwise.server.logs import log_to_standard_error

    def announce(address: str) -> None:
        show(args, {"status": "serving", "address": address}, "server.serving", address=address)
        sys.stdout.flush()
        if args.open:
            # A text-mode browser would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    server = HttpServer(analyst, args.host, args.port, args.folder and args.folder.expanduser(), announce)
    log_to_standard_error()
    with suppress(KeyboardInterrupt):
        server.run()
    return 0 if server.started else 1
