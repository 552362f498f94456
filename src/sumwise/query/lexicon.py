"""The words that shape a question in either language, and the standard metrics, read from `data/`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class StandardMetric:
    english: tuple[str, ...]
    chinese: tuple[str, ...]
    formulas: tuple[str, ...]  # the first that the data has columns for is used


@dataclass(frozen=True)
class Unit:
    concept: str
    size: float
    in_questions: bool


def _records(file: str) -> Iterator[list[str]]:
    text = (Path(__file__).parent / "data" / file).read_text(encoding="utf-8")
    for line in text.replace("\n    ", " ").splitlines():
        if line.strip() and not line.startswith("#"):
            yield [part.strip() for part in line.split("|")]


def _items(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in text.split(",") if item.strip())


@cache
def operators() -> dict[str, list[tuple[str, str]]]:
    """For each phrase, its tags, each with an argument."""
    found = defaultdict(list)
    for heading, phrases in _records("operators.txt"):
        tag, _, argument = heading.partition(":")
        for phrase in _items(phrases):
            found[phrase].append((tag, argument))
    for phrase, unit in units().items():
        found[phrase] += [("unit", unit.concept)] * unit.in_questions
    return {phrase: tags for phrase, tags in found.items() if tags}


@cache
def units() -> dict[str, Unit]:
    return {
        name.removeprefix("~"): Unit(concept, float(size), name[0] != "~")
        for concept, size, names in _records("units.txt")
        for name in _items(names)
    }


@cache
def opposites() -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for one, other in _records("opposites.txt"):
        for words, against in ((one, other), (other, one)):
            for word in _items(words):
                found[word] += _items(against)
    return dict(found)


@cache
def _word_lists() -> dict[str, frozenset[str]]:
    return {title: frozenset(_items(words)) for title, words in _records("word_lists.txt")}


def word_list(title: str) -> frozenset[str]:
    return _word_lists()[title]


@cache
def standard_metrics() -> dict[str, StandardMetric]:
    metrics = [
        StandardMetric(_items(english), _items(chinese), tuple(f.strip() for f in formulas.split(";")))
        for english, chinese, formulas in _records("metrics.txt")
    ]
    return {name: metric for metric in metrics for name in (*metric.english, *metric.chinese)}
