"""Puts a draft's parts together as one intent: a list of rows, a ranking, or figures by group."""

from dataclasses import replace

from sumwise.query import intent as blocks
from sumwise.query.intent import Aggregate, Dimension, Has, Intent, Measure, OneOf, Operand, Order, Ref, find, home_of
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.draft import CannotComposeError, Draft, Figure, Filter
from sumwise.query.parsing.figures import add_count
from sumwise.query.parsing.persons import opens, people
from sumwise.query.parsing.relations import subject_of, tests_as_filters
from sumwise.query.parsing.sentence import EDGE, Item, claim

_MOST_EXTRA_COLUMNS = 3


def assemble(draft: Draft) -> Intent:
    _drop_inclusions(draft)
    _add_unsaid_figure(draft)
    targets = draft.shown = _targets(draft)
    intent = _listing(draft, targets) if _is_listing(draft, targets) else _summary(draft, targets)
    return _with_context(draft, intent)


def _drop_inclusions(draft: Draft) -> None:
    """ "Including refunds" and 退款的也算 leave nothing out."""
    words = draft.words
    for found in list(draft.filters):
        before, after = words.before(found.item, {"filler"}), words.after(found.item, {"of", "table"})
        counts_too = after.text == "也" and words.after(after, ()).text in ("算", "算上", "包括", "统计", "要")
        if not found.denial and (counts_too or before.text in ("including", "include", "包括", "算上")):
            draft.filters.remove(found)


def _add_unsaid_figure(draft: Draft) -> None:
    words = draft.words
    if draft.outputs() or draft.rank or draft.tests:
        return
    tables = [i for i in draft.things() if i.kind == "table" and not i.token.verbal and not i.qualifies]
    moneyed = words.all("howmuch") or words.tagged("verb", "money") or words.tagged("verb", "sold")
    others = [i for i in draft.things() if i.kind == "column"]
    asker = next(iter(words.all("howmuch", "verb", "overall", "by", "every", "apart")), None)
    opening = [item.text for item in words.items[:2]]
    paid = opening in (["what", "did"], ["what", "do"], ["what", "does"]) and not others and draft.filters
    if paid and not words.all("list") and not words.tagged("verb", "bought") and not words.tagged("verb", "sold"):
        claim(*tables)
        draft.main_figure(words.items[0])
    elif words.all("howmuch") or _names_spending(draft) or (moneyed and draft.groups and not others):
        draft.main_figure(asker or EDGE)
    elif not draft.groups and not others and tables and _is_a_caption(draft, tables[0]):
        claim(tables[0])
        add_count(draft, tables[0], tables[0], tables[0])
    elif not draft.groups and not tables and draft.filters and not others and _names_only_events(draft):
        draft.add(Figure(EDGE, EDGE, built=Aggregate("count", draft.finest_table()), implied=True))
    elif draft.groups and not _lists_attributes(draft, others):
        thing = next(iter(tables + others), None)
        if thing:
            claim(thing)
            add_count(draft, thing, thing, thing)
        elif not draft.earlier_table:
            draft.add(Figure(EDGE, EDGE, built=Aggregate("count", draft.finest_table()), implied=True))
            if not words.all("rows", "breakdown") and not words.tagged("by", "after") and not draft.filters:
                draft.doubt("guessed_count")


def _names_spending(draft: Draft) -> bool:
    """In "Q4 spend with regional carriers" the verb is a noun, and the figure that is asked for."""
    words = draft.words
    nouns = [item for item in words.tagged("verb", "money") if item.text in ("spend", "pay") and not item.token.verbal]
    return bool(nouns) and not words.all("which", "who", "list", "not", "when")


def _is_a_caption(draft: Draft, table: Item) -> bool:
    """ "Visits in June", with no word for showing or listing them, is their number."""
    words = draft.words
    kinds = {"table", "value", "period", "in", "mark", "of"}
    bare = all(item.kind in kinds or item.text in ("the", "during") for item in words.items)
    return bare and bool(words.all("period")) and table.table == draft.catalog.main_table and not words.chinese


