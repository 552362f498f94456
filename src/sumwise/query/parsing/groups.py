"""What the result is broken down by."""

from sumwise.query.intent import Ref
from sumwise.query.lexicon import units
from sumwise.query.parsing.draft import Draft, Group
from sumwise.query.parsing.metrics import revenue_operand
from sumwise.query.parsing.sentence import EDGE, SOFT, TIGHT, Item, claim

_COUNTING = {True: ("after", "rows"), False: ("either",)}
_PASSED = (SOFT - {"has", "is", "that"}) | {"by", "breakdown"}


def read_groups(draft: Draft) -> None:
    words = draft.words
    for marker in words.free("by", "breakdown"):
        if marker.argument == "after":
            _read_before(draft, marker)
        elif _is_agent(draft, marker) or _only_says_how_to_show(draft, marker):
            claim(marker)
        elif (
            marker.argument == "each"
            and (marker.text in ("各自", "各", "each") or words.after(marker, ()).argument == "apiece")
            and words.before(marker, TIGHT | {"period"} if marker.text == "各" else SOFT).is_thing
            and not _names_groups(words.after(marker))
        ):
            _read_before(draft, marker)
        elif ref := _values_after(draft, marker):
            claim(marker)
            draft.groups.append(Group(marker, words.after(marker), (ref,)))
        elif not _follows_ranking(draft, marker):
            _read_after(draft, marker)
    for marker in words.free("distinct"):
        # 不同渠道的销售额 and "sales for different channels" break a figure down.
        thing = words.after(marker, ())
        measured = (
            words.all("aggregate", "metric")
            or any(i.is_number_column for i in words.items)
            or words.tagged("count", "after")
        )
        counted = (
            words.before(marker, SOFT | {"number"}).kind in ("count", "compare")
            or words.after(thing, {"of"}).kind == "count"
        )
        if (
            thing.kind == "column"
            and thing.is_thing
            and not thing.used
            and measured
            and not counted
            and marker.text != "种"
        ):
            _read_after(draft, marker)
    for marker in words.free("share") if not words.chinese else ():
        # "Channel share of sales" has a row for each channel.
        item = words.before(marker, ())
        if (
            item.role == "category"
            and not item.used
            and words.after(marker, ()).kind == "of"
            and not words.is_asked(item)
        ):
            claim(item)
            draft.groups.append(_group(draft, item, item))
    for item in words.free("every"):
        claim(item)
        if item.argument or (not any(group.grain for group in draft.groups) and not _has_named_grain(draft)):
            draft.groups.append(Group(item, item, (), item.argument or "auto"))
    draft.groups.sort(key=lambda group: group.item.place)
    draft.groups = [group for group in draft.groups if not _only_picks_date(draft, group)]
    draft.groups = list({(group.dimensions, group.grain): group for group in reversed(draft.groups)}.values())[::-1]


def _values_after(draft: Draft, marker: Item) -> Ref | None:
    """分白班夜班 names a column by its values."""
    first = draft.words.after(marker)
    second = draft.words.after(first, SOFT | {"and", "versus"})
    listed = marker.kind == "by" and first.kind == second.kind == "value" and first.ref == second.ref
    return first.ref if listed and draft.words.chinese and not marker.argument else None


def _names_groups(item: Item) -> bool:
    return item.kind == "grain" or (item.is_thing and not item.token.verbal)


def _only_picks_date(draft: Draft, group: Group) -> bool:
    """ "Going by ship date, revenue last quarter" says which date counts, and asks for no row for each day."""
    words = draft.words
    if group.item.role != "date" or group.marker.argument:
        return False
    aside = (
        words.after(group.item) is EDGE
        and words.before(group.marker) is EDGE
        and group.item.place < len(words.items) - 3
    )
    aside = (
        aside
        or words.after(group.item, {"of"}).text in ("算", "来", "计算", "为准", "口径")
        or group.marker.text in ("based on", "according to", "根据", "依据")
        or words.before(group.marker, ()).text == "going"
        or (words.before(group.marker) is EDGE and group.marker.place > 0 and len(draft.groups) > 1)
    )
    return any(other.grain for other in draft.groups) or bool(
        words.all("period", *["grain"] * aside) and (aside or words.all("lag", "change"))
    )


