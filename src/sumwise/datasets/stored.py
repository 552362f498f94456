"""A stored dataset's folder. Its one record names all that belongs to it, so replacing the record is the commit."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from sumwise.datasets import disk
from sumwise.datasets.cache import stamp_of
from sumwise.datasets.parts import Part
from sumwise.datasets.snapshots import DRAFT_SUFFIX, Shelf, Snapshot
from sumwise.errors import InputError, NotFoundError, StorageError
from sumwise.reading.options import ReadOptions

RECORD_FILE = "dataset.json"


@dataclass(frozen=True)
class Record:
    name: str
    owner: str
    created: str
    tables: list[str] = field(default_factory=list)
    snapshot: str = ""  # the key of the one that holds all the tables
    files: list[dict[str, Any]] = field(default_factory=list)
    folders: dict[str, list[str]] = field(default_factory=dict)  # each folder that was added: the files seen in it
    database: dict[str, Any] | None = None


class StoredDataset:
    """Whoever changes it holds the lock of its id."""

    def __init__(self, folder: Path) -> None:
        self.id, self.folder = folder.name, folder
        self._shelf = Shelf(folder / "tables")
        self._copies = folder / "originals"

    def exists(self) -> bool:
        return (self.folder / RECORD_FILE).exists()

    def record(self) -> Record:
        fields = disk.read_record(self.folder / RECORD_FILE)
        if fields is None:
            raise NotFoundError("datasets.no_such_dataset", id=self.id)
        try:
            return Record(**fields)
        except TypeError as error:
            raise StorageError("datasets.damaged", path=str(self.folder / RECORD_FILE)) from error

    def snapshot(self, key: str) -> Snapshot:
        if snapshot := self._shelf.find(key):
            return snapshot
        raise StorageError("datasets.damaged", path=str(self._shelf.folder / key))

    def parts(self, record: Record) -> list[Part]:
        return [
            Part(
                file["label"],
                self._copies / file["copy"] / file["name"],
                file["fingerprint"],
                ReadOptions.from_dict(file["options"]),
                self.snapshot(file["snapshot"]),
                file["original"],
                file["stamp"],
                dict(file["placed"]),
            )
            for file in record.files
        ]

    def commit(self, record: Record) -> None:
        disk.write_record(self.folder / RECORD_FILE, asdict(record))
        disk.flush(self.folder.parent)

    def commit_files(self, record: Record, parts: Sequence[Part], snapshot: Snapshot) -> None:
        """Take in the parts and copies of their files, so that the dataset needs nothing outside its folder."""
        files = [
            {
                "label": part.label,
                "name": part.content.name,
                "copy": self._copied(part).parent.name,
                "fingerprint": part.fingerprint,
                "options": part.options.to_dict(),
                "snapshot": self._shelf.adopt(part.snapshot).key,
                "original": part.original,
                "stamp": part.stamp,
                "placed": part.placed,
            }
            for part in parts
        ]
        tables = [table.name for table in snapshot.schema.tables if not table.derived_from]
        self.commit(replace(record, tables=tables, snapshot=self._shelf.adopt(snapshot).key, files=files))

    def _copied(self, part: Part) -> Path:
        target = self._copies / disk.digest(part.fingerprint, part.content.name) / part.content.name
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.parent.with_suffix(DRAFT_SUFFIX)
            shutil.copyfile(part.content, draft)
            if stamp_of(part.content) != part.stamp:
                raise InputError("datasets.changed_meanwhile", file=part.label)
            disk.flush(draft)
            draft.replace(target)
            disk.flush(target.parent)
            disk.flush(self._copies)
        return target

    def leftovers(self) -> list[Path]:
        """What the record does not name: earlier revisions, and the remains of work that failed or was killed."""
        if not self.exists():
            return [*disk.entries(self._shelf.folder), self.folder]
        record = self.record()
        needed = {record.snapshot, *(file[key] for file in record.files for key in ("snapshot", "copy"))}
        present = [*disk.entries(self._shelf.folder), *disk.entries(self._copies)]
        return [path for path in present if path.name not in needed]

    def withdraw(self) -> None:
        """From here on the dataset does not exist, and all its folder is left over."""
        try:
            (self.folder / RECORD_FILE).unlink()
        except FileNotFoundError:
            raise NotFoundError("datasets.no_such_dataset", id=self.id) from None
        disk.flush(self.folder)
