"""Questions that come from a dataset's own columns. Each is offered only if it is understood in just one way."""

from collections.abc import Iterator
from itertools import islice

from sumwise.datasets.dataset import Dataset
from sumwise.messages import Language, text
from sumwise.plan import Run
from sumwise.query.catalog import Catalog
from sumwise.query.understanding import Understanding, linker_for


def suggest_questions(dataset: Dataset, run: Run, limit: int = 6) -> list[str]:
    def is_clear(question: str) -> bool:
        readings = Understanding(question, dataset, run).readings
        return readings.best.is_certain and not readings.rivals

    candidates = dict.fromkeys(_candidates(linker_for(dataset.schema).catalog, run.language))
    return list(islice(filter(is_clear, candidates), max(limit, 0)))


def _candidates(catalog: Catalog, language: Language) -> Iterator[str]:
    main = catalog.main_table
    near = sorted(catalog.tables, key=lambda table: table != main)
    fields = [f for table in near if catalog.joins.reaches_up(main, table) for f in catalog.by_table[table]]
    fields = [f for f in fields if len(f.ref.column) <= 40]
    own = [f for f in catalog.by_table[main] if f in fields]
    totals = [f.ref.column for role in ("money", "quantity", "number") for f in own if f.role == role]
    levels = [f.ref.column for f in own if f.role == "level"] + totals
    few = [f.ref.column for f in fields if f.role == "category" and 2 <= f.column.distinct <= 12]
    many = [f.ref.column for f in fields if f.role in ("category", "name") and f.column.distinct > 6]

    def ask(form: str, **names: str) -> str:
        spoken = {key: name.replace("_", " ") if language == "en" else name for key, name in names.items()}
        if "figure" in names and form == "by":
            spoken["figure"] = text("intent.sum", language, name=spoken["figure"])
        return text(f"query.suggest_{form}", language, **spoken)

    for turn in range(3):
        figure = totals[turn % len(totals)] if totals else ""
        groups = [few[(turn + step) % len(few)] for step in range(4)] if few else []
        if figure and groups:
            yield ask("by", figure=figure, group=groups[0])
        if figure and catalog.dates(main):
            yield ask("trend", figure=figure)
        if figure and many:
            yield ask("top", figure=figure, group=many[turn % len(many)])
        if figure and groups:
            yield ask("share", figure=figure, group=groups[1])
        if groups:
            yield ask("count", group=groups[2])
        if groups and levels:
            yield ask("average", column=levels[turn % len(levels)], group=groups[3])
    yield ask("rows")
