"""Scores multi-step requests, or the model's own Python, against reference queries. It needs a real model.

    python benchmarks/analyses/score.py SET [NUMBER...]

SET is a table of requests.toml, or a folder with a requests.json, such as `blind`, which a model wrote without seeing
the code. Each entry of that has a `request`, its `data` (a
folder of CSV files), `today`, reference `queries`, and perhaps a `chart` type. A request is right when the findings
hold each query's result and the chart is drawn. Exits with 1 if under three quarters of the requests are right.
"""

import json
import statistics
import sys
import tempfile
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import duckdb
from data import TODAY, write_all
from judging import is_shown

from sumwise import Analyst
from sumwise.errors import ModelError, SumwiseError
from sumwise.plan import json_value

HERE = Path(__file__).parent
LEAST_RIGHT = 0.75


@dataclass
class Case:
    request: str
    data: Path
    today: str
    queries: list[str]
    chart: str | None = None


def read_cases(name, scratch):
    for folder in (HERE / name, Path(name)):
        if (folder / "requests.json").exists():
            entries = json.loads((folder / "requests.json").read_bytes())
            return [Case(**entry | {"data": folder / entry["data"]}) for entry in entries]
    write_all(scratch)
    entries = tomllib.loads((HERE / "requests.toml").read_text(encoding="utf-8"))[name]
    return [Case(each["ask"], scratch / each["data"], str(TODAY), each["want"], each.get("chart")) for each in entries]


def reference_rows(sql, folder):
    with duckdb.connect() as connection:
        for path in folder.iterdir():
            connection.read_csv(str(path)).create_view(path.stem)
        return json_value(connection.execute(sql).fetchall())


def faults_of(result, case):
    findings = [finding for finding in result.raw.results if finding.status == "succeeded"]
    faults = [sql for sql in case.queries if not is_shown(reference_rows(sql, case.data), findings)]
    if case.chart not in (None, *(chart["chart_type"] for chart in result.charts)):
        faults.append(f"a {case.chart} chart")
    return faults


def attempt(case, analyst, tally):
    """The result, and what it lacks."""
    scripts = []

    def note(event):
        if event.stage == "step" and event.data["kind"] == "python":
            scripts.append(event.data["code"])

    result = analyst.using(on_event=note).analyze(case.request, case.data, today=case.today)
    faults = faults_of(result, case)
    tally["model calls"] += result.usage.model_calls
    if scripts:
        tally["went through a script"] += 1
        tally["the script's own result was right"] += not faults and result.steps[-1].kind == "python"
    return result, faults


def main(name, numbers):
    tally, seconds = Counter(), []
    with tempfile.TemporaryDirectory() as folder, Analyst(home=Path(folder, "home")) as analyst:
        cases = enumerate(read_cases(name, Path(folder)), 1)
        chosen = [(number, case) for number, case in cases if not numbers or number in numbers]
        for number, case in chosen:
            try:
                result, faults = attempt(case, analyst, tally)
            except ModelError as error:
                sys.exit(str(error))
            except SumwiseError as error:
                confidence, faults = "no", [f"an answer ({error})"]
            else:
                confidence = result.confidence if result.status == "answered" else "no"
                seconds.append(result.usage.total_seconds)
            verdict = f"{'wrong' if faults else 'right'}, {confidence} confidence"
            tally.update([verdict, *["right"] * (not faults)])
            print(f"{number:2} {verdict}: {case.request}", *(f"lacks {f}" for f in faults), sep="\n   ", flush=True)
    print(f"{len(chosen)} requests, median {statistics.median(seconds or [0]):.1f} s: {dict(sorted(tally.items()))}")
    return int(tally["right"] < LEAST_RIGHT * len(chosen))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], [int(number) for number in sys.argv[2:]]))
