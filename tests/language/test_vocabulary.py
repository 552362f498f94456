"""The vocabulary's look-ups, and the consistency of its data files."""

from typing import get_args

import pytest

from sumwise.language import vocabulary
from sumwise.language.vocabulary import concept, concepts_of, lookup, name_words, simplified, stem, value_synonyms


def ids(concepts):
    return [item.id for item in concepts]


def test_every_concept_is_well_formed_and_found_by_each_name():
    concepts = vocabulary.all_concepts()
    assert len(concepts) == len(vocabulary._lines("concepts.txt")), "an id is used twice"
    for item in concepts:
        assert item.role in get_args(vocabulary.Role)
        assert all(concept(broader) is not item for broader in item.broader)
        assert all(len(name) <= vocabulary.LONGEST_CHINESE_NAME for name in item.chinese), item.id
        for name in item.english + item.chinese:
            assert name == name.lower().strip() != ""
            assert item in lookup(name), name
            assert item in lookup(" ".join(map(stem, name.split()))), name


@pytest.mark.parametrize(
    "forms",
    [
        "invoice invoiced invoices invoicing",
        "sell sold selling sells",
        "city cities",
        "ship shipped shipping ships",
        "purchase purchased purchases",
        "status statuses",
        "class classes",
        "movie movies",
        "cancel cancelled canceled",
        "hire hired hiring",
        "quote quoted quotes",
        "person people",
        "box boxes",
        "age aged ages",
        "rating ratings",
        "employee employees",
        "pay paid pays paying",
    ],
)
def test_inflections_share_a_stem(forms):
    assert len({stem(form) for form in forms.split()}) == 1


@pytest.mark.parametrize("pair", ["plan plane", "rate rating", "market marketing", "unit united", "car care"])
def test_different_words_keep_different_stems(pair):
    assert len({stem(word) for word in pair.split()}) == 2


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("order_date", "order date"),
        ("CustomerID", "customer id"),
        ("SKUCount", "sku count"),
        ("OrderIDs", "order ids"),
        ("unitprice", "unit price"),
        ("CUSTID", "cust id"),
        ("address2", "address 2"),
        ("Amount (USD)", "amount"),
        ("销售额（万元）", "销售额"),
        ("客户所在城市", "客户 所在 城市"),
        ("產品名稱", "产品 名称"),
        ("培训时长", "培训 时长"),
        ("(blank)", "blank"),
        ("carpet", "carpet"),
        ("", ""),
    ],
)
def test_name_words(header, words):
    assert name_words(header) == words.split()


@pytest.mark.parametrize(
    ("header", "id"),
    [("Qty", "quantity"), ("GMV", "revenue"), ("DOB", "birth_date"), ("入职日期", "hire_date"), ("UnitPrice", "price")],
)
def test_concepts_of(header, id):
    assert ids(concepts_of(header))[0] == id


@pytest.mark.parametrize(
    ("word", "other"),
    [("销售员", "revenue"), ("profit", "revenue"), ("库存", "quantity"), ("账号", "customer"), ("rental", "rent")],
)
def test_near_things_stay_apart(word, other):
    found = lookup(word)
    assert found
    assert all(other not in (item.id, *item.broader) for item in found)


@pytest.mark.parametrize(
    ("value", "synonym"),
    [("United Kingdom", "uk"), ("Japan", "japanese"), ("深圳市", "shenzhen"), ("F", "女"), ("IN_TRANSIT", "在途")],
)
def test_value_synonyms(value, synonym):
    assert synonym in value_synonyms(value)


def test_a_compound_is_a_concept_and_keeps_its_parts():
    assert ids(concepts_of("最高气温")) == ids(concepts_of("Max Temp")) == ["high_temperature"]
    assert "temperature" in ids(lookup(name_words("最高气温")[-1]))


@pytest.mark.parametrize(
    "pair", ["收缩压 舒张压", "黄牌 红牌", "日活 月活", "半径 直径", "丈夫 妻子", "气缸 排量", "市长 总统"]
)
def test_things_that_stand_side_by_side_in_a_table_share_no_concept(pair):
    first, second = (set(lookup(word)) for word in pair.split())
    assert first
    assert second
    assert not first & second


@pytest.mark.parametrize(
    "word",
    ["three", "future", "qualified", "assigned", "trailing", "majority", "would", "可以", "知道", "分别"],
)
def test_ordinary_words_are_no_concepts(word):
    assert lookup(word) == ()


def test_every_value_group_is_well_formed():
    lines = vocabulary._lines("values.txt")
    assert len(lines) == len(set(lines))
    for line in lines:
        names = [name.removeprefix("~") for name in line.split(", ")]
        assert len(names) == len(set(names)) > 1, line
        assert all(name == name.lower().strip() != "" for name in names), line
        assert set(names[1:]) <= set(value_synonyms(names[0], codes=True)), line


def test_a_code_that_is_a_word_is_offered_only_on_request():
    assert "oregon" in value_synonyms("OR")
    assert "or" not in value_synonyms("Oregon")
    assert "or" in value_synonyms("Oregon", codes=True)
    assert "mf" in value_synonyms("midfielders", codes=True)
    assert value_synonyms("no such value") == ()


def test_simplified():
    assert simplified("上個月各區的銷售額 Q3") == "上个月各区的销售额 Q3"
