"""Collects a streamed reply, sees when a choice is already decided, and works out how sure the model was."""

import math
from itertools import pairwise
from os.path import commonprefix
from typing import Any

from sumwise.models.base import Reply, Request
from sumwise.models.grammar import alternatives

RIVALS_REPORTED = 20  # the most that Ollama gives

Token = dict[str, Any]  # {"bytes", "logprob", "top_logprobs"}, as both runtimes write it

_END = b"\0"  # stands for the end-of-reply token, which has no text
_UNREADABLE = "\ufffd".encode()  # what Ollama makes of a token that is part of a character


class Transcript:
    """`quote` is what the runtime puts on each side of the reply."""

    def __init__(self, request: Request, quote: str = "") -> None:
        self._request = request
        self._quote = quote
        self._chunks: list[tuple[str, list[Token]]] = []
        options = [] if request.grammar is None else alternatives(request.grammar) or []
        self._options = {f"{quote}{option}{quote}".encode() + _END: option for option in options}

    @property
    def rivals_wanted(self) -> int:
        return RIVALS_REPORTED if self._options else 0

    @property
    def token_limit(self) -> int:
        """A token is at least a byte, so this many tell any two alternatives apart. The rest need not be written."""
        if len(self._options) < 2:
            return self._request.max_tokens + 2 * len(self._quote)
        shared = max(len(commonprefix(pair)) for pair in pairwise(sorted(self._options)))  # noqa: RUF071 - not paths
        return shared + (1 if all(option.isascii() for option in self._options) else 4)

    @property
    def text(self) -> str:
        written = "".join(text for text, _ in self._chunks)
        return written.strip().removeprefix(self._quote).removesuffix(self._quote) if self._quote else written

    @property
    def decided(self) -> bool:
        return len(self._still_open(self._written())) == 1

    def add(self, text: str, tokens: list[Token] | None) -> None:
        if text or tokens:
            self._chunks.append((text, tokens or []))

    def reply(self) -> Reply:
        """Call once the choice is decided or the model has ended its reply."""
        written = self._written()
        endings = (written, written + _END, written.rstrip() + _END)
        chosen = next((left[0] for left in map(self._still_open, endings) if len(left) == 1), None)
        if chosen is not None:
            return Reply(self._options[chosen], self._choice_probability(chosen))
        tokens = [token for _, tokens in self._chunks for token in tokens if _spelling(token) != _END]
        if self._quote:
            tokens = [token for token in tokens if _spelling(token).strip() not in (b"", self._quote.encode())]
        return Reply(self.text, min((math.exp(_logprob(token)) for token in tokens), default=None))

    def _written(self) -> bytes:
        return "".join(text for text, _ in self._chunks).encode(errors="replace")

    def _still_open(self, written: bytes) -> list[bytes]:
        return [option for option in self._options if option.startswith(written)]

    def _choice_probability(self, chosen: bytes) -> float | None:
        written, shares = b"", []
        for text, tokens in self._chunks:
            piece = text.encode(errors="replace") or _END
            steps = [(_spelling(token), token) for token in tokens]
            readable = b"".join(spelling for spelling, _ in steps) == piece
            for spelling, token in steps if readable else [(piece, {})]:
                before = self._still_open(written)
                if len(before) > 1 and len(self._still_open(written + spelling)) < len(before):
                    if not token.get("top_logprobs"):
                        return None
                    shares.append(_share(token, chosen[len(written) :], [o[len(written) :] for o in before]))
                written += spelling
        return min(shares, default=None)


def _spelling(token: Token) -> bytes:
    return bytes(token.get("bytes") or ()) or str(token.get("token", "")).encode(errors="replace") or _END


def _logprob(token: Token) -> float:
    value = token.get("logprob", 0.0)
    return -100.0 if value is None else max(-100.0, min(0.0, float(value)))


def _share(token: Token, chosen: bytes, allowed: list[bytes]) -> float:
    """Runtimes report probabilities from before the grammar is applied, so what it forbids is left out here."""
    candidates = [(_spelling(each), math.exp(_logprob(each))) for each in token["top_logprobs"]]
    rivals = [option for option in allowed if option != chosen]
    if not all(option[:1].isascii() for option in rivals):
        rivals.append(_UNREADABLE)
    agreeing = max(sum(p for spelling, p in candidates if chosen.startswith(spelling)), math.exp(_logprob(token)))
    against = sum(
        p
        for spelling, p in candidates
        if not chosen.startswith(spelling) and any(r.startswith(spelling) for r in rivals)
    )
    # A rival that was not reported is at most as likely as the last one that was.
    unreported = min(agreeing, *(p for _, p in candidates))
    return agreeing / (agreeing + (against or unreported))
