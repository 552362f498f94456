"""Dates and timestamps as people write them."""

import re
from datetime import date, datetime, timedelta, timezone

from sumwise.reading import words
from sumwise.reading.numbers import narrowed

_ISO_DAY = re.compile(r"[12][0-9]{3}-[0-9]{2}-[0-9]{2}")
_WEEKDAY = re.compile(rf"\(?(?:{words.WEEKDAY})\)?,?", re.IGNORECASE)
_TIME = re.compile(
    r"(?:,? +(?:at )?|T|(?<=日))(?P<half>上午|下午)? ?(?P<hour>\d{1,2})[:时点](?P<minute>\d{1,2})分?"
    r"(?::?(?P<second>\d{1,2})秒?(?:[.,](?P<fraction>\d{1,9}))?)? ?(?P<meridiem>[ap])?(?(meridiem)\.?m\.?)"
    r" ?(?P<zone>Z|UTC|GMT|[-+]\d{2}(?::?\d{2})?)?$",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d{1,2})\2(\d{1,2})\.?")
_CHINESE = re.compile(r"(\d{4}|\d{2}) ?年 ?(\d{1,2}) ?月 ?(\d{1,2}) ?[日号]?")
_COMPACT = re.compile(r"((?:19|20)\d{2})(\d{2})(\d{2})(?: ?(\d{2})(\d{2})(\d{2}))?")
_ANY_ORDER = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d{1,2})")
_DAY, _NAME, _YEAR = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?", r"(?P<month>[^\W\d]{3,10})\.?", r"(?P<year>\d{4}|\d{2})"
_NAMED = (
    re.compile(rf"{_DAY}[-/ ]?{_NAME},?[-/ ]?{_YEAR}"),
    re.compile(rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}"),
    re.compile(rf"(?P<year>\d{{4}})[-/ ]{_NAME}[-/ ]{_DAY}"),
)
_CENTURY_PIVOT = 50
_SERIAL_ZERO = datetime(1899, 12, 30)
SERIALS = (18_264, 73_051)  # Excel's day numbers from 1950 to 2099


def parse_date(text: str, order: str) -> date | None:
    """The date or timestamp that `text` spells. `order` settles only forms such as 05/03/2024."""
    if not 6 <= len(text) <= 60:
        return None
    try:
        if _ISO_DAY.fullmatch(text):
            return date.fromisoformat(text)
        text = _WEEKDAY.sub("", narrowed(text)).strip()
        clock = _TIME.search(text)
        day = _day(text[: clock.start()].strip() if clock else text, order)
        return _at(day, clock) if day and clock else day
    except ValueError:
        return None


def from_serial(number: float) -> date:
    moment = _SERIAL_ZERO + timedelta(seconds=round(number * 86_400))
    return moment.date() if number == int(number) else moment


def _day(text: str, order: str) -> date | None:
    if found := _YEAR_FIRST.fullmatch(text):
        return date(int(found[1]), int(found[3]), int(found[4]))
    if found := _CHINESE.fullmatch(text):
        return date(_year(found[1]), int(found[2]), int(found[3]))
    if found := _COMPACT.fullmatch(text):
        return datetime.strptime("".join(found.groups()), "%Y%m%d%H%M%S") if found[4] else date.fromisoformat(text)
    if found := _ANY_ORDER.fullmatch(text):
        parts = dict(zip(order, (found[1], found[3], found[4]), strict=True))
        if len(parts["y"]) == 1 or len(parts["d"]) > 2:
            return None
        return date(_year(parts["y"]), int(parts["m"]), int(parts["d"]))
    for form in _NAMED:
        if (found := form.fullmatch(text)) and (month := words.MONTHS.get(found["month"].lower())):
            return date(_year(found["year"]), month, int(found["day"]))
    return None


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < _CENTURY_PIVOT else 1900)


def _at(day: date, clock: re.Match[str]) -> datetime:
    hour = int(clock["hour"])
    if (half := (clock["meridiem"] or clock["half"] or "").lower()) and hour <= 12:
        hour = hour % 12 + (12 if half in ("p", "下午") else 0)
    zone = None
    if offset := clock["zone"]:
        digits = offset[1:].replace(":", "") if offset[0] in "+-" else "0"
        shift = timedelta(hours=int(digits[:2]), minutes=int(digits[2:] or 0))
        zone = timezone(-shift if offset[0] == "-" else shift)
    micro = int((clock["fraction"] or "").ljust(6, "0")[:6])
    return datetime(day.year, day.month, day.day, hour, int(clock["minute"]), int(clock["second"] or 0), micro, zone)
