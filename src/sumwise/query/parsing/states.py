"""States that follow from a figure or a date, where no column names them: sold out, expired, past due."""

from dataclasses import replace
from datetime import date

from sumwise.query.catalog import Catalog
from sumwise.query.intent import Compare, During, Ref
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.conditions import denial_of
from sumwise.query.parsing.draft import Draft, Filter
from sumwise.query.parsing.sentence import EDGE, Item, claim


def has_state(catalog: Catalog, state: str) -> bool:
    if state == "empty":
        return bool(catalog.nearest("stock", catalog.main_table))
    return any(
        field.role == "date" and (state == "ahead" or is_a_deadline(field.ref.column))
        for field in catalog.fields.values()
    )


def read_states(draft: Draft) -> None:
    words = draft.words
    for deadline in (item for item in words.free("column") if item.role == "date" and is_a_deadline(item.ref.column)):
        passed = next((i for i in words.onward(deadline, -1, ()) if i.text not in ("了", "the", "their", "its")), EDGE)
        if passed.text in ("过", "过了", "past") and passed.kind != "compare":
            passed.sense = Sense("state", argument="lapsed")
    for item in draft.words.free("state"):
        if item.argument == "empty":
            _read_sold_out(draft, item)
        elif item.argument == "ahead":
            _read_ahead(draft, item)
        else:
            _read_lapsed(draft, item)


def _read_ahead(draft: Draft, item: Item) -> None:
    today = draft.today.isoformat()
    dates = [
        f.ref for f in draft.catalog.dates(draft.finest_table()) if f.role == "date" and str(f.column.maximum) >= today
    ]
    if draft.words.all("period"):
        claim(item)
    elif dates:
        claim(item)
        ref = draft.choices.pick("ahead", [(0.25 * place, ref) for place, ref in enumerate(dates)])
        draft.filters.append(Filter(item, before_day(draft, ref, draft.today, negated=True)))


def _read_sold_out(draft: Draft, item: Item) -> None:
    for _, stock in draft.catalog.nearest("stock", draft.finest_table())[:1]:
        denial = denial_of(draft, item)
        claim(item)
        draft.filters.append(Filter(item, Compare(stock.ref, ">" if denial else "<=", 0)))


def _read_lapsed(draft: Draft, item: Item) -> None:
    catalog, table = draft.catalog, draft.finest_table()
    named = [other for other in draft.words.free("column") if other.role == "date" and is_a_deadline(other.ref.column)]
    dates = [
        f.ref for f in catalog.fields.values() if f.role == "date" and catalog.joins.reaches_up(table, f.ref.table)
    ]
    ends = [other.ref for other in named] or [ref for ref in dates if is_a_deadline(ref.column)]
    if not ends:
        return
    ref = draft.choices.pick("deadline", [(0.25 * place, ref) for place, ref in enumerate(ends)])
    if draft.words.all("period"):  # what expires next month is dated then
        item.sense, item.field = Sense("column", ref=ref), catalog[ref]
        return
    denial = denial_of(draft, item)
    claim(item, *named)
    lapsed = replace(before_day(draft, ref, draft.today, negated=False), negated=bool(denial))
    draft.filters.append(Filter(item, lapsed, denial))
    if item.text in word_list("overdue") and len(draft.filters) == 1:
        draft.doubt("guessed_column", word=item.token.text, column=ref.column)  # those since settled are among them


def is_a_deadline(column: str) -> bool:
    return any(word in column.lower() for word in word_list("deadlines"))


def before_day(draft: Draft, ref: Ref, day: date, negated: bool) -> During:
    """Denied, it is that day or later."""
    text, chinese = day.isoformat(), draft.words.chinese
    if negated:
        return During(ref, text, None, f"{text}起" if chinese else f"from {text}")
    return During(ref, None, text, f"{text}之前" if chinese else f"before {text}")
