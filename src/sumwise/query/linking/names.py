"""Links a phrase to tables and columns: by name, by part of a name, by synonym and across languages."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from sumwise.language import vocabulary
from sumwise.query.catalog import Catalog
from sumwise.query.fields import NUMERIC, Field, Word, names_people, words_of
from sumwise.query.intent import Ref
from sumwise.query.lexicon import units, word_list
from sumwise.query.linking.near_names import add_near_names, is_chinese_word
from sumwise.query.linking.tokens import WEAK_LINK, Sense

_SYNONYM, _SIDE_NAME, _BROADER = 0.1, 0.06, 0.45
_JOINED = re.compile(r"\b(of|in|per|the|an?)\b|的")
_NUMBERED = re.compile(r" (number|no|id|code)s?$")  # a column of a table, never the table
_COUNTS_THINGS = re.compile(r"(number|no|num|count) of ")


def plain(name: str) -> str:
    """A name or phrase without the spacing and case in which people differ."""
    return re.sub(r"[\s_\-]+", "", name.casefold())


def _broader(concepts: frozenset[str]) -> set[str]:
    return {wider for concept in concepts for wider in vocabulary.concept(concept).broader}


def _concept_cost(asked: frozenset[str], named: frozenset[str]) -> float | None:
    if asked & named:
        return _SYNONYM
    wider = _broader(asked) & named
    if wider:
        # Any sum of money is an amount, but only a sale or payment is likely to be what a bare "amount" holds.
        return _BROADER if wider != {"amount"} or asked & word_list("revenue_like") else _BROADER + 0.4
    return _BROADER + 0.05 if asked & _broader(named) else None


def _word_cost(asked: Word, named: Word) -> float | None:
    if asked.stem == named.stem:
        return 0
    cost = _concept_cost(asked.concepts, named.concepts)
    if cost is None and asked.text.isascii() and named.text.isalpha():
        return _spelling_cost(asked.stem, named)
    return cost and cost + _SIDE_NAME * (not asked.concepts & named.chiefly)


def _spelling_cost(asked: str, named: Word) -> float | None:
    """A header cuts "premium" to "prem", and "policyholder" to "holder"."""
    if len(named.text) > 3 and not named.concepts and asked.startswith(named.text) and len(asked) > len(named.text) + 2:
        return 0.2
    start = asked.removesuffix(named.stem)
    return 0.4 if len(named.stem) > 2 and start != asked and len(start) > 3 and vocabulary.lookup(start) else None


def _cover(asked: tuple[Word, ...], named: tuple[Word, ...]) -> tuple[float, list[Word]] | None:
    """The cost of finding each asked word in a name, and the name's words that are left."""
    left, total = list(named), 0.0
    for each in asked:
        costs = [(cost, place) for place, other in enumerate(left) if (cost := _word_cost(each, other)) is not None]
        if not costs:
            return None
        total += min(costs)[0]
        del left[min(costs)[1]]
    return total, left


