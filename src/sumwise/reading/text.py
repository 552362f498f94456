"""Bytes to text."""

import codecs
from pathlib import Path

from sumwise.errors import InputError
from sumwise.reading.settings import MEGABYTE

# Unrestricted, the library takes short Western files for Central European ones.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "gb18030", "cp950", "cp1252"]
_BEGINNING_BYTES = 4 * MEGABYTE


def encoding_of(data: bytes, file: str) -> str:
    from charset_normalizer import from_bytes

    # A table is mostly digits and signs, which the usual threshold rejects as noise.
    if (best := from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()) is None:
        raise InputError("reading.not_text", file=file)
    return codecs.lookup(best.encoding).name.replace("ascii", "utf-8")


def decode(data: bytes, encoding: str, file: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise InputError("reading.wrong_encoding", file=file, encoding=encoding) from None


def beginning_of(path: Path) -> bytes:
    """All of a short file. A long one is cut before a line break or a comma, so that no character is split."""
    with path.open("rb") as file:
        data = file.read(_BEGINNING_BYTES)
    return data if len(data) < _BEGINNING_BYTES else data[: max(map(data.rfind, b"\n\r,"))]
