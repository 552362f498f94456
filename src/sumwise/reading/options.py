"""What the user may override about how a file is read."""

import codecs
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from sumwise.errors import InputError

READER_VERSION = 4  # part of the cache key: raise it whenever a file would be read differently
DATE_ORDERS = ("dmy", "mdy", "ymd")
COLUMN_TYPES = ("text", "number", "date", "boolean")
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
_DATE_ORDER_NAMES = {"day-first": "dmy", "month-first": "mdy", "year-first": "ymd"}


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left as None is worked out from the file."""

    sheet: str | None = None  # its name, or its position counted from 1
    header_row: int | None = None  # counted from 1; 0 says that there is no header
    encoding: str | None = None
    separator: str | None = None
    date_order: str | None = None
    column_types: dict[str, str] = field(default_factory=dict)  # "column" or "table.column": a kind
    decimal: str | None = None  # "." or ","

    def __post_init__(self) -> None:
        for name in ("sheet", "encoding", "separator", "date_order", "decimal"):
            value = getattr(self, name)
            object.__setattr__(self, name, None if value is None or value == "" else str(value))
        if self.separator:
            object.__setattr__(self, "separator", _SEPARATOR_NAMES.get(self.separator.lower(), self.separator))
        if self.date_order:
            order = self.date_order.lower()
            object.__setattr__(self, "date_order", _DATE_ORDER_NAMES.get(order, order))
        self._check()

    def _check(self) -> None:
        if self.header_row is not None and (type(self.header_row) is not int or self.header_row < 0):
            raise InputError("reading.bad_header_row", value=str(self.header_row))
        if self.separator and (len(self.separator) != 1 or self.separator in '"\r\n\0'):
            raise InputError("reading.bad_separator", value=self.separator)
        if self.encoding:
            try:
                b"a".decode(codecs.lookup(self.encoding).name, "ignore")
            except (LookupError, ValueError):
                raise InputError("reading.bad_encoding", value=self.encoding) from None
        if not isinstance(self.column_types, Mapping):
            raise InputError("reading.bad_column_types")
        _one_of("date_order", self.date_order, DATE_ORDERS)
        _one_of("decimal", self.decimal, (".", ","))
        for column, kind in self.column_types.items():
            _one_of(column, str(kind), COLUMN_TYPES)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "ReadOptions":
        known = [spec.name for spec in fields(cls)]
        for name in values:
            _one_of("options", name, tuple(known))
        return cls(**{name: value for name, value in values.items() if value is not None})


def _one_of(name: str, value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise InputError("reading.bad_choice", name=name, value=value, choices=[f'"{c}"' for c in choices])
