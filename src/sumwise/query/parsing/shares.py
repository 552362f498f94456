"""Shares and rates: which conditions make the part, and what is the whole."""

from dataclasses import replace

from sumwise.query import intent as blocks
from sumwise.query.fields import names_people
from sumwise.query.intent import Aggregate, Combined, Condition, During, Has, Measure, OneOf, Reaches, Ref, home_of
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.attainment import read_attainment
from sumwise.query.parsing.cohorts import read_cohort_share
from sumwise.query.parsing.counted_behind import add_count
from sumwise.query.parsing.draft import Draft, Figure, Filter, Group
from sumwise.query.parsing.implied import main_figure
from sumwise.query.parsing.oddities import oddity
from sumwise.query.parsing.persons import people
from sumwise.query.parsing.ratios import leading_figures, restricted
from sumwise.query.parsing.relations import tests_as_filters
from sumwise.query.parsing.sentence import EDGE, Item, claim


def read_share(draft: Draft) -> None:
    words = draft.words
    markers = list(words.free("share")) or list(words.free("part_of"))
    if not markers or words.all("change", "lag"):
        return
    item = markers[0]
    figures = leading_figures(draft) if draft.outputs() or draft.rank else []
    for named in [f for f in figures if f.is_bare and any(t.figure.operand == f.operand for t in draft.thresholds)]:
        # 30分钟内到场的比例 names the figure only to bound it.
        if isinstance(named.operand, Ref) and not draft.catalog[named.operand].additive and not draft.rank:
            named.used = True
            figures.remove(named)
    figure = next((f for f in figures if not isinstance(f.built, Combined | blocks.PassRate | blocks.Custom)), None)
    if figures and figure is None:
        claim(*markers)
        return
    if read_attainment(draft, item, figures):
        claim(*markers)
        return
    if figure and (_read_rate_of_figure(draft, item, figure) or _read_part_of_figure(draft, figures)):
        claim(*markers)
        return
    figure = figure or count_shared(draft, item)
    tests_as_filters(draft, [])
    whole = draft.measure(figure)
    if read_cohort_share(draft, item, figure):
        pass
    elif _shares_out_values(draft) and not (_is_a_rate(draft, item, figure) and len(draft.filters) > 1):
        figure.built, figure.companions = blocks.Share(whole), (whole,)
    elif part := _numerator(draft, item, figure):
        part = _with_its_period(draft, part)
        draft.filters = [f for f in draft.filters if f not in part]
        figure.built = _share_of(draft, whole, tuple(f.condition for f in part))
    elif item.argument == "rate" or not (
        draft.groups or any(i.kind == "column" or i.table != figure.table for i in draft.things())
    ):
        return
    else:
        figure.built, figure.companions = blocks.Share(whole), (whole,)
    claim(*markers, *words.free("part_of"))


def _is_a_rate(draft: Draft, item: Item, figure: Figure) -> bool:
    """As "what proportion of jobs were late" is, though it does not say so."""
    is_stated = not draft.words.chinese and bool(figure.counted) and draft.words.after(figure.last, ()).kind == "is"
    return item.argument == "rate" or is_stated


def _with_its_period(draft: Draft, part: list[Filter]) -> list[Filter]:
    """In "the share of customers that had an order in May", May is the order's, and leaves no customer out."""
    found, words = part[0], draft.words
    condition, joins = found.condition, draft.catalog.joins
    periods = [f for f in draft.filters if isinstance(f.condition, During)]
    if isinstance(condition, Has) and not condition.conditions and not condition.negated:
        periods = [f for f in periods if home_of(f.condition) == condition.table]
        found.condition = replace(condition, conditions=tuple(f.condition for f in periods))
    elif isinstance(condition, Reaches) and any(
        words.after(item, ()).table == condition.key.table for item in words.all("all")
    ):
        periods = [
            f
            for f in periods
            if f.condition in condition.conditions and joins.is_below(home_of(f.condition), condition.key.table)
        ]
    else:
        return part
    draft.filters = [f for f in draft.filters if f not in periods]
    return part


def _read_rate_of_figure(draft: Draft, item: Item, figure: Figure) -> bool:
    """回款率 is what was paid over what was due: a figure over the larger one of its sort beside it."""
    if item.argument != "rate" or not isinstance(figure.operand, Ref) or draft.words.after(figure.last, ()) is not item:
        return False
    part = draft.catalog[figure.operand]
    wholes = [f for f in draft.catalog.by_table[figure.table] if f.role == part.role and f.total > part.total]
    if not part.additive or not wholes or figure.built:
        return False
    whole = draft.choices.pick(
        "whole", [(0.3 * place, f) for place, f in enumerate(sorted(wholes, key=lambda f: -f.total))]
    )
    if not figure.last.sense.literal and figure.last.sense.cost > 0.25:
        draft.doubt("guessed_column", word=figure.last.token.text, column=part.ref.column)
    top, bottom = (Aggregate("sum", figure.table, field.ref) for field in (part, whole))
    figure.built, figure.operand = Combined("share", top, bottom, figure.last.token.text + item.token.text), None
    return True


