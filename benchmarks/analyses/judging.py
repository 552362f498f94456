"""Whether an analysis's findings hold a reference query's result, however they lay it out."""

import math
import re
import statistics
from collections import defaultdict

from sumwise.plan import Table

_MONTH_OR_QUARTER = re.compile(r"(\d{4})-?(?:Q([1-4])|(\d\d))")


def is_shown(wanted, findings):
    """In a table, as the points of a scatter chart, as a histogram, or as the count of outliers in a sentence."""
    tables = [finding.table for finding in findings]
    for finding in findings:
        drawn = finding.chart["chart_type"] if finding.chart else ""
        if drawn == "scatter" and (points := finding.chart["spec"]["data"]["values"]):
            tables.append(Table(list(points[0]), [list(point.values()) for point in points]))
        if drawn == "histogram" and _is_described(wanted, finding.table):
            return True
        if any(step.tool == "find_outliers" for step in finding.steps) and wanted == [[finding.rows]]:
            return True
    return _is_in(wanted, tables)


def _is_described(wanted, table):
    values = [row[0] for row in wanted if len(row) == 1 and _is_number(row[0])]
    figures = (len(values), statistics.fmean(values), min(values), max(values)) if values else ()
    return bool(values) and all(any(_same(figure, row[-1]) for row in table.rows) for figure in figures)


def _is_in(wanted, tables):
    """In one table, or each of its figures in a table of its own beside the same labels."""
    layouts = [layout for table in tables for layout in _layouts(table)]
    if any(_holds(wanted, layout) for layout in layouts):
        return True
    columns = range(len(wanted[0])) if wanted else ()
    figures = [place for place in columns if all(_is_number(row[place]) for row in wanted)]
    labels = [place for place in columns if place not in figures]
    parts = [[[row[place] for place in (*labels, figure)] for row in wanted] for figure in figures]
    return len(parts) > 1 and all(any(_holds(part, layout) for layout in layouts) for part in parts)


def _layouts(table):
    """As it is; a pivot table as a list; and a list with two labels as a pivot table."""
    rows = table.rows
    yield rows
    yield [[row[0], name, cell] for row in rows for name, cell in zip(table.columns[1:], row[1:], strict=True) if cell]
    for place in range(2) if len(table.columns) == 3 else ():
        gathered = defaultdict(list)
        for row in rows:
            gathered[row[place]].append(row[2])
        if all(len(cells) == 2 for cells in gathered.values()):
            yield [[label, *cells] for label, cells in gathered.items()]


def _holds(wanted, found):
    """Row for row in any order. There may be more columns, and one row's figures may stand in a column."""
    if len(wanted) == 1 and 1 < len(found) <= sum(map(_is_number, wanted[0])):
        found = [[cell for row in found for cell in row]]
    if len(wanted) != len(found):
        return False
    unused = list(found)
    for row in wanted:
        match = next((other for other in unused if all(any(_same(a, b) for b in other) for a in row)), None)
        if match is None:
            return False
        unused.remove(match)
    return True


def _is_number(cell):
    return type(cell) in (int, float)


def _same(wanted, found):
    if _is_number(wanted) and _is_number(found):
        # A reference may be rounded, and may give a share in per cent.
        decimals = next((n for n in (1, 2, 3, 4) if type(wanted) is float and round(wanted, n) == wanted), 7)
        slack = min(0.5001 * 10**-decimals, abs(wanted) / 200) + 1e-9
        return any(math.isclose(wanted, each, rel_tol=1e-6, abs_tol=slack) for each in (found, found * 100))
    return str(wanted).removesuffix("T00:00:00") in _spellings(found)


def _spellings(cell):
    """A reference may name a month or a quarter by its number or its first day."""
    said = str(cell).removesuffix("T00:00:00")
    if not (period := _MONTH_OR_QUARTER.fullmatch(said)):
        return {said, f"{said}-01-01"}
    year, quarter, month = period.groups()
    if month:
        return {said, f"{said}-01", month, str(int(month)), year}
    return {
        f"{year}-Q{quarter}",
        f"{year}Q{quarter}",
        f"{year}-{int(quarter) * 3 - 2:02}-01",
        quarter,
        f"Q{quarter}",
        year,
    }
