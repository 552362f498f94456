"""Prints a result or a failure, for people or as the one JSON object."""

import argparse
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sumwise.analyst.cells import code_of, formatted_rows, number_columns
from sumwise.cli.progress import clear_status
from sumwise.cli.terminal import write, write_json, write_table
from sumwise.errors import SumwiseError
from sumwise.messages import Language, text
from sumwise.plan import Answer, Table

if TYPE_CHECKING:
    from sumwise.analyst import Result

_EXPORTS = ("save_table", "save_chart", "save_report", "save_recipe")
_ROWS_IN_A_TERMINAL = 50


def finish(result: "Result", args: argparse.Namespace, show: Callable[[Answer], None] | None = None) -> int:
    """Writes the files that were asked for, prints the result, and gives the exit status.

    `show` replaces the usual layout for people.
    """
    saved, refusals = [], []
    for export in _EXPORTS:
        if (path := getattr(args, export, None)) and result.status == "answered":
            try:
                saved.append(str(result.save(path)))
            except SumwiseError as error:
                # The answer may have taken minutes, so it is still shown.
                refusals.append(error.render(result.language))
    clear_status()
    if args.json:
        write_json({**result.to_dict(), "saved": saved, "save_errors": refusals})
    else:
        (show or show_answer)(result.raw)
        for path in saved:
            write(text("cli.saved", result.language, path=path))
    for refusal in refusals:
        write(refusal, "error", sys.stderr)
    return 0 if result.status == "answered" and not refusals else 1


def wants_export(args: argparse.Namespace) -> bool:
    return any(getattr(args, export) for export in _EXPORTS)


def show_failure(error: SumwiseError, args: argparse.Namespace) -> None:
    clear_status()
    message = error.render(args.language)
    if args.json:
        failure = Answer(
            "failed", message, "low", thread_id=getattr(args, "thread", None) or "", language=args.language
        )
        write_json({**failure.to_dict(), "error": {"type": type(error).__name__, "code": error.message.key}})
    else:
        write(message, "error", sys.stderr)


def show_answer(answer: Answer) -> None:
    language = answer.language
    doubted = answer.status == "answered" and answer.confidence == "low"
    if doubted:
        write(text("cli.low_confidence", language), "alarm")
        _show_list(answer.warnings, "!")
        write()
    if answer.answer:
        write(answer.answer, "error" if answer.status == "failed" else "bold")
    for number, choice in enumerate(answer.choices, 1):
        write(f"  {number}. {choice}")
    if answer.table.columns:
        write()
        show_table(answer.table, language)
    if answer.warnings and not doubted:
        write()
        _show_list(answer.warnings, "!")
    if answer.explanation or answer.assumptions:
        write()
    if answer.explanation:
        write(text("cli.computed", language, explanation=answer.explanation))
    for assumption in answer.assumptions:
        write(text("cli.assumed", language, assumption=assumption))
    for step in answer.steps:
        write()
        write(code_of(step), "code")
    if answer.chart_error:
        write(answer.chart_error, "warning")


def show_table(table: Table, language: Language) -> None:
    most = _ROWS_IN_A_TERMINAL if sys.stdout.isatty() else len(table.rows)
    write_table(table.columns, formatted_rows(table, language, most), number_columns(table))
    if table.truncated:
        write(text("cli.rows_cut", language, shown=min(most, len(table.rows)), limit=len(table.rows)), "warning")
    elif len(table.rows) > most:
        write(text("cli.rows_hidden", language, shown=most, total=len(table.rows)), "dim")


def show(args: argparse.Namespace, value: dict[str, Any], key: str, **values: Any) -> int:
    """For commands that only report what they did: `value` as JSON, or else the text that `key` names."""
    clear_status()
    if args.json:
        write_json(value)
    else:
        write(text(key, args.language, **values))
    return 0


def _show_list(items: list[str], mark: str) -> None:
    for item in items:
        write(f"  {mark} {item}", "warning")
