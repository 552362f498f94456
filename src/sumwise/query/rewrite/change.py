"""What a rule is, and how it reports what it did."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sqlglot import exp

from sumwise.messages import Message
from sumwise.schema import Schema


@dataclass(frozen=True)
class Change:
    message: Message
    guess: bool = False  # another reading was possible, so the answer is less sure


Rule = Callable[[exp.Query, Schema], Iterator[Change]]  # changes the tree in place


def changed(key: str, /, *, guess: bool = False, **values: str) -> Change:
    return Change(Message(f"rewrite.{key}", values), guess)


def shown(node: exp.Expr) -> str:
    return node.name if isinstance(node, exp.Column) else node.sql("duckdb")
