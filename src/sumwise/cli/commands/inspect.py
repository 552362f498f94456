"""`sumwise inspect`: the tables of some sources, their profile, and how each file was read."""

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from sumwise.analyst import Analyst
from sumwise.cli.arguments import add_sources, reading_options
from sumwise.cli.progress import clear_status
from sumwise.cli.terminal import safe, shortened, width, write_json
from sumwise.messages import Language, text

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.text import Text

    from sumwise.datasets.dataset import Dataset

_PIPED_WIDTH = 160
_CELL_WIDTH = 28
_FREQUENT_VALUES = 4
_SEPARATORS = {"\t": "Tab", " ": "Space"}


def configure(parser: argparse.ArgumentParser) -> None:
    add_sources(parser)


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    with analyst.store.open(args.sources, analyst.new_run(), reading_options(args)) as dataset:
        show_dataset(dataset, args)
    return 0


def show_dataset(dataset: "Dataset", args: argparse.Namespace) -> None:
    summary = dataset.to_dict(args.language)
    clear_status()
    if args.json:
        write_json(summary)
        return
    from rich.console import Console

    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    with console.capture() as captured:
        for piece in _Page(args.language, console.width).pieces(summary):
            console.print(piece)
    print("\n".join(line.rstrip() for line in captured.get().rstrip().split("\n")))


class _Page:
    """Lays out the object that `--json` prints."""

    def __init__(self, language: Language, columns: int) -> None:
        self._language, self._width = language, columns

    def _say(self, key: str, **values: Any) -> str:
        return text(f"datasets.{key}", self._language, **values)

    def pieces(self, summary: dict[str, Any]) -> "Iterator[RenderableType]":
        if summary["stored"]:
            yield _text(f"{summary['name']}  ({summary['id']})", "bold")
            yield ""
        for table in summary["tables"]:
            yield from self._table(table)
            yield ""
        if summary["views"]:
            yield _text(self._say("views_heading"), "bold")
            for view in summary["views"]:
                columns = [column["name"] for column in view["columns"]]
                values = {"name": view["name"], "rows": view["rows"], "tables": view["derived_from"]}
                yield _note("·", self._say("view_line", columns=columns, **values))
                yield from (
                    _note("!", warning, "yellow") for warning in view["warnings"] if not view["reading"]["sheet"]
                )
            yield ""
        if summary["relationships"]:
            yield _text(self._say("relationships_heading"), "bold")
            for link in summary["relationships"]:
                ends = f"{link['table']}.{link['column']} → {link['parent']}.{link['parent_column']}"
                facts = [self._say(link["cardinality"]), self._say(f"origin_{link['origin']}")]
                yield _note("·", self._say("link_line", ends=ends, facts=facts))
            yield ""
        yield from (_note("!", warning, "yellow") for warning in summary["warnings"])

    def _table(self, table: dict[str, Any]) -> "Iterator[RenderableType]":
        size = self._say("table_size", rows=table["rows"], columns=len(table["columns"]))
        yield _text(table["name"], "bold cyan") + _text(f"  {size}")
        if table["comment"]:
            yield _text(table["comment"])
        if facts := self._reading_facts(table["reading"]):
            yield _text(" · ".join(facts), "dim")
        if table["confidence"] == "low":
            yield _text(self._say("doubtful_reading"), "bold yellow")
        yield from (_note("-", removal, "dim") for removal in table["reading"]["removed"])
        yield from (_note("!", warning, "yellow") for warning in table["warnings"])
        yield ""
        headings = [self._say(f"heading_{name}") for name in ("column", "kind", "missing", "distinct", "values")]
        rows = [
            [
                c["name"],
                self._say(f"kind_{c['kind']}"),
                f"{c['nulls']:,}",
                _about(c, f"{c['distinct']:,}"),
                self._facts(c),
            ]
            for c in table["columns"]
        ]
        yield _grid(headings, rows, right={2, 3}, wrapping={0, 4})
        if any(column["approximate"] for column in table["columns"]):
            yield _text(self._say("approximate_note"), "dim")
        if table["preview"]:
            yield ""
            yield from self._preview(table)

    def _reading_facts(self, reading: dict[str, Any]) -> list[str]:
        separator = _SEPARATORS.get(reading["separator"], reading["separator"])
        given = {**reading, "separator": separator, "file": shortened(reading["file"], 200)}
        names = ("file", "sheet", "title", "header_rows", "encoding", "separator")
        return [self._say(f"read_{name}", value=given[name]) for name in names if given[name]]

    def _facts(self, column: dict[str, Any]) -> str:
        facts = [column["comment"]] if column["comment"] else []
        if column["kind"] in ("number", "date") and column["minimum"] is not None:
            facts.append(f"{_shown(column['minimum'], column)} … {_shown(column['maximum'], column)}")
        if column["kind"] == "number":
            for name in ("mean",) if column["style"]["percent"] else ("sum", "mean"):
                if column[name] is not None and column["distinct"]:
                    facts.append(self._say(f"fact_{name}", value=_shown(column[name], column)))
            if column["quartiles"]:
                quartiles = " / ".join(_shown(value, column) for value in column["quartiles"])
                facts.append(self._say("fact_quartiles", value=_about(column, quartiles)))
        elif column["kind"] != "date":
            for entry in column["frequent"][:_FREQUENT_VALUES]:
                count = "" if column["unique"] else f" ({_about(column, format(entry['count'], ','))})"
                facts.append(_shown(entry["value"], column) + count)
            if 0 < len(column["frequent"][:_FREQUENT_VALUES]) < column["distinct"]:
                facts.append("…")
        return " · ".join(facts)

    def _preview(self, table: dict[str, Any]) -> "Iterator[RenderableType]":
        columns: list[list[str]] = []
        spent = 0
        for position, column in enumerate(table["columns"]):
            cells = [
                shortened(column["name"], _CELL_WIDTH),
                *(_shown(row[position], column) for row in table["preview"]),
            ]
            spent += max(width(safe(cell)) for cell in cells) + 3
            if spent > self._width and columns:
                break
            columns.append(cells)
        headings, *rows = map(list, zip(*columns, strict=True))
        numbers = {position for position, column in enumerate(table["columns"]) if column["kind"] == "number"}
        yield _grid(headings, rows, right=numbers, wrapping=set())
        if hidden := len(table["columns"]) - len(columns):
            yield _text(self._say("more_columns", count=hidden), "dim")


