"""Links that depend on the data rather than on the wording."""

import pytest

from sumwise import Analyst


@pytest.fixture
def ask(tmp_path, chosen_model):
    def ask(question, text):
        path = tmp_path / "orders.csv"
        path.write_text(text, encoding="utf-8")
        with Analyst() as analyst:
            return analyst.ask(question, path)

    return ask


def test_a_value_among_too_many_to_hold_is_looked_up(ask):
    rows = "".join(f"ZX-{number:06},{number % 97}\n" for number in range(60_000))
    result = ask("amount for zx-051234", "voucher,amount\n" + rows)
    assert result.confidence == "high"
    assert 51234 % 97 in result.table.rows[0]


def test_a_value_that_is_an_ordinary_word_filters_only_as_a_value(ask):
    text = "product,city,amount\nShow,Oslo,1\nShow,Turku,2\nHall,Oslo,4\n"
    assert ask("can you show the total amount", text).table.rows == [[7]]
    assert ask("total amount for the Show product", text).table.rows == [[3]]


def test_a_code_spelt_like_a_preposition_is_no_filter(ask):
    text = "country,city,amount\nIN,Pune,1\nNO,Oslo,2\nNO,Bergen,4\n"
    assert ask("total amount in Oslo", text).table.rows == [[2]]
    assert ask("total amount in IN", text).table.rows == [[1]]


def test_names_and_values_that_look_like_sql_stay_text(ask):
    text = 'group,"unit ""price""",amount\nO\'Neil; DROP,1,5\nplain,2,7\n'
    assert ask("total amount for O'Neil; DROP", text).table.rows == [[5]]


def test_a_value_is_not_swallowed_by_a_longer_name(ask):
    text = "department,revenue\nRoom,5\nRoom,6\nSpa,20\n"
    assert ask("total room revenue", text).table.rows == [[11]]


@pytest.mark.parametrize(
    ("question", "total"),
    [("amount of uninsured orders", 6), ("amount of late orders", 5), ("amount of unpaid orders", 3)],
)
def test_a_word_that_denies_a_column_or_a_value_filters_the_other_way(ask, question, total):
    text = "insured,on_time,status,amount\nyes,no,Draft,1\nno,yes,Sent,2\nno,no,Paid,4\n"
    result = ask(f"total {question}", text)
    assert (result.table.rows, result.confidence) == ([[total]], "high")


def test_two_values_that_share_their_ending_are_both_found(ask):
    rows = ask("早晚班各自的金额", "班次,金额\n早班,1\n晚班,2\n中班,4\n早班,8\n").table.rows
    assert sorted(rows) == [["早班", 9], ["晚班", 2]]


def test_a_rate_of_a_figure_is_over_the_larger_figure_beside_it(ask):
    assert ask("回款率", "客户,合同金额,已回款\n甲,100,50\n乙,300,50\n").table.rows == [[0.25]]


def test_a_status_is_no_word_for_change(ask):
    text = "handler,status,amount\nAnn,Declined,1\nAnn,Paid,2\nBob,Declined,4\n"
    assert sorted(ask("decline rate by handler", text).table.rows) == [["Ann", 0.5], ["Bob", 1.0]]


@pytest.mark.parametrize(
    ("question", "text", "rows"),
    [
        ("每种茶的金额", "品项,金额\n绿茶,1\n红茶,2\n绿茶,4\n", [["红茶", 2], ["绿茶", 5]]),
        ("一共还欠多少钱", "应收,实收\n10,4\n5,5\n", [[6]]),
        ("实际收了多少钱", "应收,实收\n10,4\n5,5\n", [[9]]),
        ("没开票的金额", "开票,金额\n已开,1\n未开,2\n未开,4\n", [[6]]),
        ("总金额", "超标金额,报销金额\n1,200\n0,300\n", [[500]]),
        ("cost by material", "Matl,Cost\nOak,1\nOak,2\n", [["Oak", 3]]),
        ("一共催办了多少次", "部门,催办次数\n甲,3\n乙,0\n乙,4\n", [[7]]),
        ("outcome counts", "Outcome,Cost\nWon,1\nWon,2\nLost,2\n", [["Lost", 1], ["Won", 2]]),
        ("各牌子(imprint)的总数量", "Imprint,数量\nA社,1\nA社,2\n", [["A社", 3]]),
        ("total premium", "policy,annual_prem\na,1\nb,2\n", [[3]]),
        ("billable hours", "Billable?,Hours\nYes,1\nNo,2\nYes,4\n", [[5]]),
        ("volume by grade", "Grade,Volume m3\nPulp,1.5\nPulp,2\n", [["Pulp", 3.5]]),
        ("moorage by dock", "Dock,Moorage ($)\nNorth,1.5\nNorth,2\n", [["North", 3.5]]),
        ("cost by type of work", "Work,Client Type,Cost\nBrakes,Fleet,1\nBrakes,Private,2\n", [["Brakes", 3]]),
    ],
)
def test_a_header_is_found_by_its_values_its_short_form_or_its_unit(ask, question, text, rows):
    result = ask(question, text)
    assert (sorted(result.table.rows), result.confidence) == (rows, "high")


def test_a_column_of_cities_answers_to_the_word_as_a_guess(ask):
    result = ask("各城市的金额", "去向,金额\n北京,1\n上海,2\n成都,4\n")
    assert (sorted(result.table.rows), result.confidence) == ([["上海", 2], ["北京", 1], ["成都", 4]], "low")
