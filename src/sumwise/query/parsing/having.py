"""A table that is named only for which rows of another have any: "the return rate", "without the refunded orders"."""

from sumwise.query.intent import Aggregate, Has, Ref, find
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.draft import Draft, Filter
from sumwise.query.parsing.sentence import SOFT, Item, claim


def read_having(draft: Draft) -> None:
    words = draft.words
    for child in [item for item in words.all("table") if not item.used and _is_only_named(draft, item)]:
        parent = next((item for item in words.all("table") if _key(draft, item.table, child.table)), None)
        if words.after(child, ()).argument == "rate":
            _read_rate(draft, child)
        elif parent and (key := _key(draft, parent.table, child.table)):
            denial = words.before(min(child, parent, key=lambda item: item.place), SOFT)
            is_left_out = denial.kind == "not" and denial.argument in ("exclude", "drop") and not denial.used
            if is_left_out or _is_the_part(draft, child, parent):
                claim(*[denial] * is_left_out)
                draft.filters.append(Filter(child, Has(key, child.table, negated=is_left_out)))
                child.sense = Sense("filler")


def _is_only_named(draft: Draft, table: Item) -> bool:
    """Whether nothing else in the question is about its rows."""
    others = (item for item in draft.words.all("column", "value", "table") if item is not table)
    counted = (figure.counted for figure in draft.figures)
    tested = find([found.condition for found in draft.filters], Has)
    return not any(each and each.table == table.table for each in (*others, *counted, *tested))


def _key(draft: Draft, parent: str, child: str) -> Ref | None:
    joins = draft.catalog.joins
    route = joins.route(parent, child) or ()
    return route[0].source if len(route) == 1 and joins.is_below(child, parent) else None


def _is_the_part(draft: Draft, child: Item, parent: Item) -> bool:
    """In "what share of orders have a refund", the refund makes the part."""
    words = draft.words
    link = words.before(child, ()) if words.chinese else words.before(child, {"filler", "any"})
    is_had = link.text == "过" or link.kind == "has" or (child.token.verbal and not words.chinese)
    is_had = is_had and parent.place < child.place
    # 有退款的订单占多少 has the part before its 占.
    split = next(iter(words.all("part_of")), child)
    is_had = is_had or (words.chinese and link.kind == "has" and child.place < parent.place < split.place)
    return is_had and not words.is_asked(parent) and any(words.free("share", "part_of"))


def _read_rate(draft: Draft, child: Item) -> None:
    """Only a table with at most a row for each of another's, such as returns, has a rate."""
    joins = draft.catalog.joins
    keys = [_key(draft, hop.target.table, child.table) for hop in joins.hops[child.table]]
    single = [key for key in keys if key and joins.reaches_up(key.table, child.table)]
    if len(single) == 1 and not any(item.is_number_column for item in draft.words.items):
        draft.filters.append(Filter(child, Has(single[0], child.table)))
        for figure in draft.figures:  # a ranking has already taken the table's rows for what it counts
            if figure.built == Aggregate("count", child.table):
                figure.built = Aggregate("count", single[0].table)
        child.sense = Sense("table", argument=single[0].table)
