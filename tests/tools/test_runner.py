import json
import subprocess
import sys

import openpyxl
import pytest

from sumwise.analysis.action_lists import parse_actions, read_plan_file, to_actions
from sumwise.analysis.runner import Runner
from sumwise.datasets.store import Store
from sumwise.errors import InputError, StorageError, SumwiseError
from sumwise.plan import Run, Step
from sumwise.settings import Settings

SALES = """order_id,customer_id,amount,region,order_date
1,1,6000,华东,2024-01-05
2,2,4000,华南,2024-01-20
3,1,7000,华东,2024-02-11
4,3,9000,华北,2024-03-02
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="runs a script under Landlock")


def act(tool, **args):
    return {"tool": tool, "args": args, "description": tool}


LOAD = act("load_csv", path="sales.csv")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def settings(home, tmp_path, monkeypatch):
    folder = tmp_path / "work [1]"
    folder.mkdir()
    (folder / "sales.csv").write_text(SALES, encoding="gbk")
    book = openpyxl.Workbook()
    for row in [("id", "city"), (1, "上海"), (2, "广州"), (3, "北京")]:
        book.active.append(row)
    second = book.create_sheet("目标")
    for row in [("region", "target", "owner"), ("华东", 5, "a"), ("华南", 6, "b")]:
        second.append(row)
    book.save(folder / "customers.xlsx")
    monkeypatch.chdir(folder)
    return Settings.load(home, work_folder=str(tmp_path / "temp's [a]"))


def run_actions(actions, settings, run=None, dataset=None, **options):
    with Runner(dataset, settings, run or Run(), **options) as runner:
        return runner.run_all(parse_actions(actions).steps)


def test_an_action_list_with_a_chart_a_failure_and_its_dependant(settings, tmp_path):
    events = []
    actions = [
        LOAD,
        act("load_excel", path="customers.xlsx"),
        act("pandas_merge", left_df="df1", right_df="df2", left_key="customer_id", right_key="id"),
        act("pandas_filter", df_name="df3", condition="amount > 5000"),
        act("pandas_groupby", df_name="df4", by=["city"], agg={"amount": "sum"}),
        act("plot_bar_chart", df_name="df5", x="city", y="amount", hue=None, title="总金额"),
        act("pandas_agg", df_name="df5", agg={"city": "sum"}),
        act("pandas_describe", df_name="df7"),
        act("plot_line_chart", df_name="df1", x="order_month", y="amount"),
        act("plot_bar_chart", df_name="df1", x="amount", y="region"),
        act("load_excel", path="customers.xlsx", sheet_name=1),
    ]
    *_, grouped, drawn, failed, skipped, monthly, refused, sheet = run_actions(
        actions, settings, Run(on_event=events.append)
    )
    assert grouped.table.rows == drawn.table.rows == [["上海", 13000], ["北京", 9000]]
    assert drawn.chart["max_point"] == {"x": "上海", "y": 13000, "group": None}
    assert failed.error == "sum needs numbers, but the column city holds text."
    assert (failed.status, skipped.status) == ("failed", "skipped")
    assert monthly.chart["max_point"]["x"] == "2024-01"
    assert monthly.notes == ["The column order_month was derived from order_date."]
    assert monthly.table.columns == SALES.split()[0].split(",")
    assert refused.ok and refused.chart is None and "region" in refused.chart_error
    assert sheet.table.columns == ["region", "target", "owner"]
    steps = [event for event in events if event.stage == "step"]
    assert len(steps) == len(actions)
    assert steps[0].data["code"] == "df1 = load_csv(path='sales.csv')"
    assert steps[0].data["shape"] == [4, 5]
    assert steps[0].data["kinds"][2:] == ["number", "text", "date"]
    assert [row[4] for row in steps[0].data["preview"]] == ["2024-01-05", "2024-01-20", "2024-02-11"]
    assert not list((tmp_path / "temp's [a]").iterdir())


@pytest.mark.parametrize(
    ("action", "named"),
    [
        (act("pandas_magic"), "pandas_filter"),
        (act("pandas_sort", df_name="df3", by="amount"), "df3"),
        (act("pandas_sort", df_name="df1"), "argument by"),
        (act("pandas_sort", df_name="df1", by="amount", up=True), "no argument up"),
        (act("pandas_sort", df_name="df1", by="amount", ascending="no"), "ascending"),
        (act("pandas_agg", df_name="df1", agg={"amount": "to_csv"}), "median"),
        (act("pandas_filter", df_name="df1", condition="amount.abs() > 1"), "no calls"),
        (act("pandas_sort", df_name="df1", by="profit"), "table df1 has no column profit.*order_id, customer_id"),
        (act("pandas_filter", df_name="df1", condition="ship_month == '2024-01'"), "no column ship_month"),
        (act("load_excel", path="customers.xlsx", sheet_name="Budget"), "Budget.*目标"),
        (act("load_csv", path="absent.csv"), "no file absent.csv"),
        (act("load_csv", path="../outside.csv"), "outside the working folder"),
        ({"kind": "python", "code": "result = (", "inputs": []}, "line 1"),
        ({"kind": "python", "code": "result = 1", "inputs": ["df9"]}, "df9"),
        ({"kind": "sql", "code": "DELETE FROM df1"}, ""),
        ({"kind": "sql", "code": "SELECT * FROM df2"}, "df2"),
        (LOAD | {"name": "DF1"}, "only once"),
    ],
)
def test_nothing_runs_unless_the_whole_plan_is_valid(settings, tmp_path, action, named):
    (tmp_path / "outside.csv").write_text("a\n1\n")
    events = []
    with pytest.raises(SumwiseError, match=f"Step 2 .*{named}") as caught:
        run_actions([LOAD, action], settings, Run(on_event=events.append))
    assert "第 2 步" in caught.value.render("zh")
    assert not [event for event in events if event.stage.startswith("step")]


def test_a_missing_column_is_found_through_the_steps_before_it(settings):
    actions = [
        LOAD,
        act("load_excel", path="customers.xlsx"),
        act("pandas_merge", left_df="df1", right_df="df2", left_key="customer_id", right_key="id"),
        act("pandas_groupby", df_name="df3", by=["city", "order_month"], agg={"amount": "sum"}),
        act("plot_bar_chart", df_name="df4", x="city", y="amount"),
        act("pandas_sort", df_name="df5", by="region"),
    ]
    with Runner(None, settings, Run()) as runner:
        with pytest.raises(InputError) as caught:
            runner.run_all(parse_actions(actions).steps)
        assert not runner.results
    assert str(caught.value) == (
        "Step 6 (pandas_sort): The table df5 has no column region. Its columns are: city, order_month, amount."
    )


def test_columns_that_only_the_data_gives_are_checked_when_the_step_runs(settings):
    actions = [
        LOAD,
        act("pivot", df_name="df1", rows="order_year", columns="region", values="amount"),
        act("pandas_sort", df_name="df2", by="华东"),
        act("pandas_sort", df_name="df2", by="西北"),
    ]
    *_, found, missing = run_actions(actions, settings)
    assert found.table.rows == [[2024, 13000, 9000, 4000]]
    assert missing.error == "The table df2 has no column 西北. Its columns are: order_year, 华东, 华北, 华南."


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_file_outside_is_reached_only_when_it_is_given(settings, tmp_path):
    outside = tmp_path / "outside.csv"
    outside.write_text("a,b\n1,2\n")
    (tmp_path / "work [1]" / "link.csv").symlink_to(outside)
    with pytest.raises(InputError, match="outside the working folder"):
        run_actions([act("load_csv", path="link.csv")], settings)
    with Store(settings).open([outside], Run()) as dataset:
        for path in ("outside.csv", str(outside)):
            [loaded] = run_actions([act("load_csv", path=path)], settings, dataset=dataset, local_files=False)
            assert loaded.table.rows == [[1, 2]]
        with pytest.raises(InputError, match="not one of the files"):
            run_actions([LOAD], settings, dataset=dataset, local_files=False)


@pytest.mark.parametrize(
    "path", ["../outside.csv", "below/../../outside.csv", "..\\outside.csv", "{outside}", "../x.csv"]
)
def test_a_path_that_leaves_the_working_folder_is_refused_whether_or_not_it_exists(settings, tmp_path, path):
    (tmp_path / "outside.csv").write_text("a\n1\n")
    with pytest.raises(InputError, match="outside the working folder"):
        run_actions([act("load_csv", path=path.format(outside=tmp_path / "outside.csv"))], settings)


def test_a_neighbour_whose_name_begins_like_the_working_folder_is_outside(settings, tmp_path):
    (tmp_path / "work [1]2").mkdir()
    (tmp_path / "work [1]2/a.csv").write_text("a\n1\n")
    with pytest.raises(InputError, match="outside the working folder"):
        run_actions([act("load_csv", path="../work [1]2/a.csv")], settings)


@pytest.mark.parametrize("path", ["", ".", "*.csv", "a\0.csv", "x" * 5000], ids=lambda path: repr(path[:9]))
def test_a_path_names_one_file(settings, path):
    with pytest.raises(InputError, match="no file"):
        run_actions([act("load_csv", path=path)], settings)


def test_loading_reads_a_file_as_any_source_is_read(settings, tmp_path):
    below = tmp_path / "work [1]" / "三月"
    below.mkdir()
    (below / "报表.csv").write_text(
        "三月报表\t\n编号\t金额\n007\t￥1,200\n008\t￥300\n009\t￥50\n合计\t￥1,550\n", encoding="gbk"
    )
    actions = [act("load_csv", path="三月\\报表.csv"), act("load_excel", path="./customers.xlsx", sheet_name="目标")]
    report, targets = run_actions(actions, settings)
    assert report.table.rows == [["007", 1200], ["008", 300], ["009", 50]]
    assert any("合计" in note for note in report.notes)
    assert targets.table.rows == [["华东", 5, "a"], ["华南", 6, "b"]]


@linux_only
def test_the_three_kinds_of_step_read_each_other_and_the_dataset(settings):
    steps = [
        Step("sql", "SELECT region, SUM(amount) AS total FROM sales GROUP BY 1"),
        Step("python", "result = df1[df1.total > 5000]", inputs=["df1"]),
        Step("sql", "SELECT order_id FROM sales JOIN df2 USING (region) ORDER BY 1"),
        Step("tool", tool="top_n", args={"df_name": "Sales", "by": "Amount", "n": 1}),
        Step("sql", "SELECT t.i FROM df4, range(1500) t(i)"),
        Step("sql", "SELECT * FROM df4, read_csv('sales.csv')"),
        Step("python", 'print(\'{"n": 2, "top": ["a"], "none": NaN}\')'),
    ]
    with Store(settings).open(["sales.csv"], Run()) as dataset, Runner(dataset, settings, Run()) as runner:
        with pytest.raises(SumwiseError, match="Step 6"):
            runner.validate(steps)
        with pytest.raises(InputError, match="table sales has no column profit"):
            runner.validate([Step("tool", tool="top_n", args={"df_name": "sales", "by": "profit"})])
        _, _, joined, top, long, printed = runner.run_all(steps[:5] + steps[6:])
        assert joined.table.rows == [[1], [3], [4]]
        assert top.table.rows == [[4, 3, 9000, "华北", "2024-03-02"]]
        assert (long.rows, len(long.table.rows), long.table.truncated) == (1500, 1000, True)
        assert printed.table.rows == [[2, ["a"], None]]
        assert len(runner.peek("sales").rows) == len(runner.peek("df5").rows) == 3


def test_a_later_runner_redoes_only_what_changed(settings, tmp_path):
    def plan(floor):
        return [
            LOAD,
            {"kind": "sql", "code": f"FROM df1 WHERE amount > {floor}"},
            {"kind": "sql", "code": "SELECT count(*) FROM df2"},
        ]

    folder = tmp_path / "kept"
    first = run_actions(plan(5000), settings, folder=folder)
    again = run_actions(plan(5000), settings, folder=folder)
    assert [result.resumed for result in again] == [True] * 3
    assert [result.table for result in again] == [result.table for result in first]
    changed = run_actions(plan(8000), settings, folder=folder)
    assert [result.resumed for result in changed] == [True, False, False]
    assert (first[2].table.rows, changed[2].table.rows) == ([[3]], [[1]])
    next(folder.glob("*.step.json")).write_text('{"version": 2}')
    with pytest.raises(StorageError, match="newer"):
        Runner(None, settings, Run(), folder)


def test_another_package_adds_a_tool_by_entry_point(settings, tmp_path):
    (tmp_path / "extra-1.dist-info").mkdir()
    (tmp_path / "extra-1.dist-info/METADATA").write_text("Name: extra\nVersion: 1\n")
    (tmp_path / "extra-1.dist-info/entry_points.txt").write_text("[sumwise.tools]\nextra = extra_tools\n")
    (tmp_path / "extra_tools.py").write_text(
        "from sumwise.tools import Frame, NumberColumn, tool\n"
        "@tool('scale')\n"
        "def scale(df_name: Frame, column: NumberColumn, factor: float = 2) -> Frame:\n"
        "    'Multiply a column.'\n"
        "    return df_name[[column]] * (1 / (1 / factor))\n"
    )
    actions = [LOAD, *(act("scale", df_name="df1", column="AMOUNT", factor=factor) for factor in (0, 2))]
    program = f"""
