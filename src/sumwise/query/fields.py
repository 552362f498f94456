"""A column with the words of its name, and what those tell about it."""

import re
from dataclasses import dataclass
from functools import cached_property

from sumwise.language import vocabulary
from sumwise.query.intent import Ref
from sumwise.query.lexicon import Unit, units, word_list
from sumwise.schema import Column

ADDITIVE = ("money", "quantity", "number")
NUMERIC = (*ADDITIVE, "level")
# Units that would be cut into a letter and a digit, or at their capital.
_GLUED_UNIT = re.compile(r"(?<=[^\W\x00-\x7f])[_ /]?([kM]Wh|m[23²³])$|(?<=[a-z]{3})[_ ]([kM]Wh|m[23²³])$")
_CURRENCY_AFTER = re.compile(r"(?<=[额价费款])([美欧日港]元|人民币)$")


@dataclass(frozen=True)
class Word:
    text: str
    stem: str
    concepts: frozenset[str]
    chiefly: frozenset[str] = frozenset()  # the concepts whose main name it is


def word(text: str) -> Word:
    stem, concepts = vocabulary.stem(text), vocabulary.lookup(text)
    concepts = tuple(c for c in concepts if (text, c.id) != ("rate", "rating"))
    chiefly = (c.id for c in concepts if stem in (vocabulary.stem(c.english[0]), c.chinese[0]))
    return Word(text, stem, frozenset(c.id for c in concepts), frozenset(chiefly))


def words_of(name: str) -> tuple[Word, ...]:
    name = re.sub(r"(?<![A-Za-z])kW(p?)(?![A-Za-z])", r"kw\1", _CURRENCY_AFTER.sub("", name))
    parts = vocabulary.spelt_out(vocabulary.name_words(_GLUED_UNIT.sub("", name))) + ["no"] * ("#" in name[1:])
    return tuple(word(part) for part in [p for p in parts if p not in word_list("name_joiners")] or parts)


def names_people(words: tuple[Word, ...]) -> bool:
    """Whether a name's last word is one for persons."""
    if not words:
        return False
    head = words[-1]
    wider = {broader for concept in head.concepts for broader in vocabulary.concept(concept).broader}
    by_ending = head.text.endswith(tuple(word_list("person_endings"))) and not head.text.isascii()
    by_ending = by_ending and not head.text.endswith(("账户", "帐户", "卫生", "加工", "施工"))
    return by_ending or head.text == "by" or bool((head.concepts | wider) & word_list("people"))


def names_outsiders(words: tuple[Word, ...]) -> bool:
    """Whether a name is one for customers, rather than for staff."""
    return any("customer" in (c, *vocabulary.concept(c).broader) for word in words for c in word.concepts)


