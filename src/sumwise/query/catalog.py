"""What each table and column of a dataset means, as far as its name and profile tell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sumwise.language import vocabulary
from sumwise.query.intent import Ref
from sumwise.query.joins import Joins
from sumwise.query.lexicon import Unit, units, word_list
from sumwise.schema import Column, Schema, TableSchema

ADDITIVE = ("money", "quantity", "number")
NUMERIC = (*ADDITIVE, "level")
# Units that would be cut into a letter and a digit, or at their capital.
_GLUED_UNIT = re.compile(r"(?<=[\u3400-\u9fff])[_ /]?([kM]Wh|m[23²³])$|(?<=[a-z]{3})[_ ]([kM]Wh|m[23²³])$")

_MONTH = re.compile(r"((?:19|20)\d\d)[-/年](0?[1-9]|1[0-2])月?")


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
        bracketed += [name] * (name in ("sqft", "sq ft", "sqm"))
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
        return self.numeric and self.ref.column.lower().startswith(tuple(word_list("plans")))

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


class Catalog:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.joins = Joins(schema)
        self.tables = {table.name: table for table in schema.tables}
        self.table_words = {name: _table_words(name) for name in self.tables}
        keys = {*self.joins.parent, *self.joins.parent.values()}
        self.by_table = {
            table.name: [_field(table, column, Ref(table.name, column.name) in keys) for column in table.columns]
            for table in schema.tables
        }
        self.fields = {field.ref: field for fields in self.by_table.values() for field in fields}

    def __getitem__(self, ref: Ref) -> Field:
        return self.fields[ref]

    @cached_property
    def main_table(self) -> str:
        """The table of facts: a question that names no table is about this one."""

        def weight(name: str) -> tuple[bool, bool, int]:
            table = self.tables[name]
            return not self.is_reshaped(name), any(f.numeric for f in self.by_table[name]), table.rows

        return max(self.tables, key=weight)

    @cached_property
    def table_of_orders(self) -> str:
        """The main table, unless its rows are only the lines, payments or invoices of another's."""
        main = self.main_table
        above = [to.table for key, to in self.joins.parent.items() if key.table == main and self.holds_events(to.table)]
        is_paperwork = any(word in main.lower() for word in word_list("paperwork"))
        return above[0] if above and (is_paperwork or not self.dates(main)) else main

    def is_reshaped(self, table: str) -> bool:
        """Whether it is another view of one table's rows."""
        return len(self.tables[table].derived_from) == 1

    def key(self, table: str) -> Ref | None:
        referred = [ref for ref in self.joins.parent.values() if ref.table == table]
        unique = [f.ref for f in self.by_table[table] if f.role == "identifier" and f.column.unique]
        own = [ref for ref in unique if ref not in self.joins.parent]
        return next(iter(referred + own + unique), None)

    def label(self, table: str) -> tuple[Ref, ...]:
        """The columns by which people would tell this table's rows apart."""
        fields = [f for f in self.by_table[table] if f.ref not in self.joins.parent]
        own_words = {c for w in self.table_words[table] for c in (*w.concepts, w.stem)}

        def about_table(field: Field) -> bool:
            return any(own_words & {*w.concepts, w.stem} for w in field.words)

        def nearly_unique(field: Field) -> bool:
            return field.column.distinct >= 0.7 * (self.tables[table].rows - field.column.nulls)

        names = [f for f in fields if f.role == "name"]
        texts = [f for f in fields if f.role == "category" and f.column.kind == "text" and nearly_unique(f)]
        personal = [f.ref for f in names if any(w.text in word_list("name_parts") for w in f.words)]
        key = self.key(table)
        for group in (
            [f.ref for f in names if about_table(f) or len(f.words) == 1][:1],
            personal if len(personal) > 1 else [],
            [f.ref for f in texts if about_table(f)][:1],
            [f.ref for f in texts if f.is_person and names_people(self.table_words[table])][:1],
            [f.ref for f in names if nearly_unique(f) and (key is None or key in self.joins.parent.values())][:1],
            [f.ref for f in texts if key in self.joins.parent.values() and f.column.unique][:1],
            [key] if key else [],
            [f.ref for f in texts][:1],
        ):
            if group:
                return tuple(group)
        return (self.by_table[table][0].ref,)

    def identity(self, ref: Ref) -> Ref:
        """The column that tells apart the things `ref` names: two customers may share a name."""
        field = self[ref]
        if field.role != "name":
            return ref
        if ref in self.label(ref.table) and (key := self.key(ref.table)) and key in self.joins.parent.values():
            return key
        stems = [w.stem for w in field.words[:-1]]
        siblings = [f for f in self.by_table[ref.table] if f.role == "identifier"]
        return next((f.ref for f in siblings if stems and [w.stem for w in f.words[:-1]] == stems), ref)

    def is_money(self, field: Field) -> bool:
        """A price is a row's whole amount where each row is one sale, with no quantity beside it."""
        is_of_a_sale = field.ref.table == self.main_table or self.holds_events(field.ref.table)
        if field.role != "level" or not is_of_a_sale or field.means("price") is None:
            return field.role == "money"
        each = re.search(r"unit|(?<![a-z])per(?![a-z])|each|每|单价|均价|/", field.ref.column.lower())
        others = self.by_table[field.ref.table]
        return not each and not any(f.means("quantity") is not None or f.means("revenue") == 0 for f in others)

    @cached_property
    def outgoings(self) -> Ref | None:
        """The column of money paid out, in a cash book whose rows each have either that or money taken in."""
        moneys = [f for f in self.by_table[self.main_table] if f.role == "money"]
        partial = [f for f in moneys if f.column.nulls or f.column.minimum == 0]
        paid, taken = (
            [f.ref for f in partial if any(word in f.ref.column.lower() for word in word_list(way))]
            for way in ("money_out", "money_in")
        )
        return paid[0] if len(paid) == 1 and taken else None

    def dates(self, table: str) -> list[Field]:
        fields = self.by_table[table]
        return [f for f in fields if f.role == "date"] or [f for f in fields if f.role == "year"]

    def holds_events(self, table: str) -> bool:
        """Whether its rows are dated things that happen, as orders are and customers are not."""
        belongs = table == self.main_table or any(key.table == table for key in self.joins.parent)
        belongs = belongs or table == self._dates_the_lines
        persons = names_people(self.table_words[table]) and any(to.table == table for to in self.joins.parent.values())
        return belongs and bool(self.dates(table)) and not persons

    @cached_property
    def _dates_the_lines(self) -> str:
        """The bills, where the main table holds their undated lines: there are several lines to a bill, and no more."""
        lines = self.tables[self.main_table]
        above = [to.table for key, to in self.joins.parent.items() if key.table == lines.name and self.dates(to.table)]
        bills = (table for table in above if 8 * self.tables[table].rows > lines.rows)
        return "" if self.dates(lines.name) else next(bills, "")

    def nearest(self, concept: str, table: str, roles: tuple[str, ...] = NUMERIC) -> list[tuple[float, Field]]:
        """The columns that mean a concept, the closest to `table` and to the concept first."""
        found = [
            (cost + 0.3 * self.joins.distance(table, field.ref.table), field)
            for field in self.fields.values()
            if field.role in roles and (cost := field.means(concept)) is not None
        ]
        return sorted((pair for pair in found if pair[0] < 2.5), key=lambda pair: pair[0])