import json, sys
sys.path.append({str(tmp_path)!r})
from sumwise.analysis.action_lists import parse_actions
from sumwise.analysis.runner import Runner
from sumwise.plan import Run
from sumwise.settings import Settings
from sumwise.tools.registry import registry
settings = Settings.load({str(settings.home)!r})
with Runner(None, settings, Run()) as runner:
    _, broken, scaled = runner.run_all(parse_actions({actions!r}).steps)
print(json.dumps([broken.error, scaled.table.rows[0], registry(settings).prompt(), "pandas" in sys.modules]))
"""
    error, row, prompt, has_pandas = json.loads(subprocess.check_output([sys.executable, "-c", program]))
    assert "scale broke" in error and "ZeroDivisionError" in error
    assert row == [12000]
    assert "scale(df_name: table, column: number column, factor: number = 2): Multiply a column." in prompt
    assert not has_pandas


@pytest.mark.parametrize(
    "content",
    [
        "{}",
        "[1]",
        '[{"args": {}}]',
        '[{"tool": "a", "args": []}]',
        '[{"kind": "shell", "code": "a"}]',
        "[",
        "[" * 10**5,
    ],
    ids=lambda content: content[:30],
)
def test_a_malformed_list_is_refused(tmp_path, content):
    (tmp_path / "plan.json").write_text(content)
    with pytest.raises(SumwiseError):
        parse_actions(read_plan_file(tmp_path / "plan.json"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_survives_being_saved(tmp_path, encoding):
    actions = [act("load_csv", path="销售.csv"), {"kind": "python", "code": "a", "inputs": ["df1"], "description": ""}]
    (tmp_path / "plan.json").write_text(json.dumps(actions, ensure_ascii=False), encoding=encoding)
    assert to_actions(parse_actions(read_plan_file(tmp_path / "plan.json")).steps) == actions
