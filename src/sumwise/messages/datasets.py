"""Texts about datasets: their sources, profile, storage and glossary, and the commands for them."""

_GLOSSARY_IN_ENGLISH = """\
# What your words mean in this data. A line that begins with # is a comment: remove the # to use an example.
version = 1

# The month in which your financial year begins.
# fiscal_year_start = 4

# Conditions that hold for every question, unless the question names their column.
# default_filters = ["status <> 'Cancelled'"]

[tables]
# Other names for a table.
# customers = ["clients", "accounts"]

[columns]
# Other names for a column. Write table.column where two tables have it.
# sales = ["revenue", "turnover"]

[terms]
# A word, and the SQL condition that it stands for.
# key account = "seats >= 100"

[relationships]
# A column, and the key that it refers to, where this was not found by itself.
# orders.buyer = "customers.id"

[metrics]
# A figure, and how it is computed. It replaces a built-in definition of the same name.
# margin = "SUM(profit) / SUM(sales)"
# basket = {{ sql = "SUM(sales) / COUNT(DISTINCT order_id)", synonyms = ["AOV"], description = "Sales per order" }}
"""

_GLOSSARY_IN_CHINESE = """\
# 这里写明你的用语在这份数据里指什么。以 # 开头的行是注释，去掉 # 即可启用示例。引号、逗号和等号请用英文半角。
version = 1

# 财年从几月开始。
# fiscal_year_start = 4

# 默认筛选：对所有问题都生效，除非问题里提到了这一列。
# default_filters = ["状态 <> '已取消'"]

[tables]
# 表的别名。
# 客户 = ["顾客", "买家"]

[columns]
# 列的别名。两张表都有这一列时，写成 表名.列名。
# 销售额 = ["营收", "流水"]

[terms]
# 一个说法，以及它代表的 SQL 条件。
# 大单 = "销售额 >= 10000"

[relationships]
# 没有被自动发现的表间关系：某一列 = 它指向的主键。
# 订单.买家 = "客户.编号"

[metrics]
# 指标及其算法。与内置指标同名时，以这里为准。
# 毛利率 = "SUM(利润) / SUM(销售额)"
# 客单价 = {{ sql = "SUM(销售额) / COUNT(DISTINCT 订单号)", synonyms = ["单均"], description = "每单销售额" }}
"""

