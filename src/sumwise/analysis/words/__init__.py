"""The words by which a request is read, in both languages: a module for each job, and how they are matched."""

import re
from functools import cache


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def has(source: str, clause: str) -> bool:
    return pattern(source).search(clause) is not None


def without(clause: str, *sources: str) -> str:
    for source in sources:
        clause = pattern(source).sub(" ", clause)
    return re.sub(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])", "", " ".join(clause.split())).strip(" ,，")
