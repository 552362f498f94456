"""The wrong character of the right sound, which a pinyin keyboard puts into a name: 尺马 for 尺码."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from sumwise.language import vocabulary
from sumwise.language.scanner import is_han
from sumwise.language.sounds import syllable
from sumwise.query.linking.lattice import Lattice
from sumwise.query.linking.tokens import Token

_MOST_TRIED = 4
_NOTED = 0.36  # a link that costs this much is told to the user
_LOOSE = 0.6


def respellings(text: str, tokens: list[Token], names: Iterable[str]) -> list[str]:
    """The text with one odd character changed, wherever that makes it and its neighbour part of one of the names."""
    places = [place for place in _odd_places(tokens) if is_han(text[place])]
    known = {a + b for name in names if not name.isascii() for a, b in pairwise(name)} if places else set()
    spelt = {at for t in tokens if len(t.text) > 1 and t.senses[0].cost == 0 for at in range(t.start, t.end)}
    found = []
    for place in places:
        sound = syllable(text[place])
        for start in (place - 1, place) if sound else ():
            pair, at = text[max(start, 0) : start + 2], place - start
            if len(pair) == 2 and start + 1 - at not in spelt and pair not in known and not vocabulary.lookup(pair):
                meant = (each[at] for each in known if each[1 - at] == pair[1 - at] and syllable(each[at]) == sound)
                found += [text[:place] + character + text[place + 1 :] for character in sorted(meant)]
    return list(dict.fromkeys(found))[:_MOST_TRIED]


def as_typed(lattice: Lattice, typed: str) -> None:
    """Puts the user's spelling back, so that the answer says what it was taken for."""
    slips = [place for place, (one, other) in enumerate(zip(typed, lattice.typed, strict=True)) if one != other]
    lattice.typed = typed
    for (start, end), senses in lattice.senses.items():
        if any(start <= place < end for place in slips):
            senses[:] = [replace(sense, cost=max(sense.cost, _NOTED)) if sense.ref else sense for sense in senses]


def _odd_places(tokens: list[Token]) -> Iterator[int]:
    for place, token in enumerate(tokens):
        before = tokens[place - 1] if place else None
        is_by_unknown = any(other.has("unknown") for other in tokens[max(place - 1, 0) : place + 2])
        is_idle = all(
            s.cost >= _LOOSE or s.kind in ("filler", "units", "classifier", "rows", "and") for s in token.senses
        )
        is_idle = is_idle or (is_by_unknown and not token.has("number", "of", "is", "not"))
        is_a_counter = before is not None and before.has("number", "count", "which")
        if token.has("unknown") or (len(token.text) == 1 and is_idle and not is_a_counter):
            yield from range(token.start, token.end)
