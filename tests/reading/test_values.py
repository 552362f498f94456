"""A column's type and values, decided on all of its cells."""

import pytest

from sumwise.errors import InputError
from sumwise.reading.spellings import lookalike_warning


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        (
            "n",
            ["$1,200.50", "-$3", "$-4", "($5.25)", "$ (6)", "7-", "−8", "$ -"],
            [1200.5, -3, -4, -5.25, -6, -7, -8, None],
        ),
        ("n", ["1 234,5 €", "12,00 €", "1.000.000"], [1234.5, 12, 1000000]),
        ("n", ["1'234.50", "12,34,567", ".5", "1.5e3", "2E-2"], [1234.5, 1234567, 0.5, 1500, 0.02]),
        ("n", ["1.1万元", "3亿", "（２００）", "12元", "待定", "#DIV/0!"], [11000, 3e8, -200, 12, None, None]),
        ("n", ["12.3%", "(4%)", "7％", "5‰"], [0.123, -0.04, 0.07, 0.005]),
        ("n", ["1,234", "5,678"], [1234, 5678]),
        ("n", ["`12.5", "`3"], [12.5, 3]),
        ("code", ['="0012"', '="0345"'], ["0012", "0345"]),
        ("code", ["'0012", "'345"], ["0012", "345"]),
        ("code", ["12E3", "45E6"], ["12E3", "45E6"]),
        ("手机号", ["13800138000", "13900139000"], ["13800138000", "13900139000"]),
        ("version", ["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
        ("code", ["NA", "None", "-", "#N/A"], ["NA", "None", "-", None]),
        ("paid", ["TRUE", "false", ""], [True, False, None]),
        ("d", ["5 March 2024", "Mar 6, 2024", "07-Mar-24", "Fri, 8 Mar 2024"], [f"2024-03-0{d}" for d in (5, 6, 7, 8)]),
        (
            "d",
            ["2024.3.5", "2024年3月6日 星期三", "24年3月7日", "2024-03-08 00:00:00"],
            [f"2024-03-0{d}" for d in (5, 6, 7, 8)],
        ),
        ("d", ["3/15/2024 1:05 PM", "3/5/2024 12:00 AM"], ["2024-03-15T13:05:00", "2024-03-05T00:00:00"]),
        ("d", ["2024年3月5日 下午3:04", "2024-03-05T10:00:00+08:00"], ["2024-03-05T15:04:00", "2024-03-05T10:00:00"]),
        ("d", ["05.03.24", "06.04.24"], ["2024-03-05", "2024-04-06"]),
        ("d", ["13/03/24", "28/03/24", "02/04/24"], ["2024-03-13", "2024-03-28", "2024-04-02"]),
        ("日期", ["45356", "2024/3/6"], ["2024-03-05", "2024-03-06"]),
        ("日期", ["20240305", "-"], ["2024-03-05", None]),
        ("season", ["2001-02", "2002-03"], ["2001-02", "2002-03"]),
    ],
)
def test_spellings(read, name, cells, values):
    table = read.values(name, cells)
    assert table.column(name) == values
    assert table.sure, table.warnings


@pytest.mark.parametrize(
    ("name", "cells", "warning"),
    [
        ("d", ["01/02/2024", "03/04/2024"], "ambiguous_dates"),
        ("d", ["13/02/2024", "02/14/2024"], "mixed_dates"),
        ("d", ["2024-02-27", "2024-02-28", "2024-02-29", "2024-02-30"], "stray_in_dates"),
        ("金额", ["1", "2", "3", "约500"], "stray_in_numbers"),
        ("n", ["1.5", "2,5"], "mixed_numbers"),
        ("n", ["$1", "€2"], "mixed_currencies"),
        ("n", ["12%", "15"], "mixed_percentages"),
        ("订单号", ["8.82037E+17", "8.88057E+17"], "rounded_ids"),
    ],
)
def test_what_cannot_be_settled_is_doubted(read, name, cells, warning):
    table = read.values(name, cells)
    assert (table.warnings, table.sure) == ([warning], False)


def test_a_column_follows_its_neighbours(read):
    table = read.text("a;b;c;d\n1.234;2,5;01/02/2024;25/02/2024\n2.000;3;03/02/2024;26/02/2024\n")
    assert (table.rows[0], table.sure) == ([1234, 2.5, "2024-02-01", "2024-02-25"], True)


def test_overrides(read):
    text = "a;d;zip;n\n1.234;01/02/2024;10115;1\n2.000;03/04/2024;20095;about 2\n"
    assert {"ambiguous_decimal", "ambiguous_dates"} <= set(read.text(text).warnings)
    table = read.text(text, decimal=".", date_order="mdy", column_types={"data.ZIP": "text", "n": "number"})
    assert table.rows == [[1.234, "2024-01-02", "10115", 1], [2, "2024-03-04", "20095", None]]
    assert (table.warnings, table.sure) == (["unfit_values"], True)
    assert read.values("ok", ["是", "否", "无"], column_types={"ok": "boolean"}).column("ok") == [True, False, False]
    with pytest.raises(InputError, match="cannot be read as date"):
        read.text(text, column_types={"n": "date"})


def test_styles(read):
    styles = read.text("x,收入,率,粉丝,金额(万元)\na,¥5,5%,1.2万,3\n").styles
    assert (styles["收入"].currency, styles["率"].percent, styles["粉丝"].scale, styles["金额(万元)"].unit) == (
        "¥",
        True,
        "万",
        "万元",
    )


def test_lookalikes():
    warning = lookalike_warning("城市", ["上海", "北京", "上海市", "Acme Ltd", "ACME", "1.5", "15"])
    assert warning.values["values"] == ["上海 / 上海市", "Acme Ltd / ACME"]
    assert lookalike_warning("城市", ["上海", "北京", "A", "a"]) is None
