"""A closing list of what to show, as in "the biggest deal in each country: country, company, value"."""

from sumwise.query.intent import Ref
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.idle_words import IDLE
from sumwise.query.parsing.sentence import SOFT, Item

_OPENERS = (":", "-", "?", ",")
_IN_LISTS = SOFT | {"column", "table", "and", "list", "to", "matches"}


def read_shown_columns(draft: Draft) -> None:
    """A column that is ranked or grouped by is shown anyway, and naming it again must not make it a second one."""
    words = draft.words
    if not words.all("most", "least") or draft.earlier_table:
        return
    start = len(words.items)
    while start and words.items[start - 1].kind in _IN_LISTS:
        start -= 1
    opener = next((item for item in words.items[start:-1] if item.text in _OPENERS), None)
    asked, listed = (words.items[: opener.place], words.items[opener.place + 1 :]) if opener else ([], [])
    shown = {i.ref for i in asked if i.is_number_column or (i.kind == "column" and words.before(i).kind == "by")}
    repeats = [item for item in listed if _names_one_of(item, shown)]
    others = [item for item in listed if item.is_thing and item not in repeats]
    if not any(item.is_number_column for item in repeats):
        return
    for item in repeats:
        item.sense, item.field = IDLE, None
    for item in others:
        item.asks = item.asks or (
            item.kind == "table" or not any(each.is_thing and words.before(each).kind != "by" for each in asked)
        )


def _names_one_of(item: Item, shown: set[Ref]) -> bool:
    is_exact = item.kind == "column" and item.sense.cost == 0
    senses = [item.sense] if is_exact or item.is_thing else item.token.senses
    return item.kind == "column" and any(sense.kind == "column" and sense.ref in shown for sense in senses)
