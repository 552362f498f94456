"""Find the numbers in a question, with their scale, sign and currency."""

import math
from dataclasses import dataclass, replace

from sumwise.language import number_words as words
from sumwise.language.numerals import read_english, read_english_ordinal, read_figures
from sumwise.language.scanner import Scanner, is_digit, is_han, is_letter


@dataclass(frozen=True)
class Number:
    """A number at `span`. A percentage or fraction has `percent` set and its value as a part of one: 15% is 0.15."""

    span: tuple[int, int]
    value: float
    percent: bool = False
    currency: bool = False
    ordinal: bool = False
    spelled: bool = False


def find_numbers(text: str) -> list[Number]:
    """The numbers in normalised, lower-case text, in order. Those inside a date are included."""
    scan = Scanner(text)
    found: list[Number] = []
    at = 0
    while at < len(text):
        if text[at].isspace():
            at += 1
        elif (lookalike := words.NOT_NUMBERS.starting(text, at)) and not _goes_on(scan, at):
            at += len(lookalike)
        elif number := _read(scan, at):
            if found:
                found[-1] = _share_unit(found[-1], number, scan)
            found.append(number)
            at = number.span[1]
        else:
            at = _skip(scan, at)
    return found


def _goes_on(scan: Scanner, at: int) -> bool:
    """一点五 and 十分钟 hold numbers, though 一点 and 十分 are none."""
    decimal = scan.char(at + 1) == words.CHINESE_POINT and scan.char(at + 2) in words.CHINESE_DIGITS
    return decimal or scan.text.startswith(words.MINUTES, at + 1)


def _skip(scan: Scanner, at: int) -> int:
    """The position after a word, or after a whole code such as a100 or inv-0042."""
    if not _is_plain(scan.char(at)):
        return at + 1
    if attached := words.ATTACHED_BEFORE.starting(scan.text, at):
        return at + len(attached)
    while _is_plain(scan.char(at)) or (scan.char(at) in ("-", "_", ".") and is_digit(scan.char(at + 1))):
        at += 1
    return at


def _is_plain(char: str) -> bool:
    return is_letter(char) or is_digit(char)


def _read(scan: Scanner, start: int) -> Number | None:
    for reader in (_read_slashed, _read_parts, _read_discount, _read_units, _read_ordinal, _read_word, _read_amount):
        scan.at = start
        number = reader(scan, start)
        if number and math.isfinite(number.value):
            # Scaling 1.1 by 10,000 leaves binary noise that an equality filter would trip on.
            value = number.value if number.value.is_integer() else float(f"{number.value:.15g}")
            spelled = not any(map(is_digit, scan.text[start : scan.at]))
            return replace(number, value=value, spelled=spelled)
    return None


def _read_slashed(scan: Scanner, start: int) -> Number | None:
    """The 1/3 of "1/3 of sales". Without "of" it is as likely a date."""
    top = scan.take_digits()
    bottom = scan.take_digits() if scan.take(words.SLASH) else ""
    if len(top) != 1 or not 0 < len(bottom) <= 2 or not 0 < int(top) < int(bottom) or not scan.sees(words.OF):
        return None
    return Number((start, scan.at), int(top) / int(bottom), percent=True)


def _read_parts(scan: Scanner, start: int) -> Number | None:
    """百分之十五, 三分之一, two thirds."""
    whole: float | None = scan.take_value(words.PARTS_OF)
    if whole or ((whole := read_figures(scan)) and scan.take(words.FRACTION_BAR)):
        part = read_figures(scan)
    else:
        scan.at = start
        part = 1 if scan.take(words.ARTICLE) else scan.take_value(words.ENGLISH_CARDINALS)
        if part is None or part > 9:
            return None
        scan.take(words.HYPHEN)
        whole = scan.take_value(words.FRACTIONS)
    return Number((start, scan.at), part / whole, percent=True) if part is not None and whole else None