def _names_only_events(draft: Draft) -> bool:
    """ "Arrivals in June" counts the rows that the date is of."""
    dates = [item for item in draft.words.all("column") if item.role == "date" and item.text.endswith("s")]
    return bool(dates) and not draft.words.all("list", "which", "who", "when", "whole_rows")


def _lists_attributes(draft: Draft, columns: list[Item]) -> bool:
    """ "The name and date of each battle" lists rows."""
    tables = [group.item for group in draft.groups if group.item.kind == "table"]
    return bool(tables and columns) and all(draft.catalog.joins.reaches_up(tables[0].table, c.table) for c in columns)


def _targets(draft: Draft) -> list[Item]:
    """What the question asks to see, besides its figures."""
    words = draft.words
    _claim_repeated_columns(draft)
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
    for item in words.free("who", "when", "where"):
        asked = _asked_by(draft, item) if not (targets and item.kind != "when") and opens(draft, item) else None
        claim(item)
        if asked and item.kind == "when":
            targets = [t for t in targets if t.kind == "column" and t.role != "date"]
        targets += [asked] if asked else []
    return sorted(targets, key=lambda item: item.place)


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


def _names_rows(draft: Draft, item: Item, table: str) -> bool:
    """Whether each of these things is one row of `table`, or belongs to just one."""
    catalog = draft.catalog
    if not catalog.joins.reaches_up(item.table, table):
        return False
    if item.kind == "table":
        return draft.count_of(item).function == "count"
    return catalog[draft.key_of(item)].column.unique or (item.role == "date" and item.table != catalog.main_table)


def _is_listing(draft: Draft, targets: list[Item]) -> bool:
    words, rank, outputs = draft.words, draft.rank, draft.outputs()
    key = rank.figure if rank else None
    figures = [*outputs, *([key] if key else [])]
    if any(figure.built or figure.function not in ("", "sum") for figure in figures):
        plain = key and key.function in ("avg", "min", "max") and not key.built and all(f.is_bare for f in outputs)
        return bool(plain and key and any(_names_rows(draft, t, key.table) for t in targets))
    if not figures:
        tested = [key for _, key, _ in draft.tests]
        return not tested and (not draft.groups or bool(rank) or _lists_attributes(draft, targets))
    table = (key or figures[0]).table
    owners = [i for i in draft.things() if i.kind == "table" and not draft.figure_at(i.qualifies or EDGE)]
    each = [group.item for group in draft.groups if group.item.is_thing]
    by_row = any(_names_rows(draft, item, table) for item in targets if item.kind == "column")
    # "The age and city of the guests" lists guests, whichever of the two stands next to the word for them.
    joined = any(words.after(f.last).kind == "and" or words.before(f.first).kind == "and" for f in outputs)
    by_row = by_row or bool(
        not rank
        and targets
        and joined
        and any(i.kind == "table" and _names_rows(draft, i, table) for i in draft.things())
    )
    if rank:
        rows = [i for i in words.all("rows") if not i.argument and not draft.figure_at(i)]
        contenders = targets or [g.item for g in draft.groups if g.marker is g.item or not rank.limit or rank.stated]
        grouped = any(group.marker is group.item and group.marker.kind == "grain" for group in draft.groups)
        owned = [i for i in owners if _names_rows(draft, i, table) and not i.token.verbal]
        owned = [
            i
            for i in owned
            if i in targets
            or words.before(i, {"filler", "classifier"}).text in ("那", "这")
            or not any(
                (
                    (words.is_asked(t) and t.kind == "column")
                    or (t.kind == "table" and t.table != table and words.chinese)
                )
                and words.before(i).kind != "of"
                and abs(i.place - rank.item.place) > 2
                for t in targets
            )
        ]
        rivals = any(len(getattr(f.condition, "values", ())) > 1 for f in draft.filters)
        if targets and not by_row and words.all("overall") and all(t.table != table for t in targets):
            return False
        if by_row or owned or rows or not (contenders or grouped or rivals):
            return True
        if key and key.is_bare and isinstance(key.operand, Ref) and not draft.catalog[key.operand].additive:
            by_nature = bool(key.implied) or not rank.limit
            return draft.choices.pick("level", [(0, by_nature and not draft.groups), (0.25, not by_nature)])
        return False
    if any(figure.function for figure in outputs) or draft.tests:
        return False
    if each:
        return len(each) == len(draft.groups) and all(_names_rows(draft, item, table) for item in each)
    if draft.groups or words.all("howmuch", "overall"):
        return False
    pins = [f.condition for f in draft.filters if isinstance(f.condition, OneOf | blocks.Beside)]
    pinned = any(
        isinstance(c, blocks.Beside)
        or (draft.catalog[c.ref].column.unique and draft.catalog.joins.reaches_up(c.ref.table, table) and not c.negated)
        for c in pins
    )
    if by_row or pinned or (words.all("list", "whole_rows") and any(_names_rows(draft, i, table) for i in owners)):
        return True
    if any(words.before(f.first).kind == "count" or f.first.kind == "count" for f in outputs):
        return False
    is_owned = any(_names_rows(draft, item, table) for item in owners)
    additive = all(draft.catalog[ref].additive for figure in outputs for ref in find(figure.operand, Ref))
    if is_owned and (targets != [i for i in targets if i.kind == "table"] or not additive or words.all("distinct")):
        return True
    return not additive and not targets and bool(words.all("distinct", "list"))


