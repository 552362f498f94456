import math
import re
import time
from pathlib import Path
from statistics import mean
from typing import Literal

import pandas as pd
import pytest

from sumwise import tool
from sumwise.analysis.runner import Runner
from sumwise.errors import InputError, StepError
from sumwise.plan import Run, Step
from sumwise.settings import Settings
from sumwise.tools import NumberColumn, Source
from sumwise.tools import registry as registry_module
from sumwise.tools.reference import with_reference
from sumwise.tools.registry import registry

PAGE = Path(__file__).parents[2] / "docs" / "tools.md"
# Action lists that people have saved use these.
RELEASED = {
    "load_csv": "path",
    "load_excel": "path sheet_name?",
    "pandas_filter": "df_name condition",
    "pandas_groupby": "df_name by agg",
    "pandas_merge": "left_df right_df left_key right_key how?",
    "pandas_sort": "df_name by ascending?",
    "pandas_agg": "df_name agg",
    "pandas_drop_duplicates": "df_name subset?",
    "pandas_fillna": "df_name value",
    "pandas_describe": "df_name",
    "plot_bar_chart": "df_name x y hue? title?",
    "plot_line_chart": "df_name x y hue? title?",
}
RATES = {"EUR": 1.5}
ARRAY = pd.Series([1]).to_numpy()


@pytest.fixture(autouse=True)
def tools(monkeypatch):
    """The registry, which forgets what a test adds."""
    installed = registry(Settings.load())
    monkeypatch.setattr(registry_module, "_tools", dict(installed))
    return installed


def test_released_names_and_arguments_stay(tools):
    for name, arguments in RELEASED.items():
        assert " ".join(each.name + "?" * (not each.required) for each in tools[name].parameters) == arguments


def test_the_reference_page_is_the_registrys(tools):
    page = PAGE.read_text(encoding="utf-8")
    assert page == with_reference(page), "run: python -m sumwise.tools.reference docs/tools.md"
    assert sorted(re.findall(r"^### (\w+)$", page.partition("## Reference")[2], re.MULTILINE)) == sorted(tools)


def test_validation_takes_exactly_the_arguments_that_the_prompt_offers(tools):
    samples = {
        "table": "t", "column": "c", "columns": ["c"], "aggregations": {"c": "sum"}, "condition": "c > 1", "text": "a",
        "formula": "c", "path": "a.csv", "integer": 1, "number": 1.5, "boolean": True, "value": 0,
    }  # fmt: skip
    offered = dict(re.findall(r"^- (\w+)\((.*?)\): \S", tools.prompt(), re.MULTILINE))
    assert list(offered) == list(tools)
    for name, signature in offered.items():
        each = {parameter.name: parameter for parameter in tools[name].parameters}
        shown = dict(part.split(": ", 1) for part in re.split(r", (?=\w+: )", signature))
        args = {key: samples.get(each[key].kind, next(iter(each[key].choices), None)) for key in shown}
        assert list(tools[name].check(args)) == list(each)
        with pytest.raises(InputError, match="no argument other"):
            tools[name].check(args | {"other": 1})
        for key in shown:
            without = {other: value for other, value in args.items() if other != key}
            if " = " in shown[key]:
                assert key not in tools[name].check(without)
            else:
                with pytest.raises(InputError, match=f"needs the argument {key}"):
                    tools[name].check(without)


def test_every_tool_but_pivot_lets_later_steps_be_checked(tools):
    assert [name for name, each in tools.items() if each.role == "table" and not each.forecast] == ["pivot"]


