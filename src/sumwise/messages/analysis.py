"""Texts of analyses, recipes and their exports."""

TEXTS = {
    # Threads
    "nothing_asked": ("Say what is to be analysed.", "请说明要分析什么。"),
    "no_thread": ("There is no analysis {id!r}.", "没有分析 {id!r}。"),
    "bad_thread_id": ("{id!r} is not the id of an analysis.", "{id!r} 不是分析的 id。"),
    "thread_busy": ("The analysis {id} is running elsewhere.", "分析 {id} 正在别处运行。"),
    "thread_newer": (
        "The analysis {id} has format {found}, and this Sumwise knows up to {known}. Upgrade it.",
        "分析 {id} 的格式版本是 {found}，当前 Sumwise 最高支持 {known}。请升级。",
    ),
    "foreign_checkpoint": (
        "The checkpoint database holds another program's data. Set CHECKPOINT_DB_PATH to a file of its own.",
        "检查点数据库中有其他程序的数据。请把 CHECKPOINT_DB_PATH 设为单独的文件。",
    ),
    "checkpoints_unusable": (
        "The checkpoints in {path} cannot be used: {reason}.",
        "无法使用 {path} 中的检查点：{reason}。",
    ),
    "not_under_review": (
        "The analysis {id} has already started, so its plan cannot be changed.",
        "分析 {id} 已经开始，不能再修改计划。",
    ),
    "data_changed": (
        "The data has changed since {id} ran its first steps. Start the analysis again.",
        "{id} 运行前几步之后数据已经变了。请重新分析。",
    ),
    "unfinished": (
        "This analysis was stopped. Go on with: sumwise analyze --resume {id}",
        "这次分析中断了。可以这样继续：sumwise analyze --resume {id}",
    ),
    # Plans
    "planned": ("Plan:", "计划："),
    "review": ("This plan awaits your approval:", "以下计划等待你确认："),
    "bad_plan": ("A plan is a list of one or more questions.", "计划应是包含至少一个问题的列表。"),
    "plan_too_long": (
        "A plan has at most {most} questions of {characters:,} characters each. See `analysis_max_questions`.",
        "计划最多 {most} 个问题，每个最多 {characters:,} 个字符。参见设置 `analysis_max_questions`。",
    ),
    "too_many_questions": (
        "A request has at most {most} questions (`analysis_max_questions`). Not answered: {dropped}.",
        "一次最多 {most} 个问题（`analysis_max_questions`）。未回答：{dropped}。",
    ),
    "bad_reference": ("{word} is not an earlier question of the plan.", "{word} 不是计划中更早的问题。"),
    "by_month": ("{about} by month", "每月的{about}"),
    "by_year": ("{about} by year", "每年的{about}"),
    "by_column": ("{about} by {column}", "各{column}的{about}"),
    "figure_in": ("{figure}, {scope}", "{scope}的{figure}"),
    "given": ("Given that {given}: {question}", "已知{given}：{question}"),
    "excluding": ("excluding {rows}", "排除{rows}"),
    "compared_with": ("compared with {other}", "和{other}相比"),
    "on_last_period": ("period over period", "环比"),
    "rows_of": ("rows of {scope}", "{scope}的记录"),
    "pivot_of": ("pivot of {about} by {rows} and {columns}", "按{rows}和{columns}统计{about}的透视表"),
    "correlation_of": ("correlation between {first} and {second}", "{first}和{second}的相关系数"),
    "highest_period": ("the highest {grain}", "最高的{grain}"),
    "lowest_period": ("the lowest {grain}", "最低的{grain}"),
    "ranks_one_thing": (
        "Only one {column} is left to rank, so something else may be meant.",
        "可供排名的{column}只有一个，问题指的可能是别的。",
    ),
    "number_of": ("number of", "数量"),
    "the_same_for": ("the same for {other}", "{other}呢"),
    "rows_where": ("{rows} with {test}", "{test}的{rows}"),
    "share_of": ("share of {rows}", "{rows}占比"),
    "how_many": ("how many {unit}", "多少{unit}"),
    "without_them": ("{question} without them", "去掉它们后{question}"),
    "correlation_in": ("correlation of {figures}", "{figures}的相关系数"),
    "heading_leader": ("first", "第一名"),
    "heading_runner_up": ("second", "第二名"),
    "heading_lead": ("gap", "差距"),
    "held_against": ("{first} was held against {second}.", "这里拿{first}和{second}相比。"),
    "only": ("keep only {rows}", "只看{rows}"),
    "is_which": ("which {column}", "是哪个{column}"),
    "heading_last": ("last", "最后一名"),
    "no_rest": (
        "Say which rows are to be compared with the rest, and on which figure.",
        "请说明哪些记录要和其余的比较，比较哪个指标。",
    ),
    "scatter_chart": ("scatter chart", "散点图"),
    "all_rows_taken": (
        "“{question}” was answered for all rows, not only for what question {number} found.",
        "“{question}”是按全部数据算的，不只是第 {number} 个问题找到的对象。",
    ),
    "caused_it": ("caused it", "造成的"),
    "how_many_rows": ("how many {table}", "多少个{table}"),
    "in_that_period": ("in that period", "这段时间"),
    "worked_out": ("computed amount", "计算值"),
    "them": ("them", "它们"),
    "each": ("each {thing}", "每{thing}"),
    "that": ("that {thing}", "该{thing}"),
    "those": ("those {thing}", "这些{thing}"),
    # Failures
    "only_changes_explained": (
        "Only a change between two periods can be explained. Name the periods, or ask for a breakdown by a column.",
        "只能解释两个时期之间的变化。请写明时期，或按某一列细分。",
    ),
    "too_short_to_project": (
        "A forecast needs at least {least} complete periods.",
        "预测至少需要 {least} 个完整的时期。",
    ),
    "too_far_to_project": (
        "The data ends on {day}, and a forecast is for the {most} periods after that at most.",
        "数据截止到 {day}，最多只能预测此后的 {most} 期。",
    ),
    "step_failed": ("{error}", "{error}"),
    "skipped": (
        "Not run, because it needs question {number}, which failed.",
        "未运行，因为它依赖的第 {number} 个问题失败了。",
    ),
    "unanswered": ("Not answered: “{question}”. {reason}", "未能回答“{question}”：{reason}"),
    "step_unfinished": ("Step {name} gave no result. {reason}", "步骤 {name} 没有得出结果：{reason}"),
    "nothing_found": (
        "Question {number} found nothing to go on with.",
        "第 {number} 个问题没有找到可以继续分析的对象。",
    ),
    "cannot_build_on": (
        "The result of question {number} does not name a few things to go on with. Ask this as one question.",
        "第 {number} 个问题的结果没有给出可以继续分析的对象。请合成一个问题来问。",
    ),
    "unrelated": (
        "No column links {first} with {second}. Declare the link in the glossary.",
        "{first} 与 {second} 之间没有可关联的列。请在术语表中声明关联。",
    ),
    "no_rows": ("No rows match: {scope}.", "没有符合条件的数据：{scope}。"),
    "needs_two_lists": (
        "Reconciling compares two whole tables. Name two of: {tables}.",
        "对账比较的是两张完整的表。请从中指定两张：{tables}。",
    ),
    "pivot_needs_two": (
        "A pivot table needs two columns to split by. Name both.",
        "透视表需要两个分组列，请都写出来。",
    ),
    "cannot_clean": (
        "“{wish}” is not understood. Duplicates can be dropped, and blanks filled with a given value.",
        "无法理解“{wish}”。可以删除重复行，或用指定的值填充空白。",
    ),
    # Doubts
    "unexplained": ("These words were not understood: {words}.", "这些词没有理解：{words}。"),
    "set_aside": (
        "“{remark}” was taken as a remark, and nothing was computed for it.",
        "“{remark}”被当作背景说明，没有据此计算。",
    ),
    "one_figure_related": (
        "Only {column} was recognised, so it is held against every other figure.",
        "只识别出{column}，所以列出了它与其他各项的相关性。",
    ),
    "figure_not_kept": (
        "The figure of question {number} may not be the one that was used here.",
        "这里用的指标可能不是第 {number} 个问题的指标。",
    ),
    "no_change_computed": (
        "“{question}” speaks of a change, but no change was computed. Name the two periods.",
        "“{question}”问的是变化，结果里却没有算出变化。请写明比较的两个时间段。",
    ),
    "other_readings": ("The question could also mean: {readings}", "这个问题也可能是指：{readings}"),
    "period_guessed": (
        "“{question}” names no period, and was taken to be about {period} too.",
        "“{question}”没有写时间范围，这里也按{period}计算。",
    ),
    "period_dropped": (
        "“{question}” names no period, so it is about all the data and not just {period}.",
        "“{question}”没有写时间范围，这里按全部数据计算，而不只是{period}。",
    ),
    "took_latest": (
        "No two periods were named, so the last two were compared.",
        "没有指明比较哪两期，这里比较的是最后两期。",
    ),
    "projected": (
        "This carries a straight line on from past periods. It knows nothing of seasons or events.",
        "这是按以往各期拟合的直线外推的，没有考虑季节性和突发因素。",
    ),
    "not_one_thing": (
        "“{word}” means one thing, but question {number} singled none out, so all are counted.",
        "“{word}”指的是某一个，但第 {number} 个问题没有选出哪一个，所以统计了全部。",
    ),
    "unclear_reference": (
        "“{word}” may mean more than one column of question {number}'s result. Only the last was used.",
        "“{word}”可能指第 {number} 个问题结果中的多列，这里只用了最后一列。",
    ),
    "no_comparison": (
        "Only what question {number} found is counted. It was not compared with the rest.",
        "只统计了第 {number} 个问题找到的对象，没有与其余的比较。",
    ),
    "given_in_words": (
        "The earlier result was passed on in words, and nothing checked that it was used.",
        "前一步的结果是用文字传入的，无法核实它是否被正确使用。",
    ),
    "purpose_dropped": (
        "This kind of analysis does not fit these columns, so only the figures are given.",
        "这类分析不适用于这些列，所以只给出了数字。",
    ),
    "guessed_amounts": (
        "{left} was compared with {right}, but other columns could be meant. Name the two.",
        "比较的是 {left} 和 {right}，但也可能指别的列。请写明要比较哪两列。",
    ),
    "plan_unchecked": (
        "The model chose these tools, and nothing could check its choice. Read the steps.",
        "这些工具由模型选择，无法核对。请检查各个步骤。",
    ),
    "script_unchecked": (
        "The model wrote this script, and nothing could check its result. Read the code.",
        "这段脚本由模型编写，结果无法核对。请检查代码。",
    ),
    "script_wrong": (
        "The model's script disagreed with a query for the same figures. This is the query's result.",
        "模型的脚本与计算同样数字的查询结果不一致。这里给出的是查询的结果。",
    ),
    # What was done or assumed
    "script_failed": (
        "The model's script did not run. This is a query's result.",
        "模型的脚本没能运行，这里给出的是查询的结果。",
    ),
    "script_checked": ("A query gave the same figures as the script.", "查询得到的数字与脚本一致。"),
    "writing_script": ("The model is writing a script.", "模型正在编写脚本。"),
    "writing_plan": ("The model is choosing tools.", "模型正在选择工具。"),
    "checking": ("The figures that the script must give", "脚本应当得到的数字"),
    "needs_query": ("No enabled tool computes this, so a query does.", "已启用的工具算不了这个，所以改用查询。"),
    "same_period": ("“{question}” keeps the period {period}.", "“{question}”沿用时间范围：{period}。"),
    "same_condition": ("“{question}” keeps the condition: {condition}.", "“{question}”沿用条件：{condition}。"),
    "condition_dropped": (
        "“{question}” does not keep the condition: {condition}.",
        "“{question}”没有沿用条件：{condition}。",
    ),
    "left_out_unfinished": (
        "The data ends on {day}, so its last period was left out of the fit.",
        "数据截止到 {day}，最后一期不完整，未参与拟合。",
    ),
    "took_figure": ("No figure was named, so {column} was taken.", "没有指定指标，按{column}计算。"),
    "took_split": (
        "Of {others}, the change is most concentrated by {column}.",
        "在{others}之中，按{column}看变化最集中。",
    ),
    "took_lists": (
        "Left is {left} ({ours}); right is {right} ({theirs}).",
        "左表是 {left}（{ours}），右表是 {right}（{theirs}）。",
    ),
    "took_regression": ("The line is {y} = slope × {x} + intercept.", "拟合的是 {y} = 斜率 × {x} + 截距。"),
    "took_window": (
        "Each average is over {count} periods that have rows, ending with its own.",
        "每个平均值取截至当期、有数据的 {count} 期。",
    ),
    # Recipes
    "nothing_to_repeat": (
        "Nothing was answered, so there are no steps to save.",
        "没有得到答案，所以没有可保存的步骤。",
    ),
    "not_a_recipe": (
        "This is neither an action list (a JSON array) nor a recipe saved with --save-recipe.",
        "这既不是动作列表（JSON 数组），也不是用 --save-recipe 保存的配方。",
    ),
    "recipe_newer": (
        "This recipe has format {found}, and this Sumwise knows up to {known}. Upgrade it.",
        "这个配方的格式版本是 {found}，当前 Sumwise 最高支持 {known}。请升级。",
    ),
    "bad_recipe": ("The recipe is damaged at {place}: {reason}.", "配方在 {place} 处有误：{reason}。"),
    "recipe_misfit": ("The recipe does not fit this data: {faults}.", "配方与这份数据不匹配：{faults}。"),
    "table_missing": (
        "no file was given for the table {table} (columns {columns})",
        "没有提供表 {table}（含{columns}列）对应的文件",
    ),
    "sources_unused": ("it is like none of the tables {tables}", "它与{tables}中的任何一张表都不像"),
    "table_ambiguous": (
        "The recipe's table {table} could be any of: {tables}. Give one file, or choose a sheet with --sheet.",
        "配方中的表 {table} 可能是：{tables}。请只给一个文件，或用 --sheet 选择工作表。",
    ),
    "column_missing": (
        "{table} has no column {column!r} (unmatched there: {others})",
        "{table} 没有 {column!r} 列（其中未匹配的列：{others}）",
    ),
    "column_kind": (
        "{column!r} in {table} is {found}, and was {wanted}",
        "{table} 的 {column!r} 列是{found}，原来是{wanted}",
    ),
    "value_missing": (
        "The recipe names {value!r}, which {column} does not hold.",
        "配方用到 {value!r}，但 {column} 中没有这个值。",
    ),
    "columns_matched": ("Columns were matched: {columns}.", "列的对应关系：{columns}。"),
    "same_file": ("{file} was read from the working folder.", "{file} 读自工作目录。"),
    "period_now": ("“{phrase}” is now {period}.", "“{phrase}”现在是{period}。"),
    "periods_now": (
        "“{phrase}” and the period compared with it are now {periods}.",
        "“{phrase}”及与之比较的期间现在是{periods}。",
    ),
    "read_as_saved": (
        "The files were read as when the recipe was saved: {options}.",
        "文件按保存配方时的方式读取：{options}。",
    ),
    "not_read_as_saved": (
        "The files could not be read as when the recipe was saved ({options}), so their layout was worked out anew.",
        "文件无法按保存配方时的方式读取（{options}），已重新自动识别。",
    ),
    "columns_missing": (
        "{table} has none of the columns {columns} (it has {others})",
        "{table} 没有这些列：{columns}（现有的列：{others}）",
    ),
    "value_respelt": (
        "{column} now also has {others}, which the condition on {value!r} does not match.",
        "{column} 中现在还有 {others}，针对 {value!r} 的条件不会匹配它们。",
    ),
    "key_repeats": (
        "Values of {column} now repeat in {table}, so the join multiplies rows and totals may be too large.",
        "{table} 的 {column} 现在有重复值，关联后行数成倍增加，合计可能偏大。",
    ),
    "period_stays": (
        "“{phrase}” could not be moved, and still means what it did when the recipe was saved.",
        "“{phrase}”无法随日期移动，仍是保存配方时的时间范围。",
    ),
    "saved_doubt": ("When the recipe was saved: {doubt}", "保存配方时的提示：{doubt}"),
    # Exports
    "no_such_step": ("There is no step {step}. This result has {count}.", "没有第 {step} 步，这个结果共 {count} 步。"),
    "no_table": ("There is no table to save: {reason}", "没有可保存的表格：{reason}"),
    "no_chart": ("This result has no chart.", "这个结果没有图表。"),
    "data_needed": (
        "The complete table must be computed again, and its data is no longer at hand.",
        "完整的表格需要重新计算，但数据已经不在了。",
    ),
    "notebook_intro": (
        "Each cell repeats one question's steps with Sumwise, and calls no model. "
        "`result.to_pandas()` gives a cell's complete table. The findings are those of {day}.",
        "每个单元格用 Sumwise 重复一个问题的步骤，不调用模型。"
        "`result.to_pandas()` 给出完整的表格。文字结论得出于 {day}。",
    ),
    "notebook_sources": ("the files, datasets or DataFrames to read", "要读取的文件、数据集或 DataFrame"),
    # Commands
    "help_request": ("what to analyse, in Chinese or English", "要分析的内容，中文或英文"),
    "help_review": ("show the plan, and wait for approval or an edit", "先显示计划，等待确认或修改"),
    "help_resume": ("go on with an analysis that awaits review or was stopped", "继续一个等待确认或被中断的分析"),
    "help_step": (
        "with --resume: a question of the edited plan; repeat it for each",
        "与 --resume 同用：修改后计划中的一个问题，可重复",
    ),
    "help_plan": ("a JSON file: an action list or a recipe", "JSON 文件：动作列表或配方"),
    "request_or_resume": (
        "Give a request and its data, or --resume ID.",
        "请给出要分析的内容和数据，或使用 --resume ID。",
    ),
    "step_needs_resume": (
        "--step edits a plan, so it needs --resume ID.",
        "--step 用于修改计划，需要与 --resume ID 同用。",
    ),
    "review_prompt": ("Run it? [Y]es, [e]dit, [n]ot now: ", "运行吗？[Y] 运行，[e] 修改，[n] 暂不："),
    "edit_prompt": (
        "Type each question. Enter keeps one, - drops it, and an empty line after the last ends the plan.",
        "请逐条输入问题。直接回车保留原问题，输入 - 删除；在最后输入空行结束。",
    ),
    "resume_hint": ("To go on later: sumwise analyze --resume {id}", "以后可以这样继续：sumwise analyze --resume {id}"),
    "chart_saved": ("Chart: {path}", "图表：{path}"),
    # Headings
    "heading_table": ("table", "表"),
    "heading_column": ("column", "列"),
    "heading_blanks": ("blank cells", "空值数"),
    "heading_skewness": ("skewness of {column}", "{column}的偏度"),
    "heading_kurtosis": ("excess kurtosis of {column}", "{column}的超额峰度"),
    "heading_variation": ("coefficient of variation of {column}", "{column}的变异系数"),
    "heading_geometric_mean": ("geometric mean of {column}", "{column}的几何平均数"),
    "heading_iqr": ("interquartile range of {column}", "{column}的四分位距"),
    "heading_gini": ("Gini coefficient of {column}", "{column}的基尼系数"),
    "heading_projected": ("projected {column}", "预测的{column}"),
    "heading_figure": ("figure", "指标"),
    "heading_other_figure": ("with", "另一指标"),
    "heading_correlation": ("correlation", "相关系数"),
    "heading_rows": ("rows", "行数"),
    "heading_before": ("earlier period", "前一期"),
    "heading_after": ("later period", "后一期"),
    "heading_change": ("change", "变化"),
    "heading_share_of_change": ("share of the change", "占总变化"),
    "heading_usual_from": ("usual from", "正常下限"),
    "heading_usual_to": ("usual up to", "正常上限"),
    "heading_status": ("finding", "核对结果"),
    "heading_difference": ("difference", "差额"),
    "heading_statistic": ("statistic", "统计量"),
    "heading_count": ("count", "个数"),
    "heading_mean": ("mean", "平均值"),
    "heading_deviation": ("standard deviation", "标准差"),
    "heading_least": ("lowest", "最小值"),
    "heading_most": ("highest", "最大值"),
    "heading_lower_quartile": ("lower quartile", "下四分位数"),
    "heading_median": ("median", "中位数"),
    "heading_upper_quartile": ("upper quartile", "上四分位数"),
    "heading_only_left": ("only in {left_df}", "仅{left_df}有"),
    "heading_only_right": ("only in {right_df}", "仅{right_df}有"),
    "heading_different": ("amounts differ", "金额不同"),
    "heading_repeated": ("repeated", "重复"),
    "heading_slope": ("slope", "斜率"),
    "heading_intercept": ("intercept", "截距"),
    "heading_moving": ("moving average", "移动平均"),
    "derived_year": ("{column}_year", "{column}_年份"),
    "derived_quarter": ("{column}_quarter", "{column}_季度"),
    "derived_month": ("{column}_month", "{column}_月份"),
    "derived_week": ("{column}_week", "{column}_周"),
    "derived_hour": ("{column}_hour", "{column}_小时"),
    # Findings
    "no_outliers": ("No value of {column} is unusual.", "{column}没有异常值。"),
    "outliers": (
        "Unusual values of {column}: {count:,}. Most extreme: {entries}.",
        "{column}有 {count:,} 个异常值，最突出的是 {entries}。",
    ),
    "outliers_above": (" Usual values reach {high}.", "正常值的上限是 {high}。"),
    "outliers_below": (" Usual values start at {low}.", "正常值的下限是 {low}。"),
    "outliers_outside": (" Usual values run from {low} to {high}.", "正常范围是 {low} 到 {high}。"),
    "title_outliers": ("Unusual values of {column}", "{column}的异常值"),
    "rose_instead": (" It rose, and did not fall.", "实际是上升，而不是下降。"),
    "fell_instead": (" It fell, and did not rise.", "实际是下降，而不是上升。"),
    "cause": ("{label} {change} ({share} of the change)", "{label} {change}（占变化的 {share}）"),
    "causes": (" The largest parts: {entries}.", "主要来自 {entries}。"),
    "offsets": (" The other way: {entries}.", "反向变动的有 {entries}。"),
    "title_cause": ("Change in {column} by {by}", "各{by}的{column}变化"),
    "correlation": (
        "{first} and {second}: {value:.2f} over {count:,} rows, {kind}",
        "{first}与{second}为 {value:.2f}（{count:,} 行），{kind}",
    ),
    "correlations": ("Correlation of {entries}.", "相关系数：{entries}。"),
    "strong_positive": ("a strong tendency to rise together", "强正相关"),
    "moderate_positive": ("a moderate tendency to rise together", "中等正相关"),
    "weak_positive": ("a weak tendency to rise together", "弱正相关"),
    "strong_negative": ("a strong tendency for one to fall as the other rises", "强负相关"),
    "moderate_negative": ("a moderate tendency for one to fall as the other rises", "中等负相关"),
    "weak_negative": ("a weak tendency for one to fall as the other rises", "弱负相关"),
    "unrelated_figures": ("almost no linear relation", "几乎没有线性关系"),
    "differences": (" Left minus right: {entries}.", "左表减右表：{entries}。"),
    "described": (
        "The values of {column} run from {min} to {max}, with a median of {median} and a mean of {mean}.",
        "{column}在 {min} 到 {max} 之间，中位数 {median}，平均值 {mean}。",
    ),
    "tools_differ": (
        "The tools' figures differed from those of a checked query, so the query's result is given.",
        "工具算出的数字与已核对的查询不一致，因此给出查询的结果。",
    ),
    "took_test": (
        "Two groups are compared by Welch's t-test, and more by a one-way analysis of variance. "
        "A p-value under 0.05 is usually called significant.",
        "两组用 Welch t 检验比较，多组用单因素方差分析。p 值小于 0.05 通常视为差异显著。",
    ),
    "test_needs_groups": (
        "The test needs at least two groups, each with at least two values.",
        "检验至少需要两组，且每组至少有两个值。",
    ),
    "heading_p_value": ("p-value", "p 值"),
    "heading_group_mean": ("mean of {{}}", "{{}}的平均值"),
    "blanks_in": (
        "Columns with blank cells: {count:,} of {columns:,}. The most: {entries}.",
        "{columns:,} 列中有 {count:,} 列含空值，最多的是：{entries}。",
    ),
    "no_blanks": ("No column has blank cells.", "各列都没有空值。"),
    "table_size": ("The table has {rows:,} rows and {columns:,} columns.", "结果有 {rows:,} 行、{columns:,} 列。"),
}
