"""What every model offers, whatever runs it."""

import re
from dataclasses import dataclass
from typing import Protocol

from sumwise.errors import ModelError
from sumwise.models.grammar import Grammar, matches
from sumwise.plan import Run

SMALL_BELOW_PARAMETERS = 5e9

_PIECE = re.compile(r"[A-Za-z]{1,6}|\s{2,8}|[!-~\n]")
_FENCE = re.compile(r"```(?:\w*\n)?")
_GLOSSED_NUMBER = re.compile(r"(\d+)[.):]?\s\D*\Z")
_SIZE_IN_NAME = re.compile(r"(?<![a-z\d.])(\d+(?:\.\d+)?)([bm])(?![a-z])", re.IGNORECASE)
_ONLY_SMALL_SIZES = re.compile(r"smollm|tinyllama|llama-?3\.2(?!-vision)|phi-?[34](\.5)?[-:]mini", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    messages: list[dict[str, str]]  # each {"role", "content"}
    grammar: Grammar | None = None
    max_tokens: int = 200
    stop: tuple[str, ...] = ()  # ignored under a grammar, which ends the reply itself


@dataclass(frozen=True)
class Reply:
    """`probability` is that of the least likely token chosen, where the runtime tells.

    Under a grammar with few alternatives, each token's is its share among the tokens that the grammar allowed.
    """

    text: str
    probability: float | None = None


class OffGrammarError(ModelError):
    """A reply that the request's grammar does not allow."""

    def __init__(self, text: str) -> None:
        super().__init__("models.off_grammar")
        self.text = text


class CutOffError(ModelError):
    """A reply that ended before the model had finished; `text` is what came."""

    def __init__(self, text: str = "") -> None:
        super().__init__("models.cut_off")
        self.text = text


class PromptTooLongError(ModelError):
    """A prompt that leaves no room for the reply in the model's context."""

    def __init__(self, name: str, limit: int) -> None:
        super().__init__("models.prompt_too_long", name=name, limit=limit)


class Model(Protocol):
    @property
    def name(self) -> str:
        """As the `model` setting spells it: `ollama/qwen2.5-coder:7b`."""

    @property
    def remote(self) -> bool:
        """Whether a prompt leaves this machine."""

    @property
    def small(self) -> bool:
        """Whether it has under about five billion parameters, or the settings say so. Final after `prepare`."""

    @property
    def constrains(self) -> bool:
        """Whether the runtime enforces a grammar."""

    @property
    def context_tokens(self) -> int:
        """The room for prompt and reply together. Final after `prepare`."""

    def prepare(self, run: Run) -> None:
        """Download what is missing, or check that the server has the model. Loads no weights."""

    def warm(self) -> None:
        """Start loading the weights without waiting for them. Any failure is left for `complete` to report."""

    def complete(self, request: Request, run: Run) -> Reply:
        """Answer one request, and add the call to `run.usage`."""

    def close(self) -> None: ...


def estimate_tokens(text: str) -> int:
    """A slightly high guess. Digits and marks are a token each, and a small vocabulary spends two on a hanzi."""
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return len(_PIECE.findall(text)) + 2 * beyond_ascii


def named_as_small(name: str) -> bool:
    """Whether a name such as `qwen2.5-coder:1.5b` states a small size, or a family that has no other.

    Of `30b-a3b`, the larger counts.
    """
    sizes = [float(number) * (1e9 if unit in "bB" else 1e6) for number, unit in _SIZE_IN_NAME.findall(name)]
    return max(sizes) < SMALL_BELOW_PARAMETERS if sizes else bool(_ONLY_SMALL_SIZES.search(name))


def on_grammar(text: str, grammar: Grammar | None) -> str:
    """The reply as the grammar spells it, less what a free model put around it: a fence, quotes, a gloss."""
    if grammar is None:
        return text
    bare = _FENCE.sub("", text).strip()
    number = _GLOSSED_NUMBER.match(bare)
    for candidate in (
        text,
        bare,
        bare.rstrip(";"),
        bare.strip("`*\"'“”.。").strip(),
        *(number.groups() if number else ()),
    ):
        if matches(grammar, candidate):
            return candidate
    raise OffGrammarError(text)
