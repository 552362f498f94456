"""Finds the text columns that hold only dates, as warehouses' partition columns and imported CSVs commonly do."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sumwise.engines.catalog import RemoteColumn, RemoteTable

_YEAR, _MONTH, _DAY = r"(19|20)\d\d", "(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_ISO_DATE = rf"\d{{4}}-{_MONTH}-{_DAY}"
_FORMS = (  # the pattern, the type, and the dialects' template that reads it
    (re.compile(_ISO_DATE), "DATE", "read_iso_date"),
    (re.compile(rf"{_ISO_DATE}([ T]\d\d:\d\d(:\d\d(\.\d+)?)?)?"), "TIMESTAMP", "read_iso_timestamp"),
    (re.compile(_YEAR + _MONTH + _DAY), "DATE", "read_compact_date"),
)
# A number such as 20240101 can look like a date by chance, or begin with one.
_NAME_OF_A_CODE = re.compile(r"(id|no|number|code|号|码)$", re.IGNORECASE)


def with_text_dates(table: RemoteTable, sample: Sequence[Sequence[Any]]) -> RemoteTable:
    columns = (_judged(column, [row[n] for row in sample if row[n]]) for n, column in enumerate(table.columns))
    return replace(table, columns=tuple(columns))


def _judged(column: RemoteColumn, values: list[Any]) -> RemoteColumn:
    if not values or column.sql_type != "VARCHAR" or _NAME_OF_A_CODE.search(column.name):
        return column
    if column.reading in ("", "read_text") and not column.native_type.startswith("ENUM"):
        for form, sql_type, reading in _FORMS:
            if all(map(form.fullmatch, values)):
                return replace(column, sql_type=sql_type, reading=reading)
    return column
