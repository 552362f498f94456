"""The things that a question asks to see, besides its figures."""

from sumwise.query import intent as blocks
from sumwise.query.intent import OneOf, Ref, find
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.draft import Draft, Filter
from sumwise.query.parsing.persons import opens, people
from sumwise.query.parsing.relations import subject_of
from sumwise.query.parsing.sentence import Item, claim


def find_targets(draft: Draft) -> list[Item]:
    """What the question asks to see, besides its figures."""
    words = draft.words
    _claim_repeated_columns(draft)
    if draft.rank and any(group.marker is group.item and group.grain for group in draft.groups):
        # The busiest month for admissions is a month, and no admission.
        claim(
            *(
                i
                for i in draft.things()
                if i.kind == "table" and draft.catalog.holds_events(i.table) and not words.is_asked(i)
            )
        )
    subject = subject_of(draft)
    things = [i for i in draft.things() if not (i.token.verbal and i.kind == "table" and i is not subject)]
    columns = [i for i in things if i.kind == "column" and not _only_describes(draft, i)]
    shown = {item.table for item in columns}
    targets = list(columns)
    if subject and subject.kind == "table" and subject.table not in shown and not subject.used:
        heads = words.chinese and all(i.place < subject.place for i in columns) and not draft.outputs()
        listed = not columns or heads or words.is_asked(subject) or words.after(subject).kind == "and"
        # 按员工汇总报销金额 names the table only to say whose amount it is.
        owns = draft.groups and subject.qualifies and draft.figure_at(subject.qualifies)
        targets += [subject] if listed and not owns else []
    listed_with = [i for i in things if i.kind == "table" and i not in targets and not i.qualifies and targets]
    for item in listed_with if not any(figure.built or figure.function for figure in draft.figures) else ():
        # "The order number and customer".
        joiner = words.before(item, {"filler"})
        partner = words.before(joiner, ())
        if (
            joiner.kind == "and"
            and (partner in targets or partner is subject)
            and words.after(item, ()).kind != "value"
        ):
            targets += [item, *[partner] * (partner not in targets)]
    targets += [i for i in things if i.kind == "table" and i not in targets and (i.text.endswith("名") or i.asks)]
    for item in words.free("who", "when", "where"):
        asked = _asked_by(draft, item) if not (targets and item.kind != "when") and opens(draft, item) else None
        if item.kind == "who" and asked and asked.role == "identifier" and not asked.field.is_person:  # type: ignore[union-attr]
            draft.doubt("guessed_column", word=item.token.text, column=asked.ref.column)
        claim(item)
        if asked and item.kind == "when":
            targets = [t for t in targets if t.kind == "column" and t.role != "date"]
        targets += [asked] if asked else []
    in_each = any(group.marker.argument == "each" and group.marker.text[0] != "按" for group in draft.groups)
    if not targets and in_each and draft.rank and draft.rank.stated and words.items[-1].text == "名":
        # 每个班的前三名 are people.
        targets = [item for item in people(draft, words.items[-1]) if item.kind == "table"]
    if (
        not targets
        and all(group.marker.argument == "each" for group in draft.groups)
        and draft.rank
        and draft.rank.item.argument == "@sold"
    ):
        targets = _goods(draft, draft.rank.item)
    return sorted(targets, key=lambda item: item.place)


def _goods(draft: Draft, word: Item) -> list[Item]:
    """A best seller is a product."""
    found = draft.catalog.nearest("product", draft.finest_table(), ("name", "category"))
    options = [(cost + 0.4 * field.is_kind, field) for cost, field in found]
    catalog = draft.catalog
    # With no such name, they are the priced things that the rows refer to.
    parents = dict.fromkeys(to.table for key, to in catalog.joins.parent.items() if key.table == catalog.main_table)
    priced = (t for t in parents if any(f.means("price") is not None for f in catalog.by_table[t]))
    options = options or [(0, catalog[catalog.label(table)[0]]) for table in priced]
    field = draft.choices.pick("goods", options) if options else None
    return [Item(word.place, word.token, Sense("column", ref=field.ref), field, asks=True)] if field else []


