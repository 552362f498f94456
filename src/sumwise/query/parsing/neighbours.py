"""A question's tokens before any has its one sense, and what each can tell of those beside it."""

from sumwise.query.catalog import Catalog
from sumwise.query.fields import names_people
from sumwise.query.linking.tokens import Token

DATA_KINDS = ("column", "table", "value", "metric", "term")
NOTHING = Token(0, 0, "", ())


class Neighbours:
    def __init__(self, tokens: list[Token], catalog: Catalog, chinese: bool, context: tuple[str, ...] = ()) -> None:
        """`context` names the tables of the question that this one follows."""
        self.tokens, self.catalog, self.chinese = tokens, catalog, chinese
        self.named_tables = [table for token in tokens if (table := named_table(token))]
        self.anchors = [*self.named_tables, *context, *filter(None, map(_only_table, tokens))] or [catalog.main_table]
        self.has_dates = any(catalog.dates(table) for table in catalog.tables)
        self.is_timed = any(token.has("period", "grain", "every", "when") for token in tokens)

    def _near(self, place: int, step: int, *skip: str) -> Token:
        place += step
        while 0 <= place < len(self.tokens):
            token = self.tokens[place]
            if not token.has(*skip) or any(
                s.kind in DATA_KINDS and s.cost < 0.2 for s in token.senses if s.kind != "value"
            ):
                return token
            place += step
        return NOTHING

    def _place_of(self, token: Token) -> int:
        return self.tokens.index(token)

    def _is_a_state(self, place: int) -> bool:
        """ "Won" and "hired" pick rows where a status says so, even after "we"."""
        token = self.tokens[place]
        past = token.text.lower().endswith(("ed", "了")) or token.text.lower() in ("won", "lost", "paid", "sold")
        is_asked = self._near(place - 1, -1).text.lower() == "did"  # "did we complete" has its past before it
        return any(
            s.kind == "value"
            and s.ref
            and s.cost < 0.3
            and self.catalog[s.ref].column.distinct <= 12
            and (past or (is_asked and str(s.data[0]).lower().endswith(("ed", "won", "lost"))))
            for s in token.senses
        )

    def _stands_as_verb(self, place: int) -> bool:
        before, token = self._near(place, -1).text.lower(), self.tokens[place]
        lasts = before == "to" and any(other.text.lower() in ("took", "take", "takes", "time") for other in self.tokens)
        return (
            (before in ("we", "i", "you", "they", "can", "please") or lasts)
            and not token.text[0].isupper()
            and not self._is_a_state(place)
        )

    def _is_figure(self, token: Token) -> bool:
        return any(s.ref and s.kind == "column" and self.catalog[s.ref].numeric for s in token.senses)

    def _is_bare_name(self, place: int) -> bool:
        return self.tokens[place].text.lower() in ("name", "names", "名字", "名称", "姓名")

    def _lists_wares(self, table: str) -> bool:
        catalog = self.catalog
        is_named = catalog[catalog.label(table)[0]].role == "name"
        is_priced = any(
            (field.role == "level" and not field.unit) or "价" in field.ref.column for field in catalog.by_table[table]
        )
        return (
            is_named and is_priced and not catalog.holds_events(table) and not names_people(catalog.table_words[table])
        )

    def _asks_for_kind(self, place: int) -> bool:
        before = self._near(place, -1, "of").text.lower()
        if before == "种" and self._near(place - 1, -1).has("number") and self.tokens[place].has("table"):
            return False  # 最贵的三种物料 are three of the things themselves
        tables = [s.argument for s in self.tokens[place].senses if s.kind == "table" and s.cost < 0.7]
        is_of_a_value = before == "类" and self._near(place - 1, -1).has("value")
        if is_of_a_value or any(s.kind == "column" and s.cost == 0 for s in self._near(place, -1, "of").senses):
            return False
        is_counted = self._near(place - 1, -1).has("count") and tables == [self.tokens[place].text]
        if (
            before.endswith("种")
            and tables
            and (self._lists_wares(tables[0]) or (is_counted and not self.catalog.holds_events(tables[0])))
        ):
            return False  # 哪种水果 is one of a catalogue's rows
        return before.endswith(("种", "类")) or before in (
            "kind",
            "type",
            "kinds",
            "types",
            "sort",
            "kind of",
            "sort of",
        )


def named_table(token: Token) -> str:
    least = min((sense.cost for sense in token.senses), default=0)
    tables = [s.argument for s in token.senses if s.kind == "table" and s.cost <= min(least + 0.15, 0.6)]
    return tables[0] if tables else ""


def _only_table(token: Token) -> str:
    best = [sense for sense in token.senses if sense.cost <= token.senses[0].cost + 0.15]
    tables = {sense.ref.table if sense.ref else "" for sense in best}
    return tables.pop() if len(tables) == 1 and best[0].cost < 0.6 else ""
