"""The prompt for a query: fixed text first, the dataset second and the question last, so that a cache reads most."""

from collections.abc import Iterable

from sumwise.language import vocabulary
from sumwise.language.periods import Period
from sumwise.models.base import estimate_tokens
from sumwise.query.catalog import Catalog
from sumwise.query.compiling.scope import literal
from sumwise.query.compiling.select import bare_name
from sumwise.query.fields import Field
from sumwise.query.intent import Ref
from sumwise.query.understanding import Understanding

_BRIEF = "Answer with one SQL query."
_FULL = (
    "Answer the question with one DuckDB SELECT query over the tables below. Reply with the SQL only, or with NONE if "
    "the tables lack what is asked about. Write names and values exactly as given. Apply every condition in the "
    "question and no other. Give shares as fractions, unrounded. Never let a join repeat the rows that you sum."
)
# A small model on a laptop reads a few dozen tokens a second.
_SMALL_BUDGET, _LARGE_BUDGET = 160, 6000
_VALUES_SHOWN, _LONGEST_VALUE = 8, 40


def messages_for(asked: Understanding, small: bool, context_tokens: int) -> list[dict[str, str]]:
    budget = min(_SMALL_BUDGET if small else _LARGE_BUDGET, context_tokens // 2)
    system = "\n".join([_BRIEF if small else _FULL, *_Tables(asked, small).within(budget), *_glossary(asked, small)])
    question = "\n".join([*_hints(asked, small), asked.question])
    return [{"role": "system", "content": system}, {"role": "user", "content": question}]


class _Tables:
    def __init__(self, asked: Understanding, small: bool) -> None:
        self.catalog: Catalog = asked.catalog
        self.small = small
        senses = [sense for item in asked.best.words.items for sense in (item.sense, *item.token.senses[:3])]
        self.linked = dict.fromkeys(sense.ref for sense in senses if sense.ref)
        named = [item.table for item in asked.best.words.all("table", "column", "value")]
        named += [asked.earlier.table] if asked.earlier else []
        first = named[0] if named else self.catalog.main_table
        routes = [hop for table in named for hop in self.catalog.joins.route(first, table) or ()]
        self.needed = list(dict.fromkeys([first, *named, *(hop.target.table for hop in routes)]))

    def within(self, budget: int) -> list[str]:
        """Every table if they fit, as that prompt stays the same; else the ones in play, then their neighbours."""
        catalog = self.catalog
        whole = {table: self._line(table, catalog.by_table[table]) for table in catalog.tables}
        if sum(map(estimate_tokens, whole.values())) <= budget:
            return list(whole.values())
        share = budget // len(self.needed)
        lines = [whole[t] if estimate_tokens(whole[t]) <= share else self._pruned(t, share) for t in self.needed]
        left = budget - sum(map(estimate_tokens, lines))
        for table in sorted(catalog.tables, key=lambda t: min(catalog.joins.distance(n, t) for n in self.needed)):
            if table not in self.needed and (size := estimate_tokens(whole[table])) <= left:
                lines.append(whole[table])
                left -= size
        return lines

    def _pruned(self, table: str, budget: int) -> str:
        fields, joins = self.catalog.by_table[table], self.catalog.joins
        keys = {hop.source for hop in joins.hops[table] if hop.target.table in self.needed}
        wanted = {*self.linked, *keys, *self.catalog.label(table)}
        kept = {field.ref for field in fields if field.ref in wanted}
        left = budget - sum(estimate_tokens(self._column(f)) + 1 for f in fields if f.ref in kept)
        for field in fields:
            if field.ref not in kept and (left := left - estimate_tokens(self._column(field)) - 1) >= 0:
                kept.add(field.ref)
        return self._line(table, [field for field in fields if field.ref in kept])

    def _line(self, table: str, fields: Iterable[Field]) -> str:
        columns = ", ".join(map(self._column, fields))
        comment = "" if self.small else " ".join(self.catalog.tables[table].comment.split())[:200]
        return f"CREATE TABLE {bare_name(table)} ({columns});" + (f" -- {comment}" if comment else "")

    def _column(self, field: Field) -> str:
        column, parent = field.column, self.catalog.joins.parent.get(field.ref)
        if self.small:
            return bare_name(column.name) + (f" REFERENCES {bare_name(parent.table)}" if parent else "")
        said = f"{bare_name(column.name)} {column.sql_type}"
        said += f" REFERENCES {bare_name(parent.table)}({bare_name(parent.column)})" if parent else ""
        notes = [" ".join(column.comment.split())[:100]] if column.comment else []
        # A column whose every value is different holds the rows themselves, not their categories.
        is_category = column.kind == "text" and field.role in ("category", "flag") and not column.unique
        if is_category and column.values_complete and 0 < len(column.values) <= _VALUES_SHOWN:
            notes += [literal(value[:_LONGEST_VALUE]) for value in column.values]
        return said + (f" /* {', '.join(notes).replace('*/', '* /')} */" if notes else "")


def _glossary(asked: Understanding, small: bool) -> list[str]:
    filters = asked.catalog.schema.glossary.default_filters
    lines = [f"Unless the question says otherwise, keep only rows where {sql}" for sql in filters]
    return lines if small else [*lines, f"Today is {asked.run.today}."]


def _hints(asked: Understanding, small: bool) -> list[str]:
    """What the question's words were found to mean, where the model could not tell by itself."""
    hints = []
    for item in asked.best.words.items:
        word, sense = item.token.text, item.sense
        if item.kind == "value":
            hints.append(f"{_qualified(item.ref, asked)} = {' or '.join(literal(v[:80]) for v in sense.data[:3])}")
        elif item.kind in ("column", "table") and (name := item.ref.column if sense.ref else item.table):
            hints += [f"{word}: {bare_name(name)}"] if word.isascii() != name.isascii() or sense.cost < 0 else []
        elif item.kind == "period" and (isinstance(period := sense.data, Period) and not word.isdigit()):
            ends = [f"date {op} '{day}'" for op, day in ((">=", period.start), ("<", period.end)) if day]
            hints.append(f"{word}: {' AND '.join(ends)}")
        elif item.kind == "term":
            hints.append(f"{word}: {sense.data}")
        elif item.kind == "metric" and hasattr(sense.data, "sql"):
            hints.append(f"{word}: {sense.data.sql}")
        elif small and item.kind == "absent" and not word.isascii() and (concepts := vocabulary.lookup(word)):
            hints.append(f"{word}: {concepts[0].english[0]}")
    return [f"-- {' '.join(hint.splitlines())}" for hint in dict.fromkeys(hints)]


def _qualified(ref: Ref, asked: Understanding) -> str:
    return (f"{bare_name(ref.table)}." if len(asked.catalog.tables) > 1 else "") + bare_name(ref.column)
