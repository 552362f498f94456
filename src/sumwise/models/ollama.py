"""Models on the user's own Ollama server, through its native routes, which alone can fix the context size."""

import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sumwise.errors import ModelError, SumwiseError
from sumwise.models.base import CutOffError, Reply, Request, named_as_small
from sumwise.models.grammar import Grammar, alternatives, to_pattern
from sumwise.models.served import ServedModel
from sumwise.models.settings import ModelSettings
from sumwise.models.transcript import Transcript
from sumwise.models.transport import Deadline, Endpoint, Response, UnreachableError, error_text
from sumwise.plan import Run

PREFERRED_MODEL = "qwen2.5-coder:7b"

_LISTING_SECONDS = 5.0
# Instruction-tuned families that write SQL, best first.
_SUITABLE_FAMILIES = (
    *("qwen2.5-coder", "qwen3-coder", "qwen3", "qwen2.5", "deepseek-coder-v2", "llama3", "gemma", "phi4", "granite"),
    *("mistral", "ministral", "codestral", "devstral", "qwen2", "glm4", "phi3", "smollm2", "smollm3"),
)
_UNSUITABLE = re.compile(r"embed|rerank|guard|vision|ocr|vl\b|[-:](base|text)\b|thinking|reasoning")
_SUITABLE_BILLIONS = (1.0, 35.0)


@dataclass(frozen=True)
class Installed:
    name: str
    size: str  # as Ollama writes it: "7.6B"
    cloud: bool

    @property
    def billions(self) -> float | None:
        found = re.fullmatch(r"(\d+(?:\.\d+)?)([MB])", self.size)
        return float(found[1]) / (1000 if found[2] == "M" else 1) if found else None


def ollama_endpoint(settings: ModelSettings) -> Endpoint:
    """OLLAMA_HOST is also what the server binds to, so it may be `0.0.0.0`, `:11434` or a bare host."""
    address = settings.ollama_base_url.strip().strip("\"'")
    if "://" not in address:
        host, slash, path = ("[::]" if address == "::" else address).partition("/")
        port = "" if re.search(r":\d+$", host) else ":11434"
        address = f"http://{host}{port}{slash}{path}"
    address = re.sub(r"://(0\.0\.0\.0|\[::\]|(?=:))", "://127.0.0.1", address)
    address = re.sub(r"/(v1|api)/?$", "", address)
    return Endpoint.parse(address, "OLLAMA_BASE_URL", "http://127.0.0.1:11434")


def is_cloud_name(name: str) -> bool:
    return name.lower().endswith((":cloud", "-cloud"))


def installed_models(endpoint: Endpoint, run: Run, seconds: float = _LISTING_SECONDS) -> list[Installed]:
    with endpoint.call("/api/tags", None, Deadline(seconds), run) as response:
        if response.status in (401, 403):
            raise ModelError("models.key_refused", address=endpoint.address, variable="OLLAMA_BASE_URL")
        listing = response.json().get("models")
    if not isinstance(listing, list) or not all(isinstance(entry, dict) and "name" in entry for entry in listing):
        raise ModelError("models.not_a_model_server", address=endpoint.address)
    return [
        Installed(
            entry["name"],
            (entry.get("details") or {}).get("parameter_size", ""),
            bool(entry.get("remote_host")) or is_cloud_name(entry["name"]),
        )
        for entry in listing
    ]


def most_suitable(models: list[Installed]) -> Installed | None:
    """The preferred model; else one that is not small, of the best family, nearest to the preferred one's size."""
    ranked = []
    for model in models:
        name = model.name.lower().rpartition("/")[2]
        family = next((rank for rank, prefix in enumerate(_SUITABLE_FAMILIES) if name.startswith(prefix)), None)
        billions = model.billions or 7.0
        fits = _SUITABLE_BILLIONS[0] <= billions <= _SUITABLE_BILLIONS[1]
        if family is not None and fits and not model.cloud and not _UNSUITABLE.search(name):
            ranked.append(((name != PREFERRED_MODEL, billions < 5, family, abs(billions - 7), name), model))
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _tagged(name: str) -> str:
    name = name.lower().removeprefix("registry.ollama.ai/").removeprefix("library/")
    return name if ":" in name.rpartition("/")[2] else f"{name}:latest"


