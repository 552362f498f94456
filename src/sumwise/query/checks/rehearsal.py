"""A second opinion that costs the data's engine nothing: query and reading are compared on a miniature of the data."""

from dataclasses import dataclass, replace
from itertools import compress

from sqlglot import exp

from sumwise.engines.guard import parse_sql
from sumwise.plan import Table
from sumwise.query.answers import Computed, is_empty
from sumwise.query.checks.agreement import agrees, counterparts, same_cells, sort_key
from sumwise.query.checks.facts import Facts, numbers_in
from sumwise.query.checks.miniature import Miniature
from sumwise.query.checks.opinion import Agreement
from sumwise.query.compiling.select import write_sql
from sumwise.query.direct import execute
from sumwise.query.intent import Aggregate, Bucket, find
from sumwise.query.parsing.parser import Reading
from sumwise.query.understanding import Understanding
from sumwise.query.wording import Wording

_LONGEST_RANKING = 999  # one row more must fit in a result
_BLUNT = {"min", "max", "distinct", "median", "mode", "quantile"}
_COMPUTATIONS = (exp.AggFunc, exp.Window, exp.Add, exp.Sub, exp.Mul, exp.Div, exp.DateDiff)


@dataclass(frozen=True)
class _Ranking:
    """A query that ends in ORDER BY and LIMIT. Where its cut falls inside a tie, chance decides the last rows."""

    query: exp.Select  # with the value that ranks as one more column
    length: int
    descending: bool

    def uncut(self) -> exp.Query:
        whole = self.query.copy()
        whole.set("limit", None)
        whole.set("offset", None)
        return whole


def rehearsed(tree: exp.Query, asked: Understanding) -> tuple[Table, Agreement | None]:
    """The query's result on the data, and the first reading that agrees with it on a miniature."""
    ranking = _ranking(tree)
    for reading in (asked.best, *asked.readings.rivals):
        if reading.intent and (match := _match(tree, ranking, reading, asked)):
            table, tied = _run_ranking(ranking, asked) if ranking else (execute(tree, asked.dataset, asked.run), False)
            return table, replace(match, table=_in_columns_of(match, table, asked), tied=tied)
    return execute(tree, asked.dataset, asked.run), None


def _match(tree: exp.Query, ranking: _Ranking | None, reading: Reading, asked: Understanding) -> Agreement | None:
    intent = reading.intent
    assert intent
    wording = Wording(intent, asked.catalog, asked.run.language)
    own = parse_sql(write_sql(intent, asked.catalog, wording.headings(), pretty=False))
    assert isinstance(own, exp.Query)
    own_ranking = _ranking(own)
    if _cuts(Facts(tree, asked.catalog)) != _cuts(Facts(own, asked.catalog)):
        return None
    if (ranking and ranking.descending) != (own_ranking and own_ranking.descending):
        return None
    queries = [ranking.uncut(), own_ranking.uncut()] if ranking and own_ranking else [tree, own]
    if not all(isinstance(query, exp.Select) for query in queries):
        return None
    # Other rows often have the same maximum or the same distinct values, so the rows are counted or kept as well.
    figures = {each.function for each in find(intent.measures, Aggregate)}
    is_blunt = any(figures) and figures <= _BLUNT
    queries = [query.select("COUNT(*)") if is_blunt else query.copy() for query in queries]
    for query in queries if intent.distinct else ():
        query.set("distinct", None)
    miniature = Miniature(queries, asked.dataset)
    theirs, ours = (miniature.result(query, asked.run) for query in queries)
    # Two queries that find nothing have not been told apart.
    if not theirs or not ours or is_empty(ours) or not any(any(row) for row in ours.rows):
        return None
    for _ in range(is_blunt + bool(ranking)):  # the columns that were added
        if not same_cells(_last_column_removed(theirs), _last_column_removed(ours)):
            return None
    computed = Computed(replace(intent, order=None) if ranking else intent, "", ours)
    if not agrees(theirs, computed):
        return None
    columns = asked.catalog.tables[intent.table].columns
    ours.styles = [wording.style(node) for node in wording.headings()] or [column.style for column in columns]  # type: ignore[arg-type]
    return Agreement(reading, ours, counterparts(theirs, computed), tied=False, is_whole=False)


def _cuts(facts: Facts) -> set[tuple[str, float]]:
    """The limits and the thresholds on computed figures, which the few rows of a miniature may never reach."""
    cuts: list[exp.Expr] = list(facts.tree.find_all(exp.Limit, exp.Offset, exp.Fetch))
    for test in facts.tree.find_all(exp.Predicate):
        is_period = facts.is_about_time(test) and len(facts.refs(test)) == 1 and not test.find(exp.AggFunc)
        is_computed = test.find(*_COMPUTATIONS) is not None and not is_period
        if any(side.is_number for side in test.iter_expressions()) and (is_computed or not facts.refs(test)):
            cuts.append(test)
    sides = ((cut, side) for cut in cuts for side in cut.iter_expressions() if side.is_number)
    return {(cut.key, number) for cut, side in sides for number in numbers_in(side)}


def _ranking(tree: exp.Query) -> _Ranking | None:
    order, limit = tree.args.get("order"), tree.args.get("limit")
    if not isinstance(tree, exp.Select) or not order or not isinstance(limit, exp.Limit):
        return None
    if limit.args.get("limit_options") or not limit.expression.is_int:
        return None
    first, length = order.expressions[0], int(limit.expression.to_py())
    key, shown = first.this, [each.unalias() for each in tree.selects]
    if key.is_int:
        key = None if tree.is_star else dict(enumerate(shown, 1)).get(int(key.to_py()))
    elif isinstance(key, exp.Column) and not key.table:
        key = next((each.unalias() for each in tree.selects if each.alias.casefold() == key.name.casefold()), key)
    if key is None or not 0 < length <= _LONGEST_RANKING or (tree.args.get("distinct") and key not in shown):
        return None
    return _Ranking(tree.select(exp.alias_(key.copy(), "_ranked_by")), length, bool(first.args.get("desc")))


def _run_ranking(ranking: _Ranking, asked: Understanding) -> tuple[Table, bool]:
    """One row more than was asked for shows whether the cut falls inside a tie."""
    table = execute(ranking.query.limit(ranking.length + 1), asked.dataset, asked.run)
    keys, edge = _last_column_removed(table)[ranking.length - 1 :], table.rows[ranking.length - 1 :]
    del table.rows[ranking.length :]
    return table, len(edge) == 2 and keys[0] == keys[1] and edge[0] != edge[1]


def _last_column_removed(table: Table) -> list[object]:
    del table.columns[-1], table.kinds[-1]
    return [row.pop() for row in table.rows]


def _in_columns_of(match: Agreement, table: Table, asked: Understanding) -> Table:
    sources = {own: place for place, own in enumerate(match.places)}
    places = [sources.get(own) for own in range(len(match.table.columns))]
    rows = [[None if place is None else row[place] for place in places] for row in table.rows]
    intent = match.reading.intent
    if intent and intent.measures and not intent.order:
        # A conclusion names periods in their order, and other groups from the largest down.
        is_time = [isinstance(g, Bucket) or asked.catalog[g].role in ("date", "year") for g in intent.groups]
        if any(is_time):
            rows.sort(key=lambda row: [sort_key(cell) for cell in compress(row, is_time)])
        else:
            rows.sort(key=lambda row: (row[-1] is not None, sort_key(row[-1])), reverse=True)
    return replace(match.table, rows=rows, truncated=table.truncated)
