"""The worker's side of a tool step: read the tables, find the columns, call the tool, write its table."""

import errno
from typing import Any

import pandas as pd

from sumwise.errors import StepError, SumwiseError
from sumwise.sandbox.frames import as_frame, read_frame, write_frame
from sumwise.tools.columns import find_column, require_kind
from sumwise.tools.expressions import parse
from sumwise.tools.outcomes import Drawing, collecting_remarks, remarks
from sumwise.tools.parameters import Refers
from sumwise.tools.registry import Tool, registered
from sumwise.tools.series import date_part, kind_of, kinds_of


def run_tool(name: str, module: str, args: dict[str, Any], tables: dict[str, str], output: str) -> dict[str, Any]:
    """`tables` gives each named table's Parquet file. For a chart, `output` gets the columns to draw."""
    tool = registered(name, module)
    with collecting_remarks() as said:
        frames = {parameter: _read(tables[table]) for parameter, table in tool.tables(args).items()}
        arguments = _with_real_columns(tool, args, frames) | frames
        result = _call(
            tool, {each.python_name: arguments[each.name] for each in tool.parameters if each.name in arguments}
        )
    chart = None
    if isinstance(result, Drawing):
        chart = {
            "chart_type": result.chart_type,
            "x": result.x,
            "y": result.y,
            "hue": result.hue,
            "title": result.title,
        }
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


def _with_real_columns(tool: Tool, args: dict[str, Any], frames: dict[str, pd.DataFrame]) -> dict[str, Any]:
    """The arguments with each column under its real name. One that follows from a date is added to its table."""

    def real_name(name: str, parameter: str) -> str:
        table = frames[parameter]
        found = find_column(name, args[parameter], kinds_of(table))
        if not found.date_part:
            return found.column
        table[name] = date_part(table[found.column], found.date_part)
        remarks().note("derived", column=name, source=found.column)
        return name

    def resolve(text: str, refers: Refers) -> str:
        parameter = refers.table or next(iter(frames), "")
        if parameter not in frames or refers.to == "path":
            return text
        if refers.to != "column":
            for name in parse(text).columns:
                real_name(name, parameter)
            return text
        name = real_name(text, parameter)
        if refers.kind:
            require_kind(name, kind_of(frames[parameter][name]), refers.kind)
        return name

    return tool.check(args, resolve)


def _call(tool: Tool, arguments: dict[str, Any]) -> Any:
    try:
        return tool.function(**arguments)
    except (SumwiseError, MemoryError):
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.EMFILE:
            raise
        raise StepError("tools.tool_broke", tool=tool.name, error=f"{type(error).__name__}: {error}"[:500]) from error
