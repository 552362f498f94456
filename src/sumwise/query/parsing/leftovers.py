"""Words that ask for nothing, and words that ask for something that no step understood."""

from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.sentence import HARMLESS, SOFT, Item, claim

_FIGURE_ROLES = ("money", "quantity", "level")


def read_asides(draft: Draft) -> None:
    """Claims "join A and B", which code does unasked, and marks the tables that only say whose column follows."""
    words = draft.words
    for item in words.free("merge"):
        clause = [*words.onward(item, -1), *words.onward(item, 1)]
        tables = [i for i in clause if i.kind == "table"]
        if len(tables) > 1 and all(i.kind in ("table", "and", "by", "column") for i in clause):
            claim(*clause)
    for item in words.all("table"):
        following = words.after(item, {"of"} if words.chinese or words.after(item, ()).text == "'s" else ())
        if following.kind == "column" and following.table == item.table and not following.token.verbal:
            item.qualifies = following
    for item in words.free("filler"):
        beside = (words.before(item, ()), words.after(item, ()))
        # "Bar" beside "chart" may be a value elsewhere, but not here.
        if item.argument == "chart":
            claim(*(i for i in beside if i.kind in ("unknown", "absent")))


def left_over(draft: Draft) -> list[Item]:
    left = []
    for item in draft.words.items:
        idle = item.kind in HARMLESS or (item.kind == "by" and not draft.words.after(item).is_thing)
        if not item.used and not idle and item.kind not in ("who", "where", "whole_rows", "breakdown"):
            left.append(item)
    return left


def missing_things(draft: Draft, left: list[Item]) -> list[str]:
    """The words for things that the data does not have, where the question cannot do without them."""
    words, missing = draft.words, list(draft.missing)
    named_figure = any(not figure.implied and not figure.counted for figure in draft.figures)
    for item in left:
        if item.kind != "absent" or item.token.verbal:
            continue
        before, after = words.before(item, SOFT - {"is", "of", "in"}), words.after(item, ())
        asked = before.kind == "which" and not after.is_thing
        measured = item.argument in _FIGURE_ROLES and not named_figure and not after.is_number_column
        if (
            measured
            or (asked and item.argument != "other")
            or (item.argument == "value" and item.token.text[0].isupper())
        ):
            missing.append(item.token.text)
    return list(dict.fromkeys(missing))
