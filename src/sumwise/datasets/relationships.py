"""Finding which column refers to which table, from names and values together.

The weaker the names' evidence, the more the values must show. Small whole numbers show almost nothing, because every
list of quantities lies within every list of row ids, so they count only beside a name.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from sumwise.datasets import words
from sumwise.datasets.names import ColumnName, Words, column_name, has_word, same_thing, speaks_of, table_words
from sumwise.datasets.overlap import Fetch, Overlap, Prober
from sumwise.datasets.sql import is_whole_type
from sumwise.schema import Column, Relationship, TableSchema

_NEARLY_UNIQUE = 0.8
_MOSTLY_FILLED = 0.9
_LEAST_CHANCE = 1e-4
_TELLING_KEY_COUNT = 20
_YEARS = range(1900, 2101)


class Evidence(IntEnum):
    """How strongly the names alone say that a column refers to a key."""

    NONE = 0
    SOME_KEY = 1  # it is named as a key, but not of what: friend_id
    LOOSE = 2  # billing_address_id, cust_no
    EXACT = 3  # customer_id


_LEAST_SHARE = {Evidence.EXACT: 0.5, Evidence.LOOSE: 0.75, Evidence.SOME_KEY: 0.9, Evidence.NONE: 0.9}


@dataclass(frozen=True, eq=False)
class _End:
    """A column that could be either end of a relationship."""

    table: TableSchema
    column: Column
    order: int  # of its table

    @cached_property
    def name(self) -> ColumnName:
        return column_name(self.column.name)

    @cached_property
    def thing(self) -> Words:
        return table_words(self.table.name)

    @cached_property
    def is_counter(self) -> bool:
        return self.name.plain in words.ROW_COUNTERS and self.column.kind == "number"

    @cached_property
    def ownership(self) -> int:
        """How plainly its name says that it identifies its own table's rows."""
        if not self.name.stem:
            return 2 if self.name.is_key or self.name.is_label else 0
        if same_thing(self.name.stem, self.thing):
            return 2
        return int(speaks_of(self.name.stem, self.thing) and len(self.name.stem) == len(self.thing))

    @cached_property
    def leads(self) -> bool:
        """Whether it is the first column, after any row counter."""
        names = (c.name for c in self.table.columns if column_name(c.name).plain not in words.ROW_COUNTERS)
        return next(names, None) == self.column.name

    @cached_property
    def is_parent_key(self) -> bool:
        """A column that merely happens not to repeat, such as the cities of five suppliers, is no key."""
        filled = self.table.rows - self.column.nulls
        if self.table.derived_from:
            return False
        if not self.column.unique:
            named = (self.ownership and self.name.stem) or (self.leads and self.name.is_key and not self.name.stem)
            return bool(named) and self.column.distinct >= _NEARLY_UNIQUE * filled
        if self.ownership:
            return True
        return filled >= _MOSTLY_FILLED * self.table.rows and (self.leads or self.name.is_key)

    @cached_property
    def standing(self) -> tuple[int, int, bool, int]:
        """Of two columns that both could be the parent, the one with the higher standing is."""
        return (self.ownership if self.is_parent_key else -1, self.column.distinct, self.leads, -self.order)

    @cached_property
    def is_numeral(self) -> bool:
        texts = self.column.values
        return self.column.kind == "number" or (self.column.kind == "text" and all(t.isdecimal() for t in texts))


def find_relationships(
    tables: Sequence[TableSchema], fetch: Fetch, declared: Sequence[Relationship] = (), least: Evidence = Evidence.NONE
) -> tuple[Relationship, ...]:
    """The declared relationships, then at most one more for each other column. `least` spares a costly source."""
    ends = [
        _End(table, column, order)
        for order, table in enumerate(tables)
        for column in table.columns
        if _can_link(table, column)
    ]
    keys = [end for end in ends if end.is_parent_key]
    known = {(link.table, link.column) for link in declared}
    known |= {(link.parent, link.parent_column) for link in declared}
    prober, found = Prober(fetch), list(declared)
    loose = []
    for end in ends:
        if (end.table.name, end.column.name) in known:
            continue
        if parent := _best_parent(end, keys, prober, least):
            one_to_one = end.column.unique and end.table.rows > 1
            found.append(
                Relationship(
                    *(end.table.name, end.column.name, parent.table.name, parent.column.name),
                    "many-to-many" if not parent.column.unique else "one-to-one" if one_to_one else "many-to-one",
                )
            )
        else:
            loose.append(end)
    if least is Evidence.NONE:
        parents = {(link.parent, link.parent_column) for link in found}
        found.extend(_shared_keys([end for end in loose if (end.table.name, end.column.name) not in parents], prober))
    return tuple(_to_the_root(link, found) for link in found)


