"""The gap between the two figures by which rows were chosen: for each row, for each group, or in all."""

from sumwise.analysis.context import Work
from sumwise.analysis.mismatches import counterparts
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.words import asking, comparing, has, pointing, without
from sumwise.query.intent import Aggregate, Compare, Formula, Intent, Operand, Order, Ref, find


def gap_of(about: str, earlier: Intent | None, work: Work) -> Intent | None:
    """After "paid less than billed", "how much short" is billed minus paid. None for any other question."""
    context = work.context
    if not (has(comparing.GAP, about) or _sums_the_gaps(read_subject(about, context), earlier)):
        return None
    named = (item for item in read_subject(about, context).items if item.is_number_column and item.sense.cost <= 0)
    if any(has(comparing.GAP, item.text) for item in named):
        return None
    subject = read_subject(without(about, comparing.GAP, pointing.POINTS_BACK, pointing.TOGETHER), context)
    chosen = subject.intent if _gap_in(subject.intent) else earlier
    if not (chosen and _gap_in(chosen)) and has(comparing.OWED, about):
        chosen = _owed_in_each_row(read_subject(about, context), work)
    if chosen is None or (gap := _gap_in(chosen)) is None or not set(subject.figures) <= set(find(gap, Ref)):
        return None
    catalog, tables = subject.catalog, [chosen.table, *(ref.table for ref in find(gap, Ref))]
    if not all(catalog.joins.reaches_up(chosen.table, table) for table in tables) or chosen.limit:
        return None
    if unexplained := [word for word in subject.unexplained if without(word, asking.FILLER)]:
        work.warnings.append(context.say("unexplained", words=unexplained))
    filters = tuple(dict.fromkeys((*chosen.filters, *subject.intent.filters)))
    groups = tuple(group for group in subject.groups if not isinstance(group, Ref) or group not in chosen.columns[:1])
    function = next((item.argument for item in subject.items if item.kind == "aggregate"), "")
    is_ranked = subject.has("most", "least") and not subject.has("than")
    limit, descending = (subject.intent.limit or 1) if is_ranked else None, not (is_ranked and subject.has("least"))
    if is_ranked and not groups:
        others = (table for table in subject.tables if catalog.joins.is_below(chosen.table, table))
        groups = next((catalog.label(table) for table in others), ())
    if groups or function or has(pointing.TOGETHER, about):
        total = Aggregate(function or "sum", chosen.table, gap)
        order = Order(total, descending) if groups else None
        return Intent(chosen.table, (), groups, (total,), filters, (), order, limit if groups else None, via=chosen.via)
    columns: tuple[Operand, ...] = (*dict.fromkeys((*catalog.label(chosen.table), *find(gap, Ref))), gap)
    return Intent(chosen.table, columns, filters=filters, order=Order(gap, descending), limit=limit, via=chosen.via)


def _owed_in_each_row(subject: Subject, work: Work) -> Intent | None:
    """Where each of the main rows says what was paid, and the row that it refers to what was due."""
    pair = None if subject.is_complete else counterparts(subject)
    if pair is None or pair[1].table != subject.catalog.main_table:
        return None
    work.warnings.append(work.context.say("held_against", first=pair[0].column, second=pair[1].column))
    return Intent(pair[1].table, filters=(Compare(pair[0], ">=", pair[1]),))


def _sums_the_gaps(subject: Subject, earlier: Intent | None) -> bool:
    """As "what do they add up to" does, once each row's gap has been listed."""
    is_listed = earlier is not None and _gap_in(earlier) in earlier.columns
    return is_listed and subject.has("aggregate") and not subject.names_figure


def _gap_in(intent: Intent) -> Formula | None:
    for test in intent.filters:
        if isinstance(test, Compare) and isinstance(test.value, Ref | Formula) and test.op != "=":
            more, less = (test.value, test.operand) if test.op in ("<", "<=") else (test.operand, test.value)
            return Formula("-", more, less)
    return None
