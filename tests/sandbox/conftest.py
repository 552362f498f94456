from dataclasses import dataclass

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sumwise.plan import Run
from sumwise.sandbox import scripts
from sumwise.settings import Settings


@dataclass
class Ran:
    success: bool
    output: str
    error: str
    rows: list | None


@pytest.fixture
def work_folder(tmp_path):
    return tmp_path / "work folder"


@pytest.fixture
def script(tmp_path, work_folder):
    """Runs code over tables given as {column: values}, and sees that it leaves no folder behind."""

    def run(code, tables=None, run=None, **settings):
        inputs, output = {name: tmp_path / f"{name}.parquet" for name in tables or {}}, tmp_path / "output.parquet"
        for name, path in inputs.items():
            pq.write_table(pa.table(tables[name]), path)
        try:
            chosen = Settings.load(work_folder=str(work_folder), **settings)
            outcome = scripts.run_script(code, inputs, output, chosen, run or Run(), duckdb.connect())
        finally:
            assert not list(work_folder.glob("*"))
        rows = pq.read_table(output).to_pylist() if outcome.success else None
        return Ran(outcome.success, outcome.output, outcome.error, rows)

    return run


@pytest.fixture
def unproven(monkeypatch):
    """As before a program's first script."""
    monkeypatch.setattr(scripts, "_proven", set())
