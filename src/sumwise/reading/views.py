"""Other shapes of what was read: periods that are columns as rows, and same-shaped sheets as one table."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from sumwise.reading import words
from sumwise.reading.names import added_name, claim, identifier, literal
from sumwise.reading.numbers import narrowed
from sumwise.reading.staging import Staged
from sumwise.reading.total_labels import label_of
from sumwise.schema import NumberStyle, Reading

_NUMERIC = {"BIGINT", "DOUBLE"}
_YEAR = r"(?:FY ?)?(?P<year>(?:19|20)\d\d)(?:年度?)?"
_MONTH_NAME = "|".join(sorted(words.MONTHS, key=len, reverse=True))
_MONTH = rf"(?P<month>(?:0?[1-9]|1[0-2])月|(?:{_MONTH_NAME})(?![a-z]))[份.]?"
_QUARTER = rf"(?P<quarter>{words.QUARTER.pattern})"
_PERIODS = [
    re.compile(rf"(?<![a-z\d]){form}(?![a-z\d])", re.IGNORECASE)
    for form in (
        r"(?P<year>(?:19|20)\d\d)[-/年](?P<month>\d\d?)[-/月](?P<day>\d\d?)日?",
        rf"{_YEAR}[-_ ]?{_MONTH}",
        rf"{_MONTH}[-_ ](?P<year>(?:19|20)?\d\d)",
        r"(?P<year>(?:19|20)\d\d)[-/.]?(?P<month>0[1-9]|1[0-2])",
        rf"{_YEAR}[-_ ]?{_QUARTER}",
        rf"{_QUARTER}[-_ ]{_YEAR}",
        rf"(?<![-~至]){_MONTH}",
        _QUARTER,
        _YEAR,
    )
]


@dataclass
class View:
    table: Staged
    derived_from: tuple[str, ...]


class _Period(NamedTuple):
    grain: str  # a role of words.ADDED_NAMES
    sql_type: str
    value: str
    measure: str  # the rest of the column's name


def derived_views(tables: list[Staged], stem: str, taken: set[str]) -> list[View]:
    combined = _combined(tables, stem, taken)
    members = {name for view in combined for name in view.derived_from}
    views = list(combined)
    for view in combined:
        if long := _periods_as_rows(view.table, taken):
            views.append(View(long, view.derived_from))
    for table in tables:
        if table.name not in members and (long := _periods_as_rows(table, taken)):
            views.append(View(long, (table.name,)))
    return views


def _inherited(tables: list[Staged]) -> Reading:
    """A view is as doubtful as the tables behind it."""
    doubtful = [table.reading for table in tables if table.reading.confidence == "low"]
    warnings = tuple(warning for reading in doubtful for warning in reading.warnings)
    return Reading(warnings=warnings, confidence="low" if doubtful else "high")


def _combined(tables: list[Staged], stem: str, taken: set[str]) -> list[View]:
    groups = defaultdict(list)
    for table in tables:
        # A sheet that sums up the others, or a hidden copy, would count their rows twice.
        label = label_of(table.reading.sheet)
        is_hidden = any(warning.key == "reading.hidden_sheet" for warning in table.reading.warnings)
        if not is_hidden and not label and not words.SUMMARY_SHEET.fullmatch(table.reading.sheet):
            groups[frozenset(name.casefold() for name in table.types)].append(table)
    views = []
    for group in groups.values():
        if len(group) < 2:
            continue
        sheets = [table.reading.sheet for table in group]
        labels = sheets if len(set(sheets)) == len(sheets) else [t.reading.title or t.name for t in group]
        origin = added_name("sheet" if labels is sheets else "section", group[0].types)
        types = {name: _common_type(name, group) for name in group[0].types}
        columns = ", ".join(f"CAST({identifier(n)} AS {sql_type}) AS {identifier(n)}" for n, sql_type in types.items())
        query = " UNION ALL ".join(
            f"SELECT {literal(label)} AS {identifier(origin)}, {columns} FROM {identifier(table.name)}"
            for label, table in zip(labels, group, strict=True)
        )
        staged = Staged(
            claim(f"{stem}_all", taken), query, {origin: "VARCHAR", **types}, group[0].styles, _inherited(group)
        )
        views.append(View(staged, tuple(table.name for table in group)))
    return views


def _common_type(name: str, group: list[Staged]) -> str:
    types = {
        t
        for table in group
        for other, t in table.types.items()
        if other.casefold() == name.casefold() and other not in table.empty
    }
    if len(types) == 1:
        return types.pop()
    return "DOUBLE" if types == _NUMERIC else "TIMESTAMP" if types == {"DATE", "TIMESTAMP"} else "VARCHAR"


def _period_of(name: str) -> _Period | None:
    text = narrowed(name)
    found = next(filter(None, (pattern.search(text) for pattern in _PERIODS)), None)
    if not found:
        return None
    parts = found.groupdict()
    measure = (text[: found.start()] + " " + text[found.end() :]).strip(" _-")
    # In 一季度_1月 the quarter only groups the months.
    measure = re.sub(rf"^(?:{words.QUARTER.pattern}|[上下]半年)(?:[_ ]+|$)", "", measure, flags=re.IGNORECASE)
    year = parts.get("year") or ""
    if quarter := parts.get("quarter"):
        return _Period("quarter", "VARCHAR", f"{year} {quarter}".strip(), measure)
    if not (written := parts.get("month", "").lower()):
        return _Period("year", "BIGINT", year, measure)
    month = words.MONTHS.get(written) or int(written.rstrip("月"))
    if not year:
        return _Period("month", "BIGINT", str(month), measure)
    day = int(parts.get("day") or 1)
    return _Period(
        "date" if day > 1 else "month", "DATE", f"{year.rjust(3, '0').rjust(4, '2')}-{month:02}-{day:02}", measure
    )


def _periods_as_rows(table: Staged, taken: set[str]) -> Staged | None:
    figures = [name for name, sql_type in table.types.items() if sql_type in _NUMERIC or name in table.empty]
    found = {name: period for name in figures if (period := _period_of(name)) and not label_of(period.measure)}
    if any(period.grain == "date" for period in found.values()):
        found = {n: p._replace(grain="date") if p.sql_type == "DATE" else p for n, p in found.items()}
    if not found:
        return None
    grain, sql_type = Counter(period[:2] for period in found.values()).most_common(1)[0][0]
    found = {name: period for name, period in found.items() if period[:2] == (grain, sql_type)}
    repeats = Counter(period.measure for period in found.values())
    cells = {(p.value, p.measure): name for name, p in found.items() if repeats[p.measure] > 1}
    periods = dict.fromkeys(value for value, _ in cells)
    if len(periods) < 2 or len(cells) < sum(count for count in repeats.values() if count > 1):
        return None
    # A row's total, or any other figure of the whole row, would be repeated for each period and then summed.
    labels = [
        name
        for position, name in enumerate(table.types)
        if name not in found
        and not label_of(name)
        and (
            table.types[name] not in _NUMERIC
            or words.ID_NAME.search(name)
            or (not _period_of(name) and (position == 0 or name.lower() in words.ADDED_NAMES["year"]))
        )
    ]
    period_name = added_name(grain, table.types if grain in ("date", "year") and not labels else labels or table.types)
    used = {name.casefold() for name in (*labels, period_name)}
    measures = {
        m: claim(m or added_name("value", [*labels, period_name]), used) for m in dict.fromkeys(m for _, m in cells)
    }
    selects = []
    for when in periods:
        values = [f"CAST({identifier(cells[when, m]) if (when, m) in cells else 'NULL'} AS DOUBLE)" for m in measures]
        columns = [*map(identifier, labels), f"TRY_CAST({literal(when)} AS {sql_type})", *values]
        selects.append(f"SELECT {', '.join(columns)} FROM {identifier(table.name)}")
    types = {
        **{name: table.types[name] for name in labels},
        period_name: sql_type,
        **dict.fromkeys(measures.values(), "DOUBLE"),
    }
    styles = {measures[m]: table.styles.get(name, NumberStyle()) for (_, m), name in reversed(cells.items())}
    reading = replace(_inherited([table]), sheet=table.reading.sheet, title=table.reading.title)
    return Staged(claim(f"{table.name}_by_{grain}", taken), " UNION ALL ".join(selects), types, styles, reading)
