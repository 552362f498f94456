import csv
import re
from datetime import datetime

import openpyxl
import pytest

from sumwise import Analyst
from sumwise.errors import InputError, LimitError, StorageError
from sumwise.plan import Answer, Step, Table
from sumwise.report import spreadsheets
from sumwise.report.charts import add_chart
from sumwise.report.documents import report_html, report_markdown
from sumwise.report.spreadsheets import write_table

MARKUP = "<script>alert(1)</script> | ![x](y)"
FORMULAS = ["=1+1", "+1", "-2+3", "@SUM(A1)", " =A1", "＝1"]


@pytest.fixture
def answer():
    table = Table(["name", "amount"], [[MARKUP, 1234.5], ["华东", 7]], kinds=["text", "number"])
    steps = [Step("sql", "SELECT '```' < 1")]
    made = Answer("answered", "The finding.", "low", table, steps, warnings=["A doubt."], question=MARKUP)
    add_chart(made)
    return made


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("write", [report_html, report_markdown])
def test_findings_come_first_then_tables_charts_and_code(answer, write):
    report = write(answer)
    places = [report.index(part) for part in ("The finding.", "A doubt.", "1,234.50", "data:image/png", "SELECT")]
    assert places == sorted(places)


def test_html_is_self_contained_and_cells_stay_text(answer):
    report = report_html(answer)
    assert "<script" not in report
    assert re.findall(r"(?:src|href)=\"(\w+)", report) == ["data"]
    assert "&lt;script&gt;alert(1)" in report


def test_markdown_keeps_cells_as_text(answer):
    report = report_markdown(answer)
    assert r"| \<script\>alert(1)\</script\> \| \!\[x\](y) | 1,234.50 |" in report
    assert "````sql\nSELECT '```' < 1\n````" in report


def test_text_that_looks_like_a_formula_stays_text(tmp_path):
    table = Table(["=head", "n"], [[cell, -1] for cell in FORMULAS])
    write_table(table, tmp_path / "t.xlsx")
    write_table(table, tmp_path / "t.csv")
    cells = [row[0] for row in openpyxl.load_workbook(tmp_path / "t.xlsx").active]
    assert [(cell.value, cell.data_type) for cell in cells] == [(each, "s") for each in ["=head", *FORMULAS]]
    assert csv_rows(tmp_path / "t.csv") == [["'=head", "n"], *([f"'{cell}", "-1"] for cell in FORMULAS)]


def test_a_workbook_keeps_dates_codes_and_long_numbers(tmp_path):
    row = ["2026-01-31", "007", 12345678901234567, 1.5, True, None]
    write_table(
        Table(list("abcdef"), [row], kinds=["date", "text", "number", "number", "boolean", "text"]), tmp_path / "t.xlsx"
    )
    read = list(openpyxl.load_workbook(tmp_path / "t.xlsx").active.values)[1]
    assert read == (datetime(2026, 1, 31), "007", "12345678901234567", 1.5, True, None)


def test_a_long_table_goes_on_in_the_next_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "SHEET_ROWS", 3)
    write_table(Table(["n"], [[1], [2], [3]]), tmp_path / "t.xlsx")
    sheets = [list(sheet.values) for sheet in openpyxl.load_workbook(tmp_path / "t.xlsx")]
    assert sheets == [[("n",), (1,), (2,)], [("n",), (3,)]]


def test_a_failed_export_leaves_the_old_file(tmp_path):
    (tmp_path / "t.xlsx").write_text("old")
    with pytest.raises(LimitError, match="CSV"):
        write_table(Table(["note"], [["x" * 40_000]]), tmp_path / "t.xlsx")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("route", ["sql", "run", "analyze"])
def test_a_saved_table_is_complete(chosen_model, tmp_path, route):
    source = tmp_path / "parts.csv"
    source.write_text("part,weight\n" + "".join(f"p{n},{n}\n" for n in range(2500)))
    query = "SELECT part, weight FROM parts"
    asked = {"sql": query, "run": [{"kind": "sql", "code": query}], "analyze": "total weight by part, no chart"}
    with Analyst() as analyst:
        result = getattr(analyst, route)(asked[route], source)
        assert result.table.truncated
        assert len(csv_rows(result.save(tmp_path / "all.csv"))) == 2501
        assert openpyxl.load_workbook(result.save(tmp_path / "all.xlsx")).active.max_row == 2501


@pytest.mark.parametrize(
    ("name", "error", "named"),
    [("t.pdf", InputError, r"\.xlsx"), ("t.png", InputError, "no chart"), ("absent/t.html", StorageError, "absent")],
)
def test_what_cannot_be_saved_is_a_clear_error(tickets, tmp_path, name, error, named):
    with Analyst() as analyst, pytest.raises(error, match=named):
        analyst.sql("SELECT 1", tickets).save(tmp_path / name)
