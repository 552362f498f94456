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
from sumwise.query.parsing.metrics import price_times_quantity, revenue_operand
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
        table, catalog = self.finest_table(), self.catalog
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

    def main_figure(self, item: Item, prefer: str = "money") -> Figure | None:
        """The figure that a question means when it names none."""
        catalog, table = self.catalog, self.finest_table()
        acts = any(other.kind == "verb" or other.argument == "verb" for other in self.words.items)
        table = self.event_table(table) if acts and table != catalog.main_table else table
        fields = [f for f in catalog.fields.values() if f.numeric and catalog.joins.distance(table, f.ref.table) < 3]
        revenue = revenue_operand(catalog, table)
        # Of several sums of money, the others are mostly parts of the largest.
        moneys = [f for f in fields if catalog.is_money(f) or f.ref == revenue]
        largest = max((f.total for f in moneys), default=0) or 1
        options: list[tuple[float, Operand]] = []
        for candidate in fields:
            role = "money" if candidate in moneys else candidate.role
            cost = {"money": 0.4, "quantity": 0.9, "number": 1.0, "level": 1.3}[role]
            cost -= 0.5 * (candidate.ref == revenue and candidate.role == "level" and not self._outlays())
            cost -= 0.4 * (candidate.ref == revenue) + 1.1 * (candidate.role == prefer != "money")
            cost += 0.4 * (1 - candidate.total / largest) * (role == "money")
            cost -= max(
                (0.9 - (near > 0.5) * 0.9 for c in self._outlays() if (near := candidate.means(c)) is not None),
                default=0,
            )
            if catalog.outgoings:
                pays = any(i.text[:1] in "付花支" or i.text in word_list("paying") for i in self.words.items if i.text)
                cost -= 1.2 * (pays and candidate.ref == catalog.outgoings)
            cost += 0.5 * any(word in candidate.ref.column.lower() for word in word_list("ceilings"))
            is_a_total = any(word in candidate.ref.column.lower() for word in word_list("bare_totals"))
            cost -= 0.3 * (is_a_total and candidate.total == largest)
            cost += 0.3 * (
                self._outlays() == ("spend",)
                and candidate.means("cost") == 0
                and candidate.ref != revenue
                and bool(revenue)
            )
            cost -= (0.5 if candidate.ref.column[0] in "实已" else 1.2) * (
                role == "money" and self._is_done(candidate.ref.column)
            )
            cost -= 0.3 * (prefer == "quantity" and candidate.means("quantity") is not None)
            cost += 0.2 * catalog.joins.distance(table, candidate.ref.table) + 0.01 * len(options)
            cost += 0.25 * (catalog.main_table not in (candidate.ref.table, table) and candidate.ref.table != table)
            related = catalog.joins.reaches_up(table, candidate.ref.table) or catalog.joins.reaches_up(
                candidate.ref.table, table
            )
            cost += 0.5 * (
                (not related or (catalog.holds_events(table) and candidate.ref.table != table))
                and any(f.ref.table == table for f in moneys)
            )
            cost += 0.6 * (
                bool(self._outlays())
                and table != catalog.main_table == candidate.ref.table
                and any(f.ref.table == table for f in moneys)
                and catalog.joins.is_below(table, catalog.main_table)
            )
            options.append((cost + 0.3 * catalog.is_reshaped(candidate.ref.table), candidate.ref))
        if isinstance(revenue, Formula) and revenue == price_times_quantity(catalog, table):
            options.append((0.45, revenue))
        is_unpriced = (
            table != catalog.main_table and catalog.holds_events(table) and all(f.ref.table != table for f in moneys)
        )
        product = price_times_quantity(catalog, table) if is_unpriced and prefer == "money" else None
        if product and all(ref.table == table for ref in find(product, Ref)):
            options.append((-0.2, product))
        if not options:
            return None
        operand = self.choices.pick(f"figure:{item.place}", options)
        roles = {"money" if catalog[ref] in moneys else catalog[ref].role for ref in find(operand, Ref)}
        costs = isinstance(operand, Ref) and any(
            catalog[operand].means(c) in (0, 0.2) for c in ("cost", "spend", "expense")
        )
        if (
            isinstance(operand, Ref)
            and not costs
            and any(i.text in ("cost us", "cost") and i.kind != "column" for i in self.words.items)
            and len(moneys) == 1
        ) or (prefer not in roles and len(options) > 1 and not isinstance(operand, Formula)):
            self.doubt("guessed_figure", column=operand.column)
        return self.add(Figure(item, item, operand, implied=True, is_money="money" in roles))

    def amount_of(self, table: Item) -> Figure | None:
        """The money in a table of payments or refunds."""
        moneys = [f for f in self.catalog.by_table[table.table] if f.role == "money"]
        largest = max(moneys, key=lambda f: f.total, default=None)
        return self.add(Figure(table, table, largest.ref, is_money=True)) if largest else None

    def _is_done(self, column: str) -> bool:
        """Whether a column holds what the question's verb did: 收了 is the 实收, and not the 应收."""
        verbs = {item.text[0] for item in self.words.items if item.kind == "verb" or item.argument == "verb"}
        moneys = [f.ref.column for f in self.catalog.fields.values() if f.role == "money"]
        only = {verb for verb in verbs & word_list("handing_money") if sum(verb in name for name in moneys) == 1}
        return (column[:1] in ("实", "已") and column[1:2] in verbs) or bool((only - set("付收交")) & set(column))

    def _outlays(self) -> tuple[str, ...]:
        """The concepts that a verb of paying points to. What a customer spends is no cost, but what we spend is."""
        texts = {item.text for item in self.words.items}
        is_collected = bool({"收", "回来"} <= texts or texts & {"收到", "收回"}) and not self.words.all("not")
        if is_collected or texts & {"赔了", "赔", "paid out", "pay out", "came in", "come in"}:
            return ("paid_amount",)
        if not texts & word_list("paying"):
            return ()
        return ("spend", "cost") if texts & {"we", "cost us", "我们", "公司", "咱", "咱们"} else ("spend",)

    def by_concept(self, concept: str, item: Item, size: float | None = None) -> Figure | None:
        """The figure that a word such as "heaviest" or "minutes" implies. `size` is that of its unit."""
        things = [i for i in self.words.items if i.kind == "table" or i.role == "name"]
        near = [i.table for i in things if abs(i.place - item.place) <= 3]
        found = self.catalog.nearest(concept, self.finest_table())
        if concept == "score" and not found:
            scores = [f for f in self.catalog.fields.values() if f.numeric and f.ref.column.endswith("分")]
            found = self.catalog.nearest("rating", self.finest_table()) or [(0.3, f) for f in scores]
        if concept == "price" and not found:
            # With no column of prices, the dearest is the one that came to most.
            return self.main_figure(item)
        if item.text in word_list("long_or_short"):
            lengths = [f for f in self.catalog.fields.values() if f.ref.table in near and f.numeric]
            found += [(0.4, f) for f in lengths if f.means("length") is not None or f.means("distance") is not None]
        named = [figure.operand for figure in self.figures] + [i.ref for i in self.words.all("column")]
        options = [
            (
                cost
                - 0.7 * (f.ref.table in near)
                - 0.5 * (f.ref in named)
                - 0.5 * (f.ref.table == self.catalog.main_table and any(i.token.verbal for i in self.words.items))
                + (0.8 if f.unit and size and not 1 / 400 < f.unit.size / size < 400 else 0)
                - 0.4 * bool(f.unit and f.unit.size == size),
                f.ref,
            )
            for cost, f in found
        ]
        if not options:
            return None
        # Of two weights that a word fits alike, the larger is the main one.
        fields = [self.catalog[ref] for _, ref in options]
        largest = max(abs(f.column.sum or 0) for f in fields) * (len({f.unit for f in fields}) == 1)
        # "To resolve" points to the resolution time.
        said = {i.text[:5] for i in self.words.items if len(i.text) > 4 and i.kind in ("filler", "unknown", "verb")}
        said |= {i.text for i in self.words.all("value") if i.place < item.place}
        verbs = tuple(i.text[:1] for i in self.words.items if i.token.verbal and not i.text.isascii())
        options = [(cost - 0.8 * ref.column.startswith(verbs), ref) for cost, ref in options]
        options = [
            (cost + f.lesser_than(largest) + 0.4 * f.is_planned - 0.8 * any(w.text[:5] in said for w in f.words), ref)
            for (cost, ref), f in zip(options, fields, strict=True)
        ]
        return self.add(Figure(item, item, self.choices.pick(f"implied:{item.place}", options), implied=True))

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
