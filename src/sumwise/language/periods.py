"""Find the periods in a question: single ones, ranges, open ranges and lists that share a year."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from sumwise.language import dates
from sumwise.language import period_words as words
from sumwise.language.number_words import CHINESE_DIGITS, CHINESE_SCALES, NOT_NUMBERS
from sumwise.language.numerals import read_count
from sumwise.language.period_forms import Draft, FormReader, Grain
from sumwise.language.scanner import Scanner, Words, is_digit, is_letter
from sumwise.messages import Language, text

__all__ = ["Grain", "Period", "find_periods", "label"]

# Long enough to reach a 29 February or a week 53.
_YEARS_SEARCHED = 9


@dataclass(frozen=True)
class Period:
    """The days from `start` up to but not including `end`. An open side is None.

    `relative` periods move with today. `parts` are the two ends of "from A to B".
    """

    span: tuple[int, int]
    start: date | None
    end: date | None
    grain: Grain
    relative: bool = False
    assumed_year: bool = False
    parts: tuple["Period", ...] = ()


class _Mention(NamedTuple):
    start: int
    end: int
    draft: Draft
    # The word that joins it to the mention before, if nothing else lies between them.
    joiner: str = ""
    assumed_year: bool = False


def find_periods(text: str, today: date, fiscal_year_start: int = 1, latest_data: date | None = None) -> list[Period]:
    """The periods in normalised, lower-case text, in order and without overlap.

    A missing year is the latest in which the period has begun, by today and by `latest_data`. A fiscal year is named
    after the year in which it ends, and numbered quarters, H1, H2 and YTD follow it.
    """
    mentions = _credible(_mentions(FormReader(text, today, fiscal_year_start)))
    mentions = _with_years(mentions, min(today, latest_data or today))
    scan = Scanner(text)
    periods: list[Period] = []
    index = 0
    while index < len(mentions):
        period = _placed(mentions[index])
        index += 1
        if period is None:
            continue
        floor = periods[-1].span[1] if periods else 0
        following = mentions[index] if index < len(mentions) else None
        joined = following and _range(period, following, scan, floor)
        index += bool(joined)
        ceiling = mentions[index].start if index < len(mentions) else len(text)
        periods.append(joined or _bounded(period, Scanner(text[:ceiling]), floor, today, text))
    return _with_year_earlier(periods, text, today)


def _mentions(reader: FormReader) -> list[_Mention]:
    mentions: list[_Mention] = []
    at = 0
    while at < len(reader.text):
        if phrase := words.YEAR_EARLIER.starting(reader.text, at):
            at += len(phrase)
            continue
        joiner = _joiner(reader.text[mentions[-1].end : at]) if mentions and at - mentions[-1].end < 24 else ""
        draft = None
        if _may_start(reader, at, bool(joiner)):
            draft = reader.read(at, mentions[-1].draft if joiner else None)
        if draft:
            mentions.append(_Mention(at, reader.at, draft, joiner))
            at = reader.at
        else:
            at += 1
    return mentions


def _joiner(between: str) -> str:
    scan = Scanner(between)
    scan.take(words.EDGE_AFTER)
    rest = between[scan.at :].strip()
    rest = rest.removesuffix(words.EDGE_BEFORE.ending(rest, len(rest))).removesuffix(" the").strip()
    return rest if rest in words.RANGE_JOINERS.values or rest in words.LIST_JOINERS.values else ""


def _may_start(scan: Scanner, at: int, joined: bool) -> bool:
    """A period starts neither inside a word, nor inside a number or a code such as inv-2024."""
    char, before = scan.char(at), scan.char(at - 1)
    if not char.isalnum() and char not in words.APOSTROPHE.values:
        return False
    if char.isascii():
        if is_letter(before) or is_digit(before) or before == "_":
            return False
        earlier = scan.char(at - 2)
        if is_digit(char) and not joined and before in ("-", ".", "/", ",", ":"):
            coded = is_letter(earlier) and before == "-" and not scan.behind(at - 1, words.BOUND_BEFORE)
            return not (coded or is_digit(earlier))
        return True
    inside_numeral = before in CHINESE_SCALES and char in CHINESE_DIGITS
    return not inside_numeral and not words.NOT_ACROSS_START.straddles(scan.text, at)


def _credible(mentions: list[_Mention]) -> list[_Mention]:
    """Without the bare numbers that nothing shows to be years. 1990 to 2005 are years; 1500 to 2000 are not."""

    def vouches(mention: _Mention, other: _Mention) -> bool:
        year, other_year = mention.draft.year or 0, other.draft.year or 0
        if abs(year - other_year) > 60:
            return False
        return not other.draft.doubtful or (min(year, other_year) >= 1900 and bool(year % 50 or other_year % 50))

    kept: list[_Mention] = []
    for index, mention in enumerate(mentions):
        neighbours = [mentions[index - 1]] if mention.joiner else []
        neighbours += [other for other in mentions[index + 1 : index + 2] if other.joiner]
        if not mention.draft.doubtful or any(vouches(mention, other) for other in neighbours):
            attached = bool(kept) and kept[-1].end == mentions[index - 1].end
            kept.append(mention if attached else mention._replace(joiner=""))
    return kept


def _start_in(draft: Draft, year: int | None) -> date | None:
    try:
        return None if year is None else draft.place(year)[0]
    except ValueError:
        return None


def _with_years(mentions: list[_Mention], latest: date) -> list[_Mention]:
    """Give each mention a year: that of its list or range, else the last one stated, else the latest possible."""
    mentions = list(mentions)
    for index in range(len(mentions) - 1, 0, -1):
        later, earlier = mentions[index], mentions[index - 1]
        if later.joiner and later.draft.year_trails and earlier.draft.year is None:
            mentions[index - 1] = _borrow_year(earlier, later, later.joiner, -1)
    for index, mention in enumerate(mentions):
        if mention.draft.year is not None:
            continue
        previous = mentions[index - 1] if index else None
        if previous and (mention.joiner in words.RANGE_JOINERS.values or not previous.assumed_year):
            mention = _borrow_year(mention, previous, mention.joiner, 1)
        if mention.draft.year is None:
            years = range(latest.year + 1, latest.year - _YEARS_SEARCHED, -1)
            year = next((y for y in years if (_start_in(mention.draft, y) or date.max) <= latest), latest.year)
            mention = mention._replace(draft=mention.draft._replace(year=year), assumed_year=True)
            if previous and previous.assumed_year:
                mentions[index - 1], mention = _nearest_pair(previous, mention)
        mentions[index] = mention
    return mentions


def _borrow_year(mention: _Mention, lender: _Mention, joiner: str, direction: int) -> _Mention:
    year = lender.draft.year
    start, lender_start = _start_in(mention.draft, year), _start_in(lender.draft, year)
    if year is None or (start == lender_start and mention.draft.grain == lender.draft.grain):
        return mention
    # November to February runs over New Year.
    if start and lender_start and joiner in words.RANGE_JOINERS.values and (start - lender_start).days * direction < 0:
        year += direction
    draft = mention.draft._replace(year=year, relative=lender.draft.relative, year_trails=direction < 0)
    return mention._replace(draft=draft, assumed_year=lender.assumed_year or not joiner)


def _nearest_pair(first: _Mention, second: _Mention) -> tuple[_Mention, _Mention]:
    """Asked in March, "March and April" are both last year's; "December and January" stay in two years."""
    year = min(first.draft.year or 0, second.draft.year or 0)
    a, b = _start_in(first.draft, first.draft.year), _start_in(second.draft, second.draft.year)
    c, d = _start_in(first.draft, year), _start_in(second.draft, year)
    if a and b and c and d and abs(c - d) < abs(a - b):
        return first._replace(draft=first.draft._replace(year=year)), second._replace(
            draft=second.draft._replace(year=year)
        )
    return first, second


