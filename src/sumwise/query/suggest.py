"""Questions that come from a dataset's own columns. Each is offered only if it is understood in just one way."""

from collections.abc import Iterator
from itertools import islice

from sumwise.datasets.dataset import Dataset
from sumwise.messages import Language
from sumwise.plan import Run
from sumwise.query.catalog import Catalog
from sumwise.query.intent import Ref, find
from sumwise.query.naming import Names
from sumwise.query.phrases import figure_name, plural
from sumwise.query.understanding import Understanding, linker_for
from sumwise.report.sentences import spaced_text

_LONGEST_NAME = 40

Candidate = tuple[str, Ref | None, Ref | None]  # a form, its figure and its group


def suggest_questions(dataset: Dataset, run: Run, limit: int = 6) -> list[str]:
    catalog = linker_for(dataset.schema).catalog

    def worded(candidate: Candidate) -> str:
        """In natural words if those are understood as meant, and otherwise by the headers."""
        for exact in (False, True):
            question = _question(candidate, Names(catalog, run.language, {}, exact), run.language)
            readings = Understanding(question, dataset, run).readings
            as_meant = set(filter(None, candidate[1:])) <= set(find(readings.best.intent, Ref))
            if readings.best.is_certain and not readings.rivals and as_meant:
                return question
        return ""

    return list(islice(filter(None, map(worded, dict.fromkeys(_candidates(catalog)))), max(limit, 0)))


def _question(candidate: Candidate, names: Names, language: Language) -> str:
    form, figure, group = candidate
    said = names.column(figure) if figure else ""
    if form in ("sum", "avg"):
        form, said = "by", figure_name(form, said, language)
    things = "" if group is None else group.column if names.exact else names.thing(group)
    rows = "" if names.exact else names.row(names.catalog.main_table)
    nouns = {"things": things, "rows": rows or names.any_row}
    nouns = {key: plural(noun) if language == "en" else noun for key, noun in nouns.items()}
    return spaced_text(f"suggestions.{form}", language, figure=said, group=group and names.column(group), **nouns)


def _candidates(catalog: Catalog) -> Iterator[Candidate]:
    main = catalog.main_table
    near = sorted(catalog.tables, key=lambda table: table != main)
    fields = [f for table in near if catalog.joins.reaches_up(main, table) for f in catalog.by_table[table]]
    fields = [f for f in fields if len(f.ref.column) <= _LONGEST_NAME]
    own = [f for f in fields if f.ref.table == main]
    totals = [f.ref for role in ("money", "quantity", "number") for f in own if f.role == role]
    levels = [f.ref for f in own if f.role == "level"] + totals
    few = [f.ref for f in fields if f.role == "category" and 2 <= f.column.distinct <= 12 and not f.column.unique]
    many = [f.ref for f in fields if f.role in ("category", "name") and f.column.distinct > 6]
    for turn in range(3):
        figure = totals[turn % len(totals)] if totals else None
        groups = [few[(turn + step) % len(few)] for step in range(4)] if few else []
        if figure and groups:
            yield "sum", figure, groups[0]
        if figure and any(f.role == "date" for f in own):
            yield "trend", figure, None
        if figure and many:
            yield "top", figure, many[turn % len(many)]
        if figure and groups:
            yield "share", figure, groups[1]
        if groups:
            yield "count", None, groups[2]
        if groups and levels:
            yield "avg", levels[turn % len(levels)], groups[3]
    yield "rows", None, None
