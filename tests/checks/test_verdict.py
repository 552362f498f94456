"""`check` as a whole: rewrite, run, rules, and agreement with the question as read word by word."""

import pytest

from sumwise.errors import QueryError

PETS = "keeper,tapir_count,habitat\nAna,3,Burrowfield\nBo,5,Dunewood\nCy,4,Dunewood\n"


@pytest.mark.parametrize(
    ("question", "sql", "rows"),
    [
        ("total fee for Cargo", "SELECT sum(fee) FROM rentals WHERE bike = 'Cargo'", [[84]]),
        ("average minutes", "SELECT round(sum(minutes) / count(*), 1) FROM rentals", [[55]]),
        (
            "which bike has the highest total fee",
            "FROM rentals SELECT bike GROUP BY 1 ORDER BY sum(fee) DESC LIMIT 1",
            [["Tandem"]],
        ),
        ("what percentage of rentals are Cargo", "SELECT 100 * avg((bike = 'Cargo')::INT) FROM rentals", [[40]]),
        (
            "how many members never had a rental",
            "SELECT count(*) FROM members ANTI JOIN rentals USING (member_id)",
            [[1]],
        ),
    ],
)
def test_a_right_query_passes_as_written(shop, question, sql, rows):
    result = shop.check(question, sql)
    assert (result.table.rows, result.warnings, result.confidence) == (rows, [], "high")
    assert result.steps[0].code == sql
    assert result.usage.model_calls == 0


def test_a_misspelt_value_is_mended_and_the_answer_says_so(shop):
    result = shop.check("total fee for Cargo", "SELECT sum(fee) FROM rentals WHERE bike = 'cargo'")
    assert (result.table.rows, result.confidence) == ([[84]], "high")
    assert "Cargo" in " ".join(result.assumptions)


def test_a_mistake_that_no_rule_names_is_found_by_the_other_reading(shop):
    result = shop.check("total fee", "SELECT sum(fee) * 2 FROM rentals")
    assert result.table.rows == [[450]]
    assert result.warnings == ["Read word by word, the question gives another result: From rentals: total fee."]


@pytest.mark.parametrize("figure", ["sum(fee)", "count(*)"])
def test_finding_nothing_is_doubted(shop, figure):
    question = "total fee in 2019" if "fee" in figure else "how many rentals in 2019"
    result = shop.check(question, f"SELECT {figure} FROM rentals WHERE year(start_date) = 2019")
    assert result.warnings == ["No rows match, so a filter may not be what was meant."]


def test_a_word_that_nothing_accounts_for_is_named(shop):
    result = shop.check("total fee of zorblax rentals", "SELECT sum(fee) FROM rentals")
    assert result.confidence == "low"
    assert "zorblax" in result.warnings[0]


def test_a_figure_that_comes_from_no_table_is_doubted(shop):
    assert "The query reads nothing from the data." in shop.check("how are we doing", "SELECT 42").warnings


def test_an_unknown_word_may_be_the_translation_of_an_unknown_name(shop_of):
    zoo = shop_of(zoo=PETS)
    result = zoo.check("貘獾一共有多少", "SELECT sum(tapir_count) FROM zoo")
    assert (result.table.rows, result.warnings) == ([[12]], [])
    assert any("貘獾" in each and "tapir" in each for each in result.assumptions)


def test_a_translated_value_is_no_invented_filter(shop_of):
    result = shop_of(zoo=PETS).check(
        "habitat是“沙丘林”的有多少条记录", "SELECT count(*) FROM zoo WHERE habitat = 'Dunewood'"
    )
    assert (result.table.rows, result.warnings) == ([[2]], [])


def test_a_known_name_excuses_no_unknown_word(shop_of):
    result = shop_of(orders="city,profit\nA,1\nB,2\n").check("貘獾的总利润", "SELECT sum(profit) FROM orders")
    assert "貘獾" in result.warnings[0]


def test_results_that_are_cut_are_compared_by_their_whole_length(shop_of):
    shop = shop_of(parcels="parcel_id,weight\n" + "".join(f"P{n},{n}\n" for n in range(1, 1500)))
    question, sql = "list parcels with weight over 100", "SELECT * FROM parcels WHERE weight > {}"
    assert shop.check(question, sql.format(100)).confidence == "high"
    assert shop.check(question, sql.format(200)).confidence == "low"


def test_a_query_that_writes_is_refused(shop):
    with pytest.raises(QueryError):
        shop.check("total fee", "DELETE FROM rentals")


@pytest.mark.parametrize(
    ("question", "sql", "said"),
    [
        (
            "what percentage of rentals are Cargo",
            "SELECT avg((bike = 'Cargo')::INT) AS p FROM rentals",
            "The share of rentals where bike is Cargo is 40%.",
        ),
        (
            "which bike has the highest total fee",
            "SELECT sum(fee) s, bike FROM rentals GROUP BY 2 ORDER BY s DESC LIMIT 1",
            "The bike with the highest total fee is Tandem ($113).",
        ),
        (
            "which bike has the highest total fee",
            "SELECT bike FROM rentals GROUP BY 1 ORDER BY sum(fee) DESC LIMIT 1",
            "The bike with the highest total fee is Tandem.",
        ),
        (
            "how many members never had a rental",
            "SELECT count(*) FROM members ANTI JOIN rentals USING (member_id)",
            "There is 1 member with no rentals.",
        ),
    ],
)
def test_a_confirmed_query_is_worded_by_its_question_with_only_the_tables_figures(shop, question, sql, said):
    assert shop.check(question, sql).answer == said
