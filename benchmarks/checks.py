"""Measures `sumwise check`: how it treats right queries, and the same queries with one seeded mistake.

    python benchmarks/checks.py FOLDER... [--mistakes] [--as-large] [--log FILE] [--home FOLDER]

A folder holds cases.jsonl. Each line has "id", "question", "files", the right "sql" and, optionally, "today".
A follow-up is checked without the questions before it, as the command takes only one. No model is called.
Exits with 1 if under 99% of the right queries' results are kept, or under 90% of the mistakes are caught.
"""

import argparse
import json
import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mistakes import mistakes_in

from sumwise import Analyst
from sumwise.errors import SumwiseError
from sumwise.query.checks.miniature import QUICK_ROWS

LEAST_KEPT, LEAST_CAUGHT = 0.99, 0.9


def rows_of(reply: dict[str, Any]) -> list[str]:
    """Sorted and rounded, as neither the order of ties nor the last digits of a sum repeat from run to run."""
    rows = reply["table"]["rows"]
    return sorted(repr([f"{cell:.9g}" if isinstance(cell, float) else cell for cell in row]) for row in rows)


def attempt(method: Any, *arguments: str, **options: Any) -> dict[str, Any] | None:
    try:
        return method(*arguments, **options).to_dict()
    except SumwiseError:
        return None


def trials(analyst: Analyst, case: dict[str, Any], folder: Path, with_mistakes: bool) -> Iterator[dict[str, Any]]:
    files = [str(folder / name) for name in case["files"]]
    if (right := attempt(analyst.sql, case["sql"], *files)) is None:
        reply = attempt(analyst.check, case["question"], case["sql"], *files, today=case.get("today"))
        outcome = "fails" if not reply else "mended" if reply["confidence"] == "high" else "mended, doubted"
        yield {"kind": "right", "outcome": outcome, "sql": case["sql"], "warnings": reply and reply["warnings"]}
        return
    queries = [("right", case["sql"])]
    if with_mistakes:
        with analyst.store.open(files, analyst.new_run()) as dataset:
            queries += mistakes_in(case["sql"], dataset.schema, random.Random(case["id"]))
    for kind, sql in queries:
        # A mistake counts only if it runs and changes the result.
        if kind != "right" and rows_of(attempt(analyst.sql, sql, *files) or right) == rows_of(right):
            continue
        reply = attempt(analyst.check, case["question"], sql, *files, today=case.get("today"))
        same, doubted = bool(reply) and rows_of(reply) == rows_of(right), not reply or reply["confidence"] == "low"
        if kind == "right":
            outcome = "changed" if not same else "doubted" if doubted else "passed"
        else:
            outcome = "repaired" if same else "flagged" if doubted else "missed"
        yield {"kind": kind, "outcome": outcome, "sql": sql, "warnings": reply and reply["warnings"]}


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def report(name: str, tally: dict[str, Counter[str]]) -> bool:
    right = tally.pop("right")
    kept, mended = right["passed"] + right["doubted"], right["mended"] + right["mended, doubted"]
    ran, doubted = kept + right["changed"], right["doubted"] + right["mended, doubted"]
    print(f"{name}: kept {share(kept, ran)}, doubted {share(doubted, kept + mended)}")
    if mended or right["fails"]:
        print(f"  of the queries that `sql` cannot run, `check` runs {share(mended, mended + right['fails'])}")
    every = sum(tally.values(), Counter[str]())
    for kind, outcomes in [*sorted(tally.items()), ("all mistakes", every)] if tally else []:
        print(f"  {kind:16} caught {share(outcomes.total() - outcomes['missed'], outcomes.total())}")
    return kept >= LEAST_KEPT * ran and every["missed"] <= (1 - LEAST_CAUGHT) * every.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--mistakes", action="store_true", help="also seed one mistake of each kind that applies")
    parser.add_argument("--as-large", action="store_true", help="check as on tables that are slow to read twice")
    parser.add_argument("--log", type=Path, help="write each trial here, as a line of JSON")
    parser.add_argument("--home", type=Path, help="keep the files' tables here, so that a second run is faster")
    options = parser.parse_args()
    if options.as_large:
        QUICK_ROWS["duckdb"] = 0
    met, log = [], []
    with TemporaryDirectory() as home, Analyst(home=options.home or home) as analyst:
        for folder in options.folders:
            cases = map(json.loads, (folder / "cases.jsonl").read_text(encoding="utf-8").splitlines())
            tally: dict[str, Counter[str]] = {"right": Counter()}
            for case in sorted((case for case in cases if case.get("sql")), key=lambda case: case["files"]):
                for trial in trials(analyst, case, folder, options.mistakes):
                    tally.setdefault(trial["kind"], Counter())[trial["outcome"]] += 1
                    log.append(json.dumps({"id": case["id"], **trial}, ensure_ascii=False) + "\n")
            met.append(report(folder.name, tally))
    if options.log:
        options.log.write_text("".join(log), encoding="utf-8")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
