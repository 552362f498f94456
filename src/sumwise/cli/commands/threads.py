"""`sumwise threads`: the conversations, and the checkpoints of their analyses."""

import argparse
from datetime import datetime

from sumwise.analyst import Analyst
from sumwise.cli.arguments import add_exports
from sumwise.cli.output import finish, show, show_answer, wants_export
from sumwise.cli.parser import say
from sumwise.cli.terminal import shortened, write, write_json, write_table
from sumwise.messages import text

_TITLE_WIDTH = 60


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    parsers = {
        name: actions.add_parser(name, help=say(f"help_threads_{name}"), description=say(f"help_threads_{name}"))
        for name in _ACTIONS
    }
    parsers["list"].add_argument("--dataset", metavar="ID", help=say("help_threads_dataset"))
    for name in ("show", "keep", "state", "history", "delete"):
        parsers[name].add_argument("thread", metavar="ID", help=say("help_thread_id"))
    parsers["show"].add_argument("--turn", type=int, metavar="N", help=say("help_turn"))
    add_exports(parsers["show"])
    parsers["keep"].add_argument("--undo", action="store_true", help=say("help_threads_undo"))
    parser.set_defaults(dataset=None)


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    return _ACTIONS[args.action or "list"](args, analyst)


def _list(args: argparse.Namespace, analyst: Analyst) -> int:
    threads = analyst.threads.list(args.dataset)
    if args.json or not threads:
        return show(args, {"threads": threads}, "cli.no_threads")
    rows = [
        [
            thread["id"],
            _local_time(thread["updated"]),
            str(thread["turns"]),
            "*" * thread["kept"],
            shortened(thread["title"], _TITLE_WIDTH),
        ]
        for thread in threads
    ]
    write_table(text("cli.threads_header", args.language).split("|"), rows, right={2}, whole={0, 1})
    return 0


def _show(args: argparse.Namespace, analyst: Analyst) -> int:
    if args.turn is not None or wants_export(args):
        return finish(analyst.threads.result(args.thread, args.turn), args)
    results = analyst.threads.results(args.thread)
    if args.json:
        write_json({**analyst.threads.get(args.thread), "results": [result.to_dict() for result in results]})
        return 0
    for result in results:
        write(f"[{result.turn}] {result.raw.question}".rstrip(), "heading")
        show_answer(result.raw)
        write()
    return 0


def _keep(args: argparse.Namespace, analyst: Analyst) -> int:
    analyst.threads.keep(args.thread, not args.undo)
    key = "cli.thread_not_kept" if args.undo else "cli.thread_kept"
    return show(args, analyst.threads.get(args.thread), key, id=args.thread)


def _state(args: argparse.Namespace, analyst: Analyst) -> int:
    state = analyst.threads.state(args.thread)
    if args.json:
        write_json(state)
        return 0
    write(state["question"], "heading")
    write(f"{state['thread_id']}  {state['run_status']}  {_local_time(state['updated'])}", "dim")
    outcomes = {finding["number"]: finding["status"] for finding in state["results"]}
    for number, task in enumerate(state["plan"], 1):
        write(f"  {number}. {task['question']}  [{text('cli.step_' + outcomes.get(number, 'waiting'), args.language)}]")
    return 0


def _history(args: argparse.Namespace, analyst: Analyst) -> int:
    history = analyst.threads.history(args.thread)
    if args.json:
        write_json({"thread_id": history[0]["thread_id"], "history": history})
        return 0
    rows = [
        [
            _local_time(entry["updated"], seconds=True),
            entry["run_status"],
            f"{len(entry['results'])}/{len(entry['plan'])}",
            " ".join(entry["next"]),
        ]
        for entry in history
    ]
    write_table(text("cli.history_header", args.language).split("|"), rows, right={2}, whole={0})
    return 0


def _delete(args: argparse.Namespace, analyst: Analyst) -> int:
    thread_id = analyst.threads.get(args.thread)["id"]
    analyst.threads.delete(thread_id)
    return show(args, {"id": thread_id, "deleted": True}, "cli.thread_deleted", id=thread_id)


def _local_time(moment: str, seconds: bool = False) -> str:
    return datetime.fromisoformat(moment).astimezone().strftime("%Y-%m-%d %H:%M" + ":%S" * seconds)


_ACTIONS = {"list": _list, "show": _show, "keep": _keep, "state": _state, "history": _history, "delete": _delete}
