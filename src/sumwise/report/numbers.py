"""A number as its column writes it: with its currency, percent sign or unit."""

import math
from typing import Any

from sumwise.messages import Language
from sumwise.schema import NumberStyle

_SCALES = {"万": 1e4, "亿": 1e8}


def format_number(value: Any, style: NumberStyle | None = None, language: Language = "en") -> str:
    if value is None:
        return "—"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    style = style or NumberStyle()
    if style.percent:
        return _digits(value * 100) + "%"
    scale = style.scale if language == "zh" and abs(value) >= _SCALES.get(style.scale, math.inf) else ""
    digits = _digits(abs(value) / _SCALES[scale] if scale else abs(value)) + scale
    if style.currency.isalpha():
        digits += f" {style.currency}" if style.currency.isascii() else style.currency
    elif style.currency:
        digits = style.currency + digits
    elif style.unit:
        digits += f" {style.unit}"
    return "-" * (value < 0) + digits


def _digits(value: float) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    if value and abs(value) < 0.1:
        return f"{value:.{min(2 - math.floor(math.log10(abs(value))), 12)}f}".rstrip("0")
    return f"{value:,.2f}".removesuffix(".00")
