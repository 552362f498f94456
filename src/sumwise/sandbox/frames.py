"""Moves DataFrames to and from Parquet. Scripts use it too, so it imports nothing of Sumwise."""

import json
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

_EXACT_IN_A_FLOAT = 2**53


def read_frame(path: str, *, keep_integers: bool = False) -> pd.DataFrame:
    """Dates come as datetime64 and decimals as floats, which is what pandas code expects.

    Whole numbers with blanks become floats too, unless `keep_integers` is set or a float would change one.
    """
    with pq.ParquetFile(path) as file:
        table = file.read(use_threads=False).replace_schema_metadata()
    for position, column in enumerate(table.columns):
        if pa.types.is_decimal(column.type):
            # Through text, because the direct cast gives 19.990000000000002 for 19.99.
            floats = column.cast(pa.string()).cast(pa.float64())
            table = table.set_column(position, table.column_names[position], floats)
    frame: pd.DataFrame = table.to_pandas(date_as_object=False, use_threads=False)
    for name, column in zip(table.column_names, table.columns, strict=True):
        if pa.types.is_integer(column.type) and column.null_count:
            if keep_integers or frame[name].abs().max() >= _EXACT_IN_A_FLOAT:
                frame[name] = column.cast(pa.int64()).to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
        elif pa.types.is_boolean(column.type) and column.null_count:
            frame[name] = frame[name].astype("boolean")
    return frame


def write_frame(frame: pd.DataFrame, path: str) -> None:
    """Labels in the index become columns, and every column gets one plain name of its own."""
    unnamed_positions = frame.index.names == [None] and pd.api.types.is_integer_dtype(frame.index)
    frame = frame.reset_index(drop=unnamed_positions, allow_duplicates=True)
    arrays = [_array(frame.iloc[:, position]) for position in range(frame.shape[1])]
    pq.write_table(pa.table(arrays, names=_plain_names(frame.columns)), path)


def as_frame(result: Any) -> pd.DataFrame:
    """What a script may set as its `result`, as a table."""
    if isinstance(result, pd.DataFrame):
        return result
    if isinstance(result, pd.Series):
        return result.to_frame("result" if result.name is None else result.name)
    if isinstance(result, dict):
        return pd.DataFrame([result])
    if not pd.api.types.is_list_like(result):
        return pd.DataFrame({"result": [result]})
    rows = list(result)
    if rows and all(pd.api.types.is_list_like(row) for row in rows):
        return pd.DataFrame(rows)
    return pd.DataFrame({"result": rows})


def _plain_names(labels: Any) -> list[str]:
    names: dict[str, str] = {}
    for label in labels:
        parts = label if isinstance(label, tuple) else (label,)
        name = wanted = "_".join(str(part) for part in parts if str(part)) or "column"
        copy = 1
        while name.casefold() in names:
            copy += 1
            name = f"{wanted}_{copy}"
        names[name.casefold()] = name
    return list(names.values())


def _array(column: "pd.Series[Any]") -> Any:
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        column = column.dt.tz_localize(None)
    try:
        array = pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):  # cells of several types
        return _texts(column)
    kind = array.type
    if pa.types.is_timestamp(kind) and pc.all(pc.equal(pc.floor_temporal(array, unit="day"), array)).as_py():
        return array.cast(pa.date32())
    if pa.types.is_null(kind) or pa.types.is_duration(kind) or pa.types.is_nested(kind):
        return _texts(column)
    return _texts(column) if isinstance(kind, pa.BaseExtensionType) else array


def _texts(column: "pd.Series[Any]") -> Any:
    def text(cell: Any) -> str:
        nested = isinstance(cell, dict | list | tuple)
        return json.dumps(cell, ensure_ascii=False, skipkeys=True, default=str) if nested else str(cell)

    return pa.array(
        [None if blank else text(cell) for cell, blank in zip(column, column.isna(), strict=True)], "string"
    )
