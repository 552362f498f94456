"""A long file, which DuckDB reads, gives what the same file gives row by row."""

import pytest

from sumwise.errors import InputError
from sumwise.reading import files

COUNT = 2000
HEADER = "id,地区,日期,金额,备注"


def lines(day="2024-03-{:02}", amount="{}.5"):
    return [
        f"{n},{'东南西'[n % 3]}区,{day.format(n % 28 + 1)},{amount.format(n % 900 + 1)},{'好' * (n % 2)}"
        for n in range(COUNT)
    ]


def with_middle(*rows):
    body = lines()
    return [HEADER, *body[:1000], *rows, *body[1000:]]


REGULAR = {
    "clean": [HEADER, *lines()],
    "title and total": [
        "销售明细",
        "",
        HEADER,
        *lines(),
        f"合计,,,{sum(n % 900 + 1.5 for n in range(COUNT))},",
        "制表：甲",
    ],
    "dressed": [HEADER, *lines("{}/03/2024 8:05", '"¥1,{:03}.50"')],
    "decimal commas": [HEADER, *lines("{:02}.03.2024", '"1.{:03},5"')],
    "Chinese": [HEADER, *lines("2024年3月{}日", "{}万")],
    "padded": [HEADER, *lines(" 2024/3/{} ", "{}\t")],
    "marked": [HEADER, *lines("`2024/3/{}", "`{}")],
    "late decimals": [HEADER, *lines(amount="{}")[:900], *lines()[:200], *lines(amount="{}")[:900]],
    "late strays": with_middle("5, 北区 ,-,(3),#N/A", ",,,,", "", '6,Total Tiles,2024-03-05 10:00,1.2万,"a\nb"'),
    "trailing commas": [HEADER, *(f"{line}," for line in lines())],
}
IRREGULAR = {
    "late letters": with_middle("A7,东区,2024-03-05,1,"),
    "late zeros": with_middle("007,东区,2024-03-05,1,"),
    "subtotal": with_middle(",小计,,410000,"),
    "repeated header": with_middle(HEADER),
    "short row": with_middle("7,东区"),
    "long row": with_middle("7,东区,2024-03-05,1,a,b"),
    "note": with_middle("第 2 页,,,,"),
    "unlabelled total": [HEADER, *lines(), f",,,{sum(n % 900 + 1.5 for n in range(COUNT))},"],
}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "utf-8") for name in REGULAR | IRREGULAR),
        ("title and total", "gb18030"),
        ("clean", "utf-16"),
        ("clean", "utf-8-sig"),
    ],
)
def test_both_ways_agree(read, monkeypatch, name, encoding):
    content = "\r\n".join((REGULAR | IRREGULAR)[name]).encode(encoding)
    row_by_row = read.text(content)
    monkeypatch.setattr(files, "LONG_TEXT_BYTES", 1000)
    if name in REGULAR:
        monkeypatch.delattr(files, "text_grid")
    assert read.text(content) == row_by_row


@pytest.mark.parametrize(
    ("name", "more", "warnings"),
    [
        ("late letters", 1, []),
        ("subtotal", 0, ["subtotals_by_wording"]),
        ("repeated header", 0, ["repeated_headers"]),
        ("short row", 1, ["some_short_rows"]),
    ],
)
def test_too_long_to_be_read_row_by_row(read, monkeypatch, name, more, warnings):
    monkeypatch.setattr(files, "LONG_TEXT_BYTES", 1000)
    table = read.text("\n".join(IRREGULAR[name]), limits={"max_sheet_cells": 5000})
    assert (len(table.rows), table.warnings, table.kinds[2:4]) == (COUNT + more, warnings, ["date", "number"])


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
@pytest.mark.parametrize("length", [2000, 2002, 2004, 2006])
def test_the_beginning_of_a_long_file_splits_no_character(read, monkeypatch, encoding, length):
    monkeypatch.setattr("sumwise.reading.text._BEGINNING_BYTES", length)
    table = read.text(("城市,数量\n" + "上海分公司,1\n" * 300).encode(encoding))
    assert table.column("城市") == ["上海分公司"] * 300


def test_another_encoding_far_down_is_named(read, monkeypatch):
    monkeypatch.setattr("sumwise.reading.text._BEGINNING_BYTES", 1000)
    monkeypatch.setattr(files, "LONG_TEXT_BYTES", 1000)
    with pytest.raises(InputError, match="--encoding"):
        read.text(b"town,n\n" + b"Hull,1\n" * 900 + b"K\xf6ln,2\n" + b"Bath,3\n" * 900)


def test_a_bad_line_in_a_very_long_file_is_named(read, monkeypatch):
    monkeypatch.setattr(files, "LONG_TEXT_BYTES", 1000)
    with pytest.raises(InputError, match="Line 1002 "):
        read.text("\n".join(IRREGULAR["long row"]), limits={"max_sheet_cells": 5000})
