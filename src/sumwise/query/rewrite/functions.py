"""Says in DuckDB's terms what the functions of SQLite, MySQL, SQL Server and PostgreSQL mean."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date

from sqlglot import exp
from sqlglot.time import format_time

from sumwise.engines.syntax import filled
from sumwise.query.rewrite.change import Change, changed
from sumwise.schema import Schema

MARK = "foreign__"

Arguments = Sequence[exp.Expr]

_UNITS = ("year", "quarter", "month", "week", "day", "hour", "minute", "second")
_SHIFT = re.compile(rf"([+-]?\d+) ({'|'.join(_UNITS)})s?")
_START = re.compile(r"start of (year|month|day)")
_MYSQL_FORMATS = {"%i": "%M", "%s": "%S", "%M": "%B", "%c": "%-m", "%e": "%-d", "%W": "%A", "%u": "%W", "%v": "%V"}
_PICTURES = {"yyyy": "%Y", "yy": "%y", "month": "%B", "mon": "%b", "mm": "%m", "dd": "%d", "day": "%A"}
_PICTURES |= {"hh24": "%H", "mi": "%M", "ss": "%S", "iw": "%V"}


def _moment(node: exp.Expr) -> exp.Expr:
    if not node.is_string:
        return node
    return filled("CURRENT_DATE") if node.name.lower() == "now" else filled("CAST($1 AS TIMESTAMP)", node)


def _modified(arguments: Arguments) -> exp.Expr | None:
    """A time with SQLite's modifiers applied, as in ('now', 'start of month', '-1 day')."""
    moment = _moment(arguments[0])
    for modifier in (argument.name.lower().strip() for argument in arguments[1:]):
        if shift := _SHIFT.fullmatch(modifier):
            moment = filled(f"$1 + INTERVAL ({int(shift[1])}) {shift[2]}", moment)
        elif start := _START.fullmatch(modifier):
            moment = filled(f"DATE_TRUNC('{start[1]}', $1)", moment)
        elif modifier not in ("localtime", "utc"):
            return None
    return moment


def _sqlite(template: str) -> Callable[[Arguments], exp.Expr | None]:
    return lambda arguments: (moment := _modified(arguments)) and filled(template, moment)


def _sqlite_strftime(arguments: Arguments) -> exp.Expr | None:
    return (moment := _modified(arguments[1:])) and filled("STRFTIME($1, $2)", moment, arguments[0])


def _formatted(template: str, codes: dict[str, str]) -> Callable[[Arguments], exp.Expr | None]:
    def build(arguments: Arguments) -> exp.Expr | None:
        value, picture = arguments
        written = picture.name.lower() if codes is _PICTURES else picture.name
        if written == "q":
            return filled("CAST(QUARTER($1) AS TEXT)", value)
        pattern = format_time(written, codes) or ""
        return filled(template, value, exp.Literal.string(pattern)) if picture.is_string and "%" in pattern else None

    return build


def _with_unit(template: str) -> Callable[[Arguments], exp.Expr | None]:
    def build(arguments: Arguments) -> exp.Expr | None:
        unit = arguments[0].name.lower().removesuffix("s")
        return filled(template.format(unit=unit), *map(_moment, arguments[1:])) if unit in _UNITS else None

    return build


def _plain(template: str) -> Callable[[Arguments], exp.Expr]:
    return lambda arguments: filled(template, *map(_moment, arguments))


