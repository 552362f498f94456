"""The words for a change between periods, its size and its causes."""

CAUSE = (
    r"为什么|为何|的?(?:主要)?原因(?:是什么)?|归因|(?:主要)?(?:是由?|由)?(?:导致|造成|[拉推][高低]|带动|拉动"
    r"|驱动|拖累|拖了?后腿"
    r"|引起"
    r"|带来|贡献|来自|来源于)(?:最[大多]|了|的)*|解释"
    r"|\b(?:why|explains?|explained|drove|driv\w+|caus\w+|account\w* for|contribut\w+(?: (?:the )?most)?(?: to)?|behind"
    r"|ma[dk]es?(?= the difference)|responsible(?: for)?|to blame|reasons? for)\b"
)
FALL = (
    r"下降|下滑|减少|降低|下?跌幅?|降幅|降(?=得|了)|掉得|(?<=[月度年周])[低少](?=[了，]|$|[这那]么)|变少"
    r"|\b(?:(?:fewer|less)(?=(?: \w+){0,3} in \w+(?: \d+)? than\b)|lost(?= the most)|shr[aiu]nk|drop\w*|fell"
    r"|fall\w*|declin\w+|decreas\w+|dip\w*|(?:go"
    r"|went) down|lower)\b"
)
RISE = (
    r"增长|增[幅速]|上升|增加|上?涨幅?|提[高升]|(?<=[月度年周])[高多](?=[了，]|$|[这那]么)|变多"
    r"|\b(?:more(?=(?: \w+){0,3} in \w+(?: \d+)? than\b)|gain(?:ed"
    r"|s)?(?= (?:the )?most)|improved(?= (?:the )?most)|ris\w+|rose|increas\w+|grow\w*|grew|jump\w*|spike\w*|(?:go"
    r"|went) up|higher)\b"
)
CHANGE = (
    rf"(?:增减|涨跌|变[化动]|增长|增加|减少)(?:金?额|量|幅度)|增减|涨跌|[少多](?=[卖收赚花]了)|差[额值]|变了|{FALL}"
    rf"|{RISE}|变化|变动|差异"
    r"|多\w?了?(?:还是|或者?)少(?:\w(?=了))?了?|相?差(?=了?多少)|[多少](?=了多少)"
    r"|\b(?:chang\w+|differ(?:ence|ed)?(?! from)|swing|movement|delta|moved?(?= (?:the )?most)"
    r"|happened to|(?:more|higher) or (?:fewer|less|lower))\b"
)
SIZE_OF_CHANGE = (
    r"\b(?:(?:the|its|their|that|this) )?(?:(?:dollar|pound|euro|cash|absolute|net|percentage|percent|relative) |% )?"
    rf"(?:go(?:ne)? up or down|up or down|{CHANGE})(?: (?:in|on|of)\b)?|(?:{CHANGE})[率了]?|[环同]比"
)
COMPARES = r"对比|比较|相比|\b(?:compar\w+|versus|vs|against)\b"
PART_OF_IT = (
    r"\b(?:part|share|contribution) (?:in|of|to) (?:it|that)\b"
    r"|\bhow much of (?:that|this|it|the)(?: (?:amount|change|difference|gap|rise|fall|drop|increase|decrease))?"
    r" (?:came|comes|is|was) (?:from|down to|due to)"
)
BOTH_TOTALS = r"这?两个?(?:月|季度|年)各?自?的?(?:总?数字?|合计|总额)|\b(?:both|the two) (?:\w+ )?(?:totals|figures)\b"
BY_HOW_MUCH = r"^(?:by )?how much$|^(?:分别|各自?)?(?:是|为)?多少[元钱]?$"
BY_WHAT_RATE = r"^by what percent(?:age)?$"
EACH_BY_HOW_MUCH = r"^(?:分别|各自?)[多少增减涨降跌][加少长]?了?多少[元钱]?$"
THOSE_THAT_MOVED = (
    rf"(?:{RISE}|{FALL})了?的(?!金?额|幅|量|原因|部分|百分|比)|哪些.*(?:{RISE}|{FALL})|(?:\bwhich|\bwho"
    rf"|s that)\b.* (?:{RISE}|{FALL})"
)
CHANGE_FILLER = (
    rf"{BOTH_TOTALS}和?|了?(?:百分之(?:几|多少)|多少[元钱块]?)|百分比|分别|各自的?|[拆分](?=到)到|拆[一开分]?下?"
    r"|贡献了?|这个|它们?的?|^(?:对(?!比)|再)+"
    r"|\b(?:(?:by )?how (?:much|many)(?: by(?=,|$))?|(?:there|it) (?:were|was)|than|against|set|each one|side by side"
    r"|as a percent(?:age)?|(?:in )?(?:dollars|pounds|euros)|in (?:percent|money)|part (?:in|of)"
    r"|by what amount|the amount by which|first$|include|add|put|take"
    r"|split|its|their|did)\b|'s\b"
)
NAMES_OF_GRAINS = {
    "day": r"[天日]|day",
    "week": r"周|week",
    "month": r"月|month",
    "quarter": r"季|quarter",
    "year": r"年|year",
}
PREVIOUS_PERIOD = (
    r"\bfrom (?:one|each) (?:week|month|quarter|year) to the next\b|"
    r"(?:相?[比较]|[和与跟同])(?:上一?|前一)个?(?:月|季度?|周|年|天|日)(?:相?比较?)?"
    r"|\b(?:from|on|over|than(?: in)?|versus|vs\.?|against|compared (?:with|to)) (?:the )?(?:(?:previous|prior"
    r"|preceding) "
    r"(?:day|week|month|quarter|year|one)|(?:day|week|month|quarter|year|one) before)\b"
)
STEP_BY_STEP = r"环比|\b(?:month|quarter|week)[ -](?:on|over|to)[ -](?:month|quarter|week)\b"
YEAR_ON_YEAR = r"同比|同期|\byear[ -](?:on|over)[ -]year\b|\byoy\b"
OVER_TIME = r"[每各逐按]个?[月周天日]|趋势|走势|\b(?:(?:month|week|dai)ly|trend|(?:by|per|each) (?:month|week|day))\b"
BY_AMOUNT = r"增减|差额|[长加少化动]金?[额量]|多少[元钱块]|\b(?:difference|absolute|dollar|how (?:much|many))\b"
STATES_A_CHANGE = r"\b(?:lower|higher) in\b.* than\b"
NET_CHANGE = (
    r"^(?:the )?(?:net|overall|total) (?:change|difference|movement)\b|(?:净|总体?的?|整体的?|合计)(?:增减|变[化动])"
)
EITHER_WAY = (
    r"(?:变[化动]|波动|增减)(?:金?额|量|幅度)?的?(?:绝对值)?|\b(?:absolute )?(?:changed?|moved?|swing|movement)\b"
)
RATE_OF_CHANGE = r"(?<=增长|下降|变化)率|\b(?:percent(?:age)?|relative) (?=fall|drop|decline|rise|increase|growth)"
IN_MONEY = r"(?<=[加少长降滑动化])金?额(?=最)|\b(?:in )?(?:dollars|pounds|euros)\b|\bin money\b"
PLAIN_PACE = (
    (r"最(?:快|猛|厉害)", "最多"),
    (r"最慢", "最少"),
    (r"\b(?:fastest|furthest|hardest|sharpest)\b", "most"),
    (r"\bslowest\b", "least"),
)
WHICH_CHANGED = r"哪|谁|\b(?:which|who)\b"
ONLY_WHY = (
    r"^(?:(?:分析|解释|说明|找出?|看看)?一?下?[这是]*(?:为什么|为何|(?:什么)?原因(?:是什么)?)呢?"
    r"|(?:(?:explain|tell me|find out) )?why(?: (?:is|was) (?:that|this))?|how come|what happened)$"
)
CAUSE_FILLER = r"主要|最[大多]|\b(?:main(?:ly)?|most(?:ly)?|biggest|the)\b"
BY_RATE = r"[率幅快速]|百分|\b(?:rate|percent\w*|fastest)\b|%"
ITS_TOTAL = r"\b(?:net|overall|total) (?:change|difference|movement)\b"
HAD_MOST_EFFECT = r"的?影响最大|\bha[ds] the (?:biggest|largest|greatest|most) (?:impact|effect|influence)\b"
BY_WHAT_AMOUNT = r"\bby what amount\b"
