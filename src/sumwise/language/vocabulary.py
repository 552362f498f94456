"""What headers, question words and cell values mean in both languages, from the text files in `data/`."""

import os
import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, cast

from sumwise.language.scanner import is_han
from sumwise.language.stems import IRREGULAR, stem

__all__ = [
    "Concept",
    "Role",
    "all_concepts",
    "concept",
    "concepts_of",
    "lookup",
    "name_words",
    "simplified",
    "spelt_out",
    "stem",
    "value_synonyms",
    "values_of",
]

Role = Literal["money", "quantity", "level", "entity", "category", "date", "identifier", "name", "other"]

LONGEST_CHINESE_NAME = 8
_LONGEST_ENGLISH_WORD = 20
_PREFIX = 3
_BRACKETED = re.compile(r"[(\[【][^()\[\]【】]*[)\]】]")
# Shorter pieces would find words in anything.
_SHORT_WORDS = frozenset({"id", "no", "of", "at", "by", "to", "in", "on", "is", "dt"})
_PLACE_SUFFIXES = ("特别行政区", "自治区", "地区", "大区", "省", "市", "区", "州", "部门", "部")
_CODE_MARK = "~"
_CURRENCIES = ("usd", "gbp", "eur", "cny", "rmb", "jpy", "aud", "cad", "inr")


@dataclass(frozen=True)
class Concept:
    """One thing that a column can hold. `broader` names what a user may mean if the data has no such column."""

    id: str
    role: Role
    english: tuple[str, ...]
    chinese: tuple[str, ...]
    broader: tuple[str, ...]


def _lines(name: str) -> list[str]:
    with open(os.path.join(os.path.dirname(__file__), "data", name), encoding="utf-8") as file:
        return [line for line in file.read().splitlines() if line and line[0] != "#"]


@cache
def _rows() -> dict[str, list[str]]:
    return {row[0]: row for row in (line.removesuffix(" |").split(" | ") for line in _lines("concepts.txt"))}


@cache
def concept(id: str) -> Concept:
    """The concept with this id. An unknown id is a bug, and raises KeyError."""
    _, role, english, chinese, *broader = _rows()[id]
    return Concept(
        id,
        cast(Role, role),
        tuple(english.split(", ")),
        tuple(_unspaced(chinese)),
        tuple(broader[0].split(", ")) if broader else (),
    )


def all_concepts() -> tuple[Concept, ...]:
    return tuple(map(concept, _rows()))


@cache
def _chinese_index() -> dict[str, tuple[str, ...]]:
    index: dict[str, tuple[str, ...]] = {}
    for id, row in _rows().items():
        for name in _unspaced(row[3]):
            index[name] = (*index[name], id) if name in index else (id,)
    return index


def _unspaced(chinese: str) -> list[str]:
    return chinese.replace(" ", "").split(",")


def _parts(name: str) -> list[str]:
    """A known Chinese name, cut where the file has spaces: 培训时长 is a concept, and still holds a 时长."""
    written = _rows()[_chinese_index()[name][0]][3].split(", ")
    return next(each for each in written if each.replace(" ", "") == name).split()


@cache
def _english_by_prefix() -> dict[str, list[tuple[str, str]]]:
    index: dict[str, list[tuple[str, str]]] = {}
    for id, row in _rows().items():
        for name in row[2].split(", "):
            index.setdefault(name[:_PREFIX], []).append((name, id))
    return index


@cache
def _irregular_prefixes() -> dict[str, set[str]]:
    prefixes: dict[str, set[str]] = {}
    for form, base in IRREGULAR.items():
        for ending in ("", " "):
            prefixes.setdefault((base + ending)[:_PREFIX], set()).add((form + ending)[:_PREFIX])
    return prefixes


@lru_cache(maxsize=4096)
def _english_index(prefix: str) -> dict[str, tuple[str, ...]]:
    """The stemmed names that start alike. Stemming them all at once would slow every start."""
    index: dict[str, tuple[str, ...]] = {}
    # A stem's y is an i in "tries" and "dried".
    spellings = {re.sub("y$", "i", prefix), *_irregular_prefixes().get(prefix, ())}
    for written in (prefix, *sorted(spellings - {prefix})):
        for name, id in _english_by_prefix().get(written, ()):
            key = _stemmed(name)
            if id not in index.get(key, ()):
                index[key] = (*index.get(key, ()), id)
    return index


def _stemmed(phrase: str) -> str:
    return " ".join(map(stem, phrase.replace("-", " ").replace("_", " ").split()))


def _ids(phrase: str) -> tuple[str, ...]:
    if not phrase.isascii():
        return _chinese_index().get(simplified(phrase).replace(" ", ""), ())
    key = _stemmed(phrase)
    return _english_index(key[:_PREFIX]).get(key, ())


def lookup(phrase: str) -> tuple[Concept, ...]:
    """The concepts that have exactly this name, stemmed or not. Those whose main name it is come first."""
    phrase = phrase.lower()
    found = [concept(id) for id in _ids(phrase)]
    if phrase.endswith("ings"):
        # "Takings" and "savings" are nouns of their own, with nothing of "take" or "save".
        found = [item for item in found if {phrase, phrase[:-1]} & set(item.english)] or found
    if len(found) > 1:
        key = _stemmed(phrase)
        found.sort(key=lambda item: key not in (_stemmed(item.english[0]), item.chinese[0]))
    return tuple(found)


