"""Builds the query for a change whose periods, figure or groups were named by an earlier question."""

from dataclasses import replace
from datetime import date

from sumwise.analysis.calendars import MONTHS_IN, period_span
from sumwise.analysis.context import Context, Work
from sumwise.analysis.ellipsis import compared_periods, figure_of, named_spans
from sumwise.analysis.recipe_periods import period_label
from sumwise.analysis.reranking import reranked
from sumwise.analysis.subjects import Subject, plainly, read_subject
from sumwise.analysis.words import changing, has, pattern, without
from sumwise.query.intent import (
    Aggregate,
    AnyOf,
    Bucket,
    Combined,
    Condition,
    During,
    Intent,
    Measure,
    Order,
    Ref,
    Test,
    find,
)
from sumwise.query.moving import plus_months


def asks_for_change(about: str, context: Context) -> bool:
    said = has(f"{changing.CHANGE}|{changing.PART_OF_IT}|{changing.PREVIOUS_PERIOD}", about)
    subject = read_subject(about, context)
    is_bare = not subject.is_composed and [item.kind for item in subject.items].count("period") == 2
    return said or (has(changing.COMPARES, about) and (is_bare or _only_compares(subject)))


def change_of(about: str, earlier: list[Intent], found: list[Condition], work: Work) -> Intent | None:
    """`earlier` has the latest question first. None if the parser needs no help, or the question is of another form."""
    context = work.context
    whole = read_subject(about, context)
    bare = without(
        about, changing.PREVIOUS_PERIOD, changing.PART_OF_IT, changing.SIZE_OF_CHANGE, changing.CHANGE_FILLER
    )
    subject = _with_both_ends(read_subject(plainly(bare, context), context), about)
    is_unsaid = not subject.is_composed or (len(named_spans(subject)) == 2 and not subject.has("rows", "table"))
    if not (earlier or subject.names_figure) and is_unsaid and (figure := subject.main_figure):
        subject = read_subject(without(f"{bare} {figure.column}"), context)
        work.assumptions += [context.say("took_figure", column=figure.column)] * subject.is_composed
    if subject.has("most", "least") and len(compared_periods(subject.intent)) == 2:
        unsaid = _figure(subject, earlier[0]) if earlier and not subject.names_figure else None
        if unsaid or not _is_read(whole):
            return _ranked_by_itself(about, subject, unsaid, found, work)
    if subject.has("most", "least") and found and earlier and len(compared_periods(earlier[0])) == 2:
        return reranked(about, replace(earlier[0], filters=(*earlier[0].filters, *found)), about, work)
    if subject.has("most", "least", "compare", "running") or whole.intent.tests:
        return None
    chooses = has(changing.THOSE_THAT_MOVED, about) and has(changing.RISE, about) != has(changing.FALL, about)
    if has(changing.WHICH_CHANGED, about) and not chooses:
        return None
    intent = _by_itself(about, whole, subject, chooses) if subject.names_figure or not earlier else None
    for before in earlier:
        intent = intent or _between_periods(subject, before, about) or _along_series(subject, before, about)
    if intent is None or subject.lacking:
        return None
    if chooses and intent.groups:
        intent = replace(intent, tests=(Test(intent.measures[2], ">" if has(changing.RISE, about) else "<", 0),))
    work.warnings += subject.doubts
    # Periods alone make no query, so the parser leaves them over.
    periods = [item.token.text for item in subject.items if item.kind == "period"]
    unexplained = [word for word in subject.unexplained if word not in periods]
    work.warnings += [context.say("unexplained", words=unexplained)] * bool(unexplained)
    return replace(intent, filters=tuple(dict.fromkeys((*intent.filters, *found))))


def _with_both_ends(subject: Subject, about: str) -> Subject:
    """With the word for a change gone, "between May and June" is read as one stretch of time."""
    spans = [c for c in subject.intent.filters if isinstance(c, During)]
    parts = [part for item in subject.items if item.kind == "period" for part in item.sense.data.parts]
    if len(spans) != 1 or len(parts) != 2 or not has(changing.CHANGE, about) or any(find(subject.groups, Bucket)):
        return subject
    ends = tuple(During(spans[0].ref, str(p.start), str(p.end), period_label(p.start, p.end) or "") for p in parts)
    filters = tuple(AnyOf(ends) if c == spans[0] else c for c in subject.intent.filters)
    return replace(subject, intent=replace(subject.intent, filters=filters))


def _is_read(whole: Subject) -> bool:
    return whole.is_complete and any(find(whole.intent.measures, Combined))


def _ranked_by_itself(
    about: str, subject: Subject, unsaid: Aggregate | None, found: list[Condition], work: Work
) -> Intent | None:
    """ "Compare May and June: which shop improved the most" names its own two periods."""
    base = subject.selecting(measures=(unsaid or subject.measure,), filters=(*subject.intent.filters, *found))
    ranked = reranked(about, base, about, work)
    if ranked and not (unsaid or subject.names_figure) and subject.main_figure:
        work.warnings.append(work.context.say("took_figure", column=subject.main_figure.column))
    return ranked


