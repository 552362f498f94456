"""A change that picks things out: "stores that sold less than last year", 同比增长超过20%的产品."""

from dataclasses import dataclass

from sumwise.query.lexicon import word_list
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.sentence import EDGE, Item, claim

_TURNED = str.maketrans("<>", "><")


@dataclass(frozen=True)
class Trend:
    thing: Item
    op: str
    bound: float  # as a part of the earlier figure


def drop_comparative(draft: Draft) -> Item | None:
    """The "more" of "more than last year" was taken for a ranking. It is returned, and its figure is free again."""
    rank = draft.rank
    if not rank or rank.stated or not rank.item.is_superlative or not draft.words.all("than"):
        return None
    text = rank.item.text
    if (
        not (text in ("more", "less", "worse") or text.endswith("er") or text[0] == "更" or len(text) == 1)
        or text == "最"
    ):
        return None
    if rank.figure:
        rank.figure.used = False
    draft.rank = None
    return rank.item


def read_trend(draft: Draft, markers: list[Item], comparative: Item | None) -> Trend | None:
    words = draft.words
    ways = [item for item in markers if item.argument == "down" or item.text in word_list("rises")]
    way = comparative or next(iter(ways), None)
    if way is None or draft.rank or (thing := _thing_picked(draft, way)) is None:
        return None
    op, bound = ">", 0.0
    number = next((item for item in words.free("number") if item.sense.data.percent), None)
    if number:
        signs = [i for i in (words.before(number), words.after(number)) if i.kind in ("compare", "after")]
        if not signs or signs[0].argument[0] != ">":
            return None
        op, bound = signs[0].argument, number.sense.data.value
        claim(number, *signs, *(item for item in words.between(way, number) if item.kind == "by"))
    elif words.after(way).kind in ("howmuch", "share") or words.after(way, {"filler"}).text == "多少":
        return None
    falls = way.kind == "least" or way.argument == "down"
    return Trend(thing, op.translate(_TURNED), -bound) if falls else Trend(thing, op, bound)


def _thing_picked(draft: Draft, way: Item) -> Item | None:
    words = draft.words
    counted = [f.counted for f in draft.outputs() if f.counted and len(draft.outputs()) > 1]
    things = [i for i in draft.things() if not i.token.verbal and not i.qualifies and i.role not in ("date", "flag")]
    asked = [item for item in things if words.is_asked(item)]
    if words.chinese:
        described = [item for item in things if item.place > way.place and words.before(item, ()).text == "的"]
    else:
        described = [item for item in things if words.after(item, ()).kind in ("that", "who", "where", "has")]
        described = [item for item in described if item.place < way.place and item is not EDGE]
    asks_count = any(item.text in ("几", "多少", "how many") for item in words.all("count"))
    return next(iter(counted * asks_count + asked + described), None)
