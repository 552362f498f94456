"""Unique names for tables and columns, and their spelling in SQL."""

import re
from collections.abc import Iterable
from pathlib import Path

from sumwise.reading import words
from sumwise.reading.cells import HAN


def claim(name: str, taken: set[str]) -> str:
    """`name`, numbered if need be. It is added to `taken`, which holds names in folded case."""
    unique, number = name, 1
    while unique.casefold() in taken:
        number += 1
        unique = f"{name}_{number}"
    taken.add(unique.casefold())
    return unique


def column_names(headers: list[str]) -> list[str]:
    wanted = [header or f"column_{position}" for position, header in enumerate(headers, 1)]
    # A repeat is never given a name that a later column has in its own right.
    taken = {name.casefold() for name in wanted}
    seen: set[str] = set()
    names = []
    for name in wanted:
        names.append(claim(name, taken) if name.casefold() in seen else name)
        seen.add(name.casefold())
    return names


def added_name(role: str, others: Iterable[str]) -> str:
    """The name of a column that reading adds, in the language of the others."""
    names = list(others)
    english, chinese = words.ADDED_NAMES[role]
    return claim(chinese if any(map(HAN.search, names)) else english, {name.casefold() for name in names})


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def path_literal(path: Path | str) -> str:
    """DuckDB takes a path for a pattern, so a name such as `sales[1].csv` needs escaping."""
    return literal(re.sub(r"([*?\[])", r"[\1]", str(Path(path).absolute())))
