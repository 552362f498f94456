"""What its neighbours add to the cost of reading a token as a table."""

from sumwise.language import vocabulary
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.acts import table_acted_on
from sumwise.query.parsing.neighbours import Neighbours, named_table


class TableCosts(Neighbours):
    def _table(self, place: int, sense: Sense) -> float:
        token = self.tokens[place]
        if self._asks_for_kind(place) and any(s.ref and self.catalog[s.ref].is_kind for s in token.senses):
            return 0.6
        is_counted = self._near(place, -1).has("rows", "classifier") or self._near(place, 1).has("rows")
        is_money = token.text.lower() in word_list("money_nouns") and token.has("column") and not is_counted
        is_money = is_money and not (
            token.text in sense.argument and self._near(place, 1).text in ("和", "与", "跟", "表", "里")
        )
        if not sense.literal and (is_money or token.text.lower() in ("hours", "minutes", "days")):
            return 0.8
        is_a_counter = len(token.text) == 1 and token.has("classifier") and self._near(place, -1).has("which", "by")
        if is_a_counter and named_table(self._near(place, 1)) not in ("", sense.argument):
            return 0.8  # the 款 of 哪款商品 is no 退款
        figures = [s.ref for s in self._near(place, 1).senses[:1] if s.ref and self._is_figure(self._near(place, 1))]
        is_its_figure = sense.literal and token.has("column") and any(ref.table == sense.argument for ref in figures)
        if (
            is_its_figure
            and not self.chinese
            and not self._near(place, -1).has("by", "which")
            and not self._is_figure(token)
        ):
            return -0.7  # "fuel takings" are those of the fuel sales, and have no row for each fuel
        if self._picks_category(place, sense.argument):
            return 0.7
        if not sense.literal and token.text.rstrip("了过") in ("买", "卖", "订购", "花"):
            return 0.6
        if len(token.text) == 1 and token.has("grain"):
            return 0.6  # 每月 is no row of a 月报
        if token.text == "单" and sense.argument != self._table_of_orders():
            return 1.0
        is_a_column = any(s.cost == 0 and s.kind == "column" for s in token.senses)
        if is_a_column and sense.argument.lower().endswith("ings") and "ing" not in token.text.lower():
            return 0.6  # a screen is no screening
        wares = [s.argument for s in token.senses if s.kind == "table" and self._lists_wares(s.argument)]
        if len(token.text) == 1 and wares and sense.argument not in wares and not (token.verbal or is_counted):
            return 0.6
        if len(token.text) == 1 and sense.cost >= 0.5:
            # One character is a table after a measure word, as in 三部片; elsewhere it is as likely part of a word.
            counted = self._near(place, -1).has("classifier", "rows", "units", "which", "by", "of", "value", "count")
            return -0.3 if counted and not self._near(place, -1).has("count") else 0 if counted else 0.2
        if token.has("rows") and not sense.literal and self._near(place, -1).has("number"):
            return 0.3
        if (
            any(s.literal and s.cost < 0.2 and s.ref and self.catalog[s.ref].role == "quantity" for s in token.senses)
            and not sense.literal
        ):
            return 0.3
        if not self._is_figure(token):
            owned = (s.ref for s in self._near(place, 1).senses[:1] if s.kind == "column")
            return -0.2 if self.chinese and any(ref and ref.table == sense.argument for ref in owned) else -0.02
        if self._near(place, -1).text.lower() == "per" and sense.literal:
            return -0.35
        if token.verbal and self._near(place, -1).has("aggregate"):
            return 0.6
        if token.text.lower().endswith("ing") and token.text.lower() not in sense.argument.lower():
            return 0.5
        # "sales" is the figure rather than the table of that name, unless it is being counted.
        before, after = self._near(place, -1, "rows", "classifier"), self._near(place, 1, "has", "count")
        counted = before.has("count") and (before.text != "多少" or before is not self._near(place, -1))
        counted = counted or self._near(place, 1).has("count", "rows") or after.has("rows")
        opening = self._near(place, -1, "of", "value")
        plural = token.text.lower().endswith("s") and token.text.lower() != "sales"
        counted = counted or (plural and opening.has("share", "number", "after", "count"))
        counted = counted or self._near(place, -1).text in ("张", "笔", "份", "个")
        qualifies = self._is_figure(self._near(place, 1))
        roles = {concept.role for concept in vocabulary.lookup(token.text.lower())}
        is_figure = (roles & {"money", "quantity", "level"} and "entity" not in roles) or any(
            s.ref and s.cost == 0 for s in token.senses
        )
        moneyed = any(s.ref and (s.literal or self.catalog[s.ref].role == "money") for s in token.senses)
        is_figure = is_figure and (moneyed or not (plural and sense.cost == 0))
        alone = "entity" not in roles or self._near(place, -1).has("aggregate")
        return (
            -0.35
            if counted and not token.verbal
            else -0.1
            if counted or qualifies
            else (0.6 if alone else 0.15)
            if is_figure
            else -0.2
        )

    def _table_of_orders(self) -> str:
        """What a bare 单 is one of."""
        verbs = [token.text for token in self.tokens if token.verbal]
        best = (token.senses[0] for token in self.tokens if len(token.text) > 1 and token.text != "单子")
        named = [s.ref.table if s.ref else s.argument for s in best if s.kind in ("table", "column") and s.cost < 0.2]
        named = [table for table in named if self.catalog.holds_events(table)]
        return table_acted_on(self.catalog, verbs) or next(iter(named), "") or self.catalog.table_of_orders

    def _picks_category(self, place: int, table: str) -> bool:
        """ "By treatment" names the column Treatment, rather than each row of the table of treatments."""
        token, before = self.tokens[place], self._near(place, -1, "classifier")
        own = [self.catalog[s.ref] for s in token.senses if s.kind == "column" and s.ref and s.cost < 0.2]
        few = any(f.role == "category" and f.ref.table == table and not f.column.unique for f in own)
        few = few and (self.catalog.holds_events(table) or any(len(field.words) == 1 for field in own))
        averaged = before.text.lower() == "per" or self._near(place - 1, -1).has("aggregate")
        return few and before.has("by", "which") and not averaged and not token.text.lower().endswith("s")
