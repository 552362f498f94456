"""A model that is downloaded or checked only once a question turns out to need it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sumwise.plan import Run

if TYPE_CHECKING:
    from sumwise.models.base import Model, Reply, Request


class DeferredModel:
    """Stands in for one request. Most plain questions need no model, and should not wait for gigabytes of one."""

    def __init__(self, chosen: "Model", prepared: Callable[[], "Model"]) -> None:
        self._chosen = chosen
        self._prepared = prepared

    @property
    def name(self) -> str:
        return self._chosen.name

    @property
    def remote(self) -> bool:
        return self._prepared().remote

    @property
    def small(self) -> bool:
        """The default models are small by their names, which is known before they are downloaded."""
        return self._chosen.small or self._prepared().small

    @property
    def constrains(self) -> bool:
        return self._prepared().constrains

    @property
    def context_tokens(self) -> int:
        return self._prepared().context_tokens

    def prepare(self, run: Run) -> None:
        self._prepared()

    def warm(self) -> None:
        self._chosen.warm()

    def complete(self, request: "Request", run: Run) -> "Reply":
        return self._prepared().complete(request, run)

    def close(self) -> None:
        """The workspace owns the model."""
