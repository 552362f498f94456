"""Puts a draft's parts together as one intent: a list of rows, a ranking, or figures by group."""

from dataclasses import replace

from sumwise.query import intent as blocks
from sumwise.query.intent import Aggregate, Dimension, Has, Intent, Measure, OneOf, Order, Ref, find, home_of
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.draft import CannotComposeError, Draft
from sumwise.query.parsing.listing import build_listing, is_listing, within_each
from sumwise.query.parsing.relations import tests_as_filters
from sumwise.query.parsing.sentence import Item, claim
from sumwise.query.parsing.targets import find_targets
from sumwise.query.parsing.unsaid import add_unsaid_figure


def assemble(draft: Draft) -> Intent:
    _drop_inclusions(draft)
    add_unsaid_figure(draft)
    targets = draft.shown = find_targets(draft)
    intent = build_listing(draft, targets) if is_listing(draft, targets) else _summary(draft, targets)
    return _with_context(draft, intent)


def _drop_inclusions(draft: Draft) -> None:
    """ "Including refunds" and 退款的也算 leave nothing out."""
    words = draft.words
    for found in list(draft.filters):
        before, after = words.before(found.item, {"filler"}), words.after(found.item, {"of", "table"})
        counts_too = after.text == "也" and words.after(after, ()).text in ("算", "算上", "包括", "统计", "要")
        opener = [*words.onward(found.item, -1, ())][-1:]
        counts_too = counts_too or any(i.text in ("含", "包含") and i.place > 0 and not i.used for i in opener)
        claim(*(i for i in opener if counts_too and i.kind == "matches"))
        if not found.denial and (counts_too or before.text in ("including", "include", "incl", "包括", "算上")):
            draft.filters.remove(found)


def _summary(draft: Draft, targets: list[Item]) -> Intent:
    words, catalog, rank = draft.words, draft.catalog, draft.rank
    ranked = rank.figure if rank else None
    tested = [thing for _, _, thing in draft.tests]
    if rank and draft.groups and not (rank.limit and within_each(draft)):
        # The rows that are totalled are no group of their own.
        idle = [t for t in targets if t.kind == "table" and (not rank.limit or (ranked and t.table == ranked.table))]
        targets = [t for t in targets if t not in idle or words.is_asked(t) or t in tested]
    aggregated = bool(draft.outputs()) and not rank
    targets = [
        t for t in targets if t.kind == "column" or not aggregated or words.is_asked(t) or _is_shown_with(draft, t)
    ]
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
    summarised = words.items[-1].text in ("汇总", "统计") and all(
        t.role == "category" and t.sense.cost == 0 for t in unmarked
    )
    if not summarised and any(
        words.before(t).kind not in ("and", "part_of", "share")
        and words.after(t).kind != "and"
        and not words.all("by", "apart")
        for t in unmarked
    ):
        draft.doubt("guessed_shape")
        # A word that only resembles a column more often describes the rows than splits them.
        loose = [t for t in unmarked if words.chinese and t.sense.cost > 0 and words.before(t).kind != "and"]
        inner = [d for d in inner if not any(d in (t.ref, catalog.identity(t.ref)) for t in loose)]
    ranked_grains = [d for g in draft.groups if g.marker.kind == "grain" for d in g.dimensions]
    outer, inner = tuple(d for d in outer if d not in ranked_grains), inner + ranked_grains
    inner += compared_values(draft, bool(rank and not inner and not outer), (*outer, *inner))
    groups = tuple(dict.fromkeys((*outer, *inner)))
    # 每家店占所在大区的比例 shares out each region's total.
    wholes = [t.ref for t in targets if t.kind == "column" and words.before(t).kind in ("part_of", "share") and outer]
    groups = tuple(dict.fromkeys((*wholes, *groups)))
    tests = tests_as_filters(draft, [ref for ref in groups if isinstance(ref, Ref)])
    measures: list[Measure] = []
    for figure in (*draft.outputs(), *([ranked] if ranked else [])):
        measures += [*figure.companions, draft.measure(figure)]
    measures += [test.measure for test in tests]
    if not measures and groups:
        return build_listing(draft, targets)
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


