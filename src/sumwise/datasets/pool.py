"""Open engines, shared between the datasets that are in use and kept a while for the next request."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sumwise.engines.base import Engine

_IDLE_ENGINES = 8


@dataclass
class _Shared:
    engine: "Engine"
    key: str
    idle_seconds: float | None
    users: int = 0
    retired: bool = False
    expiry: threading.Timer | None = None

    def stop_expiry(self) -> None:
        if self.expiry:
            self.expiry.cancel()

    def close(self) -> None:
        self.stop_expiry()
        self.engine.close()


class Lease:
    """One user's hold on an engine."""

    def __init__(self, engine: "Engine", release: Callable[[], None]) -> None:
        self.engine = engine
        self._releases = [release]

    def release(self) -> None:
        while self._releases:
            self._releases.pop()()


class EnginePool:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._shared: dict[str, _Shared] = {}

    def lease(self, key: str, connect: Callable[[], "Engine"], idle_seconds: float | None = None) -> Lease:
        """`key` must change whenever the data does. An engine is closed once it has gone unused for `idle_seconds`."""
        with self._lock:
            if shared := self._shared.pop(key, None):
                return self._lend(key, shared)
        engine = connect()
        with self._lock:
            shared = self._shared.pop(key, None) or _Shared(engine, key, idle_seconds)
            lease = self._lend(key, shared)
        if shared.engine is not engine:
            engine.close()
        return lease

    def _lend(self, key: str, shared: _Shared) -> Lease:
        self._shared[key] = shared  # last, as the most recently used
        shared.users += 1
        shared.stop_expiry()
        return Lease(shared.engine, lambda: self._take_back(shared))

    def _take_back(self, shared: _Shared) -> None:
        with self._lock:
            shared.users -= 1
            if shared.idle_seconds is not None and not shared.users and not shared.retired:
                shared.expiry = threading.Timer(shared.idle_seconds, self.retire, [shared.key])
                shared.expiry.daemon = True
                shared.expiry.start()
            idle = [key for key, other in self._shared.items() if not other.users]
            closing = [self._shared.pop(key) for key in idle[:-_IDLE_ENGINES]]
            closing += [shared] if shared.retired and not shared.users else []
        for other in closing:
            other.close()

    def retire(self, prefix: str = "") -> None:
        """Close the engines whose keys begin so, each as soon as nobody uses it."""
        with self._lock:
            retired = [self._shared.pop(key) for key in list(self._shared) if key.startswith(prefix)]
            for shared in retired:
                shared.retired = True
            idle = [shared for shared in retired if not shared.users]
        for shared in idle:
            shared.close()
