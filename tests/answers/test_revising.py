"""Changing a part of an answer, the rows behind a figure, and suggested questions."""

import pytest

from sumwise.errors import InputError


def facet(result, kind):
    return next(each for each in result.to_dict()["understood"] if each["kind"] == kind)


@pytest.mark.parametrize(
    ("kind", "value", "rows"),
    [
        ("measure", "average fee", [["Museum", 33], ["Harbour", 14]]),
        ("measure", "total minutes", [["Museum", 80], ["Harbour", 35]]),
        ("group", "city", [["Porto", 33], ["Ghent", 14]]),
        ("group", "month", [["2026-01", 14], ["2026-02", 33]]),
        ("group", None, [[47]]),
        ("filter", "bike is Tandem", [["Harbour", 73]]),
        ("filter", None, [["Harbour", 87], ["Museum", 33], ["Airport", 5]]),
        ("period", "2025", [["Airport", 25], ["Harbour", 12]]),
        ("period", None, [["Museum", 33], ["Harbour", 26], ["Airport", 25]]),
    ],
)
def test_one_part_changes_and_the_rest_stays(shop, kind, value, rows):
    result = shop.ask("total fee by station for Cargo in 2026")
    revised = shop.analyst.revise(result, facet(result, kind)["id"], value)
    assert (revised.table.rows, revised.usage.model_calls) == (rows, 0)


@pytest.mark.parametrize(
    "question",
    ["top 2 bikes by total fee", "running total of fee by month", "which bike has the highest total fee in each city"],
)
def test_what_is_offered_can_be_done(shop, question):
    result = shop.ask(question)
    for part in result.to_dict()["understood"]:
        for value in [option["value"] for option in part["options"][::4]] + [None] * part["removable"]:
            assert shop.analyst.revise(result, part["id"], value).explanation != result.explanation


def test_a_follow_up_builds_on_the_revision(shop):
    result = shop.ask("total fee for Cargo")
    revised = shop.analyst.revise(result, facet(result, "filter")["id"], "bike is Tandem")
    assert shop.ask("only in 2026", after=revised).table.rows == [[73]]


@pytest.mark.parametrize(("part", "value"), [("nothing", None), ("measure:0", None), ("filter:0", "1 = 1")])
def test_what_is_not_offered_is_refused(shop, part, value):
    with pytest.raises(InputError, match="cannot be changed"):
        shop.analyst.revise(shop.ask("total fee for Cargo"), part, value)


def test_an_answer_whose_column_has_gone_cannot_be_revised(shop):
    result = shop.ask("total fee for Cargo")
    shop.files[0].write_text("rental_id,member_id,minutes\nR1,M1,5\n")
    with pytest.raises(InputError, match="no longer"):
        shop.analyst.revise(result, "filter:0", None)


@pytest.mark.parametrize(
    ("question", "point", "rentals"),
    [
        ("total fee by bike in 2026", {"bike": "Cargo"}, ["R07", "R09"]),
        ("total fee by city", {"city": "Ghent"}, ["R04", "R07"]),
        ("total fee by month", {"month": "2025-02"}, ["R03", "R04"]),
        ("total fee by quarter", {"quarter": "2025-Q3"}, ["R05"]),
        ("total fee by weekday", {"weekday": 7}, ["R10"]),
        ("total fee for Tandem", {}, ["R02", "R06", "R10"]),
        ("change in total fee from January 2026 to February 2026", {}, ["R06", "R07", "R08", "R09"]),
        ("total fee by bike", {"bike": "x' OR '1' = '1"}, []),
    ],
)
def test_the_rows_behind_a_figure(shop, question, point, rentals):
    rows = shop.analyst.rows_behind(shop.ask(question), point).table.rows
    assert sorted(row[0] for row in rows) == rentals


def test_the_rows_behind_a_blank_group(shop_of):
    shop = shop_of(orders="city,sales\nLund,1\n,2\nLund,3\n")
    assert shop.analyst.rows_behind(shop.ask("sales by city"), {"city": None}).table.rows == [[None, 2]]


def test_the_rows_behind_a_checked_query_with_its_own_headings(shop):
    result = shop.check("total fee by bike", "SELECT bike AS kind, sum(fee) FROM rentals GROUP BY 1")
    assert len(shop.analyst.rows_behind(result, {"kind": "Folding"}).table.rows) == 3


@pytest.mark.parametrize("point", [{}, {"month": "soon"}, {"month": ["2025-01"]}, {"a": 1, "b": 2}])
def test_a_point_that_is_no_row_is_refused(shop, point):
    with pytest.raises(InputError, match="Name one by month"):
        shop.analyst.rows_behind(shop.ask("total fee by month"), point)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("data", ["shop", "school"])
def test_each_suggestion_is_answered_with_confidence(request, data, language):
    shop = request.getfixturevalue(data)
    questions = shop.analyst.using(language=language).suggest(*shop.files)
    assert len(set(questions)) == 6
    for result in map(shop.ask, questions):
        assert (result.status, result.warnings, result.language) == ("answered", [], language), result


def test_a_table_without_figures_still_has_a_suggestion(shop_of):
    shop = shop_of(notes="remark\nfirst thought\nsecond thought\n")
    assert "How many rows are there?" in shop.analyst.using(language="en").suggest(*shop.files)
