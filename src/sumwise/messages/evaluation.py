"""Texts of `sumwise eval`."""

TEXTS = {
    "help_cases": (
        "a file with one JSON case on each line, or a folder with cases.jsonl; SOURCE serves cases without `files`",
        "每行一个 JSON 用例的文件，或含有 cases.jsonl 的文件夹；没写 `files` 的用例使用 SOURCE",
    ),
    "help_tag": ("score only the cases with this tag", "只评带这个标签的用例"),
    "help_strict": ("exit with 1 unless every case is right", "只要有用例不对，退出码就是 1"),
    # The cases' file
    "unreadable": ("The cases in {path} cannot be read: {reason}.", "无法读取 {path} 中的用例：{reason}。"),
    "not_utf8": ("the file must be saved as UTF-8", "文件应当保存为 UTF-8"),
    "too_large": ("{path} is larger than {megabytes} MB. Split it.", "{path} 超过了 {megabytes} MB，请拆分。"),
    "no_cases": ("{path} holds no cases.", "{path} 中没有用例。"),
    "no_such_tag": ("No case has the tag {tag!r}.", "没有带标签 {tag!r} 的用例。"),
    "bad_case": ("{path}, line {line}: {fault}", "{path} 第 {line} 行：{fault}"),
    "unusable_case": ("Case {id}: {fault}", "用例 {id}：{fault}"),
    "not_an_object": (
        'each line must be one JSON object, such as {{"question": "…", "sql": "…"}}.',
        '每行应当是一个 JSON 对象，如 {{"question": "…", "sql": "…"}}。',
    ),
    "other_version": (
        "the case has format {found}, and this Sumwise reads {known}. Upgrade Sumwise.",
        "用例的格式版本是 {found}，本版本只能读 {known}。请升级 Sumwise。",
    ),
    "bad_field": ("`{name}` must be written like {example}.", "`{name}` 应当写成 {example} 这样。"),
    "nothing_expected": (
        "the case does not say what is right. Give `sql`, or `expect` with `rows`, `values` or `decline`.",
        "用例没有说明正确答案。请给出 `sql`，或带 `rows`、`values`、`decline` 之一的 `expect`。",
    ),
    "too_many_rows": (
        "its query gives more than {limit:,} rows, which cannot be compared.",
        "它的查询结果超过 {limit:,} 行，无法比较。",
    ),
    # Scores
    "right": ("right", "正确"),
    "flagged": ("flagged", "错但提醒"),
    "declined": ("declined", "未作答"),
    "wrong": ("wrong", "错误"),
    "failed": ("failed", "出错"),
    "doubted": ("doubted", "对但存疑"),
    "means_right": ("as expected", "与预期一致"),
    "means_flagged": ("wrong, with low confidence", "答错了，但说明了没有把握"),
    "means_declined": ("no answer to a question that has one", "问题有答案，却没有作答"),
    "means_wrong": ("wrong, with no warning", "答错了，且没有提醒"),
    "means_failed": ("ended in an error", "运行出错"),
    "means_doubted": ("among the right ones: with low confidence", "答对的当中，说没有把握的"),
    "header": ("outcome|cases|share|meaning", "结果|用例数|占比|含义"),
    "expected": ("expected: {value}", "预期：{value}"),
    "got": ("got:      {value}", "实际：{value}"),
    "code": ("code:     {value}", "代码：{value}"),
    "a_refusal": ("no answer", "不作答"),
    "closing": (
        "{right} of {cases} right with {model}. Model calls: {model_calls}. Median time: {median_seconds:.1f} s.",
        "{model}：{cases} 题答对 {right} 题。调用模型 {model_calls} 次，耗时中位数 {median_seconds:.1f} 秒。",
    ),
}
