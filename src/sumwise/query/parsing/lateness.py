"""Conditions that hold a date against a deadline or against today: late, on time, "open for over 60 days"."""

from datetime import date, timedelta

from sumwise.query.fields import Field
from sumwise.query.intent import Aggregate, Combined, Compare, Condition, During, Formula, Missing, Ref
from sumwise.query.lexicon import units, word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.moving import plus_months
from sumwise.query.parsing.comparisons import split_sign
from sumwise.query.parsing.conditions import denial_of
from sumwise.query.parsing.draft import Draft, Figure, Filter
from sumwise.query.parsing.idle_words import IDLE
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim
from sumwise.query.parsing.stages import is_unfinished
from sumwise.query.parsing.states import is_a_deadline

_LONGEST_WAIT = 200 * 366  # days


def read_lateness(draft: Draft) -> None:
    """It holds only for a word that no status, flag or figure of the data has taken."""
    for item in draft.words.free("absent", "unknown"):
        word = item.text.replace("-", " ").removesuffix("率").removesuffix(" rate")
        kind = next((kind for kind in ("late", "timely", "run_over") if word in word_list(kind)), "")
        if not kind or not (dates := _deadline_and_deed(draft)):
            continue
        due, done = dates
        denial = denial_of(draft, item)
        claim(
            item, *(i for i in draft.words.free("column") if i.ref == due.ref or (i.ref == done.ref and i.names_event))
        )
        item.sense, item.field = Sense("value", 0, due.ref, data=()), due
        if kind == "run_over" and _is_still_due(draft, item):
            draft.filters.append(Filter(item, _before(draft, due.ref, draft.today, bool(denial))))
            if not is_unfinished(draft):
                draft.filters.append(Filter(item, Missing(done.ref)))
            continue
        test = Compare(done.ref, ">" if (kind != "timely") != bool(denial) else "<=", due.ref)
        rates = [i for i in draft.words.free("share") if i.argument == "rate" or not draft.words.chinese]
        if word != item.text.replace("-", " ") or rates:
            _add_rate(draft, item, test, done, rates)
        else:
            draft.filters.append(Filter(item, test))


def read_same_day(draft: Draft) -> None:
    """当天修好 holds a row's last date against its first."""
    words = draft.words
    for item in words.items:
        day = words.after(item, ())
        is_said = (item.text, day.text) in (("当", "天"), ("the same", "day"), ("same", "day")) and item.kind != "value"
        dates = [field.ref for field in draft.catalog.dates(draft.finest_table()) if field.role == "date"]
        if is_said and len(dates) == 2 and not is_a_deadline(dates[1].column) and not item.used:
            day.sense, day.field = IDLE, None
            claim(item, *(i for i in words.free("column") if i.ref in dates and i.token.verbal))
            draft.filters.append(Filter(item, Compare(Formula("days", dates[0], dates[1]), "=", 0)))


def _deadline_and_deed(draft: Draft) -> tuple[Field, Field] | None:
    catalog = draft.catalog
    for table in sorted(catalog.tables, key=lambda table: catalog.joins.distance(draft.finest_table(), table)):
        dates = [field for field in catalog.dates(table) if field.role == "date"]
        dues = [field for field in dates if is_a_deadline(field.ref.column)]
        deeds = [field for field in dates[1:] if field not in dues]
        if len(dues) == 1 and deeds:
            return dues[0], draft.choices.pick("deed", [(0.25 * place, f) for place, f in enumerate(deeds[::-1])])
    return None


def _is_still_due(draft: Draft, item: Item) -> bool:
    """逾期 may be said of what is still owed, or of what came in late."""
    if item.text.isascii() or is_unfinished(draft):
        return True
    is_past = any(other.text in ("过", "了", "才") or other.argument == "rate" for other in draft.words.items)
    return draft.choices.pick("still due", [(0, not is_past), (0.25, is_past)])


def _add_rate(draft: Draft, item: Item, test: Condition, done: Field, markers: list[Item]) -> None:
    """What has not happened yet is neither late nor on time."""
    table = done.ref.table
    claim(*markers, *(i for i in draft.things() if i.table == table and i.kind == "table"))
    whole = Aggregate("count", table, where=(Missing(done.ref, negated=True),))
    draft.add(Figure(item, item, built=Combined("share", Aggregate("count", table, where=(test,)), whole)))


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
        is_overdue = unit.kind == "absent" and (dates := _deadline_and_deed(draft)) and is_unfinished(draft)
        start = dates[0].ref if is_overdue and dates else _start(draft, anchor, bound, in_years=days > 300)
        if start is None:
            continue
        months = round(days / 30.4) * int(value)
        day = plus_months(draft.today, -months) if days > 27 else draft.today - timedelta(days * value)
        claim(number, unit, bound, *[anchor] * (anchor.role == "date"), *[closing] * (closing.text == "old"))
        first_after = day + timedelta(op in (">=", "<"))
        draft.filters.append(Filter(number, _before(draft, start, first_after, negated=op[0] == "<")))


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


def _before(draft: Draft, ref: Ref, day: date, negated: bool) -> During:
    text, chinese = day.isoformat(), draft.words.chinese
    if negated:
        return During(ref, text, None, f"{text}起" if chinese else f"from {text}")
    return During(ref, None, text, f"{text}之前" if chinese else f"before {text}")
