"""Senses that a stretch of words has by itself, but not with the words around it."""

import re

from sumwise.query.linking.lattice import Lattice
from sumwise.query.linking.names import NameIndex, plain


def retract(lattice: Lattice, names: NameIndex) -> None:
    text = lattice.text
    # "Handled by each team" has no handler in it, nor 就诊人次 a 就诊人.
    for match in re.finditer(r"\b[a-z]+ by(?= (?:each|every)\b)|\w{1,3}人(?=次)", text):
        for start in range(match.start(), match.end() - 2):
            offered = lattice.senses.get((start, match.end()), [])
            offered[:] = [sense for sense in offered if sense.literal or sense.kind not in ("table", "column")]
    # In "logged in March" the preposition belongs to the period.
    periods = {start for (start, _), senses in lattice.senses.items() if any(s.kind == "period" for s in senses)}
    for match in re.finditer(r"\b[a-z]+ed (?:in|on)\b", text):
        offered = lattice.senses.get(match.span(), []) if match.end() + 1 in periods else []
        offered[:] = [sense for sense in offered if sense.literal or sense.kind != "column"]
    # 各技师的提成 has a row for each 技师, though a column is called 技师提成.
    for match in re.finditer(r"[各每][个位名]?(\w{2,4})的", text):
        if plain(match[1]) in names.exact:
            for span in [span for span in lattice.senses if span[0] == match.start(1) and span[1] > match.end()]:
                del lattice.senses[span]
    # 总数量 is the total of a 数量.
    for match in re.finditer("总数(?=量)", text):
        lattice.senses.pop(match.span(), None)
    # "Monthly fees" has a row for each month, unless a column is called so.
    for match in re.finditer(r"\b(?:daily|weekly|monthly|quarterly) [a-z]+", text):
        offered = lattice.senses.get(match.span(), [])
        periodic = [
            s for s in offered if s.ref and re.search("month|mth|pcm|week|da(?:il)?y|[月周日]", s.ref.column.lower())
        ]
        offered[:] = periodic if names.senses(match[0].split()[1], True) else offered
    for match in re.finditer(r"(?<=[每各按逐])[年月周日]\w{2}", text):
        offered = lattice.senses.get(match.span(), [])
        offered[:] = [s for s in offered if s.kind != "column" or (s.ref and match[0][0] in s.ref.column)]
    # "Sold by size" has no seller in it.
    for match in re.finditer(r"\b[a-z]+ by(?= ([a-z]+)( [a-z]+)?)", text):
        if any(plain(name) in names.exact for name in (match[1], match[1] + (match[2] or ""))):
            offered = lattice.senses.get(match.span(), [])
            offered[:] = [sense for sense in offered if sense.literal or sense.kind not in ("table", "column")]
    # In "2 days to resolve" the days are the number's unit.
    for match in re.finditer(r"(?<=\d )(?:days|hours|minutes) to [a-z]+", text):
        lattice.senses.pop(match.span(), None)
    # In "insured and over 50" the comparison opens, where in "50 and over" it closes.
    for match in re.finditer(r"\b(?:and|or) (?:over|above|under|below)(?= [$£€]?\d)", text):
        lattice.senses.pop(match.span(), None)
    # In "the invoice numbers of …" nothing is counted.
    for match in re.finditer(r"\b[a-z]+ (numbers?) of\b", text):
        named = lattice.senses.get((match.start(), match.end(1)), [])
        if any(s.ref and s.cost < 0.3 and names.catalog[s.ref].role == "identifier" for s in named):
            lattice.senses.pop((match.start(1), match.end()), None)
    # In "over an hour" the hour is a length of time, and no rate.
    for match in re.finditer(
        r"(?:(?<=over )|(?<=than )|(?<=under )|(?<=within )|(?<=half )|(?<=least ))an? (?:hour|month|year)", text
    ):
        offered = lattice.senses.get(match.span(), [])
        offered[:] = [sense for sense in offered if sense.kind != "column"]
    # "In all five regions" and 在哪个 each end inside the next phrase.
    for match in re.finditer(
        r"\bin all(?= (?:\d|two|three|four|five|six|seven|eight|nine|ten|twelve)\b)|在哪(?=[个些一几])", text
    ):
        lattice.senses.pop(match.span(), None)
    # "Units ordered by Texas customers" sorts nothing.
    for match in re.finditer(r"\b(?:units|items|qty|quantity|amount|value) (ordered by)\b", text):
        lattice.senses.pop(match.span(1), None)
    # Each of these is an instruction only at the start of a clause, or without the words around it here.
    for match in re.finditer(
        r"(?<=[a-z] )(?<!and )(?<!but )(?<!now )(take out)\b|\b(back in)(?= \w)|\b(?:per|each) (order by)\b", text
    ):
        lattice.senses.pop(match.span(match.lastindex or 0), None)
    # 累计费用 is a running total of the 费用.
    for match in re.finditer(r"(?=(累计\w{2}))", text):
        offered = lattice.senses.get(match.span(1), [])
        offered[:] = [sense for sense in offered if sense.literal or sense.kind != "column"]
    # "Per account for each plan" accounts for nothing.
    for match in re.finditer(r"\b(?:per|each|an|the|by) (accounts? for)\b", text):
        lattice.senses.pop(match.span(1), None)
    # The 款 of 哪款镜片 only counts, and makes no sum of money of the noun.
    for match in re.finditer(r"(?<=[哪几每这那一两三四五十\d])款", text):
        for span, offered in lattice.senses.items():
            if span[0] == match.start() and span[1] > match.end():
                offered[:] = [sense for sense in offered if sense.literal or sense.kind != "column"]
