"""The catalogue of everything said to the user, in English and Chinese.

Each module here holds one area's `TEXTS`, a dict from a key to an (English, Chinese) pair of format strings.
A key is written `area.key`, and an area is imported only when one of its texts is needed.
"""

import re
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Literal

Language = Literal["en", "zh"]

_ENGLISH_FRAME = re.compile(
    r"\b(what|which|who|how|show|list|the|of|by|for|per|each|in|is|are|only|and|total|average)\b", re.IGNORECASE
)
_CHINESE_FRAME = re.compile(r"多少|哪|什么|吗|呢|是|的|各|每|按|只看|帮我|统计|分析")


def language_of(question: str) -> Language:
    """The language of a question. An English one may quote Chinese names, and the reverse."""
    if _CHINESE_FRAME.search(question):
        return "zh"
    return "zh" if _hanzi_in(question) and not _ENGLISH_FRAME.search(question) else "en"


def shows_its_language(words: str) -> bool:
    """A name or a period alone, such as `华东?` or `Q3`, could have been typed in either language."""
    if _CHINESE_FRAME.search(words) or _ENGLISH_FRAME.search(words):
        return True
    hanzi, english = _hanzi_in(words), len(re.findall(r"[A-Za-z]{2,}", words))
    return (hanzi > 4 and not english) or (english > 2 and not hanzi)


def _hanzi_in(words: str) -> int:
    return sum("\u3400" <= character <= "\u9fff" for character in words)


def text(key: str, language: Language, /, **values: Any) -> str:
    area, name = key.split(".", 1)
    english, chinese = import_module(f"{__name__}.{area}").TEXTS[name]
    template: str = chinese if language == "zh" else english
    return template.format(**{k: _render(v, language) for k, v in values.items()})


def _render(value: Any, language: Language) -> Any:
    if isinstance(value, Message):
        return value.render(language)
    if isinstance(value, list | tuple):
        return ("、" if language == "zh" else ", ").join(str(_render(item, language)) for item in value)
    return value


@dataclass(frozen=True)
class Message:
    """A text whose language is chosen later. One that is stored must have JSON values."""

    key: str
    values: dict[str, Any] = field(default_factory=dict)

    def render(self, language: Language = "en") -> str:
        return text(self.key, language, **self.values)