def _table_words(name: str) -> tuple[Word, ...]:
    endings = sorted((end for end in word_list("table_noise") if not end.isascii() and name.endswith(end)), key=len)
    words = words_of(name.removesuffix(endings[-1]) if endings and len(name) - len(endings[-1]) > 1 else name)
    return tuple(w for w in words if w.text not in word_list("table_noise") and not w.text.isdigit()) or words


def _field(table: TableSchema, column: Column, is_key: bool) -> Field:
    words = words_of(column.name)
    concepts = frozenset(c.id for c in vocabulary.concepts_of(column.name))
    if (
        column.kind == "text"
        and column.name == "单位"
        and all(len(value) == 1 or value in units() for value in column.values)
    ):
        words, concepts = words_of("计量单位")[:1], frozenset()  # and no employer
    if column.name.lower() in word_list("bare_totals") and column.kind == "number" and _totals_money(table, column):
        words, concepts = (*words, word("amount")), frozenset({"amount"})
    if not is_key and (months := _months_in(column)):
        column = replace(column, minimum=min(months), maximum=max(months))
        return Field(Ref(table.name, column.name), column, words, concepts, "date")
    return Field(Ref(table.name, column.name), column, words, concepts, _role(table, column, words, concepts, is_key))


def _totals_money(table: TableSchema, total: Column) -> bool:
    parts = (column for column in table.columns if column.kind == "number" and column is not total)
    is_dated = any(column.kind == "date" for column in table.columns)
    is_of_sales = is_dated and ("INT" not in total.sql_type.upper() or _names_sales(table.name))
    return is_of_sales or any(c.role == "money" for column in parts for c in vocabulary.concepts_of(column.name))


def _names_sales(table: str) -> bool:
    return any(each.concepts & {"order", "invoice", "revenue", "sale"} for each in _table_words(table))


def _months_in(column: Column) -> list[str]:
    """The first day of each, where a text column holds nothing but months. 2024-25 is a season, and no month."""
    found = [_MONTH.fullmatch(value) for value in column.values] if column.values_complete else []
    months = [f"{month[1]}-{int(month[2]):02}-01" for month in found if month]
    is_seasons = all((int(month[:4]) + 1) % 100 == int(month[5:7]) for month in months)
    return months if len(months) == len(found) and not is_seasons else []