class NameIndex:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.exact: dict[str, list[Sense]] = defaultdict(list)
        self.by_key: dict[str, list[Field]] = defaultdict(list)
        # A table's rows have a name even where its header is "company" or "title".
        labels = (catalog[ref] for table in catalog.tables for ref in catalog.label(table))
        self.labels = {field.ref for field in labels if field.column.kind == "text" and field.role != "identifier"}
        for field in catalog.fields.values():
            column = field.column
            asked = (
                re.sub(r"^是否(?=..)|^[Ii]s[ _]|[?？]$|(?<=..)(标志|标识|标记|状态|[ _]fla?g|[ _]yn)$", "", column.name)
                if field.role == "flag"
                else ""
            )
            for spelling in {column.name, re.sub(r"[(（\[].*", "", column.name), asked, column.comment} - {""}:
                self.exact[plain(spelling)].append(Sense("column", ref=field.ref, literal=True))
            concepts = field.concepts.union(*(w.concepts for w in field.words))
            concepts |= {field.unit.concept} if field.unit else {"name"} if field.ref in self.labels else set()
            for key in {*(w.stem for w in field.words), *concepts, *_broader(concepts)}:
                self.by_key[key].append(field)
        for name, table in catalog.tables.items():
            for spelling in {name, table.comment, table.reading.file.replace("\\", "/").rsplit("/")[-1]} - {""}:
                self.exact[plain(spelling)].append(Sense("table", argument=name, literal=True))
        self._add_glossary()
        self.near_names: dict[str, list[Sense]] = defaultdict(list)
        for field in catalog.fields.values():
            add_near_names(self.near_names, field, catalog)
        for name in catalog.tables:
            # An abbreviation in a table's name stands for the table, whatever else it is short for.
            for short in re.findall(r"(?<![a-z])[a-z]{2,3}(?=[ _])", name.lower()):
                if short not in word_list("table_noise") | word_list("name_joiners"):
                    self.near_names[short].append(Sense("table", 0.45, argument=name))

    def _add_glossary(self) -> None:
        glossary = self.catalog.schema.glossary
        for target, names in glossary.columns.items():
            refs = [ref for ref in self.catalog.fields if target in (ref.column, f"{ref.table}.{ref.column}")]
            for name in names:
                self.exact[plain(name)] += [Sense("column", -0.3, ref, literal=True) for ref in refs]
        for table, names in glossary.tables.items():
            for name in names:
                self.exact[plain(name)].append(Sense("table", -0.3, argument=table, literal=True))
        for metric in glossary.metrics:
            for name in (metric.name, *metric.synonyms):
                self.exact[plain(name)].append(Sense("metric", -0.6, data=metric))
        for term, sql in glossary.terms.items():
            self.exact[plain(term)].append(Sense("term", -0.6, argument=term, data=sql))

    def senses(self, phrase: str, words_only: bool, is_taken: Callable[[str], bool] = lambda _: False) -> list[Sense]:
        """`words_only` says that the phrase has no punctuation, so that its words may be matched one by one.

        A word that `is_taken` has a meaning of its own, so it is part of a longer name only if the name has it too.
        """
        found = list(self.exact.get(plain(phrase), ()))
        found += self.exact.get(plain(vocabulary.stem(phrase)), ()) if " " not in phrase and not found else ()
        found += self.exact.get(plain(phrase).removesuffix("s"), ()) if len(phrase) > 4 and not found else ()
        if words_only:
            asked = words_of(phrase)
            concepts = frozenset(c.id for c in vocabulary.lookup(phrase))
            if len(asked) > 1:
                asked = tuple(Word(w.text, w.stem, frozenset()) if is_taken(w.text) else w for w in asked)
            if asked and (concepts or not _starts_or_ends_loosely(phrase)):
                found += self._columns(phrase, asked, concepts)
                found += (
                    self._tables(asked, concepts) if not (_JOINED.search(phrase) or _NUMBERED.search(phrase)) else ()
                )
        found += self.near_names.get(phrase, ())
        if is_chinese_word(phrase) and len(phrase) > 2 and vocabulary.lookup(phrase):
            # 停车场 is the table 车场, whatever else it resembles.
            found += [replace(s, cost=0.05) for s in self.exact.get(phrase[1:], ()) if s.kind == "table"]
        best: dict[tuple[str, Ref | None, str], Sense] = {}
        for sense in sorted(found, key=lambda sense: sense.cost):
            best.setdefault((sense.kind, sense.ref, sense.argument), sense)
        return [
            sense for sense in best.values() if sense.cost < (1.25 if sense.literal or sense.kind == "table" else 1.15)
        ]

    def inside_names(self, phrase: str) -> Iterator[Sense]:
        """Columns whose Chinese name holds the phrase, or its characters in order, where no known word does."""
        if len(phrase) == 1 and not phrase.isascii() and phrase.isalpha():
            # Speech shortens 科室 to 科 and 产线 to 线.
            for field in self.catalog.fields.values():
                name = field.ref.column
                if field.role == "category" and (phrase == name[-1] or (len(name) == 2 and phrase in name)):
                    yield Sense("column", 0.7, field.ref)
            # 油 is the 耗油, where no other name has the character.
            holders = [field for field in self.catalog.fields.values() if phrase in field.ref.column]
            if len(holders) == 1 and holders[0].numeric and phrase not in word_list("common_characters"):
                yield Sense("column", 0.3, holders[0].ref, literal=True)
        elif is_chinese_word(phrase):
            yield from (Sense("table", 0.45, argument=table) for table in self.catalog.tables if phrase in table)
            spread = re.compile(".{0,2}".join(phrase))
            for ref in self.catalog.fields:
                if spread.search(ref.column):
                    yield Sense("column", 0.45 if phrase in ref.column else 0.6, ref)
                elif (
                    len(phrase) == 4 == len(ref.column) and phrase[:2] == ref.column[:2] and self._is_alike(phrase, ref)
                ):
                    yield Sense("column", 0.4, ref)

    def _is_alike(self, phrase: str, ref: Ref) -> bool:
        """期望薪资 is 期望月薪: one start, and endings that are related."""
        asked, named = (frozenset(c.id for c in vocabulary.lookup(name[2:])) for name in (phrase, ref.column))
        return _concept_cost(asked, named) is not None

    def contracted(self, word: str) -> Iterator[Sense]:
        """Headers that are a word less its vowels and some other letters: Hcp, Qty, Dept."""
        for field in self.catalog.fields.values():
            short = field.words[0].text if len(field.words) == 1 else ""
            is_short = 3 <= len(short) <= 5 and not field.concepts and not re.search("[aeiou]", short[1:])
            cut = short.removesuffix("s")
            # Gals and Matl keep their first letters.
            is_short = is_short or (3 <= len(cut) <= 4 < len(word) - 1 and not field.concepts and word[:3] == cut[:3])
            if is_short and re.match(".*".join(map(re.escape, short)), word):
                yield Sense("column", 0.4, field.ref)

    def mistyped(self, phrase: str) -> Iterator[Sense]:
        """Chinese names of four characters or more that differ from the phrase in one, as a wrong homophone does."""
        for name, senses in self.exact.items() if len(phrase) > 3 and is_chinese_word(phrase) else ():
            if len(name) == len(phrase) and sum(a != b for a, b in zip(name, phrase, strict=True)) == 1:
                yield from (replace(sense, cost=WEAK_LINK, literal=False) for sense in senses)

    def _columns(self, phrase: str, asked: tuple[Word, ...], concepts: frozenset[str]) -> Iterator[Sense]:
        keys = {asked[0].stem, *asked[0].concepts, *concepts, *_broader(concepts | asked[0].concepts)}
        stem = asked[0].stem if asked[0].text.isascii() else ""
        keys |= {
            part for cut in range(4, len(stem) - 2) for part in (stem[:cut], vocabulary.stem(stem[:cut]), stem[cut:])
        }
        joined = bool(_JOINED.search(phrase))
        roles = {vocabulary.concept(c).role for c in concepts}
        for field in dict.fromkeys(field for key in sorted(keys) for field in self.by_key.get(key, ())):
            if _runs_past_name(phrase, asked, field):
                continue
            if (
                field.role == "identifier"
                and joined
                and asked[0].stem in map(vocabulary.stem, word_list("count_words"))
            ):
                continue  # "number of orders" is no order number
            if (field.role in ("identifier", "date") and roles == {"quantity"}) or (
                field.role == "money" and (phrase.endswith(("单数", " count")) or _COUNTS_THINGS.match(phrase))
            ):
                continue
            is_a_tally = any(w.text in word_list("count_words") | {"views", "visits"} for w in field.words)
            if (
                phrase.endswith((" count", " counts"))
                and field.numeric
                and not (is_a_tally or len(field.words) == 1 or (field.role == "quantity" and not field.unit))
            ):
                continue
            if (
                roles == {"money"}
                and field.role == "quantity"
                and (field.unit or len(asked) > 1)
                and not _spells(asked, field)
            ):
                continue
            costs = [_concept_cost(concepts, field.concepts) if len(field.words) > 1 or len(asked) > 1 else None]
            costs.append(0.35 if field.unit and field.unit.concept in concepts else None)
            costs.append(0.22 if "name" in concepts and field.ref in self.labels else None)
            covers = [_cover(asked, field.words)]
            if len(asked) > 1 and concepts:
                covers.append(_cover((Word(phrase, phrase, concepts),), field.words))
            for cost, left in filter(None, covers):
                missing = self._missing_cost(field, left)
                if not joined or missing <= 0.1:
                    costs.append(cost + missing)
            known = [cost for cost in costs if cost is not None]
            if known:
                wrong_sort = roles and roles <= set(NUMERIC) and field.column.kind != "number"
                wrong_sort = wrong_sort or (roles == {"entity"} and field.numeric and min(known) > 0.3)
                literal = _spells(asked, field)
                cost = min(known) + 0.35 * bool(wrong_sort and min(known) > 0)
                spelt = field.role == "category" and phrase in field.ref.column
                cost += 0.3 * (len(phrase) == 1 and min(known) > _SYNONYM + _SIDE_NAME and not spelt)
                # A yes-or-no column filters the rows, which a mere resemblance must not do unremarked.
                cost += 0.35 * (field.role == "flag" and cost >= 0.5 and len(phrase) == 1)
                if literal or not (wrong_sort and (cost > 1 or (field.role == "flag" and roles == {"money"}))):
                    yield Sense("column", cost, field.ref, literal=literal)

    def _missing_cost(self, field: Field, left: list[Word]) -> float:
        own = self.catalog.table_words[field.ref.table]
        total = 0.0
        for each in left:
            is_head = each is field.words[-1]
            if each.text in word_list("label_words") and is_head:
                total += 0.12
            elif each.text in word_list("identifier_words") and is_head:
                total += 0.2
            elif each.text in word_list("unit_words") or any(
                (_word_cost(each, w) or 0) < _BROADER for w in own if _word_cost(each, w) is not None
            ):
                total += 0.1 if not is_head or field.column.kind != "text" else 0.3
            else:
                total += (0.4 if field.role == "date" else 0.55) if is_head else 0.3 if total < 0.3 else 0.15
        return total

    def _tables(self, asked: tuple[Word, ...], concepts: frozenset[str]) -> Iterator[Sense]:
        def is_attribute(concept: str) -> bool:
            return vocabulary.concept(concept).role in ("quantity", "level", "name", "identifier")

        if (
            concepts
            and all(vocabulary.concept(c).role == "money" for c in concepts)
            and asked[-1].text.endswith(("额", "value"))
        ):
            return
        # A stray character after a noun belongs to the next word, unless a table's name has it too.
        stray = len(asked) > 1 and len(asked[-1].text) == 1 and not concepts and not asked[-1].text.isascii()
        if stray and not any(asked[-1].text in table[-2:] or table.isascii() for table in self.catalog.tables):
            return
        # A count of orders is no table of orders, nor is a store's name the store.
        concepts = frozenset(concept for concept in concepts if not is_attribute(concept))
        if len(asked) == 1 and asked[0].concepts and all(map(is_attribute, asked[0].concepts)):
            asked = (Word(asked[0].text, asked[0].stem, frozenset()),)
        # Nor are the sales of a course the table of course sales, unless they are spelt as it is.
        roles = {vocabulary.concept(c).role for c in asked[-1].concepts}
        if len(asked) > 1 and roles & {"money", "identifier"} and "entity" not in roles:
            asked = (*asked[:-1], Word(asked[-1].text, asked[-1].stem, frozenset()))
            concepts = frozenset(c for c in concepts if vocabulary.concept(c).role != "money")
        for table, named in self.catalog.table_words.items():
            whole = frozenset(c.id for c in vocabulary.concepts_of(table))
            costs = [_concept_cost(concepts, whole) if len(named) > 1 or len(asked) > 1 else None]
            costs.append(
                0.5 + 0.1 * (table[-1] != asked[0].text)
                if len(asked[0].text) == len(asked) == 1
                and asked[0].text in (table[-1], table[:-1])
                and not table.isascii()
                else None
            )
            covers = [_cover(asked, named)]
            if len(asked) > 1 and concepts:
                covers.append(_cover((Word("", "", concepts),), named))
            for cost, left in filter(None, covers):
                costs.append(cost + sum(0.5 if each is named[-1] else 0.25 for each in left))
            # A table of sales whose rows each have their own order number is a table of orders.
            key = self.catalog.key(table)
            alike = names_people(named) <= names_people(asked)
            if key and alike and key not in self.catalog.joins.parent and self.catalog[key].words[:-1]:
                cover = _cover(asked, self.catalog[key].words[:-1])
                costs.append(cover[0] + 0.05 + 0.25 * len(cover[1]) if cover else None)
            elif key and key not in self.catalog.joins.parent and self.catalog[key].column.unique:
                own = [w.stem for w in self.catalog[key].words if w.text not in word_list("identifier_words")]
                costs.append(0.15 if own == [w.stem for w in asked] else None)
            known = [cost for cost in costs if cost is not None]
            if known:
                literal = {w.stem for w in asked} <= {w.stem for w in named}
                yield Sense("table", min(known), argument=table, literal=literal)


