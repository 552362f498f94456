"""The check that a query picks the rows of the question's period, however it writes its dates."""

from dataclasses import replace
from datetime import date, timedelta

from sqlglot import exp

from sumwise.errors import LimitError, QueryError
from sumwise.language.periods import label
from sumwise.query.checks.facts import Facts, Findings, finding
from sumwise.query.checks.miniature import Miniature, is_slow_to_read
from sumwise.query.compiling.scope import Scope, name
from sumwise.query.intent import During, Ref, find
from sumwise.query.understanding import Understanding


def wrong_periods(asked: Understanding, facts: Facts) -> Findings:
    periods = list(dict.fromkeys(find(asked.best.intent, During))) or _loose_periods(asked)
    if not periods:
        return
    if not facts.is_about_time(facts.tree):
        yield finding("unused_period", period=periods[0].label)
        return
    where = facts.tree.args.get("where")
    parts = list(where.this.flatten() if isinstance(where.this, exp.And) else [where.this]) if where else []
    timed = [
        part for part in parts if facts.is_about_time(part) and len(facts.refs(part)) == 1 and not part.find(exp.Select)
    ]
    refs = {ref for part in timed for ref in facts.refs(part)}
    if len(periods) == 1 and len(refs) == 1 and not asked.best.words.all("change", "lag", "running"):
        # There are many ways to write a period, so the data decides whether two of them pick the same rows.
        ref = refs.pop()
        bare = exp.and_(*timed).transform(lambda n: exp.column(n.this) if isinstance(n, exp.Column) else n)
        ours = Scope(asked.catalog, ref.table, ()).conditions([replace(periods[0], ref=ref)])[0]
        try:
            sql = f"SELECT 1 FROM {name(ref.table)} WHERE ({bare.sql('duckdb')}) <> ({ours}) LIMIT 1"
            if _finds_rows(asked.dataset.guard(sql), asked):
                yield finding("wrong_period", period=periods[0].label)
        except (QueryError, LimitError):
            return
    elif not timed and not any(map(facts.is_about_time, facts.tree.find_all(exp.Predicate))):
        yield finding("unused_period", period=periods[0].label)
    elif not facts.has(exp.CurrentDate, exp.CurrentTimestamp, exp.Interval):
        # Among several periods only the years are held against the query.
        years = {int(text[:4]) for text in facts.texts if text[:4].isdecimal()}
        for period in periods:
            start, end = (date.fromisoformat(day[:10]) if day else None for day in (period.start, period.end))
            edges = (
                [start, end - timedelta(days=1)]
                if start and end
                else [day - timedelta(days=n) for day in (start, end) if day for n in (0, 1)]
            )
            if years and not years & {day.year for day in edges} and not facts.has(exp.Lag, exp.Between):
                yield finding("wrong_period", period=period.label)


def _finds_rows(probe: exp.Query, asked: Understanding) -> bool:
    """To find nothing in a large table, all of it must be read. So a miniature is searched first."""
    if is_slow_to_read(probe, asked.dataset):
        found = Miniature([probe], asked.dataset).result(probe, asked.run)
        if found and not found.rows:
            return False
    return bool(asked.dataset.query(probe, asked.run).rows)


def _loose_periods(asked: Understanding) -> list[During]:
    """The periods of a question that could not be put together. The query shows which date they are about."""
    periods = [item.sense.data for item in asked.best.words.all("period") if not item.token.has("number", "value")]
    return [
        During(Ref("", ""), start, end, label(period, asked.run.language))
        for period in periods
        if asked.best.intent is None and any(map(asked.catalog.dates, asked.catalog.tables))
        for start, end in [[day.isoformat() if day else None for day in (period.start, period.end)]]
    ]
