"""Texts about the worker's limits and the isolation of scripts."""

TEXTS = {
    "out_of_time": (
        "The work was stopped at its time limit of {seconds:g} seconds. Use less data, or raise the limit in the "
        "settings.",
        "已达到 {seconds:g} 秒的时间上限，处理已停止。请减少数据量，或在设置中调高上限。",
    ),
    "out_of_memory": (
        "The work was stopped at its memory limit of {megabytes} MB. Use less data, or raise the limit in the "
        "settings.",
        "已达到 {megabytes} MB 的内存上限，处理已停止。请减少数据量，或在设置中调高上限。",
    ),
    "out_of_files": (
        "The work was stopped at its limit of {count} open files. Raise the limit in the settings if it needs more.",
        "同时打开的文件已达到 {count} 个的上限，处理已停止。如确有需要，请在设置中调高上限。",
    ),
    "out_of_threads": (
        "The script was stopped at its limit of {count} threads and processes.",
        "脚本的线程和进程数已达到 {count} 个的上限，已停止。",
    ),
    "no_folder": (
        "A temporary folder cannot be made in {path}: {reason}. Choose another place with SUMWISE_WORK_FOLDER.",
        "无法在 {path} 中创建临时文件夹：{reason}。请用 SUMWISE_WORK_FOLDER 另选位置。",
    ),
    "worker_died": (
        "The worker process ended unexpectedly (status {status}). {detail}",
        "工作进程意外退出（状态 {status}）。{detail}",
    ),
    "not_portable": (
        "A tool runs in another process, and {name} ({kind}) cannot be taken there. Make it inside the function, or "
        "define the tool in a module that can be imported.",
        "工具在另一个进程中运行，而 {name}（{kind}）无法带过去。请在函数内部创建它，或把工具定义在可导入的模块中。",
    ),
    "out_of_disk": (
        "The script was stopped at its limit of {megabytes} MB of files (SUMWISE_PYTHON_DISK_MB).",
        "脚本写入的文件已达到 {megabytes} MB 的上限（SUMWISE_PYTHON_DISK_MB），已停止。",
    ),
    "out_of_output": (
        "The script was stopped at its output limit of {kilobytes} KB. Set `result` to a DataFrame to return a large "
        "table.",
        "脚本的输出已达到 {kilobytes} KB 的上限，已停止。要返回较大的表，请把 DataFrame 赋给 `result`。",
    ),
    "script_failed": ("The script failed:\n{error}", "脚本运行出错：\n{error}"),
    "script_died": (
        "The script ended unexpectedly (status {status}). {detail}",
        "脚本意外退出（状态 {status}）。{detail}",
    ),
    "no_result": (
        "The script gave no result. It must set `result`, or print one JSON object.",
        "脚本没有给出结果。它应当给 `result` 赋值，或打印一个 JSON 对象。",
    ),
    "too_many_columns": (
        "The script's object has more than {count} keys, and each would be a column. Set `result` to a DataFrame.",
        "脚本给出的对象超过 {count} 个键，而每个键都会成为一列。请把 DataFrame 赋给 `result`。",
    ),
    "unavailable": (
        "Python steps cannot run, because isolation with {backend} is not available: {reason}. A script never runs "
        "without isolation. To use Docker, set SUMWISE_PYTHON_ISOLATION=docker.",
        "无法运行 Python 步骤，因为 {backend} 隔离不可用：{reason}。脚本绝不会在没有隔离的情况下运行。"
        "要改用 Docker，请设置 SUMWISE_PYTHON_ISOLATION=docker。",
    ),
    "docker_unavailable": (
        "Python steps cannot run, because isolation with Docker is not available: {reason}. A script never runs "
        "without isolation. Install and start Docker, then run `docker pull {image}`.",
        "无法运行 Python 步骤，因为 Docker 隔离不可用：{reason}。脚本绝不会在没有隔离的情况下运行。"
        "请安装并启动 Docker，然后运行 `docker pull {image}`。",
    ),
    "other_system": ("it belongs to another operating system", "它属于另一种操作系统"),
    "probe_read": ("a test script could read a file outside its folder", "测试脚本读到了它的文件夹之外的文件"),
    "probe_ended": ("a test script ended with status {status}", "测试脚本以状态 {status} 退出"),
    "expected_size": ("a size such as 512m or 2g", "类似 512m 或 2g 的大小"),
    "expected_one_of": ("one of {choices}", " {choices} 之一"),
}
