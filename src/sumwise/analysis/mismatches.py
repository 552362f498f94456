"""Rows in which two figures that should agree do not, as what was billed and what was paid."""

import math

from sumwise.analysis.context import Work
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.words import comparing, has, without
from sumwise.query.fields import Field
from sumwise.query.intent import Compare, Formula, Has, Intent, Operand, Ref

_SIGNS = {
    "<>": comparing.MISMATCH,
    ">": comparing.UNDERPAID,
    "<": comparing.OVERPAID,
}  # of what was due against what came
_MOST_APART = math.log(1.5)  # of the means of two figures that record the same thing


def mismatches_of(about: str, work: Work) -> Intent | None:
    """None for any other question, and where the data has no such pair of figures."""
    signs = [sign for sign, source in _SIGNS.items() if has(source, about)]
    if not signs:
        return None
    whole, subject = (read_subject(said, work.context) for said in (about, without(about, *_SIGNS.values())))
    is_read = whole.is_complete and any(isinstance(test, Compare) for test in whole.intent.filters)
    if is_read or subject.has("by", "most", "least", "number", "aggregate") or not (pair := counterparts(subject)):
        return None
    (due, got), catalog = pair, subject.catalog
    work.assumptions.append(work.context.say("held_against", first=due.column, second=got.column))
    table = due.table if catalog.joins.reaches_up(due.table, got.table) else got.table
    keys = [ref for ref in (catalog.key(table),) if ref]
    named = [item.ref for item in subject.items if item.kind == "column" and item.is_thing]
    named = [ref for ref in named if catalog.joins.reaches_up(table, ref.table)]
    columns: tuple[Operand, ...] = (
        *dict.fromkeys((*catalog.label(table), *keys, *named, due, got)),
        Formula("-", due, got),
    )
    own = [condition for condition in subject.intent.filters if not isinstance(condition, Has)]
    return Intent(table, columns, filters=(Compare(due, signs[0], got), *own))


def counterparts(subject: Subject) -> tuple[Ref, Ref] | None:
    """What was due and what came, told by the two related tables' figures that are nearly the same size."""
    catalog, named = subject.catalog, set(subject.figures)
    figures = [field for field in catalog.fields.values() if field.numeric and (field.column.mean or 0) > 0]
    pairs = [
        (due, got)
        for due in figures
        for got in figures
        if any(
            hop.source == hop.foreign_key and hop.target.table == due.ref.table
            for hop in catalog.joins.hops[got.ref.table]
        )
        and _apart((due, got)) < _MOST_APART
    ]
    best = min(pairs, key=lambda pair: (-len(named & {pair[0].ref, pair[1].ref}), _apart(pair)), default=None)
    return (best[0].ref, best[1].ref) if best else None


def _apart(pair: tuple[Field, Field]) -> float:
    return abs(math.log((pair[0].column.mean or 1) / (pair[1].column.mean or 1)))
