"""What its neighbours add to the cost of reading a token as a column."""

import re

from sumwise.language import vocabulary
from sumwise.query.lexicon import units, word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.neighbours import Neighbours, named_table


class ColumnCosts(Neighbours):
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
        cost += 0.7 * (
            token.text in ("次数", "笔数")
            and not sense.literal
            and not re.search("[次笔]|(?i:count|times|visits|num)", field.ref.column)
        )
        cost += 0.8 * (
            not field.numeric
            and self._is_figure(token)
            and self._near(place, -1).has("units")
            and self._near(place - 1, -1).has("count")
        )
        deeds = {
            vocabulary.stem(t.text.lower())
            for t in self.tokens
            if t is not token and t.has("filler", "verb") and (t.verbal or t.has("verb"))
        }
        cost -= 0.6 * (
            field.numeric
            and (sense.literal or token.text.lower() in units())
            and any(word.stem in deeds for word in field.words)
        )
        cost += 0.5 * (token.text.lower() == "overall" and not sense.literal)
        is_a_value = any(s.kind == "value" and s.cost <= 0.2 for s in token.senses) and sense.cost > 0
        is_counted = self._near(place, -1).has("count") or any(
            s.argument == "rows" for s in self._near(place, 1).senses
        )
        cost += 0.4 * (
            is_a_value
            and (
                is_counted
                if field.numeric
                else field.role == "date" and not token.verbal and not token.text.endswith("s") and token.text.isascii()
            )
        )
        is_a_table = any(s.kind == "table" and s.cost <= 0.2 and s.argument == field.ref.table for s in token.senses)
        cost += 0.3 * (
            is_a_table
            and field.words[-1].text in ("total", "value")
            and len(field.words) == 2
            and sense.cost > 0
            and not averaged
            and token.text.lower() in ("orders", "订单", "单")
        )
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
        owner = self._near(place + 1, 1, "filler") if self._near(place, 1).text == "of" else None
        described += [s.ref.table for s in owner.senses[:1] if s.kind == "value" and s.ref] if owner else []
        others = {
            t.senses[0].ref.table for t in self.tokens if t is not token and t.senses[0].ref and t.senses[0].cost < 0.3
        }
        if field.role == "identifier" and sense.cost > 0 and len(others) == 1 and not self.named_tables:
            cost -= 0.3 * (sense.ref == self.catalog.key(next(iter(others))))
        if self._is_bare_name(place) and described and (self.chinese or (owner and not self.named_tables)):
            cost += 0.5 * (sense.ref.table not in described)
        elif self._is_bare_name(place) and not self.named_tables and len(others) == 1:
            home = next(iter(others))
            cost += 0.35 * (sense.ref.table != home and not self.catalog.holds_events(home))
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
        is_a_rate = re.search(r"(?<![a-z])per(?![a-z])", field.ref.column.lower()) and token.text.lower() in units()
        cost += 0.7 * bool(is_a_rate and self._near(place, -1).text.lower() not in ("per", "a", "an"))
        cost += 1.0 * (field.words[-1].text == "by" and not field.is_person and not sense.literal and sense.cost > 0.3)
        is_its_value = token.text.lower() == "value" and self._near(place, 1).text == "of"
        cost -= 0.45 * (is_its_value and self.catalog.is_money(field) and named_table(after) == field.ref.table)
        cost += 0.6 * (token.text.lower() == "times" and field.ref.column.lower() != "times" and before.has("count"))
        is_a_tariff = (
            field.role == "money"
            and not sense.literal
            and self.catalog.joins.is_below(self.catalog.main_table, field.ref.table)
        )
        is_a_tariff = is_a_tariff and not averaged
        takings = (
            s.ref
            for s in token.senses
            if s.ref and s.ref.table == self.catalog.main_table and self.catalog[s.ref].role == "money"
        )
        cost += 0.5 * (
            is_a_tariff
            and not self.catalog.dates(field.ref.table)
            and field.ref.table not in self.named_tables
            and any(takings)
        )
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
