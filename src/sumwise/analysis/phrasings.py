"""The words with which a request defines a figure or lays out a table, in both languages."""

from sumwise.analysis.words import LEAD_IN

# A figure that the request defines
ARITHMETIC = r"[减加乘除÷×*/+−-]|扣|\b(?:minus|less|plus|times|divided|multiplied|over)\b"
_FORMULA = rf"(?P<formula>[^()（）]+?(?:{ARITHMETIC})[^()（）]+?)"
DEFINES = (
    rf"(?P<name>[\w' -]+?) ?[(（](?:即|就是|等于|=|i\.e\.,?|that is,?|meaning)? ?{_FORMULA}[)）]",
    rf"^(?P<name>\w+?)\s*(?:就?按照?|[=＝]|等于|就是|指的是|是指?|定义为|即|指|为|用)\s*{_FORMULA}(?:来?计?算)?$",
    rf"^[用把以]?{_FORMULA}(?:算出|得到|得出|作为|记[为作]|当作|算作|叫做?|称为|就?是|为)(?P<name>\w+)$",
    rf"^(?P<name>[\w' -]+?) (?:is defined as|defined as|is|are|=|as|means|equals|being|to be) {_FORMULA}$",
    rf"^(?:treat|take|use|count|call)(?:ing)? {_FORMULA} (?:as (?:the |our )?|the |our )(?P<name>[\w -]+)$",
)
# A name for some of the rows
NAMES_ROWS = (
    r"^[把将]?(?P<rows>.+?)的?(?:就?算[作是]?|视为|记为|定义为|称为|叫做?)(?P<name>\w{2,4})$",
    r"^(?:count|treat|call|define|class|consider) (?:any |all )?(?P<rows>.+) as (?:an? )?(?P<name>\w+(?: \w+)?)$",
    r"^(?:an? )?(?P<name>\w+ \w+) (?:is|are|means) (?:an?y? )?(?P<rows>.+)$",
)
A_RATE = r"\b\w+ per \w+(?= ?$)"
AS_A_RATE = r"率|(?<=\w) rate\b"
DEFINING_VERB = r"^(?:defin|tak|treat|calculat|comput)(?:e|ing)?\b|^work out|^定义|^计?算"
# What a pronoun in the next clause becomes, where the name itself is not used again.
THE_DEFINED = (
    (r"\b(?:its|their|the) correlation with\b", "the correlation between {} and"),
    (r"(?<=\w )(?:it|that)(?= (?:by|per|for each|correlat|relat))|它(?=[和与跟])", "{}"),
)
SHOWS_THE_DEFINED = r"^(show|give me|total|plot|chart|work out) (?:it|that|this)(?= (?:by|per|for each)\b)"
BY_A_GROUP = r"\b(?:by|for each|monthly|quarterly)\b|[各每按]"
NAMES_ANOTHER = r"(?!率| margin| rate| ratio)"
FORMULA_FILLER = r"\b(?:the|its|their|just|simply|here)\b|的差额?$|之差$"
PLAIN_ARITHMETIC = (
    (r" over ", " divided by "),
    (r" less | - ", " minus "),
    (r"(?<= minus )([\w ]+) and ", r"\1 minus "),
    (r"(?<=减)(\w+)[和与及、]", r"\1减"),
    (r"扣[除掉去]|减掉|(?<=[^ -~])-", "减"),
)
OPENS_NO_NAME = r"^(?:的|各|每|总|平均|(?:the|an?|each|of|total|average|for|by|per|s)\b)"

# A table asked for by its sides
_SIDE = r"(?P<thing>(?:(?![和与及以用按把做])\w){1,8}?)"
_NO_NAME = r"with|and|by|the|put|putting|of|for|has|have|having|show|showing|as|in|on|per|each|table|pivot|an?"
_ENGLISH_SIDE = rf"(?P<thing>(?:\b(?!(?:{_NO_NAME})\b)\w+ ?){{1,3}}?)"
_SIDE_ENDS = r"(?=$|[、和与)）]| and\b| with\b| columns?\b| values?\b|列|值)"


