"""Things whose first or last event falls in a period: "customers whose first order was in 2025"."""

from dataclasses import replace

from sumwise.language.periods import Period, label
from sumwise.query.intent import During, Has
from sumwise.query.parsing.draft import Draft, Filter
from sumwise.query.parsing.relations import key_towards
from sumwise.query.parsing.sentence import Item, claim
from sumwise.query.parsing.times import periods_of


def read_firsts(draft: Draft) -> None:
    words, rank = draft.words, draft.rank
    if not rank or rank.item.argument != "@date" or rank.stated or not periods_of(draft):
        return
    found = min(periods_of(draft), key=lambda f: abs(f.item.place - rank.item.place - 1))
    period, subject = found.condition, _whose(draft, rank.item)
    if not isinstance(period, During) or subject is None:
        return
    events, span = period.ref.table, found.item.sense.data
    if subject.kind == "table" and not draft.catalog.joins.is_below(events, subject.table):
        return
    key = key_towards(draft, subject, events)
    edge = span.end if rank.descending else span.start
    draft.rank = None
    draft.filters.remove(found)
    draft.filters.append(Filter(found.item, Has(key, events, (period,))))
    if edge:
        beyond = Period((0, 0), edge, None, "range") if rank.descending else Period((0, 0), None, edge, "range")
        ends = (edge.isoformat(), None) if rank.descending else (None, edge.isoformat())
        outside = replace(period, start=ends[0], end=ends[1], label=label(beyond, draft.language), phrase="")
        draft.filters.append(Filter(found.item, Has(key, events, (outside,), negated=True)))
    named = [i for i in draft.things() if i.table == events and i is not subject and i.role in ("", "date")]
    claim(*named, *words.free("rows"), *(i for i in words.free("number") if i.text == "一"))
    claim(*[subject] * any(figure.operand for figure in draft.outputs()))


def _whose(draft: Draft, first: Item) -> Item | None:
    words = draft.words
    counted = [figure.counted for figure in draft.figures if figure.counted]
    things = [i for i in (*draft.things(), *counted) if i.role not in ("date", "flag") and not i.token.verbal]
    if words.chinese:
        once = "次" in first.text or words.after(first, {"filler", "number"}).text in ("次", "笔", "单")
        described = [i for i in things if once and i.place > first.place and words.before(i, ()).text == "的"]
        return next(iter(described), None)
    earlier = [item for item in things if item.place < first.place]
    owned = words.before(first, ()).text in ("whose", "their", "its")
    return max(earlier, key=lambda item: item.place) if earlier and owned else None
