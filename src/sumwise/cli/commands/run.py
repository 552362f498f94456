"""`sumwise run`: an action list or a saved recipe, with no model."""

import argparse

from sumwise.analyst import Analyst
from sumwise.cli.arguments import add_exports, add_sources, add_today, reading_options
from sumwise.cli.findings import finish_analysis, printing_steps
from sumwise.cli.parser import Parser
from sumwise.messages import text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("plan", metavar="PLAN.json", help=text("analysis.help_plan", Parser.language))
    add_sources(parser, required=False)
    add_today(parser)
    add_exports(parser)


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    analyst = printing_steps(analyst, args)
    return finish_analysis(analyst.run(args.plan, *args.sources, today=args.today, reading=reading_options(args)), args)
