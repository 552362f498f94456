"""Moves a saved step's relative periods, such as "last month", to the day on which it runs again."""

import re
from dataclasses import replace
from datetime import date, timedelta

from sumwise.analysis.recipe_tables import Fitted
from sumwise.language.periods import Period, label
from sumwise.messages import Message
from sumwise.plan import RelativePeriod, Run, Step
from sumwise.query.moving import moved_period, plus_months

_DAY = r"\d{4}-\d\d-\d\d"
# Both ends of one period, in SQL or in a tool's condition, or the one end of an open period.
_DATED = re.compile(
    rf">= (?:CAST\(|DATE )?'(?P<start>{_DAY})'"
    rf"(?:(?: AS DATE\))?\s+(?i:and) [^'<>=]+< (?:CAST\(|DATE )?'(?P<end>{_DAY})')?"
    rf"|< (?:CAST\(|DATE )?'(?P<only_end>{_DAY})'"
)
_HEADING = re.compile(r'"[^"]+"')


def move_periods(step: Step, saved: date, fiscal_year_start: int, run: Run) -> Fitted:
    fitted, moves = Fitted(step), {}
    for old in step.periods:
        try:
            new = moved_period(old.phrase, old.start, old.end, saved, run.today, fiscal_year_start)
        except ValueError:  # a recipe that was edited by hand
            new = None
        if new is None:
            fitted.doubts.append(Message("analysis.period_stays", {"phrase": old.phrase}))
            continue
        moves[old.start, old.end] = (old, new)
    for phrase in dict.fromkeys(old.phrase for old, _ in moves.values()):
        now = [label(new, run.language) for old, new in moves.values() if old.phrase == phrase]
        key = "analysis.periods_now" if len(now) > 1 else "analysis.period_now"
        fitted.notes.append(Message(key, {"phrase": phrase, "period": now[0], "periods": now}))
    if not moves:
        return fitted
    used = set()

    def with_new_days(match: re.Match[str]) -> str:
        if (span := (match["start"], match["end"] or match["only_end"])) not in moves:
            return match[0]
        used.add(span)
        days = dict(zip(span, _days(moves[span][1]), strict=True))
        return re.sub(_DAY, lambda day: days[day[0]] or day[0], match[0])

    labels = {}
    headings: dict[str, str] = {}
    for span, (_, new) in moves.items():
        start, end = (day and date.fromisoformat(day) for day in span)
        then = replace(new, start=start or None, end=end or None)
        headings |= {label(then, language): label(new, language) for language in ("en", "zh")}
        if start and end and new.start and new.end:
            labels[period_label(start, end)] = (span, period_label(new.start, new.end))
    named = re.compile("|".join(map(re.escape, sorted(headings, key=len, reverse=True))))
    code = _DATED.sub(with_new_days, step.code)
    code = _HEADING.sub(lambda quoted: named.sub(lambda found: headings[found[0]], quoted[0]), code)
    args = dict(step.args)
    for name, value in step.args.items():
        if name in ("before", "after") and isinstance(value, str) and value in labels:
            span, args[name] = labels[value]
            used.add(span)
        elif isinstance(value, str):
            args[name] = _DATED.sub(with_new_days, value)
    for span, (old, new) in moves.items():
        if span not in used and span != _days(new):
            fitted.doubts.append(Message("analysis.period_stays", {"phrase": old.phrase}))
    periods = [RelativePeriod(old.phrase, *_days(new)) for old, new in moves.values()]
    fitted.step = replace(step, code=code, args=args, periods=periods, description="")
    return fitted


def _days(period: Period) -> tuple[str | None, str | None]:
    return (period.start.isoformat() if period.start else None, period.end.isoformat() if period.end else None)


def period_label(start: date, end: date) -> str | None:
    """As tools write a year, quarter, month, week or day. None for any other span."""
    if end - start == timedelta(1):
        return start.isoformat()
    if end - start == timedelta(7) and start.weekday() == 0:
        return start.strftime("%G-W%V")
    forms = {1: f"{start:%Y-%m}", 3: f"{start.year}-Q{(start.month + 2) // 3}", 12: str(start.year)}
    for months, form in forms.items():
        if start.day == 1 and (start.month - 1) % months == 0 and end == plus_months(start, months):
            return form
    return None
