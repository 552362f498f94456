"""`sumwise eval`: how often a model is right on the user's own questions."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from sumwise.analyst import Analyst
from sumwise.analyst.cases import Case, read_cases
from sumwise.analyst.evaluation import OUTCOMES, Score, made_ready, score, summary
from sumwise.cli.arguments import add_sources, add_today, reading_options
from sumwise.cli.parser import say
from sumwise.cli.progress import clear_status
from sumwise.cli.terminal import Style, padded, shortened, width, write, write_json, write_table
from sumwise.errors import InputError
from sumwise.messages import Language, text

_STYLES: dict[str, Style | None] = {"right": None, "flagged": "warning", "declined": "warning"}
_DETAIL_WIDTH = 160


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cases", type=Path, metavar="CASES", help=say("evaluation.help_cases"))
    add_sources(parser, required=False)
    parser.add_argument("--tag", help=say("evaluation.help_tag"))
    parser.add_argument("--strict", action="store_true", help=say("evaluation.help_strict"))
    add_today(parser)


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    reading = reading_options(args)
    cases = [made_ready(case, analyst, reading) for case in _chosen(args)]
    analyst.workspace.model_when_needed(analyst.new_run())
    id_width, scores = max(width(case.id) for case in cases), []
    for case in cases:
        scores.append(score(case, analyst, args.today, reading))
        _show_score(scores[-1], id_width, args)
    totals = summary(scores)
    if args.json:
        write_json({**totals, "results": [each.to_dict() for each in scores]})
    else:
        _show_summary(totals, args.language)
    return 1 if totals["failed"] == len(cases) or (args.strict and totals["right"] < len(cases)) else 0


def _chosen(args: argparse.Namespace) -> list[Case]:
    cases = read_cases(args.cases.expanduser())
    tagged = [case for case in cases if not args.tag or args.tag in case.tags]
    if not tagged:
        raise InputError("evaluation.no_such_tag", tag=args.tag)
    return [replace(case, sources=case.sources or tuple(args.sources)) for case in tagged]


def _show_score(scored: Score, id_width: int, args: argparse.Namespace) -> None:
    clear_status()
    stream, case, answer = sys.stderr if args.json else sys.stdout, scored.case, scored.answer
    outcome = padded(text(f"evaluation.{scored.outcome}", args.language), 8)
    line = f"{padded(case.id, id_width)}  {outcome} {scored.seconds:5.1f}s  {' '.join(case.question.split())}"
    write(line, _STYLES.get(scored.outcome, "error"), stream)
    if scored.outcome != "right":
        expected = text("evaluation.a_refusal", args.language) if case.decline else case.values or case.rows
        details = {"expected": expected, "got": answer.table.rows if answer.status == "answered" else answer.answer}
        for key, value in {**details, "code": " ".join(step.code for step in answer.steps)}.items():
            if value != "":
                shown = shortened(" ".join(str(value).split()), _DETAIL_WIDTH)
                write(" " * (id_width + 2) + text(f"evaluation.{key}", args.language, value=shown), "dim", stream)
    stream.flush()


def _show_summary(totals: dict[str, int], language: Language) -> None:
    rows = [
        [
            text(f"evaluation.{name}", language),
            str(totals[name]),
            f"{totals[name] / totals['cases']:.0%}",
            text(f"evaluation.means_{name}", language),
        ]
        for name in (*OUTCOMES, "doubted")
    ]
    write()
    write_table(text("evaluation.header", language).split("|"), rows, right={1, 2})
    write()
    write(text("evaluation.closing", language, **totals))