def _read_part_of_figure(draft: Draft, figures: list[Figure]) -> bool:
    """ "Of the spots booked, what percent were missed" names a whole and its part, in either order."""
    fields = {f: draft.catalog[f.operand] for f in figures if isinstance(f.operand, Ref) and f.function in ("", "sum")}
    if len(figures) != 2 or len(fields) != 2 or draft.words.all("and", "apart"):
        return False
    part, whole = sorted(figures, key=lambda figure: fields[figure].total)
    said = any(
        item.kind == "part_of" or item.text == "是" for item in draft.words.between(figures[0].last, figures[1].first)
    )
    part, whole = figures if said else (part, whole)
    alike = fields[part].role == fields[whole].role and fields[part].additive
    if not (said or alike) or part.operand == whole.operand:
        return False
    claim(*draft.words.free("part_of"))
    top, bottom = (Aggregate("sum", figure.table, figure.operand) for figure in (part, whole))
    part.built, part.operand, whole.used = Combined("share", top, bottom), None, True
    return True


def _shares_out_values(draft: Draft) -> bool:
    """ "A vs B, share of each" has a row for each value."""
    words = draft.words
    markers = [*words.all("versus"), *words.free("apart"), *(i for i in words.free("by") if i.argument == "each")]
    for found in draft.filters if markers and not draft.groups else ():
        if isinstance(named := found.condition, OneOf) and len(named.values) > 1 and not named.negated:
            claim(*markers)
            draft.groups.append(Group(markers[0], found.item, (named.ref,)))
            if len(named.values) < draft.catalog[named.ref].column.distinct and not words.tagged("share", "rate"):
                draft.doubts.append(oddity("part_of_whole"))
            return True
    return False


def count_shared(draft: Draft, item: Item) -> Figure:
    """What a share is a share of, when no figure is named."""
    words = draft.words
    things = [i for i in draft.things() if i.role not in ("date", "flag") and not words.is_asked(i)]
    tested = [thing for _, _, thing in draft.tests if thing in things]
    following = next((i for i in words.onward(item, 1) if i in things), None) if not words.chinese else None
    following = (
        None if following and following.token.verbal and words.items[0].text in ("of", "among", "out of") else following
    )
    following = following if item.argument != "rate" or words.after(item, ()).kind == "of" else None
    if words.chinese:
        wholes = [i for i in things if words.after(i, ()).kind == "among" and i.kind == "table"]
        wholes += [
            i for i in things if words.before(i, {"all", "filler", "both"}).kind == "part_of" and i.kind == "table"
        ]
        grouped = {group.item.table for group in draft.groups if group.item.kind == "table"}
        wholes += [
            Item(i.place, i.token, Sense("table", argument=i.table), None)
            for i in words.all("value")
            if words.after(i, ()).kind == "among" and names_people(draft.catalog.table_words[i.table])
        ]
        following = next((i for i in wholes if i.table not in grouped and item.argument != "rate"), None)
        things = [i for i in things if not (i.kind == "table" and i.table in grouped)] or things
        claim(*(i for i in wholes if i.table in grouped))
    tables = [i for i in things if i.kind == "table" and (item.argument != "rate" or i.table == draft.finest_table())]
    tables = [i for i in tables if not i.qualifies] or tables
    if words.chinese and words.before(item, {"part_of", "of"}).argument == "people" and not following:
        following = next(iter(people(draft, words.before(item, {"part_of", "of"}))), None)
        following = following if following and following.kind == "table" else None
    if following is None and words.items[0].text in ("of", "among", "out of"):
        following = next(iter(tables), None)
    thing = next(iter(tested), None) or following or next(reversed(tables), None)
    if (
        thing
        and thing.text in word_list("sums_of_money")
        and thing.token.verbal
        and (amount := main_figure(draft, thing))
    ):
        claim(thing)
        return amount
    if any(other.text == "多少钱" for other in words.all("howmuch")) and (amount := main_figure(draft, item)):
        return amount
    if thing is None:
        return draft.add(Figure(item, item, built=Aggregate("count", draft.finest_table()), implied=True))
    claim(*(i for i in things if i.sense == thing.sense))
    return add_count(draft, thing, thing, thing)


