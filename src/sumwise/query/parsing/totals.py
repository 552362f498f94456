"""Figures that take two steps: the median of each customer's total, and the share that the top five have together."""

from dataclasses import replace

from sumwise.query.intent import Aggregate, Combined, Reaches, Ref, Test
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.ratios import restricted
from sumwise.query.parsing.sentence import SOFT, claim

_STATISTICS = ("median", "stddev", "variance")


def read_statistic_of_totals(draft: Draft) -> None:
    words, outputs = draft.words, draft.outputs()
    word = next((item for item in words.all("aggregate") if item.argument in _STATISTICS), None)
    groups = [g for g in draft.groups if g.item.is_thing and (g.marker.argument == "per" or g.marker.text[0] == "每")]
    if word is None or not groups or not outputs or len({figure.operand for figure in outputs}) > 1:
        return
    figure, key = outputs[0], draft.key_of(groups[0].item)
    counted = isinstance(figure.built, Aggregate) and figure.built.function == "count" and not word.used
    yearly = any(item.text in ("全年", "累计") for item in words.items) or bool(words.all("overall"))
    summed = figure.operand and not figure.built and (yearly or any(each.function == "sum" for each in outputs))
    own_row = key.table == figure.table and draft.catalog[key].column.unique
    if own_row or not (counted or summed) or not draft.catalog.joins.reaches_up(figure.table, key.table):
        return
    claim(word)
    draft.groups.remove(groups[0])
    figure.built = Aggregate(word.argument, figure.table, figure.operand, per=key)
    for twin in outputs[1:]:
        twin.used = True


def read_share_of_leaders(draft: Draft) -> None:
    words, rank = draft.words, draft.rank
    markers = [*words.free("share", "part_of")]
    things = [item for item in draft.things() if not item.qualifies and item.role != "date" and not item.token.verbal]
    if not (rank and rank.figure and rank.limit and rank.limit > 1 and rank.stated and markers and things):
        return
    if draft.groups or words.all("change", "lag") or not _is_together(draft):
        return
    whole = draft.measure(rank.figure)
    if not isinstance(whole, Aggregate) or whole.function not in ("sum", "count"):
        return
    thing = min(things, key=lambda item: abs(item.place - rank.item.place))
    key: Ref = draft.key_of(thing)
    test = Test(whole, "top" if rank.descending else "bottom", rank.limit)
    leading = Reaches(key, test, tuple(dict.fromkeys(found.condition for found in draft.filters)))
    for twin in draft.outputs():
        twin.used = twin.operand == rank.figure.operand or twin.implied
    draft.add(replace(rank.figure, built=Combined("share", restricted(whole, leading), whole), used=False))
    draft.rank = None
    claim(thing, *markers)


def _is_together(draft: Draft) -> bool:
    """Rather than "the top five and their shares", or "the five with the highest share"."""
    words, rank = draft.words, draft.rank
    assert rank
    if words.all("apart", "and") or words.tagged("by", "each") or words.tagged("share", "rate"):
        return False
    if words.chinese:
        return any(item.place > rank.item.place for item in words.all("part_of"))
    marker = words.all("share", "part_of")[0]
    lead = words.before(marker, SOFT - {"has"})
    return not (lead.kind in ("by", "has") or lead.is_superlative) or bool(words.all("overall"))