def _side(chinese: str, direction: str, english: str, edge: str) -> tuple[str, ...]:
    return (
        rf"(?:{chinese}(?:标签|维度)?|{direction})(?:是|为|用|放|按|看|[=＝])\s*{_SIDE}{_SIDE_ENDS}",
        rf"[和与及]?[以用按把]?{_SIDE}[(（]{chinese}[)）]",
        rf"{_ENGLISH_SIDE}\({english}s\)",
        rf"[以用按把]?{_SIDE}(?:(?:做|作为?|为|当作?|放在?|在){chinese}上?|(?:放在?|在|为|做)?{direction}[排放]?)",
        rf"{_ENGLISH_SIDE}(?:(?:as|in|on|for|down|across|along) (?:the )?{english}s\b|{edge})",
        rf"\b(?:(?:one|a) {english} (?:per|for each)|{english}s (?:are|is|=|by|for|of|being)|{english}s ?=) ?"
        rf"{_ENGLISH_SIDE}{_SIDE_ENDS}",
    )


AS_ROWS = _side("行", "(?:纵向|竖着|竖向|纵轴)", "row", r"(?:down|on) the (?:side|left)\b|down(?=$| and| by)")
AS_COLUMNS = _side("列", "(?:横向|横着|横轴)", "column", r"(?:across|along|on) (?:the )?top\b|across(?=$| and)")
AS_CELLS = (
    r"(?:^|(?<=[、 ]))(?:数?值|单元格|格子|中间|内容)[里中内]?(?:是|为|用|放|填|取|显示|[=＝])|(?:做|作为|为)数?值$"
    r"|\b(?:(?:as|in|for|filling) (?:the |each )?(?:values?|cells?|body)|(?:the |each )?(?:values?|cells?)"
    r" ?(?:are|is|=|show(?:ing|s)?|hold(?:ing|s)?|being))(?!\w)"
)
COUNTING = r"\bcounting(?: the)?\b"
CROSSED = r"(?:一?[张个份])?(?:按)?(?P<thing>(?:(?![张个份按做要])\w)+) ?(?:[×✕*]|(?<= )x(?= )) ?(?P<other>[^\W的]+)的?"
LAYOUT_FILLER = (
    rf"{LEAD_IN}|^[用把]|给我|(?:做|出|列|生成|来)?一?[张个份]表格?|一下|[、()（）]|(?<= )的"
    r"|\b(?:give me|make|build|create|show|put|with|and|(?:an? )?(?:table|grid|matrix)(?: of| showing)?)\b"
)

# Two tables held against each other
GAP = (
    r"各?自?(?:[少多][收付了发给开入]+|[少差]|超[出支]?了?)了?多少[元钱]?"
    r"|(?:[少多][收付发开]了?|短缺|超[支出])的?(?:金?额|数量?|部分)"
    r"|少[收付]了?|差额|缺口|\b(?:the )?(?:shortfalls?|underpayments?|overruns?|overspend|excess"
    r"|(?:amounts? )?(?:still )?(?:owed|owing|outstanding))\b"
    r"|\b(?:by )?how (?:much|far) (?:(?:is|are|was|were) (?:each|they|we)(?: one)? )?(?:short|under|over)\b"
    r"|^(?:and )?by how much(?: each)?$"
)
ONLY_PAIRS_TABLES = (
    r"^(?:请|帮我|先)*(?:[^，。哪多]*(?:对一?下账?|核对|比对|对账|对照|[连合拼]起来|[连合拼]在?一起)(?:一下)?"
    r"|[拿用把][^，。哪多]+对一下\w+|(?:对照|核对|比对|结合)[^，。哪多的]+)$"
    r"|^(?:reconcile|cross-check|(?:check|match|compare) .+ (?:against|with|to))\b"
    r"|^(?:using|across|from|with) (?:both|the two|all(?: the| three)?) (?:files|tables|sheets)$"
)
ENDS_IN_FILES = r"\b(?:files|tables|sheets)$"
ASKS_ITS_SIZE = r"多少|百分之几|\bhow (?:much|many)\b|\bpercent"
PEAKS = r"最[高多大好忙]|峰|高点|\b(?:highest|largest|biggest|best|busiest|peak|top|strongest)"
TROUGHS = r"最[低少小差淡]|谷|低点|\b(?:lowest|smallest|worst|quietest|slowest|trough|weakest)"
MARKED_GRAIN = r"月份?|季度|周|\b(?:month|quarter|week|day)"
NAMES_THE_FOUND = r"^(?:name|identify|tell me|say) (?:the|that|which) (?P<thing>\w+(?: \w+)?)$"