def _numerator(draft: Draft, item: Item, figure: Figure) -> list[Filter]:
    words = draft.words
    candidates = [f for f in draft.filters if not (f.denial and f.denial.argument in ("exclude", "drop", "after"))]
    among = next((i for i in words.all("among") if words.chinese), EDGE)
    split = next(iter(words.all("part_of")), item)
    within = words.after(among).kind in ("share", "part_of")
    candidates = [f for f in candidates if f.item.place > among.place or within]
    grouped = {ref for group in draft.groups for ref in group.dimensions}
    candidates = [f for f in candidates if getattr(f.condition, "ref", None) not in grouped]
    if (
        all(isinstance(f.condition, During) for f in candidates)
        and (part := _periods_as_part(draft, item, figure, candidates)) is not None
    ):
        return part
    candidates = sorted((f for f in candidates if not isinstance(f.condition, During)), key=lambda f: f.item.place)
    if not candidates:
        return []

    sets = {
        f: {(c.ref, v) for v in c.values} for f in candidates if isinstance(c := f.condition, OneOf) and not c.negated
    }
    if narrower := [found for found in sets if any(sets[found] < other for other in sets.values())]:
        return narrower[:1]  # of the approved and the refused, the approved

    def cost(found: Filter) -> float:
        place, lead = found.item.place, words.before(found.item, {"filler", "not", "any", "column", "mark"})
        is_of_the_whole = words.chinese and split is not item and place > split.place and len(candidates) > 1
        is_beside = words.after(found.item, {"of", "column"}) is item and not is_of_the_whole
        if isinstance(found.condition, Reaches | blocks.Has) or is_beside:
            return 0
        if words.chinese:
            return (
                0.3 + 0.4 * sum(place < f.item.place < split.place for f in candidates) + 2 * (place > split.place > 0)
            )
        stated = lead.kind in ("is", "has", "that", "verb") or words.before(found.item, ()).kind == "is"
        stated = stated or any(other.argument == "verb" for other in words.between(figure.last, found.item))
        if words.after(found.item, {"column", "table"}).text == "as":
            return 0.1
        stated = stated or words.before(found.item, {"filler"}).text in ("include", "includes", "included")
        return 0.2 if stated and place > item.place else 0.7 if place > figure.last.place else 1.0

    options: list[tuple[float, list[Filter]]] = [(cost(found), [found]) for found in candidates]
    if draft.groups and item.argument != "rate":
        # "Each channel's share in the north" shares out a filtered total; "the online share in each region" does not.
        last = min(options, key=lambda option: option[0])[1][0].item
        opens = last.place < min(group.marker.place for group in draft.groups) < split.place and words.chinese
        counts_rows = not words.chinese and bool(figure.counted) and figure.first.place > item.place
        owners = [
            group.item
            for group in draft.groups
            if words.after(group.item, {"of"}) is item or group.marker.argument == "after"
        ]
        owned = not words.chinese and bool(owners or words.tagged("by", "after"))
        options.append((-0.1 if opens else 0.3 if owned else 1.2 if counts_rows else 0.65, []))
    return draft.choices.pick("numerator", options)


def _periods_as_part(draft: Draft, item: Item, figure: Figure, periods: list[Filter]) -> list[Filter] | None:
    words, joins = draft.words, draft.catalog.joins
    if any(i.role == "category" for i in draft.things()) and any(i.argument == "each" for i in words.all("by")):
        return []  # 今年三种饲料各占多少
    # The share of members who came this year is one of all members.
    of_events = [f for f in periods if figure.counted and joins.is_below(home_of(f.condition), figure.table)]
    acts = any(other.token.verbal or "verb" in (other.kind, other.argument) for other in words.items)
    if draft.groups or draft.rank:
        return of_events[-1:] if of_events and (acts or words.all("has")) and not draft.rank else None
    if words.items[0].text in ("of", "among", "out of"):
        periods = [found for found in periods if found.item.place > item.place] or periods
    return periods[:1]


def _share_of(draft: Draft, whole: Measure, part: tuple[Condition, ...]) -> Measure:
    first = part[0]
    if isinstance(first, Reaches) and isinstance(whole, Aggregate) and whole.function in ("count", "distinct"):
        events, joins = home_of(first.test.measure), draft.catalog.joins
        acted = any(
            i.kind == "table" and i.table == events and i.token.verbal and draft.words.after(i, ()).text == "的"
            for i in draft.words.items
        )
        narrowed = (
            (acted and bool(draft.words.all("among")))
            or any(f.condition in first.conditions for f in draft.filters)
            or any(i.kind == "table" and i.table == events for i in draft.things())
        )
        finer = [d for g in draft.groups for d in g.dimensions if not joins.reaches_up(first.key.table, home_of(d))]
        lifted = first.conditions and not any(f.condition in first.conditions for f in draft.filters)
        if (narrowed or finer or events == first.key.table) and not lifted:
            claim(*(i for i in draft.things() if i.kind == "table" and i.table == events))
            return blocks.PassRate(first.key, first.test)
    return Combined("share", restricted(whole, *part), whole)
