"""A schema as the JSON that `inspect` prints, with its messages in one language."""

from dataclasses import asdict
from typing import Any

from sumwise.messages import Language
from sumwise.schema import Column, Schema, TableSchema


def summarize(schema: Schema, language: Language) -> dict[str, Any]:
    return {
        "tables": [_table(table, language) for table in schema.tables if not table.derived_from],
        "views": [_table(table, language) for table in schema.tables if table.derived_from],
        "relationships": [asdict(link) for link in schema.relationships],
    }


def _table(table: TableSchema, language: Language) -> dict[str, Any]:
    reading = table.reading
    doubts = [warning.render(language) for warning in reading.warnings]
    quality = [warning.render(language) for warning in table.warnings]
    return {
        "name": table.name,
        "rows": table.rows,
        "preview": [list(row) for row in table.preview],
        "confidence": reading.confidence,
        "warnings": doubts + quality,
        "columns": [_column(column) for column in table.columns],
        "duplicate_rows": table.duplicate_rows,
        "comment": table.comment,
        "derived_from": list(table.derived_from),
        "reading": {
            "file": reading.file,
            "format": reading.format,
            "sheet": reading.sheet,
            "title": reading.title,
            "header_rows": list(reading.header_rows),
            "encoding": reading.encoding,
            "separator": reading.separator,
            "removed": [removal.render(language) for removal in reading.removed],
            "warnings": doubts,
        },
    }


def _column(column: Column) -> dict[str, Any]:
    summary = {
        "name": column.name,
        "kind": column.kind,
        "type": column.sql_type,
        "nulls": column.nulls,
        "distinct": column.distinct,
        "unique": column.unique,
        "approximate": column.approximate,
        "minimum": column.minimum,
        "maximum": column.maximum,
        "frequent": [{"value": value, "count": count} for value, count in column.frequent],
        "comment": column.comment,
    }
    if column.kind == "number":
        summary |= {
            "sum": 0 if column.sum is None and not column.distinct and not column.approximate else column.sum,
            "mean": column.mean,
            "quartiles": list(column.quartiles) if column.quartiles else None,
            "style": asdict(column.style),
        }
    return summary
