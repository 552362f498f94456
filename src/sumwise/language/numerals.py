"""Read a numeral: digits, Chinese characters, a mix of the two, or English words."""

import re

from sumwise.language import number_words as words
from sumwise.language.scanner import Scanner, is_digit

# Thousands are set off by commas, also the Indian way (1,00,000), or by spaces where a zero shows it (20 000).
_DIGITS = re.compile(
    r"[0-9]{1,3}(?:(?:,[0-9]{3})+|(?:,[0-9]{2})+,[0-9]{3}|(?: [0-9]{3}){0,2} 000)(?![0-9])(?:\.[0-9]+)?"
    r"|[0-9]*\.[0-9]+|[0-9]+"
)


def read_figures(scan: Scanner) -> float | None:
    """A number in digits or Chinese numerals: 1,200.5, 一百零五, 两千五, 3万5, 1.5亿."""
    at = scan.next_start()
    total = section = 0.0
    last_scale, end = 0, None
    while True:
        digit, after = _read_digit(scan, at)
        if digit == 0 and last_scale and scan.char(at) in words.CHINESE_DIGITS:
            last_scale, at = 1, after
            continue
        if is_digit(scan.char(at)) and scan.char(after) == " " and _scale_at(scan, after + 1):
            after += 1
        if digit is not None and scan.char(after) == words.CLASSIFIER and _scale_at(scan, after + 1) == 10**8:
            after += 1
        scale = _scale_at(scan, after)
        if not scale:
            if digit is not None:
                # The last digit of 两千五 counts in the next place down.
                section += digit * (last_scale / 10 if last_scale >= 100 and after == at + 1 else 1)
                end = after
            break
        if scale >= 10**4:
            section += digit or 0
            if scale > total:
                total = ((total + section) or (1 if digit is None else 0)) * scale
            else:
                total += section * scale
            section = 0
        elif digit is None and section:
            if scale != 10:
                break
            section += scale
        else:
            section += (1 if digit is None else digit) * scale
        last_scale, at = scale, after + 1
        end = at
    if end is None:
        return None
    scan.at = end
    return total + section


def _read_digit(scan: Scanner, at: int) -> tuple[float | None, int]:
    if match := _DIGITS.match(scan.text, at):
        return float(match[0].replace(",", "").replace(" ", "")), match.end()
    if scan.char(at) not in words.CHINESE_DIGITS:
        return None, at
    written, end = str(words.CHINESE_DIGITS[scan.char(at)]), at + 1
    if scan.char(end) == words.CHINESE_POINT and scan.char(end + 1) in words.CHINESE_DIGITS:
        written, end = written + ".", end + 1
        while scan.char(end) in words.CHINESE_DIGITS:
            written, end = written + str(words.CHINESE_DIGITS[scan.char(end)]), end + 1
    return float(written), end


def _scale_at(scan: Scanner, at: int) -> int:
    return 0 if words.SCALED_UNITS.starting(scan.text, at) else words.CHINESE_SCALES.get(scan.char(at), 0)


def read_english(scan: Scanner) -> int | None:
    """A cardinal in words: twenty-five, a dozen, two hundred and ten thousand."""
    start = scan.at
    if scan.take(words.ARTICLE) and scan.sees(words.ENGLISH_SCALES):
        group: int | None = 1
    else:
        scan.at = start
        group = _read_below_hundred(scan)
    if group is None:
        return None
    total = 0
    while scale := scan.take_value(words.ENGLISH_SCALES):
        total, group = (total + group * scale, 0) if scale >= 1000 else (total, group * scale)
        end = scan.at
        joined = scan.take(words.AND)
        rest = _read_below_hundred(scan)
        # "between one hundred and two hundred" holds two numbers.
        if rest is None or (joined and words.ENGLISH_SCALES.values.get(scan.sees(words.ENGLISH_SCALES)) == scale):
            scan.at = end
            if not scan.sees(words.ENGLISH_SCALES) or not group:
                break
        else:
            group += rest
    return total + group


def _read_below_hundred(scan: Scanner) -> int | None:
    value = scan.take_value(words.ENGLISH_CARDINALS)
    if value is None or value < 20:
        return value
    end = scan.at
    scan.take(words.HYPHEN)
    ones = scan.take_value(words.ENGLISH_CARDINALS)
    if ones and ones < 10:
        return value + ones
    scan.at = end
    return value


def read_english_ordinal(scan: Scanner) -> int | None:
    start = scan.at
    tens = scan.take_value(words.ENGLISH_CARDINALS) or 0
    if tens:
        scan.take(words.HYPHEN)
    ones = scan.take_value(words.ENGLISH_ORDINALS)
    if ones and (not tens or (tens >= 20 and ones < 10)):
        return tens + ones
    scan.at = start
    return None


def read_count(scan: Scanner) -> int | None:
    """A whole number below ten thousand, however it is written."""
    start = scan.at
    value = read_figures(scan)
    if value is None:
        value = read_english(scan)
    if value is not None and value < 10**4 and value == int(value):
        return int(value)
    scan.at = start
    return None
