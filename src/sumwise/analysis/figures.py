"""Gives a question that names no figure the one that an earlier question was about."""

import re
from dataclasses import replace

from sumwise.analysis.context import Context, Work
from sumwise.analysis.ellipsis import (
    figure_of,
    with_figure,
)
from sumwise.analysis.found import identity_of, things_of
from sumwise.analysis.inheritance import Inheritance
from sumwise.analysis.references import Reference
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.tasks import Solved, Task
from sumwise.analysis.words import asking, has, ordering, pointing, without
from sumwise.messages import text
from sumwise.query import intent as blocks
from sumwise.query.intent import Aggregate, During, Intent, Measure, Ref, find


def take_outlying_figure(heir: Inheritance, earlier: list[Solved], context: Context) -> None:
    """ "The average without them" is of the figure in which outliers were sought."""
    subject = read_subject(heir.about, context)
    sums = subject.has("aggregate") or has(pointing.ADDS_UP, heir.about)
    sought = (each.memo for each in reversed(earlier) if any(s.tool == "find_outliers" for s in each.finding.steps))
    if (memo := next(sought, None)) and sums and not subject.names_figure:
        columns = blocks.decode(memo["intent"]).columns
        if figure := next((c for c in columns if isinstance(c, Ref) and heir.catalog[c].numeric), None):
            heir.unsaid = None if subject.has("aggregate") else Aggregate("sum", figure.table, figure)
            heir.about = with_figure(heir.about, Aggregate("sum", figure.table, figure), context, always=True)


def take_figure(heir: Inheritance, reference: Reference | None, earlier: Intent, task: Task, work: Work) -> None:
    context = work.context
    subject = read_subject(heir.about, context)
    measure = _hinted_at(subject, earlier) or figure_of(earlier, heir.catalog)
    if (
        measure
        and earlier.measures
        and subject.lacking
        and subject.ranks_or_splits
        and subject.leaves_room_for(measure)
    ):
        # The verb of "which customers owe the most" is no column, but after a figure it is most likely about that.
        work.warnings.append(context.say("unexplained", words=subject.lacking))
        heir.about = without(heir.about, *map(re.escape, subject.lacking))
        subject = read_subject(heir.about, context)
    lists = earlier.tests or earlier.limit or not earlier.measures
    is_of_rows = earlier.measures in ((), (Aggregate("count", earlier.table),)) and not earlier.distinct
    if task.depends_on and is_of_rows and has(asking.ROW_COUNT, heir.about):
        counted = text("analysis.how_many_rows", "zh", table=earlier.table)  # in place of its measure word
        heir.about = without(heir.about, asking.COUNTS_NO_NOUN) + counted
        return
    is_of_pieces = earlier.limit == 1 and any(heir.catalog[ref].role == "quantity" for ref in find(measure, Ref))
    if task.depends_on and subject.only_counts and is_of_pieces and subject.groups and not subject.has("rows"):
        heir.unsaid = measure
        heir.conditions += [c for c in earlier.filters if c not in heir.conditions]
        return
    if task.depends_on and subject.only_counts and lists and not subject.has("rows", "units"):
        things = (
            things_of(earlier, heir.catalog) if (earlier.measures or earlier.distinct) and earlier.limit != 1 else []
        )
        if earlier.distinct and has(pointing.EACH, task.question):
            below = (each.table for each in find(earlier.filters, blocks.Has) if not each.negated)
            heir.count, heir.groups = Aggregate("count", next(below, earlier.table)), [*find(earlier.columns, Ref)]
            return
        thing = identity_of(things[-1], heir.catalog) if things else None
        heir.count = Aggregate("distinct" if thing else "count", earlier.table, thing)
        heir.groups = []
        return
    is_total = isinstance(measure, Aggregate) and measure.function == "sum"
    own = subject.intent.measures[0] if len(subject.intent.measures) == 1 else None
    if (
        task.depends_on
        and isinstance(own, Aggregate)
        and isinstance(measure, Aggregate)
        and not subject.has("aggregate")
    ):
        # After average times, "the slowest" is so on average. After totals, a bare figure is a total.
        is_unsaid = {own.function, measure.function} == {"sum", "avg"} and (is_total or not subject.figures)
        if is_unsaid and own.operand == measure.operand:
            heir.restated = (own, replace(own, function=measure.function))
    is_rate = isinstance(measure, blocks.Combined) and measure.op == "share"
    is_rate = is_rate or (isinstance(measure, Aggregate) and measure.function == "avg" and not subject.has("verb"))
    if is_rate and set(subject.groups) - set(earlier.groups) and any(has(ordering.MOST, i.text) for i in subject.items):
        return  # after a rate or an average, "the most" is still a count
    is_spread = task.kind == "distribution" and subject.groups and not is_total
    if is_spread or (has(pointing.MOST_OF_THEM, task.question) and not heir.found):
        measure = Aggregate("count", earlier.table)
    is_of_it = len(earlier.columns) == 1 and subject.has("aggregate")  # "the median", after a distribution
    if (
        not measure
        or not subject.leaves_room_for(measure)
        or not (earlier.measures or is_of_it or task.kind != "query")
    ):
        return
    slots = [f"{reference.before}{{figure}}{reference.after}"] if reference and not earlier.groups else []
    unfilled = heir.about
    heir.about = with_figure(
        heir.about, measure, context, task.kind != "query" or has(pointing.MAINLY, task.question), slots
    )
    is_read = measure in find(read_subject(heir.about, context).intent.measures, type(measure))
    if (
        not is_read
        and task.kind == "query"
        and earlier.measures
        and subject.ranks
        and (not subject.has("aggregate") or subject.asks_how_long(measure))
    ):
        heir.unsaid = measure
    by_time = any(find(earlier.measures, blocks.Running)) or any(a.lag for a in find(earlier.measures, Aggregate))
    compares = any(find(earlier.measures, During))
    is_plain = task.kind == "query" and not heir.as_share and not subject.has("share", "change", "lag", "running")
    if is_plain and not by_time and not (compares and (heir.found or subject.has("period", "every", "grain"))):
        heir.figures = earlier.measures if subject.groups and not earlier.limit else ()
        if heir.about == unfilled and task.depends_on and subject.groups and not (compares or subject.names_figure):
            heir.figures = heir.figures or (measure,)  # a long formula does not survive being put into words
        if compares and heir.figures and not subject.has("most", "least"):
            heir.conditions = [condition for condition in heir.conditions if not isinstance(condition, During)]


def _hinted_at(subject: Subject, earlier: Intent) -> Measure | None:
    """Of several figures, the one whose column has a word that the parser could not place."""
    hinted = (
        measure
        for measure in earlier.measures
        if any(word.lower() in ref.column.lower() for word in subject.unexplained for ref in find(measure, Ref))
    )
    return next(hinted, None)
