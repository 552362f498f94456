"""`sumwise glossary`: see, edit and check a dataset's glossary, and the answers that were confirmed for it."""

import argparse
import os
import shlex
import subprocess
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sumwise.analyst import Analyst
from sumwise.cli.arguments import add_sources, reading_options
from sumwise.cli.parser import say
from sumwise.cli.progress import clear_status
from sumwise.cli.terminal import write, write_json
from sumwise.errors import InputError, NotFoundError
from sumwise.messages import Message, text

if TYPE_CHECKING:
    from sumwise.datasets.dataset import Dataset

Outcome = tuple[dict[str, Any], str]  # for --json, and for people


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name in _ACTIONS:
        about = say(f"datasets.help_glossary_{name}")
        action = actions.add_parser(name, help=about, description=about)
        if name == "set":
            action.add_argument("file", type=Path, metavar="FILE", help=say("datasets.help_glossary_file"))
        if name == "forget":
            action.add_argument("question", metavar="QUESTION", help=say("datasets.help_question"))
        add_sources(action)


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    with analyst.store.open(args.sources, analyst.new_run(), reading_options(args)) as dataset:
        clear_status()
        fields, words = _ACTIONS[args.action](dataset, args)
    if args.json:
        write_json({"id": dataset.id, "path": str(dataset.glossary_path), **fields})
    else:
        write(words.rstrip())
    return 0


def _show(dataset: "Dataset", args: argparse.Namespace) -> Outcome:
    content = dataset.glossary_text(args.language)
    return {"text": content}, content


def _path(dataset: "Dataset", args: argparse.Namespace) -> Outcome:
    """Creates the file, so that whatever the path is given to finds something to open."""
    if not dataset.glossary_path.exists():
        dataset.save_glossary(dataset.glossary_text(args.language))
    return {}, str(dataset.glossary_path)


def _edit(dataset: "Dataset", args: argparse.Namespace) -> Outcome:
    _path(dataset, args)
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "nano")
    try:
        words = [word.strip('"') for word in shlex.split(editor, posix=os.name != "nt")]
        subprocess.run([*words, str(dataset.glossary_path)], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise InputError("datasets.no_editor", editor=editor, path=str(dataset.glossary_path)) from error
    return _check(dataset, args)


def _set(dataset: "Dataset", args: argparse.Namespace) -> Outcome:
    from sumwise.datasets.glossary import read_glossary_file

    if (content := read_glossary_file(args.file.expanduser())) is None:
        raise NotFoundError("datasets.no_such_file", path=str(args.file))
    dataset.save_glossary(content)
    return _check(dataset, args)


def _check(dataset: "Dataset", args: argparse.Namespace) -> Outcome:
    unused = [
        Message("datasets.glossary_unused", {"text": message}).render(args.language)
        for message in dataset.check_glossary(dataset.glossary_text())
    ]
    glossary = dataset.schema.glossary
    kinds = ("tables", "columns", "terms", "metrics", "default_filters", "relationships")
    count = sum(len(getattr(glossary, kind)) for kind in kinds) + (glossary.fiscal_year_start != 1)
    key = "datasets.glossary_fine" if dataset.glossary_path.exists() else "datasets.glossary_absent"
    verdict = text(key, args.language, path=str(dataset.glossary_path), count=count)
    return {"glossary": asdict(glossary), "warnings": unused}, "\n".join([verdict, *unused])


def _answers(dataset: "Dataset", args: argparse.Namespace) -> Outcome:
    answers = dataset.confirmed()
    listing = "\n".join(f"{answer.question}\n    {answer.sql}" for answer in answers)
    fields = {"answers": [{"question": answer.question, "sql": answer.sql} for answer in answers]}
    return fields, listing or text("datasets.no_answers", args.language)


def _forget(dataset: "Dataset", args: argparse.Namespace) -> Outcome:
    if not dataset.forget(args.question):
        raise NotFoundError("datasets.no_such_answer")
    return {"forgotten": args.question}, text("datasets.forgotten", args.language)


_ACTIONS = {
    "show": _show,
    "edit": _edit,
    "path": _path,
    "set": _set,
    "check": _check,
    "answers": _answers,
    "forget": _forget,
}
