"""What a user can do with an answer: change a part of it, see the rows behind it, or confirm it."""

from datetime import date, timedelta
from typing import Any

from sumwise.datasets.dataset import Dataset
from sumwise.errors import InputError
from sumwise.language.periods import Grain, Period, label
from sumwise.messages import Language
from sumwise.plan import Answer, Run
from sumwise.query.answers import answer_of_intent, compute
from sumwise.query.catalog import Catalog
from sumwise.query.direct import doubted
from sumwise.query.facets import Parts
from sumwise.query.intent import Bucket, Compare, Condition, Dimension, During, Intent, Missing, OneOf, OnWeekdays
from sumwise.query.moving import plus_months
from sumwise.query.state import State
from sumwise.query.understanding import linker_for
from sumwise.query.wording import Wording


def revise(state: dict[str, Any], facet_id: str, value: str | None, dataset: Dataset, run: Run) -> Answer:
    """`value` is one of the facet's options; None removes the facet."""
    earlier, intent, catalog = _opened(state, dataset, "query.no_such_change")
    part = next((part for part in Parts(intent, catalog, run.language) if part.id == facet_id), None)
    changed = None if part is None else part.without if value is None else part.options.get(value)
    if changed is None:
        raise InputError("query.no_such_change")
    return _answered(changed, earlier.question, catalog, dataset, run)


def rows_behind(state: dict[str, Any], point: dict[str, Any], dataset: Dataset, run: Run) -> Answer:
    """`point` gives the values of the result's grouping columns, by heading."""
    earlier, intent, catalog = _opened(state, dataset, "query.no_rows_behind")
    headings = Wording(intent, catalog, run.language).headings()
    named = [node for node in (*intent.groups, *intent.columns) if headings[node] in point]
    if not named and intent.groups:
        raise InputError("query.no_rows_behind")
    try:
        pins = [_pin(node, point[headings[node]], catalog, run.language) for node in named]  # type: ignore[arg-type]
    except (ValueError, TypeError, KeyError, OverflowError):
        raise InputError("query.no_rows_behind") from None
    rows = Intent(intent.table, filters=(*intent.filters, *pins), via=intent.via)
    return _answered(rows, earlier.question, catalog, dataset, run)


def confirm(state: dict[str, Any], dataset: Dataset) -> None:
    confirmed = State.load(state)
    dataset.remember(confirmed.question, confirmed.sql, state)


def _opened(state: dict[str, Any], dataset: Dataset, refusal: str) -> tuple[State, Intent, Catalog]:
    earlier, catalog = State.load(state), linker_for(dataset.schema).catalog
    if earlier.intent is None:
        raise InputError(refusal)
    if not earlier.fits(catalog):
        raise InputError("query.data_changed")
    return earlier, earlier.intent, catalog


def _answered(intent: Intent, question: str, catalog: Catalog, dataset: Dataset, run: Run) -> Answer:
    computed = compute(intent, catalog, dataset, run)
    answer = answer_of_intent(computed, question, catalog, run)
    answer.question = answer.explanation
    return doubted(answer, computed.doubts, dataset, run)


def _pin(group: Dimension, value: Any, catalog: Catalog, language: Language) -> Condition:
    ref = group.ref if isinstance(group, Bucket) else group
    if value is None:
        return Missing(ref)
    if catalog[ref].role != "date":
        is_number = catalog[ref].column.kind == "number"
        return OneOf(
            ref,
            (
                float(value)
                if is_number and not isinstance(value, int)
                else value
                if isinstance(value, int)
                else str(value),
            ),
        )
    grain = group.grain if isinstance(group, Bucket) else "day"
    if grain == "weekday":
        return OnWeekdays(ref, (int(value),))
    if grain == "hour":
        return Compare(group, "=", int(value))  # type: ignore[arg-type]
    period = _period(str(value), grain)  # type: ignore[arg-type]
    return During(ref, str(period.start), str(period.end), label(period, language))


def _period(text: str, grain: Grain) -> Period:
    if grain in ("day", "week"):
        start = date.fromisoformat(text[:10])
        return Period((0, 0), start, start + timedelta(days=7 if grain == "week" else 1), grain)
    months = {"year": 12, "quarter": 3, "month": 1}[grain]
    month = 1 if grain == "year" else int(text[-1]) * 3 - 2 if grain == "quarter" else int(text[5:7])
    start = date(int(text[:4]), month, 1)
    return Period((0, 0), start, plus_months(start, months), grain)