def test_the_decorator_alone_gives_prompt_validation_and_a_working_step(use, tools):
    places = 1

    def factorial(n):
        return 1 if n < 2 else n * factorial(n - 1)

    @tool("convert")
    def convert(table: Source, column: NumberColumn, to: Literal["EUR"] = "EUR", *, fee: float = 0.25) -> pd.DataFrame:
        """Convert an average.

        The planner is not told this.
        """
        amount = mean(table[column]) * RATES[to] + fee
        return pd.DataFrame({"amount": [round(amount, places)], "ways": [factorial(3) + math.isqrt(16)]})

    line = (
        '- convert(df_name: table, column: number column, to: "EUR" = "EUR", fee: number = 0.25): Convert an average.'
    )
    assert line in tools.prompt().splitlines()
    assert use("convert", "points", column="X", to="eur").table.rows == [[4.0, 10]]
    assert "one of EUR" in use("convert", "points", column="x", to="USD").error


def test_what_cannot_reach_the_worker_is_named(use):
    @tool("lookup")
    def lookup(table: Source):
        """Use an array from outside."""
        return ARRAY

    assert "ARRAY (ndarray) cannot be taken there" in use("lookup", "points").error


def test_a_tool_is_held_to_the_limits_in_the_settings(tmp_path):
    @tool("consume")
    def consume(megabytes: int = 0, seconds: float = 0):
        """Take memory and time."""
        held = b"x" * (megabytes << 20)
        time.sleep(seconds)
        return {"held": len(held), "folder": str(Path.cwd())}

    def results(calls, **limits):
        with Runner(None, Settings.load(work_folder=str(tmp_path), **limits), Run()) as runner:
            return runner.run_all([Step("tool", tool="consume", args=args) for args in calls])

    greedy, modest = results([{"megabytes": 350, "seconds": 30}, {}], tool_memory_mb=300)
    assert "memory limit of 300 MB" in greedy.error
    assert Path(modest.table.rows[0][1]).parent == tmp_path.resolve()
    assert "time limit of 0.2 seconds" in results([{"seconds": 30}], tool_seconds=0.2)[0].error
    assert not list(tmp_path.iterdir())


def undocumented(table: Source): ...
def untyped(table):
    """Has no types."""


def unfit(table: Source, pattern: re.Pattern):
    """Takes what JSON cannot hold."""


def fine(table: Source):
    """Is as it should be."""


@pytest.mark.parametrize(
    ("name", "function", "named"),
    [
        ("a", undocumented, "docstring"),
        ("a", untyped, "'table' must be typed"),
        ("a", unfit, "'pattern' must be typed"),
        ("a b", fine, "identifier"),
        ("pandas_sort", fine, "already has a tool"),
    ],
)
def test_a_faulty_tool_is_refused_when_it_is_defined(name, function, named):
    with pytest.raises(TypeError, match=named):
        tool(name)(function)


def test_a_package_whose_tools_do_not_load_is_named_and_spares_the_others(tmp_path, monkeypatch, tools):
    (tmp_path / "broken-1.dist-info").mkdir()
    (tmp_path / "broken-1.dist-info/METADATA").write_text("Name: broken\nVersion: 1\n")
    (tmp_path / "broken-1.dist-info/entry_points.txt").write_text("[sumwise.tools]\nbroken = absent_module\n")
    monkeypatch.syspath_prepend(tmp_path)
    registry_module._load_entry_points.cache_clear()
    assert tools.require("pandas_sort").name == "pandas_sort"
    with pytest.raises(StepError, match="absent_module cannot be loaded"):
        tools.prompt()


def test_settings_choose_the_tools_and_the_prompt(monkeypatch):
    monkeypatch.setenv("SUMWISE_ENABLED_TOOLS", "pandas_describe, load_csv")
    monkeypatch.setenv("SUMWISE_PLANNER_PROMPT", 'Use {tools}\nReply {"a": 1}')
    tools = registry(Settings.load())
    assert [line[:22] for line in tools.prompt().splitlines()] == [
        "Use - pandas_describe(",
        "- load_csv(path: path)",
        'Reply {"a": 1}',
    ]
    with pytest.raises(InputError, match="not among the setting enabled_tools"):
        tools.require("pandas_sort")
    with pytest.raises(InputError, match="lists typo, which is not installed"):
        registry(Settings.load(enabled_tools=["typo"]))