def _listing(draft: Draft, targets: list[Item]) -> Intent:
    words, catalog, rank = draft.words, draft.catalog, draft.rank
    tests_as_filters(draft, [])
    within = tuple(d for g in draft.groups for d in g.dimensions) if rank and rank.limit else ()
    targets = targets + [g.item for g in draft.groups if not within and not (targets and g.item.kind == "table")]
    placed: list[tuple[int, Operand]] = [(f.first.place, f.operand) for f in draft.outputs() if f.operand]
    placed += [(i.place, ref) for i in targets for ref in ([i.ref] if i.kind == "column" else catalog.label(i.table))]
    asked = [operand for _, operand in sorted(placed, key=lambda pair: pair[0])]
    key = (rank.figure.operand if rank.figure else rank.column) if rank else None
    tables = [home_of(node) for node in (*asked, *within, *([key] if key else []))] or draft.tables_in_play()
    table = next((t for t in tables if all(catalog.joins.reaches_up(t, other) for other in tables)), tables[0])
    if not asked and not (rank or words.all("whole_rows", "list", "rows", "which")):
        raise CannotComposeError
    whole = bool(words.all("whole_rows")) and all(item.kind == "table" for item in targets) and not draft.outputs()
    unnamed = all(item.kind == "table" for item in targets) and not draft.outputs()
    rivals = [
        c.ref for f in draft.filters if isinstance(c := f.condition, OneOf) and len(c.values) > 1 and not c.negated
    ]
    beside = [ref for f in draft.filters if isinstance(f.condition, blocks.Beside) for ref in find(f.condition, Ref)]
    extras: list[Operand] = [ref for ref in within if isinstance(ref, Ref)]
    if not asked:
        asked = [*(rivals or beside or catalog.label(table))]
    elif not targets and (rank or rivals):
        extras += rivals or catalog.label(table)
    trailing: list[Operand] = [key] if key else []
    if unnamed:
        trailing += _telling_columns(draft, table)
    room = _MOST_EXTRA_COLUMNS - len(extras)
    columns = tuple(dict.fromkeys((*extras, *asked, *[c for c in dict.fromkeys(trailing) if c not in asked][:room])))
    categories = all(isinstance(c, Ref) and not catalog[c].column.unique for c in columns)
    mentions_rows = any(i.table == table and not words.is_asked(i) for i in words.all("table"))
    asked_which = any(words.before(i, {"classifier"}).kind == "which" for i in targets)
    distinct = bool(words.all("distinct")) or (
        categories and not unnamed and (asked_which or not mentions_rows) and not draft.outputs()
    )
    claim(*targets, *words.all("whole_rows"))
    return Intent(
        table,
        columns=() if whole else columns,
        order=Order(key, rank.descending) if rank else None,
        limit=rank.limit if rank else None,
        offset=rank.offset if rank else 0,
        within=within,
        distinct=distinct and not (rank and rank.limit),
    )


