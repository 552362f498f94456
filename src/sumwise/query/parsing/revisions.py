"""The earlier question's intent with what a follow-up adds, replaces or removes."""

from collections.abc import Callable
from dataclasses import replace

from sumwise.query import intent as blocks
from sumwise.query.intent import (
    Aggregate,
    Bucket,
    Condition,
    Dimension,
    During,
    Intent,
    Measure,
    OneOf,
    Order,
    Ref,
    find,
)
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.draft import CannotComposeError, Draft, Figure, Group
from sumwise.query.parsing.relations import affirmed, tests_as_filters
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim
from sumwise.query.parsing.times import periods_of


def kept_filters(old: tuple[Condition, ...], new: tuple[Condition, ...], adds: bool) -> tuple[Condition, ...]:
    replaced = {_subject(c) for c in new if not getattr(c, "negated", False)}
    return tuple(c for c in old if _subject(c) not in replaced and c not in new)


def widened(condition: Condition, old: tuple[Condition, ...]) -> Condition:
    """ "Add the north" widens a filter that "only the north" would replace."""
    for other in old:
        if (
            isinstance(condition, OneOf)
            and isinstance(other, OneOf)
            and other.ref == condition.ref
            and not other.negated
        ):
            return replace(condition, values=tuple(dict.fromkeys((*other.values, *condition.values))))
    return condition


def after_removals(draft: Draft, earlier: Intent) -> Intent:
    words = draft.words
    filters, groups, measures = list(earlier.filters), list(earlier.groups), list(earlier.measures)
    for found in list(draft.filters):
        condition = found.condition
        for old in (c for c in filters if _subject(c) == _subject(condition)):
            undone = found.denial and found.denial.argument == "drop" and affirmed(found) == old
            restored = words.tagged("again", "also") and getattr(old, "negated", False) and not found.denial
            if undone or restored or (found.denial and words.tagged("again", "filter")):
                filters.remove(old)
                draft.filters.remove(found)
                break
    if any(item.text in word_list("all_dates") for item in words.items) and not periods_of(draft):
        filters = [condition for condition in filters if _subject(condition) is not During]
    for item in words.free("than", "of"):
        # "By team rather than sector" names the grouping to drop.
        if (
            words.before(item, ()).text in ("rather", "instead")
            and (old_group := words.after(item, SOFT | {"by"})).is_thing
        ):
            draft.groups = [group for group in draft.groups if group.item is not old_group]
            claim(old_group)
            item.sense = Sense("filler")
    marker = next((i for i in words.free("not") if i.argument in ("drop", "never", "exclude")), None)
    widens = widened_things(draft)
    if widens:
        # "All channels, not just online" names the filter that it lifts.
        draft.filters = [f for f in draft.filters if not (f.denial and words.after(f.denial, ()).argument == "only")]
        claim(*(group.marker for group in draft.groups if group.item in widens))
    if marker or widens:
        named = [*draft.things(), *(group.item for group in draft.groups), *words.all("grain")]
        refs = {ref for item in named if item.is_thing for ref in (*draft.dimensions_of(item), draft.key_of(item))}
        timed = any(item.kind == "grain" or item.role == "date" for item in named)
        of_filter = bool(words.tagged("again", "filter")) and not any(
            i.text in ("grouping", "分组") for i in words.items
        )
        hit = [c for c in filters if refs & set(find(c, Ref)) or (timed and _subject(c) is During)]
        gone = [g for g in groups if g in refs or (timed and isinstance(g, Bucket))]
        if hit and (of_filter or widens or not gone or (marker and marker.text == "不限")):
            filters = [c for c in filters if c not in hit]
        elif not named and any(item.text == "分组" for item in words.items):
            groups = []
        elif gone or (not named and not draft.outputs() and not of_filter):
            groups = [g for g in groups if gone and g not in gone]
        elif not named and of_filter:
            filters = []
        dropped = {figure.operand for figure in draft.outputs()}
        measures = [m for m in measures if getattr(m, "operand", m) not in dropped] or measures
        if (filters, groups, measures) != (list(earlier.filters), list(earlier.groups), list(earlier.measures)):
            claim(*([marker] if marker else []), *named, *words.tagged("by", "after"))
            # In 不按班了，按性别 the second clause gives the new grouping.
            is_apart = marker and [
                g for g in draft.groups if any(i.ends_clause for i in words.between(marker, g.marker))
            ]
            draft.groups, draft.figures = is_apart or [], []
    return replace(earlier, filters=tuple(filters), groups=tuple(groups), measures=tuple(measures))


def widened_things(draft: Draft) -> list[Item]:
    """ "All years", "include every type" and 男女都算上 lift a filter."""
    words = draft.words
    named = [item for item in words.items if item.kind in ("column", "table", "grain") and not item.is_number_column]
    return [
        item
        for item in named
        if (words.before(item, {"filler", "of"}).kind == "all" and not item.used)
        or (words.before(item, ()).text == "every" and words.items[0].argument == "also")
        or (words.after(item, ()).text == "都" and words.after(item, {"both"}).text in ("算上", "算", "要", "包括"))
    ]


