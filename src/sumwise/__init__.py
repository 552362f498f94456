"""Sumwise: a data analyst that runs on your own computer."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sumwise.analyst import Analyst, Result
    from sumwise.errors import (
        CancelledError,
        InputError,
        LimitError,
        ModelError,
        NotFoundError,
        QueryError,
        SourceError,
        StepError,
        StorageError,
        SumwiseError,
    )
    from sumwise.plan import Event
    from sumwise.reading.options import ReadOptions
    from sumwise.tools.registry import tool

__all__ = [
    "Analyst",
    "CancelledError",
    "Event",
    "InputError",
    "LimitError",
    "ModelError",
    "NotFoundError",
    "QueryError",
    "ReadOptions",
    "Result",
    "SourceError",
    "StepError",
    "StorageError",
    "SumwiseError",
    "tool",
]

_HOMES = {
    "Analyst": "analyst",
    "Result": "analyst",
    "Event": "plan",
    "ReadOptions": "reading.options",
    "tool": "tools.registry",
}


def __getattr__(name: str) -> Any:
    """Names are imported on first use, because every command and worker process starts by importing this package."""
    if name == "__version__":
        return import_module("importlib.metadata").version("sumwise")
    if name not in __all__:
        raise AttributeError(f"module 'sumwise' has no attribute {name!r}")
    return getattr(import_module(f"sumwise.{_HOMES.get(name, 'errors')}"), name)


def __dir__() -> list[str]:
    return list(__all__)
