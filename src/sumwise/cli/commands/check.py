"""`sumwise check`: holds a query against a question, with no model."""

import argparse

from sumwise.analyst import Analyst
from sumwise.cli.arguments import add_exports, add_sources, add_today, reading_options
from sumwise.cli.output import finish
from sumwise.cli.parser import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", metavar="QUESTION", help=say("help_question"))
    parser.add_argument("query", metavar="QUERY", help=say("help_query"))
    add_sources(parser)
    add_today(parser)
    add_exports(parser)


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    result = analyst.check(args.question, args.query, *args.sources, today=args.today, reading=reading_options(args))
    return finish(result, args)
