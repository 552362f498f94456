"""Words that are misspelt or cut short."""

import re
from dataclasses import replace

from sumwise.language import vocabulary
from sumwise.query.lexicon import operators
from sumwise.query.linking.lattice import Lattice
from sumwise.query.linking.names import NameIndex
from sumwise.query.linking.tokens import Sense, Token, is_shaky
from sumwise.query.linking.values import ValueIndex


def offer_slips(lattice: Lattice, tokens: list[Token], names: NameIndex, values: ValueIndex) -> None:
    unknown = [token for token in tokens if token.has("unknown", "quote") and len(token.text) > 2]
    for token in tokens:
        if is_shaky(token) and token.text.isascii():
            lattice.offer((token.start, token.end), list(names.contracted(token.text.lower())))
    for start, end in lattice.around([t for t in tokens if t.has("unknown") and not t.text.isascii()], 8):
        lattice.offer((start, end), list(names.mistyped(lattice.text[start:end])))
    if not unknown:
        return
    from rapidfuzz import distance, process

    for token in unknown:
        lattice.offer((token.start, token.end), values.misspelt(token.text.removesuffix("s")))
    for start, end in lattice.around(unknown, 4):
        lattice.offer((start, end), values.misspelt(lattice.text[start:end]))
    named = {w.text for f in names.catalog.fields.values() for w in f.words}
    named |= {w.text for words in names.catalog.table_words.values() for w in words}
    shaping = [p for p, tags in operators().items() if len(p) > 4 and " " not in p and tags[0][0] != "filler"]
    for token in unknown:
        typed = token.text.lower()
        known = sorted(named) + [name + "s" for name in sorted(named)] + shaping
        known += [name[:-1] for name in sorted(named) if name.endswith("s") and len(name) > 5]
        slips = 0 if len(typed) < 4 else 1 if len(typed) < 8 else 2
        near = process.extractOne(typed, known, scorer=distance.OSA.distance, score_cutoff=slips)
        meant = [near[0]] if near and near[0][0] == typed[0] else []
        meant = meant or [name for name in sorted(named) if _undoubled(name) == _undoubled(typed)]
        spelt = values.word_like(typed) if not meant and len(typed) > 6 and not typed.endswith("ed") else ""
        lattice.offer((token.start, token.end), values.partial(spelt))
        meant = meant or [name for name in sorted(named) if _abbreviates(typed, name) or _abbreviates(name, typed)]
        for name in meant:
            senses = names.senses(name, words_only=True)
            senses += [Sense(tag, argument=argument) for tag, argument in operators().get(name, ())]
            lattice.offer((token.start, token.end), [replace(s, cost=2 * s.cost + 0.3, literal=False) for s in senses])


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def _abbreviates(short: str, long: str) -> bool:
    return short.isascii() and 3 <= len(short) < len(long) and long.startswith(short) and not vocabulary.lookup(short)
