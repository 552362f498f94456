"""Rewrites the tables at the end of docs/settings.md from the settings' own declarations."""

from dataclasses import fields
from pathlib import Path

from sumwise.analyst.settings import setting_groups

PAGE = Path(__file__).parents[1] / "docs" / "settings.md"
MARK = "<!-- Written by scripts/settings_table.py from here on. -->\n"
HEADINGS = {
    "analyst": "Questions and conversations",
    "models": "Models",
    "analysis": "Analyses",
    "datasets": "Datasets",
    "engines": "Queries and databases",
    "reading": "Reading files",
    "sandbox": "Tool and Python steps",
    "server": "The server",
    "tools": "Tools",
}


def shown(default):
    if isinstance(default, bool):
        return f"`{str(default).lower()}`"
    if isinstance(default, int | float):
        return f"{default:.12g}"
    return f"`{default}`" if default else ""


def row(spec):
    also = " or ".join(f"`{name}`" for name in spec.metadata["env"])
    meaning = spec.metadata["doc"].replace("|", "\\|") + (f" Also read from {also}." if also else "")
    return f"| `{spec.name}` | {shown(spec.default)} | {meaning} |\n"


def tables():
    sections = {}
    for group in setting_groups():
        package = group.__module__.split(".")[1]
        sections.setdefault(HEADINGS.get(package, package.title()), []).extend(map(row, fields(group)))
    head = "| Setting | Default | Meaning |\n|---|---|---|\n"
    return "".join(f"\n## {heading}\n\n{head}{''.join(rows)}" for heading, rows in sections.items())


if __name__ == "__main__":
    PAGE.write_text(PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + tables(), encoding="utf-8")
