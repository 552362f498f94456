"""`sumwise sql`: the user's own query, through the guard only."""

import argparse

from sumwise.analyst import Analyst
from sumwise.cli.arguments import add_exports, add_sources, reading_options
from sumwise.cli.output import finish
from sumwise.cli.parser import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", metavar="QUERY", help=say("help_query"))
    add_sources(parser)
    add_exports(parser)


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    return finish(analyst.sql(args.query, *args.sources, reading=reading_options(args)), args)
