"""Conclusions, explanations and headings, as a user reads them."""

import pytest

from sumwise.plan import Table
from sumwise.query.phrases import in_prose, plural, singular
from sumwise.report.numbers import format_number
from sumwise.report.sentences import conclude
from sumwise.schema import NumberStyle


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("total fee by bike", "Total fee by bike: Tandem $113; Cargo $84; Folding $28."),
        ("total fee for Cargo last month", "In February 2026, where bike is Cargo, the total fee is $33."),
        ("how many rentals with a fee over 30", "Where fee is more than $30, there are 3 rentals."),
        ("how many members never had a rental", "There is 1 member with no rentals."),
        ("how many members have more than 1 rental", "There are 4 members with more than 1 rental."),
        ("how many different cities", "The number of different cities is 3."),
        ("which station has the lowest total fee", "The station with the lowest total fee is Airport ($30)."),
        ("top 2 members by total fee", "The 2 members with the highest total fee are Ana ($140); Cy ($39)."),
        ("what percentage of rentals are Cargo", "The share of rentals where bike is Cargo is 40%."),
        ("change in total fee from 2025 to 2026", "The total fee is $125 in 2026, up 25% ($25) from $100 in 2025."),
        ("total fee in 2019", "In 2019, no rows match."),
        ("各城市的平均年龄", "各城市的平均年龄分别为：Ghent 45；Lund 45；Porto 42.50。"),
        ("Porto的会员有多少", "城市为 Porto 时，会员数为 2。"),
    ],
)
def test_a_conclusion_gives_figures_with_unit_period_and_filters(shop, question, said):
    assert shop.ask(question).answer == said


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("各科目的总学费", "各科目的总学费分别为：钢琴 ¥900；围棋 ¥150；书法 ¥120。"),
        ("去年东城的总学费", "2025年，校区为东城时，总学费为 ¥300。"),
        ("总学费最高的校区", "总学费最高的校区是东城（¥770）。"),
        ("各校区学费占比", "各校区的总学费（占比）分别为：东城 ¥770（65.81%）；西城 ¥400（34.19%）。"),
        ("有多少个不同的科目", "不同科目的个数为 3。"),
    ],
)
def test_a_chinese_conclusion(school, question, said):
    assert school.ask(question).answer == said


def test_a_chinese_answer_on_english_headers_explains_itself_by_the_headers(shop_of):
    shop = shop_of(orders="region,channel,qty,sales\n华东,线上,2,120\n华南,线上,1,90\n华东,门店,3,80\n")
    result = shop.ask("华东线上的总销售额")
    assert result.answer == "地区为华东且渠道为线上时，总销售额为 120。"
    assert result.explanation == "从“orders”计算 sales 合计；条件是 region 为华东且 channel 为线上。"
    assert result.table.columns == ["总销售额"]


def test_an_explanation_leaves_out_no_condition(shop):
    said = shop.ask("average age of members who have at least 2 Cargo rentals").explanation
    assert "members with at least 2 rentals" in said
    assert "bike is Cargo" in said


def test_a_long_series_gives_its_ends_and_its_extremes(shop_of):
    rows = "".join(f"2025-{month:02}-10,{sales}\n" for month, sales in enumerate([5, 9, 2, 4, 6, 7, 8], 1))
    assert shop_of(orders="day,sales\n" + rows).ask("monthly sales").answer == (
        "The total sales went from 5 (2025-01) to 8 (2025-07); the highest was 9 (2025-02) and the lowest 2 (2025-03)."
    )


def test_weekdays_are_named(shop):
    assert "Mondays $78" in shop.ask("total fee by weekday").answer


@pytest.mark.parametrize(
    ("sql", "said", "explained"),
    [
        (
            "SELECT sum(fee) FROM rentals WHERE bike IN ('Cargo', 'Tandem') AND minutes >= 60",
            "Where bike is one of Cargo, Tandem and minutes is at least 60, the total fee is $153.",
            "From rentals: total fee; only where bike is one of Cargo, Tandem and minutes is at least 60.",
        ),
        (
            "SELECT year(start_date), count(*) FROM rentals GROUP BY 1 ORDER BY 1",
            "Number of rows by year of start_date: 2025 (5); 2026 (5).",
            "From rentals: number of rows; for each year of start_date; sorted by year of start_date, lowest first.",
        ),
        (
            "WITH few AS (FROM members WHERE city NOT LIKE 'P%') SELECT max(age) AS oldest FROM few",
            "Where city does not match “P%”, the oldest is 62.",
            "From members: highest age; only where city does not match “P%”.",
        ),
    ],
)
def test_a_users_own_query_is_put_into_words(shop, sql, said, explained):
    result = shop.sql(sql)
    assert (result.answer, result.explanation) == (said, explained)


def test_a_tie_at_an_extreme_is_not_hidden():
    table = Table(["shelf", "boxes"], [[name, 9 if name in "ab" else ord(name) - 98] for name in "abcdefg"])
    assert conclude(table, "en") == "Across 7 rows, the boxes ranges from 1 (c) to 9 (a and 1 more)."


def test_a_result_that_was_cut_claims_no_extreme():
    table = Table(["shelf", "boxes"], [[name, 1] for name in "abcdefg"], truncated=True)
    assert conclude(table, "en").startswith("There are more than 7 rows, beginning with a 1; b 1")


@pytest.mark.parametrize(
    ("value", "style", "language", "said"),
    [
        (1234567.891, NumberStyle(), "en", "1,234,567.89"),
        (0.10849, NumberStyle(), "en", "0.108"),
        (0.9999, NumberStyle(), "en", "1"),
        (1e-15, NumberStyle(), "en", "1e-15"),
        (-0.0, NumberStyle(), "en", "0"),
        (-5.5, NumberStyle(currency="$"), "en", "-$5.50"),
        (5, NumberStyle(currency="USD"), "en", "5 USD"),
        (-0.068, NumberStyle(percent=True), "en", "-6.80%"),
        (25000, NumberStyle(currency="元", scale="万"), "zh", "2.50万元"),
        (25000, NumberStyle(scale="万"), "en", "25,000"),
        (3, NumberStyle(unit="kg"), "en", "3 kg"),
        (None, NumberStyle(), "en", "—"),
    ],
)
def test_a_number_is_written_as_its_column_was(value, style, language, said):
    assert format_number(value, style, language) == said


def test_the_bound_of_a_filter_is_not_rounded():
    assert format_number(19.995, exact=True) == "19.995"


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("city", "cities"),
        ("box", "boxes"),
        ("class", "classes"),
        ("day", "days"),
        ("sales person", "sales people"),
        ("movie", "movies"),
    ],
)
def test_nouns_are_counted(one, several):
    assert (plural(one), plural(several), singular(several), singular(one)) == (several, several, one, one)


def test_a_header_is_spoken():
    assert [in_prose(name) for name in ("Unit_Price", "unitPrice", "VAT Amount")] == ["unit price"] * 2 + ["VAT amount"]
