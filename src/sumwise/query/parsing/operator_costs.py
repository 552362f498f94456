"""What its neighbours add to the cost of reading a token as a word that shapes the question."""

from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense, Token
from sumwise.query.parsing.neighbours import Neighbours

# How readily an operator gives way to a name in the data that is spelt the same.
_YIELDS = {
    "classifier": 0.6,
    "rows": 0.52,
    "verb": 0.33,
    "filler": 0.33,
    "units": 0.3,
    "money": 0.3,
    "unit": 0.35,
    "loss": 0.25,
    "weekdays": 0.25,
    "merge": 0.45,
    "named": 0.05,
    **dict.fromkeys(("grain", "share", "sort", "whole_rows", "change", "again", "blank", "difference", "ratio"), 0.18),
}


class OperatorCosts(Neighbours):
    def _operator(self, place: int, sense: Sense, before: Token, after: Token) -> float:
        kind, argument = sense.kind, sense.argument
        counted = before.has("number", "count")
        if kind in ("most", "least") and argument and argument[0] != "@":
            return -0.1
        if kind == "who" and argument and self._near(place, -1).has("count", "distinct"):
            return 0.9
        if kind == "share" and before.has("value", "term") and not self.tokens[place].text.endswith("s"):
            return -0.1
        if kind in ("classifier", "rows") and before.has("number") and len(self.tokens[place].text) == 1:
            return 0.05 + 0.05 * (kind == "rows")
        if kind == "classifier" and self.tokens[place].text == "个人" and self._near(place, 1).verbal:
            return 1.2
        if kind == "classifier" and before.has("count") and len(self.tokens[place].text) == 1:
            return 0.25
        if kind in ("aggregate", "most", "least"):
            if self._is_figure(after) or (self.chinese and self._is_figure(self._near(place, -1, "of"))):
                return -0.1
            return 0.4 if argument == "range" else 0.12
        if kind == "count" and argument in ("after", "people", "units", "rows", "either"):
            follows_table = any(s.kind == "table" and s.cost < 0.5 for s in self._near(place, -1, "of").senses)
            named = any(s.kind == "column" and s.literal and s.cost < 0.2 for s in self.tokens[place].senses)
            return (
                0.5
                if named and not self.chinese
                else -0.2
                if follows_table and argument in ("after", "either")
                else 0.22
            )
        if (
            kind == "grain"
            and self._near(place, -1).text.lower() in ("a", "an")
            and (self._near(place - 1, -1).has("compare") or after.has("after"))
        ):
            return 1.0
        if kind == "grain" and self._is_figure(self.tokens[place]) and self.tokens[place].text.endswith("s"):
            return 0.9
        if kind == "grain":
            return (
                0.18 + 0.5 * (not self.has_dates) + 0.4 * before.has("number") + 0.2 * before.has("aggregate", "count")
            )
        if kind == "howlong" and argument:
            lasts = any(s.argument in ("avg", "duration", "median") for token in self.tokens for s in token.senses)
            return (
                -0.1
                if lasts
                and not any(
                    s.literal and s.ref and self.catalog[s.ref].role != "date" for s in self.tokens[place].senses
                )
                else 0.9
            )
        if (
            kind == "unit"
            and self.tokens[place].has("by")
            and not (before.has("number", "count", "aggregate", "most", "least") or after.has("most", "least"))
        ):
            return 3
        if kind == "unit":
            if before.has("count") and argument != "duration" and self.catalog.nearest(argument, self.anchors[0]):
                return -0.05
            measured = before.has("number") and any(token.has("compare", "after", "to") for token in self.tokens)
            return -0.3 if measured else 0.3 if before.has("number") else 0.8 + 0.2 * self.tokens[place].has("grain")
        if kind in ("units", "classifier", "rows") and self.tokens[place].has("filler", "by"):
            return 0.2 if counted else 0.7
        if kind == "filler" and self._is_figure(self.tokens[place]) and self._near(place, -1).has("aggregate"):
            return 0.8 if argument == "verb" and not self.tokens[place].verbal else 0.33
        if kind == "filler" and any(s.kind == "column" and s.cost == 0 for s in self.tokens[place].senses):
            return 0.33 if self.tokens[place].verbal or before.has("column", "table") else 0.9
        if (kind == "verb" or (kind == "filler" and argument == "verb")) and self._is_a_state(place):
            return 0.65
        if (
            kind == "filler"
            and self._is_figure(self.tokens[place])
            and self._near(place, -1).text.lower() in ("a", "the", "with")
        ):
            return 0.8
        if kind == "filler" and self.tokens[place].text.lower() == "value" and self._is_figure(self.tokens[place]):
            return (
                0.33 if self._is_figure(self._near(place, -1)) or self._is_figure(self._near(place, 1, "of")) else 0.9
            )
        stated = any(s.kind == "value" and s.cost < 0.3 for s in self.tokens[place].senses)
        if (
            kind == "filler"
            and argument == "verb"
            and stated
            and self._near(place, -1).text.lower() not in word_list("subjects")
        ):
            return 0.33 + 0.3 * (self.tokens[place].text.isascii() and not self.tokens[place].verbal)
        if kind == "verb" and self._near(place, -1).text.lower() == "of":
            return 0.7
        if kind == "change" and stated and not self.is_timed:
            return 0.65
        picked = any(s.kind == "by" for s in self._near(place, -1).senses[:1])
        if kind in ("filler", "change") and picked and self.tokens[place].has("column"):
            return 0.9
        if kind == "filler" and self.tokens[place].has("number"):
            bounded = any(token.has("compare") or token.text in ("只", "仅", "only") for token in self.tokens[:place])
            return 0.3 * (bounded and self._near(place, 1).has("rows"))
        if kind == "money" and before.has("count") and after.has("table", "column"):
            return 0.9
        if kind == "again":
            return 0.18 if place < 3 or not self.tokens[place].has("units") else 0.5
        return _YIELDS.get(kind, 0.02)
