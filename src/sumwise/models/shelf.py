"""The folder where embedded models are kept, and how a model's name leads to its GGUF file."""

import json
import os
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sumwise.errors import ModelError, StorageError
from sumwise.models.settings import ModelSettings
from sumwise.settings import Settings

_FORMAT = 1
_HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:[:/]([\w./-]+))?", re.ASCII)
_PART = re.compile(r"-\d{5}-of-\d{5}(?=\.gguf$)")
_QUANTIZATIONS_BY_PREFERENCE = ("q4_k_m", "q5_k_m", "q8_0", "q6_k", "q4_k", "q4_0", "q5", "q4", "f16")


@dataclass(frozen=True)
class HubModel:
    repo: str
    variant: str = ""  # a quantization or a file's name

    def __str__(self) -> str:
        return f"{self.repo}:{self.variant}" if self.variant else self.repo


Source = HubModel | Path


def source_of(name: str) -> Source:
    path = Path(os.path.expanduser(name))
    if os.path.exists(path):
        return path.resolve()
    found = _HUB_NAME.fullmatch(name)
    if not found or found[1].lower().endswith(".gguf") or ".." in name:
        raise ModelError("models.no_such_path", path=name)
    return HubModel(found[1], found[2] or "")


def pick_gguf(names: Iterable[str], variant: str = "") -> list[str]:
    """The file, or all parts of it in order, that best trades size for accuracy."""
    usable = sorted(n for n in names if n.lower().endswith(".gguf") and "mmproj" not in n.lower())
    wanted = [name for name in usable if variant.lower() in name.lower()]
    for quantization in (*_QUANTIZATIONS_BY_PREFERENCE, ""):
        if best := min((name for name in wanted if quantization in name.lower()), key=len, default=None):
            parts = [name for name in usable if _PART.search(name) and _PART.sub("", name) == _PART.sub("", best)]
            return parts if best in parts else [best]
    return []


@dataclass(frozen=True)
class Shelf:
    folder: Path

    @classmethod
    def of(cls, settings: Settings) -> "Shelf":
        chosen = settings.group(ModelSettings).models_folder
        return cls(Path(chosen).expanduser().absolute() if chosen else settings.home / "models")

    def place(self, source: Source) -> Path:
        """The folder for what is downloaded or converted. A folder of weights that change gets a new one."""
        if isinstance(source, HubModel):
            return self.folder / re.sub(r"[/:]", "--", str(source))
        state = [(str(path), path.stat().st_mtime_ns) for path in sorted(source.glob("*.safetensors"))]
        return self.folder / f"{source.name}--{zlib.crc32(ascii(state).encode()):08x}"

    def find(self, source: Source) -> Path | None:
        """The GGUF file, if nothing is left to download or convert."""
        if isinstance(source, Path):
            if not source.is_dir():
                return source
            if files := pick_gguf(path.name for path in source.glob("*")):
                return source / files[0]
        record = self.place(source) / "model.json"
        try:
            stored = json.loads(record.read_bytes())
        except (OSError, ValueError):
            return None
        if stored["version"] > _FORMAT:
            raise StorageError("models.newer_format", path=str(record))
        file: Path = record.parent / stored["file"]
        return file if file.is_file() else None

    def record(self, source: Source, file: Path) -> None:
        """Mark a model as complete. The path is relative where it can be, so that the folder can be moved."""
        place = self.place(source)
        name = file.relative_to(place) if file.is_relative_to(place) else file
        (place / "model.json").write_text(json.dumps({"version": _FORMAT, "file": name.as_posix()}), encoding="ascii")
