"""What all callers of one Analyst share: the settings, the stores and the model."""

import threading
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sumwise.analyst.settings import AnalystSettings
from sumwise.errors import InputError
from sumwise.plan import Run
from sumwise.settings import Settings

if TYPE_CHECKING:
    from sumwise.analysis.conversations import Conversations
    from sumwise.datasets.store import Store
    from sumwise.models.base import Model

LANGUAGES = ("auto", "en", "zh")


class Workspace:
    """Each part is made, and its code imported, when it is first needed."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.options = settings.group(AnalystSettings)
        if self.options.language not in LANGUAGES:
            raise InputError("analyst.bad_choice", name="language", given=self.options.language, choices=LANGUAGES)
        self._store: Store | None = None
        self._store_lock = threading.Lock()
        self._model: Model | None = None
        self._model_lock = threading.Lock()

    @property
    def store(self) -> "Store":
        from sumwise.datasets.store import Store

        with self._store_lock:
            self._store = self._store or Store(self.settings)
            return self._store

    @property
    def conversations(self) -> "Conversations":
        from sumwise.analysis.conversations import Conversations

        return Conversations(self.settings.home)

    @property
    def prepared_model(self) -> "Model | None":
        return self._model

    def model(self, run: Run) -> "Model":
        """The model, downloaded or checked. Until that has worked once, it is chosen afresh each time."""
        from sumwise.models.choose import choose_model

        while not self._model_lock.acquire(timeout=0.1):
            run.stop_if_cancelled()
        try:
            model = self._model
            if model is None:
                model = choose_model(self.settings, run)
                try:
                    model.prepare(run)
                except BaseException:
                    model.close()
                    raise
                self._model = model
        finally:
            self._model_lock.release()
        run.usage.model = model.name
        return model

    def model_when_needed(self, run: Run) -> "Model":
        """A model that the user named is checked at once, so that a wrong name or address never goes unnoticed."""
        from sumwise.analyst.deferred import DeferredModel
        from sumwise.models.choose import choose_model
        from sumwise.models.settings import ModelSettings

        named = self.settings.group(ModelSettings)
        if self._model or named.model.strip() or named.ollama_model:
            return self.model(run)
        chosen = choose_model(self.settings, run)
        run.usage.model = chosen.name
        return DeferredModel(chosen, lambda: self.model(run))

    def change_settings(self, **arguments: Any) -> None:
        """The model is chosen again. No request may be using it."""
        with self._model_lock:
            self._close_model()
            self.settings = replace(self.settings, arguments={**self.settings.arguments, **arguments})

    def close(self) -> None:
        self._close_model()
        store, self._store = self._store, None
        if store:
            store.close()

    def _close_model(self) -> None:
        model, self._model = self._model, None
        if model:
            model.close()
