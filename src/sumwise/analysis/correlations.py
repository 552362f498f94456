"""Puts a question such as "do longer trips cost more?" into the words of a correlation."""

from dataclasses import replace

from sumwise.analysis import words
from sumwise.analysis.clauses import Clause
from sumwise.analysis.context import Context
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.tasks import Task, kind_of
from sumwise.analysis.words import has, pattern
from sumwise.messages import language_of, text
from sumwise.query.intent import Ref, find


def as_correlation(clause: Clause, context: Context) -> Clause:
    if not has(words.ASKS_IF_TOGETHER, clause.text):
        return clause
    subject = read_subject(pattern(words.GO_TOGETHER).sub(", ", clause.text).strip(" ,"), context)
    figures = subject.figures
    for source, superlative in words.COMPARATIVES.items():
        if len(figures) < 2 and has(source, clause.text):
            figures = list(dict.fromkeys([*figures, *_ranked_by(superlative, subject, context)]))
    if len(figures) != 2 or subject.has("value", "period", "number") or (subject.groups and subject.has("by")):
        return clause
    first, second = (figure.column for figure in figures)
    return replace(clause, text=text("analysis.correlation_of", language_of(clause.text), first=first, second=second))


def with_another_figure(clause: Clause, earlier: list[Clause], context: Context) -> Clause:
    """After "is cost related to weight", "and with distance?" is about cost too."""
    match = pattern(words.AND_WITH).match(clause.text)
    if not (match and earlier and kind_of(earlier[-1].text, "") == "correlation"):
        return clause
    related = read_subject(Task(earlier[-1].text, "correlation").about, context).figures
    other = read_subject(match["en"] or match["zh"], context)
    if not related or len(other.figures) != 1 or other.unexplained or other.intent.filters:
        return clause
    first, second = related[0].column, other.figures[0].column
    return replace(clause, text=text("analysis.correlation_of", language_of(clause.text), first=first, second=second))


def _ranked_by(superlative: str, subject: Subject, context: Context) -> list[Ref]:
    for table in (*subject.tables, subject.catalog.main_table):
        ranked = read_subject(f"{superlative} {table}", context)
        if figures := [ref for ref in find(ranked.intent.order, Ref) if subject.catalog[ref].numeric]:
            return figures[:1]
    return []
