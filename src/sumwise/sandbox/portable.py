"""Carries a function to the worker: by name or, for one made in a script or a notebook, as its code.

It goes one way only. Nothing that comes back from another process is ever unpacked.
"""

import base64
import dis
import marshal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from importlib import import_module
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from sumwise.errors import InputError


def pack(function: Callable[..., Any]) -> str:
    """The function may use modules, what they define, other functions, and constants as Python writes them."""
    numbers: dict[FunctionType, int] = {}
    records: dict[int, tuple[Any, ...]] = {}

    def packed(name: str, value: Any) -> tuple[str, Any]:
        if isinstance(value, ModuleType):
            return "named", [value.__name__]
        if path := _import_path(value):
            return "named", path
        if isinstance(value, FunctionType):
            if value not in numbers:
                numbers[value] = len(numbers)
                records[numbers[value]] = record(value)
            return "function", numbers[value]
        with suppress(ValueError):
            # marshal would silently turn an array or a NumPy number into bytes.
            if repr(marshal.loads(marshal.dumps(value))) == repr(value) or isinstance(value, set | frozenset):
                return "constant", value
        raise InputError("sandbox.not_portable", name=name, kind=type(value).__name__)

    def record(each: FunctionType) -> tuple[Any, ...]:
        code, scope = each.__code__, each.__globals__
        used = {name: packed(name, scope[name]) for name in _global_names(code) if name in scope}
        held = zip(code.co_freevars, each.__closure__ or (), strict=True)
        cells = [packed(name, cell.cell_contents) for name, cell in held]
        defaults = [packed(each.__name__, value) for value in each.__defaults__ or ()]
        keywords = {name: packed(name, value) for name, value in (each.__kwdefaults__ or {}).items()}
        return code, used, cells, defaults, keywords

    return base64.b64encode(marshal.dumps((packed(repr(function), function), records))).decode()


def unpack(text: str) -> Any:
    first, records = marshal.loads(base64.b64decode(text))
    # Made empty first, because functions may call each other.
    functions = {
        number: FunctionType(code, {"__name__": "__main__"}, closure=tuple(CellType() for _ in cells))
        for number, (code, _, cells, _, _) in records.items()
    }

    def value(kind: str, content: Any) -> Any:
        if kind == "named":
            return reduce(getattr, content[1:], import_module(content[0]))
        return functions[content] if kind == "function" else content

    for number, (_, used, cells, defaults, keywords) in records.items():
        function = functions[number]
        function.__globals__.update({name: value(*each) for name, each in used.items()}, __builtins__=__builtins__)
        for cell, each in zip(function.__closure__ or (), cells, strict=True):
            cell.cell_contents = value(*each)
        function.__defaults__ = tuple(value(*each) for each in defaults)
        function.__kwdefaults__ = {name: value(*each) for name, each in keywords.items()}
    return value(*first)


def _import_path(value: Any) -> list[str] | None:
    """The module and attributes under which another process finds this very object."""
    module, name = getattr(value, "__module__", None), getattr(value, "__qualname__", None)
    if not isinstance(module, str) or not isinstance(name, str) or module == "__main__":
        return None
    found = reduce(lambda owner, part: getattr(owner, part, None), name.split("."), sys.modules.get(module))
    package = module.partition(".")[0]
    # A module can be loaded from a file that no import would find.
    if found is value and any(finder.find_spec(package, None) for finder in sys.meta_path):
        return [module, *name.split(".")]
    return None


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _global_names(inner)
