"""Asks for the top or the bottom of an earlier result, by its figure or by its change."""

from dataclasses import replace

from sumwise.analysis.context import Context, Work
from sumwise.analysis.ellipsis import compared_periods, figure_of, named_spans, with_figure
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.words import changing, has, ordering, pattern, without
from sumwise.query import intent as blocks
from sumwise.query.intent import Aggregate, Bucket, Combined, Dimension, During, Intent, Measure, Order, Ref, find
from sumwise.query.lexicon import word_list


def reranked(about: str, earlier: Intent, asked: str, work: Work) -> Intent | None:
    """The `earlier` query, which was `asked` for, with a ranking. None for a question that asks more than that."""
    if not earlier.measures:
        return None
    by_rate = has(changing.BY_RATE, about) or (
        has(changing.BY_RATE, asked) and not has(changing.BY_AMOUNT, f"{about} {asked}")
    )
    subject = read_subject(about, work.context)
    is_of_change = has(changing.CHANGE, asked) and any(item.argument == "@best" for item in subject.items)
    # The "change" of a plain trend is no figure: its worst month is the lowest.
    is_of_change = is_of_change and (
        by_rate or not any(find(earlier.groups, Bucket)) or has(changing.STEP_BY_STEP, asked)
    )
    if has(f"{changing.RISE}|{changing.FALL}|{changing.EITHER_WAY}", about) or (
        is_of_change and not subject.names_figure
    ):
        return _most_changed(about, earlier, by_rate, work)
    return _end_of(about, earlier, work)


def by_its_figure(about: str, earlier: Intent, context: Context) -> Intent | None:
    """ "Which driver is highest on that measure" ranks other things by the earlier figure."""
    subject = read_subject(about, context)
    figure, own = figure_of(earlier, subject.catalog), subject.intent
    if not (figure and own.groups and own.order and own.limit) or subject.unexplained or subject.figures:
        return None
    order, filters = Order(figure, _descends(subject, figure, own.order)), (*earlier.filters, *own.filters)
    return Intent(earlier.table, (), own.groups, (figure,), filters, (), order, own.limit, via=earlier.via)


def ranks_its_groups(subject: Subject, earlier: Subject | Intent) -> bool:
    """Whether a question asks for the top or the bottom of an earlier result."""
    intent = earlier.intent if isinstance(earlier, Subject) else earlier
    if not subject.has("most", "least") or not intent.groups or subject.intent.within or subject.intent.tests:
        return False
    own = [c for c in subject.intent.filters if not any(find(c, During)) and c not in intent.filters]
    # After a table of shops by product, "which shop is best for tea" ranks one of its columns.
    if not all(isinstance(c, blocks.OneOf) and c.ref in intent.groups for c in own):
        return False
    nouns = [item for item in subject.items if item.is_thing or item.kind in ("grain", "who", "rows")]
    things = _things(subject, intent) if nouns else list(intent.groups)
    is_alike = _ranked_figure(subject, intent) is not None
    return is_alike and bool(things) and set(things) <= set(intent.groups)


def _descends(subject: Subject, figure: Measure, order: Order | None) -> bool:
    """The worst share of late rows is the highest."""
    counted = figure.left if isinstance(figure, Combined) else figure
    flags = [f"{c.ref.column} {c.values}" for c in find(counted, blocks.OneOf) if not c.negated]
    flags += [c.table for c in find(counted, blocks.Has) if not c.negated]
    flags += [ref.column for each in find(counted, Aggregate) for ref in [*find(each.operand, Ref)][:1]]
    refused = any(str(c.values[0]).lower() in word_list("no") for c in find(counted, blocks.OneOf) if not c.negated)
    if has(ordering.UNWELCOME, " ".join(flags)) != refused and any(item.argument == "@best" for item in subject.items):
        return subject.has("least")
    return order.descending if order else not subject.has("least")


def _things(subject: Subject, earlier: Intent) -> list[Dimension]:
    """A date column called "month" stands for the months that it was split into."""
    named = subject.groups or [item.ref for item in subject.items if item.kind == "column" and item.is_thing]
    buckets: dict[Dimension, Dimension] = {group.ref: group for group in find(earlier.groups, Bucket)}
    return [buckets.get(thing, thing) for thing in named]


def _ranked_figure(subject: Subject, earlier: Intent) -> Measure | None:
    """After "average cost by carrier", "the carrier with the highest cost" is judged by its average too."""
    if rate := _rate_meant(subject, earlier):
        return rate
    timed = [measure for measure in earlier.measures if subject.asks_how_long(measure)]
    if timed:
        return timed[0]
    if not subject.names_figure:
        means = (m for m in earlier.measures if getattr(m, "function", "") == "avg" or getattr(m, "op", "") == "ratio")
        is_of_mean = any(item.kind == "aggregate" and item.argument == "avg" for item in subject.items)
        return (next(means, None) if is_of_mean else None) or figure_of(earlier, subject.catalog)
    key = subject.intent.order.key if subject.intent.order else None
    if key in earlier.measures or subject.has("aggregate"):
        return next((measure for measure in earlier.measures if measure == key), None)
    operand = key.operand if isinstance(key, Aggregate) else key
    plain = (m for m in earlier.measures if isinstance(m, Aggregate) and not m.where and not m.lag)
    # After fees over minutes, "earns least per minute" names only a part of the ratio.
    ratios = (m for m in earlier.measures if isinstance(m, Combined) and m.op == "ratio" and operand in [*find(m, Ref)])
    is_rate = any(item.argument == "per" for item in subject.items)
    return next((m for m in plain if operand and m.operand == operand), next(ratios, None) if is_rate else None)


