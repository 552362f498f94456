"""The words that hold a figure against another: an earlier result, a target, or a second table."""

BEYOND_IT = (
    r"(?:\b(?:that|who) )?(?:\b(?:are|is|were|was) )?\b(?:(?P<above>above|over|exceed(?:s|ed)?|(?:more|higher"
    r"|greater) than)"
    r"|below|under|(?:less|lower) than) (?:it|th(?:at|is)(?: (?:average|mean|median|figure|number|level"
    r"|value))?)(?= *(?:$|,| by| per| in))"
    r"|(?:(?P<above2>高于|超过|大于)|低于|小于|不到)(?:它|[这那该]个?(?:平均|中位)?(?:数字?|值|水平|线))的?"
)
OVER_IT = r"超[了支出过标]|\b(?:over|above|exceed\w*|overspent|beat)\b"
OVER_OR_UNDER = rf"{OVER_IT}|[没未](?:有)?(?:完成|达[到标])|不够|\b(?:under|below|short|missed)\b"
BY_WHAT_MARGIN = r"^(?:[高多低少]出?了?多少\w{0,2}|(?:and )?by (?:how (?:much|many)|what margin))$"
BEST_AND_WORST = (
    r"\b(?:worst|lowest)(?: \w+){1,2} (?:below|behind) the (?:best|highest)\b|"
    r"\b(?:best|top|highest|first|biggest|largest)(?: \w+)? (?:and|than) (?:the )?(?:worst|bottom|lowest|last"
    r"|smallest)\b"
    r"|最[高好多大]的?\w{0,3}[和与比]最[低差少小]"
)
WIDEST_GAP = r"相?差(?:得|距|额)?最[多大少小]|\b(?:biggest|largest|widest|smallest) (?:gap|difference)\b"
AS_A_PART_OF = r"^占|^(?:what (?:is|was) (?:that|it) )?as a (?:percent(?:age)?|share|%) of\b"
WITH_THE_REST = (
    r"\b(?:compared? (?:with|to)|versus|vs\.?|against|with(?= the rest)) (?:every(?:one|body|thing) else"
    r"|the rest(?: of the \w+)?|(?:all )?(?:the )?others"
    r"|(?:all )?(?:the )?other \w+)|比其[他它余]\w{0,2}?[高低多少]了?多少|[和与跟同]其[他它余]\w{0,3}?(?:相比"
    r"|对比|比较|比)(?:一下|一比)?"
)
RUNNER_UP = (
    r"第二名|亚军|\b(?:runner[ -]up|(?:in|came|comes|over|of) second(?: place)?|second place|next (?:best|one"
    r"|highest))\b"
)
LEAD_OVER = r"[多高少低差]出?了?多少|差距|领先|\b(?:ahead|lead|gap|margin|beat|behind|how (?:much|far)|difference)\b"
THE_AVERAGE = (
    r"(?:[高低多少]于|超过|不到)\w{0,3}(?:平均|均值)|\b(?:above|below|over|under"
    r"|than) (?:the )?(?:\w+ )?(?:average|mean)$"
)
A_PERCENTAGE = r"(\d+(?:\.\d+)?) ?(?:%|％|percent)"
AGAINST_THE_REST = r"其[他它余]|相比|对比|比较|\b(?:compar\w+|versus|vs|against|others?|the rest)\b"
MISMATCH = (
    r"对不上|不一致|不一样|不相?符|不匹配|不相等|有出入|有差异"
    r"|\b(?:(?:do|does|did)(?:n['’]t| not) (?:agree|match|tally)(?: with)?|mismatch\w*|discrepanc\w+|disagree\w*)"
    r"|(?<=are |ere )(?:off|out)$|\b(?:something|anything|an amount) other than\b|\bdiffers?(?: from\b|$)"
    r"|\b(?:(?:at|for|with) )?(?:an amount different from|a different amount(?: from| than| to)?)\b"
)
GAP = (
    r"各?自?(?:[少多][收付了发给开入]+|[少差]|超[出支]?了?)了?多少[元钱]?"
    r"|(?:[少多][收付发开]了?|短缺|超[支出])的?(?:金?额|数量?|部分)"
    r"|少[收付]了?|差额|缺口|\b(?:the )?(?:shortfalls?|underpayments?|overruns?|overspend|excess"
    r"|(?:amounts? )?(?:still )?(?:owe[ds]?|owing|outstanding)(?: us)?)\b"
    r"|\b(?:by )?how (?:much|far) (?:(?:is|are|was|were) (?:each|they|we)(?: one)? )?(?:short|under|over)\b"
    r"|^(?:and )?by how much(?: each)?$"
)
UNDERPAID = (
    r"少[付收交给]了?(?=的|$)|[没未][付收交][够足齐清]|\b(?:under|short)-?(?:paid|billed|charged|invoiced)\b"
    r"|\bpaid,? (?:but )?(?:for )?less than (?:we |they were |was )?(?:billed|invoiced|charged|due)\b"
)
OVERPAID = r"多[付收交给]了?(?=的|$)|\bover-?(?:paid|billed|charged|invoiced)\b"
OWED = r"欠|\b(?:owe[ds]?|owing|outstanding)\b"
ONLY_PAIRS_TABLES = (
    r"^(?:请|帮我|先)*(?:[^，。哪多]*(?:对一?下账?|核对|比对|对账|对照|[连合拼]起来|[连合拼]在?一起)(?:一下)?"
    r"|[拿用把][^，。哪多]+对一下\w+|(?:对照|核对|比对|结合|对一下)[^，。哪多的]+)$"
    r"|^(?:reconcile|cross-check|(?:check|match|compare|tick|tie) .+ (?:against|with|to))\b"
    r"|^(?:using|across|from|with) (?:both|the two|all(?: the| three)?) (?:files|tables|sheets)$"
)
ENDS_IN_FILES = r"\b(?:files|tables|sheets)$"
