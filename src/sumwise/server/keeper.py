"""Prepares the model in the background, keeps it warm, and tells how it stands."""

import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from sumwise.analyst import Analyst
from sumwise.datasets import disk
from sumwise.errors import CancelledError, InputError, SumwiseError
from sumwise.messages import Language, Message
from sumwise.models.choose import choose_with_reason
from sumwise.models.ollama import installed_models, ollama_endpoint
from sumwise.models.settings import ModelSettings
from sumwise.plan import Event, Run
from sumwise.server.logs import log, log_bug

_SECONDS_BETWEEN_WARMINGS = 240
_CHOICE_FILE = "model-choice.json"


@dataclass
class _Attempt:
    run: Run
    name: str = ""
    remote: bool | None = None
    reason: Message | None = None
    progress: dict[str, Any] | None = None
    failure: Message | None = None
    settled: threading.Event = field(default_factory=threading.Event)

    def note(self, event: Event) -> None:
        if event.stage == "progress":
            self.progress = {"text": event.text, "done": event.data["done"], "total": event.data["total"]}


class ModelKeeper:
    def __init__(self, analyst: Analyst) -> None:
        self._analyst, self._workspace = analyst, analyst.workspace
        self._attempt = _Attempt(Run())
        self._lock = threading.Lock()
        self.is_stopped = False

    def start(self) -> None:
        attempt = _Attempt(Run(self._attempt.run.language))
        attempt.run.on_event = attempt.note
        self._attempt.run.cancel.set()
        self._attempt = attempt
        threading.Thread(target=self._keep, args=(attempt,), name="sumwise-model", daemon=True).start()

    def stop(self) -> None:
        self.is_stopped = True
        self._attempt.run.cancel.set()

    def try_again(self) -> None:
        with self._lock:
            if self._attempt.failure:
                self.start()

    def status(self, language: Language) -> dict[str, Any]:
        attempt, model = self._attempt, self._workspace.prepared_model
        attempt.run.language = language  # progress is worded as it happens, so it follows whoever is watching
        # A question tries for itself, and may have succeeded where this attempt failed.
        failure = None if model else attempt.failure
        return {
            "name": model.name if model else attempt.name,
            "remote": model.remote if model else attempt.remote,
            "reason": attempt.reason.render(language) if attempt.reason else "",
            "state": "ready" if model else "failed" if failure else "preparing",
            "progress": None if model or failure else attempt.progress,
            "message": failure.render(language) if failure else "",
        }

    def wait_until_named(self) -> None:
        """So that no status leaves open whether data would leave the machine."""
        self._attempt.settled.wait(timeout=5)

    def choices(self, run: Run) -> list[dict[str, Any]]:
        """The embedded model, those in Ollama, and the providers that are set up."""
        options = self._workspace.settings.group(ModelSettings)
        found: dict[str, bool] = {}
        named = ["embedded", *(["deepseek"] if options.deepseek_api_key else []), "openai", options.model]
        for name in filter(None, named):
            with suppress(SumwiseError):
                described = self._describe(name, run)
                found[described[0]] = described[1]
        with suppress(SumwiseError):
            endpoint = ollama_endpoint(options)
            for installed in installed_models(endpoint, run):
                found[f"ollama/{installed.name}"] = installed.cloud or not endpoint.loopback
        return [{"name": name, "remote": remote} for name, remote in found.items()]

    def choose(self, name: str, run: Run) -> None:
        """No question may be running."""
        try:
            self._describe(name, run)
        except InputError as error:
            raise InputError("server.bad_model", reason=error.message) from error
        home = self._workspace.settings.home
        with self._lock:
            with disk.storage_errors(home):
                disk.write_record(home / _CHOICE_FILE, {"model": name})
            self._attempt.run.cancel.set()
            self._workspace.change_settings(model=name)
            self.start()

    def restore_choice(self) -> None:
        settings = self._workspace.settings
        is_overridden = "model" in settings.arguments or settings.environment.get("SUMWISE_MODEL")
        if not is_overridden and (choice := disk.read_record(settings.home / _CHOICE_FILE)):
            self._workspace.change_settings(model=choice.get("model", ""))

    def _describe(self, name: str | None, run: Run) -> tuple[str, bool, Message]:
        settings = self._workspace.settings
        if name is not None:
            settings = replace(settings, arguments={**settings.arguments, "model": name})
        model, reason = choose_with_reason(settings, run)
        return model.name, model.remote, reason

    def _keep(self, attempt: _Attempt) -> None:
        try:
            attempt.name, attempt.remote, attempt.reason = self._describe(None, attempt.run)
            attempt.settled.set()
            self._workspace.model(attempt.run).warm()
            log("model_ready", model=attempt.run.usage.model)
        except CancelledError:
            return
        except SumwiseError as error:
            attempt.failure = error.message
            log("model_failed", code=error.message.key)
        except Exception as error:
            attempt.failure = Message("server.bug")
            log_bug(error, "")
        finally:
            attempt.settled.set()
        while not attempt.run.cancel.wait(_SECONDS_BETWEEN_WARMINGS):
            if model := self._workspace.prepared_model:
                model.warm()
