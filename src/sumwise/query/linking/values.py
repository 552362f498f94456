"""Links a phrase to the values in a dataset's cells: exactly, by synonym, by part, or by asking the engine."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from sumwise.language import vocabulary
from sumwise.query.catalog import Catalog
from sumwise.query.fields import Field
from sumwise.query.intent import Ref
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import WEAK_LINK, Sense

LookUp = Callable[[Ref, list[str]], list[str]]  # the column's values that equal one of these, ignoring case

_LONGEST_VALUE = 120
_MOST_COLUMNS_LOOKED_UP = 8
_CODED = re.compile(r"(?:\d{1,3}|[A-Z]{1,2}\d{0,2}) ?[-_.:、] ?([^\W\d_]{2}.*)")
_SEPARATORS = re.compile(r"[\s_\-]+")


def folded(value: str) -> str:
    """Without the case, accents and spacing in which a typed value may differ from its cell."""
    if not value.isascii():
        value = "".join(c for c in unicodedata.normalize("NFKD", value) if not unicodedata.combining(c))
    value = value.casefold()
    return value if value.isalnum() else _SEPARATORS.sub(" ", value).strip(' "')


class ValueIndex:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.cells: dict[str, list[tuple[Ref, str]]] = defaultdict(list)
        self.stems: dict[str, list[tuple[Ref, str]]] = defaultdict(list)
        self.clipped: list[tuple[Ref, str]] = []
        for field in catalog.fields.values():
            if field.column.kind == "text" and field.role != "flag":
                for value in field.column.values:
                    if len(value) <= _LONGEST_VALUE:
                        self.cells[folded(value)].append((field.ref, value))
                        if (bare := _without_aside(folded(value))) != folded(value):
                            self.stems[bare].append((field.ref, value))
                self._add_uncoded(field)
                if field.column.distinct <= 200:
                    for value in field.column.values:
                        for form in {_stemmed(folded(value)), _stemmed(folded(value).replace(" ", ""))}:
                            self.stems[form].append((field.ref, value))

    def _add_uncoded(self, field: Field) -> None:
        """A system writes 02-微信 for 微信, and PEND for pending."""
        values = field.column.values if field.column.distinct <= 60 else ()
        coded = [match for value in values if (match := _CODED.fullmatch(value))]
        for match in coded if len(coded) == len(values) else ():
            self.cells[folded(match[1])].append((field.ref, match[0]))
            self.stems[_stemmed(folded(match[1]))].append((field.ref, match[0]))
        if field.role == "category" and len(values) <= 12 and all(value.isupper() for value in values):
            self.clipped += [(field.ref, value) for value in values if re.fullmatch("[A-Z]{3,}", value)]

    def unclipped(self, phrase: str) -> list[Sense]:
        """The code that is a word's start, as EMERG is, or its consonants, as RWK is."""
        names = [
            name.replace(" ", "") for name in (folded(phrase), *vocabulary.value_synonyms(phrase)) if name.isascii()
        ]

        def shortens(code: str, name: str) -> bool:
            skeleton = not re.search("[aeiou]", code) and re.match(".{0,2}".join(code), name)
            return len(name) > len(code) + 1 and bool(skeleton or (len(code) > 3 and name.startswith(code)))

        cells = [cell for cell in self.clipped if any(shortens(cell[1].lower(), name) for name in names)]
        return _grouped((0.4, cells)) if len(cells) == 1 else []

    def senses(self, phrase: str) -> list[Sense]:
        key = folded(phrase)
        if not any(character.isalnum() for character in key):
            return []
        forms = [key.removesuffix(end) for end in word_list("place_endings") if key.endswith(end)]
        forms = [form for form in forms if len(form) > 1 or form.isascii()]
        if len(key) > 1 and not key.isascii():
            forms += [key + end for end in word_list("place_endings")]
            forms += [start + key.removesuffix("了") for start in word_list("state_beginnings")]
            forms += [re.sub("^(还没有?|没有?|尚未)", start, key) for start in "未待"]
        synonyms = [folded(name) for form in {key, _stemmed(key)} for name in vocabulary.value_synonyms(form)]
        codes = (
            [folded(name) for name in vocabulary.value_synonyms(key, codes=True)]
            if len(key) > 2 or not key.isascii()
            else []
        )
        translations = [n for concept in vocabulary.lookup(key) for n in (concept.english[:1] + concept.chinese[:1])]
        found = _grouped(
            (0, self.cells.get(key, ())),
            (0.15, [c for form in (key, _stemmed(key)) for c in self.stems.get(form, ())] if len(key) > 3 else ()),
            (0.15, self.cells.get(key.replace(" ", ""), ())),
            (0.15, self.cells.get(key + "s", ()) if len(key) == 3 and key.isascii() else ()),
            (0.18, [cell for root in _roots(key) for cell in self.stems.get(root, ())]),
            (0.15, [cell for form in forms for cell in self.cells.get(form, ())]),
            (0.2, [cell for name in synonyms for cell in self.cells.get(name, ())]),
            (0.22, [cell for name in synonyms if len(name) > 3 for cell in self.stems.get(_stemmed(name), ())]),
            (0.25, [cell for name in codes for cell in self.cells.get(name, ())]),
            (0.5, [cell for name in translations for cell in self.stems.get(_stemmed(name), ())]),
        )
        # 上海 and 上海市 in one column are one city.
        return [self._with_spellings(sense, forms) for sense in found]

    def _with_spellings(self, sense: Sense, forms: list[str]) -> Sense:
        others = [v for form in forms for ref, v in self.cells.get(form, ()) if ref == sense.ref and v[-1] in "市省"]
        bare = [
            v for form in forms for ref, v in self.cells.get(form, ()) if ref == sense.ref and f"{v}市" in sense.data
        ]
        values = tuple(dict.fromkeys((*sense.data, *others, *bare)))
        return Sense("value", sense.cost, sense.ref, data=values, literal=sense.cost < 0.2)

    def partial(self, phrase: str) -> list[Sense]:
        """Values that hold the phrase, or one of its translations, as whole words."""
        key = folded(phrase)
        if len(key) == 1 and vocabulary.value_synonyms(key) and not key.isascii():
            # 铜 is the 废铜 among a few kinds of scrap.
            return _grouped((0.6, [c for text, cells in self.cells.items() if text[1:] == key for c in cells]))
        if len(key) < (3 if key.isascii() else 2):
            return []
        found: dict[Ref, list[str]] = defaultdict(list)
        singular = [key.removesuffix(end) for end in ("s", "es", "ed") if len(key) > 2 + len(end)]
        for name in dict.fromkeys((key, *singular, *(n for n in vocabulary.value_synonyms(key) if len(n) > 3))):
            pattern = re.compile(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])" if name.isascii() else re.escape(name))
            for text, cells in self.cells.items():
                if name in text and pattern.search(text):
                    for ref, value in cells:
                        found[ref].append(value)
            if found:
                key = name
                break
        if not found and len(key) == 2 and key[1] == "色":
            return _grouped((0.6, [c for text, cells in self.cells.items() if text[-1:] == key[0] for c in cells]))
        if not found and not key.isascii() and len(key) < 5:
            # Speech shortens 挖掘机 to 挖机.
            longer = [
                text
                for text in self.cells
                if 0 < len(text) - len(key) < min(len(key), 3) and text[0] + text[-1] == key[0] + key[-1]
            ]
            longer = [text for text in longer if set(key) <= set(text)]
            return _grouped((0.7, self.cells[longer[0]])) if len(longer) == 1 else []
        return [self._part(ref, key, values) for ref, values in found.items()]

    def _part(self, ref: Ref, key: str, values: list[str]) -> Sense:
        if len(values) == self.catalog[ref].column.distinct > 2 and self.catalog[ref].role == "category":
            return Sense("column", 0.3, ref)  # every 马师傅 and 何师傅 is a 师傅
        covered = len(key) / min(map(len, values))
        cost = (0.45 if len(values) == 1 else 0.6) + (0.3 if covered < 0.2 else 0)
        whole = len(values) == 1 and self.catalog[ref].column.values_complete
        return Sense("value", cost, ref, argument="" if whole else key, data=tuple(values))

    def headed_by(self, noun: str) -> list[Sense]:
        """The columns whose values are kinds of this: 茶 names the one that holds 绿茶, 红茶 and 花茶."""
        key = _stemmed(folded(noun))
        ending = " " + key if key.isascii() else key
        found = []
        for field in self.catalog.fields.values() if key else ():
            values = field.column.values[:60] if field.role in ("category", "name") else ()
            kinds = sum(_stemmed(folded(value)).endswith(ending) for value in values)
            if kinds > 1 and 2 * kinds >= len(values):
                found.append(Sense("column", 0.4, field.ref))
        return found

    def holding(self, phrase: str) -> list[Sense]:
        """The columns whose values are what the phrase names: "country" is any column of countries."""
        known = frozenset().union(
            *(vocabulary.values_of(c.id) for c in vocabulary.lookup(phrase) if c.role == "category")
        )
        found = []
        for field in self.catalog.fields.values() if known else ():
            values = field.column.values[:30] if field.role == "category" else ()
            if len(values) > 2 and sum(folded(value).removesuffix("市") in known for value in values) >= 0.8 * len(
                values
            ):
                found.append(Sense("column", WEAK_LINK, field.ref))
        return found

    def paired(self, character: str, following: str) -> list[Sense]:
        """The 早 of 早晚班, which shares the ending of the value after it."""
        for end in range(2, len(following) + 1) if not character.isascii() else ():
            columns = {ref for ref, _ in self.cells.get(following[:end], ())}
            if cells := [cell for cell in self.cells.get(character + following[1:end], ()) if cell[0] in columns]:
                return _grouped((0.15, cells))
        return []

    def states(self, verb: str) -> list[Sense]:
        """The status that a Chinese verb of one character begins: 丢了 is 丢失."""
        cells = [
            cell
            for text, cells in self.cells.items()
            if text.removeprefix("已").startswith(verb) and not text.isascii()
            for cell in cells
            if self.catalog[cell[0]].column.distinct <= 8
        ]
        return _grouped((0.6 if cells and cells[0][1] == "已" + verb else 0.7, cells)) if len(cells) == 1 else []

    def misspelt(self, phrase: str) -> list[Sense]:
        from rapidfuzz import distance, process

        key = folded(phrase)
        if len(key) < 5 or any(character.isdigit() for character in key):
            return []
        slips = 1 if len(key) < 9 else 2
        near = process.extract(key, list(self.cells), scorer=distance.OSA.distance, score_cutoff=slips, limit=2)
        return _grouped((0.55, self.cells[near[0][0]])) if len(near) == 1 else []

    def word_like(self, typed: str) -> str:
        """The word within some value that is one slip from this one."""
        from rapidfuzz import distance, process

        words = {word for text in self.cells if text[:1].isascii() for word in text.split() if word[0] == typed[0]}
        near = process.extractOne(typed, sorted(words), scorer=distance.OSA.distance, score_cutoff=1)
        return near[0] if near else ""

    def look_up(self, phrases: list[str], fetch: LookUp) -> Iterator[list[tuple[str, Sense]]]:
        """For each column with too many values to hold: the phrases that are among them."""
        large = [f for f in self.catalog.fields.values() if f.column.kind == "text" and not f.column.values_complete]
        large.sort(key=lambda field: (_likeliest_first(field), self.catalog.tables[field.ref.table].rows))
        for field in list(filter(_holds_short_values, large))[:_MOST_COLUMNS_LOOKED_UP]:
            found = fetch(field.ref, phrases)
            yield [(value.lower(), Sense("value", 0, field.ref, data=(value,), literal=True)) for value in found]


