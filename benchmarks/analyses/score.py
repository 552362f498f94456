"""Scores multi-step requests, or the model's own Python, against reference queries. It needs a real model.

    python benchmarks/analyses/score.py SET [NUMBER...]

SET is a table of requests.toml. A request is right when each of its reference queries is matched by a finding, row for
row, and the chart that it names is drawn. Exits with 1 if under three quarters of the requests are right.
"""

import math
import statistics
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

import duckdb
from data import TODAY, write_all

from sumwise import Analyst
from sumwise.errors import ModelError, SumwiseError
from sumwise.plan import json_value

LEAST_RIGHT = 0.75


def reference_rows(sql, folder):
    with duckdb.connect() as connection:
        for path in folder.iterdir():
            connection.read_csv(str(path)).create_view(path.stem)
        return json_value(connection.execute(sql).fetchall())


def same(wanted, found):
    if isinstance(wanted, int | float) and isinstance(found, int | float):
        return math.isclose(wanted, found, rel_tol=1e-6, abs_tol=1e-6)
    return str(wanted) == str(found)


def matches(wanted, found):
    """Columns may be in any order, and there may be more of them."""
    if len(wanted) == 1 and len(found) <= len(wanted[0]):
        found = [[cell for row in found for cell in row]]
    return len(wanted) == len(found) and all(
        any(all(any(same(cell, other) for other in offer) for cell in row) for offer in found) for row in wanted
    )


def attempt(case, folder, analyst, tally):
    scripts = []

    def note(event):
        if event.stage == "step" and event.data["kind"] == "python":
            scripts.append(event.data["code"])

    result = analyst.using(on_event=note).analyze(case["ask"], folder, today=TODAY)
    wanted = [reference_rows(sql, folder) for sql in case["want"]]
    findings = result.raw.results
    right = all(any(matches(rows, finding.table.rows) for finding in findings) for rows in wanted)
    right = right and ("chart" not in case or case["chart"] in [chart["chart_type"] for chart in result.charts])
    if scripts:
        tally["went through a script"] += 1
        tally["the script's own result was right"] += right and result.steps[-1].kind == "python"
    return right, result


def main(name, numbers):
    cases = tomllib.loads(Path(__file__).with_name("requests.toml").read_text(encoding="utf-8"))[name]
    chosen = [(number, case) for number, case in enumerate(cases, 1) if not numbers or number in numbers]
    tally, seconds = Counter(), []
    with tempfile.TemporaryDirectory() as folder, Analyst(home=Path(folder, "home")) as analyst:
        write_all(Path(folder))
        for number, case in chosen:
            try:
                right, result = attempt(case, Path(folder, case["data"]), analyst, tally)
            except ModelError as error:
                sys.exit(str(error))
            except SumwiseError as error:
                right, confidence = False, f"no ({error})"
            else:
                confidence = result.confidence if result.status == "answered" else "no"
                seconds.append(result.usage.total_seconds)
                tally["model calls"] += result.usage.model_calls
            verdict = f"{'right' if right else 'wrong'}, {confidence} confidence"
            tally.update([verdict, *["right"] * right])
            print(f"{number:2} {verdict}: {case['ask']}", flush=True)
    print(f"{len(chosen)} requests, median {statistics.median(seconds or [0]):.1f} s: {dict(sorted(tally.items()))}")
    return int(tally["right"] < LEAST_RIGHT * len(chosen))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], [int(number) for number in sys.argv[2:]]))