def revised_groups(draft: Draft, earlier: Intent, adds: bool) -> tuple[Dimension, ...]:
    words = draft.words
    new = [d for group in draft.groups for d in group.dimensions]
    for item in draft.things():
        if (
            item.text in ("name", "names", "名字")
            and earlier.groups
            and item.ref not in earlier.groups
            and not item.sense.literal
        ):
            claim(item)
        elif item.kind == "column" and earlier.groups and not item.token.verbal and not draft.filters:
            claim(item)
            new += draft.dimensions_of(item)
            if item.sense.cost > 0.3 and not item.sense.literal:
                draft.doubt("guessed_column", word=item.token.text, column=item.ref.column)
    if not new:
        claim(*(i for i in draft.things() if i.kind == "table"))
        return earlier.groups
    deepens = adds or (
        bool(words.all("breakdown") or words.tagged("by", "after")) and not words.tagged("again", "instead")
    )
    deepens = deepens or (words.items[0].kind == "and" and not words.tagged("again", "instead"))
    kept = [g for g in earlier.groups if deepens and not (isinstance(g, Bucket) and any(find(new, Bucket)))]
    return tuple(dict.fromkeys((*kept, *new)))


def revised_measures(draft: Draft, earlier: Intent, adds: bool) -> tuple[Measure, ...]:
    plain = next((m for m in earlier.measures if isinstance(m, Aggregate) and m.operand and not m.where), None)
    ranked = [draft.rank.figure] if draft.rank and draft.rank.figure and not draft.rank.figure.implied else []
    ranked = ranked if earlier.measures or draft.groups else []  # a list of rows is only sorted anew
    new: list[Measure] = []
    for figure in (*draft.outputs(), *ranked):
        if plain and figure.implied and figure.function:
            new.append(replace(plain, function=figure.function))
        elif _is_rejected(draft, figure):
            continue
        elif plain and figure.is_bare and plain.function not in ("sum", "distinct") and not figure.implied:
            new.append(draft.measure(replace(figure, function=plain.function)))
        elif not figure.implied:
            new.append(draft.measure(figure))
    if new and not adds and any(not isinstance(m, Aggregate) or m.where for m in earlier.measures):
        old = next(iter(find(earlier.measures, Aggregate)), None)
        if old and isinstance(new[0], Aggregate) and isinstance(earlier.measures[-1], blocks.Share | blocks.Running):
            return (new[0], replace(earlier.measures[-1], measure=new[0]))
        draft.doubt("measure_replaced")
    if not earlier.measures and (new or draft.groups):
        draft.doubt("measure_replaced")
    return tuple(dict.fromkeys((*(earlier.measures if adds or not new else ()), *new)))


def _is_rejected(draft: Draft, figure: Figure) -> bool:
    """The second of "value rather than units", and the first of 不要数量，看金额."""
    before = draft.words.before(figure.first, {"filler"})
    rejected = before.kind in ("than", "of", "not") and len(draft.outputs()) > 1
    claim(*[before] * rejected)
    return rejected


def modified(
    draft: Draft,
    measures: tuple[Measure, ...],
    groups: tuple[Dimension, ...],
    steps: tuple[Callable[[Draft], None], ...],
) -> tuple[Measure, ...]:
    draft.figures = [Figure(EDGE, EDGE, built=measure) for measure in measures]
    draft.groups = [Group(EDGE, EDGE, (g,), g.grain if isinstance(g, Bucket) else "") for g in groups]
    held = [f for f in draft.filters if f.item is EDGE and groups]
    draft.filters = [f for f in draft.filters if f not in held]
    for step in steps:
        step(draft)
    draft.filters += held
    return tuple(dict.fromkeys(m for figure in draft.outputs() for m in (*figure.companions, draft.measure(figure))))


def revised_tests(
    draft: Draft, earlier: Intent, groups: tuple[Dimension, ...], measures: tuple[Measure, ...]
) -> tuple[blocks.Test, ...]:
    """A bare "only those above 100" is about the groups' figure, if there are groups."""
    tests = [*earlier.tests, *tests_as_filters(draft, [g for g in groups if isinstance(g, Ref)])]
    for threshold in draft.thresholds:
        found = next((f for f in draft.filters if f.item is threshold.first), None)
        if found and groups and measures and threshold.figure.implied and not draft.words.all("rows", "table"):
            draft.filters.remove(found)
            tests = [blocks.Test(measures[-1], threshold.op, threshold.value, threshold.upper)]
    return tuple(tests)


def reordered(draft: Draft, earlier: Intent, intent: Intent) -> Intent:
    rank, order = draft.rank, earlier.order
    if order and order.key in earlier.measures and order.key not in intent.measures:
        order = replace(order, key=intent.measures[-1])
    if order and intent.measures and order.key not in (*intent.measures, *intent.groups):
        order, intent = None, replace(intent, limit=None, offset=0)
    if intent.measures and not intent.groups:
        if rank:
            raise CannotComposeError
        return replace(intent, order=None, limit=None, within=(), tests=())
    if rank and rank.column and intent.measures and rank.column not in intent.groups:
        raise CannotComposeError
    if rank:
        key = intent.measures[-1] if intent.measures else order.key if order else None
        if not intent.measures and rank.figure and (not rank.figure.implied or not order):
            key = rank.figure.operand
        limit = rank.limit if rank.stated or not earlier.limit else earlier.limit
        draft.doubts = [doubt for doubt in draft.doubts if doubt.key != "checks.guessed_figure" or not key]
        return replace(intent, order=Order(rank.column or key, rank.descending), limit=limit, offset=rank.offset)
    added = tuple(g for g in intent.groups if g not in earlier.groups)
    within = added if earlier.limit and added and len(added) < len(intent.groups) else earlier.within
    return replace(intent, order=order, within=tuple(g for g in within if g in intent.groups or not intent.measures))


def _subject(condition: Condition) -> object:
    if any(find(condition, During)) and not isinstance(condition, blocks.Has | blocks.Reaches):
        return During
    return getattr(condition, "ref", None) or getattr(condition, "operand", None) or condition