def _holds_short_values(field: Field) -> bool:
    sample = [*field.column.values[:20], *(str(value) for value, _ in field.column.frequent)]
    return not sample or sum(len(value.split()) for value in sample) / len(sample) <= 5


def _likeliest_first(field: Field) -> int:
    return {"name": 0, "identifier": 1}.get(field.role, 2)


def _stemmed(text: str) -> str:
    return " ".join(map(vocabulary.stem, text.split())) if text.isascii() else text


def _without_aside(value: str) -> str:
    """ "Norway (NOR)" and "Norway[3]" are Norway."""
    return re.sub(r"\s*[(\[（].*|[*†]+$", "", value) or value


def _roots(word: str) -> list[str]:
    """The verbs that a noun such as "rejection" or "approval" may come from, stemmed."""
    noun = re.fullmatch(r"([a-z]{4,}?)(ation|ion|al|ment|ure|y)s?", word)
    state = re.fullmatch(r"([a-z]{3,}[ae]n)c[ey]", word)
    forms = [noun[1] + ending for ending in ("ed", "ated")] if noun else []
    return [vocabulary.stem(form) for form in (*forms, *([state[1] + "t"] if state else []))]


def _grouped(*offers: tuple[float, Iterable[tuple[Ref, str]]]) -> list[Sense]:
    """For each column, its values at the lowest cost."""
    best: dict[Ref, tuple[float, list[str]]] = {}
    for cost, cells in offers:
        for ref, value in cells:
            least, values = best.setdefault(ref, (cost, []))
            if cost == least and value not in values:
                values.append(value)
    return [Sense("value", cost, ref, data=tuple(values)) for ref, (cost, values) in best.items()]
