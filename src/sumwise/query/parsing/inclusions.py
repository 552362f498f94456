"""Asides that say what else counts: a bound itself, or rows of some kind."""

import re
from dataclasses import replace
from datetime import timedelta

from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.moving import plus_months
from sumwise.query.parsing.bounded import UNIT_KINDS
from sumwise.query.parsing.comparisons import split_sign
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.sentence import EDGE, Item, claim


def read_inclusions(draft: Draft) -> None:
    """ "(inclusive)" and （不含30） say whether a bound itself counts."""
    items = draft.words.items
    for opening in (item for item in items[1:] if item.text in ("(", ",")):
        inside = [*draft.words.onward(opening, 1, ())]
        idle = ("number", *UNIT_KINDS, "column", "and", "period", "that", "filler")
        exact = [item for item in inside if item.kind == "compare" and item.argument == "="]
        said = "".join(item.text for item in inside if item.kind not in idle and item not in exact)
        earlier = "".join(item.text for item in items[: opening.place])
        repeats = all(
            item.text in earlier
            for item in inside
            if item.kind in ("number", "period", "column") and item.role != "date"
        )
        bound = next((i for i in reversed(items[: opening.place]) if i.kind in ("compare", "after")), None)
        if not (repeats or exact) or (len(inside) == 1 and opening.text == ","):
            continue
        if not bound and said in word_list("including") | word_list("excluding"):
            if said in word_list("including"):
                _include_bound(items[opening.place - 1])
            for item in inside if said in word_list("including") or re.search("前|后|before|after", earlier) else ():
                item.sense = Sense("filler")
        elif bound and said in word_list("including") | word_list("excluding"):
            claim(*inside)
            op, concept = split_sign(bound.argument)
            op = op[0] + "=" * (said in word_list("including")) if op[0] in "<>" else op
            bound.sense = replace(bound.sense, argument=op + concept)
            for item in inside:
                item.sense = Sense("filler")


def read_widenings(draft: Draft) -> None:
    """A closing "cancelled ones too" leaves no row out, unless another value of that column was chosen."""
    words = draft.words
    closing = next((item for item in reversed(words.items) if item.kind != "mark"), EDGE)
    clause = [*words.onward(closing, -1, ())]
    values = [item for item in clause if item.kind == "value"]
    is_aside = all(item.kind in ("value", "filler", "rows", "table", "and") for item in clause)
    if closing.text not in ("too", "as well", "included") or not (values and is_aside) or not clause[-1].place:
        return
    earlier = [item.sense.ref for item in words.items[: clause[-1].place]]
    if not draft.catalog.schema.glossary.default_filters and all(item.ref not in earlier for item in values):
        for item in (closing, *clause):
            item.sense, item.field = Sense("filler"), None


def read_distinctions(draft: Draft) -> None:
    """ "(a no-show isn't a cancellation)" only says that two values differ."""
    for opening in (item for item in draft.words.items if item.text == "("):
        inside = [*draft.words.onward(opening, 1, ())]
        said = [item for item in inside if item.kind not in ("filler", "is")]
        if [item.kind for item in said] == ["value", "not", "value"] and said[0].ref == said[2].ref:
            for item in inside:
                item.sense, item.field = Sense("filler"), None


def _include_bound(item: Item) -> None:
    """2015年以后（含） starts with that year."""
    if item.kind == "period" and re.search(r"后|前$|before|after", item.text) and not re.search("及|or ", item.text):
        period = item.sense.data
        months = 12 if re.search(r"\d{4}年?\D*$", item.text) and "月" not in item.text else 1
        by_day = bool(re.search(r"[日号]|\d(st|nd|rd|th)|\d-\d", item.text))
        if period.start and not period.end:
            period = replace(
                period, start=period.start - timedelta(1) if by_day else plus_months(period.start, -months)
            )
        elif period.end and not period.start:
            period = replace(period, end=period.end + timedelta(1) if by_day else plus_months(period.end, months))
        item.sense = replace(item.sense, data=period)