def _by_itself(about: str, whole: Subject, subject: Subject, chooses: bool) -> Intent | None:
    """One question may name it all, and so often that the parser loses its way."""
    if (
        not (subject.names_figure or whole.names_figure or subject.has("aggregate"))
        or not subject.is_composed
        or len(subject.figures) > 1
    ):
        return None
    shown = {measure.op for measure in whole.intent.measures if isinstance(measure, Combined)}
    if len(compared_periods(subject.intent)) == 2:
        by_period = any(find(whole.intent.measures, During)) or any(a.lag for a in find(whole.intent, Aggregate))
        by_period = by_period and subject.names_figure and len({a.function for a in find(whole.intent, Aggregate)}) == 1
        is_asked = has(changing.CHANGE, about) and not (whole.is_complete and shown and by_period)
        is_asked = (
            is_asked
            or chooses
            or has(changing.STATES_A_CHANGE, about)
            or _only_compares(whole)
            or not whole.is_composed
        )
        return _between_periods(subject, subject.intent, about) if is_asked else None
    lacks_amount = "change" in shown and has(changing.BY_AMOUNT, about)
    if has(changing.PREVIOUS_PERIOD, about) or lacks_amount:
        return _along_series(subject, subject.intent, about)
    return None


def _only_compares(subject: Subject) -> bool:
    """As "compare May and June" does, where the parser would add the two up."""
    intent = subject.intent
    is_pooled = len(intent.measures) == 1 and not any(find(intent.groups, Bucket)) and not intent.limit
    return (
        is_pooled and subject.has("apart", "versus") and len(compared_periods(Intent("", filters=intent.filters))) == 2
    )


def _between_periods(subject: Subject, earlier: Intent, about: str) -> Intent | None:
    periods, figure = compared_periods(earlier), _figure(subject, earlier)
    if len(periods) == 1 and not any(find(earlier.groups, Bucket)):
        periods = [*_period_before(periods[0], about), *periods]
    if len(periods) != 2 or figure is None or not _stays_within(subject, periods):
        return None
    if has(changing.OVER_TIME, about) and not has(changing.PREVIOUS_PERIOD, about):
        return None
    groups = [group for group in subject.groups if isinstance(group, Ref)]
    groups = groups or [
        ref for table in subject.tables if table != figure.table for ref in _labels(table, figure, subject)
    ]
    if not groups and not (subject.has("overall") or has(changing.NET_CHANGE, about) or earlier.limit):
        groups = [group for group in earlier.groups if isinstance(group, Ref)]
    before, now = (replace(figure, where=(*figure.where, period)) for period in periods)
    filters = tuple(c for c in _conditions(subject, earlier) if not any(find(c, During)))
    measures = _compared(now, before)
    order = Order(measures[2], True) if groups else None
    return Intent(figure.table, (), tuple(groups), measures, filters, (), order, via=earlier.via)


def _labels(table: str, figure: Aggregate, subject: Subject) -> tuple[Ref, ...]:
    """The parser takes the shops of "the shops whose sales fell" for those that have any sales."""
    return subject.catalog.label(table) if subject.catalog.joins.is_below(figure.table, table) else ()


def _period_before(period: During, about: str) -> list[During]:
    """The one that "the month before" names, if `period` is a month."""
    previous = pattern(changing.PREVIOUS_PERIOD).search(about)
    start = date.fromisoformat(str(period.start))
    for grain, months in MONTHS_IN.items():
        is_whole = tuple(map(str, period_span(start, grain))) == (period.start, period.end)
        if previous and is_whole and has(changing.NAMES_OF_GRAINS[grain], previous[0]):
            first = plus_months(start, -months)
            return [During(period.ref, str(first), str(start), period_label(first, start) or "", period.phrase)]
    return []


def _along_series(subject: Subject, earlier: Intent, about: str) -> Intent | None:
    times = [group for group in earlier.groups if isinstance(group, Bucket)]
    figure = _figure(subject, earlier)
    if len(times) != 1 or earlier.limit or figure is None or not set(subject.groups) <= set(earlier.groups):
        return None
    if len(compared_periods(subject.intent)) > 1 and not _stays_within(subject, list(find(earlier, During))):
        return None
    if times[0].grain in ("weekday", "hour"):
        return None
    previous = pattern(changing.PREVIOUS_PERIOD).search(about)
    if not (previous or has(changing.STEP_BY_STEP, about)) or has(changing.YEAR_ON_YEAR, about):
        return None
    if previous and not has(f"{changing.NAMES_OF_GRAINS[times[0].grain]}|one", previous[0]):
        return None
    measures = _compared(figure, replace(figure, lag=times[0].grain))
    return Intent(figure.table, (), earlier.groups, measures, _conditions(subject, earlier), via=earlier.via)


def _stays_within(subject: Subject, periods: list[During]) -> bool:
    """Whether the question names no period but these."""
    named = {(period.start, period.end) for period in find(subject.intent, During)}
    if not subject.is_composed:
        named = named_spans(subject)
    return named <= {(period.start, period.end) for period in periods}


def _compared(now: Aggregate, before: Aggregate) -> tuple[Measure, ...]:
    return now, before, Combined("difference", now, before), Combined("change", now, before)


def _figure(subject: Subject, earlier: Intent) -> Aggregate | None:
    figure = figure_of(earlier, subject.catalog)
    is_same = isinstance(figure, Aggregate) and subject.figures == [figure.operand] and not subject.has("aggregate")
    is_named = any(item.is_number_column and item.sense.cost < 0.5 and not item.token.verbal for item in subject.items)
    is_named = bool(subject.figures) and (is_named or subject.intent is earlier)
    if (is_named or subject.has("metric") or (subject.has("count") and subject.tables)) and not is_same:
        figure = subject.measure
    elif any(item.kind == "rows" and not item.argument for item in subject.items):  # 少了多少单
        figure = Aggregate("count", subject.catalog.main_table)
    if not isinstance(figure, Aggregate):
        return None
    return replace(figure, where=tuple(c for c in figure.where if not any(find(c, During))), lag="")


def _conditions(subject: Subject, earlier: Intent) -> tuple[Condition, ...]:
    own = subject.intent.filters
    replaced = set(find(own, Ref))
    return (*(c for c in earlier.filters if not replaced & set(find(c, Ref))), *own)