def name_words(header: str) -> list[str]:
    """The lower-case, unstemmed words of a header, without a bracketed unit."""
    header = simplified(unicodedata.normalize("NFKC", header))
    words: list[str] = []
    for run in _runs(_BRACKETED.sub(" ", header)) or _runs(header):
        words += _split_chinese(run) if is_han(run[0]) else _split_english(run.lower())
    return words


def _runs(header: str) -> list[str]:
    """Stretches of one script, also cut where camelCase starts a word."""
    runs: list[str] = []
    previous = ""
    for at, char in enumerate(header):
        kind = "han" if is_han(char) else "digit" if char.isdigit() else "letter" if char.isalpha() else ""
        if kind:
            rest = header[at + 1 : at + 3]
            plural_acronym = rest[:1] == "s" and not rest[1:].islower()
            hump = char.isupper() and (header[at - 1 : at].islower() or (rest[:1].islower() and not plural_acronym))
            if kind != previous or hump:
                runs.append("")
            runs[-1] += char
        previous = kind
    return runs


def _split_chinese(run: str) -> list[str]:
    """Longest known names, from the right, where the head of a compound stands. Unknown characters stay together."""
    index = _chinese_index()
    words: list[str] = []
    end, unknown = len(run), False
    while end:
        start = next((at for at in range(max(0, end - LONGEST_CHINESE_NAME), end) if run[at:end] in index), None)
        if start is not None:
            words += reversed(_parts(run[start:end]))
        elif unknown:
            words[-1] = run[end - 1] + words[-1]
        else:
            words.append(run[end - 1])
        end, unknown = end - 1 if start is None else start, start is None
    return words[::-1]


def _split_english(run: str) -> list[str]:
    """The fewest known words that make up a run such as "orderdate", or else the run itself."""
    if not 5 <= len(run) <= 2 * _LONGEST_ENGLISH_WORD or not run.isascii() or not run.isalpha() or _ids(run):
        return [run]
    best: dict[int, list[str]] = {0: []}
    for start in range(len(run)):
        if start not in best:
            continue
        for end in range(start + 2, min(len(run), start + _LONGEST_ENGLISH_WORD) + 1):
            piece = run[start:end]
            known = piece in _SHORT_WORDS or (len(piece) > 2 and _ids(piece))
            if known and (end not in best or len(best[start]) + 1 < len(best[end])):
                best[end] = [*best[start], piece]
    words = best.get(len(run), [run])
    return words if max(map(len, words)) > 3 or words[-1] == "id" else [run]


@cache
def _abbreviations() -> dict[str, str]:
    return {line.split()[0]: line.split()[1] for line in _lines("abbreviations.txt")}


def spelt_out(words: list[str]) -> list[str]:
    """The words of a header such as cust_nm in full. A lone word is left, as it may be a word of its own."""
    return [_abbreviations().get(word, word) for word in words] if len(words) > 1 else words


@lru_cache(maxsize=4096)
def concepts_of(header: str) -> tuple[Concept, ...]:
    """The concepts that a whole header names. For its parts, look up its `name_words`."""
    words = name_words(header)
    full = spelt_out(words)
    bare = full[:-1] if len(full) > 1 and full[-1] in _CURRENCIES else full
    return lookup(" ".join(words)) or lookup("".join(words)) or lookup(" ".join(bare))


@cache
def _traditional() -> dict[int, str]:
    return {ord(pair[0]): pair[1] for line in _lines("traditional.txt") for pair in line.split()}


def simplified(text: str) -> str:
    """The text with common traditional characters simplified. Its length, and so every span, stays the same."""
    return text if text.isascii() else text.translate(_traditional())


@cache
def _value_groups() -> dict[str, tuple[str, ...]]:
    index: dict[str, tuple[str, ...]] = {}
    for line in _lines("values.txt"):
        for name in line.replace(_CODE_MARK, "").split(", "):
            index[name] = (*index[name], line) if name in index else (line,)
    return index


def value_synonyms(value: str, *, codes: bool = False) -> tuple[str, ...]:
    """The other, lower-case names of a cell value.

    A code that is also an ordinary word (IN, OR, M) has synonyms, but is given as one only if `codes` is set:
    a question that says "in" does not mean Indiana.
    """
    key = " ".join(simplified(unicodedata.normalize("NFKC", value)).lower().replace("_", " ").split())
    groups = _value_groups()
    forms = [key, key.replace("-", " "), key.replace(".", "")]
    forms += [key.removesuffix(suffix) for suffix in _PLACE_SUFFIXES if len(key) - len(suffix) > 1]
    forms += [key.removesuffix("s")] if len(key) > 4 else []
    lines = next((groups[form] for form in forms if form in groups), ())
    names = (name for line in lines for name in line.split(", ") if codes or name[0] != _CODE_MARK)
    return tuple(name for name in dict.fromkeys(name.removeprefix(_CODE_MARK) for name in names) if name != key)


@cache
def values_of(concept: str) -> frozenset[str]:
    """The cell values that are known to be of a concept, such as the countries."""
    with open(os.path.join(os.path.dirname(__file__), "data", "values.txt"), encoding="utf-8") as file:
        sections = (section.partition("\n") for section in file.read().split("\n# "))
        lines = (
            line for heading, _, body in sections if heading.endswith(f" = {concept}") for line in body.splitlines()
        )
        return frozenset(name for line in lines for name in line.split(", ") if name)
