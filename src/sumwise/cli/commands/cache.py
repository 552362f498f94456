"""`sumwise cache`: how much room the files that were read take, and emptying it."""

import argparse

from sumwise.analyst import Analyst
from sumwise.cli.parser import say
from sumwise.cli.terminal import write, write_json
from sumwise.messages import text

_MEGABYTE = 1 << 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=("show", "clear"), default="show", help=say("datasets.help_cache"))


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    freed = analyst.store.clear_cache() if args.action == "clear" else 0
    usage = analyst.store.cache_usage()
    if args.json:
        sizes = {"bytes": usage.bytes, "limit_bytes": usage.limit_bytes, "freed_bytes": freed}
        write_json({"folder": str(usage.folder), "entries": usage.entries, **sizes})
    elif args.action == "clear":
        write(text("datasets.cache_cleared", args.language, freed=freed / _MEGABYTE))
    else:
        used, limit = usage.bytes / _MEGABYTE, usage.limit_bytes / _MEGABYTE
        write(text("datasets.cache_usage", args.language, used=used, limit=limit, folder=str(usage.folder)))
    return 0