def _read_discount(scan: Scanner, start: int) -> Number | None:
    """八五折 and 85折 are 8.5折."""
    digits = [int(char) if is_digit(char) else words.CHINESE_DIGITS.get(char) for char in scan.text[start : start + 2]]
    if scan.char(start + 2) != words.DISCOUNT or not (digits[0] and digits[1]):
        return None
    scan.at = start + 2
    return Number((start, scan.at), digits[0] + digits[1] / 10)


def _read_units(scan: Scanner, start: int) -> Number | None:
    """The amount in 半小时, "half an hour", "over an hour" and "a grand"."""
    if scan.take(words.CHINESE_HALF):
        return Number((start, scan.at), 0.5) if scan.sees(words.HALVED_UNITS) else None
    half = scan.take(words.HALF)
    if not scan.take(words.ARTICLE):
        return None
    compared = scan.behind(start, words.COMPARING_BEFORE)
    if scan.sees(words.COUNTED_UNITS) and (half or compared):
        return Number((start, scan.at), 0.5 if half else 1.0)
    return Number((start, scan.at), 1000.0, currency=True) if compared and scan.take(words.GRAND) else None


def _read_ordinal(scan: Scanner, start: int) -> Number | None:
    value: float | None
    if scan.take(words.ORDINAL_PREFIX):
        value = None if scan.sees(words.NOT_NUMBERS) else read_figures(scan)
    elif digits := scan.take_digits():
        value = float(digits) if scan.next_start() == scan.at and scan.take(words.ORDINAL_SUFFIX) else None
    else:
        value = read_english_ordinal(scan)
    if value is None or _is_other_sense(scan, start):
        return None
    return Number((start, scan.at), float(value), ordinal=True)


def _read_word(scan: Scanner, start: int) -> Number | None:
    """twice, half, half a million."""
    if times := scan.take_value(words.TIMES):
        return None if _is_other_sense(scan, start) else Number((start, scan.at), float(times))
    if not scan.take(words.HALF):
        return None
    if scan.sees(words.ARTICLE) and (whole := read_english(scan)):
        return Number((start, scan.at), whole / 2)
    return Number((start, scan.at), 0.5, percent=True)


def _is_other_sense(scan: Scanner, start: int) -> bool:
    before = words.NOT_BEFORE_WORD.get(scan.text[start : scan.at])
    return bool(before and scan.behind(start, before))


def _read_amount(scan: Scanner, start: int) -> Number | None:
    negative = _take_minus(scan)
    currency = bool(scan.take(words.CURRENCY_BEFORE))
    negative = negative or (currency and _take_minus(scan))
    first = scan.next_start()
    if scan.char(first) == "." and (_is_plain(scan.char(first - 1)) or is_han(scan.char(first - 1))):
        return None
    value = read_figures(scan)
    if value is None:
        value = read_english(scan)
    if value is None or not _is_number(scan, first):
        return None
    if scan.take(words.AND_A_HALF):
        value += 0.5
    if currency and scan.take(words.MILLIONS_OF_MONEY):
        value *= 10**6
    scale = scan.sees(words.SCALES)
    if scale and not (scale in words.ATTACHED_SCALES and scan.next_start() > scan.at and not currency):
        scan.take(words.SCALES)
        value *= words.SCALES.values[scale]
        if scale in ("k", "w") and is_digit(scan.char(scan.at)) and not _is_plain(scan.char(scan.at + 1)):
            value += int(scan.take_digits()) * words.SCALES.values[scale] / 10
    whole = scan.take_value(words.PERCENT)
    if not whole and not scan.sees(words.NOT_POINTS) and scan.take(words.POINTS):
        whole = 100
    if not whole and value <= 10 and not scan.sees(words.NOT_TENTHS) and scan.take(words.TENTHS):
        whole = 10
        if (extra := words.CHINESE_DIGITS.get(scan.char(scan.at))) is not None:
            value, scan.at = value + extra / 10, scan.at + 1
    money = "" if whole else scan.take(words.CURRENCY_AFTER)
    currency = currency or bool(money)
    if money == words.SPOKEN_YUAN:
        value += _take_jiao(scan) / 10
    if _continues_as_code(scan):
        return None
    value = (-value if negative else value) / (whole or 1)
    return Number((start, scan.at), value, percent=bool(whole), currency=currency)


