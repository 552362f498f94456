"""The gap between the two figures by which rows were chosen: for each row, for each group, or in all."""

from sumwise.analysis import phrasings, words
from sumwise.analysis.context import Work
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.words import has, without
from sumwise.query.intent import Aggregate, Compare, Formula, Intent, Operand, Order, Ref, find


def gap_of(about: str, earlier: Intent | None, work: Work) -> Intent | None:
    """After "paid less than billed", "how much short" is billed minus paid. None for any other question."""
    context = work.context
    if not (has(phrasings.GAP, about) or _sums_the_gaps(read_subject(about, context), earlier)):
        return None
    named = (item for item in read_subject(about, context).items if item.is_number_column and item.sense.cost <= 0)
    if any(has(phrasings.GAP, item.text) for item in named):
        return None
    subject = read_subject(without(about, phrasings.GAP, words.POINTS_BACK, words.TOGETHER), context)
    chosen = subject.intent if _gap_in(subject.intent) else earlier
    if chosen is None or (gap := _gap_in(chosen)) is None or not set(subject.figures) <= set(find(gap, Ref)):
        return None
    catalog, tables = subject.catalog, [chosen.table, *(ref.table for ref in find(gap, Ref))]
    if not all(catalog.joins.reaches_up(chosen.table, table) for table in tables) or chosen.limit:
        return None
    if unexplained := [word for word in subject.unexplained if without(word, words.FILLER)]:
        work.warnings.append(context.say("unexplained", words=unexplained))
    filters = tuple(dict.fromkeys((*chosen.filters, *subject.intent.filters)))
    groups = tuple(group for group in subject.groups if not isinstance(group, Ref) or group not in chosen.columns[:1])
    function = next((item.argument for item in subject.items if item.kind == "aggregate"), "")
    limit = subject.intent.limit or (1 if subject.has("most", "least") else None)
    descending = not subject.has("least")
    if groups or function or has(words.TOGETHER, about):
        total = Aggregate(function or "sum", chosen.table, gap)
        order = Order(total, descending) if groups else None
        return Intent(chosen.table, (), groups, (total,), filters, (), order, limit if groups else None, via=chosen.via)
    columns: tuple[Operand, ...] = (*dict.fromkeys((*catalog.label(chosen.table), *find(gap, Ref))), gap)
    return Intent(chosen.table, columns, filters=filters, order=Order(gap, descending), limit=limit, via=chosen.via)


def _sums_the_gaps(subject: Subject, earlier: Intent | None) -> bool:
    """As "what do they add up to" does, once each row's gap has been listed."""
    is_listed = earlier is not None and _gap_in(earlier) in earlier.columns
    return is_listed and subject.has("aggregate") and not subject.names_figure


def _gap_in(intent: Intent) -> Formula | None:
    for test in intent.filters:
        if isinstance(test, Compare) and isinstance(test.value, Ref | Formula) and test.op in ("<", "<=", ">", ">="):
            more, less = (test.operand, test.value) if test.op[0] == ">" else (test.value, test.operand)
            return Formula("-", more, less)
    return None
