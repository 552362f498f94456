"""A grammar without recursion that limits a model's reply, and its forms for each runtime."""

import re
from dataclasses import dataclass
from os.path import commonprefix
from typing import TypeAlias, Union

Grammar: TypeAlias = Union[str, "Seq", "Choice", "Repeat", "Chars"]

_CLASS_SHORTHANDS = {r"\d": "0-9", r"\w": "A-Za-z0-9_", r"\s": r" \t\n", r"\-": r"\x2d", r"\.": "."}
_CONTROL_ESCAPES = {"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"}
_GBNF_ESCAPES = str.maketrans({**_CONTROL_ESCAPES, '"': r"\""})
# Ollama turns a pattern into GBNF, and fails on any escape but these; `re.escape` writes many more.
_PATTERN_ESCAPES = str.maketrans({**_CONTROL_ESCAPES, **{mark: "\\" + mark for mark in "^$.[]()|{}*+?"}})


@dataclass(frozen=True, init=False)
class Seq:
    """Each part, one after another."""

    parts: tuple[Grammar, ...]

    def __init__(self, *parts: Grammar) -> None:
        object.__setattr__(self, "parts", parts)


@dataclass(frozen=True, init=False)
class Choice:
    """Exactly one of the parts."""

    parts: tuple[Grammar, ...]

    def __init__(self, *parts: Grammar) -> None:
        if not parts:
            raise ValueError("A choice needs at least one part")
        object.__setattr__(self, "parts", parts)


@dataclass(frozen=True)
class Repeat:
    part: Grammar
    least: int
    most: int


class Maybe(Repeat):
    """The part, or nothing."""

    def __init__(self, part: Grammar) -> None:
        super().__init__(part, 0, 1)


@dataclass(frozen=True)
class Chars:
    """A run of characters from a class such as `[0-9]` or `[^']`; the brackets may be left off."""

    regex_class: str
    least: int
    most: int

    @property
    def bracketed(self) -> str:
        inner = self.regex_class[1:-1] if self.regex_class.startswith("[") else self.regex_class
        return "[" + re.sub(r"\\.", lambda escape: _CLASS_SHORTHANDS.get(escape[0], escape[0]), inner) + "]"


def to_pattern(grammar: Grammar) -> str:
    """An unanchored regular expression, in the subset that Python and Ollama read alike."""
    match grammar:
        case str():
            return grammar.translate(_PATTERN_ESCAPES)
        case Seq():
            return "".join(map(to_pattern, grammar.parts))
        case Choice():
            return "(" + "|".join(map(to_pattern, grammar.parts)) + ")"
        case Repeat():
            return f"({to_pattern(grammar.part)}){{{grammar.least},{grammar.most}}}"
        case Chars():
            return f"{grammar.bracketed}{{{grammar.least},{grammar.most}}}"


def to_gbnf(grammar: Grammar) -> str:
    """The grammar in llama.cpp's notation."""
    return f"root ::= {_gbnf(grammar)}"


def _gbnf(grammar: Grammar) -> str:
    match grammar:
        case str():
            return f'"{grammar.translate(_GBNF_ESCAPES)}"'
        case Seq():
            return " ".join(map(_gbnf, grammar.parts)) or '""'
        case Choice():
            return "(" + " | ".join(map(_gbnf, grammar.parts)) + ")"
        case Repeat():
            return f"({_gbnf(grammar.part)}){{{grammar.least},{grammar.most}}}"
        case Chars():
            return f"{grammar.bracketed}{{{grammar.least},{grammar.most}}}"


def matches(grammar: Grammar, text: str) -> bool:
    return re.fullmatch(to_pattern(grammar), text) is not None


def first_choice(grammar: Grammar) -> str:
    """The text made by taking the first of every choice and the fewest of every repeat."""
    match grammar:
        case str():
            return grammar
        case Seq():
            return "".join(map(first_choice, grammar.parts))
        case Choice():
            return first_choice(grammar.parts[0])
        case Repeat():
            return first_choice(grammar.part) * grammar.least
        case Chars():
            allowed = re.compile(grammar.bracketed)
            return next(filter(allowed.match, map(chr, range(ord("!"), 0x110000))), " ") * grammar.least


def split_opening(grammar: Grammar) -> tuple[str, Grammar]:
    """The whole words with which every alternative starts, and the grammar of what follows them."""
    options = alternatives(grammar) or []
    shared = commonprefix(options)  # noqa: RUF071 - not paths
    opening = shared[: max(shared.rfind(" "), 0)].rstrip()
    return (opening, Choice(*(option[len(opening) :] for option in options))) if opening else ("", grammar)


def alternatives(grammar: Grammar, limit: int = 512) -> list[str] | None:
    """Every text that the grammar allows, or None if it has free characters or allows more than `limit`."""
    match grammar:
        case str():
            return [grammar]
        case Chars():
            return None
        case Repeat():
            counts = range(grammar.least, grammar.most + 1)
            return alternatives(Choice(*(Seq(*[grammar.part] * count) for count in counts)), limit)
    texts = [""] if isinstance(grammar, Seq) else []
    for part in grammar.parts:
        options = alternatives(part, limit)
        if options is None:
            return None
        texts = [head + tail for head in texts for tail in options] if isinstance(grammar, Seq) else texts + options
        if len(texts) > limit:
            return None
    return list(dict.fromkeys(texts))
