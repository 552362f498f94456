"""What each table and column of a dataset means, as far as its name and profile tell."""

import re
from functools import cached_property

from sumwise.query.fields import NUMERIC, Field, names_people
from sumwise.query.intent import Ref
from sumwise.query.joins import Joins
from sumwise.query.lexicon import word_list
from sumwise.query.roles import field_of, words_of_table
from sumwise.schema import Schema


class Catalog:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.joins = Joins(schema)
        self.tables = {table.name: table for table in schema.tables}
        self.table_words = {name: words_of_table(name) for name in self.tables}
        keys = {*self.joins.parent, *self.joins.parent.values()}
        self.by_table = {
            table.name: [field_of(table, column, Ref(table.name, column.name) in keys) for column in table.columns]
            for table in schema.tables
        }
        self.fields = {field.ref: field for fields in self.by_table.values() for field in fields}

    def __getitem__(self, ref: Ref) -> Field:
        return self.fields[ref]

    @cached_property
    def main_table(self) -> str:
        """The table of facts: a question that names no table is about this one."""

        def weight(name: str) -> tuple[bool, bool, int]:
            table = self.tables[name]
            return not self.is_reshaped(name), any(f.numeric for f in self.by_table[name]), table.rows

        return max(self.tables, key=weight)

    @cached_property
    def table_of_orders(self) -> str:
        """The main table, unless its rows are only the lines, payments or invoices of another's."""
        main = self.main_table
        above = [to.table for key, to in self.joins.parent.items() if key.table == main and self.holds_events(to.table)]
        is_paperwork = any(word in main.lower() for word in word_list("paperwork"))
        return above[0] if above and (is_paperwork or not self.dates(main)) else main

    def is_reshaped(self, table: str) -> bool:
        """Whether it is another view of one table's rows."""
        return len(self.tables[table].derived_from) == 1

    def key(self, table: str) -> Ref | None:
        referred = [ref for ref in self.joins.parent.values() if ref.table == table]
        unique = [f.ref for f in self.by_table[table] if f.role == "identifier" and f.column.unique]
        own = [ref for ref in unique if ref not in self.joins.parent]
        return next(iter(referred + own + unique), None)

    def label(self, table: str) -> tuple[Ref, ...]:
        """The columns by which people would tell this table's rows apart."""
        fields = [f for f in self.by_table[table] if f.ref not in self.joins.parent]
        own_words = {c for w in self.table_words[table] for c in (*w.concepts, w.stem)}

        def about_table(field: Field) -> bool:
            return any(own_words & {*w.concepts, w.stem} for w in field.words)

        def nearly_unique(field: Field) -> bool:
            return field.column.distinct >= 0.7 * (self.tables[table].rows - field.column.nulls)

        names = [f for f in fields if f.role == "name"]
        texts = [f for f in fields if f.role == "category" and f.column.kind == "text" and nearly_unique(f)]
        personal = [f.ref for f in names if any(w.text in word_list("name_parts") for w in f.words)]
        key = self.key(table)
        for group in (
            [f.ref for f in names if about_table(f) or len(f.words) == 1][:1],
            personal if len(personal) > 1 else [],
            [f.ref for f in texts if about_table(f)][:1],
            [f.ref for f in texts if f.is_person and names_people(self.table_words[table])][:1],
            [f.ref for f in names if nearly_unique(f) and (key is None or key in self.joins.parent.values())][:1],
            [f.ref for f in texts if key in self.joins.parent.values() and f.column.unique][:1],
            [key] if key else [],
            [f.ref for f in texts][:1],
        ):
            if group:
                return tuple(group)
        return (self.by_table[table][0].ref,)

    def identity(self, ref: Ref) -> Ref:
        """The column that tells apart the things `ref` names: two customers may share a name."""
        field = self[ref]
        if field.role != "name":
            return ref
        if ref in self.label(ref.table) and (key := self.key(ref.table)) and key in self.joins.parent.values():
            return key
        stems = [w.stem for w in field.words[:-1]]
        siblings = [f for f in self.by_table[ref.table] if f.role == "identifier"]
        return next((f.ref for f in siblings if stems and [w.stem for w in f.words[:-1]] == stems), ref)

    def is_money(self, field: Field) -> bool:
        """A price is a row's whole amount where each row is one sale, with no quantity beside it."""
        is_of_a_sale = field.ref.table == self.main_table or self.holds_events(field.ref.table)
        is_of_a_sale = is_of_a_sale or self.joins.is_below(field.ref.table, self.main_table)
        if field.role != "level" or not is_of_a_sale or field.means("price") is None:
            return field.role == "money"
        each = re.search(r"unit|(?<![a-z])per(?![a-z])|each|每|单价|均价|/", field.ref.column.lower())
        others = self.by_table[field.ref.table]
        return not each and not any(f.means("quantity") is not None or f.means("revenue") == 0 for f in others)

    @cached_property
    def outgoings(self) -> Ref | None:
        """The column of money paid out, in a cash book whose rows each have either that or money taken in."""
        moneys = [f for f in self.by_table[self.main_table] if f.role == "money"]
        partial = [f for f in moneys if f.column.nulls or f.column.minimum == 0]
        paid, taken = (
            [f.ref for f in partial if any(word in f.ref.column.lower() for word in word_list(way))]
            for way in ("money_out", "money_in")
        )
        return paid[0] if len(paid) == 1 and taken else None

    def dates(self, table: str) -> list[Field]:
        fields = self.by_table[table]
        return [f for f in fields if f.role == "date"] or [f for f in fields if f.role == "year"]

    def holds_events(self, table: str) -> bool:
        """Whether its rows are dated things that happen, as orders are and customers are not."""
        belongs = table == self.main_table or any(key.table == table for key in self.joins.parent)
        belongs = belongs or table == self._dates_the_lines
        persons = names_people(self.table_words[table]) and any(to.table == table for to in self.joins.parent.values())
        return belongs and bool(self.dates(table)) and not persons

    @cached_property
    def _dates_the_lines(self) -> str:
        """The bills, where the main table holds their undated lines: there are several lines to a bill, and no more."""
        lines = self.tables[self.main_table]
        above = [to.table for key, to in self.joins.parent.items() if key.table == lines.name and self.dates(to.table)]
        bills = (table for table in above if 8 * self.tables[table].rows > lines.rows)
        return "" if self.dates(lines.name) else next(bills, "")

    def nearest(self, concept: str, table: str, roles: tuple[str, ...] = NUMERIC) -> list[tuple[float, Field]]:
        """The columns that mean a concept, the closest to `table` and to the concept first."""
        found = [
            (cost + 0.3 * self.joins.distance(table, field.ref.table), field)
            for field in self.fields.values()
            if field.role in roles and (cost := field.means(concept)) is not None
        ]
        return sorted((pair for pair in found if pair[0] < 2.5), key=lambda pair: pair[0])
