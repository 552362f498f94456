"""What is said while a question is answered: its stages, assumptions, refusals and questions back."""

TEXTS = {
    "empty_question": (
        "The question has no words in it. Type what you want to know.",
        "问题里没有文字。请输入想了解的内容。",
    ),
    "long_question": (
        "The question is longer than {limit} characters. Ask one thing at a time.",
        "问题超过了 {limit} 个字符。请一次问一件事。",
    ),
    "took_value": ("“{word}” was taken to mean {values}.", "“{word}”按 {values} 理解。"),
    "took_column": ("“{word}” was taken to mean {column}.", "“{word}”按“{column}”理解。"),
    "took_rows": ("Each row was taken to be one of the “{word}”.", "每一行按一个“{word}”计。"),
    "took_period": ("“{word}” was taken to mean {period}.", "“{word}”按{period}计算。"),
    "took_date": ("Dates are those of {column}.", "日期以“{column}”为准。"),
    "took_file_order": ("The rows were taken in the file's order.", "先后以文件中的行序为准。"),
    "took_definition": ("{definition}. The glossary can define it otherwise.", "{definition}。可在术语表中另行定义。"),
    "confirmed": ("This is the reading that was confirmed earlier.", "沿用了之前确认过的理解方式。"),
    "lacks": ("The data has nothing on “{missing}”. {contents}", "数据里没有“{missing}”。{contents}"),
    "lacks_something": (
        "The data does not hold what this asks about. {contents}",
        "数据里没有回答这个问题所需的内容。{contents}",
    ),
    "contents": ("It has {tables}.", "现有的是：{tables}。"),
    "table_contents": ("{table} ({columns})", "{table}（{columns}）"),
    "which_reading": (
        "This can be read in more than one way, and the results differ. Which do you mean?",
        "这个问题有不止一种理解，结果各不相同。你指的是哪一种？",
    ),
    "no_query": (
        "The model wrote no query that works ({reason}) Try naming the columns as the data does. {contents}",
        "模型没能写出可以运行的查询（{reason}）请试着用数据里的列名来提问。{contents}",
    ),
    "cut": (" Only the first {count} rows are shown.", "只显示前 {count} 行。"),
    "newer_state": (
        "This conversation was saved by a newer version of Sumwise. Upgrade to continue it.",
        "这段对话由更新版本的 Sumwise 保存。请升级后继续。",
    ),
    "no_such_change": ("That part of the question cannot be changed in that way.", "问题的这一部分不能这样修改。"),
    "no_rows_behind": (
        "The rows behind this result cannot be listed, as it came from a freely written query.",
        "这个结果来自自由编写的查询，无法列出它背后的行。",
    ),
    "data_changed": (
        "The data no longer has a column that this answer used. Ask the question again.",
        "数据里已经没有这个回答用到的列。请重新提问。",
    ),
    "stage_link": ("Found in the data: {links}", "在数据中找到：{links}"),
    "stage_unexplained": ("Not understood: {words}", "未能理解：{words}"),
    "stage_certain": (
        "Every word has one reading, so the model is not needed.",
        "每个词都只有一种理解，无需调用模型。",
    ),
    "stage_guided": ("The model chooses among {count} readings.", "由模型在 {count} 种理解中选择。"),
    "stage_free": ("The model writes a query.", "由模型编写查询。"),
    "stage_repair": ("The model corrects its query: {reason}", "由模型修正查询：{reason}"),
    "stage_guard": ("The query only reads this dataset.", "查询只读取这个数据集。"),
    "stage_run": ("Rows in the result: {count}", "结果行数：{count}"),
    "stage_check": ("The checks passed.", "检查通过。"),
}
