"""Numbers as people write them: with separators, currency signs, brackets, percentages, 万 and 亿."""

import math
import re
import unicodedata
from typing import NamedTuple

from sumwise.reading import words

_CURRENCY = "|".join(map(re.escape, sorted(words.CURRENCIES, key=len, reverse=True)))
_DRESSED = re.compile(
    rf"(?P<lead>[-+(]?) ?(?P<before>{_CURRENCY})? ?(?P<sign>[-+(]?) ?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)(?:\.|[.,]-{1,2})?(?:[eE](?P<exponent>[-+]?[0-9]{1,3}))?"
    rf" ?(?P<scale>{'|'.join(words.SCALES)}|%|‰)? ?(?P<close>\)?) ?(?P<after>{_CURRENCY})?(?P<trail>[-)]?)"
)
_TWO_SCALES = re.compile(r"(\d{1,5})亿(\d{1,4})万(元?)")
_PLAIN = re.compile(r"-?[0-9]{1,30}(\.[0-9]+)?")
_DIGITS = {
    ".": re.compile(
        r"(?:[0-9]*|[1-9][0-9]{0,2}(?:([,' ])[0-9]{3}(?:\1[0-9]{3})*|(?:,[0-9]{2})+,[0-9]{3}))(?:\.[0-9]+)?"
    ),
    ",": re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}([.' ])[0-9]{3}(?:\1[0-9]{3})*)(?:,[0-9]+)?"),
}
_TO_PLAIN = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
_SIGNS = str.maketrans("−–‒’。", "---'.")
_POWERS = {**words.SCALES, "%": -2, "‰": -3}
_RAISED = re.compile("[²³¹⁰-⁹①-⒛]")


class Number(NamedTuple):
    value: int | float
    currency: str = ""
    scale: str = ""  # a word of words.SCALES, % or ‰


def narrowed(text: str) -> str:
    """Full-width digits and signs, and unusual spaces, as their ordinary forms."""
    if text.isascii() or _RAISED.search(text):  # a footnote mark must not turn into a digit
        return text
    return unicodedata.normalize("NFKC", text).translate(_SIGNS)


def parse_number(text: str, decimal: str) -> Number | None:
    """The number that `text` spells with this decimal mark, if it spells one."""
    if (plain := _PLAIN.fullmatch(text)) and (decimal == "." or not plain[1]):
        return Number(float(text) if plain[1] else int(text))
    if mixed := _TWO_SCALES.fullmatch(text):
        return Number(int(mixed[1]) * 10**8 + int(mixed[2]) * 10**4, words.CURRENCIES.get(mixed[3], ""), "亿")
    found = _DRESSED.fullmatch(narrowed(text)) if len(text) < 60 else None
    if not found or not _DIGITS[decimal].fullmatch(found["digits"]) or (found["before"] and found["after"]):
        return None
    signs = found["lead"] + found["sign"] + found["close"] + found["trail"]
    if signs not in ("", "+", "-", "()"):
        return None
    digits, exponent = found["digits"].translate(_TO_PLAIN[decimal]), found["exponent"] or ""
    if exponent.isdigit() and "." not in digits:  # 12E3 is more often a code
        return None
    power = int(exponent or 0) + _POWERS.get(found["scale"], 0)
    value = int(digits) if digits.isdigit() and not power else float(f"{digits}e{power}")
    if not math.isfinite(value):
        return None
    currency = words.CURRENCIES.get(found["before"] or found["after"], "")
    return Number(-value if signs in ("-", "()") else value, currency, found["scale"] or "")
