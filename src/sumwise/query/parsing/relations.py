"""Conditions on what a thing has: "never ordered", "bought both", "more than five orders", "the row after"."""

from dataclasses import replace

from sumwise.query.intent import (
    Beside,
    Condition,
    During,
    Has,
    Matches,
    Missing,
    OneOf,
    Reaches,
    Ref,
    Term,
    Test,
    home_of,
)
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.acts import table_acted_on
from sumwise.query.parsing.draft import Draft, Filter
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim


def subject_of(draft: Draft) -> Item | None:
    """The thing that the question counts, lists or asks about."""
    words = draft.words
    counted = [figure.counted for figure in draft.outputs() if figure.counted]
    things = [i for i in draft.things() if not i.token.verbal and i.role not in ("date", "flag")]
    passed = (SOFT | {"value"}) - ({"of"} if words.chinese else set())
    denied = [i for i in things if words.before(i, passed).argument == "never"]
    denied += [i for i in things if _is_fronted(draft, i)]
    things = [i for i in things if i not in denied] or things[1:]
    asked = [i for i in things if words.is_asked(i)]
    owners = [
        i for i in things if words.after(i, ()).text in ("'", "'s") and words.after(i, {"mark", "of"}).kind == "table"
    ]
    things = [i for i in things if i not in owners] or things
    tables = [i for i in things if i.kind == "table"]
    if words.chinese:
        tables, things = tables[::-1], things[::-1]
    elif things and things[0].kind == "column":
        tables = [i for i in tables if i.table == things[0].table]
    return next(iter(counted + asked + tables + things), None)


def _is_fronted(draft: Draft, thing: Item) -> bool:
    """As the noun of 一门课都没报过 is."""
    following, start = draft.words.after(thing, ()), draft.words.items[max(thing.place - 2, 0)]
    return following.argument == "never" and following.text.startswith(("都", "也")) and start.text == "一"


def is_theirs(draft: Draft, condition: Condition, key: Ref) -> bool:
    """Whether a condition is about the thing itself, and not about its rows in another table."""
    catalog = draft.catalog
    return catalog[key].column.unique and catalog.joins.reaches_up(key.table, home_of(condition))


def _is_about(draft: Draft, condition: Condition, table: str) -> bool:
    """Whether a condition can speak of a table's rows, rather than of another kind of event."""
    catalog, home = draft.catalog, home_of(condition)
    related = catalog.joins.reaches_up(table, home) or catalog.joins.reaches_up(home, table)
    return related or not (catalog.holds_events(home) and catalog.holds_events(table))


def _done_before(draft: Draft, denial: Item, subject: Item) -> str:
    """ "Has ordered, but never a valve" leaves out those who have no row in the table that this returns."""
    words, joins = draft.words, draft.catalog.joins
    but = next((item for item in words.items[: denial.place] if item.text in word_list("buts")), EDGE)
    earlier = words.items[max(but.place - 4, 0) : but.place] if but is not EDGE else []
    earlier = [item for item in earlier if words.chinese or item.place > subject.place]
    tables = [item.table for item in earlier if item.kind == "table" and joins.is_below(item.table, subject.table)]
    acted = any("过" in item.text or (item.kind == "has" and words.after(item, ()).token.verbal) for item in earlier)
    if any(item.kind == "value" or item.text in word_list("enrolling") for item in earlier) or not (acted or tables):
        return ""
    events = draft.event_table(subject.table) if subject.kind == "table" else subject.table
    events = events if draft.catalog.holds_events(events) else ""
    events = table_acted_on(draft.catalog, (item.text for item in earlier if item.token.verbal)) or events
    return next((table for table in tables if joins.reaches_up(table, subject.table)), events)


def key_towards(draft: Draft, subject: Item, child: str) -> Ref:
    key = draft.key_of(subject)
    route = draft.catalog.joins.route(key.table, child)
    whole_row = subject.kind == "table" or draft.catalog[key].column.unique or subject.role == "name"
    return route[0].source if route and whole_row else key


