"""Periods as people type them, asked on Thursday 15 January 2026."""

import random
from datetime import date, timedelta

import pytest

from sumwise.language.periods import find_periods, label

TODAY = date(2026, 1, 15)


def days(text, today=TODAY, **options):
    """Each period as "first..last", both days included."""
    periods = find_periods(text, today, **options)
    return " ".join(f"{p.start or ''}..{p.end - timedelta(1) if p.end else ''}" for p in periods)


READINGS = {
    "2025-01-01..2025-12-31": "2025年|25年|2025|二〇二五年|去年|last year|fy25|2025财年|in 2025|2025年度|2025全年|"
    "sales for '25|orders from 2025|2025年前五名|2025年开始的项目|近一年|past year|last 12 months|ttm|2025年平均工资|"
    "2025多少单|top 5 in 2025|2025年后勤部|2025年一共多少|2025's total|2025年三家店|2025年12个月|25年多少单|"
    "2025年月均销售额",
    "2025-03-01..2025-03-31": "2025-03|202503|2025/3|2025.3|三月份|3月|mar 25|mar-25|march '25|march 2025|2025年3月|"
    "25年3月|去年3月|去年的三月|03/2025|in march|march sales|last march|march last year|march of 2025|2025 march|"
    "3月10个订单|3月前三的产品|top 5 march orders|3月日均销量",
    "2025-03-05..2025-03-05": "2025/3/5|2025-03-05|20250305|3月5号|三月五日|2025年3月5日|march 5|mar 5th|5 march 2025|"
    "march 5, 2025|the 5th of march|3/5/2025|05.03.2025|on 3/5|5-mar-2025|mar. 5|2025-03-05 10:30",
    "2025-03-25..2025-03-25": "march 25|on mar 25|mar 25 2025|25/3/2025|25 mar",
    "2025-05-01..2025-05-31": "in may|may 2025|may sales|sales for may|revenue may|五月",
    "2025-07-01..2025-09-30": "q3|25q3|2025q3|2025年q3|2025-q3|三季度|第三季度|第3季度|q3 2025|q3'25|3q25|q3 25|去年q3|"
    "third quarter of 2025|the 3rd quarter|q3 last year|华东区 q3 复购率|上上季度|2025年第三季|quarter 3",
    "2025-01-01..2025-06-30": "2025年上半年|去年上半年|h1 2025|2025h1|1h25|first half of 2025|2025年1-6月|25年1到6月|"
    "jan-jun 2025|2025年1月至6月|from january to june 2025|between jan and jun 2025|2025年前6个月|q1-q2 2025|"
    "first 6 months of 2025|2025-01~2025-06|2025年1-2季度|2025-01-01 to 2025-06-30|2025年1月和6月之间|"
    "2025年1月初到6月底",
    "2026-01-01..2026-06-30": "上半年|h1|1-6月|first half of the year",
    "2025-07-01..2025-12-31": "下半年|h2|近半年|last 6 months|过去六个月|last two quarters",
    "2025-01-01..2025-09-30": "2025年前三季度|去年前3个季度|first three quarters of 2025",
    "2024-01-01..2024-12-31": "前年|the year before last|2 years ago",
    "2026-01-01..2026-12-31": "今年|this year|本年度",
    "2025-12-01..2025-12-31": "上个月|上月|last month|去年12月|十二月|dec|最近一个月|a month ago|上月薪资",
    "2025-11-01..2025-11-30": "上上月|上上个月|2 months ago|十一月",
    "2025-10-01..2025-12-31": "上季度|上个季度|last quarter|过去三个月|last 3 months|近3个月|last quarter of 2025|"
    "2025年最后一个季度|前三个月的销售额|四季度",
    "2026-01-12..2026-01-18": "本周|这周|this week|本周一共多少单",
    "2026-01-05..2026-01-11": "上周|last week|上个星期|2026年第2周|week 2 of 2026",
    "2026-01-09..2026-01-09": "上周五|last friday",
    "2026-01-14..2026-01-14": "昨天|yesterday",
    "2025-12-15..2025-12-15": "上个月15号",
    "2025-11-11..2025-11-11": "去年双11|双十一|2025年双十一",
    "2025-11-28..2025-11-28": "black friday 2025",
    "2026-01-01..2026-01-15": "年初至今|ytd|mtd|year to date|今年至今|this year so far|本月至今",
    "2025-12-17..2026-01-15": "最近30天|近30日|last 30 days|past thirty days|last 30d",
    "2026-01-09..2026-01-15": "最近一周|past week|近七天",
    "2026-01-15..2026-01-21": "next 7 days|未来7天",
    "2023-01-01..2025-12-31": "近三年|last 3 years|2023-2025|2023到2025年|from 2023 to 2025|23-25年|2023至25年",
    "2024-01-01..2025-12-31": "2024-25|between 2024 and 2025|从2024年到2025年|前年到去年|2024/25",
    "2025-03-05..2025-03-10": "3月5号到10号|3月5-10号|march 5-10|5-10 march|march 5 to 10, 2025|3月5日至3月10日|"
    "3/5-3/10",
    "2024-11-01..2025-02-28": "2024年11月到2月|nov to feb 2025|2024.11-2025.02",
    "2025-11-01..2026-02-28": "november to february",
    "2025-03-01..": "since march|3月以来|从3月开始|自2025年3月起|after february 2025|2025年2月之后|march onwards|"
    "2025年3月及以后",
    "..2025-02-28": "before march|3月之前|2025年3月前入职|截至2025年2月|until feb 2025|截止到2月底|"
    "by the end of february",
    "2025-03-01..2026-01-15": "3月至今|从去年3月到现在",
    "1990-01-01..1999-12-31": "the 1990s|90年代|between 1990 and 1999",
    "2000-01-01..2000-12-31": "born in 2000|2000年",
    "2001-01-01..": "after 2000",
    "2025-03-01..2025-03-31 2025-04-01..2025-04-30": "2025年3月和4月|march and april 2025|2025年3、4月|3月和4月|"
    "去年三四月",
    "2024-03-01..2024-03-31 2024-02-01..2024-02-29": "2024年3月销售额比2月多多少|march vs feb 2024",
    "2025-01-01..2025-12-31 2024-01-01..2024-12-31": "2025 vs 2024|compare 2025 to 2024|2025 over 2024|25年比24年|"
    "more in 2025 than 2024|2025和2024年",
    "2025-12-01..2025-12-31 2026-01-01..2026-01-31": "12月和1月",
    "2025-07-01..2025-09-30 2024-07-01..2024-09-30": "2025年q3比去年同期|q3 vs the same period last year",
    "": "over 2000|2000元|top 2020|order 2024|inv-2024|a2025|#2025|$2025|2025 units|customers who may churn|"
    "may i see it|"
    "they march on|between 1500 and 2000|between 2020 and 3500|工龄超过25年|20年以上|10年|2月30号|线上月销售额|"
    "成本月报|"
    "当前年龄|销售额最高的前三个月|每个月|每一季度|3个月|3个季度|within 30 days|in their 30s|2025.75|大于202503|"
    "last name|"
    "订单号20250305|1万以上月薪|2025-13-45|第一个月|q5|12000|1,2025|more than 2024|2h|日本月销量",
}


