"""Gives each token the one sense that its neighbours, and the tables in play, make likeliest."""

from dataclasses import replace

from sumwise.query.catalog import Catalog
from sumwise.query.fields import names_people
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import WEAK_LINK, Sense, Token
from sumwise.query.parsing.choices import Choices
from sumwise.query.parsing.further_senses import FurtherSenses
from sumwise.query.parsing.metrics import metric_measure
from sumwise.query.parsing.neighbours import DATA_KINDS, named_table
from sumwise.query.parsing.sentence import Item, Sentence
from sumwise.query.parsing.states import has_state
from sumwise.query.parsing.statuses import said_states


class SenseResolver(FurtherSenses):
    def __init__(self, tokens: list[Token], catalog: Catalog, chinese: bool, context: tuple[str, ...] = ()) -> None:
        super().__init__(tokens, catalog, chinese, context)
        self.options = [self._options(place) for place in range(len(tokens))]

    def sentence(self, choices: Choices) -> Sentence:
        items = []
        for place, (token, options) in enumerate(zip(self.tokens, self.options, strict=True)):
            sense = choices.pick(f"sense:{place}", options)
            items.append(Item(place, token, sense, self.catalog[sense.ref] if sense.ref else None))
        return Sentence(items, self.chinese)

    def _options(self, place: int) -> list[tuple[float, Sense]]:
        token = self.tokens[place]
        senses = self._without_key_copies(token)
        following = self._near(place, 1)
        commands = following.text.lower() in ("the", "our") or following.has("period", "which")
        commands = commands and place == 0 and token.text.lower() == "name"
        if token.text in ("人", "位", "家") and self._is_apiece(place):
            return [(0, Sense("filler", argument="apiece"))]
        if token.has("verb") and token.has("value") and following.text.lower() in ("me", "us"):
            senses = [sense for sense in senses if sense.kind != "value"]
        if (
            commands
            or self._only_says_kind(place)
            or (token.has("filler") and self._near(place, 1).text.lower() in ("me", "us"))
        ):
            return [(0, Sense("filler"))]
        if len(token.text) < 5 and token.text.islower() and token.has("in", "is", "and", "or", "to", "of", "by", "not"):
            senses = [sense for sense in senses if sense.kind != "value" or token.text in sense.data]
            senses = [sense for sense in senses if sense.kind != "column" or sense.cost == 0]
        senses = [self._as_parent(token, sense) for sense in senses]
        if (
            token.has("period")
            and self.has_dates
            and self._near(place, -1).text.lower() in ("in", "during", "for", "since")
        ):
            senses = [sense for sense in senses if sense.kind != "number"]
        senses = self._whose_amount(place) or senses
        exact = {sense.ref for sense in senses if sense.kind == "column" and sense.cost == 0}
        senses = [sense for sense in senses if not (sense.kind == "value" and sense.ref in exact and sense.cost > 0)]
        # "Diesels" are no column of fuels, where Diesel is one of its values.
        valued = {sense.ref for sense in senses if sense.kind == "value" and sense.cost <= 0.15 and not sense.argument}
        if valued and (token.verbal or not self._near(place, -1).has("by", "which", "count", "distinct")):
            homes = {ref.table for ref in valued if ref}
            senses = [
                s for s in senses if s.literal or s.kind == "value" or not (s.ref in valued or s.argument in homes)
            ]
        if self._near(place, -1).text in word_list("picking") and any(s.ref and s.cost == 0 for s in senses):
            senses = [sense for sense in senses if sense.cost == 0 or sense.kind != "column"]
        if token.text == "单子":
            senses = [Sense("table", 0.3, argument=self._table_of_orders())]
        if self._asks_for_kind(place):
            kinds = [
                ref for ref in self.catalog.fields if ref.column.startswith(token.text) and self.catalog[ref].is_kind
            ]
            tables = [s.argument for s in senses if s.kind == "table" and s.cost < 0.7 and not kinds]
            kinds += [f.ref for table in tables[:1] for f in self.catalog.by_table[table] if f.is_kind]
            senses += [Sense("column", 0.15 + 0.04 * len(ref.column), ref, literal=True) for ref in kinds]
        if len(token.text) == 1 and not token.text.isascii() and self._near(place, -1).text in word_list("picking"):
            # 每种花 and 什么鱼 ask for the column 花材 or 鱼种.
            named = [f for f in self.catalog.fields.values() if f.role == "category" and len(f.ref.column) == 2]
            senses += [Sense("column", 0.25, f.ref, literal=True) for f in named if f.ref.column[0] == token.text]
        if token.text == "地" and self._near(place, -1).text == "各":
            places = [f for f in self.catalog.fields.values() if f.role == "category"]
            places = [f for f in places if f.ref.column[-1] == "地" or f.concepts & {"city", "region"}]
            senses = [Sense("column", 0.3, f.ref) for f in places] or senses
        if token.has("value") and (token.text in ("live", "lives") or token.text[1:] == "得"):
            senses.append(Sense("filler", 0.8, argument="verb"))
        senses += (
            said_states(self.tokens, place, self.catalog)
            + self._takings(token)
            + self._which_ware(place)
            + self._billed(token)
        )
        if token.has("value") and not token.has("filler", "verb") and self._stands_as_verb(place):
            senses.append(Sense("filler", argument="verb"))
        if token.has("value") and min(sense.cost for sense in senses) > 0.5 and token.verbal:
            senses.append(Sense("unknown", 1.0))
        if len(token.text) == 1 and token.has("most", "least") and not self._compares(place):
            senses = [sense for sense in senses if sense.kind not in ("most", "least")] or [Sense("unknown", 1.0)]
        if token.verbal and not token.text.isascii() and token.has("sort", "list", "merge", "by", "minus"):
            senses.append(Sense("filler", -0.4, argument="verb"))
        acts = token.verbal or self._near(place, 1).has("of")
        if acts and len(token.text) == 1 and token.text in self.catalog.main_table[:-1] and not token.text.isascii():
            senses.append(Sense("filler", 0.2, argument="verb"))
        if self._near(place, -1).text.lower() in ("by", "per", "each", "which", "每个", "各", "各个", "哪个"):
            # "By fund" names the column whose values are the General Fund and the Building Fund.
            shared = [s for s in senses if s.kind == "value" and s.argument and len(s.data) > 1]
            senses += [Sense("column", 0.4, sense.ref) for sense in shared]
        if (
            token.text.lower() == "number"
            and self._near(place, 1).has("and")
            and not self._near(place, -1).has("table")
        ):
            return [(0, Sense("count", argument="either"))]
        if token.text == "min" and self._near(place, -1).has("number") and not self._is_figure(self._near(place, 1)):
            return [(0, Sense("unit", argument="duration"))]
        moneys = [s for s in self._near(place, 1).senses if s.kind == "column" and s.ref and s.literal and s.cost < 0.2]
        if token.text.lower() in ("amount", "money") and any(
            s.ref and self.catalog[s.ref].role == "money" for s in moneys
        ):
            return [(0, Sense("filler"))]
        later = {
            s.ref for other in self.tokens[place + 1 :] for s in other.senses if s.kind == "column" and s.cost < 0.2
        }
        if token.text.lower().endswith(" by") and token.senses[0].ref in later and not token.senses[0].literal:
            return [(0, Sense("filler", argument="verb"))]  # "seen by three vets" names the vets once
        if self._only_modifies(place) or self._holds_a_balance(place):
            senses.append(Sense("filler", -0.3))
        if token.has("rows", "units") and self._counts_next(place):
            senses.append(Sense("classifier", -0.7))
        if token.text.isascii() and any(s.kind in ("most", "least") for s in senses):
            senses = [sense for sense in senses if sense.kind != "column" or sense.literal]
        if token.has("compare", "in") and self._near(place, -1).has("period") and self._near(place, 1).has("period"):
            senses = [Sense("versus")] if any(other.has("change") for other in self.tokens) else senses
        has_exact = any(s.cost == 0 and s.ref and s.kind == "column" for s in senses)
        has_literal = any(sense.literal and sense.cost <= 0.2 + 0.05 * (sense.kind == "table") for sense in senses)
        closest_table = min((sense.cost for sense in senses if sense.kind == "table"), default=0)
        options = []
        for sense in senses:
            if sense.kind == "metric" and not metric_measure(sense.data, self.catalog, self.anchors[0], "en"):
                sense = Sense("absent", 1.7, argument="level", data=())
            if sense.kind == "state" and not has_state(self.catalog, sense.argument):
                sense = Sense("absent", 1.7, argument="quantity" if sense.argument == "empty" else "date", data=())
            spelt = has_literal or any(
                s.literal and s.kind == sense.kind and s.cost <= sense.cost + 0.05 for s in senses
            )
            second_hand = (
                spelt
                and not sense.literal
                and not self._is_bare_name(place)
                and sense.kind in ("column", "table", "value")
            )
            surcharge = self._surcharge(place, sense)
            cost = (
                sense.cost
                + surcharge
                + 0.35 * second_hand
                + 0.2 * (sense.kind == "table" and closest_table <= 0.2 and sense.cost > closest_table + 0.1)
                + (0.2 if sense.cost >= 0.25 else 0.25) * (has_exact and sense.kind == "column" and sense.cost > 0)
            )
            # What its neighbours bear out is no longer a guess.
            borne_out = sense.cost >= WEAK_LINK and surcharge < -0.2
            options.append((cost, replace(sense, cost=WEAK_LINK - 0.1) if borne_out else sense))
        options.sort(key=lambda option: option[0])
        options = sorted([*options, *self._as_mere_verb(place, *options[0])], key=lambda option: option[0])
        # Readings of a word that change nothing are all one reading.
        idle = [option for option in options if option[1].kind in ("filler", "classifier", "mark")]
        return [option for option in options if option not in idle[1:]][:6]

    def _holds_a_balance(self, place: int) -> bool:
        """The 会员卡 of 会员卡里的余额 is where the money lies, and no way of paying."""
        held = self._near(place, 1, "among", "of").senses[:1]
        balances = [
            s.ref for s in held if s.kind == "column" and s.ref and self.catalog[s.ref].means("balance") is not None
        ]
        own = self.tokens[place].senses[0]
        return (
            own.kind == "value"
            and any(own.ref and own.ref.table != ref.table for ref in balances)
            and own.cost < 0.3
            and self.tokens[place].text.endswith(("卡", "card"))
        )

    def _is_apiece(self, place: int) -> bool:
        """The 每人 of 医生每人提成多少 is each of those doctors."""
        owner = self._near(place - 1, -1)
        persons = any(
            s.ref and s.cost < 0.2 and self.catalog[s.ref].is_person for s in owner.senses if s.kind == "column"
        )
        named = named_table(owner) not in ("", self.catalog.main_table) or persons
        averaged = any(sense.argument == "avg" for token in self.tokens for sense in token.senses)
        return self._near(place, -1).text == "每" and named and not averaged

    def _only_says_kind(self, place: int) -> bool:
        """In "type of work" and "work type" the column is Work, whichever other has "type" in its name."""
        token = self.tokens[place]
        is_of_each = self._near(place - 1, -1).has("by") and not named_table(self._near(place, -1))
        is_a_name = any(s.cost == 0 and s.ref for s in token.senses) and not (
            is_of_each and self._near(place, 1).text != "of"
        )
        if token.text.lower() not in ("type", "types", "kind", "kinds", "category", "categories") or is_a_name:
            return False
        noun = self._near(place + 1, 1) if self._near(place, 1).text == "of" else self._near(place, -1)
        return any(
            s.kind == "column" and s.ref and s.cost < 0.2 and self.catalog[s.ref].role == "category"
            for s in noun.senses
        )

    def _only_modifies(self, place: int) -> bool:
        """In "each energy provider" the first noun is no figure, though it resembles one."""
        token, noun = self.tokens[place], self._near(place, 1).senses[:1]
        opened = self._near(place, -1).has("which") or any(s.argument == "each" for s in self._near(place, -1).senses)
        named = any(s.kind in ("table", "column") and s.cost < 0.25 for s in noun)
        loose = token.senses[0].kind == "column" and token.senses[0].cost >= 0.25 and self._is_figure(token)
        if token.senses[0].kind == "value" and token.senses[0].cost >= 0.5 and not token.senses[0].argument:
            # Nor is 招聘 in 各招聘渠道 the status Hired.
            return (
                opened
                and token.text.isascii() != token.senses[0].data[0].isascii()
                and self._near(place, 1).has("column")
            )
        is_a_kind = token.senses[0].kind == "column" and token.senses[0].cost >= 0.5 and not self._is_figure(token)
        if (
            is_a_kind
            and not opened
            and self._near(place, 1).text.lower() in word_list("money_nouns") | {"money", "fees"}
        ):
            return not self._near(place, -1).has("by")  # "ticket income" has no row for each Ticket Type
        return opened and named and loose and not self.chinese and not self._is_figure(self._near(place, 1))

    def _compares(self, place: int) -> bool:
        """Whether a lone 高 or 后 ranks or compares, rather than being part of a word that is not known."""
        text, after = self.tokens[place].text, self._near(place, 1)
        if text in "前后头":
            return after.has("number")
        if text in "最更":
            return not after.has("most", "least")
        asks = any(token.has("than", "which", "who", "or") for token in self.tokens[:place])
        ranks = self._near(place, -1).has("number") and self._near(self._place_of(self._near(place, -1)), -1).has(
            "most"
        )
        return ranks or (asks and not after.has("unknown", "absent", "among"))

    def _counts_next(self, place: int) -> bool:
        """张 in 多少张工单 only says what is counted, where 台 in 卖了多少台打印机 asks for the quantity."""
        token, after = self.tokens[place], self._near(place, 1)
        if (
            len(token.text) > 1
            or token.text.isascii()
            or not self._near(place, -1).has("number", "count", "which", "by")
        ):
            return False
        if any(s.kind == "unit" and self.catalog.nearest(s.argument, self.anchors[0]) for s in token.senses):
            return False
        if token.text == "单" and names_people(self.catalog.table_words.get(named_table(after), ())):
            return False
        if token.text in "次回趟" and named_table(after) != self.catalog.main_table:
            return False
        sells = any(s.kind == "verb" and s.argument != "money" for other in self.tokens for s in other.senses)
        if after.has("rows") and len(after.text) == 1:
            return not (sells and token.has("units"))
        if token.has("units") and sells:
            return False
        named = (
            after
            if named_table(after) or (token.has("rows") and after.has("column") and not self._is_figure(after))
            else None
        )
        if any(s.kind == "column" and s.ref and self.catalog[s.ref].role == "identifier" for s in after.senses[:1]):
            return True
        papers = [other for other in self.tokens[:place] if named_table(other) and other.text[-1] in "单票"]
        if token.text == "张" and papers and not after.has(*DATA_KINDS):
            return True
        if named is None and token.has("units") and self._near(place, -1).has("count") and not after.has(*DATA_KINDS):
            named = self._near(place - 1, -1, "has", "overall", "filler", "is")
            return not named.verbal and bool(
                named_table(named) or (self._near(place - 1, -1).has("has") and token.text == "张")
            )
        return named is not None

    def _without_key_copies(self, token: Token) -> list[Sense]:
        """A key and the columns that refer to it hold the same things, unless the question names one of those."""
        named = {s.ref for other in self.tokens if other is not token for s in other.senses if s.kind == "column"}
        costs = {(sense.kind, sense.ref): sense.cost for sense in token.senses}

        def copies(sense: Sense) -> bool:
            parent = self.catalog.joins.parent.get(sense.ref) if sense.ref else None
            if parent is None or (sense.kind == "value" and sense.ref in named and parent not in named):
                return False
            as_table = any(s.kind == "table" and s.argument == parent.table and s.cost < 0.2 for s in token.senses)
            return costs.get((sense.kind, parent), 9) <= sense.cost or (sense.kind == "column" and as_table)

        def repeats_table(sense: Sense) -> bool:
            """ "Invoice" is the table, and its number, name or date only where the question says so."""
            if sense.kind != "column" or sense.ref is None:
                return False
            if sense.cost < 0.1:
                same = any(s.kind == "table" and s.argument == sense.ref.table and s.cost < 0.1 for s in token.senses)
                return (
                    same
                    and self.catalog.label(sense.ref.table) == (sense.ref,)
                    and self.catalog[sense.ref].column.unique
                )
            role = self.catalog[sense.ref].role
            tables = [s for s in token.senses if s.kind == "table" and s.cost < sense.cost]
            timed = role == "date" and self.is_timed
            return (
                role in ("identifier", "name", "date")
                and not timed
                and any(s.argument == sense.ref.table for s in tables)
            )

        return [sense for sense in token.senses if not copies(sense) and not repeats_table(sense)]
