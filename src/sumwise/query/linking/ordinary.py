"""Ordinary words, which change nothing in a question once it is plain that the data has no use for them."""

import re
from dataclasses import replace
from functools import cache

from sumwise.language import vocabulary
from sumwise.query.catalog import Catalog
from sumwise.query.lexicon import operators, word_list
from sumwise.query.linking.tokens import Sense, Token

_ENDING = re.compile(r"([a-z]{5,}?)(?:[st]?ions?|t?ed|als?)")
_VERB = Sense("filler", argument="verb")


def as_ordinary(token: Token, catalog: Catalog) -> Token:
    if token.senses[0].kind not in ("unknown", "absent"):
        return token
    sense = _sense(token, catalog)
    return replace(token, senses=(sense,)) if sense else token


def _sense(token: Token, catalog: Catalog) -> Sense | None:
    text = token.text.lower()
    if text in word_list("row_counters"):
        return Sense("rows")
    if text in word_list("idle_words") or (not text.isascii() and set(text) <= word_list("idle_words")):
        return Sense("filler")
    if not text.isascii():
        return _VERB if text in word_list("plain_verbs") else None
    stem = " ".join(map(vocabulary.stem, text.split()))
    if token.verbal:
        # Things are "posted" on their Posting Date.
        for field in catalog.dates(catalog.main_table):
            if field.words[0].text.startswith(stem) and len(stem) > 3:
                return Sense("column", 0.4, field.ref, literal=True)
    for field in (field for field in catalog.fields.values() if field.role == "date" and len(field.words) == 2):
        if _have_one_root(text, field.words[0].text):
            return Sense("column", 0.4, field.ref, literal=True)
    return _VERB if stem in _verb_stems() and (token.verbal or token.has("unknown")) else None


def _have_one_root(word: str, other: str) -> bool:
    """As "decided" and "decision" have, one being a verb and the other its noun, or "completions" and "completion"."""
    roots = [_ENDING.fullmatch(each) for each in (word, other)]
    return bool(roots[0] and roots[1] and roots[0][1][:-1] == roots[1][1][:-1])


@cache
def _verb_stems() -> frozenset[str]:
    fillers = (phrase for phrase, tags in operators().items() if tags[0][0] == "filler" and " " not in phrase)
    verbs = (verb for verb in (*fillers, *word_list("plain_verbs")) if verb.isascii())
    return frozenset(" ".join(map(vocabulary.stem, verb.split())) for verb in verbs)
