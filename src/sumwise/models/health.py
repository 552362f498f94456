"""Which model would answer, whether it can, and where the data would go. Nothing here sends a prompt."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sumwise.errors import SumwiseError
from sumwise.messages import Message
from sumwise.models.base import Model
from sumwise.models.choose import choose_with_reason
from sumwise.models.compatible import CompatibleModel
from sumwise.models.embedded import EmbeddedModel
from sumwise.plan import Run
from sumwise.settings import Settings


@dataclass(frozen=True)
class Finding:
    """Something `missing` limits what can be done or slows the first question; a `problem` stops questions."""

    topic: str
    state: Literal["ok", "missing", "problem"]
    message: Message


@dataclass(frozen=True)
class ModelHealth:
    model: Model | None  # None if the settings name none that can be used
    findings: list[Finding]


def check_model(settings: Settings, run: Run) -> ModelHealth:
    try:
        model, reason = choose_with_reason(settings, run)
    except SumwiseError as error:
        return ModelHealth(None, [Finding("model", "problem", error.message)])
    try:
        readiness = list(_readiness(model, run))
    except SumwiseError as error:
        readiness = [Finding("ready", "problem", error.message)]
    # Last, because only Ollama's answer tells whether a plain name stands for a cloud model.
    where = "leaves" if model.remote else "stays_with_server" if isinstance(model, CompatibleModel) else "stays"
    chosen = Finding("model", "ok", Message("doctor.chosen", {"name": model.name, "reason": reason}))
    return ModelHealth(model, [chosen, *readiness, Finding("privacy", "ok", Message(f"doctor.{where}"))])


def _readiness(model: Model, run: Run) -> Iterator[Finding]:
    if isinstance(model, CompatibleModel):
        model.check_access(run)
        yield Finding("ready", "ok", Message("doctor.server_answers"))
    elif not isinstance(model, EmbeddedModel):
        model.prepare(run)
        yield Finding("ready", "ok", Message("doctor.in_ollama"))
    elif model.file is None:
        yield Finding("ready", "missing", Message("doctor.not_downloaded"))
    else:
        model.prepare(run)
        yield Finding("ready", "ok", Message("doctor.on_disk", {"path": str(model.file)}))
        if model.is_loaded(run):
            yield Finding("memory", "ok", Message("doctor.loaded"))
