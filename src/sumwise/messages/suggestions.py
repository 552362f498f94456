"""The forms of the questions that are suggested for a dataset."""

TEXTS = {
    "by": ("What is the {figure} by {group}?", "各{group}的{figure}是多少？"),
    "trend": ("Show the monthly trend of {figure}", "{figure}的月度趋势"),
    "top": ("Top 5 {things} by {figure}", "{figure}最高的前5个{things}"),
    "share": ("What is the share of {figure} by {group}?", "各{group}的{figure}占比"),
    "count": ("How many {rows} are there for each {group}?", "各{group}的{rows}数是多少？"),
    "rows": ("How many rows are there?", "一共有多少条记录？"),
}
