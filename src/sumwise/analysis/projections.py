"""A forecast in SQL: the straight line through a figure's complete periods, carried on."""

from sumwise.analysis.calendars import ends_early, last_day, period_number
from sumwise.analysis.jobs import Job
from sumwise.errors import InputError
from sumwise.query.compiling.scope import name
from sumwise.query.intent import Bucket

LEAST_PERIODS, MOST_AHEAD = 3, 24
# For each grain, a label's number as `period_number` counts it, and the reverse.
_NUMBERING = {
    "year": ("{0}", "step"),
    "quarter": (
        "CAST(LEFT({0}, 4) AS INT) * 4 + CAST(RIGHT({0}, 1) AS INT) - 1",
        "CONCAT(step // 4, '-Q', step % 4 + 1)",
    ),
    "month": (
        "CAST(LEFT({0}, 4) AS INT) * 12 + CAST(RIGHT({0}, 2) AS INT) - 1",
        "CONCAT(step // 12, '-', LPAD(CAST(step % 12 + 1 AS TEXT), 2, '0'))",
    ),
}


def projection(job: Job, table: str, time: Bucket, label: str, value: str, by: list[str]) -> str:
    """The query over `table`, or nothing for a grain finer than a month. It counts on from the data's last period."""
    catalog = job.subject.catalog
    last = last_day(time, catalog)
    if time.grain not in _NUMBERING or last is None:
        return ""
    unfinished, latest = int(ends_early(time, catalog)), period_number(last, time.grain)
    fetched = job.work.results[-1].table
    if len({row[fetched.columns.index(label)] for row in fetched.rows} - {None}) - unfinished < LEAST_PERIODS:
        raise InputError("analysis.too_short_to_project", least=LEAST_PERIODS)
    periods = [item.sense.data for item in job.subject.items if item.kind == "period"]
    asked = [period for period in periods if period.start and period.end and period.end > last]
    first, end = latest + 1, latest + 2
    if asked:
        first, end = (period_number(day, time.grain) for day in (asked[-1].start, asked[-1].end))
    ahead = range(max(first, latest + 1 - unfinished) - latest, max(end, first + 1) - latest)
    if not ahead or ahead[-1] > MOST_AHEAD:
        raise InputError("analysis.too_far_to_project", most=MOST_AHEAD, day=last.isoformat())
    job.work.warnings.append(job.say("projected"))
    if unfinished:
        job.work.assumptions.append(job.say("left_out_unfinished", day=last.isoformat()))
    number, as_label = _NUMBERING[time.grain]
    keys = "".join(f"{name(column)}, " for column in by)
    steps = " UNION ALL ".join(f"SELECT MAX(place) + {count} AS step FROM known" for count in ahead)
    return (
        f"WITH known AS (SELECT {keys}{number.format(name(label))} AS place, {name(value)} AS figure FROM {table}),\n"
        f"fitted AS (SELECT {keys}REGR_SLOPE(figure, place) AS slope, REGR_INTERCEPT(figure, place) AS intercept\n"
        f"  FROM known WHERE place <= (SELECT MAX(place) - {unfinished} FROM known)"
        f"{' GROUP BY ' + keys[:-2] if by else ''}),\n"
        f"ahead AS ({steps})\n"
        f"SELECT {keys}{as_label} AS {name(label)}, intercept + slope * step AS "
        f"{name(job.say('heading_projected', column=value))}\nFROM fitted CROSS JOIN ahead ORDER BY {keys}step"
    )
