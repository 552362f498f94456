"""What a quantity is worth, which multiplies it by a price."""

from sumwise.query.intent import Formula, Ref
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.draft import Draft, Figure
from sumwise.query.parsing.prices import is_cost, priced_by_unit, stocks_and_prices
from sumwise.query.parsing.sentence import Item, claim


def read_worth(draft: Draft) -> None:
    valued = [item for item in draft.words.items if item.text in word_list("worth") and item.kind != "column"]
    if not _read_worth_of_stock(draft, valued):
        _read_worth_at_a_price(draft, [item for item in valued if not item.used])


def _read_worth_of_stock(draft: Draft, valued: list[Item]) -> bool:
    """ "What is the stock worth" and "the money tied up in it" need name no price."""
    words, found = draft.words, stocks_and_prices(draft.catalog)
    if found is None:
        return False
    stock, prices = found
    held = [figure for figure in draft.figures if figure.operand == stock.ref]
    named = [price for price in prices if any(figure.operand == price.ref for figure in draft.figures)]
    amounts = [f for f in draft.figures if f.first.text in word_list("worth") | word_list("vague_amounts")]
    amounts = [figure for figure in amounts if figure.first.sense.cost > 0]
    tied = [item for item in words.items if item.text in word_list("tying_up")]
    money = words.all("money", "howmuch")
    amounts += [figure for figure in draft.figures if figure.first in money]
    is_asked = (held and (valued or amounts)) or (tied and (money or valued or amounts))
    others = [f for f in draft.figures if f not in (*held, *amounts) and f.operand not in [p.ref for p in named]]
    if not is_asked or others or (words.all("and") and held and amounts) or words.all("compare"):
        return False
    at_cost = [item for item in words.items if item.text.removeprefix("at ") in ("cost", "成本", "成本价")]
    options = [
        (0.4 * place - 2 * (is_cost(price) if at_cost else price in named), price) for place, price in enumerate(prices)
    ]
    price = draft.choices.pick("price", options)
    first = held[0].first if held else tied[0]
    bases = [words.before(figure.first) for figure in draft.figures if figure not in held]
    claim(*valued, *tied, *money, *at_cost, *(item for item in bases if item.kind == "by"))
    is_total = not words.all("most", "least", "list", "sort", "direction")
    draft.figures = [Figure(first, first, Formula("*", stock.ref, price.ref), "sum" * is_total, is_money=True)]
    return True


def _read_worth_at_a_price(draft: Draft, valued: list[Item]) -> None:
    """ "What are the returns worth at list price" multiplies."""
    at_a_price = any(draft.words.before(figure.first, ()).text == "at" for figure in draft.figures)
    valued = valued or [item for item in draft.words.items if at_a_price and item.text == "cost us"]
    fields = {draft.catalog[f.operand].role: f for f in draft.figures if isinstance(f.operand, Ref)}
    if valued and at_a_price and len(draft.figures) == 1 and "level" in fields:
        rate = fields["level"]
        assert isinstance(rate.operand, Ref)
        if product := priced_by_unit(draft.catalog, draft.catalog[rate.operand], draft.catalog.main_table):
            claim(*valued, *draft.words.free("howlong"))
            rate.operand, rate.function = product, "sum"
        else:
            draft.doubt("unexplained", words=[valued[0].token.text])
    elif valued and len(draft.figures) == 2 and set(fields) == {"quantity", "level"}:
        quantity, price = fields["quantity"], fields["level"]
        if any(item.kind == "and" for item in draft.words.between(quantity.first, price.first)):
            return
        assert quantity.operand and price.operand
        claim(*valued, *(i for i in [draft.words.before(price.first)] if i.kind == "by"))
        quantity.operand, price.used = Formula("*", quantity.operand, price.operand), True
        quantity.function = (
            "sum"
            if draft.words.items[0].text in ("what's", "what", "how much") and not draft.words.all("most", "least")
            else ""
        )
