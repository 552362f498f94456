"""`sumwise doctor`: which model would be used and why, and how to fix each thing that is missing."""

import argparse
import tempfile
from importlib.util import find_spec
from pathlib import Path

from sumwise.analyst import Analyst
from sumwise.cli.parser import say
from sumwise.cli.progress import clear_status
from sumwise.cli.terminal import Style, padded, width, write, write_json
from sumwise.errors import InputError, StepError, StorageError
from sumwise.messages import Language, Message, text
from sumwise.models.choose import choose_model
from sumwise.models.health import Finding, ModelHealth, check_model
from sumwise.models.resident import unload_all
from sumwise.models.shelf import Shelf
from sumwise.plan import Run
from sumwise.settings import Settings

_EXTRAS = {"postgres": "psycopg", "spark": "pyspark"}
_STYLES: dict[str, Style] = {"missing": "warning", "problem": "error"}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_mutually_exclusive_group()
    actions.add_argument("--download", action="store_true", help=say("doctor.help_download"))
    actions.add_argument("--unload", action="store_true", help=say("doctor.help_unload"))


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    settings, run = analyst.settings, analyst.new_run()
    if args.unload:
        count = unload_all(Shelf.of(settings).folder, run)
        if args.json:
            write_json({"unloaded": count})
        else:
            write(text("doctor.unloaded" if count else "doctor.none_loaded", args.language))
        return 0
    if args.download:
        choose_model(settings, run).prepare(run)
    health = check_model(settings, run)
    findings = [*health.findings, _home(settings.home), _isolation(settings, run), *map(_extra, _EXTRAS)]
    usable = all(finding.state != "problem" for finding in findings)
    clear_status()
    if args.json:
        write_json({"ok": usable, **_as_json(health, findings, args.language)})
    else:
        _show(findings, args.language)
    return 0 if usable else 1


def _home(home: Path) -> Finding:
    try:
        home.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        values = {"path": str(home), "reason": error.strerror}
        return Finding("home", "problem", Message("doctor.home_unwritable", values))
    return Finding("home", "ok", Message("doctor.home", {"path": str(home)}))


def _isolation(settings: Settings, run: Run) -> Finding:
    from sumwise.sandbox.scripts import check_isolation

    try:
        return Finding("isolation", "ok", Message("doctor.isolated", {"backend": check_isolation(settings, run)}))
    except (StepError, InputError, StorageError) as error:
        return Finding("isolation", "missing", error.message)


def _extra(extra: str) -> Finding:
    if find_spec(_EXTRAS[extra]):
        return Finding(extra, "ok", Message("doctor.installed"))
    return Finding(extra, "missing", Message("doctor.not_installed", {"extra": extra}))


def _as_json(health: ModelHealth, findings: list[Finding], language: Language) -> dict[str, object]:
    return {
        "model": {"name": health.model.name, "remote": health.model.remote} if health.model else None,
        "checks": [{"topic": f.topic, "state": f.state, "text": f.message.render(language)} for f in findings],
    }


def _show(findings: list[Finding], language: Language) -> None:
    states = [text(f"doctor.state_{finding.state}", language) for finding in findings]
    topics = [text(f"doctor.topic_{finding.topic}", language) for finding in findings]
    for finding, state, topic in zip(findings, states, topics, strict=True):
        labels = (padded(state, max(map(width, states))), padded(topic, max(map(width, topics))))
        write("  ".join((*labels, finding.message.render(language))), _STYLES.get(finding.state))
