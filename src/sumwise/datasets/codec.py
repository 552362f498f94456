"""A schema as JSON, and back."""

from dataclasses import fields, is_dataclass
from typing import Any

from sumwise.messages import Message
from sumwise.plan import json_value
from sumwise.schema import Column, NumberStyle, Reading, Relationship, Schema, TableSchema

_TYPES = {kind.__name__: kind for kind in (Column, Message, NumberStyle, Reading, Relationship, TableSchema)}


def encode_schema(schema: Schema) -> dict[str, Any]:
    """The glossary is left out: it has a file of its own."""
    return {"tables": _encoded(schema.tables), "relationships": _encoded(schema.relationships)}


def decode_schema(record: dict[str, Any]) -> Schema:
    return Schema(_decoded(record["tables"]), _decoded(record["relationships"]))


def _encoded(value: Any) -> Any:
    if is_dataclass(value):
        given = {spec.name: item for spec in fields(value) if (item := getattr(value, spec.name)) is not spec.default}
        return {"type": type(value).__name__, "fields": {name: _encoded(item) for name, item in given.items()}}
    if isinstance(value, dict):
        return {"type": "dict", "fields": {str(name): _encoded(item) for name, item in value.items()}}
    if isinstance(value, list | tuple):
        return [_encoded(item) for item in value]
    return json_value(value)


def _decoded(value: Any) -> Any:
    if isinstance(value, list):
        # A column's dictionary has thousands of items, too many for a call each.
        return tuple([_decoded(item) if type(item) in (list, dict) else item for item in value])
    if isinstance(value, dict):
        given = {name: _decoded(item) for name, item in value["fields"].items()}
        return given if value["type"] == "dict" else _TYPES[value["type"]](**given)
    return value
