"""Whether a comparison is about single rows or about a group's total."""

from sumwise.query.intent import Aggregate, Compare, Formula, Measure, Ref, home_of
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.bounded import is_question_count
from sumwise.query.parsing.draft import Draft, Filter, Threshold
from sumwise.query.parsing.sentence import Item


def settle_thresholds(draft: Draft) -> None:
    for threshold in draft.thresholds:
        totalled = [
            i
            for i in draft.words.all("overall", "running")
            if min(abs(i.place - end.place) for end in (threshold.first, threshold.last)) <= 2
            or (
                i.text in ("all told", "in total", "altogether")
                and i.place > threshold.last.place
                and threshold.figure.is_money
                and _is_of_its_owner(draft, threshold)
            )
        ]
        if (
            (totalled or (threshold.figure.last.text.startswith("总") and threshold.figure.last.sense.cost > 0))
            and threshold.figure.is_bare
            and not any(
                is_question_count(draft, f) and f.first.place - i.place in (1, 2)
                for f in draft.figures
                for i in totalled
            )
        ):
            threshold.figure.function = "sum"
        figure, thing = threshold.figure, _thing_tested(draft, threshold)
        if thing is not None and threshold.factor == 1 and _is_about_groups(draft, threshold, thing):
            draft.tests.append((threshold, draft.key_of(thing), thing))
        elif figure.operand and not figure.built:
            value: float | Aggregate | None = threshold.value
            if value is None:
                function = "median" if threshold.last.argument == "median" else "avg"
                value = Aggregate(function, figure.table, figure.operand, threshold.among)
            operand = figure.operand if threshold.factor == 1 else Formula("/", figure.operand, threshold.factor)
            test = Compare(operand, threshold.op, value, threshold.upper, threshold.peers)
            draft.filters.append(Filter(threshold.first, test))
        elif draft.groups:
            draft.tests.append((threshold, Ref("", ""), draft.groups[-1].item))
        else:
            threshold.first.used = False


def _thing_tested(draft: Draft, threshold: Threshold) -> Item | None:
    words = draft.words
    counted = [f.counted for f in draft.figures if f.counted and not f.used]
    things = [i for i in (*draft.things(), *counted) if i in counted or i.role not in ("date", "flag")]
    things += [i for i in words.all("rows") if not i.used and words.before(i).kind != "number"]
    figure = threshold.figure
    if not figure.is_bare:
        things = [i for i in things if i.kind == "column" or (i.kind == "table" and i.table != figure.table)] or things
    things = [i for i in things if not (i.token.verbal or _is_spent_on(draft, i)) or len(things) == 1]
    things = [i for i in things if not (i.qualifies and draft.figure_at(i.qualifies) and len(things) > 1)]
    ahead = sorted((i for i in things if i.place > threshold.last.place), key=lambda i: i.place)
    behind = sorted((i for i in things if i.place < threshold.first.place), key=lambda i: -i.place)
    grouped = [group.item for group in reversed(draft.groups) if group.item.is_thing]
    found = next(iter((ahead + behind if words.chinese else behind + ahead) + grouped), None)
    return None if found is None or found.kind == "rows" else found


def _is_about_groups(draft: Draft, threshold: Threshold, thing: Item) -> bool:
    figure, catalog = threshold.figure, draft.catalog
    key = draft.key_of(thing)
    measure: Measure = draft.measure(figure) if not figure.is_bare else Aggregate("sum", figure.table)
    table = home_of(measure)
    one_each = catalog.joins.reaches_up(key.table, table) and (thing.kind == "table" or catalog[key].column.unique)
    if one_each:
        return bool(figure.built)
    if not figure.is_bare:
        return True
    is_spent = bool(draft.words.tagged("verb", "money")) or figure.is_money
    additive = all(
        catalog[ref].additive or (is_spent and catalog.is_money(catalog[ref]))
        for ref in [figure.operand]
        if isinstance(ref, Ref)
    )
    if (
        not additive
        or threshold.op == "="
        or any(
            i.table == table and i is not thing and not _is_spent_on(draft, i)
            for i in draft.words.all("table")
            if not i.qualifies
        )
    ):
        return False
    if any(item.text in word_list("single") for item in draft.words.items):
        return False
    only_grouped = any(group.item is thing for group in draft.groups)
    return draft.choices.pick(f"level:{threshold.first.place}", [(0, not only_grouped), (0.4, only_grouped)])


def _is_spent_on(draft: Draft, item: Item) -> bool:
    """Who "spent over 500 on repairs" did so on all of them together."""
    spends = any(other.text in ("spent", "spend") for other in draft.words.items)
    return spends and draft.words.before(item, ()).text == "on" and item.text.endswith("s")


def _is_of_its_owner(draft: Draft, threshold: Threshold) -> bool:
    tables = [item.table for item in draft.words.all("table") if item.place < threshold.first.place]
    return bool(tables) and draft.catalog.joins.is_below(threshold.figure.table, tables[-1])
