"""Ways in which a written name or value can stand for a real one, from the surest to the least sure."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from sumwise.language.vocabulary import concepts_of, name_words, simplified, stem, value_synonyms

Matcher = Callable[[str, Sequence[str]], list[str]]

_SHORTEST_WITH_A_SLIP = 5
_LETTERS_PER_SLIP = 8


def plain(text: str) -> str:
    """Without case, width, accents, spaces and the marks that stand for spaces."""
    decomposed = simplified(unicodedata.normalize("NFKD", text)).casefold()
    return re.sub(r"[\s_\u0300-\u036f]|(?<=[^\W\d])-", "", decomposed)


def _stems(name: str) -> list[str]:
    return [stem(word) for word in name_words(name)]


def same_text(written: str, real: Sequence[str]) -> list[str]:
    wanted = plain(written)
    return [each for each in real if plain(each) == wanted]


def same_words(written: str, real: Sequence[str]) -> list[str]:
    """Also alike but for a plural or a bracketed unit."""
    wanted = _stems(written)
    return same_text(written, real) or [name for name in real if wanted and _stems(name) == wanted]


def same_concept(written: str, real: Sequence[str]) -> list[str]:
    for concept in concepts_of(written):
        if found := [name for name in real if concept in concepts_of(name)]:
            return found
    return []


def shared_words(written: str, real: Sequence[str]) -> list[str]:
    """Names that end with the written one, as order_date does with date, or the reverse."""
    wanted = _stems(written)

    def alike(words: list[str]) -> bool:
        shared = min(len(words), len(wanted))
        return shared > 0 and words[-shared:] == wanted[-shared:]

    return [name for name in real if alike(_stems(name))]


def slips(written: str, real: Sequence[str]) -> list[str]:
    """A letter or two off. A different digit is another thing, not a slip."""
    from rapidfuzz.distance import OSA

    wanted, digits = plain(written), re.findall(r"\d+", written)
    if len(wanted) < _SHORTEST_WITH_A_SLIP:
        return []
    most = 1 + (len(wanted) > _LETTERS_PER_SLIP)
    near = [each for each in real if OSA.distance(wanted, plain(each), score_cutoff=most) <= most]
    return [each for each in near if re.findall(r"\d+", each) == digits]


def same_meaning(written: str, real: Sequence[str]) -> list[str]:
    synonyms = set(map(plain, value_synonyms(written, codes=True)))
    return [value for value in real if plain(value) in synonyms]


def containing(written: str, real: Sequence[str]) -> list[str]:
    """Values of which the written one is a whole part, or that are all of it but for an ending."""
    if len(written.strip()) < 2 or not any(map(str.isalpha, written)):
        return []
    part = re.compile(rf"(?<![a-z\d]){re.escape(written.strip())}(?![a-z\d])", re.IGNORECASE)
    wanted = _stems(written)
    return [value for value in real if part.search(value)] or [value for value in real if _stems(value) == wanted]