def _rate_meant(subject: Subject, earlier: Intent) -> Measure | None:
    """After a rate for each city, "the highest percentage" is that rate, and no share of the cities' total."""
    rates = [each for each in earlier.measures if isinstance(each, Combined) and each.op == "share"]
    is_bare = subject.has("share") and not subject.figures and not subject.has("value", "metric", "term")
    return rates[0] if is_bare and len(rates) == 1 else None


def _end_of(about: str, earlier: Intent, work: Work) -> Intent | None:
    context = work.context
    subject = read_subject(without(about, ordering.COMPARATIVE), context)
    if not ranks_its_groups(subject, earlier) or not _only_describes(subject) or subject.has("period"):
        return None
    if subject.has("share") and not _rate_meant(subject, earlier):
        return None
    figure, own = _ranked_figure(subject, earlier), subject.intent
    if figure is None or any(find(earlier.measures, During)) or (earlier.limit and len(earlier.groups) > 1):
        return None
    things = [group for group in earlier.groups if group in _things(subject, earlier)] or list(earlier.groups)
    if any(item.argument == "@best" for item in subject.items):  # the worst wait is the longest
        own = read_subject(with_figure(about, figure, context), context).intent
    order = Order(figure, _descends(subject, figure, own.order if own.limit else None))
    if (earlier.limit or 0) > 1 and earlier.order != order:  # the lowest of a top five is not the lowest of all
        return None
    work.warnings += [context.say("unexplained", words=subject.unexplained)] * bool(subject.unexplained)
    # A share is of the same groups, and ranks them as its figure does.
    measures = earlier.measures if len(things) == len(earlier.groups) and figure in earlier.measures else (figure,)
    measures = tuple(m for m in measures if m == figure or isinstance(m, blocks.Share))
    chosen = [condition for condition in subject.intent.filters if isinstance(condition, blocks.OneOf)]
    earlier = replace(earlier, filters=tuple(dict.fromkeys((*earlier.filters, *chosen))))
    return replace(
        earlier, groups=tuple(things), measures=measures, order=order, limit=own.limit or 1, offset=own.offset
    )


def _only_describes(subject: Subject) -> bool:
    """Whether the words left over are foreign to the data, as in "the lowest scoring topic", and so no condition."""
    return all(item.kind in ("unknown", "absent") for item in subject.items if item.token.text in subject.unexplained)


def _most_changed(about: str, earlier: Intent, by_rate: bool, work: Work) -> Intent | None:
    """ "Which region fell the most" is between the two periods that were compared, or along the earlier series."""
    for source, plain in changing.PLAIN_PACE:
        about = pattern(source).sub(plain, about)
    bare = without(about, changing.RATE_OF_CHANGE, changing.PREVIOUS_PERIOD, changing.IN_MONEY, changing.YEAR_ON_YEAR)
    subject = read_subject(without(bare, changing.RISE, changing.FALL, changing.EITHER_WAY), work.context)
    named = subject.measure if subject.figures else None
    figure = named or figure_of(earlier, subject.catalog)
    labels = [ref for table in subject.tables for ref in subject.catalog.label(table) if ref in subject.intent.groups]
    things = (
        _things(subject, earlier)
        or [*labels]
        or [group for group in earlier.groups if isinstance(group, Ref)]
        or list(earlier.groups)
    )
    periods = compared_periods(earlier)
    if not subject.has("most", "least") or not isinstance(figure, Aggregate) or not _only_describes(subject):
        return None
    spans = {(period.start, period.end) for period in periods}
    if subject.has("period") and (len(spans) != 2 or spans != named_spans(subject)):
        return None
    if has(changing.YEAR_ON_YEAR, about) and [str(period.start)[4:] for period in periods[:1]] != [
        str(p.start)[4:] for p in periods[1:]
    ]:
        return None
    if subject.has("period"):
        things = [thing for thing in things if isinstance(thing, Ref)]
    filters = (*earlier.filters, *subject.intent.filters)
    if len(things) == 1 and isinstance(things[0], Bucket):
        now, before = figure, replace(figure, lag=things[0].grain)
    elif len(periods) == 2 and things and not any(find(things, Bucket)):
        before, now = (replace(figure, where=(*figure.where, period)) for period in periods)
        filters = tuple(condition for condition in filters if not any(find(condition, During)))
    else:
        return None
    by_rate = by_rate or (isinstance(things[0], Bucket) and _shows_only_rates(earlier))
    is_signed = has(f"{changing.RISE}|{changing.FALL}", about) or not has(changing.EITHER_WAY, about)
    if by_rate and not is_signed:
        return None
    work.warnings += [work.context.say("unexplained", words=subject.unexplained)] * bool(subject.unexplained)
    key = Combined("change" if by_rate else "difference" if is_signed else "gap", now, before)
    order, limit = Order(key, has(ordering.LOWEST, about) == has(changing.FALL, about)), subject.intent.limit or 1
    return Intent(figure.table, (), tuple(things), (now, before, key), filters, (), order, limit, via=earlier.via)


def _shows_only_rates(intent: Intent) -> bool:
    return {measure.op for measure in intent.measures if isinstance(measure, Combined)} == {"change"}
