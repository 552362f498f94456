"""Words that a status or a blank answers, where no figure does: the collection rate, and what is unassigned."""

from sumwise.query.intent import Aggregate, Combined, Missing, OneOf
from sumwise.query.lexicon import standard_metrics, word_list
from sumwise.query.parsing.conditions import denial_of
from sumwise.query.parsing.draft import Draft, Figure, Filter
from sumwise.query.parsing.sentence import claim


def read_collection_rate(draft: Draft) -> None:
    """With no column of what was paid, it is the share of the money whose status says so."""
    words, catalog = draft.words, draft.catalog
    for item in words.free("absent"):
        if (
            standard_metrics().get(item.text) is not standard_metrics()["collection rate"]
            or words.all("count")[1:]
            or words.tagged("count", "rows")
        ):
            continue
        for status in (field for field in catalog.fields.values() if field.role == "category"):
            paid = tuple(value for value in status.column.values[:8] if value.lower() in word_list("settled"))
            moneys = [field for field in catalog.by_table[status.ref.table] if field.role == "money"]
            if paid and moneys and not item.used:
                money = max(moneys, key=lambda field: field.total).ref
                claim(item, *(other for other in words.free("column") if other.ref == money))
                part, whole = (
                    Aggregate("sum", money.table, money, where) for where in ((OneOf(status.ref, paid),), ())
                )
                draft.add(Figure(item, item, built=Combined("share", part, whole, item.token.text)))


def read_unassigned(draft: Draft) -> None:
    catalog = draft.catalog
    for item in (item for item in draft.words.free("absent", "unknown") if item.text in word_list("unassigned")):
        fields = catalog.by_table[draft.finest_table()]
        owners = [f for f in fields if f.column.nulls and (f.is_staff or f.ref in catalog.joins.parent)]
        if len(owners) == 1:
            denial = denial_of(draft, item)
            claim(item)
            draft.filters.append(Filter(item, Missing(owners[0].ref, bool(denial)), denial))
