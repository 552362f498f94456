"""The registry of tools, from which the planner's prompt, the check of arguments and the reference page all come."""

import inspect
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Literal, TypeVar, get_args, get_type_hints

from sumwise.errors import InputError, StepError
from sumwise.settings import Settings
from sumwise.tools.forecasts import Forecast
from sumwise.tools.outcomes import Drawing, FileToLoad
from sumwise.tools.parameters import Function, Parameter, Refers, Resolve, is_supported, is_table, plan_name
from sumwise.tools.settings import ToolSettings

ENTRY_POINT_GROUP = "sumwise.tools"
BUILT_IN = tuple(
    f"sumwise.tools.builtin.{name}" for name in ("files", "rows", "summaries", "lists", "changes", "plots")
)

_INSTRUCTIONS = """\
Plan a data analysis as a JSON array of steps, each {"tool": ..., "args": {...}, "description": ...}.
The steps' outputs are named df1, df2, ... in order. A table argument is a table's name or an earlier output.
Use only the given tables and columns, spelled as given, and as few steps as the request needs.
For a date column such as order_date, the columns order_year, order_quarter, order_month, order_week and order_hour \
can be used without making them.

Tools:
{tools}"""

ToolFunction = TypeVar("ToolFunction", bound=Callable[..., Any])
_tools: dict[str, "Tool"] = {}


@dataclass(frozen=True)
class Tool:
    name: str
    function: Callable[..., Any]
    parameters: tuple[Parameter, ...]
    role: Literal["load", "table", "chart"]
    forecast: Forecast | None = None

    @property
    def doc(self) -> str:
        return inspect.getdoc(self.function) or ""

    @property
    def summary(self) -> str:
        """The docstring's first paragraph, which is what the planner is told."""
        return " ".join(self.doc.partition("\n\n")[0].split())

    @property
    def signature(self) -> str:
        shown = [
            f"{each.name}: {each.notation}" + ("" if each.required else f" = {json.dumps(each.default, default=str)}")
            for each in self.parameters
        ]
        return f"{self.name}({', '.join(shown)})"

    def tables(self, args: Mapping[str, Any]) -> dict[str, str]:
        """For each table parameter that is given, the table's name."""
        return {each.name: args[each.name] for each in self.parameters if each.kind == "table" and args.get(each.name)}

    def for_python(self, args: Mapping[str, Any]) -> dict[str, Any]:
        """Under the names that the function has for them."""
        return {each.python_name: args[each.name] for each in self.parameters if each.name in args}

    def check(self, args: Mapping[str, Any], resolve: Resolve | None = None) -> dict[str, Any]:
        """The given arguments as the tool takes them. An optional one that is null is left out."""
        known = [each.name for each in self.parameters]
        if unknown := [name for name in args if name not in known]:
            raise InputError("tools.unknown_argument", tool=self.name, name=unknown[0], signature=self.signature)
        if missing := [each.name for each in self.parameters if each.required and each.name not in args]:
            raise InputError("tools.missing_argument", tool=self.name, name=missing[0], signature=self.signature)
        return {
            each.name: each.check(self.name, args[each.name], resolve or _check_syntax)
            for each in self.parameters
            if each.required or args.get(each.name) is not None
        }


def tool(name: str, *, forecast: Forecast | None = None) -> Callable[[ToolFunction], ToolFunction]:
    """Register a typed function with a docstring as a tool. The function itself is left as it is.

    Without a `forecast` of its result's columns, the steps that read it have theirs checked only when they run.
    """

    def register(function: ToolFunction) -> ToolFunction:
        if not name.isidentifier() or not inspect.getdoc(function):
            raise TypeError(f"the tool {name!r} needs an identifier as its name, and a docstring")
        if function.__module__ not in BUILT_IN:
            _load_built_in()
        if name in _tools and _tools[name].function.__module__ != function.__module__:
            raise TypeError(f"{_tools[name].function.__module__} already has a tool named {name!r}")
        hints = get_type_hints(function, include_extras=True)
        returns = hints.get("return")
        role: Any = "load" if returns is FileToLoad else "chart" if returns is Drawing else "table"
        _tools[name] = Tool(name, function, _parameters(name, function, hints), role, forecast)
        return function

    return register


class Registry(Mapping[str, Tool]):
    """The enabled tools, by name."""

    def __init__(self, settings: ToolSettings) -> None:
        _load_built_in()
        self._settings = settings
        for name in settings.enabled_tools:
            if not _installed(name):
                raise InputError("tools.enabled_but_unknown", name=name, tools=list(_tools))

    def __getitem__(self, name: str) -> Tool:
        enabled = self._settings.enabled_tools
        if (enabled and name not in enabled) or not _installed(name):
            raise KeyError(name)
        return _tools[name]

    def __iter__(self) -> Iterator[str]:
        if self._settings.enabled_tools:
            return iter(dict.fromkeys(self._settings.enabled_tools))
        _load_entry_points()
        return iter(list(_tools))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def require(self, name: str) -> Tool:
        if name in self:
            return self[name]
        raise InputError("tools.disabled" if name in _tools else "tools.unknown_tool", name=name[:80], tools=list(self))

    def prompt(self, names: Iterable[str] | None = None) -> str:
        """The planner's instructions, with all enabled tools or those of them in `names`."""
        tools = [self[name] for name in (self if names is None else names) if name in self]
        lines = [f"- {each.signature}: {each.summary}" for each in tools]
        if any(parameter.choices == get_args(Function) for each in tools for parameter in each.parameters):
            lines.append(f"A function is one of: {', '.join(get_args(Function))}.")
        instructions = self._settings.planner_prompt or _INSTRUCTIONS
        if "{tools}" not in instructions:
            instructions += "\n\n{tools}"
        return instructions.replace("{tools}", "\n".join(lines))


def registry(settings: Settings) -> Registry:
    return Registry(settings.group(ToolSettings))


def _parameters(name: str, function: Callable[..., Any], hints: dict[str, Any]) -> tuple[Parameter, ...]:
    declared = inspect.signature(function).parameters.values()
    for each in declared:
        by_keyword = each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
        if not by_keyword or each.name not in hints or not is_supported(hints[each.name]):
            raise TypeError(f"in the tool {name!r}, {each.name!r} must be typed as a table or as something JSON holds")
    names = {each.name: plan_name(each.name, hints[each.name]) for each in declared}
    first_table = next((names[each.name] for each in declared if is_table(hints[each.name])), "")
    parameters = []
    for each in declared:
        required = each.default is each.empty
        default = None if required else each.default
        parameters.append(Parameter(names[each.name], each.name, hints[each.name], required, default, first_table))
    return tuple(parameters)


def _check_syntax(text: str, refers: Refers) -> str:
    if refers.to in ("condition", "formula"):
        from sumwise.tools.expressions import parse

        parse(text)
    return text


def _installed(name: str) -> bool:
    if name not in _tools:  # looking through the installed packages is slow, and built-in tools do not need it
        _load_entry_points()
    return name in _tools


def _load_built_in() -> None:
    for module in BUILT_IN:
        import_module(module)


@cache
def _load_entry_points() -> None:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            entry.load()
        except Exception as error:  # another package's code, which can raise anything
            raise StepError("tools.broken_package", name=entry.value, error=repr(error)) from error
