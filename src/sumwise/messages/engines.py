"""Texts of the guard and the SQL engines."""

TEXTS = {
    "empty": ("The query is empty. Write one SELECT statement.", "查询是空的。请写一条 SELECT 语句。"),
    "not_text": (
        "The query holds a character that is not text. Type it again, or save it as UTF-8.",
        "查询中含有不是文字的字符。请重新输入，或以 UTF-8 保存。",
    ),
    "too_long": (
        "The query is longer than {limit:,} characters. Shorten it.",
        "查询超过了 {limit:,} 个字符，请缩短。",
    ),
    "too_deep": (
        "The query is nested too deeply. Move its inner parts into WITH clauses.",
        "查询的嵌套层数太多。请把内层部分改写成 WITH 子句。",
    ),
    "syntax": (
        "The SQL has a syntax error at line {line}, column {column}, near {near!r}.",
        "SQL 第 {line} 行第 {column} 列的 {near!r} 附近有语法错误。",
    ),
    "unreadable": (
        "The SQL cannot be read. Look for a quote or comment that is not closed, or a function that lacks an argument.",
        "无法解析这段 SQL。请检查是否有未闭合的引号或注释，或者缺少参数的函数。",
    ),
    "several_statements": (
        "Only one query can run at a time, and this is {count} statements.",
        "一次只能运行一条查询，这里有 {count} 条语句。",
    ),
    "not_a_query": (
        "Only a read-only query can run: one SELECT, or WITH … SELECT.",
        "只能运行只读查询：一条 SELECT 或 WITH … SELECT。",
    ),
    "parameter": (
        "The query has a parameter, {name}. Write its value in its place.",
        "查询中含有参数 {name}。请直接写出它的值。",
    ),
    "function_refused": (
        "The function {name} is unknown or not allowed. A query can only compute from this dataset's tables.",
        "函数 {name} 不存在或不允许使用。查询只能根据本数据集的表进行计算。",
    ),
    "unknown_table": (
        "There is no table {name!r} in this dataset. Its tables are: {tables}.",
        "数据集中没有表“{name}”。现有的表：{tables}。",
    ),
    "unknown_column": (
        "There is no column {name!r} in {tables}. The columns are: {columns}.",
        "{tables} 中没有列“{name}”。现有的列：{columns}。",
    ),
    "column_without_table": (
        "The query uses the column {name!r} but names no table. Add a FROM clause.",
        "查询用到了列“{name}”，但没有指明表。请加上 FROM 子句。",
    ),
    "query_failed": ("The query could not run: {reason}", "查询无法运行：{reason}"),
    "too_slow": (
        "The query was stopped after {seconds:g} seconds. Narrow it, or raise SUMWISE_QUERY_SECONDS "
        "(SUMWISE_EXPORT_SECONDS for a complete result).",
        "查询运行 {seconds:g} 秒后被停止。请缩小查询范围，或调高 SUMWISE_QUERY_SECONDS"
        "（导出完整结果时为 SUMWISE_EXPORT_SECONDS）。",
    ),
    "out_of_memory": (
        "The query needs more memory than its limit of {megabytes:,} MB. Narrow it, or raise SUMWISE_QUERY_MEMORY_MB.",
        "查询所需的内存超过了 {megabytes:,} MB 的上限。请缩小查询范围，或调高 SUMWISE_QUERY_MEMORY_MB。",
    ),
    "result_too_large": (
        "The result holds more than {limit:,} characters. Select less, or raise SUMWISE_RESULT_CHARACTERS.",
        "结果超过了 {limit:,} 个字符。请少选一些内容，或调高 SUMWISE_RESULT_CHARACTERS。",
    ),
    "cannot_export": (
        "A column of the result cannot be written out ({reason}). Cast it to DOUBLE or VARCHAR.",
        "结果中有一列无法写出（{reason}）。请把它转换为 DOUBLE 或 VARCHAR。",
    ),
    "cannot_write": ("{path} cannot be written: {reason}", "无法写入 {path}：{reason}"),
    "cannot_open": ("The database {path} cannot be opened: {reason}", "无法打开数据库 {path}：{reason}"),
    "unknown_time_zone": (
        "There is no time zone {zone!r}. Set SUMWISE_TIME_ZONE to a name such as Asia/Shanghai or UTC.",
        "没有名为“{zone}”的时区。请把 SUMWISE_TIME_ZONE 设为 Asia/Shanghai、UTC 这样的名称。",
    ),
}
