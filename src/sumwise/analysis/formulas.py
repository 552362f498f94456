"""Statistics in SQL. They answer a question, or check the script that a model wrote for it."""

from dataclasses import dataclass

from sumwise.analysis.calendars import last_day
from sumwise.analysis.jobs import Job
from sumwise.analysis.projections import projection
from sumwise.analysis.tasks import statistics_in
from sumwise.analysis.words import has, pattern, purposes, relating, without
from sumwise.language.numbers import find_numbers
from sumwise.query.compiling.scope import name
from sumwise.query.intent import Bucket, Dimension, During, Ref, find

_OF_ONE_COLUMN = {
    "skewness": ("skewness", "SKEWNESS({0})"),
    "kurtosis": ("kurtosis", "KURTOSIS({0})"),
    "coefficient of variation": ("variation", "STDDEV_SAMP({0}) / NULLIF(AVG({0}), 0)"),
    "geometric mean": ("geometric_mean", "EXP(AVG(LN({0})))"),
    "interquartile range": (
        "iqr",
        "QUANTILE_CONT(CAST({0} AS DOUBLE), 0.75) - QUANTILE_CONT(CAST({0} AS DOUBLE), 0.25)",
    ),
}
_REGRESSION, _MOVING, _FORECAST = "linear regression (slope and intercept)", "moving average", "forecast"
_GINI = "Gini coefficient"
_GRAINS = ("day", "week", "month", "quarter", "year")
_USUAL_WINDOW = 3


@dataclass(frozen=True)
class Problem:
    """Rows that have been fetched, and what is to be computed from them."""

    table: str
    purpose: str  # in plain English, with the columns' real names
    sql: str = ""  # computes it from `table`, if code knows how
    script: str = ""  # does so where SQL cannot


def statistic_problem(job: Job) -> Problem:
    subject, asked = job.subject, statistics_in(job.task.question)
    is_trend = asked == [_REGRESSION] and len(subject.figures) < 2
    if (_MOVING in asked or _FORECAST in asked or is_trend) and subject.date and len(subject.figures) < 2:
        return _over_time(job, asked, subject.date)
    figures, groups = subject.figures or [job.figure()], subject.groups
    compared = [item.ref for item in subject.items if item.kind == "value"]
    refs = [group.ref if isinstance(group, Bucket) else group for group in groups]
    table, headings = job.fetch(job.rows(*refs, *figures, *compared))
    columns, by = [headings[figure] for figure in figures], [headings[ref] for ref in refs]
    purpose = f"the {' and the '.join(asked)} of {' and '.join(map(repr, columns))}"
    purpose += f" for each {' and '.join(map(repr, by))}" if by else ""
    shown: dict[str, str] = {}
    if set(asked) <= set(_OF_ONE_COLUMN):
        for key, sql in map(_OF_ONE_COLUMN.__getitem__, asked):
            shown |= {job.say(f"heading_{key}", column=column): sql.format(name(column)) for column in columns}
    elif asked == [_REGRESSION] and len(columns) == 2:
        y, x = (
            columns[::-1] if has(purposes.CAUSE_COMES_FIRST, without(job.task.question, purposes.PYTHON)) else columns
        )
        purpose = purpose.replace(f"{columns[0]!r} and {columns[1]!r}", f"y={y!r} on x={x!r}")
        job.work.assumptions.append(job.say("took_regression", y=y, x=x))
        shown = {job.say(f"heading_{f}"): f"REGR_{f.upper()}({name(y)}, {name(x)})" for f in ("slope", "intercept")}
    elif asked == [_GINI] and len(columns) == 1 and not by:
        value = name(columns[0])
        ranked = (
            f"SELECT {value} AS x, ROW_NUMBER() OVER (ORDER BY {value}) AS i FROM {table} WHERE {value} IS NOT NULL"
        )
        gini = "CASE WHEN MIN(x) >= 0 THEN (2 * SUM(i * x) / NULLIF(SUM(x), 0) - COUNT(*) - 1) / COUNT(*) END"
        heading = name(job.say("heading_gini", column=columns[0]))
        return Problem(table, purpose, f"SELECT {gini} AS {heading} FROM ({ranked}) AS ranked")
    elif (
        asked == [purposes.T_TEST]
        and len(columns) == 1
        and len(sides := {*refs, *compared}) == 1
        and _are_plain(groups)
    ):
        job.work.assumptions.append(job.say("took_test"))
        return Problem(table, purpose, script=_comparison_of_means(job, table, columns[0], headings[sides.pop()]))
    elif compared:
        purpose += f", comparing the groups in {headings[compared[0]]!r}"
    if not shown or not _are_plain(groups):
        return Problem(table, purpose)
    listed = ", ".join([*map(name, by), *(f"{sql} AS {name(heading)}" for heading, sql in shown.items())])
    grouping = f" GROUP BY {', '.join(map(name, by))} ORDER BY {len(by) + 1} DESC" if by else ""
    return Problem(table, purpose, f"SELECT {listed} FROM {table}{grouping}")


