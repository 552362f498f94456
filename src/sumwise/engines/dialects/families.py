"""The broad types that decide how an expression is translated: integer division, date arithmetic, text order."""

from collections.abc import Iterable
from typing import Literal

from sqlglot import exp

# A span is the difference of two timestamps. On a server it is a number of seconds.
Family = Literal["text", "integer", "real", "boolean", "date", "timestamp", "instant", "span"]

MOMENTS = ("date", "timestamp", "instant")
MODIFIERS = (exp.Window, exp.Filter, exp.WithinGroup, exp.IgnoreNulls, exp.Escape)
SECONDS_IN = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
TYPE_NAMES: dict[Family | None, str] = {
    "text": "TEXT",
    "integer": "BIGINT",
    "real": "DOUBLE",
    "boolean": "BOOLEAN",
    "date": "DATE",
    "timestamp": "TIMESTAMP",
    "instant": "TIMESTAMPTZ",
}

_WIDEST_FIRST: tuple[Family, ...] = ("instant", "timestamp", "date", "span", "real", "integer", "boolean", "text")


def family_of_type(sql_type: exp.DataType) -> Family | None:
    families: dict[Family, Iterable[exp.DType]] = {
        "boolean": [exp.DType.BOOLEAN],
        "text": exp.DataType.TEXT_TYPES,
        "integer": exp.DataType.INTEGER_TYPES,
        "real": exp.DataType.REAL_TYPES,
        "date": [exp.DType.DATE],
        "timestamp": [exp.DType.TIMESTAMP, exp.DType.TIMESTAMPNTZ, exp.DType.DATETIME],
        "instant": [exp.DType.TIMESTAMPTZ],
    }
    return next((family for family, types in families.items() if sql_type.this in types), None)


def family_of(node: exp.Expr) -> Family | None:
    """As `annotate` has marked it; None for NULL, and for what no rule depends on."""
    family: Family | None = node.meta.get("family")
    return family


def widest(families: Iterable[Family | None]) -> Family | None:
    present = set(families)
    return next((family for family in _WIDEST_FIRST if family in present), None)
