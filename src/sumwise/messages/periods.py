"""How a period is named."""

TEXTS = {
    "months": (
        "January February March April May June July August September October November December",
        "1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月",
    ),
    "day": ("{day} {month} {year}", "{year}年{month}{day}日"),
    "month": ("{month} {year}", "{year}年{month}"),
    "quarter": ("Q{number} {year}", "{year}年第{number}季度"),
    "half1": ("the first half of {year}", "{year}年上半年"),
    "half2": ("the second half of {year}", "{year}年下半年"),
    "year": ("{year}", "{year}年"),
    "range": ("{first} to {last}", "{first}至{last}"),
    "since": ("{edge} onwards", "{edge}起"),
    "before": ("before {edge}", "{edge}之前"),
    "all_time": ("all time", "全部时间"),
}
