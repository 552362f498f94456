"""Words for a status, a unit or a figure that its column spells otherwise."""

import pytest

from sumwise import Analyst

TICKETS = "单号,渠道,张数,状态\nA1,窗口,2,已退票\nA2,窗口,3,已使用\nA3,网上,5,已退票\nA4,网上,7,待取票\n"
ROOMS = "Room No,Size Sq Ft,Rent\nR1,80,300\nR2,120,90\nR3,150,500\n"


@pytest.mark.parametrize(
    ("table", "question", "rows"),
    [
        (TICKETS, "一共退了多少张", [[7]]),
        (TICKETS, "还有几单等着取", [[1]]),
        (ROOMS, "how many rooms are at least 100 sq ft and have a rent under 100", [[1]]),
    ],
    ids=["done", "waiting", "unit"],
)
def test_the_rows_are_chosen_by_what_the_word_means(chosen_model, tmp_path, table, question, rows):
    path = tmp_path / ("rooms.csv" if table.isascii() else "售票.csv")
    path.write_text(table, encoding="utf-8")
    with Analyst() as analyst:
        result = analyst.ask(question, path)
    assert (result.table.rows, result.warnings) == (rows, [])


def test_a_total_in_whole_pounds_beside_a_quantity_is_the_takings(chosen_model, tmp_path):
    path = tmp_path / "drops.csv"
    path.write_text("Date,Qty,List Price,Total\n2026-01-05,2,40,75\n2026-01-06,1,40,40\n", encoding="utf-8")
    with Analyst() as analyst:
        assert analyst.ask("total sales", path).table.rows == [[115]]
