"""What each stage of answering contributes: the same questions, with one stage taken out at a time.

    python benchmarks/stages.py FOLDER... [--model PROVIDER/NAME] [--without STAGE...] [--every N]

A folder holds cases.jsonl, as `sumwise eval` reads it. `--every 3` takes every third case, as the free route is slow.
"""

import argparse
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from sumwise import Analyst
from sumwise.analyst.cases import read_cases
from sumwise.analyst.evaluation import made_ready, score, summary
from sumwise.plan import Answer
from sumwise.query.free import answer_freely

COLUMNS = ("cases", "right", "wrong", "flagged", "declined", "failed", "doubted", "model_calls")


def without_model() -> AbstractContextManager[object]:
    """The cheapest reading is always taken, and a question that has none fails."""
    patches = ExitStack()
    patches.enter_context(patch("sumwise.query.guided._model_choice", return_value=(0, 1.0)))
    patches.enter_context(patch("sumwise.query.free.answer_freely", side_effect=lambda *_: Answer("failed", "")))
    return patches


def without_vocabulary() -> AbstractContextManager[object]:
    """Names and values link by their spelling alone."""
    patches = ExitStack()
    for name in ("lookup", "concepts_of", "value_synonyms"):
        patches.enter_context(patch(f"sumwise.language.vocabulary.{name}", return_value=()))
    patches.enter_context(patch("sumwise.query.understanding._linkers", []))
    return patches


def without_doubts() -> AbstractContextManager[object]:
    """Neither an unexplained word nor a guess nor an odd shape lowers the confidence."""
    return patch("sumwise.query.parsing.parser.Reading.all_doubts", [])


STAGES: dict[str, Callable[[], AbstractContextManager[object]]] = {
    "nothing": nullcontext,
    "model": without_model,
    "vocabulary": without_vocabulary,
    "doubts": without_doubts,
    "guided": lambda: patch("sumwise.query.pipeline._routed", answer_freely),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--without", nargs="+", choices=STAGES, default=list(STAGES))
    parser.add_argument("--every", type=int, default=1)
    given = parser.parse_args()
    with TemporaryDirectory() as home, Analyst(given.model, home=home) as analyst:
        cases = [case for folder in given.folders for case in read_cases(folder / "cases.jsonl")]
        cases = [made_ready(case, analyst) for case in sorted(cases[:: given.every], key=lambda case: case.sources)]
        print("without", *COLUMNS, sep="\t")
        for stage in given.without:
            with STAGES[stage]():
                totals = summary([score(case, analyst) for case in cases])
            print(stage, *(totals[column] for column in COLUMNS), sep="\t", flush=True)


if __name__ == "__main__":
    main()