# By name and number of arguments. No call of these shapes is valid in DuckDB.
_TRANSLATIONS: dict[tuple[str, int], Callable[[Arguments], exp.Expr | None]] = {
    ("curdate", 0): _plain("CURRENT_DATE"),
    ("getdate", 0): _plain("CURRENT_DATE"),
    ("sysdate", 0): _plain("CURRENT_DATE"),
    ("julianday", 1): _sqlite("(JULIAN(CAST($1 AS TIMESTAMP)) - 0.5)"),
    ("total", 1): _plain("COALESCE(SUM($1), 0)"),
    ("isnull", 1): _plain("($1 IS NULL)"),
    ("isnull", 2): lambda arguments: filled("COALESCE($1, $2)", *arguments),
    ("datediff", 2): _plain("DATE_DIFF('day', $2, $1)"),
    ("date_sub", 2): _plain("($1 - $2)"),
    ("add_months", 2): _plain("($1 + INTERVAL ($2) MONTH)"),
    ("dateadd", 3): _with_unit("($2 + INTERVAL ($1) {unit})"),
    ("timestampdiff", 3): _with_unit("DATE_SUB('{unit}', $1, $2)"),
    ("date_format", 2): _formatted("STRFTIME($1, $2)", _MYSQL_FORMATS),
    ("to_char", 2): _formatted("STRFTIME($1, $2)", _PICTURES),
    ("to_date", 2): _formatted("CAST(STRPTIME($1, $2) AS DATE)", _PICTURES),
    **{("date", count): _sqlite("CAST($1 AS DATE)") for count in range(2, 6)},
    **{("datetime", count): _sqlite("CAST($1 AS TIMESTAMP)") for count in range(1, 6)},
    **{("strftime", count): _sqlite_strftime for count in range(3, 7)},
}


def is_foreign(name: str, arguments: int) -> bool:
    return (name, arguments) in _TRANSLATIONS


def translate_functions(tree: exp.Query, _: Schema) -> Iterator[Change]:
    for call in reversed(list(tree.find_all(exp.Anonymous))):
        name = call.name.lower().removeprefix(MARK)
        if call.name.lower().startswith(MARK):
            call.set("this", name)
            translate = _TRANSLATIONS.get((name, len(call.expressions)))
            if translate and (translation := translate(call.expressions)):
                call.replace(translation)
                yield changed("function", name=name.upper())
        elif name == "datepart" and call.expressions and _is_unit(unit := call.expressions[0]):
            unit.replace(exp.Literal.string(unit.name))
            yield changed("function", name=name.upper())
    for literal in list(tree.find_all(exp.Literal)):
        if literal.name.lower() == "now" and isinstance(literal.parent, exp.Date | exp.TimeToStr):
            literal.replace(_moment(literal))
            yield changed("function", name="'now'")


def translate_quarter_codes(tree: exp.Query, _: Schema) -> Iterator[Change]:
    """No strftime has a code for the quarter, but models expect %q."""
    for call in reversed(list(tree.find_all(exp.TimeToStr))):
        layout, moment = call.args["format"], call.this
        if moment.is_string:
            layout, moment = moment, layout
        pieces = re.split("(%[qQ])", layout.name) if layout.is_string and "%%" not in layout.name else []
        if len(pieces) > 1:
            parts = [_formatted_piece(piece, moment) for piece in pieces if piece]
            call.replace(parts[0] if len(parts) == 1 else filled(_joined(len(parts)), *parts))
            yield changed("function", name="%q")


def _formatted_piece(piece: str, moment: exp.Expr) -> exp.Expr:
    if piece.lower() == "%q":
        return filled("CAST(QUARTER($1) AS TEXT)", moment)
    layout = exp.Literal.string(piece)
    return filled("STRFTIME($1, $2)", moment, layout) if "%" in piece else layout


def _joined(count: int) -> str:
    return "(" + " || ".join(f"${number}" for number in range(1, count + 1)) + ")"


def pin_today(tree: exp.Query, today: date) -> Iterator[Change]:
    """For a question that is asked as of another day than the engine's."""
    for call in list(tree.find_all(exp.CurrentDate, exp.CurrentTimestamp, exp.Anonymous)):
        if not isinstance(call, exp.Anonymous) or call.name.lower() == "now":
            call.replace(filled(f"CAST('{today}' AS {'DATE' if isinstance(call, exp.CurrentDate) else 'TIMESTAMP'})"))
            yield changed("today", day=str(today))


def _is_unit(node: exp.Expr) -> bool:
    return isinstance(node, exp.Column) and node.name.lower() in _UNITS
