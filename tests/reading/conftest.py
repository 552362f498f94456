"""A reader that returns everything a test wants to know about a file's tables."""

import csv
import io
from dataclasses import dataclass

import duckdb
import openpyxl
import pytest

from sumwise.plan import Run, json_value
from sumwise.reading.files import read_file
from sumwise.reading.names import identifier
from sumwise.reading.options import ReadOptions
from sumwise.schema import Reading
from sumwise.settings import Settings

KINDS = {"VARCHAR": "text", "DATE": "date", "TIMESTAMP": "date", "BOOLEAN": "boolean"}


@dataclass
class Read:
    name: str
    names: list
    kinds: list
    rows: list
    reading: Reading
    styles: dict
    derived_from: tuple

    def column(self, name):
        return [row[self.names.index(name)] for row in self.rows]

    @property
    def warnings(self):
        return [warning.key.removeprefix("reading.") for warning in self.reading.warnings]

    @property
    def sure(self):
        return self.reading.confidence == "high"


class Reader:
    def __init__(self, folder):
        self.folder = folder
        self.connection = duckdb.connect()

    def file(self, path, *, limits=None, run=None, views=False, **options):
        settings = Settings(self.folder, limits or {})
        self.connection.execute(
            "USE memory; DETACH DATABASE IF EXISTS scratch; ATTACH ':memory:' AS scratch; USE scratch"
        )
        found = []
        for table in read_file(path, self.connection, ReadOptions(**options), settings, run or Run(), set()):
            for message in (*table.reading.removed, *table.reading.warnings):
                assert message.render("en") != message.render("zh")
            result = self.connection.execute(f"FROM {identifier(table.name)}")
            names = [column[0] for column in result.description]
            kinds = [KINDS.get(str(column[1]), "number") for column in result.description]
            rows = [json_value(row) for row in result.fetchall()]
            found.append(Read(table.name, names, kinds, rows, table.reading, table.styles, table.derived_from))
        return [table for table in found if views or not table.derived_from]

    def tables(self, content, name="data.csv", **options):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.file(path, **options)

    def text(self, content, name="data.csv", **options):
        (table,) = self.tables(content, name, **options)
        return table

    def values(self, name, cells, **options):
        """The table of one column with these cells, beside a column of labels."""
        text = io.StringIO()
        csv.writer(text).writerows([["item", name], *([f"item {n}", cell] for n, cell in enumerate(cells))])
        return self.text(text.getvalue(), **options)

    def book(self, sheets, *, merges=(), edit=None, **options):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in (sheets if isinstance(sheets, dict) else {"Sheet1": sheets}).items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        for cells in merges:
            book.worksheets[0].merge_cells(cells)
        if edit:
            edit(book)
        book.save(self.folder / "book.xlsx")
        return self.file(self.folder / "book.xlsx", **options)


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    return Reader(tmp_path_factory.mktemp("reading"))
