"""Changes to the files of a stored dataset: one more, one read differently, or all brought up to date."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sumwise.datasets import layout
from sumwise.datasets.importing import Importer, part_key
from sumwise.datasets.parts import Part
from sumwise.datasets.sources import GivenFile, unused_name
from sumwise.errors import InputError, NotFoundError
from sumwise.reading.options import ReadOptions


def extended(
    parts: list[Part],
    files: Sequence[GivenFile],
    importer: Importer,
    options: ReadOptions | None,
    table: str | None,
    replaces: bool,
) -> list[Part]:
    """With `replaces`, the new files together take the place of what their tables held."""
    added: list[Part] = []
    for file in files:
        new = _read_as_before(file, parts, importer, options, table)
        # The user's file at this path now holds the new content, so the earlier one is no longer to be found there.
        for part in parts:
            part.original = "" if part.original == new.original else part.original
        corrected = next((part for part in parts if part.label.casefold() == new.label.casefold()), None)
        if replaces and table is None and corrected and corrected not in added:
            parts = _swapped(parts, corrected, new)
        else:
            has_sibling = any(_shapes(new) == _shapes(part) for part in added)
            layout.place_addition(new, parts, table, replaces and not has_sibling)
            parts = [part for part in parts if part.placed]
            _refuse_twice(new, parts)
            new.label = unused_name(new.label, [part.label for part in parts], "{} ({})")
            parts.append(new)
        added.append(new)
    return parts


def _shapes(part: Part) -> set[frozenset[str]]:
    return {layout.shape_of(table) for table in part.plain_tables}


def _refuse_twice(new: Part, parts: Sequence[Part]) -> None:
    """The same rows a second time would double every sum."""
    for part in parts:
        if part.fingerprint == new.fingerprint and (
            part.options == new.options or set(part.placed.values()) & set(new.placed.values())
        ):
            raise InputError("datasets.already_added", file=new.label, other=part.label)


def _read_as_before(
    file: GivenFile, parts: Sequence[Part], importer: Importer, options: ReadOptions | None, table: str | None
) -> Part:
    """Next month's file is read with the overrides that last month's needed."""
    if options is not None and options != ReadOptions():
        return importer.read(file, options)
    if table is not None:
        kin = [layout.find_table(parts, table).members[-1].part]
    else:
        kin = [part for part in parts if layout.series_of(part.label) == layout.series_of(file.path.name)]
    alike = [part for part in kin or parts if part.content.suffix.lower() == file.path.suffix.lower()]
    if alike and kin:
        return importer.read(file, alike[-1].options)
    if alike and alike[-1].options != ReadOptions():
        # Its name says nothing, so the overrides hold only if they give the same columns.
        with suppress(InputError):
            if _shapes(new := importer.read(file, alike[-1].options)) & _shapes(alike[-1]):
                return new
    return importer.read(file, ReadOptions())


def _swapped(parts: Sequence[Part], old: Part, new: Part) -> list[Part]:
    new.label = old.label
    swapped = [new if part is old else part for part in parts]
    layout.carry_places(old, new, swapped)
    return swapped


def reread(parts: list[Part], importer: Importer, options: ReadOptions, file: str | None) -> list[Part]:
    """Read one file again from its copy, or every file. `file` may also be the name of a table."""
    chosen = parts
    if file is not None:
        wanted = file.casefold()
        chosen = [part for part in parts if part.label.casefold() == wanted]
        chosen = chosen or [part for part in parts if wanted in map(str.casefold, part.placed.values())]
        chosen = chosen or [part for part in parts if part.label.casefold() in wanted.split(", ")]
        if not chosen:
            raise NotFoundError("datasets.no_such_part", name=file, files=[part.label for part in parts])
    for old in chosen:
        parts = _swapped(parts, old, _from_copy(old, importer, options))
    return parts


def _from_copy(old: Part, importer: Importer, options: ReadOptions) -> Part:
    if part_key(old.content, old.fingerprint, options) == old.snapshot.key:
        return replace(old)
    return replace(old, options=options, snapshot=importer.snapshot_of(old.content, old.fingerprint, options))


def refreshed(parts: list[Part], importer: Importer) -> list[Part]:
    """Read again the originals that have changed, and any file that this version would read differently."""
    for old in list(parts):
        if has_changed(old.original, old.stamp, old.fingerprint, importer):
            new = importer.read(GivenFile(Path(old.original)), old.options)
        else:
            new = _from_copy(old, importer, old.options)
        parts = _swapped(parts, old, new)
    return parts


def has_changed(original: str, stamp: str, fingerprint: str, importer: Importer) -> bool:
    """An original that is gone has not changed: the dataset does not need it."""
    with suppress(InputError, OSError):
        if original and Path(original).is_file():
            return importer.identify(Path(original), known=(stamp, fingerprint))[1] != fingerprint
    return False
