"""Tell a file's format from its content, and refuse what is no table at all."""

import re
import zipfile
from pathlib import Path

from sumwise.errors import InputError, LimitError
from sumwise.reading.settings import MEGABYTE, ReadingSettings

WORKBOOKS = ("xlsx", "xlsb", "xls", "ods")
_COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ZIP_PARTS = {"xl/workbook.xml": "xlsx", "xl/workbook.bin": "xlsb", "content.xml": "ods"}
_FOREIGN = {
    b"\x89PNG": "picture",
    b"\xff\xd8\xff": "picture",
    b"GIF87a": "picture",
    b"GIF89a": "picture",
    b"%PDF-": "pdf",
    b"{\\rtf": "document",
    b"\x1f\x8b": "archive",
    b"Rar!\x1a": "archive",
    b"7z\xbc\xaf": "archive",
    b"SQLite format 3": "database",
}
_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1e]")
_HTML = re.compile(r"<(?:!doctype html|html|table|meta|head|body|div|style)\b", re.IGNORECASE)
_JSON = re.compile(r'\{\s*["}]|\[\s*(?:[\[{"\]]|-?\d[\d.]*\s*,)')


def container_of(path: Path, limits: ReadingSettings) -> tuple[str, int]:
    """A workbook format, "parquet" or "text"; and the size of the content in bytes."""
    size = path.stat().st_size
    if size > limits.max_file_mb * MEGABYTE:
        raise LimitError("reading.too_large", file=path.name, limit=limits.max_file_mb)
    with path.open("rb") as file:
        start = file.read(4096)
    if not start:
        raise InputError("reading.empty", file=path.name)
    if start.startswith(b"PAR1") and b"\0" in start:
        return "parquet", size
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06", _COMPOUND)):
        kind, size = ("xls", size) if start.startswith(_COMPOUND) else _zipped(path)
        if size > limits.max_unpacked_mb * MEGABYTE:
            raise LimitError("reading.unpacks_too_large", file=path.name, limit=limits.max_unpacked_mb)
        return kind, size
    for signature, what in _FOREIGN.items():
        if start.startswith(signature):
            raise InputError(f"reading.is_{what}", file=path.name)
    if path.name.startswith("~$") and size < 1024:
        raise InputError("reading.is_lock_file", file=path.name)
    return "text", size


def _zipped(path: Path) -> tuple[str, int]:
    try:
        with zipfile.ZipFile(path) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError("reading.truncated", file=path.name) from None
    if any(part.flag_bits & 1 for part in parts):
        raise InputError("reading.password", file=path.name)
    names = {part.filename.replace("\\", "/").lower() for part in parts}
    kind = next((kind for name, kind in _ZIP_PARTS.items() if name in names), None)
    if kind is None:
        raise InputError(f"reading.is_{'document' if '[content_types].xml' in names else 'archive'}", file=path.name)
    return kind, sum(part.file_size for part in parts)


def text_format(start: str, file: str) -> str:
    """What text that begins like this holds: "csv", "json", "html" or "xml"."""
    start = start[:8192].lstrip()
    if "\0" in start.rstrip("\0") or len(_CONTROL.findall(start.encode(errors="replace"))) > len(start) / 20:
        raise InputError("reading.not_text", file=file)
    if start.startswith("<"):
        if "urn:schemas-microsoft-com:office:spreadsheet" in start and "Workbook" in start and "<html" not in start:
            return "xml"
        if _HTML.search(start):
            return "html"
        if start.startswith("<?xml"):
            raise InputError("reading.is_document", file=file)
    return "json" if _JSON.match(start) else "csv"
