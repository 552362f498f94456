"""Puts a question such as "do longer trips cost more?" into the words of a correlation."""

from dataclasses import replace

from sumwise.analysis.clauses import Clause
from sumwise.analysis.context import Context
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.tasks import Task, kind_of
from sumwise.analysis.words import asking, has, pattern, relating
from sumwise.messages import language_of, text
from sumwise.query.intent import Ref, find
from sumwise.report.chart_words import AGAINST


def as_scatter(clause: Clause, context: Context) -> Clause:
    """One figure that is plotted against another gives a point for each row."""
    if clause.is_drawn and not clause.chart and has(AGAINST, clause.text):
        pair = read_subject(Task(clause.text, "correlation").about, context)
        if len(pair.figures) == 2 and not pair.has("by", "every"):
            return replace(clause, chart=text("analysis.scatter_chart", "en"))
    return clause


def as_correlation(clause: Clause, context: Context) -> Clause:
    if not has(relating.ASKS_IF_TOGETHER, clause.text):
        return clause
    subject = read_subject(pattern(relating.GO_TOGETHER).sub(", ", clause.text).strip(" ,"), context)
    figures = _with_comparatives(subject.figures, clause, subject, context)
    if len(figures) != 2 or subject.has("value", "period", "number") or (subject.groups and subject.has("by")):
        return clause
    return replace(clause, text=_correlation(figures[0], figures[1], clause))


def with_another_figure(clause: Clause, earlier: list[Clause], context: Context) -> Clause:
    """After "is cost related to weight", "and with distance?" is about cost too."""
    match = pattern(relating.AND_WITH).match(clause.text)
    if not (match and earlier and kind_of(earlier[-1].text, "") == "correlation"):
        return clause
    related = read_subject(Task(earlier[-1].text, "correlation").about, context).figures
    other = read_subject(match["en"] or match["zh"], context)
    if not related or len(other.figures) != 1 or other.unexplained or other.intent.filters:
        return clause
    return replace(clause, text=_correlation(related[0], other.figures[0], clause))


def with_its_hunch(before: Clause, clause: Clause, context: Context) -> str | None:
    """ "Do older vans cost more? Give the correlation" is one question, whose figures either part may name."""
    if kind_of(clause.text, clause.chart) != "correlation" or kind_of(before.text, "") != "query":
        return None
    named = figures_in(Task(clause.text, "correlation").about, context)
    if len(named) > 1:
        is_claim = has(relating.GO_TOGETHER, before.text) and not has(asking.ASKS, before.text)
        return clause.text if is_claim or has(relating.YES_OR_NO, before.text) else None
    if as_correlation(before, context) != before:
        return None
    hunch = read_subject(Task(before.text, "correlation").about, context)
    is_pairing = not (hunch.intent.groups or hunch.has("aggregate", "compare", "most", "least"))
    if named or not (is_pairing or has(relating.YES_OR_NO, before.text)):
        return None
    figures = _with_comparatives(figures_in(Task(before.text, "correlation").about, context), before, hunch, context)
    if len(figures) == 2 and has(relating.YES_OR_NO, before.text) and not hunch.has("value", "period"):
        return _correlation(figures[0], figures[1], before)
    asks_more = read_subject(Task(clause.text, "correlation").about, context).has("column", "value", "period")
    is_even = figures and len(figures) % 2 == 0 and is_pairing and not asks_more
    return text("analysis.correlation_in", language_of(before.text), figures=before.text) if is_even else None


def each_pair(clause: Clause, context: Context) -> list[Clause]:
    """ "A with B, and C with D" asks for two correlations, and so does "A with B or with C"."""
    if kind_of(clause.text, "") != "correlation":
        return [clause]
    subject = read_subject(Task(clause.text, "correlation").about, context)
    named = [item.ref for item in subject.items if item.is_number_column]
    if subject.has("value", "period", "number", "by", "divide", "minus", "times"):
        return [clause]
    if len(named) == 4 and len(pattern(relating.PAIRS).findall(clause.text)) == 2:
        pairs = [named[:2], named[2:]]
    elif len(subject.figures) == 3 and has(relating.EITHER_OR, clause.text):
        pairs = [[subject.figures[0], other] for other in subject.figures[1:]]
    else:
        return [clause]
    return [replace(clause, text=_correlation(first, second, clause)) for first, second in pairs]


def figures_in(about: str, context: Context) -> list[Ref]:
    """Where two figures are needed, a word such as "total" is the column of that name."""
    subject = read_subject(about, context)
    if len(subject.figures) > 1:
        return subject.figures
    if subject.figures:  # a year or a grade can be correlated, though it is no figure
        coded = (i.ref for i in subject.items if i.kind == "column" and i.field and i.field.column.kind == "number")
        numbers = [ref for ref in dict.fromkeys(coded) if subject.catalog[ref].role != "identifier"]
        if len(numbers) == 2 and not subject.has("by"):
            return numbers
    senses = (sense for item in subject.items for sense in item.token.senses if sense.literal and sense.cost <= 0)
    exact = [s.ref for s in senses if s.kind == "column" and s.ref and subject.catalog[s.ref].numeric]
    return list(dict.fromkeys([*exact, *subject.figures])) if len(set(exact)) == 2 else subject.figures


def _correlation(first: Ref, second: Ref, clause: Clause) -> str:
    return text("analysis.correlation_of", language_of(clause.text), first=first.column, second=second.column)


def _with_comparatives(figures: list[Ref], clause: Clause, subject: Subject, context: Context) -> list[Ref]:
    for source, superlative in relating.COMPARATIVES.items():
        if len(figures) < 2 and has(source, clause.text):
            figures = list(dict.fromkeys([*figures, *_ranked_by(superlative, subject, context)]))
    return figures


def _ranked_by(superlative: str, subject: Subject, context: Context) -> list[Ref]:
    for table in (*subject.tables, subject.catalog.main_table):
        ranked = read_subject(f"{superlative} {table}", context)
        if figures := [ref for ref in find(ranked.intent.order, Ref) if subject.catalog[ref].numeric]:
            return figures[:1]
    return []