def _about(column: dict[str, Any], figure: str) -> str:
    return f"≈{figure}" if column["approximate"] else figure


def _shown(value: Any, column: dict[str, Any]) -> str:
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        words = str(value).removesuffix("T00:00:00").replace("T", " ") if column["kind"] == "date" else str(value)
        return shortened(words, _CELL_WIDTH)
    style = column.get("style", {})
    number = value * 100 if style.get("percent") else value
    # Years read badly with a separator.
    grouping = "," if abs(number) >= 10_000 else ""
    if isinstance(number, int):
        digits = format(number, grouping)
    else:
        digits = (
            format(number, f"{grouping}.2f").rstrip("0").rstrip(".") if 1 <= abs(number) < 1e18 else f"{number:.4g}"
        )
    return f"{style.get('currency', '')}{digits}{'%' if style.get('percent') else ''}"


def _text(words: str, style: str = "") -> "Text":
    from rich.text import Text

    return Text().append(safe(words).replace("\n", " "), style)


def _note(mark: str, words: str, style: str = "") -> "RenderableType":
    from rich.table import Table

    note = Table.grid(padding=(0, 1))
    note.add_column()
    note.add_column(overflow="fold")
    note.add_row(_text(mark, style), _text(words, style))
    return note


def _grid(headings: list[str], rows: list[list[str]], right: set[int], wrapping: set[int]) -> "RenderableType":
    from rich.box import SIMPLE_HEAD
    from rich.table import Table

    grid = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, heading in enumerate(headings):
        justify: Any = "right" if position in right else "left"
        grid.add_column(_text(heading), justify=justify, no_wrap=position not in wrapping, overflow="fold")
    for row in rows:
        grid.add_row(*map(_text, row))
    return grid
