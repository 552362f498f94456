"""The figure that a verb, a unit or an adjective points to, where no column is named."""

from sumwise.query.intent import Formula, Operand, Ref, find
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.draft import Draft, Figure
from sumwise.query.parsing.metrics import price_times_quantity, revenue_operand
from sumwise.query.parsing.sentence import Item


def main_figure(draft: Draft, item: Item, prefer: str = "money") -> Figure | None:
    """The figure that a question means when it names none."""
    catalog, table = draft.catalog, draft.finest_table()
    acts = any(other.kind == "verb" or other.argument == "verb" for other in draft.words.items)
    table = draft.event_table(table) if acts and table != catalog.main_table else table
    fields = [f for f in catalog.fields.values() if f.numeric and catalog.joins.distance(table, f.ref.table) < 3]
    revenue = revenue_operand(catalog, table)
    # Of several sums of money, the others are mostly parts of the largest.
    moneys = [f for f in fields if catalog.is_money(f) or f.ref == revenue]
    largest = max((f.total for f in moneys), default=0) or 1
    options: list[tuple[float, Operand]] = []
    for candidate in fields:
        role = "money" if candidate in moneys else candidate.role
        cost = {"money": 0.4, "quantity": 0.9, "number": 1.0, "level": 1.3}[role]
        cost -= 0.5 * (candidate.ref == revenue and candidate.role == "level" and not _outlays(draft))
        cost -= 0.4 * (candidate.ref == revenue) + 1.1 * (candidate.role == prefer != "money")
        cost += 0.4 * (1 - candidate.total / largest) * (role == "money")
        cost -= max(
            (0.9 - (near > 0.5) * 0.9 for c in _outlays(draft) if (near := candidate.means(c)) is not None),
            default=0,
        )
        if catalog.outgoings:
            pays = any(i.text[:1] in "付花支" or i.text in word_list("paying") for i in draft.words.items if i.text)
            cost -= 1.2 * (pays and candidate.ref == catalog.outgoings)
        cost += 0.5 * any(word in candidate.ref.column.lower() for word in word_list("ceilings"))
        is_a_total = any(word in candidate.ref.column.lower() for word in word_list("bare_totals"))
        cost -= 0.3 * (is_a_total and candidate.total == largest)
        cost += 0.3 * (
            _outlays(draft) == ("spend",)
            and candidate.means("cost") == 0
            and candidate.ref != revenue
            and bool(revenue)
        )
        cost -= (0.5 if candidate.ref.column[0] in "实已" else 1.2) * (
            role == "money" and _is_done(draft, candidate.ref.column)
        )
        cost -= 0.3 * (prefer == "quantity" and candidate.means("quantity") is not None)
        cost += 0.2 * catalog.joins.distance(table, candidate.ref.table) + 0.01 * len(options)
        cost += 0.25 * (catalog.main_table not in (candidate.ref.table, table) and candidate.ref.table != table)
        related = catalog.joins.reaches_up(table, candidate.ref.table) or catalog.joins.reaches_up(
            candidate.ref.table, table
        )
        cost += 0.5 * (
            (not related or (catalog.holds_events(table) and candidate.ref.table != table))
            and any(f.ref.table == table for f in moneys)
        )
        cost += 0.6 * (
            bool(_outlays(draft))
            and table != catalog.main_table == candidate.ref.table
            and any(f.ref.table == table for f in moneys)
            and catalog.joins.is_below(table, catalog.main_table)
        )
        options.append((cost + 0.3 * catalog.is_reshaped(candidate.ref.table), candidate.ref))
    if isinstance(revenue, Formula) and revenue == price_times_quantity(catalog, table):
        options.append((0.45, revenue))
    is_unpriced = (
        table != catalog.main_table and catalog.holds_events(table) and all(f.ref.table != table for f in moneys)
    )
    product = price_times_quantity(catalog, table) if is_unpriced and prefer == "money" else None
    if product and all(ref.table == table for ref in find(product, Ref)):
        options.append((-0.2, product))
    if not options:
        return None
    operand = draft.choices.pick(f"figure:{item.place}", options)
    roles = {"money" if catalog[ref] in moneys else catalog[ref].role for ref in find(operand, Ref)}
    costs = isinstance(operand, Ref) and any(
        catalog[operand].means(c) in (0, 0.2) for c in ("cost", "spend", "expense")
    )
    if (
        isinstance(operand, Ref)
        and not costs
        and any(i.text in ("cost us", "cost") and i.kind != "column" for i in draft.words.items)
        and len(moneys) == 1
    ) or (prefer not in roles and len(options) > 1 and not isinstance(operand, Formula)):
        draft.doubt("guessed_figure", column=operand.column)
    return draft.add(Figure(item, item, operand, implied=True, is_money="money" in roles))


