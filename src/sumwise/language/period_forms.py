"""Read one period at a position: a year, a part of a year, a date in digits, or a stretch counted from today."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from typing import Literal, NamedTuple

from sumwise.language import dates, number_words
from sumwise.language import period_words as words
from sumwise.language.dates import Stretch
from sumwise.language.numerals import read_count, read_english_ordinal
from sumwise.language.scanner import Scanner, Words, is_digit, is_han, is_letter

Grain = Literal["day", "week", "month", "quarter", "half", "year", "range"]

_GRAINS: dict[int, Grain] = {
    words.DAY: "day",
    words.WEEK: "week",
    words.MONTH: "month",
    words.QUARTER: "quarter",
    words.HALF: "half",
    words.YEAR: "year",
}
_SEPARATED = re.compile(r"([0-9]{1,4})([-/.])([0-9]{1,4})(?:\2([0-9]{1,4}))?(?![0-9])")
# l30d and t12m, but not t2d, which is a diagnosis.
_SHORT_BACK = re.compile(r"[lt](?:[3-9]|[0-9]{2,3})[dwm]")
_EARLIEST_YEAR = 1000
# Further from today than this, four digits are a year only if a neighbouring word says so.
_FAMILIAR_YEARS = range(-15, 3)


class Draft(NamedTuple):
    """A period whose year may be open. `place` gives its days in a year, and raises ValueError if it has none."""

    grain: Grain
    place: Callable[[int], Stretch]
    year: int | None = None
    relative: bool = False
    fiscal: bool = False
    month: int | None = None
    # A bare number, which needs a neighbour to show that it is a year.
    doubtful: bool = False
    # The year stood last, as in "March and April 2025", so it also covers what came before.
    year_trails: bool = False
    # Only its end counts, as in "more than a year ago".
    open_start: bool = False


class _Year(NamedTuple):
    number: int
    relative: bool = False
    fiscal: bool = False
    bare: bool = False
    short: bool = False


def _fixed(grain: Grain, stretch: Stretch, relative: bool = True) -> Draft:
    month = stretch[0].month if grain == "day" else None
    return Draft(grain, lambda _: stretch, stretch[0].year, relative, month=month)


def _day(month: int, day: int, length: int = 1) -> Draft:
    return Draft("day" if length == 1 else "range", lambda y: dates.days(date(y, month, day), length), month=month)


def _month(month: int) -> Draft:
    return Draft("month", lambda year: dates.months(year, month, 1))


def _part_of(month: Draft, first: int, last: int) -> Draft:
    grain: Grain = "day" if first in (last, -1) else "range"
    number = month.place(2000)[0].month
    return month._replace(grain=grain, month=number, place=lambda y: dates.part_of_month(month.place(y), first, last))


class FormReader(Scanner):
    """Each form reads from the current position and returns a draft, or None with the position anywhere."""

    def __init__(self, text: str, today: date, fiscal_year_start: int) -> None:
        super().__init__(text)
        self.today = today
        self.fiscal_year_start = fiscal_year_start
        self._previous: Draft | None = None

    def read(self, start: int, previous: Draft | None = None) -> Draft | None:
        """The longest period at `start`, leaving the position at its end. `previous` is one joined to it."""
        self._previous = previous
        match = _SEPARATED.match(self.text, start)
        if match and match[4] and len(match[1]) == 4 and len(match[3]) <= 2:
            # The year of a mistyped date is not what was asked for.
            self.at = start
            return self._digits()
        return self._longest(
            start,
            self._rolling,
            *self._plain_forms(),
            self._falling_due,
            self._ago,
            self._named,
            self._decade,
            self._century,
            self._further_day,
            self._further_weekday,
            self._days_of_month,
            self._week_by_day,
            self._earlier_to_date,
            self._now_in_year,
            self._year_to_month,
        )

    def _plain_forms(self) -> tuple[Callable[[], Draft | None], ...]:
        return self._digits, self._year_first, self._year_last, self._stepped

    def _plain(self, grain: Grain) -> Draft | None:
        """A period of this grain, for the forms that are built on one."""
        draft = self._longest(self.next_start(), *self._plain_forms())
        return draft if draft and draft.grain == grain and not draft.doubtful else None

    def _longest(self, start: int, *forms: Callable[[], Draft | None]) -> Draft | None:
        best, best_end = None, start
        for form in forms:
            self.at = start
            draft = form()
            if draft and self.at > best_end and self._ends_cleanly():
                best, best_end = draft, self.at
        self.at = best_end
        return best

    def _ends_cleanly(self) -> bool:
        last, following = self.char(self.at - 1), self.char(self.at)
        if is_digit(last):
            return not (is_letter(following) or is_digit(following) or following == "_" or self._sees_decimals())
        return not words.NOT_ACROSS_END.straddles(self.text, self.at)

    def _sees_decimals(self) -> bool:
        return self.char(self.at) in (".", ":") and is_digit(self.char(self.at + 1))

    def _first_of(self, *forms: Callable[[], Draft | None]) -> Draft | None:
        start = self.at
        for form in forms:
            if draft := form():
                return draft
            self.at = start
        return None

    def _amount_follows(self) -> bool:
        return bool(self.sees(words.AMOUNT_AFTER)) and not self.sees(words.NOT_AMOUNT_AFTER)

    def _is_amount(self, start: int) -> bool:
        before = "" if self.behind(start, words.DATED_THAN) else self.behind(start, words.AMOUNT_BEFORE)
        return self._amount_follows() or (bool(before) and not (self._previous and before in words.COMPARING))

    # Years

    def _full_year(self, short: int) -> int:
        year = self.today.year // 100 * 100 + short
        return year - 100 if year > self.today.year + 10 else year

    def _fiscal_year_now(self) -> int:
        """A fiscal year is named after the calendar year in which it ends."""
        return self.today.year + (1 < self.fiscal_year_start <= self.today.month)

    def _months_of_year(self, grain: Grain, skipped: int, count: int, fiscal: bool) -> Draft:
        first = self.fiscal_year_start - 12 if fiscal and self.fiscal_year_start > 1 else 1
        return Draft(grain, lambda year: dates.months(year, first + skipped, count), fiscal=first != 1)

    def _year_digits(self) -> str:
        if digits := self.take_digits():
            return digits
        start = end = self.next_start()
        while self.char(end) in number_words.CHINESE_DIGITS:
            end += 1
        written = "".join(str(number_words.CHINESE_DIGITS[char]) for char in self.text[start:end])
        if len(written) != 4:
            return ""
        self.at = end
        return written

    def _year(self) -> _Year | None:
        if (step := self.take_value(words.RELATIVE_YEARS)) is not None:
            return _Year(self.today.year + step, relative=True)
        step = self.take_value(words.STEPS)
        fiscal = bool(self.take(words.FISCAL))
        if step is not None:
            return _Year(self._fiscal_year_now() + step, relative=True, fiscal=True) if fiscal else None
        named = fiscal or bool(self.take(words.YEAR_BEFORE))
        clipped = bool(self.take(words.APOSTROPHE))
        digits = self._year_digits()
        if len(digits) not in (2, 4):
            return None
        number = int(digits) if len(digits) == 4 else self._full_year(int(digits))
        if fiscal:
            number = self._closing_year(number)
        fiscal = fiscal or bool(self.take(words.FISCAL))
        marked = bool(self.take(words.YEAR_MARK))
        if not _EARLIEST_YEAR <= number <= self.today.year + 100:
            return None
        short = len(digits) == 2 and not (fiscal or clipped)
        if clipped and self.char(self.at) in words.APOSTROPHE.values:
            return None
        return _Year(number, fiscal=fiscal, bare=not (named or fiscal or marked or clipped), short=short)

    def _closing_year(self, opening: int) -> int:
        """The second year of FY2024/25."""
        end = self.at
        if self.char(end) in ("/", "-"):
            self.at += 1
            if self.take_digits() in (str(opening + 1), str(opening + 1)[2:]):
                return opening + 1
        self.at = end
        return opening

    def _is_recent(self, year: int, reach: int = 9) -> bool:
        return -reach <= year - self.today.year <= 1

    def _in_year(self, part: Draft, year: _Year) -> Draft:
        number = year.number
        if year.relative and part.fiscal and not year.fiscal:
            number += self._fiscal_year_now() - self.today.year
        elif year.fiscal and not part.fiscal and self.fiscal_year_start > 1:
            number -= (part.month or part.place(2000)[0].month) >= self.fiscal_year_start
        return part._replace(year=number, relative=year.relative)

    def _year_first(self) -> Draft | None:
        start = self.at
        year = self._year()
        if year is None:
            return None
        end = self.at
        self.take(words.LINK)
        attached = self.next_start() == end
        part = self._first_of(lambda: self._part(year.fiscal, in_year=True), self._week)
        if part and not (year.short and year.bare and not (attached and part.grain in ("quarter", "half"))):
            return None if year.bare and self.behind(start, words.AMOUNT_BEFORE) else self._in_year(part, year)
        self.at = end
        if year.short and not self._is_short_year(year, start):
            return None
        if year.bare and (self._is_amount(start) or self._is_among_amounts(start)):
            return None
        self.take(words.WHOLE_YEAR)
        familiar = year.number - self.today.year in _FAMILIAR_YEARS
        doubtful = year.bare and not familiar and not self.behind(start, words.TIME_BEFORE)
        whole = self._months_of_year("year", 0, 12, year.fiscal)
        return whole._replace(year=year.number, relative=year.relative, doubtful=doubtful)

    def _is_short_year(self, year: _Year, start: int) -> bool:
        """25年 is a year, unless it is a length of time. A bare 25 is one only in 2024-25 or 24和25年."""
        if not self._is_recent(year.number):
            return False
        if not year.bare:
            duration = self.sees(words.DURATION_AFTER) and not self.sees(words.NOT_AMOUNT_AFTER)
            return not (duration or self.behind(start, words.AMOUNT_BEFORE))
        if self._previous and self._previous.grain == "year" and self.char(start - 1) in ("-", "/"):
            return year.number > (self._previous.year or 0)
        return self._mark_comes_later(words.YEAR_MARK, 99)

    def _is_among_amounts(self, start: int) -> bool:
        """The 2020 of "between 2020 and 3500" or of "1,2020"."""
        ahead = Scanner(self.text, self.at)
        if ahead.take(words.RANGE_JOINERS) or ahead.take(words.AND):
            digits = ahead.take_digits()
            if len(digits) in (3, 5, 7) or (len(digits) == 4 and int(digits) > self.today.year + 50):
                return True
            if digits and ahead.sees(number_words.CURRENCY_AFTER):
                return True
        joiner = self.behind(start, words.RANGE_JOINERS) or self.behind(start, words.AND)
        before = self.char(self.previous_end(self.previous_end(start) - len(joiner)) - 1)
        return bool(joiner) and is_digit(before) and self._previous is None

    def _year_last(self) -> Draft | None:
        step = self.take_value(words.STEPS) if self._sees_stepped_month() else None
        fiscal = bool(self.take(words.FISCAL))
        start = self.at
        for needs_year in (False, True):
            self.at = start
            part = self._first_of(self._week, self._edge_months) if needs_year else self._part(fiscal, in_year=False)
            if part is None:
                continue
            if step is not None:
                return self._stepped_month(part, step)
            end = self.at
            self.take(words.OF)
            year = None if is_han(self.char(end - 1)) else self._year()
            if year and self._is_year_of(part, year):
                if year.fiscal and not fiscal:
                    end, self.at = self.at, start
                    part = self._first_of(lambda: self._part(True, in_year=True), self._week) or part
                    self.at = end
                return self._in_year(part, year)._replace(year_trails=True)
            self.at = end
            if not needs_year:
                self.take(words.OF_THE_YEAR)
                return part
        return None

    def _is_year_of(self, part: Draft, year: _Year) -> bool:
        if year.bare and (self._amount_follows() or not 1900 <= year.number <= self.today.year + 30):
            return False
        return not year.short or (part.grain != "day" and self._is_recent(year.number))

    def _sees_stepped_month(self) -> bool:
        ahead = Scanner(self.text, self.at)
        return is_letter(ahead.take(words.STEPS)[:1]) and bool(ahead.sees(words.MONTH_NAMES))

    def _stepped_month(self, part: Draft, step: int) -> Draft:
        """As in speech, "last March" is the latest one that is over, and "next March" the first that has not begun."""
        month = part.month or part.place(2000)[0].month
        passed = month < self.today.month if step < 0 else month > self.today.month
        return part._replace(year=self.today.year + (0 if passed else step), relative=True)

    def _decade(self) -> Draft | None:
        start = self.at
        if short := self.take_value(words.DECADES):
            return _fixed("range", dates.months(1900 + short, 1, 120), False) if self.behind(start, words.THE) else None
        century = "19" if self.take(words.LAST_CENTURY) else ""
        digits = century + (self.take_digits() or (str(read_count(self)) if is_han(self.char(self.at)) else ""))
        if len(digits) not in (2, 4) or digits[-1] != "0" or self.next_start() > self.at:
            return None
        mark = self.take(words.DECADE_MARK)
        # "in their 30s" is an age.
        if not mark or (len(digits) == 2 and mark.isascii() and not self.behind(start, words.THE)):
            return None
        first = int(digits) if len(digits) == 4 else self._full_year(int(digits))
        return _fixed("range", dates.months(first, 1, 120), False) if 1000 <= first <= self.today.year else None

    def _century(self) -> Draft | None:
        number = self._ordinal()
        self.take(words.DASH)
        if not number or not 11 <= number <= 21 or not self.take(words.CENTURY_MARK):
            return None
        return _fixed("range", dates.months(100 * number - 99, 1, 1200), False)

    # Parts of a year

    def _part(self, fiscal: bool, in_year: bool) -> Draft | None:
        return self._first_of(
            lambda: self._half(fiscal),
            self._quarter,
            lambda: self._edge_months(fiscal) if in_year else self._opening_months(fiscal),
            lambda: self._named_day(in_year),
            self._chinese_month,
            lambda: self._english_month(in_year),
            self._day_then_month,
        )

    def _ordinal(self) -> int | None:
        self.take(number_words.ORDINAL_PREFIX)
        if value := read_english_ordinal(self):
            return value
        if is_letter(self.char(self.next_start())):
            return None
        value = read_count(self)
        if self.next_start() == self.at:
            self.take(number_words.ORDINAL_SUFFIX)
        return value

    def _numbered(self, before: Words, after: Words, most: int) -> int | None:
        """The 3 of q3, 3q, 第三季度 or "third quarter"."""
        start = self.next_start()
        if self.take(before):
            digits = self.take_digits()
            number = int(digits) if 0 < len(digits) <= 2 else None
        else:
            number = self._ordinal()
            mark = self.take(after)
            plain = self.text[start : self.at - len(mark)].strip().isdecimal()
            # 3个季度 and "2h" are lengths of time.
            if mark.startswith("个") and not number_words.ORDINAL_PREFIX.starting(self.text, start):
                return None
            if plain and mark.isascii() and mark and (len(mark) > 1 or not self._sees_year_digits(mark)):
                return None
            if not mark and not (is_han(next(iter(after.values))) and self._mark_comes_later(after, most)):
                return None
        return number if number and number <= most else None

    def _sees_year_digits(self, mark: str) -> bool:
        return mark == "q" or is_digit(self.char(self.at))

    def _mark_comes_later(self, mark: Words, most: int) -> bool:
        """Whether a number shares the unit of a later one, as in 1-6月, 3、4月 and 一二季度."""
        ahead = Scanner(self.text, self.at)
        for _ in range(12):
            joiner = ahead.take(words.RANGE_JOINERS) or ahead.take(words.LIST_JOINERS)
            if joiner == "/" or not (joiner or ahead.char(ahead.at) in number_words.CHINESE_DIGITS):
                return False
            ahead.take(number_words.ORDINAL_PREFIX)
            if not 0 < (read_count(ahead) or 0) <= most:
                return False
            if mark is words.MONTH_MARK and ahead.sees(words.MONTHS_COUNTED):
                return True
            if found := ahead.sees(mark):
                return not found.startswith("个")
        return False

    def _half(self, fiscal: bool) -> Draft | None:
        number = self.take_value(words.HALVES)
        if number is None:
            number, fiscal = self._numbered(words.HALF_BEFORE, words.HALF_MARK, 2), True
            ahead = Scanner(self.text, self.at)
            if ahead.take(words.OF) and ahead.sees(words.MONTH_NAMES):
                return None
        return self._months_of_year("half", 6 * number - 6, 6, fiscal) if number else None

    def _quarter(self) -> Draft | None:
        number = self._numbered(words.QUARTER_BEFORE, words.QUARTER_MARK, 4)
        if not number or (number == 4 and self.text.endswith("四季", 0, self.at)):
            return None
        return self._months_of_year("quarter", 3 * number - 3, 3, fiscal=True)

    def _edge_months(self, fiscal: bool = False) -> Draft | None:
        """The first or last months or quarters of a year."""
        opening = bool(self.take(words.FIRST))
        if not opening and not self.take(words.FINAL):
            return None
        count = read_count(self) or 1
        unit = self.take_value(words.UNITS) or 0
        length = count * unit
        if not 0 < length < 12:
            return None
        grain = _GRAINS[unit] if count == 1 else "range"
        return self._months_of_year(grain, 0 if opening else 12 - length, length, fiscal or unit == words.QUARTER)

    def _opening_months(self, fiscal: bool) -> Draft | None:
        """前三季度 and "first 5 months of the year", which need no year."""
        start = self.at
        if not self.sees(words.FIRST) or self.behind(start, words.RANKED_BEFORE):
            return None
        part = self._edge_months(fiscal)
        quarters = self.text.endswith(("季度", "quarters"), 0, self.at) and part is not None and part.grain == "range"
        return part if quarters or self.sees(words.OF_THE_YEAR) else None

    def _week(self) -> Draft | None:
        if not (self.sees(words.WEEK_BEFORE) or self.sees(number_words.ORDINAL_PREFIX)):
            return None
        number = self._numbered(words.WEEK_BEFORE, words.WEEK_MARK, 53)
        return Draft("week", lambda year: dates.days(date.fromisocalendar(year, number, 1), 7)) if number else None

    def _named_day(self, in_year: bool) -> Draft | None:
        start = self.at
        if name := self.take(words.NAMED_DAYS):
            if name.isdecimal() and (
                is_digit(self.char(self.at)) or self._is_amount(start) or not (in_year or is_han(self.char(self.at)))
            ):
                return None
            return _day(*divmod(words.NAMED_DAYS.values[name], 100))
        if self.take(words.NATIONAL_WEEK):
            return _day(10, 1, 7)
        later = self.take_value(words.AFTER_THANKSGIVING)
        if later is None:
            return None
        return Draft("day", lambda year: dates.days(dates.thanksgiving(year) + timedelta(later)), month=11)

    def _chinese_month(self) -> Draft | None:
        if is_letter(self.char(self.next_start())):
            return None
        if self.take(words.FIRST_MONTH):
            return _month(1)
        after_numeral = self.char(self.at - 1) in number_words.CHINESE_DIGITS
        listed = after_numeral or (self._previous and self._previous.grain == "month")
        month = read_count(self)
        if not month or month > 12:
            return None
        if listed and self.take(words.MONTHS_COUNTED):
            return _month(month)
        if not self.take(words.MONTH_MARK):
            return _month(month) if self._mark_comes_later(words.MONTH_MARK, 12) else None
        day = self._chinese_day()
        return _day(month, day) if day else _month(month)

    def _chinese_day(self) -> int | None:
        start = self.at
        day = read_count(self)
        if day and day <= 31:
            if self.take(words.DAY_MARK):
                if not words.NOT_ACROSS_END.straddles(self.text, self.at):
                    return day
            elif is_digit(self.char(start)) and (
                self.at == len(self.text)
                or self.sees(words.RANGE_JOINERS)
                or self.sees(words.BOUND_AFTER)
                or self._mark_comes_later(words.DAY_MARK, 31)
                or (self._previous and self._previous.grain == "day")
            ):
                return day
        self.at = start
        return None

    def _english_day(self) -> tuple[int, bool] | None:
        """A day of the month, and whether it was written as an ordinal."""
        self.take(words.THE)
        digits = self.take_digits()
        if not 0 < len(digits) <= 2 or not 0 < int(digits) <= 31 or self._sees_decimals():
            return None
        ordinal = self.next_start() == self.at and bool(self.take(number_words.ORDINAL_SUFFIX))
        return None if self._amount_follows() else (int(digits), ordinal)

    def _english_month(self, in_year: bool) -> Draft | None:
        start = self.next_start()
        name = self.take(words.MONTH_NAMES)
        if not name:
            return None
        month, end = words.MONTH_NAMES.values[name], self.at
        if len(name) <= 4 and self.char(end) == "." and is_digit(self.text[end + 1 : end + 3].strip()[:1]):
            self.take(words.DOT)
            end = self.at
        dashed = bool(self.take(words.DASH))
        day = self._english_day()
        if day and (in_year or day[1] or not self._reads_as_year(day[0], name, start, dashed)):
            return _day(month, day[0])
        self.at = end
        return _month(month) if in_year or self._is_month(name, start) else None

    def _reads_as_year(self, number: int, name: str, start: int, dashed: bool) -> bool:
        """As spreadsheets write it, "mar 25" is March 2025; "march 25" and "on mar 25" are days."""
        ahead = Scanner(self.text, self.at)
        ahead.take(words.OF)
        if len(ahead.take_digits()) == 4 or ahead.sees(words.RELATIVE_YEARS) or self.behind(start, words.ON):
            return False
        if self._previous and self._previous.grain == "day":
            return False
        year = self._full_year(number)
        return self.today.year - (9 if dashed else 3) <= year <= self.today.year and (len(name) == 3 or name == "sept")

    def _is_month(self, name: str, start: int) -> bool:
        if name not in words.NOT_MONTH_AFTER or is_digit(self.char(self.next_start())):
            return True
        introduced = self.behind(start, words.MONTH_BEFORE)
        if introduced and name == "march":
            return introduced != "to" or bool(self._previous) or not self.sees(words.NOT_MONTH_AFTER[name])
        if self.sees(words.NOT_MONTH_AFTER[name]) or self.behind(start, words.NOT_MONTH_BEFORE[name]):
            return False
        ends_phrase = not is_letter(self.char(self.next_start()))
        dated = self.sees(words.RELATIVE_YEARS) or self.sees(words.MAY_AFTER)
        return bool(name == "march" or introduced or ends_phrase or dated)

    def _day_then_month(self) -> Draft | None:
        """5 March, 5th of March, and the 5 of "5-10 March"."""
        if not is_digit(self.char(self.next_start())) or self.behind(self.at, words.AMOUNT_BEFORE):
            return None
        day = self._english_day()
        if day is None:
            return None
        ahead = Scanner(self.text, self.at)
        shared = (ahead.take(words.RANGE_JOINERS) or ahead.take(words.AND)) and 0 < len(ahead.take_digits()) <= 2
        if shared:
            ahead.take(number_words.ORDINAL_SUFFIX)
        reader = ahead if shared else self
        if reader.sees(words.OF) in ("of", "-", "/"):
            reader.take(words.OF)
        month = reader.take_value(words.MONTH_NAMES)
        if not month or (month == 5 and reader.sees(words.NOT_MONTH_AFTER["may"])):
            return None
        return _day(month, day[0])

    def _further_day(self) -> Draft | None:
        """The 10 of "March 5-10" or 3月5号到10号."""
        if not self._previous or self._previous.grain != "day" or not self._previous.month:
            return None
        start = self.at
        day = read_count(self)
        if not (day and day <= 31 and self.take(words.DAY_MARK)):
            self.at = start
            if not (self.behind(start, words.RANGE_JOINERS) or self.behind(start, words.AND)):
                return None
            day, _ = self._english_day() or (None, False)
        if not day:
            return None
        draft, end = _day(self._previous.month, day), self.at
        self.take(words.OF)
        year = self._year()
        if year and self._is_year_of(draft, year):
            return self._in_year(draft, year)._replace(year_trails=True)
        self.at = end
        return draft

    def _further_weekday(self) -> Draft | None:
        """The 周三 of 上周一到周三."""
        previous = self._previous
        if not previous or previous.grain != "day" or not previous.relative or not self.take(words.WEEK_NAME):
            return None
        weekday = self.take_value(words.WEEKDAYS)
        if weekday is None:
            return None
        monday, _ = dates.unit_around(previous.place(previous.year or self.today.year)[0], words.WEEK)
        return _fixed("day", dates.days(monday + timedelta(weekday)))

    def _days_of_month(self) -> Draft | None:
        """3月下旬, 上月最后一周, "the first 10 days of March"."""
        start = self.at
        if (part := self._month_part()) and self.take(words.OF_MONTH):
            month = self._plain("month")
        else:
            self.at = start
            month = self._plain("month")
            self.take(words.LINK)
            part = self._month_part() if is_han(self.char(self.at)) else None
        return _part_of(month, *part) if month and part else None

    def _month_part(self) -> tuple[int, int] | None:
        if named := self.take_value(words.MONTH_PARTS):
            return divmod(named, 100)
        start = self.at
        opening = bool(self.take(words.FIRST))
        if not (opening or self.take(words.FINAL)) or self._is_ranking(start):
            return None
        length = -(read_count(self) or 1) * (self._unit() or 0)
        if not 0 < length <= 28:
            return None
        return (1, length) if opening else (-length, 31)

    def _week_by_day(self) -> Draft | None:
        """ "Week of March 3", "w/e 9 March"."""
        tables = (words.WEEK_AROUND, words.WEEK_STARTING, words.WEEK_ENDING)
        table = next((table for table in tables if self.take(table)), None)
        day = self._plain("day") if table else None
        if day is None:
            return None

        def place(year: int) -> Stretch:
            given = day.place(year)[0]
            if table is words.WEEK_AROUND:
                return dates.unit_around(given, words.WEEK)
            return dates.days(given - timedelta(6 if table is words.WEEK_ENDING else 0), 7)

        return day._replace(grain="week", place=place, month=None)

    # Dates in digits

    def _digits(self) -> Draft | None:
        start = self.next_start()
        if match := _SEPARATED.match(self.text, start):
            self.at = match.end()
            draft = self._separated(match[1], match[2], match[3], match[4], start)
            # Three parts are a date whatever stands beside them.
            if draft and (self.take(words.DAY_MARK if draft.grain == "day" else words.MONTH_MARK) or match[4]):
                return draft
            return None if self._is_amount(start) else draft
        digits = self.take_digits()
        if len(digits) not in (6, 8) or int(digits[:4]) - self.today.year not in _FAMILIAR_YEARS:
            return None
        if self._is_amount(start) or not 1 <= int(digits[4:6]) <= 12:
            return None
        return self._dated(int(digits[:4]), int(digits[4:6]), int(digits[6:]) if digits[6:] else None)

    def _dated(self, year: int | None, month: int, day: int | None) -> Draft | None:
        if not 1 <= month <= 12 or (year is not None and not 1800 <= year <= self.today.year + 100):
            return None
        return (_month(month) if day is None else _day(month, day))._replace(year=year)

    def _separated(self, first: str, separator: str, second: str, third: str | None, start: int) -> Draft | None:
        if len(first) == 4 and len(second) <= 2 and len(third or "") <= 2:
            if separator == "." and not third and int(first) - self.today.year not in _FAMILIAR_YEARS:
                return None
            return self._dated(int(first), int(second), int(third) if third else None)
        if len(first) > 2:
            return None
        if third is None and len(second) == 4:
            return self._dated(int(second), int(first), None) if separator == "/" or first[0] == "0" else None
        month, day = int(first), int(second)
        if third is None:
            in_range = self._previous and self._previous.grain == "day" and separator != "-"
            introduced = separator == "/" and (self.behind(start, words.ON) or self.behind(start, words.TIME_BEFORE))
            marked = self.sees(words.DAY_MARK) and not (self._previous and separator == "-")
            if not (in_range or introduced or marked or self._opens_range_of_days(separator)):
                return None
            return self._dated(None, *((day, month) if month > 12 else (month, day)))
        if len(second) > 2 or len(third) not in (2, 4) or (len(third) == 2 and separator == "."):
            return None
        if month > 12 or (separator == "." and day <= 12):
            month, day = day, month
        return self._dated(int(third) if len(third) == 4 else self._full_year(int(third)), month, day)

    def _opens_range_of_days(self, separator: str) -> bool:
        ahead = Scanner(self.text, self.at)
        match = ahead.take(words.RANGE_JOINERS) and _SEPARATED.match(self.text, ahead.next_start())
        return separator == "/" and bool(match and match[2] == "/")

    # Counted from today

    def _unit_around(self, unit: int, step: int = 0) -> Stretch:
        first_month = self.fiscal_year_start if unit in (words.QUARTER, words.HALF) else 1
        return dates.unit_around(self.today, unit, step, first_month)

    def _unit(self) -> int | None:
        against_figure = is_digit(self.char(self.at - 1)) and self.next_start() == self.at
        if self.sees(words.UNITS) in words.UNIT_LETTERS and not against_figure:
            return None
        return self.take_value(words.UNITS)

    def _stepped(self) -> Draft | None:
        """上个月, 本周, last quarter, and a day in one of them: 上个月15号, 上周五, last Friday."""
        word = self.take(words.STEPS)
        if not word:
            return self._unit_just_past()
        step = words.STEPS.values[word]
        if word.isascii() and self.take(words.ENGLISH_WEEKEND):
            return _fixed("range", dates.days(self._unit_around(words.WEEK, step)[1] - timedelta(2), 2))
        if word.isascii() and (weekday := self.take_value(words.WEEKDAYS)) is not None:
            gap = weekday - self.today.weekday()
            gap += 7 * step if step and gap * step <= 0 else 0
            return _fixed("day", dates.days(self.today + timedelta(gap)))
        self.take(words.WHOLE)
        unit = self._unit()
        if unit not in (words.WEEK, words.MONTH, words.QUARTER):
            return None
        start, end = self._unit_around(unit, step)
        if unit == words.MONTH and not word.isascii() and (day := self._chinese_day()):
            return _day(start.month, day)._replace(year=start.year, relative=True)
        if unit == words.WEEK and not word.isascii():
            if self.take(words.WEEKEND):
                return _fixed("range", (end - timedelta(2), end))
            ahead = Scanner(self.text, self.at)
            weekday = None if self.sees(words.NOT_WEEKDAYS) else ahead.take_value(words.WEEKDAYS)
            if weekday is not None and ahead.char(ahead.at) not in ("个", "次", "天", "家", "笔"):
                self.at = ahead.at
                return _fixed("day", dates.days(start + timedelta(weekday)))
        return _fixed(_GRAINS[unit], (start, end))

    def _unit_just_past(self) -> Draft | None:
        """ "lastmonth", and "the month before last"."""
        if unit := self.take_value(words.RUN_TOGETHER):
            return _fixed(_GRAINS[unit], self._unit_around(unit, -1))
        unit = self._unit()
        if unit not in (words.WEEK, words.MONTH, words.QUARTER) or not self.take(words.BEFORE_LAST):
            return None
        return None if self.sees(words.UNITS) else _fixed(_GRAINS[unit], self._unit_around(unit, -2))

    def _rolling(self) -> Draft | None:
        """Whole months, quarters or years before the current one; days and weeks up to and including today."""
        start = self.at
        word = self.take(words.BACK) or (self.take(words.BACK_LETTER) if _SHORT_BACK.match(self.text, start) else "")
        if not word and not self.take(words.AHEAD):
            return None
        count = 2 if self.take(words.COUPLE) else read_count(self)
        if count is None and word not in words.BACK_WITHOUT_COUNT and not self._reaches_back(word, start):
            return None
        # 前一天 is the day before some other day.
        if word == "前" and (self._is_ranking(start) or (count == 1 and self.sees(words.UNITS) == "天")):
            return None
        self.take(words.DASH)
        self.take(words.WHOLE)
        unit = -15 if count is None and self.take(words.HALF_MONTH) else self._unit()
        if not unit or count == 0 or (word == "这" and (count or 1) == 1 and unit not in (words.HALF, -15)):
            return None
        # 近日 and 近年 are "lately".
        if count is None and unit in (words.DAY, words.YEAR) and not word.isascii():
            return None
        count = count or 1
        if unit == words.YEAR and self.take(words.AND_A_HALF):
            unit, count = words.MONTH, 12 * count + 6
        if not self.text.startswith(words.NOT_WITHIN, self.at):
            self.take(words.WITHIN_AFTER)
        if count * abs(unit) > (1200 if unit > 0 else 36500):
            return None
        if unit < 0:
            length = -unit * count
            return _fixed("range", dates.days(self.today - timedelta(length - 1 if word else 0), length))
        if unit == words.HALF or (unit == words.YEAR and count == 1):
            unit, count = words.MONTH, unit * count
        first, last = (-count, -1) if word else (1, count)
        return _fixed("range", (self._unit_around(unit, first)[0], self._unit_around(unit, last)[1]))

    def _reaches_back(self, word: str, start: int) -> bool:
        """Whether "last" without a count reaches back from now: "in the last week", "last half year"."""
        unit = words.UNITS.values.get(self.sees(words.UNITS))
        introduced = unit in (words.WEEK, words.YEAR) and self.behind(start, words.REACHING_BACK)
        return word == "last" and bool(introduced or unit == words.HALF)

    def _falling_due(self) -> Draft | None:
        """30天内到期, "due within 2 weeks". Without such a verb, these words may as well limit a duration."""
        start = self.at
        english = self.take(words.WITHIN_BEFORE) and self.behind(start, words.FALLING_DUE)
        if self.at > start and not english:
            return None
        count, unit = self._length()
        if not unit or not (english or (self.take(words.WITHIN_AFTER) and self.sees(words.FALLING_DUE))):
            return None
        return _fixed("range", (self.today, dates.earlier(self.today, unit, -count) + timedelta(1)))

    def _length(self) -> tuple[int, int]:
        """A count and its unit, or two zeros. 3月, 09年 and 25年 are no lengths."""
        if self.char(self.next_start()) == "0":
            return 0, 0
        count = 1 if self.take(number_words.ARTICLE) else read_count(self)
        name = self.sees(words.UNITS)
        if name == "半年":
            count = count or 1
        if not count or count > 500 or name in words.ALSO_MARKS or (name == "年" and count > 9):
            return 0, 0
        unit = self._unit()
        return (count, unit) if unit else (0, 0)

    def _is_ranking(self, start: int) -> bool:
        """销售额最高的前三个月 asks for three months, and does not say which."""
        return any(word in self.text[max(0, start - 12) : start + 20] for word in words.RANKING.values)

    def _sees_an_age(self, longer: str, unit: int) -> bool:
        """What is "over 90 days old" is dated more than 90 days ago. Months and years are more often a child's age."""
        return bool(self.take(words.AGO) or (unit < 0 and (self.take(words.OLD) or longer == "older than")))

    def _ago(self) -> Draft | None:
        recent = self.take(words.LESS_LONG_AGO)
        longer = self.take(words.LONGER_AGO)
        count, unit = self._length()
        if not unit:
            return None
        then = dates.earlier(self.today, unit, count)
        if self.take(words.LONGER_AGO_AFTER) or (longer and self._sees_an_age(longer, unit)):
            return _fixed("range", dates.days(then - timedelta(longer != "at least")))._replace(open_start=True)
        # 三个月前 is as often "before then" as "in that month", so only days and weeks are read.
        chinese = unit < 0 and self.take(words.CHINESE_AGO) and read_count(Scanner(self.text, self.at)) is None
        if not (chinese or self.take(words.AGO)) or unit not in _GRAINS:
            return None
        if recent:
            return _fixed("range", (then, self.today + timedelta(1)))
        return _fixed(_GRAINS[unit], self._unit_around(unit, -count))

    def _now_in_year(self) -> Draft | None:
        """去年今天, 去年这个月."""
        step = self.take_value(words.RELATIVE_YEARS)
        if step is None:
            return None
        then = dates.earlier(self.today, words.YEAR, -step)
        if self.take(words.SAME_DAY):
            return _fixed("day", dates.days(then))
        return _fixed("month", dates.unit_around(then, words.MONTH)) if self.take(words.SAME_MONTH) else None

    def _earlier_to_date(self) -> Draft | None:
        """ "YTD last year", "2025 YTD", "last month MTD": as much of it as has passed of the current one."""
        start = self.at
        for table, unit in ((words.YEAR_TO_DATE, words.YEAR), (words.MONTH_TO_DATE, words.MONTH)):
            self.at = start
            first = dates.unit_around(self.today, unit, 0, self.fiscal_year_start)[0]
            if self.take(words.LAST) and self.take(table):
                count = 1
            else:
                self.at = start
                leads = self.take(table)
                whole = self._plain(_GRAINS[unit])
                if not whole or whole.year is None or not (leads or self.take(table)):
                    continue
                begins = whole.place(whole.year)[0]
                now = first if whole.fiscal else self.today
                count = ((now.year - begins.year) * 12 + now.month - begins.month) // unit
            if 0 <= count <= 50:
                last = dates.earlier(self.today, unit, count)
                return _fixed("range", (dates.earlier(first, unit, count), last + timedelta(1)))
        return None

    def _year_to_month(self) -> Draft | None:
        """ "YTD March" runs from the start of the year to the end of that month."""
        month = self._plain("month") if self.take(words.YEAR_TO_DATE) else None
        if month is None:
            return None

        def place(year: int) -> Stretch:
            start, end = month.place(year)
            return dates.unit_around(start, words.YEAR, 0, self.fiscal_year_start)[0], end

        return month._replace(grain="range", place=place)

    def _named(self) -> Draft | None:
        tomorrow = self.today + timedelta(1)
        if (step := self.take_value(words.RELATIVE_DAYS)) is not None:
            return _fixed("day", self._unit_around(words.DAY, step))
        if self.take(words.CALENDAR_TO_DATE):
            return _fixed("range", (date(self.today.year, 1, 1), tomorrow))
        if unit := self.take_value(words.TO_DATE):
            return _fixed("range", (dates.unit_around(self.today, unit, 0, self.fiscal_year_start)[0], tomorrow))
        if unit := self.take_value(words.CLOSING):
            return _fixed("range", dates.unit_around(self.today, unit))._replace(open_start=True)
        if self.take(words.TRAILING_YEAR):
            return _fixed("range", dates.months(self.today.year - 1, self.today.month, 12))
        return None
