"""Words that speech pulls apart or doubles: 发了多少电, 还没给结, 一个月一个月, "leave the refunds out"."""

import re
from dataclasses import replace

from sumwise.query.catalog import Catalog
from sumwise.query.linking.lattice import Lattice
from sumwise.query.linking.tokens import Sense
from sumwise.query.linking.values import ValueIndex

_PARTED = re.compile(r"(?=(\w)(?:了|过|出来|出|掉)?(?:多少|的|了|过)(\w))")
_DONE = re.compile(r"(?=(\w)了(\w)|被(\w)[的了]|(完)单)")
_ALREADY = re.compile(r"已\w\w")
_ONCE_DONE = re.compile(r"(?=([^\W\x00-\x7f])过([^\W\x00-\x7f]))")
_UNDONE = re.compile(r"(?:还没有?|没有?|尚未)(?:给[咱我]们?)?(\w)")
_LEFT_OUT = re.compile(
    r"\b(leave|leaving|take|taking|strip|keep|keeping) (?:the |all |any )?([\w ]{2,30}?) (out|aside)\b"
)
_AROUND_US = re.compile(r"\b([a-z]+) (?:us|them|it|me) (down|back|off|up)\b")
_ONE_BY_ONE = re.compile(r"(一个?(\w{1,2})一个?)\2")


def offer_split_words(lattice: Lattice, catalog: Catalog, values: ValueIndex) -> None:
    text = lattice.text
    for match in _ONCE_DONE.finditer(text):
        # 请过假 is 请假.
        word = match[1] + match[2]
        tables = [table for table in catalog.tables if table.startswith(word)]
        tables = tables or [
            ref.table
            for ref, field in catalog.fields.items()
            if field.role == "date" and ref.column.startswith(word) and catalog.holds_events(ref.table)
        ]
        senses = [sense for sense in values.senses(word) if sense.cost == 0]
        lattice.offer(
            (match.start(1), match.end(2)), senses or [Sense("table", 0.1, argument=table) for table in tables[:1]]
        )
    for match in _DONE.finditer(text):
        # 退了保 is 退保, 被封 is 封禁, and 完单 is an order that is 已完成.
        if match[1]:
            senses = [s for s in values.senses(match[1] + match[2]) if s.cost <= 0.15]
            lattice.offer((match.start(1), match.end(2)), senses)
        else:
            span = match.span(3) if match[3] else match.span(4)
            lattice.offer(span, [replace(s, cost=-0.1) for s in values.states(text[slice(*span)])])
    for match in _ALREADY.finditer(text):
        lattice.offer(match.span(), [replace(s, cost=-0.3) for s in values.senses(match[0]) if s.cost == 0])
    figures = [field.ref for field in catalog.fields.values() if field.numeric] if not text.isascii() else []
    for match in _PARTED.finditer(text) if figures else ():
        whole = re.compile(re.escape(match[1] + match[2]) + "(量|数|次数|数量|额)$")
        for ref in (ref for ref in figures if whole.match(ref.column) and text[match.start(2) :][:2] not in ref.column):
            lattice.offer(match.span(1), [Sense("filler", argument="verb")])
            lattice.senses[match.span(2)] = [Sense("column", 0.05, ref, literal=True)]
    for match in _UNDONE.finditer(text):
        undone = [s for s in values.states("未" + match[1]) if text[match.end() : match.end() + 1] != "过"]
        lattice.offer(match.span(), [Sense("value", 0.3, sense.ref, data=sense.data) for sense in undone])
    for match in _ONE_BY_ONE.finditer(text):
        lattice.offer(match.span(1), [Sense("by", argument="each")])
    for match in _LEFT_OUT.finditer(text):
        if any(values.senses(phrase) for phrase in (match[2], *match[2].split())):
            lattice.senses[match.span(1)] = [Sense("not", argument="exclude")]
    for match in _AROUND_US.finditer(text):
        lattice.offer(match.span(), values.senses(f"{match[1]} {match[2]}"))
