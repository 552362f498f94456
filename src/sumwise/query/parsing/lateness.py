"""Conditions that hold one date of a row against another: late, on time, the same day."""

from sumwise.query.fields import Field
from sumwise.query.intent import Aggregate, Combined, Compare, Condition, Formula, Missing
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.conditions import denial_of
from sumwise.query.parsing.draft import Draft, Figure, Filter
from sumwise.query.parsing.idle_words import IDLE
from sumwise.query.parsing.sentence import Item, claim
from sumwise.query.parsing.stages import is_unfinished
from sumwise.query.parsing.states import before_day, is_a_deadline


def read_lateness(draft: Draft) -> None:
    """It holds only for a word that no status, flag or figure of the data has taken."""
    for item in draft.words.free("absent", "unknown"):
        word = item.text.replace("-", " ").removesuffix("率").removesuffix(" rate")
        kind = next((kind for kind in ("late", "timely", "run_over") if word in word_list(kind)), "")
        if not kind or not (dates := deadline_and_deed(draft)):
            continue
        due, done = dates
        denial = denial_of(draft, item)
        claim(
            item, *(i for i in draft.words.free("column") if i.ref == due.ref or (i.ref == done.ref and i.names_event))
        )
        item.sense, item.field = Sense("value", 0, due.ref, data=()), due
        if kind == "run_over" and _is_still_due(draft, item):
            draft.filters.append(Filter(item, before_day(draft, due.ref, draft.today, bool(denial))))
            if not is_unfinished(draft):
                draft.filters.append(Filter(item, Missing(done.ref)))
            continue
        test = Compare(done.ref, ">" if (kind != "timely") != bool(denial) else "<=", due.ref)
        rates = [i for i in draft.words.free("share") if i.argument == "rate" or not draft.words.chinese]
        if word != item.text.replace("-", " ") or rates:
            _add_rate(draft, item, test, done, rates)
        else:
            draft.filters.append(Filter(item, test))


def read_same_day(draft: Draft) -> None:
    """当天修好 holds a row's last date against its first."""
    words = draft.words
    for item in words.items:
        day = words.after(item, ())
        is_said = (item.text, day.text) in (("当", "天"), ("the same", "day"), ("same", "day")) and item.kind != "value"
        dates = [f.ref for f in draft.catalog.dates(draft.finest_table()) if f.role == "date"] if is_said else []
        if len(dates) == 2 and not is_a_deadline(dates[1].column) and not item.used:
            day.sense, day.field = IDLE, None
            claim(item, *(i for i in words.free("column") if i.ref in dates and i.token.verbal))
            draft.filters.append(Filter(item, Compare(Formula("days", dates[0], dates[1]), "=", 0)))


def deadline_and_deed(draft: Draft) -> tuple[Field, Field] | None:
    catalog = draft.catalog
    for table in sorted(catalog.tables, key=lambda table: catalog.joins.distance(draft.finest_table(), table)):
        dates = [field for field in catalog.dates(table) if field.role == "date"]
        dues = [field for field in dates if is_a_deadline(field.ref.column)]
        deeds = [field for field in dates[1:] if field not in dues]
        if len(dues) == 1 and deeds:
            return dues[0], draft.choices.pick("deed", [(0.25 * place, f) for place, f in enumerate(deeds[::-1])])
    return None


def _is_still_due(draft: Draft, item: Item) -> bool:
    """逾期 may be said of what is still owed, or of what came in late."""
    if item.text.isascii() or is_unfinished(draft):
        return True
    is_past = any(other.text in ("过", "了", "才") or other.argument == "rate" for other in draft.words.items)
    return draft.choices.pick("still due", [(0, not is_past), (0.25, is_past)])


def _add_rate(draft: Draft, item: Item, test: Condition, done: Field, markers: list[Item]) -> None:
    """What has not happened yet is neither late nor on time."""
    table = done.ref.table
    claim(*markers, *(i for i in draft.things() if i.table == table and i.kind == "table"))
    whole = Aggregate("count", table, where=(Missing(done.ref, negated=True),))
    name = (
        item.token.text
        if item.text.endswith(("率", "rate"))
        else item.token.text + ("率" if draft.words.chinese else " rate")
    )
    draft.add(Figure(item, item, built=Combined("share", Aggregate("count", table, where=(test,)), whole, name)))
