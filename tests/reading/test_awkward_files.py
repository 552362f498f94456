"""Each file in `files/` has several troubles, and `files/expected.jsonl` holds its tables. A new case is a new file."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "files"
CASES = [json.loads(line) for line in (FOLDER / "expected.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_file_is_read_rightly(read, case):
    tables = read.file(FOLDER / case["file"])
    assert [{"names": table.names, "rows": table.rows} for table in tables] == case["tables"]
    assert [table.warnings for table in tables if not table.sure] == case.get("doubts", [])


def test_every_file_has_its_tables():
    files = {path.name for path in FOLDER.iterdir()} - {"expected.jsonl", ".gitattributes"}
    assert files == {case["file"] for case in CASES}
