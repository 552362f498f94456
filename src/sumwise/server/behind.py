"""Finds the rows behind one row of a grouped query, where only its SQL is known: a model's, a user's or a step's."""

from collections.abc import Mapping
from typing import Any

from sqlglot import exp

from sumwise.analyst import Analyst, Result
from sumwise.engines.guard import parse_sql
from sumwise.errors import InputError, NotFoundError, QueryError
from sumwise.report.findings import findings_of

_AFTER_GROUPING = ("having", "qualify", "distinct", "order", "limit", "offset")


def rows_behind(analyst: Analyst, result: Result, point: Mapping[str, Any], step: int | None = None) -> Result:
    """`point` gives the row's values by heading. `step` is the number of a finding, in an analysis."""
    if result.raw.understood and step is None:
        return analyst.rows_behind(result, point)
    findings, dataset_id = findings_of(result.raw), result.to_dict()["dataset_id"]
    if (step or 1) > len(findings):
        raise NotFoundError("server.no_step", number=step)
    finding = findings[(step or 1) - 1]
    if [each.kind for each in finding.steps] != ["sql"]:
        raise InputError("server.no_rows_behind")
    try:
        group = _one_group(finding.steps[0].code, finding.table.columns, point)
        # Two groups can look alike, if the query groups by something that it does not show.
        if group and len(analyst.sql(group.sql("duckdb"), dataset_id).table.rows) == 1:
            group.set("group", None)
            return analyst.sql(group.select("*", append=False).sql("duckdb"), dataset_id)
    except QueryError:  # it reads an earlier step's table, or filters on a name that it gives itself
        pass
    raise InputError("server.no_rows_behind")


def _one_group(sql: str, headings: list[str], point: Mapping[str, Any]) -> exp.Select | None:
    query = parse_sql(sql)
    if not isinstance(query, exp.Select) or not query.args.get("group") or len(query.selects) != len(headings):
        return None
    pins = [
        exp.NullSafeEQ(this=exp.paren(shown.unalias()), expression=exp.convert(point[heading]))
        for shown, heading in zip(query.selects, headings, strict=True)
        if heading in point and not shown.find(exp.AggFunc, exp.Window)
    ]
    group = query.where(*pins)
    for clause in _AFTER_GROUPING:
        group.set(clause, None)
    return group if pins else None
