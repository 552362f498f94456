"""Words that deny something the data has: "uninsured" where it has Insured, "late" where it has On Time."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sumwise.query.lexicon import opposites
from sumwise.query.linking.names import NameIndex
from sumwise.query.linking.tokens import Sense, Token
from sumwise.query.linking.values import ValueIndex

_PREFIXED = re.compile(r"(?:un|non|in|im|dis)-?([a-z]{3,})|[未非不无](\w{2,})")
_FEW_VALUES = 6


def with_denials(tokens: list[Token], names: NameIndex, values: ValueIndex) -> Iterator[Token]:
    """Such a word becomes two tokens: "not", and what it denies."""
    for place, token in enumerate(tokens):
        if token.has("table") and [after.text.lower() for after in tokens[place + 1 : place + 2]] == ["free"]:
            yield Token(token.start, token.start, "", (Sense("not", argument="never"),))
        elif token.text.lower() == "free" and place and tokens[place - 1].has("table"):
            continue
        known = any(sense.cost < 0.45 and sense.kind != "filler" for sense in token.senses)
        senses = () if known else _denied(token.text.lower().replace("no-", "no "), names, values)
        if senses:
            counts = bool(senses[0].ref and names.catalog[senses[0].ref].role != "flag" and senses[0].kind == "column")
            yield Token(token.start, token.start, "", (Sense("not", argument="never" * counts),))
        yield replace(token, senses=senses) if senses else token


def _denied(word: str, names: NameIndex, values: ValueIndex) -> tuple[Sense, ...]:
    catalog, prefixed = names.catalog, _PREFIXED.fullmatch(word)
    found = []
    for other in [*opposites().get(word, ()), *([prefixed[1] or prefixed[2]] if prefixed else [])]:
        found += [s for s in names.senses(other, True) if s.ref and s.cost < 0.65 and catalog[s.ref].role == "flag"]
        if not prefixed:
            # "On time" is no Days Late.
            counted = [
                s for s in names.senses(other, True) if s.ref and (s.literal or s.cost < 0.3) and catalog[s.ref].numeric
            ]
            found += [s for s in counted if s.ref and catalog[s.ref].column.minimum == 0]
        elif other in prefixed.groups():
            # With a third status, "not passed" is more than "failed"; "unpaid" is all but "paid".
            found += [s for s in values.senses(other) if s.ref and catalog[s.ref].column.distinct <= _FEW_VALUES]
            dated = [s for s in names.senses(other, True) if s.ref and catalog[s.ref].role == "date" and s.literal]
            found += [s for s in dated if s.ref and catalog[s.ref].column.nulls]
    return tuple(sorted((replace(s, cost=min(s.cost, 0.4)) for s in found), key=lambda sense: sense.cost))