@dataclass(frozen=True, eq=False)
class Field:
    ref: Ref
    column: Column
    words: tuple[Word, ...]
    concepts: frozenset[str]  # of the name as a whole
    role: str  # money, quantity, number, level, date, year, identifier, name, flag or category

    @property
    def numeric(self) -> bool:
        return self.role in NUMERIC

    @property
    def additive(self) -> bool:
        return self.role in ADDITIVE

    @property
    def total(self) -> float:
        """Its size beside other columns, one of which may count in ten thousands."""
        return abs(self.column.sum or 0) * (1e4 if "万" in self.column.name else 1)

    @cached_property
    def unit(self) -> Unit | None:
        """As the header gives it: "Weight (kg)", "reply_mins", 时长(分钟)."""
        name = self.column.name.lower()
        bracketed = re.findall(r"[(（\[]\s*([^)）\]]+?)\s*[)）\]]", name)
        glued = _GLUED_UNIT.search(self.column.name)
        bracketed += [(glued[1] or glued[2]).lower()] if glued else []
        bracketed += re.findall(r"([公千毫平]?[秒米吨斤亩度升里克])数$", name) + re.findall(
            r"(?<=[龄限长])[/_]([年月天])$", name
        )
        bracketed += re.findall(r"\b(sq ?ft|sqm)$", name)
        names = [*bracketed, *(w.text for w in reversed(self.words)), name[-2:] * (not name.isascii())]
        ambiguous = word_list("no_units_in_names")
        if "分" in bracketed and re.search("[长时]", name):
            return units()["分钟"]
        found = (units()[each] for each in names if each in units() and (each in bracketed or each not in ambiguous))
        return next(found, None) if self.numeric else None

    @property
    def holds_months(self) -> bool:
        """Whether it is a date that is written as text, such as 2024-06."""
        return self.role == "date" and self.column.kind == "text"

    @property
    def is_monthly(self) -> bool:
        """Whether each of its dates stands for a whole month."""
        ends = (str(end)[8:10] for end in (self.column.minimum, self.column.maximum))
        is_named = self.column.name.lower().endswith(("month", "月份", "月", "月度", "period", "期间"))
        return self.holds_months or (self.role == "date" and is_named and set(ends) == {"01"})

    @property
    def counts_people(self) -> bool:
        name = self.ref.column.lower()
        return self.numeric and any(word in name for word in word_list("head_counts"))

    @property
    def is_planned(self) -> bool:
        """Whether it holds what should have been, as a Promised Days does beside the real ones."""
        name = self.ref.column.lower()
        return self.numeric and (name.startswith(tuple(word_list("plans"))) or name.endswith(tuple(word_list("aims"))))

    @property
    def is_percentage(self) -> bool:
        return self.numeric and bool(
            self.column.style.percent or re.search("pct|percent|%|率", self.ref.column.lower())
        )

    @property
    def is_kind(self) -> bool:
        return self.role == "category" and self.ref.column.lower().endswith(tuple(word_list("kind_words")))

    @cached_property
    def is_person(self) -> bool:
        if {value.lower() for value in self.column.values[:20]} & word_list("ways_and_means"):
            return False  # Paid By may hold Cash
        if self.role == "category" and self.column.name.lower().endswith(("er", "or", "ist", "ant", "ian")):
            values = self.column.values[:20]
            if (
                values
                and all(re.fullmatch(r"[A-Z][a-z]+( [A-Z][\w'.-]*)?", value) for value in values)
                and (not self.concepts or all(" " in value for value in values))
            ):
                return True
        if self.role == "category" and self._holds_chinese_names():
            return True
        heads = [w for w in self.words if w.text not in word_list("identifier_words") | word_list("label_words")]
        return self.role in ("name", "category", "identifier") and names_people(tuple(heads))

    def _holds_chinese_names(self) -> bool:
        values = self.column.values[:30]
        named = [v for v in values if 2 <= len(v) <= 3 and v[0] in word_list("surnames") and not v.isascii()]
        unknown = not any(w.concepts for w in self.words)
        return unknown and len(named) >= max(3, 0.85 * len(values)) and len({v[-1] for v in named}) > 2

    @property
    def is_staff(self) -> bool:
        outsiders = names_outsiders((*self.words, Word("", "", self.concepts)))
        return self.is_person and self.role != "identifier" and not outsiders

    @cached_property
    def way(self) -> str:
        """Whether it holds where something comes from (origin) or goes to (destination)."""
        name = self.column.name.lower()
        for way in ("origin", "destination"):
            marks = word_list(f"{way}_words")
            if any(w.text in marks for w in self.words) or any(m in name for m in marks if not m.isascii()):
                return way
        return ""

    def lesser_than(self, largest: float) -> float:
        """The cost of taking this column for the main one of its sort, when another has the total `largest`."""
        total = abs(self.column.sum or 0)
        return 0.35 if 10 * total < largest else 0.1 if 3 * total < largest else 0

    def means(self, concept: str) -> float | None:
        """How far this column is from a concept: 0 when it is its whole name, None when it is unrelated."""
        if concept in self.concepts:
            return 0
        if any(concept in w.concepts for w in self.words):
            return 0.1 * len(self.words)
        if self.unit and self.unit.concept == concept:
            return 0.3
        return 0.7 if any(concept in vocabulary.concept(c).broader for c in self.concepts) else None

    def flag_values(self) -> tuple[str | float | bool, str | float | bool]:
        """What stands for yes and for no."""
        if self.column.kind != "text":
            return (True, False) if self.column.kind == "boolean" else (1, 0)
        yes = next((v for v in self.column.values if v.lower() in word_list("yes")), "yes")
        return yes, next((v for v in self.column.values if v != yes), "no")
