"""Headers, notes and several tables on a sheet, as offices combine them."""

from datetime import date

import pytest

PAYROLL = [
    ["云杉物流有限公司"],
    ["2024年5月工资表"],
    ["部门：运输部", None, None, None, None, None, "单位：元"],
    ["序号", "班组", "姓  名", "应发", None, "扣款", "实发\n工资"],
    [None, None, None, "基本工资", "奖金", None, None],
    [1, "一班", "甲", 5000, 300, 120.5, 5179.5],
    [2, None, "乙", 4800, "-", 100, 4700],
    [None, None, "小计", 9800, 300, 220.5, 9879.5],
    [3, "二班", "丙", "5,200.00", 450, "/", 5650],
    [4, None, "丁", 4100, 0, 80, 4020],
    [None, None, "小计", 9300, 450, 80, 9670],
    ["合　　计", None, None, 19100, 750, 300.5, 19549.5],
    ["大写：壹万玖仟伍佰肆拾玖元伍角"],
    ["制表人：", "甲", None, "审核：", "乙", "日期：", date(2024, 6, 3)],
]
PAYROLL_MERGES = ["A1:G1", "A2:G2", "A4:A5", "B4:B5", "C4:C5", "D4:E4", "F4:F5", "G4:G5", "B6:B8", "B9:B11", "A12:C12"]


def check_payroll(table):
    assert table.names == ["序号", "班组", "姓名", "应发_基本工资", "应发_奖金", "扣款", "实发工资"]
    assert table.column("班组") == ["一班", "一班", "二班", "二班"]
    assert table.column("应发_奖金") == [300, None, 450, 0]
    assert table.column("应发_基本工资") == [5000, 4800, 5200, 4100]
    assert table.reading.header_rows == (4, 5)
    assert table.styles["实发工资"].unit == "元"
    assert table.sure, table.warnings


def test_payroll_workbook(read):
    check_payroll(*read.book(PAYROLL, merges=PAYROLL_MERGES))


def test_payroll_saved_as_text(read):
    rows = [[f'"{cell}"' if cell is not None else "" for cell in row + [None] * (7 - len(row))] for row in PAYROLL]
    check_payroll(read.text("\r\n".join(map(",".join, rows)).encode("gbk")))


BODY = "North,2024-03-01,10,1.5\nSouth,2024-03-02,20,2.5\nEast,2024-03-04,35,4\n"
HEADER = "Region,Day,Units,Price\n"


@pytest.mark.parametrize(
    "above",
    [
        "Sales report\n",
        "Sales, by region\n",
        "Sales, by region\nAll figures, net\n\n",
        ",Sales by region in March,,\n",
        "Account,12345\nPeriod,March\nCurrency,EUR\n\n",
        "Account,Main,,\nPeriod,March,,\n",
        "Account:,12345,Date:,2024-03-05\n",
        "Report date,2024-03-05,Page,1\n\n",
        "部门,财务部,日期,2024-03-05\n",
        "Company,Acme,,\n,,,\nOpening balance,100.50,,\nClosing balance,220.10,,\n,,,\n",
        "# exported by a tool\n# columns: 4\n",
        "sep=,\n",
        "\n\n,,,\n",
        "Acme Ltd,,,March 2024\n",
        "Acme Ltd,,,Page 1\nSales,,,\n",
        ",,,单位：万元\n",
        ",,2024年3月,\n,,,\n",
    ],
)
def test_what_stands_above_the_header(read, above):
    table = read.text(above + HEADER + BODY)
    assert table.names == ["Region", "Day", "Units", "Price"]
    assert table.column("Units") == [10, 20, 35]
    assert table.sure, table.warnings