def _take_jiao(scan: Scanner) -> int:
    """The 5 of 3块5, unless it counts something else, as in 3块5个 and 3块一斤."""
    char, ahead = scan.char(scan.at), Scanner(scan.text, scan.at + 1)
    digit = int(char) if is_digit(char) else words.CHINESE_DIGITS.get(char)
    counts = ahead.sees(words.MEASURE_WORDS) not in ("", *words.AFTER_PRICE) or is_digit(ahead.char(ahead.at))
    if not digit or counts or words.NOT_NUMBERS.starting(scan.text, scan.at):
        return 0
    ahead.take(words.JIAO)
    scan.at = ahead.at
    return digit


def _take_minus(scan: Scanner) -> bool:
    at = scan.at
    if scan.take(words.MINUS):
        return True
    if scan.char(at) not in words.MINUS_SIGNS or scan.char(at + 1).isspace() or _is_plain(scan.char(at - 1)):
        return False
    # In 1万-2万, 10%-20% and 3天-5天 the dash joins a range.
    end = scan.previous_end(at)
    unit = scan.behind(end, words.MEASURE_WORDS) or scan.behind(end, words.PERCENT)
    before = scan.char(end - len(unit) - 1)
    if (is_digit(before) or before in words.CHINESE_SCALES) and not words.RANGE_JOINERS.ending(scan.text, end):
        return False
    scan.at += 1
    return True


def _is_number(scan: Scanner, first: int) -> bool:
    """Whether the numeral just read counts something here, and is no part of a name or a code."""
    written = scan.text[first : scan.at]
    if written[0] == "0" and is_digit(written[1:2]):
        return False
    if written in ("一", "one") and scan.behind(first, words.NOT_BEFORE_ONE):
        return False
    if not is_han(written[0]):
        return True
    if scan.behind(first, words.NOT_BEFORE_NUMERAL):
        return False
    if written[0] in words.CHINESE_SCALES and scan.behind(first, words.VAGUE):
        return False
    if len(written) > 1 or written in words.COUNTED_NUMERALS.values:
        return True
    if words.CHINESE_SCALES.get(written, 0) > 10:
        return bool(scan.behind(first, words.BARE_SCALE_BEFORE))
    alone = not is_han(scan.char(first - 1)) and not is_han(scan.char(scan.at))
    return alone or bool(scan.sees(words.MEASURE_WORDS) or scan.behind(first, words.COUNTING_BEFORE))


def _continues_as_code(scan: Scanner) -> bool:
    if not is_digit(scan.char(scan.at - 1)):
        return is_letter(scan.char(scan.at - 1)) and is_digit(scan.char(scan.at))
    following = scan.char(scan.at)
    if is_letter(following):
        return not scan.sees(words.ATTACHED_AFTER)
    return following in (".", "_") and is_digit(scan.char(scan.at + 1))


def _share_unit(low: Number, high: Number, scan: Scanner) -> Number:
    """The first number of 2到3万 or 10-20% takes the scale of the second."""
    between = scan.text[low.span[1] : high.span[0]].strip()
    if between not in words.RANGE_JOINERS.values or low.percent or low.ordinal or high.ordinal:
        return low
    bare_low, bare_high = _unscaled(low, scan.text), _unscaled(high, scan.text)
    if bare_low != low.value or not bare_high or not 0 < low.value < bare_high:
        return low
    value = float(f"{low.value * high.value / bare_high:.15g}")
    return replace(low, value=value, percent=high.percent, currency=low.currency or high.currency)


def _unscaled(number: Number, text: str) -> float | None:
    written = text[number.span[0] : number.span[1]]
    for char, scale in words.CHINESE_SCALES.items():
        if scale > 10:
            written = written.partition(char)[0]
    scan = Scanner(written)
    scan.take(words.CURRENCY_BEFORE)
    return read_figures(scan) or scan.take_value(words.ENGLISH_CARDINALS)
