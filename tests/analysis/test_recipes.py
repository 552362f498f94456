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
