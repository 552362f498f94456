"""`sumwise ask`: one question, answered."""

import argparse
import sys

from sumwise.analyst import Analyst
from sumwise.cli.arguments import add_exports, add_mode, add_sources, add_thread, add_today, reading_options
from sumwise.cli.output import finish
from sumwise.cli.parser import say
from sumwise.cli.terminal import write
from sumwise.messages import text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", metavar="QUESTION", help=say("help_question"))
    add_sources(parser, required=False)
    add_mode(parser)
    add_thread(parser)
    add_today(parser)
    add_exports(parser)


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    in_steps = args.mode in ("tools", "python")
    if in_steps:
        from sumwise.cli import findings

        analyst = findings.printing_steps(analyst, args)
    result = analyst.ask(
        args.question,
        *args.sources,
        mode=args.mode,
        thread=args.thread,
        today=args.today,
        reading=reading_options(args),
    )
    status = findings.finish_analysis(result, args) if in_steps else finish(result, args)
    if not args.json and result.status in ("answered", "needs_clarification"):
        sys.stdout.flush()
        hint = "cli.reply_hint" if result.status == "needs_clarification" else "cli.thread_hint"
        write("\n" + text(hint, result.language, thread=result.thread_id), "dim", sys.stderr)
    return status
