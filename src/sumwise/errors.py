"""Every error that is the user's to fix or to know about. Any other exception is a bug."""

from typing import Any

from sumwise.messages import Language, Message


class SumwiseError(Exception):
    """The base class. It carries a catalogue key, so a front end can show it in either language."""

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.message = Message(key, values)

    def render(self, language: Language = "en") -> str:
        return self.message.render(language)

    def __str__(self) -> str:
        return self.render()


class InputError(SumwiseError):
    """A question, file, plan, option or setting that cannot be used as given."""


class NotFoundError(InputError):
    """A file, dataset, table or thread that does not exist."""


class LimitError(SumwiseError):
    """Input or work past a stated limit of size, time or memory."""


class QueryError(SumwiseError):
    """SQL that does not parse, that the guard refuses, or that the engine cannot run."""


class SourceError(SumwiseError):
    """A database that cannot be reached or logged in to, or that has changed."""


class StorageError(SumwiseError):
    """The home folder cannot be read or written."""


class ModelError(SumwiseError):
    """A model that is not configured, cannot be reached, or broke off its reply."""


class StepError(SumwiseError):
    """A tool or script that failed, or isolation that is not available."""


class CancelledError(SumwiseError):
    """The caller asked for the work to stop."""

    def __init__(self) -> None:
        super().__init__("common.cancelled")
