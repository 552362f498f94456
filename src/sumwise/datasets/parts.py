"""A part: one file of a dataset, how it was read, and where each of its tables went."""

from dataclasses import dataclass, field
from pathlib import Path

from sumwise.datasets.snapshots import Snapshot
from sumwise.reading.options import ReadOptions
from sumwise.schema import TableSchema


@dataclass(eq=False)
class Part:
    label: str  # the file's name, made unique within the dataset
    content: Path  # where its bytes can be read now
    fingerprint: str
    options: ReadOptions
    snapshot: Snapshot
    original: str = ""  # where the user keeps it, if that is known
    stamp: str = ""  # of the original, when it was read
    placed: dict[str, str] = field(default_factory=dict)  # each of its tables in use: the dataset's table that holds it

    @property
    def tables(self) -> tuple[TableSchema, ...]:
        return self.snapshot.schema.tables

    @property
    def plain_tables(self) -> list[TableSchema]:
        return [table for table in self.tables if not table.derived_from]
