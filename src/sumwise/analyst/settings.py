"""Settings of the Python API and of every front end."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from sumwise.settings import setting


@dataclass(frozen=True)
class AnalystSettings:
    language: str = setting("auto", "`en` or `zh`; `auto` follows the question, or the system where there is none.")
    max_question_length: int = setting(2000, "The longest question, in characters.")
    recent_threads: int = setting(200, "How many conversations that nobody asked to keep are held, for each owner.")
    recent_threads_mb: int = setting(100, "The most that those conversations take up, for each owner, in MB.")


def setting_groups() -> list[type]:
    """Every package's groups of settings."""
    paths = sorted(Path(__file__).parents[1].glob("*/settings.py"))
    modules = [import_module(f"sumwise.{path.parent.name}.settings") for path in paths]
    return [
        group
        for module in modules
        for group in vars(module).values()
        if isinstance(group, type) and group.__module__ == module.__name__ and group.__name__.endswith("Settings")
    ]
