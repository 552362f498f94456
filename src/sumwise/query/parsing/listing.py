"""Whether a question asks for rows rather than totals, and which columns of them."""

from sumwise.query import intent as blocks
from sumwise.query.intent import Intent, OneOf, Operand, Order, Ref, find, home_of
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.draft import CannotComposeError, Draft, Figure
from sumwise.query.parsing.relations import tests_as_filters
from sumwise.query.parsing.sentence import EDGE, Item, claim

_MOST_EXTRA_COLUMNS = 3


def lists_attributes(draft: Draft, columns: list[Item]) -> bool:
    """ "The name and date of each battle" lists rows."""
    tables = [group.item for group in draft.groups if group.item.kind == "table"]
    return bool(tables and columns) and all(draft.catalog.joins.reaches_up(tables[0].table, c.table) for c in columns)


def _names_rows(draft: Draft, item: Item, table: str) -> bool:
    """Whether each of these things is one row of `table`, or belongs to just one."""
    catalog = draft.catalog
    if not catalog.joins.reaches_up(item.table, table):
        return False
    if item.kind == "table":
        return draft.count_of(item).function == "count"
    return catalog[draft.key_of(item)].column.unique or (item.role == "date" and item.table != catalog.main_table)


def _follows_figure(draft: Draft, table: Item, superlative: Item) -> bool:
    words = draft.words
    figure = words.before(words.before(table, ()), ())
    ranks_by = words.before(table, ()).text == "of" and words.before(figure).kind == "by" and figure.is_number_column
    spent_on = words.before(table, ()).text in ("on", "in", "for", "from") and figure is superlative
    spent_on = spent_on or (
        words.before(table, ()).text in ("on", "across", "from")
        and words.before(figure, ()) is superlative
        and table.text.endswith("s")
    )
    source = words.before(table, {"filler", "value", "period"})
    named = draft.figure_at(words.before(source, ()))
    is_source = source.text in ("from", "on", "across", "in", "for") and table.text.endswith("s") and named is not None
    return (ranks_by or spent_on or is_source) and superlative.place < table.place


def _only_sorts_groups(draft: Draft, key: Figure) -> bool:
    """ "Sales by city, highest first" has a row for each city, whatever rows the question speaks of."""
    things = [group.item for group in draft.groups if group.item.is_thing]
    is_coarser = bool(draft.groups) and not any(_names_rows(draft, item, key.table) for item in things)
    return is_coarser and (key.function == "sum" or not draft.words.all("list", "whole_rows"))


def within_each(draft: Draft) -> bool:
    return any(group.marker.argument or not draft.words.chinese for group in draft.groups)


def is_listing(draft: Draft, targets: list[Item]) -> bool:
    words, rank, outputs = draft.words, draft.rank, draft.outputs()
    key = rank.figure if rank else None
    figures = [*outputs, *([key] if key else [])]
    if rank and key and not rank.limit and key.function and _only_sorts_groups(draft, key):
        return False
    if any(figure.built or figure.function not in ("", "sum") for figure in figures):
        plain = key and key.function in ("avg", "min", "max") and not key.built and all(f.is_bare for f in outputs)
        return bool(plain and key and any(_names_rows(draft, t, key.table) for t in targets))
    if not figures:
        tested = [key for _, key, _ in draft.tests]
        return not tested and (not draft.groups or bool(rank) or lists_attributes(draft, targets))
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
    if (
        rank
        and key
        and (not rank.limit or (key.function == "sum" and not within_each(draft)))
        and _only_sorts_groups(draft, key)
    ):
        return False
    if rank and words.tagged("who", "money") and not any(item.text in word_list("single") for item in words.items):
        return False
    if rank:
        rows = [i for i in words.all("rows") if not i.argument and not draft.figure_at(i)]
        rows = [i for i in rows if not (targets and words.before(i, ()).kind == "which" and words.after(i) is EDGE)]
        # The 单 of 签单 is part of a verb.
        rows = [i for i in rows if not (words.chinese and targets and words.before(i, ()).argument == "verb")]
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
        # In "clients by value of orders" the orders only say whose value it is.
        owned = [i for i in owned if i in targets or not (targets and _follows_figure(draft, i, rank.item))]
        rivals = any(len(getattr(f.condition, "values", ())) > 1 for f in draft.filters)
        owned = [i for i in owned if not (i.qualifies in targets and i.qualifies and i.qualifies.role == "category")]
        totalled = words.all("overall", "running") or (key and (key.function == "sum" or key.first.text[:1] == "总"))
        is_coarser = all(t.table != table or (t.kind == "column" and key and key.function == "sum") for t in targets)
        if targets and not by_row and totalled and is_coarser and not rows:
            return False
        if by_row or owned or rows or not (contenders or grouped or rivals):
            return True
        if key and key.is_bare and isinstance(key.operand, Ref) and not draft.catalog[key.operand].additive:
            if any(item.text in ("single", "单次", "单笔") for item in words.items):
                return True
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
    theirs = words.all("list") and any(words.before(f.first, ()).text == "their" for f in outputs)
    if (
        by_row
        or pinned
        or (theirs and not any(draft.catalog[r].additive for f in outputs for r in find(f.operand, Ref)))
        or (words.all("list", "whole_rows") and any(_names_rows(draft, i, table) for i in owners))
    ):
        return True
    if any(words.before(f.first).kind == "count" or f.first.kind == "count" for f in outputs):
        return False
    is_owned = any(_names_rows(draft, item, table) for item in owners)
    additive = all(draft.catalog[ref].additive for figure in outputs for ref in find(figure.operand, Ref))
    if is_owned and (targets != [i for i in targets if i.kind == "table"] or not additive or words.all("distinct")):
        return True
    return not additive and not targets and bool(words.all("distinct", "list"))


def build_listing(draft: Draft, targets: list[Item]) -> Intent:
    words, catalog, rank = draft.words, draft.catalog, draft.rank
    tests_as_filters(draft, [])
    within = tuple(d for g in draft.groups for d in g.dimensions) if rank and rank.limit else ()
    targets = targets + [g.item for g in draft.groups if not within and not (targets and g.item.kind == "table")]
    if not all(item.is_thing or item.kind == "column" for item in targets):
        raise CannotComposeError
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
    against = [
        c.value for f in draft.filters if isinstance(c := f.condition, blocks.Compare) and isinstance(c.value, Ref)
    ]
    homes = {home_of(operand) for operand in (*compared, *against)} if against else set()
    # Rows that are held against another table's are told by the key that the two share.
    shared = [own for own, to in catalog.joins.parent.items() if own.table == table and to.table in homes]
    against = [ref for ref in against if catalog.joins.reaches_up(table, ref.table)]
    own = [operand for operand in compared if home_of(operand) == table or shared]
    return [*([key] if key else []), *shared, *own, *against, *rest]
