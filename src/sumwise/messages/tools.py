"""Texts about tools, action lists and the steps of a plan."""

TEXTS = {
    # Plans
    "plan_unreadable": ("The plan {path} cannot be read: {reason}.", "无法读取计划 {path}：{reason}。"),
    "plan_not_json": (
        "The plan {path} is not valid JSON: see line {line}, column {column}.",
        "计划 {path} 不是有效的 JSON：请检查第 {line} 行第 {column} 列。",
    ),
    "plan_not_text": (
        "The plan {path} is not JSON text. Save it as UTF-8.",
        "计划 {path} 不是 JSON 文本。请保存为 UTF-8。",
    ),
    "plan_too_large": (
        "A plan may be at most {megabytes} MB, and may not be nested deeply.",
        "计划不能超过 {megabytes} MB，也不能嵌套过深。",
    ),
    "not_an_action_list": (
        'An action list is a JSON array of steps, such as [{{"tool": "load_csv", "args": {{"path": "sales.csv"}}}}].',
        '动作列表是由步骤组成的 JSON 数组，例如 [{{"tool": "load_csv", "args": {{"path": "sales.csv"}}}}]。',
    ),
    "bad_action": (
        'Step {number} must be an object with "tool" and "args", or with "kind" (python or sql) and "code".',
        '第 {number} 步必须是包含 "tool" 和 "args" 的对象，或包含 "kind"（python 或 sql）和 "code" 的对象。',
    ),
    "bad_action_field": (
        'In step {number}, "{field}" must look like {example}.',
        '第 {number} 步的 "{field}" 应形如 {example}。',
    ),
    "no_steps": ("The plan has no steps.", "计划中没有任何步骤。"),
    "too_many_steps": ("A plan may have at most {limit} steps.", "一个计划最多只能有 {limit} 步。"),
    "in_step": ("Step {number} ({what}): {error}", "第 {number} 步（{what}）：{error}"),
    "bad_step_name": (
        "A step cannot be named {name}: use up to 64 letters, digits and underscores, and a name only once.",
        "步骤不能命名为 {name}：名称最多由 64 个文字、数字和下划线组成，且不能重复。",
    ),
    "unknown_table": (
        "There is no table named {name} at this point. The tables are: {tables}.",
        "此时还没有名为 {name} 的表。现有的表：{tables}。",
    ),
    "no_tables": (
        "There is no table named {name} at this point. Load a file first, or give it as a source.",
        "此时还没有名为 {name} 的表。请先加载文件，或把文件作为数据源给出。",
    ),
    "script_syntax": (
        "The script is not valid Python: line {line}: {reason}",
        "脚本不是有效的 Python：第 {line} 行：{reason}",
    ),
    "script_too_large": (
        "A script may have at most {characters} characters, and may not be nested deeply.",
        "脚本最多 {characters} 个字符，且不能嵌套过深。",
    ),
    "skipped": ("Not run, because it needs {name}, which failed.", "未运行，因为它依赖的 {name} 失败了。"),
    "newer_results": (
        "The results in {path} were written by a newer Sumwise. Upgrade it to use them.",
        "{path} 中的结果由更新版本的 Sumwise 写入。请升级后再使用。",
    ),
    "cannot_keep_results": ("Results cannot be kept in {path}: {reason}", "无法在 {path} 中保存结果：{reason}"),
    "shape": ("{name}: {rows:,} × {columns:,} (rows × columns)", "{name}：{rows:,} 行 × {columns:,} 列"),
    "types": ("Types: {types}", "类型：{types}"),
    "step_failed": ("{name}: {error}", "{name}：{error}"),
    # The registry
    "unknown_tool": (
        "There is no tool named {name}. The tools are: {tools}.",
        "没有名为 {name} 的工具。可用的工具：{tools}。",
    ),
    "disabled": (
        "The tool {name} is not among the setting enabled_tools, which lists: {tools}.",
        "工具 {name} 不在设置 enabled_tools 之中。已启用的工具：{tools}。",
    ),
    "enabled_but_unknown": (
        "The setting enabled_tools lists {name}, which is not installed. The tools are: {tools}.",
        "设置 enabled_tools 中的 {name} 并未安装。可用的工具：{tools}。",
    ),
    "broken_package": (
        "The tools in {name} cannot be loaded: {error}. Repair or uninstall that package.",
        "无法加载 {name} 中的工具：{error}。请修复或卸载该软件包。",
    ),
    "unknown_argument": (
        "{tool} has no argument {name}. It takes: {signature}",
        "{tool} 没有参数 {name}。用法：{signature}",
    ),
    "missing_argument": (
        "{tool} needs the argument {name}. It takes: {signature}",
        "{tool} 缺少参数 {name}。用法：{signature}",
    ),
    "bad_argument": (
        "The argument {name} of {tool} cannot be {value}. Expected: {expected}.",
        "{tool} 的参数 {name} 不能是 {value}。应为：{expected}。",
    ),
    "expected_choice": ("one of {choices}", "{choices} 之一"),
    "expected_aggregations": (
        "{{column: function}}, where a function is one of {choices}",
        "{{列名: 函数}}，其中函数是 {choices} 之一",
    ),
    "tool_broke": (
        "The tool {tool} broke with an error that it does not handle: {error}",
        "工具 {tool} 遇到了它没有处理的错误：{error}",
    ),
    "no_table": ("The tool {tool} returned no table.", "工具 {tool} 没有返回表。"),
    # Files
    "outside": (
        "{path} is outside the working folder. Give it as a source, or run from a folder that holds it.",
        "{path} 不在工作文件夹之内。请把它作为数据源给出，或在包含它的文件夹中运行。",
    ),
    "not_given": ("{path} is not one of the files that were given: {files}.", "{path} 不是已给出的文件之一：{files}。"),
    "no_file": (
        "There is no file {path}. Paths are relative to the working folder.",
        "找不到文件 {path}。路径是相对于工作文件夹的。",
    ),
    "file_is_empty": ("{path} holds no table.", "{path} 中没有表。"),
    "first_table": (
        "{path} holds {count} tables there, and only the first was loaded. Give the file as a source for the others.",
        "{path} 的该位置有 {count} 张表，只加载了第一张。要使用其他表，请把文件作为数据源给出。",
    ),
    # Columns
    "missing_column": (
        "The table {table} has no column {column}. Its columns are: {columns}.",
        "表 {table} 中没有列 {column}。它的列有：{columns}。",
    ),
    "derived": ("The column {column} was derived from {source}.", "列 {column} 由 {source} 推导得出。"),
    "kind_text": ("text", "文字"),
    "kind_number": ("numbers", "数字"),
    "kind_date": ("dates", "日期"),
    "kind_boolean": ("true or false", "是/否"),
    "wrong_kind": (
        "The column {column} holds {kind}, but this needs {wanted}.",
        "列 {column} 的内容是{kind}，而这里需要{wanted}。",
    ),
    "function_needs_numbers": (
        "{function} needs numbers, but the column {column} holds {kind}.",
        "{function} 需要数字，但列 {column} 的内容是{kind}。",
    ),
    # Conditions and formulas
    "expression_syntax": (
        "This cannot be read: {text}. Write it like amount > 5000 and region == 'East', with `backticks` around a "
        "column name that has spaces or signs.",
        "无法理解：{text}。请写成 金额 > 5000 and 地区 == '华东' 的形式；含空格或符号的列名要用 `反引号` 括起来。",
    ),
    "expression_refused": (
        "This is not allowed: {text}. Use only columns, constants, comparisons and arithmetic: no calls and no "
        "attributes. Put `backticks` around a column name that has brackets or dots.",
        "不允许这样写：{text}。只能使用列、常量、比较和算术运算，不能调用函数或访问属性。"
        "含括号或点的列名要用 `反引号` 括起来。",
    ),
    "expression_too_large": (
        "A condition or formula may have at most {characters} characters and {depth} levels.",
        "条件或公式最多 {characters} 个字符、{depth} 层。",
    ),
    "not_a_test": (
        "{text} is not something that is true or false for each row.",
        "{text} 不是对每一行成立或不成立的条件。",
    ),
    "not_a_date": (
        "{text} is not a date. Write the year first, as in '2024-01-31'.",
        "{text} 不是日期。请把年份写在前面，例如 '2024-01-31'。",
    ),
    "kinds_differ": (
        "In {text}, {first} and {second} cannot be used together like this. Text and dates go in quotes.",
        "在 {text} 中，{first}和{second}不能这样一起使用。文字和日期要加引号。",
    ),
    "compared_with_text": (
        "In {text}, the column holds text such as {example}. Compare it with text of that form, in quotes.",
        "在 {text} 中，该列的内容是 {example} 这样的文字。请用同样形式的文字加引号来比较。",
    ),
    "first_moment": (
        "'{text}' was taken as {moment}, and {count:,} rows lie later in that period. To include it whole, compare "
        "with < '{next}'; to start after it, with >= '{next}'.",
        "'{text}' 按 {moment} 处理，而该期间内还有 {count:,} 行晚于这一时刻。要包含整个期间，请写 < '{next}'；"
        "要从该期间之后开始，请写 >= '{next}'。",
    ),
    # What single tools refuse
    "lengths_differ": (
        "{first} and {second} must have the same number of items.",
        "{first} 和 {second} 的项数必须相同。",
    ),
    "both_or_neither": ("Give both {first} and {second}, or neither.", "{first} 和 {second} 要么都给出，要么都不给。"),
    "must_be_positive": ("{name} must be greater than zero.", "{name} 必须大于零。"),
    "nothing_to_aggregate": (
        'agg must name a column, as in {{"amount": "sum"}}.',
        'agg 至少要指定一列，例如 {{"金额": "sum"}}。',
    ),
    "pivot_needs_two": (
        "A pivot table needs different columns in rows and columns.",
        "透视表的 rows 和 columns 必须是不同的列。",
    ),
    "pivot_too_wide": (
        "{column} has {count} values, and a pivot table may have at most {limit} columns. Put it in rows.",
        "{column} 有 {count} 个不同的值，而透视表最多 {limit} 列。请把它放在 rows 中。",
    ),
    "needs_two_numbers": ("A correlation needs at least two columns of numbers.", "计算相关性至少需要两个数字列。"),
    "needs_name": ("The new column needs a name.", "新列需要一个名称。"),
    "needs_groups": ("by must name at least one column.", "by 至少要指定一列。"),
    "no_dates": ("The column {column} has no dates.", "列 {column} 中没有日期。"),
    "not_a_period": (
        "{text} is not a period. Write 2024, 2024-Q1, 2024-01, 2024-W05 or 2024-01-31.",
        "{text} 不是期间。请写成 2024、2024-Q1、2024-01、2024-W05 或 2024-01-31。",
    ),
    "periods_unlike": (
        "before and after must be two different periods of the same length, such as two months.",
        "before 和 after 必须是两个长度相同的不同期间，例如两个月份。",
    ),
    "empty_period": (
        "There are no rows in {period}. The data has: {periods}.",
        "{period} 没有数据。有数据的期间：{periods}。",
    ),
    "chart_too_large": (
        "A chart is drawn from at most {limit:,} rows. Group the table first.",
        "图表最多使用 {limit:,} 行数据。请先分组汇总。",
    ),
    # What they remark
    "nothing_matches": ("No row meets the condition {condition}.", "没有满足条件 {condition} 的行。"),
    "dropped_duplicates": ("Duplicate rows removed: {count:,}.", "删除了 {count:,} 个重复行。"),
    "not_filled": (
        "These columns hold another kind of value, and keep their blanks: {columns}.",
        "以下列的类型与填充值不同，空值未填充：{columns}。",
    ),
    "ties_kept": ("More than {n} rows were kept, because of ties.", "由于存在并列，保留的行数多于 {n}。"),
    "too_few_for_zscore": (
        "Among so few values, none can be {threshold:g} standard deviations from the mean. Try the method iqr.",
        "数值太少，不可能有值偏离平均值 {threshold:g} 个标准差。可以改用 iqr 方法。",
    ),
    "too_few_to_judge": (
        "Rows not judged, because their group has fewer than {least} values: {count:,}.",
        "有 {count:,} 行所在的组少于 {least} 个值，未作判断。",
    ),
    "no_spread": (
        "Most values of {column} are the same, so every other value counts as an outlier. Try the method zscore.",
        "{column} 的大多数值都相同，因此其余的值全部被判为异常。可以改用 zscore 方法。",
    ),
    "outliers_iqr": (
        "Values of {column} more than {threshold:g} interquartile ranges outside the quartiles: {count:,} of {rows:,}.",
        "{column} 的 {rows:,} 个值中，有 {count:,} 个超出上下四分位数 {threshold:g} 倍四分位距以上。",
    ),
    "outliers_zscore": (
        "Values of {column} more than {threshold:g} standard deviations from the mean: {count:,} of {rows:,}.",
        "{column} 的 {rows:,} 个值中，有 {count:,} 个偏离平均值 {threshold:g} 个标准差以上。",
    ),
    "no_keys_match": (
        "No value of {left} matches a value of {right}. Check that these are the right keys.",
        "{left} 与 {right} 没有任何相同的值。请检查关联列是否正确。",
    ),
    "unmatched_kept": (
        "Rows of the left table that have no partner, and are kept with blanks: {count:,}.",
        "左表有 {count:,} 行没有匹配项，已保留并留空。",
    ),
    "unmatched_dropped": (
        "Rows of the left table that have no partner, and are left out: {count:,}.",
        "左表有 {count:,} 行没有匹配项，未计入结果。",
    ),
    "many_to_many": (
        "Values repeat in both {left} and {right}, so the merge multiplied rows and sums over it may be too large.",
        "{left} 和 {right} 中都有重复值，合并后行数成倍增加，求和结果可能偏大。",
    ),
    "keys_as_text": ("The numbers in {column} were matched as text.", "{column} 中的数字已按文字进行匹配。"),
    "reconciled": (
        "Keys that agree: {agree:,}; only on the left: {only_left:,}; only on the right: {only_right:,}; with "
        "different amounts: {different:,}; with different numbers of rows: {repeated:,}.",
        "一致 {agree:,} 项；仅左表有 {only_left:,} 项；仅右表有 {only_right:,} 项；数值不同 {different:,} 项；"
        "行数不同 {repeated:,} 项。",
    ),
    "rows_without_date": (
        "Rows left out because {column} is blank: {count:,}.",
        "有 {count:,} 行的 {column} 为空，未计入任何期间。",
    ),
    "unfinished_period": (
        "The data ends on {day}, so {period} may be incomplete.",
        "数据截止到 {day}，{period} 可能不完整。",
    ),
    "change_explained": (
        "The total of {column} went from {old:,.15g} in {before} to {new:,.15g} in {after}.",
        "{column} 的合计从 {before} 的 {old:,.15g} 变为 {after} 的 {new:,.15g}。",
    ),
}
