"""What an answer calls a column, a table's rows, and the things that a key stands for."""

import re

from sumwise.language import vocabulary
from sumwise.messages import Language
from sumwise.query.catalog import Catalog
from sumwise.query.fields import NUMERIC
from sumwise.query.intent import Ref
from sumwise.query.lexicon import word_list
from sumwise.query.phrases import in_prose, say, singular


class Names:
    def __init__(self, catalog: Catalog, language: Language, asked: dict[Ref, str], exact: bool) -> None:
        """`asked` has the question's own words. With `exact`, a column is always called by its header."""
        self.catalog, self.language, self.exact = catalog, language, exact
        self.any_row = say("record", language)
        self.asked = {ref: word for ref, word in asked.items() if self._is_native(word)}

    def _is_native(self, word: str) -> bool:
        return word.isascii() == (self.language == "en")

    def column(self, ref: Ref) -> str:
        if self.exact:
            return ref.column
        if self._is_native(ref.column):
            return in_prose(ref.column) if self.language == "en" else ref.column
        word, numeric = self.asked.get(ref), self.catalog[ref].numeric
        if word and sum(other == word for key, other in self.asked.items() if key.column) == 1:
            return word
        return self._translated(ref.column, numeric) or ref.column

    def _translated(self, header: str, numeric: bool) -> str:
        """Only a concept's main name is translated, or its abbreviation: `value` need not be an amount of money."""
        plain = vocabulary.stem(" ".join(vocabulary.name_words(header)))
        concepts = [each for each in vocabulary.concepts_of(header) if (each.role in NUMERIC) == numeric]
        # A unit in brackets would be lost, and a name of several concepts has no safe translation.
        for concept in concepts if len(concepts) == 1 and not re.search(r"[(（\[]", header) else ():
            main = vocabulary.stem(concept.english[0])
            abbreviated = 2 < len(plain) < 5 and re.match(".*".join(map(re.escape, plain)), concept.english[0])
            if plain == main or header == concept.chinese[0] or abbreviated:
                return concept.english[0] if self.language == "en" else concept.chinese[0]
        return ""

    def row(self, table: str) -> str:
        """What one row of the table is, or nothing if its name does not say."""
        words = self.catalog.table_words[table]
        name = (" " if table.isascii() else "").join(word.text for word in words)
        if words and self._is_native(name) and len(words) <= 3:
            roles = {vocabulary.concept(concept).role for concept in words[-1].concepts}
            if "entity" in roles or singular(name) != name or (roles and not roles & {*NUMERIC, "date", "other"}):
                return singular(name)
        return singular(self.asked.get(Ref(table, ""), "")) or self._translated(name, False)

    def rows(self, table: str) -> str:
        return self.row(table) or self.any_row

    def thing(self, ref: Ref) -> str:
        """A customer, for `customer_id` or `customer_name`."""
        field = self.catalog[ref]
        if field.role not in ("identifier", "name"):
            return self.column(ref)
        parent = self.catalog.joins.parent.get(ref, ref)
        names_rows = parent == self.catalog.key(parent.table) or parent in self.catalog.label(parent.table)
        if ref == parent and names_rows and (noun := self.row(ref.table)):
            return noun
        *words, last = [word.text for word in field.words] or [""]
        name = (" " if ref.column.isascii() else "").join(words)
        if name and last in word_list("identifier_words") | word_list("label_words") - {"zip", "postcode", "phone"}:
            return name if self._is_native(name) else self._translated(name, False) or self.column(ref)
        return (names_rows and self.row(parent.table)) or self.column(ref)
