"""What all providers do around one call: budget the prompt, time the call, validate the reply."""

import time
from abc import ABC, abstractmethod
from dataclasses import replace
from pathlib import Path

from sumwise.errors import InputError, ModelError
from sumwise.models.base import PromptTooLongError, Reply, Request, estimate_tokens, on_grammar
from sumwise.models.grammar import alternatives
from sumwise.models.reply_cache import cached_reply
from sumwise.models.settings import ModelSettings
from sumwise.models.transport import Deadline
from sumwise.plan import Run

_SIZES = ("auto", "small", "large")
_TOKENS_AROUND_A_MESSAGE = 5
_CONTEXT_COMPLAINTS = ("context length", "context size", "context window", "context_length")
_MOST_CHOICES_LISTED = 20


def _with_choices_listed(request: Request) -> Request:
    """A model that no grammar holds can only keep to one that it is shown."""
    options = None if request.grammar is None else alternatives(request.grammar, _MOST_CHOICES_LISTED)
    if not options:
        return request
    *earlier, last = request.messages
    content = "\n".join((last["content"], "", "Reply with exactly one of these, and nothing else:", *options))
    return replace(request, messages=[*earlier, last | {"content": content}])


class ServedModel(ABC):
    name: str
    remote = False
    constrains = True

    def __init__(self, settings: ModelSettings) -> None:
        if settings.model_size not in _SIZES:
            raise InputError("models.bad_size", given=settings.model_size, choices=_SIZES)
        self._settings = settings
        self._prepared = False
        self._has_few_parameters = False

    @property
    def small(self) -> bool:
        size = self._settings.model_size
        return self._has_few_parameters if size == "auto" else size == "small"

    @property
    def context_tokens(self) -> int:
        return self._settings.model_context_tokens or self._usual_context_tokens()

    def prepare(self, run: Run) -> None:
        self._prepare(run)
        self._prepared = True

    def warm(self) -> None:  # noqa: B027 - only a model on this machine has anything to load
        pass

    def close(self) -> None:  # noqa: B027 - no connection outlives its call
        pass

    def complete(self, request: Request, run: Run) -> Reply:
        run.stop_if_cancelled()
        if request.grammar is not None and (only := alternatives(request.grammar, limit=1)):
            return Reply(only[0], 1.0)
        if not self._prepared:
            self.prepare(run)
        if not self.constrains:
            request = _with_choices_listed(request)
        size = sum(estimate_tokens(message["content"]) + _TOKENS_AROUND_A_MESSAGE for message in request.messages)
        if size >= self.context_tokens:
            raise PromptTooLongError(self.name, self.context_tokens)

        def generate() -> Reply:
            reply = self._generate(request, Deadline(self._settings.model_timeout_seconds), run)
            return Reply(on_grammar(reply.text, request.grammar), reply.probability)

        started = time.perf_counter()
        run.usage.model = self.name
        run.usage.model_calls += 1
        try:
            if folder := self._settings.reply_cache:
                return cached_reply(Path(folder).expanduser(), self.name, request, generate)
            return generate()
        finally:
            run.usage.model_seconds += time.perf_counter() - started

    def _usual_context_tokens(self) -> int:
        # The context is paid for in memory when the model loads: 0.8 GB for 4,096 tokens of SmolLM2-1.7B.
        return 4096 if self._has_few_parameters else 8192

    def _failure(self, complaint: str, status: int = 200) -> ModelError:
        if any(words in complaint.lower() for words in _CONTEXT_COMPLAINTS):
            return PromptTooLongError(self.name, self.context_tokens)
        if status in (429, 503):
            return ModelError("models.busy", name=self.name)
        return ModelError("models.server_error", name=self.name, reason=complaint)

    @abstractmethod
    def _prepare(self, run: Run) -> None: ...

    @abstractmethod
    def _generate(self, request: Request, deadline: Deadline, run: Run) -> Reply: ...
