"""The worker's side of a tool step: read the tables, derive columns, call the tool, write its table."""

import errno
from typing import Any

import pandas as pd

from sumwise.errors import StepError, SumwiseError
from sumwise.sandbox.frames import as_frame, read_frame, write_frame
from sumwise.sandbox.portable import unpack
from sumwise.tools.outcomes import Drawing, collecting_remarks
from sumwise.tools.series import date_part


def run_tool(
    name: str, function: str, arguments: dict[str, Any], tables: dict[str, str], derived: list[list[str]], output: str
) -> dict[str, Any]:
    """`tables` gives each table parameter's Parquet file. For a chart, `output` gets the columns to draw."""
    with collecting_remarks() as said:
        frames = {parameter: _read(path) for parameter, path in tables.items()}
        for parameter, column, source, part in derived:
            frames[parameter][column] = date_part(frames[parameter][source], part)
            said.note("derived", column=column, source=source)
        result = _call(name, function, arguments | frames)
    chart = None
    if isinstance(result, Drawing):
        chart = {key: value for key, value in vars(result).items() if key != "table"}
        result = result.table[list(dict.fromkeys(column for column in (result.x, result.y, result.hue) if column))]
    table = as_frame(result)
    if result is None or table.columns.empty:
        raise StepError("tools.no_table", tool=name)
    write_frame(table, output)
    return {"remarks": vars(said), "chart": chart}


def _read(path: str) -> pd.DataFrame:
    table = read_frame(path, keep_integers=True)
    for name in table.select_dtypes("datetimetz"):
        table[name] = table[name].dt.tz_localize(None)
    return table


def _call(name: str, function: str, arguments: dict[str, Any]) -> Any:
    try:
        return unpack(function)(**arguments)
    except (SumwiseError, MemoryError):
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.EMFILE:
            raise
        raise StepError("tools.tool_broke", tool=name, error=f"{type(error).__name__}: {error}"[:500]) from error
