"""Requests that hold two tables against each other: rows without a partner, rates of those with one, and gaps."""

import pytest

TABLES = {
    "hires": "hire_id,branch,fee\nH1,Hill,10\nH2,Hill,20\nH3,Park,30\nH4,Park,40\nH5,Park,50\nH6,Hill,60\n",
    "payments": "hire_id,amount_paid\nH1,10\nH2,15\nH3,22\nH5,50\n",
    "租单": "租单号,门店,租金\nH1,山顶,10\nH2,山顶,20\nH3,公园,30\nH4,公园,40\nH5,公园,50\nH6,山顶,60\n",
    "收款": "租单号,收款金额\nH1,10\nH2,15\nH3,22\nH5,50\n",
    "投诉": "租单号,投诉原因\nH1,迟到\nH3,故障\nH4,故障\n",
}


@pytest.fixture
def both(analyze, folder):
    for name, content in TABLES.items():
        (folder / f"{name}.csv").write_text(content, encoding="utf-8")

    def run(request):
        names = ["hires", "payments"] if request.isascii() else ["租单", "收款", "投诉"]
        return analyze(request, *(f"{name}.csv" for name in names))

    return run


ENDS_IN = {
    "Reconcile hires with payments. List hires with no payment. Total the fee by branch": [["Hill", 60], ["Park", 40]],
    "租单和收款核对一下，哪些租单没有收款记录？给我租单号，再按门店汇总租金": [["山顶", 60], ["公园", 40]],
    "Which hires have an amount paid below the fee? What is the total shortfall?": [[13]],
    "Which hires have an amount paid below the fee? Give the shortfall for each branch": [["Park", 8], ["Hill", 5]],
    "哪些租单的收款金额小于租金？各少收多少？": [["H3", 30, 22, 8], ["H2", 20, 15, 5]],
    "哪些租单的收款金额小于租金？总共少收了多少钱？": [[13]],
    "Check hires against payments. Which hires don't agree? What is the total shortfall?": [[13]],
    "Which hires were underpaid? Give the shortfall for each branch": [["Park", 8], ["Hill", 5]],
    "Reconcile Park hires with payments: which hires have no payment, and what is their total fee?": [[40]],
    "收款金额比租金少的有哪些，各差多少？": [["H3", 30, 22, 8], ["H2", 20, 15, 5]],
    "排除有投诉的租单，按门店汇总租金": [["山顶", 80], ["公园", 50]],
    "各门店的投诉率是多少？哪个门店比例最高？": [["公园", pytest.approx(2 / 3)]],
}


@pytest.mark.parametrize(("request_", "rows"), ENDS_IN.items())
def test_the_last_part_is_about_the_rows_that_were_meant(both, request_, rows):
    assert both(request_).table.rows == rows


def test_a_row_may_name_a_partner_that_is_not_there(analyze, folder):
    ids = [f"H{number}" for number in range(1, 41)]
    (folder / "hires.csv").write_text("hire_id,fee\n" + "".join(f"{each},5\n" for each in ids))
    invoices = "".join(f"N{number},{each}\n" for number, each in enumerate([*ids[1:], "H99"]))
    (folder / "invoices.csv").write_text(f"invoice_no,hire_id\n{invoices}")
    request = "Give me one list of hires with no invoice and another of invoices whose hire is not in the hires table"
    results = analyze(request, "hires.csv", "invoices.csv").raw.results
    assert [[row[0] for row in each.table.rows] for each in results] == [["H1"], ["N39"]]
