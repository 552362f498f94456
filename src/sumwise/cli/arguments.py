"""The arguments that several commands share."""

import argparse
import os
import re
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sumwise.cli.parser import say
from sumwise.errors import InputError

if TYPE_CHECKING:
    from sumwise.reading.options import ReadOptions

_SOURCE_LIKE = re.compile(r"^dataset_|://|^\S*[/\\]|\.[A-Za-z]\w*$|^\s*$")
_ENDINGS = {
    "table": (".xlsx", ".csv"),
    "chart": (".png", ".svg"),
    "report": (".html", ".md", ".ipynb"),
    "recipe": (".json",),
}


def add_sources(parser: argparse.ArgumentParser, required: bool = True) -> None:
    """Adds `sources` and the options that correct how they are read."""
    parser.add_argument("sources", nargs="+" if required else "*", metavar="SOURCE", help=say("help_sources"))
    add_reading_options(parser)


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(say("reading_options"))
    group.add_argument("--sheet", metavar="NAME", help=say("help_sheet"))
    group.add_argument("--header-row", type=int, metavar="N", help=say("help_header_row"))
    group.add_argument("--encoding", metavar="NAME", help=say("help_encoding"))
    group.add_argument("--separator", metavar="CHAR", help=say("help_separator"))
    group.add_argument("--decimal", metavar="MARK", help=say("help_decimal"))
    group.add_argument("--date-order", metavar="dmy|mdy|ymd", help=say("help_date_order"))
    group.add_argument("--column-type", action="append", metavar="COLUMN=KIND", help=say("help_column_type"))


def reading_options(args: argparse.Namespace) -> "ReadOptions | None":
    """None when no option was given, so that a stored dataset keeps its own."""
    names = ("sheet", "header_row", "encoding", "separator", "decimal", "date_order")
    given = {name: getattr(args, name) for name in names if getattr(args, name) is not None}
    for pair in args.column_type or ():
        column, _, kind = pair.rpartition("=")
        if not column:
            raise InputError("cli.bad_column_type", given=pair)
        given.setdefault("column_types", {})[column] = kind
    if not given:
        return None
    from sumwise.reading.options import ReadOptions

    return ReadOptions(**given)


def check_quoting(args: argparse.Namespace) -> None:
    """Names the two usual slips, which would otherwise be reported as a missing file: no quotes, and the file first."""
    first, sources = getattr(args, "question", None) or getattr(args, "query", None), getattr(args, "sources", None)
    if not first or sources is None:
        return
    strays = [word for word in sources if not os.path.exists(word) and not _SOURCE_LIKE.search(word)]
    if os.path.isfile(first) and (strays or not sources):
        raise InputError("cli.source_first", path=first)
    if strays and len(first.split()) == 1:
        raise InputError("cli.unquoted", word=strays[0])


def add_mode(parser: argparse.ArgumentParser) -> None:
    from sumwise.analyst import MODES

    parser.add_argument("--mode", choices=MODES, default="auto", help=say("help_mode"))


def add_thread(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--thread", metavar="ID", help=say("help_thread"))


def add_today(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--today", type=_day, metavar="YYYY-MM-DD", help=say("help_today"))


def add_exports(parser: argparse.ArgumentParser) -> None:
    """The files that `output.finish` writes from a result."""
    group = parser.add_argument_group(say("export_options"))
    for what, endings in _ENDINGS.items():
        group.add_argument(
            f"--save-{what}", type=partial(_file, endings), metavar="FILE", help=say(f"help_save_{what}")
        )


def _file(endings: tuple[str, ...], given: str) -> Path:
    """Checked now, and not after the model has been waited for."""
    path = Path(given).expanduser()
    if path.suffix.lower() not in endings:
        raise argparse.ArgumentTypeError(say("bad_ending", given=given, endings=endings))
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(say("no_folder", folder=str(path.parent)))
    return path


def _day(given: str) -> date:
    try:
        return date.fromisoformat(given)
    except ValueError:
        raise argparse.ArgumentTypeError(say("bad_day", given=given)) from None
