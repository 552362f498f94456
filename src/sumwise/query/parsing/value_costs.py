"""What its neighbours add to the cost of reading a token as a value."""

from sumwise.language import vocabulary
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.parsing.neighbours import DATA_KINDS, Neighbours, named_table


class ValueCosts(Neighbours):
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
        stems = {word.stem for word in self.catalog[sense.ref].words[:-1]}
        if token.has("every") and vocabulary.stem(after.text.lower().split(" ")[0]) in stems:
            return cost - 0.4  # annual leave is a Leave Type
        if after.text in ("类", "型") or (
            token.has("every") and after.has("value", "table") and not self._is_figure(after)
        ):
            return cost - 0.4
        if place > 0 and token.text[0].isupper() and token.text in sense.data and token.text != "I":
            return cost - 0.1
        if sense.literal and self._near(place, -1).text.lower() == "the" and named_table(after):
            return cost
        if sense.cost <= 0.2 and len(token.text) > 1 and self.chinese and named_table(after) == sense.ref.table:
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
        if ordinary and not (sense.cost == 0 and len(token.text) > 5 and self._near(place, -1).has("most", "least")):
            return cost + (0.9 if len(token.text) < 4 or not token.has("filler") else 0.4)
        return cost + 0.08 * token.has("column", "table") + 0.3 * (len(token.text) == 1 and token.text.isascii())
