"""Finds the words with which a question points at an earlier one's result: "its", "those products", 该地区."""

from dataclasses import dataclass

from sumwise.analysis import words
from sumwise.analysis.context import Context
from sumwise.analysis.subjects import read_subject
from sumwise.analysis.words import has, pattern
from sumwise.query.intent import Bucket, Dimension, Ref
from sumwise.query.parsing.sentence import Item


@dataclass(frozen=True)
class Reference:
    before: str
    pointer: str
    after: str
    noun: Item | None = None  # "products" in "those products"

    @property
    def number(self) -> int | None:
        return int(self.pointer[1:]) if self.pointer.startswith("#") else None

    def replaced_by(self, name: str = "") -> str:
        return words.without(f"{self.before} {name} {self.after}")

    def names(self, dimension: Dimension) -> bool:
        if self.noun is None:
            return False
        if isinstance(dimension, Bucket):
            return self.noun.kind == "grain" and self.noun.argument == dimension.grain
        return self.noun.sense.ref == dimension or (self.noun.kind == "table" and self._is_of(dimension))

    def _is_of(self, ref: Ref) -> bool:
        return self.noun is not None and self.noun.table == ref.table


def find_reference(question: str, context: Context) -> Reference | None:
    for match in pattern(words.POINTS_BACK).finditer(question):
        before, after = question[: match.start()], question[match.end() :]
        if has(words.PRESENT_PERIOD, question[match.start() :]):
            continue
        if match["determiner"] and (noun := _leading_noun(after, context)):
            rest = after.lstrip()[len(noun.token.text) :]
            return Reference(before, match[0], pattern(words.POSSESSIVE_MARK).sub("", rest), noun)
        if match["determiner"] and not has(words.STANDS_ALONE, question[match.start() :]):
            continue
        # In "which customers raised their spending", the owner is in the question itself.
        if match["possessive"] and any(item.is_thing for item in read_subject(before, context).items):
            continue
        return Reference(before, match[0], pattern(words.POSSESSIVE_MARK).sub("", after))
    return None


def _leading_noun(rest: str, context: Context) -> Item | None:
    first = next(iter(read_subject(rest, context).items), None)
    return first if first and (first.is_thing or first.kind in ("grain", "rows")) else None
