"""Finds the two lists that a question compares, their keys and their amounts."""

from sumwise.analysis.jobs import Job
from sumwise.errors import InputError
from sumwise.query.fields import Field
from sumwise.query.intent import Has
from sumwise.tools.columns import folded


def reconcile(job: Job) -> None:
    subject, catalog = job.subject, job.subject.catalog
    stored = [table.name for table in catalog.schema.tables if not table.derived_from]
    tables = list(dict.fromkeys([*subject.tables, *(ref.table for ref in subject.figures)]))
    tables = tables if len(tables) == 2 else list(dict.fromkeys([*tables, *stored]))
    # The parser takes one table beside another for "those that have any", which chooses no rows here.
    chooses = any(not isinstance(c, Has) or c.conditions for c in subject.intent.filters)
    if len(tables) != 2 or chooses:
        raise InputError("analysis.needs_two_lists", tables=stored)
    ours, theirs = (catalog.by_table[table] for table in tables)
    alike = [(a, b) for a in ours for b in theirs if folded(a.ref.column) == folded(b.ref.column)]
    named = {item.ref for item in subject.items if item.kind == "column"}
    linked = [
        (catalog[h.source], catalog[h.target]) for h in catalog.joins.hops[tables[0]] if h.target.table == tables[1]
    ]
    codes = [[field for field in side if field.role == "identifier"] for side in (ours, theirs)]
    keys = [pair for pair in (*linked, *alike) if not pair[0].numeric and named & {pair[0].ref, pair[1].ref}]
    keys = keys or linked or [pair for pair in alike if pair[0].role in ("identifier", "name")]
    keys = keys or ([(codes[0][0], codes[1][0])] if len(codes[0]) == len(codes[1]) == 1 else [])
    if not keys:
        raise InputError("analysis.unrelated", first=tables[0], second=tables[1])
    args = {"left_key": keys[0][0].ref.column, "right_key": keys[0][1].ref.column}
    amounts = [[field for field in side if field.additive] for side in (ours, theirs)]
    pairs = [(a, b) for a in amounts[0] for b in amounts[1]]

    def fit(pair: tuple[Field, Field]) -> tuple[int, bool, int]:
        a, b = pair
        return len(named & {a.ref, b.ref}), pair in alike, (a.role == "money") + (b.role == "money")

    if pairs:
        best = max(pairs, key=fit)
        args |= {"left_value": best[0].ref.column, "right_value": best[1].ref.column}
        if sum(fit(pair) == fit(best) for pair in pairs) > 1:
            job.work.warnings.append(job.say("guessed_amounts", left=best[0].ref.column, right=best[1].ref.column))
    sides = [[value for key, value in args.items() if key.startswith(side)] for side in ("left", "right")]
    job.work.assumptions.append(job.say("took_lists", left=tables[0], ours=sides[0], right=tables[1], theirs=sides[1]))
    job.work.tool("reconcile", left_df=tables[0], right_df=tables[1], **args)
