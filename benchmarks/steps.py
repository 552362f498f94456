"""Times an action list and an isolated Python step, each against plain Python that does the same.

    python benchmarks/steps.py [ROUNDS]

Every figure is a median, and the two sides take turns. Exits with 1 if five tools take more than 2 times the pandas
script, or if isolation adds more than 0.3 s.
"""

import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"
MOST_RATIO, MOST_ADDED_SECONDS = 2, 0.3
LOAD_SALES = ("load_csv", {"path": "sales.csv"})
MERGE = {"left_df": "df1", "right_df": "df2", "left_key": "customer_id", "right_key": "id"}
LISTS = {
    "one CSV": (
        [
            LOAD_SALES,
            ("pandas_drop_duplicates", {"df_name": "df1", "subset": ["order_id"]}),
            ("pandas_filter", {"df_name": "df2", "condition": "amount > 5000"}),
            ("pandas_groupby", {"df_name": "df3", "by": ["region"], "agg": {"amount": "sum"}}),
            ("pandas_sort", {"df_name": "df4", "by": "amount", "ascending": False}),
        ],
        "pd.read_csv('sales.csv').drop_duplicates(['order_id']).query('amount > 5000')"
        ".groupby('region', as_index=False).agg({'amount': 'sum'}).sort_values('amount', ascending=False)",
    ),
    "CSV and workbook": (
        [
            LOAD_SALES,
            ("load_excel", {"path": "customers.xlsx"}),
            ("pandas_merge", MERGE),
            ("pandas_filter", {"df_name": "df3", "condition": "amount > 5000"}),
            ("pandas_groupby", {"df_name": "df4", "by": ["city"], "agg": {"amount": "sum"}}),
        ],
        "pd.read_csv('sales.csv').merge(pd.read_excel('customers.xlsx'), left_on='customer_id', right_on='id')"
        ".query('amount > 5000').groupby('city', as_index=False).agg({'amount': 'sum'})",
    ),
}
# Each script, and what must come before it when it runs bare.
SCRIPTS = {
    "with pandas": (
        "import json; print(json.dumps({'total': int(df1.amount.sum())}))",
        "import pandas as pd; df1 = pd.read_parquet('sales.parquet')\n",
    ),
    "standard input": (
        "import json, sys; print(json.dumps({'total': sum(r['amount'] for r in json.load(sys.stdin))}))",
        "",
    ),
}
# In a new program, so that the probe and every import that the step needs are counted.
ONE_STEP = """
import json, sys, time
from sumwise.analysis.runner import Runner
from sumwise.plan import Run, Step
from sumwise.settings import Settings
with Runner(None, Settings.load(), Run()) as runner:
    runner.run_step(Step("tool", tool="load_csv", args={"path": "sales.csv"}))
    started = time.perf_counter()
    result = runner.run_step(Step("python", sys.argv[1], inputs=["df1"]))
    print(json.dumps([time.perf_counter() - started, result.table.rows]))
"""


def timed(*arguments, home="home"):
    with open("records.json", "rb") as records:
        environment, started = os.environ | {"SUMWISE_HOME": home}, time.perf_counter()
        ended = subprocess.run([sys.executable, *arguments], stdin=records, env=environment, capture_output=True)
    seconds = time.perf_counter() - started
    if ended.returncode:
        sys.exit(ended.stdout.decode() + ended.stderr.decode())
    return seconds, json.loads(ended.stdout)


def action_list(name, actions, expression, rounds):
    Path("plan.json").write_text(json.dumps([{"tool": tool, "args": args} for tool, args in actions]))
    times = {"pandas": [], "files new": [], "files read before": []}
    for _ in range(rounds):
        seconds, rows = timed("-c", f"import pandas as pd; print({expression}.to_json(orient='values'))")
        times["pandas"].append(seconds)
        home = tempfile.mkdtemp(dir=".")
        for label in ("files new", "files read before"):
            seconds, answer = timed("-m", "sumwise", "run", "plan.json", "--json", home=home)
            assert answer["table"]["rows"] == rows
            times[label].append(seconds)
    plain, *ours = map(statistics.median, times.values())
    for label, seconds in zip(list(times)[1:], ours, strict=True):
        print(f"five tools, {name}, {label}: {seconds:.2f} s, pandas {plain:.2f} s, {seconds / plain:.2f} times")
    return max(ours) <= MOST_RATIO * plain


def python_step(name, code, preamble, rounds):
    pairs = []
    for _ in range(rounds):
        bare, printed = timed("-c", preamble + code)
        isolated, rows = timed("-c", ONE_STEP, code)[1]
        assert rows == [[printed["total"]]]
        pairs.append((bare, isolated))
    bare, isolated = map(statistics.median, zip(*pairs, strict=True))
    print(f"Python step, {name}: {isolated:.2f} s, bare {bare:.2f} s, {isolated - bare:+.2f} s")
    return isolated - bare <= MOST_ADDED_SECONDS


def main(rounds):
    import pandas as pd

    for name in ("sales.csv", "customers.xlsx"):
        shutil.copy(EXAMPLES / name, name)
    sales = pd.read_csv("sales.csv")
    sales.to_parquet("sales.parquet")
    sales.to_json("records.json", orient="records")
    met = [action_list(name, *each, rounds) for name, each in LISTS.items()]
    met += [python_step(name, *each, rounds) for name, each in SCRIPTS.items()]
    return int(not all(met))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 9))
