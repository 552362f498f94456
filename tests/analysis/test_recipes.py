import json

import pandas as pd
import pytest

from sumwise.errors import InputError, ModelError

BY_BRANCH = "total revenue by branch"


@pytest.fixture
def repeat(analyst, chosen_model, folder):
    """Saves a result as a recipe, and runs that on the rentals as `change` leaves them."""

    def run(result, change=lambda table: table, name="next.csv", **options):
        result.save("recipe.json")
        table = change(pd.read_csv("rentals.csv"))
        (table.to_excel if name.endswith("xlsx") else table.to_csv)(name, index=False)
        chosen_model.replies = [ModelError("common.cancelled")]
        repeated = analyst.run("recipe.json", name, **options)
        assert repeated.usage.model_calls == 0
        return repeated

    return run


def reshaped(table):
    table = table.assign(revenue=table.revenue * 2, note="x").iloc[:, ::-1]
    return table.rename(columns=lambda name: name.replace("_", " ").title())


@pytest.mark.parametrize("mode", ["auto", "tools"])
def test_columns_may_be_reordered_added_and_respelled(analyst, repeat, mode):
    result = repeat(analyst.ask(BY_BRANCH, "rentals.csv", mode=mode), reshaped, "next-month.xlsx")
    assert (dict(result.table.rows), result.confidence) == ({"Harbour": 400, "Park": 200, "Hill": 190}, "high")
    assert "Revenue → revenue" in result.assumptions[0]


@pytest.mark.parametrize("mode", ["auto", "tools"])
@pytest.mark.parametrize(("period", "total"), [("last month", 140), ("in January 2026", 130)])
def test_only_a_relative_period_moves(analyst, repeat, mode, period, total):
    saved = analyst.ask(f"total revenue {period}", "rentals.csv", mode=mode, today="2026-02-10")
    assert saved.table.rows == [[130]]
    assert repeat(saved, today="2026-04-10").table.rows == [[total]]


def test_the_periods_of_a_cause_move(analyze, repeat):
    saved = analyze("Which branches explain the change in revenue last month?", today="2026-03-10")
    assert repeat(saved, today="2026-04-10").table.rows[0][:4] == ["Harbour", 30, 90, 60]


def test_a_later_question_follows_what_the_earlier_one_finds_in_the_new_data(analyze, repeat):
    saved = analyze("Find the branch with the highest revenue, and show its total hours by bike")
    result = repeat(saved, lambda table: table[table.branch != "Harbour"])
    assert dict(result.table.rows) == {"Tandem": 5, "City": 2}
    assert "Harbour" not in result.answer + result.explanation + " ".join(s.description for s in result.steps)


def test_a_recipe_holds_no_cell_that_was_not_asked_about(analyze, folder):
    analyze("Find the branch with the highest revenue, and show its total hours by bike").save("recipe.json")
    assert "Harbour" not in (folder / "recipe.json").read_text(encoding="utf-8")


def test_an_action_list_with_a_script_becomes_a_recipe(analyst, repeat):
    steps = [
        {"tool": "load_csv", "args": {"path": "rentals.csv"}},
        {"kind": "python", "code": "result = df1['revenue'].max()", "inputs": ["df1"]},
    ]
    assert repeat(analyst.run(steps), reshaped).table.rows == [[180]]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda table: table.rename(columns={"revenue": "takings", "branch": "shop"}), r"'branch'.*'revenue'.*takings"),
        (lambda table: table.assign(revenue=table.bike), r"'revenue' in next is text"),
    ],
)
def test_what_cannot_be_matched_is_named(analyst, repeat, change, named):
    with pytest.raises(InputError, match=named):
        repeat(analyst.ask(BY_BRANCH, "rentals.csv"), change)


def test_a_value_that_is_gone_lowers_the_confidence(analyst, repeat):
    result = repeat(analyst.ask("total revenue of Harbour", "rentals.csv"), lambda t: t.replace("Harbour", "Harbor"))
    assert result.confidence == "low"
    assert "'Harbour'" in result.warnings[0]


@pytest.mark.parametrize(
    ("change", "named"),
    [({"version": 2}, "Upgrade"), ({"format": "x"}, "neither"), ({"saved": "soon"}, "saved"), ({"parts": []}, "steps")],
)
def test_a_newer_or_damaged_recipe_is_refused(analyst, change, named):
    recipe = json.loads(analyst.ask(BY_BRANCH, "rentals.csv").save("recipe.json").read_bytes())
    with pytest.raises(InputError, match=named):
        analyst.run(recipe | change, "rentals.csv")


