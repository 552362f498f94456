"""Puts a table that is asked for by its rows, columns and cells into the words of a plain pivot."""

import re

from sumwise.analysis.context import Context
from sumwise.analysis.subjects import read_subject
from sumwise.analysis.words import has, pattern, purposes, splitting, tabling, without
from sumwise.messages import language_of, text

_MOST_PIECES = 5


def with_plain_pivot(request: str, context: Context) -> str:
    """ "Shops as rows, months as columns, sales in the cells" is one question, for all its commas."""
    parts = pattern(f"({splitting.SENTENCE_END}|{splitting.COMMA}|{splitting.BEFORE_NEXT_STEP})").split(request)
    pieces = [pattern(tabling.COUNTING).sub(text("analysis.number_of", "en"), piece) for piece in parts[::2]]
    rows, columns = (_side(pieces, sources, context) for sources in (tabling.AS_ROWS, tabling.AS_COLUMNS))
    if rows and columns:
        sides, places = [rows[1]["thing"], columns[1]["thing"]], [rows[0], columns[0]]
        for place, match in (rows, columns):
            pieces[place] = pieces[place].replace(match[0], " ")
    elif has(purposes.PIVOT, request) and (crossed := _side(pieces, (tabling.CROSSED,), context)):
        place, match = crossed
        sides, places = [match["thing"], match["other"]], [place]
        pieces[place] = pieces[place].replace(match[0], " ")
    else:
        return request
    marked = [place for place, piece in enumerate(pieces) if has(f"{purposes.PIVOT}|{tabling.AS_CELLS}", piece)]
    places += [place for place in marked if min(places) - 2 <= place <= max(places) + 2]
    first, last = min(places), max(places)
    for near in (last + 1, first - 1):
        lacks_figure = not read_subject(_rest(pieces[first : last + 1]), context).names_figure
        if lacks_figure and 0 <= near < len(pieces) and _only_a_figure(_rest([pieces[near]]), context):
            first, last = min(first, near), max(last, near)
    if last - first >= _MOST_PIECES:
        return request
    about = _rest(pieces[first : last + 1])
    pivot = text("analysis.pivot_of", language_of(request), about=about, rows=sides[0], columns=sides[1])
    return "".join([*parts[: 2 * first], without(pivot), *parts[2 * last + 1 :]])


def _side(pieces: list[str], sources: tuple[str, ...], context: Context) -> tuple[int, re.Match[str]] | None:
    for source in sources:
        for place, piece in enumerate(pieces):
            for match in pattern(source).finditer(piece):
                items = read_subject(match["thing"], context).items
                if any(item.is_thing or item.kind in ("grain", "every") for item in items):
                    return place, match
    return None


def _rest(pieces: list[str]) -> str:
    return without(" ".join(without(p, purposes.PIVOT, tabling.AS_CELLS, tabling.LAYOUT_FILLER) for p in pieces))


def _only_a_figure(piece: str, context: Context) -> bool:
    subject = read_subject(piece, context)
    return subject.names_figure and not (subject.groups or subject.has("most", "least", "which"))
