"""Which groups explain a change: finds the two periods and, if none is named, the column to split by."""

from dataclasses import replace
from datetime import date

from sumwise.analysis.calendars import MONTHS_IN, last_day, period_span
from sumwise.analysis.derived import spelt_out
from sumwise.analysis.jobs import Job, NotDerivableError
from sumwise.analysis.recipe_periods import period_label
from sumwise.analysis.words import changing, has
from sumwise.errors import InputError
from sumwise.plan import RelativePeriod, Step
from sumwise.query.answers import compute
from sumwise.query.intent import Aggregate, AnyOf, Bucket, During, Intent, Ref, find
from sumwise.query.moving import plus_months

_MOST_SPLITS_TRIED = 8

Span = tuple[date, date]


def cause(job: Job) -> None:
    subject, dated = job.subject, job.subject.date
    measure = next(find(subject.measure, Aggregate), None)
    is_total = measure and measure.function in ("sum", "count")
    if not (dated and measure and is_total) or len({a.operand for a in find(subject.measure, Aggregate)}) > 1:
        raise NotDerivableError
    if not subject.catalog.joins.reaches_up(measure.table, dated.table):
        raise NotDerivableError  # such a figure has no period, and so no change
    # The parser reads two periods as two figures. Here the tool tells them apart.
    measure = replace(measure, where=tuple(c for c in measure.where if not isinstance(c, During)), lag="")
    if not subject.names_figure and measure.operand:
        job.figure()
    filters = tuple(c for c in subject.intent.filters if not any(find(c, During)))
    spans, phrases = _named_spans(job)
    if not spans and has(changing.ONLY_WHY, job.task.own_words):
        raise InputError("analysis.only_changes_explained")
    if not spans:
        job.work.warnings += [job.say("took_latest")] * bool(job.task.depends_on)
    args = {"before": period_label(*spans[0]), "after": period_label(*spans[1])} if spans else {"period": _grain(job)}
    if None in args.values():
        raise NotDerivableError
    base = subject.selecting(measures=(measure,), filters=filters)
    groups = [group for group in subject.groups if not isinstance(group, Bucket)]
    things = [table for table in subject.tables if table != measure.table]
    groups = groups or [label for table in things[:1] for label in subject.catalog.label(table)]
    groups = groups or [_telling_split(job, base, measure, dated, spans or _latest_spans(job, dated))]
    day = Bucket(dated, "day")
    is_plain = measure.function == "sum" and isinstance(measure.operand, Ref) and not measure.where
    named: dict[object, str] = {measure: measure.operand.column} if is_plain else {}  # type: ignore[union-attr]
    table, headings = job.fetch(replace(base, groups=(*groups, day)), named)
    job.work.results[-1].step.description = subject.wording(
        shown := replace(base, groups=tuple(groups)), job.work.context
    ).explanation()
    columns = {"df_name": table, "date": headings[day], "value": headings[measure], "by": [headings[g] for g in groups]}
    moving = [RelativePeriod(phrase, str(start), str(end)) for (start, end), phrase in zip(spans, phrases, strict=True)]
    job.work.run(Step("tool", tool="explain_change", args=columns | args, periods=[p for p in moving if p.phrase]))
    job.intent, job.selects = shown, "first"
    periods = [
        During(dated, str(start), str(end), period_label(start, end) or "", phrase)
        for (start, end), phrase in zip(spans, phrases, strict=True)
    ]
    job.compared = replace(shown, filters=(*shown.filters, AnyOf(tuple(periods)))) if periods else None


def _telling_split(job: Job, base: Intent, measure: Aggregate, dated: Ref, spans: list[Span]) -> Ref:
    """The column in which one value has the most of the change, beyond what its size would give it."""
    context, candidates = job.work.context, job.subject.categories[:_MOST_SPLITS_TRIED]
    if not candidates:
        raise NotDerivableError
    sides = tuple(replace(measure, where=(*measure.where, During(dated, str(a), str(b), str(a)))) for a, b in spans)
    quiet = replace(context.run, on_event=None)

    def concentration(ref: Ref) -> float:
        split = spelt_out(replace(base, groups=(ref,), measures=sides), context.definitions)
        found = compute(split, job.subject.catalog, context.dataset, quiet)
        rows = [(before or 0, after or 0) for _, before, after in found.table.rows]
        size, change = sum(abs(before) for before, _ in rows), sum(after - before for before, after in rows)
        return float(max((b - a) / change - abs(a) / size for a, b in rows)) if size and change else 0

    chosen = max(candidates, key=concentration)
    job.work.assumptions.append(job.say("took_split", column=chosen.column, others=[c.column for c in candidates]))
    return chosen


def _grain(job: Job) -> str:
    named = [item.argument for item in job.subject.items if item.kind in ("grain", "every", "lag")]
    return next((grain for grain in named if grain in (*MONTHS_IN, "week", "day")), "month")


def _latest_spans(job: Job, dated: Ref) -> list[Span]:
    catalog = job.subject.catalog
    grain = "year" if catalog[dated].role == "year" else _grain(job) if _grain(job) in MONTHS_IN else "month"
    if (last := last_day(Bucket(dated, grain), catalog)) is None:
        raise NotDerivableError
    start, end = period_span(last, grain)
    return [(plus_months(start, -MONTHS_IN[grain]), start), (start, end)]


def _named_spans(job: Job) -> tuple[list[Span], list[str]]:
    """The earlier and the later period, each with the phrase that moves it. One that stands alone is the later."""
    periods = [item for item in job.subject.items if item.kind == "period"]
    named = [
        (part.start, part.end, item.text if item.sense.data.relative else "")
        for item in periods
        for part in item.sense.data.parts or [item.sense.data]
    ]
    taken = [c for c in job.heir.found if isinstance(c, During)] or job.heir.compared
    named = named or [
        (date.fromisoformat(c.start), date.fromisoformat(c.end), c.phrase) for c in taken if c.start and c.end
    ]
    if len(named) > 2 or not all(start and end for start, end, _ in named):
        raise NotDerivableError
    if len(named) == 1:
        start, end, phrase = named[0]
        year_on_year = any(item.kind == "lag" and item.argument == "year" for item in job.subject.items)
        months = 12 if year_on_year else (end.year - start.year) * 12 + end.month - start.month
        if year_on_year or start.day == end.day == 1:
            named.append((plus_months(start, -months), plus_months(end, -months), phrase))
        else:
            named.append((start - (end - start), start, phrase))
    named.sort()
    return [(start, end) for start, end, _ in named], [phrase for _, _, phrase in named]