def amount_of(draft: Draft, table: Item) -> Figure | None:
    """The money in a table of payments or refunds."""
    moneys = [f for f in draft.catalog.by_table[table.table] if f.role == "money"]
    largest = max(moneys, key=lambda f: f.total, default=None)
    return draft.add(Figure(table, table, largest.ref, is_money=True)) if largest else None


def _is_done(draft: Draft, column: str) -> bool:
    """Whether a column holds what the question's verb did: 收了 is the 实收, and not the 应收."""
    verbs = {item.text[0] for item in draft.words.items if item.text and "verb" in (item.kind, item.argument)}
    moneys = [f.ref.column for f in draft.catalog.fields.values() if f.role == "money"]
    only = {verb for verb in verbs & word_list("handing_money") if sum(verb in name for name in moneys) == 1}
    return (column[:1] in ("实", "已") and column[1:2] in verbs) or bool((only - set("付收交")) & set(column))


def _outlays(draft: Draft) -> tuple[str, ...]:
    """The concepts that a verb of paying points to. What a customer spends is no cost, but what we spend is."""
    texts = {item.text for item in draft.words.items}
    is_collected = bool({"收", "回来"} <= texts or texts & {"收到", "收回"}) and not draft.words.all("not")
    if is_collected or texts & {"赔了", "赔", "paid out", "pay out", "came in", "come in"}:
        return ("paid_amount",)
    if not texts & word_list("paying"):
        return ()
    return ("spend", "cost") if texts & {"we", "cost us", "我们", "公司", "咱", "咱们"} else ("spend",)


def by_concept(draft: Draft, concept: str, item: Item, size: float | None = None) -> Figure | None:
    """The figure that a word such as "heaviest" or "minutes" implies. `size` is that of its unit."""
    things = [i for i in draft.words.items if i.kind == "table" or i.role == "name"]
    near = [i.table for i in things if abs(i.place - item.place) <= 3]
    found = draft.catalog.nearest(concept, draft.finest_table())
    if concept == "score" and not found:
        scores = [f for f in draft.catalog.fields.values() if f.numeric and f.ref.column.endswith("分")]
        found = draft.catalog.nearest("rating", draft.finest_table()) or [(0.3, f) for f in scores]
    if concept == "price" and not found:
        # With no column of prices, the dearest is the one that came to most.
        return main_figure(draft, item)
    if item.text in word_list("long_or_short"):
        lengths = [f for f in draft.catalog.fields.values() if f.ref.table in near and f.numeric]
        found += [(0.4, f) for f in lengths if f.means("length") is not None or f.means("distance") is not None]
    named = [figure.operand for figure in draft.figures] + [i.ref for i in draft.words.all("column")]
    options = [
        (
            cost
            - 0.7 * (f.ref.table in near)
            - 0.5 * (f.ref in named)
            - 0.5 * (f.ref.table == draft.catalog.main_table and any(i.token.verbal for i in draft.words.items))
            + (0.8 if f.unit and size and not 1 / 400 < f.unit.size / size < 400 else 0)
            - 0.4 * bool(f.unit and f.unit.size == size),
            f.ref,
        )
        for cost, f in found
    ]
    if not options:
        return None
    # Of two weights that a word fits alike, the larger is the main one.
    fields = [draft.catalog[ref] for _, ref in options]
    largest = max(abs(f.column.sum or 0) for f in fields) * (len({f.unit for f in fields}) == 1)
    # "To resolve" points to the resolution time.
    said = {i.text[:5] for i in draft.words.items if len(i.text) > 4 and i.kind in ("filler", "unknown", "verb")}
    said |= {i.text for i in draft.words.all("value") if i.place < item.place}
    verbs = tuple(i.text[:1] for i in draft.words.items if i.token.verbal and not i.text.isascii())
    options = [(cost - 0.8 * ref.column.startswith(verbs), ref) for cost, ref in options]
    options = [
        (cost + f.lesser_than(largest) + 0.4 * f.is_planned - 0.8 * any(w.text[:5] in said for w in f.words), ref)
        for (cost, ref), f in zip(options, fields, strict=True)
    ]
    return draft.add(Figure(item, item, draft.choices.pick(f"implied:{item.place}", options), implied=True))
