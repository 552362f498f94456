"""Texts of the Python API and of conversations."""

TEXTS = {
    "empty_question": ("The question is empty. Ask something about the data.", "问题是空的。请就数据提一个问题。"),
    "empty_query": ("The query is empty. Write one SELECT statement.", "查询是空的。请写一条 SELECT 语句。"),
    "long_question": (
        "The question has {length:,} characters; the limit is {limit:,}. Ask it more briefly.",
        "问题有 {length:,} 个字符，上限是 {limit:,}。请问得简短些。",
    ),
    "broken_text": (
        "The text holds bytes that are not characters. Set the terminal or the client to UTF-8.",
        "文字中含有无法识别的字节。请把终端或客户端设为 UTF-8。",
    ),
    "no_source": (
        "No data was named. Give a file, a folder, a dataset's id or a database URL.",
        "没有指定数据。请给出文件、文件夹、数据集 id 或数据库 URL。",
    ),
    "bad_source": (
        "A {kind} cannot be a source. Give a path, a dataset's id, a DataFrame, or a dict of names and DataFrames.",
        "{kind} 不能作为数据源。请给出路径、数据集 id、DataFrame，或由表名和 DataFrame 组成的字典。",
    ),
    "bad_choice": (
        "{name} cannot be {given!r}: it must be one of {choices}.",
        "{name} 不能是 {given!r}，只能是 {choices}。",
    ),
    "bad_day": (
        "today cannot be {given!r}: write it as 2026-01-15.",
        "today 不能是 {given!r}，请写成 2026-01-15 这样。",
    ),
    "unknown_setting": ("There is no setting called {name!r}.", "没有名为 {name!r} 的设置。"),
    "misspelt_setting": (
        "There is no setting called {name!r}. Did you mean {near}?",
        "没有名为 {name!r} 的设置。是不是想写 {near}？",
    ),
    "not_text": (
        "The question or query comes first and must be text, not a {kind}. The data comes after it.",
        "第一个参数是问题或查询，应当是文字，而不是 {kind}。数据写在它后面。",
    ),
    "no_dataset": ("There is no dataset {id!r}.", "没有数据集 {id!r}。"),
    "not_owner": (
        "The dataset {id} is shared with everyone, so only the server's operator can change it.",
        "数据集 {id} 是所有人共用的，只有服务器的管理者可以修改。",
    ),
    "no_thread": (
        "There is no conversation {id!r}. `sumwise threads` lists those that exist.",
        "没有对话 {id!r}。用 `sumwise threads` 可以列出现有的对话。",
    ),
    "no_turn": ("The conversation {id} has no answer number {turn}.", "对话 {id} 中没有第 {turn} 个回答。"),
    "no_analysis": ("There is no analysis {id!r}.", "没有分析 {id!r}。"),
    "thread_data_gone": (
        "The data of the conversation {id} was not stored. Name it again.",
        "对话 {id} 的数据没有保存。请重新指定数据。",
    ),
    "threads_newer": (
        "{path} was written by a newer Sumwise (format {found}; this one reads {known}). Upgrade Sumwise.",
        "{path} 是更新版本的 Sumwise 写的（格式 {found}，本版本只能读 {known}）。请升级 Sumwise。",
    ),
    "threads_unusable": (
        "The conversations in {path} cannot be read or written: {reason}. Check the disk and the file's permissions.",
        "无法读写 {path} 中的对话：{reason}。请检查磁盘空间和文件权限。",
    ),
    "not_revisable": (
        "This answer was not built from a question's parts, so it cannot be changed this way. Ask again.",
        "这个答案不是按问题的各部分拼成的，不能这样修改。请重新提问。",
    ),
    "not_confirmable": (
        "Only a question that was answered with one query can be confirmed.",
        "只有用一条查询回答了的问题才能确认。",
    ),
    "no_table": ("This result has no table. {reason}", "这个结果没有表格。{reason}"),
    "bad_ending": (
        "{name} cannot be written: its name must end in {endings}.",
        "无法写入 {name}：文件名的结尾应当是 {endings}。",
    ),
    "would_overwrite_source": (
        "{path} is the data itself, which is never changed. Choose another name.",
        "{path} 就是原始数据，不能覆盖。请换一个文件名。",
    ),
    "low_confidence": ("Low confidence: check this answer before you use it.", "没有把握：请核对后再使用这个答案。"),
    "rows_shown": ("{shown:,} of {total} rows shown.", "显示了 {total} 行中的 {shown:,} 行。"),
    "code": ("Code", "代码"),
}
