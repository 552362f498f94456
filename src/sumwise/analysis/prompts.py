"""What the prompts of an analysis share."""

import json
import re
from typing import Any

from sumwise.analysis.context import Context
from sumwise.models.base import Request
from sumwise.schema import Column

MOST_REPAIRS = 2
_VALUES_SHOWN = 5
_FENCED = re.compile(r"```[a-z]*\n?(.*?)(?:```|$)", re.DOTALL)


def request(instructions: str, *turns: str, max_tokens: int = 800) -> Request:
    """`turns` alternate, from the user's."""
    messages = [{"role": "assistant" if place % 2 else "user", "content": turn} for place, turn in enumerate(turns)]
    return Request([{"role": "system", "content": instructions}, *messages], max_tokens=max_tokens)


def described_tables(context: Context) -> str:
    schema = context.dataset.schema
    lines = [f"Table {table.name}: {', '.join(map(_described, table.columns))}" for table in schema.tables]
    lines += [f"{r.table}.{r.column} refers to {r.parent}.{r.parent_column}" for r in schema.relationships]
    return "\n".join([*lines, f"Today is {context.run.today}."])


def unfenced(reply: str) -> str:
    fenced = _FENCED.search(reply)
    return (fenced[1] if fenced else reply).strip()


def json_in(reply: str) -> Any:
    """None if the reply is not JSON."""
    try:
        return json.loads(unfenced(reply))
    except (ValueError, RecursionError):
        return None


def _described(column: Column) -> str:
    examples = json.dumps([value[:30] for value in column.values[:_VALUES_SHOWN]], ensure_ascii=False)
    return f"{column.name} ({column.kind}{f', such as {examples}' if column.values else ''})"
