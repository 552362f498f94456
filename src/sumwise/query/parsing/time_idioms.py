"""Turns of phrase about time, in which a word has another job than its usual one."""

import re
from dataclasses import replace
from datetime import date

from sumwise.query.linking.tokens import Sense
from sumwise.query.moving import plus_months
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.idle_words import IDLE
from sumwise.query.parsing.sentence import Item


def after_a_date(draft: Draft, item: Item) -> Sense | None:
    """ "Completed after the due date" holds one date against another."""
    words = draft.words
    first, second = words.before(item, {"is", "filler"}), words.after(item, {"filler"})
    if (
        item.text not in ("after", "before", "past")
        or not first.role == second.role == "date"
        or first.ref == second.ref
    ):
        return None
    return Sense("compare", argument="<@date" if item.text == "before" else ">@date")


def period_before(draft: Draft, item: Item) -> Sense | None:
    """In 2025年比上一年 the second period counts from the first, not from today."""
    words = draft.words
    others = [other for other in words.all("period") if other.place < item.place]
    if (
        item.kind == "period"
        and item.sense.data.relative
        and words.before(item, {"filler"}).kind in ("than", "versus", "in")
    ):
        # So it does where there is a row for each such period.
        each = [i for i in words.all("grain", "every") if i.argument == item.sense.data.grain]
        compares = words.all("than", "versus", "change") and re.search("上|前|previous|prior", item.text)
        if (
            each
            and compares
            and words.before(item, {"filler"}).text not in ("in", "for", "在")
            and (words.all("change") or words.before(item, {"filler"}).text != "on")
        ):
            return Sense("lag", argument=item.sense.data.grain)
    if (
        item.kind == "period"
        and item.text.endswith("同期")
        and words.all("grain", "every")
        and words.all("than", "versus")
    ):
        return Sense("lag", argument="year")
    if item.kind == "period" and others and item.text.startswith(("上一", "前一", "上年", "the previous", "the prior")):
        return Sense("lag", argument=item.sense.data.grain)
    return None


def all_through(draft: Draft, item: Item) -> Sense | None:
    """ "Month by month through 2025" stays within that year."""
    year = re.fullmatch(r"(?:through|thru) (\d{4})", item.text)
    if item.kind != "period" or not year or not draft.words.all("running", "every", "grain"):
        return None
    return replace(item.sense, data=replace(item.sense.data, start=date(int(year[1]), 1, 1), grain="year"))


def which_month(draft: Draft, item: Item) -> Sense | None:
    """几月份 asks which month, where 几个月 asks how many."""
    return Sense("which") if item.text == "几" and draft.words.after(item, ()).text in ("月", "月份", "季度") else None


def usual_day(draft: Draft, item: Item) -> Sense | None:
    """平均一个月 is 平均每月."""
    words = draft.words
    unit = words.after(item, ())
    each = item.text == "一" and words.before(item, ()).argument == "avg" and unit.kind in ("grain", "unit")
    grain = next((sense for sense in unit.token.senses if sense.kind == "grain"), None)
    # Where a column is already by the month, the words only name it.
    if (
        each
        and grain
        and not any(f.numeric and f.ref.column[0] == unit.text[-1] for f in draft.catalog.fields.values())
    ):
        unit.sense = grain
        return Sense("by", argument="each")
    figure = words.after(unit, ())
    if item.text == "一" and grain and figure.is_number_column and figure.ref.column[0] == unit.text[-1]:
        unit.sense = IDLE
        return IDLE
    return None


def more_than_before(draft: Draft, item: Item) -> Sense | None:
    """In 三月比二月多了百分之几 nothing is ranked."""
    words = draft.words
    asks = words.after(item).kind in ("share", "count", "howmuch") and not words.all("which", "who")
    compared = words.before(item).kind == "period" and words.before(words.before(item)).kind == "than"
    return Sense("change") if item.is_superlative and len(item.text) == 1 and asks and compared else None


def a_month(draft: Draft, item: Item) -> Sense | None:
    """ "Visits a month" is visits per month."""
    words = draft.words
    span, before = words.after(item, ()), words.before(item, ())
    grain = next((sense for sense in span.token.senses if sense.kind == "grain"), None)
    if item.text != "a" or not grain or not (before.kind == "table" or before.is_number_column) or words.all("number"):
        return None
    span.sense, span.field = grain, None
    return Sense("by", argument="per")


def same_months(draft: Draft, item: Item) -> Sense | None:
    """ "The same three months last year" is a year before the period named."""
    words = draft.words
    before = [*words.onward(item, -1, ())][:3]
    same = next((place for place, other in enumerate(before) if other.text.endswith("same")), None)
    if not same or item.kind != "period" or item.sense.data.grain != "year" or len(words.all("period")) < 2:
        return None
    years = {
        other.sense.data.start.year for other in words.all("period") if other is not item and other.sense.data.start
    }
    if not item.sense.data.start or item.sense.data.start.year + 1 not in years:
        return None
    for other in before[: same + 1]:
        other.sense, other.field = IDLE, None
    return Sense("lag", argument="year")


def month_in_a_list(draft: Draft, item: Item) -> Sense | None:
    """The 11 of 10、11、12月."""
    words = draft.words
    first = words.before(item, {"and"})
    last = words.after(item, {"and", "number"})
    if item.kind != "number" or first.kind != "period" or last.kind != "period" or words.before(item, ()).kind != "and":
        return None
    earlier = first.sense.data
    if earlier.grain != "month" or not earlier.start or not earlier.start.month < item.sense.data.value <= 12:
        return None
    start = earlier.start.replace(month=int(item.sense.data.value))
    return Sense("period", data=replace(earlier, start=start, end=plus_months(start, 1)))


def per_hour(draft: Draft, item: Item) -> Sense | None:
    """ "Fees per hour" divides by the column of time spent, where no date has a time of day."""
    catalog = draft.catalog
    if item.kind != "grain" or item.argument != "hour" or draft.words.before(item, ()).text not in ("per", "每"):
        return None
    if any("TIME" in field.column.sql_type.upper() for field in catalog.dates(draft.finest_table())):
        return None
    spent = [
        f
        for f in catalog.by_table[draft.finest_table()]
        if f.unit and f.unit.concept == "duration" and f.unit.size <= 3600
    ]
    options = [(0.25 * place + 0.5 * field.is_planned, field) for place, field in enumerate(spent)]
    item.field = draft.choices.pick("hours", options) if options else None
    return Sense("column", 0.3, item.field.ref) if item.field else None


def to_date_each_month(draft: Draft, item: Item) -> Sense | None:
    """ "Year to date, for each month of 2025" is a running total."""
    words = draft.words
    so_far = item.text.replace("-", " ") in ("year to date", "ytd") and len(words.all("period")) > 1
    return (
        Sense("running")
        if so_far and words.all("grain", "every") and not words.all("than", "versus", "change")
        else None
    )
