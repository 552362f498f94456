"""What its neighbours, and the tables in play, add to the cost of a token's sense."""

from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense, Token
from sumwise.query.parsing.column_costs import ColumnCosts
from sumwise.query.parsing.neighbours import DATA_KINDS, NOTHING, named_table
from sumwise.query.parsing.operator_costs import OperatorCosts
from sumwise.query.parsing.table_costs import TableCosts
from sumwise.query.parsing.value_costs import ValueCosts


class SenseCosts(OperatorCosts, TableCosts, ColumnCosts, ValueCosts):
    def _surcharge(self, place: int, sense: Sense) -> float:
        if sense.kind in ("column", "value", "table"):
            own = {"column": self._column, "value": self._value, "table": self._table}[sense.kind]
            return own(place, sense) + self._remoteness(place, sense)
        before, after = self._near(place, -1, "filler", "is"), self._near(place, 1, "filler", "of", "classifier")
        if sense.kind == "metric" and self.tokens[place].text in word_list("owing"):
            return 0.6 * self._near(place, 1, "filler").has("number", "table")
        if sense.kind in ("filler", "classifier", "rows") and self._is_listed_value(place):
            return 0.8
        if sense.kind == "state":
            return 0.9 * any(
                s.kind in ("value", "column") and s.cost < 0.35 and s.ref and self.catalog[s.ref].role != "date"
                for s in self.tokens[place].senses
            )
        if sense.kind == "period":
            compared = any(s.kind == "compare" and "@" not in s.argument for s in before.senses)
            compared = compared and not self._near(place - 1, -1).has("period")
            return 1.5 * (not self.has_dates) + 0.4 * compared
        if sense.kind == "number":
            compared = any(token.has("compare") for token in self.tokens[:place]) and self._near(place, 1).has(
                "rows", "classifier", "units"
            )
            if self.tokens[place].has("period") and self._near(place - 1, -1).has("period"):
                return 0
            if self.tokens[place].has("period") and before.has("than", "versus") and self.is_timed:
                return 0.5
            return -0.3 * (before.has("compare", "most", "least") or after.has("after") or compared)
        return (
            self._operator(place, sense, before, after) if sense.kind not in (*DATA_KINDS, "absent", "unknown") else 0
        )

    def _is_listed_value(self, place: int) -> bool:
        """The "business" of "business and leisure trips" is a value, as its partner is."""
        own = {s.ref: s.data for s in self.tokens[place].senses if s.kind == "value" and s.cost < 0.1}
        near = self.tokens[max(place - 3, 0) : place + 4] if own else []
        others = (s for token in near for s in token.senses if s.kind == "value" and s.cost < 0.1)
        is_joined = any(token.has("and", "or", "versus") for token in near)
        return is_joined and any(s.ref in own and s.data != own[s.ref] for s in others)

    def _remoteness(self, place: int, sense: Sense) -> float:
        table = sense.ref.table if sense.ref else sense.argument
        anchors = self.anchors
        if sense.kind == "table" and (own := named_table(self.tokens[place])):
            anchors = [anchor for anchor in anchors if anchor != own]
        cost = 0.14 * min(3, *(self.catalog.joins.distance(anchor, table) for anchor in anchors), 3 * bool(anchors))
        cost *= 0.4 if sense.kind == "table" else 1
        cost += 0.05 * (sense.kind != "table" and bool(self.named_tables) and table not in self.named_tables)
        if (
            sense.kind == "column"
            and sense.ref
            and table == self.catalog.main_table
            and self.catalog[sense.ref].numeric
        ):
            cost = min(cost, 0.1)
        if sense.kind == "column" and table not in self.named_tables and self._is_figure(self.tokens[place]):
            # The amount of a contract is its own, and not that of its payments.
            alike = [
                s for s in self.tokens[place].senses if s.kind == "column" and s.ref and s.cost <= sense.cost + 0.05
            ]
            cost += 0.3 * any(
                s.ref and s.ref.table in self.named_tables and self.catalog.holds_events(s.ref.table) for s in alike
            )
        if sense.kind == "column" and sense.ref and table not in self.named_tables:
            # Of two columns with one name, the one in the table that the question names is meant.
            twins = [s.ref for s in self.tokens[place].senses if s.ref and s.ref.column == sense.ref.column]
            cost += 0.25 * any(ref.table in self.named_tables for ref in twins)
        if sense.kind == "column" and not sense.literal and table not in self.named_tables:
            # Where the question names the repairs, a loose word is not about the sales beside them.
            joins, events = self.catalog.joins, list(filter(self.catalog.holds_events, self.named_tables))
            cost += 0.5 * (
                bool(events) and not any(joins.reaches_up(table, t) or joins.reaches_up(t, table) for t in events)
            )
        cost += 0.15 * self.catalog.is_reshaped(table)
        unions = [t for t in self.catalog.tables.values() if table in t.derived_from and len(t.derived_from) > 1]
        cost += 0.2 * bool(unions and table not in self.named_tables)
        if sense.kind != "table":
            owners = [self._near(place, -1, "of") if self.chinese else self._owner_after(place), self._near(place, -1)]
            cost -= 0.3 * any(named_table(owner) == table for owner in owners) * (sense.cost < 0.6)
        return cost

    def _owner_after(self, place: int) -> Token:
        """The table in "the names and ages of the singers"."""
        for token in self.tokens[place + 1 :]:
            if named_table(token):
                return token
            if not token.has("column", "and", "mark", "of", "filler", "all", "in", "distinct", "by"):
                break
        return NOTHING
