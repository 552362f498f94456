"""What its neighbours, and the tables in play, add to the cost of a token's sense."""

from sumwise.language import vocabulary
from sumwise.query.lexicon import units, word_list
from sumwise.query.linking.tokens import Sense, Token
from sumwise.query.parsing.acts import table_acted_on
from sumwise.query.parsing.neighbours import DATA_KINDS, NOTHING, named_table
from sumwise.query.parsing.operator_costs import OperatorCosts


class SenseCosts(OperatorCosts):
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

    def _column(self, place: int, sense: Sense) -> float:
        assert sense.ref
        field, token = self.catalog[sense.ref], self.tokens[place]
        before, after = self._near(place, -1, "filler", "of"), self._near(place, 1, "filler", "is", "of")
        cost = 0.0
        if field.numeric and token.verbal and sense.cost > 0 and any(t.has("units") for t in self.tokens[place + 1 :]):
            cost += 0.5 * (field.role != "quantity")
        averaged = any(s.kind == "aggregate" and s.argument not in ("sum", "mode") for s in before.senses)
        sized = any(s.kind in ("most", "least") and s.argument in ("", "@size") for s in before.senses)
        if field.column.kind != "number" and (averaged or sized or after.has("compare")) and self._is_figure(token):
            cost += 0.6
        if (
            field.numeric
            and sense.literal
            and sense.cost >= 0.8
            and (after.has("compare") or before.has("most", "least", "not"))
        ):
            cost -= 0.25
        twice = any(
            s.ref == sense.ref and s.cost == 0 for other in self.tokens if other is not token for s in other.senses
        )
        cost += 0.6 * (twice and token.has("metric") and not sense.literal)
        cost += 0.4 * (field.is_planned and not sense.literal and sense.cost > 0.2)
        if self.catalog.outgoings not in (None, sense.ref) and field.role == "money" and not sense.literal:
            cost += 1.0 * (token.text[0] in "付花支" or token.text.lower() in word_list("paying"))
        if self._asks_for_kind(place) and self.catalog[sense.ref].is_kind:
            cost -= 0.6
        if not sense.literal and (token.text.lower() in ("rate", "rates") or (token.has("verb") and not field.numeric)):
            cost += 0.6
        rivals = [self.catalog[s.ref].column.sum or 0 for s in token.senses if s.ref and s.cost == sense.cost]
        # Of two weights or two counts that a word fits alike, the larger is the main one.
        cost += field.lesser_than(max(rivals, default=0)) * (sense.cost > 0.25 and field.additive)
        if field.numeric and any(s.argument == "@often" for s in before.senses):
            cost += 0.8
        if field.role == "date" and not sense.literal and token.text.lower() == "days":
            cost += 0.6
        if field.numeric and any(s.kind == "by" and s.argument == "each" for s in before.senses):
            cost += 0.3
        if field.role == "date":
            cost += 0.6 * (
                token.text in word_list("sums_of_money") and after.has("overall", "most", "least", "count", "aggregate")
            )
            cost += 0.4 * (not self.is_timed and not sense.literal and token.has("table", "filler", "verb"))
            cost -= 0.2 * (self.is_timed and sense.cost > 0.3 and not token.has("table", "grain", "every"))
        if any(s.kind == "value" and s.ref == sense.ref and s.cost < 0.3 for t in (before, after) for s in t.senses):
            cost -= 0.35
        opening = self._near(place, -1).text
        if len(token.text) == 1 and len(opening) > 1 and field.ref.column.startswith(opening):
            cost -= 0.8
        if field.role == "money" and (self._near(place, -1).text in ("个", "位", "名") or after.has("named", "who")):
            cost += 0.6 * (not sense.literal and token.has("table"))
        if (
            field.role == "identifier"
            and token.has("count")
            and place == len(self.tokens) - 1
            and token.text != "numbers"
        ):
            cost += 0.3 * (self._near(place, -1).text in ("-", ","))
        if field.numeric and token.verbal and not sense.literal and not token.text.isascii() and token.has("filler"):
            cost += (
                0.4 * self._near(place, 1).has("count") * self._near(place + 1, 1).has("count", "rows", "classifier")
            )
        owners = {
            s.ref.table if s.ref else s.argument
            for s in self._near(place, -1).senses[:1]
            if s.kind in ("table", "value")
        }
        if (
            token.text == "人数"
            and sense.cost > 0
            and owners - {sense.ref.table}
            and sense.ref.table != self.catalog.main_table
        ):
            cost += 0.4
        if field.role == "money" and token.has("count") and token.text.endswith("数"):
            cost += 0.8
        if (
            token.text.lower() in word_list("paying")
            and field.means("cost") == 0
            and self._near(place, -1).has("that", "who")
        ):
            # What others spend with us is not our cost.
            cost += 0.3
        if token.has("number") and not sense.literal:
            cost += 1
        if (
            token.has("classifier")
            and len(token.text) == 1
            and (
                (field.role == "name" and self._near(place, -1).text == "过")
                or self._near(place, -1).has("count", "which", "number")
            )
        ):
            cost += 0.8
        described = [s.ref.table for s in self._near(place, -1, "of").senses[:1] if s.kind == "value" and s.ref]
        if self._is_bare_name(place) and described and self.chinese:
            cost += 0.5 * (sense.ref.table not in described)
        elif self._is_bare_name(place) and self.named_tables:
            is_label = sense.ref in self.catalog.label(sense.ref.table)
            cost += 0.3 * (sense.ref.table not in self.named_tables) + 0.2 * (not is_label and sense.cost > 0)
        cost += 0.1 * (
            field.role == "name" and sense.cost > 0 and field.ref.column.lower().startswith(("last", "lname", "sur"))
        )
        if self._is_figure(token) and not field.numeric and after.has("compare") and sense.cost > 0.3:
            cost += 0.3
        if (
            len(token.text) == 1
            and sense.cost > 0.3
            and not self._near(place, -1).has("which", "by", "classifier", "rows")
        ):
            cost += 0.4
        if (
            sense.cost > 0.2
            and not named_table(token)
            and any(
                s.ref == sense.ref and s.kind == "column" and s.cost < sense.cost
                for t in self.tokens[max(place - 2, 0) : place]
                for s in t.senses
            )
        ):
            cost -= 0.25
        # "first" alone is no first name, and a filler is a column only when it is the column's name.
        if token.verbal and not sense.literal and token.has("filler") and field.role != "date" and not field.numeric:
            cost += 0.3
        cost += 0.6 * (field.role == "flag" and sense.cost > 0.4 and token.has("verb"))
        is_money = self.catalog.is_money(field) or field.role == "number"
        asks_money = token.text.lower() in word_list("money_nouns") or (
            token.text.lower() in ("taken", "took") and self.tokens[0].text.lower() == "how much"
        )
        cost += 0.9 * (asks_money and not is_money and sense.cost > 0 and "price" not in field.ref.column.lower())
        is_paid_back = any(word in field.ref.column.lower() for word in word_list("paid_back"))
        cost += 0.6 * (asks_money and is_paid_back and not sense.literal)
        is_an_outcome = token.has("value") and any(s.argument == "rate" for s in self._near(place, 1).senses)
        cost += 0.6 * (is_an_outcome and not sense.literal)
        cost += 0.6 * (field.role == "identifier" and token.verbal and not sense.literal)
        is_sold = any(s.argument == "sold" for other in self.tokens for s in other.senses)
        cost += 0.5 * (
            is_sold and sense.cost > 0 and field.numeric and field.means("stock") is not None and not self.chinese
        )
        cost += 0.5 * (
            token.text.lower() in units()
            and sense.cost > 0
            and field.role == "level"
            and not self._near(place, -1).has("by")
        )
        cost += 0.6 * (token.has("state") and not any(other.has("period") for other in self.tokens))
        cost += 0.5 * (field.is_monthly and token.has("grain") and sense.cost > 0)
        is_its_subject = field.role == "flag" and sense.cost > 0.3 and field.words[-1].text.endswith("ed")
        cost += 1.2 * (is_its_subject and not token.verbal and token.text.endswith("s"))  # "parents", of Parent Called
        cost += 0.6 * (token.text.lower() == "made" and not field.numeric and field.role != "date")
        if sense.cost > 0.1 and not sense.literal and token.has("share", "where", "when", "named", "running"):
            cost += 0.5
        if sense.cost > 0.25 and token.has(
            "number", "most", "least", "aggregate", "count", "by", "has", "is", "in", "to", "not"
        ):
            cost += 0.5
        return cost

    def _way_to(self, place: int) -> str:
        """Whether the words before a place say that something goes there or comes from there."""
        texts = {token.text.lower() for token in self.tokens[max(place - 2, 0) : place]}
        texts |= {token.text for token in self.tokens[place + 1 : place + 2] if not token.text.isascii()} & word_list(
            "leaving"
        )
        return "destination" if texts & word_list("arriving") else "origin" if texts & word_list("leaving") else ""

    def _value(self, place: int, sense: Sense) -> float:
        token = self.tokens[place]
        is_after_its_subject = named_table(self._near(place, -1)) and self._near(place, -1).text.endswith("s")
        if is_after_its_subject and sense.cost > 0.4 and self._near(place, 1).has("compare", "in"):
            return 1.2  # clients who live far away are no Home clients
        if sense.cost > 0.3 and token.text.endswith("得") and self._near(place, 1).has("most", "least"):
            return 1.5  # 送得最快 ranks, whatever a tag 送得快 says
        beside = (self._near(place, -1, "is", "filler", "of", "named", "in", "to"), self._near(place, 1, "classifier"))
        if any(s.kind == "column" and s.ref == sense.ref for other in beside for s in other.senses):
            return (
                -0.4
                if not token.has("filler", "in", "is", "and", "or") or token.text[0].isupper() or len(token.text) > 3
                else 0.5
            )
        dated = any(
            s.kind == "column" and s.ref and s.literal and self.catalog[s.ref].role == "date" for s in token.senses
        )
        if dated and token.verbal and self._near(place, 1, "in", "filler").has("period"):
            # "Opened in May" says when, whatever the status is now.
            return 0.8
        is_picked = self._near(place, -1).text in ("按", "哪个", "哪家", "各", "各个", "每个", "每家")
        is_a_name = any(s.kind == "column" and s.ref != sense.ref and s.cost < 0.7 for s in token.senses)
        if is_picked and is_a_name and not self._near(place, 1).has("value", "and", "versus"):
            return 0.9  # 哪个门店 is no order whose channel is 门店
        if self._near(place, 1).has("count") and token.text[1:] == "了" and token.has("filler", "verb"):
            return 0.6
        elsewhere = any(
            s.kind == "column" and s.ref == sense.ref and s.cost < 0.6
            for t in self.tokens
            if t is not token
            for s in t.senses
        )
        cost = -0.08 * elsewhere
        assert sense.ref
        if (way := self._way_to(place)) and self.catalog[sense.ref].way:
            cost += -0.1 if self.catalog[sense.ref].way == way else 0.4
        after = self._near(place, 1)
        owners = {s.argument for s in token.senses if s.kind == "table" and s.cost < 0.7}
        if sense.cost > 0 and any(s.kind == "column" and s.ref and s.ref.table in owners for s in after.senses[:1]):
            return cost + 0.8  # 水果大类 is the fruit's, though there is a 水果店
        if sense.cost > 0 and owners and self._near(place, -1).text in ("这种", "种", "哪种", "各种"):
            return cost + 0.8
        if after.text in ("类", "型") or (
            token.has("every") and after.has("value", "table") and not self._is_figure(after)
        ):
            return cost - 0.4
        if place > 0 and token.text[0].isupper() and token.text in sense.data and token.text != "I":
            return cost - 0.1
        if sense.literal and self._near(place, -1).text.lower() == "the" and named_table(after):
            return cost
        if sense.cost == 0 and len(token.text) > 1 and self.chinese and named_table(after) == sense.ref.table:
            return cost - 0.2  # 公司客户
        if self._stands_as_verb(place):
            return cost + 0.8
        ordinary = any(
            s.kind not in (*DATA_KINDS, "absent", "unknown", "quote", "weekdays", "loss", "period", "verb", "blank")
            and s.argument != "verb"
            for s in token.senses
        )
        if token.has("number"):
            return cost + (0 if len(token.text) > 3 else 0.3)
        if ordinary:
            return cost + (0.9 if len(token.text) < 4 or not token.has("filler") else 0.4)
        return cost + 0.08 * token.has("column", "table") + 0.3 * (len(token.text) == 1 and token.text.isascii())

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