def read_never(draft: Draft) -> None:
    words, joins = draft.words, draft.catalog.joins
    subject = subject_of(draft)
    if subject is None:
        return
    for denial in [i for i in words.all("not") if i.argument in ("never", "") or i.text == "but not"]:
        later = [f for f in draft.filters if f.item.place > denial.place and not _ends_between(draft, denial, f.item)]
        later = [f for f in later if not words.chinese or not denial.place < subject.place < f.item.place]
        # 一次延误都没有 has what it denies before it.
        later += [
            f
            for f in draft.filters
            if f.item is words.before(denial, ()) and denial.text.startswith(("都", "也")) and f.item.kind == "value"
        ]
        owned = [f for f in later if f.denial is denial]
        if denial.used and not owned:
            continue
        if any(
            item.text == "也" and words.after(item, ()).text.startswith("算") for item in words.onward(denial, 1, ())
        ):
            # 从没来过的也算 widens nothing that the first denial had left out.
            denial.used = any(isinstance(f.condition, Has) for f in draft.filters)
            continue
        tables = [i for i in words.onward(denial, 1) if i.kind == "table" and i is not subject and not i.used]
        is_fronted = denial.text.startswith(("都", "也")) and words.before(denial, ()) is not subject
        if (is_fronted or words.before(words.before(denial), ()).kind == "any") and words.before(
            denial
        ).kind == "table":
            tables.append(words.before(denial))
        tables = [i for i in tables if i.table != subject.table or subject.kind == "column"]
        below = [home_of(f.condition) for f in later if joins.is_below(home_of(f.condition), subject.table)]
        key = draft.key_of(subject)
        repeats = not draft.catalog[key].column.unique and subject.kind == "column"
        if tables and not later and (blank := _blank_key(draft, subject, tables[0].table)):
            claim(denial, tables[0])
            draft.filters.append(Filter(denial, Missing(blank)))
            continue
        if (tables and (repeats or joins.is_below(tables[0].table, subject.table))) or (
            tables and not later and _may_be_orphans(draft, subject, tables[0].table)
        ):
            child = tables[0].table
        elif below:
            child = below[0]
        elif repeats and denial.argument == "never" and (later or periods_in(draft)):
            child = subject.table
        elif (
            not owned and (named := words.after(denial)).kind == "column" and joins.is_below(named.table, subject.table)
        ):
            child = named.table
        elif not owned and _denies_a_verb(draft, denial):
            verbs = [item.text for item in words.onward(denial, 1, ()) if item.token.verbal]
            acted_on = table_acted_on(draft.catalog, verbs[:1])
            child = (
                acted_on if acted_on and joins.is_below(acted_on, subject.table) else draft.event_table(subject.table)
            )
            if child == subject.table:
                continue
        else:
            continue
        key = key_towards(draft, subject, child)
        inside = [f for f in later if not is_theirs(draft, f.condition, key)]
        inside += [f for f in periods_in(draft) if f not in inside and not is_theirs(draft, f.condition, key)]
        inside = [f for f in inside if _is_about(draft, f.condition, child)]
        if words.chinese and not any(
            i.kind == "and" or i.text[-1:] in ("过", "了") for i in words.items[: denial.place]
        ):
            # 东门店没卖过的菜: with no verb of its own, the shop belongs to what is denied.
            inside += [
                f
                for f in draft.filters
                if f not in inside
                and child != subject.table
                and not f.denial
                and not is_theirs(draft, f.condition, key)
                and joins.reaches_up(child, home_of(f.condition))
            ]
        _drop_denied_verbs(draft, denial, child)
        inside = [
            f for f in inside if not (f.item.place < denial.place and any(o.item.kind == "period" for o in later))
        ]
        # In 去年买过、今年没买 only the nearer period is denied.
        periods = [f for f in inside if isinstance(f.condition, During) and f.item.place < denial.place]
        inside = [f for f in inside if f not in sorted(periods, key=lambda f: f.item.place)[:-1]]
        conditions = tuple(affirmed(f) if f.denial is denial else f.condition for f in inside)
        claim(
            denial,
            *(i for i in tables if joins.is_below(i.table, subject.table) or i is tables[0]),
            *(i for i in words.onward(denial, 1) if i.kind == "rows"),
            *(i for i in words.onward(denial, 1) if i.is_thing and i.table == child != subject.table),
        )
        draft.filters = [f for f in draft.filters if f not in inside]
        done = _done_before(draft, denial, subject)
        if done and (conditions or done != child) and not any(home_of(f.condition) == done for f in draft.filters):
            periods = [f for f in inside if f.item.kind == "period" and f.item.place < denial.place and done == child]
            draft.filters.append(
                Filter(denial, Has(key_towards(draft, subject, done), done, tuple(f.condition for f in periods)))
            )
        draft.filters.append(Filter(denial, Has(key, child, conditions, negated=True)))