# Parts of a month or week, shorthand, and stretches measured from today.
SPOKEN = {
    "2025-03-01..2025-03-07": "3月第一周|first week of march|2025年3月的第1周|the first 7 days of march 2025",
    "2025-03-25..2025-03-31": "3月最后一周|last week of march|in the last week of march",
    "2025-03-01..2025-03-10": "3月上旬|3月前10天|first 10 days of march",
    "2025-03-16..2025-03-31": "3月下半月|second half of march",
    "2025-02-21..2025-02-28": "2月下旬|去年2月份下旬",
    "2024-02-29..2024-02-29": "last day of feb 2024|2024年2月最后一天",
    "2024-02-29..2024-02-29 2023-02-28..2023-02-28": "2024年2月29日比去年同期",
    "2025-07-01..2025-07-31 2025-08-01..2025-08-31": "7、8两个月|七八月|去年7、8月份|七、八两月|"
    "7和8这两个月|七八两个月",
    "2025-07-01..2025-09-30": "7到9三个月|7-9月",
    "2025-12-11..2025-12-20": "上月中旬",
    "2025-03-03..2025-03-09": "week of march 5|w/c 3 march|week ending 9 march 2025",
    "2026-01-05..2026-01-07": "上周一到周三",
    "2026-01-10..2026-01-11": "last weekend|上周末",
    "2026-01-09..2026-01-15": "l7d|last 1w|in the last week|最近7天内",
    "2025-10-01..2025-12-31": "l3m|last 3m",
    "2025-01-01..2025-12-31": "t12m|last years revenue",
    "2025-11-01..2025-12-31": "past couple of months",
    "2024-07-01..2025-12-31": "近一年半",
    "2025-11-01..2025-11-30": "the month before last|2 months back",
    "2025-12-01..2025-12-31": "lastmonth|last mnth",
    "2025-02-01..2025-02-28": "febuary 2025",
    "2026-01-12..2026-01-12": "3天前|3 days ago",
    "..2025-07-14": "more than 6 months ago|半年以前|6个月之前",
    "..2025-07-15": "at least 6 months ago",
    "2025-07-15..2026-01-15": "less than 6 months ago",
    "2026-01-15..2026-02-14": "30天内到期|due within 30 days|expiring in 30 days",
    "2025-01-01..2025-01-15": "ytd last year|2025 ytd|last ytd|prior year to date",
    "2025-12-01..2025-12-15": "mtd last month",
    "2025-01-01..2025-03-31": "ytd march last year|ytd mar 2025",
    "2026-01-01..2026-01-15": "开年以来|今年截至目前|2026 ytd|since the start of the month",
    "2025-01-15..2025-01-15": "去年今天",
    "2025-01-01..2025-01-31": "去年这个月|去年元月",
    "..2026-12-31": "年底前|by year end",
    "2024-01-01..": "from 2024 on|from 2024 on, by city|2024 or newer|newer than 2023",
    "2024-01-01..2024-12-31": "orders from 2024 on credit",
    "1980-01-01..1989-12-31": "八十年代|上世纪80年代|the eighties",
    "1801-01-01..1900-12-31": "19th century|19世纪",
    "": "一两个月|三四个月|"
    "前一天|近年来|t2d|top 3 m|30天内送达|delivered within 2 days|09年以前|三个月前|in their eighties|3天前三名",
}
CASES = [(text, days) for table in (READINGS, SPOKEN) for days, texts in table.items() for text in texts.split("|")]


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_reading(text, expected):
    assert days(text) == expected


