"""What a script is given, and what becomes of what it gives back."""

import sys
from datetime import date
from decimal import Decimal

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs this system's own isolation")

SALES = {
    "地区": ["华东", "华南", "华东"],
    "amount": [Decimal("19.99"), Decimal("5.00"), None],
    "day": [date(2024, 1, 5), date(2024, 1, 6), date(2024, 2, 1)],
}


def test_inputs_are_dataframes_and_the_result_keeps_its_index(script):
    code = "result = df1.groupby(['地区', df1.day.dt.month]).amount.sum() * rates.rate[0]"
    assert script(code, {"df1": SALES, "rates": {"rate": [2]}}).rows == [
        {"地区": "华东", "day": 1, "amount": 39.98},
        {"地区": "华东", "day": 2, "amount": 0},
        {"地区": "华南", "day": 1, "amount": 10},
    ]


@pytest.mark.parametrize("source", ["sys.stdin", "open('/dev/stdin')"])
def test_the_first_input_is_also_on_standard_input(script, source):
    ran = script(f"import json, sys\nprint('read')\nprint(json.dumps(json.load({source})[0]))", {"df1": SALES})
    assert ran.rows == [{"地区": "华东", "amount": 19.99, "day": "2024-01-05"}]
    assert ran.output.startswith("read\n{")


@pytest.mark.parametrize(
    ("code", "rows"),
    [
        ("result = 0", [{"result": 0}]),
        ("result = {'mean': np.float32(1.5), 'n': np.int64(2)}", [{"mean": 1.5, "n": 2}]),
        ("result = [{'a': 1}, {'a': 2}]", [{"a": 1}, {"a": 2}]),
        ("import json; print(json.dumps({'a': {'b': 1}}, indent=1)); exit()", [{"a": '{"b": 1}'}]),
    ],
)
def test_a_result_becomes_a_table(script, code, rows):
    assert script(code).rows == rows


def test_the_libraries_of_an_analyst_work(script):
    code = """
import mimetypes, tempfile, zoneinfo
from concurrent.futures import ThreadPoolExecutor
from scipy import stats
zoneinfo.ZoneInfo("Asia/Shanghai"), mimetypes.guess_type("a.csv"), tempfile.TemporaryFile()
df1.to_parquet("copy.parquet")
again = pd.read_parquet("copy.parquet")
result = {"slope": ThreadPoolExecutor().submit(stats.linregress, again.x, again.y).result().slope}
"""
    ran = script(code, {"df1": {"x": [1, 2, 3], "y": [2, 4, 6]}})
    assert (ran.error, ran.rows) == ("", [{"slope": pytest.approx(2)}])


def test_an_error_shows_the_scripts_own_lines_and_what_it_printed(script):
    ran = script("import json\nprint('so far')\njson.loads('x')")
    assert (ran.success, ran.output) == (False, "so far\n")
    assert ran.error.startswith("The script failed:\nline 3: json.loads('x')\njson.decoder.JSONDecodeError")


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("total = 1", "gave no result"),
        ("print([1])", "gave no result"),
        ("open('result.parquet', 'w').write('no table')", "gave no result"),
        ("result = 1; raise SystemExit(3)", "SystemExit: 3"),
        ("import os; os._exit(4)", "status 4"),
        ("result = dict.fromkeys(range(1001))", "more than 1000 keys"),
    ],
)
def test_a_script_without_a_usable_result_fails(script, code, named):
    assert named in script(code).error
