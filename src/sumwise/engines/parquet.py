"""Writes a complete result to a Parquet file, batch by batch, so that it is all there or not there at all."""

import os
from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from sumwise.engines.catalog import distinct_names
from sumwise.errors import QueryError, StorageError


def write_parquet(schema: pa.Schema, batches: Iterable[pa.RecordBatch], path: Path) -> None:
    """Decimals become floats, or integers where they have no fraction, since that is what pandas computes with."""
    plain = pa.schema(zip(distinct_names(schema.names), map(_plain_type, schema.types), strict=True))
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        with pq.ParquetWriter(partial, plain) as writer:
            for batch in batches:
                writer.write_batch(pa.record_batch(list(map(_converted, batch.columns, plain)), schema=plain))
        partial.replace(path)
    except pa.ArrowNotImplementedError as error:
        raise QueryError("engines.cannot_export", reason=str(error)) from error
    except OSError as error:
        raise StorageError("engines.cannot_write", path=str(path), reason=error.strerror or str(error)) from error
    finally:
        if partial.exists():
            partial.unlink()


def _plain_type(arrow_type: pa.DataType) -> pa.DataType:
    if pa.types.is_decimal(arrow_type):
        return pa.float64() if arrow_type.scale else pa.int64()
    return pa.duration("us") if pa.types.is_interval(arrow_type) else arrow_type


def _converted(column: pa.Array, field: pa.Field) -> pa.Array:
    try:
        if pa.types.is_interval(column.type):
            return pa.array([_microseconds(span) for span in column.to_pylist()], field.type)
        if pa.types.is_decimal(column.type) and column.type.scale:
            # Arrow's direct cast can miss the nearest float: 0.1 + 0.2 in decimals must come out as 0.3.
            column = column.cast(pa.string())
        return column.cast(field.type)
    except pa.ArrowInvalid as error:
        raise QueryError("engines.cannot_export", reason=f"{field.name}: {error}") from error


def _microseconds(span: pa.MonthDayNano | None) -> int | None:
    """A month counts as 30 days, as it does in DuckDB's own results."""
    return None if span is None else int((span.months * 30 + span.days) * 86_400_000_000 + span.nanoseconds // 1000)