@pytest.mark.parametrize(
    "below",
    [
        "Total,,65,8\n",
        "TOTAL:,,65,\n",
        ",,65,8\n",
        ",Total,65,8\n",
        "Grand Total,,65,8\nAverage,,21.67,2.67\nMax,,35,4\n",
        "All regions,,65,8\n",
        "合计（3笔）,,65,8\n",
        "共3条,,65,8\n",
        "\nTotal,,65,8\n\nSource: our books\n",
        "Total,,65,8\nFigures are unaudited,,,\n",
        "Figures are provisional and may be revised,,,\n",
        "Unaudited\n",
        ",,,\n1) net of returns,,,\n2) list price,,,\n",
        "制表,甲,审核,乙\n",
        "制表人：甲,,审核人：乙,2024-04-01\n",
        "Printed on,2024-04-01,,\n",
        "\nRecords,3\n",
        "\nPrepared by,A. Clerk,,\nDate,2024-04-01,,\n",
        "Total,,65,8\n,,,\nNotes:,,,\n1,Prices are net,,\n2,Units are boxes,,\n",
        "Total,,65,8\nVAT,,,1.6\nAmount due,,,9.6\n",
        "(3 rows)\n",
        "\x1a",
    ],
)
def test_what_stands_below_the_records(read, below):
    table = read.text(HEADER + BODY + below)
    assert table.column("Units") == [10, 20, 35]
    assert table.kinds == ["text", "date", "number", "number"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("店,2023,,2024,\n,量,额,量,额\n", ["店", "2023_量", "2023_额", "2024_量", "2024_额"]),
        (",2023,,2024,\n店,量,额,量,额\n", ["店", "2023_量", "2023_额", "2024_量", "2024_额"]),
        ("Shop,Web,Web,Store,Store\nShop,n,sum,n,sum\n", ["Shop", "Web_n", "Web_sum", "Store_n", "Store_sum"]),
        ("Shop,Sales,,Cost,\n,2023,2024,2023,2024\n", ["Shop", "Sales_2023", "Sales_2024", "Cost_2023", "Cost_2024"]),
        ("Shop,Sales,,,\n,Q1,Q2,Q3,Q4\n", ["Shop", "Sales_Q1", "Sales_Q2", "Sales_Q3", "Sales_Q4"]),
        ("店,招生,,,\n,本,,专,\n,男,女,男,女\n", ["店", "招生_本_男", "招生_本_女", "招生_专_男", "招生_专_女"]),
        ("Shop,A,B,C,D\n,(kg),(kg),%,元\n", ["Shop", "A_(kg)", "B_(kg)", "C_%", "D_元"]),
        ("Shop,A,B,C,D\n,,,-,-\n", ["Shop", "A", "B", "C", "D"]),
        ("Shop,1,2,3,4\n", ["Shop", "1", "2", "3", "4"]),
        ("Shop,2021,2022,2023,Total\n", ["Shop", "2021", "2022", "2023", "Total"]),
        (",a,A,a_2,\n", ["column_1", "a", "A_3", "a_2", "column_5"]),
        ('Shop,"First\nyear",b,c,d\n\n', ["Shop", "First year", "b", "c", "d"]),
        ("Shop,A,B,C,D\n-----,--,--,--,--\n", ["Shop", "A", "B", "C", "D"]),
    ],
)
def test_headers(read, text, names):
    table = read.text(text + "x,11,27,35,41\ny,52,16,70,18\nz,93,10,11,12\n")
    assert table.names == names
    assert len(table.rows) == 3
    assert table.sure, table.warnings


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n",
        "name\nAda\nBo\n",
        "name\nSmith, Ann\nLee\nKim\nPark\n",
        "price\n1,5\n2,25\n",
        "a,b,c\nx,y,z\nu,,\nv,,\n",
        "id,name,boss\n1,Ada,\n2,,\n3,,\n",
        "name,age,town\nAda,,\nBo,31,Hull\nCy,40,Bath\nDi,,\n",
        "rating,votes\nGood,5\nAverage,3\nPoor,1\n",
        "firm,country,sales\nShell,UK,10\nTotal,France,25\nEni,Italy,7\n",
        "key,value\nhost,Note: none\nport,http\n",
        "Note,Source,n\nfine,web,1\nbad,shop,2\n",
        "step,n\na,1\nb,2\nc,3\n",
        "task,kind,hours\nx,汇总,2\ny,录入,3\nz,汇总,4\nw,核对,1\n",
        "name,score,rank\nAda,absent,\nBo,3,2\nCy,4,1\nDi,1,3\n",
        "Time: start,Time: end,n\n10:00,11:00,1\n12:00,13:00,2\n",
    ],
)
def test_clean_files_lose_nothing(read, text):
    table = read.text(text)
    assert len(table.rows) == text.count("\n") - 1
    assert table.names == text.partition("\n")[0].split(",")
    assert table.sure or "absent" in text, table.warnings


def test_file_without_a_header(read):
    table = read.text(BODY)
    assert (len(table.rows), table.names[0], table.sure) == (3, "column_1", False)
    assert read.text(BODY, header_row=0).sure
    assert read.text(BODY, header_row=2).names[0] == "South"


def test_printed_report_repeats_its_title_and_header(read):
    page = "Sales\n" + HEADER + BODY
    table = read.text(page + "本页小计,,65,8\n第1页\n\n" + page + "本页小计,,65,8\n合计,,130,16\n第2页\n")
    assert table.column("Units") == [10, 20, 35] * 2


