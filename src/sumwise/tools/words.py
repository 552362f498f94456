"""The words that tools know: parts of a date in a column's name, and the names of the columns that they add."""

DATE_PARTS = {
    "year": ("year", "yr", "年份", "年度", "年"),
    "quarter": ("quarter", "qtr", "yearquarter", "季度", "季"),
    "month": ("month", "yearmonth", "年月", "月份", "月度", "月"),
    "week": ("week", "yearweek", "周次", "周"),
    "hour": ("hour", "小时"),
}
DATE_WORDS = ("datetime", "timestamp", "date", "time", "day", "dt", "ts", "at", "on", "日期", "时间", "日")

# A tool's own columns and labels follow the language of the table's headers, not of the question, so that a recipe
# gives the same table whoever runs it.
CHINESE_LABELS = {
    "statistic": "统计量",
    "blank": "(空白)",
    "period": "期间",
    "previous": "对比期",
    "change": "变化",
    "change_rate": "变化率",
    "share_of_change": "变化占比",
    "before": "之前",
    "after": "之后",
    "lower_bound": "下限",
    "upper_bound": "上限",
    "column_a": "列一",
    "column_b": "列二",
    "correlation": "相关系数",
    "rows": "行数",
    "status": "状态",
    "left": "左表",
    "right": "右表",
    "difference": "差额",
    "only_left": "仅左表有",
    "only_right": "仅右表有",
    "different": "数值不同",
    "repeated": "行数不同",
}