def _placed(mention: _Mention) -> Period | None:
    """The mention as a period, unless the calendar has no such day."""
    draft = mention.draft
    try:
        start, end = draft.place(draft.year or 0)
    except ValueError:
        return None
    first = None if draft.open_start else start
    return Period((mention.start, mention.end), first, end, draft.grain, draft.relative, mention.assumed_year)


def _word_before(scan: Scanner, at: int, table: Words, floor: int) -> tuple[str, int]:
    """The phrase that ends before a position and where it starts, if that is not before `floor`."""
    phrase = scan.behind(at, table)
    start = scan.previous_end(at) - len(phrase)
    return (phrase, start) if phrase and start >= floor else ("", at)


def _range(first: Period, following: _Mention, scan: Scanner, floor: int) -> Period | None:
    second = _placed(following) if following.joiner else None
    if not (second and first.start and second.start and second.end) or second.start < first.start:
        return None
    _, start = _word_before(scan, first.span[0], words.EDGE_BEFORE, floor)
    opener, opened = _word_before(scan, _word_before(scan, start, words.THE, floor)[1], words.OPENERS, floor)
    scan.at = second.span[1]
    scan.take(words.EDGE_AFTER)
    closer = scan.take(words.BETWEEN_AFTER)
    paired = following.joiner in words.AND.values and (opener == words.BETWEEN or closer)
    # 2024/25 is one stretch.
    paired = paired or (following.joiner == "/" and second.grain == "year" and following.end - following.start == 2)
    if not paired and following.joiner not in words.RANGE_JOINERS.values:
        return None
    return Period(
        (opened if opener else start, scan.at),
        first.start,
        second.end,
        "range",
        first.relative or second.relative,
        first.assumed_year or second.assumed_year,
        (first, second),
    )


