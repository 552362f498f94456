"""From files to parts, and from parts to the snapshot that holds the dataset, by way of the cache."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from sumwise.datasets import disk, layout
from sumwise.datasets.cache import Cache, stamp_of
from sumwise.datasets.parts import Part
from sumwise.datasets.snapshots import Snapshot
from sumwise.datasets.sources import GivenFile, unused_name
from sumwise.errors import InputError
from sumwise.messages import text
from sumwise.plan import Run
from sumwise.reading.options import READER_VERSION, ReadOptions
from sumwise.schema import Schema
from sumwise.settings import Settings

# Raise it when the profile, the relationships or the layout would come out differently.
PROFILE_VERSION = 2


class Importer:
    """The work of one request. It notes the snapshots that it used, which the cache must not evict under it."""

    def __init__(self, cache: Cache, settings: Settings, run: Run) -> None:
        self._cache, self._settings, self._run = cache, settings, run
        self.used: list[Snapshot] = []

    def identify(self, path: Path, known: tuple[str, str] | None = None) -> tuple[str, str]:
        """A file's stamp and fingerprint. While its stamp is the `known` one, the file is not opened."""
        try:
            stamp = stamp_of(path)
            return known if known and known[0] == stamp else (stamp, self._cache.fingerprint(path))
        except OSError as error:
            raise InputError("datasets.cannot_open", path=str(path), reason=error.strerror or str(error)) from error

    def read(self, file: GivenFile, options: ReadOptions, others: Sequence[Part] = ()) -> Part:
        """A part that has no place yet."""
        stamp, fingerprint = self.identify(file.path)
        snapshot = self.snapshot_of(file.path, fingerprint, options, stamp)
        name = file.frame_name or file.path.name
        label = unused_name(name, [other.label for other in others], "{} ({})")
        return Part(label, file.path, fingerprint, options, snapshot, "" if file.frame_name else str(file.path), stamp)

    def snapshot_of(self, path: Path, fingerprint: str, options: ReadOptions, stamp: str = "") -> Snapshot:
        def write(database: Path) -> Schema:
            from sumwise.datasets.building import write_part

            self._run.emit("read", text("datasets.reading_file", self._run.language, file=path.name), file=path.name)
            schema = write_part(database, path, options, self._settings, self._run)
            if stamp and self.identify(path, (stamp, fingerprint))[0] != stamp:
                raise InputError("datasets.changed_meanwhile", file=path.name)
            return schema

        self._run.stop_if_cancelled()
        self.used.append(self._cache.obtain(part_key(path, fingerprint, options), write, self._run))
        return self.used[-1]

    def read_all(self, files: Sequence[GivenFile], options: ReadOptions, earlier: Sequence[Part] = ()) -> list[Part]:
        """`earlier` and the files' parts, each table with its place."""
        parts = list(earlier)
        for folder, group in groupby(files, key=lambda file: file.folder):
            start = len(parts)
            for file in group:
                parts.append(self.read(file, options, parts))
                if folder is None:
                    layout.place_rest(parts[-1], parts, file.frame_name)
            if folder is not None:
                layout.place_folder(parts[start:], folder, parts)
        return parts

    def assemble(self, parts: Sequence[Part]) -> Snapshot:
        """The snapshot with all the dataset's tables. For a single file, that is the file's own."""
        planned = layout.plan(parts)
        first = parts[0]
        if len(parts) == 1 and [table.name for table in planned] == [table.name for table in first.tables]:
            return first.snapshot
        recipe = [(t.name, [(m.part.snapshot.key, m.part.label, m.table.name) for m in t.members]) for t in planned]

        def write(database: Path) -> Schema:
            from sumwise.datasets.building import write_assembly

            return write_assembly(database, planned, self._settings, self._run)

        key = disk.digest(disk.FORMAT_VERSION, PROFILE_VERSION, recipe)
        self.used.append(self._cache.obtain(key, write, self._run))
        return self.used[-1]


def part_key(path: Path, fingerprint: str, options: ReadOptions) -> str:
    """The file's name counts, because its table is named after it."""
    return disk.digest(disk.FORMAT_VERSION, PROFILE_VERSION, READER_VERSION, path.name, fingerprint, options.to_dict())
