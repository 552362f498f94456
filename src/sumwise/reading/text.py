"""Bytes to text."""

import codecs
from pathlib import Path

from sumwise.errors import InputError
from sumwise.reading.settings import MEGABYTE

# Unrestricted, the library takes short Western files for Central European ones, and short Chinese ones for UTF-16
# without a byte-order mark.
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950", "cp1252"]


def encoding_of(sample: bytes, asked: str | None, file: str) -> str:
    if asked:
        return codecs.lookup(asked).name
    from charset_normalizer import from_bytes

    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    # The matches come best first, but a few lines of UTF-8 can score worse than their own mojibake.
    best = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if best is None:
        raise InputError("reading.not_text", file=file)
    return codecs.lookup(best.encoding).name


def decode(data: bytes, encoding: str, file: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise InputError("reading.wrong_encoding", file=file, encoding=encoding) from None


def sample_of(path: Path) -> bytes:
    """Whole lines of a long file, from its first part that is not plain ASCII."""
    with path.open("rb") as file:
        first = file.read(MEGABYTE // 8)
        if b"\0" in first or first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return first[: first.rfind(b"\n") // 2 * 2] if b"\n" in first else first
        block = first + file.readline(MEGABYTE)
        while block.isascii():
            if not (block := file.read(MEGABYTE) + file.readline(MEGABYTE)):
                return first
    return block
