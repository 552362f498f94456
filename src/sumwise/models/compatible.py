"""DeepSeek, and any other server that speaks OpenAI's chat completions."""

import re
from typing import Any

from sumwise.errors import InputError, ModelError
from sumwise.models.base import CutOffError, Reply, Request, named_as_small
from sumwise.models.ollama import is_cloud_name
from sumwise.models.served import ServedModel
from sumwise.models.settings import ModelSettings
from sumwise.models.transport import Deadline, Endpoint, Response, error_text
from sumwise.plan import Run

_RETRIED = (429, 500, 502, 503, 504)
_MOST_STOP_STRINGS = 4
_THINKING_TOKENS = 4096
_THOUGHTS = re.compile(r"\A\s*<think>.*?(</think>\s*|\Z)", re.DOTALL)
# Reasoning models refuse these, and say so by name.
_OPTIONAL_FIELDS = ("max_tokens", "temperature", "stop")


class _AskDifferently(Exception):
    """The reply showed what this model needs; the request has been adjusted to it."""


class CompatibleModel(ServedModel):
    """No grammar is sent: servers differ in what they accept, and DeepSeek refuses a JSON schema outright."""

    constrains = False

    def __init__(self, provider: str, model: str, settings: ModelSettings) -> None:
        super().__init__(settings)
        self.name = f"{provider}/{model}"
        self._model = model
        self._deepseek = provider == "deepseek"
        self._key_variable, self._address_variable = f"{provider.upper()}_API_KEY", f"{provider.upper()}_BASE_URL"
        address = settings.deepseek_base_url if self._deepseek else settings.openai_base_url
        key = (settings.deepseek_api_key if self._deepseek else settings.openai_api_key).strip()
        if not address:
            raise ModelError("models.needs_setting", name=self.name, variable=self._address_variable)
        if not re.fullmatch(r"[!-~]*", key):
            raise InputError("models.bad_key", variable=self._key_variable)
        address = address.strip().rstrip("/").removesuffix("/chat/completions")
        self._endpoint = Endpoint.parse(address, self._address_variable, "https://example.com/v1", key)
        self.remote = not self._endpoint.loopback or is_cloud_name(model)
        self._has_few_parameters = named_as_small(model)
        self._refused_fields: set[str] = set()
        self._thinks = False

    def check_access(self, run: Run) -> None:
        """Try the address and the key, sending no data."""
        self.prepare(run)
        with self._endpoint.call("/models", None, Deadline(15), run) as response:
            if response.status != 200:
                raise self._refusal(response.status, self._complaint(response))
            response.json()

    def _usual_context_tokens(self) -> int:
        # These routes cannot set the size, and a local server may silently cut what exceeds its default.
        return 32768 if self.remote or self._deepseek else 4096

    def _prepare(self, run: Run) -> None:
        if self._deepseek and not self._endpoint.key:
            raise ModelError("models.needs_setting", name=self.name, variable=self._key_variable)

    def _generate(self, request: Request, deadline: Deadline, run: Run) -> Reply:
        while True:
            body = self._body(request)
            try:
                with self._endpoint.call("/chat/completions", body, deadline, run, _RETRIED) as response:
                    content = self._read(response, body)
            except _AskDifferently:
                continue
            for stop in request.stop:
                content = content.partition(stop)[0]
            return Reply(content)

    def _body(self, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {"model": self._model, "messages": request.messages, "stream": False, "temperature": 0}
        limit_field = "max_completion_tokens" if "max_tokens" in self._refused_fields else "max_tokens"
        body[limit_field] = request.max_tokens + (_THINKING_TOKENS if self._thinks else 0)
        if request.stop and not self._thinks:
            body["stop"] = list(request.stop[:_MOST_STOP_STRINGS])
        if self._deepseek:
            body["thinking"] = {"type": "disabled"}
        return {field: value for field, value in body.items() if field not in self._refused_fields}

    def _read(self, response: Response, body: dict[str, Any]) -> str:
        if response.status != 200:
            complaint = self._complaint(response)
            named = {field for field in _OPTIONAL_FIELDS if field in body and f"'{field}'" in complaint}
            if response.status == 400 and named and "unsupported" in complaint.lower():
                self._refused_fields |= named
                raise _AskDifferently
            raise self._refusal(response.status, complaint)
        answer = response.json()
        if answer.get("error"):
            raise self._failure(self._without_key(error_text(answer)))
        try:
            choice = answer["choices"][0]
            written = choice["message"].get("content") or ""
            content = _THOUGHTS.sub("", written)
        except (LookupError, TypeError, AttributeError):
            raise ModelError("models.not_a_model_server", address=self._endpoint.address) from None
        cut_off = choice.get("finish_reason") in ("length", "content_filter", "insufficient_system_resource")
        thought = content != written or any(map(choice["message"].get, ("reasoning_content", "reasoning")))
        if not self._thinks and ((thought and (cut_off or not content)) or (cut_off and not written)):
            self._thinks = True
            raise _AskDifferently
        if cut_off:
            raise CutOffError(content)
        if not content.strip():
            raise ModelError("models.empty_reply", name=self.name)
        return content

    def _complaint(self, response: Response) -> str:
        return self._without_key(response.complaint())

    def _without_key(self, said: str) -> str:
        return said.replace(self._endpoint.key, "***") if len(self._endpoint.key) > 7 else said

    def _refusal(self, status: int, complaint: str) -> ModelError:
        address = self._endpoint.address
        if status in (401, 403):
            return ModelError("models.key_refused", address=address, variable=self._key_variable)
        if status == 402:
            return ModelError("models.no_balance", address=address)
        if status == 404 or 300 <= status < 400:
            return ModelError(
                "models.unknown_model",
                address=address,
                name=self._model,
                reason=complaint,
                variable=self._address_variable,
            )
        return self._failure(complaint, status)