@pytest.mark.parametrize(
    "between", ["\n", "\n\nStaff\n", "Total,,65,8\n\nSource: books\n\nStaff\n\n", "Total,,65,8\nStaff\n"]
)
@pytest.mark.parametrize(
    "second",
    ["Name,Age\nAda,30\nBo,41\n", "Name,Town\nAda,Hull\nBo,Bath\n", "Name,a,b,c,d,e\nAda,1,2,3,4,5\nBo,6,7,8,9,1\n"],
)
def test_stacked_tables(read, between, second):
    if "Town" in second and between.endswith("8\nStaff\n"):
        between = between.replace("Staff", "\nStaff")
    first, other = read.tables(HEADER + BODY + between + second)
    assert first.column("Units") == [10, 20, 35]
    assert other.column("Name") == ["Ada", "Bo"]


def test_stacked_table_with_two_header_rows(read):
    _, other = read.tables(HEADER + BODY + "\n二、渠道\n店,线上,,线下,\n,量,额,量,额\n甲,1,2,3,4\n乙,5,6,7,9\n")
    assert (other.name, other.names[2], len(other.rows)) == ("渠道", "线上_额", 2)


def test_summary_above_the_details(read):
    first, second = read.tables("Region,Units\nNorth,10\nSouth,55\n\n" + HEADER + BODY)
    assert (len(first.rows), len(second.rows)) == (2, 3)


def test_side_by_side_under_one_title_and_above_a_wide_table(read):
    tables = read.book(
        [
            ["Monthly overview"],
            [],
            ["Product", "Units", None, "Region", "Sales"],
            ["Lamp", 3, None, "North", 10.5],
            ["Fan", 4, None, "South", 20],
            ["Clock", 9, None, "Total", 30.5],
            ["Total", 16],
            [],
            ["Day", "a", "b", "c", "d"],
            [date(2024, 1, 1), 1, 2, 3, 4],
            [date(2024, 1, 2), 5, 6, 7, 9],
        ]
    )
    assert [(t.names[0], len(t.rows)) for t in tables] == [("Product", 3), ("Region", 2), ("Day", 2)]


def test_spacer_between_header_groups_and_a_note_beside(read):
    (table,) = read.book(
        [
            ["Shop", "2023", None, None, "2024", None],
            [None, "Units", "Sales", None, "Units", "Sales", None, None],
            ["x", 1, 20, None, 3, 40, None, "check with accounts"],
            ["y", 5, 60, None, 7, 80],
            ["z", 2, 65, None, 1, 85],
        ],
        merges=["A1:A2", "B1:C1", "E1:F1"],
    )
    assert table.names == ["Shop", "2023_Units", "2023_Sales", "2024_Units", "2024_Sales"]
    assert "check with accounts" in table.reading.removed[0].render()


def test_section_headings_become_a_column(read):
    rows = [["Item", "Units", "Cost"], ["Fruit"], ["Fig", 1, 2], ["Pear", 3, 4], ["Tools"], ["Saw", 5, 7]]
    (table,) = read.book(rows, merges=["A2:C2", "A5:C5"])
    assert table.column("section") == ["Fruit", "Fruit", "Tools"]


def test_merged_amount_counts_once(read):
    rows = [["订单号", "商品", "运费"], [1001, "a", 12], [None, "b", None], [1002, "c", 8]]
    (table,) = read.book(rows, merges=["A2:A3", "C2:C3"])
    assert table.rows == [[1001, "a", 12], [1001, "b", None], [1002, "c", 8]]


def test_a_small_table_is_not_taken_for_a_forms_facts(read):
    tables = read.tables("Fruit,Boxes\nDate,10\nFig,25\n\n" + HEADER + BODY)
    assert [len(table.rows) for table in tables] == [2, 3]


def test_sheets_without_a_table_are_named(read):
    about = [["Author", "Accounts"], ["Updated", date(2025, 2, 1)]]
    (table,) = read.book({"About": about, "Blank": [], "Data": [["k", "n"], ["x", 1]]})
    assert table.reading.warnings[0].values == {"sheets": ["About"]}
    assert read.file(read.folder / "book.xlsx", sheet="About", header_row=0)[0].rows[0] == ["Author", "Accounts"]


def test_ragged_and_cut_off_rows_are_doubted(read):
    assert "long_rows" in read.text(HEADER + BODY + "West, Far,2024-03-05,5,1\n" + BODY).warnings
    assert "cut_off" in read.text(HEADER + BODY + "West,2024-03-05,5").warnings
