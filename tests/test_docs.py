"""The docs name everything that a user can reach, and their links and Python examples work."""

import argparse
import re
from dataclasses import fields
from pathlib import Path

import pytest

import sumwise
from sumwise.analyst.settings import setting_groups
from sumwise.cli.parser import COMMANDS, build_parser

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
PYTHON_PAGE = PAGES[ROOT / "docs" / "python.md"]


def spellings(parser):
    yield parser.prog
    for action in parser._actions:
        yield from (option for option in action.option_strings if option.startswith("--"))
        if action.nargs == argparse.PARSER:
            for each in action.choices.values():
                yield from spellings(each)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_with_its_actions_and_options_is_described(command):
    assert f"`sumwise {command}" in PAGES[ROOT / "docs" / "cli.md"]
    everything = "\n".join(PAGES.values())
    named = {name.removeprefix("sumwise ") for name in spellings(build_parser([command], "en")[1])}
    assert {name for name in named if name not in everything} == set()


def test_each_setting_is_described():
    page = PAGES[ROOT / "docs" / "settings.md"]
    declared = {spec.name for group in setting_groups() for spec in fields(group)}
    assert set(re.findall(r"^\| `([a-z_]+)` \|", page, re.MULTILINE)) == declared, "run scripts/settings_table.py"


def test_each_public_name_is_described():
    assert [name for name in sumwise.__all__ if f"`{name}" not in PYTHON_PAGE] == []


def test_the_python_examples_run(monkeypatch, chosen_model):
    monkeypatch.chdir(ROOT)
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", PYTHON_PAGE, re.DOTALL)), names)
    names["analyst"].close()
    assert names["frame"].to_numpy().tolist() == [["华东", 200], ["华南", 90], ["华北", 60]]


def anchors(text):
    headings = re.findall(r"^#+ (.+)$", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_no_link_is_broken():
    broken = []
    for path, text in PAGES.items():
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.DOTALL)
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = (path.parent / name).resolve() if name else path
            if not target.exists() or (anchor and target in PAGES and anchor not in anchors(PAGES[target])):
                broken.append(f"{path.name}: {name}#{anchor}")
    assert broken == []