def _claim_repeated_columns(draft: Draft) -> None:
    """In "who has English as their language", the column only says what the value is."""
    words = draft.words
    valued = {item.ref for item in words.all("value") if item.used}
    single = {
        c.ref for found in draft.filters for c in find(found.condition, OneOf) if len(c.values) == 1 and not c.negated
    }
    for item in draft.things():
        if (
            item.kind == "column"
            and item.ref in valued
            and not words.is_asked(item)
            and words.before(item).kind != "and"
        ):
            others = [i for i in draft.things() if i is not item]
            item.used = bool(others or draft.outputs()) and (item.ref in single or not (draft.outputs() or draft.rank))


def _only_describes(draft: Draft, item: Item) -> bool:
    """ "Products" in "revenue from office products" and "shipped" in "orders shipped" ask for nothing."""
    words = draft.words
    if (
        (item.token.verbal or item.names_event)
        and words.before(item).kind not in ("which", "and")
        and len(draft.things()) + len(draft.figures) > 1
    ):
        if item.role == "date" and item.field and item.field.column.nulls and not words.all("when"):
            draft.filters.append(Filter(item, blocks.Missing(item.ref, negated=True)))
        claim(item)
        return True
    if not draft.outputs() or draft.rank or draft.tests or words.before(item).kind in ("which", "and"):
        return False
    if words.after(item, ()).kind == "and" and words.all("list"):
        return False
    if item.sense.cost >= 0.4 and item.role == "category" and words.after(item, ()).argument == "rows":
        # 故障次数 asks for no row for each 故障部位.
        claim(item)
        return True
    if words.chinese and words.before(item, ()).text == "的" and words.before(item, {"of"}).kind == "howmuch":
        claim(item)
        return True
    # "The median invoice value" names the rows by their key.
    key = draft.catalog[item.ref].column.unique and item.table == draft.outputs()[0].table
    if (
        key
        and draft.outputs()[0].function
        and (
            words.after(item, ()).is_number_column
            or words.before(item, {"classifier", "units"}).text in ("one", "single", "a", "一")
        )
    ):
        claim(item)
        return True
    before = words.before(item, {"classifier", "of", "all"})
    follows_value = (before.kind in ("value", "term") or before.role == "flag") and item.role != "date"
    introduced = (
        words.before(item, {"filler", "all"}).kind in ("of", "in") and not words.chinese and bool(draft.filters)
    )
    # 各套餐客户的 speaks of the plans.
    introduced = introduced or (
        any(g.item is words.before(item, ()) for g in draft.groups) and words.after(item, ()).text == "的"
    )
    item.used = follows_value or introduced or words.before(item, ()).kind == "all"
    return item.used


def _asked_by(draft: Draft, item: Item) -> Item | None:
    catalog, table = draft.catalog, draft.finest_table()
    pinned = {f.condition.ref for f in draft.filters if isinstance(f.condition, OneOf) and len(f.condition.values) == 1}
    if item.kind == "when":
        named = [i.ref for i in draft.words.all("column") if i.role in ("date", "year")]
        refs = named or [field.ref for field in catalog.dates(table)]
    elif item.kind == "where":
        refs = [f.ref for f in catalog.by_table[table] if any(w.concepts & word_list("places") for w in f.words)]
    else:
        rivals = [
            f.condition.ref for f in draft.filters if isinstance(f.condition, OneOf) and len(f.condition.values) > 1
        ]
        found = people(draft, item)
        if found and not rivals and found[0].sense.ref not in pinned:
            return found[0]
        fields = [f for f in catalog.by_table[table] if f.column.kind == "text"]
        refs = rivals or [f.ref for f in fields if any(w.concepts & word_list("people") for w in f.words)]
        refs = refs or [
            ref
            for found in draft.filters
            if isinstance(found.condition, blocks.Beside)
            for ref in find(found.condition, Ref)
        ]
        refs = [ref for ref in refs if ref not in pinned] or [*catalog.label(table)]
    refs = [ref for ref in refs if ref not in pinned]
    if not refs:
        return None
    ref = draft.choices.pick(f"asked:{item.place}", [(0.25 * place, ref) for place, ref in enumerate(refs)])
    return Item(item.place, item.token, Sense("column", ref=ref), catalog[ref])
