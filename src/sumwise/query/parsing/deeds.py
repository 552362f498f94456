"""A Chinese 多少 after a verb, which asks about what was done and not about the doer."""

from sumwise.query.intent import Aggregate
from sumwise.query.lexicon import units, word_list
from sumwise.query.parsing.acts import table_acted_on
from sumwise.query.parsing.draft import Draft, Figure
from sumwise.query.parsing.implied import amount_of, by_concept, main_figure
from sumwise.query.parsing.quantities import (
    add_quantity,
)
from sumwise.query.parsing.sentence import EDGE, Item, claim


def action_before(draft: Draft, marker: Item) -> Item:
    """The verb of 跑了多少, which makes what stands before it the doer and not the thing counted."""
    words = draft.words
    before = words.before(marker, {"overall"})
    verb = words.before(before, ()) if before.text in ("了", "过") else before
    done = before.text.endswith(("了", "过", "用掉")) and verb.text.rstrip("了过") not in word_list("arriving_anew")
    return verb if done else EDGE


def asks_for_money(draft: Draft, marker: Item) -> bool:
    """捐了多少 and 还有多少款 ask for a sum of money."""
    words, catalog = draft.words, draft.catalog
    verb, following = action_before(draft, marker), words.after(marker, ())
    moneys = [f for f in catalog.by_table[catalog.main_table] if f.role == "money"]
    if marker.text != "多少" or draft.figures:
        return False
    names = {verb.text.rstrip("了过") + ending for ending in ("数", "量", "数量")}
    own = [f for f in catalog.by_table[catalog.main_table] if f.additive and f.ref.column in names]
    if own and verb is not EDGE and following is EDGE:
        claim(marker, verb)
        draft.add(Figure(marker, marker, own[0].ref))
        return True
    paid = words.before(marker, {"overall", "filler"})
    if (
        paid.kind == "value"
        and paid.text in word_list("owing")
        and following.kind in ("edge", "value")
        and main_figure(draft, marker)
    ):
        claim(marker)
        return True
    if (
        following.kind == "table"
        and following.text.endswith(("费", "款"))
        and not following.used
        and amount_of(draft, following)
    ):
        claim(marker, following)
        return True
    if (
        paid.token.verbal
        and paid.role == "category"
        and following is EDGE
        and paid.text[0] == "卖"
        and main_figure(draft, marker)
    ):
        claim(marker, paid)
        return True
    if (
        paid.kind == "table"
        and not paid.used
        and (following is EDGE or following.text == "款")
        and (paid.text[0] in word_list("handing_money") or paid.text in word_list("sums_of_money"))
        and amount_of(draft, paid)
    ):
        claim(marker, paid, following)
        return True
    if not moneys:
        return False
    is_handed = any(i.argument == "money" and words.after(i, ()).text == "给" for i in words.onward(marker, -1, ()))
    if is_handed and words.after(marker) is EDGE and main_figure(draft, marker):
        claim(marker)
        return True
    fund = words.before(marker, {"has", "overall", "filler"})
    if (
        fund.text.endswith("款")
        and fund.text not in ("款", "退款")
        and following is EDGE
        and main_figure(draft, marker)
    ):
        claim(marker, fund)
        return True
    if paid.argument == "money" and following.text == "款" and words.after(following, ()) is EDGE:
        claim(marker, following)
        return bool(main_figure(draft, marker))
    funds = (
        following.text == "款" and not words.after(following, ()).is_thing and any("款" in f.ref.column for f in moneys)
    )
    deed = verb if verb is not EDGE else words.before(marker, {"overall"})
    given = (
        (deed is verb or deed.argument == "verb") and deed.text[:1] in word_list("handing_money") and following is EDGE
    )
    totalled = words.before(marker, ()).kind == "overall" and words.before(marker).kind == "value"
    if (verb.argument == "verb" or totalled) and following is EDGE and not given and not draft.things():
        # With no measure word it may be how much or how many.
        priced = any(item.text.endswith("费") or "费" in item.ref.column for item in words.all("value"))
        given = draft.choices.pick("money", [(0, priced), (0.3, not priced)])
    if not (funds or given):
        return False
    claim(marker, following, *[verb] * (verb.kind == "table"))
    if figure := main_figure(draft, marker):
        figure.implied = bool(words.all("absent"))
    return True


def count_by_actor(draft: Draft, marker: Item) -> bool:
    """In 司机跑了多少趟 the trips are counted, and not the drivers."""
    unit = draft.words.after(marker, ())
    counts = unit.kind in ("classifier", "rows") or unit.argument == "rows"
    things = unit.text in word_list("thing_classifiers") or unit.argument == "people"
    things = things and draft.words.after(unit, ()).kind != "value"
    if draft.words.after(unit, ()).kind == "distinct":
        return False
    is_used_up = action_before(draft, marker).text.startswith(("用", "领", "消耗")) and unit.text == "个"
    if is_used_up and not draft.figures and add_quantity(draft, marker, unit):
        claim(marker, unit)
        return True
    counts = counts or (unit.kind == "units" and draft.words.after(unit, ()) is EDGE)
    if action_before(draft, marker) is EDGE or not counts or things or draft.figures:
        return False
    claim(marker, unit)
    measured = units().get(unit.text)
    if measured and by_concept(draft, measured.concept, unit, measured.size):
        draft.figures[-1].implied = False
    elif _counts_papers(draft, unit) or not (
        unit.token.has("units") and add_quantity(draft, marker, unit, table_of_deeds(draft))
    ):
        draft.add(Figure(marker, unit, built=Aggregate("count", whole_rows_of(draft, table_of_deeds(draft), unit))))
    return True


def table_of_deeds(draft: Draft) -> str:
    table = draft.finest_table()
    is_unsaid = not draft.words.all("table", "column", "value")
    if is_unsaid and (acted_on := table_acted_on(draft.catalog, (i.text for i in draft.words.items if i.token.verbal))):
        return acted_on
    return table if table == draft.catalog.main_table else draft.event_table(table)


def whole_rows_of(draft: Draft, table: str, unit: Item) -> str:
    """几单 counts orders, and not their lines or payments, unless the question speaks of those."""
    catalog = draft.catalog
    is_named = any(item.table == table for item in draft.words.all("table", "column", "value"))
    homes = set(draft.tables_in_play())
    if unit.text in word_list("paper_counters") and not is_named and not _is_acted_on(draft, table):
        # 各产品多少笔 counts the loans that have a product, and not the repayments below them.
        own = [home for home in homes if catalog.holds_events(home) and catalog.joins.is_below(table, home)]
        if len(own) == 1:
            return own[0]
    is_of_orders = unit.text in ("单", "单数", "单量", "场", "票") and table == catalog.main_table
    if not is_of_orders or is_named:
        return table
    finest = draft.finest_table()
    return finest if finest != table and catalog.holds_events(finest) else catalog.table_of_orders


def _is_acted_on(draft: Draft, table: str) -> bool:
    return table == table_acted_on(draft.catalog, (item.text for item in draft.words.items if item.token.verbal))


def _counts_papers(draft: Draft, unit: Item) -> bool:
    return unit.text == "张" and any(item.text[-1:] == "单" for item in draft.words.all("table"))
