"""The entry point: read one file into tables of a DuckDB connection."""

import csv
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from sumwise.plan import Run
from sumwise.reading.options import ReadOptions
from sumwise.schema import NumberStyle, Reading
from sumwise.settings import Settings

READER_VERSION = 0


@dataclass(frozen=True)
class ReadTable:
    name: str
    reading: Reading
    styles: dict[str, NumberStyle] = field(default_factory=dict)
    derived_from: tuple[str, ...] = ()


def read_file(
    path: Path, connection: duckdb.DuckDBPyConnection, options: ReadOptions, settings: Settings, run: Run, taken: set[str]
) -> list[ReadTable]:
    def create(name: str, source: Path, sheet: str = "") -> ReadTable:
        while name.casefold() in {other.casefold() for other in taken}:
            name += "_2"
        quoted, literal = name.replace('"', '""'), str(source).replace("'", "''")
        connection.execute(f"CREATE TABLE \"{quoted}\" AS FROM read_csv('{literal}', header=true, sample_size=-1)")
        return ReadTable(name, Reading(file=path.name, format=path.suffix[1:], sheet=sheet, header_rows=(1,)))

    if path.suffix != ".xlsx":
        return [create(path.stem, path)]
    from python_calamine import CalamineWorkbook

    book, tables = CalamineWorkbook.from_path(path), []
    with tempfile.TemporaryDirectory() as folder:
        for sheet in book.sheet_names:
            if rows := book.get_sheet_by_name(sheet).to_python():
                with open(Path(folder, "sheet.csv"), "w", encoding="utf-8", newline="") as file:
                    csv.writer(file).writerows(rows)
                tables.append(create(sheet, Path(folder, "sheet.csv"), sheet))
    return tables
