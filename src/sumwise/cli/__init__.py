"""The `sumwise` command: it loads only the command that was named, and turns errors into messages."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from sumwise.cli.interrupts import was_interrupted
from sumwise.cli.parser import COMMANDS, build_parser, command_module, language_for
from sumwise.errors import CancelledError, SumwiseError
from sumwise.messages import Language

__all__ = ["COMMANDS", "main", "run"]

FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def run() -> NoReturn:
    """The installed command."""
    status: int | None = None

    def leave() -> None:
        # Freeing every module one by one takes a twentieth of a question's time, and serves nothing.
        if status is not None:
            with suppress(OSError):
                sys.stdout.flush()
                sys.stderr.flush()
            os._exit(status)

    atexit.register(leave)  # first, so that it runs after threads have ended and every other handler has run
    status = main()
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        _spare_the_collector()
    words = list(sys.argv[1:] if argv is None else argv)
    _prepare_streams(as_json="--json" in words)
    try:
        status = _run(words)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return status


def _run(words: list[str]) -> int:
    language = language_for(words)
    args = argparse.Namespace(json="--json" in words, language=language)
    status = MISUSED
    try:
        name, parser = build_parser(words, language)
        if name is None:
            parser.parse_top_level(words)
        args = parser.parse_command(words, name)
        status = FAILED
        return _execute(name, args)
    except SumwiseError as error:
        return _fail(error, args, status)
    except KeyboardInterrupt:
        return _fail(CancelledError(), args, INTERRUPTED)
    except BrokenPipeError:
        raise
    except Exception as error:
        if was_interrupted(error):
            return _fail(CancelledError(), args, INTERRUPTED)
        # A bug: scripts still get their one object, and the traceback goes to standard error.
        if args.json:
            _fail(SumwiseError("cli.bug", kind=type(error).__name__), args, FAILED)
        raise


def _execute(name: str, args: argparse.Namespace) -> int:
    from sumwise.analyst import Analyst
    from sumwise.cli.arguments import check_quoting
    from sumwise.cli.progress import Progress

    with (
        Progress(verbose=args.verbose) as progress,
        Analyst(model=args.model, language=args.lang, on_event=progress) as analyst,
    ):
        args.progress = progress
        language: Language = analyst.language_for(getattr(args, "question", None) or "")
        args.language = language
        check_quoting(args)
        status: int = command_module(name).execute(args, analyst)
        return status


def _fail(error: SumwiseError, args: argparse.Namespace, status: int) -> int:
    from sumwise.cli.output import show_failure

    show_failure(error, args)
    return status


def _spare_the_collector() -> None:
    """A command is mostly imports, whose objects never die. Searching them for garbage only slows it."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _prepare_streams(as_json: bool) -> None:
    """JSON is UTF-8 everywhere; other text must not fail in a console or pipe that cannot write Chinese."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if as_json else None, errors="backslashreplace")
