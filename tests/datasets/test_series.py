"""Files of one shape as one table, and next month's file."""

import pytest

from sumwise.errors import InputError
from sumwise.plan import Run
from sumwise.reading.options import ReadOptions


def month(*amounts):
    return "shop,code,sales\n" + "".join(f"S{n},{n + 10},{amount}\n" for n, amount in enumerate(amounts))


def test_a_folder_of_months_is_one_table(store, write, rows):
    write("in/销售2月.csv", "二月销售表\n门店,金额\n东门,2\n西门,3\n合计,5\n".encode("gbk"))
    write("in/销售10月.csv", "金额,门店\n1.5,东门\n")
    write("in/门店.csv", "门店,城市\n东门,苏州\n西门,无锡\n")
    write("in/~$销售2月.xlsx", "lock")
    dataset = store.open([write("in/说明.txt", "每月一份").parent], Run())
    assert [table.name for table in dataset.schema.tables] == ["销售", "门店"]
    assert rows(dataset, "SELECT * FROM 销售") == [
        ["东门", 2, "销售2月.csv"],
        ["西门", 3, "销售2月.csv"],
        ["东门", 1.5, "销售10月.csv"],
    ]
    assert [(link.table, link.parent) for link in dataset.schema.relationships] == [("销售", "门店")]


def test_files_named_one_by_one_keep_their_tables_and_gain_a_joint_one(opened, rows):
    dataset = opened(sales_jan=month(1, 2), sales_feb=month(4))
    assert [table.name for table in dataset.schema.tables] == ["sales_jan", "sales_feb", "sales"]
    assert rows(dataset, "SELECT sum(sales) FROM sales") == [[7]]


@pytest.mark.parametrize(
    ("second", "doubt"),
    [(month("$1", "$2"), "same_content"), (month("€5"), "currencies_differ"), (month("x"), "kinds_differ")],
)
def test_files_that_do_not_go_together_are_doubted(store, write, second, doubt):
    write("in/sales-1.csv", month("$1", "$2"))
    (table,) = store.open([write("in/sales-2.csv", second).parent], Run()).schema.tables
    assert (table.reading.confidence, table.reading.warnings[0].key) == ("low", f"datasets.{doubt}")


def test_a_month_with_another_column_does_not_go_unnoticed(store, write, rows):
    write("in/sales-1.csv", month(1, 2))
    write("in/sales-2.csv", month(4))
    dataset = store.open([write("in/sales-3.csv", "shop,code,sales,remark\nS0,10,8,late\n").parent], Run())
    (table,) = dataset.schema.tables
    assert rows(dataset, "SELECT sum(sales), count(remark) FROM sales") == [[15, 1]]
    assert [warning.key for warning in table.reading.warnings] == ["datasets.column_lacking"]
    id = store.add([write("sales-1.csv", month(1, 2))], Run()).id
    extended = store.extend(id, [dataset.files[-1]], Run())
    assert [(table.rows, table.reading.confidence) for table in extended.schema.tables] == [(3, "low")]


def test_next_month_keeps_the_overrides_and_the_glossary(store, write, rows):
    dataset = store.add([write("sales.csv", month(1, 2))], Run(), options=ReadOptions(column_types={"code": "text"}))
    dataset.save_glossary('[columns]\nsales = ["turnover"]')
    dataset = store.extend(dataset.id, [write("sales 2.csv", month(4))], Run())
    assert rows(dataset, "SELECT code, sales, source_file FROM sales")[1:] == [
        ["11", 2, "sales.csv"],
        ["10", 4, "sales 2.csv"],
    ]
    dataset = store.extend(dataset.id, [write("new.csv", month(9))], Run(), table="sales", replace=True)
    assert rows(dataset, "SELECT * FROM sales") == [["S0", "10", 9]]
    assert dataset.schema.glossary.columns == {"sales": ("turnover",)}


def test_a_corrected_file_replaces_only_its_own_rows(store, write, rows):
    write("in/sales-1.csv", month(1, 2))
    id = store.add([write("in/sales-2.csv", month(4)).parent], Run()).id
    dataset = store.extend(id, [write("sales-2.csv", month(40))], Run(), replace=True)
    assert rows(dataset, "SELECT sum(sales) FROM sales") == [[43]]


def test_refresh_reads_only_a_folders_new_file(store, write, rows, reads):
    write("in/sales-1.csv", month(1, 2))
    id = store.add([write("in/sales-2.csv", month(4)).parent], Run()).id
    write("in/sales-3.csv", month(8))
    assert rows(store.refresh(id, Run()), "SELECT sum(sales) FROM sales") == [[15]]
    assert reads == ["sales-1.csv", "sales-2.csv", "sales-3.csv"]


@pytest.mark.parametrize(
    ("content", "cause"), [(month(1, 2), "count its rows twice"), ("shop,sales\nx,1\n", "Missing: code"), ("", "empty")]
)
def test_a_refused_addition_changes_nothing(store, write, rows, content, cause):
    id = store.add([write("sales.csv", month(1, 2))], Run()).id
    with pytest.raises(InputError, match=cause):
        store.extend(id, [write("more.csv", content)], Run(), table="sales")
    assert rows(store.get(id), "SELECT sum(sales) FROM sales") == [[3]]


def test_reread_settles_a_doubt_without_the_original(store, write, rows):
    path = write("days.csv", "day,n\n01/02/2025,1\n03/04/2025,2\n")
    dataset = store.add([path], Run())
    path.unlink()
    settled = store.reread(dataset.id, ReadOptions(date_order="dmy"), Run())
    assert [each.schema.tables[0].reading.confidence for each in (dataset, settled)] == ["low", "high"]
    assert rows(settled, "SELECT max(day) FROM days") == [["2025-04-03"]]


def test_months_as_columns_are_still_rows_after_an_addition(store, write, rows):
    id = store.add([write("plan 2024.csv", "shop,Jan,Feb\nx,11,25\n")], Run()).id
    dataset = store.extend(id, [write("plan 2025.csv", "shop,Jan,Feb\nx,30,47\n")], Run())
    assert rows(dataset, 'SELECT sum(value) FROM "plan 2024_by_month" WHERE month = 2') == [[72]]
