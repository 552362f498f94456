"""The steps that code derives for each kind of question: SQL fetches the rows, and a tool or a query does the rest."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from sumwise.analysis.causes import cause
from sumwise.analysis.correlations import figures_in
from sumwise.analysis.jobs import Job, NotDerivableError
from sumwise.analysis.reconciling import reconcile
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.words import has, outlying, pattern, relating
from sumwise.errors import InputError
from sumwise.language.numbers import find_numbers
from sumwise.plan import Step
from sumwise.query.compiling.scope import literal, name
from sumwise.query.intent import Aggregate, AnyOf, Bucket, Compare, Dimension, Formula, Intent, OneOf, Ref, find

_MOST_ROWS_FETCHED = 1_000_000  # beyond it, the engine computes a correlation and no points are drawn
_DESCRIBING = ["count", "mean", "std", "min", "median", "max"]


def outliers(job: Job) -> None:
    subject, question = job.subject, job.task.question
    groups = [group for group in subject.groups if not _is_part_of_a_name(group, job)]
    figure = _figure_by_adjective(job) or (None if subject.names_figure and not subject.figures else job.figure())
    # "In each region" judges a row among those of its region; "which regions" judges the regions' totals.
    within = _judged_within(job, groups)
    judged = [group for group in groups if group not in within]
    names_rows = figure is not None and figure.table in subject.tables and not subject.has("which", "who", "by")
    shown = [
        group for group in judged if isinstance(group, Ref) and (names_rows or has(outlying.BESIDE_THEM, question))
    ]
    judged = [group for group in judged if group not in shown]
    if judged or figure is None:
        if not judged:
            raise NotDerivableError
        table, headings = job.fetch(subject.selecting(groups=(*within, *judged), measures=(subject.measure,)))
        column = headings[subject.measure]
    else:
        refs = [group.ref if isinstance(group, Bucket) else group for group in within]
        own = [field.ref for field in subject.catalog.by_table[figure.table]]
        first = [*subject.catalog.label(figure.table), figure]
        table, headings = job.fetch(replace(job.rows(*first, *refs, *shown, *own), table=figure.table))
        column = headings[figure]
    args: dict[str, object] = {"by": [_column_for(group, headings) for group in within]} if within else {}
    if method := pattern(outlying.OUTLIER_METHOD).search(question):
        args |= {"method": "zscore"} if not has(outlying.BY_QUARTILES, method[0]) else {}
        if times := method["times"] or method["limit"]:
            args |= {"threshold": float(find_numbers(times.lower().replace("两", "2"))[0].value)}
    found = job.work.tool("find_outliers", df_name=table, column=column, **args)
    if has(outlying.ONLY_HIGH, question) != has(outlying.ONLY_LOW, question):
        lower, upper = job.work.results[-1].table.columns[-2:]
        bound = f"> `{upper}`" if has(outlying.ONLY_HIGH, question) else f"< `{lower}`"
        job.work.tool("pandas_filter", df_name=found, condition=f"`{column}` {bound}")
        job.work.results[-1].warnings = []  # to find none is an answer
    job.selects = "all"
    if figure and not (judged or within):
        job.outlying = _beyond_the_bounds(job, figure)


def _beyond_the_bounds(job: Job, figure: Ref) -> Intent | None:
    table, question = job.work.results[-1].table, job.task.question
    if not (table.rows and job.intent):
        return None
    low, high = (Compare(figure, sign, float(bound)) for sign, bound in zip("<>", table.rows[0][-2:], strict=True))
    is_high, is_low = has(outlying.ONLY_HIGH, question), has(outlying.ONLY_LOW, question)
    beyond = AnyOf((low, high)) if is_high == is_low else high if is_high else low
    return replace(job.intent, filters=(*job.intent.filters, beyond))


def _is_part_of_a_name(group: Dimension, job: Job) -> bool:
    """As the "time" of "waiting time" is, though the table has a date."""
    pairs = pairwise(job.subject.items)
    return any(a.is_number_column and b.sense.ref == group and b.sense.cost > 0 for a, b in pairs)


def _figure_by_adjective(job: Job) -> Ref | None:
    ranked = next((word for source, word in outlying.UNUSUALLY.items() if has(source, job.task.question)), "")
    if not ranked or job.subject.figures:
        return None
    order = read_subject(f"{ranked} {job.subject.intent.table}", job.work.context).intent.order
    if order is None or (figure := next(find(order, Ref), None)) is None:
        raise NotDerivableError
    return figure


def _judged_within(job: Job, groups: list[Dimension]) -> list[Dimension]:
    subject = job.subject
    after_each = [item for before, item in zip(subject.items, subject.items[1:], strict=False) if before.kind == "by"]
    marked = [g for g in groups if g in job.heir.groups or any(item.sense.ref == g for item in after_each)]
    if subject.tables or subject.has("rows") or len(marked) < len(groups):
        return marked
    return [group for group in marked if not isinstance(group, Bucket) and has(outlying.WITHIN, job.task.question)]


def _column_for(group: Dimension, headings: dict[object, str]) -> str:
    """A tool derives a part of a date from a name such as `order_date_month`."""
    if isinstance(group, Bucket) and group not in headings:
        return f"{headings[group.ref]}_{group.grain}"
    return headings[group]


def correlation(job: Job) -> None:
    subject = job.subject
    figures = figures_in(job.heir.about, job.work.context)
    if (totals := job.heir.totals or _totals_of_each(subject, figures)) and len(figures) == 2:
        other = next(figure for figure in figures if figure not in find(totals.measures, Ref))
        is_of_group = other.table != totals.table or not subject.catalog[other].additive
        pair = (totals.measures[0], Aggregate("avg" if is_of_group else "sum", other.table, other))
        table, headings = job.fetch(replace(totals, measures=pair, order=None))
        listed = ", ".join(name(headings[measure]) for measure in pair)
        job.work.tool("correlation", df_name=job.work.run(Step("sql", f"SELECT {listed} FROM {table}")))
        return
    groups = [group for group in subject.groups if group not in figures]
    if has(relating.EACH_APART, job.task.question):
        groups += [
            c.ref
            for c in job.subject.intent.filters
            if isinstance(c, OneOf) and len(c.values) > 1 and c.ref not in groups
        ]
    if len(figures) == 1 and subject.groups:
        # Whether a category bears on a figure is shown by the figure's average in each.
        average = Aggregate("avg", figures[0].table, figures[0])
        job.fetch(subject.selecting(groups=tuple(subject.groups), measures=(average,)))
        return
    if len(figures) == 2 and groups:
        each = Aggregate("corr", job.rows(*figures).table, figures[0], extra=figures[1])
        job.fetch(subject.selecting(groups=tuple(groups), measures=(each,)))
        return
    if len(figures) > 1 and (formula := _formula_in(subject)):
        others = [figure for figure in figures if figure not in find(formula, Ref)]
        if len(others) != 1:
            raise NotDerivableError
        table = job.rows(*figures).table
        job.fetch(subject.selecting(table=table, measures=(Aggregate("corr", table, formula, extra=others[0]),)))
        return
    columns = figures if len(figures) > 1 else list(dict.fromkeys([*figures, *subject.numbers]))
    if len(columns) < 2 or (len(figures) < 2 and subject.unexplained):
        raise NotDerivableError
    if len(figures) == 1 and not has(relating.AGAINST_ALL, job.task.question):
        job.work.warnings.append(job.say("one_figure_related", column=figures[0].column))
    rows = job.rows(*columns)
    is_large = subject.catalog.tables[rows.table].rows > _MOST_ROWS_FETCHED
    if is_large and len(columns) == 2 and not has(relating.SPEARMAN, job.task.question):
        job.fetch(
            subject.selecting(table=rows.table, measures=(Aggregate("corr", rows.table, columns[0], extra=columns[1]),))
        )
        return
    table, _ = job.fetch(rows)
    method = {"method": "spearman"} if has(relating.SPEARMAN, job.task.question) else {}
    pairs = job.work.tool("correlation", df_name=table, **method)
    if len(figures) == 1 and len(columns) > 2:
        first = job.work.results[-1].table.columns[0]
        job.work.tool("pandas_filter", df_name=pairs, condition=f"`{first}` == {figures[0].column!r}")


def _totals_of_each(subject: Subject, figures: list[Ref]) -> Intent | None:
    """A product's price is correlated with its total sales, and not with each sale."""
    if len(figures) != 2 or not any(item.kind == "aggregate" and item.argument == "sum" for item in subject.items):
        return None
    for part, whole in (figures, figures[::-1]):
        if subject.catalog.joins.is_below(part.table, whole.table) and (key := subject.catalog.key(whole.table)):
            return subject.selecting(table=part.table, groups=(key,), measures=(Aggregate("sum", part.table, part),))
    return None


