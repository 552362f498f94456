"""Who is asking: their language, their listener, and which datasets and threads they may use."""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from sumwise.analyst.workspace import Workspace
from sumwise.errors import InputError, NotFoundError, SumwiseError
from sumwise.messages import Language, language_of
from sumwise.messages.system import system_language
from sumwise.plan import Event, Run

if TYPE_CHECKING:
    from pandas import DataFrame

    from sumwise.datasets.dataset import Dataset
    from sumwise.datasets.store import DatasetInfo
    from sumwise.reading.options import ReadOptions

Source: TypeAlias = "str | os.PathLike[str] | DataFrame | Mapping[str, DataFrame]"
Reading: TypeAlias = "ReadOptions | Mapping[str, Any] | None"
Day: TypeAlias = date | str | None


class NotOwnerError(SumwiseError):
    """A change to a dataset that the caller may only read."""


@dataclass(frozen=True)
class Caller:
    workspace: Workspace
    language: str = "auto"
    usual_language: Language | None = None  # where no question sets it; the system's if None
    on_event: Callable[[Event], None] | None = None
    cancel: threading.Event | None = None
    owner: str | None = None  # None is the operator, who sees everything
    stored_only: bool = False  # a source is a stored dataset's id, never a path or a URL
    keep_threads: bool = False

    def language_for(self, question: str = "") -> Language:
        if self.language != "auto":
            return "zh" if self.language == "zh" else "en"
        return language_of(question) if question.strip() else self.usual_language or system_language()

    def new_run(self, question: str = "", today: Day = None) -> Run:
        return Run(self.language_for(question), _day(today), self.on_event, self.cancel or threading.Event())

    def may_see(self, info: "DatasetInfo") -> bool:
        """A dataset with no owner is shared with everyone."""
        return self.owner is None or info.owner in ("", self.owner)

    def dataset_info(self, dataset_id: str, to_change: bool = False) -> "DatasetInfo":
        """Someone else's dataset gets the same message as one that does not exist."""
        try:
            info = self.workspace.store.info(dataset_id)
        except NotFoundError:
            if not self.stored_only:
                raise
            info = None
        if info is None or not self.may_see(info):
            raise NotFoundError("analyst.no_dataset", id=dataset_id[:80])
        if to_change:
            self.require_owner(info.id, info.owner)
        return info

    def require_owner(self, dataset_id: str, owner: str) -> None:
        if self.owner not in (None, owner):
            raise NotOwnerError("analyst.not_owner", id=dataset_id)

    def open(self, sources: Sequence[Source], run: Run, reading: Reading = None) -> "Dataset":
        listed = as_sources(sources)
        if self.stored_only:
            return self.workspace.store.get(self.dataset_info(str(listed[0])).id, run)
        return self.workspace.store.open(listed, run, as_options(reading))


def as_sources(sources: Sequence[Any]) -> list[Any]:
    """A flat list, since people pass a list of files as readily as several arguments."""
    listed = [one for source in sources for one in (source if isinstance(source, list | tuple) else [source])]
    if not listed:
        raise InputError("analyst.no_source")
    for source in listed:
        frames = source.values() if isinstance(source, Mapping) else [source]
        if not isinstance(source, str | os.PathLike) and not (frames and all(map(_is_frame, frames))):
            raise InputError("analyst.bad_source", kind=type(source).__name__)
    return [Path(source) if isinstance(source, os.PathLike) else source for source in listed]


def as_options(reading: Reading) -> "ReadOptions | None":
    if not isinstance(reading, Mapping):
        return reading
    from sumwise.reading.options import ReadOptions

    return ReadOptions.from_dict(reading)


def _is_frame(value: object) -> bool:
    # By name, so that a question about a file never imports pandas.
    return any(kind.__name__ == "DataFrame" and kind.__module__.startswith("pandas") for kind in type(value).__mro__)


def _day(today: Day) -> date:
    if isinstance(today, date):
        return today.date() if isinstance(today, datetime) else today
    try:
        return date.fromisoformat(today) if today else date.today()
    except (TypeError, ValueError):
        raise InputError("analyst.bad_day", given=today) from None
