"""A stretch of a question, and the senses that it may have."""

from dataclasses import dataclass
from typing import Any

from sumwise.query.intent import Ref

WEAK_LINK = 0.8  # a link that costs this much is a guess


@dataclass(frozen=True)
class Sense:
    """`kind` is an operator's tag, or column, table, value, number, period, metric, term, quote, absent, unknown."""

    kind: str
    cost: float = 0  # 0 for an exact match
    ref: Ref | None = None
    argument: str = ""  # a table's name, an operator's argument, or the role of an absent concept
    data: Any = None  # the values, Number, Period or metric
    literal: bool = False  # the data has these very words, not synonyms of them


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    text: str  # as typed
    senses: tuple[Sense, ...]
    verbal: bool = False

    def has(self, *kinds: str) -> bool:
        return any(sense.kind in kinds for sense in self.senses)


def is_loose(token: Token) -> bool:
    return min(token.senses, key=lambda sense: sense.cost).kind in ("unknown", "absent", "quote")


def is_shaky(token: Token) -> bool:
    """Whether it has no sense better than being part of a value would be."""
    return is_loose(token) or all(
        s.kind in ("column", "table") and s.cost >= 0.45 and not s.literal for s in token.senses
    )