def _may_be_orphans(draft: Draft, subject: Item, parent: str) -> bool:
    """ "Invoices with no order" name an order that is not there, where every invoice names one."""
    route = draft.catalog.joins.route(subject.table, parent) or ()
    is_row = subject.kind == "table" or draft.catalog[subject.ref].column.unique
    return is_row and len(route) == 1 and not draft.catalog[route[0].source].column.nulls


def _blank_key(draft: Draft, subject: Item, parent: str) -> Ref | None:
    """ "Leads with no rep" have a blank where the rep would be named."""
    route = draft.catalog.joins.route(subject.table, parent) or ()
    is_own = subject.kind == "table" and len(route) == 1 and route[0].foreign_key.table == subject.table
    return route[0].source if is_own and draft.catalog[route[0].source].column.nulls else None


def _drop_denied_verbs(draft: Draft, denial: Item, child: str) -> None:
    """After "never", a word that resembles a figure of the rows only says what never happened."""
    following = draft.words.after(denial, SOFT | {"table"})
    figure = draft.figure_at(following) or draft.figure_at(
        draft.words.before(denial, ()) if denial.text.startswith(("都", "也")) else EDGE
    )
    if figure and figure.is_bare and figure.table == child and not figure.used:
        draft.figures.remove(figure)


def _denies_a_verb(draft: Draft, denial: Item) -> bool:
    """ "Never bought anything": what is denied is that the thing has any events at all."""
    words = draft.words
    following = words.after(denial, (SOFT - {"verb", "of"}) | {"period"})
    is_verb = following.token.verbal or (following.kind in ("unknown", "absent") and denial.argument == "never")
    if is_verb and following.kind == "column" and not following.used:
        claim(following)
    return following.kind in ("rows", "verb", "edge", "of") or is_verb


def periods_in(draft: Draft) -> list[Filter]:
    return [f for f in draft.filters if isinstance(f.condition, During)]


def _ends_between(draft: Draft, first: Item, last: Item) -> bool:
    return any(item.ends_clause or item.kind == "among" for item in draft.words.between(first, last))


def affirmed(found: Filter) -> Condition:
    condition = found.condition
    return replace(condition, negated=False) if isinstance(condition, OneOf | Matches | Term | During) else condition


def read_both(draft: Draft) -> None:
    """A thing that has one value and also another; no single row holds both."""
    subject = subject_of(draft)
    for found in list(draft.filters):
        condition = found.condition
        if (
            subject is None
            or found not in draft.filters
            or not isinstance(condition, OneOf)
            or len(condition.values) < 2
            or condition.negated
        ):
            continue
        values = [i for i in draft.words.all("value") if i.ref == condition.ref and i.sense.data[0] in condition.values]
        key = key_towards(draft, subject, condition.ref.table)
        if len(values) < 2 or is_theirs(draft, condition, key) or key == condition.ref:
            continue
        joined = any(item.kind == "and" for item in draft.words.between(values[0], values[-1]))
        certain = bool(draft.words.all("both"))
        possible = (
            joined
            and draft.catalog.joins.is_below(condition.ref.table, key.table)
            and not draft.words.all("apart")
            and not draft.words.tagged("again", "only")
        )
        if certain or (possible and draft.choices.pick(f"both:{found.item.place}", [(0, True), (0.2, False)])):
            # What else is said of those rows holds for each of the two.
            route = draft.catalog.joins.route(key.table, condition.ref.table) or ()
            events = next((hop.target.table for hop in reversed(route) if hop.fans_out), condition.ref.table)
            shared = [
                f
                for f in draft.filters
                if f is not found
                and isinstance(f.condition, OneOf | During)
                and f.condition.ref.table in (condition.ref.table, events)
                and f.condition.ref.table != key.table
            ]
            draft.filters = [f for f in draft.filters if f is not found and f not in shared]
            for item in values:
                has = Has(key, events, (OneOf(condition.ref, item.sense.data), *(f.condition for f in shared)))
                draft.filters.append(Filter(item, has))


