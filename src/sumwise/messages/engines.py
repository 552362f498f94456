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
    "not_on_engine": (
        "{what} cannot be run on {engine}. Write the query without it.",
        "{engine} 上无法运行 {what}。请换一种写法。",
    ),
    "untranslatable": (
        "The query cannot be translated for {engine}: {reason}",
        "这条查询无法转换为 {engine} 的写法：{reason}",
    ),
    "server_refused": ("{engine} could not run the query: {reason}", "{engine} 无法运行这条查询：{reason}"),
    "unreadable_value": (
        "The query met {value!r} where it needs a number or a date. Correct that value, or leave its column out.",
        "查询在需要数字或日期的地方遇到了“{value}”。请更正这个值，或不要使用它所在的列。",
    ),
    "unknown_scheme": (
        "Sumwise cannot read {scheme}:// addresses. It reads files on this computer, postgresql:// and sc:// (Spark).",
        "Sumwise 无法读取 {scheme}:// 地址。它支持本机的文件、postgresql:// 和 sc://（Spark）。",
    ),
    "bad_url": (
        "The database's address cannot be read. It should look like {example}",
        "无法解析数据库地址。它应当形如 {example}",
    ),
    "no_database_file": (
        "{path} does not exist, or is not a SQLite or DuckDB file.",
        "{path} 不存在，或者不是 SQLite、DuckDB 文件。",
    ),
    "postgres_secret_in_url": (
        "The address holds a password, and addresses are stored. Take it out, and put it in the environment "
        "variable PGPASSWORD or in the file ~/.pgpass.",
        "地址中含有密码，而地址会被保存。请把密码从地址中去掉，改放在环境变量 PGPASSWORD 或文件 ~/.pgpass 中。",
    ),
    "spark_secret_in_url": (
        "The address holds a token or password, and addresses are stored. Take it out, and put the token in the "
        "environment variable SPARK_CONNECT_AUTHENTICATE_TOKEN.",
        "地址中含有令牌或密码，而地址会被保存。请把它从地址中去掉，"
        "令牌改放在环境变量 SPARK_CONNECT_AUTHENTICATE_TOKEN 中。",
    ),
    "missing_extra": (
        "This database needs a driver that is not installed ({reason}). "
        'In the Sumwise folder, run: pip install ".[{extra}]"',
        '连接这个数据库所需的驱动尚未安装（{reason}）。请在 Sumwise 的文件夹中运行：pip install ".[{extra}]"',
    ),
    "postgres_login": (
        "Logging in to {name} failed: {reason}. Check the user's name, and the password in PGPASSWORD or ~/.pgpass.",
        "登录 {name} 失败：{reason}。请检查用户名，以及 PGPASSWORD 或 ~/.pgpass 中的密码。",
    ),
    "spark_login": (
        "Logging in to {name} failed: {reason}. Check the token in SPARK_CONNECT_AUTHENTICATE_TOKEN.",
        "登录 {name} 失败：{reason}。请检查 SPARK_CONNECT_AUTHENTICATE_TOKEN 中的令牌。",
    ),
    "unreachable": (
        "Cannot connect to {name}: {reason}. Check the address, and that the server is running.",
        "无法连接 {name}：{reason}。请检查地址是否正确、服务器是否在运行。",
    ),
    "connection_lost": (
        "The connection to the database {name} was lost. Ask again, and a new one is made.",
        "与数据库 {name} 的连接中断了。请再问一次，届时会重新连接。",
    ),
    "table_changed": (
        "The table {table} has changed in the database, or is gone. Ask again, and it is read anew.",
        "数据库中的表 {table} 已被修改或删除。请再问一次，届时会重新读取。",
    ),
    "no_tables": (
        "The database {name} has no table that this login can read and that is listed as visible.",
        "数据库 {name} 中没有当前账号可读且被列为可见的表。",
    ),
    "newer_format": (
        "This database was added by a newer Sumwise (format {version}). Upgrade Sumwise, or add the database again.",
        "这个数据库是由更新版本的 Sumwise 添加的（格式 {version}）。请升级 Sumwise，或重新添加该数据库。",
    ),
    "visible_malformed": (
        "{entry!r} is not a valid entry in the list of what is visible. Write schema, table, schema.table, "
        "table.column or schema.table.column, with ! in front to hide it.",
        "“{entry}”不是有效的可见范围。请写成 模式、表、模式.表、表.列 或 模式.表.列；在前面加 ! 表示隐藏。",
    ),
    "visible_unmatched": (
        "{entry!r}, in the list of what is visible, names nothing that could be shown. Check its spelling, "
        "and that this login may read it.",
        "可见范围中的“{entry}”没有对应任何可显示的内容。请检查拼写，以及当前账号是否有读取权限。",
    ),
    "hidden_gone": (
        "Something that the operator has hidden is no longer in the database (entry {number} of the visible list). "
        "It may only have been renamed, so nothing is shown until the operator adds the database again.",
        "管理员隐藏的某项内容已不在数据库中（可见范围的第 {number} 项）。它可能只是被改了名，"
        "因此在管理员重新添加该数据库之前，不会显示任何内容。",
    ),
    "visible_ambiguous": (
        "{entry!r}, in the list of what is visible, could start with a schema or with a table. "
        "Write all three parts, as in sales.*.* or *.sales.*",
        "可见范围中的“{entry}”既可能以模式开头，也可能以表开头。请写全三段，如 sales.*.* 或 *.sales.*",
    ),
    "profiling": ("Profiling {table}", "正在分析 {table}"),
    "table_skipped": ("The table {table} is left out. {reason}", "已跳过表 {table}。{reason}"),
    "sampled": (
        "This profile is partly from a sample: quartiles, frequent values and counts of distinct values are "
        "approximate. Answers use every row.",
        "这份概况部分来自抽样：四分位数、常见值和不同值的个数是近似的。回答问题时使用全部数据。",
    ),
    "estimated": (
        "This profile is from a sample, and the number of rows is an estimate. Answers use every row.",
        "这份概况来自抽样，行数为估计值。回答问题时使用全部数据。",
    ),
}
