"""Where settings come from: arguments first, then the environment, then `settings.toml` in the home folder.

Each package declares its own group of settings as a frozen dataclass whose fields are made by `setting`.
"""

import math
import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from sumwise.errors import InputError
from sumwise.messages import Message

Group = TypeVar("Group")
Value = TypeVar("Value", str, int, float, bool, tuple[str, ...])

_BOOLEANS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def setting(default: Value, doc: str, *, env: tuple[str, ...] = (), secret: bool = False) -> Value:
    """A field named `x` is read from `SUMWISE_X`, then from each name in `env`. Its default gives its type."""
    return field(default=default, repr=not secret, metadata={"doc": doc, "env": env, "secret": secret})


@dataclass(frozen=True)
class Settings:
    home: Path
    arguments: Mapping[str, Any] = field(default_factory=dict, repr=False)
    environment: Mapping[str, str] = field(default_factory=dict, repr=False)
    stored: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def load(cls, home: str | Path | None = None, **arguments: Any) -> "Settings":
        folder = Path(home or os.environ.get("SUMWISE_HOME") or "~/.sumwise").expanduser().absolute()
        path = folder / "settings.toml"
        try:
            stored = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
        except (OSError, ValueError) as error:
            raise InputError("common.bad_settings_file", path=str(path), reason=str(error)) from error
        return cls(folder, {k: v for k, v in arguments.items() if v is not None}, dict(os.environ), stored)

    def group(self, kind: type[Group]) -> Group:
        values = {}
        for spec in fields(kind):  # type: ignore[arg-type]
            variables = (f"SUMWISE_{spec.name.upper()}", *spec.metadata["env"])
            offers = [
                (spec.name, self.arguments.get(spec.name)),
                *((name, self.environment.get(name) or None) for name in variables),
                (spec.name, self.stored.get(spec.name)),
            ]
            name, value = next((offer for offer in offers if offer[1] is not None), (spec.name, None))
            if value is not None:
                values[spec.name] = _converted(name, value, spec.default)
        return kind(**values)


def _converted(name: str, value: Any, default: Any) -> Any:
    def refusal(expected: str) -> InputError:
        return InputError("common.bad_setting", name=name, value=value, expected=Message(f"common.{expected}"))

    if isinstance(default, bool):
        if str(value).lower() not in _BOOLEANS:
            raise refusal("expected_bool")
        return _BOOLEANS[str(value).lower()]
    if isinstance(default, int | float):
        try:
            number = type(default)(value)
        except (TypeError, ValueError, OverflowError):
            raise refusal("expected_number") from None
        if not math.isfinite(number) or number < 0:
            raise refusal("expected_number")
        return number
    if isinstance(default, tuple):
        items = value if isinstance(value, list | tuple) else str(value).split(",")
        return tuple(str(item).strip() for item in items if str(item).strip())
    if not isinstance(value, str | Path):
        raise refusal("expected_text")
    return str(value)