def _bounded(period: Period, scan: Scanner, floor: int, today: date, whole_text: str) -> Period:
    """The period with the words around it that leave one side open: since, before, 以来, 截至."""
    if period.start is None:
        return period
    edge_word, start = _word_before(scan, period.span[0], words.EDGE_BEFORE, floor)
    _, start = _word_before(scan, start, words.THE, floor)
    start -= scan.char(start - 1) == "-"
    scan.at = period.span[1]
    edge = scan.take_value(words.EDGE_AFTER) if not edge_word else words.EDGE_BEFORE.values[edge_word]
    edged = scan.at
    before, bound_start = _word_before(scan, start, words.BOUND_BEFORE, floor)
    opener, opened = _word_before(scan, start, words.OPENERS, floor)
    after = "" if words.NOT_BOUNDS.starting(whole_text, scan.next_start()) else scan.take(words.BOUND_AFTER)
    # 2025年前五名 is a ranking.
    ranks = len(after) == 1 and read_count(Scanner(whole_text, scan.at)) and not scan.sees(NOT_NUMBERS)
    if ranks or (after == words.NEEDS_OPENER and not opener):
        after, scan.at = "", edged
    if after:
        bound, start = words.BOUND_AFTER.values[after], bound_start if before else opened if opener else period.span[0]
    elif before:
        bound, start = words.BOUND_BEFORE.values[before], bound_start
    elif opener == words.FROM and _takes_onwards(scan, whole_text):
        bound, start = words.SINCE, opened
    elif edge == words.END and (by := _word_before(scan, start, words.BY, floor))[0]:
        bound, start = words.UNTIL, by[1]
    else:
        return period
    early = period.end if edge == words.END else period.start
    late = period.start if edge == words.START else period.end
    first, last = {
        words.SINCE: (early, None),
        words.AFTER: (late, None),
        words.BEFORE: (None, early),
        words.UNTIL: (None, late),
        words.TO_NOW: (early, today + timedelta(1)),
    }[bound]
    if bound == words.TO_NOW and after in words.WITHIN_PERIOD and last and period.end:
        last = min(last, period.end)
    relative = period.relative or bound == words.TO_NOW
    return Period((start, scan.at), first, last, "range", relative, period.assumed_year)


def _takes_onwards(scan: Scanner, whole_text: str) -> bool:
    if not scan.take(words.ONWARDS):
        return False
    rest = Scanner(whole_text, scan.at)
    return rest.next_start() == len(whole_text) or bool(rest.sees(words.AFTER_ONWARDS))


def _with_year_earlier(periods: list[Period], text: str, today: date) -> list[Period]:
    """Add 去年同期: the question's other period a year earlier, or else last year up to today's date."""
    phrase = next((phrase for phrase in words.YEAR_EARLIER.values if phrase in text), "")
    at = text.find(phrase)
    if not phrase or any(period.span[0] < at + len(phrase) and at < period.span[1] for period in periods):
        return periods
    unit = words.YEAR_EARLIER.values[phrase]
    start, end = dates.unit_around(today, unit)
    current = Period((0, 0), start, today + timedelta(1) if unit == words.YEAR else end, "range", relative=True)
    base = next((period for period in reversed(periods) if period.span[0] < at), periods[0] if periods else current)
    earlier = replace(
        base,
        span=(at, at + len(phrase)),
        start=base.start and dates.year_earlier(base.start),
        end=base.end and dates.year_earlier(base.end),
        parts=(),
    )
    if earlier.end and earlier.start == earlier.end:
        # The year before has no 29 February.
        earlier = replace(earlier, start=earlier.end - timedelta(1))
    return sorted([*periods, earlier], key=lambda period: period.span)


def label(period: Period, language: Language) -> str:
    """The period in words that leave no doubt about its days: "Q3 2025", 2025年3月至2025年6月."""
    start, end = period.start, period.end
    edges = [day for day in (start, end) if day]
    if not edges:
        return text("periods.all_time", language)
    unit = words.DAY
    if all(day.day == 1 for day in edges):
        unit = words.YEAR if all(day.month == 1 for day in edges) else words.MONTH
    if start is None or end is None:
        return text("periods.since" if start else "periods.before", language, edge=_name(edges[0], unit, language))
    for key, length in (("quarter", words.QUARTER), ("half", words.HALF)):
        if period.grain == key and (start, end) == dates.unit_around(start, length):
            number = start.month // length + 1
            return text(f"periods.{key}{number if key == 'half' else ''}", language, year=start.year, number=number)
    first, last = _name(start, unit, language), _name(end - timedelta(1), unit, language)
    return first if first == last else text("periods.range", language, first=first, last=last)


def _name(day: date, unit: int, language: Language) -> str:
    key = {words.DAY: "day", words.MONTH: "month", words.YEAR: "year"}[unit]
    month = text("periods.months", language).split()[day.month - 1]
    return text(f"periods.{key}", language, year=day.year, month=month, day=day.day)
