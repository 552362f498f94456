"""Texts about choosing, fetching and calling a model."""

TEXTS = {
    # Replies
    "off_grammar": (
        "The model's reply was not in the form asked for. Ask again, or choose another model with --model.",
        "模型的回复不符合要求的格式。请再问一次，或用 --model 换一个模型。",
    ),
    "cut_off": (
        "The model's reply was cut off. Ask a shorter question, or choose another model with --model.",
        "模型的回复中途被截断。请把问题问得简短些，或用 --model 换一个模型。",
    ),
    "prompt_too_long": (
        "The question and the tables' description do not fit in the {limit} tokens of {name}. "
        "Use fewer tables, or raise SUMWISE_MODEL_CONTEXT_TOKENS.",
        "问题和表的说明超出了 {name} 的 {limit} 个词元。请减少表的数量，或调大 SUMWISE_MODEL_CONTEXT_TOKENS。",
    ),
    "empty_reply": (
        "{name} gave an empty reply. Ask again, or choose another model with --model.",
        "{name} 的回复是空的。请再问一次，或用 --model 换一个模型。",
    ),
    "timed_out": (
        "The model at {address} did not finish within {seconds:g} seconds. "
        "Use a smaller model, or raise SUMWISE_MODEL_TIMEOUT_SECONDS.",
        "{address} 上的模型在 {seconds:g} 秒内没有完成。请换用更小的模型，或调大 SUMWISE_MODEL_TIMEOUT_SECONDS。",
    ),
    "unreachable": (
        "The model server at {address} cannot be reached ({reason}). Check the address and the network.",
        "无法连接 {address} 上的模型服务（{reason}）。请检查地址和网络。",
    ),
    "broke_off": (
        "The model server at {address} broke off its reply. Check that it is still running, and ask again.",
        "{address} 上的模型服务中断了回复。请确认它仍在运行，然后再问一次。",
    ),
    "not_a_model_server": (
        "What answers at {address} is not the model server expected. Check the address.",
        "{address} 上应答的不是预期的模型服务。请检查地址。",
    ),
    "server_error": ("{name} failed: {reason}", "{name} 出错：{reason}"),
    "busy": ("{name} is too busy to answer. Try again in a moment.", "{name} 正忙，无法回答。请稍后再试。"),
    "retrying": ("The model server is busy; trying again", "模型服务正忙，正在重试"),
    # Settings
    "bad_address": (
        "{variable} is not a usable address. Write it like {example}.",
        "{variable} 不是可用的地址。请写成 {example} 这样。",
    ),
    "bad_name": (
        "{name!r} does not name a model. Write ollama/NAME, embedded/HUB_REPO_OR_PATH, deepseek/NAME or openai/NAME.",
        "{name!r} 不是模型名。请写成 ollama/名称、embedded/仓库或路径、deepseek/名称 或 openai/名称。",
    ),
    "bad_size": (
        "model_size is one of {choices}, not {given!r}.",
        "model_size 只能是 {choices} 之一，不能是 {given!r}。",
    ),
    "needs_setting": ("{name} needs {variable} to be set.", "使用 {name} 需要先设置 {variable}。"),
    "bad_key": (
        "{variable} holds characters that no key has. Copy the key again.",
        "{variable} 含有密钥中不该有的字符。请重新复制密钥。",
    ),
    "key_refused": ("{address} refused the key. Check {variable}.", "{address} 拒绝了密钥。请检查 {variable}。"),
    "no_balance": (
        "The account at {address} has no balance left. Top it up, or choose a local model with --model.",
        "{address} 的账户余额不足。请充值，或用 --model 换用本地模型。",
    ),
    "unknown_model": (
        "{address} does not know the model {name} ({reason}). Check the name, and that {variable} is the full address "
        "(it often ends in /v1).",
        "{address} 没有模型 {name}（{reason}）。请检查名称，并确认 {variable} 是完整地址（通常以 /v1 结尾）。",
    ),
    # Ollama
    "ollama_not_running": (
        "Ollama is not running at {address}. Start it with `ollama serve`, or use --model embedded, "
        "which needs no server.",
        "{address} 上没有运行 Ollama。请用 `ollama serve` 启动它，或改用无需服务的 --model embedded。",
    ),
    "ollama_not_pulled": (
        "Ollama does not have the model {name}. Get it with `ollama pull {name}`.",
        "Ollama 里没有模型 {name}。请用 `ollama pull {name}` 下载。",
    ),
    "ollama_cannot_chat": (
        "{name} cannot write replies. Get a chat model, for example with `ollama pull {suggested}`.",
        "{name} 不能生成回复。请换用对话模型，例如 `ollama pull {suggested}`。",
    ),
    # The embedded model
    "downloading": ("Downloading {name}", "正在下载 {name}"),
    "converting": ("Converting {name} (once only)", "正在转换 {name}（只需一次）"),
    "loading": ("Loading {name}", "正在加载 {name}"),
    "waiting_for_download": ("Waiting for another Sumwise to fetch {name}", "正在等待另一个 Sumwise 获取 {name}"),
    "falling_back": (
        "The model hub would not give {wanted}, so {name} is used instead.",
        "模型仓库不提供 {wanted}，因此改用 {name}。",
    ),
    "hub_refused": (
        "The model hub at {address} would not give {name} ({reason}). Check the name; for a gated model, set HF_TOKEN.",
        "模型仓库 {address} 不提供 {name}（{reason}）。请检查名称；如果模型需要授权，请设置 HF_TOKEN。",
    ),
    "hub_unreachable": (
        "{name} cannot be downloaded from {address} ({reason}). Check the network, or set HF_ENDPOINT to a mirror, "
        "and ask again: the download goes on where it stopped. With no network, use --model embedded/FILE.gguf.",
        "无法从 {address} 下载 {name}（{reason}）。请检查网络，或把 HF_ENDPOINT 设为镜像地址后重试，"
        "下载会从中断处继续。没有网络时，可用 --model embedded/文件.gguf。",
    ),
    "download_damaged": (
        "The download of {name} was damaged, and has been removed. Ask again to fetch it afresh.",
        "下载的 {name} 已损坏，现已删除。再问一次即可重新下载。",
    ),
    "no_room": (
        "{name} needs {needed:.1f} GB in {path}, which has {free:.1f} GB free. Make room, "
        "or set SUMWISE_MODELS_FOLDER.",
        "{name} 需要 {path} 有 {needed:.1f} GB 空间，现在只有 {free:.1f} GB。请清理空间或设置 SUMWISE_MODELS_FOLDER。",
    ),
    "folder_unwritable": (
        "The models folder {path} cannot be written ({reason}). Set SUMWISE_MODELS_FOLDER to another.",
        "无法写入模型文件夹 {path}（{reason}）。请把 SUMWISE_MODELS_FOLDER 设为别的文件夹。",
    ),
    "reply_cache_unwritable": (
        "The reply cache {path} cannot be written ({reason}). Change SUMWISE_REPLY_CACHE, or unset it.",
        "无法写入回复缓存 {path}（{reason}）。请修改或取消 SUMWISE_REPLY_CACHE。",
    ),
    "no_such_path": (
        "There is no model at {path}. Name a GGUF file, a folder, or a hub repository as OWNER/NAME.",
        "{path} 处没有模型。请指定 GGUF 文件、文件夹，或形如 OWNER/NAME 的模型仓库。",
    ),
    "no_weights": (
        "{name} holds no GGUF or safetensors model of that name.",
        "{name} 里没有相应的 GGUF 或 safetensors 模型。",
    ),
    "not_gguf": ("{path} is not a GGUF model file.", "{path} 不是 GGUF 模型文件。"),
    "not_convertible": (
        "{name} cannot be converted here. Name a GGUF version of it; such repositories usually end in -GGUF.",
        "无法在这里转换 {name}。请改用它的 GGUF 版本，这类仓库的名称通常以 -GGUF 结尾。",
    ),
    "damaged_folder": (
        "The model in {path} is incomplete or damaged ({reason}). Fetch it again.",
        "{path} 里的模型不完整或已损坏（{reason}）。请重新获取。",
    ),
    "newer_format": (
        "{path} was written by a newer Sumwise. Upgrade, or set SUMWISE_MODELS_FOLDER to another folder.",
        "{path} 是更新版本的 Sumwise 写入的。请升级，或把 SUMWISE_MODELS_FOLDER 设为别的文件夹。",
    ),
    "did_not_load": (
        "The model {path} could not be loaded. The file may be damaged, or memory short; {log} has the details.",
        "无法加载模型 {path}。可能是文件已损坏或内存不足，详情见 {log}。",
    ),
    "did_not_stop": (
        "The embedded model's process did not stop. {log} may say why.",
        "内置模型的进程没有停止，原因可查看 {log}。",
    ),
    # Why a model is chosen
    "because_named": (
        "The model setting (--model or SUMWISE_MODEL) names it.",
        "模型设置（--model 或 SUMWISE_MODEL）指定了它。",
    ),
    "because_ollama_model": ("OLLAMA_MODEL names it.", "OLLAMA_MODEL 指定了它。"),
    "because_ollama_has_it": (
        "No model is named, and this is the most suitable one in Ollama.",
        "没有指定模型，而这是 Ollama 里最合适的一个。",
    ),
    "because_no_ollama": (
        "No model is named, and Ollama is not running, so the embedded model is used.",
        "没有指定模型，Ollama 也没有运行，因此使用内置模型。",
    ),
    "because_ollama_unsuitable": (
        "No model is named, and Ollama has no suitable local one, so the embedded model is used.",
        "没有指定模型，Ollama 里也没有合适的本地模型，因此使用内置模型。",
    ),
    "because_ollama_remote": (
        "No model is named, and the Ollama at {address} is another machine's, so the embedded model is used.",
        "没有指定模型，而 {address} 的 Ollama 在另一台机器上，因此使用内置模型。",
    ),
}