def _reply_format(grammar: Grammar) -> tuple[dict[str, Any], str]:
    """The JSON schema that stands for a grammar, and the quote that the reply will then come in."""
    options = alternatives(grammar)
    if options and all(re.fullmatch(r"0|[1-9][0-9]{0,8}", option) for option in options):
        return {"enum": [int(option) for option in options]}, ""
    return {"type": "string", "pattern": f"^{to_pattern(grammar)}$"}, '"'


class OllamaModel(ServedModel):
    def __init__(self, model: str, settings: ModelSettings) -> None:
        super().__init__(settings)
        self.name = f"ollama/{model}"
        self._model = model
        self._endpoint = ollama_endpoint(settings)
        self._adopt(Installed(model, "", is_cloud_name(model)))

    def _adopt(self, installed: Installed) -> None:
        self._has_few_parameters = named_as_small(installed.size or installed.name)
        self.remote = installed.cloud or not self._endpoint.loopback
        self.constrains = not installed.cloud  # the cloud ignores `format`

    def _prepare(self, run: Run) -> None:
        try:
            models = installed_models(self._endpoint, run)
        except UnreachableError as error:
            raise self._not_running() from error
        if found := next((model for model in models if _tagged(model.name) == _tagged(self._model)), None):
            self._adopt(found)
        elif not is_cloud_name(self._model):
            raise ModelError("models.ollama_not_pulled", name=self._model)

    def warm(self) -> None:
        def load() -> None:
            run, deadline = Run(), Deadline(self._settings.model_timeout_seconds)
            with suppress(SumwiseError):
                self.prepare(run)  # the context size follows from the model's size, and changing it reloads the model
                with self._endpoint.call("/api/chat", self._body([], {}), deadline, run) as response:
                    response.json()

        if not self.remote:
            threading.Thread(target=load, daemon=True).start()

    def _body(self, messages: list[dict[str, str]], options: dict[str, Any]) -> dict[str, Any]:
        keep_alive = self._settings.ollama_keep_alive
        return {
            "model": self._model,
            "messages": messages,
            "think": False,
            # Otherwise a long prompt silently loses its beginning.
            "truncate": False,
            "shift": False,
            "keep_alive": int(keep_alive) if re.fullmatch(r"-?[0-9]+", keep_alive) else keep_alive,
            # The usual penalty on repeats punishes SQL for naming a column twice.
            "options": {"num_ctx": self.context_tokens, "temperature": 0, "repeat_penalty": 1.0, **options},
        }

    def _generate(self, request: Request, deadline: Deadline, run: Run) -> Reply:
        shape, quote = None, ""
        if request.grammar is not None and self.constrains:
            shape, quote = _reply_format(request.grammar)
        transcript = Transcript(request if shape else Request([], None, request.max_tokens), quote)
        body = self._body(request.messages, {"num_predict": transcript.token_limit})
        if self.constrains:
            body |= {"logprobs": True, "top_logprobs": transcript.rivals_wanted}
        if shape:
            body["format"] = shape
        elif request.stop:
            body["options"]["stop"] = list(request.stop)
        try:
            with self._endpoint.call("/api/chat", body, deadline, run, retry_on=(429, 503)) as response:
                return self._read(response, transcript)
        except UnreachableError as error:
            raise self._not_running() from error

    def _read(self, response: Response, transcript: Transcript) -> Reply:
        if response.status == 404:
            raise ModelError("models.ollama_not_pulled", name=self._model)
        if response.status != 200:
            complaint = response.complaint()
            if "does not support chat" in complaint:
                raise ModelError("models.ollama_cannot_chat", name=self._model, suggested=PREFERRED_MODEL)
            raise self._failure(complaint, response.status)
        for line in filter(bytes.strip, response.lines):
            chunk = response.parse(line)
            if "error" in chunk:
                raise self._failure(error_text(chunk))
            transcript.add((chunk.get("message") or {}).get("content") or "", chunk.get("logprobs"))
            if transcript.decided or (chunk.get("done") and chunk.get("done_reason") != "length"):
                return transcript.reply()
        # Out of tokens, or Ollama ended the stream without a word because one token kept repeating.
        raise CutOffError(transcript.text)

    def _not_running(self) -> ModelError:
        return UnreachableError("models.ollama_not_running", address=self._endpoint.address)
