"""What was changed in a query before it ran."""

TEXTS = {
    "syntax": ("Another SQL dialect's syntax was translated.", "已转换其他 SQL 方言的写法。"),
    "function": ("{name} was translated from another SQL dialect.", "已转换其他 SQL 方言的 {name}。"),
    "table": ("There is no table “{written}”; “{real}” was used.", "没有“{written}”这张表，已改用“{real}”。"),
    "column": ("“{written}” was read as “{real}”.", "已把“{written}”理解为“{real}”。"),
    "string": ("“{value}” was read as a value, not as a column.", "已把“{value}”当作取值，而不是列名。"),
    "name": ("“{name}” was read as a name.", "已把“{name}”当作表名或列名。"),
    "today": ("Today was taken to be {day}.", "“今天”按 {day} 计算。"),
    "over_groups": ("{name} was computed over all the groups.", "{name} 按所有分组计算。"),
    "qualified": ("“{name}” was taken from “{table}”.", "“{name}”取自“{table}”。"),
    "join": ("“{table}” was joined on “{column}”.", "已按“{column}”关联“{table}”。"),
    "join_key": (
        "“{table}” and “{other}” were joined on the columns that relate them.",
        "已改用“{table}”与“{other}”之间实际的关联列。",
    ),
    "value": (
        "“{written}” was read as “{real}”, as it is written in “{column}”.",
        "已把“{written}”理解为“{column}”中的“{real}”。",
    ),
    "other_column": (
        "“{value}” is not in “{written}”, so it was looked for in “{real}”.",
        "“{written}”中没有“{value}”，已改在“{real}”中查找。",
    ),
    "any_case": ("“{value}” was matched in upper and lower case.", "匹配“{value}”时不区分大小写。"),
    "partial_date": ("“{name}” was compared by its year or month.", "“{name}”按年份或月份比较。"),
    "as_number": (
        "“{name}” is text and was read as numbers; any other text in it was left out.",
        "“{name}”是文本，已按数字读取，其中不是数字的内容未计入。",
    ),
    "as_date": (
        "“{name}” is text and was read as dates; any other text in it was left out.",
        "“{name}”是文本，已按日期读取，其中不是日期的内容未计入。",
    ),
    "as_text": ("“{name}” was read as text.", "“{name}”已按文本读取。"),
    "is_year": ("“{name}” already holds years.", "“{name}”本身就是年份。"),
    "having": ("{condition} was applied after the figures were computed.", "条件 {condition} 已改在汇总之后筛选。"),
    "subquery": (
        "{name} was computed over the rows that meet the other conditions.",
        "{name} 按满足其余条件的所有行计算。",
    ),
    "grouped": ("The rows were grouped by “{name}”.", "已按“{name}”分组。"),
    "row_of": ("“{name}” was taken from the row with {extreme}.", "“{name}”取自 {extreme} 所在的行。"),
}
