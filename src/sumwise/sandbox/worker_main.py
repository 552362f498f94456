"""The worker process itself: it sets its limits, then answers one call after another."""

import errno
import gc
import inspect
import os
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from datetime import date
from importlib import import_module
from typing import Any, BinaryIO

from sumwise.errors import SumwiseError
from sumwise.plan import Run
from sumwise.sandbox import wire
from sumwise.sandbox.guest import set_limits

Send = Callable[[dict[str, Any]], None]


def main() -> None:
    # What an entry point prints or reads must not mix with the calls and their replies.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sending = threading.Lock()

    def send(reply: dict[str, Any]) -> None:
        with sending:
            outgoing.write(wire.encode(reply))
            outgoing.flush()

    setup = wire.decode(incoming.readline())
    sys.path[:] = setup["path"]
    set_limits(setup["limits"])
    gc.disable()  # importing makes many objects and no garbage
    for module in setup["preload"]:
        import_module(module)
    gc.freeze()
    gc.enable()
    # Only now: on Windows, a thread that is reading a pipe can stall the loading of a library.
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, calls), daemon=True).start()
    while True:
        _answer(wire.decode(calls.get()), send)


def _listen(incoming: BinaryIO, calls: "queue.SimpleQueue[bytes]") -> None:
    for line in incoming:
        calls.put(line)
    # The program was killed, so nobody else is left to end this process and those that it started.
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


def _answer(call: dict[str, Any], send: Send) -> None:
    try:
        module, name = call["entry"].split(":")
        function, arguments = getattr(import_module(module), name), call["arguments"]
        if "run" in inspect.signature(function).parameters:
            arguments["run"] = Run(
                call["language"],
                date.fromisoformat(call["today"]),
                lambda event: send({"event": [event.stage, event.text, event.data]}),
            )
        send({"value": function(**arguments)})
    except SumwiseError as error:
        shared = next(kind for kind in type(error).__mro__ if kind.__module__ == SumwiseError.__module__)
        send({"error": shared.__name__, "message": error.message})
    except MemoryError:
        send({"exhausted": "memory"})
    except Exception as error:
        out_of_files = isinstance(error, OSError) and error.errno == errno.EMFILE
        send({"exhausted": "files"} if out_of_files else {"bug": traceback.format_exc()})


if __name__ == "__main__":
    main()
