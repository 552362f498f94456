"""The words with which a question asks for a chart, and with which a header tells what its column is."""

import re
from functools import cache

_CHART = r"[ -](?:chart|graph|plot|diagram)s?\b"
NAMED_CHARTS = {
    "line": rf"折线图?|曲线图|趋势图|走势图|\b(?:trend[ -])?line{_CHART}|\b(?:as|on|with) (?:a line|lines)\b|\(line\)",
    "bar": rf"柱状图?|柱形图|条形图|\b(?:bar|column){_CHART}|\b(?:as|in|with) (?:bars|a bar)\b|\(bars?\)",
    "scatter": rf"散点图?|\bscatter(?:{_CHART}|plot)?",
    "histogram": r"直方图|\bhistograms?\b",
    "share": rf"饼状?图|环形图|圆环图|扇形图|\b(?:pie|donut|doughnut){_CHART}"
    r"|\b(?:as|in) a pie\b|\(pie\)|^(?:a )?pie(?= of)",
}
NO_CHART = r"(?:不要|不用|无需|不需要|别)画?图表?|\b(?:no|without(?: an?y?)?) (?:chart|graph|plot)s?\b"
SHARE = r"占比|份额|比重|构成|\b(?:shares?|proportions?)\b|\bpercent(?:age)? of\b"
CHANGE = (
    r"环比|同比|增长|增幅|涨幅|降幅|跌幅|变化率|下降|下滑|差额"
    r"|\b(?:growth|gr[eo]w|changed?|f[ae]ll|rose|increased?|decreased?|difference|mom|yoy)\b"
    r"|\b(?P<grain>week|month|quarter|year)[ -](?:on|over)[ -](?P=grain)\b"
)
AGAINST = r"\b(?:against|versus|vs)\b"
CHANGE_HEADER = r"^(?:变化[率量额]?|差额|差值|上期|change(?: rate)?|difference|previous)$"
RUNNING_HEADER = r"累计|累积|\b(?:running|cumulative)\b"
TYPICAL_HEADER = r"_(?:mean|median)$"
SPREAD = r"分布|\b(?:distribut\w+|spread)\b"
TIME_HEADER = (
    r"(?:年份?|年度|月份?|年月|季度|周|日期|小时)$|(?:^|[ _])(?:year|quarter|month|week|day|date|hour|period)$"
)
KEY_HEADER = r"(?:编号|编码|单号|序号|代码|排名|名次)$|(?:^|[ _])(?:id|no\.?|code|rank)$|(?-i:[a-z]I[Dd])$"


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def says(pattern: str, words: str) -> bool:
    return _compiled(pattern).search(words) is not None


def named_chart(question: str) -> str | None:
    """The type of chart that the question names."""
    return next((kind for kind, pattern in NAMED_CHARTS.items() if says(pattern, question)), None)
