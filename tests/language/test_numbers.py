"""Numbers as people type them."""

import random

import pytest

from sumwise.language.numbers import find_numbers

READINGS = {
    (20000,): "2万|两万|2w|20k|20,000|2 万|twenty thousand|超过2万的|20 k|20 000|0.2 lakh",
    (150000000,): "1.5亿|一亿五千万|1亿5|一点五亿|150m|150 million|$150mm|1.5个亿",
    (2500,): "两千五|二千五百|2千5|2.5k|2k5|two thousand five hundred|2500元",
    (35000,): "3万5|三万五|3万5千|3w5|三万五千",
    (11000,): "1.1万",
    (105,): "一百零五|one hundred and five|a hundred and five",
    (10050,): "一万零五十",
    (1000000,): "百万|100万|一百万|a million|$1m|1mn|10,00,000|1 000 000",
    (500000,): "half a million|五十万",
    (0.15,): "15%|百分之十五|百分之15|15 percent|一成五|.15|15个点|15pp|1500bps",
    (0.3,): "三成|3成",
    (0.5,): "一半|more than half|二分之一|1/2 of|半小时|half an hour",
    (1.5,): "一个半小时|one and a half hours|1块5|一块五毛|1块5以上",
    (8.5,): "八五折|85折|8.5折",
    (1000,): "over a grand",
    (15,): "15个点击|15hp|15nights",
    (3, 1): "3块一斤",
    (5, 100): "top 5 100",
    (-5,): "-5|低于-5|below -5|负5|minus five|-$5|零下五度",
    (5,): "五|前五|top5|top-5|五个|5kg|5千克|five|5 m",
    (2,): "两|两次|twice|second|第二|2nd",
    (25,): "twenty five|twenty-five|二十五|25th",
    (12,): "a dozen|十二",
    (1,): "once|至少一次|一共一笔|more than an hour|within a day",
    (10000,): "过万",
    (20000, 30000): "2到3万|2-3万|2万-3万|20-30k|20k-30k|between 20 and 30k|两到三万",
    (5000, 20000): "5000到2万",
    (0.1, 0.2): "10-20%|10%-20%",
    (3, 5): "3-5|3 - 5|3天-5天|3,5|三到五个",
    (100, 200): "between one hundred and two hundred",
    (): "一共|看一下|一般|一起|唯一|a100|inv-0042|c0001|007|四川|张三的|零售|百货|万科|周一|哪一个|每一笔|which one|"
    "per second|first name|百分比|十分|1.2.3|3a|三星|someone|q3|几十万|miles an hour|上半场",
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, expected) for expected, texts in READINGS.items() for text in texts.split("|")]
)
def test_values(text, expected):
    assert tuple(number.value for number in find_numbers(text)) == expected


@pytest.mark.parametrize(
    ("text", "covered", "flags"),
    [
        ("above $1,000.", "$1,000", {"currency"}),
        ("超过5000块的", "5000块", {"currency"}),
        ("至少两次", "两", {"spelled"}),
        ("排第三的", "第三", {"ordinal", "spelled"}),
        ("the 3rd largest", "3rd", {"ordinal"}),
        ("高于百分之十五", "百分之十五", {"percent", "spelled"}),
        ("top 3 months", "3", set()),
        ("前3成本", "3", set()),
    ],
)
def test_span_and_flags(text, covered, flags):
    (number,) = find_numbers(text)
    assert text[slice(*number.span)] == covered
    assert {flag for flag in ("percent", "currency", "ordinal", "spelled") if getattr(number, flag)} == flags


def test_any_jumble_gives_ordered_numbers_inside_the_text():
    pieces = [text for texts in READINGS.values() for text in texts.split("|")] + [" ", "-", "0", "9" * 400] * 8
    rng = random.Random(0)
    for _ in range(2000):
        text = "".join(rng.choice(pieces)[rng.randint(0, 1) :] for _ in range(rng.randint(1, 4)))
        end = 0
        for number in find_numbers(text):
            assert end <= number.span[0] < number.span[1] <= len(text), text
            end = number.span[1]
