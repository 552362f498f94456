"""Every stretch of a question with the senses offered for it, and the cheapest way to cut the whole."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from sumwise.language import vocabulary
from sumwise.language.stems import IRREGULAR
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense, Token

Span = tuple[int, int]
_UNIT = re.compile(r"'(?:s|ve|re|d|ll|m)\b|[a-zà-ÿ]+(?:'t\b)?|\d+|\S")
_UNKNOWN = 2.2  # the cost of a word that nothing explains
_CLAUSE_MARKS = ",;:?!。()"


class Lattice:
    def __init__(self, question: str) -> None:
        self.typed = re.sub(r"\s+", " ", unicodedata.normalize("NFKC", question).replace("’", "'")).strip()
        self.text = "".join(character.lower()[0] for character in vocabulary.simplified(self.typed))
        self.units = [match.span() for match in _UNIT.finditer(self.text)]
        self.senses: dict[Span, list[Sense]] = defaultdict(list)

    def spans(self, longest: int) -> Iterator[tuple[Span, int]]:
        for first, (start, _) in enumerate(self.units):
            for length, (_, end) in enumerate(self.units[first : first + longest], 1):
                if not self._splits_code(start) and not self._splits_code(end):
                    yield (start, end), length

    def _splits_code(self, place: int) -> bool:
        """A100 is neither A nor 100."""
        return bool(re.fullmatch(r"[a-z]\d", self.text[max(place - 1, 0) : place + 1])) and not re.search(
            r"(top|bottom|last|first|over|under)$", self.text[:place]
        )

    def around(self, tokens: list[Token], longest: int) -> list[Span]:
        return [(a, b) for (a, b), _ in self.spans(longest) if any(a < t.end and t.start < b for t in tokens)]

    def offer(self, span: Span, senses: list[Sense]) -> None:
        self.senses[span] += [sense for sense in senses if sense not in self.senses[span]]

    def cheapest(self) -> list[Token]:
        place_of = {start: place for place, (start, _) in enumerate(self.units)}
        after = {end: place + 1 for place, (_, end) in enumerate(self.units)}
        offers: dict[int, list[tuple[Span, list[Sense]]]] = defaultdict(list)
        for span, senses in self.senses.items():
            if senses and span[0] in place_of and span[1] in after:
                offers[place_of[span[0]]].append((span, senses))
        best: dict[int, tuple[float, list[tuple[Span, list[Sense]]]]] = {len(self.units): (0, [])}
        for place in reversed(range(len(self.units))):
            unit = self.text[slice(*self.units[place])]
            bare = Sense("mark", argument=unit if unit in _CLAUSE_MARKS else "")
            bare = Sense("unknown", _UNKNOWN - 1.1 * (not unit.isascii())) if unit[0].isalnum() else bare
            options = []
            for span, senses in [*offers[place], (self.units[place], [bare])]:
                cost, rest = best[after[span[1]]]
                least = min(senses, key=lambda sense: sense.cost)
                # A guess at a whole phrase is worth less than two sure words.
                guess = 0.3 * (least.kind in ("column", "table") and least.cost >= 0.72 and span[1] - span[0] > 2)
                options.append((cost + 1 + least.cost + guess, [(span, senses), *rest]))
            best[place] = min(options, key=lambda option: (round(option[0], 6), -option[1][0][0][1]))
        return self._tokens(best[0][1])

    def _tokens(self, cut: list[tuple[Span, list[Sense]]]) -> list[Token]:
        tokens: list[Token] = []
        for (start, end), senses in cut:
            if senses[0].kind == "unknown" and tokens and tokens[-1].has("unknown") and tokens[-1].end == start:
                start = tokens.pop().start
            text, before = self.text[start:end], self.text[:start].split()[-1:]
            verbal = bool(re.fullmatch(r"[a-z]{2,}(?<!e)ed(?: on| at| up)?|[a-z]{3,}ing", text)) or self.text[
                end : end + 1
            ] in (
                "了",
                "过",
            )
            verbal = verbal or (len(text) > 1 and text[-1] in "了过") or (len(text) == 3 and text[1] == "过")
            verbal = verbal or bool(before and before[0] in word_list("subjects") - {"to", "not", "did", "does", "do"})
            verbal = verbal or (
                before in (["has"], ["have"]) and text in IRREGULAR and not text.endswith(("s", "en", "le"))
            )
            ordered = tuple(sorted(senses, key=lambda sense: sense.cost))
            tokens.append(Token(start, end, self.typed[start:end], ordered, verbal))
        return tokens
