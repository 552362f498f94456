"""`sumwise confirm`: remembers an answer as right."""

import argparse

from sumwise.analyst import Analyst
from sumwise.cli.output import show
from sumwise.cli.parser import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("thread", metavar="ID", help=say("help_thread_id"))
    parser.add_argument("--turn", type=int, metavar="N", help=say("help_turn_to_confirm"))


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    result = analyst.threads.result(args.thread, args.turn)
    analyst.confirm(result)
    args.language = args.lang or result.language
    confirmed = {"thread_id": result.conversation_id, "turn": result.turn, "question": result.raw.question}
    return show(args, {**confirmed, "confirmed": True}, "cli.confirmed", question=result.raw.question)
