"""SQL for the common spellings of values, so that DuckDB checks and converts a long column by itself.

A shortcut accepts only what `columns` would read in the same way. Every other value goes through `columns`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from sumwise.reading import words
from sumwise.reading.columns import Typed
from sumwise.reading.grid import PADDING, Cell
from sumwise.reading.names import literal

_WHOLE = "(0|[1-9][0-9]{0,14})"
_CLOCK = "([ T]([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,6})?Z?)?)?"
_SIGNS = {"¥": "[¥￥]", "$": "[$]", "€": "€", "£": "£"}


class Shortcut(NamedTuple):
    accepts: str  # a condition
    value: str


def trimmed(cell: str) -> str:
    """The SQL twin of `delimited.clean_cell`."""
    padding = literal(PADDING)
    return f"nullif(trim(regexp_replace(trim({cell}, {padding}), '^=\"([^\"]*)\"$', '\\1'), {padding}), '')"


def as_text(cell: str, mark: str) -> str:
    """The SQL twin of how `columns` stores text."""
    text = f"regexp_replace({trimmed(cell)}, '\\r\\n?', chr(10), 'g')"
    text = f"nullif(regexp_replace({text}, {literal('^' + mark)}, ''), '')" if mark else text
    return f"CASE WHEN trim({cell}) IN ({', '.join(map(literal, sorted(words.ERRORS)))}) THEN NULL ELSE {text} END"


def shortcut_for(cell: str, typed: Typed, known: Iterable[Cell], longest: int) -> Shortcut:
    """`known` are the values that the type was decided on."""
    texts = [text for text in known if isinstance(text, str) and typed.converted.get(text, text) is not None]
    if not texts or (typed.guessed and typed.notes.doubtful):
        return Shortcut("false", "NULL")
    if typed.sql_type == "VARCHAR":
        odd = f"^[{PADDING}#=\\\\]|[{PADDING}]$|\\r|[计計汇]|(?i:tota|summe|gesamt)"
        return Shortcut(f"strlen({cell}) <= {longest} AND NOT regexp_matches({cell}, {literal(odd)})", cell)
    if typed.sql_type == "BOOLEAN":
        return Shortcut(f"{cell} IN ('true', 'false', 'True', 'False', 'TRUE', 'FALSE')", f"CAST({cell} AS BOOLEAN)")
    if typed.sql_type in ("DATE", "TIMESTAMP"):
        return _for_dates(cell, typed)
    return _for_numbers(cell, typed, texts)


def _matches(cell: str, pattern: str) -> str:
    return f"regexp_full_match({cell}, {literal(pattern)})"


def _for_numbers(cell: str, typed: Typed, texts: list[str]) -> Shortcut:
    mark, group = (",", ".") if typed.decimal == "," else (".", ",")
    fraction = f"([{mark}][0-9]+)?" if typed.sql_type == "DOUBLE" and not typed.style.percent else ""
    if mark == "." and not any("," in text for text in texts) and not typed.style.currency:
        exponent = "([eE]-[0-9]{1,2})?" if fraction else ""
        whole = "[01]" if typed.style.percent else _WHOLE
        return Shortcut(_matches(cell, f"-?{whole}{fraction}{exponent}"), f"CAST({cell} AS {typed.sql_type})")
    sign = f"({_SIGNS[typed.style.currency]})?" if typed.style.currency in _SIGNS else ""
    digits = f"({_WHOLE}|[1-9][0-9]{{0,2}}([{group}][0-9]{{3}}){{1,4}}){fraction}"
    plain = f"replace(regexp_replace({cell}, '[^0-9{mark}-]', '', 'g'), ',', '.')"
    return Shortcut(_matches(cell, f"-?({sign}{digits}|{digits} ?{sign})"), f"CAST({plain} AS {typed.sql_type})")


def _for_dates(cell: str, typed: Typed) -> Shortcut:
    clock = _CLOCK if typed.sql_type == "TIMESTAMP" else ""
    if typed.date_order in ("dmy", "mdy"):
        year_first = r"\3-\2-\1" if typed.date_order == "dmy" else r"\3-\1-\2"
        day = "^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([12][0-9]{3})"
        text = f"regexp_replace({cell}, '{day}', '{year_first}')"
    else:
        day, text = "[12][0-9]{3}[-/][0-9]{1,2}[-/][0-9]{1,2}", cell
    value = f"TRY_CAST({text} AS {typed.sql_type})"
    return Shortcut(f"{_matches(cell, day + clock)} AND {value} IS NOT NULL", value)
