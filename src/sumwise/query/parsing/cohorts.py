"""The share of things that did something: "of the members who came in 2024, how many per cent came back"."""

from sumwise.query.intent import Combined, During, Has, Reaches, home_of
from sumwise.query.parsing.draft import Draft, Figure, Filter
from sumwise.query.parsing.ratios import restricted
from sumwise.query.parsing.relations import is_theirs, key_towards
from sumwise.query.parsing.sentence import Item, claim


def read_cohort_share(draft: Draft, marker: Item, figure: Figure) -> bool:
    """What is said of the deeds makes one condition for the part, and another for the whole."""
    thing, joins = figure.counted, draft.catalog.joins
    if (
        thing is None
        or thing.kind != "table"
        or _has_finer_groups(draft, thing)
        or any(isinstance(f.condition, Has | Reaches) for f in draft.filters)
    ):
        return False
    key = draft.key_of(thing)
    deeds = [f for f in draft.filters if not is_theirs(draft, f.condition, key) and not f.denial]
    named = [item for item in draft.things() if item.kind == "table" and joins.is_below(item.table, thing.table)]
    divide = _divide(draft, marker, thing)
    part = [f for f in deeds if f.item.place > divide and not _is_a_group(draft, f)]
    acts = [item for item in named if item.place > divide]
    tables = [*(home_of(f.condition) for f in part), *(item.table for item in acts)]
    events = next((t for t in tables if joins.reaches_up(t, thing.table)), draft.event_table(thing.table))
    if not tables or not all(joins.reaches_up(events, t) or joins.reaches_up(t, events) for t in tables):
        return False
    own = [f for f in draft.filters if f not in deeds and f.item.place > max(divide, thing.place)]
    if own and all(isinstance(f.condition, During) for f in part) and not acts:
        return False
    whole = draft.count_of(thing)
    link = key_towards(draft, thing, events)
    figure.built = Combined("share", restricted(whole, Has(link, events, tuple(f.condition for f in part))), whole)
    draft.filters = [f for f in draft.filters if f not in part]
    for item in named:
        if item not in acts and not any(f in deeds for f in draft.filters):
            draft.filters.append(Filter(item, Has(key_towards(draft, thing, item.table), item.table)))
    claim(*named)
    return True


def _divide(draft: Draft, marker: Item, thing: Item) -> int:
    """The place up to which the question describes the whole."""
    words = draft.words
    if not words.chinese:
        return marker.place if words.items[0].text in ("of", "among", "out of") else thing.place
    among = next((item for item in words.all("among") if item.place > thing.place), None)
    split = next(iter(words.all("part_of")), marker)
    later = [f for f in draft.filters if f.item.place > thing.place and not split.place < thing.place]
    described = words.before(thing, ()).text == "的" and any("过" in item.text for item in words.items[: thing.place])
    return among.place if among else thing.place if described and later else -1


def _is_a_group(draft: Draft, found: Filter) -> bool:
    return any(getattr(found.condition, "ref", None) in group.dimensions for group in draft.groups)


def _has_finer_groups(draft: Draft, thing: Item) -> bool:
    dimensions = (each for group in draft.groups for each in group.dimensions)
    return any(not draft.catalog.joins.reaches_up(thing.table, home_of(each)) for each in dimensions)
