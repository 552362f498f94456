"""What the names of columns and tables say about the things that they identify."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from sumwise.datasets import words

Words = tuple[str, ...]

_WORD = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|[^\W\d_A-Za-z]+")
_SHORTEST_ABBREVIATION = 3
_ENTITY_OF = {word: group for group in words.SAME_ENTITIES for word in group}


@dataclass(frozen=True)
class ColumnName:
    """`customer_id` is the stem ("customer",) and a word that marks a key."""

    plain: str  # without case, spaces or punctuation
    stem: Words
    is_key: bool = False
    is_label: bool = False  # as in customer_name


def _split(name: str) -> list[str]:
    return [word.casefold() for word in _WORD.findall(unicodedata.normalize("NFKC", name))]


def _singular(word: str) -> str:
    if word in words.IRREGULAR_PLURALS:
        return words.IRREGULAR_PLURALS[word]
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("ie"):
        return word[:-2] + "y"  # so that "movie" meets "movies"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us")) and len(word) > 3 else word


def _without_ending(parts: list[str], endings: tuple[str, ...], least: int = 0) -> list[str] | None:
    for ending in endings:
        if parts[-1].endswith(ending) and len(rest := parts[-1].removesuffix(ending)) >= least:
            return [*parts[:-1], rest] if rest else parts[:-1]
    return None


@lru_cache(maxsize=8192)
def column_name(name: str) -> ColumnName:
    plain, parts = re.sub(r"[\W_]", "", name).casefold() or name, _split(name)

    def made(stem: list[str], **marks: bool) -> ColumnName:
        return ColumnName(plain, tuple(map(_singular, stem)), **marks)

    if not parts:
        return made([])
    if parts[-1] in words.CHINESE_KEY_OWNERS:
        return made([*parts[:-1], words.CHINESE_KEY_OWNERS[parts[-1]]], is_key=True)
    if parts[-1] in words.KEY_WORDS:
        return made(parts if parts[-1] == "sku" else parts[:-1], is_key=True)
    if parts[0] in ("id", "fk"):
        return made(parts[1:], is_key=True)
    if parts[-1] in words.NAME_WORDS:
        return made(parts[:-1], is_label=True)
    if (stem := _without_ending(parts, words.CHINESE_KEY_WORDS)) is not None:
        return made(stem, is_key=True)
    if (stem := _without_ending(parts, words.CHINESE_NAME_WORDS)) is not None:
        return made(stem, is_label=True)
    if parts[-1] not in words.NOT_FUSED_KEYS and (stem := _without_ending(parts, words.FUSED_KEY_WORDS, 3)) is not None:
        return made(stem, is_key=True)
    return made(parts)


@lru_cache(maxsize=2048)
def table_words(name: str) -> Words:
    """What one row of a table is: ("customer",) for `dim_customers_2026`, and ("客户",) for 客户信息表."""
    parts = _split(name.rpartition(".")[2] or name)
    parts = [part for part in parts if part not in words.TABLE_FILLERS] or parts
    while parts and (shorter := _without_ending(parts, words.CHINESE_TABLE_FILLERS, 1)):
        parts = shorter
    return tuple(map(_singular, parts))


def same_thing(one: Words, other: Words) -> bool:
    return bool(one) and "".join(one) == "".join(other)


def speaks_of(stem: Words, thing: Words) -> bool:
    """Whether a stem names the thing loosely: after a role (billing_address), abbreviated, or by a synonym."""
    if not stem or not thing:
        return False
    if len(stem) >= len(thing) and all(map(_alike, stem[-len(thing) :], thing)):
        return True
    joined, whole = "".join(stem), "".join(thing)
    return joined.endswith(whole) and len(whole) >= (5 if whole.isascii() else 2)


def _alike(word: str, other: str) -> bool:
    if word == other or other in _ENTITY_OF.get(word, ()):
        return True
    short, long = sorted((word, other), key=len)
    if len(short) < _SHORTEST_ABBREVIATION or not short.isascii() or short[0] != long[0]:
        return False
    if long.startswith(short):
        return len(short) <= 4 and short not in _ENTITY_OF
    # dept, acct: the start of the word, then some of its consonants.
    letters = iter(long)
    return len(short) <= 4 and not set(short[2:]) & set("aeiou") and all(letter in letters for letter in short)


def has_word(stem: Words, among: frozenset[str]) -> bool:
    return any(part in among or (not part.isascii() and any(word in part for word in among)) for part in stem)