def _are_plain(groups: list[Dimension]) -> bool:
    return all(isinstance(group, Ref) for group in groups)


def _comparison_of_means(job: Job, table: str, column: str, by: str) -> str:
    """A small model never gets this script to run, and no query could check it."""
    return f"""\
from scipy import stats

groups = {table}.dropna(subset=[{column!r}]).groupby({by!r})[{column!r}]
samples = [values.astype(float) for _, values in groups]
if len(samples) < 2 or min(map(len, samples)) < 2:
    raise ValueError({job.say("test_needs_groups")!r})
test = stats.ttest_ind(*samples, equal_var=False) if len(samples) == 2 else stats.f_oneway(*samples)
result = {{{job.say("heading_p_value")!r}: test.pvalue}}
for group, mean in groups.mean().items():
    result[{job.say("heading_group_mean")!r}.format(group)] = mean"""


def correlation_problem(job: Job) -> Problem | None:
    """Pearson's, of two figures over all the rows. No query checks any other."""
    figures = job.subject.figures
    if len(figures) != 2 or job.subject.groups or has(relating.SPEARMAN, job.task.question):
        return None
    table, headings = job.fetch(job.rows(*figures))
    first, second = (headings[figure] for figure in figures)
    sql = f"SELECT CORR({name(first)}, {name(second)}) AS {name(job.say('heading_correlation'))} FROM {table}"
    return Problem(table, f"the correlation coefficient between {first!r} and {second!r}, as one number", sql)


def _over_time(job: Job, asked: list[str], dated: Ref) -> Problem:
    subject = job.subject
    if not subject.names_figure:
        job.figure()
    window = pattern(purposes.WINDOW).search(job.task.question)
    grains = [grain for grain in _GRAINS if window and window[grain]]
    grains += [group.grain for group in subject.groups if isinstance(group, Bucket)]
    grains += [item.sense.data.grain for item in subject.items if item.kind == "period" and _FORECAST in asked]
    time = Bucket(dated, next((grain for grain in grains if grain in _GRAINS), "month"))
    others = [group for group in subject.groups if isinstance(group, Ref) and group != dated]
    # The period of a forecast is what is asked for, and chooses no rows.
    reach = str(last_day(time, subject.catalog))
    ahead = [c for c in find(subject.intent.filters, During) if _FORECAST in asked and (c.end or "") > reach]
    filters = tuple(c for c in subject.intent.filters if c not in ahead)
    table, headings = job.fetch(subject.selecting(groups=(time, *others), measures=(subject.measure,), filters=filters))
    value, by = headings[subject.measure], [headings[group] for group in others]
    each = f" for each {' and '.join(map(repr, by))}" if by else ""
    if _FORECAST in asked and (sql := projection(job, table, time, headings[time], value, by)):
        return Problem(table, f"a forecast of {value!r}{each} for the next {time.grain}, from a straight line", sql)
    if asked != [_MOVING]:
        wanted = f"a forecast for the next {time.grain}" if _FORECAST in asked else f"the {' and the '.join(asked)}"
        return Problem(table, f"{wanted} of {value!r}{each}, from a straight line fitted to the row number")
    count = max(2, int(find_numbers(window["count"].lower())[0].value)) if window else _USUAL_WINDOW
    job.work.assumptions.append(job.say("took_window", count=count))
    parts = f"PARTITION BY {', '.join(map(name, by))} " if by else ""
    frame = f"OVER ({parts}ORDER BY {name(headings[time])} ROWS {count - 1} PRECEDING)"
    average = f"CASE WHEN COUNT({name(value)}) {frame} = {count} THEN AVG({name(value)}) {frame} END"
    sql = f"SELECT *, {average} AS {name(job.say('heading_moving'))} FROM {table} ORDER BY 1"
    return Problem(table, f"the table with a new column: the rolling mean of {value!r} over {count} rows{each}", sql)
