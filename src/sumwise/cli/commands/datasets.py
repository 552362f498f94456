"""`sumwise datasets`: store files or a database under an id, and keep them up to date."""

import argparse
from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING

from sumwise.analyst import Analyst
from sumwise.cli.arguments import add_reading_options, add_sources, reading_options
from sumwise.cli.commands.inspect import show_dataset
from sumwise.cli.parser import say
from sumwise.cli.progress import clear_status
from sumwise.cli.terminal import shortened, write, write_json, write_table
from sumwise.messages import text

if TYPE_CHECKING:
    from sumwise.datasets.dataset import Dataset


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")

    def action(name: str, *, takes_id: bool = True) -> argparse.ArgumentParser:
        about = say(f"datasets.help_{name}")
        added: argparse.ArgumentParser = actions.add_parser(name, help=about, description=about)
        if takes_id:
            added.add_argument("id", metavar="ID", help=say("datasets.help_id"))
        return added

    add = action("add", takes_id=False)
    add_sources(add)
    add.add_argument("--name", default="", help=say("datasets.help_name"))
    add.add_argument("--visible", action="append", default=[], metavar="PATTERN", help=say("datasets.help_visible"))
    add.add_argument("--owner", default="", help=say("datasets.help_owner"))
    action("list", takes_id=False)
    action("show")
    extend = action("extend")
    add_sources(extend)
    extend.add_argument("--table", metavar="NAME", help=say("datasets.help_table"))
    extend.add_argument("--replace", action="store_true", help=say("datasets.help_replace"))
    reread = action("reread")
    reread.add_argument("--file", metavar="NAME", help=say("datasets.help_file"))
    add_reading_options(reread)
    action("refresh")
    action("rename").add_argument("name", metavar="NAME", help=say("datasets.help_name"))
    action("remove")


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    store = analyst.store
    if args.action in (None, "list"):
        _list(args, analyst)
    elif args.action == "show":
        with store.get(args.id, analyst.new_run()) as dataset:
            show_dataset(dataset, args)
    elif args.action == "rename":
        store.rename(args.id, args.name)
        _confirm(args, "renamed", id=args.id, name=store.info(args.id).name)
    elif args.action == "remove":
        store.remove(args.id)
        _confirm(args, "removed", id=args.id)
    else:
        with _written(args, analyst) as dataset:
            _report(dataset, args)
    return 0


def _written(args: argparse.Namespace, analyst: Analyst) -> "Dataset":
    from sumwise.reading.options import ReadOptions

    store, run = analyst.store, analyst.new_run()
    if args.action == "refresh":
        return store.refresh(args.id, run)
    options = reading_options(args)
    if args.action == "add":
        visible = [name.strip() for names in args.visible for name in names.split(",")]
        return store.add(args.sources, run, name=args.name, options=options, owner=args.owner, visible=visible)
    if args.action == "extend":
        return store.extend(args.id, args.sources, run, table=args.table, replace=args.replace, options=options)
    return store.reread(args.id, options or ReadOptions(), run, file=args.file)


def _report(dataset: "Dataset", args: argparse.Namespace) -> None:
    summary = dataset.to_dict(args.language)
    clear_status()
    if args.json:
        write_json(summary)
        return
    key = "datasets.added" if args.action == "add" else "datasets.updated"
    write(text(key, args.language, name=dataset.name, id=dataset.id), "bold")
    for table in summary["tables"]:
        size = text("datasets.table_size", args.language, rows=table["rows"], columns=len(table["columns"]))
        write(f"  {table['name']}  {size}")
        for warning in table["warnings"]:
            write(f"    ! {warning}", "warning")
    for warning in summary["warnings"]:
        write(f"! {warning}", "warning")
    write(text("datasets.next_steps", args.language, id=dataset.id), "dim")


def _confirm(args: argparse.Namespace, key: str, **values: str) -> None:
    if args.json:
        write_json({**values, key: True})
    else:
        write(text(f"datasets.{key}", args.language, **values))


def _list(args: argparse.Namespace, analyst: Analyst) -> None:
    found = analyst.store.list()
    problems = {info.id: info.problem.render(args.language) for info in found if info.problem}
    if args.json:
        write_json({"datasets": [{**asdict(info), "problem": problems.get(info.id)} for info in found]})
        return
    if not found:
        write(text("datasets.none_stored", args.language))
        return
    headings = [text(f"datasets.heading_{name}", args.language) for name in ("id", "name", "added", "tables")]
    rows = [[info.id, info.name, _local_time(info.created), shortened(", ".join(info.tables), 60)] for info in found]
    write_table(headings, rows, right={0})
    for problem in problems.values():
        write(f"! {problem}", "warning")


def _local_time(moment: str) -> str:
    return moment and f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}"
