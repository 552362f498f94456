"""`sumwise chat`: `ask` in a loop, in one conversation."""

import argparse
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

from sumwise.analyst import Analyst, Result
from sumwise.analyst.caller import Reading
from sumwise.cli.arguments import add_mode, add_sources, add_thread, add_today, reading_options
from sumwise.cli.interrupts import was_interrupted
from sumwise.cli.output import show_answer
from sumwise.cli.parser import say
from sumwise.cli.progress import clear_status
from sumwise.cli.terminal import write, write_json
from sumwise.errors import CancelledError, InputError, SumwiseError
from sumwise.messages import Language, text
from sumwise.plan import Answer

_GOODBYES = ("/quit", "/exit", "/q", "quit", "exit", "退出")
_SUGGESTIONS = 3
_COLUMNS_NAMED = 12


def configure(parser: argparse.ArgumentParser) -> None:
    add_sources(parser, required=False)
    add_mode(parser)
    add_thread(parser)
    add_today(parser)
    parser.epilog = say("chat_epilog")


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    chat = _Chat(args, analyst)
    if chat.interactive:
        chat.greet()
    while (line := chat.read()) is not None and line.lower() not in _GOODBYES:
        if line:
            chat.take(line)
    return chat.end()


class _Chat:
    def __init__(self, args: argparse.Namespace, analyst: Analyst) -> None:
        self.interactive = sys.stdin.isatty()
        self._args, self._analyst = args, analyst
        self._stream = sys.stderr if args.json else sys.stdout
        self._language: Language = args.language
        self._thread: str | None = args.thread
        self._latest = analyst.threads.result(args.thread) if args.thread else None
        self._sources = args.sources
        self._reading: Reading = reading_options(args)
        if self._latest and not self._sources:
            self._sources, self._reading = self._latest._origin.sources, self._reading or self._latest._origin.reading
        # A file that cannot be read is reported now, and not after the first question has been typed.
        self._tables = analyst.inspect(*self._sources, reading=self._reading)["tables"]
        self._replies: list[dict[str, Any]] = []
        self._all_answered = True

    def greet(self) -> None:
        with suppress(ImportError):  # gives `input` its editing keys and history; Windows has its own
            import_module("readline")
        self._show_tables("")
        if questions := self._analyst.suggest(*self._sources, limit=_SUGGESTIONS, reading=self._reading):
            self._say("chat_try")
            write("\n".join(f"  {question}" for question in questions), None, self._stream)
        self._say("chat_greeting")

    def read(self) -> str | None:
        """None at the end of the input. Ctrl-C at the prompt only drops the line."""
        if not self.interactive:
            return line.strip().removeprefix("\ufeff") if (line := sys.stdin.readline()) else None
        write(stream=self._stream)
        try:
            return input("" if self._args.json else "> ").strip()
        except KeyboardInterrupt:
            return ""
        except EOFError:
            write(stream=self._stream)
            return None

    def take(self, line: str) -> None:
        """A mistake or Ctrl-C ends this line's work, and the conversation goes on."""
        if not self.interactive and not self._args.json:
            write(f"> {line}", "heading")
        try:
            self._obey(line)
        except SumwiseError as error:
            self._refuse(error, line)
        except BaseException as error:
            if not (self.interactive and was_interrupted(error)):
                raise
            self._refuse(CancelledError(), line)
        if not self.interactive and not self._args.json:
            write()
        sys.stdout.flush()

    def end(self) -> int:
        if self._args.json:
            write_json({"thread_id": self._thread or "", "results": self._replies})
        elif self._thread:
            write(text("cli.chat_hint", self._language, thread=self._thread), "dim", sys.stderr)
        return 0 if self.interactive or self._all_answered else 1

    def _obey(self, line: str) -> None:
        if not line.startswith("/"):
            return self._ask(line)
        commands = {
            "/new": self._start_anew,
            "/sql": self._run_query,
            "/save": self._save,
            "/confirm": self._confirm,
            "/tables": self._show_tables,
            "/help": lambda _: self._say("chat_commands"),
        }
        name, _, rest = line.partition(" ")
        if name.lower() not in commands:
            raise InputError("cli.unknown_command", name=name, commands=[*commands, "/quit"])
        return commands[name.lower()](rest.strip())

    def _ask(self, question: str) -> None:
        mode, today = self._args.mode, self._args.today
        result = self._analyst.ask(
            question, *self._sources, mode=mode, thread=self._thread, today=today, reading=self._reading
        )
        self._thread, self._language = result.conversation_id, result.language
        self._show(result)

    def _run_query(self, query: str) -> None:
        analyst = self._analyst.using(usual_language=self._language)
        self._show(analyst.sql(query, *self._sources, thread=self._thread, reading=self._reading))

    def _show(self, result: Result) -> None:
        clear_status()
        self._latest = result
        self._all_answered &= result.status in ("answered", "needs_clarification")
        if self._args.json:
            self._replies.append(result.to_dict())
            return
        show_answer(result.raw)
        if result.choices:
            self._say("chat_choose")

    def _refuse(self, error: SumwiseError, line: str) -> None:
        clear_status()
        message, self._all_answered = error.render(self._language), False
        write(message, "error", sys.stderr)
        if self._args.json:
            self._replies.append(Answer("failed", message, "low", question=line, language=self._language).to_dict())

    def _start_anew(self, _: str) -> None:
        self._thread = self._latest = None
        self._say("chat_new")

    def _save(self, name: str) -> None:
        if not name:
            raise InputError("cli.chat_save_what")
        self._say("saved", path=str(self._answer_at_hand().save(name.strip("\"'"))))

    def _confirm(self, question: str) -> None:
        result = self._answer_at_hand()
        if not result.raw.question and not question:
            raise InputError("cli.chat_confirm_what")
        if not result.raw.question:
            query, today = result.steps[0].code, self._args.today
            result = self._analyst.sql(query, *self._sources, question=question, today=today, reading=self._reading)
        self._analyst.confirm(result)
        self._say("confirmed", question=result.raw.question)

    def _answer_at_hand(self) -> Result:
        if self._latest is None or self._latest.status != "answered":
            raise InputError("cli.chat_no_answer")
        return self._latest

    def _show_tables(self, _: str) -> None:
        clear_status()
        for table in self._tables:
            names = [column["name"] for column in table["columns"]]
            shown = names[:_COLUMNS_NAMED] + ["…"] * (len(names) > _COLUMNS_NAMED)
            self._say("chat_table", name=table["name"], rows=table["rows"], columns=shown)

    def _say(self, key: str, **values: Any) -> None:
        clear_status()
        write(text(f"cli.{key}", self._language, **values), None, self._stream)