def _to_the_root(link: Relationship, links: Sequence[Relationship]) -> Relationship:
    """A column that is unique only by chance is no parent, if it refers to the table that owns the key."""
    for onward in links if link.origin == "found" and link.cardinality == "many-to-one" else ():
        is_next = (onward.table, onward.column, onward.cardinality) == (link.parent, link.parent_column, "one-to-one")
        if is_next and onward.parent != link.table:
            return replace(link, parent=onward.parent, parent_column=onward.parent_column)
    return link


def _can_link(table: TableSchema, column: Column) -> bool:
    if not table.rows or column.nulls >= table.rows:
        return False
    if column.kind == "number":
        # A key with gaps often went through pandas, and came out as 1.0, 2.0.
        is_whole = all(value is not None and value % 1 == 0 for value in (column.minimum, column.maximum, column.sum))
        return is_whole_type(column.sql_type) or (column_name(column.name).is_key and is_whole)
    return column.kind == "text" or column.sql_type == "DATE"


def _best_parent(end: _End, keys: Sequence[_End], prober: Prober, least: Evidence) -> _End | None:
    candidates: dict[Evidence, list[_End]] = defaultdict(list)
    for key in keys:
        if _may_refer(end, key) and (evidence := _evidence(end, key)) is not None and evidence >= least:
            candidates[evidence].append(key)
    for evidence in sorted(candidates, reverse=True):
        passed = []
        for key in candidates[evidence]:
            if _is_plausible(end, key, evidence):
                overlap = prober.overlap(end.table, end.column, key.table, key.column)
                if _is_convincing(end, key, evidence, overlap):
                    passed.append((overlap.share, key))
        if evidence <= Evidence.SOME_KEY and sum(key.ownership > 0 for _, key in passed) > 1 and end.is_numeral:
            return None  # the values fit several tables, and the name does not choose
        if passed:
            return max(passed, key=lambda pair: (pair[1].standing[0], pair[0], pair[1].standing))[1]
    return None


def _may_refer(end: _End, key: _End) -> bool:
    if end is key or end.is_counter or key.table.name in end.table.derived_from:
        return False
    if end.column.kind != key.column.kind and not (end.is_numeral and key.is_numeral):
        return False
    if end.table is key.table:
        return not end.is_parent_key or not (end.ownership or end.leads)
    if end.column.unique and end.is_parent_key and end.standing >= key.standing:
        return False
    return not _same_columns(end.table, key.table)


def _same_columns(one: TableSchema, other: TableSchema) -> bool:
    """Two months of one report do not refer to each other."""
    return len(one.columns) == len(other.columns) and all(
        a.name == b.name for a, b in zip(one.columns, other.columns, strict=True)
    )


def _evidence(end: _End, key: _End) -> Evidence | None:
    """None where the names speak against a relationship."""
    name, stem = end.name, end.name.stem
    things = [key.name.stem, *([key.thing] if key.ownership or (key.leads and key.name.is_key) else [])]
    if end.table is key.table:
        if not (key.ownership or key.leads) or key.is_counter or same_thing(stem, key.name.stem):
            return None
        if has_word(stem, words.SUPERIORS) or (name.is_key and any(speaks_of(stem, thing) for thing in things)):
            return Evidence.LOOSE
        return Evidence.SOME_KEY if name.is_key and stem else None
    if end.column.kind == "date":
        return Evidence.LOOSE if key.leads and name.plain == key.name.plain else None
    if not stem:
        # Every table has its own `id`. Only texts, or a table named after the other, can make it a reference.
        extends = end.column.unique and key.thing and end.thing[: len(key.thing)] == key.thing != end.thing
        if extends and name.plain == key.name.plain:
            return Evidence.LOOSE
        return None if end.is_numeral else Evidence.NONE
    if name.plain == key.name.plain or (name.is_key == key.name.is_key and same_thing(stem, key.name.stem)):
        return Evidence.EXACT if name.is_key or key.ownership else Evidence.LOOSE
    if end.is_numeral and not key.name.is_key:
        return Evidence.LOOSE if name.is_key and key.ownership and any(same_thing(stem, t) for t in things) else None
    if any(same_thing(stem, thing) for thing in things):
        if name.is_key:
            return Evidence.LOOSE if key.is_counter else Evidence.EXACT
        return None if end.is_numeral and _is_count(end) else Evidence.LOOSE
    if end.ownership and end.is_parent_key and end.is_numeral:
        return None
    is_role = has_word(stem[-1:], words.ROLES) and has_word(key.thing, words.PEOPLE) and key.ownership
    may_name = not end.is_numeral or name.is_key or not _is_count(end)
    if may_name and (is_role or any(speaks_of(stem, thing) for thing in things)):
        return Evidence.LOOSE
    return Evidence.SOME_KEY if name.is_key and not key.is_counter else Evidence.NONE


