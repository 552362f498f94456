"""Decides which model answers: the one that is named, else a suitable one in a local Ollama, else the embedded one."""

from contextlib import suppress

from sumwise.errors import InputError, ModelError
from sumwise.messages import Message
from sumwise.models.base import Model
from sumwise.models.compatible import CompatibleModel
from sumwise.models.embedded import EmbeddedModel
from sumwise.models.ollama import (
    PREFERRED_MODEL,
    OllamaModel,
    installed_models,
    most_suitable,
    ollama_endpoint,
)
from sumwise.models.settings import ModelSettings
from sumwise.models.shelf import Shelf
from sumwise.plan import Run
from sumwise.settings import Settings

_LOOKING_SECONDS = 2.0


def choose_model(settings: Settings, run: Run) -> Model:
    """Downloads and loads nothing."""
    return choose_with_reason(settings, run)[0]


def choose_with_reason(settings: Settings, run: Run) -> tuple[Model, Message]:
    chosen = settings.group(ModelSettings)
    shelf = Shelf.of(settings)
    if chosen.model.strip():
        return _named(chosen, shelf, run), Message("models.because_named")
    if chosen.ollama_model:
        return OllamaModel(chosen.ollama_model, chosen), Message("models.because_ollama_model")
    endpoint = ollama_endpoint(chosen)
    if not endpoint.loopback:
        return EmbeddedModel("", chosen, shelf), Message("models.because_ollama_remote", {"address": endpoint.address})
    try:
        suitable = most_suitable(installed_models(endpoint, run, _LOOKING_SECONDS))
    except ModelError:
        return EmbeddedModel("", chosen, shelf), Message("models.because_no_ollama")
    if suitable is None:
        return EmbeddedModel("", chosen, shelf), Message("models.because_ollama_unsuitable")
    return OllamaModel(suitable.name, chosen), Message("models.because_ollama_has_it")


def _named(chosen: ModelSettings, shelf: Shelf, run: Run) -> Model:
    provider, _, name = chosen.model.strip().partition("/")
    match provider.lower():
        case "embedded":
            return EmbeddedModel(name, chosen, shelf)
        case "ollama":
            return OllamaModel(name or chosen.ollama_model or _best_in_ollama(chosen, run), chosen)
        case "deepseek":
            return CompatibleModel("deepseek", name or chosen.deepseek_model, chosen)
        case "openai" if name or chosen.openai_model:
            return CompatibleModel("openai", name or chosen.openai_model, chosen)
    raise InputError("models.bad_name", name=chosen.model)


def _best_in_ollama(chosen: ModelSettings, run: Run) -> str:
    with suppress(ModelError):  # `prepare` says what is wrong with the server
        if suitable := most_suitable(installed_models(ollama_endpoint(chosen), run)):
            return suitable.name
    return PREFERRED_MODEL
