"""Builds the argument parser of one command, or the list of all commands, in the user's language."""

import argparse
import os
from importlib import import_module
from itertools import pairwise
from types import ModuleType
from typing import Any, NoReturn

from sumwise.errors import InputError
from sumwise.messages import Language, text
from sumwise.messages.system import system_language

COMMANDS = (
    *("ask", "chat", "analyze", "sql", "check", "run", "inspect"),
    *("datasets", "glossary", "confirm", "threads", "eval", "serve", "mcp", "doctor", "cache"),
)
_COMMON_WITH_VALUE = ("--model", "--lang")


class Parser(argparse.ArgumentParser):
    """A parser whose usage errors are `InputError`s. It and its sub-parsers all take the common options."""

    language: Language = "en"

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **{"allow_abbrev": False, "add_help": False, **options})
        common = self.add_argument_group(say("common_options"))
        # Suppressed defaults, or a sub-parser would undo an option given before its name.
        unset = argparse.SUPPRESS
        common.add_argument("-h", "--help", action="help", help=say("help_help"))
        common.add_argument("--json", action="store_true", default=unset, help=say("help_json"))
        common.add_argument("--verbose", "-v", action="store_true", default=unset, help=say("help_verbose"))
        common.add_argument("--model", metavar="PROVIDER/NAME", default=unset, help=say("help_model"))
        common.add_argument("--lang", choices=("en", "zh"), default=unset, help=say("help_lang"))

    def error(self, message: str) -> NoReturn:
        raise InputError("cli.usage", problem=message, command=self.prog)

    def parse_top_level(self, words: list[str]) -> NoReturn:
        """With no command named, all that can be asked for is the help or the version."""
        _, rest = self.parse_known_args(words or ["--help"])
        if rest and not rest[0].startswith("-"):
            if " " in rest[0] or not rest[0].isascii():
                raise InputError("cli.question_for_command", question=rest[0])
            from difflib import get_close_matches

            raise InputError(
                "cli.unknown_command", name=rest[0], commands=get_close_matches(rest[0], COMMANDS) or COMMANDS
            )
        raise InputError("cli.no_command", commands=COMMANDS)

    def parse_command(self, words: list[str], name: str) -> argparse.Namespace:
        words = list(words)
        words.remove(name)
        args = argparse.Namespace(json=False, verbose=False, model=None, lang=None, language=self.language)
        if any(action.nargs == argparse.PARSER for action in self._actions):
            return self.parse_args(words, args)
        return self.parse_intermixed_args(words, args) if "--" not in words else self.parse_args(words, args)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"sumwise {version('sumwise')}")
        parser.exit()


def say(key: str, /, **values: Any) -> str:
    """A help text in the language of the parser that is being built. A key with no area is in `cli`."""
    return text(key if "." in key else f"cli.{key}", Parser.language, **values)


def language_for(words: list[str]) -> Language:
    """The language of help and usage errors, which is needed before the arguments are parsed."""
    given = [word.removeprefix("--lang=") for word in words if word.startswith("--lang=")]
    given += [value for flag, value in pairwise(words) if flag == "--lang"]
    chosen = given[-1] if given else os.environ.get("SUMWISE_LANGUAGE") or system_language()
    return "zh" if chosen == "zh" else "en"


def command_module(name: str) -> ModuleType:
    return import_module(f"sumwise.cli.commands.{name}")


def build_parser(words: list[str], language: Language) -> tuple[str | None, Parser]:
    """The command that `words` name and its parser; or None and the top-level parser."""
    Parser.language = language
    name = _first_positional(words)
    if name not in COMMANDS:
        return None, _top_level_parser()
    parser = Parser(prog=f"sumwise {name}", description=say(f"about_{name}"))
    command_module(name).configure(parser)
    return name, parser


def _first_positional(words: list[str]) -> str | None:
    for before, word in pairwise(["", *words]):
        if not word.startswith("-") and before not in _COMMON_WITH_VALUE:
            return word
    return None


def _top_level_parser() -> Parser:
    commands = "\n".join(f"  {name:<10}{say(f'about_{name}')}" for name in COMMANDS)
    parser = Parser(
        prog="sumwise",
        usage="sumwise COMMAND [options]",
        description=f"{say('about')}\n\n{say('commands')}\n{commands}",
        epilog=say("epilog"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help=say("help_version"))
    return parser
