"""Texts that belong to no one area."""

TEXTS = {
    "cancelled": ("Cancelled.", "已取消。"),
    "bad_setting": (
        "The setting {name} cannot be {value!r}: it must be {expected}.",
        "设置 {name} 不能是 {value!r}：它应当是{expected}。",
    ),
    "bad_settings_file": ("The settings file {path} cannot be read: {reason}", "无法读取设置文件 {path}：{reason}"),
    "expected_number": ("a number that is not negative", "不小于零的数字"),
    "expected_bool": ("true or false", " true 或 false"),
    "expected_text": ("text", "文字"),
}