def test_a_notebook_reproduces_each_table(analyze):
    result = analyze("Find the branch with the highest revenue, and show its total hours by bike")
    book, names, tables = json.loads(result.save("run.ipynb").read_bytes()), {}, []
    for cell in book["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
            tables += [names["result"].table.rows] if "result" in names else []
    names["analyst"].close()
    assert tables == [finding.table.rows for finding in result.raw.results]


def test_a_tool_that_is_given_no_rows_does_not_report_that_all_is_well(analyze, repeat):
    result = repeat(analyze("Find the rentals with unusual revenue this year"), today="2027-01-10")
    assert result.confidence == "low"
    assert result.answer.endswith("No rows match.")


def test_a_phrase_that_moves_two_periods_is_explained_once(analyze, repeat):
    saved = analyze("Which branches explain the change in revenue last month?", today="2026-03-10")
    (note,) = repeat(saved, today="2026-04-10").assumptions
    assert note.endswith("are now February 2026, March 2026.")


def test_other_data_altogether_gets_one_complaint(analyst):
    analyst.ask(BY_BRANCH, "rentals.csv").save("recipe.json")
    with pytest.raises(InputError, match=r"tips has none of the columns branch, revenue \(it has waiter, shift, tip\)"):
        analyst.run("recipe.json", "tips.csv")


@pytest.fixture
def read_day_first(analyst, folder):
    (folder / "days.csv").write_text("day,amount\n01/02/2026,5\n03/02/2026,7\n02/03/2026,1\n", encoding="utf-8")
    return analyst.ask("total amount by month", "days.csv", reading={"date_order": "dmy"})


def test_a_recipe_reads_the_next_file_as_it_read_the_first(analyst, read_day_first):
    recipe = read_day_first.save("recipe.json")
    result = analyst.run(recipe, "days.csv")
    assert (result.table.rows, result.confidence) == ([["2026-02", 12], ["2026-03", 1]], "high")
    assert "date_order=dmy" in result.assumptions[0]
    assert len(analyst.run(recipe, "days.csv", reading={"date_order": "mdy"}).table.rows) == 3


def test_saved_reading_options_that_no_longer_fit_lower_the_confidence(analyst):
    for name, sheet in (("first.xlsx", "March"), ("next.xlsx", "April")):
        pd.read_csv("rentals.csv").to_excel(name, sheet_name=sheet, index=False)
    recipe = analyst.ask("total revenue", "first.xlsx", reading={"sheet": "March"}).save("recipe.json")
    result = analyst.run(recipe, "next.xlsx")
    assert (result.table.rows, result.confidence) == ([[395]], "low")


def test_a_notebook_reads_the_files_as_the_run_did(read_day_first):
    book, names = json.loads(read_day_first.save("run.ipynb").read_bytes()), {}
    exec("\n".join("".join(cell["source"]) for cell in book["cells"] if cell["cell_type"] == "code"), names)
    names["analyst"].close()
    assert (names["result"].table.rows, names["result"].confidence) == (read_day_first.table.rows, "high")


def test_another_spelling_beside_a_named_value_lowers_the_confidence(analyst, repeat):
    saved = analyst.ask("total revenue of Harbour", "rentals.csv")
    result = repeat(saved, lambda table: table.assign(branch=["HARBOUR", *table.branch[1:]]))
    assert (result.table.rows, result.confidence) == ([[180]], "low")
    assert "'HARBOUR'" in result.warnings[0]


def test_a_join_key_that_now_repeats_lowers_the_confidence(analyst, folder):
    towns = "branch,town\nHarbour,Oslo\nHill,Oslo\nPark,Turku\n"
    (folder / "branches.csv").write_text(towns, encoding="utf-8")
    sources = ("rentals.csv", "branches.csv")
    recipe = analyst.ask("total revenue by town", *sources).save("recipe.json")
    assert analyst.run(recipe, *sources).confidence == "high"
    (folder / "branches.csv").write_text(towns + "Park,Bergen\n", encoding="utf-8")
    assert "branch now repeat in branches" in analyst.run(recipe, *sources).warnings[0]