def read_beside(draft: Draft) -> None:
    for item in draft.words.free("beside"):
        anchors = [f for f in draft.filters if isinstance(f.condition, OneOf | During)]
        anchor = min(anchors, key=lambda f: abs(f.item.place - item.place - 1), default=None)
        if anchor and draft.catalog.tables[home_of(anchor.condition)].keeps_file_order and not draft.outputs():
            claim(item)
            draft.assume("took_file_order")
            anchor.condition = Beside(home_of(anchor.condition), (anchor.condition,), int(item.argument))


def tests_as_filters(draft: Draft, kept: list[Ref]) -> list[Test]:
    """The tests of the result's own groups are returned. Every other becomes a condition on its thing."""
    own, joins = [], draft.catalog.joins
    # In "2025 fees from owners with three pets" the year is that of the fees alone.
    figured = any(figure.operand for figure in draft.outputs())
    for threshold, key, _ in draft.tests:
        test = Test(draft.measure(threshold.figure), threshold.op, threshold.value, threshold.upper, threshold.overall)
        none_passes = threshold.op in ("<", "<=") and key.table != home_of(test.measure)
        counts = getattr(test.measure, "function", "") in ("count", "distinct")
        if not key.table or (key in kept and not (none_passes and counts)):
            own.append(test)
            continue
        rows = [
            f
            for f in draft.filters
            if not is_theirs(draft, f.condition, key)
            and not isinstance(f.condition, Reaches | Has)
            and _is_about(draft, f.condition, home_of(test.measure))
            and draft.words.after(f.item, ()).argument != "rate"
            and not (
                figured
                and f.item.kind == "period"
                and joins.is_below(home_of(f.condition), home_of(test.measure))
                and not draft.catalog.holds_events(home_of(test.measure))
            )
        ]
        draft.filters.append(Filter(threshold.first, Reaches(key, test, tuple(f.condition for f in rows))))
        if (
            none_passes
            and counts
            and (once := next(iter(draft.words.all("any")), None))
            and once.place > threshold.last.place
        ):
            draft.filters.append(Filter(once, Has(key, home_of(test.measure), tuple(f.condition for f in rows))))
    draft.tests = []
    return own


def read_both_periods(draft: Draft) -> None:
    """ "Customers who ordered in both 2024 and 2025"."""
    words, subject, periods = draft.words, subject_of(draft), periods_in(draft)
    both = [
        i for i in words.all("both") if len(periods) == 2 and min(abs(i.place - f.item.place) for f in periods) == 1
    ]
    if subject is None or not both or draft.tests or draft.groups or any(figure.operand for figure in draft.figures):
        return
    events = home_of(periods[0].condition)
    key = key_towards(draft, subject, events)
    for found in periods if not is_theirs(draft, periods[0].condition, key) else ():
        found.condition = Has(key, events, (found.condition,))


def read_only(draft: Draft) -> None:
    """ "Customers who have only ever bought online" have no row with another value."""
    words, subject = draft.words, subject_of(draft)
    for item in words.tagged("again", "only") if subject and not draft.earlier_table else ():
        value = words.after(item, SOFT | {"table"})
        found = next((f for f in draft.filters if f.item is value and not f.denial), None)
        clause = [*words.onward(item, 1, ())]
        if words.chinese:
            ever = item.text in ("只", "仅") and subject in clause and any("过" in other.text for other in clause)
        else:
            ever = words.before(item, ()).kind in ("has", "who", "that") or words.after(item, ()).text == "ever"
        if not (ever and found and subject and isinstance(found.condition, OneOf)):
            continue
        key = key_towards(draft, subject, found.condition.ref.table)
        if (
            not is_theirs(draft, found.condition, key)
            and key != found.condition.ref
            and not (subject.kind == "table" and subject.table == value.table)
        ):
            others = (replace(found.condition, negated=True), *(f.condition for f in periods_in(draft)))
            draft.filters.append(Filter(item, Has(key, found.condition.ref.table, others, negated=True)))