def _has_named_grain(draft: Draft) -> bool:
    dated = any(group.item.role in ("date", "year") for group in draft.groups)
    return dated or any(item.argument for item in draft.words.all("every"))


def _is_agent(draft: Draft, marker: Item) -> bool:
    """ "Used by" names who does it; "sold by region" still groups."""
    following = draft.words.after(marker, ())
    described = following.kind == "table" and draft.words.after(following, ()).kind in ("that", "who", "has")
    if marker.text == "across" and (
        draft.words.after(marker, {"filler"}).kind in ("all", "value")
        or following.text in ("its", "their")
        or described
    ):
        return True
    plural = following.kind == "table" and following.text.endswith("s") and not draft.words.all("aggregate")
    plural = plural or (following.kind == "table" and following.text.endswith("s") and described)
    passive = draft.words.before(marker, ()).token.verbal or draft.words.before(marker, ()).argument == "verb"
    return (
        marker.text == "by"
        and passive
        and (plural or (following.role == "flag" and following.used) or following.text in ("a", "an", "the", "any"))
    )


def _only_says_how_to_show(draft: Draft, marker: Item) -> bool:
    """ "The top customer in each city, by name"."""
    words = draft.words
    name = words.after(marker)
    is_own = (name.role == "name" or name.text == "name") and any(
        i.table == name.table and i is not name for i in draft.things()
    )
    return marker.text == "by" and is_own and bool(words.all("most", "least")) and words.before(marker) is EDGE


def _follows_ranking(draft: Draft, marker: Item) -> bool:
    """In "sorted by name" and 按名称排序 the column orders the rows."""
    words = draft.words
    if marker.argument:
        return False
    following = words.after(words.after(marker, _PASSED))
    sorts = following.kind in ("sort", "direction") and (words.chinese or following.kind == "direction")
    return sorts or (
        not words.chinese and any(i.kind == "sort" for i in words.onward(marker, -1)) and _lists_rows(draft)
    )


def _lists_rows(draft: Draft) -> bool:
    return not any(item.kind in ("count", "aggregate") for item in draft.words.items)


def _read_after(draft: Draft, marker: Item) -> None:
    words, last = draft.words, marker
    while True:
        item = _dimension_after(draft, last)
        if item is EDGE:
            return
        claim(marker, item, *(i for i in words.between(last, item) if i.kind in ("by", "breakdown")))
        draft.groups.append(_group(draft, marker, item))
        claim(*(i for i in [words.after(item, ())] if i.kind == "column" and i.sense.ref == item.sense.ref))
        joiner = words.items[item.place + 1] if item.place + 1 < len(words.items) else EDGE
        following = words.after(joiner, {"filler"})
        if joiner.kind == "and" or (joiner.text == "," and not words.chinese and marker.argument != "each"):
            counted = words.after(following, {"of"}).kind == "count" and words.after(following).argument != "weak"
            counted = counted or (joiner.text == "," and words.after(following, ()).kind in ("has", "that"))
            if not (following.is_thing or following.kind == "grain") or counted or following.qualifies:
                return
            last = joiner
        elif words.chinese and not marker.argument and (joiner.is_thing or joiner.kind == "grain"):
            if words.after(joiner).argument != "after" or words.after(joiner).kind != "by":
                return
            last = item
        else:
            return


