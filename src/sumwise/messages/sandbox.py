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
}
