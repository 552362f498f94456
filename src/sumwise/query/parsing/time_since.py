"""Bounds on the time from a date until today: "open for over 60 days"."""

from datetime import timedelta

from sumwise.query.intent import Ref
from sumwise.query.lexicon import units
from sumwise.query.moving import plus_months
from sumwise.query.parsing.comparisons import split_sign
from sumwise.query.parsing.draft import Draft, Filter
from sumwise.query.parsing.lateness import deadline_and_deed
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim
from sumwise.query.parsing.stages import is_unfinished
from sumwise.query.parsing.states import before_day

_LONGEST_WAIT = 200 * 366  # days


def read_time_since(draft: Draft) -> None:
    """入职满5年 counts from a date to today."""
    words = draft.words
    for number in words.free("number"):
        sign, unit = words.before(number, {"filler", "in"}), words.after(number, {"classifier"})
        closing = words.after(unit, ())
        bound = sign if sign.kind == "compare" else closing if closing.kind == "after" else EDGE
        op, size = split_sign(bound.argument)[0], units().get(unit.text.removesuffix(" overdue").removesuffix(" late"))
        if op[:1] not in ("<", ">") or op == "<>" or not size or size.concept != "duration":
            continue
        days, value = size.size / units()["days"].size, number.sense.data.value
        if days < 1 or not float(value).is_integer() or value * days > _LONGEST_WAIT:
            continue
        anchor = words.before(sign if bound is sign else number, SOFT)
        is_overdue = unit.kind == "absent" and (dates := deadline_and_deed(draft)) and is_unfinished(draft)
        start = dates[0].ref if is_overdue and dates else _start(draft, anchor, bound, in_years=days > 300)
        if start is None:
            continue
        months = round(days / 30.4) * int(value)
        day = plus_months(draft.today, -months) if days > 27 else draft.today - timedelta(days * value)
        claim(number, unit, bound, *[anchor] * (anchor.role == "date"), *[closing] * (closing.text == "old"))
        first_after = day + timedelta(op in (">=", "<"))
        draft.filters.append(Filter(number, before_day(draft, start, first_after, negated=op[0] == "<")))


def _start(draft: Draft, anchor: Item, bound: Item, in_years: bool) -> Ref | None:
    """The date from which the time runs, unless a figure of the data, or a second date, says how long it was."""
    words, catalog = draft.words, draft.catalog
    named = {item.ref for item in words.free("column") if item.role == "date"}
    if len(named) > 1 or anchor.is_number_column or words.all("period", "aggregate"):
        return None
    table = anchor.table if anchor.field else draft.finest_table()
    lengths = [f for f in catalog.by_table.get(table, ()) if f.numeric and f.means("duration") is not None]
    dates = [field for field in catalog.dates(table) if field.role == "date"]
    if anchor.role == "date" and (in_years or is_unfinished(draft) or (len(dates) == 1 and not lengths)):
        return anchor.ref
    is_aged = bound.argument.endswith("age") or any(item.text in ("old", "been", "了") for item in words.items)
    return dates[0].ref if dates and is_aged and is_unfinished(draft) and not lengths else None