def _telling_columns(draft: Draft, table: str) -> list[Operand]:
    """What to show beside the name of each listed thing."""
    catalog = draft.catalog
    compared = [c.operand for f in draft.filters for c in [f.condition] if isinstance(c, blocks.Compare)]
    fields = catalog.by_table[table]
    rest = [f.ref for role in ("date", "money", "category") for f in fields if f.role == role and f.ref not in compared]
    key = catalog.key(table)
    return [*([key] if key else []), *(operand for operand in compared if home_of(operand) == table), *rest]


def _summary(draft: Draft, targets: list[Item]) -> Intent:
    words, catalog, rank = draft.words, draft.catalog, draft.rank
    ranked = rank.figure if rank else None
    tested = [thing for _, _, thing in draft.tests]
    aggregated = bool(draft.outputs()) and not rank
    targets = [t for t in targets if t.kind == "column" or not aggregated or words.is_asked(t)]
    outer = tuple(d for group in draft.groups for d in group.dimensions)
    inner: list[Dimension] = [d for item in targets for d in draft.dimensions_of(item)]
    owners = [
        i for i in draft.things() if i.kind == "table" and any(t.table == i.table and t is not i for t in targets)
    ]
    home = next((f.table for f in (ranked, *draft.outputs(), *(t.figure for t, _, _ in draft.tests)) if f), "")
    # "The names of the customers with most orders" ranks customers, whatever they are called.
    kinds = [t for t in targets if t.role == "category"]
    owners = [i for i in owners if not any(_is_picked(draft, t) or (aggregated and not draft.tests) for t in kinds)]
    inner += [draft.key_of(i) for i in owners if i.table != home and (not i.qualifies or i in tested)]
    inner += [catalog.identity(t.ref) for t in targets if t.kind == "column" and catalog.identity(t.ref).table != home]
    if inner and (rank or draft.tests):
        for figure in draft.outputs():
            if figure.is_bare and isinstance(figure.operand, Ref) and figure.table != home:
                figure.used = True
                inner.append(figure.operand)
    unmarked = [t for t in targets if aggregated and t.kind == "column" and not words.is_asked(t) and not draft.tests]
    if any(
        words.before(t).kind != "and" and words.after(t).kind != "and" and not words.all("by", "apart")
        for t in unmarked
    ):
        draft.doubt("guessed_shape")
    ranked_grains = [d for g in draft.groups if g.marker.kind == "grain" for d in g.dimensions]
    outer, inner = tuple(d for d in outer if d not in ranked_grains), inner + ranked_grains
    inner += compared_values(draft, bool(rank and not inner and not outer), (*outer, *inner))
    groups = tuple(dict.fromkeys((*outer, *inner)))
    tests = tests_as_filters(draft, [ref for ref in groups if isinstance(ref, Ref)])
    measures: list[Measure] = []
    for figure in (*draft.outputs(), *([ranked] if ranked else [])):
        measures += [*figure.companions, draft.measure(figure)]
    measures += [test.measure for test in tests]
    if not measures and groups:
        return _listing(draft, targets)
    if not measures or (rank and not groups):
        raise CannotComposeError
    claim(*targets)
    order = None
    if rank:
        order = Order(draft.measure(ranked) if ranked else rank.column, rank.descending)
        if not ranked and rank.column not in groups:
            raise CannotComposeError
    return Intent(
        home_of(measures[0]),
        groups=groups,
        measures=tuple(dict.fromkeys(measures)),
        tests=tuple(tests),
        order=order,
        limit=rank.limit if rank else None,
        offset=rank.offset if rank else 0,
        within=outer if rank and rank.limit and inner else (),
    )


def _is_picked(draft: Draft, item: Item) -> bool:
    return draft.words.before(item, {"classifier", "distinct"}).kind == "which"


