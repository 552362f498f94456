"""Cuts the charts' font from Noto Sans CJK, with fonttools: `python subset_font.py NotoSansCJK-Regular.ttc`."""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

TARGET = Path(__file__).parents[1] / "src/sumwise/report/fonts/SumwiseSans-Regular.otf"
# A modified font takes a name of its own, so that it is never mistaken for the complete one.
NAMES = {1: "Sumwise Sans", 3: "SumwiseSans-Regular", 4: "Sumwise Sans", 6: "SumwiseSans-Regular"}
LATIN_PUNCTUATION_CURRENCY = [*range(0x20, 0x180), *range(0x2010, 0x2040), *range(0x20A0, 0x20C0), 0x2212, 0x30FB]


def main(collection: str) -> None:
    font = next(f for f in TTCollection(collection).fonts if f["name"].getDebugName(1) == "Noto Sans CJK SC")
    gbk = [code for code in range(0x80, 0x10000) if chr(code).encode("gbk", "ignore")]
    subsetter = subset.Subsetter(subset.Options(hinting=False, layout_features=[], name_IDs=["*"]))
    subsetter.populate(unicodes=[*LATIN_PUNCTUATION_CURRENCY, *gbk])
    subsetter.subset(font)
    for record in font["name"].names:
        record.string = NAMES.get(record.nameID, record.string)
    font["CFF "].cff.fontNames = [NAMES[6]]
    font.save(TARGET)


if __name__ == "__main__":
    main(sys.argv[1])
