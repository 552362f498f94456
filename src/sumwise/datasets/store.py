"""The way in: opens files, folders, DataFrames and databases as datasets, and keeps those that are stored."""

import os
import re
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from dataclasses import replace as changed
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from sumwise.datasets import confirmed, databases, disk, glossary, identity, layout, revising
from sumwise.datasets.cache import Cache, CacheUsage
from sumwise.datasets.codec import decode_schema
from sumwise.datasets.connecting import connected
from sumwise.datasets.dataset import Dataset, Description
from sumwise.datasets.importing import Importer
from sumwise.datasets.parts import Part
from sumwise.datasets.pool import EnginePool, Lease
from sumwise.datasets.settings import DatasetSettings
from sumwise.datasets.snapshots import Snapshot
from sumwise.datasets.sources import GivenFile, Source, files_in, given_files
from sumwise.datasets.stored import Record, StoredDataset
from sumwise.engines import remote
from sumwise.engines.duck import DuckEngine
from sumwise.errors import InputError, LimitError, NotFoundError, SourceError, StorageError
from sumwise.messages import Message
from sumwise.plan import Run
from sumwise.reading.options import ReadOptions
from sumwise.schema import Schema
from sumwise.settings import Settings

Result = TypeVar("Result")

_ID = re.compile(r"dataset_[0-9a-f]{12}")
_ID_LIKE = re.compile(r"dataset_\w+")
_ATTEMPTS = 4
_STALE_FILE = "stale"


@dataclass(frozen=True)
class DatasetInfo:
    id: str
    name: str
    owner: str
    created: str  # ISO, in UTC
    tables: tuple[str, ...]
    problem: Message | None = None  # why it cannot be opened, if its record cannot be read


