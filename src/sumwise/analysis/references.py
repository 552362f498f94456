"""Finds the words with which a question points at an earlier one's result: "its", "those products", 该地区."""

from dataclasses import dataclass

from sumwise.analysis.context import Context
from sumwise.analysis.subjects import read_subject
from sumwise.analysis.words import asking, has, pattern, pointing, without
from sumwise.messages import language_of, text
from sumwise.query.intent import Bucket, Dimension
from sumwise.query.parsing.sentence import Item


@dataclass(frozen=True)
class Noun:
    item: Item
    typed: str = ""

    @property
    def text(self) -> str:
        return self.typed or self.item.token.text

    def names(self, dimension: Dimension) -> bool:
        item = self.item
        if isinstance(dimension, Bucket):
            return item.kind == "grain" and item.argument == dimension.grain
        return item.sense.ref == dimension or (item.kind == "table" and item.table == dimension.table)


@dataclass(frozen=True)
class Reference:
    before: str
    pointer: str
    after: str
    noun: Noun | None = None  # "products" in "those products"

    @property
    def number(self) -> int | None:
        return int(self.pointer[1:]) if self.pointer.startswith("#") else None

    def replaced_by(self, name: str = "") -> str:
        return without(f"{self.before} {name} {self.after}")

    def names(self, dimension: Dimension) -> bool:
        return self.noun is not None and self.noun.names(dimension)


def find_reference(question: str, context: Context) -> Reference | None:
    if has(pointing.OPENS_WITH_A_SHARE, question):
        return Reference("", "", question)
    for match in pattern(pointing.POINTS_BACK).finditer(question):
        before, after = question[: match.start()], question[match.end() :]
        if has(pointing.PRESENT_PERIOD, question[match.start() :]):
            continue
        if match["each"] and (
            _is_each_of_a_noun(match[0], after, context) or _is_each_of_its_own(before, after, context)
        ):
            continue
        if match["determiner"] and (noun := leading_noun(after, context)):
            rest = after.lstrip()[len(noun.text) :]
            return Reference(before, match[0], pattern(pointing.POSSESSIVE_MARK).sub("", rest), noun)
        if match["determiner"] and not has(pointing.STANDS_ALONE, question[match.start() :]):
            continue
        # In "which customers raised their spending", the owner is in the question itself.
        is_dated = has(pointing.OPENS_WITH_A_YEAR, after) and not has(asking.ASKS_WHICH, before)
        if match["possessive"] and _names_things(before, context) and not is_dated:
            continue
        return Reference(before, match[0], pattern(pointing.POSSESSIVE_MARK).sub("", after))
    return None


def _is_each_of_a_noun(pointer: str, after: str, context: Context) -> bool:
    """A short noun may be known only together with its 各, and "each rating" makes a noun of a figure."""
    items = read_subject(pointer + after, context).items if not pointer.isascii() else []
    is_glued = len(items) > 1 and (items[0].text != pointer or items[1].is_thing or items[1].kind in ("grain", "rows"))
    is_of_a_number = any(item.is_number_column for item in read_subject(after, context).items[:1]) and pointer.isascii()
    return is_glued or is_of_a_number or leading_noun(after, context) is not None


def _is_each_of_its_own(before: str, after: str, context: Context) -> bool:
    """As in "how much did the shops take each", but not in "which shop led in each"."""
    return _names_things(before, context) and not (has(pointing.IN_EACH, before) and not after.strip())


def _names_things(said: str, context: Context) -> bool:
    if not without(said, asking.FILLER):  # by itself, "show" may pass for a thing
        return False
    subject = read_subject(said, context)
    if len(values := [item.ref for item in subject.items if item.kind == "value"]) > len(set(values)):
        return True  # 自提和送货各有多少
    return bool(subject.groups) if subject.has("count") else any(item.is_thing for item in subject.items)


def leading_noun(rest: str, context: Context) -> Noun | None:
    """The 月 of 该月耗电 is read alone, since with what follows it could be taken for "monthly"."""
    if grain := pattern(pointing.GRAIN).match(rest):
        each = read_subject(text("analysis.each", language_of(grain[0]), thing=grain[0].strip()), context)
        if item := next((item for item in each.items if item.kind == "grain"), None):
            return Noun(item, grain[0].strip())
    first = next(iter(read_subject(rest, context).items), None)
    return Noun(first) if first and (first.is_thing or first.kind in ("grain", "rows")) else None
