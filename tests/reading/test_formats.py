"""Each format, what a workbook hides, the derived views, refusals and limits."""

import json
import zipfile
from datetime import date, time

import pytest
import xlwt

from sumwise.errors import CancelledError, InputError, LimitError, NotFoundError
from sumwise.plan import Run
from sumwise.reading import files
from sumwise.reading.options import ReadOptions

ROWS = [["甲", 1], ["乙", 2]]


@pytest.mark.parametrize(
    "text",
    [
        '[{"k": "甲", "n": 1}, {"k": "乙", "n": "2"}]',
        '{"k": "甲", "n": 1}\n\n{"n": 2, "k": "乙"}\n',
        '{"code": 0, "data": {"list": [{"k": "甲", "n": 1}, {"k": "乙", "n": 2}]}}',
        '{"k": ["甲", "乙"], "n": [1, 2]}',
        '{"k": {"0": "甲", "1": "乙"}, "n": {"0": 1, "1": 2}}',
        '{"columns": ["k", "n"], "data": [["甲", 1], ["乙", 2]]}',
        '[["k", "n"], ["甲", 1], ["乙", 2]]',
        "k|n\r甲|1\r乙|2\r",
        'k, n\n"甲", "1"\n"乙"\t,2\n',
        "\ufeffk，n\n甲，1\n乙，2\n",
        "<table><tr><th>k<th>n<tr><td><b>甲</b><td>1<tr><td>乙&nbsp;<td>2</table>",
    ],
)
def test_content_decides_the_format(read, text):
    table = read.text(text, "my [1] 'data'.xlsx")
    assert (table.name, table.names, table.rows) == ("my [1] 'data'", ["k", "n"], ROWS)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("utf-8", ["Zürich", "上海"]),
        ("utf-8", ["½", "x"]),
        ("utf-16", ["上海", "北京"]),
        ("gbk", ["上海分公司", "北京销售部"]),
        ("big5", ["臺北分公司的銷售", "高雄門市與客戶服務"]),
        ("cp1252", ["Zürich", "Montréal"]),
    ],
)
def test_encodings(read, encoding, words):
    text = "k,n\n" + "".join(f"{word} a,1\n" for word in words)
    assert read.text(text.encode(encoding)).column("k") == [f"{word} a" for word in words]


def test_encoding_and_separator_can_be_given(read):
    assert read.text("k n\nМосква 1\n".encode("cp1251"), encoding="cp1251", separator="space").rows == [["Москва", 1]]
    with pytest.raises(InputError, match="not utf-8"):
        read.text("k,n\n上海,1\n".encode("gbk"), encoding="utf-8")


def test_nested_json(read):
    record = {"id": 882037444428909527, "to": {"city": "Hull"}, "tags": ["a"], "ok": True}
    table = read.text(json.dumps([record, {"to": None}]))
    assert table.names == ["id", "to_city", "tags", "ok"]
    assert table.rows == [["882037444428909527", "Hull", '["a"]', True], [None] * 4]


def test_long_json_is_left_to_duckdb(read, monkeypatch):
    monkeypatch.setattr(files, "_LONG_JSON_BYTES", 10)
    assert read.text('{"k": "甲", "n": 1}\n{"k": "乙", "n": 2}\n').rows == ROWS
    with pytest.raises(InputError, match="damaged"):
        read.text('{"k": "甲", "n": 1}\n{"k": "乙", "n"')


def test_parquet(read):
    path = read.folder / "typed.bin"
    query = "SELECT '007' AS code, 0.1::FLOAT AS f, [1, 2] AS list, 'nan'::DOUBLE AS x, DATE '2024-03-05' AS d, 5 AS n"
    read.connection.sql(query).write_parquet(str(path))
    (table,) = read.file(path, column_types={"n": "text"})
    assert table.rows == [["007", 0.1, "[1,2]", None, "2024-03-05", "5"]]
    for broken in (path.read_bytes()[:-20], path.read_bytes()[:60] + path.read_bytes()[-60:]):
        with pytest.raises(InputError, match="damaged"):
            read.text(broken)


def test_html_spans(read):
    table = read.text(
        "<html><table><tr><td colspan=3>Report</td></tr><tr><td rowspan=2>Area</td><td colspan=2>Sales</td></tr>"
        "<tr><td>Web</td><td>Shop</td></tr><tr><td rowspan=2>East</td><td>1</td><td>2</td></tr>"
        "<tr><td>3</td><td>5</td></tr><tr><td>Total</td><td>4</td><td>7</td></tr></table>"
    )
    assert (table.names, table.rows) == (["Area", "Sales_Web", "Sales_Shop"], [["East", 1, 2], ["East", 3, 5]])


def test_excel_2003_xml(read):
    rows = "".join(
        f"<Row><Cell><Data>{k}</Data></Cell><Cell ss:Index='3'><Data>{n}</Data></Cell></Row>"
        for k, n in [("k", "n"), *ROWS]
    )
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    sheet = f"<Worksheet ss:Name='S'><Table>{rows}</Table></Worksheet>"
    book = f"<Workbook xmlns='{space}' xmlns:ss='{space}'>{sheet}</Workbook>"
    assert read.text('<?xml version="1.0" encoding="UTF-8"?>' + book, "old.xls").rows == ROWS


