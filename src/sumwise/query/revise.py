"""What a user can do with an answer: change a part of it, see the rows behind it, or confirm it."""

import json
import math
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
from sumwise.query.intent import (
    Aggregate,
    AnyOf,
    Bucket,
    Compare,
    Condition,
    Dimension,
    During,
    Intent,
    Missing,
    OneOf,
    OnWeekdays,
    Ref,
    find,
)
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
    _, intent, catalog = _opened(state, dataset, "query.no_rows_behind")
    headings = Wording(intent, catalog, run.language).headings()
    columns = [column for column in intent.columns if isinstance(column, Ref)]
    values = {node: point[headings[node]] for node in (*intent.groups, *columns) if headings[node] in point}
    if not values and len(intent.groups) == len(point) == 1:
        # A freely written query has its own heading for the group.
        values = dict(zip(intent.groups, point.values(), strict=True))
    refusal = InputError("checks.no_such_point", columns=[headings[node] for node in (*intent.groups, *columns)])
    if not values and intent.groups:
        raise refusal
    try:
        pins = [_pin(node, value, catalog, run.language) for node, value in values.items()]
    except (ValueError, TypeError, OverflowError):
        raise refusal from None
    figures = list(find(intent.measures, Aggregate))
    # Where each figure takes its own rows, as two periods that are compared do, these are all of them.
    taken = [each.where for each in figures]
    own = [AnyOf(tuple(dict.fromkeys(where[0] for where in taken)))] if {len(where) for where in taken} == {1} else []
    homes = {each.table for each in figures}
    table = homes.pop() if len(homes) == 1 else intent.table
    rows = Intent(table, filters=(*intent.filters, *pins, *own), via=intent.via, words=intent.words)
    # Confirming these rows must not make them the answer to the first question.
    return _answered(rows, Wording(rows, catalog, run.language, exact=True).explanation(), catalog, dataset, run)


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
    if not isinstance(value, str | int | float) or (isinstance(value, float) and not math.isfinite(value)):
        raise TypeError
    kind = catalog[ref].column.kind
    if kind != "date":
        is_written_number = kind == "number" and isinstance(value, str)
        return OneOf(
            ref, (json.loads(str(value)) + 0 if is_written_number else str(value) if kind == "text" else value,)
        )
    grain = group.grain if isinstance(group, Bucket) else "day"
    if grain == "weekday":
        return OnWeekdays(ref, (range(1, 8).index(int(value)) + 1,))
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
