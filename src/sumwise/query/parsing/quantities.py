"""Where "how many" asks for the sum of a quantity, and not for a count of rows."""

import re

from sumwise.query.fields import Field
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.draft import Draft, Figure
from sumwise.query.parsing.persons import is_person
from sumwise.query.parsing.sentence import Item, claim


def count_heads(draft: Draft, marker: Item) -> bool:
    """人次 is the sum of a column of head counts where the rows have one."""
    word = marker if marker.text == "人次" else draft.words.after(marker, ())
    tables = (draft.catalog.main_table, draft.catalog.table_of_orders)
    heads = [f for table in tables for f in draft.catalog.by_table[table] if f.counts_people]
    if word.text != "人次" or word.kind != "count" or not heads or draft.figures:
        return False
    if draft.words.before(marker, ()).kind == "table" and not heads[0].ref.column.endswith("人次"):
        return False
    claim(marker, word)
    draft.add(Figure(marker, word, heads[0].ref, "sum"))
    return True


def _is_counted_after(draft: Draft, unit: Item) -> bool:
    """A table or its key after 张 is counted; the 水 of 多少桶水 is not."""
    return draft.words.after(unit, ()).is_thing and unit.text in word_list("paper_classifiers") | word_list(
        "kind_classifiers"
    )


def count_by_own_unit(draft: Draft, marker: Item) -> bool:
    """发票多少张 is the sum of 发票张数, and 多少个座 that of 座位数."""
    words = draft.words
    unit = words.after(marker, ())
    named_before = words.before(marker)
    if unit.text == "次" and named_before.is_number_column and named_before.ref.column.endswith("次数"):
        claim(marker, unit)
        return True
    unit = words.after(unit, ()) if unit.text == "个" else unit
    noun = words.after(unit, ())
    if (
        unit.kind in ("classifier", "units")
        and noun.kind in ("rows", "unknown")
        and noun.text not in word_list("common_characters")
        and len(noun.text) == 1
        and not draft.figures
    ):
        # 多少辆车 is the sum of a 载车数.
        for field in draft.catalog.by_table[draft.catalog.main_table]:
            if field.additive and re.search(re.escape(noun.text) + "数量?$", field.ref.column):
                claim(marker, unit, noun)
                draft.add(Figure(marker, noun, field.ref))
                return True
    if unit.kind not in ("classifier", "units") or _is_counted_after(draft, unit) or marker.text not in ("多少", "几"):
        return False
    for field in draft.catalog.fields.values() if not draft.figures else ():
        start, found, end = field.ref.column.partition(unit.text)
        named = [item for item in words.items if start and item.text == start]
        if found and field.additive and re.fullmatch(".?数量?|量", end) and (named or not start):
            claim(marker, unit, *named)
            draft.add(Figure(marker, unit, field.ref))
            return True
    return False


def add_volume(draft: Draft, named: Item, marker: Item) -> bool:
    """收购量 is the quantity, though 收购 alone would be the 收购额."""
    money = draft.figure_at(named)
    if money and add_quantity(draft, named, marker):
        draft.figures.remove(money)
        return True
    return False


def is_volume(draft: Draft, marker: Item) -> bool:
    """采购量 is how much was bought, where 订单量 is how many orders there were."""
    thing = draft.words.before(marker)
    if draft.words.before(marker, ()).argument == "verb" or draft.words.before(marker, ()).text == "用":
        return draft.finest_table() == draft.catalog.main_table
    if thing.kind != "table" or thing.text.endswith(tuple(word_list("document_endings"))):
        return False
    return any(
        f.means("quantity") is not None or f.means("weight") is not None for f in draft.catalog.by_table[thing.table]
    )


def quantity_done(draft: Draft) -> Item | None:
    """The verb of "how many loaves were delivered", where a column holds the quantity delivered."""
    for item in draft.words.items:
        named = [draft.catalog[s.ref] for s in item.token.senses if s.kind == "column" and s.ref and s.literal]
        if item.token.verbal and any(f.role == "quantity" and f.means("quantity") is not None for f in named):
            return item
    return None


def is_goods(item: Item) -> bool:
    assert item.field
    return any(item.field.means(concept) is not None for concept in ("product", "material"))


def sells(draft: Draft) -> bool:
    asks_kinds = bool(draft.words.all("distinct"))
    verbs = [s.argument for i in draft.words.items if i.kind == "verb" or i.role == "date" for s in i.token.senses]
    return not asks_kinds and bool({"sold", "bought"} & set(verbs))


def is_kept_in(thing: Item) -> bool:
    """The 鸡 of a table 鸡舍 are not its rows."""
    return thing.kind == "table" and thing.table[:-1] == thing.text and thing.table[-1] in "舍圈塘池棚库仓栏"


