"""Which groups explain a change: finds the two periods and, if none is named, the column to split by."""

from dataclasses import replace
from datetime import date

from sumwise.analysis.jobs import Job, NotDerivableError
from sumwise.analysis.recipe_periods import period_label
from sumwise.plan import RelativePeriod, Step
from sumwise.query.answers import compute
from sumwise.query.intent import Aggregate, Bucket, During, Intent, Ref, find
from sumwise.query.moving import plus_months

_MOST_SPLITS_TRIED = 8
_MONTHS_IN = {"year": 12, "quarter": 3, "month": 1}

Span = tuple[date, date]


def cause(job: Job) -> None:
    subject, dated = job.subject, job.subject.date
    measure = next(find(subject.measure, Aggregate), None)
    is_total = measure and measure.function in ("sum", "count")
    if not (dated and measure and is_total) or len({a.operand for a in find(subject.measure, Aggregate)}) > 1:
        raise NotDerivableError
    # The parser reads two periods as two figures. Here the tool tells them apart.
    measure = replace(measure, where=tuple(c for c in measure.where if not isinstance(c, During)), lag="")
    if not subject.names_figure and measure.operand:
        job.figure()
    filters = tuple(c for c in subject.intent.filters if not any(find(c, During)))
    spans, phrases = _named_spans(job)
    args = {"before": period_label(*spans[0]), "after": period_label(*spans[1])} if spans else {"period": _grain(job)}
    if None in args.values():
        raise NotDerivableError
    base = subject.selecting(measures=(measure,), filters=filters)
    groups = [group for group in subject.groups if not isinstance(group, Bucket)]
    groups = groups or [_telling_split(job, base, measure, dated, spans or _latest_spans(job, dated))]
    day = Bucket(dated, "day")
    is_plain = measure.function == "sum" and isinstance(measure.operand, Ref) and not measure.where
    named: dict[object, str] = {measure: measure.operand.column} if is_plain else {}  # type: ignore[union-attr]
    table, headings = job.fetch(replace(base, groups=(*groups, day)), named)
    columns = {"df_name": table, "date": headings[day], "value": headings[measure], "by": [headings[g] for g in groups]}
    moving = [RelativePeriod(phrase, str(start), str(end)) for (start, end), phrase in zip(spans, phrases, strict=True)]
    job.work.run(Step("tool", tool="explain_change", args=columns | args, periods=[p for p in moving if p.phrase]))
    job.intent, job.selects = replace(base, groups=tuple(groups)), "first"


def _telling_split(job: Job, base: Intent, measure: Aggregate, dated: Ref, spans: list[Span]) -> Ref:
    """The column in which one value has the most of the change, beyond what its size would give it."""
    context, candidates = job.work.context, job.subject.categories[:_MOST_SPLITS_TRIED]
    if not candidates:
        raise NotDerivableError
    sides = tuple(replace(measure, where=(*measure.where, During(dated, str(a), str(b), str(a)))) for a, b in spans)
    quiet = replace(context.run, on_event=None)

    def concentration(ref: Ref) -> float:
        found = compute(replace(base, groups=(ref,), measures=sides), job.subject.catalog, context.dataset, quiet)
        rows = [(before or 0, after or 0) for _, before, after in found.table.rows]
        size, change = sum(abs(before) for before, _ in rows), sum(after - before for before, after in rows)
        return float(max((b - a) / change - abs(a) / size for a, b in rows)) if size and change else 0

    chosen = max(candidates, key=concentration)
    job.work.assumptions.append(job.say("took_split", column=chosen.column, others=[c.column for c in candidates]))
    return chosen


def _grain(job: Job) -> str:
    named = [item.argument for item in job.subject.items if item.kind in ("grain", "every", "lag")]
    return next((grain for grain in named if grain in (*_MONTHS_IN, "week", "day")), "month")


def _latest_spans(job: Job, dated: Ref) -> list[Span]:
    field = job.subject.catalog[dated]
    if field.column.maximum is None:
        raise NotDerivableError
    is_year = field.role == "year"
    last = date(field.column.maximum, 1, 1) if is_year else date.fromisoformat(field.column.maximum[:10])
    months = 12 if is_year else _MONTHS_IN.get(_grain(job), 1)
    start = date(last.year, (last.month - 1) // months * months + 1, 1)
    return [(plus_months(start, -months), start), (start, plus_months(start, months))]


def _named_spans(job: Job) -> tuple[list[Span], list[str]]:
    """The earlier and the later period, each with the phrase that moves it. One that stands alone is the later."""
    periods = [item for item in job.subject.items if item.kind == "period"]
    named = [
        (part.start, part.end, item.text if item.sense.data.relative else "")
        for item in periods
        for part in item.sense.data.parts or [item.sense.data]
    ]
    found = [c for c in job.heir.found if isinstance(c, During)]
    named = named or [(date.fromisoformat(str(c.start)), date.fromisoformat(str(c.end)), "") for c in found]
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