def test_xls_formats_and_hidden_rows(read):
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    for line, row in enumerate([["code", "share"], [7, 0.5], [12, 0.25]]):
        for place, code in enumerate(("0000", "0%")):
            sheet.write(line, place, row[place], xlwt.easyxf(num_format_str=code))
    sheet.row(2).hidden = True
    book.save(str(read.folder / "old.csv"))
    (table,) = read.file(read.folder / "old.csv")
    assert (table.column("code"), table.styles["share"].percent, table.warnings) == (
        ["0007", "0012"],
        True,
        ["hidden_rows"],
    )


def test_ods_merges(read):
    def cell(text, more=""):
        return f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'

    rows = [
        cell("k") + cell("n"),
        cell("甲", 'table:number-rows-spanned="2"') + cell(1),
        "<table:covered-table-cell/>" + cell(2),
    ]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(read.folder / "merged.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="S">{body}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    assert read.file(read.folder / "merged.ods")[0].rows == [["甲", 1], ["甲", 2]]


def test_what_a_workbook_hides(read):
    def hide(book):
        book["Old"].sheet_state = "hidden"
        book["Now"].row_dimensions[2].hidden = True
        book["Now"].column_dimensions["B"].hidden = True
        book["Now"]["B2"].number_format = '"¥"#,##0.00'

    rows = [["k", "n", "twice", "at", "ok"], ["x", 1, "=B2*2", time(9, 30), True], ["y", 2, "=B3*2", time(10), False]]
    now, old = read.book({"Now": rows, "Old": [["k", "n"], *ROWS]}, edit=hide)
    assert (now.warnings, old.warnings) == (["hidden_rows", "hidden_columns", "uncalculated"], ["hidden_sheet"])
    assert (now.rows[0], now.styles["n"].currency) == (["x", 1, None, "09:30:00", True], "¥")


def test_same_shaped_sheets_are_also_one_table(read):
    header = ["店", "额", "日期"]
    sheets = {"1月": [header, ["甲", 1, date(2024, 1, 5)]], "2月": [header, ["甲", 2.5]], "汇总": [header, ["甲", 3.5]]}
    *_, combined = read.book(sheets, views=True)
    assert (combined.name, combined.derived_from) == ("book_all", ("1月", "2月"))
    assert (combined.rows, combined.kinds[3]) == ([["1月", "甲", 1, "2024-01-05"], ["2月", "甲", 2.5, None]], "date")
    assert [table.name for table in read.file(read.folder / "book.xlsx", sheet="2")] == ["2月"]
    with pytest.raises(NotFoundError, match="1月, 2月"):
        read.file(read.folder / "book.xlsx", sheet="3月")


@pytest.mark.parametrize(
    ("header", "names", "first"),
    [
        ("店,1月,2月,3月,合计", ["店", "月份", "数值"], ["x", 1, 11]),
        ("Shop,Jan-24,Feb-24,Mar-24,Total", ["Shop", "month", "value"], ["x", "2024-01-01", 11]),
        ("店,2023年销量,2023年利润,2024年销量,2024年利润", ["店", "年份", "销量", "利润"], ["x", 2023, 11, 25]),
        ("Shop,Q1,Q2,Q3,Q4", ["Shop", "quarter", "value"], ["x", "Q1", 11]),
    ],
)
def test_periods_as_columns_are_also_rows(read, header, names, first):
    wide, long = read.tables(f"{header}\nx,11,25,30,66\ny,4,5,6,15\n", views=True)
    assert (wide.names, long.derived_from) == (header.split(","), ("data",))
    assert (long.names, long.rows[0]) == (names, first)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b",,\n,,\n", "is empty"),
        (b"[]", "No table"),
        (b"%PDF-1.7", "PDF"),
        (b"\x1f\x8b\x08\x00", "archive"),
        (bytes(range(256)) * 4, "is not a CSV"),
        (b"PK\x03\x04 cut", "incomplete"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b'a,b\n1,"open\n2,x\n3,"y"\n', "line 2"),
        (b'[{"a": 1}, {"a"', "not valid JSON"),
        (b"<table><tr><td>a<td>b<tr><td>1", "incomplete"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(read, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read.tables(content)
    assert "data.csv" in refusal.value.render("zh")


@pytest.mark.parametrize(
    "limit", [{"max_file_mb": 0}, {"max_columns": 1}, {"max_cell_characters": 4}, {"max_sheet_cells": 3}]
)
def test_limits_on_text(read, limit):
    with pytest.raises(LimitError, match=next(iter(limit)).upper()):
        read.tables("k,n\nfive!,1\n", limits=limit)


@pytest.mark.parametrize("limit", [{"max_unpacked_mb": 0}, {"workbook_seconds": 0.001}])
def test_limits_on_workbooks(read, limit):
    with pytest.raises(LimitError, match=next(iter(limit)).upper()):
        read.book([["k", "n"], *ROWS], limits=limit)


def test_a_stray_cell_in_the_far_corner_is_refused(read):
    with pytest.raises(LimitError):
        read.book([["k", "n"], *ROWS], edit=lambda book: book.active.cell(1_048_576, 16_384, "x"))


def test_cancelled(read):
    run = Run()
    run.cancel.set()
    with pytest.raises(CancelledError):
        read.tables("k,n\nx,1\n", run=run)


@pytest.mark.parametrize(
    "options",
    [
        {"header_row": -1},
        {"encoding": "zip"},
        {"separator": ";;"},
        {"date_order": "x"},
        {"column_types": {"a": "b"}},
        {"x": 1},
    ],
)
def test_bad_options(options):
    with pytest.raises(InputError, match=r"cannot be|no text encoding"):
        ReadOptions.from_dict(options)
