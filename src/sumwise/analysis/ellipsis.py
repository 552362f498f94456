"""Completes a question that leaves unsaid what an earlier one said: its figure, its groups or its whole form."""

from collections.abc import Sequence
from dataclasses import replace

from sumwise.analysis.context import Context
from sumwise.analysis.found import opposite
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.words import attaching, comparing, has, pattern, pointing
from sumwise.query import intent as blocks
from sumwise.query.catalog import Catalog
from sumwise.query.intent import Aggregate, Combined, During, Intent, Measure, Ref, find
from sumwise.query.lexicon import units
from sumwise.query.wording import Wording

_ONLY_LISTS = ("column", "filler", "mark", "and", "list", "has", "of", "again", "that")


def figure_of(intent: Intent, catalog: Catalog) -> Measure | None:
    """What a later question means if it names no figure."""
    if intent.order and isinstance(intent.order.key, Measure) and not any(find(intent.order.key, During)):
        return intent.order.key
    if intent.measures:
        first = intent.measures[0]
        if isinstance(first, Combined) and first.op in ("difference", "change") and any(find(first, During)):
            first = first.left
        is_part = any(find(first, During)) or isinstance(intent.measures[-1], Combined)
        return replace(first, where=()) if isinstance(first, Aggregate) and is_part else first
    numbers = [column for column in intent.columns if isinstance(column, Ref) and catalog[column].numeric]
    if len(numbers) != 1:
        return None
    return Aggregate("sum" if catalog[numbers[0]].additive else "avg", numbers[0].table, numbers[0])


def with_figure(about: str, measure: Measure, context: Context, always: bool = False, slots: Sequence[str] = ()) -> str:
    """A question such as "and the monthly trend" with the figure put in, if the parser then reads it so."""
    subject = read_subject(about, context)
    needs_one = always or subject.intent.measures or subject.has("most", "least", "sort") or not subject.is_complete
    counts_rows = subject.has("count") and subject.tables and subject.intent.filters and not always
    if not subject.leaves_room_for(measure) or not needs_one or counts_rows:
        return about
    figure = Wording(subject.intent, subject.catalog, context.run.language, exact=True).measure(measure)
    function = next((item.argument for item in subject.items if item.kind == "aggregate"), "")
    if function and isinstance(measure, Aggregate) and isinstance(measure.operand, Ref):
        figure, measure = measure.operand.column, replace(measure, function=function)
    # "The median by shop" takes its figure straight after the function.
    named = [item.token.text for item in subject.items if item.kind == "aggregate"]
    inside = [about.replace(word, f"{word} {{figure}} ", 1) for word in named[:1]]
    for form in (*pointing.WITH_COLUMN * bool(function), *pointing.WITH_FIGURE, *slots, *inside):
        tried = read_subject(candidate := form.replace("{figure}", figure).replace("{question}", about), context)
        if (
            measure in find(tried.intent.measures, type(measure))
            and not tried.doubts
            and len(tried.unexplained) <= len(subject.unexplained)
        ):
            return candidate
    return about


def the_same(about: str, earlier: Intent, context: Context) -> Intent | None:
    """ "Do the same for last year" changes what it names, and keeps the rest."""
    named = read_subject(about, context)
    figure = figure_of(earlier, named.catalog)
    subject = read_subject(with_figure(about, figure, context, always=True), context) if figure else named
    own = subject.intent
    if named.names_figure and named.groups:
        return None
    if subject.unexplained or not subject.is_composed or own.limit or any(find(earlier.measures, During)):
        return None
    replaced = set(find(own.filters, Ref))
    kept = [condition for condition in earlier.filters if not replaced & set(find(condition, Ref))]
    same = replace(earlier, filters=(*kept, *own.filters), groups=own.groups or earlier.groups)
    if named.names_figure and earlier.measures and own.measures:
        order = earlier.order and replace(earlier.order, key=own.measures[0])
        same = replace(same, table=own.table, measures=own.measures, order=order, tests=())
    is_sound = not (earlier.within and own.groups) and bool(earlier.measures or not own.groups)
    return same if is_sound and same != earlier else None


