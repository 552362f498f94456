"""Times of day that bound a timestamp: "after 8pm", "between 9am and 5pm", 晚上8点以后."""

import re

from sumwise.query.linking.lattice import Lattice
from sumwise.query.linking.tokens import Sense

_ENGLISH = r"(?:\d{1,2}(?::00)? ?[ap]m|\d{1,2}:00|noon|midday|midnight)"
_CHINESE = (
    r"(?:(?:凌晨|早上|早晨|上午|中午|下午|傍晚|晚上|夜里)?(?:\d{1,2}|[一二两三四五六七八九]|十[一二]?)(?:点钟?|:00))"
)
_FORMS = (
    rf"\b(?:between|from) (?P<start>{_ENGLISH}) (?:and|to|until) (?P<end>{_ENGLISH})\b",
    rf"\b(?:after|from|since) (?P<start>{_ENGLISH})\b(?: onwards?)?",
    rf"\b(?:before|until) (?P<end>{_ENGLISH})\b",
    rf"(?P<start>{_CHINESE})[到至~-](?P<end>{_CHINESE})(?:之间)?",
    rf"(?P<start>{_CHINESE})(?:及?[以之]?后|起)",
    rf"(?P<end>{_CHINESE})[以之]?前",
)
_NUMERALS = "零一二三四五六七八九"


def offer_clock_times(lattice: Lattice) -> None:
    if not re.search(r"\d ?[ap]m|:00|noon|mid(day|night)|点", lattice.text):
        return
    for form in _FORMS:
        for match in re.finditer(form, lattice.text):
            said = match.groupdict()
            start = _hour(said["start"]) if "start" in said else 0
            end = (_hour(said["end"]) or 24) if "end" in said else 24
            # In 下午2点到5点 the second time is in the afternoon too.
            end += 12 * (end < start < end + 12 and bool(re.fullmatch(r"[^凌早上中下傍晚夜]+点", said.get("end", ""))))
            if start < 24 and end <= 24 and start != end:
                lattice.offer(match.span(), [Sense("clock", -0.2, data=(start, end))])


def _hour(said: str) -> int:
    if said in ("noon", "midday", "midnight"):
        return 0 if said == "midnight" else 12
    if digits := re.search(r"\d+", said):
        hour = int(digits[0])
    else:
        numerals = said.replace("两", "二")
        hour = 10 * ("十" in numerals) + sum(_NUMERALS.index(each) for each in numerals if each in _NUMERALS)
    if hour == 12 and re.search("am|凌晨|晚上|夜里", said):
        return 0
    return hour + 12 * ((hour < 12 and bool(re.search("pm|下午|傍晚|晚上", said))) or (hour < 3 and "中午" in said))