def _is_count(end: _End) -> bool:
    """`products` and `total_order` count things; `product` and `lost_in_battle` name one."""
    is_plural = re.search(r"(?<![su])s$", end.name.plain) is not None
    return is_plural or has_word(end.name.stem, words.COUNT_WORDS)


def _is_plausible(end: _End, key: _End, evidence: Evidence) -> bool:
    """What the profile can rule out without a query."""
    own, other = end.column, key.column
    if own.distinct * _LEAST_SHARE[evidence] > other.distinct and not (own.approximate or other.approximate):
        return False
    if evidence >= Evidence.LOOSE:
        return True
    if not other.unique or own.kind != other.kind or own.distinct < 2:
        return False
    if not end.is_numeral:
        return other.values_complete or bool(_forms(own) & _forms(other))
    if own.kind == "text":
        return evidence is Evidence.SOME_KEY and all(len(value) > 5 for value in own.values)
    if not key.name.is_key or None in (own.minimum, other.minimum):
        return False
    if own.minimum < other.minimum or own.maximum > other.maximum:
        return False
    span = other.maximum - other.minimum + 1
    if own.distinct * math.log(min(1, other.distinct / span)) < math.log(_LEAST_CHANCE):
        # The keys are scattered, so hitting them all is no accident, unless they are dense where these values lie.
        own_span = own.maximum - own.minimum + 1
        return own.distinct < own_span / 2 or (evidence is Evidence.SOME_KEY and own.minimum >= 100)
    if evidence is Evidence.NONE:
        return False
    starts_high = other.minimum >= max(100, 3 * span) and not (other.minimum in _YEARS and other.maximum in _YEARS)
    covers_all = other.distinct >= _TELLING_KEY_COUNT and own.distinct == other.distinct and not own.unique
    return (starts_high and own.distinct >= 3) or (covers_all and end.table is not key.table)


def _forms(column: Column) -> set[str]:
    """How a column's texts begin, by class of character, which keeps names from being looked up among codes."""
    return {"9" if text[:1].isdecimal() else "a" if text[:1].isascii() else "字" for text in column.values[:50]}


def _is_convincing(end: _End, key: _End, evidence: Evidence, overlap: Overlap) -> bool:
    if overlap.share < _LEAST_SHARE[evidence]:
        return False
    if evidence >= Evidence.LOOSE:
        return True
    if end.is_numeral:
        return overlap.share >= 0.98
    # Letters such as A, B, C grade and label all kinds of unrelated things.
    is_letter = all(len(value) == 1 for value in end.column.values)
    return not is_letter and overlap.found >= (2 if evidence is Evidence.SOME_KEY else 3)


def _shared_keys(ends: Sequence[_End], prober: Prober) -> Iterator[Relationship]:
    """Tables that name the same key, such as customer_id, when the table of customers itself is not there."""
    groups: dict[str, list[_End]] = defaultdict(list)
    for end in ends:
        is_category = has_word(end.name.stem[-1:], words.CATEGORIES)
        if end.name.is_key and end.name.stem and not is_category and not end.table.derived_from:
            groups[end.name.plain].append(end)
    for group in groups.values():
        widest = max(group, key=lambda end: (end.ownership, end.column.distinct))
        for end in group:
            if end.table is widest.table or end.column.unique or widest.column.unique or end.column.distinct < 3:
                continue
            if end.column.kind != widest.column.kind or _same_columns(end.table, widest.table):
                continue
            if prober.overlap(end.table, end.column, widest.table, widest.column).share >= _LEAST_SHARE[Evidence.EXACT]:
                yield Relationship(
                    end.table.name, end.column.name, widest.table.name, widest.column.name, "many-to-many"
                )