def is_ware(draft: Draft, thing: Item) -> bool:
    """Whether it is a table of priced or stocked things, of which the main table has quantities."""
    catalog = draft.catalog
    if thing.kind != "table" or catalog.holds_events(thing.table) or is_person(draft, thing):
        return False
    is_priced = any(f.means(c) is not None for f in catalog.by_table[thing.table] for c in ("price", "cost", "stock"))
    is_counted = any(f.role == "quantity" and f.means("quantity") == 0 for f in catalog.by_table[catalog.main_table])
    return is_priced and is_counted and catalog.joins.is_below(catalog.main_table, thing.table)


def are_sold(draft: Draft, head: Item) -> bool:
    """In "how many plants did we sell" the pieces are meant, and not the lines of the price list."""
    if head.kind == "column":
        return sells(draft) and is_goods(head)
    words = draft.words
    following = [item.text for item in words.onward(head, 1, ())]
    is_done = following[:1] == ["did"] or (following[:1] in (["has"], ["have"]) and bool(words.all("period")))
    if is_done and is_ware(draft, head) and not words.all("not", "distinct", "compare", "any") and not sells(draft):
        return draft.choices.pick("pieces", [(0, True), (0.4, False)])
    owns = [item for item in words.all("has") if words.after(item, ()).text not in ("i", "we")]
    plain = not (words.all("not", "compare", "any", "several", "that") or owns or words.chinese)
    parent = draft.catalog.joins.is_below(draft.catalog.main_table, head.table) and not is_person(draft, head)
    if not (plain and parent and sells(draft) and words.tagged("verb", "sold")):
        return False
    sellers = {c for word in draft.catalog.table_words[head.table] for c in word.concepts} & word_list("sellers")
    return not sellers


def add_quantity(draft: Draft, first: Item, last: Item, table: str = "") -> bool:
    table = table or draft.finest_table()
    is_bare = last.kind == "units" and not any(f.role == "quantity" for f in draft.catalog.by_table[table])
    table = (
        draft.event_table(table)
        if (sells(draft) or is_bare or is_ware(draft, last)) and table != draft.catalog.main_table
        else table
    )
    found = draft.catalog.nearest("quantity", table, ("quantity",))
    others = sorted(
        (f for f in draft.catalog.by_table[table] if f.role == "quantity"), key=lambda f: -(f.column.sum or 0)
    )
    # Pieces are not kilograms.
    pieces = last.text in word_list("pieces")
    found = [(cost, f) for cost, f in found if not (pieces and _is_no_pieces(f))]
    others = [f for f in others if not (pieces and (_is_no_pieces(f) or table != draft.catalog.main_table))]
    unnamed = [f for f in draft.catalog.by_table[table] if f.role == "number" and "INT" in f.column.sql_type.upper()]
    unnamed = [f for f in unnamed if (f.column.minimum or 0) > 0]
    others = others or (unnamed if sells(draft) else [])
    found = found or [(0.25 * place, field) for place, field in enumerate(others)]
    if draft.catalog.holds_events(table) and last.text == "台":  # a repair's parts are not the machines
        found = [(cost, f) for cost, f in found if not draft.catalog.joins.is_below(f.ref.table, table)]
    own = [f for f in others if f.ref.table == table and draft.catalog.holds_events(table)]
    found = found if any(f.ref.table == table for _, f in found) or not own else [(0, own[0])]
    # Nor are they visits, days or people.
    found = [(cost, f) for cost, f in found if not f.ref.column.lower().endswith(tuple(word_list("other_counts")))]
    if found and not any(figure.operand == found[0][1].ref for figure in draft.figures):
        # 退了多少件 points to the 退货件数; with no such word, the largest is the main one.
        verbs = [
            i
            for i in draft.words.all("absent", "unknown", "filler", "verb")
            if i.token.verbal or "verb" in (i.kind, i.argument)
        ]
        said = {i.text[0]: i for i in verbs if not i.text.isascii()}
        said |= {start: i for i in draft.words.tagged("verb", "sold") for start in "售销卖"}
        largest = max(field.total for _, field in found)
        options = [(cost + f.lesser_than(largest) - 1.2 * (f.ref.column[0] in said), f.ref) for cost, f in found]
        is_sold = any(item.text.startswith("卖") for item in draft.words.items) and not draft.words.all("not")
        options = [
            (cost + 0.8 * (is_sold and draft.catalog[ref].means("stock") is not None), ref) for cost, ref in options
        ]
        claim(*(said[f.ref.column[0]] for _, f in found if f.ref.column[0] in said))
        draft.add(Figure(first, last, draft.choices.pick(f"quantity:{first.place}", options)))
    return bool(found)


def _is_no_pieces(field: Field) -> bool:
    counts_others = field.words[0].text in ("no", "number", "num") and field.means("quantity") is None
    measures = any(field.means(concept) is not None for concept in ("distance", "duration", "area"))
    return bool(field.unit) or counts_others or measures or "公里" in field.ref.column
