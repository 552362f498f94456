"""Senses that a word has only beside certain others, and that no name in the data gives it."""

from sumwise.query.intent import Ref
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense, Token
from sumwise.query.parsing.metrics import revenue_operand
from sumwise.query.parsing.neighbours import named_table
from sumwise.query.parsing.sense_costs import SenseCosts


class FurtherSenses(SenseCosts):
    def _which_ware(self, place: int) -> list[Sense]:
        """With no noun, 哪款 asks for one of the things on sale."""
        is_asked = self.tokens[place].text == "款" and self._near(place, -1).has("which", "number")
        is_alone = not any(
            other.has("absent", "unknown") or not (self._is_figure(other) or not other.has("table", "column"))
            for other in self.tokens[place + 1 : place + 2]
        )
        is_alone = is_alone and not any(map(self._lists_wares, self.named_tables))
        wares = filter(self._lists_wares, self.catalog.tables) if is_asked and is_alone else ()
        return [Sense("table", -0.4, argument=table) for table in wares]

    def _takings(self, token: Token) -> list[Sense]:
        """Whatever column holds the money that came in, where none is named like the word."""
        if token.text.lower() not in word_list("money_nouns") or any(s.cost < 0.3 and s.ref for s in token.senses):
            return []
        revenue = revenue_operand(self.catalog, self.catalog.main_table)
        is_new = isinstance(revenue, Ref) and all(sense.ref != revenue for sense in token.senses)
        return [Sense("column", 0.5, revenue)] if is_new and isinstance(revenue, Ref) else []

    def _billed(self, token: Token) -> list[Sense]:
        """The rent that was collected is in the bills, and not in the leases' Monthly Rent."""
        best, catalog = token.senses[0], self.catalog
        name = best.ref.column.lower() if best.kind == "column" and best.ref and best.cost > 0 else ""
        if (
            not best.ref
            or not name.startswith(("月", "monthly", "weekly"))
            or token.text.lower().startswith(name[0] if name[0] == "月" else name[:6])
        ):
            return []
        is_collected = (
            any(s.kind == "verb" and s.argument == "money" for t in self.tokens for s in t.senses)
            or token.text[0] in "应实"
        )
        bills = [f for f in catalog.by_table[catalog.main_table] if f.role == "money"]
        is_billed = catalog.joins.is_below(catalog.main_table, best.ref.table) and len(bills) == 1
        return [Sense("column", 0, bills[0].ref)] if is_billed and is_collected else []

    def _whose_amount(self, place: int) -> list[Sense]:
        """A bare 金额 is that of the table before it, or the sum of money that the question has already named."""
        token, catalog = self.tokens[place], self.catalog
        if token.text not in word_list("vague_amounts") or (
            token.text.isascii() and not self._near(place, -1).has("and")
        ):
            return []
        owner = named_table(self._near(place, -1))
        moneys = [f for f in catalog.by_table.get(owner, ()) if f.role == "money"]
        if len(moneys) != 1 and self._near(place, -1).has("and", "by"):
            named = (other.senses[0] for other in self.tokens[:place] if other.senses[0].kind == "column")
            moneys = list({s.ref: catalog[s.ref] for s in named if s.ref and catalog[s.ref].role == "money"}.values())
        if len(moneys) != 1:
            tables = {named_table(other) for other in self.tokens if not other.verbal and len(other.text) > 1}
            offered = {sense.ref for sense in token.senses if sense.literal}
            moneys = [f for table in tables - {""} for f in catalog.by_table[table] if f.ref in offered]
        exact = any(sense.ref and sense.cost == 0 and sense.literal for sense in token.senses)
        return [Sense("column", 0.2, moneys[0].ref)] if len(moneys) == 1 and not exact else []

    def _as_parent(self, token: Token, sense: Sense) -> Sense:
        """A noun that is only part of a key's name, as "book" is of Book Code, names the things that the key is of."""
        parent = self.catalog.joins.parent.get(sense.ref) if sense.ref and sense.kind == "column" else None
        field = self.catalog[sense.ref] if sense.ref and sense.kind == "column" else None
        plural = token.text.endswith("s") and token.text.isascii() and not token.has("grain")
        plural = plural and all(s.argument == (field and field.ref.table) for s in token.senses if s.kind == "table")
        if (
            field
            and field.role == "date"
            and plural
            and self.catalog.holds_events(field.ref.table)
            and (field.ref.table == self.catalog.main_table or len(self.catalog.dates(field.ref.table)) == 1)
            and not field.ref.column.endswith("s")
            and field is self.catalog.dates(field.ref.table)[0]
        ):
            # A table with an Invoice Date is one of invoices.
            timely = any(word in token.text.lower() for word in word_list("date_words"))
            return (
                sense if timely or sense.cost > 0.6 else Sense("table", min(sense.cost, 0.4), argument=field.ref.table)
            )
        if parent is None or sense.ref is None or sense.cost < 0.45 or token.verbal or token.text.isascii():
            return sense
        name = sense.ref.column
        whole = any(token.text in word.text[-len(token.text) :] for word in self.catalog[sense.ref].words[:-1])
        return Sense("table", 0.4, argument=parent.table) if whole and not name.endswith(token.text) else sense

    def _as_mere_verb(self, place: int, cost: float, sense: Sense) -> list[tuple[float, Sense]]:
        """In "copies sold" the verb names no second figure, though it resembles one."""
        token = self.tokens[place]
        if sense.kind != "column" or not sense.ref or not self.catalog[sense.ref].numeric or sense.cost == 0:
            return []
        if token.verbal and self._near(place, 1).text.lower() in word_list("buts"):
            return [(cost - 0.35, Sense("filler", argument="verb"))]
        if (
            not (token.verbal or token.has("verb") or any(s.argument == "verb" for s in token.senses))
            or token.text[1:2] == "过" != token.text[-1]
        ):
            return []
        if self._near(place, -1).text.lower() == "of" or (len(token.text) > 3 and not token.text.isascii()):
            return []
        if sense.ref.column.endswith("次数") and self._near(place, 1, "filler", "count").text == "次":
            return []
        others = [other for other in self.tokens if other is not token]
        named = any(map(self._is_named_figure, others))
        counted = any(
            other.has("rows", "units") and self._near(self._place_of(other), -1).has("count", "number", "filler")
            for other in others
        )
        counted = counted or (
            token.has("table")
            and any(t.has("unit") and self._near(self._place_of(t), -1).has("number") for t in others)
        )
        column = self.catalog[sense.ref].column
        # "Discounted" picks rows where some have no discount.
        selects = column.minimum is not None and column.minimum <= 0 and not token.has("verb", "filler")
        verb = next((s for s in token.senses if s.kind == "verb"), Sense("filler", argument="verb"))
        return [(cost + (-0.35 if (named or counted) and not selects else 0.45), verb)]

    def _is_named_figure(self, token: Token) -> bool:
        """Whether it is a figure to be shown, rather than one that is compared or counted."""
        place = self._place_of(token)
        compared = any(self._near(place, step, "is", "of").has("number", "compare", "after") for step in (-1, 1))
        plain = not (token.verbal or token.has("count", "table") or compared)
        return plain and token.senses[0].cost < 0.6 and self._is_figure(token)
