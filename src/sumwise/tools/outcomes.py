"""What a tool can give back other than a table, and what it can say about its work."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from sumwise.messages import Message
from sumwise.tools.parameters import Frame


@dataclass(frozen=True)
class FileToLoad:
    """Asks the program to read a file, which it does only where a plan may reach."""

    path: str
    sheet: str | int | None = None  # a name, or a position counted from 0


@dataclass(frozen=True)
class Drawing:
    """Asks the program to draw a chart. The step passes its input on."""

    table: Frame
    chart_type: str
    x: str
    y: str
    hue: str | None
    title: str | None


@dataclass
class Remarks:
    notes: list[Message] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)  # reasons to doubt the result
    # An output column is shown like the input column of its name. These are shown like another, or "" for plainly.
    shown_like: dict[str, str] = field(default_factory=dict)
    percentages: list[str] = field(default_factory=list)

    def note(self, key: str, /, **values: Any) -> None:
        self.notes.append(Message(f"tools.{key}", values))

    def warn(self, key: str, /, **values: Any) -> None:
        self.warnings.append(Message(f"tools.{key}", values))


_current: ContextVar[Remarks] = ContextVar("remarks")


def remarks() -> Remarks:
    """Those of the step that is running."""
    return _current.get(Remarks())


@contextmanager
def collecting_remarks() -> Iterator[Remarks]:
    token = _current.set(Remarks())
    try:
        yield _current.get()
    finally:
        _current.reset(token)