def compared_values(draft: Draft, needed: bool, groups: tuple[Dimension, ...]) -> list[Dimension]:
    """ "Sales of A and B" gives each its row, unless one total is asked for."""
    words = draft.words
    for found in draft.filters:
        condition = found.condition
        named = [i for i in words.all("value") if i.ref == getattr(condition, "ref", None)]
        if not isinstance(condition, OneOf) or len(named) < 2 or condition.negated or condition.ref in groups:
            continue
        if any(isinstance(figure.built, blocks.Combined) and figure.companions for figure in draft.figures):
            continue
        apart = (
            needed
            or words.all("apart", "versus")
            or [i for i in words.all("by") if i.argument == "after" or (i.argument == "each" and not i.used)]
        )
        together = words.all("overall", "or") or draft.rank or any(isinstance(group, Ref) for group in groups)
        summed = any(f.function == "sum" for f in draft.outputs())
        if apart or (not together and draft.choices.pick("apart", [(0, not summed), (0.45, summed)])):
            claim(*words.free("versus"), *(i for i in words.free("by") if i.argument == "each"))
            return [condition.ref]
    return []


def _with_context(draft: Draft, intent: Intent) -> Intent:
    """Adds the filters, and accounts for the tables that are named but not otherwise used."""
    _catalog, joins = draft.catalog, draft.catalog.joins
    filters = [found.condition for found in sorted(draft.filters, key=lambda found: found.item.place)]
    # A condition that a test already applies to a thing's rows must not also demand such a row.
    inside = [c for each in filters if isinstance(each, blocks.Reaches) for c in each.conditions]
    filters = [c for c in filters if c not in inside or joins.reaches_up(intent.table, home_of(c))]
    intent = replace(intent, filters=tuple(filters))
    used = {intent.table, *(ref.table for ref in find(intent, Ref)), *(b.table for b in find(intent, Aggregate))}
    used |= {has.table for has in find(intent, Has)}
    passed = {hop.target.table for table in used for hop in joins.route(intent.table, table) or ()}
    for item in draft.things():
        route = joins.route(intent.table, item.table) if item.kind == "table" else None
        if route is None:
            continue
        claim(item)
        if item.table not in used | passed and joins.is_below(item.table, intent.table):
            filters.append(Has(route[0].source, item.table))
            used.add(item.table)
    keys = [i.ref for i in draft.words.all("column") if i.ref in joins.parent]
    keys += [
        s.ref
        for i in draft.words.items
        for s in i.token.senses
        if s.ref in joins.parent and s.ref and s.kind == "column"
    ]
    via = _via(draft, intent, keys)
    names = {
        i.sense.ref or Ref(i.table, ""): i.token.text
        for i in reversed(draft.words.all("column", "table"))
        if not i.token.verbal and not i.asks and len(i.text) > 1
    }
    return replace(intent, filters=tuple(filters), via=via, words=tuple(names.items()))


def _via(draft: Draft, intent: Intent, named: list[Ref]) -> tuple[Ref, ...]:
    """Where two keys lead to one table, the one that the question names, or else a choice."""
    joins = draft.catalog.joins
    via: list[Ref] = []
    tables = {ref.table for ref in find(intent, Ref)} | {b.table for b in find(intent, Aggregate)}
    for table in sorted(tables | {has.table for has in find(intent, Has)}):
        for hop in joins.route(intent.table, table) or ():
            keys = [rival.foreign_key for rival in joins.rivals(hop)]
            if len(keys) > 1 and not set(keys) & set(via):
                said = [key for key in keys if key in named or draft.catalog[key].way in _ways(draft)]
                options = [(0.3 * place + 2 * (bool(said) and key not in said), key) for place, key in enumerate(keys)]
                via.append(draft.choices.pick(f"via:{hop.target.table}", options))
    return tuple(via)


def _ways(draft: Draft) -> list[str]:
    texts = {item.text for item in draft.words.items} - {"to", "去"}
    return [way for way, verbs in (("destination", "arriving"), ("origin", "leaving")) if texts & word_list(verbs)]
