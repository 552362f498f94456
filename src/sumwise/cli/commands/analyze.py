"""`sumwise analyze`: a request in several steps, with charts and a report."""

import argparse
import sys

from sumwise.analyst import Analyst, Result
from sumwise.cli.arguments import add_exports, add_sources, add_today, reading_options
from sumwise.cli.findings import finish_analysis, printing_steps
from sumwise.cli.parser import Parser, say
from sumwise.cli.progress import clear_status
from sumwise.cli.terminal import safe, write
from sumwise.errors import InputError
from sumwise.messages import text

_YES, _EDIT = ("", "y", "yes", "是", "好"), ("e", "edit", "修改")


def configure(parser: argparse.ArgumentParser) -> None:
    def helping(key: str) -> str:
        return text(f"analysis.help_{key}", Parser.language)

    parser.add_argument("question", nargs="?", metavar="QUESTION", help=helping("request"))
    add_sources(parser, required=False)
    parser.add_argument("--review", action="store_true", help=helping("review"))
    parser.add_argument("--resume", metavar="ID", help=helping("resume"))
    parser.add_argument("--step", action="append", metavar="QUESTION", help=helping("step"))
    parser.add_argument("--thread", metavar="ID", help=say("help_thread"))
    add_today(parser)
    add_exports(parser)


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    if (args.question is None) == (args.resume is None):
        raise InputError("analysis.request_or_resume")
    if args.step and not args.resume:
        raise InputError("analysis.step_needs_resume")
    analyst = printing_steps(analyst, args)
    if args.resume:
        return finish_analysis(analyst.resume(args.resume, plan=args.step), args)
    result = analyst.analyze(
        args.question,
        *args.sources,
        review=args.review,
        thread=args.thread,
        today=args.today,
        reading=reading_options(args),
    )
    if not args.review or args.json:
        return finish_analysis(result, args)
    plan = _reviewed(result)
    if plan is None:
        write(text("analysis.resume_hint", result.language, id=result.thread_id))
        return 1
    return finish_analysis(analyst.resume(result.thread_id, plan=plan), args)


def _reviewed(result: Result) -> list[str] | None:
    """The questions that the user approves, or None to leave the plan waiting."""
    plan = [task["question"] for task in result.to_dict()["plan"]]
    try:
        while (reply := _typed(text("analysis.review_prompt", result.language)).lower()) in _EDIT:
            write(text("analysis.edit_prompt", result.language), "dim", sys.stderr)
            plan = _edited(plan) or plan
            for number, question in enumerate(plan, 1):
                write(f"{number}. {question}", None, sys.stderr)
    except EOFError:
        write(stream=sys.stderr)
        return None
    return plan if reply in _YES else None


def _edited(plan: list[str]) -> list[str]:
    typed = [_typed(f"{number}. [{question}] ") or question for number, question in enumerate(plan, 1)]
    while added := _typed(f"{len(typed) + 1}. "):
        typed.append(added)
    return [question for question in typed if question != "-"]


def _typed(prompt: str) -> str:
    clear_status()
    print(safe(prompt), end="", file=sys.stderr, flush=True)
    return input().strip()