def _runs_past_name(phrase: str, asked: tuple[Word, ...], field: Field) -> bool:
    """Whether the phrase takes in a word that shapes the question, as "no orders" and "rooms per manager" do."""
    if len(asked) < 2:
        return False
    counts = asked[-1].text in ("count", "数") and field.column.kind == "text"
    measures = "的" in phrase and (phrase.split("的")[0] in units() or phrase[:2] in ("名的", "位的"))
    divides = " per " in f" {phrase}" and not re.search(r"(?<![a-z])per|Per(?![a-z])", field.ref.column)
    turned = "的" in phrase and len(field.words) > 1 and _word_cost(asked[-1], field.words[-1]) is None
    times = phrase.endswith(("次数", "笔数")) and not field.ref.column.isascii() and phrase[-2] not in field.ref.column
    times = times or (not phrase.isascii() and len(asked[-1].text) == 1 and asked[-1].text == field.ref.column[0])
    stray = not phrase.isascii() and len(asked[-1].text) == 1
    stray = stray and (asked[-1].text in word_list("no_name_endings") or asked[-1].text in field.ref.column[:-2])
    counts = (
        counts
        or ((phrase.endswith(("次数", "笔数")) or phrase.startswith("days ")) and field.role == "date")
        or "多少" in phrase[1:]
    )
    return (
        counts
        or (stray and not field.ref.column.endswith(asked[-1].text))
        or times
        or asked[0].text == "by"
        or (asked[0].text.isdigit() and asked[0].text not in field.ref.column)
        or divides
        or measures
        or turned
        or (asked[0].text == "no" and field.words[0].text != "no")
    )


def _spells(asked: tuple[Word, ...], field: Field) -> bool:
    return {w.stem for w in asked} <= {w.stem for w in field.words}


def _starts_or_ends_loosely(phrase: str) -> bool:
    pieces = re.findall(r"[a-z]+|\S", phrase)
    return bool({pieces[0], pieces[-1]} & word_list("name_joiners"))
