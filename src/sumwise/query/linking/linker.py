"""Offers each stretch of a question the senses that this dataset gives it."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import date
from itertools import chain, islice, pairwise

from sumwise.language import vocabulary
from sumwise.language.numbers import find_numbers
from sumwise.language.periods import find_periods
from sumwise.query.catalog import Catalog
from sumwise.query.intent import Ref
from sumwise.query.lexicon import operators, standard_metrics, word_list
from sumwise.query.linking.clock import offer_clock_times
from sumwise.query.linking.denials import with_denials
from sumwise.query.linking.homophones import as_typed, respellings
from sumwise.query.linking.lattice import Lattice
from sumwise.query.linking.names import NameIndex, plain
from sumwise.query.linking.numerals import offer_numbered_values
from sumwise.query.linking.ordinary import as_ordinary
from sumwise.query.linking.retractions import retract
from sumwise.query.linking.slips import offer_slips
from sumwise.query.linking.split_words import offer_split_words
from sumwise.query.linking.tokens import Sense, Token, is_loose, is_shaky
from sumwise.query.linking.values import LookUp, ValueIndex
from sumwise.query.parsing.metrics import metric_measure, revenue_operand

_QUOTED = re.compile(r"\"([^\"]+)\"|“([^”]+)”|(?<![a-z])'([^']+)'(?![a-z])|‘([^’]+)’|「([^」]+)」|《([^》]+)》")
_PICKED = re.compile(r"(?:[各每哪按][一个种类款些位]*|什么|\b(?:by|per|each|which|what|of) )$")
_WORDS_ONLY = re.compile(r"[\w\- ]+")
_LONGEST_NAME, _LONGEST_VALUE = 10, 24
_ABSENT, _ONE_WORD = 1.7, 0.6
_A_SLIP = 0.9  # what a respelling must save
_SPELT_VALUES = 2000
_SHAPING = ("most", "least", "not", "compare", "verb", "when", "where", "who", "filler")


class Linker:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.names = NameIndex(catalog)
        self.values = ValueIndex(catalog)
        ends = [str(f.column.maximum)[:10] for f in catalog.by_table[catalog.main_table] if f.role == "date"]
        self.latest = max((date.fromisoformat(end) for end in ends if re.fullmatch(r"\d{4}-..-..", end)), default=None)

    def link(self, question: str, today: date, look_up: LookUp) -> list[Token]:
        lattice, tokens = self._best_spelt(question, today)
        if any(map(is_loose, tokens)) or any(t.has("number") and t.text.isdigit() for t in tokens):
            self._offer_looked_up(lattice, tokens, look_up)
            tokens = lattice.cheapest()
        for number, noun in pairwise(tokens):
            # 3班 is the class 高二3班.
            if number.has("number") and len(noun.text) == 1 and not noun.text.isascii():
                refs = {sense.ref for sense in (*noun.senses, *self.names.inside_names(noun.text))}
                parts = self.values.partial(number.text + noun.text) if refs - {None} else []
                lattice.offer((number.start, noun.end), [sense for sense in parts if sense.ref in refs])
                tokens = lattice.cheapest() if parts else tokens
        for one, other in pairwise(tokens):
            # 支架 is no pair of measure words where the data has a 支架M20.
            pair = one.text + other.text
            if len(pair) == 2 and all(t.has("rows", "units", "classifier", "filler") for t in (one, other)):
                parts, idle = self.values.partial(pair), one.has("filler") or other.has("filler")
                lattice.offer(
                    (one.start, other.end), [s for s in parts if s.data and (not idle or s.data[0].startswith(pair))]
                )
                tokens = lattice.cheapest()
        if any(map(is_shaky, tokens)):
            self._offer_parts(lattice, tokens)
            tokens = lattice.cheapest()
        if any(map(is_shaky, tokens)):
            offer_slips(lattice, tokens, self.names, self.values)
            tokens = lattice.cheapest()
        tokens = list(with_denials(tokens, self.names, self.values))
        tokens = [as_ordinary(token, self.catalog) for token in tokens]
        return [replace(token, verbal=False) if self._is_noun(token) else token for token in tokens]

    def _best_spelt(self, question: str, today: date) -> tuple[Lattice, list[Token]]:
        typed = self._known_words(question, today)
        names = chain(self.names.exact, islice(self.values.cells, _SPELT_VALUES))
        others = respellings(typed[0].typed, typed[1], names) if not question.isascii() else []
        best = min((self._known_words(other, today) for other in others), key=_cost, default=typed)
        if _cost(best) > _cost(typed) - _A_SLIP or not _names_more(best[1], typed[1]):
            return typed
        as_typed(best[0], typed[0].typed)
        return best[0], best[0].cheapest()

    def _known_words(self, question: str, today: date) -> tuple[Lattice, list[Token]]:
        lattice = Lattice(question)
        self._offer_known(lattice, today)
        return lattice, lattice.cheapest()

    def _is_noun(self, token: Token) -> bool:
        """ "Building" is no verb where the data has buildings."""
        text = token.text.lower()
        names = [(s.ref.column if s.ref else s.argument) for s in token.senses if s.literal and s.cost < 0.25]
        return text.endswith("ing") and any(text in name.lower() for name in names)

    def _offer_known(self, lattice: "Lattice", today: date) -> None:
        text, fiscal = lattice.text, self.catalog.schema.glossary.fiscal_year_start
        for period in find_periods(text, today, fiscal, self.latest):
            if not (text[: period.span[1]].endswith(("after", "before")) and re.match(r" \d", text[period.span[1] :])):
                lattice.offer(period.span, [Sense("period", -0.1, data=period)])
        for number in find_numbers(text):
            lattice.offer(number.span, [Sense("number", 0.05, data=number)])
        for match in _QUOTED.finditer(text):
            inside = lattice.typed[match.start() + 1 : match.end() - 1]
            senses = [replace(s, cost=s.cost - 0.3) for s in self.values.senses(inside) or self.values.partial(inside)]
            senses += self.names.senses(inside.lower(), words_only=False)
            lattice.offer(match.span(), [*senses, Sense("quote", 1.1, argument=inside)])
        for span, length in lattice.spans(_LONGEST_VALUE):
            phrase = text[span[0] : span[1]]
            if length > 1 and (phrase[-1] in "-_" or (phrase[0] == "-" and not phrase[1].isdigit())):
                continue
            senses = self.values.senses(phrase)
            if senses and length > 1 and phrase.endswith(("rate", "率", "量", "金额", "quantity", "amount")):
                senses = [sense for sense in senses if sense.cost == 0]
            if any(sense.cost >= 0.5 for sense in senses) and self._ends_in_a_figure(phrase, 0.2):
                senses = [sense for sense in senses if sense.cost < 0.5]
            if length <= _LONGEST_NAME:
                spaced = re.sub(r"(?<=\w)[\s\-]+(?=\w)", " ", phrase)
                senses += [Sense(tag, argument=argument) for tag, argument in operators().get(spaced, ())]
                if spaced.endswith(("统计", "汇总")) and spaced[:-2] in self.names.exact:
                    senses = []
                is_had = spaced.startswith("most ") and re.search(r"(with|has|have)( the)? $", text[: span[0]])
                if is_had and any(value.cost == 0 for value in self.values.senses(spaced.removeprefix("most "))):
                    senses = []  # "with the most active members" counts those who are Active
                averaged = re.fullmatch(r"(?:平均|average )(.+)", spaced)
                own = averaged and any(sense.ref for sense in self.names.exact.get(plain(averaged[1]), ()))
                own = own or (" per " in spaced and text[: span[0]].endswith(("median ", "most ", "maximum ")))
                if not own and (metric := standard_metrics().get(spaced)):
                    senses.append(Sense("metric", 0.25, data=metric))
                senses += self._as_balance() if spaced in word_list("owing") else []
                named = self.names.senses(spaced, bool(_WORDS_ONLY.fullmatch(spaced)), self._is_taken)
                # "Room revenue" is not just revenue where Room is a value.
                senses += [sense for sense in named if length == 1 or not self._swallows(spaced, sense)]
                for other in vocabulary.value_synonyms(spaced)[:4] if not senses else ():
                    senses += [
                        replace(s, cost=s.cost + 0.2, literal=False)
                        for s in self.names.senses(other, True)
                        if s.literal
                    ]
                if spaced in word_list("events") and not any(s.kind == "table" or s.cost < 0.3 for s in senses):
                    senses.append(Sense("table", 0.35, argument=self.catalog.main_table))
                elif spaced in word_list("events") and self._only_begins_names(senses):
                    senses.append(Sense("table", 0.05, argument=self.catalog.main_table))
                senses += self._with_kind_word(spaced) if not senses else ()
                senses += self._as_main_amount(spaced, senses)
                if not senses and spaced in word_list("staff"):
                    senses += [Sense("column", 0.45, f.ref) for f in self.catalog.fields.values() if f.is_staff]
                if not any(s.cost < 0.5 for s in senses) and spaced in word_list("crowds"):
                    senses += [Sense("column", 0.5, f.ref) for f in self.catalog.fields.values() if f.counts_people]
                # 差旅费 is money spent on the value 差旅.
                priced = spaced.endswith("费") and any(value.literal for value in self.values.senses(spaced[:-1]))
                kind = re.fullmatch(r"(?:type|kind)s? of (.+)", spaced)
                known = priced or (kind and plain(kind[1]) in self.names.exact)
                senses += _absent(spaced) if not senses and spaced[-1].isalnum() and not known else ()
            else:
                senses += self.names.senses(phrase, words_only=False)
            lattice.offer(span, senses)
        offer_clock_times(lattice)
        offer_numbered_values(lattice, self.values)
        offer_split_words(lattice, self.catalog, self.values)
        retract(lattice, self.names)

    def _only_begins_names(self, senses: list[Sense]) -> bool:
        """The rows that have a Job Title and a Job Type are jobs."""
        named = [s.ref for s in senses if s.ref and s.kind == "column" and s.literal and s.cost > 0]
        is_taken = any(s.cost == 0 or (s.kind == "table" and s.cost < 0.1) for s in senses)
        return sum(ref.table == self.catalog.main_table for ref in named) > 1 and not is_taken

    def _as_balance(self) -> list[Sense]:
        """What is owed, where the data has what was due and what was paid, or else a status for it."""
        metric = standard_metrics()["amount owed"]
        if owed := [
            f.ref for f in self.catalog.fields.values() if f.numeric and f.ref.column.lower() in word_list("owing")
        ]:
            return [Sense("column", 0.1, owed[0], literal=True)]
        known = metric_measure(metric, self.catalog, self.catalog.main_table, "en")
        unpaid = [sense for status in word_list("unpaid") for sense in self.values.senses(status) if sense.cost == 0]
        flags = (f for f in self.catalog.fields.values() if f.role == "flag")
        settled = [f for f in flags if f.ref.column.lower().removeprefix("是否") in word_list("settled")]
        unpaid = unpaid or [Sense("value", 0, f.ref, data=(f.flag_values()[1],)) for f in settled]
        has_balance = any(field.means("receivable") == 0 for field in self.catalog.fields.values())
        if known or (has_balance and not unpaid) or len(unpaid) != 1:
            return [Sense("metric", 0.02, data=metric)] if known else []
        return [replace(unpaid[0], cost=0.25, literal=False)]

    def _with_kind_word(self, phrase: str) -> list[Sense]:
        """ "Issue type" is the column Issue."""
        name = next(
            (phrase.removesuffix(end) for end in word_list("empty_endings") if phrase.endswith(end)), ""
        ).strip()
        ending = plain(phrase.removeprefix(name))
        apart = ending in self.names.exact or (len(ending) > 3 and ending in self.names.by_key) or name == "by"
        named = self.names.senses(name, True) if len(name) > 1 and not apart else []
        kinds = [s for s in named if s.ref and s.cost < 0.2 and self.catalog[s.ref].role == "category"]
        return [replace(sense, cost=sense.cost + 0.2) for sense in kinds]

    def _as_main_amount(self, phrase: str, senses: list[Sense]) -> list[Sense]:
        """ "Earnings" and a bare "amount" are the money that came in, unless a column is closer to the word."""
        qualified = (
            not senses and phrase.endswith((" revenue", " sales", "sales value")) and bool(vocabulary.lookup(phrase))
        )
        qualified = qualified and not phrase.startswith("total ")
        qualified = (
            qualified and not self.values.senses(phrase.split()[0]) and not self.values.partial(phrase.split()[0])
        )
        # 差旅费 is the money in a table of 差旅.
        if phrase.endswith("费") and len(phrase) > 1 and phrase[:-1] in self.catalog.main_table:
            senses[:] = [sense for sense in senses if sense.kind != "table" or sense.cost == 0]
        elif not (qualified or phrase in word_list("incomings")):
            return []
        if any(s.kind in ("column", "metric") and s.cost < 0.3 for s in senses):
            return []
        main = revenue_operand(self.catalog, self.catalog.main_table)
        moneys = [f.ref for f in self.catalog.by_table[self.catalog.main_table] if f.role == "money"]
        if main is None and moneys:
            largest = max((self.catalog[ref] for ref in moneys), key=lambda field: field.total)
            outlay = any(largest.means(concept) is not None for concept in word_list("outlays"))
            main = largest.ref if (phrase in word_list("vague_amounts") and len(moneys) == 1) or not outlay else None
            qualified = qualified or len(moneys) > 1
        return [Sense("column", 0.6 if qualified else 0.4, main)] if isinstance(main, Ref) else []

    def _swallows(self, phrase: str, sense: Sense) -> bool:
        """Whether a synonym takes in a word that the data has in its own right."""
        if sense.literal or sense.kind not in ("table", "column"):
            return False
        # "Orders by" is not "ordered by", and "total charged" is a total of whatever "charged" is.
        if phrase.endswith("s by") or (sense.cost > 0.4 and phrase.startswith(("total ", "average "))):
            return True
        if sense.kind == "table" and any(s.ref for s in self.names.exact.get(phrase.split()[-1], ())):
            return True
        if sense.ref and self.catalog[sense.ref].role == "flag":
            if phrase.endswith(("率", " rate")):
                return True
            return self._ends_in_a_figure(phrase, 0.55)
        own = [
            s for word in phrase.split()[:-1] for s in self.names.exact.get(word, ()) if s.ref and s.ref != sense.ref
        ]
        fields = [self.catalog[s.ref] for s in own if s.ref]
        if any(field.role == "flag" or (field.numeric and (sense.cost >= 0.3 or not sense.ref)) for field in fields):
            return True
        if " " in phrase and any(v.cost == 0 for v in self.values.senses(phrase.split()[-1])):
            return True
        starts = phrase.split()[:-1] if phrase.isascii() else [phrase[:end] for end in range(2, len(phrase))]
        if any(v.ref == sense.ref and v.cost < 0.2 for word in phrase.split()[1:] for v in self.values.senses(word)):
            return True
        last = (
            self.names.senses(phrase.split()[-1], True)
            if phrase.count(" ") == 1 and sense.ref and sense.cost > 0.4
            else []
        )
        if any(s.kind == "table" and s.literal for s in last):
            return True
        loose = sense.cost >= 0.3 or sense.kind == "table" or phrase.split()[0] in word_list("outcomes")
        return loose and any(value.cost < 0.3 for start in starts for value in self.values.senses(start))

    def _ends_in_a_figure(self, phrase: str, dearest: float) -> bool:
        endings = (
            phrase.split()[1:][-1:] if phrase.isascii() else [phrase[start:] for start in range(1, len(phrase) - 1)]
        )
        named = (sense for ending in endings for sense in self.names.senses(ending, True))
        return any(sense.ref and sense.cost < dearest and self.catalog[sense.ref].numeric for sense in named)

    def _is_taken(self, word: str) -> bool:
        shapes = any(tag in _SHAPING for tag, _ in operators().get(word, ()))
        return (shapes and word.isascii()) or any(sense.literal for sense in self.values.senses(word))

    def _offer_looked_up(self, lattice: "Lattice", tokens: list[Token], look_up: LookUp) -> None:
        spans = defaultdict(list)
        for start, end in lattice.around([t for t in tokens if is_loose(t) or t.has("number")], 14):
            phrase = lattice.text[start:end].strip("\"'“”‘’「」《》")
            if len(phrase) > 3 or (len(phrase) > 1 and not phrase.isascii()):
                spans[phrase].append((start, end))
        named = any(_may_be_a_name(before, token) for before, token in pairwise([tokens[0], *tokens]))
        if not spans or not (named or any(map(is_loose, tokens))):
            return
        for found in self.values.look_up(list(spans), look_up):
            for phrase, sense in found:
                for span in spans.get(phrase, ()):
                    lattice.offer(span, [sense])
            # Each further column costs a database a scan.
            if found and not any(map(is_loose, lattice.cheapest())):
                return

    def _offer_parts(self, lattice: "Lattice", tokens: list[Token]) -> None:
        for start, end in lattice.around(list(filter(is_loose, tokens)), 6):
            phrase = lattice.text[start:end]
            # Part of a value is weak evidence against a word that has a meaning of its own.
            surcharge = 0.25 * bool(vocabulary.lookup(phrase) and not lattice.typed[start].isupper())
            parts = [replace(sense, cost=sense.cost + surcharge) for sense in self.values.partial(phrase)]
            parts = parts or (self.values.unclipped(phrase) if phrase.isalpha() else [])
            done = lattice.text[end : end + 1] in ("了", "过") or lattice.text[start - 1 : start] in ("没", "未", "已")
            states = self.values.states(phrase) if len(phrase) == 1 and (done or not vocabulary.lookup(phrase)) else []
            states = [s for s in states if not (lattice.text[end : end + 1] == "了" and s.data[0].endswith("中"))]
            states = [replace(sense, cost=sense.cost + 0.15 * (not done)) for sense in states]
            states += self.values.headed_by(phrase) if _PICKED.search(lattice.text[:start]) else []
            paired = self.values.paired(phrase, lattice.text[end : end + 4]) if len(phrase) == 1 else []
            lattice.offer(
                (start, end), [*self.names.inside_names(phrase), *parts, *states, *paired, *self.values.holding(phrase)]
            )
        for token in tokens:
            if is_shaky(token) and not is_loose(token):
                picked = _PICKED.search(lattice.text[: token.start])
                lattice.offer((token.start, token.end), self.values.headed_by(token.text) if picked else [])
                lattice.offer((token.start, token.end), self.values.partial(token.text))


def _cost(linked: tuple[Lattice, list[Token]]) -> float:
    return sum((1 + t.senses[0].cost) * (len(t.text) if t.has("unknown") else 1) for t in linked[1])


def _names_more(respelt: list[Token], typed: list[Token]) -> bool:
    new = [token for token in respelt if token.text not in {other.text for other in typed}]
    return any(
        len(token.text) > 1 and token.senses[0].cost < 0.6 and token.has("column", "table", "value") for token in new
    )


def _may_be_a_name(before: Token, token: Token) -> bool:
    """Whether a number may be a long code, or part of a name such as "Customer 17"."""
    shaped = before is not token and before.has("compare", "most", "least", "to", "than", "and", "by", "list")
    return (
        token.has("number") and token.text.isdigit() and not shaped and (len(token.text) > 5 or before.text.istitle())
    )


def _absent(phrase: str) -> list[Sense]:
    """A word that is known, for something this data does not have."""
    if concepts := vocabulary.lookup(phrase):
        # 运费 is one word, though 运 is a verb and 费 any sum of money.
        is_whole = len(phrase) == 2 and (phrase.endswith("费") or phrase in word_list("late"))
        cost = _ONE_WORD if is_whole else _ABSENT
        return [Sense("absent", cost, argument=concepts[0].role, data=concepts)]
    cost = _ABSENT if len(phrase) > 1 else 1.05
    return [Sense("absent", cost, argument="value", data=())] if vocabulary.value_synonyms(phrase) else []
