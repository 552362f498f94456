"""Names that a request defines. The parser sees each as a column or a term; a query gets its formula."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

from sumwise.datasets.dataset import Dataset
from sumwise.query.intent import Aggregate, Combined, Condition, Formula, Measure, Ref, Term, decode, encode, find
from sumwise.schema import Column, Schema

Node = TypeVar("Node")


@dataclass(frozen=True)
class Definition:
    ref: Ref  # its name, in the table whose rows each have one
    formula: Formula | None = None
    totals: Measure | None = None  # a quotient is one of totals, and no total of quotients
    test: str = ""  # the SQL condition, where it names some of the rows
    condition: Condition | None = None  # the same as a block, which reads better

    def to_list(self) -> list[Any]:
        return list(encode((self.ref, self.formula, self.totals, self.test, self.condition)))

    @classmethod
    def load(cls, stored: list[Any]) -> "Definition":
        return cls(*decode(stored))


class DefinedDataset(Dataset):
    """A view of an open dataset, only for reading questions. Its engine knows nothing of the added columns."""

    def __init__(self, dataset: Dataset, definitions: Sequence[Definition]) -> None:
        vars(self).update(vars(dataset))
        self._with_definitions = _extended(dataset.schema, definitions)

    @property
    def schema(self) -> Schema:
        return self._with_definitions


def _extended(schema: Schema, definitions: Sequence[Definition]) -> Schema:
    def added(table: str, rows: int) -> list[Column]:
        names = (each.ref.column for each in definitions if each.formula and each.ref.table == table)
        return [Column(name, "number", "DOUBLE", distinct=rows) for name in names]

    tables = tuple(replace(t, columns=(*t.columns, *added(t.name, t.rows))) for t in schema.tables)
    terms = schema.glossary.terms | {each.ref.column: each.test for each in definitions if each.test}
    # As a glossary's word, a name comes before any standard metric that is called the same.
    columns = schema.glossary.columns | {d.ref.column: (d.ref.column,) for d in definitions if d.formula}
    return replace(schema, tables=tables, glossary=replace(schema.glossary, terms=terms, columns=columns))


def spelt_out(node: Node, definitions: Sequence[Definition]) -> Node:
    """With each defined figure replaced by its formula."""
    known = {each.ref: each for each in definitions if each.formula}

    def spelt(part: Any) -> Any:
        is_pooled = isinstance(part, Aggregate) and part.function in ("sum", "avg") and part.operand in known
        if is_pooled and (totals := known[part.operand].totals):
            return _changed(totals, lambda each: _within(each, part, definitions))
        if isinstance(part, Term) and not part.negated:
            return next((each.condition for each in definitions if each.test == part.sql), None)
        return known[part].formula if isinstance(part, Ref) and part in known else None

    return _changed(node, spelt) if definitions else node


def _within(side: Any, whole: Aggregate, definitions: Sequence[Definition]) -> Aggregate | None:
    is_total = isinstance(side, Aggregate)
    return replace(side, where=spelt_out(whole.where, definitions), lag=whole.lag) if is_total else None


def by_name(node: Node, definitions: Sequence[Definition]) -> Node:
    """The reverse of `spelt_out`, so that a later question finds the figure under its name."""

    def named(part: Any) -> Any:
        for each in definitions:
            if isinstance(part, Combined) and part == each.totals:
                return Aggregate("sum", each.ref.table, each.ref)
            if isinstance(part, Formula) and part == each.formula:
                return each.ref
        return None

    return _changed(node, named) if any(find(node, Formula)) or any(find(node, Combined)) else node


def _changed(node: Any, change: Callable[[Any], Any]) -> Any:
    """`change` gives a block's replacement, or None to look inside it."""
    if (changed := change(node)) is not None:
        return changed
    if isinstance(node, tuple):
        return tuple(_changed(item, change) for item in node)
    if is_dataclass(node) and not isinstance(node, type):
        parts = (spec.name for spec in fields(node) if spec.name != "words")
        return replace(node, **{part: _changed(getattr(node, part), change) for part in parts})
    return node
