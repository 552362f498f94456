"""Texts of charts, reports and exports."""

TEXTS = {
    "unknown_chart": (
        "There is no chart type {name!r}. Use one of: {names}.",
        "没有 {name!r} 这种图表。可用的有：{names}。",
    ),
    "unknown_format": (
        "There is no format {name!r}. Use one of: {names}.",
        "不支持 {name!r} 格式。可用的有：{names}。",
    ),
    "cannot_write": ("{path} cannot be written: {reason}.", "无法写入 {path}：{reason}。"),
    "chart_no_rows": ("No chart: the result has no rows to draw.", "无法作图：结果中没有可画的数据。"),
    "chart_no_column": (
        "No chart: there is no column {column!r}. The columns are: {columns}.",
        "无法作图：没有 {column!r} 这一列。现有的列：{columns}。",
    ),
    "chart_needs_number": ("No chart: the result has no column of numbers.", "无法作图：结果中没有数值列。"),
    "chart_needs_two_numbers": (
        "No chart: a scatter chart needs two columns of numbers.",
        "无法作图：散点图需要两个数值列。",
    ),
    "chart_needs_label": (
        "No chart: the result is not split by anything. Ask for it by month, or by another column.",
        "无法作图：结果没有分组。请按月份或其他列分组后再画。",
    ),
    "chart_not_numeric": ("No chart: {column} does not hold numbers.", "无法作图：{column} 不是数值列。"),
    "chart_too_sparse": (
        "No chart: {share:.0%} of {column} is missing, and the limit is {limit:.0%}. Fill or filter those rows first.",
        "无法作图：{column} 有 {share:.0%} 缺失，超过了 {limit:.0%} 的上限。请先填充或筛掉这些行。",
    ),
    "chart_negative_share": (
        "No chart: {column} is negative in places or adds up to nothing, so it has no shares. Ask for a bar chart.",
        "无法作图：{column} 含有负数或合计为零，不能表示占比。请改用柱状图。",
    ),
    "chart_not_drawn": ("The chart could not be drawn: {reason}", "图表绘制失败：{reason}"),
    "chart_first_rows": ("From the first {count:,} rows only", "仅含前 {count:,} 行"),
    "chart_added_up": ("Rows with the same label are added up", "标签相同的行已求和"),
    "chart_some_groups": ("{shown} of {count:,} groups", "共 {count:,} 组，显示其中 {shown} 组"),
    "chart_some_bars": ("The first {shown} of {count:,}", "共 {count:,} 项，显示前 {shown} 项"),
    "chart_sample": ("{shown:,} of {count:,} points, evenly spaced", "共 {count:,} 个点，等距抽取 {shown:,} 个"),
    "chart_far_values": ("Far from the rest and not shown: {count:,}", "另有 {count:,} 个极端值未显示"),
    "chart_others": ("{count} others", "其他 {count} 项"),
    "chart_blank": ("(blank)", "（空白）"),
    "chart_count": ("Rows", "行数"),
    "chart_highest": ("Highest: {where}, {figure}", "最高：{where}，{figure}"),
    "chart_lowest": ("Lowest: {where}, {figure}", "最低：{where}，{figure}"),
    "too_wide_for_excel": (
        "Excel holds at most {limit:,} columns. Save the table as CSV.",
        "Excel 最多容纳 {limit:,} 列。请保存为 CSV。",
    ),
    "too_long_for_excel": (
        "A cell of {column} is longer than Excel's {limit:,} characters. Save the table as CSV.",
        "{column} 中有单元格超过了 Excel 的 {limit:,} 个字符上限。请保存为 CSV。",
    ),
    "untitled": ("Analysis", "分析报告"),
    "findings": ("Findings", "结论"),
    "evidence": ("Tables and charts", "表格与图表"),
    "code": ("Code", "代码"),
    "low_confidence": ("Low confidence: check the points below first.", "把握不大：请先核对下面几点。"),
    "computed": ("Computed: {explanation}", "计算方式：{explanation}"),
    "assumed": ("Assumed: {assumption}", "假设：{assumption}"),
    "rows_shown": ("The first {shown} of {count} rows.", "共 {count} 行，显示前 {shown} 行。"),
    "title_bar": ("{y} by {x}", "各{x}的{y}"),
    "title_line": ("{y} by {x}", "{y}趋势"),
    "title_scatter": ("{y} against {x}", "{x}与{y}"),
    "title_histogram": ("Distribution of {x}", "{x}的分布"),
    "title_share": ("{y} by {x}", "各{x}的{y}"),
}
