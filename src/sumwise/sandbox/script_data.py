"""The JSON on either side of a script: records on its standard input, and the object that becomes one row."""

import json
import math
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb

from sumwise.errors import StepError

_MOST_COLUMNS = 1000
_LARGEST_INTEGER = 2**63 - 1


def quoted(text: str | Path) -> str:
    """An SQL literal. Bound parameters would make DuckDB's client import pandas."""
    return "'" + str(text).replace("\0", "").encode(errors="replace").decode().replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace("\0", "").encode(errors="replace").decode().replace('"', '""') + '"'


def parquet_source(path: Path) -> str:
    """SQL that reads exactly this file, whatever its folders are called."""
    literal = re.sub(r"[*?\[]", r"[\g<0>]", str(path))
    return f"read_parquet({quoted(literal)}, hive_partitioning = false)"


def write_records(connection: duckdb.DuckDBPyConnection, parquet: Path, target: Path) -> None:
    connection.execute(f"COPY (FROM {parquet_source(parquet)}) TO {quoted(target)} (FORMAT json, ARRAY true)")


def printed_object(output: str) -> dict[str, Any] | None:
    """The JSON object that the output ends with. Lines before it are the script's own remarks."""
    starts = [match.start() for match in re.finditer(r"^\{", output, re.MULTILINE)]
    for start in dict.fromkeys([0, *starts[-1:]]):
        with suppress(ValueError, RecursionError):
            value = json.loads(output[start:])
            if isinstance(value, dict) and value:
                return value
    return None


def write_row(connection: duckdb.DuckDBPyConnection, values: dict[str, Any], target: Path) -> None:
    if len(values) > _MOST_COLUMNS:
        raise StepError("sandbox.too_many_columns", count=_MOST_COLUMNS)
    cells = ", ".join(f"{_literal(value)} AS {identifier(name or 'column')}" for name, value in values.items())
    connection.execute(f"COPY (SELECT {cells}) TO {quoted(target)} (FORMAT parquet)")


def check_table(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    """Refuse a result that the rest of the program could not read."""
    try:
        connection.execute(f"FROM {parquet_source(path)} LIMIT 1").fetchall()
    except duckdb.Error as error:
        raise StepError("sandbox.no_result") from error


def _literal(value: Any) -> str:
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, int):
        return f"'{value}'::{'BIGINT' if abs(value) <= _LARGEST_INTEGER else 'VARCHAR'}"
    if isinstance(value, float):
        return f"'{value!r}'::DOUBLE" if math.isfinite(value) else "NULL::DOUBLE"
    if isinstance(value, dict | list):
        return f"{quoted(json.dumps(value, ensure_ascii=False))}::JSON"
    return "NULL::VARCHAR" if value is None else quoted(value)