@pytest.mark.parametrize(
    ("text", "covered"),
    [
        ("sales since march 2025 by city", "since march 2025"),
        ("看下2025年3月以来的销量", "2025年3月以来"),
        ("change from 2024 to 2025?", "from 2024 to 2025"),
        ("截至6月底的余额", "截至6月底"),
        ("orders from 2024", "2024"),
        ("2025年的销售额", "2025年"),
        ("in the last 3 months", "last 3 months"),
    ],
)
def test_span(text, covered):
    (period,) = find_periods(text, TODAY)
    assert text[slice(*period.span)] == covered


def test_a_range_keeps_its_ends():
    (period,) = find_periods("from q1 to q3 2025", TODAY)
    assert [label(part, "en") for part in period.parts] == ["Q1 2025", "Q3 2025"]


def test_a_missing_year_is_the_latest_with_data():
    assert days("q1") == "2026-01-01..2026-03-31"
    assert days("q1", latest_data=date(2024, 12, 31)) == "2024-01-01..2024-03-31"
    assert days("feb 29") == "2024-02-29..2024-02-29"
    assert days("3月和4月", today=date(2026, 3, 9)) == "2025-03-01..2025-03-31 2025-04-01..2025-04-30"


@pytest.mark.parametrize(
    ("text", "grain", "relative", "assumed"),
    [("q3", "quarter", False, True), ("去年12月", "month", True, False), ("2025", "year", False, False)],
)
def test_flags(text, grain, relative, assumed):
    (period,) = find_periods(text, TODAY)
    assert (period.grain, period.relative, period.assumed_year) == (grain, relative, assumed)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("fy25", "2024-04-01..2025-03-31"),
        ("fy2024/25", "2024-04-01..2025-03-31"),
        ("上财年", "2024-04-01..2025-03-31"),
        ("this fiscal year", "2025-04-01..2026-03-31"),
        ("q1 fy25", "2024-04-01..2024-06-30"),
        ("q1", "2025-04-01..2025-06-30"),
        ("2025财年5月", "2024-05-01..2024-05-31"),
        ("ytd", "2025-04-01..2026-01-15"),
        ("2025年", "2025-01-01..2025-12-31"),
    ],
)
def test_a_fiscal_year_from_april(text, expected):
    assert days(text, fiscal_year_start=4) == expected


@pytest.mark.parametrize(
    ("text", "english", "chinese"),
    [
        ("去年", "2025", "2025年"),
        ("q3", "Q3 2025", "2025年第3季度"),
        ("h2", "the second half of 2025", "2025年下半年"),
        ("last 3 months", "October 2025 to December 2025", "2025年10月至2025年12月"),
        ("昨天", "14 January 2026", "2026年1月14日"),
        ("after 2024", "2025 onwards", "2025年起"),
        ("before march", "before March 2025", "2025年3月之前"),
    ],
)
def test_label(text, english, chinese):
    (period,) = find_periods(text, TODAY)
    assert (label(period, "en"), label(period, "zh")) == (english, chinese)


def test_any_jumble_gives_ordered_periods_inside_the_text():
    pieces = [text for text, _ in CASES]
    pieces += ["到", "-", " ", " to ", "和", "since ", "前", "9999", "0", "去年同期", "fy", "年", "9" * 400] * 15
    rng = random.Random(0)
    for _ in range(1500):
        text = "".join(rng.choice(pieces)[rng.choice([0, 0, 0, 1]) :] for _ in range(rng.randint(1, 4)))
        end = 0
        for period in find_periods(text, TODAY, rng.choice([1, 4])):
            assert end <= period.span[0] < period.span[1] <= len(text), text
            assert not (period.start and period.end) or period.start < period.end, text
            assert label(period, "zh")
            end = period.span[1]
