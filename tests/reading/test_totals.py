"""Totals go, and records that merely sound like them stay."""

import pytest


@pytest.mark.parametrize(
    "rows",
    [
        "华东,a,110\n华东,b,25\n华东小计,,135\n华南,c,47\n华南小计,,47\n总计,,182",
        "华东,a,110\n华东,b,25\n华东 汇总,,135\n华南,c,47\n华南 汇总,,47\n总计,,182",
        "East,a,110\nEast,b,25\nEast,Subtotal,135\nWest,c,47\nWest,Subtotal,47\nTotal,Total,182",
        "East,a,110\nEast,b,25\nTotal East,,135\nWest,c,47\nTotal West,,47",
        "East,a,110\nEast,b,25\n,,135\nWest,c,47\n,,47\n,,182",
        "East,a,110\nEast,b,25\nEast,,135\nWest,c,47\nWest,,47\nTotal,,182",
        "合计,,182\n华东,a,110\n华东,b,25\n华南,c,47",
        "全国,,182\n华东,a,110\n华东,b,25\n华南,c,47",
        "East,Total,135\nEast,a,110\nEast,b,25\nWest,Total,47\nWest,c,47",
        "Total Tiles,a,110\n合计科技,b,25\nSum Total,c,47\nTotal,3 shops,182",
        "华东,a,110\n华东,b,25\n华南,c,47\n合计,—,182\n平均值,—,60.7\n占比,,100%",
        "华东,a,110\n华东,b,25\n华南,c,47\n,,合计：182",
    ],
)
def test_only_records_remain(read, rows):
    table = read.text(f"region,shop,sales\n{rows}\n")
    assert table.column("sales") == [110, 25, 47]
    assert table.sure, table.warnings


def test_stale_total_is_left_out_and_reported(read):
    table = read.text("region,sales\nx,10\ny,20\nTotal,35\n")
    assert (table.column("sales"), table.warnings) == ([10, 20], ["total_differs"])


def test_unmarked_subtotals_lower_the_confidence(read):
    table = read.text("地区,销售额\n华东,30\n上海,10\n江苏,20\n华南,12\n广东,5\n广西,7\n合计,42\n")
    assert not table.sure


def test_last_row_that_equals_the_sum_under_an_unknown_name_is_doubted(read):
    table = read.text("region,sales\nx,1040\ny,2075\nz,310\nCompany,3425\n")
    assert (len(table.rows), table.warnings, table.sure) == (4, ["maybe_total"], False)


def test_the_row_that_a_total_leaves_out_is_pointed_at(read):
    table = read.text("shop,sales\nx,110\ny,25\nz,47\nMedian shop only,47.5\nTotal,182\n")
    assert (len(table.rows), table.warnings, table.sure) == (4, ["total_differs", "maybe_total"], False)


def test_a_cost_named_like_a_closing_row_stays_among_groups(read):
    table = read.text("item,cost\nRent,110\nPower,25\nSubtotal,135\nFuel,40\nShipping,7\nSubtotal,47\nTotal,182\n")
    assert table.column("cost") == [110, 25, 40, 7]


def test_total_with_decimal_commas(read):
    table = read.text("Filiale;Umsatz\nKöln;1.200,50\nBonn;800,25\nSumme;2.000,75\n".encode("cp1252"))
    assert (table.column("Umsatz"), table.warnings) == ([1200.5, 800.25], [])


def test_removed_rows_are_named(read):
    (removed,) = read.text("a,n\nx,1\n\ny,2\n合计,3\n").reading.removed
    assert removed.values == {"rows": ["5"], "texts": ["“合计”"]}
