"""Small matters of grammar in the two languages, for whatever says what a query computes."""

import re
from functools import reduce
from typing import Any

from sumwise.messages import Language
from sumwise.report.sentences import spaced_text

_SIGN_NAMES = {">": "over", ">=": "at_least", "<": "under", "<=": "at_most", "=": "equal", "<>": "unequal"}
_PREFIXED = ("sum", "avg", "min", "max")
_ALREADY_A_FIGURE = re.compile(r"(total|average|avg|mean|highest|lowest|max|min)\b|总|平均|最[高低大小]", re.IGNORECASE)
_IRREGULAR = {"person": "people", "child": "children", "man": "men", "woman": "women", "staff": "staff"}


def say(key: str, language: Language, /, **values: Any) -> str:
    return spaced_text(f"intent.{key}", language, **values)


def figure_name(function: str, name: str, language: Language, extra: str = "") -> str:
    """A short form such as 总销售额 suits only a plain name in the language itself."""
    foreign = language == "zh" and name[-1:].isascii()
    if function in _PREFIXED and (foreign or _ALREADY_A_FIGURE.match(name)):
        return say(f"{function}_of", language, name=name)
    if function == "count" and (foreign or name.endswith(("数", "量"))):
        return say("count_of", language, name=name)
    return say(function, language, name=name, extra=extra)


def all_of(parts: list[str], language: Language) -> str:
    if len(parts) < 2:
        return "".join(parts)
    return say("both", language, first=say("and_also", language).join(parts[:-1]), second=parts[-1])


def any_of(parts: list[str], language: Language) -> str:
    return reduce(lambda first, second: say("either", language, first=first, second=second), parts)


def bound(sign: str, value: str, language: Language) -> str:
    """As in "at least 3"."""
    return say(_SIGN_NAMES[sign], language, value=value)


def singular(noun: str) -> str:
    for one, several in _IRREGULAR.items():
        noun = re.sub(rf"\b{several}$", one, noun)
    return re.sub(r"(?<=[^aeiouv])ies$|(?<=ss|ch|sh)es$|(?<=x)es$|(?<=[a-z][^isu])s$", _singular_ending, noun)


def _singular_ending(ending: re.Match[str]) -> str:
    return "y" if ending[0] == "ies" else ""


def plural(noun: str) -> str:
    """Of an English noun; anything else stays as it is."""
    head, _, last = noun.rpartition(" ")
    if not re.search(r"[a-z]{2}$", last) or singular(last) != last or last.endswith(("ed", "by", "no")):
        return noun
    if last in _IRREGULAR:
        return f"{head} {_IRREGULAR[last]}".strip()
    if re.search(r"[^aeiou]y$", last):
        return noun[:-1] + "ies"
    return noun + ("es" if last.endswith(("s", "x", "ch", "sh")) else "s")


def in_prose(header: str) -> str:
    """`Unit_Price` and `unitPrice` as "unit price". Capitals that spell something, as in VAT, stay."""
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", header).replace("_", " ").split()
    return " ".join(word.lower() if word.istitle() and len(word) > 1 else word for word in words) or header
