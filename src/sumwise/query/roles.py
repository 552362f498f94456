"""Tells from its name and profile what a column holds: money, a quantity, a date, a key."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sumwise.language import vocabulary
from sumwise.query.fields import NUMERIC, Field, Word, word, words_of
from sumwise.query.intent import Ref
from sumwise.query.lexicon import units, word_list
from sumwise.schema import Column, TableSchema

_MONTH = re.compile(r"((?:19|20)\d\d)[-/年](0?[1-9]|1[0-2])月?")


def words_of_table(name: str) -> tuple[Word, ...]:
    endings = sorted((end for end in word_list("table_noise") if not end.isascii() and name.endswith(end)), key=len)
    words = words_of(name.removesuffix(endings[-1]) if endings and len(name) - len(endings[-1]) > 1 else name)
    return tuple(w for w in words if w.text not in word_list("table_noise") and not w.text.isdigit()) or words


def field_of(table: TableSchema, column: Column, is_key: bool) -> Field:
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
    has_quantity = any(c.id == "quantity" for column in table.columns for c in vocabulary.concepts_of(column.name))
    is_of_sales = is_dated and ("INT" not in total.sql_type.upper() or _names_sales(table.name) or has_quantity)
    return is_of_sales or any(c.role == "money" for column in parts for c in vocabulary.concepts_of(column.name))


def _names_sales(table: str) -> bool:
    return any(each.concepts & {"order", "invoice", "revenue", "sale"} for each in words_of_table(table))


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
    if len(texts) == 2 and texts[0] in units() and texts[1] in ("sold", "bought"):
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