TEXTS = {
    # Sources
    "no_sources": (
        "Name at least one file, folder, dataset or database.",
        "请至少指定一个文件、文件夹、数据集或数据库。",
    ),
    "no_such_file": ("There is no file or folder {path}. Check the path.", "找不到文件或文件夹 {path}，请检查路径。"),
    "not_a_file": (
        "{path} is a pipe or a device, not a file. Save the data to a file first.",
        "{path} 是管道或设备，不是文件。请先把数据保存成文件。",
    ),
    "cannot_open": ("{path} cannot be opened: {reason}.", "无法打开 {path}：{reason}。"),
    "empty_folder": (
        "The folder {path} holds no CSV, Excel, ODS, Parquet or JSON file. Folders inside it are not searched.",
        "文件夹 {path} 里没有 CSV、Excel、ODS、Parquet 或 JSON 文件。子文件夹不会被搜索。",
    ),
    "too_many_files": (
        "A dataset can have at most {most:,} files. Name fewer, or raise SUMWISE_MAX_DATASET_FILES.",
        "一个数据集最多包含 {most:,} 个文件。请减少文件，或调高 SUMWISE_MAX_DATASET_FILES。",
    ),
    "bad_source": (
        "A source is a path, a dataset's id, a database's URL or a pandas DataFrame, not a {kind}.",
        "数据来源应当是路径、数据集 ID、数据库地址或 pandas DataFrame，不能是 {kind}。",
    ),
    "empty_frame": ("The DataFrame {name} has no columns.", "DataFrame {name} 没有任何列。"),
    "changed_meanwhile": (
        "{file} changed while it was being read. Try again once it has been saved.",
        "{file} 在读取过程中被修改了。请等它保存完再试。",
    ),
    "too_large_to_copy": (
        "This step needs a copy of all of {table}, which has more than {most} rows. Narrow it or sum it up with a "
        "query first, or raise SUMWISE_DATABASE_COPY_ROWS.",
        "这一步需要复制整张“{table}”，而它超过了 {most} 行。请先用查询筛选或汇总，或调高 SUMWISE_DATABASE_COPY_ROWS。",
    ),
    "database_alone": (
        "A database is a dataset by itself, and cannot be combined with other sources.",
        "数据库只能单独作为一个数据集，不能与其他数据来源合用。",
    ),
    "database_has_no_files": (
        "{id} is a database, and has no files. To pick up its changes, run: sumwise datasets refresh {id}",
        "{id} 是数据库，没有文件。要同步它的变化，请运行：sumwise datasets refresh {id}",
    ),
    "options_on_database": (
        "Reading options are for files, not for a database.",
        "读取选项只适用于文件，不适用于数据库。",
    ),
    "options_on_stored": (
        "A stored dataset keeps the way it was read. To change that, give the options to: sumwise datasets reread {id}",
        "已保存的数据集会沿用原来的读取方式。如需更改，请把这些选项交给：sumwise datasets reread {id}",
    ),
    "visible_needs_database": (
        "--visible is for a database, not for files.",
        "--visible 只适用于数据库，不适用于文件。",
    ),
    # Keeping
    "no_such_dataset": (
        "There is no dataset {id}. `sumwise datasets list` shows the stored ones.",
        "没有数据集 {id}。可用 `sumwise datasets list` 查看已保存的数据集。",
    ),
    "already_stored": (
        "{id} is a stored dataset already. Name files here.",
        "{id} 已经是保存好的数据集，这里请指定文件。",
    ),
    "bad_name": ("A dataset's name has 1 to {most} characters.", "数据集的名称应为 1 到 {most} 个字符。"),
    "no_such_table": (
        "The dataset has no table {name}. It has: {tables}.",
        "数据集里没有表 {name}。现有的表：{tables}。",
    ),
    "no_such_part": (
        "The dataset has no file {name}. It has: {files}.",
        "数据集里没有文件 {name}。现有的文件：{files}。",
    ),
    "already_added": (
        "{file} has the same content as {other}, which is in the dataset already. "
        "Adding it would count its rows twice.",
        "{file} 与数据集里已有的 {other} 内容相同，再添加会使这些行重复计算。",
    ),
    "nothing_to_replace": (
        "It is not clear which table {file} replaces. Name one with --table: {tables}.",
        "无法确定 {file} 要替换哪张表。请用 --table 指定：{tables}。",
    ),
    "which_sheet": (
        "{file} has several tables that could be meant ({tables}). Choose one with --sheet.",
        "{file} 里有多张可能的表（{tables}），请用 --sheet 指定一张。",
    ),
    "columns_differ": (
        "{file} cannot be added to the table {table}, as their columns differ. Missing: {missing}. New: {extra}. "
        "Correct its header, or use --replace.",
        "{file} 的列与表 {table} 不一致，无法追加。缺少：{missing}；多出：{extra}。请修改表头，或改用 --replace。",
    ),
    "original_changed": (
        "Changed since it was stored: {files}. To use the new content, run: sumwise datasets refresh {id}",
        "{files} 在保存之后有改动。要使用新内容，请运行：sumwise datasets refresh {id}",
    ),
    "cannot_store": (
        "Sumwise cannot write to {path}: {reason}. Nothing that was stored has changed. "
        "Free some space (`sumwise cache clear`), or set SUMWISE_HOME to another folder.",
        "无法写入 {path}：{reason}。已保存的内容没有受到影响。"
        "请腾出空间（`sumwise cache clear`），或把 SUMWISE_HOME 设为别的文件夹。",
    ),
    "damaged": (
        "{path} is damaged or missing. Restore it from a backup, or remove the dataset and add it again.",
        "{path} 已损坏或丢失。请从备份恢复，或删除该数据集后重新添加。",
    ),
    "newer_format": (
        "{path} was written by a newer Sumwise (format {found}; this one reads {known}). Upgrade Sumwise.",
        "{path} 是更新版本的 Sumwise 写入的（格式 {found}，当前支持 {known}）。请升级 Sumwise。",
    ),
    "import_memory": (
        "The import needs more than {megabytes:,} MB of memory. Raise SUMWISE_IMPORT_MEMORY_MB.",
        "导入所需内存超过 {megabytes:,} MB。请调高 SUMWISE_IMPORT_MEMORY_MB。",
    ),
    "nothing_to_remember": (
        "Only an answer with a question and a query can be confirmed.",
        "只有带问题和查询的回答才能确认。",
    ),
    "reading_file": ("Reading {file}", "正在读取 {file}"),
    "profiling": ("Profiling {table}", "正在统计 {table}"),
    "combining": ("Combining the files", "正在合并文件"),
    # Several files as one table
    "origin_column": ("source_file", "来源文件"),
    "combined_name": ("{name}_all", "{name}_全部"),
    "all_files_name": ("all_files", "全部文件"),
    "in_file": ("{file}: {text}", "{file}：{text}"),
    "kinds_differ": (
        "{column} is of another kind in {files} than in the other files, so it is kept as text. "
        "Set its kind with --column-type.",
        "“{column}”在 {files} 中的类型与其他文件不同，因此按文本处理。可用 --column-type 指定类型。",
    ),
    "currencies_differ": (
        "{column} is in different currencies in different files: {currencies}.",
        "“{column}”在各文件中的币种不同：{currencies}。",
    ),
    "column_lacking": (
        "{column} is not in {files}, so it is empty in those rows.",
        "{files} 中没有“{column}”，这些行的该列为空。",
    ),
    "same_content": (
        "{file} has the same content as {other}, so those rows count twice.",
        "{file} 与 {other} 内容相同，这些行会被重复计算。",
    ),
    # Quality
    "no_rows": ("The table has a header but no rows.", "这张表只有表头，没有数据。"),
    "duplicate_rows": (
        "Rows that repeat an earlier row exactly: {count:,}. They are kept, and count in totals.",
        "有 {count:,} 行与前面的行完全相同。这些行已保留，会计入合计。",
    ),
    "empty_columns": ("No values at all in: {columns}.", "以下列完全为空：{columns}。"),
    "much_missing": (
        "{column} is empty in {share:.0%} of the rows ({count:,}).",
        "“{column}”有 {share:.0%} 的行为空（{count:,} 行）。",
    ),
    "repeated_keys": (
        "{column} looks like an identifier, but some rows ({count:,}) repeat an earlier row's.",
        "“{column}”看起来是唯一编号，但有 {count:,} 行与前面的重复。",
    ),
    "far_out": (
        "{column} holds {value:,.15g}, far from its usual values (the median is {median:,.10g}). "
        "If it is a mistake, it distorts totals and averages.",
        "“{column}”中有一个值是 {value:,.15g}，与通常的值相差很远（中位数为 {median:,.10g}）。"
        "若是录入错误，会影响合计和平均值。",
    ),
    "placeholder_date": (
        "{column} holds {value}, which systems often write where there is no date.",
        "“{column}”中出现了 {value}，这常常是系统在没有日期时填入的占位值。",
    ),
    "orphan_rows": (
        "Rows whose {column} is not in {parent}.{parent_column}: {count:,}. They match nothing in {parent}.",
        "有 {count:,} 行的“{column}”在 {parent}.{parent_column} 中找不到，无法与 {parent} 对应。",
    ),
    "repeating_parent": (
        "{column} matches {parent}.{parent_column}, where values repeat. "
        "Joining the two can count a row more than once.",
        "“{column}”对应的 {parent}.{parent_column} 有重复值，关联这两张表可能使同一行被重复计算。",
    ),
    # Glossary
    "glossary_template": (_GLOSSARY_IN_ENGLISH, _GLOSSARY_IN_CHINESE),
    "bad_glossary": ("The glossary ({path}) cannot be used. {fault}", "术语表（{path}）无法使用。{fault}"),
    "no_glossary_file": (
        "SUMWISE_GLOSSARY_FILE names {path}, which does not exist. Create it, even empty, or unset the setting.",
        "SUMWISE_GLOSSARY_FILE 指向的 {path} 不存在。请创建该文件（可以为空），或取消这项设置。",
    ),
    "glossary_too_long": ("A glossary can have at most {most:,} characters.", "术语表最多 {most:,} 个字符。"),
    "glossary_encoding": (
        "The glossary {path} is not UTF-8 text. Save it again with the encoding UTF-8.",
        "术语表 {path} 不是 UTF-8 编码。请另存为 UTF-8。",
    ),
    "glossary_syntax": (
        'Line {number} is not valid TOML ({reason}): {line}\nA line looks like: name = "text" or name = ["one", "two"]',
        '第 {number} 行不符合 TOML 格式（{reason}）：{line}\n每行应形如：名称 = "文字" 或 名称 = ["甲", "乙"]',
    ),
    "glossary_full_width": (
        "Line {number} has the full-width mark {mark!r}. "
        "Type quotes, commas, brackets and = in their plain form: {line}",
        "第 {number} 行有全角符号 {mark!r}。引号、逗号、方括号和等号请用英文半角：{line}",
    ),
    "glossary_version": (
        "It has version {found}, and this Sumwise reads version {known}. Upgrade Sumwise.",
        "它的版本是 {found}，当前的 Sumwise 只支持版本 {known}。请升级 Sumwise。",
    ),
    "glossary_unknown_key": (
        "{name} is not known here. Expected: {known}.",
        "这里不能写 {name}。可以写的有：{known}。",
    ),
    "glossary_twice": ("{name} is given twice.", "{name} 写了两次。"),
    "glossary_month": (
        "fiscal_year_start is a month's number from 1 to 12, without quotes, not {value}.",
        "fiscal_year_start 应当是 1 到 12 的月份数字，不加引号，不能是 {value}。",
    ),
    "glossary_not_a_section": (
        "{name} is a section: write [{name}] on a line of its own.",
        "{name} 是一节的标题，请单独写一行 [{name}]。",
    ),
    "glossary_not_text": (
        "{name} needs text in quotes, and it cannot be empty.",
        "{name} 的值应当是加了引号的文字，且不能为空。",
    ),
    "glossary_relationship_form": (
        'The relationship {name} is to be written as: table.column = "table.column"',
        '关系 {name} 应当写成：表名.列名 = "表名.列名"',
    ),
    "glossary_entry": ("In the entry “{entry}”: {reason}", "条目“{entry}”：{reason}"),
    "glossary_more": ("{fault} (Other entries with faults: {count}.)", "{fault}（另有 {count} 个条目有问题。）"),
    "glossary_no_table": ("There is no table {name}. There is: {known}.", "没有表 {name}。现有：{known}。"),
    "glossary_no_column": (
        "There is no column {name}. There is: {known}. (In SQL, a text value goes in 'single quotes'.)",
        "没有列 {name}。现有：{known}。（SQL 里的文字值要加英文单引号。）",
    ),
    "glossary_same_column": ("A column cannot refer to itself.", "一列不能指向它自己。"),
    "glossary_not_expression": (
        "It must be an expression, such as SUM(amount) or amount > 100, and not a whole statement.",
        "应当是一个表达式，例如 SUM(金额) 或 金额 > 100，而不是整条语句。",
    ),
    "glossary_not_condition": (
        "It must be a condition on one row, such as amount > 100. A total belongs under [metrics].",
        "应当是针对单行的条件，例如 金额 > 100。汇总值请写在 [metrics] 下。",
    ),
    "glossary_not_aggregate": (
        "A metric must sum up rows, such as SUM(profit) / SUM(sales).",
        "指标应当对多行做汇总，例如 SUM(利润) / SUM(销售额)。",
    ),
    "filter_ignored": (
        "A default filter of the glossary was not applied. {text}",
        "术语表中有一条默认筛选没有生效。{text}",
    ),
    # sumwise inspect
    "table_size": ("rows: {rows:,} · columns: {columns:,}", "{rows:,} 行 × {columns:,} 列"),
    "doubtful_reading": (
        "This table may have been read wrongly. Check the rows below; `sumwise inspect --help` lists the corrections.",
        "这张表可能没有读对。请核对下面的内容；`sumwise inspect --help` 列出了更正方法。",
    ),
    "read_file": ("{value}", "{value}"),
    "read_sheet": ("sheet {value}", "工作表 {value}"),
    "read_title": ("title “{value}”", "标题“{value}”"),
    "read_header_rows": ("header in row {value}", "表头在第 {value} 行"),
    "read_encoding": ("{value}", "{value}"),
    "read_separator": ("separator “{value}”", "分隔符“{value}”"),
    "heading_column": ("Column", "列"),
    "heading_kind": ("Kind", "类型"),
    "heading_missing": ("Missing", "缺失"),
    "heading_distinct": ("Distinct", "不同值"),
    "heading_values": ("Values", "取值"),
    "kind_text": ("text", "文本"),
    "kind_number": ("number", "数字"),
    "kind_date": ("date", "日期"),
    "kind_boolean": ("yes/no", "是/否"),
    "fact_sum": ("sum {value}", "合计 {value}"),
    "fact_mean": ("mean {value}", "平均 {value}"),
    "fact_quartiles": ("quartiles {value}", "四分位数 {value}"),
    "approximate_note": ("≈ marks a figure estimated from a sample.", "≈ 表示根据抽样估算。"),
    "more_columns": ("Further columns that do not fit: {count}", "另有 {count} 列未显示"),
    "views_heading": ("Can also be asked about as", "还可以这样提问"),
    "view_line": (
        "{name}: {rows:,} rows from {tables}, with {columns}",
        "{name}：来自 {tables}，共 {rows:,} 行，包含 {columns}",
    ),
    "relationships_heading": ("Relationships", "表间关系"),
    "link_line": ("{ends}  ({facts})", "{ends}（{facts}）"),
    "many-to-one": ("many to one", "多对一"),
    "one-to-one": ("one to one", "一对一"),
    "many-to-many": ("many to many", "多对多"),
    "origin_found": ("found in the data", "自动发现"),
    "origin_declared": ("declared in the database", "数据库中已声明"),
    "origin_glossary": ("from the glossary", "来自术语表"),
    # sumwise datasets
    "help_add": ("Store files, a folder or a database under an id.", "保存文件、文件夹或数据库，并得到一个 ID。"),
    "help_list": ("List the stored datasets.", "列出已保存的数据集。"),
    "help_show": ("Show a dataset's tables and profile.", "显示数据集的表和概况。"),
    "help_extend": ("Add next month's file, or replace a table.", "追加下个月的文件，或替换一张表。"),
    "help_reread": (
        "Read the files again, with these options in place of the earlier ones.",
        "用这些选项代替原来的选项，重新读取文件。",
    ),
    "help_refresh": ("Take in what has changed in the files, folders or database.", "同步文件、文件夹或数据库的变化。"),
    "help_rename": ("Give a dataset another name.", "给数据集改名。"),
    "help_remove": (
        "Delete a dataset with its glossary. Your own files stay.",
        "删除数据集及其术语表，原始文件不受影响。",
    ),
    "help_id": ("the dataset's id", "数据集的 ID"),
    "help_name": ("a name to know it by", "便于辨认的名称"),
    "help_visible": (
        "for a database: a schema, table or column that may be seen; repeat it for more. The rest is hidden",
        "用于数据库：允许访问的模式、表或列，可多次指定；其余一律隐藏",
    ),
    "help_owner": (
        "on a server, the one user who sees it (default: everyone)",
        "在服务器上只对这位用户可见（默认所有人可见）",
    ),
    "help_table": (
        "the table to add to or replace (default: the one with the same columns)",
        "要追加或替换的表（默认为列相同的那张）",
    ),
    "help_replace": ("replace the table's rows instead of adding to them", "替换表中的数据，而不是追加"),
    "help_file": ("only this file (default: all)", "只重读这个文件（默认全部）"),
    "added": ("Stored {name} as {id}", "已将 {name} 保存为 {id}"),
    "updated": ("{name} ({id}) now holds:", "{name}（{id}）现在包含："),
    "next_steps": ('Ask about it: sumwise ask "QUESTION" {id}', '开始提问：sumwise ask "问题" {id}'),
    "renamed": ("{id} is now called {name}.", "{id} 已改名为 {name}。"),
    "removed": ("Removed {id}.", "已删除 {id}。"),
    "none_stored": (
        "No dataset is stored. Add one with: sumwise datasets add FILE",
        "还没有数据集。可以这样添加：sumwise datasets add 文件",
    ),
    "heading_id": ("Id", "ID"),
    "heading_name": ("Name", "名称"),
    "heading_added": ("Added", "添加时间"),
    "heading_tables": ("Tables", "表"),
    # sumwise cache
    "help_cache": ("show its size (the default), or clear it", "show 显示占用（默认），clear 清空"),
    "cache_usage": (
        "The cache takes {used:,.1f} MB of at most {limit:,.0f} MB, in {folder}",
        "缓存占用 {used:,.1f} MB（上限 {limit:,.0f} MB），位于 {folder}",
    ),
    "cache_cleared": (
        "Cleared {freed:,.1f} MB. Stored datasets, glossaries and confirmed answers were kept.",
        "已清理 {freed:,.1f} MB。已保存的数据集、术语表和确认过的回答都还在。",
    ),
    # sumwise glossary
    "help_glossary_show": (
        "Print the glossary, or a commented one to start from.",
        "显示术语表；还没有时显示带注释的模板。",
    ),
    "help_glossary_edit": ("Open the glossary in your editor, then check it.", "用编辑器打开术语表，完成后检查。"),
    "help_glossary_path": (
        "Print where the glossary is, creating it if need be.",
        "显示术语表的位置，不存在时先创建。",
    ),
    "help_glossary_set": ("Check a file, and make its text the glossary.", "检查一个文件，并把它的内容设为术语表。"),
    "help_glossary_check": ("Check the glossary against the data.", "对照数据检查术语表。"),
    "help_glossary_answers": ("List the confirmed answers.", "列出确认过的回答。"),
    "help_glossary_forget": ("Forget a confirmed answer.", "删除一条确认过的回答。"),
    "help_glossary_file": ("a glossary in TOML", "TOML 格式的术语表"),
    "help_question": ("the question that was confirmed", "确认过的问题"),
    "no_editor": (
        "The editor {editor} did not run to its end. Set EDITOR to yours, or open {path} yourself.",
        "编辑器 {editor} 没有正常运行。请把 EDITOR 设为你的编辑器，或自行打开 {path}。",
    ),
    "glossary_fine": ("{path} is in order. Entries in use: {count}.", "{path} 没有问题，生效的条目有 {count} 个。"),
    "glossary_absent": (
        "There is no glossary yet. `sumwise glossary edit` starts one.",
        "还没有术语表。可用 `sumwise glossary edit` 新建。",
    ),
    "glossary_unused": ("Not used with these files. {text}", "不适用于这些文件。{text}"),
    "no_answers": ("No answer has been confirmed for this data.", "这份数据还没有确认过的回答。"),
    "no_such_answer": (
        "No answer is remembered for that question. `sumwise glossary answers` lists them.",
        "没有记住这个问题的回答。可用 `sumwise glossary answers` 查看。",
    ),
    "forgotten": ("Forgotten.", "已删除。"),
}
