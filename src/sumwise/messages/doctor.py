"""The report of `sumwise doctor`."""

TEXTS = {
    "help_download": (
        "Fetch the embedded model now, so that later questions need no network.",
        "现在就获取内置模型，之后提问便无需联网。",
    ),
    "help_unload": ("Free the memory that the embedded model holds.", "释放内置模型占用的内存。"),
    "state_ok": ("ok", "正常"),
    "state_missing": ("missing", "缺少"),
    "state_problem": ("problem", "故障"),
    "topic_model": ("Model", "模型"),
    "topic_ready": ("Ready", "就绪"),
    "topic_memory": ("Memory", "内存"),
    "topic_privacy": ("Your data", "数据去向"),
    "topic_home": ("Storage", "存储"),
    "topic_isolation": ("Isolation", "隔离"),
    "topic_postgres": ("PostgreSQL", "PostgreSQL"),
    "topic_spark": ("Spark", "Spark"),
    "chosen": ("{name}. {reason}", "{name}。{reason}"),
    "server_answers": ("The server answers, and does not refuse the key.", "服务有应答，且未拒绝密钥。"),
    "in_ollama": ("Ollama is running, and has the model.", "Ollama 正在运行，且已有该模型。"),
    "on_disk": ("The model is at {path}, and needs no network.", "模型位于 {path}，无需联网。"),
    "not_downloaded": (
        "The first question that needs the model will fetch it. To do that now, run `sumwise doctor --download`.",
        "第一次用到模型时会自动获取。要现在获取，请运行 `sumwise doctor --download`。",
    ),
    "loaded": (
        "The model is in memory until it has been idle for a while. `sumwise doctor --unload` frees it now.",
        "模型正驻留在内存中，闲置一段时间后会自动退出。运行 `sumwise doctor --unload` 可立即释放。",
    ),
    "stays": ("Nothing leaves this machine.", "任何数据都不会离开本机。"),
    "stays_with_server": (
        "Prompts go to a server on this machine, and leave it only if that server passes them on.",
        "提示词只发往本机上的服务；除非该服务再转发，否则不会离开本机。",
    ),
    "leaves": (
        "Questions, table and column names, some cell values and results LEAVE this machine for the model's server. "
        "To keep them here, use --model embedded.",
        "问题、表名、列名、部分单元格的值和结果会离开本机，发往模型服务。要留在本机，请用 --model embedded。",
    ),
    "home": ("Datasets and conversations are kept in {path}.", "数据集和对话保存在 {path}。"),
    "home_unwritable": (
        "{path} cannot be written ({reason}). Set SUMWISE_HOME to another folder.",
        "无法写入 {path}（{reason}）。请把 SUMWISE_HOME 设为别的文件夹。",
    ),
    "isolated": ("Python steps are isolated with {backend}.", "Python 步骤通过 {backend} 隔离。"),
    "installed": ("The driver is installed.", "驱动已安装。"),
    "not_installed": (
        'Needed only to query such a database. In the Sumwise folder, run: pip install ".[{extra}]"',
        '只有查询这种数据库时才需要。请在 Sumwise 的文件夹中运行：pip install ".[{extra}]"',
    ),
    "unloaded": ("The embedded model's memory has been freed.", "已释放内置模型占用的内存。"),
    "none_loaded": ("No embedded model is in memory.", "内存中没有内置模型。"),
}
