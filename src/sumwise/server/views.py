"""What HTTP and MCP show of a dataset, all of it taken from `Analyst.inspect`'s description."""

from typing import Any

from sumwise.analyst import Analyst
from sumwise.errors import NotFoundError

Json = dict[str, Any]

PREVIEW_ROWS = 5

_WORKBOOKS = ("xlsx", "xlsm", "xlsb", "xls", "ods")


def listing(analyst: Analyst, owner: str | None) -> Json:
    shown = ("id", "name", "owner", "created", "tables")
    return {
        "datasets": [
            {**{key: entry[key] for key in shown}, "editable": owner in (None, entry["owner"])}
            for entry in analyst.datasets.list()
        ]
    }


def overview(described: Json, editable: bool = True) -> Json:
    tables = [_summary(table) for table in described["tables"]]
    summary = {**tables[0], "tables": tables}
    sheets = [
        {"table": table["name"], "confidence": table["confidence"], **table["reading"]}
        for table in described["tables"]
        if table["reading"]["sheet"] or table["reading"]["format"] in _WORKBOOKS
    ]
    if sheets:
        summary["excel_structure"] = {**sheets[0], "tables": sheets}
    return {"dataset_id": described["id"], **described, "editable": editable, "summary": summary}


def schema(described: Json) -> Json:
    tables = [
        {
            "name": table["name"],
            "rows": table["rows"],
            "derived_from": table["derived_from"],
            "columns": [{key: column[key] for key in ("name", "type", "kind")} for column in table["columns"]],
        }
        for table in _tables_and_views(described)
    ]
    return {
        "dataset_id": described["id"],
        "tables": tables,
        "columns": tables[0]["columns"],
        "relationships": described["relationships"],
    }


def preview(described: Json, name: str | None, limit: int) -> Json:
    tables = _tables_and_views(described)
    table = next((each for each in tables if not name or each["name"].casefold() == name.casefold()), None)
    if table is None:
        raise NotFoundError("server.no_table", name=str(name)[:80], tables=[each["name"] for each in tables])
    return {
        "dataset_id": described["id"],
        "table": table["name"],
        "columns": [column["name"] for column in table["columns"]],
        "rows": table["preview"][: min(limit, PREVIEW_ROWS)],
    }


def _tables_and_views(described: Json) -> list[Json]:
    return [*described["tables"], *described["views"]]


def _summary(table: Json) -> Json:
    return {
        "name": table["name"],
        "rows": table["rows"],
        "columns": [column["name"] for column in table["columns"]],
        "missing_values": {column["name"]: column["nulls"] for column in table["columns"]},
        "duplicate_rows": table["duplicate_rows"],
    }
