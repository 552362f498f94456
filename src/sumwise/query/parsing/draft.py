"""The parts of a question that the parsing steps have found so far."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from sumwise.messages import Language, Message
from sumwise.query.catalog import Catalog
from sumwise.query.fields import Field
from sumwise.query.intent import Aggregate, Condition, Dimension, Formula, Measure, Missing, Operand, Ref, find, home_of
from sumwise.query.lexicon import units, word_list
from sumwise.query.parsing.acts import table_acted_on
from sumwise.query.parsing.choices import Choices
from sumwise.query.parsing.sentence import Item, Sentence


class CannotComposeError(Exception):
    """The parts of a question do not make an intent."""


@dataclass(eq=False)
class Figure:
    """A number that the question speaks of: a column, perhaps with a function, a count, or a metric."""

    first: Item
    last: Item
    operand: Operand | None = None
    function: str = ""  # as the question gives it
    built: Measure | None = None
    counted: Item | None = None
    companions: tuple[Measure, ...] = ()  # shown before it, as the two totals are before a change
    implied: bool = False  # the question did not name it
    is_money: bool = False  # asked for as a sum of money, though its column may be a price
    used: bool = False

    @property
    def is_bare(self) -> bool:
        return self.built is None and not self.function

    @property
    def table(self) -> str:
        source = self.built or self.operand
        assert source
        return home_of(source)


@dataclass(eq=False)
class Filter:
    item: Item
    condition: Condition
    denial: Item | None = None  # the word that negates it


@dataclass(eq=False)
class Group:
    marker: Item
    item: Item
    dimensions: tuple[Dimension, ...]  # empty for a grain whose date is not yet chosen
    grain: str = ""


@dataclass(eq=False)
class Threshold:
    """A comparison of a figure, not yet known to be about rows or about groups."""

    first: Item
    last: Item
    figure: Figure
    op: str
    value: float | None  # None: the average
    upper: float | None = None
    among: tuple[Condition, ...] = ()  # the rows that the average is taken over
    peers: Ref | None = None
    factor: float = 1  # the multiple of the average
    overall: bool = False  # against the same figure over all the rows, and not against the groups' average


@dataclass
class Rank:
    item: Item
    descending: bool
    figure: Figure | None = None
    column: Ref | None = None  # ranked by a date or a name; with neither, by the file's order
    limit: int | None = 1
    offset: int = 0
    stated: bool = False  # whether the question gave the limit


@dataclass
class Draft:
    words: Sentence
    catalog: Catalog
    choices: Choices
    today: date
    earlier_table: str = ""
    figures: list[Figure] = field(default_factory=list)
    filters: list[Filter] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    thresholds: list[Threshold] = field(default_factory=list)
    tests: list[tuple[Threshold, Ref, Item]] = field(default_factory=list)  # with the key and the word for the thing
    rank: Rank | None = None
    limits: dict[Item, tuple[int, int]] = field(default_factory=dict)  # for a superlative: limit and offset
    shown: list[Item] = field(default_factory=list)  # the things that the question asks to see
    doubts: list[Message] = field(default_factory=list)
    assumptions: list[Message] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # what is asked about and the data lacks

    @property
    def language(self) -> Language:
        return "zh" if self.words.chinese else "en"

    def doubt(self, key: str, /, **values: Any) -> None:
        self.doubts.append(Message(f"checks.{key}", values))

    def assume(self, key: str, /, **values: Any) -> None:
        message = Message(f"query.{key}", values)
        if message not in self.assumptions:
            self.assumptions.append(message)

    def outputs(self) -> list[Figure]:
        return sorted((figure for figure in self.figures if not figure.used), key=lambda figure: figure.first.place)

    def figure_at(self, item: Item) -> Figure | None:
        return next((f for f in self.figures if f.first.place <= item.place <= f.last.place and not f.implied), None)

    def add(self, figure: Figure) -> Figure:
        self.figures.append(figure)
        return figure

    def things(self) -> list[Item]:
        """The tables and non-numeric columns that nothing has claimed."""
        return [item for item in self.words.items if item.is_thing and not item.used]

    def tables_in_play(self) -> list[str]:
        tables = [item.table for item in self.words.all("table", "column", "value")]
        if self.earlier_table and not self.words.all("table"):
            tables.append(self.earlier_table)
        return list(dict.fromkeys(tables or [self.catalog.main_table]))

    def finest_table(self) -> str:
        """The table in play that all the others can be reached from without repeating a row."""
        tables, joins = self.tables_in_play(), self.catalog.joins
        for candidates in (
            tables,
            sorted(self.catalog.tables, key=lambda t: sum(joins.distance(t, o) for o in tables)),
        ):
            for table in candidates:
                if all(joins.reaches_up(table, other) for other in tables):
                    return table
        return tables[0]

    def event_table(self, about: str = "") -> str:
        """The table whose rows are the things that happen to the others: what "times" counts."""
        catalog = self.catalog
        table = about if about and not self.words.all("table", "column", "value") else self.finest_table()
        acted_on = table_acted_on(
            catalog, (item.text for item in self.words.items if item.token.verbal and item.kind != "table")
        )
        if acted_on and catalog.joins.reaches_up(acted_on, table):
            return acted_on
        children = [t for t in catalog.tables if t != table and catalog.joins.is_below(t, table)]
        children = [t for t in children if catalog.joins.reaches_up(t, table)]
        if not about and len(self.tables_in_play()) > 1:
            return table
        if not children or (about and about != table) or (not about and table == catalog.main_table):
            return table
        return min(children, key=lambda t: (catalog.joins.distance(table, t), t != catalog.main_table))

    def measure(self, figure: Figure) -> Measure:
        if figure.built:
            return figure.built
        assert figure.operand
        return Aggregate(figure.function or self._usual_function(figure), figure.table, figure.operand)

    def _usual_function(self, figure: Figure) -> str:
        fields = [self.catalog[ref] for ref in find(figure.operand, Ref)]
        is_duration = isinstance(figure.operand, Formula) and figure.operand.op == "days"
        for function, starts in (
            ("min", ("最低", "最小", "min ", "lowest")),
            ("max", ("最高", "最大", "max ", "highest")),
        ):
            if figure.first.kind == "column" and figure.first.text.startswith(starts) and not self.rank:
                return function
        if is_duration or not any(f.additive for f in fields):
            summed = self.words.all("overall", "running") or "count" in (
                self.words.before(figure.first).kind,
                figure.first.kind,
            )
            summed = summed or any(word in figure.first.text for word in ("总", "total"))
            # "Kilowatts installed" add up, though each system has its own size.
            summed = summed or (
                not self.words.chinese and self.words.after(figure.last, ()).token.verbal and figure.first.place == 0
            )
            opening = self.words.before(figure.first, ())
            summed = summed or (
                opening.place == 0 and opening.token.verbal and all(f.means("power") is not None for f in fields)
            )
            acts = any(item.token.verbal for item in self.words.items[: figure.first.place])
            summed = summed or (self.words.before(figure.first, ()).text in ("most", "least", "fewest") and acts)
            takings = any(
                word in word_list("incomings") | {"sales", "spend", "销售额"} for word in figure.first.text.split()
            )
            takings = takings or (figure.first.token.verbal and bool(self.words.all("howmuch")))
            summed = summed or (takings and all(map(self.catalog.is_money, fields)))
            amounts = all(f.numeric and (f.column.maximum or 0) > 1 and not f.column.style.percent for f in fields)
            summed = summed or (amounts and (figure.last.text.endswith(("额", "amount")) or figure.is_money))
            if (
                not summed
                and not is_duration
                and all(map(self.catalog.is_money, fields))
                and self.words.all("count", "share")
            ):
                return self.choices.pick(f"function:{figure.first.place}", [(0, "sum"), (0.25, "avg")])
            spread = all(
                f.unit and f.unit.concept in ("area", "duration") and f.ref.table == self.catalog.main_table
                for f in fields
            )
            if not summed and not is_duration and spread and self.words.all("period", "lag") and not self.rank:
                # Hours and acres add up over a period, where waiting times do not.
                return self.choices.pick(f"function:{figure.first.place}", [(0, "sum"), (0.3, "avg")])
            if not summed and not is_duration and all(map(self._is_bulk, fields)):
                return self.choices.pick(f"function:{figure.first.place}", [(0, "sum"), (0.3, "avg")])
            return "sum" if summed else "avg"
        doubtful = all(
            f.role == "number" and "total" not in f.ref.column.lower() for f in fields
        ) and not self.words.all("overall", "count", "howmuch")
        return self.choices.pick(f"function:{figure.first.place}", [(0, "sum"), (0.3 if doubtful else 2, "avg")])

    def _is_bulk(self, field: Field) -> bool:
        """Square feet that were made or sold add up, where those of a flat describe it."""
        measured = field.unit is not None and field.unit.concept in ("area", "weight", "volume", "energy")
        named = any(i.sense.ref == field.ref and i.text in units() for i in self.words.items)
        spent = any(i.sense.ref == field.ref and i.text.endswith((" minutes", " hours")) for i in self.words.items)
        return ((measured and named) or spent) and field.ref.table == self.catalog.main_table

    def key_of(self, item: Item) -> Ref:
        if item.kind == "column":
            return self.catalog.identity(item.ref)
        return self.catalog.key(item.table) or self.catalog.label(item.table)[0]

    def dimensions_of(self, item: Item) -> tuple[Ref, ...]:
        """The columns that show a thing, and keep two of one name apart."""
        catalog = self.catalog
        if item.kind == "column":
            return (item.ref,)
        label, key = catalog.label(item.table), self.key_of(item)
        return tuple(dict.fromkeys((*label, key)))

    def count_of(self, item: Item, table: str = "") -> Aggregate:
        """How many of a thing there are; with `table`, how many of them its rows have."""
        catalog = self.catalog
        if item.names_event:
            happened = (Missing(item.ref, negated=True),) if catalog[item.ref].column.nulls else ()
            return Aggregate("count", item.table, where=happened)
        if item.kind == "column":
            key = catalog.identity(item.ref)
            whole = catalog[key].column.unique and not catalog[key].column.nulls
            if whole and not (table and catalog.joins.reaches_up(table, key.table) and table != key.table):
                return Aggregate("count", key.table)
            return Aggregate(
                "distinct", table if table and catalog.joins.reaches_up(table, key.table) else key.table, key
            )
        # An order has at most one return, so it leads to it, but not every order has one.
        if (
            table
            and table != item.table
            and catalog.joins.reaches_up(table, item.table)
            and not catalog.joins.is_below(item.table, table)
        ):
            return Aggregate("distinct", table, self.key_of(item))
        # In a table of order lines, an order is its number, not a row.
        for sense in item.token.senses:
            if sense.ref and sense.kind == "column" and sense.ref.table == item.table and sense.cost <= 0.35:
                column = catalog[sense.ref]
                repeats = column.column.distinct < 0.95 * catalog.tables[item.table].rows and not column.column.unique
                if column.role == "identifier" and repeats and sense.ref not in catalog.joins.parent:
                    return Aggregate("distinct", item.table, sense.ref)
        return Aggregate("count", item.table)
