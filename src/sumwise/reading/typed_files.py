"""Files whose columns DuckDB types by itself: Parquet, and JSON that is too long to be held in memory."""

import re

import duckdb

from sumwise.errors import InputError
from sumwise.plan import Run
from sumwise.reading.grid import Notes, check_size
from sumwise.reading.names import claim, column_names, identifier, path_literal
from sumwise.reading.queries import execute
from sumwise.reading.staging import Stage, Staged
from sumwise.reading.tidy import asked_types
from sumwise.schema import Reading

_KEPT = re.compile(r"BOOLEAN|VARCHAR|DATE|TIMESTAMP|U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL\(\d+, ?\d+\)")
_ASKED = {"text": "VARCHAR", "number": "DOUBLE", "date": "TIMESTAMP", "boolean": "BOOLEAN"}


def stage_typed(kind: str, stage: Stage, connection: duckdb.DuckDBPyConnection, run: Run) -> Staged:
    more = ", sample_size = -1, compression = 'uncompressed'" if kind == "json" else ""
    source = f"read_{kind}({path_literal(stage.path)}, hive_partitioning = false{more})"
    described = execute(connection, f"DESCRIBE FROM {source}", run, "reading.checking", stage.path.name)
    check_size(1, len(described), stage.limits)
    name = claim(stage.path.stem, stage.taken)
    names = column_names([" ".join(row[0].split()) for row in described])
    notes, values, types = Notes(), [], {}
    for (original, sql_type, *_), column, asked in zip(
        described, names, asked_types(names, name, stage.options), strict=True
    ):
        value, types[column] = _plain(identifier(original), sql_type)
        if asked:
            before, types[column] = value, _ASKED[asked]
            value = f"TRY_CAST({before} AS {types[column]})"
            check = (
                f"SELECT count({value}), count({before}), any_value(CAST({before} AS VARCHAR)) FILTER ({value} IS NULL)"
            )
            fitting, given, example = execute(
                connection, f"{check} FROM {source}", run, "reading.checking", stage.path.name
            )[0]
            if given and not fitting:
                raise InputError("reading.type_does_not_fit", column=column, kind=asked, values=[example])
            if fitting < given:
                notes.warn("unfit_values", column=column, count=given - fitting, values=[example])
        values.append(value)
    return Staged(name, f"SELECT {', '.join(values)} FROM {source}", types, {}, Reading(warnings=tuple(notes.warnings)))


def _plain(column: str, sql_type: str) -> tuple[str, str]:
    """The column as one of the four kinds, and its SQL type then."""
    if _KEPT.fullmatch(sql_type):
        return column, sql_type
    if sql_type in ("FLOAT", "DOUBLE"):
        # Through text, a single-precision 0.1 stays 0.1.
        number = column if sql_type == "DOUBLE" else f"CAST(CAST({column} AS VARCHAR) AS DOUBLE)"
        return f"CASE WHEN isfinite({column}) THEN {number} END", "DOUBLE"
    if sql_type.endswith(("]", ")")) and not sql_type.startswith("ENUM"):
        return f"CAST(to_json({column}) AS VARCHAR)", "VARCHAR"
    plain = "TIMESTAMP" if sql_type.startswith("TIMESTAMP") else "VARCHAR"
    return f"CAST({column} AS {plain})", plain