def _role(table: TableSchema, column: Column, words: tuple[Word, ...], concepts: frozenset[str], is_key: bool) -> str:
    texts = [w.text for w in words] or [""]
    whole = [vocabulary.concept(c).role for c in sorted(concepts)]
    by_word = [[vocabulary.concept(c).role for c in sorted(w.concepts)] for w in words] or [[]]
    if column.kind == "date":
        return "date"
    if _is_flag(column, texts, whole):
        return "flag"
    named_as_key = texts[-1] in word_list("identifier_words") or whole == ["identifier"]
    # A Shift Code that holds DAY and NIGHT is a category.
    spoken = column.distinct <= 12 and all(
        value.replace("_", "").isalpha() and len(value) > 1 for value in column.values
    )
    named_as_key = named_as_key and not (column.kind == "text" and texts[-1] == "code" and spoken and not column.unique)
    if column.kind == "text":
        if named_as_key:
            return "identifier"
        if "name" in whole or "name" in by_word[-1]:
            return "name"
        if column.unique and column is table.columns[0] and _are_codes(column):
            return "identifier"
        return "identifier" if is_key and column.unique and not whole and not by_word[-1] else "category"
    if is_key or (named_as_key and (not set(whole) & set(NUMERIC) or (column.unique and table.rows > 50))):
        return "identifier"
    ends = (column.minimum, column.maximum, *(column.quartiles or ())[1:2])
    whole_numbers = "INT" in column.sql_type.upper() or all(
        end is not None and end * 2 % 1 == 0 for end in (*ends, column.sum)
    )
    in_years = whole_numbers and column.minimum is not None and column.maximum <= 2100 and column.maximum >= 1800
    names_year = any("year" in w.concepts or w.text == "season" for w in words) or "date" in whole
    if in_years and (names_year or (column.minimum >= 1800 and not set(whole + by_word[-1]) & set(NUMERIC))):
        return "year"
    if len(texts) == 2 and texts[0] in word_list("bills") and texts[1] == "total" and (column.mean or 0) > 10:
        return "money"
    if re.search(r"[合总]价|total.?price|ext(ended)?.?price", column.name.lower()):
        return "money"
    each = re.search(r"/|per\b|each|unit|rate|rrp|[价率均]", column.name.lower()) or set(texts) & word_list(
        "level_words"
    ) - {"age"}
    if re.search(r"[(（]\s*[$£€¥]\s*[)）]", column.name) and not each:
        return "money"
    if texts[0] in ("mins", "minutes", "hrs", "hours", "days") and "money" in by_word[-1]:
        return "quantity"
    if texts[-1] in word_list("currencies") and len(texts) == 2 and not each and "money" in by_word[0]:
        return "money"
    is_priced = any("money" in roles for roles in by_word) or column.name.endswith(("费", "价", "提成"))
    if is_priced and re.search(
        r"(?:[ _]per[ _]|[a-z]Per(?=[A-Z]))(?!month|year|annum|Month|Year)|^每[^月年]", column.name
    ):
        return "level"
    if column.style.percent or "%" in column.name or set(texts) & word_list("level_words"):
        return "level"
    if texts[0] in word_list("count_words") or texts[-1] in word_list("count_words"):
        return "quantity"
    if len(texts) == 2 and texts[1].endswith("ed") and "quantity" in by_word[0] and "money" not in by_word[0]:
        return "quantity"
    for roles in (whole, *reversed(by_word)):
        for role in ("money", "quantity", "level"):
            if role in roles:
                return role
    counts = column.minimum == 0 and texts[-1].endswith("s") and not texts[-1].endswith(("ss", "us"))
    if whole_numbers and column.distinct <= 60 and set(whole) & {"category", "date"} and not counts:
        return "category"
    priced = bool(column.style.currency or texts[-1] in word_list("currencies") or re.search("[$£€¥]", column.name))
    priced = priced or any(
        unit in word_list("currencies") for unit in re.findall(r"[(（](\w+)[)）]", column.name.lower())
    )
    billed = texts[-1] == "total" and len(texts) > 1 and "INT" not in column.sql_type.upper()
    if priced or billed or column.name.endswith(("款", "费", "钱", "抵扣")):
        return "money"
    return "quantity" if _names_a_tally(column, texts) else "number"


def _names_a_tally(column: Column, texts: list[str]) -> bool:
    """Whole Pairs, Spots Booked and litres of anything add up."""
    plural = texts[0].endswith("s") and not texts[0].endswith(("ss", "us")) and len(texts[0]) > 3
    plural = (plural or texts == ["head"]) and (len(texts) == 1 or texts[-1].endswith("ed"))
    bulk = re.search(r"[(（](升|吨|公斤|千克|度|瓶|箱|件|个|只|台|包|袋|l|kg|t|kwh)[)）]", column.name.lower())
    return bool(bulk) or (plural and "INT" in column.sql_type.upper() and (column.minimum or 0) >= 0)


def _are_codes(column: Column) -> bool:
    sample = column.values[:20]
    return len(sample) == 20 and all(re.fullmatch(r"[A-Za-z]{0,4}[-_/]?\d[\d\-_/]+", value) for value in sample)


def _is_flag(column: Column, texts: list[str], roles: Sequence[str]) -> bool:
    if column.kind == "boolean":
        return True
    if column.kind == "text":
        values = {value.lower() for value in column.values}
        answers = word_list("yes") | word_list("no")
        return column.values_complete and 0 < len(values) <= 2 and values <= answers and bool(values & word_list("yes"))
    binary = (column.minimum, column.maximum, column.distinct) == (0, 1, 2)
    return binary and (texts[0] in word_list("flag_words") or not set(roles) & set(NUMERIC))