def those_beyond(about: str, earlier: Intent, context: Context) -> Intent | None:
    """After a margin for each region, "those under 20%" are regions, by that margin."""
    subject = read_subject(about, context)
    signs, numbers = ([item for item in subject.items if item.kind == kind] for kind in ("compare", "number"))
    figure = figure_of(earlier, subject.catalog)
    if not (figure and earlier.groups) or earlier.limit or len(signs) != 1:
        return None
    if (
        not numbers
        and has(comparing.THE_AVERAGE, about)
        and signs[0].argument in ("<", ">")
        and len(earlier.measures) == 1
    ):
        is_same = set(subject.groups) <= set(earlier.groups) and set(subject.figures) <= set(find(figure, Ref))
        test = blocks.Test(figure, signs[0].argument, None)
        return replace(earlier, tests=(test,)) if is_same and not subject.has("value", "period", "rows") else None
    if len(numbers) != 1:
        return None
    names_more = any(item.kind == "column" and item.sense.ref not in earlier.groups for item in subject.items)
    if names_more or subject.has("table", "value", "period", "metric", "term", "count", "not"):
        return None
    held = {field.unit for ref in find(figure, Ref) if (field := subject.catalog[ref]).unit}
    if any(
        (units().get(item.text) or units().get(item.text.removesuffix("s"))) not in held
        for item in subject.items
        if item.kind == "unit"
    ):
        return None
    if any(item.kind == "rows" and item.argument != "people" for item in subject.items):
        return None
    if signs[0].argument not in ("<", "<=", ">", ">=") or len(earlier.measures) > 1:
        return None
    bound = float(numbers[0].sense.data.value)
    if percent := pattern(comparing.A_PERCENTAGE).search(about):
        if not isinstance(figure, Combined):
            return None
        bound = float(percent[1]) / 100
    return replace(earlier, tests=(*earlier.tests, blocks.Test(figure, signs[0].argument, bound)))


def the_others(about: str, earlier: Intent, context: Context) -> Intent | None:
    """ "How many didn't" and "and the rest?" turn the earlier question's one condition round."""
    subject = read_subject(about, context)
    chosen = [c for c in earlier.filters if isinstance(c, blocks.OneOf | blocks.Compare | blocks.Has)]
    counts = subject.only_counts and subject.has("not") and not subject.groups
    is_same = has(pointing.ONLY_THE_REST, about) and not subject.figures
    if not (counts or is_same) or len(chosen) != 1:
        return None
    filters = tuple(opposite(chosen[0]) if c in chosen else c for c in earlier.filters)
    return replace(
        earlier, filters=filters, measures=(Aggregate("count", earlier.table),) if counts else earlier.measures
    )


def compared_periods(intent: Intent) -> list[During]:
    """The periods that a query names, each once and the earliest first. One that holds another is only a frame."""
    spans = {(p.start, p.end): p for p in find(intent, During) if p.start and p.end and not p.negated}
    inner = [a for a in spans if not any(a != b and a[0] <= b[0] and b[1] <= a[1] for b in spans)]
    return [spans[span] for span in sorted(inner)]


def named_spans(subject: Subject) -> set[tuple[str | None, str | None]]:
    """The periods in its words, with the two ends of "from May to June" apart."""
    said = [item.sense.data for item in subject.items if item.kind == "period"]
    return {(str(part.start), str(part.end)) for period in said for part in period.parts or [period]}


def with_more_columns(about: str, earlier: Intent, context: Context) -> Intent | None:
    """After a list of rows, "show their tier and seats" lists the same rows."""
    subject = read_subject(about, context)
    named = [item.ref for item in subject.items if item.kind == "column"]
    asks_more = any(item.kind not in _ONLY_LISTS for item in subject.items)
    if earlier.measures or earlier.distinct or asks_more or not named or not has(attaching.SHOWS, about):
        return None
    if not all(subject.catalog.joins.reaches_up(earlier.table, ref.table) for ref in named):
        return None
    return replace(earlier, columns=tuple(dict.fromkeys((*earlier.columns[:2], *named))))
