"""Each file in `files/` is read as `files/cases.jsonl` says. A new case is a new file and a new line."""

import json
from pathlib import Path

import pytest

from sumwise.errors import InputError

FOLDER = Path(__file__).parent / "files"
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_file_is_read_rightly(read, case):
    path = FOLDER / case["file"]
    if case.get("refuse"):
        with pytest.raises(InputError, match=case["file"]):
            read.file(path)
        return
    for table, expected in zip(read.file(path), case["tables"], strict=True):
        assert len(table.rows) == expected["rows"]
        assert table.kinds == [column["kind"] for column in expected["columns"]]
        assert table.sure, table.warnings
        for name, column in zip(table.names, expected["columns"], strict=True):
            values = table.column(name)
            assert all(part in name for part in column["name"])
            assert values.count(None) == column["nulls"]
            if column["kind"] == "number":
                assert sum(filter(None, values)) == pytest.approx(column["sum"], rel=1e-9)
            else:
                assert (values[0][:10] if column["kind"] == "date" else values[0]) == column["first"]
