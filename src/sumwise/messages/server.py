"""What the server says."""

TEXTS = {
    "help_host": (
        "The address to listen on (127.0.0.1). Any but a loopback address needs SUMWISE_TOKENS.",
        "监听的地址（默认 127.0.0.1）。本机以外的地址需要设置 SUMWISE_TOKENS。",
    ),
    "help_port": ("The port (8000); 0 takes any free one.", "端口（默认 8000）；0 表示任选空闲端口。"),
    "help_open": ("Open the page in the browser.", "在浏览器中打开页面。"),
    "help_folder": (
        "The folder that POST /analyze may read: the working folder, or with tokens none.",
        "POST /analyze 可以读取的文件夹：默认是当前文件夹；设置了令牌时默认没有。",
    ),
    "serving": (
        "Sumwise is at {address} (API: /docs, MCP: /mcp). Press Ctrl-C to stop.",
        "Sumwise 已启动：{address} （API：/docs，MCP：/mcp）。按 Ctrl-C 停止。",
    ),
    "cannot_listen": (
        "Cannot listen on {host}, port {port}: {reason}. Choose another with --port or --host.",
        "无法监听 {host} 的 {port} 端口：{reason}。请用 --port 或 --host 另选一个。",
    ),
    "bad_folder": ("{path}, given as --folder, is not a folder.", "--folder 指定的 {path} 不是文件夹。"),
    "tokens_needed": (
        "Others could reach the server at {host!r}, so it needs tokens: set SUMWISE_TOKENS=OWNER:TOKEN,OWNER:TOKEN.",
        "别人可以通过 {host!r} 访问此服务，因此需要令牌：请设置 SUMWISE_TOKENS=用户:令牌,用户:令牌。",
    ),
    "bad_token_entry": (
        "Entry {number} of the tokens must be OWNER:TOKEN, with a token of at least {least} ASCII characters "
        "and no spaces.",
        "令牌设置的第 {number} 项应写成“用户:令牌”，令牌至少 {least} 个 ASCII 字符，且不含空格。",
    ),
    "token_shared": (
        "Entry {number} of the tokens repeats another owner's token.",
        "令牌设置的第 {number} 项与另一位用户的令牌相同。",
    ),
    "login": (
        "A valid token is needed, sent as 'Authorization: Bearer TOKEN'.",
        "需要有效的令牌，请以“Authorization: Bearer 令牌”发送。",
    ),
    "foreign_host": (
        "This server answers only as localhost or 127.0.0.1. To reach it by another name, give it tokens.",
        "此服务只接受通过 localhost 或 127.0.0.1 的访问。要用其他名称访问，请为它设置令牌。",
    ),
    "foreign_origin": ("Requests from another site's page are refused.", "不接受来自其他网站页面的请求。"),
    "operator_only": (
        "On a server with tokens, only its operator can choose the model.",
        "设置了令牌的服务只能由管理员选择模型。",
    ),
    "no_route": ("There is nothing at this address. /docs lists the routes.", "没有这个地址。/docs 列出了全部接口。"),
    "no_method": ("This address does not take that method.", "这个地址不支持该请求方法。"),
    "bad_request": ("The request cannot be read: {reason}", "无法读取请求：{reason}"),
    "bad_shape": ("The request is not what this route takes. {problems}", "请求的格式不对。{problems}"),
    "too_large": ("That is larger than the limit of {megabytes} MB.", "内容超过了 {megabytes} MB 的上限。"),
    "too_many_files": ("At most {most} files can be uploaded at once.", "一次最多上传 {most} 个文件。"),
    "busy": ("The server is busy. Try again in {seconds} s.", "服务正忙，请在 {seconds} 秒后重试。"),
    "waiting": ("Waiting: {ahead} ahead.", "排队中：前面还有 {ahead} 个。"),
    "waiting_for_model": ("Waiting for the model: {ahead} ahead.", "正在等待模型：前面还有 {ahead} 个。"),
    "bug": (
        "Something went wrong inside Sumwise. The server's log shows where.",
        "Sumwise 内部出错。服务的日志记录了出错的位置。",
    ),
    "model_in_use": (
        "The model cannot be changed while a question is running.",
        "正在回答问题，暂时不能更换模型。",
    ),
    "bad_model": ("That model cannot be chosen. {reason}", "不能选择这个模型。{reason}"),
    "not_a_database": ("Only a database can be refreshed here.", "这里只能刷新数据库。"),
    "database_file": (
        "{name} is a database. Only the server's operator can add one, with `sumwise datasets add`.",
        "{name} 是数据库，只能由管理员用 `sumwise datasets add` 添加。",
    ),
    "no_folder": (
        "This server serves no folder. Upload the file, or start the server with --folder.",
        "此服务没有开放任何文件夹。请上传文件，或在启动时指定 --folder。",
    ),
    "outside_folder": (
        "{name!r} is hidden, or is not under the served folder.",
        "{name!r} 是隐藏文件，或不在开放的文件夹内。",
    ),
    "no_file": ("There is no file {name!r} under the served folder.", "开放的文件夹内没有文件 {name!r}。"),
    "no_table": ("There is no table {name!r}. The tables are: {tables}.", "没有表 {name!r}。现有的表：{tables}。"),
    "no_recipe": ("There is no recipe {id!r}.", "没有配方 {id!r}。"),
    "no_step": ("This analysis has no step {number}.", "这次分析没有第 {number} 步。"),
    "no_rows_behind": (
        "This figure was worked out in several stages, so it has no single list of rows. Its code shows how.",
        "这个数字经过多步计算得出，没有一一对应的明细。可以查看它的代码。",
    ),
    "one_recipe": ("Send either recipe_id or recipe.", "请提供 recipe_id 或 recipe，二者选一。"),
    "nothing_pasted": ("Nothing was pasted.", "没有粘贴任何内容。"),
    "pasted": ("pasted", "粘贴的数据"),
    "example_file": ("orders.csv", "订单.csv"),
    "example_name": ("Example orders", "示例订单"),
}