class Store:
    """Any number of threads may share one, and any number of processes one home folder."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._limits = settings.group(DatasetSettings)
        self._folder = settings.home / "datasets"
        self._cache = Cache(settings.home, self._limits.cache_mb)
        self._locks = disk.Locks(settings.home / "locks" / "datasets")
        self._engines = EnginePool()

    def close(self) -> None:
        """Close the engines that were kept for reuse. The store can still be used afterwards."""
        self._engines.retire()

    def open(self, sources: Sequence[Source], run: Run, options: ReadOptions | None = None) -> Dataset:
        """The sources as one dataset, without storing them."""
        options = options or ReadOptions()
        ids = [source for source in sources if _is_id(source)]
        if ids and len(sources) == 1:
            if options != ReadOptions():
                raise InputError("datasets.options_on_stored", id=ids[0])
            return self.get(str(ids[0]), run)
        if database := _database_among(sources, options):
            return self._open_database(database, run)
        with self._files([source for source in sources if not _is_id(source)], optional=bool(ids)) as files:
            return self._importing(
                run, lambda importer: self._open_files(list(map(str, ids)), files, options, importer)
            )

    def get(self, id: str, run: Run | None = None) -> Dataset:
        """A stored dataset."""
        stored = self._stored(id)
        with disk.storage_errors(self.settings.home):
            while True:
                record = stored.record()
                if record.database:
                    return self._stored_database(stored, record, run or Run())
                try:
                    return self._stored_files(stored, record)
                except (StorageError, SourceError):
                    # Another writer may have replaced the revision between the two reads.
                    if stored.record() == record:
                        raise

    def info(self, id: str) -> DatasetInfo:
        record = self._stored(id).record()
        return DatasetInfo(id, record.name, record.owner, record.created, tuple(record.tables))

    def add(
        self,
        sources: Sequence[Source],
        run: Run,
        *,
        name: str = "",
        options: ReadOptions | None = None,
        owner: str = "",
        visible: Sequence[str] = (),
    ) -> Dataset:
        """Store the sources. Once this returns, the dataset is on the disk and needs none of its files."""
        options, name = options or ReadOptions(), identity.checked_name(name)
        stored = self._stored(f"dataset_{os.urandom(6).hex()}")
        record = Record(name, owner, datetime.now(UTC).isoformat(timespec="milliseconds"))
        if database := _database_among(sources, options):
            description = databases.describe(database, visible, self.settings, run)
            source = databases.source_of(description)
            with self._changing(stored, run):
                self._inherit_notes(stored, record, [source], [*filter(None, [databases.local_file(source)])])
                self._commit_database(stored, changed(record, name=name or databases.name_of(description)), description)
        elif visible:
            raise InputError("datasets.visible_needs_database")
        else:
            with self._files(sources) as files:
                record = changed(
                    record, name=name or identity.default_name(files), folders=identity.folders_seen({}, files)
                )

                def store(importer: Importer) -> None:
                    parts = importer.read_all(files, options)
                    snapshot = importer.assemble(parts)
                    with self._changing(stored, run):
                        self._inherit_notes(stored, record, identity.of_files(files), [file.path for file in files])
                        stored.commit_files(record, parts, snapshot)

                self._importing(run, store)
        self._sweep()
        return self.get(stored.id, run)

    def extend(
        self,
        id: str,
        sources: Sequence[Source],
        run: Run,
        *,
        table: str | None = None,
        replace: bool = False,
        options: ReadOptions | None = None,
    ) -> Dataset:
        """Add files: under `table` or the table with the same columns, in its place, or else as new tables."""
        if _database_among(sources, ReadOptions()):
            raise InputError("datasets.database_alone")
        with self._files(sources) as files:

            def change(record: Record, parts: Sequence[Part], importer: Importer) -> tuple[Record, Sequence[Part]]:
                record = changed(record, folders=identity.folders_seen(record.folders, files))
                return record, revising.extended([*parts], files, importer, options, table, replace)

            return self._revise(id, change, run)

    def reread(self, id: str, options: ReadOptions, run: Run, *, file: str | None = None) -> Dataset:
        """Read one of the dataset's files, or all, with these overrides in place of the earlier ones."""
        return self._revise(
            id, lambda record, parts, importer: (record, revising.reread([*parts], importer, options, file)), run
        )

    def refresh(self, id: str, run: Run) -> Dataset:
        """Describe a database again, or take in changed files and the new files of the folders that were added."""
        stored = self._stored(id)
        if stored.record().database:
            self._describe_again(stored, run)
            return self.get(id, run)

        def change(record: Record, parts: Sequence[Part], importer: Importer) -> tuple[Record, Sequence[Part]]:
            known = {part.original for part in parts}
            new = [
                file
                for folder, seen in record.folders.items()
                if Path(folder).is_dir()
                for file in files_in(Path(folder))
                if file.path.name not in seen and str(file.path) not in known
            ]
            parts = revising.extended(revising.refreshed([*parts], importer), new, importer, None, None, False)
            return changed(record, folders=identity.folders_seen(record.folders, new)), parts

        return self._revise(id, change, run)

    def rename(self, id: str, name: str) -> None:
        if not (name := identity.checked_name(name)):
            raise InputError("datasets.bad_name", most=identity.LONGEST_NAME)
        stored = self._stored(id)
        with self._changing(stored, Run()):
            stored.commit(changed(stored.record(), name=name))

    def remove(self, id: str) -> None:
        """Delete the dataset with its glossary, its confirmed answers and what the cache holds of it."""
        stored = self._stored(id)
        with self._changing(stored, Run()):
            stored.withdraw()

    def clear_cache(self) -> int:
        """Returns the bytes freed. Stored datasets, glossaries and confirmed answers stay."""
        self._engines.retire(str(self._cache.folder))
        with disk.storage_errors(self.settings.home):
            self._sweep()
            return self._cache.clear()

    def cache_usage(self) -> CacheUsage:
        with disk.storage_errors(self.settings.home):
            return self._cache.usage()

    def _stored(self, id: str) -> StoredDataset:
        if not _ID.fullmatch(id):
            raise NotFoundError("datasets.no_such_dataset", id=id)
        return StoredDataset(self._folder / id)

    @contextmanager
    def _files(self, sources: Sequence[Source], *, optional: bool = False) -> Iterator[Sequence[GivenFile]]:
        if optional and not sources:
            yield []
            return
        if stored := next((str(source) for source in sources if _is_id(source)), None):
            raise InputError("datasets.already_stored", id=self.info(stored).id)
        with given_files(sources, self._limits.max_dataset_files) as files:
            yield files

    def _importing(self, run: Run, work: Callable[[Importer], Result]) -> Result:
        """Do the work, and again if another process took one of its snapshots from the cache meanwhile."""
        attempts = 0
        with disk.storage_errors(self.settings.home):
            while True:
                importer = Importer(self._cache, self.settings, run)
                try:
                    return work(importer)
                except (OSError, StorageError, SourceError):
                    attempts += 1
                    if attempts == _ATTEMPTS or all(snapshot.database.exists() for snapshot in importer.used):
                        raise
                finally:
                    self._cache.trim({snapshot.key for snapshot in importer.used})

    @contextmanager
    def _changing(self, stored: StoredDataset, run: Run) -> Iterator[None]:
        """Whether the block commits or fails, the folder afterwards holds only what its record names."""
        with disk.storage_errors(self.settings.home), self._locks.held(stored.id, run):
            try:
                yield
            finally:
                self._tidy(stored)

    def _tidy(self, stored: StoredDataset) -> None:
        for path in stored.leftovers():
            self._engines.retire(str(path))
            self._engines.retire(str(self._cache.folder / path.name))
            self._cache.drop(path.name)
            disk.delete(path)

    def _sweep(self) -> None:
        """Clear away the folders of adds and removals that were killed."""
        with suppress(OSError):
            for stored in map(StoredDataset, disk.entries(self._folder)):
                if _ID.fullmatch(stored.id) and not stored.exists():
                    with self._locks.attempt(stored.id) as won:
                        if won and not stored.exists():
                            disk.delete(stored.folder)

    def _revise(
        self, id: str, change: Callable[[Record, Sequence[Part], Importer], tuple[Record, Sequence[Part]]], run: Run
    ) -> Dataset:
        stored = self._stored(id)

        def revise(importer: Importer) -> None:
            record = stored.record()
            if record.database:
                raise InputError("datasets.database_has_no_files", id=id)
            record, parts = change(record, stored.parts(record), importer)
            if len(parts) > self._limits.max_dataset_files:
                raise LimitError("datasets.too_many_files", most=self._limits.max_dataset_files)
            stored.commit_files(record, parts, importer.assemble(parts))

        with self._changing(stored, run):
            self._importing(run, revise)
        return self.get(id, run)

    def _lease(self, snapshot: Snapshot) -> Lease:
        return self._engines.lease(str(snapshot.folder), lambda: DuckEngine(snapshot.database, self.settings))

    def _open_files(
        self, ids: Sequence[str], files: Sequence[GivenFile], options: ReadOptions, importer: Importer
    ) -> Dataset:
        parts: Sequence[Part] = []
        for stored in map(self._stored, dict.fromkeys(ids)):
            if (record := stored.record()).database:
                raise InputError("datasets.database_alone")
            parts = layout.side_by_side(parts, stored.parts(record))
        parts = importer.read_all(files, options, parts)
        snapshot = importer.assemble(parts)
        id = identity.unstored_id([*ids, *identity.of_files(files)])
        paths = tuple(file.path for file in files if not file.frame_name)
        description = Description(
            id,
            identity.default_name(files) if files else ids[0],
            snapshot.schema,
            self._notes(id),
            sources=(*ids, *identity.given_paths(files)) if len(paths) == len(files) else (),
            files=paths,
            options=tuple((part.label, part.options.to_dict()) for part in parts),
            shared_glossary=self._shared_glossary(paths),
        )
        return Dataset(description, self._lease(snapshot))

    def _stored_files(self, stored: StoredDataset, record: Record) -> Dataset:
        snapshot, importer = stored.snapshot(record.snapshot), Importer(self._cache, self.settings, Run())
        outdated = [
            file["label"]
            for file in record.files
            if revising.has_changed(file["original"], file["stamp"], file["fingerprint"], importer)
        ]
        description = changed(
            _stored_description(stored, record, snapshot.schema),
            files=tuple(Path(file["original"]) for file in record.files if os.path.isfile(file["original"])),
            options=tuple((file["label"], file["options"]) for file in record.files),
            warnings=(Message("datasets.original_changed", {"files": outdated, "id": stored.id}),) if outdated else (),
        )
        return Dataset(description, self._lease(snapshot))

    def _notes(self, id: str) -> Path:
        return self.settings.home / "notes" / id

    def _shared_glossary(self, paths: Sequence[Path]) -> Path | None:
        if not self._limits.glossary_file:
            return glossary.glossary_beside(paths)
        path = Path(self._limits.glossary_file).expanduser().absolute()
        if not path.is_file():
            raise NotFoundError("datasets.no_glossary_file", path=str(path))
        return path

    def _inherit_notes(
        self, stored: StoredDataset, record: Record, known_as: Sequence[str], paths: Sequence[Path]
    ) -> None:
        """What was written down about the sources before they were stored. A server's users inherit nothing."""
        if record.owner:
            return
        notes = self._notes(identity.unstored_id(known_as))
        content = glossary.read_glossary_file(glossary.glossary_beside(paths) or notes / glossary.FILE_NAME)
        if content is not None:
            disk.write_whole(stored.folder / glossary.FILE_NAME, content)
        if (notes / confirmed.FOLDER).is_dir():
            shutil.copytree(notes / confirmed.FOLDER, stored.folder / confirmed.FOLDER)

    def _open_database(self, source: str, run: Run) -> Dataset:
        path, stamp = databases.local_file(source), databases.file_stamp(source)
        key = disk.digest(disk.FORMAT_VERSION, str(path or source), stamp)
        description: dict[str, Any] | None = self._cache.recall(key)
        if not description or not (stamp or 0 <= time.time() - description["at"] < self._limits.database_cache_seconds):
            description = databases.describe(source, (), self.settings, run)
            with disk.storage_errors(self.settings.home):
                self._cache.keep(key, description)
                self._cache.trim({key})
        source = databases.source_of(description)
        id, paths = identity.unstored_id([source]), (path,) if path else ()
        opened = Description(
            id,
            databases.name_of(description),
            decode_schema(description["schema"]),
            self._notes(id),
            sources=(source,),
            files=paths,
            shared_glossary=self._shared_glossary(paths),
        )
        return connected(opened, description, self._engines, self.settings, lambda: self._cache.drop(key))

    def _stored_database(self, stored: StoredDataset, record: Record, run: Run) -> Dataset:
        description, stale = record.database or {}, stored.folder / _STALE_FILE
        if stale.exists() or databases.file_stamp(databases.source_of(description)) not in ("", description["stamp"]):
            description = self._describe_again(stored, run)
        opened = _stored_description(stored, record, decode_schema(description["schema"]))
        return connected(opened, description, self._engines, self.settings, stale.touch)

    def _describe_again(self, stored: StoredDataset, run: Run) -> dict[str, Any]:
        with self._changing(stored, run):
            record = stored.record()
            description = databases.describe_again(record.database or {}, self.settings, run)
            self._commit_database(stored, record, description)
            disk.delete(stored.folder / _STALE_FILE)
        self._engines.retire(str(stored.folder))
        return description

    def _commit_database(self, stored: StoredDataset, record: Record, description: dict[str, Any]) -> None:
        tables = [table.name for table in decode_schema(description["schema"]).tables]
        stored.commit(changed(record, tables=tables, database=description))

    def list(self) -> list[DatasetInfo]:
        """The stored datasets, oldest first. One that is damaged, or too new, is listed with its `problem`."""
        found = []
        with disk.storage_errors(self.settings.home):
            for folder in disk.entries(self._folder):
                try:
                    found.append(self.info(folder.name))
                except NotFoundError:
                    continue
                except StorageError as error:
                    # Its owner is unknown, so it is given one that no token has.
                    found.append(DatasetInfo(folder.name, "", "?", "", (), error.message))
        return sorted(found, key=lambda info: (info.created, info.id))


def _is_id(source: Source) -> bool:
    return isinstance(source, str) and bool(_ID_LIKE.fullmatch(source)) and not os.path.exists(source)


def _database_among(sources: Sequence[Source], options: ReadOptions) -> str | None:
    found = [str(source) for source in sources if isinstance(source, str | Path) and remote.is_database(str(source))]
    if found and len(sources) > 1:
        raise InputError("datasets.database_alone")
    if found and options != ReadOptions():
        raise InputError("datasets.options_on_database")
    return found[0] if found else None


def _stored_description(stored: StoredDataset, record: Record, schema: Schema) -> Description:
    return Description(stored.id, record.name, schema, stored.folder, True, record.owner, record.created, (stored.id,))