def _is_shown_with(draft: Draft, thing: Item) -> bool:
    """ "Suppliers with over 30 orders, and their average amount" has a row for each supplier."""
    words = draft.words
    joiners = [item for item in words.all("and") if thing.place < item.place < draft.outputs()[0].first.place]
    joiners += [item for item in words.all("has") if item.text == "with" and item.place > thing.place]
    theirs = any(words.after(item, ()).text in ("their", "对应", "各自", "其") for item in joiners)
    theirs = theirs or (words.chinese and words.after(thing, ()) in joiners and bool(draft.tests))
    return theirs and bool(draft.tests) and not words.all("count", "howmuch")


def _is_picked(draft: Draft, item: Item) -> bool:
    return draft.words.before(item, {"classifier", "distinct"}).kind == "which"


def compared_values(draft: Draft, needed: bool, groups: tuple[Dimension, ...]) -> list[Dimension]:
    """ "Sales of A and B" gives each its row, unless one total is asked for."""
    words = draft.words
    for found in draft.filters:
        condition = found.condition
        named = [i for i in words.all("value") if i.ref == getattr(condition, "ref", None)]
        if (
            not isinstance(condition, OneOf)
            or min(len(named), len(condition.values)) < 2
            or condition.negated
            or condition.ref in groups
        ):
            continue
        if any(isinstance(figure.built, blocks.Combined) and figure.companions for figure in draft.figures):
            continue
        if any(c.ref == condition.ref for figure in draft.figures for c in find(figure.built, OneOf)):
            continue  # they are the whole of a share
        apart = (
            needed
            or words.all("apart", "versus")
            or [i for i in words.all("by") if i.argument == "after" or (i.argument == "each" and not i.used)]
        )
        together = words.all("overall", "or") or draft.rank or any(isinstance(group, Ref) for group in groups)
        together = together or (words.chinese and words.after(named[-1], ()).kind == "among")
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
    # A question may spell out the test of a rate that it has already named.
    rated = {rate.test for rate in find(intent.measures, blocks.PassRate)}
    filters = [c for c in filters if not (isinstance(c, blocks.Reaches) and c.test in rated)]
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
    filters += _belonging(draft, intent)
    traded = draft.words.tagged("verb", "sold") or draft.words.tagged("verb", "bought")
    events = draft.catalog.main_table
    if traded and draft.words.all("distinct") and events not in used | passed and joins.is_below(events, intent.table):
        # The different products that were ordered are not all the products.
        filters += [Has(hop.source, events) for hop in (joins.route(intent.table, events) or ())[:1]]
    keys = [i.ref for i in draft.words.all("column") if i.ref in joins.parent]
    keys += [
        s.ref
        for i in draft.words.items
        for s in i.token.senses
        if s.ref in joins.parent and s.ref and s.kind == "column"
        if not (i.kind == "table" and i.table == s.ref.table)  # a table Friend is not its own Friend ID
    ]
    via = _via(draft, intent, keys)
    names = {
        i.sense.ref or Ref(i.table, ""): i.token.text
        for i in reversed(draft.words.all("column", "table"))
        if not i.token.verbal and not i.asks and len(i.text) > 1
    }
    return replace(intent, filters=tuple(filters), via=via, words=tuple(names.items()))


def _belonging(draft: Draft, intent: Intent) -> list[blocks.Missing]:
    """Rows without a parent make a blank group. It is left out if it has no figure, or the parents are named."""
    catalog, named = draft.catalog, {item.table for item in draft.words.all("table")}
    grouped = {home_of(group) for group in intent.groups}
    blanks = {catalog[ref].column.nulls for ref in find(intent.measures, Ref) if ref.table == intent.table}
    keys = (key for key, to in catalog.joins.parent.items() if key.table == intent.table and to.table in grouped)
    return [
        blocks.Missing(key, negated=True)
        for key in keys
        if (nulls := catalog[key].column.nulls) and (blanks == {nulls} or catalog.joins.parent[key].table in named)
        if not any(find(intent.measures, blocks.Share)) or blanks == {nulls}
    ]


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
                options = [
                    (
                        0.3 * place
                        + 0.5
                        * (
                            draft.catalog[key].role != "identifier"
                            and place > 0
                            and draft.catalog[keys[0]].role == "identifier"
                        )
                        + 2 * (bool(said) and key not in said),
                        key,
                    )
                    for place, key in enumerate(keys)
                ]
                via.append(draft.choices.pick(f"via:{hop.target.table}", options))
    return tuple(via)


def _ways(draft: Draft) -> list[str]:
    texts = {item.text for item in draft.words.items} - {"to", "去"}
    return [way for way, verbs in (("destination", "arriving"), ("origin", "leaving")) if texts & word_list(verbs)]
