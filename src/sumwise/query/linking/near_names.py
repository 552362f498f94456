"""The names that people make out of a header: its start, its plural, or its doer."""

import re

from sumwise.language import vocabulary
from sumwise.language.scanner import is_han
from sumwise.query.catalog import Catalog
from sumwise.query.fields import Field, names_people
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense

_RATES = {
    "an hour": r"hourly|per.?h(ou)?r|时薪",
    "a month": r"monthly|per.?month|pcm|月[薪租费]",
    "a year": r"annual|yearly|per.?year|年[薪租费]",
}


def add_near_names(found: dict[str, list[Sense]], field: Field, catalog: Catalog) -> None:
    """付款 and 付款额 for 付款金额; "sellers" for the table that has a Seller Type."""
    name, table = re.sub(r"[(（\[].*|_万?元?$|(?<=..)([美欧日港]元|人民币)$", "", field.ref.column), field.ref.table
    is_chinese_figure = field.numeric and is_chinese_word(name)
    if is_chinese_figure and (start := re.fullmatch(r"(.{2,}?)(金额|总额|数量|费用|额|数|量|费)", name)):
        endings = ("数", "量", "数量") if start[2] in "数量" else ("额", "金额", "总额", "费", "费用")
        is_a_thing = any(ref.column == f"{start[1]}号" for ref in catalog.joins.parent)
        if not is_a_thing and not any(start[1] in other for other in catalog.tables):
            found[start[1]].append(Sense("column", 0.15, field.ref, literal=True))
        for ending in endings:
            found[start[1] + ending].append(Sense("column", 0.1, field.ref, literal=True))
    if field.numeric and (start := re.fullmatch(r"(成交|销售|订单|合同|结算|实收)价格?", name)):
        for ending in ("额", "金额", "总额"):
            found[start[1] + ending].append(Sense("column", 0.45, field.ref))
    if field.role == "identifier" and len(name) > 2 and name.endswith("单号"):
        found["单号"].append(Sense("column", 0.1, field.ref, literal=True))
        if field.ref == catalog.key(table) and field.ref not in catalog.joins.parent:
            found[name[:-1]].append(Sense("table", 0.05, argument=table, literal=True))
    if field.numeric and len(name) > 2 and name.endswith("金额"):
        found["金额"].append(Sense("column", 0.3, field.ref, literal=True))
    if is_chinese_figure and (start := re.fullmatch(r"(.{2})次数", name)):
        found[start[1] + "了"].append(Sense("column", 0.1, field.ref, literal=True))
    if is_chinese_figure and (start := re.fullmatch(r"(.{2,})(人数|用时|时长|耗时)", name)):
        found[start[1]].append(Sense("column", 0.4, field.ref, literal=True))
    if field.role == "date" and is_chinese_word(name) and (start := re.fullmatch(r"(.{2})(日期|时间|日)", name)):
        found[start[1]].append(Sense("column", 0.4, field.ref, literal=True))
    if is_chinese_word(name):
        if len(name) > 2 and name[-1] in "员师":
            found[name[:-1]].append(Sense("column", 0.3, field.ref))
        # The last word of a Chinese name says what it is, and speech shortens 区域 to 区.
        if len(name) > 2 and name[-2:] in word_list("head_words"):
            found[name[-2:]].append(Sense("column", 0.1, field.ref, literal=True))
        for character in name if len(name) == 2 and field.role == "category" else ():
            if vocabulary.lookup(character):
                found[character].append(Sense("column", 0.45, field.ref))
    if field.role == "identifier" and field.words[-1].text not in word_list("identifier_words") and name.isascii():
        for ending in ("number", "numbers", "no", "nos", "id", "ids", "ref", "refs"):
            said = " ".join(word.text for word in field.words)
            found[f"{said} {ending}"].append(Sense("column", 0.05, field.ref, literal=True))
    if len(field.words) == 2 and field.words[1].text == "by" and field.words[0].text.endswith("ed"):
        for ending in ("er", "ers", "or", "ors"):
            found[field.words[0].text[:-2] + ending].append(Sense("column", 0.1, field.ref, literal=True))
    if field.role == "money" and [word.text for word in field.words][:1] == ["amount"] and len(field.words) == 2:
        # Beside a Rent Due, the Amount Paid is the rent paid.
        for other in (f for f in catalog.by_table[table] if f.role == "money" and f is not field):
            said = f"{other.words[0].text} {field.words[1].text}"
            found[said].append(Sense("column", 0.05, field.ref, literal=True))
    if field.numeric and re.search("annual|yearly", name.lower()) and field.means("salary") is not None:
        found["年薪"].append(Sense("column", 0, field.ref))
    for span, marks in _RATES.items() if field.numeric else ():
        if re.search(marks, name.lower()):
            found[span].append(Sense("column", 0.2, field.ref, literal=True))
    dates = len(field.words) == 2 and field.words[1].text in ("time", "date") and field.words[0].text.isascii()
    for ending in ("ers", "rs", "ees") if dates and field.role == "date" else ():
        # Joiners are the rows that have a Join Date.
        found[field.words[0].text + ending].append(Sense("column", 0.3, field.ref))
    if dates and field.role == "date" and field is not catalog.dates(table)[0]:
        found[field.words[0].text + "s"].append(Sense("column", 0.3, field.ref, literal=True))
    elif dates and table == catalog.main_table:
        # A table with a Round Time is one of rounds.
        found[field.words[0].text + "s"].append(Sense("table", 0.4, argument=table))
    described = len(field.words) == 2 and field.words[1].text in word_list("kind_words")
    if described and table != catalog.main_table and names_people(field.words[:1]):
        for form in (field.words[0].text, field.words[0].text + "s"):
            found[form].append(Sense("table", 0.3, argument=table))


def is_chinese_word(text: str) -> bool:
    return len(text) > 1 and all(map(is_han, text))