def _formula_in(subject: Subject) -> Formula | None:
    """The parser divides totals, where a correlation needs each row's own quotient."""
    for left, sign, right in zip(subject.items, subject.items[1:], subject.items[2:], strict=False):
        if sign.kind == "divide" and left.is_number_column and right.is_number_column:
            return Formula("/", left.ref, right.ref)
    return next(find(subject.intent, Formula), None)


def describe(job: Job) -> None:
    subject = job.subject
    figures = subject.figures or ([] if subject.unexplained else subject.numbers)
    if not figures:
        raise NotDerivableError
    groups = subject.groups
    table, headings = job.fetch(job.rows(*(g.ref if isinstance(g, Bucket) else g for g in groups), *figures))
    if groups:
        by = [_column_for(group, headings) for group in groups]
        job.work.tool("pandas_groupby", df_name=table, by=by, agg={headings[f]: _DESCRIBING for f in figures})
    else:
        job.work.tool("pandas_describe", df_name=table)


def distribution(job: Job) -> None:
    """Of one number column. That of a category, or of a figure over groups, is a plain breakdown."""
    if len(job.subject.figures) != 1 or job.subject.groups or job.subject.has("count"):
        raise NotDerivableError
    describe(job)


def pivot(job: Job) -> None:
    subject = job.subject
    if len(subject.groups) < 2:
        raise InputError("analysis.pivot_needs_two")
    if not subject.names_figure:
        job.figure()
    groups = [group for group in subject.groups if not _is_named_by_another(group, subject)]
    table, headings = job.fetch(subject.selecting(groups=tuple(groups), measures=(subject.measure,)))
    *rows, columns = (headings[group] for group in groups)
    # Each cell is one fetched row, which `first` passes on as it is, a blank included.
    job.work.tool(
        "pivot", df_name=table, rows=rows, columns=columns, values=headings[subject.measure], function="first"
    )


