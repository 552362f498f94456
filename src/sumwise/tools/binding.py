"""Fits a step's arguments to its tables: each column under its real name, and those that a date has to supply."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sumwise.tools.columns import Kinds, find_column, require_kind
from sumwise.tools.expressions import parse
from sumwise.tools.parameters import Refers
from sumwise.tools.registry import Tool

_COUNTED_PARTS = ("year", "hour")


@dataclass
class Binding:
    args: dict[str, Any]
    columns: dict[str, Kinds]  # of each table parameter, the derived ones included
    derived: list[tuple[str, str, str, str]] = field(default_factory=list)  # parameter, column, its date, which part


def bind(tool: Tool, args: Mapping[str, Any], known: Mapping[str, Kinds], *, check_kinds: bool = True) -> Binding:
    """`known` gives tables' columns by the table's name. What refers to any other table is left as it was written."""
    tables = tool.tables(args)
    binding = Binding({}, {parameter: dict(known[name]) for parameter, name in tables.items() if name in known})

    def real_name(name: str, parameter: str) -> str:
        found = find_column(name, tables[parameter], binding.columns[parameter])
        if not found.date_part:
            return found.column
        binding.columns[parameter][name] = "number" if found.date_part in _COUNTED_PARTS else "text"
        binding.derived.append((parameter, name, found.column, found.date_part))
        return name

    def resolve(text: str, refers: Refers) -> str:
        parameter = refers.table or next(iter(tables), "")
        if parameter not in binding.columns or refers.to == "path":
            return text
        if refers.to != "column":
            for name in parse(text).columns:
                real_name(name, parameter)
            return text
        name = real_name(text, parameter)
        if refers.kind and check_kinds:
            require_kind(name, binding.columns[parameter][name], refers.kind)
        return name

    binding.args = tool.check(args, resolve)
    return binding


def foreseen_columns(tool: Tool, args: Mapping[str, Any], known: Mapping[str, Kinds]) -> Kinds | None:
    """Check a step's columns before its inputs exist, and give those of its result if its tool can tell them."""
    binding = bind(tool, args, known, check_kinds=False)
    if not tool.forecast or binding.columns.keys() != tool.tables(args).keys():
        return None
    return tool.forecast({each.name: each.default for each in tool.parameters} | binding.args | binding.columns)
