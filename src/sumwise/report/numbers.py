"""A number as its column writes it: with its currency, percent sign or unit."""

import math
from typing import Any

from sumwise.messages import Language
from sumwise.schema import NumberStyle

_SCALES = {"万": 1e4, "亿": 1e8}


def format_number(value: Any, style: NumberStyle | None = None, language: Language = "en", exact: bool = False) -> str:
    """With `exact` nothing is rounded, as befits the bound of a filter."""
    if value is None:
        return "—"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    style = style or NumberStyle()
    if style.percent:
        return _digits(value * 100, exact) + "%"
    scale = style.scale if language == "zh" and abs(value) >= _SCALES.get(style.scale, math.inf) else ""
    digits = _digits(abs(value) / _SCALES[scale] if scale else abs(value), exact) + scale
    if style.currency.isalpha():
        digits += f" {style.currency}" if style.currency.isascii() else style.currency
    elif style.currency:
        digits = style.currency + digits
    elif style.unit:
        digits += f" {style.unit}"
    return "-" * (value < 0) + digits


def _digits(value: float, exact: bool) -> str:
    """Two decimals; below 1, three digits that count."""
    if isinstance(value, int):
        return f"{value:,}"
    if exact or not math.isfinite(value) or abs(value) >= 1e15:
        return f"{value:,.14g}"
    if 0 < abs(value) < 1e-9:
        return f"{value:.3g}"
    if 0 < abs(value) < 1:
        return f"{value:.{2 - math.floor(math.log10(abs(value)))}f}".rstrip("0").rstrip(".")
    return f"{value + 0.0:,.2f}".removesuffix(".00")
