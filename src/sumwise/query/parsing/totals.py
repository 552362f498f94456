"""Figures that take two steps: the median of each customer's total, and the share that the top five have together."""

from dataclasses import replace

from sumwise.query.intent import Aggregate, Combined, Reaches, Ref, Test, find, home_of
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.draft import Draft, Filter
from sumwise.query.parsing.persons import people
from sumwise.query.parsing.ratios import restricted
from sumwise.query.parsing.sentence import SOFT, claim

_STATISTICS = ("median", "stddev", "variance")


def read_statistic_of_totals(draft: Draft) -> None:
    words, outputs = draft.words, draft.outputs()
    word = next((item for item in words.all("aggregate") if item.argument in _STATISTICS), None)
    groups = [g for g in draft.groups if g.item.is_thing and (g.marker.argument == "per" or g.marker.text[0] == "每")]
    if word is None or not outputs or len({figure.operand for figure in outputs}) > 1:
        return
    figure, catalog = outputs[0], draft.catalog
    counted = isinstance(figure.built, Aggregate) and figure.built.function == "count" and not word.used
    summed = any(item.text in ("全年", "累计") for item in words.items) or bool(words.all("overall"))
    summed = summed or any(each.function == "sum" for each in outputs)
    owners = [i for i in draft.things() if i.kind == "table" and summed and not i.token.verbal and i.place < word.place]
    thing = next(iter([group.item for group in groups] + owners[::-1]), None)
    if thing is None or not (counted or (figure.operand and not figure.built)):
        return
    key = draft.key_of(thing)
    if (key.table == figure.table and catalog[key].column.unique) or not catalog.joins.reaches_up(
        figure.table, key.table
    ):
        return
    if not counted and not summed:
        # With no word for a total, "the median per customer" may as well have a row for each.
        many = catalog[key].column.distinct > 30 and all(catalog[ref].additive for ref in find(figure.operand, Ref))
        likely = not words.chinese or words.after(groups[0].marker, ()).text in ("张", "笔", "单")
        if not many or not draft.choices.pick("of totals", [(0, likely), (0.4 if likely else 0.3, not likely)]):
            return
    claim(word, thing)
    draft.groups = [group for group in draft.groups if group.item is not thing]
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
    if (
        not all(each.function in ("sum", "count") for each in find(whole, Aggregate))
        or getattr(whole, "op", "difference") != "difference"
    ):
        return
    thing = min(things, key=lambda item: abs(item.place - rank.item.place))
    key: Ref = draft.key_of(thing)
    test = Test(whole, "top" if rank.descending else "bottom", rank.limit)
    leading = Reaches(key, test, tuple(dict.fromkeys(found.condition for found in draft.filters)))
    for twin in draft.outputs():
        twin.used = (twin.operand, twin.built) == (rank.figure.operand, rank.figure.built) or twin.implied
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
        asked = [*words.all("part_of"), *(item for item in words.all("share") if "百分之" in item.text)]
        return any(item.place > rank.item.place for item in asked)
    marker = words.all("share", "part_of")[0]
    lead = words.before(marker, SOFT - {"has"})
    return not (lead.kind in ("by", "has") or lead.is_superlative) or bool(words.all("overall"))


def read_total_of_leaders(draft: Draft) -> None:
    """销售额前十的客户一共下了多少单 asks for one figure, over the rows of those ten."""
    words, rank = draft.words, draft.rank
    together = [
        item
        for item in words.all("overall")
        if rank and item.place > rank.item.place and item.text in word_list("all_together")
    ]
    if (
        not (rank and rank.figure and rank.limit and rank.limit > 1 and together)
        or draft.groups
        or words.all("apart", "by", "share", "which", "who")
    ):
        return
    things = [item for item in draft.things() if not item.qualifies and item.role != "date" and not item.token.verbal]
    things = [item for item in things if 0 < item.place - rank.item.place < 5] or people(draft, rank.item)
    outputs = [figure for figure in draft.outputs() if figure.first.place > rank.item.place]
    if not things or not outputs or (things[0].kind == "table" and things[0].table == draft.catalog.main_table):
        return
    ranked = draft.measure(rank.figure)
    about = [
        f.condition for f in draft.filters if draft.catalog.joins.reaches_up(home_of(ranked), home_of(f.condition))
    ]
    test = Test(ranked, "top" if rank.descending else "bottom", rank.limit)
    draft.filters.append(Filter(rank.item, Reaches(draft.key_of(things[0]), test, tuple(about))))
    draft.rank = None
    claim(things[0])
