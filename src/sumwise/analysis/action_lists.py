"""Action lists: plans written as a JSON array of tool, Python and SQL steps."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sumwise.errors import InputError, LimitError, NotFoundError
from sumwise.plan import Plan, Step

MOST_PLAN_MB = 2
_FIELD_EXAMPLES: dict[str, Any] = {
    "tool": "load_csv",
    "args": {"path": "sales.csv"},
    "code": "result = df1",
    "inputs": ["df1"],
    "name": "df1",
    "description": "...",
}


def read_plan_file(path: str | Path) -> Any:
    """The JSON in a file that holds an action list or a recipe."""
    try:
        with open(path, "rb") as file:
            content = file.read((MOST_PLAN_MB << 20) + 1)
    except OSError as error:
        kind = NotFoundError if isinstance(error, FileNotFoundError) else InputError
        raise kind("tools.plan_unreadable", path=str(path), reason=error.strerror) from error
    if len(content) > MOST_PLAN_MB << 20:
        raise LimitError("tools.plan_too_large", megabytes=MOST_PLAN_MB)
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise InputError("tools.plan_not_json", path=str(path), line=error.lineno, column=error.colno) from error
    except ValueError as error:
        raise InputError("tools.plan_not_text", path=str(path)) from error
    except RecursionError:
        raise LimitError("tools.plan_too_large", megabytes=MOST_PLAN_MB) from None


def parse_actions(actions: Any) -> Plan:
    """Checks only the list's shape. `Runner.validate` checks what it asks for."""
    if not isinstance(actions, list):
        raise InputError("tools.not_an_action_list")
    return Plan([_step(number, action) for number, action in enumerate(actions, 1)])


def to_actions(steps: Sequence[Step]) -> list[dict[str, Any]]:
    actions = []
    for number, step in enumerate(steps, 1):
        action: dict[str, Any] = {"tool": step.tool, "args": step.args}
        if step.kind != "tool":
            action = {"kind": step.kind, "code": step.code, "inputs": step.inputs}
        name = {} if step.name in ("", default_name(number)) else {"name": step.name}
        actions.append({**action, "description": step.description, **name})
    return actions


def default_name(number: int) -> str:
    return f"df{number}"


def _step(number: int, action: Any) -> Step:
    if not isinstance(action, dict):
        raise InputError("tools.bad_action", number=number)
    kind: Any = action.get("kind") or "tool"
    given = {field: action[field] for field in _FIELD_EXAMPLES if action.get(field) is not None}
    if kind not in ("tool", "python", "sql") or not given.get("tool" if kind == "tool" else "code"):
        raise InputError("tools.bad_action", number=number)
    for field, value in given.items():
        example = _FIELD_EXAMPLES[field]
        if not isinstance(value, type(example)) or (field == "inputs" and not all(isinstance(v, str) for v in value)):
            raise InputError("tools.bad_action_field", number=number, field=field, example=json.dumps(example))
    given["name"] = given.get("name") or default_name(number)
    return Step(kind, **given)
