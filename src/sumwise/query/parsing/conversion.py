"""Gives a figure in the unit that the question asks for: hours from a column of minutes, tonnes from kilograms."""

from sumwise.query.intent import Formula, Ref
from sumwise.query.lexicon import units
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.sentence import claim

_LONGEST_UNIT = 86400  # seconds; "in weeks" and "in months" more often group than convert


def convert_units(draft: Draft) -> None:
    words = draft.words
    for item in words.items:
        wanted, before = units().get(item.text), words.before(item, {"classifier", "filler"})
        asked = before.kind in ("count", "aggregate") or before.text in ("in", "按", "以", "换算成", "折合")
        if not wanted or not wanted.in_questions or not asked or any(g.item is item for g in draft.groups):
            continue
        if wanted.concept == "duration" and wanted.size > _LONGEST_UNIT:
            continue
        for figure in [*draft.outputs(), *([draft.rank.figure] if draft.rank and draft.rank.figure else [])]:
            held = draft.catalog[figure.operand].unit if isinstance(figure.operand, Ref) else None
            if figure.operand and held and not figure.built and held.concept == wanted.concept:
                claim(item)
                if held.size != wanted.size:
                    op = "/" if wanted.size > held.size else "*"
                    factor = max(wanted.size, held.size) / min(wanted.size, held.size)
                    figure.operand = Formula(op, figure.operand, round(factor, 9))
