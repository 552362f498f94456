"""Settings of the Python API and of every front end."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, fields
from importlib import import_module
from pathlib import Path

from sumwise.messages import Message
from sumwise.settings import setting

_MOST_USED = ("analyst", "models")


@dataclass(frozen=True)
class AnalystSettings:
    language: str = setting("auto", "`en` or `zh`; `auto` follows the question, or the system where there is none.")
    max_question_length: int = setting(2000, "The longest question, in characters.")
    recent_threads: int = setting(200, "How many conversations that nobody asked to keep are held, for each owner.")
    recent_threads_mb: int = setting(100, "The most that those conversations take up, for each owner, in MB.")


def setting_groups() -> Iterator[type]:
    """Every package's groups of settings, each imported when its turn comes."""
    packages = (path.parent.name for path in Path(__file__).parents[1].glob("*/settings.py"))
    for package in sorted(packages, key=lambda name: (name not in _MOST_USED, name)):
        module = import_module(f"sumwise.{package}.settings")
        for name, group in vars(module).items():
            if isinstance(group, type) and group.__module__ == module.__name__ and name.endswith("Settings"):
                yield group


def unknown_settings(names: Collection[str]) -> list[Message]:
    """A complaint about each name that is no setting."""
    known: set[str] = set()
    groups = setting_groups()
    while not known.issuperset(names) and (group := next(groups, None)):
        known.update(spec.name for spec in fields(group))
    return [_complaint(name, known) for name in names if name not in known]


def _complaint(name: str, known: Collection[str]) -> Message:
    from difflib import get_close_matches

    near = get_close_matches(name.lower(), known, 1)
    return Message("analyst.misspelt_setting" if near else "analyst.unknown_setting", {"name": name, "near": near})
