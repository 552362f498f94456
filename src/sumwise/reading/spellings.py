"""Point out spellings that look like one value, such as 上海 and 上海市."""

from collections import defaultdict
from collections.abc import Iterable

from sumwise.messages import Message
from sumwise.reading import words
from sumwise.reading.numbers import narrowed

_GROUPS_SHOWN = 3


def lookalike_warning(column: str, values: Iterable[str]) -> Message | None:
    """The values are never merged: only the user knows whether 吉林 is 吉林市."""
    groups = defaultdict(list)
    for value in dict.fromkeys(values):
        groups[_key(value)].append(value)
    alike = [" / ".join(group[:4]) for key, group in groups.items() if len(group) > 1 and len(key) > 1]
    return Message("reading.lookalikes", {"column": column, "values": alike[:_GROUPS_SHOWN]}) if alike else None


def _key(value: str) -> str:
    text = narrowed(value).casefold().strip()
    stem = words.NAME_SUFFIXES.sub("", text)
    text = stem if len(stem) > 1 else text
    # Between digits a space or a dot changes the value.
    return text if any(map(str.isdigit, text)) else "".join(c for c in text if c not in " .,'·")
