"""A random table, written in a random manner, reads back the same."""

import csv
import io
import json
import random
from datetime import date, timedelta

import pytest
import xlwt

NAMES = [
    "青禾商贸",
    "合计科技",
    "Total Tiles",
    "NA",
    'The "Best", Ltd',
    "南岸食品; 二店",
    "two\nlines",
    "平均律琴行",
    "Hull",
]
WIDE_DIGITS = str.maketrans("0123456789.", "０１２３４５６７８９．")
NUMBERS = [
    "{:.2f}".format,
    "{:,.2f}".format,
    "¥{:,.2f}".format,
    lambda n: f"({-n:,.2f})" if n < 0 else f"{n:,.2f}",
    lambda n: f"{n:.2f}".translate(WIDE_DIGITS),
    lambda n: f"{n / 10_000:.6f}万",
    lambda n: f"{n:,.2f}".translate(str.maketrans(",.", ".,")),
]
DATES = [
    str,
    "{0.year}/{0.month}/{0.day}".format,
    "{0.year}年{0.month}月{0.day}日".format,
    "{:%d/%m/%Y}".format,
    "{:%m/%d/%Y}".format,
    "{:%Y%m%d}".format,
    "{:%d-%b-%y}".format,
]


def random_table(chance):
    rows = [
        [
            chance.choice(NAMES),
            f"{chance.randrange(10_000):06}",
            date(2023, 1, 1) + timedelta(chance.randrange(700)),
            chance.randrange(-50_000, 5_000_000) / 100,
            chance.randrange(1, 500),
        ]
        for _ in range(chance.randint(3, 25))
    ]
    rows[-1][2] = rows[-1][2].replace(day=25)  # some date has to show which part is the day
    chance.choice(rows)[4] = None
    return rows


def dressed(rows, chance, number, day):
    """The table with a random choice of what people put around one, and the names that its columns should get."""
    names = ["客户名称", "客户编号", "下单日期", "销售金额", "销售数量"]
    lines = [names]
    if chance.random() < 0.4:
        lines = [[*names[:3], "本期", ""], ["", "", "", *names[3:]]]
        names = [*names[:3], "本期_销售金额", "本期_销售数量"]
    lines = (
        chance.choice(
            [[], [["销售明细表"]], [["Sales, 2024"], []], [["销售明细表"], ["部门：一部", "", "", "单位：元"]]]
        )
        + lines
    )

    def total(label, part):
        return [label, "", "", number(round(sum(row[3] for row in part), 2)), sum(row[4] or 0 for row in part)]

    size = chance.choice([len(rows), 4])
    for start in range(0, len(rows), size):
        part = rows[start : start + size]
        for name, code, when, amount, count in part:
            lines.append(
                [
                    name + chance.choice(["", " "]),
                    code,
                    day(when),
                    number(amount),
                    count or chance.choice(["", "-", "N/A", "无"]),
                ]
            )
        if size == 4:
            lines += chance.choice([[total("小计", part)], [[]], [total("Subtotal", part), []]])
    if chance.random() < 0.6:
        lines.append(total(chance.choice(["合计", "总 计", "Total", "Grand Total:"]), rows))
    lines += chance.choice([[], [["注：不含退货。"]], [[], ["制表：甲", "", "审核：乙"]], [["Source: our books"]]])
    margin = [""] * chance.choice([0, 0, 2])
    return [margin + line + [""] * (5 - len(line)) for line in lines], names


def check(table, names, rows):
    assert table.names == names
    assert table.rows == [[name, code, str(day), amount, count] for name, code, day, amount, count in rows]
    assert table.sure, table.warnings


@pytest.mark.parametrize("seed", range(150))
def test_text(read, seed):
    chance = random.Random(seed)
    rows = random_table(chance)
    lines, names = dressed(rows, chance, chance.choice(NUMBERS), chance.choice(DATES))
    text = io.StringIO()
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(
        text, delimiter=chance.choice(",;\t|"), quoting=quoting, lineterminator=chance.choice(["\n", "\r\n"])
    ).writerows(lines)
    check(read.text(text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "gb18030", "utf-16"]))), names, rows)


@pytest.mark.parametrize("seed", range(2))
def test_workbook(read, seed):
    chance = random.Random(seed)
    tables = [random_table(chance) for _ in range(20)]
    sheets = [
        dressed(rows, chance, chance.choice([float, *NUMBERS]), chance.choice([lambda day: day, *DATES]))
        for rows in tables
    ]
    found = read.book({f"S{number}": lines for number, (lines, _) in enumerate(sheets)})
    for table, (_, names), rows in zip(found, sheets, tables, strict=True):
        check(table, names, rows)


def test_old_workbook(read):
    chance, book, expected = random.Random(2), xlwt.Workbook(), []
    for number in range(20):
        rows, sheet = random_table(chance), book.add_sheet(f"S{number}")
        lines, names = dressed(rows, chance, chance.choice([float, *NUMBERS]), chance.choice(DATES))
        expected.append((names, rows))
        for line, cells in enumerate(lines):
            for place, cell in enumerate(cells):
                sheet.write(line, place, cell)
    book.save(str(read.folder / "book.xls"))
    for table, (names, rows) in zip(read.file(read.folder / "book.xls"), expected, strict=True):
        check(table, names, rows)


@pytest.mark.parametrize("seed", range(20))
def test_json(read, seed):
    chance = random.Random(seed)
    rows, names = random_table(chance), ["customer", "code", "date", "amount", "units"]
    number, day = chance.choice([float, *NUMBERS]), chance.choice(DATES)
    records = [dict(zip(names, [*row[:2], day(row[2]), number(row[3]), row[4]], strict=True)) for row in rows]
    as_lines = "\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    check(read.text(chance.choice([as_lines, json.dumps(records), json.dumps({"data": records})])), names, rows)
