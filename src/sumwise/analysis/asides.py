"""Takes out the asides that ask for what a result is anyway, such as "returns included"."""

import re
from functools import partial

from sumwise.analysis.context import Context
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.words import attaching, changing, has, pattern, remarking, splitting, without
from sumwise.query.intent import Ref, find

_CHOOSING = ("value", "table", "rows", "filler", "of", "all", "classifier", "that", "is", "and")


def without_asides(request: str, context: Context) -> str:
    request = pattern(attaching.REGARDLESS).sub(partial(_unless_it_widens_nothing, context), request).strip() or request
    request = pattern(splitting.IN_BRACKETS).sub(partial(_unless_idle, context), request)
    parts = pattern(f"({splitting.SENTENCE_END}|{splitting.COMMA})").split(request)
    for place in range(0, len(parts), 2):
        before, after = "".join(parts[:place]), "".join(parts[place + 1 :])
        if without(before + after, splitting.SENTENCE_END) and _is_idle(parts[place].strip(), before, after, context):
            # Of the marks on either side, the one that ends a sentence stays.
            is_ended = not place or has(splitting.SENTENCE_END, parts[place - 1])
            is_ended = is_ended and place + 1 < len(parts)
            parts[place] = parts[place + 1 if is_ended else place - 1] = ""
    return "".join(parts)


def without_blank_opening(request: str, context: Context) -> tuple[str, bool]:
    """The request, and whether it wants the first period of a series compared with nothing."""
    rest = pattern(remarking.OPENS_BLANK).sub("", request) if is_of_a_series(request) else request
    # With no other period, "from March on" is the period.
    return (rest, True) if rest != request and read_subject(rest, context).has("period") else (request, False)


def _unless_idle(context: Context, aside: re.Match[str]) -> str:
    before, after = aside.string[: aside.start()], aside.string[aside.end() :]
    if any(aside[1] in ref.column for ref in read_subject("", context).catalog.fields):
        return aside[0]
    if _is_only_the_order(aside[1], context) or _is_idle(aside[1], before, after, context, True):
        return ""
    pieces = pattern(f"{splitting.COMMA}|[;；]").split(aside[1])
    kept = [piece for piece in pieces if not _is_idle(piece, before, after, context, True)]
    return aside[0] if kept == pieces else aside[0].replace(aside[1], ", ".join(kept)) if kept else ""


def _is_idle(said: str, before: str, after: str, context: Context, is_bracketed: bool = False) -> bool:
    if has(f"{remarking.THOSE_WITH_NONE}|{remarking.ONLY_THE_FORM}", said):
        return True
    if is_bracketed and has(remarking.FIRST_OF_A_SERIES, said) and is_of_a_series(before):
        return read_subject(said, context).has("period")
    if read_subject("", context).catalog.schema.glossary.default_filters:
        return False  # "including returns" may then lift one
    if has(remarking.ANY_OF_THEM, said) and (is_bracketed or not has(r"^(?:any|all) ", said)):
        return not read_subject(said, context).has("period", "every", "grain", "number")
    if (included := _named_in(remarking.INCLUDES, said, context)) and _only_chooses(included):
        # In "for members, students included" they widen a choice.
        chosen = {item.ref for item in read_subject(before, context).items if item.kind == "value"}
        return not any(item.sense.ref in chosen for item in included.items)
    if ignored := _named_in(remarking.IGNORES, said, context):
        return _is_in_no_figure(ignored, said, read_subject(f"{before} {after}", context))
    return is_bracketed and _repeats_the_figure(said, before, context)


def _named_in(source: str, said: str, context: Context) -> Subject | None:
    match = pattern(source).search(said)
    return read_subject(next(filter(None, match.groupdict().values())), context) if match else None


def _only_chooses(named: Subject) -> bool:
    chooses = any(item.kind == "value" or item.role == "flag" for item in named.items)
    return chooses and all(item.kind in _CHOOSING or item.role == "flag" for item in named.items)


def _is_in_no_figure(ignored: Subject, said: str, rest: Subject) -> bool:
    """Tips that no figure holds need not be left out. "Without returns" may still leave out rows."""
    named = [item for item in ignored.items if item.kind not in ("filler", "of", "rows")]
    if len(named) != 1 or ignored.catalog.schema.glossary.metrics:
        return False
    if named[0].is_number_column:
        return all(item.sense.ref != named[0].ref for item in rest.items) and not any(
            named[0].ref in find(measure, Ref) for measure in rest.intent.measures
        )
    return has(remarking.DEDUCTS_NOTHING, said) and (named[0].kind in ("table", "value") or named[0].role == "flag")


def _repeats_the_figure(said: str, before: str, context: Context) -> bool:
    """As the aside of 销量（按数量） does."""
    named = read_subject(without(said, attaching.BY_A_FIGURE, "[算计]$"), context).items
    last = read_subject(before, context).items[-1:]
    is_a_figure = has(attaching.BY_A_FIGURE, said) and len(named) == 1 and named[0].is_number_column
    return is_a_figure and [item.sense.ref for item in last] == [named[0].ref]


def is_of_a_series(said: str) -> bool:
    return has(f"{changing.STEP_BY_STEP}|{changing.PREVIOUS_PERIOD}|{remarking.EACH_MONTHS_CHANGE}", said)


def _is_only_the_order(said: str, context: Context) -> bool:
    """A change is always the later period less the earlier, so "(May minus April)" adds nothing."""
    items = [item for item in read_subject(said, context).items if item.kind != "filler"]
    is_subtraction = [item.kind for item in items] == ["period", "minus", "period"]
    return is_subtraction and str(items[0].sense.data.start) > str(items[2].sense.data.start)


def _unless_it_widens_nothing(context: Context, widening: re.Match[str]) -> str:
    """ "Returns included" matters beside a glossary's filter, as part of a header, and after a chosen value."""
    catalog = read_subject("", context).catalog
    is_header = any(widening[0].strip("()（）") in ref.column for ref in catalog.fields)
    before = read_subject(widening.string[: widening.start()], context).items
    follows_a_value = bool(before) and before[-1].kind == "value"
    return widening[0] if catalog.schema.glossary.default_filters or is_header or follows_a_value else ""
