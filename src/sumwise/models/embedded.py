"""The model that needs no server of the user's: a GGUF file run by llama.cpp in a resident process."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumwise.errors import ModelError, SumwiseError
from sumwise.models.base import CutOffError, Reply, Request, named_as_small
from sumwise.models.grammar import split_opening, to_gbnf
from sumwise.models.resident import Launch, Resident
from sumwise.models.served import ServedModel
from sumwise.models.settings import ModelSettings
from sumwise.models.shelf import HubModel, Shelf, Source, source_of
from sumwise.models.transcript import Transcript
from sumwise.models.transport import BrokenReplyError, Deadline, Response, UnreachableError, error_text
from sumwise.plan import Run

DEFAULT_MODEL = HubModel("Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF")
FALLBACK_MODEL = HubModel("HuggingFaceTB/SmolLM2-1.7B-Instruct")

_SMALL_FILE_BYTES = 2.6e9  # five billion parameters take more, at any quantization in common use


class EmbeddedModel(ServedModel):
    def __init__(self, name: str, settings: ModelSettings, shelf: Shelf) -> None:
        """With no name it is the default model or, where only that was to be had, the fallback."""
        super().__init__(settings)
        self._shelf = shelf
        self._may_fall_back = not name
        self._resident: Resident | None = None
        if name:
            self.source: Source = source_of(name)
        else:
            self.source = next((model for model in (DEFAULT_MODEL, FALLBACK_MODEL) if shelf.find(model)), DEFAULT_MODEL)
        self.name = f"embedded/{name or self.source}"
        self._has_few_parameters = named_as_small(Path(self.name).name)

    @property
    def file(self) -> Path | None:
        """The GGUF file, once it is on this machine."""
        return self._shelf.find(self.source)

    def _prepare(self, run: Run) -> None:
        file = self.file or self._install(run)
        try:
            with file.open("rb") as content:
                if content.read(4) != b"GGUF":
                    raise ModelError("models.not_gguf", path=str(file))
        except OSError as error:
            raise ModelError("models.damaged_folder", path=str(file), reason=error.strerror) from error
        self._has_few_parameters |= file.stat().st_size < _SMALL_FILE_BYTES and "-of-" not in file.name
        if self._resident is None:
            chosen = self._settings
            launch = Launch(str(file), self.context_tokens, chosen.embedded_threads, chosen.embedded_idle_seconds)
            self._resident = Resident(launch, self._shelf.folder)

    def _install(self, run: Run) -> Path:
        from sumwise.models.install import install, install_either

        if not self._may_fall_back:
            return install(self.source, self._shelf, run)
        self.source, file = install_either(DEFAULT_MODEL, FALLBACK_MODEL, self._shelf, run)
        self.name = f"embedded/{self.source}"
        return file

    def is_loaded(self, run: Run) -> bool:
        return self._resident is not None and self._resident.find(run) is not None

    def warm(self) -> None:
        with suppress(SumwiseError):
            if self.file:
                self.prepare(Run())
                if self._resident and not self.is_loaded(Run()):
                    self._resident.start()

    def _generate(self, request: Request, deadline: Deadline, run: Run) -> Reply:
        opening, rest = ("", None) if request.grammar is None else split_opening(request.grammar)
        if opening:
            # Reading a token takes a third of the time of writing one, so what the grammar forces is given.
            begun = [*request.messages, {"role": "assistant", "content": opening}]
            request = replace(request, messages=begun, grammar=rest)
        try:
            reply = self._ask(request, deadline, run)
        except (UnreachableError, BrokenReplyError):
            # The process may have reached its idle time just as it was found.
            reply = self._ask(request, deadline, run)
        return replace(reply, text=opening + reply.text)

    def _ask(self, request: Request, deadline: Deadline, run: Run) -> Reply:
        assert self._resident is not None
        transcript = Transcript(request)
        body: dict[str, Any] = {
            "messages": request.messages,
            "stream": True,
            "temperature": 0,
            "max_tokens": transcript.token_limit,
            "logprobs": True,
            "top_logprobs": transcript.rivals_wanted or 1,
            "chat_template_kwargs": {"enable_thinking": False},
        }
        body |= {"stop": list(request.stop)} if request.grammar is None else {"grammar": to_gbnf(request.grammar)}
        endpoint = self._resident.reach(self.name, deadline, run)
        try:
            with endpoint.call("/v1/chat/completions", body, deadline, run) as response:
                return self._read(response, transcript)
        finally:
            self._resident.keep_alive()

    def _read(self, response: Response, transcript: Transcript) -> Reply:
        if response.status != 200:
            raise self._failure(response.complaint(), response.status)
        for line in response.lines:
            if not line.startswith(b"data: {"):
                continue
            chunk = response.parse(line.removeprefix(b"data: "))
            if "error" in chunk:
                raise self._failure(error_text(chunk))
            for choice in chunk["choices"]:
                transcript.add(choice["delta"].get("content") or "", (choice.get("logprobs") or {}).get("content"))
                if transcript.decided or choice["finish_reason"] == "stop":
                    return transcript.reply()
                if choice["finish_reason"] == "length":
                    raise CutOffError(transcript.text)
        raise BrokenReplyError("models.broke_off", address=response.address)