def _dimension_after(draft: Draft, marker: Item) -> Item:
    for item in draft.words.onward(marker, 1, _PASSED):
        if item.qualifies and not item.qualifies.used and (item.qualifies.is_thing or marker.argument != "each"):
            if item.qualifies.is_thing and draft.words.after(item, ()).kind == "of" and marker.argument == "each":
                return item
            continue
        if not item.used and (item.is_thing or item.kind == "grain"):
            # A verb that names a table, as in 按下单月份, only says which date is meant.
            following = draft.words.after(item, ())
            if (
                not marker.argument
                and item.kind == "table"
                and _ranks_by_number(draft, item)
                and item.text.endswith("s")
            ):
                # "Most popular by bookings" says what is counted.
                claim(marker)
                return EDGE
            if not marker.argument and item.kind == "table" and following.text in ("算", "来算", "计算"):
                claim(marker)
                return EDGE
            if not marker.argument and _says_how_to_count(draft, following):
                claim(*[marker] * (not draft.words.all("most", "least", "sort")))
                return EDGE
            if following.kind == "grain" and item.kind != "grain" and (item.role == "date" or item.token.verbal):
                continue
            described = draft.words.after(following, ())
            if item.token.verbal and item.kind == "table" and following.text == "的" and described.is_thing:
                continue  # 每个上过课的教练
            if item.text.endswith("ing") and following.kind == "table" and not following.used:
                claim(item)  # "per paying member"
                continue
            if following.kind == "grain" and item.kind == "table" and marker.argument != "each":
                continue
            return item
        if item.is_number_column and not item.used and _can_group(draft, marker, item):
            return item
        if item.kind in ("absent", "unknown") and not item.token.verbal:
            if item.argument == "money" and revenue_operand(draft.catalog, draft.catalog.main_table):
                break
            if item.kind == "absent" and not draft.words.after(item, ()).is_thing and item.argument != "value":
                draft.missing.append(item.token.text)
                break
            continue
        if not (item.used and item.kind in ("value", "term", "column")) and item.kind != "period":
            break
    return EDGE


def _ranks_by_number(draft: Draft, table: Item) -> bool:
    ways = {item.argument for item in draft.words.all("most", "least")}
    return "@often" in ways or ("@top" in ways and draft.catalog.holds_events(table.table))


def _says_how_to_count(draft: Draft, word: Item) -> bool:
    """按订单数算 and 按人去重 say what the figure is, and ask for no groups."""
    closes = draft.words.after(word, {"filler", "sort", "direction"}) is EDGE
    closes = closes or (not draft.words.chinese and draft.words.after(word, ()).kind in ("in", "period"))
    closes = closes or draft.words.after(word, ()).text in ("算", "计算")
    return closes and (
        word.kind == "distinct" or (word.kind == "count" and word.argument in _COUNTING[draft.words.chinese])
    )


def _can_group(draft: Draft, marker: Item, item: Item) -> bool:
    """A number with few values, such as a rating, can be a group, though not in "top products by rating"."""
    assert item.field
    ranked = any(i.is_superlative or i.kind == "sort" for i in draft.words.items) and marker.argument != "each"
    few = item.field.column.distinct <= 60 and "INT" in item.field.column.sql_type.upper()
    divides = (marker.argument == "per" and item.field.additive) or marker.text == "各自"
    divides = divides or (
        marker.text == "每" and (item.text in units() or (item.role == "quantity" and item.sense.cost > 0))
    )
    divides = divides or draft.words.before(marker, ()).text == "with" or draft.words.before(item).kind == "count"
    divides = divides or draft.words.after(marker, ()).text in ("how many", "how much")
    ranked = ranked or draft.words.after(item, ()).text in ("算", "计算", "排")
    ranked = ranked or bool(draft.words.tagged("again", "instead") and item.role == "quantity")
    return (
        few
        and not ranked
        and not divides
        and (item.role != "money" or (marker.argument == "each" and item.sense.cost == 0))
    )


def _read_before(draft: Draft, marker: Item) -> None:
    item = draft.words.before(marker, SOFT | {"period"})
    valued = draft.words.before(item)
    if (
        item.kind == "table"
        and valued.kind == "value"
        and sum(i.ref == valued.ref for i in draft.words.all("value")) > 1
    ):
        # 自有、外租的车各 has a row for each of the two.
        claim(marker)
        draft.groups.append(Group(marker, valued, (valued.ref,)))
        return
    if item.kind == "table" and draft.words.before(item, ()).role == "category":
        # 男女会员各有多少 is by sex, not by member.
        item = draft.words.before(item, ())
    grouped = any(group.item is item for group in draft.groups)
    if grouped or (draft.groups and not (item.kind == "column" and item.is_thing and not item.used)):
        claim(marker)
    elif (
        not item.used
        and (item.is_thing or item.kind == "grain" or (item.kind == "column" and _can_group(draft, marker, item)))
        and draft.words.after(marker).kind != "by"
    ):
        claim(marker, item)
        draft.groups.append(_group(draft, marker, item))
    elif draft.words.after(marker).kind == "by":
        claim(marker)


def _group(draft: Draft, marker: Item, item: Item) -> Group:
    if item.kind == "grain":
        return Group(marker, item, (), item.argument)
    return Group(marker, item, draft.dimensions_of(item))