def _is_named_by_another(group: Dimension, subject: Subject) -> bool:
    """A key adds nothing beside a name that no two things share."""
    if len(subject.groups) < 3 or not isinstance(group, Ref) or group != subject.catalog.key(group.table):
        return False
    names = (other for other in subject.groups if isinstance(other, Ref) and other != group)
    return any(other.table == group.table and subject.catalog[other].column.unique for other in names)


def quality(job: Job) -> None:
    subject = job.subject
    if subject.groups or subject.figures or subject.intent.filters:
        raise NotDerivableError
    tables = subject.tables or [table.name for table in subject.catalog.schema.tables if not table.derived_from]
    table, column, blanks = (name(job.say(f"heading_{key}")) for key in ("table", "column", "blanks"))
    counts = [
        f"SELECT {literal(each)} AS {table}, {literal(field.ref.column)} AS {column}, "
        f"COUNT(*) - COUNT({name(field.ref.column)}) AS {blanks} FROM {name(each)}"
        for each in tables
        for field in subject.catalog.by_table[each]
        if field.ref not in (definition.ref for definition in job.work.context.definitions)
    ]
    job.work.run(Step("sql", "\nUNION ALL ".join(counts) + "\nORDER BY 3 DESC, 1, 2"))
    language = job.work.context.run.language
    job.work.results[-1].notes += [w.render(language) for each in tables for w in subject.catalog.tables[each].warnings]


METHODS: dict[str, Callable[[Job], None]] = {
    method.__name__: method
    for method in (outliers, correlation, cause, reconcile, describe, distribution, pivot, quality)
}
