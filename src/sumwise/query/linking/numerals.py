"""Values whose number is written the other way: 3号线 for 三号线, and 三号楼 for 3号楼."""

import re
from dataclasses import replace

from sumwise.query.linking.lattice import Lattice
from sumwise.query.linking.values import ValueIndex

_DIGITS, _NUMERALS = "123456789", "一二三四五六七八九"
_SWAPPED = str.maketrans(_DIGITS + _NUMERALS, _NUMERALS + _DIGITS)
_LONE_NUMERAL = re.compile(rf"(?<![\d十])[{_DIGITS}{_NUMERALS}](?![\d十百千万])")
_LONGEST = 6


def offer_numbered_values(lattice: Lattice, values: ValueIndex) -> None:
    places = [] if lattice.text.isascii() else [match.start() for match in _LONE_NUMERAL.finditer(lattice.text)]
    for (start, end), length in lattice.spans(_LONGEST) if places else ():
        if length > 1 and any(start <= place < end for place in places):
            senses = values.senses(lattice.text[start:end].translate(_SWAPPED))
            lattice.offer((start, end), [replace(s, cost=0.15) for s in senses if s.cost == 0])
