"""Texts of the command line."""

TEXTS = {
    # Help
    "about": (
        "A data analyst on your own computer: an answer is right, or it says that it is unsure.",
        "在你自己电脑上运行的数据分析师：答案要么正确，要么明说没有把握。",
    ),
    "commands": ("commands:", "命令："),
    "epilog": (
        'Try: sumwise ask "Total sales by region" sales.xlsx\nEach command has its own --help.',
        '试试：sumwise ask "各地区总销售额" 销售.xlsx\n每个命令都有自己的 --help。',
    ),
    "about_ask": ("Answer one question about files or a database.", "回答一个关于文件或数据库的问题。"),
    "about_chat": ("Ask questions and follow-ups at a prompt.", "在提示符下连续提问和追问。"),
    "about_analyze": ("Analyse in several steps, with charts and a report.", "分多步分析，给出图表和报告。"),
    "about_sql": ("Run your own read-only query.", "运行你自己的只读查询。"),
    "about_check": ("Check a query against a question, with no model.", "对照问题检查一条查询，不调用模型。"),
    "about_run": ("Run an action list or a saved recipe, with no model.", "运行动作列表或已保存的配方，不调用模型。"),
    "about_inspect": ("Show tables, their profile, and how each file was read.", "查看表、数据概况和文件的读取方式。"),
    "about_datasets": ("Add, list, show and remove stored datasets.", "添加、列出、查看和删除保存的数据集。"),
    "about_glossary": ("Show or change a dataset's own terms and metrics.", "查看或修改数据集的术语和指标。"),
    "about_confirm": ("Remember an answer as right, so that it is reused.", "确认一个答案正确，以后沿用。"),
    "about_threads": ("List, show, keep and delete conversations.", "列出、查看、保留和删除对话。"),
    "about_eval": ("Score your own questions with any model.", "用任意模型为你自己的问题集评分。"),
    "about_serve": ("Start the page, the HTTP API and MCP.", "启动网页、HTTP API 和 MCP。"),
    "about_mcp": ("Serve MCP over standard input and output.", "通过标准输入输出提供 MCP 服务。"),
    "about_doctor": (
        "Say which model would be used, and how to fix what is missing.",
        "说明会用哪个模型，以及缺什么、怎么补。",
    ),
    "about_cache": ("Show or clear the cache of files that were read.", "查看或清空已读文件的缓存。"),
    "common_options": ("options of every command", "通用选项"),
    "reading_options": ("correcting how files are read", "纠正文件的读取方式"),
    "export_options": ("saving the result", "保存结果"),
    "help_help": ("show this help", "显示帮助"),
    "help_version": ("show the version", "显示版本"),
    "help_json": ("print one JSON object, also on failure", "输出一个 JSON 对象，失败时也是"),
    "help_verbose": ("trace each stage on standard error", "在标准错误中显示每个阶段"),
    "help_model": (
        "ollama/NAME, embedded/REPO_OR_PATH, deepseek/NAME or openai/NAME",
        "ollama/名称、embedded/仓库或路径、deepseek/名称 或 openai/名称",
    ),
    "help_lang": ("the language of the output (default: the question's)", "输出的语言（默认跟随问题）"),
    "help_question": ("in Chinese or English", "中文或英文的问题"),
    "help_query": ("one SELECT, in DuckDB's dialect", "一条 SELECT 语句，DuckDB 方言"),
    "help_sources": (
        "a file, a folder, a stored dataset's id or a database URL",
        "文件、文件夹、数据集 id 或数据库 URL",
    ),
    "help_mode": (
        "answer with SQL, with tools or with a Python script (default: auto)",
        "用 SQL、工具还是 Python 脚本回答（默认 auto）",
    ),
    "help_thread": (
        "continue this conversation; its data is used if no SOURCE is given",
        "继续这个对话；不给 SOURCE 时沿用它的数据",
    ),
    "help_today": ('the day that "last month" counts from', "“上个月”等说法从哪一天算起"),
    "help_sheet": ("read only this sheet", "只读这个工作表"),
    "help_header_row": (
        "the row of the column names, counted from 1; 0 for none",
        "列名所在的行，从 1 数起；0 表示没有表头",
    ),
    "help_encoding": ("such as utf-8 or gb18030", "如 utf-8 或 gb18030"),
    "help_separator": ("such as ; or tab", "如 ; 或 tab"),
    "help_decimal": ("the decimal mark: . or ,", "小数点的写法：. 或 ,"),
    "help_date_order": ("how to read 03/04/2026", "03/04/2026 这类日期的顺序"),
    "help_column_type": ("text, number, date or boolean; may be repeated", "text、number、date 或 boolean；可重复使用"),
    "help_save_table": ("the complete table, as .xlsx or .csv", "完整的结果表，.xlsx 或 .csv"),
    "help_save_chart": ("the chart, as .png or .svg", "图表，.png 或 .svg"),
    "help_save_report": ("a report, as .html, .md or .ipynb", "报告，.html、.md 或 .ipynb"),
    "help_save_recipe": (
        "a recipe that `sumwise run` repeats on other files",
        "配方，可用 `sumwise run` 在其他文件上重跑",
    ),
    "help_thread_id": (
        "a conversation or an analysis, as `sumwise threads` lists them",
        "对话或分析的 id，见 `sumwise threads`",
    ),
    "help_turn": (
        "only this answer, counted from 1 (when saving, the default is the latest)",
        "只看第几个回答，从 1 数起（保存时默认是最后一个）",
    ),
    "help_turn_to_confirm": (
        "this answer, counted from 1 (default: the latest)",
        "第几个回答，从 1 数起（默认是最后一个）",
    ),
    "help_threads_list": ("List the conversations, newest first.", "列出对话，最新的在前。"),
    "help_threads_show": ("Show a conversation's answers, or save one.", "查看对话中的回答，或保存其中一个。"),
    "help_threads_keep": ("Hold a conversation until it is deleted.", "一直保留这个对话，直到删除。"),
    "help_threads_state": ("Show how far an analysis has come.", "查看分析进行到了哪一步。"),
    "help_threads_history": ("List an analysis's checkpoints, newest first.", "列出分析的检查点，最新的在前。"),
    "help_threads_delete": ("Delete a conversation with its analyses.", "删除对话及其中的分析。"),
    "help_threads_dataset": ("only those about this dataset", "只列出关于这个数据集的对话"),
    "help_threads_undo": ("let it be dropped again once it is old", "不再保留，过旧时可被清除"),
    "chat_epilog": ("At the prompt, /help lists what else can be typed.", "在提示符下输入 /help 可查看其他用法。"),
    # Mistakes
    "usage": ("{problem}. See `{command} --help`.", "用法有误：{problem}。请看 `{command} --help`。"),
    "unknown_command": (
        "There is no command {name!r}. Try: {commands}.",
        "没有 {name!r} 这个命令。可以试试：{commands}。",
    ),
    "question_for_command": (
        'The command comes first: sumwise ask "{question}" FILE',
        '请先写命令：sumwise ask "{question}" 文件',
    ),
    "source_first": (
        '{path} is a file. The question or query comes before it, in quotes: "…" {path}',
        '{path} 是文件。问题或查询要写在它前面，并加上英文引号："…" {path}',
    ),
    "unquoted": (
        'There is no file or folder {word}. If it is part of the question or query, put all of that in quotes: "…"',
        '找不到文件或文件夹 {word}。如果它是问题或查询的一部分，请把整句放进英文引号："…"',
    ),
    "no_command": ("Name a command: {commands}.", "请指定命令：{commands}。"),
    "bad_day": ("{given!r} is not a day such as 2026-01-15", "{given!r} 不是 2026-01-15 这样的日期"),
    "bad_ending": ("the name {given!r} must end in one of {endings}", "文件名 {given!r} 的结尾应当是 {endings} 之一"),
    "no_folder": ("there is no folder {folder}", "没有 {folder} 这个文件夹"),
    "bad_column_type": (
        "--column-type takes COLUMN=KIND, such as zip=text, not {given!r}.",
        "--column-type 的写法是 列名=类型，如 邮编=text，而不是 {given!r}。",
    ),
    "bug": (
        "Sumwise itself failed ({kind}). This is a bug; the details are on standard error.",
        "Sumwise 自身出错了（{kind}）。这是程序缺陷，详情见标准错误。",
    ),
    # Answers
    "low_confidence": (" LOW CONFIDENCE: check this answer before you use it ", " 没有把握：请核对后再使用这个答案 "),
    "computed": ("Computed: {explanation}", "计算方式：{explanation}"),
    "assumed": ("Assumed: {assumption}", "假设：{assumption}"),
    "rows_cut": (
        "{shown:,} rows shown. The result has more than {limit:,}; --save-table writes them all.",
        "显示了 {shown:,} 行。结果超过 {limit:,} 行，用 --save-table 可以保存全部。",
    ),
    "rows_hidden": (
        "{shown:,} of {total:,} rows shown; --save-table writes them all.",
        "显示了 {total:,} 行中的 {shown:,} 行，用 --save-table 可以保存全部。",
    ),
    "saved": ("Saved {path}", "已保存 {path}"),
    "thread_hint": ('Follow up: sumwise ask "…" --thread {thread}', '继续追问：sumwise ask "…" --thread {thread}'),
    "reply_hint": (
        "Reply with a number or in words: sumwise ask 1 --thread {thread}",
        "用序号或文字回答：sumwise ask 1 --thread {thread}",
    ),
    "confirmed": ("Remembered as right: {question}", "已记住这个答案：{question}"),
    # Conversations
    "no_threads": ("There are no conversations.", "还没有对话。"),
    "threads_header": ("id|updated|answers|kept|first question", "id|更新时间|回答数|保留|第一个问题"),
    "history_header": ("time|status|steps done|next", "时间|状态|已完成步数|下一步"),
    "step_succeeded": ("done", "已完成"),
    "step_failed": ("failed", "失败"),
    "step_skipped": ("skipped", "已跳过"),
    "step_waiting": ("not run yet", "尚未运行"),
    "thread_kept": ("{id} is held until you delete it.", "{id} 会一直保留，直到你删除它。"),
    "thread_not_kept": ("{id} will be dropped once it is old.", "{id} 过旧时会被清除。"),
    "thread_deleted": ("Deleted {id}.", "已删除 {id}。"),
    "chat_table": ("{name} ({rows:,} rows): {columns}", "{name}（{rows:,} 行）：{columns}"),
    "chat_try": ("You could ask:", "可以这样问："),
    "chat_greeting": ("/help lists the commands; /quit or Ctrl-D ends.", "输入 /help 查看命令；/quit 或 Ctrl-D 退出。"),
    "chat_commands": (
        "Type a question or a follow-up, or:\n"
        "  /new        start a new conversation about the same data\n"
        "  /sql QUERY  run your own query\n"
        "  /save FILE  save the latest answer as .xlsx, .csv, .png, .svg, .html, .md, .ipynb or .json\n"
        "  /confirm    remember the latest answer as right; after /sql, add the question that it answers\n"
        "  /tables     list the tables and their columns\n"
        "  /quit       end",
        "直接输入问题或追问，或者：\n"
        "  /new        就同样的数据开始新对话\n"
        "  /sql 查询   运行你自己的查询\n"
        "  /save 文件  把最近的回答保存为 .xlsx、.csv、.png、.svg、.html、.md、.ipynb 或 .json\n"
        "  /confirm    确认最近的回答正确，以后沿用；在 /sql 之后使用时，请写上它回答的问题\n"
        "  /tables     列出表和列\n"
        "  /quit       退出",
    ),
    "chat_choose": ("Type a number, or reply in words.", "请输入序号，或直接用文字回答。"),
    "chat_new": ("A new conversation: nothing carries over.", "已开始新对话，不再沿用之前的条件。"),
    "chat_save_what": ("Name the file, as in: /save result.xlsx", "请给出文件名，如：/save 结果.xlsx"),
    "chat_confirm_what": (
        "Say which question this query answers, as in: /confirm Total sales by region",
        "请写上这条查询回答的问题，如：/confirm 各地区总销售额",
    ),
    "chat_no_answer": ("There is no answer yet. Ask a question first.", "还没有答案，请先提问。"),
    "chat_hint": ("Go on later: sumwise chat --thread {thread}", "以后继续：sumwise chat --thread {thread}"),
}
