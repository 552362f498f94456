"""Writes the reference of the built-in tools from the registry: `python -m sumwise.tools.reference docs/tools.md`."""

import sys
from pathlib import Path
from typing import get_args

from sumwise.tools.parameters import Function
from sumwise.tools.registry import BUILT_IN, Registry
from sumwise.tools.settings import ToolSettings

MARKER = "<!-- The rest of this page is written by `python -m sumwise.tools.reference docs/tools.md`. -->"


def with_reference(page: str) -> str:
    """The page, with all that follows the marker written anew."""
    tools = [tool for tool in Registry(ToolSettings()).values() if tool.function.__module__ in BUILT_IN]
    tools.sort(key=lambda tool: BUILT_IN.index(tool.function.__module__))
    functions = ", ".join(f"`{name}`" for name in get_args(Function))
    parts = [page.partition(MARKER)[0] + MARKER, "## Reference", f"A `function` is one of {functions}."]
    parts += [f"### {tool.name}\n\n```\n{tool.signature}\n```\n\n{tool.doc}" for tool in tools]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.write_text(with_reference(target.read_text(encoding="utf-8")), encoding="utf-8")
